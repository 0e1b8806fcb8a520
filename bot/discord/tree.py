"""The tree of slash commands: where they may be used, and what happens when one fails before it runs."""

from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.discord.context import InteractionContext, Services
from bot.discord.dispatch import handle
from games.refusals import Refusal

Command = TypeVar("Command")

SERVERS_AND_DMS = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False)
OUT_OF_DATE = "Your Discord app has an old list of my commands, so I did nothing. Restart the app, and try again."


def in_servers(command: Command) -> Command:
    """Mark a command or group as for servers alone. `guild_only` by itself would inherit the tree's direct messages."""
    return app_commands.guild_only(app_commands.allowed_contexts(guilds=True, dms=False)(command))


class CommandTree(app_commands.CommandTree[Any]):
    """A tree whose commands work in servers and in direct messages with the bot, unless one narrows that."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        super().__init__(client, allowed_contexts=SERVERS_AND_DMS)
        self._services = services

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer a command that discord.py could not hand over, which would otherwise get no answer at all."""

        async def explain(_: InteractionContext) -> None:
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(f"I could not use that {error.type.name}, so I did nothing. Pick one from this server.")
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal(OUT_OF_DATE)
            raise error

        if interaction.type == discord.InteractionType.application_command and not interaction.response.is_done():
            await handle(self._services, interaction, explain)
        else:
            await super().on_error(interaction, error)
