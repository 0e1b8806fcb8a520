"""Logging in to Discord."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
import discord

from bot.discord.client import TurnpostBot
from bot.referee.referee import Referee
from config.settings import BadSetting

logger = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
WRONG_TOKEN = (
    f"Discord rejected the token. Reset it on the Bot page at {PORTAL}, and put the new one in "
    "TURNPOST_DISCORD_TOKEN or discord_token in turnpost.toml."
)
SECONDS_TO_RECONNECT = 120

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we never join a call


class Connection:
    def __init__(self, bot: TurnpostBot) -> None:
        self._clock = bot.referee.clock
        self._down_since: float | None = self._clock()
        for event in (self.on_connect, self.on_resumed, self.on_disconnect):
            bot.event(event)
        bot.sweeper.cut_off = self.complaint
        self.ending = asyncio.create_task(bot.connect())

    async def on_connect(self) -> None:
        logger.info("Connected to Discord.")
        self._down_since = None

    async def on_resumed(self) -> None:
        self._down_since = None

    async def on_disconnect(self) -> None:
        self._down_since = self._down_since or self._clock()

    def complaint(self) -> str:
        """Discord drops every connection now and then, so a short gap is none."""
        if self._down_since and self._clock() > self._down_since + SECONDS_TO_RECONNECT:
            return "Discord is out of reach. The bot keeps trying; check this machine's internet connection."
        return ""


@asynccontextmanager
async def connected(referee: Referee) -> AsyncIterator[Connection]:
    async with TurnpostBot(referee) as bot:
        await log_in(bot, referee.settings.discord_token)
        print(f"Turnpost is running as {bot.user}. Invite it to a server: {bot.invite_link}", flush=True)
        yield Connection(bot)


async def log_in(bot: discord.Client, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise BadSetting(WRONG_TOKEN) from None
    except discord.HTTPException as error:
        raise ConnectionError(f"Discord answered the login with error {error.status}. Try again later.") from None
    except (OSError, aiohttp.ClientError) as error:
        cause = type(error).__name__
        raise ConnectionError(f"Cannot reach Discord ({cause}). Check this machine's internet connection.") from None
