"""The rules in our own words, for /rules."""

from dataclasses import replace

from games.interface import Topic
from games.pandemic.iberia.board import BORDERING, CITIES, DISEASES, LINKED, City, region_name
from games.pandemic.iberia.cards import BOX, card_name
from games.pandemic.iberia.historical import EFFECTS
from games.pandemic.topics import topics
from games.text import listed

_RULES = (
    Topic(
        "How to play",
        "You are one team, and win by researching all four diseases. On your turn take up to 4 actions: move, "
        "treat cubes, build railroads and hospitals, purify water, share a card, or research. Then end the turn: "
        "you draw 2 cards and some cities are infected. To research a disease, take 5 City cards of its colour to "
        "the hospital of that colour. You lose at the 8th outbreak, or when cubes or Player cards run out.",
        ("overview", "goal", "turn", "actions"),
    ),
    Topic(
        "Setting up",
        "Nine cities start with cubes. Each player has a role and an open hand (4 cards for two players, 3 for "
        'three, otherwise 2), and starts in a city from that hand, or anywhere if it has none: "start madrid". '
        "Whoever holds the city founded earliest goes first. The deck has 4, 5 or 6 Epidemics, by difficulty, one "
        "in each equal part.",
        ("setup", "start", "difficulty", "first player"),
    ),
    Topic(
        "Carriage",
        'One action: move along any line, solid or dashed, to the next city. "carriage toledo". "go vigo" finds '
        "the quickest route of any length that costs no card, and asks if a card would be quicker.",
        ("move", "go", "movement"),
    ),
    Topic("Train", 'One action: move to any city on the same unbroken run of railroads. "train madrid"'),
    Topic(
        "Ship",
        "One action: move from a port (marked with an anchor) to any other port, paying a City card of the "
        'colour of the port you sail to. "ship vigo with porto"',
        ("port", "sail"),
    ),
    Topic(
        "Railroad",
        "One action and no card: lay a railroad on a solid line from your city. There are 20, and they never move. "
        '"railroad girona"',
        ("build",),
    ),
    Topic(
        "Hospital",
        "One action: discard the card of the city you are in to put the hospital of that colour there. There is "
        'one of each colour, so building it again moves it. "hospital"',
    ),
    Topic(
        "Treat",
        'One action: remove one cube from your city, even if its disease is researched. "treat", or "treat red" '
        "where there are several colours.",
        ("cubes",),
    ),
    Topic(
        "Sharing a card",
        "One action: when two players are in the same city, that city's card may pass from one to the other, if "
        'both agree. "give Ben" or "take"',
        ("give", "take", "share knowledge"),
    ),
    Topic(
        "Research",
        "One action: at a hospital, discard 5 City cards of its colour. From then on, cards of that colour can "
        'purify any region. The disease still spreads. The fourth research wins at once. "research", or "research '
        'keep madrid" if you hold a spare.',
        ("cure", "winning"),
    ),
    Topic(
        "Purify",
        "One action: discard a City card to put 2 tokens in a region beside your city. The card's colour must be "
        "that of a city round the region, or of a researched disease. Each token stops one cube, of any colour, in "
        'any city round the region, and is then spent. There are 14. "purify 13 with bilbao"',
        ("purification", "tokens", "absorb"),
    ),
    Topic(
        "Regions",
        "A region is an area enclosed by lines. Name it by its number on the picture, or by up to three cities on "
        'its border: "purify 13" or "purify huesca girona".',
    ),
    Topic(
        "Infection",
        "After the draw, as many Infection cards are turned as the rate shows: 2, rising to 3 at the third "
        "epidemic and 4 at the fifth. Each sends one cube to its city, unless the Nurse or a token stops it.",
        ("infection rate",),
    ),
    Topic(
        "Epidemic",
        "The infection rate moves up a step. The bottom Infection card sends 3 cubes to its city, one at a time, "
        "so each token stops one. Then the Infection discards are shuffled onto the top of the deck, and those "
        "cities will soon come up again.",
    ),
    Topic(
        "Outbreak",
        "A city due a fourth cube of one colour breaks out instead: every linked city is sent a cube of that "
        "colour, which can set off more outbreaks. A city breaks out at most once for each card.",
        ("chain",),
    ),
    Topic(
        "Undo",
        "You can take back your own moves, one at a time, as far as the last time that cards were revealed or "
        "somebody else moved. Ending your turn reveals cards, and so does the Scientist's peek.",
    ),
    Topic(
        "Reading the picture",
        "Each disease has a shape: blue circle, red diamond, black square, yellow hexagon. A number in a shape "
        "counts that city's cubes, and a red burst means three. Small grey numbers name the regions; a water drop "
        "counts a region's tokens. An anchor is a port, a cross a hospital, a lettered pawn a player. Pink "
        "marks what changed last turn and this turn.",
        ("legend", "board", "map"),
    ),
)

