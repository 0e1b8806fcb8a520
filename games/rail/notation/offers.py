"""The kinds of move that are open at each step."""

from games.interface import Choice
from games.rail import actions as act
from games.rail.companies import PRIVATES
from games.rail.legal import legal_actions
from games.rail.notation.confirming import with_cost
from games.rail.notation.spelling import spelt
from games.rail.state import Asked, Stage, State
from games.rail.steps.auctions import lowest_bid
from games.rail.steps.earnings import dividend
from games.rail.titles.g1858.data import money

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
    act.Scrap: Choice("scrap", "Scrap a wounded train"),
    act.Discard: Choice("discard", "Discard a train"),
    act.Issue: Choice("issue", "Issue shares"),
    act.Redeem: Choice("redeem", "Redeem shares"),
}
PAYOUT_LABELS: dict[act.Payout, str] = {"full": "Pay in full", "half": "Pay half", "withhold": "Withhold"}


def _passing(state: State) -> Choice:
    turn = state.turn
    match state.asked:
        case Asked.CLOSE_PRIVATE:
            return Choice("cash", "Take cash", money(PRIVATES[turn.operator].face_value))
        case Asked.TRAINS if not state.operating.trains:
            return with_cost(state, Choice("pass", "Buy no train"), act.Pass())
    labels = {
        Asked.STOCK: "End turn" if turn.acted else "Pass",
        Asked.AUCTION: "Drop out",
        Asked.TRACK: "No more track" if turn.laid else "No track",
        Asked.TRAINS: "No more trains",
        Asked.SHARES: "End turn",
    }
    choice = Choice("pass", labels.get(state.asked, "No station"))
    return with_cost(state, choice, act.Pass()) if state.stage == Stage.OPERATING else choice


def dividend_choices(state: State) -> list[Choice]:
    choices = []
    for payout, label in PAYOUT_LABELS.items():
        each = "" if payout == "withhold" else f"{money(dividend(state, payout).per_share)} a share"
        choices.append(with_cost(state, Choice(spelt(state, act.Pay(payout)), label, each), act.Pay(payout)))
    return choices


def first_choices(state: State) -> list[Choice]:
    """List the kinds of move that are open now. It is quick, as it never searches for routes."""
    match state.asked:
        case Asked.NOTHING:
            return []
        case Asked.CONSENT:
            return [Choice("agree", "Agree"), Choice("refuse", "Refuse")]
        case Asked.RUN:
            return [Choice("run best", "Run best"), Choice("run", "Choose routes")]
        case Asked.DIVIDEND:
            return dividend_choices(state)
        case Asked.AUCTION if auction := state.turn.auction:
            price = lowest_bid(state, auction.private)
            higher = [Choice("bid", "Bid higher")] if state.cash[state.awaited] >= 2 * price - auction.bid else []
            return [Choice(f"bid {auction.private} {price}", f"Bid {money(price)}"), *higher, _passing(state)]
        case Asked.TRACK:  # listing every lay would be slow, and one will do
            kinds = {type(next(legal_actions(state))), act.Pass}
        case _:
            kinds = set(map(type, legal_actions(state)))
    offers = OFFERS | ({act.Issue: Choice("emergency", "Emergency issue")} if state.asked == Asked.TRAINS else {})
    choices = [choice for kind, choice in offers.items() if kind in kinds]
    return [*choices, _passing(state)] if act.Pass in kinds else choices
