"""Answering one interaction: acknowledging it in time, running its handler, and explaining any failure."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from aiohttp import ClientError

from bot.commands.reply import Reply
from bot.discord import mentions
from bot.discord.context import InteractionContext, Services
from bot.discord.errors import REQUEST_ERRORS
from bot.discord.markdown import escape, pages
from bot.discord.message import Message
from bot.discord.presenter import present
from bot.records import StorageError
from bot.referee.core.jobs import Busy
from bot.referee.core.permissions import WrongPlace
from bot.referee.core.referee import NoGame
from bot.referee.core.request import Request, open_request
from games.refusals import Refusal
from games.text import listed

logger = logging.getLogger(__name__)

MOST_PAGES_OF_REFUSAL = 3
BUG = "Something went wrong on my side, and it has been logged. The game is as it was."
NO_DATABASE = (
    "I cannot use my database just now, so the game is as it was. Try again in a while, and tell whoever runs this bot."
)
NOT_SHOWN = "Discord would not take my answer. The game is as it was, so try again."
SAVED = "That is done and saved, so do not send it again. I could not show you the result: try /game status."
CLOSING = "I am being restarted, so I did nothing. Try again in a minute."
TOO_FAST = "That is more commands and taps than I take from one person in a minute. Wait a few seconds."

Work = Callable[[InteractionContext], Awaitable[Reply | None]]
"""A handler. It returns a reply to present, or None if it has shown a screen of its own."""


async def handle(
    services: Services,
    interaction: discord.Interaction,
    work: Work,
    in_place: bool = False,
) -> None:
    """Acknowledge before any work, and turn every failure into a private answer.

    The answer replaces the tapped message if `in_place`, and is a new one otherwise.
    """
    with services.in_flight.holding(), open_request() as request:
        context = InteractionContext(services, interaction)
        if await _acknowledge(context, in_place) and (problem := await _attempt(work, context, request, in_place)):
            with suppress(*REQUEST_ERRORS):  # there is nobody left to tell
                await context.show(*map(Message, pages(problem.splitlines())[:MOST_PAGES_OF_REFUSAL]))


async def _acknowledge(context: InteractionContext, in_place: bool) -> bool:
    """Tell Discord that an answer is coming. Returns whether to go on."""
    services, response = context.services, context.interaction.response
    try:
        if services.in_flight.closing or not services.requests.allows(context.caller.account):
            await response.send_message(CLOSING if services.in_flight.closing else TOO_FAST, ephemeral=True)
            return False
        await response.defer(ephemeral=not in_place, thinking=not in_place)
    except REQUEST_ERRORS as error:
        # The player sees "interaction failed" and will try again, so this one must do nothing.
        logger.warning("Dropped an interaction that I could not acknowledge: %s", _cause(error))
        return False
    return True


def _cause(error: Exception) -> str:
    """Describe an error for the log. aiohttp's own words can hold the URL, and so the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


async def _attempt(work: Work, context: InteractionContext, request: Request, in_place: bool) -> str | None:
    """Do the work. Returns what to tell the player if it fails."""
    try:
        async with context.referee.jobs.request(context.caller.account):
            await context.services.post.try_again(context.channel)
            if reply := await work(context):
                await present(context, reply)
        await context.warn_if_unannounced()
        return None
    except Busy as refusal:
        if not in_place:
            return str(refusal)
        with suppress(*REQUEST_ERRORS):  # beside the tapped panel, whose buttons they will need again
            await context.interaction.followup.send(str(refusal), ephemeral=True)
        return None
    except NoGame as refusal:
        return f"{refusal} /game new opens one."
    except WrongPlace as refusal:
        return f"{refusal} Try {listed(map(mentions.channel, refusal.places), 'or')}."
    except Refusal as refusal:
        return escape(context.explain(refusal))
    except StorageError as error:
        logger.error("%s", error)
        problem = NO_DATABASE
    except (discord.HTTPException, ClientError, TimeoutError) as error:  # any other OSError here is a bug of ours
        passing = not isinstance(error, discord.HTTPException) or error.status != 400
        logger.log(logging.WARNING if passing else logging.ERROR, "An answer did not get through: %s", _cause(error))
        problem = NOT_SHOWN if passing else BUG
    except Exception:
        logger.exception("Could not answer an interaction in %s", context.channel)
        problem = BUG
    return SAVED if request.saved else problem
