"""What a move would cost beyond the price on its face: the player's own cash, and falls in a share price."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.rail.abilities import LaysTiles, When
from games.rail.actions import Action, BuyTrain, Lay, Pass, Pay, PrivateLay
from games.rail.legal import forced_action, step_actions
from games.rail.market import CLOSED
from games.rail.rules import perform
from games.rail.state import Asked, Stage, State

KEEPS_ITS_MONEY = (Asked.TRACK, Asked.STATION, Asked.DIVIDEND, Asked.FREE_STATION, Asked.PRIVATE_TRACK)
"""The steps at which a company can do nothing, and so keep all its money for a train."""


class Fall(NamedTuple):
    """One drop of a company's price."""

    company: str
    after: int
    why: str
    """ "no train", "no earnings", or "" where it follows from a sale, an issue or the dividend."""


class Loss(NamedTuple):
    """Something other than money that a move would give up."""

    brief: str
    in_full: str


class Cost(NamedTuple):
    """What some actions cost, with whatever must follow them in the same turn."""

    own_cash: int
    """Paid by the player for a company's or a private's track or train."""
    falls: tuple[Fall, ...]
    price: int
    """The share price before the falls."""
    money: Callable[[int], str]
    loss: Loss | None = None

    @property
    def price_change(self) -> str:
        if not self.falls:
            return ""
        company, after, _ = self.falls[-1]
        return f"{company} closes" if after == CLOSED else f"price {self.money(self.price)} to {self.money(after)}"

    @property
    def brief(self) -> str:
        """The cost in a few words, for a button. Empty if there is none."""
        paid = f"you pay {self.money(self.own_cash)}" if self.own_cash else ""
        return ", ".join(filter(None, (paid, self.price_change, self.loss and self.loss.brief)))


def cost_of(state: State, actions: Sequence[Action]) -> Cost:
    """Play the actions, and any forced ones that follow in the same turn, on a copy, and return what they cost."""
    after = state.copy()
    for action in actions:
        perform(after, action)
    while _same_operating_turn(state, after) and (forced := forced_action(after)):
        perform(after, forced)
    return _cost(state, after)._replace(loss=_loss(state, after, actions))


def _loss(state: State, after: State, actions: Sequence[Action]) -> Loss | None:
    for fact in after.news:
        match fact:
            case {"kind": "bankrupt"}:
                sold = "Every share that you can sell is sold, the bank takes your cash"
                return Loss("ends the game", f"{sold}, and the game ends at once.")
            case {"kind": "share removed", "company": company, "instead": True}:
                last = f"That is the pool's last share of {company}, so it would leave the game"
                return Loss("you get no share", f"{last}. You would pay nothing and get nothing.")
    own_tiles = {one.hex for one in actions if isinstance(one, Lay) and not isinstance(one, PrivateLay)}
    for private, owner, power in state.powers(LaysTiles):
        usable = owner == state.turn.operator and power.when in (When.TRACK_STEP, When.ANY_STEP)
        untouched = private not in state.used_powers and state.tiles.keys().isdisjoint(power.hexes)
        if usable and untouched and own_tiles.intersection(power.hexes):
            lost = f"That is {owner}'s own tile, and after it {private}'s power could never be used"
            return Loss(f"loses {private}'s power", f'{lost}. To use the power, say "use {private}".')
    return None


def _same_operating_turn(state: State, after: State) -> bool:
    return after.stage == Stage.OPERATING and after.turn.number == state.turn.number


def _cost(state: State, after: State) -> Cost:
    own_cash, falls = 0, []
    for fact in after.news:
        match fact:
            case {"kind": "lay", "by": builder, "cost": cost} if (
                builder == state.turn.operator and builder not in state.companies
            ):
                own_cash += cost
            case {"helped": helped}:
                own_cash += helped
            case {"kind": "price", "company": company, "before": was, "after": price, "why": why} if price < was:
                falls.append(Fall(company, price, why))
            case {"kind": "company closed", "company": company}:
                falls.append(Fall(company, CLOSED, ""))
    if isinstance(offer := after.turn.request, BuyTrain):  # it is paid as soon as the seller agrees
        own_cash += max(0, offer.price - after.operating.cash)
    return Cost(own_cash, tuple(falls), state.price(falls[0].company) if falls else 0, state.title.money)


def certain_falls(state: State) -> list[str]:
    """Why a company that has no train will lose value this turn, whatever its director does."""
    if state.stage != Stage.OPERATING or state.turn.operator not in state.companies or state.operating.trains:
        return []
    after = state.copy()
    while _same_operating_turn(state, after):
        if after.asked == Asked.HOME_STATION:
            perform(after, next(step_actions(after)))
        elif forced := forced_action(after):
            perform(after, forced)
        elif after.asked in KEEPS_ITS_MONEY:
            perform(after, Pay("withhold") if after.asked == Asked.DIVIDEND else Pass())
        else:
            break
    return [fall.why for fall in _cost(state, after).falls if fall.why]


def could_surprise(state: State, actions: Sequence[Action], cost: Cost) -> bool:
    """Whether the cost goes beyond what the move itself says and what cannot be helped.

    Selling, issuing and withholding lower the price by their nature, so that alone is no surprise.
    """
    if cost.own_cash or cost.loss or any(fall.after == CLOSED for fall in cost.falls):
        return True
    if not cost.falls:
        return False
    pays = any(isinstance(action, Pay) and action.payout != "withhold" for action in actions)
    expected = certain_falls(state) + ([] if pays else [""])
    return any(fall.why not in expected for fall in cost.falls)
