"""The commands that players give between moves, and finding in the database what each has left."""

from random import Random
from typing import NamedTuple

from bot.referee.core.match import Match
from games.capabilities import HidesNothing
from storage.database import Session

STORED = """
    SELECT game, 'note ' || text FROM seat_data WHERE kind = 'note'
    UNION ALL SELECT game, 'say ' || reason FROM announcements WHERE text LIKE '% says:'
    UNION ALL SELECT game, 'rename' FROM announcements WHERE text LIKE '% renamed the game.'
    UNION ALL SELECT game, 'sandbox' FROM sandboxes, json_each(undos)
"""


class OtherCommand(NamedTuple):
    """A command that is not a move."""

    name: str
    options: dict[str, str]
    leaves: str = ""
    """What `stored` must find once, if the answer has the `confirmation` in it."""
    confirmation: str = ""


def choose(match: Match, player: str, source: Random) -> OtherCommand:
    """Return a command that this player can give. Ana is the host."""
    text = f"Number {source.getrandbits(40)}"
    commands = [
        OtherCommand("note", {"text": text}, f"note {text}", text),
        OtherCommand("say", {"text": text}, f"say {text}", text),
        OtherCommand(source.choice(("games", "stats", "log", "board")), {}),
    ]
    if player == "Ana":
        commands.append(OtherCommand("game rename", {"name": text}, "rename", text))
    if isinstance(match.game, HidesNothing):
        commands.append(OtherCommand("sandbox", {"text": "routine"}, "sandbox", "Nothing here is real"))
    return source.choice(commands)


async def stored(session: Session) -> list[tuple[int, int, None, str]]:
    """Return what these commands have left, in the form of log entries."""
    return [(game, 0, None, words) for game, words in await session.rows(STORED)]
