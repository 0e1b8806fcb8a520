"""turnpost run: Discord, mail or both, until told to stop."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress
from functools import partial

from bot import __version__
from bot.images import cache
from bot.mail.service import MailService
from bot.ops.log_setup import start_logging
from bot.ops.maintenance import HealthCheck, Maintenance
from bot.referee.core.referee import Referee
from bot.referee.timers.clocks import Periodic
from bot.referee.timers.sweeper import Sweeper
from bot.referee.users.opt_out_list import COPY_OPT_OUTS_EVERY, copy_opt_outs
from bot.runtime import tune_runtime
from config.settings import NO_TOKEN, BadSetting, Settings
from storage.backups import BackupFolder
from storage.database import StorageError
from storage.lock import exclusive_lock

logger = logging.getLogger(__name__)

SECONDS_TO_FINISH_SENDING = 10
NOTHING_TO_SERVE = f"{NO_TOKEN} To play by email instead, set mail_address and mail_password."


async def serve(settings: Settings) -> None:
    """Lock the database and run the bot until it is told to stop."""
    if not (settings.discord_token or settings.mail):
        raise BadSetting(NOTHING_TO_SERVE)
    start_logging(settings)
    with exclusive_lock(settings.database):
        BackupFolder(settings.database, settings.backups).require_not_orphaned()
        async with cache.render_in_subprocess():
            await _serve(settings)
    logger.info("Stopped, with everything saved.")


async def _serve(settings: Settings) -> None:
    referee, told_to_stop = Referee(settings), asyncio.Event()
    health_checks: list[HealthCheck] = []
    async with AsyncExitStack() as running:
        running.push_async_callback(referee.database.close)
        await referee.database.open()
        endings: list[asyncio.Task[object]] = [asyncio.create_task(told_to_stop.wait(), name="stop")]
        running.callback(endings[0].cancel)
        await cache.warm_up()
        if settings.discord_token:
            from bot.discord.connection import connected  # discord.py takes a while to load

            connection = await running.enter_async_context(connected(referee))
            endings.append(connection.ending)
            health_checks.append(connection.health_problem)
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
            mail_service = MailService(referee, settings.mail)
            running.push_async_callback(mail_service.stop, SECONDS_TO_FINISH_SENDING)
            mail_service.start()
            health_checks.append(mail_service.health_problem)
            print(f"Turnpost is taking mail at {settings.mail.address}.", flush=True)
        running.push_async_callback(copy_opt_outs, referee)
        copier = Periodic(partial(copy_opt_outs, referee), COPY_OPT_OUTS_EVERY)
        running.push_async_callback(copier.stop)
        copier.start()
        tune_runtime()
        referee.jobs.throttles = True
        maintenance = Maintenance(referee, health_checks)
        running.push_async_callback(maintenance.stop)
        await maintenance.start()
        logger.info("Turnpost %s has started on %s.", __version__, settings.database.resolve())
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if settings.discord_token:  # at once, as the other parts are stopped first and may wait for the database
            connection.refuse_new_commands()
        if not told_to_stop.is_set():
            if isinstance(cause := endings[-1].exception(), BadSetting | StorageError):  # met at a late login
                raise cause
            raise ConnectionError(f"Discord ended the connection ({cause}). Start the bot again.")
        logger.info("Told to stop. Finishing the work in hand.")
