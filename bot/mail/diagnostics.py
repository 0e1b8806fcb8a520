"""Trying the mailbox out. Each check says in a sentence what worked, or raises MailServerError."""

import asyncio
import secrets
import time
from email import policy
from email.message import EmailMessage
from email.utils import formatdate

from bot.mail import imap, smtp
from bot.mail.errors import MailServerError, RecipientRefused, TemporaryFailure
from bot.mail.parsing.incoming import SenderKind, read_mail
from config.mail import MailSettings

PATIENCE_SECONDS = 90.0
LARGEST = 64 * 1024


async def check_sending(settings: MailSettings) -> str:
    await smtp.check_login(settings)
    return f"{settings.smtp} takes mail from {settings.address}."


async def check_fetching(settings: MailSettings) -> str:
    await imap.newest(settings)
    return f"{settings.imap} took the login and opened the inbox."


async def check_round_trip(settings: MailSettings) -> str:
    """Send the bot a mail, and wait for it to arrive."""
    bookmark = await imap.newest(settings)
    mark = secrets.token_hex(8)
    try:
        await smtp.send(settings, settings.address, _test_mail(settings.address, mark))
    except (TemporaryFailure, RecipientRefused) as error:
        raise MailServerError(f"{error} Check mail_address, and that the mailbox is neither full nor locked.") from None
    sent = time.monotonic()
    pause = 0.25
    while (left := sent + PATIENCE_SECONDS - time.monotonic()) > 0:
        await asyncio.sleep(min(pause, left))
        pause = min(2 * pause, 8)  # each look is a login, and providers count them
        bookmark, mails, _ = await imap.fetch(settings, bookmark, LARGEST)
        arrived = (read_mail(mail.raw) for mail in mails)
        if any(mark in mail.subject and mail.sender_kind is not SenderKind.BOUNCE for mail in arrived):
            return f"A mail from the bot to itself arrived within {time.monotonic() - sent:.1f} seconds."
    raise MailServerError(
        f"A mail from the bot to itself was not in the inbox after {PATIENCE_SECONDS:.0f} seconds. "
        "Look in the spam folder, and check that mail_address and imap_server belong to the same mailbox."
    )


def _test_mail(address: str, mark: str) -> bytes:
    mail = EmailMessage(policy.SMTP.clone(max_line_length=998))
    mail["From"] = mail["To"] = address
    mail["Subject"] = f"Turnpost mailbox check {mark}"
    mail["Date"] = formatdate(usegmt=True)
    mail["Message-ID"] = f"<doctor.{mark}@{address.partition('@')[2]}>"
    mail["Auto-Submitted"] = "auto-generated"
    mail.set_content("turnpost doctor sent this to test the mailbox. You can delete it.")
    return mail.as_bytes()
