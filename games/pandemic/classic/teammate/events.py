"""The ways of playing Pandemic's Events that the teammate considers."""

from collections.abc import Callable, Iterator
from typing import Any

from games.pandemic.classic.board import STATIONS
from games.pandemic.classic.cards import RESILIENT_POPULATION
from games.pandemic.classic.teammate.world import WorldPlanner
from games.pandemic.teammate.distances import members
from games.pandemic.teammate.search_state import SearchState, Step
from games.pandemic.turn import IN_EPIDEMIC

Steps = Iterator[Step[Any]]


def events(planner: WorldPlanner[Any]) -> Steps:
    for card in sorted(planner.state.events_open_to(planner.seat)):
        if card not in AGAINST_INFECTION or not planner.start.actions:
            for words, after in WAYS[card](planner, planner.playing(card)):
                yield ("event", card, *words), after


def _forecast(planner: WorldPlanner[Any], played: SearchState[Any]) -> Steps:
    if planner.state.infection_cards and not planner.state.quiet_night:
        yield (), played._replace(credit=played.credit + planner.weights.forecast * planner.next_infection)


def _government_grant(planner: WorldPlanner[Any], played: SearchState[Any]) -> Steps:
    for city in planner.places_of_interest if played.sites.bit_count() < STATIONS else ():
        if not planner.state.why_no_station(planner.graph.ids[city]):
            yield (planner.graph.ids[city],), played._replace(sites=played.sites | 1 << city)


def _one_quiet_night(planner: WorldPlanner[Any], played: SearchState[Any]) -> Steps:
    if not planner.state.quiet_night:
        yield (), played._replace(credit=played.credit + planner.weights.skipped_infection * planner.next_infection)


def _resilient_population(planner: WorldPlanner[Any], played: SearchState[Any]) -> Steps:
    state, harm = planner.state, planner.threats.of(played.cubes).harm
    in_epidemic = state.pause and state.pause.moment == IN_EPIDEMIC
    if state.infection_discards and (in_epidemic or state.epidemics < state.epidemic_cards):
        city = max(members(planner.graph.bits(state.infection_discards)), key=harm.__getitem__)
        share = planner.weights.resilience if in_epidemic else planner.weights.early_resilience
        yield (planner.graph.ids[city],), played._replace(credit=played.credit + share * harm[city])


AGAINST_INFECTION = {"forecast", "one-quiet-night", RESILIENT_POPULATION}
"""These wait until the actions have done what they can."""
WAYS: dict[str, Callable[[WorldPlanner[Any], SearchState[Any]], Steps]] = {
    "airlift": WorldPlanner.sending_anywhere,
    "forecast": _forecast,
    "government-grant": _government_grant,
    "one-quiet-night": _one_quiet_night,
    RESILIENT_POPULATION: _resilient_population,
}
