"""A game's log as moves and rounds, and the game as it stood after any of them.

Earlier positions come from the stored deltas and never from the rules, so a change to the rules cannot alter them.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from bot.referee.core import history
from bot.referee.core.jobs import compute
from bot.referee.core.match import NOT_RUNNING, Match
from games.checkpoints import checkpoint
from games.interface import LogEvent
from games.refusals import Ambiguous, NotUnderstood, Refusal
from games.text import listed, quoted
from games.vocabulary import plain_words, squashed
from storage import log
from storage.database import Database
from storage.delta import patched
from storage.games import Status
from storage.log import Entry, EntryKind

MOVE_NUMBER = re.compile(r"(?i)\s*(?:move\s*)?[#`]?(\d{1,9})[`.:\s]*")
ENDS = {"start": min, "end": max}


@dataclass(frozen=True)
class LoggedMove:
    """One line of the log: an entry, with any automatic ones that only finish it."""

    entries: list[Entry]
    at: int
    round: str
    """The game's `stage` in which it was made."""
    undone: bool

    @property
    def number(self) -> int:
        return self.entries[0].number

    @property
    def stands(self) -> bool:
        """Whether it is part of the game as played, which an undo itself is not."""
        return not self.undone and self.entries[0].kind not in (EntryKind.UNDO, EntryKind.REWIND)


