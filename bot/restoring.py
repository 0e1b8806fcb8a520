"""turnpost restore: putting a backup back, and telling every table."""

import sys
import time
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from bot.referee.referee import Referee
from config.settings import Settings
from storage.database import StorageError
from storage.lock import sole_use
from storage.news import News
from storage.restoring import disown_what_was_lost, staged, swap_in

GONE_BACK = (
    "The bot's admin has put back a backup, so this game may have gone back some moves. Whatever you did after that "
    "backup was made must be done again, including changing your settings or erasing your data."
)


async def restore(settings: Settings, backup: Path) -> Path | None:
    """All is made ready on a copy, which then takes the database's place. Returns where the old database now is."""
    with sole_use(settings.database), staged(backup, settings.database) as copy:
        referee = Referee(replace(settings, database=copy))
        await referee.database.open()
        try:
            async with referee.database.transaction() as session:
                playing = await disown_what_was_lost(session)
            for game in tqdm(playing, unit="game", delay=2):
                await _call_afresh(referee, game)
        finally:
            await referee.database.close()
        return swap_in(copy, settings.database, time.time())


async def _call_afresh(referee: Referee, game: int) -> None:
    """Or the table would wait for a player who believes that they have moved."""
    try:
        async with referee.changing(game) as run:
            run.announce(News(GONE_BACK, audited=True))
            run.calls_afresh = True
    except StorageError:
        raise
    except Exception as error:  # one game's fault must not cost all the others
        print(f"turnpost: The players of game {game} cannot be told ({type(error).__name__}).", file=sys.stderr)
