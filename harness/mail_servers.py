"""A mail provider on loopback: aiosmtpd in a thread and Dovecot in a process. No method here needs awaiting."""

import asyncio
import logging
import smtplib
from pathlib import Path
from typing import Any, cast

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult, Envelope, Session

from config.mail import MailSettings, Server
from harness.dovecot import PASSWORD, Dovecot, free_port

BOT = "bot@example.org"
logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns itself of a deprecation at every login


class _Lenient(SMTP):
    """An SMTP server that accepts lines of any length."""

    line_length_limit = 32 * 1024 * 1024  # people's mail may be malformed; handle_DATA holds the bot to the standard


class _Controller(Controller):
    """Runs the lenient server in a thread."""

    def factory(self) -> SMTP:
        return _Lenient(self.handler, **self.SMTP_kwargs)


class MailServers:
    """The bot's mail provider, with switches to make it fail. The `handle_` methods are aiosmtpd's hooks."""

    def __init__(self, dovecot: Dovecot, password: str = PASSWORD) -> None:
        self.dovecot = dovecot
        self.settings = MailSettings(
            address=BOT,
            user=dovecot.new_user(),
            password=password,
            smtp=Server("127.0.0.1", free_port()),
            imap=Server("127.0.0.1", dovecot.port),
            senders=("@example.org",),
        )
        self.environment = {
            "TURNPOST_MAIL_ADDRESS": BOT,
            "TURNPOST_MAIL_USER": self.settings.user,
            "TURNPOST_MAIL_PASSWORD": password,
            "TURNPOST_SMTP_SERVER": str(self.settings.smtp),
            "TURNPOST_IMAP_SERVER": str(self.settings.imap),
            "TURNPOST_MAIL_SENDERS": "@example.org",
            "TURNPOST_MAIL_CHECK_SECONDS": "1",
        }
        self.received: list[tuple[str, bytes]] = []  # (recipient, raw) for everybody but the bot
        self.logins = 0  # attempts, by SMTP
        self.answers: dict[str, str | None] = {}  # the reply to give to every MAIL, DATA or QUIT; None hangs up
        self.spam: bytes | None = None  # any mail of the bot's with these bytes in it is refused
        self._refusals: dict[str, str] = {}
        self._smtp: Controller | None = None

    def deliver(self, raw: bytes, sender: str = "somebody@example.org") -> None:
        """Send the bot a mail. It gains a Return-Path unless it has one; a bounce's sender is empty."""
        if not self._smtp:  # a provider takes mail in even while the bot cannot send
            self._file(raw, sender)
            return
        with smtplib.SMTP(*self.settings.smtp, local_hostname="localhost", timeout=30) as client:
            client.sendmail(sender, [BOT], raw)

    def refuse(self, address: str, code: int = 550, words: str = "Not for this mailbox") -> None:
        self._refusals[address] = f"{code} {words}"

    def accept(self, address: str) -> None:
        self._refusals.pop(address, None)

    def start_smtp(self, **options: Any) -> None:
        """Start the SMTP server, with any options of aiosmtpd's Controller."""
        if not self._smtp:
            usual: dict[str, Any] = {
                "authenticator": self._authenticate,
                "auth_require_tls": False,
                "server_hostname": "localhost",
            }
            self._smtp = _Controller(self, *self.settings.smtp, ready_timeout=30, **usual | options)
            self._smtp.start()

    def stop_smtp(self) -> None:
        if controller := self._smtp:
            self._smtp = None
            controller.stop()

    def start_imap(self) -> None:
        self.dovecot.start()

    def stop_imap(self) -> None:
        self.dovecot.stop()

    def renumber(self) -> None:
        """Keep the same mails under a new UIDVALIDITY."""
        self.dovecot.renumber(self.settings.user)

    @property
    def inbox(self) -> list[Path]:
        """The files of the bot's mails, in order. Set one's modification time to age it."""
        return self.dovecot.files(self.settings.user)

    def _file(self, raw: bytes, sender: str) -> None:
        if b"\nreturn-path:" not in b"\n" + raw.replace(b"\r", b"").partition(b"\n\n")[0].lower():
            raw = f"Return-Path: <{sender.strip('<>')}>\r\n".encode() + raw
        self.dovecot.file(self.settings.user, raw)

    def _authenticate(
        self, server: SMTP, session: Session, envelope: Envelope, mechanism: str, given: Any
    ) -> AuthResult:
        self.logins += 1
        right = (given.login.decode(), given.password.decode()) == (self.settings.user, self.settings.password)
        return AuthResult(success=right, handled=False)

    def _answer(self, server: SMTP, command: str, usual: str | None) -> str:
        if (answer := self.answers.get(command, usual)) is None and server.transport:
            cast(asyncio.Transport, server.transport).abort()
        return answer or "421 Gone"

    async def handle_MAIL(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        envelope.mail_from = address
        return self._answer(server, "MAIL", "250 OK")

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if address in self._refusals:
            return self._refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        if "DATA" in self.answers:
            return self._answer(server, "DATA", None)
        raw = envelope.original_content or b""
        if self.spam and self.spam in raw and envelope.mail_from == BOT:
            return "554 5.7.1 Looks like spam"
        for recipient in envelope.rcpt_tos:
            if recipient == BOT or (recipient.startswith("bot+") and recipient.endswith("@example.org")):
                self._file(raw, envelope.mail_from or "")
            elif any(len(line) > 998 for line in raw.splitlines()):
                return "550 5.6.0 A line is too long"
            else:
                self.received.append((recipient, raw))
        return "250 OK"

    async def handle_QUIT(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        return self._answer(server, "QUIT", "221 Bye")
