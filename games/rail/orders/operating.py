"""Orders for operating turns: a private that lays no track, and a company that runs and pays."""

from dataclasses import dataclass

from games.orders import Ending, Obeyed
from games.rail import rules
from games.rail.actions import Pass, Pay, Payout
from games.rail.best_run import best_run
from games.rail.depot import on_sale
from games.rail.market import CLOSED, Shift
from games.rail.orders.standing import Change, Standing, doing, lost_company, new_phase, sale_of
from games.rail.safe_move import RUN_BEST
from games.rail.state import Asked, Stage, State, Turn
from games.rail.steps.earnings import dividend
from games.rail.tiles import BROAD
from games.rail.title import Title
from games.text import listed

PAYOUT_NAMES = {"full": "pays in full", "half": "pays half", "withhold": "withholds (its price falls)"}


def _metre_phase(title: Title) -> int:
    """Return the phase that brings the first train for a second gauge, and so track for it."""
    cards = title.trains.values()
    return min(card.phase for card in cards if any(runner.gauge != BROAD for runner in card.runners.values()))


@dataclass(frozen=True)
class NoTrack(Standing):
    """An order for some of a player's privates to lay no track."""

    kind = "no track"

    privates: list[str]
    phase: int

    @property
    def slot(self) -> str:
        return f"track {self.privates[0]}" if len(self.privates) == 1 else "track"

    def gist(self, title: Title) -> str:
        return f"{listed(self.privates)} {'lay' if self.privates[1:] else 'lays'} no track"

    def caveat(self, title: Title) -> str:
        metre = _metre_phase(title)
        until = f"phase {metre} brings metre gauge" if self.phase < metre else "you cancel it"
        return f"It stops when {until}."

    def review(self, change: Change) -> Ending | None:
        after, seat = change.after, change.seat
        # One that an undo has put back on sale may yet be theirs.
        if all(private in after.closed or after.owners.get(private, seat) != seat for private in self.privates):
            return Ending(f"you no longer own {listed(self.privates, 'or')}", expected=True)
        if self.phase < (metre := _metre_phase(after.title)) <= after.phase:
            return Ending(f"phase {metre} began, and privates can now lay metre gauge")
        return None

    def obey(self, state: State) -> Obeyed | None:
        return doing(state, Pass()) if state.asked == Asked.TRACK and state.actor in self.privates else None


def best_revenue(state: State, company: str) -> int:
    """Return what a company's best run would earn if it were its turn now."""
    state = state.copy()
    state.turn = Turn(operator=company)
    return best_run(state).revenue


def last_revenue(state: State, company: str) -> int:
    return sum(route.revenue for route in state.last_runs.get(company, ()))


@dataclass(frozen=True)
class Running(Standing):
    """An order for a company to make its best run and pay out or withhold, every turn."""

    kind = "run"

    company: str
    payout: Payout
    whole_turn: bool
    """It passes every other step too."""
    phase: int
    revenue: int
    cash: int
    """The company's cash when the order was given, as `revenue` is its best run then."""
    ran: int | None = None
    """What its latest run had earned then. Any other figure is from a run made under the order."""

    @property
    def slot(self) -> str:
        return f"run {self.company}"

    def gist(self, title: Title) -> str:
        rest = "does nothing else" if self.whole_turn else "leaves the other steps to you"
        return f"Each turn, {self.company} runs best, {PAYOUT_NAMES[self.payout]} and {rest}"

    def caveat(self, title: Title) -> str:
        train = ", it can newly afford a train" if self.whole_turn else ""
        return f"It stops if revenue falls{train}, a rival sells it or a phase ends."

    def review(self, change: Change) -> Ending | None:
        if self.payout != "full" and change.after.bank_broken and not change.before.bank_broken:
            return Ending("the bank broke, and cash left in a company does not count towards your wealth")
        return (
            lost_company(change, self.company) or new_phase(change.after, self.phase) or sale_of(change, self.company)
        )

    def obey(self, state: State) -> Obeyed | Ending | None:
        if state.stage != Stage.OPERATING or state.interruption or state.actor != self.company:
            return None
        if state.phase != self.phase or not (self.whole_turn or state.asked in (Asked.RUN, Asked.DIVIDEND)):
            return None
        if reason := self._reason_to_stop(state):
            return Ending(reason)
        if state.asked == Asked.RUN:
            return Obeyed(RUN_BEST)
        return doing(state, Pay(self.payout) if state.asked == Asked.DIVIDEND else Pass())

    def _reason_to_stop(self, state: State) -> str | None:
        symbol, money = self.company, state.title.money
        if not state.operating.trains:
            return f"{symbol} has no train"
        latest = last_revenue(state, symbol)
        usual = self.revenue if self.ran in (None, latest) else max(self.revenue, latest)
        match state.asked:
            case Asked.TRACK | Asked.STATION | Asked.RUN if (best := best_run(state).revenue) < usual:
                return f"{symbol}'s best run fell from {money(usual)} to {money(best)}"
            case Asked.TRACK | Asked.STATION if not best_run(state).revenue:
                return f"{symbol} has no route to run"
            case Asked.DIVIDEND if state.price_after(symbol, Shift(dividend(state, self.payout).spaces)) == CLOSED:
                return f"{symbol}'s price would fall so far that it would close"
            case Asked.DIVIDEND if self.payout != "withhold" and dividend(state, self.payout).spaces < 0:
                return f"{symbol} earned too little to pay a dividend, so its price would fall"
            case Asked.TRAINS:
                within_reach = (
                    buy for buy in on_sale(state) if buy.price > self.cash and not rules.objection(state, buy)
                )
                return next((f"{symbol} can now afford a {buy.train.name}" for buy in within_reach), None)
        return None
