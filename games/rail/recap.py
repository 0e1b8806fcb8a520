"""Looking back on an 18xx game: the standings, its turning points, and which companies a move concerned."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from games.interface import LogEvent, Names
from games.rail.actions import BANK
from games.rail.shares import POOL
from games.rail.state import State
from games.text import counted, listed

COMPANY_KEYS = ("by", "company", "seller", "private")
"""The details of a log event that can name a company or a private."""


def companies_in(events: Sequence[LogEvent]) -> list[str]:
    named = (event.get(key) for event in events for key in COMPANY_KEYS)
    return list(dict.fromkeys(one for one in named if isinstance(one, str) and one not in ("", BANK, POOL)))


def recap(position: State, names: Names) -> list[str]:
    """Return the standings of a finished game, and how its winner came to lead."""
    return [*_standings(position, names), *_turning_points(position, names)]


def _standings(state: State, names: Names) -> Iterator[str]:
    money, wealth = state.title.money, [state.wealth(seat) for seat in range(state.players)]
    for seat in sorted(range(state.players), key=lambda seat: -wealth[seat]):
        place = 1 + sum(other > wealth[seat] for other in wealth)
        ran = listed(symbol for symbol, company in state.companies.items() if company.director == seat)
        line = f"{place}) {names[seat]}: {money(wealth[seat])}, with {money(state.cash[seat])} in cash"
        yield f"{line}. Ran {ran}." if ran else f"{line}."


def _turning_points(state: State, names: Names) -> Iterator[str]:
    leaders = [(name, wealth.index(max(wealth))) for name, wealth in state.wealth_by_round if _has_leader(wealth)]
    if not (leaders and _has_leader(state.wealth_by_round[-1][1])):
        return
    winner = leaders[-1][1]
    changes = [(name, was) for (_, was), (name, now) in pairwise(leaders) if now != was]
    if changes:
        when, former = changes[-1]
        yield (
            f"The lead changed hands {counted(len(changes), 'time')}. "
            f"{names[winner]} took it for good in {when}, from {names[former]}."
        )
    else:
        yield f"{names[winner]} was never overtaken after {leaders[0][0]}."
    margins = [(name, _margin(wealth, winner)) for name, wealth in state.wealth_by_round]
    gains = [(now - was, name) for (_, was), (name, now) in pairwise(margins) if now > was]
    if gains:
        gain, when = max(gains)
        yield f"{names[winner]}'s best round was {when}, which gained {state.title.money(gain)} on the nearest rival."


def _has_leader(wealth: Sequence[int]) -> bool:
    return wealth.count(max(wealth)) == 1


def _margin(wealth: Sequence[int], seat: int) -> int:
    """Return how far a seat is ahead of the richest of the others. It is negative for one that is behind."""
    return wealth[seat] - max(worth for other, worth in enumerate(wealth) if other != seat)
