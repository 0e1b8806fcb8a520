"""What is printed on a title's components: its privates, companies, trains and phases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from games.rail.abilities import Ability
from games.rail.hexes import Hex
from games.rail.routes import Runner

A = TypeVar("A", bound=Ability)
FIRST_PHASE = 2


class Limits(NamedTuple):
    """The figures that depend on the number of players."""

    starting_cash: int
    certificates: int
    bank: int
    """Before the players get their starting cash."""
    holding_percent: int = 60


@dataclass(frozen=True)
class Private:
    """A private company, as printed on its certificate."""

    symbol: str
    name: str
    face_value: int
    incomes: Sequence[int]
    """What it pays in each phase from the first. The last figure holds for all later ones."""
    abilities: tuple[Ability, ...] = ()

    # These are for a title whose privates are railways, which are auctioned in stock rounds and lay their own track.
    from_phase: int = FIRST_PHASE
    minimum_bid: int = 0
    start_price: int | None = None
    """The share price of a public company started with it, if one can be."""
    homes: Mapping[Hex, Sequence[int]] = field(default_factory=dict)
    """Its home hexes, each with the exits that the first tile there must have."""
    cities: Mapping[Hex, int] = field(default_factory=dict)
    """The stops in which it reserves a space."""

    def income(self, phase: int) -> int:
        return self.incomes[min(phase - FIRST_PHASE, len(self.incomes) - 1)]

    @cached_property
    def _by_kind(self) -> dict[type, Any]:
        return {type(ability): ability for ability in self.abilities}

    def ability(self, kind: type[A]) -> A | None:
        return self._by_kind.get(kind)


@dataclass(frozen=True)
class CompanySpec:
    """A public company, as printed on its charter."""

    symbol: str
    name: str
    colour: str
    """As "#rrggbb"."""
    station_costs: tuple[int, ...]
    """One for each of its stations, the home first. A title's station step may work out costs of its own."""
    home: Hex = ""
    """Empty if the player who starts it chooses."""
    home_stop: int | None = 0
    """None if it reserves the whole hex, and a city is chosen later."""
    size: int = 10
    """How many shares it starts with."""
    certificate: int = 2
    """How many shares the president's certificate stands for."""


@dataclass(frozen=True)
class Phase:
    """What a phase allows. Phases are numbered from 2, in order, whatever their names."""

    name: str
    newest_colour: str
    train_limits: Mapping[int, int]
    """By the number of shares that a company has. A company smaller than any of these grows as the phase begins."""
    operating_rounds: int
    companies_buy_privates: bool = False
    closes_privates: bool = False


@dataclass(frozen=True)
class TrainCard:
    """One kind of train card. A card with two sides is named by the first."""

    name: str
    prices: Mapping[str, int]
    """The price of each side."""
    runners: Mapping[str, Runner]
    """How each side runs."""
    count: int | None
    """None if they never run out."""
    phase: int
    """The phase that the first one sold starts."""
    wounded_in: int | None = None
    """The phase from which it earns half."""
    rusts_in: int | None = None
    rusts_on_sale: int | None = None
    """It rusts when so many of the last phase's trains have been sold."""
    on_sale_from: int | None = None
    """The phase from which the bank sells it even while earlier cards are left."""
    exported: bool = False
    """The title removes one from the bank after each set of operating rounds, while it is the next on sale."""
    trade_ins: Mapping[str, int] = field(default_factory=dict)
    """Its price when each of these trains is handed in."""


class Train(NamedTuple):
    """One train card, with one of its sides up."""

    name: str
    """The side that is up."""
    number: int
    """Its number among cards of its kind, in order of sale."""
