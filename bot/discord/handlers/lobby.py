"""What the lobby's commands and buttons do."""

from discord import Attachment

from bot.discord.context import InteractionContext
from bot.discord.handlers import table
from bot.discord.markdown import escape
from bot.discord.message import Message
from bot.discord.views.widgets import button, custom_id
from bot.referee.core.permissions import WrongPlace
from bot.referee.tables.game_files import LARGEST_GAME_FILE, TOO_LARGE
from bot.referee.tables.invitations import Invitations
from bot.referee.tables.lobby import AlreadySeated, lobby_options
from bot.referee.tables.votes import Motion
from games.options import read_options
from games.refusals import Refusal
from games.registry import GAMES, find_game
from games.text import listed
from storage.games import Status


async def new(context: InteractionContext, name: str, options: str) -> None:
    game = find_game(name) if name else next(iter(GAMES.values()))
    match = await context.lobbies.open(
        context.caller, context.table, game, read_options(lobby_options(game), [options]), regroup=True
    )
    then = (
        "The last game's players are seated, and anyone may join or leave before you tap Start there."
        if len(match.names) > 1
        else "Tap Start there when everyone has joined."
    )
    if not name:
        others = listed((other.title for other in GAMES.values() if other is not game), "or")
        then += f" It is for {game.title}. For {others}, tap Cancel there, and pick the game as you type /game new."
    await _seated(context, match.id, f"The lobby is open, and you are its host. {then}")


async def bring(context: InteractionContext, file: Attachment) -> None:
    try:
        await context.imports.require_permission(context.caller, context.table)
        match = await context.imports.open(
            context.caller, context.table, await context.upload(file, LARGEST_GAME_FILE, TOO_LARGE)
        )
    except WrongPlace:
        raise
    except Refusal as refusal:
        raise Refusal(f"I did not import that file. {refusal}") from None
    lobby = "The lobby is open: have the others pick their seats there, then tap Start."
    await context.say(f"Every move in that file is legal. {match.result.summary if match.result else lobby}")


async def join(context: InteractionContext, game: int = 0, holding: int | None = None, name: str = "") -> None:
    match = await context.match(game)
    if not game and match.status == Status.PLAYING and any(seat.offered for seat in match.row.seats):
        await table.seat(context, match.id, "take", name)
        return
    if match.imported:
        await context.say(f"You will play {await context.imports.take_seat(context.caller, match.id, name)}.")
        return
    try:
        said = f"You have joined as {await context.lobbies.join(context.caller, match.id, name, holding)}."
    except AlreadySeated as refusal:
        said = str(refusal)
    await _seated(context, match.id, said)


async def _seated(context: InteractionContext, game: int, said: str) -> None:
    match = await context.match(game)
    another = button("Take another seat", custom_id("join", game, len(match.seats_of(context.caller))))
    await context.show(Message(escape(said), [[another]] if len(match.names) < match.game.players[-1] else []))


async def invite(context: InteractionContext, address: str, name: str) -> None:
    await context.say(
        await Invitations(context.referee).invite(context.caller, (await context.match()).id, address, name)
    )


async def add_computer(context: InteractionContext, game: int, already: int) -> None:
    name = await context.lobbies.add_computer(context.caller, (await context.match(game)).id, already)
    await context.say(f"{name} has joined. It takes its turns at once, and sees only what a player in its seat would.")


async def remove_computer(context: InteractionContext, game: int) -> None:
    await context.say(
        f"{await context.lobbies.remove_computer(context.caller, (await context.match(game)).id)} has left."
    )


async def leave(context: InteractionContext, game: int = 0) -> None:
    match = await context.match(game)
    if not game and match.status == Status.PLAYING and match.seats_of(context.caller):
        await table.seat(context, match.id)
        return
    await context.lobbies.leave(context.caller, match.id)
    await context.say("You have left the lobby.")


async def choose(context: InteractionContext, game: int, setting: str) -> None:
    match = await context.match(game)
    chosen = read_options(lobby_options(match.game), [setting])
    await context.lobbies.choose(context.caller, match.id, chosen)
    await context.say(" ".join(f"The {key} option is now {value}." for key, value in chosen.items()))


async def move_to_top(context: InteractionContext, game: int, name: str) -> None:
    await context.lobbies.seat_first(context.caller, (await context.match(game)).id, name)
    await context.say(f"{name} is now first in the list.")


async def start(context: InteractionContext, game: int = 0, order: str = "") -> None:
    await context.lobbies.start(context.caller, (await context.match(game)).id, order)
    await context.say("The game has started.")


async def cancel(context: InteractionContext, game: int = 0) -> None:
    """A lobby's button never ends the game that it became."""
    match = await context.match(game)
    if not game and match.status == Status.PLAYING:
        await table.motion(context, match.id, Motion.ABANDON)
        return
    await context.lobbies.cancel(context.caller, match.id)
    await context.say("Cancelled.")
