"""turnpost run: Discord, mail or both, until told to stop."""

import asyncio
import logging
import signal
from contextlib import AsyncExitStack, suppress

from bot.mail.mailroom import Mailroom
from bot.referee.referee import Referee
from bot.referee.sweep import Sweeper
from config.settings import NO_TOKEN, BadSetting, Settings

SECONDS_TO_FINISH_SENDING = 10
NOTHING_TO_SERVE = f"{NO_TOKEN} To play by email instead, set mail_address and mail_password."


def _start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At debug level these would log whole messages and SQL values, hidden cards among them.
    for library in ("discord", "aiosqlite", "apscheduler", "PIL"):
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.getLogger().level))


async def serve(settings: Settings) -> None:
    if not (settings.discord_token or settings.mail):
        raise BadSetting(NOTHING_TO_SERVE)
    _start_logging(settings.log_level)
    referee, told_to_stop = Referee(settings), asyncio.Event()
    async with AsyncExitStack() as running:
        running.push_async_callback(referee.database.close)
        await referee.database.open()
        endings = [asyncio.create_task(told_to_stop.wait(), name="stop")]
        running.callback(endings[0].cancel)
        if settings.discord_token:
            from bot.discord.connection import connected  # discord.py takes a while to load

            endings.append(await running.enter_async_context(connected(referee)))
        else:
            sweeper = Sweeper(referee, None)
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
            print(f"Turnpost is taking mail at {settings.mail.address}.", flush=True)
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        if not told_to_stop.is_set():
            raise ConnectionError(f"Discord ended the connection ({endings[-1].exception()}). Start the bot again.")
