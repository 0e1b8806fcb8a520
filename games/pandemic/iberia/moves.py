"""Iberia's moves."""

from functools import partial

from games.pandemic.answers import order
from games.pandemic.iberia import actions, answers, influx, travel
from games.pandemic.iberia.events import EFFECTS
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.turn import STEPS
from games.pandemic.moves import ACTION, Edition, Move
from games.pandemic.state import Asked

JOURNEY = (Asked.TURN, Asked.MOBILIZE)
RAILS = ("", "rail", "railroad", "railway", "track", "a railroad", "a railway")
LAYING = tuple(f"{verb} {noun}" for verb in ("build", "lay") for noun in RAILS)

# In menu order.
MOVES = {
    "treat": Move("Treat", actions.treat, ACTION, ("treat disease", "remove")),
    "research": Move("Research", actions.research, ACTION, ("cure", "research disease")),
    "carriage": Move("Carriage", travel.carriage, JOURNEY, ("drive", "walk", "move by carriage", "go by carriage")),
    "train": Move("Train", travel.train, JOURNEY, ("move by train", "go by train")),
    "ship": Move("Ship", travel.ship, JOURNEY, ("sail", "boat", "move by ship", "go by ship")),
    "go": Move("Go", travel.go, JOURNEY, ("move", "goto"), typed_only=True),
    "railroad": Move("Railroad", actions.railroad, ACTION, ("rail", "railway", *LAYING)),
    "hospital": Move(
        "Hospital", actions.hospital, ACTION, ("build hospital", "build a hospital", "build the hospital")
    ),
    "purify": Move("Purify", actions.purify, ACTION, ("purify water",)),
    "give": Move("Give card", actions.give, ACTION),
    "share": Move("Share", actions.share, ACTION, ("share knowledge",), typed_only=True),
    "take": Move("Take card", actions.take, ACTION),
    "irrigate": Move("Irrigate", actions.irrigate, ACTION, role="agronomist"),
    "swap": Move("Swap card", actions.swap, ACTION, ("exchange",), role="politician"),
    "peek": Move("Peek", actions.peek, ACTION, ("look",), role="scientist"),
    "start": Move("Start", answers.start, (Asked.START,)),
    "prevent": Move("Prevent", answers.prevent, (Asked.PREVENT,), ("protect", "prevention")),
    "stay": Move("Stay", answers.stay, (Asked.MOBILIZE,)),
    "order": Move("Order", partial(order, "player"), (Asked.ORDER,), ("reorder",)),
    "absorb": Move("Absorb", answers.absorb, (Asked.ABSORB,)),
    "outbreak": Move("Outbreak", answers.outbreak, (Asked.OUTBREAK,)),
    "patient": Move("Move patient", influx.patient, (Asked.PATIENT,), ("patients",)),
    "flee": Move("Flee", influx.flee, (Asked.FLEE,)),
}
EDITION = Edition(Play, MOVES, EFFECTS, STEPS, revealing=("peek",), network=travel.Peninsula)
