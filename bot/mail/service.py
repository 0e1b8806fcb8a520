"""The background tasks that fetch mail, act on it and send what is queued."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from bot.mail import imap
from bot.mail.errors import LONGEST_AFTER_LOGIN, Backoff, LoginRefused, MailServerError
from bot.mail.inbound.inbox import Inbox
from bot.mail.outbound.sender import Sender
from bot.mail.parsing.incoming import LARGEST_MAIL, identity
from bot.referee.core.referee import Referee
from bot.referee.timers.clocks import Periodic
from config.mail import MailSettings
from storage import mail_in, meta
from storage.database import StorageError

logger = logging.getLogger(__name__)

READ_IN_A_ROW = 20


class MailService:
    """Runs the mail front end. Fetching has a task of its own, so that one server cannot hold up the other."""

    def __init__(self, referee: Referee, settings: MailSettings) -> None:
        self._referee = referee
        self._settings = settings
        self._inbox = Inbox(referee, settings)
        self._sender = Sender(referee, settings)
        self._poller = Periodic(self._poll, settings.check_seconds)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._woken = False
        self._stopping = False
        self._fetch_error = ""
        self._logins = Backoff(referee.clock.monotonic)
        referee.mail_is_down = self.is_down

    def start(self) -> None:
        self._referee.on_mail_queued = self.wake
        self._poller.start()

    async def stop(self, seconds: float) -> None:
        """Wait this long for work in progress. Whatever is cut short is done after the next start."""
        self._stopping = True
        await self._poller.stop()
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=seconds)
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def health_problem(self) -> str:
        """Return why mail cannot be fetched, or some of it cannot be sent, or "" if all is well."""
        return self._fetch_error or self._sender.health_problem

    def is_down(self) -> bool:
        """Return whether all mail is held up, and not just one that the provider refuses."""
        return bool(self._fetch_error) or self._sender.is_down

    async def round(self) -> None:
        """Poll the mailbox once, and wait for all that follows from it."""
        await self._poll()
        while self._tasks:
            await asyncio.wait(list(self._tasks.values()))

    async def _poll(self) -> None:
        self._start_task("fetching", self._fetch)
        self.wake()

    def wake(self) -> None:
        """Start reading and sending, or have the running task go round again."""
        self._woken = True
        self._start_task("working", self._work)

    def _start_task(self, name: str, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def guarded() -> None:
            try:
                await job()
            except StorageError as error:
                logger.error("Mail will resume later. %s", error)
            except Exception:
                logger.exception("A round of %s failed, and will be tried again", name)
            finally:
                del self._tasks[name]

        if name not in self._tasks and not self._stopping:
            self._tasks[name] = asyncio.create_task(guarded())

    async def _fetch(self) -> None:
        database, settings, more = self._referee.database, self._settings, True
        bookmark_key = f"mailbox {settings.user} at {settings.imap.host}"
        while more and not self._stopping and not self._logins.is_waiting():
            async with database.reading() as session:
                kept = await meta.get_value(session, bookmark_key)
            after = imap.Bookmark(*map(int, kept.split())) if kept else None
            try:
                bookmark, mails, more = await imap.fetch(settings, after, LARGEST_MAIL)
            except MailServerError as error:
                if str(error) != self._fetch_error:
                    logger.warning("Mail cannot be fetched for now. %s", error)
                if isinstance(error, LoginRefused):
                    self._logins.failed(LONGEST_AFTER_LOGIN)
                self._fetch_error = str(error)
                return
            self._logins.succeeded()
            self._fetch_error = ""
            if bookmark != after:
                async with database.transaction() as session:
                    for mail in mails:
                        await mail_in.add(session, identity(mail.raw), mail.raw, mail.cut_short, int(mail.age))
                    await meta.set_value(session, bookmark_key, f"{bookmark.validity} {bookmark.uid}")
                self.wake()

    async def _work(self) -> None:
        """Read and send by turns, so that a move's answer and the turn that it brings are one mail."""
        while self._woken and not self._stopping:
            self._woken = False
            for _ in range(READ_IN_A_ROW):
                if self._stopping or not await self._inbox.read_next():
                    break
                self._woken = True
            self._woken = await self._sender.send_next() or self._woken
