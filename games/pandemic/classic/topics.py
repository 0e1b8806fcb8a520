"""The rules in our own words, for /rules."""

from games.interface import Topic
from games.pandemic.classic.board import CITIES, LINKED, City
from games.pandemic.classic.cards import BOX, card_name
from games.pandemic.topics import topics
from games.text import listed

_RULES = (
    Topic(
        "How to play",
        "You are one team, and win by curing all four diseases. On your turn take up to 4 actions: move, treat cubes, "
        "build a research station, share a card, or discover a cure. Then end the turn: you draw 2 cards and some "
        "cities are infected. To cure a disease, take 5 City cards of its colour to any research station. You lose at "
        "the 8th outbreak, or when cubes or Player cards run out.",
        ("overview", "goal", "turn", "actions", "pandemic"),
    ),
    Topic(
        "Setting up",
        "Nine cities start with cubes. Everyone starts at the research station in Atlanta, with a role and an open "
        "hand: 4 cards for two players, 3 for three and 2 for four. Whoever holds the city with the most people goes "
        "first. The deck has 4, 5 or 6 Epidemics, by difficulty, one in each equal part.",
        ("setup", "difficulty", "first player"),
    ),
    Topic(
        "Moving",
        'Each of these is one action.\n"drive paris": along a line to the next city, across the Pacific too.\n'
        '"direct paris": discard a city\'s card to fly to it.\n"charter lima": discard the card of the city you are '
        'in to fly anywhere.\n"shuttle tokyo": from one research station to another.\n"go paris" finds the '
        "quickest route that costs no card, and asks if a card would be quicker.",
        ("drive", "ferry", "direct flight", "charter flight", "shuttle flight", "go", "fly"),
    ),
    Topic(
        "Treat",
        'One action: remove a cube of any colour from your city, or all of that colour if it is cured. "treat", or '
        '"treat red" where there are several colours.',
    ),
    Topic(
        "Research stations",
        'One action: discard the card of the city you are in to build a station there: "build". Once all 6 are built, '
        'name one to move: "build from lima".',
        ("build", "station"),
    ),
    Topic(
        "Share knowledge",
        "One action: give or take the card of the city that you and another willing player are both in. "
        '"give Ben", "take".',
        ("give", "take"),
    ),
    Topic(
        "Cures",
        'One action, at a research station: discard 5 City cards of one colour. "cure", or "cure keep paris" if you '
        "hold more. A cured disease with no cube on the board is eradicated, and is never placed again.",
        ("discover a cure", "eradication"),
    ),
    Topic(
        "Infection",
        "After the draw, 2 to 4 Infection cards are turned, by the infection rate: 2, 2, 2, 3, 3, 4, 4 after each "
        "epidemic. Each puts one cube of its colour in its city.",
        ("infection rate",),
    ),
    Topic(
        "Epidemics",
        "The infection rate moves on, and the city on the bottom Infection card gets 3 cubes. Then the Infection "
        "discards are shuffled and put on top of the deck, so the same cities come up again.",
    ),
    Topic(
        "Outbreaks",
        "A city with 3 cubes of a colour breaks out instead of taking a fourth. Each linked city gets a cube of that "
        "colour, which can set off more outbreaks. A city breaks out at most once for each card.",
        ("chain",),
    ),
    Topic(
        "Undo",
        "You can take back your own moves, one at a time, as far as the last time that cards were revealed or "
        "somebody else moved. Ending your turn reveals cards, and so does Forecast.",
    ),
)


def _city(city: City) -> Topic:
    links = listed(map(card_name, LINKED[city.id]))
    return Topic(city.name, f"A {city.colour} city of {city.population:,} people, linked to {links}.", city.aliases)


TOPICS = (*_RULES, *topics(BOX), *map(_city, CITIES.values()))