_SOURCE = "Turnpost's rules for the challenges follow other implementations, not the printed rulebook."
_CHALLENGES = (
    Topic(
        "Challenges",
        "Two ways to make the game harder, which the host switches on in the lobby: Influx of Patients, and any of "
        "the four Historical Diseases. They can be combined.",
    ),
    Topic(
        "Influx of Patients",
        "After your actions and before the draw, each hospital attracts the nearest cube of its colour, counting "
        "links. The cube makes one carriage or train move that shortens its journey. No token stops it, but it "
        "keeps out of cities with 3 of its colour, other than the hospital's, where a fourth is an overrun. You "
        'break any tie: "patient burgos valladolid". Building or moving a hospital clears its colour from its city. '
        "The supply starts with 6 purification tokens, and each new hospital adds 2.",
        ("patients", "patient"),
    ),
    Topic(
        "Overrun",
        "With Influx of Patients, a fourth cube of any one colour in a hospital's city counts as an outbreak, but "
        'all 4 cubes flee to linked cities instead, shared out as the active player likes: "flee 2 toledo 2 cuenca". '
        "No token stops them. One that reaches a city with 3 of its colour causes an outbreak there.",
        ("flee",),
    ),
    Topic(
        "Historical Diseases",
        "A challenge in which any of the diseases has a rule of its own. The cubes of the set-up are as usual.\n"
        + "\n".join(f"{DISEASES[colour]}: {effect}." for colour, effect in EFFECTS.items()),
        ("diseases",),
    ),
    Topic(
        "Malaria",
        "The black disease. As a Historical Disease: when an Infection card or an outbreak sends one black cube to "
        "a city that has none, it sends two. A token stops only one of them. An epidemic still sends 3.",
    ),
    Topic(
        "Typhus",
        "The red disease. As a Historical Disease: treating a red cube costs 2 actions while the city has 2 or more "
        "red, so clearing 3 takes 5 actions. Events and the Rural Doctor's second cube cost nothing extra.",
    ),
    Topic(
        "Cholera",
        "The blue disease. As a Historical Disease: after the linked cities, each blue outbreak also sends a cube to "
        "every city exactly two links away that has no cube of any colour.",
    ),
    Topic(
        "Yellow Fever",
        "The yellow disease. As a Historical Disease: when a card or an outbreak puts a yellow cube in a port, every "
        "linked port is sent one too, and only once for an epidemic. Those cubes can cause outbreaks, but do not "
        "spread on from port to port.",
    ),
)


def _city(city: City) -> Topic:
    text = (
        f"A {city.colour} {'port' if city.port else 'city'}, founded {city.year_founded}. It is linked to "
        f"{listed(map(card_name, LINKED[city.id]))}, and touches region {listed(map(region_name, BORDERING[city.id]))}."
    )
    return Topic(city.name, text, city.aliases)


TOPICS = (
    *_RULES,
    *(replace(topic, text=f"{topic.text}\n{_SOURCE}") for topic in _CHALLENGES),
    *topics(BOX),
    *map(_city, CITIES.values()),
)
