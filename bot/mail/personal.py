"""The commands that concern a person and not a game."""

from bot.mail.visit import Visit
from bot.mail.wording import local_time
from bot.referee.habits import MAIL, NEXT
from bot.referee.mishaps import report_mail_trouble
from bot.referee.pace import HOUR, read_length
from bot.referee.personal import Personal
from games.prose import listed
from games.refusals import Refusal
from games.registry import GAMES, PREFERENCES
from games.vocabulary import plain_words
from storage import mail_senders, mailboxes
from storage.mail_out import Why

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


async def show_help(visit: Visit, _: str) -> None:
    visit.answer.say(*HELP)


async def me(visit: Visit, words: str) -> None:
    profile = await Personal(visit.referee).settle(visit.caller, words)
    habits, chosen = profile.habits, profile.preferences
    ahead = "on" if habits.told_when_next else "off"
    visit.answer.say(
        f'{"Saved. " * profile.changed}These hold in all your games. Change them as in "me zone=Madrid, quiet=22-8".'
    )
    visit.answer.quote(
        f"zone: {habits.zone}",
        f"quiet: {habits.quiet or 'none'}",
        f"every: the first reminder comes {habits.how_often}",
        f"mail: {habits.mail} ({MAIL.values[habits.mail]})",
        f"next: {ahead} ({NEXT.values[ahead]})",
        f"away: until {local_time(habits.away_until, habits.zone)}" * (habits.away_until > visit.referee.now()),
        *(f"{one.key}: {chosen[one.key]} ({one.values[chosen[one.key]]})" for one in PREFERENCES),
    )


async def away(visit: Visit, words: str) -> None:
    if not plain_words(words):
        raise Refusal('Say for how long, as in "away until Monday" or "away 5 days", or "away off".')
    habits = (await Personal(visit.referee).settle(visit.caller, f"away={words}")).habits
    until = local_time(habits.away_until, habits.zone)
    visit.answer.say(
        f'You are away until {until}. "away off" ends that early.' if habits.away_until else "Welcome back."
    )


async def snooze(visit: Visit, words: str) -> None:
    personal, seconds = Personal(visit.referee), read_length("snooze", words) if plain_words(words) else 4 * HOUR
    until = await personal.snooze(visit.caller, visit.game or None, seconds)
    visit.answer.say(f"I will remind you on {local_time(until, (await personal.settle(visit.caller)).habits.zone)}.")


async def turns(visit: Visit, _: str) -> None:
    found = await Personal(visit.referee).turns(visit.mailbox.account)
    visit.answer.say("These await you. I am sending each one's mail again." if found else "No game is waiting for you.")
    visit.answer.quote(*(f"{sitting.game.title}, game {sitting.id}. {sitting.waiting_for}" for sitting in found))
    async with visit.referee.writing() as clerk:
        for sitting in found[:MOST_RESENT]:
            await clerk.mailing.add(visit.mailbox.id, sitting.id, Why.UPDATE)


async def export(visit: Visit, _: str) -> None:
    visit.answer.attach("my-turnpost-data.json", await Personal(visit.referee).export(visit.caller))
    visit.answer.say("All that I keep about you is attached.")


async def erase(visit: Visit, _: str) -> None:
    warning = (
        "This erases your address, settings, notes and orders, takes your name out of every game, and resigns your "
        "seats. It cannot be undone, and with no address I cannot tell you when it is done."
    )
    if visit.confirmed("erase my data", warning):
        await Personal(visit.referee).erase(visit.caller)


async def new_secret(visit: Visit, _: str) -> None:
    async with visit.referee.database.transaction() as session:
        await mailboxes.revoke(session, visit.mailbox.id)
        others = await mail_senders.of_mailbox(session, visit.mailbox.id)
        await mail_senders.remove(session, *others)
    visit.answer.say("None of my earlier mails can be answered any more. This one has a new secret.")
    if any(other.confirmed for other in others):
        visit.answer.say("I have forgotten your other addresses too, and will ask again when you write from one.")
    await turns(visit, "")


async def stop(visit: Visit, words: str) -> None:
    if not set(plain_words(words)) <= {"mail", "mails", "email", "emails", "mailing", "emailing", "me", "all"}:
        raise Refusal('To stop all mail, say just "stop".')
    async with visit.referee.database.transaction() as session:
        await mailboxes.change(session, visit.mailbox, stopped=True)
    await report_mail_trouble(visit.referee, visit.mailbox.account, "has stopped my mail")
    visit.answer.say('This is my last mail to you. Your seats are kept. To start again, reply with "status" or "help".')
