"""The permissions that the bot asks for, and naming those that it lacks in a channel."""

import discord

from games.text import listed

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
PERMISSIONS = NEEDED | discord.Permissions(create_public_threads=True)
"""What the invitation asks for. Without the last, games in channels still work."""
NAMES = {"read_messages": "View Channel", "send_messages_in_threads": "Send Messages in Threads"}

Room = discord.TextChannel | discord.ForumChannel
"""A channel that can hold threads."""


def granted(member: discord.Member, room: discord.abc.GuildChannel) -> discord.Permissions:
    """Return the permissions as an admin sees them. A text channel's own method drops those that need a missing one."""
    return discord.abc.GuildChannel.permissions_for(room, member)


def missing(has: discord.Permissions, wanted: discord.Permissions) -> str:
    """Name the wanted permissions that are not had, as Discord's settings do."""
    return listed(NAMES.get(name, name.replace("_", " ").title()) for name, lacks in wanted & ~has if lacks)


def lacking(has: discord.Permissions, in_thread: bool) -> str:
    """Name the permissions still needed to play in a channel, or in a thread of it."""
    return missing(has, NEEDED & ~discord.Permissions(send_messages=in_thread, send_messages_in_threads=not in_thread))


def lacking_for_threads(room: Room) -> str:
    """Name the permissions that the bot still needs to open a thread in a channel and write in it."""
    is_forum = isinstance(room, discord.ForumChannel)
    wanted = discord.Permissions(
        view_channel=True, send_messages_in_threads=True, send_messages=is_forum, create_public_threads=not is_forum
    )
    return missing(granted(room.guild.me, room), wanted)
