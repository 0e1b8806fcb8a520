"""What /rules says about 1889, beyond the rules that it shares with other titles."""

from games.interface import Topic
from games.rail.title import Title
from games.rail.topics import USEFUL_UPGRADES, standard_topics

ADDITIONS = {
    "The auction": "The beginner game has no auction.",
    "Track": f"{USEFUL_UPGRADES} Each of Kotohira's three tiles pays the terrain cost again.",
    "Stations": "Every new company's home station is placed as the operating round begins.",
    "Routes": "An off-board area's third value is for diesels only.",
    "Forced purchase": "The president's money never goes towards another company's train. No sale may change any "
    "company's president, and each company can be sold only once, so sell enough the first time.",
}
BEGINNER_GAME = Topic(
    "Beginner game",
    "A table can choose this option to learn the game. There is no auction: each player is dealt one private and pays "
    "its face value. Privates have no powers, block nothing and cannot be sold, and there are a few extra tiles.",
    ("beginner",),
)


def topics(title: Title) -> list[Topic]:
    return standard_topics(title, "on the Japanese island of Shikoku", ADDITIONS, BEGINNER_GAME)
