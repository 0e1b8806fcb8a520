"""A director's standing answer to players who offer a private for a treasury share."""

from dataclasses import dataclass

from games.orders import Ending, Obeyed
from games.rail.actions import Answer, Exchange
from games.rail.operating_round import players_privates
from games.rail.orders.standing import Change, Standing, doing, lost_company
from games.rail.state import State
from games.rail.titles.g1858.data import PUBLIC_PHASE
from games.text import listed


@dataclass(frozen=True)
class Consenting(Standing):
    """An order to allow or refuse every exchange into one company."""

    kind = "exchanges"

    company: str
    allowed: bool
    phase: int

    @property
    def slot(self) -> str:
        return f"exchanges {self.company}"

    @property
    def gist(self) -> str:
        return f"{'Allow' if self.allowed else 'Refuse'} exchanges of privates into {self.company}"

    @property
    def caveat(self) -> str:
        stops = [f"phase {PUBLIC_PHASE} begins"] if self.phase < PUBLIC_PHASE else []
        stops.append(f"you stop directing {self.company}")
        if self.allowed:
            stops.append("a rival would match your shares")
        return f"It stops if {listed(stops, 'or')}."

    def review(self, change: Change) -> Ending | None:
        after = change.after
        if after.privates_gone and not players_privates(after):
            return Ending("the privates have closed", expected=True)
        if self.phase < PUBLIC_PHASE <= after.phase:
            return Ending(f"phase {PUBLIC_PHASE} began, and exchanges now pay the company the private's face value")
        return lost_company(change, self.company)

    def obey(self, state: State) -> Obeyed | Ending | None:
        request, asker = state.turn.request, state.turn.seat
        if not isinstance(request, Exchange) or request.company != self.company:
            return None
        held = state.companies[self.company].shares.held
        if self.allowed and held[asker] + 1 >= held[state.awaited]:
            return Ending(f"{request.private} would give {{{asker}}} at least as many shares of {self.company} as you")
        return doing(state, Answer(self.allowed), reveals_order=True)
