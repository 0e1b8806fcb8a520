"""The names that players give their games."""

import unicodedata
from dataclasses import replace

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import moderates
from bot.referee.core.referee import Referee
from bot.referee.moderation.actions import Moderation
from games.refusals import Refusal
from games.text import one_line
from storage import games
from storage.announcements import Announcement
from storage.games import Lock, Status
from storage.outbox import Notice

LONGEST_GAME_NAME = 60


def read_game_name(typed: str) -> str:
    """Return a name on one line and without quotation marks around it, or refuse one that is too long."""
    name = one_line(unicodedata.normalize("NFC", typed[:1000]))
    if len(name) > 1 and name[0] in '"“' and name[-1] in '"”':
        name = name[1:-1].strip()
    if len(name) > LONGEST_GAME_NAME:
        raise Refusal(f"A game's name can have up to {LONGEST_GAME_NAME} characters.")
    return name


async def rename_game(referee: Referee, caller: Caller, game: int, name: str) -> Match:
    """Name a game, as its host or a moderator, and return it. Only a host's naming of a lobby is not audited."""
    who = await Moderation(referee).who(caller)
    async with referee.locked(game) as match, referee.transaction() as writer:
        is_host, row = match.is_host(caller), match.row
        if await moderates(writer.session, caller, match.table.server):
            row = replace(row, locks=row.with_lock(Lock.NAME, not is_host))
        elif Lock.NAME in row.locks:
            raise Refusal("A moderator named this game, so only a moderator can rename it.")
        elif not is_host:
            raise Refusal(f"Only the host, {match.host_name}, or a moderator can name this game.")
        renamed = Match(replace(row, name=name))
        await games.save(writer.session, renamed.row)
        if match.status == Status.LOBBY:
            await writer.enqueue(renamed, Notice.LOBBY)
        if name != row.name and not (is_host and match.status == Status.LOBBY):
            await writer.announce(renamed, Announcement("{0} renamed the game.", (who,), audited=True))
    return renamed
