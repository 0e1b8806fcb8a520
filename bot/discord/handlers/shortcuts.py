"""Buttons with ids of their own that only run a shared command. Public messages have them, and old private ones."""

from contextlib import suppress

from bot.commands import profile, table
from bot.commands.reply import Reply
from bot.discord.context import InteractionContext
from bot.discord.errors import REQUEST_ERRORS
from bot.discord.presenter import present
from bot.discord.routing import on_button, run_command, screen
from bot.discord.views.turn_list import turns_message
from bot.parsing.key_values import is_no
from bot.records import Status
from bot.referee.tables.directory import awaiting_others
from bot.referee.tables.invitations import Invitations
from bot.referee.tables.votes import Motion, Votes, open_vote
from bot.referee.users.profile import Profiles
from config.durations import format_duration
from games.interface import seat_word
from games.refusals import Refusal


def _shortcut(action: str, command: str, words: str = "{picked}", beside: bool = False) -> None:
    """Declare a button that runs a command. `words` may use the id's `{detail}`, and a menu's `{picked}` value."""

    @on_button(action, beside=beside)
    async def run(context: InteractionContext, detail: str = "", *, picked: str) -> Reply | None:
        return await run_command(context, command, words.format(detail=detail, picked=picked))


_shortcut("start", "start")
_shortcut("option", "options")
_shortcut("switch", "switch")
_shortcut("uncomputer", "computer", "remove")
_shortcut("pace", "pace")
_shortcut("log", "log", "{detail}")
_shortcut("accept", "accept", "{detail}")
_shortcut("unnote", "note", "delete id {picked}")
_shortcut("me", "me", "{detail}{picked}")
_shortcut("prefer", "me")
_shortcut("help", "help", beside=True)
_shortcut("rules", "rules", beside=True)
_shortcut("odds", "odds", beside=True)
_shortcut("campaign", "campaign", beside=True)
_shortcut("mydata", "export my data", beside=True)


@on_button("topic")
async def topic(context: InteractionContext, _which_menu: str, game: str = "", *, picked: str) -> Reply | None:
    return await run_command(context, "rules", f"{game}:{picked}" if game else picked)


@on_button("snooze")
async def snooze(context: InteractionContext, seconds: int) -> Reply:
    return await profile.snooze(context, format_duration(seconds))


@on_button("erase")
async def erase(context: InteractionContext, sure: bool) -> Reply:
    context.confirmed = sure
    return await profile.erase(context, "")


@on_button("myseat")
async def my_seat(context: InteractionContext, action: str, name: str, sure: bool) -> Reply:
    context.confirmed = sure
    return await table.change_seat(context, action, name)


@on_button("volunteer")
async def volunteer(context: InteractionContext, seat: int) -> Reply:
    return await table.change_seat(context, "take", seat_word(seat))


@on_button("motion")
async def motion(context: InteractionContext, name: str, about: int | None) -> Reply:
    context.confirmed = True
    return await table.propose(context, Motion(name), about)


@on_button("vote")
async def vote(context: InteractionContext, number: int, answer: str) -> None:
    """Cast a vote, and remove the ballot's buttons if it is closed. We store no link to it, so that takes a tap."""
    game = (await context.match()).id
    try:
        reply = Reply().say(await Votes(context.referee).cast(context.caller, game, number, answer == "yes"))
    except Refusal as refusal:
        reply = Reply(refusal=refusal)
    await present(context, reply)
    match, ballot = await context.match(), context.interaction.message
    current = open_vote(match, context.referee.now()) if match.status == Status.PLAYING else None
    if ballot and not ballot.flags.ephemeral and not (current and current.number == number):
        with suppress(*REQUEST_ERRORS):  # only tidying
            await ballot.edit(view=None)


@screen("turns")
async def turns(context: InteractionContext, _: str) -> None:
    """List the games that await the caller, and then their others, each with a link to its channel."""
    account = context.caller.account
    found = await Profiles(context.referee).turns(account)
    others = await awaiting_others(context.referee, account, found)
    await context.show(turns_message(account, found, others=others))


@screen("export my data")
async def export(context: InteractionContext, words: str) -> Reply:
    context.limit_files()
    return await profile.export(context, words)


async def me(context: InteractionContext, settings: str, address: str) -> Reply:
    """Change settings, and link or unlink an email address."""
    if is_no(address):
        await Profiles(context.referee).unlink(context.caller)
    reply = await profile.me(context, settings)
    if address and not is_no(address):
        return Reply().say(await Invitations(context.referee).link(context.caller, address))
    return reply
