"""Positions made to order, and played through the move notation."""

from random import Random

import pytest

from games.chance import Shuffler
from games.options import with_defaults
from games.pandemic.decks import Decks
from games.pandemic.iberia.board import CITIES, link
from games.pandemic.iberia.state import State
from games.pandemic.position import Position
from games.pandemic.state import Ask, Asked, Player
from games.refusals import Refusal
from games.registry import GAMES

IBERIA = GAMES["iberia"]
NAMES = ["Ana", "Ben", "Cy", "Di", "Ed"]
SPARE_ROLES = ["politician", "scientist", "agronomist", "sailor", "doctor"]


def player(city="madrid", hand="", role=""):
    return Player(hand.split(), role, city)


class Scenario:
    """Ana's turn on an empty board.

    `cubes` maps a city to a count of its own colour, or to counts by colour. `draw` is the top of the Player deck.
    `infect` is the top of the Infection deck and `bottom` its bottom card.
    """

    def __init__(self, *players, cubes=(), rails="", draw="", infect="", bottom="", wishes=(), **fields):
        players = [*players, *(player("gijon") for _ in range(2 - len(players)))]
        spare = [role for role in SPARE_ROLES if role not in {one.role for one in players}]
        for one in players:
            one.role = one.role or spare.pop(0)
        state = State(players, 4, **{"turn": 1, "actions": 4, "asks": [Ask(Asked.TURN, 0, 0)], **fields})
        for city, count in dict(cubes).items():
            for colour, number in count.items() if isinstance(count, dict) else [(CITIES[city].colour, count)]:
                state.cubes[colour][city] = number
        state.railroads = [link(*ends.split("/")) for ends in rails.split()]
        used = {*draw.split(), *state.player_discards, *(card for one in players for card in one.hand)}
        turned = {*infect.split(), *bottom.split(), *state.infection_discards}
        decks = Decks(
            draw.split() + [city for city in reversed(CITIES) if city not in used],
            infect.split() + [city for city in CITIES if city not in turned] + bottom.split(),
        )
        self.position = Position(state, decks)
        self.names = NAMES[: len(players)]
        self.preferences = [with_defaults(IBERIA.preferences, dict(wishes)) for _ in players]
        self.happenings = []

    @property
    def state(self):
        return self.position.state

    @property
    def awaited(self):
        return {self.names[ask.seat]: ask.kind for ask in self.state.open_asks}

    def cubes(self, colour):
        return self.state.cubes[colour]

    def hand(self, name="Ana"):
        return sorted(self.state.players[self.names.index(name)].hand)

    def city(self, name="Ana"):
        return self.state.players[self.names.index(name)].city

    def _make(self, seat, move):
        self.last = IBERIA.play(self.position, seat, move, self.names, Shuffler(Random(1)))
        self.position = self.last.position
        self.happenings += self.last.happenings

    def play(self, line, by="Ana"):
        for move in line.split(";"):
            self._make(self.names.index(by), move)
            self.spelt = self.last.move
            while automatic := IBERIA.automatic(self.position, self.preferences):
                self._make(*automatic)
        return self

    def refuses(self, move, saying, by="Ana"):
        before = IBERIA.to_json(self.position)
        with pytest.raises(Refusal, match=saying):
            IBERIA.play(self.position, self.names.index(by), move, self.names, Shuffler(Random(1)))
        assert IBERIA.to_json(self.position) == before
        return self

    def offered(self, so_far="", to="Ana"):
        menu = IBERIA.menu(IBERIA.view(self.position, self.names.index(to)), so_far, self.names)
        return [choice.move.removeprefix(menu.so_far).strip() for choice in menu.choices]

    @property
    def account(self):
        return [line.text for line in IBERIA.account(self.happenings, self.names)]


def card_by_card(*players, wishes=(), **details):
    """A scenario that stops after each card, because one more player holds an Event and asks for every pause."""
    watcher = player("palma", "hospital-founding")
    scenario = Scenario(*(players or [player()]), watcher, wishes=wishes, **details)
    scenario.preferences[-1]["pauses"] = "always"
    return scenario


def turn_a_card(scenario):
    """End the turn if need be, and carry on through the next epidemic or Infection card."""
    seen = len(scenario.happenings)
    if scenario.awaited == {"Ana": "turn"}:
        scenario.play("end")
    while not any(fact["kind"] in ("infection", "epidemic") for fact in scenario.happenings[seen:]):
        scenario.play("carry on", by=scenario.names[-1])
    return scenario
