"""1858 as a Title."""

from functools import cache

from games.rail.actions import PAYOUTS
from games.rail.market import Shift
from games.rail.setup import RUNS, WARNINGS
from games.rail.shares import TREASURY
from games.rail.specs import CompanySpec
from games.rail.state import Company, State
from games.rail.title import BidRules, DividendRules, ShareRules, SiteNames, StockTurn, Title, Variant, Words
from games.rail.titles.g1858 import data
from games.rail.titles.g1858.board import BOARD
from games.rail.titles.g1858.companies import COMPANIES, PRIVATES, STATIONS
from games.rail.titles.g1858.names import OTHER_NAMES
from games.rail.titles.g1858.rounds import INTERRUPTIONS, ROUNDS
from games.rail.titles.g1858.setup import OPENING, open_game
from games.rail.titles.g1858.stations import station_fee
from games.rail.titles.g1858.topics import TOPICS
from games.rail.titles.g1858.track import TRACK_RULES

CITATIONS = {
    "limits": "rule 8",
    "selling": "rule 8.1",
    "converting": "rule 8.1",
    "buying": "rule 8.2",
    "auction": "rule 8.2",
    "par": "rule 8.2",
    "operating": "rule 9",
    "route shape": "rule 9.1",
    "gauge": "rule 9.2",
    "track": "rule 9.3",
    "stations": "rule 9.4",
    "routes": "rule 9.5",
    "dividends": "rule 9.6",
    "trains": "rule 9.8",
    "emergency": "rule 9.8",
    "issuing": "rule 9.9",
    "phases": "rule 9.10",
}


def _sale_objection(state: State, company: Company) -> str | None:
    return (
        None if company.operated else f"{company.symbol} cannot be sold until it has had an operating turn (rule 8.1)."
    )


@cache
def build(variant: Variant) -> Title:
    return Title(
        build,
        variant,
        name="1858",
        full_name="1858: The Railways of Iberia",
        site=SiteNames("1858", {"quick_start_a": (OPENING.key, "quick-a"), "quick_start_b": (OPENING.key, "quick-b")}),
        length="2 to 4 months",
        currency="P",
        words=Words(director="director", unsold="treasury"),
        example="lay G8 57 north; run best; pay half; buy 4H; done",
        topics=lambda _: TOPICS,
        options=(OPENING, RUNS, WARNINGS),
        board=BOARD,
        other_names=OTHER_NAMES,
        market=data.MARKET,
        limits=data.LIMITS,
        phases=data.PHASES,
        trains=data.CARDS_FOR_TWO if variant.players == 2 else data.CARDS,
        companies={
            symbol: CompanySpec(symbol, name, data.COLOURS[symbol], (0,) * STATIONS, size=5)
            for symbol, name in COMPANIES.items()
        },
        privates=PRIVATES,
        shares=ShareRules(
            float_percent=None,
            turn=StockTurn.SELL_BUY,
            sale_objection=_sale_objection,
            price_after_sale=lambda shares, by_director: Shift(right=-1 if by_director else 0),
            one_sale_a_turn=True,
        ),
        dividends=DividendRules(
            PAYOUTS,
            company_is_paid_for=TREASURY,
            spaces_right=lambda per_share, price: int(10 * per_share >= price) if per_share else -1,
            include_privates=True,
        ),
        bids=BidRules(data.BID_STEP, multiples_only=True),
        track=TRACK_RULES,
        station_fee=station_fee,
        open_game=open_game,
        rounds=ROUNDS,
        interruptions=INTERRUPTIONS,
        discards_in_operating_order=True,
        closure_phase=data.PUBLIC_PHASE,
        citations=CITATIONS,
    )


TITLE = build(Variant())
