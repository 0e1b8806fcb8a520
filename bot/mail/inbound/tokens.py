"""The secret that makes a mail a player's own, and the random code that says which of our mails it answers."""

import base64
import re
import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from bot.mail.parsing.incoming import Incoming
from storage import mail_out, mail_senders, mailboxes
from storage.database import Session
from storage.mailboxes import Mailbox

# Lower case, as some systems fold it.
CODE = re.compile(r"(?i)(?<![a-z0-9])(tp[a-z2-7]{16})(?:-(\d{1,12}))?(?![a-z0-9])")
MOST_TRIED = 10


@dataclass(frozen=True)
class VerifiedSender:
    mailbox: Mailbox
    game: int
    asked: list[str] | None
    """What the mail that it answers was asking, if we can tell which that was."""


def new_secret() -> str:
    return "tp" + base64.b32encode(secrets.token_bytes(10)).decode().lower()


def new_code() -> int:
    """Twelve digits. Knowing the secret must not be enough to answer a question that went only to its owner."""
    return 10**11 + secrets.randbelow(9 * 10**11)


def without_codes(text: str) -> str:
    return CODE.sub("…", text) if CODE.search(text) else text  # a wrapped line keeps its pieces


def _codes(*texts: str) -> Iterator[tuple[str, int | None]]:
    for text in texts:
        yield from ((found[1].lower(), int(found[2]) if found[2] else None) for found in CODE.finditer(text))


async def holders_in(session: Session, mail: Incoming) -> list[tuple[str, Mailbox, int]]:
    """Each valid secret in a mail, with its owner and its game. Those in the headers come first."""
    found = dict.fromkeys(secret for secret, _ in _codes(mail.subject, *mail.recipients, mail.everything))
    return [
        (secret, *holder)
        for secret in list(found)[:MOST_TRIED]
        if (holder := await mailboxes.holder_of(session, secret))
    ]


async def verify_sender(session: Session, mail: Incoming) -> VerifiedSender | None:
    """What the mail's first valid secret shows. It says nothing of who sent the mail."""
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


async def bounced(session: Session, mail: Incoming) -> Mailbox | None:
    """Whose mail came back. Only somebody who had that mail could know its id or its secret."""
    victim = await _recipient_of_returned(session, mail)
    player = await mail_senders.owner_of(session, mail.sender)
    return victim if player in (None, victim) else None  # one player cannot report another as missing


async def _recipient_of_returned(session: Session, mail: Incoming) -> Mailbox | None:
    for parent in mail.parents[:MOST_TRIED]:
        if (sent := await mail_out.with_message_id(session, parent)) and sent.mailbox:
            return await mailboxes.load(session, sent.mailbox)
    return proof.mailbox if (proof := await verify_sender(session, mail)) else None
