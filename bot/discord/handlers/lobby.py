"""The lobby message's buttons, and what Discord adds to the lobby's commands."""

from discord import Member

from bot.commands import admissions, lobby
from bot.commands.reply import Reply
from bot.discord.context import InteractionContext
from bot.discord.member_names import as_caller, require_nobody_elses
from bot.discord.presenter import present
from bot.discord.routing import on_button, screen
from bot.discord.views.widgets import button, custom_id
from bot.records import Status
from bot.referee.tables.lobby import AlreadySeated, Lobbies, require_lobby
from games.refusals import Refusal
from games.registry import GAMES, find_game
from games.text import listed

WHAT_NEXT = "Tap Start there when everyone has joined."


async def new(context: InteractionContext, name: str, options: str = "", called: str = "", stay: bool = False) -> None:
    """Open a lobby for the game of this name or, with none, for the first that we know."""
    game = find_game(name) if name else next(iter(GAMES.values()))
    reply = await lobby.open_lobby(context, game, options, called=called, stay=stay)
    reply.say(WHAT_NEXT)
    if not name:
        others = listed((other.title for other in GAMES.values() if other is not game), "or")
        reply.say(f"It is for {game.title}. For {others}, use its menu to change the game.")
    await _offer_another_seat(context, reply)


@screen("new")
async def new_from_menu(context: InteractionContext, words: str) -> None:
    await _offer_another_seat(context, (await lobby.new(context, words)).say(WHAT_NEXT))


@on_button("next")
async def next_in_campaign(context: InteractionContext, name: str) -> None:
    await new(context, name, stay=True)


async def join(context: InteractionContext, name: str = "", holding: int | None = None) -> None:
    match = await context.match()
    if match.status == Status.LOBBY and not match.imported:  # otherwise the name only picks a seat
        await require_nobody_elses(context, name)
    try:
        reply = await lobby.take_seat(context, name, holding)
    except AlreadySeated as refusal:
        reply = Reply(refusal=refusal)
    await _offer_another_seat(context, reply)


async def invite(context: InteractionContext, address: str, name: str, member: Member | None) -> Reply:
    """Invite a member of the server, or the owner of an address."""
    if member and not (address or name):
        if member.bot:
            raise Refusal("A bot cannot take a seat.")
        return await admissions.invite_member(context, as_caller(member))
    if member or not (address and name):
        raise Refusal("Give either a member of this server, or an address and a name for somebody to play by email.")
    return await lobby.send_invitation(context, address, name)


async def _offer_another_seat(context: InteractionContext, reply: Reply) -> None:
    match = await context.match()
    has_room = match.status == Status.LOBBY and not match.imported and len(match.names) < match.game.players[-1]
    another = button("Take another seat", custom_id("join", match.id, len(match.seats_of(context.caller))))
    await present(context, reply, *([another] if has_room and not context.is_visiting else []))


# These four commands mean something else in a running game, which an old lobby's button must never do.


@on_button("join")
async def tap_join(context: InteractionContext, holding: int) -> None:
    require_lobby(await context.match())
    await join(context, holding=holding)


@on_button("seat")
async def pick_seat(context: InteractionContext, *, picked: str) -> None:
    require_lobby(await context.match())
    await join(context, picked)


@on_button("leave")
async def leave(context: InteractionContext) -> Reply:
    require_lobby(await context.match())
    return await lobby.leave(context, "")


@on_button("cancel")
async def cancel(context: InteractionContext) -> Reply:
    require_lobby(await context.match())
    return await lobby.cancel(context, "")


@on_button("computer")
async def add_computer(context: InteractionContext, already: int) -> Reply:
    return await lobby.computer(context, already=already)


@on_button("first")
async def move_to_top(context: InteractionContext, *, picked: str) -> Reply:
    await Lobbies(context.referee).seat_first(context.caller, (await context.match()).id, picked)
    return Reply().say(f"{picked} is now first in the list.")
