"""Whole games played through the referee, with every moment kept so that the crowd can be copied from them."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, seeded
from bot.referee.delivery.dispatcher import OutboxDispatcher
from bot.referee.delivery.notification import Digest, Notification
from bot.referee.tables.lobby import Lobbies
from config.settings import Settings
from games.campaigns import HasCampaign
from games.capabilities import HasComputerPlayer, HasPlayoutPolicy
from games.interface import AnyGame
from games.registry import GAMES
from harness.move_warnings import insisted
from storage import outbox
from storage.games import GameRow, Status, Table
from storage.outbox import Notice, Post

DATABASE = "originals.db"
COMPUTER_EVERY = 4
"""One table in so many has a computer teammate, where the game has one."""


@dataclass(frozen=True)
class Moment:
    """A game just before a person's move."""

    seat: int
    move: str
    post: Post
    pickled: bytes = field(repr=False)

    @property
    def row(self) -> GameRow:
        row: GameRow = pickle.loads(self.pickled)
        return row


@dataclass(frozen=True)
class Original:
    """A whole game that was played in order to be copied."""

    kind: str
    moments: list[Moment]
    entries: int
    bytes_on_disk: int


class NullTransport:
    """A transport that sends nothing, so that the outbox still records what each message has told."""

    async def deliver(self, notification: Notification) -> str:
        return "1"

    async def deliver_privately(self, digest: Digest) -> None:
        pass

    async def has_left(self, server: str, account: str) -> bool:
        return False


def _next_move(match: Match, source: Random) -> tuple[int, str]:
    if isinstance(match.game, HasComputerPlayer):
        seat, advice = match.hint(match.decisions)
        return seat, advice.move
    assert isinstance(match.game, HasPlayoutPolicy)
    return match.game.random_move(match.position, source)


async def _bytes_used(referee: Referee) -> int:
    async with referee.database.reading() as session:
        [(size,)] = await session.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size)


async def _start(referee: Referee, game: AnyGame, number: int) -> Match:
    # A campaign stays at one table, so that its months follow each other.
    place = game.name if isinstance(game, HasCampaign) else f"{game.name} {number}"
    lobbies, players = Lobbies(referee), [Caller(f"player:{at}", f"Player {at}") for at in range(4)]
    lobby = await lobbies.open(players[0], Table(place, destination=place), game, {})
    for player in players[1 : 4 - number % 3]:
        if number % COMPUTER_EVERY == 1 and player is players[1] and isinstance(game, HasComputerPlayer):
            await lobbies.add_computer(players[0], lobby.id)
        else:
            await lobbies.join(player, lobby.id)
    return await lobbies.start(players[0], lobby.id)


async def _play(referee: Referee, game: AnyGame, number: int) -> Original:
    """Play a whole game, as the computer would or, in 18xx, at random. `number` decides how many play."""
    dispatcher, size_before = OutboxDispatcher(referee, NullTransport()), await _bytes_used(referee)
    referee.on_queued, referee.randomness = dispatcher.wake, seeded(number)
    match, source, moments = await _start(referee, game, number), Random(number), []
    while match.status == Status.PLAYING:
        await dispatcher.finish()
        async with referee.database.reading() as session:
            post = await outbox.post(session, match.id, match.row.table.place, Notice.TURN)
        assert post
        seat, move = _next_move(match, source)
        move = insisted(match, seat, move)
        moments.append(Moment(seat, move, post, pickle.dumps(match.row)))
        match = (await referee.move(Caller(match.row.seats[seat].accounts[0], ""), match.id, move)).match
    await dispatcher.finish()
    return Original(game.name, moments, match.row.entries, await _bytes_used(referee) - size_before)


async def kept_in(folder: Path, counts: Mapping[str, int]) -> list[Original]:
    """Return the originals that a folder holds. If it has none, first play so many of each game there."""
    if not (kept := folder / "originals.pickle").exists():
        (folder / DATABASE).unlink(missing_ok=True)  # of a run that was cut short
        referee = Referee(Settings(database=folder / DATABASE))
        await referee.database.open()
        try:
            played = [await _play(referee, GAMES[kind], at) for kind, count in counts.items() for at in range(count)]
        finally:
            await referee.database.close()
        kept.write_bytes(pickle.dumps(played))
    found: list[Original] = pickle.loads(kept.read_bytes())
    return found
