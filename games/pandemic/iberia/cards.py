"""Roles and Event cards, and what they do in our own words."""

from games.pandemic.box import Box, Card
from games.pandemic.iberia.board import CITIES, DISEASES, LINKED

ROLES = {
    "agronomist": Card(
        "Agronomist",
        "You place 3 tokens when you purify, or can place 1 without a card",
        'Your Purify action places 3 tokens, or 2 if you end the move with "2". You may also spend an action, and '
        'no card, to put 1 token in a region beside your city: "irrigate 13".',
    ),
    "nurse": Card(
        "Nurse",
        "You stop new cubes in every city round one region beside you",
        "Your prevention token lies in a region beside your city, and no city round that region can gain a cube. "
        'Place it at the start and each time your pawn moves, whoever moves it: "prevent 13". It is never used '
        "up, and you cannot shift it without moving.",
    ),
    "politician": Card(
        "Politician",
        "You can give your city's card to a player anywhere, or swap a card with the discard pile",
        'For an action, give the card of the city you are in to a player anywhere: "give Ben". For an action, '
        "swap a City card in your hand for one in the discard pile, if either is the city you are in: "
        '"swap madrid for soria".',
    ),
    "railwayman": Card(
        "Railwayman",
        "You can build two railroads in one action, and take a passenger by train",
        'Once a turn, one action lays two railroads end to end from your city: "railroad zaragoza madrid". When '
        'you go by train, one willing pawn from your city may come too: "train madrid with Ben".',
    ),
    "scientist": Card(
        "Royal Academy Scientist",
        "You purify with any City card, and can reorder the top 3 Player cards",
        'Any City card pays for your Purify action. For an action, "peek" shows the top 3 Player cards to you '
        'alone, Epidemics included, and you put them back as you like: "order 3 1 2". A peek cannot be undone.',
        ("royal academy", "academy"),
    ),
    "doctor": Card(
        "Rural Doctor",
        "When you treat, you can remove a second cube from your city or one that shares a region",
        "When you treat a cube in your city, the same action may remove a second, of any colour, from your city "
        'or from any city that shares a region with it: "treat blue evora".',
    ),
    "sailor": Card(
        "Sailor",
        "You sail without paying a card, and can take a passenger",
        'You go from port to port without paying a card, and one willing pawn may come too: "ship vigo with Ben".',
    ),
}

PLANS = "when-the-plans-were-good"
EVENTS = {
    "good-season": Card(
        "Good Season",
        "The next infection step turns only one card, from the bottom of the deck",
        "The next infection step turns just one card, from the bottom of the deck. If an infection step has "
        'begun, this applies to the one after it. "event good season"',
    ),
    "government-mobilization": Card(
        "Government Mobilization",
        "Every player may make one move without using an action",
        "Every player may now make one carriage, train or ship move for no action, or stay. A ship still costs "
        'its card, except for the Sailor, and nobody takes a passenger. "event government mobilization"',
        ("mobilization", "mobilisation", "government mobilisation"),
    ),
    "hospital-founding": Card(
        "Hospital Founding",
        "Put a hospital in any city of its colour",
        'Put any hospital, built or not, in any city of its colour. "event hospital founding madrid"',
    ),
    "mail-correspondence": Card(
        "Mail Correspondence",
        "Two players trade one card each",
        "Any two willing players trade one card each, wherever they are. Other Events can be traded. Name the "
        'two cards: "event mail correspondence madrid vigo"',
    ),
    "new-rails": Card(
        "New Rails",
        "Lay up to 2 railroads anywhere",
        'Lay one or two railroads on any empty solid links. "event new rails madrid-toledo vigo-porto"',
    ),
    "one-more-day": Card(
        "One More Day",
        "The player whose turn it is gets 2 more actions",
        'The player whose turn it is gains 2 actions. It is too late once they have ended the turn. "event one '
        'more day"',
    ),
    "overseas-migration": Card(
        "Overseas Migration",
        "Remove up to 2 cubes from anywhere",
        'Remove one or two cubes, of any colours, from any cities. "event overseas migration madrid vigo"',
        ("migration",),
    ),
    "purify-water": Card(
        "Purify Water",
        "Place up to 2 purification tokens in any regions",
        'Put one or two purification tokens in any regions, together or apart. "event purify water 13 and 23"',
    ),
    "ring-railroads": Card(
        "Ring Railroads",
        "Lay up to 3 railroads between ports",
        'Lay up to three railroads on empty solid links that have a port at both ends. "event ring railroads '
        'vigo-porto porto-lisboa"',
    ),
    "science-triumph": Card(
        "Science Triumph",
        "Remove one cube from each city round a region",
        "Pick a region. Each city round it loses one cube, and you choose the colour where there are several. "
        'Add "except" and a city to leave that one alone. "event science triumph 23"',
    ),
    "second-chance": Card(
        "Second Chance",
        "Take the card of the city you are in from the discard pile",
        'Take the card of the city you are in from the Player discard pile. "event second chance"',
    ),
    "ships-arrive": Card(
        "Ships Arrive",
        "Move any number of pawns to one port",
        'Pick a port. Any willing pawns move there from wherever they are. "event ships arrive lisboa Ana Ben"',
    ),
    "telegraph-message": Card(
        "Telegraph Message",
        "One player hands 1 or 2 City cards to another",
        "Any player hands one or two City cards to any other, wherever they are, if both are willing. "
        '"event telegraph message madrid soria to Ben"',
    ),
    "travel-day-and-night": Card(
        "Travel Day and Night",
        "Move one pawn to any city",
        'One willing pawn moves to any other city. "event travel day and night Ben cadiz"',
    ),
    PLANS: Card(
        "When the Plans Were Good",
        "Repeat an Event that is in the discard pile",
        'Carry out any other Event that lies in the Player discard pile. "event plans one more day"',
        ("plans",),
    ),
}

BOX = Box(CITIES, LINKED, ROLES, EVENTS, DISEASES)
CITY_WORDS, COLOUR_WORDS = BOX.city_words, BOX.colour_words
card_name, colour_of, card_kind, tidy = BOX.card_name, BOX.colour_of, BOX.card_kind, BOX.tidy
