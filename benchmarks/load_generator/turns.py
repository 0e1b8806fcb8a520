"""The next move in a live game, with all that a player needs in order to type or tap it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from bot.discord.mentions import to_account_id
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, true_randomness
from bot.referee.core.update import MatchUpdate
from config.settings import Settings
from games.playout import chance_move
from games.refusals import Refusal
from harness.move_warnings import insisted
from storage.games import Status


@dataclass(frozen=True)
class Turn:
    """A move to be made in a channel. `ready` fills in the fields that have defaults."""

    channel: int
    server: int
    kind: str
    seat: int
    move: str
    post: str
    """The id of the table's message, as the database was built."""
    entries: int
    """The length of the log at which the move was chosen."""
    game: int = 0
    stage: str = ""
    decision: str | None = None
    """What a button for the move would answer, or None if one tap cannot play it."""


def user_at(channel: int, seat: int) -> int:
    """Return the Discord id of a seat's player."""
    return channel * 10 + seat


def _next_move(match: Match, turn: Turn) -> tuple[int, str]:
    """Return the turn's own move or, if the game or its rules have moved on since, a random one by a person."""
    if match.entry_count == turn.entries:
        with suppress(Refusal):
            MatchUpdate(match, true_randomness).play(turn.seat, turn.move)
            return turn.seat, turn.move
    source = Random(f"{turn.channel}/{match.entry_count}")
    while True:
        seat, move = chance_move(match.game, match.position, match.names, source)
        if seat in match.decisions:
            return seat, move


def _readied(match: Match, turn: Turn) -> Turn:
    seat, move = _next_move(match, turn)
    move = insisted(match, seat, move)
    decision = match.decision_id(seat) if match.menu(seat, move) is None else None
    return replace(turn, seat=seat, move=move, game=match.id, stage=match.stage, decision=decision)


async def ready(database: Path, turns: Iterable[Turn], count: int) -> list[Turn]:
    """Return this many of the turns, each fitted to its game as it is stored now. Games that are over are skipped."""
    referee, found = Referee(Settings(database=database)), []
    await referee.database.open()
    try:
        for turn in turns:
            if (match := await referee.match_at(to_account_id(turn.channel))).status == Status.PLAYING:
                found.append(_readied(match, turn))
            if len(found) == count:
                return found
    finally:
        await referee.database.close()
    raise ValueError(f"{count} live games are needed, and only {len(found)} are left.")
