"""turnpost run."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.discord.client import TurnpostBot
from bot.referee.referee import Referee
from config.settings import NO_TOKEN, BadSetting, Settings

WRONG_TOKEN = (
    "Discord rejected the token. Reset it on the Bot page at https://discord.com/developers/applications, and put "
    "the new one in TURNPOST_DISCORD_TOKEN or discord_token in turnpost.toml."
)


def _start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # At debug level these would log whole messages and SQL values, hidden cards among them.
    for library in ("discord", "aiosqlite", "apscheduler", "PIL"):
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.getLogger().level))


async def serve(settings: Settings) -> None:
    if not settings.discord_token:
        raise BadSetting(NO_TOKEN)
    _start_logging(settings.log_level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we never join a call
    async with TurnpostBot(Referee(settings)) as bot:
        await bot.referee.database.open()
        await _log_in(bot, settings.discord_token)
        # Not by cancelling: on Python 3.11 a cancellation can be lost while discord.py is connecting.
        told_to_stop = asyncio.Event()
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which asyncio handles
            for stop in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, told_to_stop.set)
        print(f"Turnpost is running as {bot.user}. Invite it to a server: {bot.invite_link}", flush=True)
        connection, waiting = asyncio.create_task(bot.connect()), asyncio.create_task(told_to_stop.wait())
        await asyncio.wait([connection, waiting], return_when=asyncio.FIRST_COMPLETED)
        if not told_to_stop.is_set():
            raise ConnectionError(f"Discord ended the connection ({connection.exception()}). Start the bot again.")


async def _log_in(bot: TurnpostBot, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise BadSetting(WRONG_TOKEN) from None
    except discord.HTTPException as error:
        raise ConnectionError(f"Discord answered the login with error {error.status}. Try again later.") from None
    except (OSError, aiohttp.ClientError) as error:
        cause = type(error).__name__
        raise ConnectionError(f"Cannot reach Discord ({cause}). Check this machine's internet connection.") from None
