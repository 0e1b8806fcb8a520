"""The commands with which a host or moderator decides who is in a lobby."""

import re

from bot.commands.context import Context
from bot.commands.registry import Group, When, command
from bot.commands.reply import Picker, PickerOption, Reply, Suggestion
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.tables.admissions import Admissions, require_runs_lobby
from bot.referee.tables.entry import INVITED, JOINING, is_invitation_only
from games.refusals import Refusal, Remedy
from games.text import listed
from games.vocabulary import Vocabulary
from storage.games import Status

MOST_LISTED = 20


@command("remove", Group.SETUP, "Remove a player from the lobby, if you are its host", usage="NAME", when=When.LOBBY)
async def remove(context: Context, words: str) -> Reply:
    match = await context.match()
    if match.status == Status.PLAYING:
        remedy = Remedy("remove a player as a moderator", "mod remove")
        raise Refusal("The game has started, so only a moderator can remove a player.", remedy=remedy)
    if words.strip():
        done = await Admissions(context.referee).remove(context.caller, match.id, words.strip())
        return Reply().say(done).suggest(*_invitation_only(match))
    async with context.referee.database.reading() as session:
        await require_runs_lobby(session, context.caller, match, "remove a player")
    own = match.seats_of(context.caller)
    if not (names := [match.names[seat] for seat in match.people if seat not in own]):
        return Reply().say("Nobody else is in the lobby.").suggest(*_invitation_only(match))
    hint = f"Add a name: {listed(names, 'or')}."
    picker = Picker("Remove a player", "remove", [PickerOption(name, name) for name in names], hint)
    reply = Reply(pickers=[picker]).say("Whoever you remove loses all their seats, and needs an invitation to return.")
    return reply.suggest(*_invitation_only(match))


def _invitation_only(match: Match) -> list[Suggestion]:
    suggestion = Suggestion("Make it invitation-only", "options", f"{JOINING.key}={INVITED}", button_only=True)
    return [] if is_invitation_only(match) else [suggestion]


@command("admit", Group.SETUP, "Give somebody the seat that they asked you for", usage="[NAME]", when=When.LOBBY)
async def admit(context: Context, words: str) -> Reply:
    match, admissions = await context.match(), Admissions(context.referee)
    if by_id := re.fullmatch(r"(?i)\s*request (\d{1,18})\W*", words):
        return Reply().say(await admissions.admit(context.caller, match.id, int(by_id[1])))
    if not (asking := [one for one in await admissions.waiting(context.caller, match) if not one.granted]):
        raise Refusal("Nobody is asking for a seat.")
    if words.strip():
        number = Vocabulary("person who has asked", {str(one.id): (one.name,) for one in asking}).find(words)
        return Reply().say(await admissions.admit(context.caller, match.id, int(number)))
    listing = asking[:MOST_LISTED]
    reply = Reply().say(f"Asking for a seat: {listed(one.name for one in listing)}.")
    return reply.suggest(*(Suggestion(f"Let {one.name} in", "admit", one.name, f"request {one.id}") for one in listing))


async def invite_member(context: Context, member: Caller) -> Reply:
    return Reply().say(await Admissions(context.referee).invite(context.caller, (await context.match()).id, member))
