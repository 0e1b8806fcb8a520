"""A title: its components, its rules where titles differ, and the rounds and steps that it is played in."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from games.interface import Topic
from games.options import Option
from games.rail.actions import Lay, Payout
from games.rail.board import Board
from games.rail.hexes import Hex, Place
from games.rail.market import MarketGrid, Shift
from games.rail.rounds import Round, Rules, Step, nothing
from games.rail.seeds import draws
from games.rail.shares import TREASURY, Source
from games.rail.specs import CompanySpec, Limits, Phase, Private, TrainCard
from games.rail.tiles import Tile

if TYPE_CHECKING:
    from games.rail.building import Builder
    from games.rail.state import Company, State


class Variant(NamedTuple):
    """What a title's components and rules may depend on."""

    players: int = 4
    options: frozenset[tuple[str, str]] = frozenset()
    """The options that were changed from their defaults."""
    draw: int = 0
    """Which of the title's `random_set_ups` was drawn."""

    def has(self, option: Option, value: str) -> bool:
        return (option.key, value) in self.options


class Words(NamedTuple):
    """What the title's players call things."""

    director: str
    unsold: str
    """Where the shares that have never been sold are."""


class StockTurn(StrEnum):
    """When a player may sell, in a turn that has a purchase."""

    SELL_BUY = "sell, then buy"
    SELL_BUY_OR_BUY_SELL = "sell before or after buying, but not both"
    SELL_BUY_SELL = "sell, buy and sell again"


@dataclass(frozen=True)
class ShareRules:
    """How shares are bought and sold."""

    float_percent: int | None
    """With full capitalisation, how much must be sold before the bank pays the company for every share at par.

    With None, a company operates from the start, and is paid the market price for each share that it sells.
    """
    turn: StockTurn
    sale_objection: Callable[[State, Company], str | None]
    """Why no share of this company can be sold in a stock round yet."""
    price_after_sale: Callable[[int, bool], Shift]
    """By how many shares are sold, and whether by the director."""
    one_sale_a_turn: bool = False
    """Of each company."""
    sell_down_holdings: bool = False
    """A player who is over the holding limit must sell, like one who is over the certificate limit."""
    several_from: tuple[Source, ...] = ()
    """Where a player may buy several shares in a turn from, in the brown zone."""


@dataclass(frozen=True)
class DividendRules:
    """How earnings are paid out."""

    payouts: tuple[Payout, ...]
    company_is_paid_for: Source
    spaces_right: Callable[[int, int], int]
    """How far the price moves, by the dividend on one share and the share price."""
    include_privates: bool = False
    """A company's privates add to its earnings. Otherwise they pay its treasury as the round begins."""


@dataclass(frozen=True)
class TrackRules:
    """A title's own conditions on laying track. Fit, colour, supply and blocked hexes are the same in every title."""

    tile_objection: Callable[[Builder, Lay], str | None]
    """Why the builder may not use a tile that fits, in a hex that it reaches."""
    cost: Callable[[State, Lay], int]
    too_dear: Callable[[State, Lay], str | None]
    tiles_a_turn: int = 1
    hex_objection: Callable[[State, Hex], str | None] = nothing
    afterwards: Callable[[State, Tile, Lay], None] = nothing
    """What else follows from a lay, given the tile that it covered."""


class Fee(NamedTuple):
    """What a station costs."""

    amount: int
    reason: str = ""
    """Why it is that much, where that is not on the company's charter."""


@dataclass(frozen=True)
class BidRules:
    """How bids for privates go."""

    step: int = 5
    multiples_only: bool = False
    beaten_bids_tie_up_cash: bool = False


@dataclass(frozen=True)
class SiteNames:
    """What 18xx.games calls the title and its options."""

    title: str
    optional_rules: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Each of the site's names, with our option's key and value."""


@dataclass(frozen=True, eq=False, repr=False)
class Title:
    """One 18xx title, in one variant. It is a description, and the steps that it lists do the work."""

    build: Callable[[Variant], Title]
    """The title's own cached function, which made this and makes its other variants."""
    variant: Variant

    name: str
    full_name: str
    site: SiteNames
    length: str
    """How long a game takes at a move or two a day."""
    currency: str
    words: Words
    example: str
    """A turn, as it could be typed."""
    topics: Callable[[Title], Sequence[Topic]]
    options: tuple[Option, ...]

    board: Board
    market: MarketGrid
    limits: Mapping[int, Limits]
    """By the number of players."""
    phases: Mapping[int, Phase]
    trains: Mapping[str, TrainCard]
    """In order of sale."""
    companies: Mapping[str, CompanySpec]
    privates: Mapping[str, Private]
    """Those in this variant, in order."""

    shares: ShareRules
    dividends: DividendRules
    bids: BidRules
    track: TrackRules
    station_fee: Callable[[State, Place], Fee]

    open_game: Callable[[State], None]
    """Deal whatever is dealt, and begin the first round."""
    rounds: Mapping[str, Round]
    """By `Stage`."""
    interruptions: Sequence[Step]
    """The decisions that come before the turn's own step whenever they wait, most urgent first."""
    side_actions: Rules = field(default_factory=dict)
    """The actions that play never waits for, but accepts beside the step that it does wait for."""

    discards_in_operating_order: bool = False
    """Otherwise companies are asked to discard in the order that the title lists them."""
    closure_phase: int = 0
    """The phase that brings a closure round, if privates are auctioned and exchanged in stock rounds until then."""
    random_set_ups: int = 1
    citations: Mapping[str, str] = field(default_factory=dict)
    """The printed rule for each subject that refusals cite. Without one, they name the /rules topic."""
    other_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What else players call a hex, a company or a private."""

    def __reduce__(self) -> tuple[Callable[[Variant], Title], tuple[Variant]]:
        return self.build, (self.variant,)

    def for_game(self, players: int, options: Mapping[str, str], seed: int) -> Title:
        """Return the variant that a game is played in."""
        changed = {(key, value) for key, value in options.items()} - {(one.key, one.default) for one in self.options}
        return self.build(Variant(players, frozenset(changed), next(draws(seed)) % self.random_set_ups))

    def money(self, amount: int) -> str:
        return f"{self.currency}{amount}" if amount >= 0 else f"-{self.currency}{-amount}"

    def cite(self, subject: str) -> str:
        """Return where a rule is to be found, in brackets and after a space, to end a refusal's sentence."""
        return f" ({self.citations.get(subject) or f'rules topic: {subject}'})"

    def pile(self, source: str) -> str:
        """Name the place that shares are bought from."""
        return self.words.unsold if source == TREASURY else source

    @cached_property
    def cards(self) -> dict[str, TrainCard]:
        """The card that each train is a side of."""
        return {side: card for card in self.trains.values() for side in card.prices}

    @cached_property
    def last_phase(self) -> int:
        return max(self.phases)

    @cached_property
    def steps(self) -> dict[str, Step]:
        """Every step and interruption, by name."""
        in_turns = (step for one in self.rounds.values() for step in one.steps)
        return {step.name: step for step in (*in_turns, *self.interruptions)}

    @cached_property
    def actions(self) -> frozenset[type]:
        """Every kind of action that the title has."""
        return frozenset(self.side_actions).union(*(step.rules for step in self.steps.values()))
