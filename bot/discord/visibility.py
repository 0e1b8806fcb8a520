"""Working out which channels and threads a member can see."""

from collections import OrderedDict
from typing import NamedTuple

import discord

MOST_REMEMBERED = 20_000


class Location(NamedTuple):
    """The channel whose permissions govern a place: the place itself, or a thread's parent."""

    channel: int
    is_private_thread: bool = False


def _location(place: object) -> Location | None:
    if isinstance(place, discord.Thread):
        return Location(place.parent_id, place.is_private())
    return Location(place.id) if isinstance(place, discord.abc.GuildChannel) else None


class Locations:
    """Finds where each place is. discord.py's cache lacks archived threads, so those are fetched, each only once."""

    def __init__(self) -> None:
        self._fetched: OrderedDict[int, Location | None] = OrderedDict()

    async def find(self, guild: discord.Guild, place: int) -> Location | None:
        """Return a place's location, or None if it is deleted or hidden from the bot."""
        if cached := guild.get_channel_or_thread(place):
            self._fetched.pop(place, None)
            return _location(cached)
        if place not in self._fetched:
            try:
                self._fetched[place] = _location(await guild.fetch_channel(place))
            except (discord.NotFound, discord.Forbidden, discord.InvalidData):
                self._fetched[place] = None
            if len(self._fetched) > MOST_REMEMBERED:
                self._fetched.popitem(last=False)
        return self._fetched[place]

    async def visible_to(self, member: discord.Member, place: int) -> bool:
        """Return whether a member can see a place. A private thread counts only for those who manage threads."""
        location = await self.find(member.guild, place)
        if not (location and (channel := member.guild.get_channel(location.channel))):
            return False
        rights = channel.permissions_for(member)
        return rights.view_channel and (rights.manage_threads or not location.is_private_thread)
