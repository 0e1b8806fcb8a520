"""What Iberia adds to a chain of cubes: purification tokens, and the choices that they bring."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.pandemic import chain
from games.pandemic.board import LAST_OUTBREAK
from games.pandemic.chain import Step
from games.pandemic.iberia.board import BORDERING, LINKED, REGIONS
from games.pandemic.iberia.state import State
from games.pandemic.state import take_one

Counts = frozenset[tuple[str, int]]
MOST_FORKS = 400
"""How far ahead to look for each choice. A count and not a time, so that a game always replays the same."""


class Ending(NamedTuple):
    outbreaks: int
    cubes: Counts
    tokens: Counts


LOST = Ending(LAST_OUTBREAK, frozenset(), frozenset())


@dataclass
class Chain(chain.Chain):
    tokens: dict[str, int] = field(default_factory=dict)

    @staticmethod
    def on(state: State) -> "Chain":
        """Its steps move the state's own cubes and tokens."""
        assert state.spread
        protected = REGIONS[state.prevention].cities if state.prevention else ()
        cubes = state.cubes[state.spread.colour]
        return Chain(state.spread, cubes, LINKED, protected, state.outbreaks, tokens=state.tokens)

    def copy(self) -> "Chain":
        return replace(self, spread=self.spread.copy(), cubes=dict(self.cubes), tokens=dict(self.tokens))

    def guards(self, city: str) -> list[str]:
        """The regions whose tokens could stop a cube in this city."""
        return [region for region in BORDERING[city] if region in self.tokens]

    def next_steps(self) -> list[Step]:
        """None when it is over, and several where the order or the token is the active player's to choose."""
        due = self.spread.due
        if self.lost:
            return []
        if not due:
            outbreaks = [Step("outbreak", city) for city in self.spread.waiting]
            return outbreaks if self.tokens else outbreaks[:1]
        for city in due:
            if step := self._certain_step(city):
                return [step]
        return [Step("absorbed", city, region) for city in dict.fromkeys(due) for region in self.guards(city)]

    def _certain_step(self, city: str) -> Step | None:
        if city in self.spread.burst or city in self.protected or not (guards := self.guards(city)):
            return self.fate(city)
        claims = sum(other in REGIONS[guards[0]].cities for other in self.spread.due)
        return Step("absorbed", city, guards[0]) if len(guards) == 1 and claims <= self.tokens[guards[0]] else None

    def take(self, step: Step) -> None:
        super().take(step)
        if step.kind == "absorbed":
            take_one(self.tokens, step.region)


class Foresight:
    """Every way that a chain could end after each of its next steps."""

    def __init__(self, chain: Chain) -> None:
        self.complete = True
        self._known: dict[object, frozenset[Ending]] = {}
        self.endings: dict[Step, frozenset[Ending]] = {}
        for step in chain.next_steps():
            self._forks_left = MOST_FORKS
            self.endings[step] = self._after(chain, step)

    def harmless_step(self) -> Step | None:
        """One that takes no ending away from the player, and so need not be asked about."""
        every = frozenset().union(*self.endings.values())
        return next((step for step, endings in self.endings.items() if self.complete and endings == every), None)

    def _after(self, chain: Chain, step: Step) -> frozenset[Ending]:
        chain, steps = chain.copy(), [step]
        while len(steps) == 1:
            chain.take(steps[0])
            steps = chain.next_steps()
        board = Ending(chain.outbreaks, frozenset(chain.cubes.items()), frozenset(chain.tokens.items()))
        if not steps:
            return frozenset({LOST if chain.lost else board})
        spread = chain.spread
        fork = (board, tuple(spread.due), frozenset(spread.waiting), frozenset(spread.burst))
        if fork not in self._known:
            self._forks_left -= 1
            if self._forks_left < 0:
                self.complete, steps = False, steps[:1]
            self._known[fork] = frozenset().union(*(self._after(chain, step) for step in steps))
        return self._known[fork]
