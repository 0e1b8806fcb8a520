"""The campaign file's format, as dataclasses whose fields are its keys. docs/campaign-files.md explains each."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeVar

from games.pandemic.classic.cards import CITY_WORDS, COLOUR_WORDS
from games.pandemic.legacy.board import MONTHS, MOST_OBJECTIVES, OBJECTIVES_NEEDED
from games.pandemic.legacy.story.schema import Id, Within

FORMAT = "turnpost-campaign"
VERSION = 2
MID_GAME = ("epidemic", "outbreak", "cure", "turn")
GAME_END, MONTH_END = "game end", "month end"
MONTH_WORDS = tuple(month.lower() for month in MONTHS)
STATION = "station"
"""Stands for research stations wherever a structure can be named."""

T = TypeVar("T")
Several = Annotated[tuple[T, ...], Within(0, 24)]
Word = Annotated[str, Id(), Within(1, 30)]
Name = Annotated[str, Within(1, 30)]
Text = Annotated[str, Within(1, 400)]
City = Annotated[str, CITY_WORDS]
Colour = Annotated[str, COLOUR_WORDS]
Link = Annotated[tuple[City, ...], Within(2, 2)]
Count = Annotated[int, Within(1, 12)]
Players = Annotated[tuple[Annotated[int, Within(2, 4)], ...], Within(1, 3)]
ANY_NUMBER = (2, 3, 4)
Month = Literal[
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]  # fmt: skip


@dataclass(frozen=True)
class Effect:
    """A one-off change, made by a card, dossier, win bonus or rule."""

    do: Literal["infect", "relieve", "place", "quiet night", "actions", "panic", "calm", "funding", "heal"]
    cities: Several[City] = ()
    count: Annotated[int, Within(-10, 10)] = 1
    what: Word = STATION
    players: Players = ANY_NUMBER


LASTING = ("panic", "calm", "funding", "heal")
"""The effects that outlive the game."""


@dataclass(frozen=True, kw_only=True)
class Thing:
    """Anything that a story can bring into play."""

    name: Name


@dataclass(frozen=True, kw_only=True)
class Described(Thing):
    """A thing with a one-line summary, and optionally a longer text."""

    brief: Annotated[str, Within(1, 70)]
    text: Text = ""


@dataclass(frozen=True, kw_only=True)
class Objective(Thing):
    """A goal that counts towards winning a month."""

    goal: Literal["cure", "eradicate", "build", "act", "deliver", "clear", "endure"]
    mandatory: bool = False
    count: Count = 1
    what: Word = STATION
    colours: Several[Colour] = ()
    cities: Several[City] = ()
    spread: bool = False
    outbreaks: Annotated[int, Within(0, 7)] = 7


@dataclass(frozen=True)
class Traits:
    """The abilities and handicaps of a character, upgrade, scar or rule. Those on one character are added together."""

    actions: Annotated[int, Within(-1, 1)] = 0
    hand_limit: Annotated[int, Within(-1, 2)] = 0
    cure_cards: Annotated[int, Within(-1, 1)] = 0
    looks_ahead: Annotated[int, Within(0, 3)] = 0
    keeps_flight_card: bool = False
    free_share: bool = False
    free_station: bool = False
    slow_treat: bool = False
    slow_flight: bool = False
    slow_share: bool = False
    treats_nearby: bool = False
    ignores_panic: bool = False
    resourceful: bool = False


@dataclass(frozen=True, kw_only=True)
class Rule(Thing):
    """A rule change. It replaces any earlier rule in its slot."""

    slot: Annotated[str, Id(), Within(1, 1)]
    text: Text
    brings: Several[Word] = ()
    each_game: Several[Effect] = ()
    lanes: Several[Link] = ()
    flyways: Several[Link] = ()
    closes: Several[Link] = ()
    stows_away: Several[Colour] = ()
    festers: Several[Colour] = ()
    lingers: Several[Colour] = ()
    cured_at_home: Several[Colour] = ()
    players: Players = ANY_NUMBER
    traits: Traits = Traits()
    """Every character has these."""


Power = Literal["lab", "shuttle", "heals", "calms", "contains", "grounds", "infects"]


@dataclass(frozen=True, kw_only=True)
class Structure(Thing):
    """A building, or a marker that follows a route, which gives its city powers."""

    powers: Several[Power] = ()
    costs: Literal["city card", "colour card", "any card", "nothing"] = "city card"
    supply: Annotated[int, Within(1, 8)] = 4
    lasting: bool = False
    route: Several[City] = ()
    shape: Literal["house", "tower", "drop", "leaf", "bird", "ship", "swirl"] = "house"


@dataclass(frozen=True, kw_only=True)
class Action(Thing):
    """An extra action that players can take."""

    does: Literal["nothing", "calm", "sweep", "send", "recover"] = "nothing"
    costs: Literal["city card", "colour card", "any card", "nothing"] = "nothing"
    at: Word = ""
    cities: Several[City] = ()
    once: Literal["", "a city", "a turn"] = ""


@dataclass(frozen=True, kw_only=True)
class Cargo(Thing):
    """Tokens that pawns load and deliver."""

    cities: Annotated[tuple[City, ...], Within(1, 8)]
    to: Several[City] = ()
    fragile: bool = False


@dataclass(frozen=True, kw_only=True)
class Scar(Described):
    """A handicap that a character takes in an outbreak."""

    traits: Traits


@dataclass(frozen=True, kw_only=True)
class Upgrade(Described):
    """An ability that the group can give a character after a game."""

    traits: Traits
    stickers: Count = 2


@dataclass(frozen=True, kw_only=True)
class Character(Described):
    """A role that a player can take."""

    traits: Traits = Traits()
    slots: Annotated[int, Within(0, 4)] = 2


@dataclass(frozen=True, kw_only=True)
class Event(Described):
    """An Event card, or an Event sticker for City cards."""

    does: Literal[
        "airlift", "forecast", "grant", "quiet night", "resilience",
        "actions", "cards for actions", "remove cubes", "cards for cubes", "calm", "recover",
    ]  # fmt: skip
    count: Annotated[int, Within(1, 4)] = 1
    stickers: Annotated[int, Within(0, 12)] = 0
    """How many stickers of it can be taken as upgrades. An Event that has any is unfunded."""


@dataclass(frozen=True, kw_only=True)
class Bonus(Thing):
    """A month's reward for winning the month before."""

    month: Month
    effects: Annotated[tuple[Effect, ...], Within(1, 4)]


