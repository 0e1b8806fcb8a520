"""Opening a table, and the commands of its lobby."""

import re

from bot.commands import table
from bot.commands.arguments import with_game_name, with_name
from bot.commands.context import Context, Placement
from bot.commands.registry import Group, Right, When, command
from bot.commands.reply import Link, Reply
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import WrongPlace
from bot.referee.queries import live_games
from bot.referee.tables.admissions import Admissions
from bot.referee.tables.campaigns import campaign_of
from bot.referee.tables.entry import NeedsAdmission
from bot.referee.tables.game_files import LARGEST_GAME_FILE, TOO_LARGE
from bot.referee.tables.game_names import read_game_name, rename_game
from bot.referee.tables.import_game import Imports
from bot.referee.tables.invitations import Invitations
from bot.referee.tables.lobby import Lobbies, lobby_options, players_and_length
from bot.referee.tables.votes import Motion
from games.capabilities import HasComputerPlayer
from games.interface import AnyGame
from games.options import read_options
from games.refusals import Refusal
from games.registry import GAMES, find_game
from games.text import listed
from games.vocabulary import Vocabulary, plain_words
from storage import mailboxes
from storage.announcements import Announcement
from storage.games import Seat, Status, Table
from storage.mail_out import MailKind, person_as_payer

MOST_LIVE_GAMES = 30
BEFORE_THE_GAME = re.compile(r"(?i)^(game\b\W*(of\b)?|(game|options):)")
GAME_NAMES = Vocabulary("game", {game.name: (game.name, game.title) for game in GAMES.values()})
ADDRESS = re.compile(r"(?:mailto:)?<?([^\s<>,;:]+@[^\s<>,;]+)>?(?:\s*<mailto:[^>]*>)?")


async def _new_table(context: Context, name: str) -> tuple[Caller, Table]:
    """Return a new game's host and place. No server limits the tables that have no channel, so each person is."""
    host, place = await context.new_table(name)
    if not place.destination and len(await live_games(context.referee, host.account)) >= MOST_LIVE_GAMES:
        raise Refusal(f"You are in {MOST_LIVE_GAMES} games, so I will open no more for you until one ends.")
    return host, place


def asks_for_a_game(words: str) -> bool:
    """Return whether the words after "new" are about a game, as those of "New York" are not."""
    return not plain_words(words) or bool(BEFORE_THE_GAME.match(words) or GAME_NAMES.match(plain_words(words))[0])


@command("new", Group.SETUP, "Open a lobby for a new game", usage="GAME [OPTIONS] [called NAME]", opens=True)
async def new(context: Context, words: str) -> Reply:
    words, called = with_game_name(words)
    words, name = with_name(BEFORE_THE_GAME.sub("", words))
    found, length = GAME_NAMES.match(plain_words(words))
    if len(found) != 1:
        raise Refusal(f"Say which game, as in {context.spell('new', 'iberia')}: {listed(GAMES, 'or')}.")
    return await open_lobby(context, GAMES[found[0]], re.sub(rf"^(\W*\w+){{{length}}}", "", words), name, called)


async def open_lobby(
    context: Context, game: AnyGame, options: str, name: str = "", called: str = "", stay: bool = False
) -> Reply:
    """Open a lobby whose host has this `name`, for a game that is `called` something. With `stay`, never elsewhere."""
    chosen, called = read_options(lobby_options(game), [options]), read_game_name(called)
    here = Placement(*await _new_table(context, name))
    host, place, note = here if stay else await context.place_game(here, game, called)
    match = await Lobbies(context.referee).open(host, place, game, chosen, regroup=True, name=called)
    context.visit(match)
    if not match.row.table.destination:
        return Reply().say("Your table is open. You are its host, and you moderate it.")
    where = [] if place == here.table else [Link(place)]
    reply = Reply().say(
        ("The lobby is open", *where, " and you are its host." if where else ", and you are its host."), note
    )
    if len(match.names) > 1:
        reply.say("The last game's players are seated, and anyone may join or leave before you start.")
    return reply


@command("import", Group.SETUP, "Carry on an 18xx game from an attached file", takes=r"(as\s.*)?", opens=True)
async def import_game(context: Context, words: str) -> Reply:
    imports = Imports(context.referee, Lobbies(context.referee))

    async def placed(game: AnyGame) -> tuple[Caller, Table]:
        return (await context.place_game(Placement(host, place), game, ""))[:2]

    try:
        host, place = await _new_table(context, with_name(words)[1])
        await imports.require_permission(host, place)
        if (file := await context.attachment(LARGEST_GAME_FILE, TOO_LARGE)) is None:
            raise Refusal("Attach the file, and just that one, to the same message.")
        match = await imports.open(host, place, file, placed)
    except WrongPlace:
        raise
    except Refusal as refusal:
        raise Refusal(f"I did not import that file. {context.explain(refusal)}") from None
    context.visit(match)
    gather = (
        "have the others pick their seats there" if place.destination else "invite each player by their seat's name"
    )
    then = match.result.summary if match.result else f"The lobby is open: {gather}, then start."
    where = () if match.table == place else ("You will find it", Link(match.table))
    return Reply().say(f"Every move in that file is legal. {then}", where)


