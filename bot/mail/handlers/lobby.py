"""Opening a table by mail, invitations, and the lobby's commands."""

import re
import secrets
from dataclasses import replace

from bot.mail.context import MailContext, caller_at
from bot.mail.handlers.arguments import with_name
from bot.mail.inbound import senders
from bot.referee.core.caller import Caller
from bot.referee.tables.import_game import Imports
from bot.referee.tables.invitations import Invitations
from bot.referee.tables.lobby import Lobbies, lobby_options
from bot.referee.tables.seats import Seats
from games.options import read_options
from games.refusals import Refusal
from games.registry import GAMES
from games.text import listed
from games.vocabulary import Vocabulary, plain_words
from storage import mailboxes, people
from storage.announcements import Announcement
from storage.games import Status, Table
from storage.mail_out import MailKind, person_as_payer
from storage.mailboxes import MAIL, Invitation

MOST_LIVE_GAMES = 30
READY = '{0} is ready for the next game. The host can open it by saying "next".'
ADDRESS = re.compile(r"(?:mailto:)?<?([^\s<>,;:]+@[^\s<>,;]+)>?(?:\s*<mailto:[^>]*>)?")


async def _new_table(context: MailContext, name: str) -> tuple[Caller, Table]:
    mail = context.referee.settings.mail
    if not (mail and mail.may_start(context.mailbox.address)):
        raise Refusal("Whoever runs this bot has not allowed your address to start games. You can still be invited.")
    async with context.referee.database.transaction() as session:
        if (
            len(await people.games_of(session, await people.known(session, context.mailbox.account) or 0))
            >= MOST_LIVE_GAMES
        ):
            raise Refusal(f"You are in {MOST_LIVE_GAMES} games, so I will open no more for you until one ends.")
        if name:
            await mailboxes.change(session, context.mailbox, name=name[:32])
    place = f"{MAIL}table-{secrets.token_hex(8)}"
    return replace(context.caller, name=name or context.caller.name), Table(place, server=place)


async def new(context: MailContext, words: str) -> None:
    words, name = with_name(re.sub(r"(?i)^(game\b\W*(of\b)?|(game|options):)", "", words))
    known, typed = (
        Vocabulary("game", {game.name: (game.name, game.title) for game in GAMES.values()}),
        plain_words(words),
    )
    found, length = known.match(typed)
    if len(found) != 1:
        raise Refusal(f'Say which game, as in "new iberia": {listed(GAMES, "or")}.')
    game = GAMES[found[0]]
    options = read_options(lobby_options(game), [re.sub(rf"^(\W*\w+){{{length}}}", "", words)])
    context.go_to((await Lobbies(context.referee).open(*await _new_table(context, name), game, options)).id)
    context.answer.say("Your table is open. You are its host, and you moderate it.")


async def bring(context: MailContext, words: str) -> None:
    file, referee = context.file(), context.referee
    match = await Imports(referee, Lobbies(referee)).open(*await _new_table(context, with_name(words)[1]), file)
    context.go_to(match.id)
    context.answer.say("Every move in that file is legal. Invite each player under their seat's name, then start.")


async def again(context: MailContext, _: str) -> None:
    """At the same table, which carries any campaign on. The others need no address of each other's to come along."""
    (caller, last), referee = await context.seated(), context.referee
    lobby = await referee.match_at(last.row.table.place)
    if lobby.status == Status.LOBBY:
        if not lobby.seats_of(caller):
            await Lobbies(referee).join(caller, lobby.id)
        context.go_to(lobby.id)
        context.answer.say("You are in the next game's lobby.")
        return
    hosts = [at for at, seat in enumerate(last.row.seats) if seat.person == last.row.host and not seat.gone]
    if hosts and not (last.row.table.destination or caller.admin):  # or they would become the table's moderator
        async with referee.transaction() as writer:
            await writer.announce(last, Announcement(READY, (last.who(last.seats_of(caller)[0]),)), hosts)
        context.answer.say(f"{last.host_name} hosts this table, so I have asked them to open the next game.")
        return
    lobby = await Lobbies(referee).open(caller, last.row.table, last.game, {}, regroup=True)
    async with referee.transaction() as writer:
        for seat in last.row.seats:
            if seat.mailbox and any(one.person == seat.person for one in lobby.row.seats):
                await writer.mail_queue.add(
                    seat.mailbox, lobby.id, MailKind.UPDATE, payer=person_as_payer(lobby.row.host)
                )
    context.go_to(lobby.id)
    context.answer.say("The next game's lobby is open.")
    seated = {seat.person for seat in lobby.row.seats}
    for seat in {one.person: one for one in last.row.seats if one.person not in seated and not one.gone}.values():
        async with referee.database.reading() as session:
            mailbox = await mailboxes.load(session, seat.mailbox) if seat.mailbox else None
        if mailbox:
            context.answer.say(await Invitations(referee).invite(caller, lobby.id, mailbox.address, seat.name))


