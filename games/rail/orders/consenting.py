"""Standing answers to other players' offers: of a private for a treasury share, or for a private or a train."""

from dataclasses import dataclass

from games.orders import Ending, Obeyed
from games.rail.actions import Answer, Exchange
from games.rail.operating_round import players_privates
from games.rail.orders.standing import Change, Standing, doing, lost_company
from games.rail.state import State
from games.rail.title import Title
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

    def gist(self, title: Title) -> str:
        return f"{'Allow' if self.allowed else 'Refuse'} exchanges of privates into {self.company}"

    def caveat(self, title: Title) -> str:
        stops = [f"phase {title.closure_phase} begins"] if self.phase < title.closure_phase else []
        stops.append(f"you stop directing {self.company}")
        if self.allowed:
            stops.append("a rival would match your shares")
        return f"It stops if {listed(stops, 'or')}."

    def review(self, change: Change) -> Ending | None:
        after = change.after
        if after.privates_gone and not players_privates(after):
            return Ending("the privates have closed", expected=True)
        if self.phase < (closure := after.title.closure_phase) <= after.phase:
            return Ending(f"phase {closure} began, and exchanges now pay the company the private's face value")
        return lost_company(change, self.company)

    def obey(self, state: State) -> Obeyed | Ending | None:
        request, asker = state.turn.request, state.turn.seat
        if not isinstance(request, Exchange) or request.company != self.company:
            return None
        held = state.companies[self.company].shares.held
        if self.allowed and held[asker] + 1 >= held[state.awaited]:
            return Ending(f"{request.private} would give {{{asker}}} at least as many shares of {self.company} as you")
        return doing(state, Answer(self.allowed), reveals_order=True)


@dataclass(frozen=True)
class RefusingOffers(Standing):
    """An order to refuse every offer for a player's privates and their companies' trains."""

    kind = "refuse offers"

    @property
    def slot(self) -> str:
        return "offers"

    def gist(self, title: Title) -> str:
        return "Refuse every offer for your privates and your companies' trains"

    def caveat(self, title: Title) -> str:
        return "It stops when you cancel it."

    def review(self, change: Change) -> None:
        return None

    def obey(self, state: State) -> Obeyed | None:
        is_seller = state.turn.request and not state.turn.countered
        return doing(state, Answer(False), reveals_order=True) if is_seller else None
