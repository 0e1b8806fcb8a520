"""The Influx of Patients challenge: which cubes may move toward the hospitals, and which choices matter."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from games.options import Option
from games.pandemic.board import COLOURS, FULL_CITY, distances_from, neighbours, reachable
from games.pandemic.iberia.board import LINKED
from games.pandemic.iberia.chain import LOST, Chain, ChainResult, ChainSearch
from games.pandemic.iberia.historical import CHOLERA, SWITCH, TWO_LINKS_AWAY
from games.pandemic.iberia.state import State
from games.pandemic.state import Spread, take_one

OPTION = Option(
    "patients",
    "Influx of Patients",
    {"off": "cubes stay where they are", "on": "cubes move toward the hospitals each turn, and can overrun them"},
    SWITCH,
)


class Patient(NamedTuple):
    """One cube's move toward its hospital."""

    colour: str
    start: str
    end: str


def nearest_patients(state: State, colour: str) -> list[Patient]:
    """Every move open to the nearest cubes that can move at all."""
    hospital, cubes, rails = state.hospitals[colour], state.cubes[colour], neighbours(state.railroads)
    ways = {city: sorted({*linked, *reachable(city, rails)}) for city, linked in LINKED.items()}
    links, moves = distances_from(hospital, LINKED), distances_from(hospital, ways)
    able = [
        Patient(colour, start, end)
        for start in sorted(cubes)
        for end in ways[start]
        if moves[end] < moves[start] and (end == hospital or cubes.get(end) != FULL_CITY)
    ]
    nearest = min((links[patient.start] for patient in able), default=0)
    return [patient for patient in able if links[patient.start] == nearest]


def move(state: State, patient: Patient) -> None:
    cubes = state.cubes[patient.colour]
    take_one(cubes, patient.start)
    if cubes.get(patient.end) == FULL_CITY:
        state.spread = Spread(patient.colour, [], waiting=[patient.end], burst=[patient.end])
    else:
        cubes[patient.end] = cubes.get(patient.end, 0) + 1


def endings(state: State, patient: Patient) -> frozenset[ChainResult]:
    """Every way that the move could leave the board, after any overrun."""
    after = replace(state, cubes={**state.cubes, patient.colour: dict(state.cubes[patient.colour])})
    move(after, patient)
    if after.spread:
        return frozenset().union(*ChainSearch(Chain.on(after)).endings.values())
    return frozenset({ChainResult.of(after.outbreaks, after.cubes[patient.colour], after.tokens)})


def choices(state: State) -> list[Patient]:
    """The moves that could come next: one hospital's, unless the order of the hospitals matters."""
    waiting = {
        colour: able for colour in COLOURS if colour in state.admitting and (able := nearest_patients(state, colour))
    }
    entangled = _entangled(state, waiting)
    apart = [colour for colour in waiting if colour not in entangled]
    return waiting[apart[0]] if apart else [patient for able in waiting.values() for patient in able]


def harmless(state: State, patients: list[Patient]) -> Patient | None:
    """Return a patient whose move takes no ending away from the player, and so need not be asked about."""
    if len(patients) == 1:
        return patients[0]
    if len({patient.colour for patient in patients}) > 1:
        return None
    reach = {patient: endings(state, patient) for patient in patients}
    every = frozenset().union(*reach.values())
    return next((patient for patient in patients if reach[patient] == every), None)


def _entangled(state: State, waiting: Mapping[str, list[Patient]]) -> set[str]:
    """Return the colours whose order matters.

    They meet only in the outbreaks after an overrun, where they may want the same token, or Cholera an empty city.
    """
    if len(waiting) < 2 or all(state.cubes[colour].get(state.hospitals[colour]) != FULL_CITY for colour in waiting):
        return set()
    ends = {
        colour: {ending for patient in able for ending in endings(state, patient)} - {LOST}
        for colour, able in waiting.items()
    }
    if not all(ends.values()):  # the game is lost in any order
        return set()
    spent = {c: {region for end in ends[c] for region, _ in state.tokens.items() - end.tokens} for c in ends}
    pairs = [pair for pair in combinations(ends, 2) if spent[pair[0]] & spent[pair[1]]]
    if CHOLERA in state.historical and CHOLERA in ends:
        exposed = _exposed_to_cholera(state, ends[CHOLERA])
        for colour in ends.keys() - {CHOLERA}:
            if any(exposed & (state.cubes[colour].keys() ^ dict(end.cubes).keys()) for end in ends[colour]):
                pairs.append((CHOLERA, colour))
    return {colour for pair in pairs for colour in pair}


def _exposed_to_cholera(state: State, ends: Iterable[ChainResult]) -> set[str]:
    beyond_the_overrun = [end for end in ends if end.outbreaks > state.outbreaks + 1]
    full = {city for end in beyond_the_overrun for city, cubes in end.cubes if cubes == FULL_CITY}
    return {far for city in full for far in TWO_LINKS_AWAY[city]} - state.cubes[CHOLERA].keys()
