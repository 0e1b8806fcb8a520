"""Fetching new mail, untouched, from an inbox that is only ever read."""

import asyncio
import imaplib
import logging
import re
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import NamedTuple, TypeVar

from imap_tools.errors import ImapToolsError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxUnencrypted

from bot.mail.errors import LOGIN_ADVICE, LoginRefused, MailServerError, unencrypted, unreachable
from config.mail import MailSettings

TLS_PORT = 993
STARTTLS_PORT = 143
STEP_SECONDS = 30.0
BATCH_SECONDS = 60.0
BATCH_BYTES = 16 * 1024 * 1024
FIRST_PART = 256 * 1024
FAILURES = (OSError, ValueError, imaplib.IMAP4.error, ImapToolsError)

logger = logging.getLogger(__name__)
T = TypeVar("T")


class Bookmark(NamedTuple):
    """How far the inbox has been read: its UIDVALIDITY, and the UID of the last mail fetched."""

    validity: int
    uid: int


class Fetched(NamedTuple):
    """A mail's bytes, or only their beginning if it is too large."""

    raw: bytes
    cut_short: bool
    age: float  # seconds since the server received it


async def fetch(
    settings: MailSettings, after: Bookmark | None, largest: int, most: int = 20
) -> tuple[Bookmark, list[Fetched], bool]:
    """Return the new bookmark, the next mails in order, and whether more are waiting. Raises MailServerError.

    With no bookmark, or one from before the server renumbered the inbox, it starts from the first mail.
    """
    return await _in_a_thread(settings, lambda inbox: _batch(inbox, after, largest, most))


async def newest(settings: MailSettings) -> Bookmark:
    """Return a bookmark past everything now in the inbox. Raises MailServerError."""
    return await _in_a_thread(settings, lambda inbox: Bookmark(inbox.validity, max(inbox.uids_after(0), default=0)))


class _Inbox:
    """A blocking connection, made again if one mail breaks it."""

    def __init__(self, settings: MailSettings) -> None:
        self.settings = settings
        self.validity = 0
        self._box: BaseMailBox | None = None
        self._abandoned = False

    def open(self) -> imaplib.IMAP4:
        if self._abandoned:
            raise TimeoutError
        if not self._box:
            self._box = self._log_in()
            validity = int(self._box.client.response("UIDVALIDITY")[1][-1] or b"")
            if self.validity not in (0, validity):
                raise ConnectionResetError  # the numbers in hand now mean other mails
            self.validity = validity
        return self._box.client

    def _log_in(self) -> BaseMailBox:
        server, user, password = self.settings.imap, self.settings.user, self.settings.password
        if server.is_loopback:  # nothing is verified, so the slow loading of the system's certificates is skipped
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            context.check_hostname = False
            context.verify_mode = ssl.CERT_NONE
        else:
            context = ssl.create_default_context()  # imaplib's own verifies nothing
        starts_plain = server.port != TLS_PORT if server.is_loopback else server.port == STARTTLS_PORT
        box = self._box = (
            MailBoxUnencrypted(server.host, server.port, STEP_SECONDS)
            if starts_plain
            else MailBox(server.host, server.port, STEP_SECONDS, ssl_context=context)
        )
        if starts_plain and "STARTTLS" in box.client.capabilities:
            box.client.starttls(context)
        elif starts_plain and not server.is_loopback:
            raise unencrypted("IMAP", server)
        try:
            (box.login if (user + password).isascii() else box.login_utf8)(user, password, initial_folder=None)
        except imaplib.IMAP4.abort:
            raise
        except (imaplib.IMAP4.error, ImapToolsError) as error:
            if re.search(r"\[(UNAVAILABLE|INUSE|LIMIT)\]", str(error)):
                raise LoginRefused(f"The IMAP server {server} is refusing logins for now. Try later.") from None
            raise LoginRefused(f"The IMAP server {server} refused the login. {LOGIN_ADVICE}") from None
        if box.client.select("INBOX", readonly=True)[0] != "OK":
            raise LoginRefused(f"The IMAP server {server} will not open the inbox. Check that IMAP is switched on.")
        return box

    def uids_after(self, uid: int) -> list[int]:
        status, lines = self.open().uid("SEARCH", "UID", f"{uid + 1}:*")
        if status != "OK":
            raise ConnectionError
        found = {int(word) for line in lines if line for word in line.split()}
        return sorted(each for each in found if each > uid)  # N:* takes in the newest mail even if that is below N

    def read(self, uid: int, largest: int) -> Fetched | None:
        """Fetch one mail, or return None if that fails. imap-tools' own fetch would parse it, and take it whole."""
        client = self.open()
        try:
            _, lines = client.uid("FETCH", str(uid), "(RFC822.SIZE INTERNALDATE)")
            facts = b" ".join(line for line in lines if isinstance(line, bytes))
            size = re.search(rb"RFC822\.SIZE (\d+)", facts)
            too_large = bool(size and int(size[1]) > largest)
            # Some servers only estimate the size, so the limit is set either way.
            status, parts = client.uid(
                "FETCH", str(uid), f"(BODY.PEEK[]<0.{FIRST_PART if too_large else largest + 1}>)"
            )
        except FAILURES:
            self.hang_up()
            return None
        raw = next((part[1] for part in parts if isinstance(part, tuple)), None)
        if status != "OK" or raw is None:
            self.hang_up()  # imaplib would hand what is left of this answer to the next question
            return None
        too_large = too_large or len(raw) > largest
        return Fetched(raw[:FIRST_PART] if too_large else raw, too_large, _age(facts))

    def log_out(self) -> None:
        if self._box:
            with suppress(*FAILURES):
                self._box.client.sock.settimeout(2)
                self._box.logout()

    def hang_up(self) -> None:
        if box := self._box:
            self._box = None
            with suppress(OSError):
                box.client.shutdown()

    def abandon(self) -> None:
        """Break the connection from another thread, to wake the one that uses it: a thread cannot be cancelled."""
        self._abandoned = True
        if box := self._box:
            with suppress(OSError):
                socket.socket.shutdown(box.client.sock, socket.SHUT_RDWR)