@dataclass(frozen=True, kw_only=True)
class Passage:
    """A piece of story, with the changes that reading it makes."""

    title: Name = ""
    text: Text = ""
    destroy: Several[Word] = ()
    add: Several[Word] = ()
    effects: Several[Effect] = ()
    open: Several[Word] = ()


@dataclass(frozen=True, kw_only=True)
class Option:
    """One answer to a card's decision, and the dossier that it opens."""

    label: Annotated[str, Within(1, 40)]
    open: Word


MOST_OPTIONS = 3


@dataclass(frozen=True, kw_only=True)
class Card(Passage):
    """A card of the Legacy deck: either a STOP or a passage to read."""

    stop: Literal["", "epidemic", "outbreak", "cure", "turn", "game end", "month end", Month] = ""
    count: Annotated[int, Within(1, 25)] = 1
    only: Literal["", "won", "lost", "someone lost", "nobody lost", "city fallen", "no city fallen"] = ""
    after: Several[Word] = ()
    """It is read only if all these dossiers have been opened."""
    options: Annotated[tuple[Option, ...], Within(2, MOST_OPTIONS)] = ()


@dataclass(frozen=True, kw_only=True)
class Dossier(Passage):
    """A sealed passage that is opened by another passage, or after some number of losses."""

    package: bool = False
    after_losses: Annotated[int, Within(0, 24)] = 0


ById = Annotated[dict[Word, T], Within(0, 100)]
Needed = Annotated[tuple[Annotated[int, Within(1, MOST_OBJECTIVES)], ...], Within(1, len(MONTHS))]
KINDS = ("objective", "rule", "structure", "action", "cargo", "character", "upgrade", "scar", "event", "bonus")
BROUGHT = ("structure", "action", "cargo")
"""The kinds of thing that enter and leave play with a rule."""


@dataclass(frozen=True, kw_only=True)
class Contents:
    """The things that a file defines, by kind and id."""

    objective: ById[Objective] = field(default_factory=dict)
    rule: ById[Rule] = field(default_factory=dict)
    structure: ById[Structure] = field(default_factory=dict)
    action: ById[Action] = field(default_factory=dict)
    cargo: ById[Cargo] = field(default_factory=dict)
    character: ById[Character] = field(default_factory=dict)
    upgrade: ById[Upgrade] = field(default_factory=dict)
    scar: ById[Scar] = field(default_factory=dict)
    event: ById[Event] = field(default_factory=dict)
    bonus: ById[Bonus] = field(default_factory=dict)

    def things(self) -> dict[str, Thing]:
        return {word: thing for kind in KINDS for word, thing in getattr(self, kind).items()}


@dataclass(frozen=True, kw_only=True)
class Script(Contents):
    """A whole campaign file."""

    format: str
    version: int
    title: Annotated[str, Within(1, 60)]
    objectives_needed: Needed = OBJECTIVES_NEEDED
    deck: Annotated[tuple[Card, ...], Within(1, 300)]
    dossier: ById[Dossier] = field(default_factory=dict)


def kind_of(thing: Thing) -> str:
    return type(thing).__name__.lower()
