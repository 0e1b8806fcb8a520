"""The commands that concern a person and not a game."""

from bot.mail.context import MailContext
from bot.mail.outbound.format import local_time
from bot.referee.delivery.reachability import mark_mail_failing
from bot.referee.tables.pace import HOUR, read_length
from bot.referee.users.notification_settings import MAIL, NEXT
from bot.referee.users.privacy import Privacy
from bot.referee.users.profile import Profiles
from games.refusals import Refusal
from games.registry import GAMES, PREFERENCES
from games.text import listed
from games.vocabulary import plain_words
from storage import mail_senders, mailboxes
from storage.mail_out import MailKind

MOST_RESENT = 5
HELP = [
    'To move, reply with your moves, a line each. If one is refused, none is played. Chat goes after "say".',
    'To look: "status", "board", "log", "rules" or "rules" and a topic, and in Pandemic "hint" and "odds".',
    'A slip: "undo". To plan: "try" or "queue" and some moves, "orders", "note" and some words.',
    'In a team: "suggest Ana: treat" proposes a move, and "me mail=all" mails you after every turn.',
    'To ask the table: "vote undo", "vote pause", "vote resume" or "vote abandon". To hand on your seat: "seat".',
    'About you: "me", "away until Monday", "snooze 1 day", "turns", "export my data", "erase my data".',
    'If somebody else has seen one of my mails: "new secret". For no more mail: "stop".',
    f'To open a table: "new" and {listed(GAMES, "or")}. Then "invite ben@example.org as Ben", "computer", "options", '
    '"pace" and "start". Its host has "mod". When a game is over, "next" opens another.',
]


async def show_help(context: MailContext, _: str) -> None:
    context.answer.say(*HELP)


async def me(context: MailContext, words: str) -> None:
    profile = await Profiles(context.referee).update_settings(context.caller, words)
    notification_settings, chosen = profile.notification_settings, profile.preferences
    ahead = "on" if notification_settings.told_when_next else "off"
    context.answer.say(
        f'{"Saved. " * profile.changed}These hold in all your games. Change them as in "me zone=Madrid, quiet=22-8".'
    )
    context.answer.quote(
        f"zone: {notification_settings.zone}",
        f"quiet: {notification_settings.quiet or 'none'}",
        f"every: the first reminder comes {notification_settings.how_often}",
        f"mail: {notification_settings.mail} ({MAIL.values[notification_settings.mail]})",
        f"next: {ahead} ({NEXT.values[ahead]})",
        f"away: until {local_time(notification_settings.away_until, notification_settings.zone)}"
        * (notification_settings.away_until > context.referee.now()),
        *(f"{one.key}: {chosen[one.key]} ({one.values[chosen[one.key]]})" for one in PREFERENCES),
    )


async def away(context: MailContext, words: str) -> None:
    if not plain_words(words):
        raise Refusal('Say for how long, as in "away until Monday" or "away 5 days", or "away off".')
    notification_settings = (
        await Profiles(context.referee).update_settings(context.caller, f"away={words}")
    ).notification_settings
    until = local_time(notification_settings.away_until, notification_settings.zone)
    context.answer.say(
        f'You are away until {until}. "away off" ends that early.'
        if notification_settings.away_until
        else "Welcome back."
    )


async def snooze(context: MailContext, words: str) -> None:
    personal, seconds = Profiles(context.referee), read_length("snooze", words) if plain_words(words) else 4 * HOUR
    until = await personal.snooze(context.caller, context.game or None, seconds)
    profile = await personal.update_settings(context.caller)
    context.answer.say(f"I will remind you on {local_time(until, profile.notification_settings.zone)}.")


async def turns(context: MailContext, _: str) -> None:
    found = await Profiles(context.referee).turns(context.mailbox.account)
    context.answer.say(
        "These await you. I am sending each one's mail again." if found else "No game is waiting for you."
    )
    context.answer.quote(*(f"{match.game.title}, game {match.id}. {match.waiting_for}" for match in found))
    async with context.referee.transaction() as writer:
        for match in found[:MOST_RESENT]:
            await writer.mail_queue.add(context.mailbox.id, match.id, MailKind.UPDATE)


async def export(context: MailContext, _: str) -> None:
    context.answer.attach("my-turnpost-data.json", await Privacy(context.referee).export(context.caller))
    context.answer.say("All that I keep about you is attached.")


async def erase(context: MailContext, _: str) -> None:
    warning = (
        "This erases your address, settings, notes and orders, takes your name out of every game, and resigns your "
        "seats. It cannot be undone, and with no address I cannot tell you when it is done."
    )
    if context.confirmed("erase my data", warning):
        await Privacy(context.referee).erase(context.caller)


async def new_secret(context: MailContext, _: str) -> None:
    async with context.referee.database.transaction() as session:
        await mailboxes.revoke(session, context.mailbox.id)
        others = await mail_senders.of_mailbox(session, context.mailbox.id)
        await mail_senders.remove(session, *others)
    context.answer.say("None of my earlier mails can be answered any more. This one has a new secret.")
    if any(other.confirmed for other in others):
        context.answer.say("I have forgotten your other addresses too, and will ask again when you write from one.")
    await turns(context, "")


async def stop(context: MailContext, words: str) -> None:
    if not set(plain_words(words)) <= {"mail", "mails", "email", "emails", "mailing", "emailing", "me", "all"}:
        raise Refusal('To stop all mail, say just "stop".')
    async with context.referee.database.transaction() as session:
        await mailboxes.change(session, context.mailbox, stopped=True)
    await mark_mail_failing(context.referee, context.mailbox.account, "has stopped my mail")
    context.answer.say(
        'This is my last mail to you. Your seats are kept. To start again, reply with "status" or "help".'
    )
