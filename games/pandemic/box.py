"""What comes in a game's box: its cities and links, roles and Events, and the words for them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.pandemic.board import COLOURS, City
from games.pandemic.decks import EPIDEMIC
from games.vocabulary import Vocabulary


@dataclass(frozen=True)
class Card:
    name: str
    brief: str
    """Short enough for a menu."""
    text: str
    aliases: tuple[str, ...] = ()


class Box:
    def __init__(
        self,
        cities: Mapping[str, City],
        linked: Mapping[str, Sequence[str]],
        roles: Mapping[str, Card],
        events: Mapping[str, Card],
        diseases: Mapping[str, str] | None = None,
    ) -> None:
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
        return [card for group in self.by_colour(cards).values() for card in group]

    def hand_summary(self, cards: Iterable[str]) -> str:
        groups = self.by_colour(cards).items()
        return "; ".join(f"{', '.join(map(self.card_name, group))} ({kind})" for kind, group in groups) or "no cards"
