"""1889 as a Title, with its beginner game."""

from dataclasses import replace
from functools import cache

from games.options import Option
from games.rail import setup
from games.rail.abilities import CannotBeSold
from games.rail.round_order import begin_round
from games.rail.rounds import Round
from games.rail.seeds import dealt, draws
from games.rail.specs import Private
from games.rail.state import Stage, State
from games.rail.steps.forced_purchase import ForcedPurchase
from games.rail.steps.track import SEMI_RESTRICTIVE
from games.rail.steps.waterfall import waterfall_round
from games.rail.title import BidRules, SiteNames, StockTurn, Title, Variant
from games.rail.titles import family1830 as family
from games.rail.titles.g1889 import data
from games.rail.titles.g1889.board import BOARD
from games.rail.titles.g1889.names import OTHER_NAMES
from games.rail.titles.g1889.topics import topics

VERSION = Option(
    "version",
    "Version",
    {
        "full": "the privates are auctioned and have powers",
        "beginner": "each player is dealt one private, with no power",
    },
    {"full": ("normal", "standard"), "beginner": ("beginners", "beginner game")},
)

ROUNDS: dict[str, Round] = {
    Stage.AUCTION: waterfall_round(),
    Stage.STOCK: family.stock(),
    Stage.OPERATING: family.operating(
        ForcedPurchase(helps_with_deals=False, directors_may_change=False), homes_at_once=True
    ),
}


def _privates(players: int, beginner: bool) -> list[Private]:
    if not beginner:
        return [private for private in data.PRIVATES if players >= data.FEWEST_PLAYERS.get(private.symbol, 0)]
    names = {private.symbol: private.name for private in data.PRIVATES}
    return [
        Private(symbol, names[symbol], face_value, (income,), (CannotBeSold(),))
        for symbol, (face_value, income) in data.BEGINNER_PRIVATES.items()
        if symbol in data.BEGINNER_ORDER[:players]
    ]


def _open_beginner_game(state: State) -> None:
    for seat, private in enumerate(dealt(list(state.title.privates), draws(state.seed))):
        setup.deal_privates(state, seat, [private])
    begin_round(state, Stage.STOCK)


@cache
def build(variant: Variant) -> Title:
    beginner = variant.has(VERSION, "beginner")
    return family.new_title(
        build,
        variant,
        name="1889",
        full_name="1889: History of Shikoku Railways",
        site=SiteNames("1889", {"beginner_game": (VERSION.key, "beginner")}),
        length="1 to 2 months",
        currency="¥",
        example="lay J3 8 south; run best; pay; buy 3; done",
        options=(VERSION, setup.RUNS, setup.WARNINGS),
        board=BOARD,
        other_names=OTHER_NAMES,
        trains=data.TRAINS,
        companies={company.symbol: company for company in data.COMPANIES},
        privates={private.symbol: private for private in _privates(variant.players, beginner)},
        shares=replace(family.SHARES, float_percent=50, turn=StockTurn.SELL_BUY_OR_BUY_SELL, one_sale_a_turn=True),
        bids=BidRules(beaten_bids_tie_up_cash=True),
        track=SEMI_RESTRICTIVE,
        open_game=_open_beginner_game if beginner else family.open_with_auction,
        rounds=ROUNDS,
        topics=topics,
        market=data.MARKET,
        limits=data.LIMITS,
    )


TITLE = build(Variant())
