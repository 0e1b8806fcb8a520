"""Opening a table by mail, invitations, and the lobby's commands."""

import re
import secrets
from dataclasses import replace

from bot.mail import senders
from bot.mail.arguments import with_name
from bot.mail.visit import Visit, caller_at
from bot.referee.imports import Imports
from bot.referee.invitations import Invitations
from bot.referee.lobby import Lobbies, lobby_options
from bot.referee.seats import Seats
from bot.referee.sitting import Caller
from games.options import read_options
from games.prose import listed
from games.refusals import Refusal
from games.registry import GAMES
from games.vocabulary import Vocabulary, plain_words
from storage import mailboxes, people
from storage.games import Status, Table
from storage.mail_out import Why, person_as_payer
from storage.mailboxes import MAIL, Invitation
from storage.news import News

MOST_LIVE_GAMES = 30
READY = '{0} is ready for the next game. The host can open it by saying "next".'
ADDRESS = re.compile(r"(?:mailto:)?<?([^\s<>,;:]+@[^\s<>,;]+)>?(?:\s*<mailto:[^>]*>)?")


async def _new_table(visit: Visit, name: str) -> tuple[Caller, Table]:
    mail = visit.referee.settings.mail
    if not (mail and mail.may_start(visit.mailbox.address)):
        raise Refusal("Whoever runs this bot has not allowed your address to start games. You can still be invited.")
    async with visit.referee.database.transaction() as session:
        if (
            len(await people.games_of(session, await people.known(session, visit.mailbox.account) or 0))
            >= MOST_LIVE_GAMES
        ):
            raise Refusal(f"You are in {MOST_LIVE_GAMES} games, so I will open no more for you until one ends.")
        if name:
            await mailboxes.change(session, visit.mailbox, name=name[:32])
    place = f"{MAIL}table-{secrets.token_hex(8)}"
    return replace(visit.caller, name=name or visit.caller.name), Table(place, server=place)


async def new(visit: Visit, words: str) -> None:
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
    visit.go_to((await Lobbies(visit.referee).open(*await _new_table(visit, name), game, options)).id)
    visit.answer.say("Your table is open. You are its host, and you moderate it.")


async def bring(visit: Visit, words: str) -> None:
    file, referee = visit.file(), visit.referee
    sitting = await Imports(referee, Lobbies(referee)).open(*await _new_table(visit, with_name(words)[1]), file)
    visit.go_to(sitting.id)
    visit.answer.say("Every move in that file is legal. Invite each player under their seat's name, then start.")


async def again(visit: Visit, _: str) -> None:
    """At the same table, which carries any campaign on. The others need no address of each other's to come along."""
    (caller, last), referee = await visit.seated(), visit.referee
    lobby = await referee.sitting_at(last.row.table.place)
    if lobby.status == Status.LOBBY:
        if not lobby.seats_of(caller):
            await Lobbies(referee).join(caller, lobby.id)
        visit.go_to(lobby.id)
        visit.answer.say("You are in the next game's lobby.")
        return
    hosts = [at for at, seat in enumerate(last.row.seats) if seat.person == last.row.host and not seat.gone]
    if hosts and not (last.row.table.destination or caller.admin):  # or they would become the table's moderator
        async with referee.writing() as clerk:
            await clerk.announce(last, News(READY, (last.who(last.seats_of(caller)[0]),)), hosts)
        visit.answer.say(f"{last.host_name} hosts this table, so I have asked them to open the next game.")
        return
    lobby = await Lobbies(referee).open(caller, last.row.table, last.game, {}, regroup=True)
    async with referee.writing() as clerk:
        for seat in last.row.seats:
            if seat.mailbox and any(one.person == seat.person for one in lobby.row.seats):
                await clerk.mailing.add(seat.mailbox, lobby.id, Why.UPDATE, payer=person_as_payer(lobby.row.host))
    visit.go_to(lobby.id)
    visit.answer.say("The next game's lobby is open.")
    seated = {seat.person for seat in lobby.row.seats}
    for seat in {one.person: one for one in last.row.seats if one.person not in seated and not one.gone}.values():
        async with referee.database.reading() as session:
            mailbox = await mailboxes.load(session, seat.mailbox) if seat.mailbox else None
        if mailbox:
            visit.answer.say(await Invitations(referee).invite(caller, lobby.id, mailbox.address, seat.name))


