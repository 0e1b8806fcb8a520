"""The message that the bot posts on joining a server."""

import logging

import discord
from discord import ButtonStyle

from bot.discord.errors import REQUEST_ERRORS
from bot.discord.views.widgets import button, custom_id, layout

logger = logging.getLogger(__name__)

WELCOME = (
    "**Hello! I referee long board games, played a move or two a day.** Nobody need be online together: I keep the "
    "board, and ping you when it is your turn.\n"
    "-# /games finds a game to join. Admins: Set up takes a minute, and /mod setup brings it back."
)


def welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Return where the bot may greet a server: its system channel, or else the first that everyone can write in."""

    def can_write(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        rights = channel.permissions_for(who)
        return rights.view_channel and rights.send_messages

    usable = [one for one in guild.text_channels if can_write(one, guild.me) and not one.is_news()]
    return min(
        usable, key=lambda one: (one != guild.system_channel, not can_write(one, guild.default_role)), default=None
    )


async def post_welcome(guild: discord.Guild) -> None:
    """Greet a server, if there is a channel where the bot may."""
    if not (channel := welcome_channel(guild)):
        return
    buttons = [
        button("Start a game", custom_id("begin"), ButtonStyle.primary),
        button("Learn to play", custom_id("open", 0, "learn", "")),
        button("Set up (admins)", custom_id("setup")),
    ]
    try:
        await channel.send(WELCOME, view=layout([buttons]), nonce=guild.id)
    except REQUEST_ERRORS as error:
        logger.warning("Could not post the welcome in server %d (%s).", guild.id, type(error).__name__)
