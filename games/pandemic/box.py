"""What comes in a game's box: its cities and links, roles and Events, and the words for them."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

from games.pandemic.board import COLOURS, City
from games.pandemic.decks import EPIDEMIC
from games.vocabulary import Vocabulary, plain_words


@dataclass(frozen=True)
class Card:
    """The name and rules of a role or an Event."""

    name: str
    brief: str
    """Short enough for a menu."""
    text: str
    aliases: tuple[str, ...] = ()


class ColourWords(Vocabulary):
    """The colours, some of whose diseases the players have named. Such a name must be typed whole."""

    def __init__(self, colours: Vocabulary, names: Mapping[str, str], taken: Sequence[Vocabulary]) -> None:
        labels = {colour: f"{names[colour]} ({colour})" if colour in names else colour.title() for colour in COLOURS}
        self._colours = colours

        def is_free(name: str) -> bool:
            """A disease called "Paris" or "2" must not change what those words mean in a move."""
            words = plain_words(name)
            named = any(other.match(words, exactly=True)[1] == len(words) for other in (colours, *taken))
            return bool(words) and not named and not words[0].isdecimal()

        typed = {colour: [name for name in [names.get(colour)] if name and is_free(name)] for colour in COLOURS}
        super().__init__("colour", typed, labels)

    def match(self, typed: Sequence[str], *, exactly: bool = False) -> tuple[list[str], int]:
        found, length = super().match(typed, exactly=True)
        return (found, length) if found else self._colours.match(typed, exactly=exactly)


class Box:
    """One game's fixed components, with the vocabularies that parse their names."""

    def __init__(
        self,
        cities: Mapping[str, City],
        linked: Mapping[str, Sequence[str]],
        roles: Mapping[str, Card],
        events: Mapping[str, Card],
        diseases: Mapping[str, str] | None = None,
    ) -> None:
        self.disease_names: Mapping[str, str] = {}
        self.cities, self.linked, self.roles, self.events = cities, linked, roles, events
        city_names = {city.id: (city.name, *city.aliases) for city in cities.values()}
        event_names = {word: (event.name, *event.aliases) for word, event in events.items()}
        self.city_words = Vocabulary("city", city_names)
        self.event_words = Vocabulary("Event", event_names)
        self.card_words = Vocabulary("card", city_names | event_names)
        self.role_words = Vocabulary("role", {word: (role.name, *role.aliases) for word, role in roles.items()})
        self.colour_words = Vocabulary(
            "colour", {colour: (colour.title(), diseases[colour] if diseases else colour) for colour in COLOURS}
        )

    def with_disease_names(self, names: Mapping[str, str]) -> "Box":
        """The same box, in which the diseases of these colours have the players' own names."""
        box = copy(self)
        box.disease_names = names
        box.colour_words = ColourWords(self.colour_words, names, (self.card_words, self.role_words))
        return box

    def disease(self, colour: str) -> str:
        """What to call a disease or its cubes: "red", or the name that the players gave it."""
        return self.disease_names.get(colour, colour)

    def the_disease(self, colour: str) -> str:
        """Return a disease's name to begin a sentence: "The red disease", or the name that the players gave it."""
        return self.disease_names.get(colour, f"The {colour} disease")

    def card_name(self, card: str) -> str:
        if card == EPIDEMIC:
            return "Epidemic"
        return (self.cities.get(card) or self.events[card]).name

    def colour_of(self, card: str) -> str | None:
        return self.cities[card].colour if card in self.cities else None

    def card_kind(self, card: str) -> str:
        return self.colour_of(card) or "Event"

    def by_colour(self, cards: Iterable[str]) -> dict[str, list[str]]:
        """The cards in a tidy order, under their colours and then under "event"."""
        groups: dict[str, list[str]] = {kind: [] for kind in (*COLOURS, "event")}
        for card in sorted(cards):
            groups[self.colour_of(card) or "event"].append(card)
        return {kind: group for kind, group in groups.items() if group}

    def tidy(self, cards: Iterable[str]) -> list[str]:
        """Return the cards sorted by colour and then by name, with Events last."""
        return [card for group in self.by_colour(cards).values() for card in group]

    def hand_summary(self, cards: Iterable[str]) -> str:
        groups = self.by_colour(cards).items()
        return "; ".join(f"{', '.join(map(self.card_name, group))} ({kind})" for kind, group in groups) or "no cards"
