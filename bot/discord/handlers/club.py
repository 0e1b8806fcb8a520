"""What Discord adds to finding a game: the welcome's first button, and opting in to pings."""

import discord

from bot.commands import club
from bot.commands.reply import Reply, Suggestion
from bot.discord.context import InteractionContext
from bot.discord.handlers import tutorial
from bot.discord.mentions import snowflake, to_account_id
from bot.discord.presenter import present
from bot.discord.routing import on_button, screen
from bot.discord.views.widgets import button, custom_id
from bot.records import ServerSettings
from bot.referee.queries import server_settings
from games.refusals import Refusal


@on_button("begin", beside=True)
async def start_a_game(_: InteractionContext) -> Reply:
    reply = Reply(pickers=[club.game_picker("Choose a game")])
    reply.say("Which game? I will open a lobby for others to join. The lengths are at a move or two a day.")
    return reply.suggest(Suggestion("Join a game instead", "games", "open"))


@screen("learn")
async def learn(context: InteractionContext, words: str) -> None:
    """Show the short guide, with a button for each guided game."""
    reply = await club.learn(context, words)
    reply.stress("Learn by playing").say("A guided game takes about ten minutes, and only you can see it.")
    await present(context, reply, *tutorial.start_buttons())


def ping_role(guild: discord.Guild | None, rules: ServerSettings) -> discord.Role | None:
    return guild.get_role(snowflake(rules.ping)) if guild and rules.ping else None


def grants_nothing(role: discord.Role, rules: ServerSettings) -> bool:
    """Return whether a role is good only for being pinged, so that it is safe to give to anyone who asks."""
    guild = role.guild
    return (
        role.permissions <= guild.default_role.permissions
        and to_account_id(role.id) not in (rules.moderators, rules.starters)
        and all(channel.overwrites_for(role).is_empty() for channel in guild.channels)
    )


def can_hand_out(role: discord.Role, rules: ServerSettings) -> bool:
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable() and grants_nothing(role, rules)


@screen("games")
async def games(context: InteractionContext, words: str) -> None:
    """List games, with a button for the server's pings if the bot can hand out their role."""
    reply, extra = await club.games(context, words), []
    rules = await server_settings(context.referee, context.caller.server)
    if (role := ping_role(context.interaction.guild, rules)) and can_hand_out(role, rules):
        has_it = rules.ping in context.caller.roles
        label = "Stop pinging me" if has_it else "Ping me about new games"
        extra.append(button(label, custom_id("pingme", 0, "" if has_it else "on")))
    await present(context, reply, *extra)


@on_button("pingme", beside=True)
async def opt_in(context: InteractionContext, wanted: bool) -> Reply:
    rules, member = await server_settings(context.referee, context.caller.server), context.interaction.user
    role = ping_role(context.interaction.guild, rules)
    if not (role and can_hand_out(role, rules) and isinstance(member, discord.Member)):
        raise Refusal("I cannot give or take that role any more. Ask a moderator.")
    if not wanted:
        await member.remove_roles(role, reason="They opted out of pings about new games")
        return Reply().say("I will not ping you about new games.")
    await member.add_roles(role, reason="They opted in to pings about new games")
    return Reply().say(f"You now have the role {role.name}. I ping it about new lobbies and open seats.")
