"""The secret that makes a mail a player's own, and the random code that says which of our mails it answers."""

import base64
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from bot.mail.parsing.incoming import Incoming
from storage import mail_out, mailboxes
from storage.database import Session
from storage.mailboxes import Mailbox

# Lower case, as some systems fold it.
CODE = re.compile(r"(?i)(?<![a-z0-9])(tp[a-z2-7]{16})(?:-(\d{1,12}))?(?![a-z0-9])")
MOST_TRIED = 10


@dataclass(frozen=True)
class VerifiedSender:
    """The mailbox and game that a mail's secret belongs to."""

    mailbox: Mailbox
    game: int
    asked: list[str] | None
    """What the mail that it answers was asking, if we can tell which that was."""


def new_secret() -> str:
    return "tp" + base64.b32encode(secrets.token_bytes(10)).decode().lower()


def new_code() -> int:
    """Return twelve random digits. The secret alone must not be enough to answer a question sent to its owner."""
    return 10**11 + secrets.randbelow(9 * 10**11)


def without_codes(text: str) -> str:
    """Replace each secret and its code by an ellipsis."""
    return CODE.sub("…", text) if CODE.search(text) else text  # a wrapped line keeps its pieces


def _codes(*texts: str) -> Iterator[tuple[str, int | None]]:
    for text in texts:
        yield from ((found[1].lower(), int(found[2]) if found[2] else None) for found in CODE.finditer(text))


async def holders_in(session: Session, mail: Incoming) -> list[tuple[str, Mailbox, int]]:
    """Return each valid secret in a mail, with its owner and its game. Those in the headers come first."""
    found = dict.fromkeys(secret for secret, _ in _codes(mail.subject, *mail.recipients, mail.everything))
    return [
        (secret, *holder)
        for secret in list(found)[:MOST_TRIED]
        if (holder := await mailboxes.holder_of(session, secret))
    ]


async def verify_sender(session: Session, mail: Incoming) -> VerifiedSender | None:
    """Look up a mail's first valid secret, and the mail that it answers. `senders.role_of` checks the address."""
    if not (holders := await holders_in(session, mail)):
        return None
    secret, mailbox, game = holders[0]

    def first_code(*texts: str) -> list[int]:
        return [code for one, code in _codes(*texts) if one == secret and code][:1]

    # A link's code is the surest. Relays may replace a Message-ID, and then the quoted reference serves.
    leads: list[int | str] = [*first_code(mail.subject, *mail.recipients), *mail.parents[:MOST_TRIED]]
    leads += first_code(mail.everything)
    for lead in leads:
        if isinstance(lead, int):
            sent = await mail_out.with_code(session, mailbox.id, game, lead)
        else:
            sent = await mail_out.with_message_id(session, lead)
        if sent and (sent.mailbox, sent.game) == (mailbox.id, game):
            return VerifiedSender(mailbox, game, sent.asks)
    return VerifiedSender(mailbox, game, None)
