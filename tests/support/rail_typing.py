"""Typing and tapping in 1830, 1889 and 18Chesapeake, and a sample of their positions to do it in."""

from functools import cache
from random import Random

import pytest

from games.options import with_defaults
from games.playout import playout
from games.rail.game import RailGame
from games.rail.legal import side_actions, step_actions
from games.refusals import Refusal
from tests.support.rail_positions import Position

TITLES = ("1830", "1889", "18chesapeake")
NAMES = ("Ana", "Ben", "Cy", "Dev", "Eve", "Flo")


class Typist:
    """A position in which moves are typed, by whoever is awaited unless a seat is given."""

    def __init__(self, position):
        self.state = getattr(position, "state", position)
        self.game, self.names = _game(self.state.title), NAMES[: self.state.players]
        self.news, self.spellings = [], []

    def _seat(self, seat):
        return self.state.awaited if seat is None else seat

    def after(self, line, seat=None):
        """Return the position after a line of moves."""
        other = Typist(self.state)
        for move in (one for part in line.split(";") for one in self.game.split_moves(self.state, part, self.names)):
            outcome = self.game.play(other.state, other._seat(seat), move, self.names, None)
            other.state = outcome.position
            other.news += outcome.log_events
            other.spellings.append(outcome.move)
        return other

    def reads(self, line, seat=None):
        """Return the standard spelling of a line."""
        return "; ".join(self.after(line, seat).spellings)

    def refusal(self, line, seat=None):
        with pytest.raises(Refusal) as refused:
            self.after(line, seat)
        return str(refused.value)

    def warning(self, move, seat=None):
        return str(self.game.warning(self.state, self._seat(seat), move, self.names, {}) or "")

    def menu(self, so_far="", seat=None):
        return self.game.menu(self.game.view(self.state, self._seat(seat)), so_far, self.names)

    def labels(self, so_far="", seat=None):
        return [choice.label for choice in self.menu(so_far, seat).choices]

    @property
    def told(self):
        return " ".join(line.text for line in self.game.narrate(self.news, self.names))

    @property
    def decision(self):
        return self.game.decisions(self.state, self.names)[0]


_game = cache(RailGame)


@cache
def sample_positions(title, seed, each):
    """Return positions of a random game: so many for each step and each set of kinds of action that is open there."""
    game, source, by_kind = Position(title).game, Random(f"{title}/{seed}"), {}
    for _, outcome in playout(game, with_defaults(game.options, {}), [{}] * (2 + (seed + 2) % 5), source):
        if not game.result(state := outcome.position):
            by_kind.setdefault(state.asked, []).append(state)
    varied = {}
    for asked, states in by_kind.items():
        for state in source.sample(states, min(len(states), 60)):
            kinds = frozenset(map(type, (*step_actions(state), *side_actions(state))))
            varied.setdefault((asked, kinds), []).append(state)
    return [state for states in varied.values() for state in states[:each]]


def auction(title="1830", moves=""):
    typist = Typist(Position(title))
    return typist.after(moves) if moves else typist


def stock_1830():
    """Ana's turn in SR 2. PRR has shares in both piles, at different prices, and NYC is in the brown zone."""
    position = Position("1830").arrange(3, (600, 500, 500), {"CS": 1, "MH": 2, "BO": 1})
    position.company("PRR", (1, 6), (4, 2), pool=1, par=67).company("NYC", (7, 1), (0, 3), pool=3, par=67)
    return Typist(position.company("B&O", 100, (0, 2), floated=False).stock())


def operating_1830(phase=3, cash=400, trains="2", privates=None):
    """NYC, which is Ana's and has a route from Albany to New York, begins its turn. Ben's PRR has a train."""
    owners = {"SV": 0, "CS": "NYC", "DH": 1, "MH": 2} if privates is None else privates
    position = Position("1830").arrange(phase, (100, 500, 500), owners)
    position.company("NYC", 100, (5, 1), cash, trains=trains).company("PRR", 67, (2, 4), 100, trains=str(min(phase, 6)))
    return Typist(position.put("E19", "57", 2).put("F20", "1", 2).operating())


def operating_1889(privates=None):
    """KO, which is Ana's, begins its turn in phase 3. Ben's company TR has a train, and Ana owns the private TR."""
    position = Position("1889").arrange(3, (300, 300, 300), privates or {"TR": 0, "MF": 2, "ER": 1, "DR": 1})
    return Typist(position.company("KO", 100, (5,), 400).company("TR", 65, (1, 4), 100, trains="2 3").operating())


def operating_chesapeake():
    """LV, which is Ana's and owns three privates that lay tiles, begins its turn."""
    position = Position("18chesapeake").arrange(3, privates={"C-P": "LV", "B&S": "LV", "C&OC": "LV", "B&OR": 1})
    return Typist(position.company("LV", 95, (6,), 500).operating())
