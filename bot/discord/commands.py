"""The slash commands. Their names and options are part of the public surface."""

from functools import partial
from typing import Any

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from bot.discord import autocomplete as suggestions
from bot.discord.context import Services, handle
from bot.discord.handlers import answers, lobby, play, preview, profile, table
from bot.discord.handlers import orders as ordering
from bot.discord.tree import in_servers
from bot.referee.play.notes import LONGEST_NOTE
from bot.referee.play.typed_moves import LONGEST_LINE
from bot.referee.tables.chat import LONGEST_TALK
from bot.referee.tables.seat_names import LONGEST_NAME
from games.registry import GAMES

Text = Range[str, 1, 200]
Address = Range[str, 1, 320]
Word = Range[str, 1, 60]


def add_commands(tree: app_commands.CommandTree[Any], services: Services) -> None:
    answer = partial(handle, services)

    suggesting = partial(suggestions.suggesting, services)
    group = app_commands.Group(name="game", description="Open, join and start a game in this channel")
    tree.add_command(in_servers(group))

    @group.command(description="Open a lobby in this channel")
    @describe(game="Which game", options="Such as difficulty=standard. The lobby has a menu for these too")
    @app_commands.choices(game=[Choice(name=game.title, value=name) for name, game in GAMES.items()])
    @autocomplete(options=suggesting(suggestions.game_options))
    async def new(interaction: Interaction, game: str = "", options: Text = "") -> None:
        await answer(interaction, partial(lobby.new, name=game, options=options))

    @group.command(description="Take a seat in the lobby, or an open one in a running game")
    @describe(name="What to call this seat. By default, your name here")
    async def join(interaction: Interaction, name: Range[str, 1, LONGEST_NAME] = "") -> None:
        await answer(interaction, partial(lobby.join, name=name))

    @group.command(description="Leave the lobby, or hand on your seat in a running game")
    async def leave(interaction: Interaction) -> None:
        await answer(interaction, lobby.leave)

    @group.command(description="Invite somebody to play by email")
    @describe(address="Their address, which the table never sees", name="What the table will call them")
    async def invite(interaction: Interaction, address: Address, name: Range[str, 1, LONGEST_NAME]) -> None:
        await answer(interaction, partial(lobby.invite, address=address, name=name))

    @group.command(description="Start the game, if you are its host")
    @describe(order='"random", or the players\' names in seat order')
    async def start(interaction: Interaction, order: Text = "") -> None:
        await answer(interaction, partial(lobby.start, order=order))

    @group.command(description="Show where the game stands, with its buttons")
    async def status(interaction: Interaction) -> None:
        await answer(interaction, play.status)

    @group.command(description="Close the lobby, or ask the table to abandon the game")
    async def cancel(interaction: Interaction) -> None:
        await answer(interaction, lobby.cancel)

    @group.command(description="Show or set the table's reminders and deadlines")
    @describe(setting="Such as remind=12h, deadline=3 days, expiry=move. Leave it empty for a menu")
    @autocomplete(setting=suggesting(suggestions.paces))
    async def pace(interaction: Interaction, setting: Text = "") -> None:
        await answer(interaction, partial(table.pace, setting=setting))

    @group.command(description="Offer your seat, leave it to a caretaker, take it back, or resign")
    @describe(action="What to do. Leave it empty for buttons", name="Which seat, if there is more than one")
    @app_commands.choices(action=[Choice(name=label, value=deed) for deed, label in table.SEAT_DEEDS.items()])
    async def seat(interaction: Interaction, action: str = "", name: Text = "") -> None:
        await answer(interaction, partial(table.seat, deed=action, name=name))

    @group.command(description="Ask the table to undo, pause, resume or abandon")
    @describe(motion="What to ask for", before="For an undo, the number in /log of the first move to take back")
    @app_commands.choices(motion=[Choice(name=label, value=what.value) for what, label in table.MOTIONS.items()])
    async def vote(interaction: Interaction, motion: str, before: Range[int, 1, 10**9] | None = None) -> None:
        await answer(interaction, partial(table.motion, what=motion, about=before if motion == "undo" else None))

    @group.command(name="import", description="Carry on a game of 1858 from an 18xx.games file")
    @describe(file="The game's JSON, from 18xx.games or from /game export")
    async def bring(interaction: Interaction, file: Attachment) -> None:
        await answer(interaction, partial(lobby.bring, file=file))

    @group.command(description="Get the game here as a file")
    async def export(interaction: Interaction) -> None:
        await answer(interaction, play.export)

    @tree.command(description="Type a move, or leave it empty for buttons")
    @describe(text="A move, or several with ; between them")
    @autocomplete(text=suggesting(suggestions.moves))
    @in_servers
    async def move(interaction: Interaction, text: Range[str, 1, LONGEST_LINE] = "") -> None:
        await answer(interaction, partial(answers.move_or_answer, text=text))

    @tree.command(description="Show the board")
    @describe(show="Which picture, in a game that has several", text="As text instead of a picture")
    @autocomplete(show=suggesting(suggestions.subjects))
    @in_servers
    async def board(interaction: Interaction, show: Text = "", text: bool = False) -> None:
        await answer(interaction, partial(play.board, show=show, as_text=text))

    @tree.command(description="Take back your last move")
    @in_servers
    async def undo(interaction: Interaction) -> None:
        await answer(interaction, play.undo)

    @tree.command(description="Ask the computer what it would do in your seat, in Pandemic")
    @in_servers
    async def hint(interaction: Interaction) -> None:
        await answer(interaction, play.hint)

    @tree.command(description="Show the chances of an epidemic, infections and outbreaks, in Pandemic")
    @in_servers
    async def odds(interaction: Interaction) -> None:
        await answer(interaction, play.odds)

    @tree.command(description="Show this channel's Pandemic Legacy campaign: calendar, characters and story")
    @in_servers
    async def campaign(interaction: Interaction) -> None:
        await answer(interaction, play.campaign)

    @tree.command(description="Show what has happened, latest last")
    @in_servers
    async def log(interaction: Interaction) -> None:
        await answer(interaction, play.log)

    @tree.command(description="Explain a rule, role, card or city")
    @describe(topic="What to explain")
    @autocomplete(topic=suggesting(suggestions.topics))
    async def rules(interaction: Interaction, topic: Text = "") -> None:
        await answer(interaction, partial(play.rules, topic=topic))

    @tree.command(name="help", description="How to use this bot")
    async def show_help(interaction: Interaction) -> None:
        await answer(interaction, play.show_help)

    @tree.command(description="Leave standing orders, so that the game need not wait for you")
    @describe(text='An order, "queue" and some moves, or "cancel 1". Leave it empty for buttons')
    @autocomplete(text=suggesting(suggestions.orders))
    @in_servers
    async def orders(interaction: Interaction, text: Range[str, 1, LONGEST_LINE] = "") -> None:
        await answer(interaction, partial(ordering.type_order, text=text))

    @tree.command(name="try", description="Try moves in private, then play, queue or propose them")
    @describe(text="Moves, with ; between them. Leave it empty for buttons")
    @autocomplete(text=suggesting(suggestions.tries))
    @in_servers
    async def try_moves(interaction: Interaction, text: Range[str, 1, LONGEST_LINE] = "") -> None:
        await answer(interaction, partial(preview.type_try, text=text))

    @tree.command(description="Keep private notes on this game")
    @describe(text="A note to add. Leave it empty to read or delete them")
    @in_servers
    async def note(interaction: Interaction, text: Range[str, 1, LONGEST_NOTE] = "") -> None:
        await answer(interaction, partial(preview.notes, add=text))

    @tree.command(description="Say something to the whole table, players by email included")
    @describe(text="What to say")
    @in_servers
    async def say(interaction: Interaction, text: Range[str, 1, LONGEST_TALK]) -> None:
        await answer(interaction, partial(table.say, text=text))

    @tree.command(description="List every game that is waiting for you")
    async def turns(interaction: Interaction) -> None:
        await answer(interaction, profile.turns)

    @tree.command(description="Set your reminders, quiet hours or an absence, or export or erase your data")
    @describe(
        setting="Such as where=dm or pauses=always. Leave everything empty for menus",
        zone="Your time zone, or a big city near you",
        quiet='When not to ping you, such as "10pm to 8am", or "off"',
        every='How soon to remind you, such as "12 hours", "never" or "table"',
        away='When you will be back, such as "5 Jan" or "2 weeks", or "off"',
        email='An address to play from as well, or "off"',
    )
    @autocomplete(setting=suggesting(suggestions.preferences), zone=suggesting(suggestions.zones))
    async def me(
        interaction: Interaction,
        setting: Text = "",
        zone: Word = "",
        quiet: Word = "",
        every: Word = "",
        away: Word = "",
        email: Address = "",
    ) -> None:
        given = {"zone": zone, "quiet": quiet, "every": every, "away": away}
        line = "\n".join([setting, *(f"{key}={value}" for key, value in given.items() if value.strip())])
        await answer(interaction, partial(profile.me, setting=line, address=email))
