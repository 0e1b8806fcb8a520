"""Checking who sent a mail: a secret works only from an address that its owner has confirmed."""

from enum import Enum, auto

from bot.mail.answer import Answer
from bot.mail.codes import Proof, holders_in
from bot.mail.loop_guard import MOST_PUZZLES
from bot.mail.reading.incoming import Incoming
from bot.mail.visit import Visit
from bot.referee.pace import HOUR
from bot.referee.storing import Clerk
from config.mail import MailSettings
from games.refusals import Refusal
from storage import mail_senders, mailboxes
from storage.database import Session
from storage.mail_out import Why
from storage.mail_senders import OtherAddress
from storage.mailboxes import Mailbox

MOST_CONFIRMED = 5
MOST_UNANSWERED = 3
MOST_NOTICES = 2 * MOST_PUZZLES
"""In a row, with no command between: a machine that copies somebody on every reply must not keep us talking."""
WAS_IT_YOU = "sender "
"""Begins what a mail asks when it asks about an address. The address's id follows."""
ABOUT_ANOTHER_PLAYER = f"{WAS_IT_YOU}taken"

REPLACED = (
    "Somebody else has had a copy of one of my mails to you, so I have replaced the secret in it. "
    "Reply to this mail from now on, and copy nobody in."
)
ANOTHER_PLAYERS = "That address is another player's, so it cannot act for you. Write from the one that I write to."
NO_SENDER = "Nothing was done. A mail with your secret had no sender's address that I could read."
YES_OR_NO = 'Nothing was done. First say whether that address is yours: reply with "yes" or "no".'


class Standing(Enum):
    """What a mail's sender is to the owner of the secret in it."""

    OWNER = auto()
    ANSWERING = auto()
    """An address in question, replying to that question, which went only to the owner. Somebody whose mail is
    forwarded to them may be unable to write from any other."""
    ANOTHER_PLAYER = auto()
    UNKNOWN = auto()


async def standing_of(session: Session, sender: str, mailbox: Mailbox, asked: list[str] | None = None) -> Standing:
    if sender == mailbox.address:
        return Standing.OWNER
    if owner := await mail_senders.owner_of(session, sender):
        return Standing.OWNER if owner.id == mailbox.id else Standing.ANOTHER_PLAYER
    in_question = await _in_question(session, mailbox, asked)
    return Standing.ANSWERING if in_question and in_question.address == sender else Standing.UNKNOWN


async def _in_question(session: Session, mailbox: Mailbox, asked: list[str] | None) -> OtherAddress | None:
    others = await mail_senders.of_mailbox(session, mailbox.id)
    return next((other for other in others if f"{WAS_IT_YOU}{other.id}" in (asked or ())), None)


async def replace_exposed_secrets(clerk: Clerk, settings: MailSettings, mail: Incoming, visit: Visit | None) -> None:
    """Replace each secret that this mail shows somebody else to have, and tell its owner, in `visit` if that fits."""
    session = clerk.session
    readers = {one for one in (*mail.to, *mail.cc) if one != mail.sender and not _is_ours(settings, one)}
    for _, mailbox, game in await holders_in(session, mail):
        copied = [await standing_of(session, reader, mailbox) is not Standing.OWNER for reader in readers]
        if any(copied) or await standing_of(session, mail.sender, mailbox) is Standing.ANOTHER_PLAYER:
            await _replace(clerk, mailbox, game, visit)


def _is_ours(settings: MailSettings, address: str) -> bool:
    name, _, domain = address.partition("@")
    return not {address, f"{name.partition('+')[0]}@{domain}"}.isdisjoint({settings.address, settings.user.lower()})


async def _replace(clerk: Clerk, mailbox: Mailbox, game: int, visit: Visit | None = None) -> None:
    await mailboxes.revoke(clerk.session, mailbox.id, game)  # the next mail in that thread makes a new one
    if mailbox.stopped or mailbox.puzzles >= MOST_NOTICES:
        return
    if visit and visit.mailbox.id == mailbox.id and game in (0, visit.game):
        visit.answer.stress(REPLACED)
        return
    notice = Answer(position=True)
    notice.stress(REPLACED)
    await _send_unasked(clerk, mailbox, game, notice)


