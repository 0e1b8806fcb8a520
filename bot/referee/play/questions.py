"""The last question that a person was shown, and keeping the answer to a private one out of the game.

A question is about a move, an order or a try. What is typed next answers it, unless it is worded as a move of its own.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate
from bot.referee.play.menu_replies import Parsed, expand_reply, is_offered, parse_partial, state_key
from bot.referee.play.preview import Preview, build_preview
from bot.referee.play.typed_moves import seats_meant, split_line, split_speaker
from games.interface import Menu, seat_word
from games.orders import TakesOrders
from games.refusals import NotUnderstood, Refusal
from games.text import quoted
from games.vocabulary import move_words
from storage import menus, seat_data
from storage.database import Database
from storage.menus import Purpose, ShownQuestion
from storage.seat_data import SeatData

SUBJECTS = {Purpose.ORDER: "a standing order", Purpose.TRY: "a try", Purpose.SANDBOX: "your sandbox"}


class PrivateAnswer(Refusal):
    """A line that was sent as a move answers a question about an order or a try. `line` is that order or try, whole."""

    def __init__(self, purpose: Purpose, line: str) -> None:
        super().__init__(f"That answers my question about {SUBJECTS[purpose]}, so nothing was played.")
        self.purpose = purpose
        self.line = line


class UnclearAnswer(Refusal):
    """A line that may have been meant for an order or a try, but cannot be taken for one."""


@dataclass(frozen=True)
class Questions:
    """Stores each person's last question in a game, and reads what they type against it."""

    database: Database

    async def last(self, match: Match, caller: Caller) -> ShownQuestion | None:
        async with self.database.reading() as session:
            return await menus.shown(session, match.id, match.seats_of(caller))

    async def keep(self, match: Match, caller: Caller, question: ShownQuestion) -> None:
        """Make this the caller's last question."""
        if seats := match.seats_of(caller):
            async with self.database.transaction() as session:
                await menus.save_shown(session, match.id, seats, question)

    async def about_move(self, match: Match, caller: Caller, seat: int, menu: Menu) -> None:
        """Note that a menu of moves was shown. A first menu needs no note, but it does end a private question."""
        if menu.so_far:
            await self.keep(match, caller, ShownQuestion(state_key(match, [seat]), menu.so_far, menu.numbered, seat))
        else:
            await self.end_private(match, caller)

    async def about_order(self, match: Match, caller: Caller, seat: int, so_far: str = "") -> None:
        """Note that the caller was last shown an order, or asked for the rest of one."""
        now = _private_moment(match, caller, numbered=False)
        await self.keep(match, caller, ShownQuestion(now, so_far, False, seat, Purpose.ORDER))

    async def about_try(self, match: Match, caller: Caller, tried: Preview, preview_id: int) -> None:
        """Note that the caller was last shown a try."""
        so_far, numbered = (tried.menu.so_far, tried.menu.numbered) if tried.menu else ("", False)
        now = _private_moment(match, caller, numbered)
        await self.keep(match, caller, ShownQuestion(now, so_far, numbered, tried.seat, Purpose.TRY, preview_id))

    async def about_sandbox(self, match: Match, caller: Caller) -> None:
        """Note that the caller was last shown their sandbox, so that a number from its menus is no real move."""
        now = _private_moment(match, caller, numbered=False)
        for seat in match.seats_of(caller)[:1] if match.decisions else ():
            await self.keep(match, caller, ShownQuestion(now, "", False, seat, Purpose.SANDBOX))

    async def end_private(self, match: Match, caller: Caller) -> None:
        """Forget the caller's last question if it was about an order or a try."""
        if (last := await self.last(match, caller)) and last.purpose != Purpose.MOVE:
            await self.forget(match, match.seats_of(caller))

    async def forget(self, match: Match, seats: Iterable[int]) -> None:
        async with self.database.transaction() as session:
            await menus.delete_shown(session, match.id, list(seats))

    async def must_be_a_move(self, match: Match, caller: Caller, line: str) -> None:
        """Raise PrivateAnswer or UnclearAnswer if the line may be the answer to a question about an order or a try."""
        if (last := await self.last(match, caller)) and last.purpose != Purpose.MOVE:
            question = await self._private(match, caller, last)
            await compute(question.must_be_a_move, line)

    async def is_answered_by(self, match: Match, caller: Caller, line: str) -> bool:
        """Return whether the line begins with the answer to the caller's last question about a move."""
        last, moves = await self.last(match, caller), split_line(line)
        if not (last and last.purpose == Purpose.MOVE and moves):
            return False
        return await compute(expand_reply, match, [last.seat], {last.seat: last}, moves[0]) != moves[0]

    async def whole_try(self, match: Match, caller: Caller, line: str) -> str:
        """Return a line that was typed as a try, joined to the last try if it answers that one's question."""
        last = await self.last(match, caller)
        if not (last and last.purpose == Purpose.TRY and last.so_far):
            return line
        question = await self._private(match, caller, last)
        if not (moves := await compute(question.answer_in, line)):
            return line
        if question.tried is None or (last.numbered and not question.current):
            raise Refusal("That answers a try that is out of date. Begin the try again.")
        return await compute(question.joined, moves)

    async def _private(self, match: Match, caller: Caller, last: ShownQuestion) -> "_PrivateQuestion":
        async with self.database.reading() as session:
            tries = await seat_data.of_seats(session, match.id, match.seats_of(caller), SeatData.PREVIEW)
        return _PrivateQuestion(match, caller, last, tries.get(last.trial))


