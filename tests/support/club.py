"""Helpers for tests of a whole server under simcord: its threads, permissions and entity menus."""

from copy import copy

import discord
from simcord.backend import serializers

from tests.support.channel import controls


def inside(channel, place):
    """The same members, in another channel or thread."""
    other = copy(channel)
    other.here = place
    return other


def thread_named(channel, name, parent=None):
    (found,) = [thread for thread in (parent or channel.here).threads if thread.name == name]
    return inside(channel, found)


def options(message):
    """Each menu option's description, by its label."""
    return {one["label"]: one.get("description") for menu in controls(message) for one in menu.get("options", ())}


async def choose(channel, member, message, thing):
    """Pick a role or a channel from a message's only menu."""
    (menu,) = [control for control in controls(message) if "label" not in control]
    return await channel.pick(member, message, custom_id=menu["custom_id"], value=thing)


async def permit(channel, place, who, **permissions):
    """Allow or deny permissions in a channel to a role, or with None to the bot."""
    await channel.env.settle()
    room = channel.env.bot.get_channel(place.id)
    target = room.guild.get_role(who.id) if who else room.guild.me
    await room.set_permissions(target, overwrite=discord.PermissionOverwrite(**permissions))
    await channel.env.settle()


async def join_server(env, guild):
    """Have the bot join a server. simcord only ever announces one as being available again."""
    await env.settle()
    payload = dict(serializers.guild_create_payload(env.backend, env.backend.get_guild(guild.id)))
    del payload["unavailable"]
    env.backend.emit("GUILD_CREATE", payload)
    await env.settle()
