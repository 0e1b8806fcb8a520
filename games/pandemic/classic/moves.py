"""Pandemic's moves."""

from functools import partial

from games.pandemic.answers import order
from games.pandemic.classic import actions, travel
from games.pandemic.classic.events import EFFECTS
from games.pandemic.classic.play import WorldPlay
from games.pandemic.classic.turn import STEPS
from games.pandemic.moves import ACTION, Edition, Move
from games.pandemic.state import Asked


def _moving(way: str) -> Move:
    label, *aliases = travel.WAYS[way]
    return Move(label, partial(travel.own_journey, way), ACTION, tuple(aliases))


STATION = ("station", "research station", "a station", "a research station")

# In menu order.
MOVES = {
    "treat": Move("Treat", actions.treat, ACTION, ("treat disease", "remove")),
    "cure": Move("Discover a cure", actions.cure, ACTION, ("discover cure", "discover", "find a cure")),
    **{way: _moving(way) for way in ("drive", "shuttle", "direct", "charter")},
    "go": Move("Go", partial(travel.go, False), ACTION, ("move",), typed_only=True),
    "goto": Move("Go to", travel.go_to, ACTION, typed_only=True),
    "fly": Move("Fly", partial(travel.go, True), ACTION, ("flight",), typed_only=True),
    "join": Move("Join", partial(travel.own_journey, "join"), ACTION, role="dispatcher", typed_only=True),
    "special": Move("Special flight", travel.special_flight, ACTION, ("operations flight", "ops flight"), "operations"),
    "dispatch": Move("Dispatch", travel.dispatch, ACTION, ("send",), "dispatcher"),
    "build": Move("Build station", actions.build, ACTION, ("station", *(f"build {words}" for words in STATION))),
    "give": Move("Give card", actions.give, ACTION),
    "take": Move("Take card", actions.take, ACTION),
    "share": Move("Share", actions.share, ACTION, ("share knowledge",), typed_only=True),
    "store": Move("Store Event", actions.store, ACTION, ("retrieve",), "planner"),
    "order": Move("Order", partial(order, "infection"), (Asked.ORDER,), ("reorder",)),
}
EDITION = Edition(WorldPlay, MOVES, EFFECTS, STEPS, revealing=("event forecast",), network=travel.World)
