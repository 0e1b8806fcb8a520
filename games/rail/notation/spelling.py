"""The standard spelling of each action, which logs and game files keep."""

from collections.abc import Iterable, Sequence
from functools import cache

from games.rail import actions as act
from games.rail.actions import BANK, Action
from games.rail.depot import on_sale
from games.rail.hexes import COMPASS, Hex, Place, clockwise_from_north
from games.rail.map_state import MADRID_CITIES
from games.rail.shares import POOL
from games.rail.state import Asked, State
from games.rail.steps.track import fitting
from games.rail.tiles import Tile
from games.rail.titles.g1858.data import Train

CONFIRM = "confirm"


@cache
def tile_words(hex: Hex, old: Tile, tile: Tile) -> str:
    """Spell a tile by its exits, as in "57 n s", or by its rotation where the exits are ambiguous."""
    alike = [other for other in fitting(hex, old) if other.name == tile.name and other.exits == tile.exits]
    if alike[:1] != [tile] or any(other.shape != tile.shape for other in alike):
        return f"{tile.name} r{tile.rotation}"
    return " ".join([tile.name, *(COMPASS[edge] for edge in sorted(tile.exits, key=clockwise_from_north))])


def city_words(state: State, place: Place) -> str:
    hex, stop = place
    return f"{hex} {MADRID_CITIES[stop]}" if len(state.tile_at(hex).cities) > 1 else hex


def train_word(train: Train, among: Iterable[Train]) -> str:
    """Spell a train: by its name if it is the first of that name, and otherwise with its number, as in "2H3"."""
    first = next((other for other in among if other.name == train.name), train)
    return train.name if first == train else f"{train.name}{train.number}"


def trains_sold_by(state: State, seller: str) -> Sequence[Train]:
    if seller in state.companies:
        return state.companies[seller].trains
    offered = [offer.train for offer in on_sale(state) if offer.seller == seller]
    return sorted(offered, key=lambda train: train not in state.pool_trains)  # turn a card over only if need be


def _own_trains(state: State) -> list[Train]:
    return list(state.companies[state.actor].trains) if state.actor in state.companies else []


def _routes(state: State, run: act.Run) -> str:
    idle, words = _own_trains(state), []
    for train, route in run.routes:
        words += [train_word(train, idle), *route.hexes]
        idle = [other for other in idle if other != train]
    return " ".join(words) or "none"


def spelt(state: State, action: Action) -> str:
    """Return the standard spelling of an action that is about to be played."""
    match action:
        case act.Pass():
            return "cash" if state.asked == Asked.CLOSE_PRIVATE else "pass"
        case act.Answer(agreed):
            return "agree" if agreed else "refuse"
        case act.Bid(private, price):
            return f"bid {private} {price}"
        case act.Buy(company, source):
            return f"buy {company} {source}"
        case act.Sell(company, shares):
            return f"sell {company} {shares}"
        case act.Convert(company):
            return f"convert {company}"
        case act.Exchange(private, company, source):
            return f"exchange {private} {company} {source}"
        case act.StartWithPrivate(company, private):
            return f"start {company} {private}"
        case act.Par(company, price):
            return f"start {company} {price}"
        case act.Lay(hex, tile):
            return f"lay {hex} {tile_words(hex, state.tile_at(hex), tile)}"
        case act.Station(place):
            return f"station {city_words(state, place)}"
        case act.Run():
            return f"run {_routes(state, action)} {CONFIRM}"
        case act.Pay(payout):
            return "withhold" if payout == "withhold" else f"pay {payout}"
        case act.BuyTrain(train, seller, price):
            words = f"buy {train_word(train, trains_sold_by(state, seller))} {seller}"
            return words if seller in (BANK, POOL) else f"{words} {price}"
        case act.Scrap(train):
            return f"scrap {train_word(train, _own_trains(state))}"
        case act.Discard(train):
            return f"discard {train_word(train, _own_trains(state))}"
        case act.Issue(shares):
            return f"{'emergency' if state.asked == Asked.TRAINS else 'issue'} {shares}"
        case act.Redeem(shares):
            return f"redeem {shares}"
    raise ValueError(f"{action} has no spelling.")
