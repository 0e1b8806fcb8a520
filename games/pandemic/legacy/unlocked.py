"""The part of a story that has been revealed. A player's view holds this, and never the whole story."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from games.pandemic.board import COLOURS
from games.pandemic.box import Box, Card
from games.pandemic.classic.board import CITIES
from games.pandemic.legacy.board import LINKS
from games.pandemic.legacy.story import format as fmt
from games.pandemic.legacy.story.blanks import filled
from games.pandemic.legacy.story.opening import OPENING, in_play_after, with_brought
from games.pandemic.legacy.story.packing import Story

T = TypeVar("T", bound=fmt.Thing)

CIVILIAN = fmt.Character(name="Civilian", brief="Has no ability, and is lost in any outbreak", slots=0)
CIVILIANS = tuple(f"civilian{number}" for number in range(1, 5))
"""A Civilian role for each seat. They must differ, because a move can name a player by their role."""
EVENT_ALIASES = {
    "government-grant": ("grant",),
    "one-quiet-night": ("quiet night", "oqn"),
    "resilient-population": ("resilient",),
}


@dataclass(frozen=True)
class ReadPassage:
    """A record that a card of the Legacy deck or a dossier was read, and in which month."""

    month: int
    card: int = -1
    """Its place in the Legacy deck, unless it is a dossier."""
    dossier: str = ""
    words: tuple[str, ...] = ()
    """What filled its blanks when it was read, so that it reads the same ever after."""

    def passage(self, script: fmt.Script) -> fmt.Passage:
        return script.dossier[self.dossier] if self.dossier else script.deck[self.card]

    def text(self, script: fmt.Script) -> str:
        return filled(self.passage(script).text, self.words)


@dataclass(frozen=True)
class StoryProgress:
    """How far the story has been read: the place in the deck, and the passages so far. It is never rewound."""

    place: int = 0
    heard: tuple[ReadPassage, ...] = ()
    players: int = 2
    """How many play the present game, or played the latest. Some rules and effects depend on it."""

    @property
    def opened(self) -> set[str]:
        """The ids of the dossiers that have been opened."""
        return {entry.dossier for entry in self.heard if entry.dossier}


class Chapter(NamedTuple):
    """The text of a passage that has been read, with its month."""

    month: int
    title: str
    text: str


class Unlocked:
    """The characters, Events, objectives and rules that a story has revealed, derived from its progress."""

    def __init__(self, script: fmt.Script, bookmark: StoryProgress) -> None:
        self.title, self.objectives_needed = script.title, script.objectives_needed
        things, added = OPENING | script.things(), dict(OPENING)
        self.known: dict[str, fmt.Thing] = OPENING | dict.fromkeys(CIVILIANS, CIVILIAN)
        """Everything revealed so far. Destroyed things stay, as they may still be in a hand or on a character."""
        self.chapters: list[Chapter] = []
        self.decision: fmt.Card | None = None
        """The card whose decision the group has yet to make."""
        opened = bookmark.opened
        for entry in bookmark.heard:
            added = in_play_after(passage := entry.passage(script), added, things)
            self.known |= with_brought({word: things[word] for word in passage.add}, things)
            self.chapters.append(Chapter(entry.month, passage.title, entry.text(script)))
            if isinstance(passage, fmt.Card) and passage.options and not opened & {one.open for one in passage.options}:
                self.decision = passage
        idle = [
            word for word, one in added.items() if isinstance(one, fmt.Rule) and bookmark.players not in one.players
        ]
        self.in_play = with_brought({word: thing for word, thing in added.items() if word not in idle}, things)
        self.stop = next((card for card in script.deck[bookmark.place :][:1] if card.stop), None)
        """The STOP card on top of the Legacy deck, if there is one. Everybody may read it."""
        self.objectives, self.structures = self.every(fmt.Objective), self.every(fmt.Structure)
        self.actions, self.cargo = self.every(fmt.Action), self.every(fmt.Cargo)
        self.rules = sorted(self.every(fmt.Rule).values(), key=lambda rule: rule.slot)
        self.lanes = [link for rule in self.rules for link in rule.lanes]
        self.flyways = [link for rule in self.rules for link in rule.flyways]
        self.closes = [link for rule in self.rules for link in rule.closes]
        self.stows_away = [colour for rule in self.rules for colour in rule.stows_away]
        self.festers = [colour for rule in self.rules for colour in rule.festers]
        self.lingers = [colour for rule in self.rules for colour in rule.lingers]
        self.cured_at_home = [colour for rule in self.rules for colour in rule.cured_at_home]
        self._traits: dict[tuple[str, ...], fmt.Traits] = {}

    def every(self, kind: type[T]) -> dict[str, T]:
        """Return the things of one kind that are in play, by id."""
        return {word: thing for word, thing in self.in_play.items() if isinstance(thing, kind)}

    def lookup(self, kind: type[T], word: str) -> T:
        """Return a revealed thing, which must be of this kind."""
        thing = self.known[word]
        assert isinstance(thing, kind)
        return thing

    def name(self, word: str) -> str:
        return "Research station" if word == fmt.STATION else self.known[word].name if word in self.known else word

    def traits(self, words: tuple[str, ...]) -> fmt.Traits:
        """Add up the traits of the rules and of a character, its upgrades and its scars, given their ids."""
        if words not in self._traits:
            things = (self.known[word] for word in words)
            parts = [astuple(one.traits) for one in things if isinstance(one, fmt.Character | fmt.Upgrade | fmt.Scar)]
            parts += (astuple(rule.traits) for rule in self.rules)
            totals: list[Any] = [any(v) if isinstance(v[0], bool) else sum(v) for v in zip(*parts, strict=True)]
            self._traits[words] = fmt.Traits(*totals)
        return self._traits[words]

    def _linked(self, extra: Iterable[tuple[str, ...]]) -> dict[str, list[str]]:
        links = {frozenset(link) for link in (*LINKS, *extra)} - {frozenset(link) for link in self.closes}
        linked: dict[str, list[str]] = {city: [] for city in CITIES}
        for link in links:
            for city in link:
                linked[city] += link - {city}
        return {city: sorted(others) for city, others in linked.items()}

    @cached_property
    def outbreak_links(self) -> Mapping[str, list[str]]:
        return self._linked(self.flyways)

    @cached_property
    def box(self) -> Box:
        def cards(kind: type[fmt.Described]) -> dict[str, Card]:
            return {
                word: Card(thing.name, thing.brief, thing.text or f"{thing.brief}.", EVENT_ALIASES.get(word, ()))
                for word, thing in self.known.items()
                if isinstance(thing, kind)
            }

        return Box(CITIES, self._linked(self.lanes), cards(fmt.Character), cards(fmt.Event))


@lru_cache(maxsize=128)
def box_of(unlocked: Unlocked, disease_names: tuple[str | None, ...]) -> Box:
    """Return the cities and cards in play, with the group's disease names, given in the order of `COLOURS`."""
    names = {colour: name for colour, name in zip(COLOURS, disease_names, strict=True) if name}
    return unlocked.box.with_disease_names(names) if names else unlocked.box


@lru_cache(maxsize=128)
def unlocked_by(story: Story, bookmark: StoryProgress) -> Unlocked:
    return Unlocked(story.script, bookmark)
