"""Copying the list of opt-outs to the backup folder while the bot runs."""

import asyncio
from contextlib import suppress

from bot.referee.core.referee import Referee
from storage import opt_outs
from storage.database import StorageError

COPY_OPT_OUTS_EVERY = 60


async def copy_opt_outs(referee: Referee) -> None:
    """Keep the list in the backup folder up to date, for a restore that finds the database lost."""
    path = opt_outs.file_for(referee.settings.database, referee.settings.backups)
    with suppress(OSError, StorageError):  # backups may be off, and they report a bad folder or database themselves
        async with referee.database.reading() as session:
            current = await opt_outs.load(session)
        if current != await asyncio.to_thread(opt_outs.in_file, path):
            await asyncio.to_thread(opt_outs.write_file, path, current)
