"""Logging in to Discord."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiohttp
import discord

from bot.discord.client import TurnpostBot
from bot.referee.referee import Referee
from config.settings import BadSetting

WRONG_TOKEN = (
    "Discord rejected the token. Reset it on the Bot page at https://discord.com/developers/applications, and put "
    "the new one in TURNPOST_DISCORD_TOKEN or discord_token in turnpost.toml."
)


@asynccontextmanager
async def connected(referee: Referee) -> AsyncIterator[asyncio.Task[Any]]:
    """Gives the task that ends if the connection does."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we never join a call
    async with TurnpostBot(referee) as bot:
        await _log_in(bot, referee.settings.discord_token)
        print(f"Turnpost is running as {bot.user}. Invite it to a server: {bot.invite_link}", flush=True)
        yield asyncio.create_task(bot.connect())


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
