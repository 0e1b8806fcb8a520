"""A player in the middle of saying a move: what they know, and the words that they can use."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic

from games.interface import Names, seat_word
from games.pandemic.board import COLOURS
from games.pandemic.box import Box
from games.pandemic.position import View
from games.pandemic.state import S
from games.reader import Blank, Reader
from games.refusals import IllegalMove
from games.vocabulary import Vocabulary, squashed

Objection = Callable[[str], str | None]


@dataclass(frozen=True)
class Plan:
    """A legal move, read and ready to be carried out."""

    carry_out: Callable[[Any], None]
    """Takes the game's own kind of Play."""
    affects: tuple[int, ...] = ()
    """Whose pawns or cards it moves, and so whose consent it needs."""
    wish: str = ""
    """For those asked, as in a Request."""
    actions: int = 1
    """What it costs, if it is an action."""
    aside: bool = False
    """Like an Event, it answers no decision."""


class Mover(Generic[S]):
    def __init__(self, view: View[S], seat: int, names: Names, words: Reader) -> None:
        self.view = view
        self.state: S = view.state
        self.box = view.state.box
        self.seat = seat
        self.names = names
        self.words = words
        self.player = view.state.players[seat]
        self.here = self.player.city
        self.hand = list(self.player.hand)
        """Without an Event that is being played."""

    def afresh(self) -> "Mover[S]":
        """The same player with nothing said, for trying whether a move could be finished."""
        return Mover(self.view, self.seat, self.names, Reader(""))

    def city(self, question: str, objection: Objection, if_none: str = "", among: Iterable[str] | None = None) -> Blank:
        return Blank(question, self.box.city_words, objection, if_none, self.state.cube_summary, among)

    def own_card(self, question: str, objection: Objection = lambda _: None, if_none: str = "") -> Blank:
        def unusable(card: str) -> str | None:
            return objection(card) if card in self.hand else f"You don't hold the {self.box.card_name(card)} card."

        return Blank(question, self.box.card_words, unusable, if_none, self.box.card_kind, self.box.tidy(self.hand))

    def pay(self, objection: Objection, if_none: str = "") -> str:
        """A card from the hand, named by its city or, if that leaves no doubt, by its colour."""
        colours, _ = self.words.look(self.box.colour_words, exactly=True)
        if colours:
            self.words.skip(self.box.colour_words)

        def unusable(card: str) -> str | None:
            return (
                f"{self.box.card_name(card)} is not {colours[0]}."
                if colours and self.box.colour_of(card) != colours[0]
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
                and (length := self.box.city_words.match(rest[at + 2 :])[1])
            ):
                rest[at : at + 2 + length] = ["from", *rest[at + 2 : at + 2 + length], rest[at]]
        self.words.rest = rest

    def someone(self, question: str, objection: Callable[[int], str | None], if_none: str = "") -> Blank:
        def where(role: str) -> str:
            return f"{self.box.roles[role].name} in {self.box.card_name(self.state.players[self.seat_of(role)].city)}"

        return Blank(question, self.player_words, lambda role: objection(self.seat_of(role)), if_none, where)

    @property
    def player_words(self) -> Vocabulary:
        return _player_words(
            self.box, tuple(player.role for player in self.state.players), tuple(self.names), self.seat
        )

    @property
    def sees_a_player(self) -> bool:
        """Next comes a player's whole name, and it is not also a city's."""
        words = self.words
        return (
            bool(words.look(self.player_words, exactly=True)[0])
            and not words.look(self.box.city_words, exactly=True)[0]
        )

    def destination(self, start: str, blank: Blank) -> str:
        """A city, or the one where a player is: "me" is never short for Mexico City."""
        words = self.words
        if words.next_is("from") and not words.skip(self.box.city_words, start):
            raise IllegalMove(f"The pawn sets out from {self.box.card_name(start)}, where it is.")
        words.place_first()
        found, length = words.look(self.box.city_words)
        if found == [start] and words.rest[length : length + 1] == ["to"]:
            del words.rest[:length]
        if words.drop("here"):
            return words.accept(blank, self.here)
        if not self.sees_a_player:
            return words.pick(blank)
        (role, *_), length = words.look(self.player_words, exactly=True)
        del words.rest[:length]
        return words.accept(blank, self.state.players[self.seat_of(role)].city)

    def seat_of(self, role: str) -> int:
        return [player.role for player in self.state.players].index(role)

    def cube_colour(self, city: str, taken: Iterable[tuple[str, str]] = ()) -> str:
        """Which of a city's cubes to remove, besides those that this move has already `taken`."""
        cubes, name = self.cubes_besides(city, taken), self.box.card_name(city)
        blank = Blank(
            f"Which colour in {name}?",
            self.box.colour_words,
            lambda colour: None if colour in cubes else f"{name} has no {colour} cube to remove.",
            f"{name} has no cubes to remove.",
            lambda colour: f"{cubes[colour]} there",
        )
        return self.words.pick_or_assume(blank)

    def cubes_besides(self, city: str, taken: Iterable[tuple[str, str]]) -> dict[str, int]:
        gone = list(taken)
        left = {colour: cubes - gone.count((city, colour)) for colour, cubes in self.state.cubes_in(city).items()}
        return {colour: cubes for colour, cubes in left.items() if cubes}


@lru_cache(maxsize=32)
def _player_words(box: Box, roles: tuple[str, ...], names: tuple[str, ...], speaker: int) -> Vocabulary:
    """A player's word is their role: it reads well and outlasts a change of name."""
    known_as = {role: [box.roles[role].name, seat_word(seat)] for seat, role in enumerate(roles)}
    known_as[roles[speaker]] += ["me", "myself"]
    for role, name in zip(roles, names, strict=False):
        # A name such as "Sailor Madrid" would change the meaning of "sailor madrid".
        if not squashed(name).startswith(roles):
            known_as[role].append(name)
    return Vocabulary("player", known_as, dict(zip(roles, names, strict=False)))


def whoever(seat: int) -> str:
    """Stands for a player's name in a wish, which is stored."""
    return f"{{{seat}}}"
