"""Who holds a company's shares, and so who directs it.

A director is what many titles call a president. The code says "director", and messages use the title's word.
"""

from dataclasses import dataclass
from typing import Literal

Source = Literal["treasury", "pool"]
TREASURY: Source = "treasury"
"""The shares that have never been sold. With full capitalisation they are called the IPO."""
POOL: Source = "pool"
SOURCES = (TREASURY, POOL)
REMOVED: Literal["removed"] = "removed"
Holder = int | Source | Literal["removed"]
NOBODY = -1
"""The director of a company that has not been started."""


@dataclass(frozen=True)
class Shares:
    """Where one company's shares are: with the players, unsold, in the pool or out of the game."""

    held: tuple[int, ...]
    """How many each seat holds."""
    director: int
    treasury: int
    pool: int = 0
    certificate: int = 2
    """How many shares the director's certificate stands for."""
    removed: int = 0

    @property
    def size(self) -> int:
        return sum(self.held) + self.treasury + self.pool + self.removed

    @property
    def room_in_pool(self) -> int:
        return self.size // 2 - self.pool

    def percent(self, shares: int) -> int:
        return shares * 100 // self.size

    def certificates(self, seat: int) -> int:
        return self.held[seat] - self.certificate + 1 if seat == self.director else self.held[seat]

    def count(self, source: Source) -> int:
        return self.treasury if source == TREASURY else self.pool

    def moved(self, count: int, source: Holder, to: Holder) -> "Shares":
        """Return the shares after a transfer.

        A player who comes to hold more than the director takes over: of several, the nearest on their left.
        """
        piles: dict[Holder, int] = {TREASURY: self.treasury, POOL: self.pool, REMOVED: self.removed}
        held = list(self.held)
        for holder, change in ((source, -count), (to, count)):
            if isinstance(holder, int):
                held[holder] += change
            else:
                piles[holder] += change
        director = self.director
        if director != NOBODY and held[director] < max(held):
            director = max(((director + step) % len(held) for step in range(len(held))), key=held.__getitem__)
        return Shares(tuple(held), director, piles[TREASURY], piles[POOL], self.certificate, piles[REMOVED])

    def grown_to(self, size: int) -> "Shares":
        return Shares(self.held, self.director, self.treasury + size - self.size, self.pool, self.certificate)
