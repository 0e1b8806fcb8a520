"""Mail that proves nothing: one with no secret, which anybody could have sent, and a bounce."""

import re

from bot.mail import commands
from bot.mail.answer import Answer
from bot.mail.codes import without_codes
from bot.mail.reading.incoming import Incoming
from bot.referee.invitations import Invitations
from bot.referee.mishaps import report_mail_trouble
from bot.referee.pace import DAY, HOUR
from bot.referee.referee import Referee
from bot.referee.storing import Clerk
from config.mail import MailSettings, read_address
from games.prose import one_line
from storage import mailboxes
from storage.mail_out import Why
from storage.mailboxes import Mailbox

MOST_PUZZLES = 3
OLDEST = 2 * DAY
"""A mailbox may have old mail in it from before it was ours."""
MOST_KEPT = 12


def name_in(mail: Incoming) -> str:
    return "" if "@" in mail.sender_name else one_line(mail.sender_name)[:32]


def _request(mail: Incoming) -> list[str]:
    """Its lines about opening a table, which are kept until its owner says yes."""
    kept, when = [], commands.When.NO_GAME
    for line in (*mail.lines[: commands.MOST_LINES], re.sub(r"(?i)^(re|fwd?):\s*", "", mail.subject)):
        command, _ = commands.read_line(line, when)
        if command is commands.NEW and when == commands.When.NO_GAME:
            when = commands.When.LOBBY
        elif when != commands.When.LOBBY or command is commands.NEW:
            continue
        if command is commands.NEW or command.when == commands.When.LOBBY or command.names in ("invite", "pace"):
            kept.append(without_codes(one_line(line))[:300])
    return kept[:MOST_KEPT]


async def ask_for_proof(clerk: Clerk, settings: MailSettings, mail: Incoming) -> None:
    """Seldom, and only of an address that we know or that may start games, since its owner may not have written."""
    try:
        address = read_address(mail.sender)
    except ValueError:
        return
    session = clerk.session
    mailbox = await mailboxes.at_address(session, address)
    if not mailbox and settings.may_start(address):
        mailbox = await mailboxes.add(session, address)
    if not mailbox or mailbox.puzzles >= MOST_PUZZLES:
        return
    if mailbox.puzzles and clerk.now < (mailbox.asked_at or 0) + (HOUR if mailbox.confirmed else DAY):
        return
    request, answer = _request(mail), Answer(in_reply_to=mail.message_id, offers=["yes", "help"])
    waiting = [one for one in await mailboxes.invitations(session, mailbox.id) if not one.answered and one.game]
    if request:
        answer.say("A mail from your address asks for this. If it was yours, reply with yes and I will do it.")
        answer.quote(*request)
        answer.asks.append("request")
    elif waiting:
        answer.say(f"You are invited to a game, as {waiting[0].name}. Reply with yes to take the seat.")
        answer.asks.append(f"invitation {waiting[0].id}")
    elif mailbox.confirmed:
        answer.say("A mail from your address had no secret of mine in it, or an old one, so I did nothing.")
        answer.say('To move, reply to a game\'s latest mail. To get those again, reply to this one with "turns".')
        answer.offers = ["turns", "help"]
    else:
        answer.say(
            'I referee board games by email. To open a table, reply with "new" and the game, as in "new iberia".'
        )
        answer.offers = ["new iberia", "new pandemic", "new 1858", "help"]
    name = mailbox.name if mailbox.confirmed else name_in(mail)
    await mailboxes.change(
        session, mailbox, asked_at=clerk.now, puzzles=mailbox.puzzles + 1, request="\n".join(request), name=name
    )
    if not mailbox.stopped:
        await clerk.mailing.add(mailbox.id, 0, Why.CHECK, answer.to_json())


async def note_bounce(referee: Referee, mailbox: Mailbox) -> None:
    """It is told once, until they are heard from again."""
    if mailbox.bouncing:
        return
    await report_mail_trouble(referee, mailbox.account, "is not getting my mail, which has bounced")
    async with referee.database.reading() as session:
        invitations = [one for one in await mailboxes.invitations(session, mailbox.id) if not one.answered]
    for invitation in invitations:
        await Invitations(referee).tell_table(invitation, "The invitation to {0} has bounced. Check the address.")
    async with referee.database.transaction() as session:
        await mailboxes.change(session, mailbox, bouncing=True)
