"""Answers that nobody need be asked for: the only legal one, or the one that a player's preferences give."""

from games.interface import Preferences
from games.options import Option
from games.pandemic import automatic
from games.pandemic.board import FULL_CITY
from games.pandemic.chain import Step
from games.pandemic.iberia import patients
from games.pandemic.iberia.answers import starting_cities
from games.pandemic.iberia.board import BORDERING, REGIONS
from games.pandemic.iberia.chain import Chain, ChainResult, ChainSearch
from games.pandemic.iberia.events import EFFECTS
from games.pandemic.iberia.state import State
from games.pandemic.position import View
from games.pandemic.state import Ask, Asked

PREFERENCES = (
    *automatic.PREFERENCES,
    Option(
        "tokens",
        "Tokens, outbreaks and patients",
        {
            "auto": "choose sensibly for me where cubes stop, break out and move",
            "ask": "ask me when it makes a difference",
        },
        {"auto": ("automatic",)},
    ),
)

CHANGE_INFECTION = {"good-season", "overseas-migration", "purify-water", "science-triumph"}
MOVE_THE_NURSE = {"government-mobilization", "ships-arrive", "travel-day-and-night"}


def answer(view: View[State], ask: Ask, preferences: Preferences) -> str | None:
    state = view.state
    match ask.kind:
        case Asked.START if len(cities := starting_cities(state, ask.seat)) == 1:
            return f"start {cities[0]}"
        case Asked.PREVENT if len(regions := BORDERING[state.players[ask.seat].city]) == 1:
            return f"prevent {regions[0]}"
        case Asked.ABSORB | Asked.OUTBREAK if preferences["tokens"] == "auto":
            step = best_step(state, ChainSearch(Chain.on(state)))
            return f"absorb {step.city} {step.region}" if step.region else f"outbreak {step.city}"
        case Asked.FLEE if preferences["tokens"] == "auto":
            return f"flee {' '.join(best_step(state, ChainSearch(Chain.on(state))).to)}"
        case Asked.PATIENT if preferences["tokens"] == "auto":
            colour, start, end = best_patient(state)
            return f"patient {start} {colour} {end}"
    useful = CHANGE_INFECTION | MOVE_THE_NURSE if state.prevention else CHANGE_INFECTION
    if state.patients:  # a new hospital clears its city
        useful = useful | {"hospital-founding"}
    return automatic.usual_answer(EFFECTS, view, ask, preferences, useful)


def best_patient(state: State) -> patients.Patient:
    """Choose the patient that avoids outbreaks, then full cities, and then evens out the piles."""

    def crowding(piles: list[int]) -> tuple[int, int]:
        return piles.count(FULL_CITY), sum(pile**2 for pile in piles)

    def harm(patient: patients.Patient, ending: ChainResult) -> tuple[int, ...]:
        before, after = crowding(list(state.cubes[patient.colour].values())), crowding([n for _, n in ending.cubes])
        return ending.outbreaks, after[0] - before[0], after[1] - before[1]

    return min(patients.choices(state), key=lambda one: min(harm(one, end) for end in patients.endings(state, one)))


def best_step(state: State, search: ChainSearch) -> Step:
    """Choose the step that avoids outbreaks, then cubes, and then keeps tokens beside the fullest cities."""
    worth = {
        region: sum(1 + max(state.cubes_in(city).values(), default=0) ** 2 for city in REGIONS[region].cities)
        for region in state.tokens
    }

    def harm(ending: ChainResult) -> tuple[int, ...]:
        cubes = [count for _, count in ending.cubes]
        # A region's last token counts for more than its spares.
        cover = sum(worth[region] * (2 + left) for region, left in ending.tokens)
        return ending.outbreaks, sum(cubes), cubes.count(FULL_CITY), -cover

    return min(search.endings, key=lambda step: min(map(harm, search.endings[step])))