class Timeline:
    """A game's log, with the position after each entry that stands.

    A moment in the game is the number of the last entry before it. Given a number to keep `near`, it has only the
    moves and rounds within a few pages of that. Use this class off the event loop.
    """

    def __init__(self, match: Match, timed_entries: Iterable[tuple[Entry, int]], near: int = 0) -> None:
        self.match = match
        every = {entry.number: (entry, at) for entry, at in timed_entries}
        number, position = match.row.head, match.row.position
        self._positions: dict[int, Any] = {number: position}  # they share all that a move left unchanged
        while number in every and (entry := every[number][0]).follows:
            number, position = entry.follows, patched(position, entry.reverse_delta)
            self._positions[number] = position
            checkpoint()
        # An automatic entry may belong with the one before it, so the log is never cut there.
        cuts = [number for number, (entry, _) in every.items() if entry.kind != EntryKind.AUTOMATIC] or [0]
        beyond = [number for number in cuts if near and number > near][history.RECENT :]
        self._end = beyond[0] if beyond else match.entry_count + 1
        self._log = {number: timed for number, timed in every.items() if cuts[0] <= number < self._end}

    def after(self, number: int) -> Match:
        """Return the game as it stood just after this entry, with today's seats and no clocks or vote.

        Its position includes the hidden cards, so show only its views. It must never be stored.
        """
        row = replace(self.match.row, position=self._positions[number], head=number, entries=number)
        status = row.status if number == self.match.row.head else Status.PLAYING
        return Match(replace(row, status=status, paused=False, waits={}, vote={}))

    @cached_property
    def rounds(self) -> dict[str, int]:
        """The moment at which each round began, by its name, in order."""
        numbers = sorted(number for number in self._positions if number < self._end)
        name = cache(lambda index: self.after(numbers[index]).stage)

        def beginnings(low: int, high: int) -> list[int]:
            """Search by halving, since loading a position is the slow part."""
            checkpoint()
            if name(low) == name(high):
                return []
            middle = (low + high) // 2
            return [high] if middle == low else beginnings(low, middle) + beginnings(middle, high)

        return {name(index): numbers[index] for index in (0, *beginnings(0, len(numbers) - 1))}

    @cached_property
    def moves(self) -> list[LoggedMove]:
        """Every line of the log, undone or not."""
        moves: list[LoggedMove] = []
        beginning, current = {number: name for name, number in self.rounds.items()}, next(iter(self.rounds))
        for number, (entry, at) in self._log.items():
            undone = number not in self._positions and entry.kind not in (EntryKind.UNDO, EntryKind.REWIND)
            last = moves[-1] if moves and (moves[-1].round, moves[-1].undone) == (current, undone) else None
            if last and self._finishes(last.entries[0], entry):
                last.entries.append(entry)
            else:
                moves.append(LoggedMove([entry], at, current, undone))
            current = beginning.get(number, current)
        return moves

    def _finishes(self, move: Entry, entry: Entry) -> bool:
        """Return whether an entry is automatic, and tells of no action by another player or company than the move's."""
        if entry.kind != EntryKind.AUTOMATIC:
            return False
        if self.companies([entry])[:1] not in ([], self.companies([move])[:1]):
            return False
        checkpoint()
        own = ("", "" if move.seat is None else self.match.names[move.seat])
        return entry.seat == move.seat or all(line.player in own for line in history.narrate(self.match, [entry])[:1])

    def companies(self, entries: Iterable[Entry]) -> list[str]:
        """Return the companies that these entries concern."""
        return self.match.game.companies_in([event for entry in entries for event in entry.log_events])

    def events_until(self, moment: int) -> list[LogEvent]:
        """Return the events of the entries that stand, up to a moment."""
        standing = (move.entries for move in self.moves if move.stands)
        return [event for entries in standing for one in entries if one.number <= moment for event in one.log_events]

    @property
    def all_companies(self) -> list[str]:
        return sorted(self.companies(entry for entry, _ in self._log.values()))

    @cached_property
    def moments(self) -> dict[int, LoggedMove]:
        """The moves that stand, by the moment just after each."""
        return {move.entries[-1].number: move for move in self.moves if move.stands}

    def text(self, move: LoggedMove) -> str:
        """Return a move in words, which say so if it was undone."""
        text = history.describe_move(self.match, move.entries)
        return f"Undone: {text}" if move.undone else text

    def round_called(self, words: str) -> str:
        """Return the name of the round that was typed, as "OR 2.1", "or2.1" or "operating round 2.1", or refuse."""
        letters, numbers = _name_parts(words)
        exact, partly = [], []
        for name in self.rounds:
            its_letters, its_numbers = _name_parts(name)
            if numbers != its_numbers:
                continue
            if "".join(its_letters) in ("".join(letters), "".join(word[0] for word in letters)):
                exact.append(name)
            elif (letters or numbers) and "".join(its_letters).endswith("".join(letters)):
                partly.append(name)
        if len(found := exact or partly) > 1:
            raise Ambiguous(f"{quoted(words)} could be {listed(found, 'or', most=6)}. Which do you mean?")
        if not found:
            first, *later = self.rounds
            span = f"Its rounds go from {first} to {later[-1]}." if later else f"It is still in {first}."
            raise NotUnderstood(f"This game has had no round called {quoted(words)}. {span}")
        return found[0]

    def moment(self, words: str) -> int:
        """Return the moment that was typed: just after a move's number, as a round began, "start" or "end"."""
        if squashed(words) in ENDS:
            return ENDS[squashed(words)](self.moments)
        if not (typed := MOVE_NUMBER.fullmatch(words)):
            number = self.rounds[self.round_called(words)]
        elif (number := int(typed[1])) not in self._log:
            raise Refusal(f"The log has no move {number}. Its numbers go from 1 to {self.match.entry_count}.")
        elif number not in self._positions:
            raise Refusal(f"Number {number} in the log is an undo, or was undone. Pick a move that still stands.")
        return min(moment for moment in self.moments if moment >= number)


def _name_parts(name: str) -> tuple[list[str], list[str]]:
    """Return the words and the numbers in a round's name, however they are spaced."""
    text = " ".join(plain_words(name))
    return re.findall(r"[^\W\d]+", text), re.findall(r"\d+", text)


async def load_timeline(database: Database, match: Match, near: int = 0) -> Timeline:
    """Load a game's timeline: all of it, or only a few pages on each side of the entry numbered `near`."""
    if match.row.position is None:
        raise Refusal(NOT_RUNNING[match.status])
    async with database.reading() as session:
        entries = await log.timed(session, match.id, near, history.RECENT, match.entry_count)
    return await compute(Timeline, match, entries, near)


async def find_moment(database: Database, match: Match, words: str) -> tuple[Timeline, int]:
    """Return the moment that a typed move number or round means, with the timeline around it, or refuse.

    `timeline.after(moment)` is then the game as it stood.
    """
    typed = MOVE_NUMBER.fullmatch(words)
    timeline = await load_timeline(database, match, int(typed[1]) if typed else 0)
    return timeline, await compute(timeline.moment, words)
