"""A player in the middle of saying a move: what they know, and the words that they can use."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from games.interface import Names, seat_word
from games.pandemic.board import COLOURS
from games.pandemic.iberia.board import CITIES, DISEASES
from games.pandemic.iberia.cards import EVENTS, ROLES, by_colour, card_name, colour_of
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.position import View
from games.pandemic.iberia.state import State
from games.reader import Blank, Reader
from games.vocabulary import Vocabulary, squashed

Objection = Callable[[str], str | None]

_CITY_NAMES = {city.id: (city.name, *city.aliases) for city in CITIES.values()}
_EVENT_NAMES = {word: (event.name, *event.aliases) for word, event in EVENTS.items()}
CITY_WORDS = Vocabulary("city", _CITY_NAMES)
EVENT_WORDS = Vocabulary("Event", _EVENT_NAMES)
CARD_WORDS = Vocabulary("card", _CITY_NAMES | _EVENT_NAMES)
COLOUR_WORDS = Vocabulary("colour", {colour: (colour.title(), DISEASES[colour]) for colour in COLOURS})
ROLE_WORDS = Vocabulary("role", {word: (role.name, *role.aliases) for word, role in ROLES.items()})


@dataclass(frozen=True)
class Plan:
    """A legal move, read and ready to be carried out."""

    carry_out: Callable[[Play], None]
    affects: tuple[int, ...] = ()
    """Whose pawns or cards it moves, and so whose consent it needs."""
    wish: str = ""
    """For those asked, as in a Request."""


class Mover:
    def __init__(self, view: View, seat: int, names: Names, words: Reader) -> None:
        self.view = view
        self.state = view.state
        self.seat = seat
        self.names = names
        self.words = words
        self.player = view.state.players[seat]
        self.here = self.player.city
        self.hand = list(self.player.hand)
        """Without an Event that is being played."""

    def city(self, question: str, objection: Objection, if_none: str = "", among: Iterable[str] | None = None) -> Blank:
        return Blank(question, CITY_WORDS, objection, if_none, lambda city: cube_summary(self.state, city), among)

    def own_card(self, question: str, objection: Objection = lambda _: None, if_none: str = "") -> Blank:
        def unusable(card: str) -> str | None:
            return objection(card) if card in self.hand else f"You don't hold the {card_name(card)} card."

        return Blank(question, CARD_WORDS, unusable, if_none, card_kind, tidy(self.hand))

    def pay(self, objection: Objection, if_none: str = "") -> str:
        """A card from the hand, named by its city or, if that leaves no doubt, by its colour."""
        colours, _ = self.words.look(COLOUR_WORDS, exactly=True)
        if colours:
            self.words.skip(COLOUR_WORDS)

        def unusable(card: str) -> str | None:
            return (
                f"{card_name(card)} is not {colours[0]}."
                if colours and colour_of(card) != colours[0]
                else objection(card)
            )

        none_such = f"You hold no {colours[0]} card that would pay for that." if colours else if_none
        return self.words.pick_or_assume(self.own_card("Pay with which card?", unusable, none_such))

    def colours_after_cities(self) -> None:
        """Turn "red from Madrid" into "Madrid red"."""
        rest = [word for word in self.words.rest if word not in ("cube", "cubes")]
        for at in range(len(rest) - 2):
            if (
                rest[at] in COLOURS
                and rest[at + 1] in ("from", "in")
                and (length := CITY_WORDS.match(rest[at + 2 :])[1])
            ):
                rest[at : at + 2 + length] = ["from", *rest[at + 2 : at + 2 + length], rest[at]]
        self.words.rest = rest

    def someone(self, question: str, objection: Callable[[int], str | None], if_none: str = "") -> Blank:
        def where(role: str) -> str:
            return f"{ROLES[role].name} in {card_name(self.state.players[self.seat_of(role)].city)}"

        return Blank(question, self.player_words, lambda role: objection(self.seat_of(role)), if_none, where)

    @property
    def player_words(self) -> Vocabulary:
        return _player_words(tuple(player.role for player in self.state.players), tuple(self.names), self.seat)

    def seat_of(self, role: str) -> int:
        return [player.role for player in self.state.players].index(role)

    def cube_colour(self, city: str, taken: Iterable[tuple[str, str]] = ()) -> str:
        """Which of a city's cubes to remove, besides those that this move has already `taken`."""
        cubes, name = self.cubes_besides(city, taken), CITIES[city].name
        blank = Blank(
            f"Which colour in {name}?",
            COLOUR_WORDS,
            lambda colour: None if colour in cubes else f"{name} has no {colour} cube to remove.",
            f"{name} has no cubes to remove.",
            lambda colour: f"{cubes[colour]} there",
        )
        return self.words.pick_or_assume(blank)

    def cubes_besides(self, city: str, taken: Iterable[tuple[str, str]]) -> dict[str, int]:
        gone = list(taken)
        left = {colour: cubes - gone.count((city, colour)) for colour, cubes in self.state.cubes_in(city).items()}
        return {colour: cubes for colour, cubes in left.items() if cubes}


@lru_cache(maxsize=256)
def _player_words(roles: tuple[str, ...], names: tuple[str, ...], speaker: int) -> Vocabulary:
    """A player's word is their role: it reads well and outlasts a change of name."""
    known_as = {role: [ROLES[role].name, seat_word(seat)] for seat, role in enumerate(roles)}
    known_as[roles[speaker]] += ["me", "myself"]
    for role, name in zip(roles, names, strict=False):
        # A name such as "Sailor Madrid" would change the meaning of "sailor madrid".
        if not squashed(name).startswith(roles):
            known_as[role].append(name)
    return Vocabulary("player", known_as, dict(zip(roles, names, strict=False)))


def whoever(seat: int) -> str:
    """Stands for a player's name in a wish, which is stored."""
    return f"{{{seat}}}"


def tidy(cards: Iterable[str]) -> list[str]:
    return [card for group in by_colour(cards).values() for card in group]


def card_kind(card: str) -> str:
    return colour_of(card) or "Event"


def cube_summary(state: State, city: str) -> str:
    return ", ".join(f"{cubes} {colour}" for colour, cubes in state.cubes_in(city).items())
