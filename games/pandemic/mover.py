"""Parsing the parts that many moves share: cities, cards, colours and players."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Generic

from games.interface import Names, seat_word
from games.move_parser import Argument, MoveParser
from games.pandemic.box import Box
from games.pandemic.position import View
from games.pandemic.state import S
from games.refusals import IllegalMove, NotUnderstood
from games.vocabulary import Vocabulary, squashed

Objection = Callable[[str], str | None]

# Patterns of optional words, as games.move_parser defines them.
TO = "back|over to|into"
IN = "in|at"
PAYING = "with|using|for|paying|paying_with|discarding|by_discarding|spending|by_spending"
CUBE = "cube|cubes|disease"
CUBE_FROM = f"a|one|1|another|the second {CUBE} from|in|at"
HERE = "here|this_city|my_city"


@dataclass(frozen=True)
class Plan:
    """A legal move, read and ready to be carried out."""

    carry_out: Callable[[Any], None]
    """Takes the game's own kind of Play."""
    affects: tuple[int, ...] = ()
    """Whose pawns or cards it moves, and so whose consent it needs."""
    wish: str = ""
    """What they are asked to allow, as in `Request.wish`."""
    actions: int = 1
    """What it costs, if it is an action."""
    aside: bool = False
    """Like an Event, it answers no decision."""

    def then(self, step: Callable[[Any], None]) -> "Plan":
        """Return this plan with one more step to carry out at its end."""

        def carry_out(play: Any) -> None:
            self.carry_out(play)
            step(play)

        return replace(self, carry_out=carry_out)


