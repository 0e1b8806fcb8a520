"""The odds in a few plain lines."""

from collections.abc import Callable, Sequence
from typing import Any

from games.pandemic.board import LAST_OUTBREAK
from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.odds import draw_is_to_come
from games.pandemic.outlook import CityOdds, Outlook
from games.pandemic.particulars import particulars
from games.pandemic.position import View
from games.pandemic.state import State
from games.prose import listed

LONGEST = 1500
MOST_NAMED = 10
"""In one line. The map shows more."""
CROWD = 16
NAMED_OF_A_CROWD = 3


def percent(chance: float) -> str:
    """Only what cannot happen is 0%, and only what must is 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def odds_lines(view: View[Any], outlook: Outlook) -> list[str]:
    for most in range(MOST_NAMED, 0, -1):
        lines = [
            _epidemic_line(view, outlook),
            _turns_line(outlook),
            *_city_lines(view.state, outlook.cities, most),
            *particulars(view.state).notes(),
        ]
        if len("\n".join(lines)) <= LONGEST:
            break
    return lines


def _epidemic_line(view: View[Any], outlook: Outlook) -> str:
    state: State = view.state
    coming = "This draw's second Epidemic is still to come. " * ("epidemic" in state.steps)
    if view.player_cards < CARDS_DRAWN:
        return f"{coming}Too few Player cards are left for another draw."
    whose = "this" if draw_is_to_come(state) else "next"
    return f"{coming}Epidemic in {whose} turn's draw: {percent(outlook.epidemic)}."


def _turns_line(outlook: Outlook) -> str:
    if outlook.turns_left == 1:
        return "This is the last turn."
    return f"Turns left: {outlook.turns_left}, counting this one."


def _city_lines(state: State, cities: Sequence[CityOdds], most: int) -> list[str]:
    if not cities:
        return ["No more Infection cards will be turned this turn."]

    def name(odds: CityOdds) -> str:
        return state.box.card_name(odds.city)

    def with_chain(odds: CityOdds) -> str:
        return f"{name(odds)} (chain of {odds.chain})" if odds.chain > 1 else name(odds)

    worst_first = sorted(cities, key=lambda odds: (-odds.chain, -odds.outbreak, -_cubes(state, odds.city)))
    outbreaks = _grouped(worst_first, lambda odds: odds.outbreak, with_chain, most)
    if (fatal := LAST_OUTBREAK - state.outbreaks) <= worst_first[0].chain:
        outbreaks.append(f"{f'A chain of {fatal}' if fatal > 1 else 'Any outbreak'} would lose the game.")
    short = [odds for odds in cities if odds.out_of_cubes]
    return [
        "Outbreak this turn from a city's own card:" if outbreaks else "No card can set off an outbreak by itself.",
        *outbreaks,
        *[f"{listed(map(name, short), 'or', most)} could use up the last cubes, and lose the game."] * bool(short),
        "Infection card turned this turn:",
        *_grouped(worst_first, lambda odds: odds.infected, name, most),
    ]


def _cubes(state: State, city: str) -> int:
    return state.cubes[state.box.cities[city].colour].get(city, 0)


def _grouped(
    cities: Sequence[CityOdds], chance: Callable[[CityOdds], float], name: Callable[[CityOdds], str], most: int
) -> list[str]:
    """A line for each percentage, the highest first, with its cities in the order given."""
    groups: dict[str, list[str]] = {percent(one): [] for one in sorted(map(chance, cities), reverse=True) if one}
    for odds in filter(chance, cities):
        groups[percent(chance(odds))].append(name(odds))
    lines = []
    for label, names in groups.items():
        named = most if len(names) <= CROWD else min(most, NAMED_OF_A_CROWD)
        lines.append(f"• {label}{' each' * (len(names) > 1)}: {listed(names, most=named)}")
    return lines