async def invite(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    if len(found := ADDRESS.findall(words)) != 1:
        raise Refusal('Give one address and a name, as in "invite ben@example.org as Ben". Use a line for each person.')
    name = re.sub(r"(?i)\b(address|name):|^\W*as\b|\bat\W*$", "", ADDRESS.sub("", words)).strip(' ,:"()')
    visit.answer.say(await Invitations(visit.referee).invite(caller, sitting.id, found[0], name))


async def join(visit: Visit, words: str) -> None:
    """Its secret shows that they have sat at this table, even if they have since left."""
    sitting = await visit.referee.sitting(visit.game)
    caller, name = caller_at(visit.mailbox, sitting), with_name(words)[1] or with_name(f"as {words}")[1]
    if sitting.status == Status.LOBBY:
        lobbies = Lobbies(visit.referee)
        take = Imports(visit.referee, lobbies).take_seat if sitting.imported else lobbies.join
        visit.answer.say(f"You will play {await take(caller, sitting.id, name)}.")
    else:
        visit.answer.say(f"You have taken over from {await Seats(visit.referee).take(caller, sitting.id, name)}.")


async def computer(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    lobbies = Lobbies(visit.referee)
    if plain_words(words) in (["remove"], ["off"]):
        visit.answer.say(f"{await lobbies.remove_computer(caller, sitting.id)} has left.")
    else:
        visit.answer.say(f"{await lobbies.add_computer(caller, sitting.id)} has joined.")


async def options(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    known = lobby_options(sitting.game)
    if chosen := read_options(known, [words]):
        await Lobbies(visit.referee).choose(caller, sitting.id, chosen)
    else:
        visit.answer.say(*(f"{one.key} can be {listed(one.values, 'or')}." for one in known))


async def start(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    await Lobbies(visit.referee).start(caller, sitting.id, re.sub(r"(?i)^(the\s+)?game\b|^now\b", "", words))
    visit.answer.say("The game has started.")
    visit.answer.position, visit.asked = True, None


async def leave(visit: Visit, _: str) -> None:
    caller, sitting = await visit.seated()
    await Lobbies(visit.referee).leave(caller, sitting.id)
    visit.answer.say("You have left the lobby.")


async def cancel(visit: Visit, _: str) -> None:
    caller, sitting = await visit.seated()
    await Lobbies(visit.referee).cancel(caller, sitting.id)


async def _invitation(visit: Visit) -> Invitation | None:
    """The one that this mail answers. They may have changed their mind about a game's."""
    async with visit.referee.database.reading() as session:
        every = await mailboxes.invitations(session, visit.mailbox.id)
    if named := [one for one in every if f"invitation {one.id}" in (visit.asked or ())]:
        return named[0] if named[0].game or not named[0].answered else None
    unanswered = [one for one in every if one.game and not one.answered]  # a link must be answered in so many words
    if len(unanswered) > 1:
        raise Refusal("You have several invitations. Reply to the one that you mean.")
    return next(iter(unanswered), None)


async def yes(visit: Visit, words: str) -> None:
    if senders.was_asked(visit):
        await senders.accept(visit)
        return
    name, invitation = with_name(words)[1] if re.match(r"(?i)(please\W*)?as\s", words) else "", await _invitation(visit)
    async with visit.referee.database.transaction() as session:
        known_as = name[:32] or visit.mailbox.name or (invitation.name if invitation else "")
        await mailboxes.change(session, visit.mailbox, confirmed=True, name=known_as)
    if not invitation:
        visit.answer.say('Your address is confirmed, and no invitation is waiting. "help" lists what I can do.')
        return
    try:
        visit.answer.say(await Invitations(visit.referee).accept(visit.mailbox, invitation, name))
    finally:
        async with visit.referee.database.transaction() as session:
            await mailboxes.note_answered(session, invitation.id)
    if invitation.game:
        visit.go_to(invitation.game)


async def no(visit: Visit, _: str) -> None:
    if senders.was_asked(visit):
        await senders.reject(visit)
        return
    invitation = await _invitation(visit)
    async with visit.referee.database.transaction() as session:
        await mailboxes.change(session, visit.mailbox, asked_at=None, request="")
        if invitation:
            await mailboxes.note_answered(session, invitation.id)
    if invitation and not invitation.answered:
        await Invitations(visit.referee).tell_table(invitation, "{0} has declined the invitation.")
    visit.answer.say("Very well." + " If you change your mind, reply yes to the invitation." * bool(invitation))
