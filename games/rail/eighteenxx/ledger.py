"""A game played beside the numbers that an 18xx.games file gives its certificates and tiles."""

from collections.abc import Sequence

from games.rail import actions as act
from games.rail.actions import Action
from games.rail.board import TILE_COUNTS
from games.rail.companies import COMPANIES
from games.rail.eighteenxx.ids import Certificates, Holder, TileCopies
from games.rail.rules import perform
from games.rail.shares import POOL, TREASURY
from games.rail.state import State
from games.rail.titles.g1858.exchanges import needs_consent

TITLE = "1858"
QUICK_STARTS = {"quick-a": "quick_start_a", "quick-b": "quick_start_b"}
PAYOUT_KINDS = {"full": "payout", "half": "half", "withhold": "withhold"}
SOURCE_NAMES = {TREASURY: "treasury", POOL: "market"}


def entity_type(entity: str) -> str:
    return "corporation" if entity in COMPANIES else "minor" if entity else "player"


class Ledger:
    """Plays actions while tracking where each numbered certificate and tile is."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.tiles = TileCopies(TILE_COUNTS)
        self._certificates: dict[str, Certificates] = {}

    def certificates(self, company: str) -> Certificates:
        found = self._certificates[company]
        found.grow_to(self.state.companies[company].shares.size)
        return found

    def transfer(self, action: Action) -> tuple[str, int, Holder, Holder] | None:
        """The company whose shares an action is about, how many, and from whom to whom."""
        turn = self.state.turn
        match action:
            case act.Buy(company, source) | act.Exchange(_, company, source):
                return company, 1, source, turn.seat
            case act.Answer(True) if isinstance(turn.request, act.Exchange):
                return turn.request.company, 1, TREASURY, turn.seat
            case act.Sell(company, shares):
                return company, shares, turn.seat, POOL
            case act.Issue(shares):
                return turn.operator, shares, TREASURY, POOL
            case act.Redeem(shares):
                return turn.operator, shares, POOL, TREASURY
        return None

    def perform(self, action: Action, named: Sequence[int] = (), tile_copy: str = "") -> None:
        """Play an action. Where no certificates are named, those at the front of the pile move."""
        state, transfer = self.state, self.transfer(action)
        if isinstance(action, act.Exchange) and action.company in state.companies and needs_consent(state, action):
            transfer = None
        perform(state, action)
        if isinstance(action, act.Lay):
            self.tiles.lay(action.hex, tile_copy)
        elif isinstance(action, act.StartWithPrivate | act.StartForCash):
            self._certificates[action.company] = Certificates(state.companies[action.company].shares)
        elif transfer and transfer[0] in state.companies:
            company, shares, source, to = transfer
            certificates = self.certificates(company)
            numbers = named or certificates.first(source, shares)
            certificates.move(numbers, to, state.companies[company].director, shares)
