"""The odds in a few plain lines."""

from collections.abc import Callable, Sequence
from typing import Any

from games.pandemic.board import LAST_OUTBREAK
from games.pandemic.decks import CARDS_DRAWN
from games.pandemic.odds.outlook import CityOdds, Outlook
from games.pandemic.odds.rules import odds_rules
from games.pandemic.position import View
from games.pandemic.state import State
from games.pandemic.turn import draw_is_to_come
from games.text import listed

LONGEST = 1500
MOST_NAMED = 10
"""Cities in one line, and lines in one list. The map shows more."""
MOST_FATAL = 5
CROWD = 16
NAMED_OF_A_CROWD = 3
CAUSES = {
    "outbreaks": f"the {LAST_OUTBREAK}th outbreak",
    "cubes": "running out of cubes",
    "cards": "running out of Player cards",
}


def percent(chance: float, exact: bool = True) -> str:
    """A chance in words. Only what cannot happen is 0%, and only what must is 100%."""
    if 0 < chance < 0.01:
        return "under 1%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{chance:.0%}" if exact or chance in (0, 1) else f"about {chance:.0%}"


def headlines(outlook: Outlook) -> list[str]:
    """The chances of defeat and of an outbreak."""
    defeat = percent(outlook.defeat, outlook.exact)
    if len(outlook.causes) == 1:
        defeat += f", by {CAUSES[outlook.causes[0][0]]}"
    elif outlook.causes:
        ways = (f"{CAUSES[cause]} ({percent(chance, outlook.exact)})" for cause, chance in outlook.causes)
        defeat += f", by {listed(ways, 'or')}"
    return [
        f"Chance of losing before the next player acts: {defeat}.",
        f"Chance of at least one outbreak: {percent(outlook.outbreak, outlook.exact)}.",
    ]


def odds_lines(view: View[Any], outlook: Outlook) -> list[str]:
    """The whole text, with as many cities named as fit a message."""
    for most in range(MOST_NAMED, 0, -1):
        lines = [
            *headlines(outlook),
            _epidemic_line(view, outlook),
            _turns_line(outlook),
            *_city_lines(view.state, outlook, most),
            *_notes(view.state, outlook),
        ]
        if len("\n".join(lines)) <= LONGEST:
            break
    return lines


def _epidemic_line(view: View[Any], outlook: Outlook) -> str:
    state: State = view.state
    coming = "This draw's second Epidemic is still to come. " if "epidemic" in state.steps else ""
    if view.player_cards < CARDS_DRAWN:
        return f"{coming}Too few Player cards are left for another draw."
    whose = "this" if draw_is_to_come(state) else "next"
    return f"{coming}Epidemic in {whose} turn's draw: {percent(outlook.epidemic)}."


def _turns_line(outlook: Outlook) -> str:
    if outlook.turns_left == 1:
        return "This is the last turn."
    return f"Turns left: {outlook.turns_left}, counting this one."


def _notes(state: State, outlook: Outlook) -> list[str]:
    notes = odds_rules(state).notes()
    if outlook.chosen:
        notes.append("Where you have a choice of token, outbreak or patient, these odds choose as tokens=auto does.")
    if outlook.sealed:
        notes.append("A Legacy card could be read this turn. It is sealed, so these odds cannot count what it does.")
    return notes


def _city_lines(state: State, outlook: Outlook, most: int) -> list[str]:
    def name(odds: CityOdds) -> str:
        return state.box.card_name(odds.city)

    def with_chain(odds: CityOdds) -> str:
        return f"{name(odds)} (chain of up to {odds.chain})" if odds.chain > 1 else name(odds)

    cities = sorted(outlook.cities, key=lambda odds: (-odds.chain, -odds.outbreak, -_cubes(state, odds.city)))
    lists = {
        "Outbreak this turn:": _grouped(cities, lambda odds: odds.outbreak, with_chain, most, outlook.exact),
        "Infection card turned this turn:": _grouped(cities, lambda odds: odds.infected, name, most, outlook.exact),
    }
    lines = [line for heading, groups in lists.items() if groups for line in (heading, *groups)]
    if fatal := sorted((odds for odds in cities if odds.fatal), key=lambda odds: -odds.fatal):
        lines.insert(0, f"Cards that could lose the game: {listed(map(name, fatal), most=min(most, MOST_FATAL))}.")
    if not any(odds.infected for odds in cities):
        lines.append("No more Infection cards will be turned this turn.")
    return lines


def _cubes(state: State, city: str) -> int:
    return state.cubes[state.box.cities[city].colour].get(city, 0)


def _grouped(
    cities: Sequence[CityOdds],
    chance: Callable[[CityOdds], float],
    name: Callable[[CityOdds], str],
    most: int,
    exact: bool,
) -> list[str]:
    """A line for each percentage, the highest first, with its cities in the order given. The lowest may share one."""
    chances = sorted(filter(None, map(chance, cities)), reverse=True)
    groups: dict[str, list[str]] = {percent(one, exact): [] for one in chances}
    for odds in filter(chance, cities):
        groups[percent(chance(odds), exact)].append(name(odds))
    rows = [(f"{label} each" if len(names) > 1 else label, names) for label, names in groups.items()]
    if len(rows) > most + 1:
        rows[most:] = [("less", [city for _, names in rows[most:] for city in names])]
    return [
        f"• {label}: {listed(names, most=most if len(names) <= CROWD else min(most, NAMED_OF_A_CROWD))}"
        for label, names in rows
    ]
