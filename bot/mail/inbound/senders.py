"""Checking who sent a mail: a secret works only from an address that its owner has confirmed."""

from enum import Enum, auto

from bot.mail.asks import Ask, Invited, WasItYourAddress
from bot.mail.context import MailContext
from bot.mail.inbound.loop_guard import MOST_UNPARSED
from bot.mail.inbound.tokens import VerifiedSender, holders_in
from bot.mail.outbound.reply import Answer
from bot.mail.parsing.incoming import Incoming
from bot.referee.core.writer import MatchWriter
from config.durations import HOUR
from config.mail import MailSettings
from games.refusals import Refusal
from storage import mail_senders, mailboxes
from storage.database import Session
from storage.mail_out import MailKind
from storage.mail_senders import OtherAddress
from storage.mailboxes import Mailbox

MOST_CONFIRMED = 5
MOST_UNANSWERED = 3
MOST_NOTICES = 2 * MOST_UNPARSED
"""In a row, with no command between: a machine that copies somebody on every reply must not keep us talking."""
ABOUT_ANOTHER_PLAYER = WasItYourAddress(None)

REPLACED = (
    "Somebody else has had a copy of one of my mails to you, so I have replaced the secret in it. "
    "Reply to this mail from now on, and copy nobody in."
)
ANOTHER_PLAYERS = "That address is another player's, so it cannot act for you. Write from the one that I write to."
NO_SENDER = "Nothing was done. A mail with your secret had no sender's address that I could read."
YES_OR_NO = 'Nothing was done. First say whether that address is yours: reply with "yes" or "no".'


class SenderRole(Enum):
    """What a mail's sender is to the owner of the secret in it."""

    OWNER = auto()
    ANSWERING = auto()
    """An address in question, replying to that question, which went only to the owner. Somebody whose mail is
    forwarded to them may be unable to write from any other."""
    ANOTHER_PLAYER = auto()
    UNKNOWN = auto()


async def role_of(session: Session, sender: str, mailbox: Mailbox, asked: list[Ask] | None = None) -> SenderRole:
    """Return what an address is to the owner of a mailbox."""
    if sender == mailbox.address:
        return SenderRole.OWNER
    if owner := await mail_senders.owner_of(session, sender):
        return SenderRole.OWNER if owner.id == mailbox.id else SenderRole.ANOTHER_PLAYER
    in_question = await _in_question(session, mailbox, asked)
    return SenderRole.ANSWERING if in_question and in_question.address == sender else SenderRole.UNKNOWN


async def sender_of(session: Session, mail: Incoming, mailbox: Mailbox) -> str:
    """Return the address by which to judge a mail that has this mailbox's secret.

    If it is in the owner's name but may be forged, it counts as from another address. So the owner is asked about it,
    and one whose own mail always fails the check need say yes only once.
    """
    in_doubt = mail.fails_dmarc and await role_of(session, mail.sender, mailbox) is SenderRole.OWNER
    return f"{mail.sender} (unverified)" if in_doubt else mail.sender


async def _in_question(session: Session, mailbox: Mailbox, asked: list[Ask] | None) -> OtherAddress | None:
    """Return the address that the mail being answered had asked about, if any."""
    others = await mail_senders.of_mailbox(session, mailbox.id)
    return next((other for other in others if WasItYourAddress(other.id) in (asked or ())), None)


async def replace_exposed_secrets(
    writer: MatchWriter, settings: MailSettings, mail: Incoming, context: MailContext | None
) -> None:
    """Replace each secret that this mail shows somebody else to have, and tell its owner, in this reply if it can."""
    session = writer.session
    readers = {one for one in (*mail.to, *mail.cc) if one != mail.sender and not _is_ours(settings, one)}
    for _, mailbox, game in await holders_in(session, mail):
        copied = [await role_of(session, reader, mailbox) is not SenderRole.OWNER for reader in readers]
        if any(copied) or await role_of(session, mail.sender, mailbox) is SenderRole.ANOTHER_PLAYER:
            await _replace(writer, mailbox, game, context)


def _is_ours(settings: MailSettings, address: str) -> bool:
    """Return whether this is the bot's own address, with or without a +tag."""
    name, _, domain = address.partition("@")
    return not {address, f"{name.partition('+')[0]}@{domain}"}.isdisjoint({settings.address, settings.user.lower()})


