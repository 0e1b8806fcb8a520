"""Reading the moves that buy a private: in an auction, or from the player who owns it."""

from dataclasses import replace
from functools import partial

from games.move_parser import Argument
from games.rail.actions import Bid, BuyPrivate
from games.rail.notation.forms import Form
from games.rail.notation.mover import Mover, like, not_acting
from games.rail.notation.offers import lowest_bids
from games.rail.notation.phrases import contested
from games.rail.notation.previews import standing_bids
from games.rail.notation.prices import BY_DIGITS, legal_prices, price_of_deal
from games.rail.notation.slots import Name
from games.rail.pictures import PRIVATES
from games.rail.state import Asked, Stage, State
from games.rail.steps.private_sales import price_range
from games.rail.steps.waterfall import committed, front
from games.refusals import IllegalMove

PRICES_TO_TYPE = 4
"""How many bids are suggested to somebody who is typing. A menu has them all."""
PRIVATE = "[my|the] [private] <private> [private]"
BID = Form(
    f"""{{ [for|on] {PRIVATE} | [on] (a|the) private,
    [at|for] <price:amount> | (by|+) <raise:amount> | <raise:amount> more | [the] (min|minimum) :least }}""",
    like("bid {private} {bid}"),
)
BUY_FRONT = Form(
    f"{{ {PRIVATE} | it | [the] (first|cheapest|front|next) [private] | (a|the) private, [at|for] <price:amount> }}",
    like("buy", "bid {private} {bid}"),
)
PRICE = """[at|for] (<price:amount> | [the] (min|minimum) :least [price] | [the] (max|maximum) :most [price]
    | face :face [value])"""
BUY_PRIVATE = Form(
    f"{{ [for] {PRIVATE}, [a] private, [from] <seller:player>, {PRICE}, for <buyer:company> }} {BY_DIGITS}",
    like("buy {private} for {bid}", "buy {private} max"),
)
PRICE_WORDS = {"least": "min", "most": "max", "face": "face"}
SELL_PRIVATE = Form(
    f"{{ {PRIVATE}, [a] private, (to|into) <buyer:company> | to <other:player> | in, {PRICE} }} {BY_DIGITS}",
    like("sell {private} to {company} for {bid}"),
)


def _funds(state: State) -> str:
    money, set_aside = state.title.money, committed(state, state.awaited)
    return f"You have {money(state.cash[state.awaited])}" + (
        f", with {money(set_aside)} set aside." if set_aside else "."
    )


def bid(mover: Mover) -> str:
    state, money, step = mover.state, mover.money, mover.state.title.bids.step
    lowest, under_way = lowest_bids(state), contested(state)
    for_sale = front(state) if state.asked == Asked.WATERFALL else ""

    def detail(symbol: str) -> str:
        private = state.title.privates[symbol]
        terms = f"{private.name}: from {money(lowest[symbol])}, pays {money(private.income(state.phase))}"
        return "; ".join(filter(None, (terms, standing_bids(state, symbol, mover.names))))

    def objection(private: str) -> str | None:
        return mover.objection(Bid(private, lowest.get(private, 0) if price is None else price))

    price = None
    none = f"There is no private that you can bid for. {_funds(state)}"
    among = [private for private in lowest if private != for_sale]
    which = Argument("Which private?", mover.known.privates, objection, none, detail, among)
    said = mover.read(BID, None if under_way else which)
    price = said["price"]
    if "raise" in said and state.asked == Asked.STOCK:
        raise IllegalMove(f"There is no bid to raise. Open an auction with a whole amount. {mover.advice(BID)}")
    if "private" not in said and not under_way:
        mover.keep(price, f"by {said['raise']}" if "raise" in said else "", "min" if "least" in said else "")
    if price is not None:
        which = replace(which, if_none=f"There is no private that you can bid {money(price)} for. {_funds(state)}")
    private = mover.pick(which, said["private"] or (Name((under_way,), ()) if under_way else None))
    if "raise" in said:
        price = lowest[private] - (0 if private == for_sale else step) + said["raise"]
    elif "least" in said:
        price = lowest[private]
    if price is None and private == for_sale:
        cost = money(lowest[private])
        question = f"{private} is the cheapest private left, so it takes no bids. Buy it for {cost}?"
        raise mover.ask(question, [mover.choice(lowest[private], f"Buy {private} for {cost}")])
    if price is None:
        prices = range(lowest[private], state.cash[mover.seat] - committed(state, mover.seat, private) + 1, step)
        question = f"How much for {private}?"
        if not mover.for_menu and prices[PRICES_TO_TYPE:]:
            question += f" You can bid from {money(prices[0])} to {money(prices[-1])}."
            prices = prices[:PRICES_TO_TYPE]
        raise mover.ask(question, [mover.choice(price, money(price)) for price in prices])
    return mover.do(Bid(private, price))


