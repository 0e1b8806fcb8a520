"""The secret that makes a mail a player's own, and the number that says which of our mails it answers."""

import base64
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from bot.mail.reading.incoming import Incoming
from storage import mail_out, mailboxes
from storage.database import Session
from storage.mailboxes import Mailbox

# Lower case, as some systems fold it.
CODE = re.compile(r"(?i)(?<![a-z0-9])(tp[a-z2-7]{16})(?:-(\d{1,12}))?(?![a-z0-9])")
MOST_TRIED = 10


@dataclass(frozen=True)
class Proof:
    mailbox: Mailbox
    game: int
    asked: list[str] | None
    """What the mail that it answers was asking, if we can tell which that was."""


def new_secret() -> str:
    return "tp" + base64.b32encode(secrets.token_bytes(10)).decode().lower()


def without_codes(text: str) -> str:
    return CODE.sub("…", text) if CODE.search(text) else text  # a wrapped line keeps its pieces


def _codes(*texts: str) -> Iterator[tuple[str, int | None]]:
    for text in texts:
        yield from ((found[1].lower(), int(found[2]) if found[2] else None) for found in CODE.finditer(text))


async def proof_in(session: Session, mail: Incoming) -> Proof | None:
    outside = list(_codes(mail.subject, *mail.recipients))
    inside = list(_codes(mail.everything))
    for secret in list(dict.fromkeys(secret for secret, _ in outside + inside))[:MOST_TRIED]:
        if not (holder := await mailboxes.holder_of(session, secret)):
            continue
        mailbox, game = holder
        # A link's number is the surest. Relays may replace a Message-ID, and then the quoted reference serves.
        leads: list[tuple[int | None, str | None]] = [
            (number, None) for one, number in outside if one == secret and number
        ]
        leads += [(None, parent) for parent in mail.parents[:MOST_TRIED]]
        leads += [(number, None) for one, number in inside if one == secret and number][:1]
        for lead in leads:
            if (sent := await mail_out.sent(session, *lead)) and (sent.mailbox, sent.game) == (mailbox.id, game):
                return Proof(mailbox, game, sent.asks)
        return Proof(mailbox, game, None)
    return None


async def bounced(session: Session, mail: Incoming) -> Mailbox | None:
    """Whose mail came back. Only somebody who had that mail could know its id or its secret."""
    for parent in mail.parents[:MOST_TRIED]:
        if (sent := await mail_out.sent(session, message_id=parent)) and sent.mailbox:
            return await mailboxes.load(session, sent.mailbox)
    return proof.mailbox if (proof := await proof_in(session, mail)) else None
