"""Keeping a game's channel quiet: only its latest message has a picture and buttons."""

import logging

import discord

from bot.discord.errors import REQUEST_ERRORS
from bot.discord.markdown import with_narration
from bot.referee.delivery.notification import Notification

logger = logging.getLogger(__name__)


async def tidy_previous(channel: discord.PartialMessageable, notification: Notification) -> None:
    """Cut the message that a new one takes over from down to its account of the moves, or delete it if it has none.

    One that could not be edited is deleted too, since the new one repeats all that it said.
    """
    if not (previous := notification.follows or notification.edits):
        return
    message = channel.get_partial_message(int(previous))
    try:
        if notification.follows and notification.earlier_narration:
            account = with_narration([], notification.earlier_narration)
            await message.edit(
                content=account, attachments=[], view=None, allowed_mentions=discord.AllowedMentions.none()
            )
        else:
            await message.delete()
    except (*REQUEST_ERRORS, discord.RateLimited) as error:
        # A retry would post the new message again. Any buttons that are left answer with the present.
        logger.debug("Could not tidy game %d's last message (%s)", notification.match.id, type(error).__name__)
