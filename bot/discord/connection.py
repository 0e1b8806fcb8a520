"""Logging in to Discord, however long it takes to answer."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord

from bot.discord.client import TurnpostBot
from bot.referee.core.referee import Referee
from bot.referee.timers.sweeper import Sweeper
from bot.runtime import freeze_heap
from config.settings import BadSetting

logger = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
WRONG_TOKEN = (
    f"Discord rejected the token. Reset it on the Bot page at {PORTAL}, and put the new one in "
    "TURNPOST_DISCORD_TOKEN or discord_token in turnpost.toml."
)
PUBLIC = (
    f"Anybody can invite this bot. To keep it to yourself, go to {PORTAL}, set Install Link to None on the "
    "Installation page and save, and then turn off Public Bot on the Bot page."
)
OUT_OF_REACH = "Discord is out of reach. The bot keeps trying; check this machine's internet connection."
CERTIFICATE_ADVICE = (
    "Check that this machine's date and time are right, and that Python has root certificates: on a Mac, run "
    "Install Certificates.command in Applications > Python; on Linux, install ca-certificates. If an antivirus "
    "program or a proxy inspects HTTPS here, exempt discord.com and discord.gg from it."
)
SECONDS_TO_RECONNECT = 120
SECONDS_TO_LOG_IN = 5
"""Start-up waits this long at most, so that a wrong token usually stops it before anything else has begun."""
FIRST_RETRY = 5
LONGEST_RETRY = 120

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we never join a call


class CertificateFault(ConnectionError):
    """Discord was reached, but this machine does not trust the certificate that it was shown."""


class Connection:
    """Keeps the bot logged in and connected, and says when it has been cut off."""

    def __init__(self, bot: TurnpostBot) -> None:
        self._bot = bot
        self._clock = bot.referee.clock.monotonic
        self._down_since: float | None = self._clock()
        for event in (self.on_connect, self.on_ready, self.on_resumed, self.on_disconnect):
            bot.event(event)
        bot.sweeper.cut_off = self.health_problem
        self._pause = FIRST_RETRY
        self._was_ready = False
        self._why_down = OUT_OF_REACH
        self._tried = asyncio.Event()

    async def start(self) -> None:
        self._logging_in = asyncio.create_task(self._log_in())
        self._logging_in.add_done_callback(lambda _: self._tried.set())
        self.ending = asyncio.create_task(self._stay_connected())
        with suppress(TimeoutError):
            await asyncio.wait_for(self._tried.wait(), SECONDS_TO_LOG_IN)
        if self._logging_in.done() and self._logging_in.exception():
            await self.ending

    async def give_up_logging_in(self) -> None:
        while self._logging_in.cancel():  # on Python 3.11 a cancellation can be lost
            await asyncio.wait([self._logging_in], timeout=SECONDS_TO_LOG_IN)

    async def _log_in(self) -> None:
        bot, meanwhile = self._bot, Sweeper(self._bot.referee, None)
        meanwhile.cut_off = self.health_problem
        try:
            while not await self._try_to_log_in():
                self._tried.set()
                meanwhile.start()
                await self._wait()
        finally:
            await meanwhile.stop()
        print(f"Turnpost is running as {bot.user}. Invite it to a server: {bot.invite_link}", flush=True)
        if bot.application and bot.application.bot_public:
            print(PUBLIC, flush=True)

    async def _try_to_log_in(self) -> bool:
        try:
            await log_in(self._bot, self._bot.referee.settings.discord_token)
        except ConnectionError as error:
            logger.warning("%s I will keep trying.", error)
            self._why_down = str(error) if isinstance(error, CertificateFault) else OUT_OF_REACH
            # Each login opens a session of its own, and closing this one closes the connector that the next would use.
            await self._bot.http.close()
            self._bot.http.connector = discord.utils.MISSING
            return False
        self._why_down = OUT_OF_REACH
        return True

    async def _stay_connected(self) -> None:
        await self._logging_in
        while not self._bot.is_closed():
            try:
                await self._bot.connect()
            except AttributeError:  # discord.py reconnects by resuming, even if it has never connected
                if self._bot.ws:
                    raise
                await self._wait()

    async def _wait(self) -> None:
        await asyncio.sleep(self._pause)
        self._pause = min(2 * self._pause, LONGEST_RETRY)

    async def on_connect(self) -> None:
        logger.info("Connected to Discord.")
        self._down_since = None

    async def on_ready(self) -> None:
        """Freeze the heap, now that discord.py holds each server's channels and roles, and no old ones."""
        freeze_heap(afresh=self._was_ready)
        self._was_ready = True

    async def on_resumed(self) -> None:
        self._down_since = None

    async def on_disconnect(self) -> None:
        self._down_since = self._down_since or self._clock()

    def refuse_new_commands(self) -> None:
        self._bot.services.in_flight.closing = True

    def health_problem(self) -> str:
        """Return why the bot is cut off, or nothing. A short gap is normal, and does not count."""
        if self._down_since and self._clock() > self._down_since + SECONDS_TO_RECONNECT:
            return self._why_down
        return ""


@asynccontextmanager
async def connected(referee: Referee) -> AsyncIterator[Connection]:
    async with TurnpostBot(referee) as bot:
        connection = Connection(bot)
        try:
            await connection.start()
            yield connection
        finally:
            await connection.give_up_logging_in()


async def log_in(bot: discord.Client, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise BadSetting(WRONG_TOKEN) from None
    except discord.HTTPException as error:
        raise ConnectionError(f"Discord is not taking logins just now (error {error.status}).") from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", "it is not trusted")
        raise CertificateFault(f"Cannot verify Discord's certificate ({cause}). {CERTIFICATE_ADVICE}") from None
    except (OSError, aiohttp.ClientError) as error:
        cause = type(error).__name__
        raise ConnectionError(f"Cannot reach Discord ({cause}). Check this machine's internet connection.") from None
