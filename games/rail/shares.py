"""Who holds a company's shares, and so who directs it."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["treasury", "pool"]
TREASURY: Source = "treasury"
POOL: Source = "pool"
DIRECTORS_SHARES = 2
"""How many shares the director's certificate stands for."""


@dataclass(frozen=True)
class Shares:
    """Where one company's shares are: with the players, in its treasury or in the pool."""

    held: tuple[int, ...]
    """How many each seat holds."""
    director: int
    treasury: int
    pool: int = 0

    @staticmethod
    def of_new_company(size: int, director: int, players: int) -> "Shares":
        held = tuple(DIRECTORS_SHARES if seat == director else 0 for seat in range(players))
        return Shares(held, director, size - DIRECTORS_SHARES)

    @property
    def size(self) -> int:
        return sum(self.held) + self.treasury + self.pool

    @property
    def room_in_pool(self) -> int:
        return self.size // 2 - self.pool

    def percent(self, shares: int) -> int:
        return shares * 100 // self.size

    def certificates(self, seat: int) -> int:
        return self.held[seat] - (DIRECTORS_SHARES - 1) * (seat == self.director)

    def count(self, source: Source) -> int:
        return self.treasury if source == TREASURY else self.pool

    def moved(self, count: int, source: int | Source, to: int | Source) -> "Shares":
        """Return the shares after a transfer.

        A player who comes to hold more than the director takes over: of several, the nearest on their left.
        """
        piles: dict[int | Source, int] = {TREASURY: self.treasury, POOL: self.pool}
        piles.update(enumerate(self.held))
        piles[source] -= count
        piles[to] += count
        players = len(self.held)
        held = tuple(piles[seat] for seat in range(players))
        director = max(((self.director + step) % players for step in range(players)), key=held.__getitem__)
        return Shares(held, director, piles[TREASURY], piles[POOL])

    def grown_to(self, size: int) -> "Shares":
        return Shares(self.held, self.director, self.treasury + size - self.size, self.pool)