@command(
    "next",
    Group.SETUP,
    "Open another game with the same players, which carries on any campaign",
    takes=r"(game)?",
    aliases=("again", "rematch"),
    right=Right.PLAYER,
    when=When.OVER,
    opens=True,
)
async def next_game(context: Context, _: str) -> Reply:
    last, caller, referee = await context.match(), context.caller, context.referee
    lobby = await referee.match_at(last.row.table.place)
    if lobby.status == Status.LOBBY and lobby.game is last.game:
        if not lobby.seats_of(caller):
            await Lobbies(referee).join(caller, lobby.id)
        context.go_to(lobby.id)
        return Reply().say("You are in the next game's lobby.")
    hosts = [at for at, seat in enumerate(last.row.seats) if seat.person == last.row.host and not seat.gone]
    if hosts and not (last.row.table.destination or caller.admin):  # or they would become the table's moderator
        ready = '{0} is ready for the next game. The host can open it by saying "next".'
        async with referee.transaction() as writer:
            await writer.announce(last, Announcement(ready, (last.who(last.seats_of(caller)[0]),)), hosts)
        return Reply().say(f"{last.host_name} hosts this table, so I have asked them to open the next game.")
    # Only the first rematch seats the others, so that nobody can be put into one lobby after another.
    players = _rematch_players(last, caller) if lobby.id == last.id else []
    host, place, _ = here = Placement(caller, last.table)
    if lobby.status in (Status.LOBBY, Status.PLAYING) and not campaign_of(last):  # a campaign belongs to its table
        host, place, _ = await context.place_game(here, last.game, last.row.name)
    lobby = await Lobbies(referee).open(
        host, place, last.game, last.row.options, regroup=True, name=last.row.name, players=players
    )
    context.visit(lobby)
    if place != last.table:
        return Reply().say(("Another game has begun here, so the others can join your rematch", Link(place)))
    if players and (others := set(lobby.people) - set(lobby.seats_of(caller))):
        seated = "{0} has opened a rematch, with the same players. Anyone who would rather not play can leave it."
        async with referee.locked(lobby.id), referee.transaction() as writer:
            await writer.announce(lobby, Announcement(seated, (lobby.who(lobby.seats_of(caller)[0]),)), others)
    return Reply().say("The next game's lobby is open.", *await _mail_last_players(context, last, lobby))


def _rematch_players(last: Match, caller: Caller) -> list[Seat]:
    """Return whom a rematch seats unasked. Those who play only by email are invited, and a campaign seats its own."""
    present = [] if campaign_of(last) else [one for one in last.seats if one.person and not (one.gone or one.offered)]
    return [one for one in present if caller.account in one.accounts or not one.mail_only]


async def _mail_last_players(context: Context, last: Match, lobby: Match) -> list[str]:
    """Tell the last game's email players of the new lobby, inviting those not seated. Returns what to tell the host."""
    referee, seated = context.referee, {seat.person for seat in lobby.row.seats}
    async with referee.transaction() as writer:
        for seat in last.row.seats:
            if seat.mailbox and seat.person in seated:
                payer = person_as_payer(lobby.row.host)
                await writer.mail_queue.add(seat.mailbox, lobby.id, MailKind.UPDATE, payer=payer)
    results = []
    for seat in {one.person: one for one in last.row.seats if one.person not in seated and not one.gone}.values():
        async with referee.database.reading() as session:
            mailbox = await mailboxes.load(session, seat.mailbox) if seat.mailbox else None
        if mailbox:
            results.append(await Invitations(referee).invite(context.caller, lobby.id, mailbox.address, seat.name))
    return results


@command("invite", Group.TABLE, "Invite somebody to play", usage="ADDRESS as NAME")
async def invite(context: Context, words: str) -> Reply:
    if len(found := ADDRESS.findall(words)) != 1:
        example = context.spell("invite", "ben@example.org as Ben")
        raise Refusal(f"Give one address and a name, as in {example}. Use a line for each person.")
    name = re.sub(r"(?i)\b(address|name):|^\W*as\b|\bat\W*$", "", ADDRESS.sub("", words)).strip(' ,:"()')
    return await send_invitation(context, found[0], name)


async def send_invitation(context: Context, address: str, name: str) -> Reply:
    match = await context.match()
    return Reply().say(await Invitations(context.referee).invite(context.caller, match.id, address, name))


