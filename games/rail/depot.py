"""The trains on sale, and the phases that their leaving the bank brings."""

from games.rail.abilities import StaysOpen
from games.rail.actions import BANK, BuyTrain
from games.rail.finance import close_private
from games.rail.shares import POOL
from games.rail.specs import Train, TrainCard
from games.rail.state import State


def cards_left(state: State, card: TrainCard) -> int | None:
    """Count the bank's cards of one kind, or return None if they never run out."""
    return None if card.count is None else card.count - state.trains_sold.get(card.name, 0)


def new_cards(state: State) -> list[TrainCard]:
    """List the train cards that the bank sells now: the next one, and any that the phase has put beside it."""
    left = [card for card in state.title.trains.values() if cards_left(state, card) != 0]
    return left[:1] + [card for card in left[1:] if card.on_sale_from and state.phase >= card.on_sale_from]


def on_sale(state: State) -> list[BuyTrain]:
    """List each side of each train that the bank or the pool would sell."""
    cards = [(BANK, card, state.trains_sold.get(card.name, 0)) for card in new_cards(state)]
    cards += [(POOL, state.card(train), train.number) for train in state.pool_trains]
    return [
        BuyTrain(Train(side, number), seller, price)
        for seller, card, number in cards
        for side, price in card.prices.items()
    ]


def last_phase_trains_sold(state: State) -> int:
    last = (card for card in state.title.trains.values() if card.phase == state.title.last_phase)
    return sum(state.trains_sold.get(card.name, 0) for card in last)


def has_rusted(state: State, card: TrainCard) -> bool:
    if card.rusts_on_sale:
        return last_phase_trains_sold(state) >= card.rusts_on_sale
    return card.rusts_in is not None and state.phase >= card.rusts_in


def sell_new(state: State, card: TrainCard) -> None:
    """Take a train from the bank, with all that its leaving does to the game."""
    state.trains_sold[card.name] = state.trains_sold.get(card.name, 0) + 1
    if card.phase > state.phase:
        _begin_phase(state, card.phase)
    for company in state.companies.values():
        if rusted := [train for train in company.trains if has_rusted(state, state.card(train))]:
            company.trains = tuple(train for train in company.trains if train not in rusted)
            state.tell("rusted", company=company.symbol, trains=[train.name for train in rusted])
    state.pool_trains = tuple(
        train for train in state.pool_trains if not (state.is_wounded(train) or has_rusted(state, state.card(train)))
    )
    find_excess(state)


def _begin_phase(state: State, number: int) -> None:
    state.phase = number
    state.tell("phase", phase=number)
    smallest = min(state.this_phase.train_limits)
    for company in state.companies.values():
        if company.shares.size < smallest:
            company.shares = company.shares.grown_to(smallest)
    if state.this_phase.closes_privates:
        staying = [private for private, owner, _ in state.powers(StaysOpen) if isinstance(owner, int)]
        closing = [private for private in state.title.privates if private in state.owners and private not in staying]
        for private in closing:
            close_private(state, private)
        if closing:
            state.tell("privates closed", privates=closing)


def find_excess(state: State) -> None:
    """Note which companies are over the train limit, and so must discard before play goes on."""
    order = state.market.order if state.title.discards_in_operating_order else state.title.companies
    companies = (state.companies[symbol] for symbol in order if symbol in state.companies)
    state.turn.discarding = tuple(one.symbol for one in companies if len(one.trains) > state.train_limit(one))
