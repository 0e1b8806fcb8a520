"""turnpost restore: putting a backup back, and telling every table."""

import sys
import time
from dataclasses import replace
from functools import reduce
from operator import or_
from pathlib import Path

from tqdm import tqdm

from bot.referee.core.caller import Caller
from bot.referee.core.referee import Referee
from bot.referee.delivery.reachability import mark_mail_failing
from bot.referee.users.privacy import Privacy
from config.settings import Settings
from storage import opt_outs
from storage.announcements import Announcement
from storage.database import StorageError
from storage.lock import exclusive_lock
from storage.opt_outs import OptOuts
from storage.restore import invalidate_newer_ids, numbers_reached, staged, stop_mail_to, swap_in

GONE_BACK = (
    "The bot's admin has put back a backup, so this game may have gone back some moves. Whatever you did after that "
    "backup was made must be done again, including changing your settings. Any vote that was open is closed."
)
OPT_OUTS_UNKNOWN = (
    "turnpost: Neither the old database nor its list of opt-outs in the backup folder can be read. Anybody who stopped "
    "their mail or erased their data after this backup was made must do so again, and running games are told that."
)
OPT_OUT_AGAIN = " If you stopped my mail or erased your data since then, do that again too."


async def restore(settings: Settings, backup: Path) -> Path | None:
    """Prepare a copy of the backup, put it in the database's place, and return where the old database now is."""
    with exclusive_lock(settings.database), staged(backup, settings.database) as copy:
        reached, latest = numbers_reached(settings.database), _latest_opt_outs(settings, backup)
        referee = Referee(replace(settings, database=copy))
        await referee.database.open()
        try:
            async with referee.database.transaction() as session:
                playing = await invalidate_newer_ids(session, reached)
            if latest:
                await _opt_out_again(referee, latest)
            else:
                print(OPT_OUTS_UNKNOWN, file=sys.stderr)
            for game in tqdm(playing, unit="game", delay=2):
                await _announce_restore(referee, game, GONE_BACK if latest else GONE_BACK + OPT_OUT_AGAIN)
        finally:
            await referee.database.close()
        return swap_in(copy, settings.database, time.time())


def _latest_opt_outs(settings: Settings, backup: Path) -> OptOuts | None:
    """Merge the opt-outs of the database that is being replaced with those kept beside its backups."""
    files = (opt_outs.file_for(settings.database, folder) for folder in (settings.backups, backup.parent))
    found = [one for one in (opt_outs.in_database(settings.database), *map(opt_outs.in_file, files)) if one]
    return reduce(or_, found) if found else None


async def _opt_out_again(referee: Referee, latest: OptOuts) -> None:
    """Repeat each erasure and each `stop` that the backup has not had."""
    async with referee.database.reading() as session:
        had = await opt_outs.load(session)
        erased = await opt_outs.accounts_matching(
            session, (latest.erased[one] for one in latest.erased.keys() - had.erased)
        )
    for account in erased:
        await Privacy(referee).erase(Caller(account, ""))
    async with referee.database.transaction() as session:
        # Without the repeats, which a later restore would take for new erasures.
        await opt_outs.replace_erasures(session, had.erased | latest.erased)
        stopped = [await stop_mail_to(session, address) for address in latest.stopped - had.stopped]
    for account in filter(None, stopped):
        await mark_mail_failing(referee, account, "has stopped my mail")


async def _announce_restore(referee: Referee, game: int, text: str) -> None:
    """Tell a game and ping its players again, or it would wait for one who believes that they have moved."""
    try:
        async with referee.updating(game) as update:
            update.announce(Announcement(text, audited=True))
            update.restart_clocks = True
    except StorageError:
        raise
    except Exception as error:  # one game's fault must not cost all the others
        print(f"turnpost: The players of game {game} cannot be told ({type(error).__name__}).", file=sys.stderr)