def _private_moment(match: Match, caller: Caller, numbered: bool) -> str:
    """Return a key that changes when a private question goes out of date. Any move can change a try's numbers."""
    return f"@{match.entry_count}" if numbered else state_key(match, sorted(match.seats_of(caller)))


def _is_worded_as_a_move(match: Match, seat: int, words: str) -> bool:
    """Return whether the words begin with the name of a move that the seat could make, and read as that move."""
    menu = match.first_menu(seat)
    named = menu and any(move_words(words)[0] == choice.move.split()[0] for choice in menu.choices)
    return bool(named) and not isinstance(parse_partial(match.menu, seat, words), NotUnderstood)


def _is_verb(match: Match, seat: int, word: str) -> bool:
    """Return whether the word is any name for a move that the seat could begin, as "go" is for "drive"."""
    menu = parse_partial(match.menu, seat, word)
    return isinstance(menu, Menu) and len(menu.so_far.split()) == 1


@dataclass(frozen=True)
class _PrivateQuestion:
    """A question about an order or a try, in the game as it is now. Its methods belong off the event loop."""

    match: Match
    caller: Caller
    shown: ShownQuestion
    tried: str | None
    """The moves before the question in a try, if they are still kept."""

    @property
    def current(self) -> bool:
        lost = self.shown.purpose == Purpose.TRY and self.tried is None
        return not lost and self.shown.decision == _private_moment(self.match, self.caller, self.shown.numbered)

    def must_be_a_move(self, line: str) -> None:
        shown, subject = self.shown, SUBJECTS[self.shown.purpose]
        if not (shown.so_far or self.current) or not (moves := self.answer_in(line)):
            return
        if shown.so_far and self.current:
            raise PrivateAnswer(shown.purpose, self.joined(moves))
        spelling = self._as_a_move(moves[0])
        to_play = f' To play it for all to see, say "{spelling}".' if spelling else ""
        if shown.so_far:
            raise UnclearAnswer(
                f'{quoted(moves[0])} may be meant for {subject} that you began, "{shown.so_far} …", but the game has '
                f"moved on since, so I did nothing. If it was, begin that again.{to_play}"
            )
        if spelling:
            raise UnclearAnswer(f"I last showed you {subject}, so I did not play {quoted(moves[0])}.{to_play}")

    def answer_in(self, line: str) -> list[str]:
        """Return the line's moves if the first is an answer, and nothing if it is worded as a move of its own."""
        named, rest = split_speaker(self.match, line)
        moves = split_line(rest)
        return moves if moves and named in (None, self.shown.seat) and self._is_answer(moves[0]) else []

    def _is_answer(self, words: str) -> bool:
        match, so_far, first = self.match, self.shown.so_far, move_words(words)[0]
        if not first.isalpha():
            return True
        if not so_far:
            return False
        if is_offered(self._reading(so_far), words):
            return True
        seats = [*match.playing_seats(self.caller), *match.decisions]  # at a terminal, anybody may be typing
        if any(_is_worded_as_a_move(match, seat, words) for seat in seats):
            return False
        as_answer = self._reading(f"{so_far} {words}")
        fails_as_try = self.shown.purpose == Purpose.TRY and isinstance(as_answer, Refusal)
        if fails_as_try and any(_is_verb(match, seat, first) for seat in seats):
            return False
        if not isinstance(as_answer, NotUnderstood if self.current else Refusal):
            return True
        return isinstance(parse_partial(match.menu, seats[0], first), NotUnderstood)

    def joined(self, moves: list[str]) -> str:
        """Return the whole order or try that these moves complete, beginning with its seat."""
        shown = self.shown
        if shown.purpose == Purpose.ORDER:
            if len(moves) > 1:
                raise UnclearAnswer(f'I did nothing. First finish your order, "{shown.so_far} …", by itself.')
            return f"{seat_word(shown.seat)}: {shown.so_far} {moves[0]}"
        ahead = self._ahead
        asked = shown._replace(decision=state_key(ahead, [shown.seat]))
        move = expand_reply(ahead, [shown.seat], {shown.seat: asked}, moves[0])
        return ";".join([self.tried or "", f"{shown.so_far} {move}" if move == moves[0] else move, *moves[1:]])

    @cached_property
    def _ahead(self) -> Match:
        """The copy of the game in which the try's question was asked."""
        if self.tried is None:
            raise NotUnderstood("That try is no longer kept.")
        return build_preview(self.match, *seats_meant(self.match, self.caller, self.tried), self.shown.so_far).shown

    def _reading(self, words: str) -> Parsed:
        return parse_partial(self._menu, self.shown.seat, words)

    def _menu(self, seat: int, words: str) -> Menu | None:
        match = self.match
        if self.shown.purpose == Purpose.ORDER and isinstance(match.game, TakesOrders):
            return match.game.order_menu(match.view(seat), words, match.names)
        return self._ahead.menu(seat, words)

    def _as_a_move(self, words: str) -> str:
        """Return the standard spelling of the move that these words would play now, or "" if they would play none."""
        for seat in self.match.playing_seats(self.caller):
            with suppress(Refusal):
                (update := MatchUpdate(self.match, lambda _: Random(0))).play(seat, words)
                return update.entries[0].move
        return ""
