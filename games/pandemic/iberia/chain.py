"""What Iberia adds to a chain of cubes: purification tokens, the challenges, and the choices that they bring."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.pandemic import chain
from games.pandemic.board import CUBES_PER_COLOUR, LAST_OUTBREAK
from games.pandemic.chain import Step
from games.pandemic.iberia import historical, overrun
from games.pandemic.iberia.board import BORDERING, CITIES, LINKED, REGIONS
from games.pandemic.iberia.historical import CHOLERA, MALARIA, YELLOW_FEVER, Wave
from games.pandemic.iberia.state import State
from games.pandemic.state import take_one

Counts = frozenset[tuple[str, int]]
MOST_FORKS = 400
"""How far ahead to look for each choice. A count and not a time, so that a game always replays the same."""
FLIGHTS_PER_FORK = 4
"""An overrun has up to hundreds of flights where a token has two or three choices, so it counts as many forks."""


class ChainResult(NamedTuple):
    """The board at the end of a chain, in a form that can be compared."""

    outbreaks: int
    cubes: Counts
    tokens: Counts

    @staticmethod
    def of(outbreaks: int, cubes: Mapping[str, int], tokens: Mapping[str, int]) -> "ChainResult":
        return ChainResult(outbreaks, frozenset(cubes.items()), frozenset(tokens.items()))


LOST = ChainResult(LAST_OUTBREAK, frozenset(), frozenset())


@dataclass
class Chain(chain.Chain):
    """A chain of cubes under Iberia's rules."""

    tokens: dict[str, int] = field(default_factory=dict)
    hospitals: Collection[str] = ()
    """The cities that can be overrun."""
    disease: str = ""
    """The chain's colour, if it is a Historical Disease."""
    wave: Wave = field(default_factory=Wave)
    other_cubes: Collection[str] = ()
    """The cities with cubes of another colour, which Cholera passes over."""

    @staticmethod
    def on(state: State) -> "Chain":
        """Return the chain under way in a state. Its steps move the state's own cubes and tokens."""
        assert state.spread
        protected = REGIONS[state.prevention].cities if state.prevention else ()
        colour = state.spread.colour
        made = Chain(state.spread, state.cubes[colour], LINKED, protected, state.outbreaks, tokens=state.tokens)
        if state.patients:
            made.hospitals = tuple(state.hospitals.values())
        if colour in state.historical:
            made.disease, made.wave = colour, state.wave
            made.other_cubes = {city for other, cities in state.cubes.items() if other != colour for city in cities}
        return made

    def copy(self) -> "Chain":
        return replace(self, spread=self.spread.copy(), cubes=dict(self.cubes), tokens=dict(self.tokens))

    def key(self) -> Hashable:
        """Return a value that is equal for chains of one turn that can go on in just the same ways."""
        spread, board = self.spread, ChainResult.of(self.outbreaks, self.cubes, self.tokens)
        others = frozenset(self.other_cubes if self.disease == CHOLERA else ())
        progress = tuple(spread.due), tuple(spread.waiting), frozenset(spread.burst)
        return board, spread.colour, progress, self.wave, others

    def guards(self, city: str) -> list[str]:
        """The regions whose tokens could stop a cube in this city."""
        return [region for region in BORDERING[city] if region in self.tokens]

    @property
    def overrun(self) -> str:
        """The hospital whose patients must now flee, if there is one."""
        crowded = overrun.crowded(self.hospitals, self.cubes, self.spread)
        return next((city for city in crowded if city not in self.spread.waiting), "")

    def next_steps(self) -> list[Step]:
        """Return the possible next steps: none when it is over, and several where the active player chooses."""
        due = self.spread.due
        if self.lost:
            return []
        if self.hospitals and (hospital := self.overrun):
            return [Step("fled", hospital, to=to) for to in overrun.flights(hospital, self.cubes, self.spread.burst)]
        if self.disease and (step := self._disease_step()):
            return [step]
        if not due:
            outbreaks = [Step("outbreak", city) for city in self.spread.waiting]
            order_may_matter = self.tokens or self.hospitals or self.disease in (CHOLERA, YELLOW_FEVER)
            return outbreaks if order_may_matter else outbreaks[:1]
        for city in due:
            if step := self._certain_step(city):
                return [step]
        return [Step("absorbed", city, region) for city in dict.fromkeys(due) for region in self.guards(city)]

    def _disease_step(self) -> Step | None:
        due, wave = self.spread.due, self.wave
        if self.disease == MALARIA and not wave.begun:
            cities = [city for city in historical.doubled_by_malaria(due, self.cubes) if city not in self.protected]
        elif due or not wave.sources:
            return None
        elif self.disease == CHOLERA:
            cities = historical.reached_by_cholera(wave.sources, {*self.cubes, *self.other_cubes})
        else:
            cities = historical.reached_by_yellow_fever(wave.sources)
        to = tuple(city for city in cities if city not in self.spread.burst)
        return Step("doubled" if due else "contagion", to[0], to=to) if to else None

    def _certain_step(self, city: str) -> Step | None:
        if city in self.spread.burst or city in self.protected or not (guards := self.guards(city)):
            return self.fate(city)
        claims = sum(other in REGIONS[guards[0]].cities for other in self.spread.due)
        return Step("absorbed", city, guards[0]) if len(guards) == 1 and claims <= self.tokens[guards[0]] else None

    def fate(self, city: str) -> Step:
        step = super().fate(city)
        # A hospital's fourth cube comes out of the supply, to flee with the others.
        if self.hospitals and (step.kind == "cube" or (step.kind == "overfilled" and city in self.hospitals)):
            at_the_door = len(overrun.crowded(self.hospitals, self.cubes, self.spread))
            if sum(self.cubes.values()) + at_the_door >= CUBES_PER_COLOUR:
                return Step("no cube", city)
        return step

    def take(self, step: Step) -> None:
        spread = self.spread
        if step.kind == "fled":
            overrun.flee(step.city, step.to, self.cubes, spread)
        elif step.to:
            spread.due += step.to
        else:
            super().take(step)
        match step.kind:
            case "absorbed":
                take_one(self.tokens, step.region)
            case "outbreak" if step.city in self.hospitals:
                spread.due = []
        if self.disease:
            self.wave = self._wave_after(step)

    def _wave_after(self, step: Step) -> Wave:
        wave, city = self.wave, step.city
        match step.kind:
            case "outbreak":
                return Wave(sources=(city,) if self.disease == CHOLERA and city not in self.hospitals else ())
            case "contagion":
                return Wave(begun=True, extra=True)
            case "cube" if self.disease == YELLOW_FEVER and not wave.extra and CITIES[city].port:
                return Wave(begun=True, sources=tuple(sorted({*wave.sources, city})))
        return Wave(True, wave.extra, wave.sources)


