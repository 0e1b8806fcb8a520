"""Orders in the form that the referee keeps, and which of a player's applies."""

from collections.abc import Sequence
from dataclasses import asdict

from games.orders import Ending, Obeyed, Order
from games.rail.orders.bidding import NoAuctions, Opening, Proxy
from games.rail.orders.consenting import Consenting, RefusingOffers
from games.rail.orders.operating import NoTrack, Running
from games.rail.orders.standing import Change, Standing
from games.rail.orders.stock import Buying, BuyingInOrder, Passing
from games.rail.orders.waterfall import MaximumBid, PassingAuction
from games.rail.state import Stage, State
from games.rail.title import Title

FORMAT = 1
KINDS: dict[str, type[Standing]] = {
    kind.kind: kind
    for kind in (
        *(Proxy, Opening, NoAuctions, MaximumBid, PassingAuction),
        *(Buying, BuyingInOrder, Passing, NoTrack, Running, Consenting, RefusingOffers),
    )
}
"""Where two could answer one decision, the earlier does."""


def written(standing: Standing, title: Title) -> Order:
    """Convert an order to the form that the referee stores."""
    return Order(standing.slot, standing.summary(title), {"format": FORMAT, "kind": standing.kind, **asdict(standing)})


def _read(order: Order) -> Standing:
    return KINDS[order.terms["kind"]](
        **{key: term for key, term in order.terms.items() if key not in ("format", "kind")}
    )


def gist(order: Order, title: Title) -> str:
    return _read(order).gist(title)


def review(order: Order, change: Change) -> Ending | None:
    if change.after.stage == Stage.OVER:
        return Ending("the game is over", expected=True)
    return _read(order).review(change)


def obey(orders: Sequence[Order], state: State) -> tuple[Order, Obeyed | Ending] | None:
    if state.stage == Stage.OVER or state.viewer != state.awaited:
        return None
    for order in sorted(orders, key=lambda order: list(KINDS).index(order.terms["kind"])):
        if answer := _read(order).obey(state):
            return order, answer
    return None
