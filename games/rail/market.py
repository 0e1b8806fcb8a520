"""A stock market of one row."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Market:
    """The row of share prices, and where each company's marker is on it."""

    ladder: Sequence[int]
    """The prices, lowest first."""
    markers: tuple[tuple[str, int], ...] = ()
    """Each company and its price: dearest first and, at one price, from the top of the pile."""

    @property
    def order(self) -> list[str]:
        return [company for company, _ in self.markers]

    def price(self, company: str) -> int:
        return next(price for marker, price in self.markers if marker == company)

    def beside(self, price: int, spaces: int) -> int:
        """The price so many spaces to the right, stopping at either end."""
        return self.ladder[max(0, min(self.ladder.index(price) + spaces, len(self.ladder) - 1))]

    def with_marker(self, company: str, price: int) -> "Market":
        """Return the market with a company at this price, under any markers already there."""
        if (company, price) in self.markers:
            return self
        markers = (*self.without(company).markers, (company, price))
        return Market(self.ladder, tuple(sorted(markers, key=lambda marker: -marker[1])))

    def without(self, company: str) -> "Market":
        return Market(self.ladder, tuple(marker for marker in self.markers if marker[0] != company))