async def invite(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    if len(found := ADDRESS.findall(words)) != 1:
        raise Refusal('Give one address and a name, as in "invite ben@example.org as Ben". Use a line for each person.')
    name = re.sub(r"(?i)\b(address|name):|^\W*as\b|\bat\W*$", "", ADDRESS.sub("", words)).strip(' ,:"()')
    context.answer.say(await Invitations(context.referee).invite(caller, match.id, found[0], name))


async def join(context: MailContext, words: str) -> None:
    """Its secret shows that they have sat at this table, even if they have since left."""
    match = await context.referee.match(context.game)
    caller, name = caller_at(context.mailbox, match), with_name(words)[1] or with_name(f"as {words}")[1]
    if match.status == Status.LOBBY:
        lobbies = Lobbies(context.referee)
        take = Imports(context.referee, lobbies).take_seat if match.imported else lobbies.join
        context.answer.say(f"You will play {await take(caller, match.id, name)}.")
    else:
        context.answer.say(f"You have taken over from {await Seats(context.referee).take(caller, match.id, name)}.")


async def computer(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    lobbies = Lobbies(context.referee)
    if plain_words(words) in (["remove"], ["off"]):
        context.answer.say(f"{await lobbies.remove_computer(caller, match.id)} has left.")
    else:
        context.answer.say(f"{await lobbies.add_computer(caller, match.id)} has joined.")


async def options(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    known = lobby_options(match.game)
    if chosen := read_options(known, [words]):
        await Lobbies(context.referee).choose(caller, match.id, chosen)
    else:
        context.answer.say(*(f"{one.key} can be {listed(one.values, 'or')}." for one in known))


async def start(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    await Lobbies(context.referee).start(caller, match.id, re.sub(r"(?i)^(the\s+)?game\b|^now\b", "", words))
    context.answer.say("The game has started.")
    context.answer.position, context.asked = True, None


async def leave(context: MailContext, _: str) -> None:
    caller, match = await context.seated()
    await Lobbies(context.referee).leave(caller, match.id)
    context.answer.say("You have left the lobby.")


async def cancel(context: MailContext, _: str) -> None:
    caller, match = await context.seated()
    await Lobbies(context.referee).cancel(caller, match.id)


async def _invitation(context: MailContext) -> Invitation | None:
    """The one that this mail answers. They may have changed their mind about a game's."""
    async with context.referee.database.reading() as session:
        every = await mailboxes.invitations(session, context.mailbox.id)
    if named := [one for one in every if f"invitation {one.id}" in (context.asked or ())]:
        return named[0] if named[0].game or not named[0].answered else None
    unanswered = [one for one in every if one.game and not one.answered]  # a link must be answered in so many words
    if len(unanswered) > 1:
        raise Refusal("You have several invitations. Reply to the one that you mean.")
    return next(iter(unanswered), None)


async def yes(context: MailContext, words: str) -> None:
    if senders.was_asked(context):
        await senders.accept(context)
        return
    name, invitation = (
        with_name(words)[1] if re.match(r"(?i)(please\W*)?as\s", words) else "",
        await _invitation(context),
    )
    async with context.referee.database.transaction() as session:
        known_as = name[:32] or context.mailbox.name or (invitation.name if invitation else "")
        await mailboxes.change(session, context.mailbox, confirmed=True, name=known_as)
    if not invitation:
        context.answer.say('Your address is confirmed, and no invitation is waiting. "help" lists what I can do.')
        return
    try:
        context.answer.say(await Invitations(context.referee).accept(context.mailbox, invitation, name))
    finally:
        async with context.referee.database.transaction() as session:
            await mailboxes.note_answered(session, invitation.id)
    if invitation.game:
        context.go_to(invitation.game)


async def no(context: MailContext, _: str) -> None:
    if senders.was_asked(context):
        await senders.reject(context)
        return
    invitation = await _invitation(context)
    async with context.referee.database.transaction() as session:
        await mailboxes.change(session, context.mailbox, asked_at=None, request="")
        if invitation:
            await mailboxes.note_answered(session, invitation.id)
    if invitation and not invitation.answered:
        await Invitations(context.referee).tell_table(invitation, "{0} has declined the invitation.")
    context.answer.say("Very well." + " If you change your mind, reply yes to the invitation." * bool(invitation))
