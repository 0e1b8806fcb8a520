"""Reading the orders for the waterfall auction: bid, stay out and pass."""

from games.move_parser import Argument
from games.rail.orders import stock_words
from games.rail.orders.parser import Giver, order_form
from games.rail.orders.phrases import ANY_SALE
from games.rail.orders.stock import Passing
from games.rail.orders.waterfall import MaximumBid, PassingAuction, has_bid
from games.rail.state import Asked, Stage
from games.rail.steps.auctions import not_on_offer
from games.rail.steps.waterfall import front, lowest_bid
from games.refusals import IllegalMove, NotNow

OVER = "The auction is over."
PASS = order_form(
    "pass | passes | autopass, [in|for|through|during] [[the] rest of] [the|this] auction, (every|each) turn, all",
    "pass",
)


def _private_argument(giver: Giver, question: str) -> Argument:
    state = giver.state
    if state.stage != Stage.AUCTION:
        raise NotNow(OVER)

    def objection(private: str) -> str | None:
        is_out = state.asked == Asked.CONTEST and private == front(state) and not has_bid(state, giver.seat, private)
        return f"You are not in the contest for {private}." if is_out else not_on_offer(state, private)

    def detail(private: str) -> str:
        return f"{state.title.privates[private].name}: from {giver.money(lowest_bid(state, private))}"

    return Argument(question, giver.known.privates, objection, OVER, detail)


def bidding(giver: Giver) -> MaximumBid:
    state, which = giver.state, _private_argument(giver, "Bid for which private?")
    contested = state.asked == Asked.CONTEST
    said = giver.read(stock_words.BID, None if contested else which)
    limit = said["limit"]
    giver.keep("" if limit is None else f"up to {limit}")
    if contested and "private" not in said and (limit is not None or not giver.for_menu):
        private = giver.words.accept(which, front(state))
    else:
        private = giver.pick(which, said["private"])
    lowest = lowest_bid(state, private)
    if limit is None:
        raise stock_words.ask_limit(giver, private, lowest, state.cash[giver.seat], said["over"])
    if limit < lowest:
        raise IllegalMove(f"The next bid for {private} is at least {giver.money(lowest)}, so the limit must be too.")
    return MaximumBid(private, limit, enters=not has_bid(state, giver.seat, private))


def staying_out(giver: Giver) -> MaximumBid:
    state, which = giver.state, _private_argument(giver, "Drop out of the contest for which private?")
    said = giver.read(stock_words.STAY_OUT, which)
    if "every" in said or "for_a_round" in said:
        raise IllegalMove('To pass your turns in the auction, say "pass". To drop out of a contest, name the private.')

    def objection(private: str) -> str | None:
        no_bid = f"You have no bid on {private}, so you are out of it already."
        return which.objection(private) or (None if has_bid(state, giver.seat, private) else no_bid)

    own = Argument(which.question, which.vocabulary, objection, "You have no bid on any private.", which.detail)
    return MaximumBid(giver.pick(own, said["private"]), 0, enters=False)


def passing(giver: Giver) -> PassingAuction | Passing:
    """Read an order to pass. In the auction it is for the auction, unless it speaks of a stock round."""
    if giver.state.stage != Stage.AUCTION or giver.says("round", "sr", ANY_SALE):
        return stock_words.passing(giver)
    giver.read(PASS)
    return PassingAuction()
