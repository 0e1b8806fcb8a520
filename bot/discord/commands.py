"""The slash commands. Their names and options are part of the public surface."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from bot.discord import gathering, playing, suggestions
from bot.discord.visit import Services, attend
from bot.referee.line import LONGEST_LINE
from bot.referee.lobby import LONGEST_NAME
from games.registry import GAMES

Text = Range[str, 1, 200]
Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def add_commands(tree: app_commands.CommandTree[Any], services: Services) -> None:
    answer = partial(attend, services)

    def suggesting(suggest: suggestions.Suggest) -> Autocomplete:
        async def offer(interaction: Interaction, typed: str) -> list[Choice[str]]:
            return await suggestions.offer(services, suggest, interaction, typed)

        return offer

    group = app_commands.Group(name="game", description="Open, join and start a game in this channel", guild_only=True)
    tree.add_command(group)

    @group.command(description="Open a lobby in this channel")
    @describe(game="Which game", options="Such as difficulty=standard. The lobby has a menu for these too")
    @app_commands.choices(game=[Choice(name=game.title, value=name) for name, game in GAMES.items()])
    @autocomplete(options=suggesting(suggestions.game_options))
    async def new(interaction: Interaction, game: str = "iberia", options: Text = "") -> None:
        await answer(interaction, partial(gathering.new, name=game, options=options))

    @group.command(description="Take a seat in the lobby, or one more")
    @describe(name="What to call this seat. By default, your name here")
    async def join(interaction: Interaction, name: Range[str, 1, LONGEST_NAME] = "") -> None:
        await answer(interaction, partial(gathering.join, name=name))

    @group.command(description="Give up your seats in the lobby")
    async def leave(interaction: Interaction) -> None:
        await answer(interaction, gathering.leave)

    @group.command(description="Start the game, if you are its host")
    @describe(order='"random", or the players\' names in seat order')
    async def start(interaction: Interaction, order: Text = "") -> None:
        await answer(interaction, partial(gathering.start, order=order))

    @group.command(description="Show where the game stands, with its buttons")
    async def status(interaction: Interaction) -> None:
        await answer(interaction, playing.status)

    @group.command(description="Call off the game here, if you are its host or an admin")
    async def cancel(interaction: Interaction) -> None:
        await answer(interaction, gathering.cancel)

    @group.command(name="import", description="Carry on a game of 1858 from an 18xx.games file")
    @describe(file="The game's JSON, from 18xx.games or from /game export")
    async def bring(interaction: Interaction, file: Attachment) -> None:
        await answer(interaction, partial(gathering.bring, file=file))

    @group.command(description="Get the game here as a file")
    async def export(interaction: Interaction) -> None:
        await answer(interaction, playing.export)

    @tree.command(description="Type a move, or leave it empty for buttons")
    @describe(text="A move, or several with ; between them")
    @autocomplete(text=suggesting(suggestions.moves))
    @app_commands.guild_only()
    async def move(interaction: Interaction, text: Range[str, 1, LONGEST_LINE] = "") -> None:
        await answer(interaction, partial(playing.type_move, text=text))

    @tree.command(description="Show the board")
    @describe(show="Which picture, in a game that has several", text="As text instead of a picture")
    @autocomplete(show=suggesting(suggestions.subjects))
    @app_commands.guild_only()
    async def board(interaction: Interaction, show: Text = "", text: bool = False) -> None:
        await answer(interaction, partial(playing.board, show=show, as_text=text))

    @tree.command(description="Take back your last move")
    @app_commands.guild_only()
    async def undo(interaction: Interaction) -> None:
        await answer(interaction, playing.undo)

    @tree.command(description="Ask the computer what it would do in your seat, in Pandemic")
    @app_commands.guild_only()
    async def hint(interaction: Interaction) -> None:
        await answer(interaction, playing.hint)

    @tree.command(description="Show the chances of an epidemic, infections and outbreaks, in Pandemic")
    @app_commands.guild_only()
    async def odds(interaction: Interaction) -> None:
        await answer(interaction, playing.odds)

    @tree.command(description="Show what has happened, latest last")
    @app_commands.guild_only()
    async def log(interaction: Interaction) -> None:
        await answer(interaction, playing.log)

    @tree.command(description="Explain a rule, role, card or city")
    @describe(topic="What to explain")
    @autocomplete(topic=suggesting(suggestions.topics))
    async def rules(interaction: Interaction, topic: Text = "") -> None:
        await answer(interaction, partial(playing.rules, topic=topic))

    @tree.command(name="help", description="How to use this bot")
    async def show_help(interaction: Interaction) -> None:
        await answer(interaction, playing.show_help)

    @tree.command(description="Choose when games stop to ask you")
    @describe(setting="Such as pauses=always. Leave it empty for menus")
    @autocomplete(setting=suggesting(suggestions.preferences))
    async def me(interaction: Interaction, setting: Text = "") -> None:
        await answer(interaction, partial(playing.me, setting=setting))
