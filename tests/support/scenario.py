"""Pandemic positions made to order, and played through the move notation."""

from random import Random

import pytest

from games.chance import Shuffler
from games.options import with_defaults
from games.pandemic.decks import Decks
from games.pandemic.position import Position
from games.pandemic.state import Ask, Asked
from games.refusals import Refusal

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed"]


class AnyScenario:
    """Ana's turn on an empty board.

    `cubes` maps a city to a count of its own colour, or to counts by colour. `draw` is the top of the Player deck.
    `infect` is the top of the Infection deck and `bottom` its bottom card.
    """

    def __init__(self, *players, cubes=(), draw="", infect="", bottom="", preferences=(), **fields):
        cities = self.game.state_type.box.cities
        spare = [role for role in self.spare_roles if role not in {one.role for one in players}]
        for one in players:
            one.role = one.role or spare.pop(0)
        fields = {"turn": 1, "actions": 4, "asks": [Ask(Asked.TURN, 0, 0)], **fields}
        state = self.game.state_type(list(players), 4, **fields)
        for city, count in dict(cubes).items():
            for colour, number in count.items() if isinstance(count, dict) else [(cities[city].colour, count)]:
                state.cubes[colour][city] = number
        used = {*draw.split(), *state.player_discards, *(card for one in players for card in one.hand)}
        turned = {*infect.split(), *bottom.split(), *state.infection_discards}
        decks = Decks(
            draw.split() + [city for city in reversed(cities) if city not in used],
            infect.split() + [city for city in cities if city not in turned] + bottom.split(),
        )
        self.position = Position(state, decks)
        self.names = NAMES[: len(players)]
        self.preferences = [with_defaults(self.game.preferences, dict(preferences)) for _ in players]
        self.log_events = []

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
        self.last = self.game.play(self.position, seat, move, self.names, Shuffler(Random(1)))
        self.position = self.last.position
        self.log_events += self.last.log_events

    def play(self, line, by="Ana"):
        for move in line.split(";"):
            self._make(self.names.index(by), move)
            self.spelt = self.last.move
            while automatic := self.game.automatic(self.position, self.preferences):
                self._make(*automatic)
        return self

    def refuses(self, move, saying, by="Ana"):
        before = self.game.to_json(self.position)
        with pytest.raises(Refusal, match=saying):
            self.game.play(self.position, self.names.index(by), move, self.names, Shuffler(Random(1)))
        assert self.game.to_json(self.position) == before
        return self

    def offered(self, so_far="", to="Ana"):
        menu = self.game.menu(self.game.view(self.position, self.names.index(to)), so_far, self.names)
        return [choice.move.removeprefix(menu.so_far).strip() for choice in menu.choices]

    @property
    def account(self):
        return [line.text for line in self.game.narrate(self.log_events, self.names)]
