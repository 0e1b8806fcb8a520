"""What a move would cost beyond the price on its face: the player's own cash, and falls in a share price."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rail.actions import Action, Pass, Pay
from games.rail.companies import PRIVATES
from games.rail.legal import forced_action
from games.rail.rules import perform
from games.rail.state import Asked, Stage, State
from games.rail.titles.g1858.data import CLOSED, money


class Fall(NamedTuple):
    """One drop of a company's price."""

    company: str
    after: int
    why: str
    """ "no train", "no earnings", or "" where it follows from a sale, an issue or the dividend."""


class Cost(NamedTuple):
    """What some actions cost, with whatever must follow them in the same turn."""

    own_cash: int
    """Paid by the player for a company's or a private's track or train."""
    falls: tuple[Fall, ...]
    price: int
    """The share price before the falls."""

    @property
    def price_change(self) -> str:
        if not self.falls:
            return ""
        company, after, _ = self.falls[-1]
        return f"{company} closes" if after == CLOSED else f"price {money(self.price)} to {money(after)}"

    @property
    def brief(self) -> str:
        """The cost in a few words, for a button. Empty if there is none."""
        paid = f"you pay {money(self.own_cash)}" if self.own_cash else ""
        return ", ".join(filter(None, (paid, self.price_change)))


def cost_of(state: State, actions: Sequence[Action]) -> Cost:
    """Play the actions, and any forced ones that follow in the same turn, on a copy, and return what they cost."""
    after = state.copy()
    for action in actions:
        perform(after, action)
    while _same_operating_turn(state, after) and (forced := forced_action(after)):
        perform(after, forced)
    return _cost(state, after)


def _same_operating_turn(state: State, after: State) -> bool:
    return after.stage == Stage.OPERATING and after.turn.number == state.turn.number


def _cost(state: State, after: State) -> Cost:
    own_cash, falls = 0, []
    for fact in after.news:
        match fact:
            case {"kind": "lay", "by": builder, "cost": cost} if builder in PRIVATES:
                own_cash += cost
            case {"helped": helped}:
                own_cash += helped
            case {"kind": "price", "company": company, "before": was, "after": price, "why": why} if price < was:
                falls.append(Fall(company, price, why))
            case {"kind": "company closed", "company": company}:
                falls.append(Fall(company, CLOSED, ""))
    return Cost(own_cash, tuple(falls), state.price(falls[0].company) if falls else 0)


def certain_falls(state: State) -> list[str]:
    """Why a company that has no train will lose value this turn, whatever its director does."""
    if state.stage != Stage.OPERATING or state.turn.operator in PRIVATES or state.operating.trains:
        return []
    after = state.copy()
    while _same_operating_turn(state, after):
        if forced := forced_action(after):
            perform(after, forced)
        elif after.asked in (Asked.TRACK, Asked.STATION, Asked.DIVIDEND):  # it keeps all its money for a train
            perform(after, Pay("withhold") if after.asked == Asked.DIVIDEND else Pass())
        else:
            break
    return [fall.why for fall in _cost(state, after).falls if fall.why]


def could_surprise(state: State, actions: Sequence[Action], cost: Cost) -> bool:
    """Whether the cost goes beyond what the move itself says and what cannot be helped.

    Selling, issuing and withholding lower the price by their nature, so that alone is no surprise.
    """
    if cost.own_cash or any(fall.after == CLOSED for fall in cost.falls):
        return True
    if not cost.falls:
        return False
    pays = any(isinstance(action, Pay) and action.payout != "withhold" for action in actions)
    expected = certain_falls(state) + ([] if pays else [""])
    return any(fall.why not in expected for fall in cost.falls)
