"""Agreeing to or refusing a deal that another player proposes, or naming another price."""

from dataclasses import replace
from typing import Any

from games.rail.actions import Answer, BuyPrivate, BuyTrain, CounterOffer
from games.rail.rounds import Decider, Rule, Step, whose_turn
from games.rail.state import Asked, State


def _rule_of_request(state: State) -> Rule[Any]:
    kind, title = type(state.turn.request), state.title
    return title.steps[state.turn.step].rules.get(kind) or title.side_actions[kind]


def _other_side(state: State) -> Decider:
    if state.turn.countered:
        return whose_turn(state)
    consent = _rule_of_request(state).consent
    decider = consent and consent.other_side(state, state.turn.request)
    assert decider
    return decider


def _answer(state: State, answer: Answer) -> None:
    turn, request, rule = state.turn, state.turn.request, _rule_of_request(state)
    actor, seat = _other_side(state)
    state.tell("answer", by=actor, seat=seat, agreed=answer.agreed)
    by_seller, turn.request, turn.countered = not turn.countered, None, False
    if answer.agreed:
        rule.carry_out(state, request)
    elif by_seller and actor and actor not in turn.refused_by:
        turn.refused_by += (actor,)


def sale_offered(state: State) -> BuyTrain | BuyPrivate | None:
    """Return the deal that play is waiting on, if it has a price to bargain over."""
    return state.turn.request if isinstance(state.turn.request, BuyTrain | BuyPrivate) else None


def _counter_objection(state: State, counter: CounterOffer) -> str | None:
    """Allow any price that the buyer could have offered."""
    if not (sale := sale_offered(state)):
        return 'An exchange has no price to bargain over. Say "agree" or "refuse".'
    before = state.copy()
    before.turn.request, before.turn.countered = None, False
    objection = _rule_of_request(state).objection(before, replace(sale, price=counter.price))
    if objection and not (state.turn.operator or state.turn.countered):  # a player's own limit is worded to them
        money = state.title.money
        return f"The price can be from {money(1)} up to the buyer's cash, {money(state.cash[state.turn.seat])}."
    return objection


def can_counter(state: State) -> bool:
    """Whether the deal on offer could be made at another price."""
    sale = sale_offered(state)
    return bool(sale and any(not _counter_objection(state, CounterOffer(sale.price + by)) for by in (1, -1)))


def _counter(state: State, counter: CounterOffer) -> None:
    turn, sale, (actor, seat) = state.turn, sale_offered(state), _other_side(state)
    assert sale
    thing = {"train": sale.train.name} if isinstance(sale, BuyTrain) else {"private": sale.private}
    state.tell("counter-offer", by=actor, seat=seat, price=counter.price, by_seller=not turn.countered, **thing)
    turn.request, turn.countered = replace(sale, price=counter.price), not turn.countered


CONSENT = Step(
    Asked.CONSENT,
    "agree or refuse",
    {
        Answer: Rule(_answer, candidates=lambda _: map(Answer, (True, False))),
        CounterOffer: Rule(_counter, _counter_objection),
    },
    waits=lambda state: state.turn.request is not None,
    decider=_other_side,
)
