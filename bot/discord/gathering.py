"""What the lobby's commands and buttons do."""

from discord import Attachment

from bot.discord import settling
from bot.discord.controls import button, tap
from bot.discord.message import Message
from bot.discord.text import safe
from bot.discord.visit import Visit
from bot.referee.files import LARGEST_GAME_FILE, TOO_LARGE
from bot.referee.invitations import Invitations
from bot.referee.lobby import AlreadySeated, lobby_options
from bot.referee.rights import WrongPlace
from bot.referee.votes import Motion
from games.options import read_options
from games.prose import listed
from games.refusals import Refusal
from games.registry import GAMES, find_game
from storage.games import Status


async def new(visit: Visit, name: str, options: str) -> None:
    game = find_game(name) if name else next(iter(GAMES.values()))
    sitting = await visit.lobbies.open(
        visit.caller, visit.table, game, read_options(lobby_options(game), [options]), regroup=True
    )
    then = (
        "The last game's players are seated, and anyone may join or leave before you tap Start there."
        if len(sitting.names) > 1
        else "Tap Start there when everyone has joined."
    )
    if not name:
        others = listed((other.title for other in GAMES.values() if other is not game), "or")
        then += f" It is for {game.title}. For {others}, tap Cancel there, and pick the game as you type /game new."
    await _seated(visit, sitting.id, f"The lobby is open, and you are its host. {then}")


async def bring(visit: Visit, file: Attachment) -> None:
    try:
        await visit.imports.require_permission(visit.caller, visit.table)
        sitting = await visit.imports.open(
            visit.caller, visit.table, await visit.upload(file, LARGEST_GAME_FILE, TOO_LARGE)
        )
    except WrongPlace:
        raise
    except Refusal as refusal:
        raise Refusal(f"I did not import that file. {refusal}") from None
    lobby = "The lobby is open: have the others pick their seats there, then tap Start."
    await visit.say(f"Every move in that file is legal. {sitting.result.summary if sitting.result else lobby}")


async def join(visit: Visit, game: int = 0, holding: int | None = None, name: str = "") -> None:
    sitting = await visit.sitting(game)
    if not game and sitting.status == Status.PLAYING and any(seat.offered for seat in sitting.row.seats):
        await settling.seat(visit, sitting.id, "take", name)
        return
    if sitting.imported:
        await visit.say(f"You will play {await visit.imports.take_seat(visit.caller, sitting.id, name)}.")
        return
    try:
        said = f"You have joined as {await visit.lobbies.join(visit.caller, sitting.id, name, holding)}."
    except AlreadySeated as refusal:
        said = str(refusal)
    await _seated(visit, sitting.id, said)


async def _seated(visit: Visit, game: int, said: str) -> None:
    sitting = await visit.sitting(game)
    another = button("Take another seat", tap("join", game, len(sitting.seats_of(visit.caller))))
    await visit.show(Message(safe(said), [[another]] if len(sitting.names) < sitting.game.players[-1] else []))


async def invite(visit: Visit, address: str, name: str) -> None:
    await visit.say(await Invitations(visit.referee).invite(visit.caller, (await visit.sitting()).id, address, name))


async def add_computer(visit: Visit, game: int, already: int) -> None:
    name = await visit.lobbies.add_computer(visit.caller, (await visit.sitting(game)).id, already)
    await visit.say(f"{name} has joined. It takes its turns at once, and sees only what a player in its seat would.")


async def remove_computer(visit: Visit, game: int) -> None:
    await visit.say(f"{await visit.lobbies.remove_computer(visit.caller, (await visit.sitting(game)).id)} has left.")


async def leave(visit: Visit, game: int = 0) -> None:
    sitting = await visit.sitting(game)
    if not game and sitting.status == Status.PLAYING and sitting.seats_of(visit.caller):
        await settling.seat(visit, sitting.id)
        return
    await visit.lobbies.leave(visit.caller, sitting.id)
    await visit.say("You have left the lobby.")


async def choose(visit: Visit, game: int, setting: str) -> None:
    sitting = await visit.sitting(game)
    chosen = read_options(lobby_options(sitting.game), [setting])
    await visit.lobbies.choose(visit.caller, sitting.id, chosen)
    await visit.say(" ".join(f"The {key} option is now {value}." for key, value in chosen.items()))


async def move_to_top(visit: Visit, game: int, name: str) -> None:
    await visit.lobbies.seat_first(visit.caller, (await visit.sitting(game)).id, name)
    await visit.say(f"{name} is now first in the list.")


async def start(visit: Visit, game: int = 0, order: str = "") -> None:
    await visit.lobbies.start(visit.caller, (await visit.sitting(game)).id, order)
    await visit.say("The game has started.")


async def cancel(visit: Visit, game: int = 0) -> None:
    """A lobby's button never ends the game that it became."""
    sitting = await visit.sitting(game)
    if not game and sitting.status == Status.PLAYING:
        await settling.motion(visit, sitting.id, Motion.ABANDON)
        return
    await visit.lobbies.cancel(visit.caller, sitting.id)
    await visit.say("Cancelled.")
