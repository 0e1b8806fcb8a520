"""The trains on sale, and the phases that buying them brings (rule 9.10)."""

from games.rail.actions import BANK, BuyTrain
from games.rail.shares import POOL
from games.rail.state import State
from games.rail.titles.g1858.data import CARDS, LAST_PHASE, LAST_TO_RUST, PUBLIC_PHASE, Card, Train


def cards_left(state: State, card: Card) -> int:
    return (card.count_for_two if state.players == 2 else card.count) - state.trains_sold.get(card.name, 0)


def new_cards(state: State) -> list[Card]:
    """List the train cards that the bank sells now: the next one or, in the last phase, either kind."""
    left = [card for card in CARDS.values() if cards_left(state, card)]
    return left if state.phase == LAST_PHASE else left[:1]


def on_sale(state: State) -> list[BuyTrain]:
    """Each side of each train that the bank or the pool would sell."""
    cards = [(BANK, card, state.trains_sold.get(card.name, 0)) for card in new_cards(state)]
    cards += [(POOL, train.card, train.number) for train in state.pool_trains]
    return [
        BuyTrain(Train(side, number), seller, price)
        for seller, card, number in cards
        for side, price in card.prices.items()
    ]


def last_phase_trains_sold(state: State) -> int:
    return sum(state.trains_sold.get(card.name, 0) for card in CARDS.values() if card.phase == LAST_PHASE)


def has_rusted(state: State, card: Card) -> bool:
    if card.name == LAST_TO_RUST:
        return last_phase_trains_sold(state) >= state.limits.last_rusting
    return card.rusts_in is not None and state.phase >= card.rusts_in


def sell_new(state: State, card: Card) -> None:
    """Take a train from the bank, with all that its sale does to the game."""
    state.trains_sold[card.name] = state.trains_sold.get(card.name, 0) + 1
    if card.phase > state.phase:
        state.phase = card.phase
        state.tell("phase", phase=card.phase)
    for company in state.companies.values():
        if state.phase >= PUBLIC_PHASE:
            company.shares = company.shares.grown_to(10)
        if rusted := [train for train in company.trains if has_rusted(state, train.card)]:
            company.trains = tuple(train for train in company.trains if train not in rusted)
            state.tell("rusted", company=company.symbol, trains=[train.name for train in rusted])
    state.pool_trains = tuple(train for train in state.pool_trains if not train.is_wounded(state.phase))
