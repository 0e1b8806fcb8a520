"""What /rules says about 18Chesapeake, beyond the rules that it shares with other titles."""

from games.interface import Topic
from games.rail.title import Title
from games.rail.topics import HELP_WITH_DEALS, HOME_ON_FIRST_TURN, USEFUL_UPGRADES, standard_topics

ADDITIONS = {
    "The auction": "Each time that they pay, a train is exported.",
    "Track": f"{USEFUL_UPGRADES} The brown tile for Baltimore or Philadelphia merges its two cities.",
    "Stations": HOME_ON_FIRST_TURN,
    "Routes": "A route may include only one hex of Pittsburgh, and only one of West Virginia Coal.",
    "Forced purchase": HELP_WITH_DEALS,
}
EXPORTS = Topic(
    "Exporting trains",
    "After each set of operating rounds, the bank's next train leaves the game if it is a 2, a 3 or a 4. That starts a "
    "phase and rusts trains just as a purchase would.",
    ("export", "exports"),
)
TWO_PLAYERS = Topic(
    "Two players",
    "A president's certificate is 30%, except in the company that comes with CV. When a company floats, the rest of "
    "its IPO moves to the pool. When the player who is not president buys a share, a pool share also leaves the game. "
    "If they buy the pool's last share, that is the one that leaves, and they pay nothing.",
    ("2 players",),
)


def topics(title: Title) -> list[Topic]:
    return standard_topics(title, "around Chesapeake Bay", ADDITIONS, EXPORTS, TWO_PLAYERS)
