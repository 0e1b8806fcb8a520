"""/mod. It is visible to everyone, since a server may name a role, and so rights are checked in code."""

from functools import partial
from typing import Any

from discord import AppCommandOptionType, Attachment, ChannelType, Interaction, Member, Role, User, app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Choice, Range, Transform, autocomplete, describe

from bot.discord import autocomplete as suggestions
from bot.discord.context import Services
from bot.discord.dispatch import handle
from bot.discord.handlers import mod, setup
from bot.discord.mentions import to_account_id
from bot.discord.tree import in_servers
from bot.referee.moderation.actions import LONGEST_REASON, ModAction, ModRequest
from bot.referee.moderation.interventions import End
from bot.referee.moderation.server import LABELS, SettingsChange
from bot.referee.play.typed_moves import LONGEST_LINE


class PickedChannel(app_commands.Transformer[Any]):
    """A channel option, taken as Discord sends it. discord.py's own need its cache, which lacks archived threads."""

    def __init__(self, *kinds: ChannelType) -> None:
        self._kinds = list(kinds)

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return self._kinds

    async def transform(self, interaction: Interaction, value: Any, /) -> Any:
        return value


TEXT_CHANNELS = (ChannelType.text, ChannelType.news)
THREADS = (ChannelType.news_thread, ChannelType.private_thread, ChannelType.public_thread)
Place = Transform[AppCommandChannel | AppCommandThread, PickedChannel(*TEXT_CHANNELS, *THREADS)]
Room = Transform[AppCommandChannel, PickedChannel(*TEXT_CHANNELS, ChannelType.forum, ChannelType.media)]
Text = Range[str, 1, 200]
Reason = Range[str, 1, LONGEST_REASON]
Number = Range[int, 1, 10**9]
USUAL = {
    "reason": "Why, for the table and the audit log",
    "game": "Its number in /mod games. By default, the game here",
}
PLAYER = {"player": "Whose seat", **USUAL}
ENDS = {
    End.ABANDON: "Abandoned: no result, or in Legacy a loss",
    End.SCORE: "Scored as it stands (18xx)",
    End.VOID: "Void, to be played again (Legacy)",
}