@command(
    "join",
    Group.TABLE,
    "Take a seat in the lobby, or an open one in a running game",
    usage="[as NAME]",
    when=When.LOBBY | When.PLAYING,
)
async def join(context: Context, words: str) -> Reply:
    return await take_seat(context, with_name(words)[1] or with_name(f"as {words}")[1])


async def take_seat(context: Context, name: str = "", holding: int | None = None) -> Reply:
    """Seat the caller. A button says how many seats they were `holding`, so that it works once."""
    match, lobbies = await context.match(), Lobbies(context.referee)
    if match.status == Status.PLAYING and any(seat.offered for seat in match.row.seats):
        return await table.change_seat(context, "take", name)
    try:
        if match.imported:
            name = await Imports(context.referee, lobbies).take_seat(context.caller, match.id, name)
            return Reply().say(f"You will play {name}.")
        return Reply().say(f"You have joined as {await lobbies.join(context.caller, match.id, name, holding)}.")
    except NeedsAdmission as why:
        return Reply().say(f"{why} {await Admissions(context.referee).ask(context.caller, match.id, name)}")


@command(
    "computer",
    Group.SETUP,
    "Add a computer teammate, or remove one",
    usage="[remove]",
    takes=r"(remove|off)?",
    aliases=("add computer",),
    when=When.LOBBY,
    applies=lambda game: isinstance(game, HasComputerPlayer),
)
async def computer(context: Context, words: str = "", already: int | None = None) -> Reply:
    """Add a computer or, given any words, remove one. A button says how many there were `already`."""
    game, lobbies = (await context.match()).id, Lobbies(context.referee)
    if words:
        return Reply().say(f"{await lobbies.remove_computer(context.caller, game)} has left.")
    name = await lobbies.add_computer(context.caller, game, already)
    return Reply().say(f"{name} has joined. It takes its turns at once, and sees only what a player in its seat would.")


@command(
    "options", Group.SETUP, "Show or change the game's options", usage="[SETTING]", aliases=("option",), when=When.LOBBY
)
async def options(context: Context, words: str) -> Reply:
    match = await context.match()
    known = lobby_options(match.game)
    if not (chosen := read_options(known, [words])):
        return Reply().say(*(f"{one.key} can be {listed(one.values, 'or')}." for one in known))
    await Lobbies(context.referee).choose(context.caller, match.id, chosen)
    return Reply().say(*(f"The {key} option is now {value}." for key, value in chosen.items()))


@command("switch", Group.SETUP, "Change the lobby's game, if you are its host", usage="to GAME", when=When.LOBBY)
async def switch(context: Context, words: str) -> Reply:
    if not plain_words(words := re.sub(r"(?i)^\s*(games?\b)?\s*(to\b)?", "", words)):
        raise Refusal(f"Say which game: {listed(GAMES, 'or')}.")
    game = find_game(words)
    await Lobbies(context.referee).change_game(context.caller, (await context.match()).id, game)
    match = await context.match()
    reply = Reply().say(f"The lobby is now for {game.title}: {players_and_length(game)}.")
    return reply if match.row.name else reply.say(await context.retitle(match))


@command(
    "rename", Group.TABLE, "Give the game a name, for its thread, reminders and mails", usage="NAME", repeatable=True
)
async def rename(context: Context, words: str) -> Reply:
    if not (name := read_game_name(words)):
        raise Refusal(f"Give the new name, as in {context.spell('rename', 'Friday club')}.")
    match = await rename_game(context.referee, context.caller, (await context.match()).id, name)
    return Reply().say(f"This game is now called {name}.", await context.retitle(match))


@command("start", Group.SETUP, "Start the game, if you are its host", usage="[SEAT ORDER]", when=When.LOBBY)
async def start(context: Context, words: str) -> Reply:
    order = re.sub(r"(?i)^(the\s+)?game\b|^now\b", "", words)
    await Lobbies(context.referee).start(context.caller, (await context.match()).id, order)
    return Reply().say("The game has started.")


@command("leave", Group.SETUP, "Leave the lobby, or hand on your seat in a running game", when=When.LOBBY)
async def leave(context: Context, _: str) -> Reply:
    match = await context.match()
    if match.status == Status.PLAYING and match.seats_of(context.caller):
        return await table.change_seat(context)
    await Lobbies(context.referee).leave(context.caller, match.id)
    return Reply().say("You have left the lobby.")


@command("cancel", Group.SETUP, "Close the lobby, or ask the table to abandon a running game", when=When.LOBBY)
async def cancel(context: Context, _: str) -> Reply:
    match = await context.match()
    if match.status == Status.PLAYING:
        return await table.propose(context, Motion.ABANDON)
    await Lobbies(context.referee).cancel(context.caller, match.id)
    return Reply().say("Cancelled.")
