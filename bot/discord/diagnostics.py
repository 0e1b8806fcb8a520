"""Trying the token and the bot's permissions. It only reads, and never connects, so a running bot is not disturbed."""

from collections.abc import AsyncIterator, Collection, Mapping
from typing import NamedTuple

import discord

from bot.discord.connection import PORTAL, PUBLIC, CertificateFault, log_in
from bot.discord.errors import REQUEST_ERRORS
from bot.discord.mentions import snowflake, to_account_id
from bot.discord.permissions import PERMISSIONS, granted, lacking
from config.settings import BadSetting
from games.text import counted, one_line


class Finding(NamedTuple):
    """One line of the doctor's report."""

    well: bool
    subject: str
    text: str


async def check_discord(token: str, channels: Mapping[str, Collection[str]]) -> AsyncIterator[Finding]:
    """Check the token and permissions. `channels` has, for each server, the channels that have a game."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            await log_in(client, token)
            yield _application(client)
            servers = [server async for server in client.fetch_guilds(limit=None)]
            if not servers:
                link = discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)
                yield Finding(False, "Permissions", f"The bot is in no server yet. Invite it: {link}")
            for server in servers:
                async for finding in _server(client, server.id, channels.get(to_account_id(server.id), ())):
                    yield finding
        except (BadSetting, CertificateFault) as error:
            yield Finding(False, "Discord", str(error))
        except ConnectionError as error:
            yield Finding(False, "Discord", f"{error} Try again later.")
        except REQUEST_ERRORS as error:
            cause = f"error {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
            yield Finding(False, "Permissions", f"Discord did not finish answering ({cause}). Try again later.")


def _application(client: discord.Client) -> Finding:
    assert client.application
    if client.application.interactions_endpoint_url:
        problem = "Commands are going to another program. Empty Interactions Endpoint URL on the General Information"
    elif client.application.bot_require_code_grant:
        problem = "The invitation link cannot work. Turn off Requires OAuth2 Code Grant on the Bot"
    else:
        works = f"The token works, and belongs to {one_line(str(client.user))}."
        return Finding(True, "Discord", f"{works} {PUBLIC}" if client.application.bot_public else works)
    return Finding(False, "Discord", f"{problem} page at {PORTAL}.")


async def _server(client: discord.Client, number: int, places: Collection[str]) -> AsyncIterator[Finding]:
    assert client.user
    server = await client.fetch_guild(number)
    me, channels = await server.fetch_member(client.user.id), {one.id: one for one in await server.fetch_channels()}
    problems = [problem for place in places if (problem := await _problem_at(me, channels, snowflake(place)))]
    rooms = [one for one in channels.values() if isinstance(one, discord.TextChannel | discord.ForumChannel)]
    usable = sum(not lacking(granted(me, room), isinstance(room, discord.ForumChannel)) for room in rooms)
    if not (usable or places):
        problems.append(
            f"No channel can hold a game. Give the bot {lacking(discord.Permissions.none(), False)}, under "
            "Edit Channel > Permissions."
        )
    name = one_line(server.name)
    for problem in problems:
        yield Finding(False, "Permissions", f"In {name}: {problem}")
    if not problems:
        can = f"In {name}, the bot can play in {usable} of {counted(len(rooms), 'channel')}"
        yield Finding(True, "Permissions", can + (", and wherever there is a game." if places else "."))


async def _problem_at(me: discord.Member, channels: Mapping[int, discord.abc.GuildChannel], number: int) -> str:
    try:
        place = channels.get(number) or await me.guild.fetch_channel(number)  # threads are not listed
    except discord.NotFound:
        return f"Channel {number} had a game and was deleted. Move the game with /mod relocate, or end it."
    except discord.Forbidden:
        return (
            f"The bot cannot see the game in channel {number}. If that is a private thread, @mention the bot in it. "
            "Otherwise give it View Channel."
        )
    room = channels.get(place.parent_id) if isinstance(place, discord.Thread) else place
    if room and (lacks := lacking(granted(me, room), room is not place)):
        return f"Give the bot {lacks} in #{one_line(room.name)}, under Edit Channel > Permissions."
    if isinstance(place, discord.Thread) and place.locked:
        return f"The thread {one_line(place.name)} has a game and is locked. Unlock it."
    return ""
