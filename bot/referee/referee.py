"""The one way in for a move: lock the game, ask the rules, store it all in one transaction."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from weakref import WeakValueDictionary

from bot.referee import history
from bot.referee.line import completions, play_line, speaker
from bot.referee.run import Randomness, Run
from bot.referee.sitting import Caller, Outdated, Sitting
from bot.referee.waits import newly_awaited, waits_after
from config.settings import Settings
from games.interface import Choice, Line, Menu
from games.options import with_defaults
from games.refusals import Refusal
from games.registry import PREFERENCES
from storage import awaited, games, log, notes, outbox, people
from storage.database import Database, Session
from storage.games import Status
from storage.log import SET_OFF, Entry
from storage.outbox import Notice

Clock = Callable[[], float]


class NoGame(Refusal):
    """Nobody has opened a game in this place."""


@dataclass(frozen=True)
class Report:
    """What to tell whoever moved."""

    sitting: Sitting
    account: list[Line]
    remark: str = ""


def true_randomness(_entry: int) -> Random:
    return SystemRandom()


def seeded(seed: int) -> Randomness:
    """For tests and the terminal. It depends on the log alone, so a resumed game deals the same cards."""
    return lambda entry: Random(f"{seed}/{entry}")


class Referee:
    def __init__(self, settings: Settings, clock: Clock = time.time, randomness: Randomness = true_randomness) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.randomness = randomness
        self.clock = clock
        self.on_owed: Callable[[str], None] = lambda _: None
        """Called with a destination once something for it is safely stored."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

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
            game = await games.latest_at(session, place)
        if game is None:
            raise NoGame("There is no game here yet.")
        return await self.sitting(game)

    @asynccontextmanager
    async def holding(self, game: int) -> AsyncIterator[Sitting]:
        """The game, with nobody else changing it."""
        async with self._locks.setdefault(game, asyncio.Lock()):
            sitting = await self.sitting(game)
            yield sitting
        if destination := sitting.row.table.destination:
            self.on_owed(destination)

    async def move(self, caller: Caller, game: int, line: str) -> Report:
        """A typed line, judged against the game as it is now."""
        async with self.holding(game) as sitting:
            run = Run(sitting, self.randomness)
            async with self.database.reading() as session:
                shown = await notes.shown(session, game)
            unplayed = await asyncio.to_thread(lambda: play_line(run, *self._speaking(sitting, caller, line), shown))
            return await self._commit(run, unplayed)

    async def showing(self, sitting: Sitting, seat: int, menu: Menu) -> None:
        """A front end says what it shows a seat, so that an answer typed later means what they saw."""
        if menu.so_far and (decision := sitting.decision_id(seat)):
            async with self.database.transaction() as session:
                await notes.keep_shown(session, sitting.id, seat, notes.Shown(decision, menu.so_far, menu.numbered))

    async def answer(self, caller: Caller, game: int, move: str, decision: str | None, seat: int | None) -> Report:
        """A tapped move, which counts only while its decision is open. With no seat, it is for all the caller's."""
        async with self.holding(game) as sitting:
            run = Run(sitting, self.randomness)

            def play() -> None:
                for own in sitting.answering(caller, decision, seat):
                    if decision in (None, run.now.decision_id(own)):
                        run.play(own, move)
                run.play_automatic()

            await asyncio.to_thread(play)
            return await self._commit(run)

    async def undo(self, caller: Caller, game: int, at_entry: int | None = None) -> Report:
        """Take back the caller's last move. A button says which entry was the last when it was shown."""
        async with self.holding(game) as sitting:
            seats = sitting.playing_seats(caller)
            if at_entry not in (None, sitting.row.entries):
                raise Outdated("The game has moved on since that button was shown, so nothing was undone.")
            entries = await self._last_move(sitting, seats)
            assert entries[0].seat is not None
            undone = history.told(sitting, entries)
            run = Run(sitting, self.randomness)
            run.take_back(entries[0].seat, entries)
            await asyncio.to_thread(run.play_automatic)
            return await self._commit(run, f"Undone: {undone}")

    async def can_undo(self, sitting: Sitting, seats: list[int]) -> bool:
        try:
            sitting.must_be_running()
            await self._last_move(sitting, seats)
        except Refusal:
            return False
        return True

    async def _last_move(self, sitting: Sitting, seats: list[int]) -> list[Entry]:
        """The last move and the automatic ones after it, if these seats may take them back."""
        async with self.database.reading() as session:
            entries = await history.recent(session, sitting)
        last = max((at for at, entry in enumerate(entries) if entry.kind not in SET_OFF), default=0)
        seat = entries[last].seat
        if seat is None:
            raise Refusal("Nobody has moved yet, so there is nothing to undo.")
        if seat not in seats and not (seats and seat in sitting.computers):
            raise Refusal(f"The last move was by {sitting.names[seat]}. You can undo only until somebody else moves.")
        if any(entry.revealed for entry in entries[last:]):
            raise Refusal("Your last move revealed hidden cards, so it cannot be undone.")
        return entries[last:]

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
        seats = sitting.playing_seats(caller) + sitting.lent
        named, moves = speaker(sitting, line)
        if named is not None and named not in seats:
            raise Refusal(f"You cannot move for {sitting.names[named]}: that seat is not yours.")
        return seats if named is None else [named], moves

    async def preferences(self, caller: Caller) -> dict[str, str]:
        async with self.database.reading() as session:
            return with_defaults(PREFERENCES, await people.preferences(session, caller.account))

    async def prefer(self, caller: Caller, chosen: Mapping[str, str]) -> None:
        """Change some preferences, which also answers any open question that they settle."""
        async with self.database.transaction() as session:
            person = await people.person_for(session, caller.account)
            before = await people.preferences(session, caller.account)
            await people.set_preferences(session, person, {**before, **chosen})
            waiting = await awaited.games_awaiting(session, person)
        for game in waiting:
            async with self.holding(game) as sitting:
                run = Run(sitting, self.randomness)
                await asyncio.to_thread(run.play_automatic)
                if run.entries:
                    await self._commit(run)

    async def _commit(self, run: Run, remark: str = "") -> Report:
        async with self.database.transaction() as session:
            await self.store(session, run)
        return Report(run.now, history.account(run.now, run.entries), remark)

    async def store(self, session: Session, run: Run) -> None:
        """The log, the position, who is awaited and what to announce."""
        sitting, now = run.now, self.now()
        await log.append(session, sitting.id, run.entries, now)
        await games.save(session, sitting.row)
        waits = waits_after(run, await awaited.in_game(session, sitting.id), now, self.remind_after)
        await awaited.replace(session, sitting.id, waits)
        if sitting.status == Status.FINISHED:
            await notes.forget(session, sitting.id)
            await self.owe(session, sitting, Notice.TURN, range(len(sitting.names)))
        elif handed_to := newly_awaited(run):
            await self.owe(session, sitting, Notice.TURN, handed_to)
        else:
            await self.owe(session, sitting, Notice.UPDATE)

    async def owe(self, session: Session, sitting: Sitting, notice: Notice, seats: Iterable[int] = ()) -> None:
        if not (destination := sitting.row.table.destination):
            return
        if notice == Notice.TURN:
            await outbox.withdraw(session, destination, sitting.id, Notice.UPDATE)
        await outbox.add(session, destination, sitting.id, notice, seats, self.now())