def add_mod_commands(tree: app_commands.CommandTree[Any], services: Services) -> None:
    answer = partial(handle, services)
    players = autocomplete(player=suggestions.suggesting(services, suggestions.moderated_seats))
    group = app_commands.Group(name="mod", description="For moderators: look after this server's games")
    tree.add_command(in_servers(group))

    async def ask(interaction: Interaction, request: ModRequest, player: str = "") -> None:
        await answer(interaction, partial(mod.ask, request=request, player=player))

    @group.command(description="List this server's games, longest stalled first")
    async def games(interaction: Interaction) -> None:
        await answer(interaction, mod.games)

    @group.command(description="Show who did what to this server's games, when and why")
    async def audit(interaction: Interaction) -> None:
        await answer(interaction, mod.audit)

    @group.command(description="Give a player's seat to somebody else")
    @describe(member="Who takes it", **PLAYER)
    @players
    async def replace(interaction: Interaction, player: Text, member: Member, reason: Reason, game: Number = 0) -> None:
        request = ModRequest(
            ModAction.REPLACE, game, reason, words=member.display_name, account=to_account_id(member.id)
        )
        await answer(interaction, partial(mod.ask, request=request, player=player, newcomer_is_bot=member.bot))

    @group.command(name="open", description="Open a player's seat to volunteers")
    @describe(**PLAYER)
    @players
    async def open_seat(interaction: Interaction, player: Text, reason: Reason, game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.OPEN, game, reason), player)

    @group.command(description="Have a caretaker play a seat until its player is back")
    @describe(**PLAYER)
    @players
    async def caretaker(interaction: Interaction, player: Text, reason: Reason, game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.CARETAKER, game, reason), player)

    @group.command(description="Take a player out of a game or lobby. Only a moderator can let them back in")
    @describe(**PLAYER)
    @players
    async def remove(interaction: Interaction, player: Text, reason: Reason, game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.REMOVE, game, reason), player)

    @group.command(description="Close an open seat, stop its caretaker, and leave it to its player again")
    @describe(**PLAYER)
    @players
    async def restore(interaction: Interaction, player: Text, reason: Reason = "", game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.RESTORE, game, reason), player)

    @group.command(description="Ban a member from opening, joining and inviting to this server's games")
    @describe(
        member="Whom to ban",
        reason="Why, for the member and the audit log",
        until='Such as "2 weeks" or "5 Jan". By default, until you unban them',
    )
    async def ban(interaction: Interaction, member: User, reason: Reason, until: Range[str, 1, 60] = "") -> None:
        await answer(interaction, partial(mod.ban, member=member, reason=reason, until=until))

    @group.command(description="Lift a member's ban")
    @describe(member="Whose ban", reason="Why, for the audit log")
    async def unban(interaction: Interaction, member: User, reason: Reason = "") -> None:
        await answer(interaction, partial(mod.unban, member=member, reason=reason))

    @group.command(description="Move for a player")
    @describe(text="The moves. By default, a safe end to their turn", **PLAYER)
    @players
    async def move(
        interaction: Interaction, player: Text, reason: Reason, text: Range[str, 1, LONGEST_LINE] = "", game: Number = 0
    ) -> None:
        await ask(interaction, ModRequest(ModAction.MOVE, game, reason, words=text), player)

    @group.command(description="Take the game back to just before a move")
    @describe(before="That move's number in /log", **USUAL)
    async def rewind(interaction: Interaction, before: Number, reason: Reason, game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.REWIND, game, reason, number=before))

    @group.command(description="Pause a game, its reminders and its deadlines")
    @describe(**USUAL)
    async def pause(interaction: Interaction, reason: Reason, game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.PAUSE, game, reason))

    @group.command(description="Resume a paused game")
    @describe(**USUAL)
    async def resume(interaction: Interaction, reason: Reason = "", game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.RESUME, game, reason))

    @group.command(description="End a game, or close a lobby")
    @describe(how="By default, abandoned", **USUAL)
    @app_commands.choices(how=[Choice(name=name, value=how.value) for how, name in ENDS.items()])
    async def end(interaction: Interaction, reason: Reason, how: str = End.ABANDON.value, game: Number = 0) -> None:
        await ask(interaction, ModRequest(ModAction.END, game, reason, words=how))

    @group.command(description="Move a game to another channel or thread")
    @describe(channel="Where to. By default, here", **USUAL)
    async def relocate(
        interaction: Interaction, reason: Reason, channel: Place | None = None, game: Number = 0
    ) -> None:
        to = channel.id if channel else None
        await answer(interaction, partial(mod.relocate, game=game, to=to, reason=reason))

    @group.command(description="Start a new Pandemic Legacy campaign in this channel")
    @describe(file="A group's own campaign file. By default, ours from January", reason=USUAL["reason"])
    async def campaign(interaction: Interaction, file: Attachment | None = None, reason: Reason = "") -> None:
        await answer(interaction, partial(mod.new_campaign, file=file, reason=reason))

    @group.command(name="setup", description="Set this server up in four steps, and check my permissions")
    async def guided_setup(interaction: Interaction) -> None:
        await answer(interaction, setup.show_step)

    @group.command(description="Show or change this server's settings")
    @describe(
        moderators="A role that may use /mod, besides Manage Server",
        starters="The role needed to open a game",
        allow="A channel or forum to allow games in. Once any is listed, no other is allowed",
        disallow="A channel to take off that list",
        most_games="How many games and lobbies there may be at a time",
        pace="For new games, such as remind=12h, deadline=3 days, expiry=move",
        threads="Whether every new game gets a thread of its own",
        ping="A role to ping about new lobbies and open seats, at most once an hour",
        reset="A setting to put back as it was at first",
    )
    @app_commands.choices(reset=[Choice(name=label.capitalize(), value=key) for key, label in LABELS.items()])
    @autocomplete(pace=suggestions.suggesting(services, suggestions.paces))
    async def settings(
        interaction: Interaction,
        moderators: Role | None = None,
        starters: Role | None = None,
        allow: Room | None = None,
        disallow: Room | None = None,
        most_games: Range[int, 0, 10_000] | None = None,
        pace: Text = "",
        threads: bool | None = None,
        ping: Role | None = None,
        reset: str = "",
    ) -> None:
        named = [to_account_id(thing.id) if thing else None for thing in (moderators, starters, allow, disallow, ping)]
        changes = SettingsChange(named[0], named[1], named[2], named[3], most_games, pace, reset, threads, named[4])
        await answer(interaction, partial(mod.settings, changes=changes))
