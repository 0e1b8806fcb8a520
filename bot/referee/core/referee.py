"""The one way in for a move: lock the game, ask the rules, store it all in one transaction."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial
from random import Random, SystemRandom
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.images import cache
from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.core.jobs import Jobs, compute, compute_briefly
from bot.referee.core.match import Match, Outdated
from bot.referee.core.request import current_request, outside_request
from bot.referee.core.update import MatchUpdate, Randomness, no_move
from bot.referee.core.writer import MatchWriter
from bot.referee.play.auto_moves import play_auto_move, stop_orders_due
from bot.referee.play.autocomplete import completions
from bot.referee.play.questions import Questions
from bot.referee.play.typed_moves import Unplayed, play_line, split_speaker
from bot.referee.timers.clocks import SYSTEM_CLOCK, Clock
from bot.referee.timers.outages import Outages
from config.settings import Settings
from games.interface import Choice, Line
from games.refusals import Refusal
from storage import games, log, orders
from storage.database import Database
from storage.games import GameRow
from storage.log import AUTOMATIC_KINDS, Entry, EntryKind
from storage.menus import Purpose, ShownQuestion

Result = TypeVar("Result")

RECENT_GAMES = 16
RECENT_SECONDS = 5
"""How long a snapshot's work is shared. Its menus would otherwise pile up while a player went on typing."""


class NoGame(Refusal):
    """Nobody has opened a game in this place."""


class NeedsConsent(Refusal):
    """An undo that the table could allow by a vote."""


@dataclass(frozen=True)
class Report:
    """The outcome of a player's request: the game afterwards, what happened in it, and any remark for them alone."""

    match: Match
    narration: list[Line]
    remark: str = ""
    short_remark: str = ""
    """The remark without the terms of any new order, for use above a list that gives them."""
    undone: bool = False
    """A move was taken back."""

    @property
    def changed_position(self) -> bool:
        return bool(self.narration) or self.undone

    @staticmethod
    def of(update: MatchUpdate, remark: str = "") -> "Report":
        return Report(update.match, history.narrate(update.match, update.entries), remark)


def true_randomness(_entry: int) -> Random:
    """Return chance from the operating system, as real games use."""
    return SystemRandom()


def seeded(seed: int) -> Randomness:
    """Return repeatable chance for tests and the terminal. A resumed game deals the same cards."""
    return lambda entry: Random(f"{seed}/{entry}")


async def _change(update: MatchUpdate, work: Callable[[MatchUpdate], Result]) -> Result:
    """Run work that changes an update, by `compute_briefly`. A second attempt starts from where the first did."""
    start = vars(update).copy()  # the values are immutable

    def attempt() -> Result:
        vars(update).update(start)
        return work(update)

    return await compute_briefly(attempt)


