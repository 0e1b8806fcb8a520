"""Closing a private for the share that its power offers, in anybody's turn."""

from collections.abc import Iterator

from games.rail.abilities import ExchangesForShare
from games.rail.actions import Exchange
from games.rail.finance import close_private, give_share
from games.rail.rounds import Rule
from games.rail.state import Asked, Stage, State
from games.rail.steps.share_trading import at_holding_limit, none_left


def _objection(state: State, exchange: Exchange) -> str | None:
    private, title, rule = exchange.private, state.title, state.title.cite("privates")
    if not (power := title.privates[private].ability(ExchangesForShare)):
        return f"{private} cannot be exchanged for a share{rule}."
    if state.stage == Stage.AUCTION:
        return f"{private} cannot be exchanged until the auction is over{rule}."
    if not isinstance(owner := state.owners.get(private), int):
        return f"{private} can be exchanged only while a player owns it{rule}."
    if exchange.company != power.company or exchange.source not in power.sources:
        piles = " or the ".join(map(title.pile, power.sources))
        return f"{private} can be exchanged only for a share of {power.company} from the {piles}{rule}."
    if state.interruption in (Asked.PRIVATE_TRACK, Asked.FREE_STATION):
        return f"{private} cannot be exchanged while another private is being used{rule}."
    return none_left(state, power.company, exchange.source) or at_holding_limit(state, power.company, owner)


def _owner(state: State, exchange: Exchange) -> int:
    owner = state.owners[exchange.private]
    assert isinstance(owner, int)
    return owner


def _exchange(state: State, exchange: Exchange) -> None:
    seat, private, company = _owner(state, exchange), exchange.private, exchange.company
    state.tell("exchange", seat=seat, private=private, company=company, source=exchange.source, paid=0)
    close_private(state, private)
    give_share(state, company, exchange.source, seat)


def _exchanges(state: State) -> Iterator[Exchange]:
    for private, _, power in state.powers(ExchangesForShare):
        yield from (Exchange(private, power.company, source) for source in power.sources)


EXCHANGE = Rule(_exchange, _objection, _exchanges, seat=_owner)