def _weight(steps: list[Step]) -> int:
    return 1 + len(steps) // FLIGHTS_PER_FORK if steps[0].kind == "fled" else 1


class ChainSearch:
    """Every way that a chain could end after each of its next steps."""

    def __init__(self, chain: Chain) -> None:
        self.complete = True
        self.work = 0
        """How many steps it has taken or weighed."""
        self._known: dict[object, frozenset[ChainResult]] = {}
        self.endings: dict[Step, frozenset[ChainResult]] = {}
        steps = chain.next_steps()
        for step in steps:
            self._forks_left = MOST_FORKS // _weight(steps)
            self.endings[step] = self._after(chain, step)

    def harmless_step(self) -> Step | None:
        """Return a step that takes no ending away from the player, and so need not be asked about."""
        every = frozenset().union(*self.endings.values())
        return next((step for step, endings in self.endings.items() if self.complete and endings == every), None)

    def _after(self, chain: Chain, step: Step) -> frozenset[ChainResult]:
        chain, steps = chain.copy(), [step]
        while len(steps) == 1:
            chain.take(steps[0])
            steps = chain.next_steps()
            self.work += max(1, len(steps))
        board = ChainResult.of(chain.outbreaks, chain.cubes, chain.tokens)
        if not steps:
            return frozenset({LOST if chain.lost else board})
        spread = chain.spread
        fork = (board, tuple(spread.due), frozenset(spread.waiting), frozenset(spread.burst), chain.wave)
        if fork not in self._known:
            self._forks_left -= _weight(steps)
            if self._forks_left < 0:
                self.complete, steps = False, steps[:1]
            self._known[fork] = frozenset().union(*(self._after(chain, step) for step in steps))
        return self._known[fork]
