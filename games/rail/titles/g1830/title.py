"""1830 as a Title. Its one rule of its own is that players may buy each other's privates."""

from dataclasses import replace
from functools import cache

from games.options import Option
from games.rail import actions as act
from games.rail import setup
from games.rail.rounds import Round
from games.rail.shares import POOL, TREASURY
from games.rail.state import Stage, State
from games.rail.steps import private_sales
from games.rail.steps.forced_purchase import ForcedPurchase
from games.rail.steps.track import PERMISSIVE
from games.rail.steps.waterfall import waterfall_round
from games.rail.title import BidRules, SiteNames, Title, Variant
from games.rail.titles import family1830 as family
from games.rail.titles.g1830 import data
from games.rail.titles.g1830.board import BOARD
from games.rail.titles.g1830.names import OTHER_NAMES
from games.rail.titles.g1830.topics import topics

BROWN = Option(
    "brown",
    "Brown shares",
    {"pool": "several can be bought in a turn only from the pool", "ipo": "several can be bought from the IPO too"},
    {"ipo": ("both", "multiple brown from ipo")},
)
SIXES = Option(
    "sixes", "6-trains", {"two": "the bank has two", "three": "the bank has three"}, {"two": ("2",), "three": ("3",)}
)


def _can_act(state: State) -> bool:
    return private_sales.player_can_buy(state) or family.can_trade_shares(state)


ROUNDS: dict[str, Round] = {
    Stage.AUCTION: waterfall_round(),
    Stage.STOCK: family.stock({**family.STOCK_ACTIONS, act.BuyPrivate: private_sales.PLAYER_BUYS}, _can_act),
    Stage.OPERATING: family.operating(ForcedPurchase(helps_with_deals=True, directors_may_change=True)),
}


@cache
def build(variant: Variant) -> Title:
    third_six = {"6": replace(data.TRAINS["6"], count=3)} if variant.has(SIXES, "three") else {}
    return family.new_title(
        build,
        variant,
        name="1830",
        full_name="1830: Railways and Robber Barons",
        site=SiteNames(
            "1830", {"multiple_brown_from_ipo": (BROWN.key, "ipo"), "optional_6_train": (SIXES.key, "three")}
        ),
        length="2 to 3 months",
        currency="$",
        example="lay H14 9 east; run best; pay; buy 3; done",
        options=(BROWN, SIXES, setup.RUNS, setup.WARNINGS),
        board=BOARD,
        other_names=OTHER_NAMES,
        trains=data.TRAINS | third_six,
        companies={company.symbol: company for company in data.COMPANIES},
        privates={private.symbol: private for private in data.PRIVATES},
        shares=replace(family.SHARES, several_from=(POOL, TREASURY) if variant.has(BROWN, "ipo") else (POOL,)),
        bids=BidRules(beaten_bids_tie_up_cash=True),
        track=PERMISSIVE,
        rounds=ROUNDS,
        topics=topics,
        market=data.MARKET,
        limits=data.LIMITS,
    )


TITLE = build(Variant())
