"""Every company's earnings by round. They are read from the log, so that a position need not grow to hold them."""

from collections.abc import Iterable
from typing import NamedTuple

from games.interface import LogEvent
from games.rail.figures import Earned


class EarningsByRound(NamedTuple):
    """The subject of the earnings sheet: each round in which a company operated, with what each one earned."""

    rounds: tuple[tuple[str, tuple[tuple[str, Earned], ...]], ...]


def earnings_by_round(events: Iterable[LogEvent]) -> EarningsByRound:
    """Collect the earnings from a game's events, in the order that they happened."""
    rounds: dict[str, dict[str, Earned]] = {}
    latest: dict[str, Earned] = {}
    for event in events:
        match event:
            case {"kind": "round", "name": name}:
                latest = rounds.setdefault(name, {})
            case {"kind": "dividend", "by": company, "earnings": amount, "payout": payout}:
                latest[company] = Earned(amount, payout)
            case {"kind": "run", "by": company, "routes": routes}:
                latest[company] = Earned(sum(revenue for _, revenue, *_ in routes), "")
            case {"kind": "price", "company": company, "why": "no earnings"}:
                latest[company] = Earned(0, "")
    return EarningsByRound(tuple((name, tuple(earned.items())) for name, earned in rounds.items() if earned))