async def _replace(writer: MatchWriter, mailbox: Mailbox, game: int, context: MailContext | None = None) -> None:
    await mailboxes.revoke(writer.session, mailbox.id, game)  # the next mail in that thread makes a new one
    if mailbox.stopped or mailbox.unparsed_count >= MOST_NOTICES:
        return
    if context and context.mailbox.id == mailbox.id and game in (0, context.game):
        context.answer.stress(REPLACED)
        return
    notice = Answer(position=True)
    notice.stress(REPLACED)
    await _send_unasked(writer, mailbox, game, notice)


async def _send_unasked(writer: MatchWriter, mailbox: Mailbox, game: int, answer: Answer) -> None:
    await mailboxes.change(writer.session, mailbox, unparsed_count=mailbox.unparsed_count + 1)
    await writer.mail_queue.add(mailbox.id, game, MailKind.ANSWER, answer.to_json())


async def ask_owner(writer: MatchWriter, proof: VerifiedSender, mail: Incoming, role: SenderRole) -> None:
    """Ask a secret's owner whether a mail from another address was theirs. Its sender is never answered."""
    session, mailbox = writer.session, proof.mailbox
    sender = await sender_of(session, mail, mailbox)
    if mailbox.stopped or mailbox.unparsed_count >= MOST_UNPARSED:
        return
    question = Answer(offers=["yes", "no"])
    if role is SenderRole.ANOTHER_PLAYER:  # whose address is private
        question.stress("A mail with your secret came from another player's address, so I did nothing. Was it you?")
        question.asks.append(ABOUT_ANOTHER_PLAYER)
    else:
        unanswered = [one for one in await mail_senders.of_mailbox(session, mailbox.id) if not one.confirmed]
        earlier = next((one for one in unanswered if one.address == sender), None)
        if earlier and 0 <= writer.now - earlier.asked_at < HOUR:
            return
        if not earlier and len(unanswered) >= MOST_UNANSWERED:  # nobody has that many addresses of their own
            await mail_senders.remove(session, *unanswered)
            await _replace(writer, mailbox, proof.game)
            return
        number = await mail_senders.record_asked(session, mailbox.id, sender, proof.game, writer.now)
        if sender == mail.sender:
            question.stress(f"A mail with your secret came from {sender}, so I did nothing. Was it you?")
            if_yours = 'Reply "yes" only if that address is your own: it can then act for you in all your games.'
        else:
            question.stress("A mail with your secret and your address may be forged, so I did nothing. Was it you?")
            if_yours = 'It failed a check of its sender. Reply "yes" only if you sent it: I will then stop asking.'
        question.say(f'{if_yours} Reply "no" and I will replace the secret.')
        question.asks.append(WasItYourAddress(number))
    await _send_unasked(writer, mailbox, 0, question)


async def accept(context: MailContext) -> None:
    """Confirm the address in question, as the owner says that it is theirs."""
    mailbox = context.mailbox
    if ABOUT_ANOTHER_PLAYER in (context.asked or ()):
        raise Refusal(ANOTHER_PLAYERS)
    async with context.referee.database.transaction() as session:
        if not (other := await _in_question(session, mailbox, context.asked)):
            raise Refusal("That question is closed. Write from that address once more, and I will ask again.")
        if await role_of(session, other.address, mailbox) is SenderRole.ANOTHER_PLAYER:
            raise Refusal(ANOTHER_PLAYERS)
        others = await mail_senders.of_mailbox(session, mailbox.id)
        if sum(one.confirmed for one in others if one.id != other.id) >= MOST_CONFIRMED:
            raise Refusal(f'I remember up to {MOST_CONFIRMED} other addresses. "new secret" makes me forget them all.')
        await mail_senders.confirm(session, other)
        invited = [one for one in await mailboxes.invitations(session, mailbox.id) if one.game and not one.answered]
    context.answer.say(f"You can now write from {other.address} too. I did nothing with its mail, so send that again.")
    if invited and not other.game:
        context.answer.say(f'You are invited to a game, as {invited[0].name}. Reply with "yes" to take the seat.')
        context.answer.asks.append(Invited(invited[0].id))
        context.answer.offers = ["yes", "no"]
    context.go_to(other.game)
    context.answer.position = True


async def reject(context: MailContext) -> None:
    """Replace the secret, as the owner says that the address in question is not theirs."""
    async with context.referee.database.transaction() as session:
        if other := await _in_question(session, context.mailbox, context.asked):
            await mail_senders.remove(session, other)
            await mailboxes.revoke(session, context.mailbox.id, other.game)
    context.answer.say("That address cannot act for you.")
    if other:
        context.answer.stress(REPLACED)
        context.go_to(other.game)
        context.answer.position = True
