"""What is too quick to time from outside the bot: an idle sweep, and loading and storing one move."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.load_generator.crowd import Copy
from bot.discord.client import TurnpostBot
from bot.discord.mentions import to_account_id
from bot.referee.core import history
from bot.referee.core.referee import Referee
from bot.referee.core.update import MatchUpdate
from config.settings import Settings
from storage.database import dump_json

SWEEPS = 300
GAMES_OF_AN_AGE = 30


async def _opened(stack: AsyncExitStack, database: Path) -> Referee:
    referee = Referee(Settings(database=database))
    stack.push_async_callback(referee.database.close)
    await referee.database.open()
    return referee


async def _ms(work: Callable[[], Awaitable[object]]) -> float:
    began = process_time()
    await work()
    return (process_time() - began) * 1000


async def idle_sweeps(databases: Sequence[Path]) -> list[float]:
    """Return the median milliseconds of a sweep of each database. They take turns, to share any other load."""
    async with AsyncExitStack() as stack:
        sweepers = [TurnpostBot(await _opened(stack, database)).sweeper for database in databases]
        rounds = [[await _ms(sweeper.sweep) for sweeper in sweepers] for _ in range(SWEEPS)]
    return [median(times) for times in zip(*rounds, strict=True)]


async def _load_and_store(referee: Referee, copy: Copy) -> tuple[float, float]:
    """Return the milliseconds that a move spends in storage, without the rules, and the position's kilobytes."""
    place, seat = to_account_id(copy.channel), copy.moment.seat
    update = MatchUpdate(await referee.match_at(place), referee.randomness)
    update.play(seat, copy.moment.move)

    async def work() -> None:
        await referee.match_at(place)
        async with referee.transaction() as writer:
            await writer.store(update)
        await referee.can_undo(update.match, [seat])
        await history.since_last_move(referee.database, update.match, [seat])

    return await _ms(work), len(dump_json(update.match.row.position)) / 1000


async def by_age(database: Path, unmoved: Sequence[Copy], ages: Sequence[int]) -> dict[int, dict[str, float]]:
    """Return the median cost of storing a move, in the games whose logs are nearest to each length."""
    lengths = {copy.channel: copy.moment.row.entries for copy in unmoved if copy.kind == "1858"}
    known = {copy.channel: copy for copy in unmoved}
    count, nearest = min(GAMES_OF_AN_AGE, len(lengths) // len(ages)), []
    for age in ages:
        chosen = [channel for _, channel in sorted((abs(n - age), channel) for channel, n in lengths.items())[:count]]
        nearest.append([known[channel] for channel in chosen])
        lengths = {channel: length for channel, length in lengths.items() if channel not in chosen}
    async with AsyncExitStack() as stack:
        referee = await _opened(stack, database)
        rounds = [[await _load_and_store(referee, one) for one in each] for each in zip(*nearest, strict=True)]
    return {
        age: {"ms": round(median(ms for ms, _ in found), 2), "position_kb": round(median(kb for _, kb in found), 1)}
        for age, found in zip(ages, zip(*rounds, strict=True), strict=True)
    }
