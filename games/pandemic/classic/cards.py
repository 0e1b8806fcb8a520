"""Roles and Event cards, and what they do in our own words."""

from games.pandemic.box import Box, Card
from games.pandemic.classic.board import CITIES, LINKED

ROLES = {
    "planner": Card(
        "Contingency Planner",
        "You can take an Event from the discard pile and store it to play again",
        'For an action, take an Event from the Player discard pile and store it: "store airlift". You store one at a '
        "time, it does not count towards your hand limit, and once played it leaves the game.",
    ),
    "dispatcher": Card(
        "Dispatcher",
        "You can move other players' pawns, or send any pawn to join another",
        "For an action, move another willing player's pawn by any of the four ways of moving, paying from your own "
        'hand: "dispatch Ben drive paris". Or send any pawn, yours too, to a city that holds another: "dispatch Ben '
        'join tokyo".',
    ),
    "medic": Card(
        "Medic",
        "You treat all cubes of one colour at once, and keep cured diseases out of your city",
        "Your Treat removes every cube of one colour. Cubes of a cured colour leave your city at once, on anyone's "
        "turn and for no action, and cannot be placed there.",
    ),
    "operations": Card(
        "Operations Expert",
        "You build stations without a card, and once a turn can fly from one with any City card",
        "You build research stations without a card. Once a turn, for an action and any City card, you can go from a "
        'station to any city: "special lima with paris".',
        ("ops", "ops expert", "expert"),
    ),
    "quarantine": Card(
        "Quarantine Specialist",
        "You stop new cubes and outbreaks in your city and in the cities linked to it",
        "No cube is placed and no outbreak happens in your city or in those linked to it. Cubes already there stay.",
        ("specialist", "qs"),
    ),
    "researcher": Card(
        "Researcher",
        "You can give any of your City cards to a player in your city",
        "A player in your city can be given any of your City cards, on your turn or theirs. You can receive only the "
        "card of the city you are in.",
    ),
    "scientist": Card(
        "Scientist",
        "You need only 4 cards to discover a cure",
        "You discover a cure with 4 City cards of its colour, not 5.",
    ),
}

RESILIENT_POPULATION = "resilient-population"
EVENTS = {
    "airlift": Card(
        "Airlift",
        "Move one pawn to any city",
        'One willing pawn moves to any other city. "event airlift Ben lima"',
    ),
    "forecast": Card(
        "Forecast",
        "Reorder the top 6 Infection cards",
        'You alone see the top 6 Infection cards, and put them back as you like. It cannot be undone. "event '
        'forecast", and then "order 3 1 2 6 5 4"',
    ),
    "government-grant": Card(
        "Government Grant",
        "Build a research station in any city",
        'Put a research station in any city. If all 6 are built, name one to move. "event government grant lima"',
        ("grant", "gov grant"),
    ),
    "one-quiet-night": Card(
        "One Quiet Night",
        "Skip the next infection step",
        "The next infection step is skipped, though epidemics still happen. If an infection step has begun, "
        'the one after it is skipped. "event one quiet night"',
        ("quiet night", "oqn"),
    ),
    RESILIENT_POPULATION: Card(
        "Resilient Population",
        "Remove one card in the Infection discard pile from the game",
        "One card in the Infection discard pile leaves the game. This is the only Event that can be played in the "
        'middle of an epidemic, before the discards are shuffled. "event resilient population lima"',
        ("resilient", "res pop"),
    ),
}

BOX = Box(CITIES, LINKED, ROLES, EVENTS)
CITY_WORDS, COLOUR_WORDS, card_name = BOX.city_words, BOX.colour_words, BOX.card_name
