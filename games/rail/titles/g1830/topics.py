"""What /rules says about 1830, beyond the rules that it shares with other titles."""

from games.interface import Topic
from games.rail.title import Title
from games.rail.topics import HELP_WITH_DEALS, HOME_ON_FIRST_TURN, standard_topics

ADDITIONS = {
    "Buying privates": "From the second stock round, you may spend your turn's purchase on another player's private, "
    "other than BO, at any price that they accept.",
    "The market": "A table can choose to allow IPO shares among those brown purchases too.",
    "Stations": HOME_ON_FIRST_TURN,
    "Forced purchase": HELP_WITH_DEALS,
}
SPECIAL_HEXES = Topic(
    "Special hexes",
    "OO hexes have two separate cities, and take no tile until phase 3. New York also has two, and a route may visit "
    "both.\n"
    "All of E11 is reserved for Erie until it places its home station. If the hex has a tile by then, Erie chooses a "
    "city. Otherwise whoever lays the green tile chooses for it.\n"
    "One track at Altoona goes round the city: a train on it makes no stop, and cannot be blocked.\n"
    "A route may include only one of Canadian West's two hexes.",
    ("OO", "New York", "Altoona", "Canadian West"),
)


def topics(title: Title) -> list[Topic]:
    return standard_topics(title, "between the Atlantic coast and Chicago", ADDITIONS, SPECIAL_HEXES)
