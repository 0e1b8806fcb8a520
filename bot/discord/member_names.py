"""Other members of a server: naming them to the referee, and finding those whom a seat's name could be taken for."""

import asyncio

import discord

from bot.discord.context import InteractionContext
from bot.discord.mentions import to_account_id
from bot.referee.core.caller import Caller
from bot.referee.tables.look_alikes import look_alike, plain_letters, require_no_posing, unnumbered
from games.refusals import Refusal
from games.text import one_line

SECONDS_TO_SEARCH = 5
MOST_FOUND = 100
SEARCHES = "member searches"
"""Everybody's searches count against one rate limit, since Discord limits the bot's whole connection."""
CANNOT_CHECK = "I cannot check that name against the server's members just now. Try again in a minute, or give no name."


def as_caller(member: discord.User | discord.Member) -> Caller:
    """Return a member whom a command names, without any rights."""
    return Caller(to_account_id(member.id), one_line(member.display_name) or "Player")


async def require_nobody_elses(context: InteractionContext, name: str) -> None:
    """Refuse a chosen name that looks like another member's."""
    me, server = context.interaction.user, context.interaction.client.get_guild(context.interaction.guild_id or 0)
    if not (server and name.strip()) or look_alike(unnumbered(name), [me.display_name]):
        return
    # The bot has no list of members, but may search by the start of a name. A capital I passes for an l.
    letters = plain_letters(name)
    beginnings = {name.strip()[:4].lower(), letters[:4], letters[:1], {"i": "l", "l": "i"}.get(letters[:1], "")} - {""}
    if not all(context.services.requests.allows(SEARCHES) for _ in beginnings):
        raise Refusal(CANNOT_CHECK)
    try:
        async with asyncio.timeout(SECONDS_TO_SEARCH):
            found = [await server.query_members(one, limit=MOST_FOUND, cache=False) for one in sorted(beginnings)]
    except OSError:
        raise Refusal(CANNOT_CHECK) from None
    others = [member for members in found for member in members if member.id != me.id]
    require_no_posing(name, [called for one in others for called in (one.display_name, one.name)])
