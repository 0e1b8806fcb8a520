"""The standard spelling of each action, which logs and game files keep."""

from collections.abc import Iterable, Sequence
from functools import cache

from games.rail import actions as act
from games.rail.actions import BANK, Action
from games.rail.board import Board
from games.rail.depot import on_sale
from games.rail.hexes import Hex, Place, clockwise_from_north
from games.rail.map_state import city_part, network_of
from games.rail.route_finding import waypoints_of
from games.rail.shares import POOL, Source
from games.rail.specs import Train
from games.rail.state import Asked, State
from games.rail.steps.trains import discarder
from games.rail.steps.waterfall import front
from games.rail.tiles import Tile
from games.rail.title import Title

CONFIRM = "confirm"


@cache
def tile_words(board: Board, hex: Hex, old: Tile, tile: Tile) -> str:
    """Spell a tile by its exits, as in "57 n s", or by its rotation where the exits are ambiguous."""
    fitting = board.tile_set.fitting(board.hexes[hex], old)
    alike = [other for other in fitting if other.name == tile.name and other.exits == tile.exits]
    if alike[:1] != [tile] or any(other.shape != tile.shape for other in alike):
        return f"{tile.name} r{tile.rotation}"
    return " ".join([tile.name, *(board.grid.compass[edge] for edge in sorted(tile.exits, key=clockwise_from_north))])


def city_words(state: State, place: Place) -> str:
    return f"{place[0]} {city_part(state, place)}".strip()


def par_verb(title: Title) -> str:
    """Return the title's verb for starting a company."""
    return "par" if title.shares.float_percent else "start"


def source_word(state: State, source: Source) -> str:
    return state.title.pile(source).lower()


def train_word(train: Train, among: Iterable[Train]) -> str:
    """Spell a train: by its name if it is the first of that name, and otherwise with its number: "2H3" or "2T3"."""
    first = next((other for other in among if other.name == train.name), train)
    return train.name if first == train else f"{train.name.ljust(2, 'T')}{train.number}"


def trains_sold_by(state: State, seller: str) -> Sequence[Train]:
    if seller in state.companies:
        return state.companies[seller].trains
    offered = [offer.train for offer in on_sale(state) if offer.seller == seller]
    return sorted(offered, key=lambda train: train not in state.pool_trains)  # turn a card over only if need be


def _own_trains(state: State) -> list[Train]:
    return list(state.companies[state.actor].trains) if state.actor in state.companies else []


def _routes(state: State, run: act.Run) -> str:
    idle, words, network = _own_trains(state), [], network_of(state, state.actor)
    for train, route in run.routes:
        words += [train_word(train, idle), *waypoints_of(network, route)]
        idle = [other for other in idle if other != train]
    return " ".join(words) or "none"


def spelt(state: State, action: Action) -> str:
    """Return the standard spelling of an action that is about to be played."""
    match action:
        case act.Pass():
            return "cash" if state.asked == Asked.CLOSE_PRIVATE else "pass"
        case act.Answer(agreed):
            return "agree" if agreed else "refuse"
        case act.CounterOffer(price):
            return f"counter {price}"
        case act.Bid(private) if state.asked == Asked.WATERFALL and private == front(state):
            return f"buy {private}"
        case act.BuyPrivate(private, price):
            return f"buy private {private} {price}"
        case act.Bid(private, price):
            return f"bid {private} {price}"
        case act.Buy(company, source):
            return f"buy {company} {source_word(state, source)}"
        case act.Sell(company, shares):
            return f"sell {company} {shares}"
        case act.Convert(company):
            return f"convert {company}"
        case act.Exchange(private, company, source):
            return f"exchange {private} {company} {source_word(state, source)}"
        case act.StartWithPrivate(company, private):
            return f"start {company} {private}"
        case act.Par(company, price):
            return f"{par_verb(state.title)} {company} {price}"
        case act.Lay(hex, tile):
            words = f"lay {hex} {tile_words(state.title.board, hex, state.tile_at(hex), tile)}"
            return f"{words} with {action.private}" if isinstance(action, act.PrivateLay) else words
        case act.Station(place):
            return f"station {city_words(state, place)}"
        case act.Run():
            return f"run {_routes(state, action)} {CONFIRM}"
        case act.Pay(payout):
            return "withhold" if payout == "withhold" else f"pay {payout}"
        case act.BuyTrain(train, seller, price):
            words = f"buy {train_word(train, trains_sold_by(state, seller))}"
            return f"{words} {seller}" + (
                "" if seller in (BANK, POOL) else f" {'' if train.name[1:] else 'for '}{price}"
            )
        case act.TradeIn(given, train):
            return f"trade in {train_word(given, _own_trains(state))} for {train.name}"
        case act.Bankrupt():
            return "bankrupt"
        case act.Scrap(train):
            return f"scrap {train_word(train, _own_trains(state))}"
        case act.Discard(train):
            owner = discarder(state, train) or state.actor
            words = f"discard {train_word(train, state.companies[owner].trains)}"
            return words if owner == state.actor else f"{words} for {owner}"
        case act.Issue(shares):
            return f"{'emergency' if state.asked == Asked.TRAINS else 'issue'} {shares}"
        case act.Redeem(shares):
            return f"redeem {shares}"
