"""Buying a private from a player: by the operating company or, where a title allows it, by another player."""

from collections.abc import Iterator

from games.rail.abilities import CannotBeSold, LaysTiles, When
from games.rail.actions import BuyPrivate, Pass
from games.rail.finance import CashHolder, pay
from games.rail.operating_round import mark_operated, players_privates
from games.rail.rounds import Consent, Decider, Rule, Step
from games.rail.state import Asked, Stage, State, TileOffer
from games.rail.steps.passing import SKIP
from games.rail.steps.share_trading import PRIVATE, already_bought, must_sell, note_purchase
from games.text import listed


def price_range(state: State, private: str) -> range:
    """Return the prices that the buyer whose turn it is can pay: for a company, half to twice the face value."""
    if state.stage == Stage.STOCK:
        return range(1, state.cash[state.turn.seat] + 1)
    face = state.title.privates[private].face_value
    return range((face + 1) // 2, min(2 * face, state.operating.cash) + 1)


def _seller(state: State, private: str) -> int:
    seller = state.owners[private]
    assert isinstance(seller, int)
    return seller


def _not_for_sale(state: State, private: str) -> str | None:
    owner, rule = state.owners.get(private), state.title.cite("privates")
    if owner is None:
        return f"{private} has closed."
    if isinstance(owner, str):
        return f"{private} belongs to {owner}, and a company can never sell a private{rule}."
    return f"{private} cannot be sold{rule}." if state.title.privates[private].ability(CannotBeSold) else None


def _offers(state: State) -> Iterator[BuyPrivate]:
    if state.stage == Stage.STOCK or state.stage == Stage.OPERATING:
        for private in players_privates(state):
            yield BuyPrivate(private, price_range(state, private).start)


def _company_objection(state: State, buy: BuyPrivate) -> str | None:
    title, turn, rule = state.title, state.turn, state.title.cite("privates")
    if state.stage != Stage.OPERATING:
        return f"Only a company can buy a private from a player, in its own operating turn{rule}."
    if not state.this_phase.companies_buy_privates:
        phases = listed((phase.name for phase in title.phases.values() if phase.companies_buy_privates), "or")
        return f"Companies can buy privates only in phase {phases}, and this is phase {state.this_phase.name}{rule}."
    if turn.tile_offer or state.interruption == Asked.FREE_STATION or state.actor != turn.operator:
        return f"No private can be bought just now. The next thing is to {state.step.task}."
    if objection := _not_for_sale(state, buy.private):
        return objection
    least, most = price_range(state, buy.private).start, 2 * title.privates[buy.private].face_value
    if not least <= buy.price <= most:
        prices = f"from {title.money(least)} to {title.money(most)}"
        return f"A company pays {prices} for {buy.private}: half to twice its face value{rule}."
    if buy.price > (cash := state.operating.cash):
        return f"{turn.operator} has {title.money(cash)}, and cannot pay {title.money(buy.price)}{rule}."
    return None


def _player_objection(state: State, buy: BuyPrivate) -> str | None:
    seat, money, rule = state.turn.seat, state.title.money, state.title.cite("privates")
    if state.cycle == 1:
        return f"Players cannot buy each other's privates in the first stock round{rule}."
    if objection := _not_for_sale(state, buy.private) or already_bought(state):
        return objection
    if state.owners[buy.private] == seat:
        return f"You own {buy.private} already."
    if buy.price not in price_range(state, buy.private):
        return f"You have {money(state.cash[seat])}. A private costs from {money(1)} up to all your cash{rule}."
    return must_sell(state)


def _terms(state: State, buy: BuyPrivate) -> dict[str, object]:
    turn, seller = state.turn, _seller(state, buy.private)
    return {"by": turn.operator, "seat": turn.seat, "private": buy.private, "seller": seller, "price": buy.price}


def _hand_over(state: State, buy: BuyPrivate, buyer: CashHolder) -> None:
    state.tell("private sold", **_terms(state, buy))
    pay(state, buyer, _seller(state, buy.private), buy.price)
    state.owners[buy.private] = buyer


def _sell_to_player(state: State, buy: BuyPrivate) -> None:
    _hand_over(state, buy, state.turn.seat)
    note_purchase(state, buy.private, PRIVATE)


def _sell_to_company(state: State, buy: BuyPrivate) -> None:
    turn, seller = state.turn, _seller(state, buy.private)
    _hand_over(state, buy, turn.operator)
    turn.acted = True
    power = state.title.privates[buy.private].ability(LaysTiles)
    if power and power.when == When.ON_SALE:
        # The steps that the company can no longer pay for go by before the tile is laid, but the turn stays open.
        operating = state.title.rounds[state.stage]
        if not state.interrupting and not operating.advance(state):
            turn.step, turn.step_finished = operating.steps[-1].name, True
        turn.tile_offer = TileOffer(buy.private, seller, optional=True)


def _other_side(state: State, buy: BuyPrivate) -> Decider | None:
    seller = _seller(state, buy.private)
    return None if seller == state.turn.seat else Decider("", seller)


def company_can_buy(state: State, private: str) -> bool:
    """Whether the operating company could buy this private now, at its lowest price."""
    return (
        state.this_phase.companies_buy_privates
        and isinstance(state.owners.get(private), int)
        and not state.title.privates[private].ability(CannotBeSold)
        and bool(price_range(state, private))
    )


def player_can_buy(state: State) -> bool:
    may_buy = state.owners and state.cycle > 1 and not state.turn.bought
    return bool(may_buy) and any(not _player_objection(state, offer) for offer in _offers(state))


def _last_step_waits(state: State) -> bool:
    if not state.owners:
        return False
    return any(company_can_buy(state, private) for private in state.owners) or any(
        owner == state.turn.operator and power.when == When.ANY_STEP and private not in state.used_powers
        for private, owner, power in state.powers(LaysTiles)
    )


_SELLER_AGREES = Consent[BuyPrivate](_other_side, lambda state, buy: state.tell("private offer", **_terms(state, buy)))
COMPANY_BUYS = Rule(
    _sell_to_company, _company_objection, _offers, consent=_SELLER_AGREES, seat=lambda state, _: state.turn.seat
)
PLAYER_BUYS = Rule(_sell_to_player, _player_objection, _offers, consent=_SELLER_AGREES)
PRIVATES = Step(Asked.PRIVATES, "buy privates or end the turn", {Pass: SKIP}, _last_step_waits, mark_operated)
"""The last chance in a turn to buy or use a private. Doing either is a side action, open at the earlier steps too."""
