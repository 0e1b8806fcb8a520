"""Whole games played through the referee, with every moment kept so that the crowd can be copied from them."""

import pickle
from dataclasses import dataclass, field
from random import Random

from bot.referee.letters import Digest, Letter
from bot.referee.lobby import Lobbies
from bot.referee.post import PostOffice
from bot.referee.referee import Referee, seeded
from bot.referee.sitting import Caller, Sitting
from games.campaigns import HasCampaign
from games.extras import FavoursUsefulMoves, HasComputerPlayer
from games.interface import AnyGame
from storage import outbox
from storage.games import GameRow, Status, Table
from storage.outbox import Notice, Post
from tests.support.warnings import insisted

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
    kind: str
    moments: list[Moment]
    entries: int
    bytes_on_disk: int


class Shredder:
    """A courier, so that the outbox keeps its record of what each message has told."""

    async def deliver(self, letter: Letter) -> str:
        return "1"

    async def deliver_privately(self, digest: Digest) -> None:
        pass

    async def has_left(self, server: str, account: str) -> bool:
        return False


def _next_move(sitting: Sitting, source: Random) -> tuple[int, str]:
    if isinstance(sitting.game, HasComputerPlayer):
        seat, advice = sitting.hint(sitting.decisions)
        return seat, advice.move
    assert isinstance(sitting.game, FavoursUsefulMoves)
    return sitting.game.random_move(sitting.position, source)


async def _bytes_used(referee: Referee) -> int:
    async with referee.database.reading() as session:
        [(size,)] = await session.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size)


async def _start(referee: Referee, game: AnyGame, number: int) -> Sitting:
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


async def play(referee: Referee, game: AnyGame, number: int) -> Original:
    """With four, three or two players in turn. They move as the computer would or, in 1858, at random."""
    post_office, size_before = PostOffice(referee, Shredder()), await _bytes_used(referee)
    referee.on_owed, referee.randomness = post_office.wake, seeded(number)
    sitting, source, moments = await _start(referee, game, number), Random(number), []
    while sitting.status == Status.PLAYING:
        await post_office.finish()
        async with referee.database.reading() as session:
            post = await outbox.post(session, sitting.id, sitting.row.table.place, Notice.TURN)
        assert post
        seat, move = _next_move(sitting, source)
        move = insisted(sitting, seat, move)
        moments.append(Moment(seat, move, post, pickle.dumps(sitting.row)))
        sitting = (await referee.move(Caller(sitting.row.seats[seat].accounts[0], ""), sitting.id, move)).sitting
    await post_office.finish()
    return Original(game.name, moments, sitting.row.entries, await _bytes_used(referee) - size_before)
