"""The cubes of one card, step by step: prevention, purification tokens and outbreaks, and where choices lead."""

from dataclasses import dataclass
from typing import NamedTuple

from games.pandemic.board import CUBES_PER_COLOUR, FULL_CITY, LAST_OUTBREAK
from games.pandemic.iberia.board import BORDERING, LINKED, REGIONS
from games.pandemic.iberia.state import Spread, State, take_one

Counts = frozenset[tuple[str, int]]
MOST_FORKS = 400
"""How far ahead to look for each choice. A count and not a time, so that a game always replays the same."""


class Step(NamedTuple):
    kind: str
    city: str
    region: str = ""


class Ending(NamedTuple):
    outbreaks: int
    cubes: Counts
    tokens: Counts


LOST = Ending(LAST_OUTBREAK, frozenset(), frozenset())


@dataclass
class Chain:
    spread: Spread
    cubes: dict[str, int]
    tokens: dict[str, int]
    protected: tuple[str, ...]
    outbreaks: int
    lost: str = ""

    @staticmethod
    def on(state: State) -> "Chain":
        """Its steps move the state's own cubes and tokens."""
        assert state.spread
        protected = REGIONS[state.prevention].cities if state.prevention else ()
        return Chain(state.spread, state.cubes[state.spread.colour], state.tokens, protected, state.outbreaks)

    def copy(self) -> "Chain":
        return Chain(self.spread.copy(), dict(self.cubes), dict(self.tokens), self.protected, self.outbreaks)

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
        if city in self.spread.burst:
            return Step("dropped", city)
        if city in self.protected:
            return Step("prevented", city)
        if guards := self.guards(city):
            claims = sum(other in REGIONS[guards[0]].cities for other in self.spread.due)
            return Step("absorbed", city, guards[0]) if len(guards) == 1 and claims <= self.tokens[guards[0]] else None
        if self.cubes.get(city) == FULL_CITY:
            return Step("overfilled", city)
        return Step("cube" if sum(self.cubes.values()) < CUBES_PER_COLOUR else "no cube", city)

    def take(self, step: Step) -> None:
        spread = self.spread
        (spread.waiting if step.kind == "outbreak" else spread.due).remove(step.city)
        match step.kind:
            case "outbreak":
                self.outbreaks += 1
                self.lost = "outbreaks" if self.outbreaks == LAST_OUTBREAK else ""
                spread.due = list(LINKED[step.city])
            case "absorbed":
                take_one(self.tokens, step.region)
            case "overfilled":
                spread.burst.append(step.city)
                spread.waiting.append(step.city)
            case "cube":
                self.cubes[step.city] = self.cubes.get(step.city, 0) + 1
            case "no cube":
                self.lost = "cubes"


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