class Referee:
    """The one object through which front ends read and change games.

    It owns the database, the clock and a lock for each game, and it plays and undoes moves. Other features, such as
    `Lobbies`, `Votes` and `Notes`, are small classes that take a referee and use its `updating` or `transaction`.
    """

    def __init__(
        self, settings: Settings, clock: Clock = SYSTEM_CLOCK, randomness: Randomness = true_randomness
    ) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.questions = Questions(self.database)
        self.randomness = randomness
        self.clock = clock
        self.jobs = Jobs(settings.requests_per_minute, clock.monotonic)
        self.outages = Outages(self.database, clock)
        self.on_queued: Callable[[str], None] = lambda _: None
        """Called with a destination once something for it is safely stored."""
        self.on_mail_queued: Callable[[], None] = lambda: None
        self.mail_is_down: Callable[[], object] = lambda: False
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._recent: TTLCache[int, Match] = TTLCache(RECENT_GAMES, RECENT_SECONDS)

    def now(self) -> int:
        return int(self.clock())

    @property
    def remind_after(self) -> int:
        """The operator's default for the time before a first reminder, in seconds."""
        return int(self.settings.remind_after.total_seconds())

    def match_of(self, row: GameRow) -> Match:
        """Return a snapshot of a row that has just been loaded.

        One move loads its game several times, for the request and for the table's message. They share the rules' work.
        """
        match, earlier = Match(row), self._recent.get(row.id)
        if not (earlier and match.reuse(earlier)):
            self._recent[row.id] = match
        return match

    async def match(self, game: int) -> Match:
        """Load a game by its id, or raise NoGame."""
        async with self.database.reading() as session:
            if row := await games.load(session, game):
                return self.match_of(row)
        raise NoGame("I have no record of that game.")

    async def match_at(self, place: str) -> Match:
        """Load the game in this place, or the last one played there."""
        async with self.database.reading() as session:
            if row := await games.latest(session, place):
                return self.match_of(row)
        raise NoGame("There is no game here yet.")

    def lock(self, game: int) -> asyncio.Lock:
        return self._locks.setdefault(game, asyncio.Lock())

    @asynccontextmanager
    async def locked(self, game: int) -> AsyncIterator[Match]:
        """Hold a game's lock and yield the game. Afterwards, have whatever was queued for its table sent."""
        await self.outages.catch_up()
        async with self.lock(game):
            match = await self.match(game)
            yield match
        if destination := match.table.destination:
            self.on_queued(destination)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[MatchWriter]:
        """Open a transaction that changes a game, and yield its writer. It includes the request's receipt."""
        await self.outages.catch_up()
        request = current_request.get()
        async with self.database.transaction() as session:
            yield (writer := MatchWriter(session, self.now(), self.remind_after))
            if request and request.receipt:
                await request.receipt(session)
        if request:
            request.saved = True
        if writer.mail_queue.added:
            outside_request().run(self.on_mail_queued)

    @asynccontextmanager
    async def updating(self, game: int) -> AsyncIterator[MatchUpdate]:
        """Lock a game and yield an update. Unless the block raises, make any automatic moves and store it all."""
        async with self.locked(game) as match:
            async with self.database.reading() as session:
                stored_orders = await orders.in_game(session, game)
            yield (update := MatchUpdate(match, self.randomness, stored_orders, play_auto_move, warns=True))
            await _change(update, MatchUpdate.play_automatic)
            if update.entries:
                cache.prefetch(update.match)
            if update.match is not match or update.orders != stored_orders or update.announcements:
                async with self.transaction() as writer:
                    await writer.store(update)
                self._recent[game] = update.match

    async def move(
        self,
        caller: Caller,
        game: int,
        line: str,
        at_entry: int | None = None,
        check: Callable[[Match], object] = no_move,
        was_tried: bool = False,
    ) -> Report:
        """Play a typed line of moves, judged against the game as it is now.

        With `at_entry`, it is refused if the game has moved on since. `check` may refuse it, under the game's lock.
        Raises PrivateAnswer if it answers a question about an order or a try, unless it is a try's own line.
        """
        if not was_tried:
            await self.questions.must_be_a_move(await self.match(game), caller, line)
        async with self.updating(game) as update:
            check(update.match)
            if at_entry not in (None, update.match.entry_count):
                raise Outdated("The game has moved on since you tried that, so nothing was played.")
            last = await self.questions.last(update.match, caller)
            shown = {last.seat: last} if last and last.purpose == Purpose.MOVE and not at_entry else {}
            unplayed = await _change(update, partial(self._play_line, caller, line, shown))
            await self.questions.end_private(update.match, caller)
        return Report.of(update, str(unplayed or ""))

    def _play_line(
        self, caller: Caller, line: str, shown: dict[int, ShownQuestion], update: MatchUpdate
    ) -> Unplayed | None:
        seats, moves = self._speaking(update.match, caller, line)
        return play_line(update, sorted(seats, key=lambda seat: seat not in shown), moves, shown)

    async def answer(self, caller: Caller, game: int, move: str, decision: str | None, seat: int | None) -> Report:
        """Play a tapped move, if its decision is still open. With no seat, it is for all of the caller's."""

        def play(update: MatchUpdate) -> None:
            for own in update.match.answering(caller, decision, seat):
                if decision in (None, update.match.decision_id(own)):
                    for part in move.split(";"):  # a shortcut can be several moves
                        update.play(own, part.strip())

        async with self.updating(game) as update:
            await _change(update, play)
        return Report.of(update)

    async def undo(self, caller: Caller, game: int, at_entry: int | None = None) -> Report:
        """Take back the caller's last move. A button says which entry was the last when it was shown."""
        async with self.updating(game) as update:
            match = update.match
            seats = match.moving_seats(caller)
            if at_entry not in (None, match.entry_count):
                raise Outdated("The game has moved on since that button was shown, so nothing was undone.")
            entries = await self._last_move(match, seats)
            seat = entries[0].seat
            assert seat is not None
            update.take_back(seat, entries)
            await compute(stop_orders_due, update, seat)
        return replace(Report.of(update, f"Undone: {history.describe_move(match, entries)}"), undone=True)

    async def can_undo(self, match: Match, seats: list[int]) -> bool:
        try:
            match.require_running()
            await self._last_move(match, seats)
        except Refusal:
            return False
        return not match.paused

    async def _last_move(self, match: Match, seats: list[int]) -> list[Entry]:
        """Return the last move and the automatic ones after it, or refuse if these seats may not undo them."""
        async with self.database.reading() as session:
            entries = await log.back_to(
                session, match.id, match.row.head, history.RECENT, set(EntryKind) - {*AUTOMATIC_KINDS}
            )
        seat = entries[0].seat
        if seat is None:
            raise Refusal(
                "Nobody has moved yet, so there is nothing to undo."
                if entries[0].kind == EntryKind.SETUP
                else "Nobody has moved since the cards were reshuffled, so there is nothing to undo."
            )
        if seat not in seats and not (seats and seat in match.computers):
            raise NeedsConsent(
                f"The last move was by {match.names[seat]}. You can undo only until somebody else moves."
            )
        if entries[0].kind in (EntryKind.LAPSED, EntryKind.MODERATOR):
            raise NeedsConsent("That move was made for you, so you cannot undo it by yourself.")
        if revealing := next((entry for entry in entries if entry.revealed), None):
            if revealing.kind in (EntryKind.ORDER, EntryKind.PLANNED):
                raise NeedsConsent("A standing order has answered since, so your last move cannot be undone.")
            raise NeedsConsent("Your last move revealed hidden cards, so it cannot be undone.")
        return entries

    def complete(self, caller: Caller, match: Match, line: str) -> list[Choice]:
        """Return suggestions for a half-typed line, or none if it would be refused."""
        try:
            seats, moves = self._speaking(match, caller, line)
        except Refusal:
            return []
        named = line.removesuffix(moves).strip()
        found = completions(MatchUpdate(match, true_randomness), seats, moves)
        return [replace(choice, move=f"{named} {choice.move}".strip()) for choice in found]

    @staticmethod
    def _speaking(match: Match, caller: Caller, line: str) -> tuple[list[int], str]:
        """Return the seats that a line may move for, and the line without any name before it."""
        seats = match.moving_seats(caller) + match.lent
        named, moves = split_speaker(match, line)
        if named is not None and named not in seats:
            raise Refusal(f"You cannot move for {match.names[named]}: that seat is not yours.")
        return seats if named is None else [named], moves
