"""The waterfall auction: players buy the cheapest private or bid on a dearer one, until all are sold."""

from collections.abc import Callable, Iterator

from games.rail.abilities import ComesWithShare
from games.rail.actions import BANK, Bid, Par, Pass
from games.rail.finance import give_share, pay
from games.rail.operating_round import pay_private_income
from games.rail.round_order import begin_stock_round
from games.rail.rounds import Decider, Round, Rule, Rules, Step, nothing
from games.rail.shares import TREASURY
from games.rail.state import Asked, Stage, StandingBid, State, Turn
from games.rail.steps.auctions import multiple_objection, not_on_offer, on_offer
from games.rail.steps.par import price_objection, set_par
from games.rail.steps.passing import passing


def front(state: State) -> str:
    """Return the cheapest unsold private, or "" once all are sold."""
    return next((private for private in state.title.privates if private not in state.owners), "")


def list_price(state: State, private: str) -> int:
    """Return a private's face value, less what the first one has fallen by."""
    is_first = private == next(iter(state.title.privates))
    return state.title.privates[private].face_value - (state.discount if is_first else 0)


def bids_on(state: State, private: str) -> list[StandingBid]:
    """List the bids on a private, lowest first."""
    return [bid for bid in state.bids if bid.private == private]


def lowest_bid(state: State, private: str) -> int:
    """Return the least that can be bid. For the front private outside a contest, that is its price."""
    if bids := bids_on(state, private):
        return bids[-1].price + state.title.bids.step
    return list_price(state, private) + (0 if private == front(state) else state.title.bids.step)


def committed(state: State, seat: int, besides: str = "") -> int:
    """Return the cash that a player's bids set aside, leaving out any bid on one private."""
    own = (bid for bid in state.bids if bid.seat == seat and bid.private != besides)
    all_count = state.title.bids.beaten_bids_tie_up_cash
    return sum(bid.price for bid in own if all_count or bid == bids_on(state, bid.private)[-1])


def is_contested(state: State) -> bool:
    return bool(state.bids) and len(bids_on(state, front(state))) > 1


def bid_objection(state: State, bid: Bid) -> str | None:
    seat, money, rule = state.awaited, state.title.money, state.title.cite("auction")
    if objection := not_on_offer(state, bid.private):
        return objection
    first, contested, lowest = front(state), is_contested(state), lowest_bid(state, bid.private)
    if contested and bid.private != first:
        return f"The contest for {first} must end first{rule}."
    if bid.private == first and not contested and bid.price != lowest:
        return f"{first} is the cheapest private left, so it takes no bids. It costs exactly {money(lowest)}{rule}."
    if bid.price < lowest:
        return f"A bid for {bid.private} must be at least {money(lowest)}{rule}."
    cash, set_aside = state.cash[seat], committed(state, seat, bid.private)
    if bid.price > cash - set_aside:
        funds = f"{money(cash)}, of which {money(set_aside)} is set aside for other bids" if set_aside else money(cash)
        return f"You have {funds}, and cannot pay {money(bid.price)} for {bid.private}{rule}."
    return multiple_objection(state, bid)


def _bids(state: State) -> Iterator[Bid]:
    return (Bid(private, lowest_bid(state, private)) for private in on_offer(state))


def _withdraw(state: State, private: str, seat: int) -> None:
    state.bids = tuple(bid for bid in state.bids if (bid.private, bid.seat) != (private, seat))


def _raise(state: State, bid: Bid) -> None:
    seat = state.awaited
    state.tell("bid", seat=seat, private=bid.private, price=bid.price)
    _withdraw(state, bid.private, seat)
    state.bids += (StandingBid(bid.private, seat, bid.price),)


def _buy_or_bid(state: State, bid: Bid) -> None:
    state.passes, state.turn.step_finished = 0, True
    if bid.private == front(state):
        _sell(state, StandingBid(bid.private, state.turn.seat, bid.price), "private bought")
    else:
        _raise(state, bid)


def _sell(state: State, bid: StandingBid, event: str) -> None:
    private, seat, price = bid
    state.tell(event, seat=seat, private=private, price=price)
    pay(state, seat, BANK, price)
    state.owners[private] = seat
    _withdraw(state, private, seat)
    if gift := state.title.privates[private].ability(ComesWithShare):
        if gift.presidency:
            state.turn.par_for = Decider(gift.company, seat)
            return
        state.tell("free share", seat=seat, company=gift.company, private=private)
        give_share(state, gift.company, TREASURY, seat)
    _sell_to_lone_bidder(state)


def _sell_to_lone_bidder(state: State) -> None:
    if len(bids := bids_on(state, front(state))) == 1:
        _sell(state, bids[0], "won")


def _drop_out(state: State, _: Pass) -> None:
    seat = state.awaited
    state.tell("drop out", seat=seat)
    _withdraw(state, front(state), seat)
    _sell_to_lone_bidder(state)


def _lower_first_price(state: State, private: str) -> None:
    """Lower the first private's price. At nothing, the next player must take it as their turn."""
    state.discount += state.title.bids.step
    state.tell("private cheaper", private=private, price=list_price(state, private))
    if not list_price(state, private):
        state.turn.seat = (state.turn.seat + 1) % state.players
        _sell(state, StandingBid(private, state.turn.seat, 0), "private bought")


def _begin(state: State) -> None:
    state.turn.seat = state.players - 1


def _next_turn(state: State) -> bool:
    seat = (state.turn.seat + 1) % state.players
    if not front(state):
        state.priority = seat
        state.tell("priority", seat=seat)
        return False
    state.turn = Turn(state.turn.number + 1, seat)
    return True


def waterfall_round(after_income: Callable[[State], None] = nothing) -> Round:
    """Make the auction. `after_income` is what else happens when everybody passes and the privates pay."""

    def pass_turn(state: State, _: Pass) -> None:
        state.tell("pass", seat=state.turn.seat, forced=False)
        state.passes, state.turn.step_finished = (state.passes + 1) % state.players, True
        if state.passes:
            return
        if (first := next(iter(state.title.privates))) not in state.owners:
            _lower_first_price(state, first)
        else:
            pay_private_income(state)
            after_income(state)

    rules: Rules = {Bid: Rule(_buy_or_bid, bid_objection, _bids), Pass: passing(pass_turn)}
    return Round(_begin, _next_turn, (Step(Asked.WATERFALL, "buy, bid or pass", rules),), begin_stock_round)


CONTEST = Step(
    Asked.CONTEST,
    "raise or drop out",
    {Bid: Rule(_raise, bid_objection, _bids), Pass: passing(_drop_out)},
    waits=lambda state: bool(state.bids) and state.stage == Stage.AUCTION and is_contested(state),
    decider=lambda state: Decider("", bids_on(state, front(state))[0].seat),
)


def _par_setter(state: State) -> Decider:
    assert state.turn.par_for
    return state.turn.par_for


def _free_par_objection(state: State, par: Par) -> str | None:
    company = _par_setter(state).actor
    return price_objection(state, par) if par.company == company else f"The par price to set now is {company}'s."


def _set_free_par(state: State, par: Par) -> None:
    set_par(state, par, _par_setter(state).seat, 0)
    state.turn.par_for = None
    _sell_to_lone_bidder(state)


def _free_pars(state: State) -> Iterator[Par]:
    return (Par(_par_setter(state).actor, price) for price in state.title.market.pars)


FREE_PAR = Step(
    Asked.PAR,
    "set the par price",
    {Par: Rule(_set_free_par, _free_par_objection, _free_pars)},
    waits=lambda state: state.turn.par_for is not None,
    decider=_par_setter,
)
