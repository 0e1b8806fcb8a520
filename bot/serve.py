"""turnpost run: Discord, mail or both, until told to stop."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress
from functools import partial

from bot import __version__
from bot.logs import start_logging
from bot.mail.mailroom import Mailroom
from bot.referee import easel
from bot.referee.clocks import Periodic
from bot.referee.opt_out_list import COPY_OPT_OUTS_EVERY, copy_opt_outs
from bot.referee.referee import Referee
from bot.referee.sweep import Sweeper
from bot.tuning import tune
from bot.upkeep import Complaint, Upkeep
from config.settings import NO_TOKEN, BadSetting, Settings
from storage.backups import Shelf
from storage.database import StorageError
from storage.lock import sole_use

logger = logging.getLogger(__name__)

SECONDS_TO_FINISH_SENDING = 10
NOTHING_TO_SERVE = f"{NO_TOKEN} To play by email instead, set mail_address and mail_password."


async def serve(settings: Settings) -> None:
    if not (settings.discord_token or settings.mail):
        raise BadSetting(NOTHING_TO_SERVE)
    start_logging(settings)
    with sole_use(settings.database), easel.in_another_process():
        Shelf(settings.database, settings.backups).must_not_be_orphaned()
        await _serve(settings)
    logger.info("Stopped, with everything saved.")


async def _serve(settings: Settings) -> None:
    referee, told_to_stop = Referee(settings), asyncio.Event()
    complaints: list[Complaint] = []
    async with AsyncExitStack() as running:
        running.push_async_callback(referee.database.close)
        await referee.database.open()
        endings: list[asyncio.Task[object]] = [asyncio.create_task(told_to_stop.wait(), name="stop")]
        running.callback(endings[0].cancel)
        if settings.discord_token:
            from bot.discord.connection import connected  # discord.py takes a while to load

            connection = await running.enter_async_context(connected(referee))
            endings.append(connection.ending)
            complaints.append(connection.complaint)
        else:
            sweeper = Sweeper(referee, None)
            sweeper.cut_off = lambda: True  # for any table left from when there was a token
            running.push_async_callback(sweeper.stop)
            sweeper.start()
        # Not by cancelling: on Python 3.11 a cancellation can be lost while discord.py is connecting.
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which asyncio handles
            for stop in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, told_to_stop.set)
        if settings.mail:
            mailroom = Mailroom(referee, settings.mail)
            running.push_async_callback(mailroom.stop, SECONDS_TO_FINISH_SENDING)
            mailroom.start()
            complaints.append(mailroom.complaint)
            print(f"Turnpost is taking mail at {settings.mail.address}.", flush=True)
        running.push_async_callback(copy_opt_outs, referee)
        copier = Periodic(partial(copy_opt_outs, referee), COPY_OPT_OUTS_EVERY)
        running.push_async_callback(copier.stop)
        copier.start()
        tune()
        referee.jobs.throttles = True
        upkeep = Upkeep(referee, complaints)
        running.push_async_callback(upkeep.stop)
        await upkeep.start()
        logger.info("Turnpost %s has started on %s.", __version__, settings.database.resolve())
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if not told_to_stop.is_set():
            if isinstance(cause := endings[-1].exception(), BadSetting | StorageError):  # met at a late login
                raise cause
            raise ConnectionError(f"Discord ended the connection ({cause}). Start the bot again.")
        logger.info("Told to stop. Finishing the work in hand.")
