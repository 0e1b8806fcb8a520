"""The ways of playing Pandemic's Events that the teammate considers."""

from collections.abc import Callable

from games.pandemic.classic.board import STATIONS
from games.pandemic.classic.cards import RESILIENT_POPULATION
from games.pandemic.classic.teammate.actions import IDS, Steps
from games.pandemic.classic.teammate.planner import ATLAS, WEIGHTS, ClassicPlanner, Used
from games.pandemic.teammate.sketch import Sketch
from games.pandemic.turn import IN_EPIDEMIC


def events(planner: ClassicPlanner) -> Steps:
    for card in sorted(planner.state.events_open_to(planner.seat)):
        if card not in AGAINST_INFECTION or not planner.start.actions:
            for words, after in WAYS[card](planner, planner.playing(card)):
                yield ("event", card, *words), after


def _airlift(planner: ClassicPlanner, played: Sketch[Used]) -> Steps:
    return planner.sending_anywhere(played)


def _forecast(planner: ClassicPlanner, played: Sketch[Used]) -> Steps:
    if planner.state.infection_cards and not planner.state.quiet_night:
        yield (), played._replace(credit=played.credit + WEIGHTS.forecast * planner.next_infection)


def _government_grant(planner: ClassicPlanner, played: Sketch[Used]) -> Steps:
    for city in planner.places_of_interest if played.sites.bit_count() < STATIONS else ():
        if not played.sites >> city & 1:
            yield (IDS[city],), played._replace(sites=played.sites | 1 << city)


def _one_quiet_night(planner: ClassicPlanner, played: Sketch[Used]) -> Steps:
    if not planner.state.quiet_night:
        yield (), played._replace(credit=played.credit + WEIGHTS.skipped_infection * planner.next_infection)


def _resilient_population(planner: ClassicPlanner, played: Sketch[Used]) -> Steps:
    state, harm = planner.state, planner.threats.of(played.cubes).harm
    in_epidemic = state.pause and state.pause.moment == IN_EPIDEMIC
    if state.infection_discards and (in_epidemic or state.epidemics < state.epidemic_cards):
        city = max(sorted(ATLAS.number[card] for card in state.infection_discards), key=harm.__getitem__)
        share = WEIGHTS.resilience if in_epidemic else WEIGHTS.early_resilience
        yield (IDS[city],), played._replace(credit=played.credit + share * harm[city])


AGAINST_INFECTION = {"forecast", "one-quiet-night", RESILIENT_POPULATION}
"""These wait until the actions have done what they can."""
WAYS: dict[str, Callable[[ClassicPlanner, Sketch[Used]], Steps]] = {
    "airlift": _airlift,
    "forecast": _forecast,
    "government-grant": _government_grant,
    "one-quiet-night": _one_quiet_night,
    RESILIENT_POPULATION: _resilient_population,
}
