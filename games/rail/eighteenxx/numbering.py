"""A game played beside the names and numbers that an 18xx.games file gives to those who act and to what they move."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rail import actions as act
from games.rail.actions import Action
from games.rail.eighteenxx.ids import DIRECTORS, Certificates, TileCopies
from games.rail.market import Cell
from games.rail.rules import perform
from games.rail.shares import POOL, REMOVED, TREASURY, Holder
from games.rail.state import Asked, Stage, State, Transfer
from games.rail.steps.trains import discarder
from games.refusals import Refusal

PAYOUT_KINDS = {"full": "payout", "half": "half", "withhold": "withhold"}
SOURCE_NAMES = {TREASURY: "treasury", POOL: "market"}
PLAYER, COMPANY, RAILWAY, PRIVATE = "player", "corporation", "minor", "company"
"""The site's kinds of entity. A railway is a private that takes operating turns."""


SALES = (act.BuyTrain, act.BuyPrivate)
"""The deals whose consent a file does not record."""


def cell_id(cell: Cell) -> str:
    return f"{cell.price},{cell.row},{cell.column}"


class Entity(NamedTuple):
    """Whom the site records an action as being by. A private and a company can have the same symbol."""

    kind: str
    symbol: str = ""


def private_entity(state: State, private: str) -> Entity:
    return Entity(RAILWAY if state.title.privates[private].homes else PRIVATE, private)


def awaited_entity(state: State) -> Entity:
    """Return whom the site waits for."""
    turn = state.turn
    if not state.interrupting and (not turn.operator or turn.operator in state.companies):
        return Entity(COMPANY if turn.operator else PLAYER, turn.operator)
    asked = state.asked
    if asked == Asked.PRIVATE_TRACK and turn.tile_offer:
        return Entity(PRIVATE, turn.tile_offer.private)
    if asked == Asked.FREE_STATION and turn.offer and not state.title.privates[turn.offer.private].homes:
        return Entity(PRIVATE, turn.offer.private)
    actor = turn.operator if asked == Asked.HOME_STATION and turn.operator in state.companies else state.actor
    if not actor or asked == Asked.PAR:
        return Entity(PLAYER)
    return Entity(COMPANY, actor) if actor in state.companies else private_entity(state, actor)


def entity_of(state: State, action: Action) -> Entity:
    """Return whom the site records an action as being by."""
    match action:
        case act.Sell():
            return Entity(PLAYER)
        case act.Convert(company):
            return Entity(COMPANY, company)
        case act.PrivateLay(private=private) | act.StartWithPrivate(private=private):
            return Entity(PRIVATE, private)
        case act.Exchange(private):
            return private_entity(state, private)
        case act.BuyPrivate() if state.stage == Stage.OPERATING:
            return Entity(COMPANY, state.turn.operator)
        case act.Discard(train) if company := discarder(state, train):
            return Entity(COMPANY, company)
    return awaited_entity(state)


def shares_named(state: State, action: Action) -> tuple[str, int, Holder] | None:
    """Return the company whose certificates the file names for an action, how many shares, and who has them."""
    turn = state.turn
    match action:
        case act.Buy(company, source) | act.Exchange(_, company, source):
            return company, 1, source
        case act.Sell(company, shares):
            return company, shares, turn.seat
        case act.Issue(shares):
            return turn.operator, shares, TREASURY
        case act.Redeem(shares):
            return turn.operator, shares, POOL
    return None


class NumberedGame:
    """Plays actions while tracking where each numbered certificate and tile is."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.tiles = TileCopies(state.title.board)
        self._certificates: dict[str, Certificates] = {}

    def certificates(self, company: str) -> Certificates:
        shares = self.state.shares_of(company)
        if company not in self._certificates:
            self._certificates[company] = Certificates(shares.size, shares.certificate)
        found = self._certificates[company]
        found.grow_to(shares.size)
        return found

    def perform(self, action: Action, named: Sequence[int] = (), tile_copy: str = "") -> None:
        """Play an action. Where no certificates are named, those at the front of the pile move."""
        state, started = self.state, set(self.state.companies)
        perform(state, action)
        if isinstance(action, act.Lay):
            self.tiles.lay(action.hex, tile_copy)
        for closed in started - state.companies.keys():
            del self._certificates[closed]
        for transfer in state.transfers:
            if transfer.company in state.companies or transfer.company not in started:
                self._follow(transfer, named)
        state.transfers.clear()

    def _follow(self, transfer: Transfer, named: Sequence[int]) -> None:
        certificates = self.certificates(transfer.company)
        pile = certificates.piles[transfer.source]
        if transfer.to == REMOVED:
            named = pile[-1:]
        elif transfer.source == TREASURY and transfer.to == transfer.director and DIRECTORS in pile:
            named = [DIRECTORS]
        elif named and named[0] in certificates.piles[REMOVED]:
            raise Refusal("It names the pool's last certificate, which this purchase removes. Name the first instead.")
        elif not named or named[0] not in pile:
            named = certificates.first(transfer.source, transfer.shares)
        certificates.move(named, transfer)
