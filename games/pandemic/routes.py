"""Finding the quickest ways for the active player to move a pawn to other cities."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from games.pandemic.mover import Mover, Plan

Progress = tuple[str, str, int, frozenset[str]]
"""Where a route has got to: its city, the card that it has used, how many waypoints it has passed, and its effects."""


class Leg(NamedTuple):
    """One ordinary move of a pawn, such as a drive or a direct flight."""

    move: str
    """As it would be typed by itself."""
    city: str
    actions: int = 1
    card: str = ""
    """The card that it needs, if any."""
    fare: str = ""
    """How that card is used, in words: "direct flight with the Paris card"."""
    benefit: str = ""
    harm: str = ""
    """What else happens on arrival, for better and for worse: "clears Chicago"."""


class Route(NamedTuple):
    """Some legs in a row, with their actions, the one card that they may need, and whether any does harm."""

    legs: tuple[Leg, ...]
    actions: int
    card: str
    harmful: bool

    @property
    def cities(self) -> list[str]:
        """Where each leg ends."""
        return [leg.city for leg in self.legs]

    @property
    def effects(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(effect for leg in self.legs for effect in (leg.benefit, leg.harm) if effect))


class Network(ABC):
    """The legs that one player could take from any city, by one game's rules."""

    def __init__(self, mover: Mover[Any], pawn: int | None = None) -> None:
        self.mover = mover
        self.pawn = mover.seat if pawn is None else pawn
        moved = mover.state.players[self.pawn]
        self.start = moved.city
        self.go = "go" if self.pawn == mover.seat else f"dispatch {moved.role} go"
        """The words that begin a journey of this pawn."""
        self._legs: dict[tuple[str, bool], list[Leg]] = {}

    @abstractmethod
    def legs_from(self, city: str, paying: bool = True) -> Iterable[Leg]:
        """List the legs that would be legal if the pawn stood there, the plainest ways first.

        Unless `paying`, it may leave out those that need a card.
        """

    @abstractmethod
    def read_leg(self, way: str, mover: Mover[Any]) -> Plan:
        """Read the words of a leg's move that follow its first, which is `way`."""

    def why_closed(self, city: str) -> str:
        """Say why no route at all leads to a city without a card."""
        return f"Every way to {self.mover.box.card_name(city)} costs cards. Go there one move at a time."

    def routes(
        self, most_actions: int, cards: Sequence[str] = (), via: Sequence[str] = (), *, by_effects: bool = True
    ) -> Iterator[Route]:
        """Yield, quickest first, the best route for each city, card and, if `by_effects`, set of effects.

        A route may use one of `cards`, and passes through the cities of `via` in order before its last leg.
        """
        found_order = count()
        first: Progress = (self.start, "", 0, frozenset())
        least = {first: (0, 0)}  # the actions and harms of the best route found to each
        waiting: list[tuple[int, int, int, Progress, tuple[Leg, ...]]] = [(0, 0, next(found_order), first, ())]
        while waiting:
            actions, harms, _, progress, legs = heappop(waiting)
            if least[progress] < (actions, harms):
                continue
            city, card, passed, effects = progress
            if passed == len(via) and city != self.start:
                yield Route(legs, actions, card, harms > 0)
            if actions == most_actions:
                continue
            passed += bool(legs) and passed < len(via) and city == via[passed]
            if (setting_out := (city, bool(cards) and not card)) not in self._legs:
                self._legs[setting_out] = list(self.legs_from(*setting_out))
            # Doubling back is never quicker, and would multiply the sets of effects.
            behind = () if via else (self.start, *(leg.city for leg in legs))
            for leg in self._legs[setting_out]:
                if leg.city in behind or (leg.card and (card or leg.card not in cards)):
                    continue
                adds = by_effects and (leg.benefit or leg.harm)
                effects_then = effects.union(filter(None, (leg.benefit, leg.harm))) if adds else effects
                further = leg.city, card or leg.card, passed, effects_then
                cost = actions + leg.actions, harms + bool(leg.harm)
                if cost[0] <= most_actions and (further not in least or cost < least[further]):
                    least[further] = cost
                    heappush(waiting, (*cost, next(found_order), further, (*legs, leg)))


def worth_choosing(routes: Sequence[Route]) -> list[Route]:
    """Keep, of routes to one city with one card or none, the quickest and, if all those do harm, one that does not."""
    quickest = [route for route in routes if route.actions == routes[0].actions]
    if any(not route.harmful for route in quickest):
        return [route for route in quickest if not route.harmful]
    return quickest + [route for route in routes if not route.harmful][:1]


def options(routes: Sequence[Route]) -> list[Route]:
    """Keep, of routes to one city, the free ones worth choosing and then the best for each card that is quicker."""
    free = worth_choosing([route for route in routes if not route.card])
    paid: dict[str, Route] = {}
    for route in routes:
        if route.card and (not free or route.actions < free[0].actions):
            paid.setdefault(route.card, route)
    return [*free, *paid.values()]