class Mover(Generic[S]):
    """A player whose move is being parsed: their view, their remaining words, and the arguments to read."""

    def __init__(self, view: View[S], seat: int, names: Names, words: MoveParser) -> None:
        self.view = view
        self.state: S = view.state
        self.box = view.state.box
        self.seat = seat
        self.names = names
        self.words = words
        self.player = view.state.players[seat]
        self.here = self.player.city
        self.hand = list(self.player.hand)
        """The player's cards, without an Event that is being played."""

    def fresh_copy(self) -> "Mover[S]":
        """Return the same player with nothing said, for trying whether a move could be finished."""
        return Mover(self.view, self.seat, self.names, MoveParser(""))

    def city(
        self, question: str, objection: Objection, if_none: str = "", among: Iterable[str] | None = None
    ) -> Argument:
        return Argument(question, self.box.city_words, objection, if_none, self.state.cube_summary, among)

    def far_city(
        self, question: str, objection: Objection, if_none: str = "", cost: Objection = lambda _: None
    ) -> Argument:
        """Return the argument for a destination that may be one of dozens, listed by what matters there."""
        arg = self.city(question, objection, if_none)
        if not self.words.for_menu:
            return arg
        among = sorted(self.box.cities, key=self.interest)
        return replace(arg, among=among, detail=lambda city: self.about(city, cost(city)), ranked=True)

    def _others_in(self, city: str) -> list[int]:
        return [seat for seat, player in enumerate(self.state.players) if player.city == city and seat != self.seat]

    def interest(self, city: str) -> tuple[int, ...]:
        """Return a sort key: most cubes first, then teammates and buildings, then cities whose card is in hand."""
        cubes = self.state.cubes_in(city).values()
        company = len(self._others_in(city)) + len(self.state.landmarks(city))
        return -max(cubes, default=0), -sum(cubes), -company, city not in self.hand

    def about(self, city: str, cost: str | None) -> str:
        """Describe a destination: "Red city · cubes: 2 red · 3 actions · hospital · Ben is there"."""
        cubes = self.state.cube_summary(city)
        parts = [f"{self.box.cities[city].colour.title()} city", f"cubes: {cubes}" if cubes else "no cubes", cost]
        there = (f"{self.names[seat]} is there" for seat in self._others_in(city))
        return " · ".join(filter(None, [*parts, *self.state.landmarks(city), *there]))

    def city_among(self, question: str, cities: Collection[str], rule: str) -> Argument:
        """Return the argument for one of these cities. `rule` is the objection to any other."""
        return self.city(question, lambda city: None if city in cities else rule, among=cities)

    def own_card(self, question: str, objection: Objection = lambda _: None, if_none: str = "") -> Argument:
        def unusable(card: str) -> str | None:
            return objection(card) if card in self.hand else f"You don't hold the {self.box.card_name(card)} card."

        return self.card(question, unusable, if_none, self.box.card_kind, self.box.tidy(self.hand))

    def card(
        self, question: str, objection: Objection, if_none: str, detail: Callable[[str], str], among: Iterable[str]
    ) -> Argument:
        return Argument(
            question, self.box.card_words, objection, if_none, detail, among, "a|the|my card|cards", "card|cards"
        )

    def pick_card(self, arg: Argument) -> str:
        """Read a card, which may be left out if only one would do.

        A player's name is never read as the start of a card's.
        """
        if not self.sees_a_player(arg.before):
            return self.words.pick_or_assume(arg)
        if len(legal := arg.legal()) != 1:
            raise self.words.asking(arg)
        return self.words.accept(arg, legal[0])

    def pick_city(self, arg: Argument) -> str:
        """Read a city, by its name or as "here"."""
        return self.words.accept(arg, self.here) if self.words.take(HERE, arg.before) else self.words.pick(arg)

    def skip_here(self, before: str = IN, *, bare: bool = True) -> bool:
        """Pass over a mention of the player's own city. Unless it may be `bare`, its name needs "in" or "at"."""
        words = self.words
        if words.take(HERE, before):
            return True
        return (bare or words.next_is("in", "at")) and words.skip(self.box.city_words, self.here, before=before)

    def skip_payment(self, card: str, *, bare: bool = False) -> bool:
        """Pass over "with the Lima card", for a move that can cost only that one. `bare` allows just "Lima"."""
        words = self.words
        led = bare or not words.sees(self.box.city_words)
        return led and words.skip(self.box.city_words, card, before=f"{PAYING} the|my", after="card")

    def named_disease(self) -> str | None:
        """Read the colour in "cure the blue disease", if one is named."""
        arg = Argument("", self.box.colour_words, before="for|on|with the|my", after="disease|cards")
        colours, length = self.words.look(arg, exactly=True)
        if colours:
            del self.words.rest[:length]
            self.words.take(arg.after)
        return colours[0] if colours else None

    def pay(self, objection: Objection, if_none: str = "") -> str:
        """Read a card to pay with, named by its city or, if that leaves no doubt, by its colour."""
        article = f"{PAYING} a|the|my"
        colours, _ = self.words.look(self.box.colour_words, exactly=True, before=article)
        if colours:
            self.words.skip(self.box.colour_words, before=article, after="card")

        def unusable(card: str) -> str | None:
            return (
                f"{self.box.card_name(card)} is not {colours[0]}."
                if colours and self.box.colour_of(card) != colours[0]
                else objection(card)
            )

        none_such = f"You hold no {colours[0]} card that would pay for that." if colours else if_none
        return self.pick_card(self.own_card("Pay with which card?", unusable, none_such).led_by(PAYING))

    def colours_after_cities(self, *, bare: bool = False) -> None:
        """Turn "red cube from Madrid" into "from Madrid red". If it may be `bare`, "red Madrid" is turned too."""
        rest, at = self.words.rest, 0
        while at < len(rest):
            colours, length = self.box.colour_words.match(rest[at:], exactly=True)
            tail = MoveParser("")
            tail.rest = rest[at + length :]
            tail.take(CUBE)
            if colours and (tail.take("from|in|at") or bare) and (length := tail.look(self.box.city_words)[1]):
                rest[at:] = ["from", *tail.rest[:length], colours[0], *tail.rest[length:]]
                at += length + 1
            at += 1

    def someone(self, question: str, objection: Callable[[int], str | None], if_none: str = "") -> Argument:
        """Return the argument for choosing a player. Its value is their role."""

        def where(role: str) -> str:
            return f"{self.box.roles[role].name} in {self.box.card_name(self.state.players[self.seat_of(role)].city)}"

        return Argument(
            question, self.player_words, lambda role: objection(self.seat_of(role)), if_none, where, None, "the", "pawn"
        )

    @property
    def player_words(self) -> Vocabulary:
        return _player_words(
            self.box, tuple(player.role for player in self.state.players), tuple(self.names), self.seat
        )

    def sees_a_player(self, before: str = "") -> bool:
        """Whether a player's whole name comes next, and no city's name is as long."""
        player = self.words.look(self.player_words, exactly=True, before=f"{before} the")[1]
        return player > self.words.look(self.box.city_words, exactly=True, before=f"{before} the")[1]

    def place_first(self) -> None:
        """Turn "with Porto to Vigo" round, so that what is paid is never taken for where to go."""
        words = self.words
        if words.next_is("with", "using", "paying") and not words.turn_round("to", "in", "region"):
            raise NotUnderstood(f'Say where first: "{words.move} PLACE {" ".join(words.rest[:3])}".')

    def set_out(self, start: str) -> None:
        """Check and pass over any mention of where a pawn starts from, so that its destination comes next."""
        words, cities = self.words, self.box.city_words
        if "from" in words.rest:
            at = words.rest.index("from")
            earlier, words.rest = words.rest[:at], words.rest[at + 1 :]
            if not (words.skip(cities, start) or (start == self.here and words.take(HERE))):
                raise IllegalMove(
                    f'That move must set out from {self.box.card_name(start)}. Say where to go, after "to".'
                )
            words.rest[:0] = earlier
        self.place_first()
        found, length = words.look(cities)
        if found == [start] and words.rest[length : length + 1] == ["to"]:
            del words.rest[:length]

    def destination(self, start: str, arg: Argument) -> str:
        """Read a city, or a player whose city is meant: "me" is never short for Mexico City."""
        words = self.words
        self.set_out(start)
        if not self.sees_a_player(TO):
            return self.pick_city(arg.led_by(TO))
        (role, *_), length = words.look(self.player_words, exactly=True, before=f"{TO} the")
        del words.rest[:length]
        words.take("city|pawn")
        return words.accept(arg, self.state.players[self.seat_of(role)].city)

    def seat_of(self, role: str) -> int:
        return [player.role for player in self.state.players].index(role)

    def cube_colour(self, city: str, taken: Iterable[tuple[str, str]] = ()) -> str:
        """Read which of a city's cubes to remove, besides those that this move has already `taken`."""
        cubes, name = self.cubes_besides(city, taken), self.box.card_name(city)
        arg = Argument(
            f"Which colour in {name}?",
            self.box.colour_words,
            lambda colour: None if colour in cubes else f"{name} has no {self.box.disease(colour)} cube to remove.",
            f"{name} has no cubes to remove.",
            lambda colour: f"{cubes[colour]} there",
        )
        return self.pick_colour(arg)

    def pick_colour(self, arg: Argument) -> str:
        """Read the colour of a cube, as in "a red cube". It may be left out if only one would do."""
        return self.words.pick_or_assume(replace(arg, before="for a|the", after=CUBE))

    def cubes_besides(self, city: str, taken: Iterable[tuple[str, str]]) -> dict[str, int]:
        gone = list(taken)
        left = {colour: cubes - gone.count((city, colour)) for colour, cubes in self.state.cubes_in(city).items()}
        return {colour: cubes for colour, cubes in left.items() if cubes}


@lru_cache(maxsize=32)
def _player_words(box: Box, roles: tuple[str, ...], names: tuple[str, ...], speaker: int) -> Vocabulary:
    """Return the names for each player, keyed by role, which reads well and outlasts a change of name."""
    known_as = {role: [box.roles[role].name, seat_word(seat)] for seat, role in enumerate(roles)}
    known_as[roles[speaker]] += ["me", "myself", "my pawn"]
    for role, name in zip(roles, names, strict=False):
        # A name such as "Sailor Madrid" would change the meaning of "sailor madrid".
        if not squashed(name).startswith(roles):
            known_as[role].append(name)
    return Vocabulary("player", known_as, dict(zip(roles, names, strict=False)))


def name_slot(seat: int) -> str:
    """Return the placeholder for a player's name in `Plan.wish`, which is stored."""
    return f"{{{seat}}}"
