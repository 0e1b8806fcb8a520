"""Choosing where a new game goes, and opening and naming a thread for it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Final

import discord

from bot.commands.context import Placement
from bot.discord.errors import REQUEST_ERRORS
from bot.discord.markdown import escape, truncate
from bot.discord.mentions import snowflake, to_account_id
from bot.discord.permissions import Room, lacking_for_threads
from bot.rate_limit import RateLimit
from bot.records import Table
from bot.referee.core.caller import Caller
from bot.referee.core.referee import Referee
from bot.referee.queries import server_settings
from bot.referee.tables.lobby import Lobbies, TableTaken
from games.interface import AnyGame
from games.refusals import Refusal
from games.vocabulary import squashed

THREADS_AN_HOUR = 10
LONGEST_THREAD_NAME = 100
ARCHIVE_AFTER_MINUTES: Final = 10080
SECONDS_FOR_EXTRAS = 5
"""Discord allows few renames, and discord.py would wait minutes for the next."""
TOO_MANY_THREADS = 160006


class NoThread(Refusal):
    """A thread cannot be opened until somebody changes the server. The message says what to change."""


def thread_name(game: AnyGame, name: str, host: str) -> str:
    return truncate(name or f"{game.title} with {host}", LONGEST_THREAD_NAME)


@dataclass(frozen=True)
class Placer:
    """Finds the place for one member's new game."""

    referee: Referee
    interaction: discord.Interaction
    limit: RateLimit

    async def place(self, here: Placement, game: AnyGame, name: str) -> Placement:
        """Return `here`, or a new thread if that is taken or the server wants one for every game."""
        lobbies, channel = Lobbies(self.referee), self.interaction.channel
        rules = await server_settings(self.referee, here.table.server)
        if await lobbies.campaign_goes_on(here.table, game):
            return here
        if rules.places and not {here.table.place, here.host.within} & set(rules.places):
            rooms = [room for room in map(self._room, rules.places) if room]
            only_forums = all(isinstance(room, discord.ForumChannel) for room in rooms)
            tapped = self.interaction.type == discord.InteractionType.component
            if not (rooms and (rules.threads or only_forums or tapped)):
                return here  # which is refused, with the channels to try
            channel, here = rooms[0], self._at(rooms[0].id, replace(here.host, within=None))
        taken: Refusal | None = None
        try:
            await lobbies.check_room(here.host, here.table)
        except TableTaken as refusal:
            taken = refusal
        must_move = taken or isinstance(channel, discord.ForumChannel)
        if isinstance(channel, discord.Thread):
            # A private thread's players would not expect their next game to be public.
            channel = channel.parent if taken and not channel.is_private() else None
        if not (isinstance(channel, Room) and (must_move or rules.threads)):
            return here
        try:
            return await self._open_thread(channel, here.host, game, name)
        except NoThread as refusal:
            if must_move:
                raise Refusal(f"{taken or ''} {refusal}".strip()) from None
            return here._replace(note=str(refusal))

    def _room(self, place: str) -> Room | None:
        """Return one of the server's channels for games, if the member can see it."""
        member = self.interaction.user
        assert isinstance(member, discord.Member)
        room = member.guild.get_channel(snowflake(place))
        return room if isinstance(room, Room) and room.permissions_for(member).view_channel else None

    @staticmethod
    def _at(channel: int, host: Caller) -> Placement:
        place = to_account_id(channel)
        return Placement(host, Table(place, host.server, place))

    async def _open_thread(self, room: Room, host: Caller, game: AnyGame, name: str) -> Placement:
        member, host = self.interaction.user, replace(host, within=to_account_id(room.id))
        assert isinstance(member, discord.Member)
        await Lobbies(self.referee).check_room(host, Table("", host.server))  # first, so that no thread is left empty
        if lacks := lacking_for_threads(room):
            raise NoThread(f"To let me open a thread for each game, an admin can give me {lacks} in #{room.name}.")
        if not room.permissions_for(member).send_messages_in_threads:
            raise NoThread(f"I opened no thread, as you may not write in the threads of #{room.name}.")
        if not self.limit.allows(host.account):
            raise Refusal(f"I open up to {THREADS_AN_HOUR} threads an hour for one person. Try again in a while.")
        try:
            thread = await _create(room, game, thread_name(game, name, host.name))
        except discord.HTTPException as error:
            if error.code == TOO_MANY_THREADS:
                raise NoThread("This server has as many active threads as Discord allows. Close some.") from None
            if error.status in (400, 403):
                raise NoThread(
                    f"Discord would not let me open a thread (error {error.code}). Try another name for the game, or "
                    f"ask an admin to check AutoMod and my permissions in #{room.name}."
                ) from None
            raise
        await add_member(thread, member)
        return self._at(thread.id, host)


async def _create(room: Room, game: AnyGame, name: str) -> discord.Thread:
    if isinstance(room, discord.TextChannel):
        public = discord.ChannelType.news_thread if room.is_news() else discord.ChannelType.public_thread
        return await room.create_thread(name=name, type=public, auto_archive_duration=ARCHIVE_AFTER_MINUTES)
    usable = [tag for tag in room.available_tags if not tag.moderated]
    fitting = [tag for tag in usable if squashed(tag.name) in (game.name, squashed(game.title))]
    tags = (fitting or (usable if room.flags.require_tag else []))[:1]
    content = f"**{escape(name)}** is played in this post. Its lobby is below."
    post = await room.create_thread(
        name=name, content=content, applied_tags=tags, auto_archive_duration=ARCHIVE_AFTER_MINUTES, suppress_embeds=True
    )
    return post.thread


async def add_member(thread: discord.Thread, member: discord.abc.Snowflake) -> None:
    """Put a thread in a member's list of channels. If that fails, their first ping there does it."""
    with suppress(*REQUEST_ERRORS):
        async with asyncio.timeout(SECONDS_FOR_EXTRAS):
            await thread.add_user(member)


async def rename(thread: discord.Thread, name: str) -> bool:
    """Rename a thread if the bot opened it. Returns False if Discord would not do so now."""
    if thread.owner_id != thread.guild.me.id or thread.name == name:
        return True
    with suppress(*REQUEST_ERRORS):
        async with asyncio.timeout(SECONDS_FOR_EXTRAS):
            await thread.edit(name=name)
            return True
    return False
