"""Sending each tap to its handler, and the buttons that stand for a reply's suggestions."""

import discord

from bot.commands.registry import SHARED
from bot.commands.reply import Reply
from bot.discord.context import InteractionContext, Services
from bot.discord.dispatch import handle
from bot.discord.routing import BUTTONS, UNKNOWN_BUTTON, on_button, run_command
from bot.discord.views.menus import expanded
from bot.discord.views.widgets import CustomId
from games.refusals import Refusal


async def on_component(services: Services, interaction: discord.Interaction) -> None:
    data = dict(interaction.data or {})
    tap = CustomId.read(str(data.get("custom_id"))) or CustomId("unknown")
    button, values = BUTTONS.get(tap.action), data.get("values")

    async def work(context: InteractionContext) -> Reply | None:
        if not button:
            raise Refusal(UNKNOWN_BUTTON)
        context.game = tap.game
        return await button.run(context, tap.details, str(values[0]) if isinstance(values, list) and values else "")

    private = bool(interaction.message and interaction.message.flags.ephemeral)
    await handle(services, interaction, work, in_place=private and not (button and button.beside))


@on_button("run")
@on_button("open", beside=True)
async def run_suggestion(context: InteractionContext, name: str, words: str) -> Reply | None:
    if name and name not in (one.name for one in SHARED):
        raise Refusal(UNKNOWN_BUTTON)
    return await run_command(context, name, await expanded(context.referee, context.game, words))


@on_button("sure")
async def confirm_suggestion(context: InteractionContext, name: str, words: str) -> Reply | None:
    context.confirmed = True
    return await run_suggestion(context, name, words)


@on_button("choose")
async def run_picked(context: InteractionContext, name: str, _which_menu: str, *, picked: str) -> Reply | None:
    return await run_suggestion(context, name, picked)
