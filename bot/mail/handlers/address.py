"""The commands about a player's address: accepting and declining, secrets, and stopping all mail."""

import re

from bot.commands import profile
from bot.commands.arguments import with_name
from bot.commands.registry import Group, When
from bot.commands.reply import Reply
from bot.mail.asks import Invited, WasItYourAddress, of_kind
from bot.mail.context import MailContext
from bot.mail.handlers import COMMANDS
from bot.mail.inbound import senders
from bot.referee.delivery.reachability import mark_mail_failing
from bot.referee.tables.invitations import Invitations
from bot.referee.users.profile import Profiles
from games.refusals import Refusal
from storage import mail_senders, mailboxes
from storage.mail_out import MailKind
from storage.mailboxes import Invitation

MOST_RESENT = 5


async def _invitation(context: MailContext) -> Invitation | None:
    """Return the invitation that this mail answers. One to a game may be answered again, by a change of mind."""
    async with context.referee.database.reading() as session:
        every = await mailboxes.invitations(session, context.mailbox.id)
    if named := [one for one in every if Invited(one.id) in (context.asked or ())]:
        return named[0] if named[0].game or not named[0].answered else None
    unanswered = [one for one in every if one.game and not one.answered]  # linking an account needs a direct reply
    if len(unanswered) > 1:
        raise Refusal("You have several invitations. Reply to the one that you mean.")
    return next(iter(unanswered), None)


@COMMANDS.command(
    "yes",
    aliases=(
        *("join", "accept", "confirm", "ok", "okay", "sure", "yeah", "yep"),
        *("count me in", "i'm in", "i’m in", "im in"),
    ),
    takes=r"as\s.*|(?!.*(\b(no|not|but|never|maybe|later|if|stop)\b|n.t\b|\?)).*",
    when=When.NO_GAME,
    repeatable=True,
    opens=True,
)
async def yes(context: MailContext, words: str) -> Reply:
    """Accept an invitation, or confirm an address."""
    if of_kind(WasItYourAddress, context.asked):
        await senders.accept(context)
        return Reply()
    name = with_name(words)[1] if re.match(r"(?i)(please\W*)?as\s", words) else ""
    invitation = await _invitation(context)
    async with context.referee.database.transaction() as session:
        known_as = name[:32] or context.mailbox.name or (invitation.name if invitation else "")
        await mailboxes.change(session, context.mailbox, confirmed=True, name=known_as)
    if not invitation:
        return Reply().say('Your address is confirmed, and no invitation is waiting. "help" lists what I can do.')
    try:
        result = await Invitations(context.referee).accept(context.mailbox, invitation, name)
    finally:
        async with context.referee.database.transaction() as session:
            await mailboxes.mark_answered(session, invitation.id)
    if invitation.game:
        context.go_to(invitation.game)
    return Reply().say(result)


@COMMANDS.command(
    "no",
    aliases=("decline",),
    takes=r"(thanks|thank you|sorry|not (now|this time)|((it|that) was ?)?(n['’]?t|not) (me|mine)|\W)*",
    when=When.NO_GAME,
    repeatable=True,
)
async def no(context: MailContext, _: str) -> Reply:
    """Decline an invitation, or disown an address."""
    if of_kind(WasItYourAddress, context.asked):
        await senders.reject(context)
        return Reply()
    invitation = await _invitation(context)
    async with context.referee.database.transaction() as session:
        await mailboxes.change(session, context.mailbox, asked_at=None, request="")
        if invitation:
            await mailboxes.mark_answered(session, invitation.id)
    if invitation and not invitation.answered:
        await Invitations(context.referee).tell_table(invitation, "{0} has declined the invitation.")
    return Reply().say(
        "Very well. If you change your mind, reply yes to the invitation." if invitation else "Very well."
    )


@COMMANDS.override("turns")
async def turns(context: MailContext, words: str) -> Reply:
    """List the games that await the caller, and send each one's mail again."""
    found = await Profiles(context.referee).turns(context.mailbox.account)
    async with context.referee.transaction() as writer:
        for match in found[:MOST_RESENT]:
            await writer.mail_queue.add(context.mailbox.id, match.id, MailKind.UPDATE)
    return (await profile.turns(context, words)).say(
        "I am sending the mail of each game that awaits you again." if found else ""
    )


@COMMANDS.command("new secret", Group.YOU, "Replace your secret, if somebody else has seen my mail", repeatable=True)
async def new_secret(context: MailContext, _: str) -> Reply:
    async with context.referee.database.transaction() as session:
        await mailboxes.revoke(session, context.mailbox.id)
        others = await mail_senders.of_mailbox(session, context.mailbox.id)
        await mail_senders.remove(session, *others)
    reply = Reply().say("None of my earlier mails can be answered any more. This one has a new secret.")
    if any(other.confirmed for other in others):
        reply.say("I have forgotten your other addresses too, and will ask again when you write from one.")
    reply.blocks += (await turns(context, "")).blocks
    return reply


@COMMANDS.command(
    "stop",
    Group.YOU,
    "Get no more mail from me",
    aliases=("unsubscribe",),
    takes=r"(all|me|e?mail(s|ing)?|\s)*",
    repeatable=True,
)
async def stop(context: MailContext, _: str) -> Reply:
    async with context.referee.database.transaction() as session:
        await mailboxes.change(session, context.mailbox, stopped=True)
    await mark_mail_failing(context.referee, context.mailbox.account, "has stopped my mail")
    return Reply().say(
        'This is my last mail to you. Your seats are kept. To start again, reply with "status" or "help".'
    )
