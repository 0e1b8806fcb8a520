"""The slash commands. Their names and options are part of the public surface.

Most only turn their options into words for a shared command in bot/commands, which also gives their description.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from discord import Attachment, Interaction, Member, app_commands
from discord.app_commands import Choice, Range, autocomplete, describe

from bot.commands import club, table
from bot.commands.registry import SHARED
from bot.commands.reply import Reply
from bot.discord import autocomplete as suggestions
from bot.discord.context import InteractionContext, Services
from bot.discord.dispatch import handle
from bot.discord.handlers import lobby, shortcuts
from bot.discord.history_commands import add_history_commands
from bot.discord.mentions import mentions_as_names, mentions_as_seats
from bot.discord.routing import run_command
from bot.discord.tree import in_servers
from bot.referee.play.notes import LONGEST_NOTE
from bot.referee.play.typed_moves import LONGEST_LINE
from bot.referee.tables.chat import LONGEST_TALK
from bot.referee.tables.game_names import LONGEST_GAME_NAME
from bot.referee.tables.seat_names import LONGEST_NAME
from bot.referee.tables.votes import Motion
from games.registry import GAMES

Text = Range[str, 1, 200]
Address = Range[str, 1, 320]
Word = Range[str, 1, 60]
GameName = Range[str, 1, LONGEST_GAME_NAME]
Moves = Range[str, 1, LONGEST_LINE]

MOTIONS = {
    Motion.UNDO: "Undo my last move, and all since",
    Motion.PAUSE: "Pause the game",
    Motion.RESUME: "Resume the game",
    Motion.ABANDON: "Abandon the game",
    Motion.CARETAKER: "A caretaker for a missing player",
}


def add_commands(tree: app_commands.CommandTree[Any], services: Services) -> None:
    answer, suggesting = partial(handle, services), partial(suggestions.suggesting, services)
    group = app_commands.Group(name="game", description="Open, join and start a game in this channel")
    tree.add_command(in_servers(group))

    async def run(interaction: Interaction, name: str, words: str = "") -> None:
        await answer(interaction, partial(run_command, name=name, words=words))

    def slash(name: str, under_game: bool = False, in_dms: bool = False) -> Callable[[Any], Any]:
        """Declare /name, or /game name, for the shared command of that name."""
        declare = (group if under_game else tree).command(name=name, description=SHARED[name].help)
        return declare if under_game or in_dms else lambda callback: declare(in_servers(callback))

    def slash_without_options(name: str, under_game: bool = False, in_dms: bool = False) -> None:
        @slash(name, under_game, in_dms)
        async def callback(interaction: Interaction) -> None:
            await run(interaction, name)

    for name in ("undo", "hint", "odds", "campaign"):
        slash_without_options(name)
    for name in ("leave", "status", "cancel", "admit"):
        slash_without_options(name, under_game=True)
    for name in ("help", "turns", "learn"):
        slash_without_options(name, in_dms=True)

    @slash("new", under_game=True)
    @describe(
        game="Which game",
        options="Such as difficulty=standard. The lobby has a menu for these too",
        name="What to call it, in its thread, reminders and mails",
    )
    @app_commands.choices(game=[Choice(name=game.title, value=name) for name, game in GAMES.items()])
    @autocomplete(options=suggesting(suggestions.game_options))
    async def new(interaction: Interaction, game: str = "", options: Text = "", name: GameName = "") -> None:
        await answer(interaction, partial(lobby.new, name=game, options=options, called=name))

    @slash("rename", under_game=True)
    @describe(name="What to call it")
    async def rename(interaction: Interaction, name: GameName) -> None:
        await run(interaction, "rename", name)

    @slash("games", in_dms=True)
    @describe(show="Which games. By default, all lobbies and running games")
    @app_commands.choices(show=[Choice(name=label, value=words) for words, label in club.VIEWS.items()])
    async def games(interaction: Interaction, show: str = "") -> None:
        await run(interaction, "games", show)

    @slash("join", under_game=True)
    @describe(name="What to call this seat. By default, your name here")
    async def join(interaction: Interaction, name: Range[str, 1, LONGEST_NAME] = "") -> None:
        await answer(interaction, partial(lobby.join, name=name))

    @slash("invite", under_game=True)
    @describe(
        address="To play by email: their address, which the table never sees",
        name="To play by email: what the table will call them",
        member="Or a member of this server, who may then take one more seat in the lobby",
    )
    async def invite(
        interaction: Interaction,
        address: Address = "",
        name: Range[str, 1, LONGEST_NAME] = "",
        member: Member | None = None,
    ) -> None:
        await answer(interaction, partial(lobby.invite, address=address, name=name, member=member))

    @slash("remove", under_game=True)
    @describe(player="Their name in the lobby. Leave it empty for a menu")
    async def remove(interaction: Interaction, player: Text = "") -> None:
        async def work(context: InteractionContext) -> Reply | None:
            return await run_command(context, "remove", mentions_as_names(await context.match(), player))

        await answer(interaction, work)

    @slash("start", under_game=True)
    @describe(order='"random", or the players\' names in seat order')
    async def start(interaction: Interaction, order: Text = "") -> None:
        await run(interaction, "start", order)

    @slash("pace", under_game=True)
    @describe(setting="Such as remind=12h, deadline=3 days, expiry=move. Leave it empty for a menu")
    @autocomplete(setting=suggesting(suggestions.paces))
    async def pace(interaction: Interaction, setting: Text = "") -> None:
        await run(interaction, "pace", setting)

    @slash("options", under_game=True)
    @describe(setting="Such as warnings=off. Leave it empty to see them")
    async def game_options(interaction: Interaction, setting: Text = "") -> None:
        await run(interaction, "options", setting)

    @slash("seat", under_game=True)
    @describe(action="What to do. Leave it empty for buttons", name="Which seat, if there is more than one")
    @app_commands.choices(action=[Choice(name=label, value=action) for action, label in table.SEAT_ACTIONS.items()])
    async def seat(interaction: Interaction, action: str = "", name: Text = "") -> None:
        async def work(context: InteractionContext) -> Reply:
            return await table.change_seat(context, action, mentions_as_seats(await context.match(), name))

        await answer(interaction, work)

    @slash("vote", under_game=True)
    @describe(motion="What to ask for", before="For an undo, the number in /log of the first move to take back")
    @app_commands.choices(motion=[Choice(name=label, value=motion.value) for motion, label in MOTIONS.items()])
    async def vote(interaction: Interaction, motion: str, before: Range[int, 1, 10**9] | None = None) -> None:
        await answer(
            interaction, partial(table.propose, motion=Motion(motion), about=before if motion == "undo" else None)
        )

    @slash("import", under_game=True)
    @describe(file="The game's JSON, from 18xx.games or from /game export")
    async def import_game(interaction: Interaction, file: Attachment) -> None:
        async def work(context: InteractionContext) -> Reply | None:
            context.file = file
            return await run_command(context, "import")

        await answer(interaction, work)

    @tree.command(description="Type a move, or leave it empty for buttons")
    @describe(text="A move, or several with ; between them")
    @autocomplete(text=suggesting(suggestions.moves))
    @in_servers
    async def move(interaction: Interaction, text: Moves = "") -> None:
        await run(interaction, "", text)

    add_history_commands(slash, services)

    @slash("rules", in_dms=True)
    @describe(topic="What to explain")
    @autocomplete(topic=suggesting(suggestions.topics))
    async def rules(interaction: Interaction, topic: Text = "") -> None:
        await run(interaction, "rules", topic)

    @slash("orders")
    @describe(text='An order, "queue" and some moves, or "cancel 1". Leave it empty for buttons')
    @autocomplete(text=suggesting(suggestions.orders))
    async def orders(interaction: Interaction, text: Moves = "") -> None:
        await run(interaction, "orders", text)

    @slash("try")
    @describe(text="Moves, with ; between them. Leave it empty for buttons")
    @autocomplete(text=suggesting(suggestions.tries))
    async def try_moves(interaction: Interaction, text: Moves = "") -> None:
        await run(interaction, "try", text)

    @slash("note")
    @describe(text="A note to add. Leave it empty to read or delete them")
    async def note(interaction: Interaction, text: Range[str, 1, LONGEST_NOTE] = "") -> None:
        await run(interaction, "note", text)

    @slash("say")
    @describe(text="What to say")
    async def say(interaction: Interaction, text: Range[str, 1, LONGEST_TALK]) -> None:
        async def work(context: InteractionContext) -> Reply | None:
            return await run_command(context, "say", mentions_as_names(await context.match(), text))

        await answer(interaction, work)

    @slash("me", in_dms=True)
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
        await answer(interaction, partial(shortcuts.me, settings=line, address=email))
