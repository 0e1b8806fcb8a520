"""All of a story that has come out of the box. A view has this, and never the story."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from games.pandemic.board import COLOURS
from games.pandemic.box import Box, Card
from games.pandemic.classic.board import CITIES
from games.pandemic.legacy.board import LINKS
from games.pandemic.legacy.story import format as of
from games.pandemic.legacy.story.opening import OPENING, after, with_brought
from games.pandemic.legacy.story.packing import Story

T = TypeVar("T", bound=of.Thing)

CIVILIAN = of.Character(name="Civilian", brief="Has no ability, and is lost in any outbreak", slots=0)
CIVILIANS = tuple(f"civilian{number}" for number in range(1, 5))
"""One for each seat, as a role is also the word for its player."""
EVENT_ALIASES = {
    "government-grant": ("grant",),
    "one-quiet-night": ("quiet night", "oqn"),
    "resilient-population": ("resilient",),
}


@dataclass(frozen=True)
class ReadPassage:
    month: int
    card: int = -1
    """Its place in the Legacy deck, unless it is a dossier."""
    dossier: str = ""

    def passage(self, script: of.Script) -> of.Passage:
        return script.dossier[self.dossier] if self.dossier else script.deck[self.card]


@dataclass(frozen=True)
class StoryProgress:
    """How far the story has been read. It is never rewound."""

    place: int = 0
    heard: tuple[ReadPassage, ...] = ()


class Chapter(NamedTuple):
    month: int
    title: str
    text: str


class Unlocked:
    def __init__(self, script: of.Script, bookmark: StoryProgress) -> None:
        self.title, self.objectives_needed = script.title, script.objectives_needed
        things, added = OPENING | script.things(), dict(OPENING)
        self.known: dict[str, of.Thing] = OPENING | dict.fromkeys(CIVILIANS, CIVILIAN)
        """Destroyed things too, as they may still be in a hand or on a character."""
        self.chapters: list[Chapter] = []
        for heard in bookmark.heard:
            added = after(passage := heard.passage(script), added, things)
            self.known |= with_brought({word: things[word] for word in passage.add}, things)
            self.chapters.append(Chapter(heard.month, passage.title, passage.text))
        self.in_play = with_brought(added, things)
        self.stop = next((card for card in script.deck[bookmark.place :][:1] if card.stop), None)
        """On top of the Legacy deck, for all to read."""
        self.objectives, self.structures = self.every(of.Objective), self.every(of.Structure)
        self.actions, self.cargo = self.every(of.Action), self.every(of.Cargo)
        self.rules = sorted(self.every(of.Rule).values(), key=lambda rule: rule.slot)
        self._traits: dict[tuple[str, ...], of.Traits] = {}

    def every(self, kind: type[T]) -> dict[str, T]:
        """In play."""
        return {word: thing for word, thing in self.in_play.items() if isinstance(thing, kind)}

    def the(self, kind: type[T], word: str) -> T:
        thing = self.known[word]
        assert isinstance(thing, kind)
        return thing

    def name(self, word: str) -> str:
        return "Research station" if word == of.STATION else self.known[word].name if word in self.known else word

    def ruled(self, key: str) -> list[Any]:
        """What all the rules in play list under one key."""
        return [item for rule in self.rules for item in getattr(rule, key)]

    def traits(self, words: tuple[str, ...]) -> of.Traits:
        """Of a character with these upgrades and scars."""
        if words not in self._traits:
            parts = [getattr(self.known[word], "traits", of.Traits()) for word in words]
            total = {one.name: [getattr(part, one.name) for part in parts] for one in fields(of.Traits)}
            summed: dict[str, Any] = {
                name: any(each) if isinstance(getattr(of.Traits(), name), bool) else sum(each)
                for name, each in total.items()
            }
            self._traits[words] = of.Traits(**summed)
        return self._traits[words]

    def _linked(self, extra: Iterable[tuple[str, ...]]) -> dict[str, list[str]]:
        links = {frozenset(link) for link in (*LINKS, *extra)} - {frozenset(link) for link in self.ruled("closes")}
        linked: dict[str, list[str]] = {city: [] for city in CITIES}
        for link in links:
            for city in link:
                linked[city] += link - {city}
        return {city: sorted(others) for city, others in linked.items()}

    @cached_property
    def outbreak_links(self) -> Mapping[str, list[str]]:
        return self._linked(self.ruled("flyways"))

    @cached_property
    def box(self) -> Box:
        def cards(kind: type[of.Described]) -> dict[str, Card]:
            return {
                word: Card(thing.name, thing.brief, thing.text or f"{thing.brief}.", EVENT_ALIASES.get(word, ()))
                for word, thing in self.known.items()
                if isinstance(thing, kind)
            }

        return Box(CITIES, self._linked(self.ruled("lanes")), cards(of.Character), cards(of.Event))


@lru_cache(maxsize=128)
def box_of(unlocked: Unlocked, disease_names: tuple[str | None, ...]) -> Box:
    """The kit's box, with the group's name for each disease that has one. The names are in the order of `COLOURS`."""
    names = {colour: name for colour, name in zip(COLOURS, disease_names, strict=True) if name}
    return unlocked.box.with_disease_names(names) if names else unlocked.box


@lru_cache(maxsize=128)
def unlocked_by(story: Story, bookmark: StoryProgress) -> Unlocked:
    return Unlocked(story.script, bookmark)
