"""Answering a mail with no valid secret, which anybody could have sent."""

import re

from bot.commands.registry import When
from bot.mail import commands
from bot.mail.asks import Invited, WasItYourRequest
from bot.mail.inbound.interpret import left_out, strangers_lines
from bot.mail.inbound.loop_guard import MOST_UNPARSED
from bot.mail.inbound.tokens import without_codes
from bot.mail.outbound.reply import Answer
from bot.mail.parsing.incoming import Incoming
from bot.referee.core.writer import MatchWriter
from config.durations import DAY, HOUR
from config.mail import MailSettings, read_address
from games.text import one_line
from storage import mail_senders, mailboxes
from storage.mail_out import STRANGERS, MailKind

MOST_UNASKED = 3
"""Mails to an address that has never confirmed."""
OLDEST = 2 * DAY
"""A mailbox may have old mail in it from before it was ours."""
MOST_KEPT = 12


def name_in(mail: Incoming) -> str:
    """Return the sender's display name, unless it is an address."""
    return "" if "@" in mail.sender_name else one_line(mail.sender_name)[:32]


def _request(mail: Incoming) -> tuple[list[str], list[str]]:
    """Split a mail into the lines about opening a table, which are kept until its owner says yes, and the rest."""
    kept: list[str] = []
    lines, rest = strangers_lines(mail)
    if not any(commands.read_line(line, When.NO_GAME)[0] is commands.NEW for line in lines):
        lines.insert(0, without_codes(re.sub(r"(?i)^(re|fwd?):\s*", "", mail.subject))[:300])
    for line in lines:
        command, _ = commands.read_line(line, When.LOBBY if kept else When.NO_GAME)
        for_lobby = (command.when & When.LOBBY and not command.when & When.OVER) or command.name in ("invite", "pace")
        wanted = for_lobby and len(kept) < MOST_KEPT if kept else command is commands.NEW
        (kept if wanted else rest).append(line)
    return kept, rest


async def ask_for_proof(writer: MatchWriter, settings: MailSettings, mail: Incoming) -> None:
    """Write to the sender's address, so that its owner can reply with a secret.

    The owner may not have written, so this is done seldom, and only to an address that we know or that may start games.
    """
    try:
        address = read_address(mail.sender)
    except ValueError:
        return
    session = writer.session
    mailbox = await mail_senders.owner_of(session, address) or await mailboxes.at_address(session, address)
    if not mailbox and settings.may_start(address):
        mailbox = await mailboxes.add(session, address)
    if not mailbox or mailbox.unparsed_count >= (MOST_UNPARSED if mailbox.confirmed else MOST_UNASKED):
        return
    request, rest = _request(mail)
    soon = mailbox.unparsed_count and writer.now < (mailbox.asked_at or 0) + (HOUR if mailbox.confirmed else DAY)
    if soon and request in ([], mailbox.request.splitlines()):
        return
    answer = Answer(in_reply_to=mail.message_id, offers=["yes", "help"])
    waiting = [one for one in await mailboxes.invitations(session, mailbox.id) if not one.answered and one.game]
    if request:
        answer.say("A mail from your address asks for this. If it was yours, reply with yes and I will do it.")
        answer.quote(*request)
        answer.say(left_out(rest))
        answer.asks.append(WasItYourRequest())
    elif waiting:
        answer.say(f"You are invited to a game, as {waiting[0].name}. Reply with yes to take the seat.")
        answer.asks.append(Invited(waiting[0].id))
    elif mailbox.confirmed:
        answer.say("A mail from your address had no secret of mine in it, or an old one, so I did nothing.")
        answer.say('To move, reply to a game\'s latest mail. To get those again, reply to this one with "turns".')
        answer.offers = ["turns", "help"]
    else:
        answer.say(
            'I referee board games by email. To open a table, reply with "new" and the game, as in "new iberia".'
        )
        answer.offers = ["new iberia", "new pandemic", "new 1889", "new 1858", "help"]
    name = mailbox.name if mailbox.confirmed else name_in(mail)
    await mailboxes.change(
        session,
        mailbox,
        asked_at=writer.now,
        unparsed_count=mailbox.unparsed_count + 1,
        request="\n".join(request),
        name=name,
    )
    if not mailbox.stopped:
        payer = None if mailbox.confirmed else STRANGERS
        await writer.mail_queue.add(mailbox.id, 0, MailKind.CHECK, answer.to_json(), payer=payer)
