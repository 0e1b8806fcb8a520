"""Handing one mail to the provider."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPRecipientRefused,
    SMTPResponseException,
    SMTPSenderRefused,
)

from bot.mail.errors import (
    LOGIN_ADVICE,
    LoginRefused,
    MailServerError,
    MessageRejected,
    RecipientRefused,
    TemporaryFailure,
    unencrypted,
    unreachable,
)
from config.mail import MailSettings, read_address

TLS_PORT = 465
STEP_SECONDS = 30.0
DATA_SECONDS = 120.0  # giving up on a mail that was in fact accepted sends it twice
QUIT_SECONDS = 2.0
# Many servers hold back a complaint about our account until they hear the recipient, or the whole mail.
OUR_QUOTA = re.compile(
    r"\b5\.4\.5\b|\b(sending|relay|submission|daily|hourly)\b.{0,20}\b(quota|limit)|rate.?limit"
    r"|too many (messages|e?mails)|(messages|e?mails) per (hour|day)"
)
OUR_LOGIN = re.compile(r"\b5\.7\.[89]\b|authentication (is )?required|not authenticated|not logged in")
OUR_ADDRESS = re.compile(
    r"\b[45]\.1\.[78]\b|\b(sender|from) (address|verify|domain|rejected|refused)|client host"
    r"|\brelay(ing)? (access )?(denied|not )|\bto relay\b"
)
# A rule of the provider's, or a fault in its own system. Neither says anything about the recipient.
PROVIDERS_OWN = re.compile(r"5\.[37]\.")
THEIR_MAILBOX = re.compile(r"\b[45]\.(1\.[1-36]|2\.[12])\b")


async def send(settings: MailSettings, recipient: str, raw: bytes) -> None:
    """Send one mail, returning once the server has taken it. Raises one of the exceptions in `bot.mail.errors`."""
    try:
        recipient = read_address(recipient)  # aiosmtplib would make some other address of a malformed one
    except ValueError:
        raise RecipientRefused("The recipient is not a usable address.") from None
    async with _session(settings) as client:
        largest = client.esmtp_extensions.get("size", "")
        if largest.isdecimal() and 0 < int(largest) < len(raw):
            raise MessageRejected(f"A mail is larger than the SMTP server {settings.smtp} takes.")
        eight_bit = not raw.isascii() and client.supports_extension("8bitmime")
        await client.mail(settings.address, options=["BODY=8BITMIME"] if eight_bit else [])
        await client.rcpt(recipient)
        try:
            await client.data(raw, timeout=DATA_SECONDS)
        except OSError as error:  # some servers hang up on a mail that they dislike
            raise MessageRejected(str(unreachable("SMTP", settings.smtp, error))) from None


async def check_login(settings: MailSettings) -> None:
    """Log in and name the sender, but send nothing. Raises MailServerError."""
    async with _session(settings) as client:
        await client.mail(settings.address)


@asynccontextmanager
async def _session(settings: MailSettings) -> AsyncIterator[SMTP]:
    server = settings.smtp
    client = SMTP(
        hostname=server.host,
        port=server.port,
        local_hostname="[127.0.0.1]",  # or every mail's headers would name the operator's computer
        timeout=STEP_SECONDS,
        use_tls=server.port == TLS_PORT,
        start_tls=False,
        validate_certs=not server.is_loopback,
    )
    try:
        async with asyncio.timeout(4 * STEP_SECONDS + DATA_SECONDS):
            await _log_in(client, settings)
            yield client
        with suppress(SMTPException, OSError):  # the mail has gone, whatever happens now
            await client.quit(timeout=QUIT_SECONDS)
    except SMTPResponseException as error:
        raise _classify_reply(error, settings) from None
    except (SMTPException, OSError) as error:
        raise unreachable("SMTP", server, error) from None
    finally:
        client.close()


async def _log_in(client: SMTP, settings: MailSettings) -> None:
    server = settings.smtp
    await client.connect()
    await client.ehlo()
    if not client.use_tls:
        if client.supports_extension("starttls"):
            await client.starttls()
            await client.ehlo()
        elif not server.is_loopback:
            raise unencrypted("SMTP", server)
    if client.supported_auth_methods:
        await client.login(settings.user, settings.password)
    elif not server.is_loopback:
        raise MailServerError(f"The SMTP server {server} offers no password login. Check smtp_server and its port.")


def _classify_reply(error: SMTPResponseException, settings: MailSettings) -> Exception:
    """Turn a server's refusal into the exception that says whose fault it is: ours, the mail's or its reader's."""
    # Only the numbers are passed on, since the words often quote an address.
    words = " ".join(word for word in error.message.lower().split() if "@" not in word)
    detail = re.match(r"[45]\.\d{1,3}\.\d{1,3}\b", words)
    code = f"{error.code} {detail[0]}" if detail else str(error.code)
    server = f"The SMTP server {settings.smtp}"
    temporary = error.code < 500
    at_recipient = isinstance(error, SMTPRecipientRefused) and error.code >= 400 and error.code != 421
    of_one_mail = at_recipient or isinstance(error, SMTPDataError)
    failure = MessageRejected if of_one_mail else MailServerError

    if at_recipient and THEIR_MAILBOX.match(words):
        return TemporaryFailure(f"The address cannot take mail now ({code}).") if temporary else _refused(code)
    if OUR_QUOTA.search(words):
        return failure(f"{server} says that its sending limit is reached ({code}). Lower mail_per_day.")
    if not temporary and (
        isinstance(error, SMTPAuthenticationError) or error.code in (530, 534, 535, 538) or OUR_LOGIN.search(words)
    ):
        return (MessageRejected if of_one_mail else LoginRefused)(
            f"{server} refused the login ({code}). {LOGIN_ADVICE}"
        )
    if not temporary and (isinstance(error, SMTPSenderRefused) or (of_one_mail and OUR_ADDRESS.search(words))):
        return failure(
            f"{server} will not send from this address ({code}). "
            "Check that mail_address belongs to the account, and that the provider has not blocked it."
        )
    if at_recipient and not temporary and not PROVIDERS_OWN.match(words):
        return _refused(code)
    if of_one_mail:
        return MessageRejected(
            f"{server} refused a mail ({code}), which is kept and will be tried again. "
            "If this lasts, sign in to the mailbox and see whether the provider has blocked it."
        )
    return MailServerError(f"{server} is not taking mail ({code}). If this lasts, check smtp_server.")


def _refused(code: str) -> RecipientRefused:
    return RecipientRefused(f"The server refused the address ({code}).")
