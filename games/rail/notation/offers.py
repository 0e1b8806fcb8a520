"""The kinds of move that are open at each step."""

from collections.abc import Iterable
from itertools import islice

from games.interface import Choice
from games.rail import actions as act
from games.rail.actions import Action
from games.rail.legal import side_actions, step_actions
from games.rail.notation.confirming import with_cost
from games.rail.notation.spelling import par_verb, spelt
from games.rail.rules import objection
from games.rail.state import Asked, Stage, State
from games.rail.steps.consent import can_counter
from games.rail.steps.earnings import dividend
from games.rail.steps.waterfall import front

# In menu order.
OFFERS: dict[type, Choice] = {
    act.Buy: Choice("buy", "Buy a share"),
    act.StartWithPrivate: Choice("start", "Start a company"),
    act.Par: Choice("start", "Start a company"),
    act.Bid: Choice("bid", "Auction a private"),
    act.Sell: Choice("sell", "Sell shares"),
    act.Exchange: Choice("exchange", "Exchange a private"),
    act.Convert: Choice("convert", "Convert a company"),
    act.Lay: Choice("lay", "Lay track"),
    act.Station: Choice("station", "Place a station"),
    act.BuyTrain: Choice("buy", "Buy a train"),
    act.TradeIn: Choice("trade in", "Trade in a train"),
    act.Bankrupt: Choice("bankrupt", "Declare bankruptcy"),
    act.Scrap: Choice("scrap", "Scrap a wounded train"),
    act.Discard: Choice("discard", "Discard a train"),
    act.Issue: Choice("issue", "Issue shares"),
    act.Redeem: Choice("redeem", "Redeem shares"),
}
PAYOUT_LABELS: dict[act.Payout, str] = {"full": "Pay in full", "half": "Pay half", "withhold": "Withhold"}


def lowest_bids(state: State) -> dict[str, int]:
    """Return the least that could be bid for each private on offer, whether or not the player has it."""
    rule = state.step.rules.get(act.Bid)
    return {bid.private: bid.price for bid in rule.candidates(state)} if rule else {}


def _passing(state: State) -> Choice:
    turn, later = state.turn, state.title.steps.get(Asked.PRIVATES)
    match state.asked:
        case Asked.CLOSE_PRIVATE:
            return Choice("cash", "Take cash", state.title.money(state.title.privates[turn.operator].face_value))
        case Asked.PRIVATE_TRACK:
            return Choice("pass", "No tile")
        case Asked.TRAINS if not state.operating.trains:
            return with_cost(state, Choice("pass", "Buy no train"), act.Pass())
    labels = {
        Asked.STOCK: "End turn" if turn.acted else "Pass",
        Asked.WATERFALL: "Pass",
        Asked.AUCTION: "Drop out",
        Asked.CONTEST: "Drop out",
        Asked.TRACK: "No more track" if turn.laid else "No track",
        Asked.TRAINS: "End turn" if later and not later.waits(state) else "No more trains",
        Asked.SHARES: "End turn",
        Asked.PRIVATES: "End turn",
    }
    choice = Choice("pass", labels.get(state.asked, "No station"))
    return with_cost(state, choice, act.Pass()) if state.stage == Stage.OPERATING else choice


def dividend_words(state: State) -> list[str]:
    """List the shortest way to type each of the title's payouts."""
    return [spelt(state, act.Pay(payout)).removesuffix(" full") for payout in state.title.dividends.payouts]


def dividend_choices(state: State) -> list[Choice]:
    choices = []
    for payout in state.title.dividends.payouts:
        each = "" if payout == "withhold" else f"{state.title.money(dividend(state, payout).per_share)} a share"
        choice = Choice(spelt(state, act.Pay(payout)), PAYOUT_LABELS[payout], each)
        choices.append(with_cost(state, choice, act.Pay(payout)))
    return choices


def _for_privates(actions: Iterable[Action]) -> list[Choice]:
    """Return a choice for buying a private and for each private's power, among these actions."""
    choices = []
    for action in actions:
        match action:
            case act.BuyPrivate():
                choices.append(Choice("buy private", "Buy a private"))
            case act.PrivateLay(private=private):
                choices.append(Choice(f"lay with {private}", f"Lay a tile with {private}"))
            case act.Exchange(private, company):
                choices.append(Choice(f"exchange {private}", f"Exchange {private} for a share of {company}"))
    return list(dict.fromkeys(choices))


def out_of_turn_choices(state: State, seat: int) -> list[Choice]:
    """List what a seat can do while play is waiting for somebody else."""
    discards = any(state.companies[symbol].director == seat for symbol in state.turn.discarding)
    return [*([OFFERS[act.Discard]] if discards else []), *_for_privates(side_actions(state, seat))]


def _bidding_choices(state: State) -> list[Choice]:
    money, lowest = state.title.money, lowest_bids(state)
    legal = [private for private, price in lowest.items() if not objection(state, act.Bid(private, price))]
    if state.asked == Asked.WATERFALL:
        first = front(state)
        buying = [Choice(f"buy {first}", f"Buy {first} for {money(lowest[first])}")] if first in legal else []
        return [*buying, Choice("bid", "Bid on a private")] if set(legal) - {first} else buying
    choices = []
    for private in legal:
        choices.append(Choice(f"bid {private} {lowest[private]}", f"Bid {money(lowest[private])}"))
        if not objection(state, act.Bid(private, lowest[private] + state.title.bids.step)):
            choices.append(Choice("bid", "Bid higher"))
    return choices


def _step_choices(state: State) -> list[Choice]:
    """List the kinds of move that the step itself takes, other than passing."""
    match state.asked:
        case Asked.CONSENT:
            counter = [Choice("counter", "Name another price")] if can_counter(state) else []
            return [Choice("agree", "Agree"), Choice("refuse", "Refuse"), *counter]
        case Asked.RUN:
            return [Choice("run best", "Run best"), Choice("run", "Choose routes")]
        case Asked.DIVIDEND:
            return dividend_choices(state)
        case Asked.AUCTION | Asked.CONTEST | Asked.WATERFALL:
            return _bidding_choices(state)
        case Asked.PAR:
            return [Choice(f"par {state.actor}", f"Set {state.actor}'s par price")]
    # Listing every lay would be slow, and one will do.
    actions = list(islice(step_actions(state), 1 if state.asked == Asked.TRACK else None))
    offers = OFFERS | ({act.Issue: Choice("emergency", "Emergency issue")} if state.asked == Asked.TRAINS else {})
    offers[act.Par] = Choice(par_verb(state.title), OFFERS[act.Par].label)
    kinds = set(map(type, actions))
    choices = dict.fromkeys(choice for kind, choice in offers.items() if kind in kinds)
    return [*choices, *_for_privates(one for one in actions if not isinstance(one, act.Exchange))]


def first_choices(state: State) -> list[Choice]:
    """List the kinds of move that the awaited player has. It is quick, as it never searches for routes."""
    if state.asked == Asked.NOTHING:
        return []
    choices = [*_step_choices(state), *_for_privates(side_actions(state, state.awaited))]
    return choices if objection(state, act.Pass()) else [*choices, _passing(state)]