async def _in_a_thread(settings: MailSettings, job: Callable[[_Inbox], T]) -> T:
    """Log in, run a blocking job on the inbox and log out, all within a time limit."""
    inbox = _Inbox(settings)

    def connect_and_run() -> T:
        try:
            inbox.open()
            result = job(inbox)
            inbox.log_out()
            return result
        finally:
            inbox.hang_up()

    try:
        async with asyncio.timeout(BATCH_SECONDS + 8 * STEP_SECONDS):
            return await asyncio.to_thread(connect_and_run)
    except FAILURES as error:
        raise unreachable("IMAP", settings.imap, error) from None
    finally:
        inbox.abandon()


def _batch(inbox: _Inbox, after: Bookmark | None, largest: int, most: int) -> tuple[Bookmark, list[Fetched], bool]:
    done = after.uid if after and after.validity == inbox.validity else 0
    waiting = inbox.uids_after(done)
    mails: list[Fetched] = []
    deadline = time.monotonic() + BATCH_SECONDS
    for place, uid in enumerate(waiting[:most]):
        mail = inbox.read(uid, largest)
        if not mail:
            # A bad mail and a bad moment look alike, so one is given up only when a later one can be read.
            later = waiting[place + 1 :]
            if not any(inbox.read(other, largest) for other in sorted({*later[:1], *later[-1:]})):
                if later and not mails:
                    raise MailServerError(
                        f"The IMAP server {inbox.settings.imap} lists mail but will not hand it over."
                    )
                logger.warning("Mail %d in the inbox cannot be fetched for now.", uid)
                return Bookmark(inbox.validity, done), mails, False
            mail = inbox.read(uid, largest)
        if mail:
            mails.append(mail)
        else:
            logger.warning("Mail %d in the inbox cannot be fetched, and is passed over.", uid)
        done = uid
        if time.monotonic() > deadline or sum(len(each.raw) for each in mails) > BATCH_BYTES:
            break
    return Bookmark(inbox.validity, done), mails, bool(waiting) and done < waiting[-1]


def _age(facts: bytes) -> float:
    if stamp := re.search(rb'INTERNALDATE "([^"]+)"', facts):
        with suppress(ValueError, OverflowError):
            return max(0.0, time.time() - parsedate_to_datetime(stamp[1].decode()).timestamp())
    return 0.0
