"""Kill `turnpost run` at random moments while games of every kind are in play, by Discord and by mail.

The servers outlive the bot: a stand-in for Discord, an SMTP server and Dovecot, all on loopback. A player moves only
once told that it is their turn. One who gets no answer taps the same button again, and some mails arrive twice.
Between moves they write notes, talk, rename games and play in sandboxes, and those changes are counted like moves.

`lost`: moves that were answered on Discord, or taken by the mail server, and are not in the log.
`doubled`: moves in the log that nobody sent, and turn messages that were posted twice.
`unannounced`: hand-offs that never brought a ping or a mail.
`damaged`: integrity checks that failed, one being made after each kill, logs that do not replay to their position,
and statistics that do not add up.
"""

import asyncio
import json
import sys
import time
from argparse import ArgumentParser
from random import Random
from typing import Any

from benchmarks.crash_simulation.audit import audit, is_intact
from benchmarks.crash_simulation.table import IMPORTS, ImportedTable, Table
from benchmarks.crash_simulation.world import World, world_for
from games.registry import GAMES
from harness.dovecot import PROGRAM

LONGEST_LIFE = 40
"""In moves, so that a slow machine is killed as deep in its work as a fast one."""
WHILE_STARTING = 0.1
"""The share of kills that come before the bot has connected."""
DRAWS_EVERY = 10
"""The bot draws real pictures in one life of this many. Drawing stores nothing, and would be most of the work."""
WITHOUT_DRAWING = """
import asyncio
import bot.images.cache, renderer.worker
from harness.placeholder_pictures import placeholder

bot.images.cache.GAMES = ()  # no maps to paint at start-up
bot.images.cache.RenderProcess.draw = lambda _, job: asyncio.sleep(0.03, job.render())
renderer.worker.draw = placeholder
"""
"""The pause is about that of real drawing, so that as many kills fall between a move and its notice."""


async def _keep_playing(world: World, kind: str, number: int) -> None:
    """Play one game after another. A game's first two tables have a seat by mail, and the rest import if they can."""
    with_mail, first = number < 2, True
    while not world.stopping:
        if with_mail or kind not in IMPORTS:
            await Table(world, kind, with_mail).play()
        else:  # a whole game takes longer to import than the bot lives, once the kills have begun
            await ImportedTable(world, kind, near_end=first).play()
        first = False


async def _kill(world: World, kills: int, longest_life: int, sabotage: str, source: Random) -> None:
    service, start_up = world.service, 0.0
    for number in range(1, kills + 1):
        launched = time.monotonic()
        if number > 1:
            await service.launch(sabotage if number % DRAWS_EVERY == 0 else WITHOUT_DRAWING + sabotage)
        if start_up and source.random() < WHILE_STARTING:
            await asyncio.sleep(source.uniform(0.7, 1) * start_up)
        else:
            await service.connected()
            start_up = time.monotonic() - launched if number > 1 else 0
            await world.moves_are_sent(source.randint(0, longest_life), 10)
            await asyncio.sleep(source.uniform(0, 0.5))
        if service.process and service.process.returncode is not None:
            raise RuntimeError(f"The bot ended by itself:\n{service.log[-3000:]}")
        await service.kill()
        world.seen["damaged"] += not await asyncio.to_thread(is_intact, service.database)
        print(f"Kill {number}: {len(world.moves)} moves so far", file=sys.stderr)


async def measure(
    kills: int,
    each: int = 3,
    seed: int = 1,
    longest_life: int = LONGEST_LIFE,
    patience: float = 300,
    sabotage: str = "",
) -> dict[str, Any]:
    """Kill the bot this many times, with `each` tables of every game, and return the figures.

    `patience` is the seconds that tables have to begin, and to catch up. `sabotage` is Python that breaks the bot.
    """
    async with world_for(seed) as world:
        await world.service.start(WITHOUT_DRAWING + sabotage)
        tables = [asyncio.create_task(_keep_playing(world, kind, at)) for kind in GAMES for at in range(each)]
        await world.at_most(patience, lambda: len(world.started_at) == len(tables))
        world.lobbies_done, first_games = True, set(world.started_at)
        await world.at_most(patience, lambda: first_games <= {move.game for move in world.moves})
        await _kill(world, kills, longest_life, sabotage, Random(seed))
        world.stopping = True
        await world.service.start(WITHOUT_DRAWING + sabotage)
        done, stuck = await asyncio.wait(tables, timeout=patience)
        for table in stuck:
            table.cancel()
        await asyncio.gather(*done)
        world.seen["stuck"] = len(stuck)
        assert world.service.process
        world.service.process.terminate()
        await world.service.ended()
        world.seen["damaged"] += not is_intact(world.service.database)
        print(*(line for line in world.service.log.splitlines() if " INFO " not in line), sep="\n", file=sys.stderr)
        return {"kills": kills, **await audit(world)}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.kills < 1:
        parser.error("--kills must be 1 or more")
    if not PROGRAM:
        parser.error("the players by mail need Dovecot: apt-get install dovecot-imapd")
    print(json.dumps(asyncio.run(measure(arguments.kills, seed=arguments.seed))))


if __name__ == "__main__":
    main()
