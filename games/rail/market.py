"""The stock market: a grid of prices, and the companies' markers on it."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple


class Zone(IntEnum):
    """A coloured part of the market. Each gives the freedom of those before it too."""

    NONE = 0
    YELLOW = 1
    """Shares do not count towards the certificate limit."""
    ORANGE = 2
    """A player may hold any part of the company."""
    BROWN = 3
    """A player may buy several shares in a turn."""


ZONE_LETTERS = {"y": Zone.YELLOW, "o": Zone.ORANGE, "b": Zone.BROWN}
CLOSED = 0
"""A company whose price falls to this closes."""


class Cell(NamedTuple):
    """One space of the market. Row 0 is the top, and column 0 the left."""

    row: int
    column: int
    price: int
    par: bool = False
    zone: Zone = Zone.NONE


class Shift(NamedTuple):
    """How far a marker moves. Negative numbers are left and down."""

    right: int = 0
    up: int = 0


def _read_cell(row: int, column: int, word: str) -> Cell:
    return Cell(row, column, int(word.rstrip("pyob")), word.endswith("p"), ZONE_LETTERS.get(word[-1], Zone.NONE))


class MarketGrid:
    """A title's market, written as rows of prices.

    A "p" after a price marks a par cell, and "y", "o" or "b" a zone. A "-" stands where a row has no cell.
    """

    def __init__(self, *rows: str) -> None:
        self.cells = {
            (row, column): _read_cell(row, column, word)
            for row, words in enumerate(rows)
            for column, word in enumerate(words.split())
            if word != "-"
        }
        self.rows = len(rows)
        self.columns = 1 + max(column for _, column in self.cells)
        pars = sorted((cell for cell in self.cells.values() if cell.par), key=lambda cell: cell.price)
        self.pars = {cell.price: cell for cell in pars}
        """The cell for each par price, lowest first."""

    def cell_priced(self, price: int) -> Cell:
        """Return the par cell with this price, or else the first cell that has it."""
        return self.pars.get(price) or next(cell for cell in self.cells.values() if cell.price == price)

    def shifted(self, cell: Cell, shift: Shift) -> Cell:
        """Return where a marker ends up. At the end of a row it goes up instead of right, or down instead of left."""
        way = 1 if shift.right > 0 else -1
        for _ in range(abs(shift.right)):
            cell = self.cells.get((cell.row, cell.column + way)) or self.cells.get((cell.row - way, cell.column), cell)
        way = 1 if shift.up > 0 else -1
        for _ in range(abs(shift.up)):
            cell = self.cells.get((cell.row - way, cell.column), cell)
        return cell


@dataclass(frozen=True)
class Market:
    """Where each company's marker is."""

    places: tuple[tuple[str, Cell], ...] = ()
    """In operating order: by price, then further right, then higher up, then first to arrive."""

    @cached_property
    def cells(self) -> dict[str, Cell]:
        return dict(self.places)

    @property
    def order(self) -> list[str]:
        return list(self.cells)

    @property
    def markers(self) -> list[tuple[str, int]]:
        """Each company and its price, in operating order."""
        return [(company, cell.price) for company, cell in self.places]

    def with_marker(self, company: str, cell: Cell) -> "Market":
        """Return the market with a company in this cell, behind any markers already there."""
        if (company, cell) in self.places:
            return self
        places = (*self.without(company).places, (company, cell))
        return Market(tuple(sorted(places, key=lambda place: (-place[1].price, -place[1].column, place[1].row))))

    def without(self, company: str) -> "Market":
        return Market(tuple(place for place in self.places if place[0] != company))
