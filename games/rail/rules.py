"""Which actions each step takes, and `perform`, which every action goes through."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.rail import actions as act
from games.rail import stock_round
from games.rail.actions import Action
from games.rail.round_order import carry_on
from games.rail.state import Asked, State
from games.rail.steps import earnings, issuing, stations, track, trains
from games.rail.steps import share_trading as dealing
from games.rail.titles.g1858 import auctions, closure_round, exchanges
from games.rail.titles.g1858 import flotation as starting
from games.refusals import IllegalMove


class Rule(NamedTuple):
    """How one kind of action is carried out, and why it may be illegal."""

    carry_out: Callable[[State, Any], None]
    objection: Callable[[State, Any], str | None] = lambda state, action: None


def _skip_step(state: State, _: act.Pass) -> None:
    turn = state.turn
    state.tell("skip", by=turn.operator, seat=turn.seat, step=turn.step, laid=len(turn.laid))
    turn.step_finished = True


def _answer(state: State, answer: act.Answer) -> None:
    turn, request = state.turn, state.turn.request
    state.tell("answer", by=state.actor, seat=state.awaited, agreed=answer.agreed)
    if not answer.agreed and state.actor not in turn.refused_by:
        turn.refused_by += (state.actor,)
    turn.request = None
    if answer.agreed and isinstance(request, act.Exchange):
        exchanges.make_exchange(state, request)
    elif answer.agreed and isinstance(request, act.BuyTrain):
        trains.take_train(state, request)


BID = Rule(auctions.place_bid, auctions.bid_objection)
EXCHANGE = Rule(exchanges.ask_for_exchange, exchanges.exchange_objection)
STATION = Rule(stations.place_station, stations.station_objection)
SKIP = Rule(_skip_step)

RULES: dict[Asked, dict[type, Rule]] = {
    Asked.STOCK: {
        act.Sell: Rule(dealing.sell_shares, dealing.sell_objection),
        act.Exchange: EXCHANGE,
        act.Convert: Rule(dealing.convert_company, dealing.convert_objection),
        act.Buy: Rule(dealing.buy_share, dealing.buy_objection),
        act.StartWithPrivate: Rule(starting.start_with_private, starting.with_private_objection),
        act.StartForCash: Rule(starting.start_for_cash, starting.for_cash_objection),
        act.Bid: BID,
        act.Pass: Rule(_skip_step, stock_round.pass_objection),
    },
    Asked.AUCTION: {act.Bid: BID, act.Pass: Rule(auctions.drop_out)},
    Asked.CONSENT: {act.Answer: Rule(_answer)},
    Asked.HOME_STATION: {act.Station: STATION},
    Asked.FREE_STATION: {act.Station: STATION, act.Pass: Rule(stations.decline_station)},
    Asked.TRACK: {act.Lay: Rule(track.lay_tile, track.lay_objection), act.Pass: SKIP},
    Asked.STATION: {act.Station: STATION, act.Pass: SKIP},
    Asked.RUN: {act.Run: Rule(earnings.run_trains, earnings.routes_objection)},
    Asked.DIVIDEND: {act.Pay: Rule(earnings.pay_out)},
    Asked.TRAINS: {
        act.BuyTrain: Rule(trains.buy_train, trains.purchase_objection),
        act.Scrap: Rule(trains.scrap, trains.scrap_objection),
        act.Issue: Rule(trains.issue_in_emergency, trains.emergency_objection),
        act.Pass: Rule(_skip_step, trains.pass_objection),
    },
    Asked.DISCARD: {act.Discard: Rule(trains.discard, trains.discard_objection)},
    Asked.SHARES: {
        act.Issue: Rule(issuing.issue_shares, issuing.issue_objection),
        act.Redeem: Rule(issuing.redeem_shares, issuing.redeem_objection),
        act.Pass: SKIP,
    },
    Asked.CLOSE_PRIVATE: {act.Exchange: EXCHANGE, act.Pass: Rule(closure_round.take_cash)},
    Asked.NOTHING: {},
}

TASKS = {
    Asked.STOCK: "take a stock turn",
    Asked.AUCTION: "bid or drop out",
    Asked.CONSENT: "agree or refuse",
    Asked.HOME_STATION: "place a home station",
    Asked.FREE_STATION: "place or decline a free station",
    Asked.TRACK: "lay track",
    Asked.STATION: "place a station",
    Asked.RUN: "run trains",
    Asked.DIVIDEND: "pay or withhold the earnings",
    Asked.TRAINS: "buy trains",
    Asked.DISCARD: "discard a train",
    Asked.SHARES: "issue or redeem shares",
    Asked.CLOSE_PRIVATE: "take a share or cash",
}


def task(state: State) -> str:
    """Say what the awaited player must do, worded to follow "waiting for Ana to"."""
    return TASKS[state.asked] + (f" for {state.actor}" if state.actor else "")


def objection(state: State, action: Action) -> str | None:
    """Why whoever is awaited may not do this now."""
    asked = state.asked
    if rule := RULES[asked].get(type(action)):
        return rule.objection(state, action)
    if asked == Asked.NOTHING:
        return "The game is over."
    return f"That is not possible now. The next thing is to {task(state)}."


def perform(state: State, action: Action) -> None:
    """Change the state by one action of whoever is awaited, or refuse and leave it as it was."""
    if why := objection(state, action):
        raise IllegalMove(why)
    RULES[state.asked][type(action)].carry_out(state, action)
    state.actions += 1
    carry_on(state)
