"""The one way in for a move: lock the game, ask the rules, store it all in one transaction."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from weakref import WeakSet, WeakValueDictionary

from bot.referee import easel, history
from bot.referee.clocks import SYSTEM_CLOCK, Clock
from bot.referee.jobs import Jobs, compute
from bot.referee.line import completions, play_line, speaker
from bot.referee.outages import Outages
from bot.referee.questions import Questions
from bot.referee.run import Randomness, Run, nobody
from bot.referee.sitting import Caller, Outdated, Sitting
from bot.referee.stand_ins import stand_in, stop_orders_due
from bot.referee.storing import Clerk
from config.settings import Settings
from games.interface import Choice, Line
from games.refusals import Refusal
from storage import games, log, orders
from storage.database import Database, Session
from storage.log import SET_OFF, Entry, Kind
from storage.notes import Purpose


class NoGame(Refusal):
    """Nobody has opened a game in this place."""


class NeedsConsent(Refusal):
    """An undo that the table could allow by a vote."""


@dataclass(frozen=True)
class Report:
    """What to tell whoever moved."""

    sitting: Sitting
    account: list[Line]
    remark: str = ""
    short_remark: str = ""
    """The remark without the terms of any new order, for use above a list that gives them."""

    @staticmethod
    def of(run: Run, remark: str = "") -> "Report":
        return Report(run.now, history.account(run.now, run.entries), remark)


def true_randomness(_entry: int) -> Random:
    return SystemRandom()


def seeded(seed: int) -> Randomness:
    """For tests and the terminal. It depends on the log alone, so a resumed game deals the same cards."""
    return lambda entry: Random(f"{seed}/{entry}")


class Referee:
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
        self.on_owed: Callable[[str], None] = lambda _: None
        """Called with a destination once something for it is safely stored."""
        self.on_mail_owed: Callable[[], None] = lambda: None
        self.mail_is_down: Callable[[], object] = lambda: False
        self._receipts: dict[object, Callable[[Session], Awaitable[None]]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._savers: WeakSet[object] = WeakSet()

    def now(self) -> int:
        return int(self.clock())

    @property
    def remind_after(self) -> int:
        return int(self.settings.remind_after.total_seconds())

    async def sitting(self, game: int) -> Sitting:
        async with self.database.reading() as session:
            row = await games.load(session, game)
        if not row:
            raise NoGame("I have no record of that game.")
        return Sitting(row)

    async def sitting_at(self, place: str) -> Sitting:
        """The game in this place, or the last one played there."""
        async with self.database.reading() as session:
            row = await games.latest(session, place)
        if not row:
            raise NoGame("There is no game here yet.")
        return Sitting(row)

    def lock(self, game: int) -> asyncio.Lock:
        return self._locks.setdefault(game, asyncio.Lock())

    @asynccontextmanager
    async def holding(self, game: int) -> AsyncIterator[Sitting]:
        """The game, with nobody else changing it."""
        await self.outages.catch_up()
        async with self.lock(game):
            sitting = await self.sitting(game)
            yield sitting
        if destination := sitting.row.table.destination:
            self.on_owed(destination)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Clerk]:
        """A transaction that changes a game."""
        await self.outages.catch_up()
        async with self.database.transaction() as session:
            yield (clerk := Clerk(session, self.now(), self.remind_after))
            if receipt := self._receipts.get(asyncio.current_task()):
                await receipt(session)
        self._savers.add(asyncio.current_task())
        if clerk.mailing.owed:
            self.on_mail_owed()

    def has_saved(self) -> bool:
        """Whether this task has changed a game, so that a later fault is not taken for a lost move."""
        return asyncio.current_task() in self._savers

    @contextmanager
    def receipted(self, receipt: Callable[[Session], Awaitable[None]]) -> Iterator[None]:
        """Whatever this task changes, the receipt is written in the same transaction, so nothing is done twice."""
        self._receipts[task := asyncio.current_task()] = receipt
        try:
            yield
        finally:
            del self._receipts[task]

    @asynccontextmanager
    async def changing(self, game: int) -> AsyncIterator[Run]:
        """A copy of the game. Unless the caller raises, it is played on as far as it can be, and stored."""
        async with self.holding(game) as sitting:
            async with self.database.reading() as session:
                run = Run(sitting, self.randomness, await orders.in_game(session, game), stand_in)
            run.warns = True
            yield run
            await self.finish(run)

    async def finish(self, run: Run) -> None:
        await compute(run.play_automatic)
        if run.entries:
            easel.begin(run.now)
        if run.now is not run.before or run.orders != run.orders_before or run.news:
            async with self.writing() as clerk:
                await clerk.store(run)

    async def move(
        self,
        caller: Caller,
        game: int,
        line: str,
        at_entry: int | None = None,
        check: Callable[[Sitting], object] = nobody,
        was_tried: bool = False,
    ) -> Report:
        """A typed line, judged against the game as it is now.

        With `at_entry`, it is refused if the game has moved on since. `check` may refuse it, under the game's lock.
        Raises PrivateAnswer if it answers a question about an order or a try, unless it is a try's own line.
        """
        if not was_tried:
            await self.questions.must_be_a_move(await self.sitting(game), caller, line)
        async with self.changing(game) as run:
            check(run.now)
            if at_entry not in (None, run.now.row.entries):
                raise Outdated("The game has moved on since you tried that, so nothing was played.")
            last = await self.questions.last(run.now, caller)
            shown = {last.seat: last} if last and last.purpose == Purpose.MOVE and not at_entry else {}
            seats, moves = await compute(self._speaking, run.now, caller, line)
            seats.sort(key=lambda seat: seat not in shown)
            unplayed = await compute(play_line, run, seats, moves, shown)
            await self.questions.end_private(run.now, caller)
        return Report.of(run, unplayed)

    async def answer(self, caller: Caller, game: int, move: str, decision: str | None, seat: int | None) -> Report:
        """A tapped move, which counts only while its decision is open. With no seat, it is for all the caller's."""

        def play(run: Run) -> None:
            for own in run.now.answering(caller, decision, seat):
                if decision in (None, run.now.decision_id(own)):
                    run.play(own, move)

        async with self.changing(game) as run:
            await compute(play, run)
        return Report.of(run)

    async def undo(self, caller: Caller, game: int, at_entry: int | None = None) -> Report:
        """Take back the caller's last move. A button says which entry was the last when it was shown."""
        async with self.changing(game) as run:
            sitting = run.now
            seats = sitting.moving_seats(caller)
            if at_entry not in (None, sitting.row.entries):
                raise Outdated("The game has moved on since that button was shown, so nothing was undone.")
            entries = await self._last_move(sitting, seats)
            seat = entries[0].seat
            assert seat is not None
            run.take_back(seat, entries)
            await compute(stop_orders_due, run, seat)
        return Report.of(run, f"Undone: {history.told(sitting, entries)}")

    async def can_undo(self, sitting: Sitting, seats: list[int]) -> bool:
        try:
            sitting.must_be_running()
            await self._last_move(sitting, seats)
        except Refusal:
            return False
        return not sitting.row.paused

    async def _last_move(self, sitting: Sitting, seats: list[int]) -> list[Entry]:
        """The last move and the automatic ones after it, if these seats may take them back."""
        async with self.database.reading() as session:
            entries = await log.back_to(session, sitting.id, sitting.row.head, history.RECENT, set(Kind) - {*SET_OFF})
        seat = entries[0].seat
        if seat is None:
            raise Refusal(
                "Nobody has moved yet, so there is nothing to undo."
                if entries[0].kind == Kind.SETUP
                else "Nobody has moved since the cards were reshuffled, so there is nothing to undo."
            )
        if seat not in seats and not (seats and seat in sitting.computers):
            raise NeedsConsent(
                f"The last move was by {sitting.names[seat]}. You can undo only until somebody else moves."
            )
        if entries[0].kind in (Kind.LAPSED, Kind.MODERATOR):
            raise NeedsConsent("That move was made for you, so you cannot undo it by yourself.")
        if telling := next((entry for entry in entries if entry.revealed), None):
            if telling.kind in (Kind.ORDER, Kind.PLANNED):
                raise NeedsConsent("A standing order has answered since, so your last move cannot be undone.")
            raise NeedsConsent("Your last move revealed hidden cards, so it cannot be undone.")
        return entries

    def complete(self, caller: Caller, sitting: Sitting, line: str) -> list[Choice]:
        """Suggestions for a half-typed line. It never refuses: it just has nothing to suggest."""
        try:
            seats, moves = self._speaking(sitting, caller, line)
        except Refusal:
            return []
        named = line.removesuffix(moves).strip()
        found = completions(Run(sitting, true_randomness), seats, moves)
        return [replace(choice, move=f"{named} {choice.move}".strip()) for choice in found]

    @staticmethod
    def _speaking(sitting: Sitting, caller: Caller, line: str) -> tuple[list[int], str]:
        seats = sitting.moving_seats(caller) + sitting.lent
        named, moves = speaker(sitting, line)
        if named is not None and named not in seats:
            raise Refusal(f"You cannot move for {sitting.names[named]}: that seat is not yours.")
        return seats if named is None else [named], moves
