"""Handling mail that comes back: finding whose it was, and telling their tables.

A bounce is detected in `bot/mail/parsing/classify.py` or, if the provider refuses the address at once, in
`bot/mail/smtp.py`.
"""

from bot.mail.inbound.tokens import MOST_TRIED, verify_sender
from bot.mail.parsing.incoming import Incoming
from bot.referee.core.referee import Referee
from bot.referee.delivery.reachability import mark_mail_failing
from bot.referee.tables.invitations import Invitations
from storage import mail_out, mail_senders, mailboxes
from storage.database import Session
from storage.mailboxes import Mailbox


async def bounced_mailbox(session: Session, mail: Incoming) -> Mailbox | None:
    """Return the mailbox that a bounce is about. Only somebody who had our mail could know its id or secret."""
    mailbox = await _recipient_of_returned(session, mail)
    player = await mail_senders.owner_of(session, mail.sender)
    return mailbox if player in (None, mailbox) else None  # one player cannot report another as missing


async def _recipient_of_returned(session: Session, mail: Incoming) -> Mailbox | None:
    for parent in mail.parents[:MOST_TRIED]:
        if (sent := await mail_out.with_message_id(session, parent)) and sent.mailbox:
            return await mailboxes.load(session, sent.mailbox)
    return proof.mailbox if (proof := await verify_sender(session, mail)) else None


async def report_bounce(referee: Referee, mailbox: Mailbox) -> None:
    """Mark a mailbox as bouncing and tell its tables, once until its owner is heard from again."""
    if mailbox.bouncing:
        return
    await mark_mail_failing(referee, mailbox.account, "is not getting my mail, which has bounced")
    async with referee.database.reading() as session:
        invitations = [one for one in await mailboxes.invitations(session, mailbox.id) if not one.answered]
    for invitation in invitations:
        await Invitations(referee).tell_table(invitation, "The invitation to {0} has bounced. Check the address.")
    async with referee.database.transaction() as session:
        await mailboxes.change(session, mailbox, bouncing=True)
