"""Opening a table, and the commands of its lobby."""

import re

from bot.commands import table
from bot.commands.arguments import with_game_name, with_name
from bot.commands.context import Context, Placement
from bot.commands.registry import Group, When, command
from bot.commands.reply import Link, Picker, PickerOption, Reply
from bot.referee.core.caller import Caller
from bot.referee.core.permissions import WrongPlace
from bot.referee.queries import live_games
from bot.referee.tables.admissions import Admissions
from bot.referee.tables.entry import NeedsAdmission
from bot.referee.tables.game_files import LARGEST_GAME_FILE, TOO_LARGE
from bot.referee.tables.game_names import read_game_name, rename_game
from bot.referee.tables.import_game import Imports
from bot.referee.tables.invitations import Invitations
from bot.referee.tables.lobby import Lobbies, lobby_options, players_and_length
from bot.referee.tables.set_options import changeable_options, set_options
from bot.referee.tables.votes import Motion
from games.capabilities import HasComputerPlayer
from games.interface import AnyGame
from games.options import read_options, with_defaults
from games.refusals import Refusal
from games.registry import GAMES, find_game
from games.text import listed
from games.vocabulary import Vocabulary, plain_words
from storage.games import Status, Table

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


def _asks_for_a_game(words: str) -> bool:
    """Return whether the words after "new" are about a game, as those of "New York" are not."""
    return not plain_words(words) or bool(BEFORE_THE_GAME.match(words) or GAME_NAMES.match(plain_words(words))[0])


@command(
    "new",
    Group.SETUP,
    "Open a lobby for a new game",
    usage="GAME [OPTIONS] [called NAME]",
    takes_in_play=_asks_for_a_game,
    opens=True,
)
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
    takes_in_play=lambda words: plain_words(words)[:1] in ([], ["as"]),  # "join lima" is a Dispatcher's move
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
    "options",
    Group.TABLE,
    "Show or change the game's options",
    usage="[SETTING]",
    aliases=("option",),
    when=When.LOBBY | When.PLAYING,
)
async def options(context: Context, words: str) -> Reply:
    match = await context.match()
    in_lobby = match.status == Status.LOBBY
    known = lobby_options(match.game) if in_lobby else match.game.options
    if chosen := read_options(known, [words]):
        if in_lobby:
            await Lobbies(context.referee).choose(context.caller, match.id, chosen)
        else:
            await set_options(context.referee, context.caller, match.id, chosen)
        return Reply().say(*(f"The {key} option is now {value}." for key, value in chosen.items()))
    if in_lobby:
        return Reply().say(*(f"{one.key} can be {listed(one.values, 'or')}." for one in known))
    now = with_defaults(known, match.row.options)
    changes = [
        PickerOption(f"{one.label}: {value}", f"{one.key}={value}", meaning)
        for one in changeable_options(match.game)
        for value, meaning in one.values.items()
        if value != now[one.key]
    ]
    reply = Reply(pickers=[Picker("Host: change an option", "options", changes)] if changes else [])
    return reply.say(*(f"{one.key}={now[one.key]}: {one.values[now[one.key]]}".removesuffix(": ") for one in known))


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