async def _send_unasked(clerk: Clerk, mailbox: Mailbox, game: int, answer: Answer) -> None:
    await mailboxes.change(clerk.session, mailbox, puzzles=mailbox.puzzles + 1)
    await clerk.mailing.add(mailbox.id, game, Why.ANSWER, answer.to_json())


async def ask_owner(clerk: Clerk, proof: Proof, sender: str, standing: Standing) -> None:
    """Ask a secret's owner whether a mail from another address was theirs. Its sender is never answered."""
    session, mailbox = clerk.session, proof.mailbox
    if mailbox.stopped or mailbox.puzzles >= MOST_PUZZLES:
        return
    question = Answer(offers=["yes", "no"])
    if standing is Standing.ANOTHER_PLAYER:  # whose address is private
        question.stress("A mail with your secret came from another player's address, so I did nothing. Was it you?")
        question.asks.append(ABOUT_ANOTHER_PLAYER)
    else:
        unanswered = [one for one in await mail_senders.of_mailbox(session, mailbox.id) if not one.confirmed]
        earlier = next((one for one in unanswered if one.address == sender), None)
        if earlier and 0 <= clerk.now - earlier.asked_at < HOUR:
            return
        if not earlier and len(unanswered) >= MOST_UNANSWERED:  # nobody has that many addresses of their own
            await mail_senders.remove(session, *unanswered)
            await _replace(clerk, mailbox, proof.game)
            return
        number = await mail_senders.note_asked(session, mailbox.id, sender, proof.game, clerk.now)
        question.stress(f"A mail with your secret came from {sender}, so I did nothing. Was it you?")
        question.say(
            'Reply "yes" only if that address is your own: it can then act for you in all your games. '
            'Reply "no" and I will replace the secret.'
        )
        question.asks.append(f"{WAS_IT_YOU}{number}")
    await _send_unasked(clerk, mailbox, 0, question)


def was_asked(visit: Visit) -> bool:
    """Whether this mail replies to the question of `ask_owner`."""
    return any(ask.startswith(WAS_IT_YOU) for ask in visit.asked or ())


async def accept(visit: Visit) -> None:
    """The owner says that the address in question is theirs."""
    mailbox = visit.mailbox
    if ABOUT_ANOTHER_PLAYER in (visit.asked or ()):
        raise Refusal(ANOTHER_PLAYERS)
    async with visit.referee.database.transaction() as session:
        if not (other := await _in_question(session, mailbox, visit.asked)):
            raise Refusal("That question is closed. Write from that address once more, and I will ask again.")
        if await standing_of(session, other.address, mailbox) is Standing.ANOTHER_PLAYER:
            raise Refusal(ANOTHER_PLAYERS)
        others = await mail_senders.of_mailbox(session, mailbox.id)
        if sum(one.confirmed for one in others if one.id != other.id) >= MOST_CONFIRMED:
            raise Refusal(f'I remember up to {MOST_CONFIRMED} other addresses. "new secret" makes me forget them all.')
        await mail_senders.confirm(session, other)
        invited = [one for one in await mailboxes.invitations(session, mailbox.id) if one.game and not one.answered]
    visit.answer.say(f"You can now write from {other.address} too. I did nothing with its mail, so send that again.")
    if invited and not other.game:
        visit.answer.say(f'You are invited to a game, as {invited[0].name}. Reply with "yes" to take the seat.')
        visit.answer.asks.append(f"invitation {invited[0].id}")
        visit.answer.offers = ["yes", "no"]
    visit.go_to(other.game)
    visit.answer.position = True


async def reject(visit: Visit) -> None:
    """The owner says that the address in question is not theirs, so somebody else has the secret."""
    async with visit.referee.database.transaction() as session:
        if other := await _in_question(session, visit.mailbox, visit.asked):
            await mail_senders.remove(session, other)
            await mailboxes.revoke(session, visit.mailbox.id, other.game)
    visit.answer.say("That address cannot act for you.")
    if other:
        visit.answer.stress(REPLACED)
        visit.go_to(other.game)
        visit.answer.position = True
