"""Finding the quickest ways for the active player to move a pawn to other cities."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from typing import Any

from games.pandemic.mover import Mover, Plan


@dataclass(frozen=True)
class Leg:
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


@dataclass(frozen=True)
class Route:
    """Some legs in a row, of which at most one needs a card."""

    legs: tuple[Leg, ...]

    @property
    def cities(self) -> list[str]:
        """Where each leg ends."""
        return [leg.city for leg in self.legs]

    @property
    def actions(self) -> int:
        return sum(leg.actions for leg in self.legs)

    @property
    def card(self) -> str:
        return next((leg.card for leg in self.legs if leg.card), "")

    @property
    def harmful(self) -> bool:
        return any(leg.harm for leg in self.legs)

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
        self._legs: dict[str, list[Leg]] = {}

    @abstractmethod
    def legs_from(self, city: str) -> Iterable[Leg]:
        """List the legs that would be legal if the pawn stood there, the plainest ways first."""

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
        found_order, seen = count(), set()
        waiting = [(0, 0, next(found_order), 0, Route(()))]
        while waiting:
            actions, _, _, passed, route = heappop(waiting)
            city, card = route.legs[-1].city if route.legs else self.start, route.card
            if (key := (city, card, passed, frozenset(route.effects if by_effects else ()))) in seen:
                continue
            seen.add(key)
            if passed == len(via) and city != self.start:
                yield route
            if actions == most_actions:
                continue
            passed += bool(route.legs) and passed < len(via) and city == via[passed]
            if city not in self._legs:
                self._legs[city] = list(self.legs_from(city))
            for leg in self._legs[city]:
                if actions + leg.actions > most_actions or (leg.card and (card or leg.card not in cards)):
                    continue
                # Doubling back is never quicker, and would multiply the sets of effects.
                if via or leg.city not in (self.start, *route.cities):
                    longer = Route((*route.legs, leg))
                    harms = sum(bool(one.harm) for one in longer.legs)
                    heappush(waiting, (actions + leg.actions, harms, next(found_order), passed, longer))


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