def buy_front(mover: Mover) -> str:
    """Read the purchase of the cheapest private left in the waterfall."""
    state, lowest = mover.state, lowest_bids(mover.state)
    which = Argument("", mover.known.privates, lambda one: None if one == front(state) else "not for sale")
    said = mover.read(BUY_FRONT, which)
    private = mover.meaning(which, said["private"]) if "private" in said else front(state)
    if private in lowest and private != front(state):
        raise IllegalMove(
            f"Only the cheapest private left, {front(state)}, can be bought outright{mover.cite('auction')}. "
            f'To bid for {private}, say "bid {private} {lowest[private]}" or more.'
        )
    return mover.do(Bid(private, lowest.get(private, 0) if said["price"] is None else said["price"]))


def buy_private(mover: Mover, form: Form = BUY_PRIVATE) -> str:
    """Read the purchase of a player's private, by the operating company or by another player."""
    state, money = mover.state, mover.money
    company = state.companies.get(state.turn.operator)

    def lowest(private: str) -> int:
        return price_range(state, private).start if state.stage in (Stage.STOCK, Stage.OPERATING) else 1

    def objection(private: str) -> str | None:
        if form is SELL_PRIVATE and state.owners.get(private) != mover.seat:
            return f"You do not own {private}."
        return mover.objection(BuyPrivate(private, lowest(private)))

    def detail(symbol: str) -> str:
        private, owner = state.title.privates[symbol], state.owners[symbol]
        assert isinstance(owner, int)
        whose = "yours" if owner == mover.seat else f"if {mover.names[owner]} agrees"
        return f"{private.name}: pays {money(private.income(state.phase))}, {whose}"

    held = [private for private, owner in state.owners.items() if isinstance(owner, int)]
    none = next(filter(None, map(objection, held)), "No player has a private to sell.")
    which = Argument("Which private?", mover.known.privates, objection, none, detail)
    said = mover.read(form, which)
    if "other" in said or (form is SELL_PRIVATE and not company):
        raise IllegalMove(
            f"A private is sold in its buyer's turn, and the buyer makes the offer{mover.cite('privates')}."
        )
    if "buyer" in said and state.turn.operator not in said["buyer"].meanings:
        raise not_acting(state, str(said["buyer"]))
    mover.keep("private")
    if "private" not in said:
        mover.keep(said["price"], *(word for flag, word in PRICE_WORDS.items() if flag in said))
    private = mover.pick(which, said["private"])
    owner, face = state.owners[private], state.title.privates[private].face_value
    assert isinstance(owner, int)
    if "seller" in said and str(owner) not in said["seller"].meanings:
        raise IllegalMove(f"{private} belongs to {mover.names[owner]}.")
    if "most" in said and not company:  # it would offer all of the player's cash
        raise IllegalMove(f'Between players, a private has no highest price. Name one, as in "buy {private} {face}".')
    if "face" in said:
        return mover.do(BuyPrivate(private, face))
    prices = legal_prices(mover, partial(BuyPrivate, private), lowest(private))
    funds = f"{company.symbol} has {money(company.cash)}" if company else f"You have {money(state.cash[mover.seat])}"
    notes = {prices[0]: "the least", prices[-1]: "the most", face: "face value"}
    price = price_of_deal(mover, said, prices, f"For how much? {funds}.", lambda one: notes.get(one, ""), PRIVATES)
    return mover.do(BuyPrivate(private, price))
