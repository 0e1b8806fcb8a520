"""18Chesapeake as a Title, with its train exports and its rules for two players."""

from dataclasses import replace
from functools import cache

from games.rail import actions as act
from games.rail import setup
from games.rail.depot import new_cards, sell_new
from games.rail.finance import move_shares
from games.rail.rounds import Round
from games.rail.shares import POOL, REMOVED, TREASURY
from games.rail.state import Stage, State
from games.rail.steps import share_trading
from games.rail.steps.forced_purchase import ForcedPurchase
from games.rail.steps.track import SEMI_RESTRICTIVE
from games.rail.steps.waterfall import waterfall_round
from games.rail.title import BidRules, SiteNames, StockTurn, Title, Variant
from games.rail.titles import family1830 as family
from games.rail.titles.g18chesapeake import data
from games.rail.titles.g18chesapeake.board import BOARD
from games.rail.titles.g18chesapeake.names import OTHER_NAMES
from games.rail.titles.g18chesapeake.topics import topics

CERTIFICATE_FOR_TWO = 3


def _export_a_train(state: State) -> None:
    card = new_cards(state)[0]
    if card.exported:
        state.tell("export", train=card.name)
        sell_new(state, card)


def _buy_with_two_players(state: State, buy: act.Buy) -> None:
    """Buy a share. The other player's buying removes one from the pool, and floating empties the IPO into it."""
    seat, company = state.turn.seat, state.companies[buy.company]
    if seat != company.director and company.shares.pool:
        move_shares(state, company, 1, POOL, REMOVED)
        instead = not company.shares.count(buy.source)
        state.tell("share removed", seat=seat, company=buy.company, instead=instead)
        if instead:
            share_trading.note_purchase(state, buy.company, buy.source)
            return
    share_trading.buy_share(state, buy)
    if company.floated and (unsold := company.shares.treasury):
        state.tell("shares to pool", company=buy.company, shares=unsold)
        move_shares(state, company, unsold, TREASURY, POOL)


ROUNDS: dict[str, Round] = {
    Stage.AUCTION: waterfall_round(after_income=_export_a_train),
    Stage.STOCK: family.stock(),
    Stage.OPERATING: family.operating(
        ForcedPurchase(helps_with_deals=True, directors_may_change=True), after_set=_export_a_train
    ),
}
BUY_FOR_TWO = replace(share_trading.BUY, carry_out=_buy_with_two_players)
ROUNDS_FOR_TWO = ROUNDS | {Stage.STOCK: family.stock({**family.STOCK_ACTIONS, act.Buy: BUY_FOR_TWO})}
PHASES = family.PHASES | {family.DIESEL_PHASE: replace(family.PHASES[family.DIESEL_PHASE], newest_colour="grey")}


@cache
def build(variant: Variant) -> Title:
    for_two, drawn = variant.players == 2, data.COMPANIES[variant.draw]
    companies = (
        replace(company, certificate=CERTIFICATE_FOR_TWO) if for_two and company != drawn else company
        for company in data.COMPANIES
    )
    return family.new_title(
        build,
        variant,
        name="18chesapeake",
        full_name="18Chesapeake",
        site=SiteNames("18Chesapeake"),
        length="1 to 2 months",
        currency="$",
        example="lay G3 8 south; run best; pay; buy 3; done",
        options=(setup.RUNS, setup.WARNINGS),
        board=BOARD,
        other_names=OTHER_NAMES,
        phases=PHASES,
        trains=data.TRAINS,
        companies={company.symbol: company for company in companies},
        privates={private.symbol: private for private in (*data.PRIVATES, data.vanderbilt(drawn.symbol))},
        shares=replace(family.SHARES, turn=StockTurn.SELL_BUY),
        bids=BidRules(multiples_only=True),
        track=SEMI_RESTRICTIVE,
        rounds=ROUNDS_FOR_TWO if for_two else ROUNDS,
        random_set_ups=len(data.COMPANIES),
        topics=topics,
        market=data.MARKET,
        limits=data.LIMITS,
    )


TITLE = build(Variant())
