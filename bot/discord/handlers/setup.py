"""The guided set-up: four steps, each of which saves as it is answered. The referee checks the rights."""

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.discord import mentions
from bot.discord.context import InteractionContext
from bot.discord.handlers.club import can_hand_out, grants_nothing, ping_role
from bot.discord.markdown import pages
from bot.discord.message import Message
from bot.discord.permissions import NEEDED, PERMISSIONS, Room, granted, missing
from bot.discord.routing import UNKNOWN_BUTTON, on_button
from bot.discord.views.widgets import Control, button, custom_id
from bot.records import ServerSettings
from bot.referee.moderation.server import ServerAdmin, SettingsChange
from games.refusals import Refusal
from games.text import listed

WHERE, MODERATORS, PING, CHECK = STEPS = range(1, 5)
MOST_CHANNELS_NAMED = 8
TAPPED = {
    "anywhere": SettingsChange(reset="places"),
    "threads": SettingsChange(threads=True),
    "channels": SettingsChange(threads=False),
    "no moderators": SettingsChange(reset="moderators"),
    "no ping": SettingsChange(reset="ping"),
}

Step = tuple[list[str], list[list[Control]]]
"""A step's lines, of which the first is its question, and its own controls."""


@on_button("setup")
async def show_step(context: InteractionContext, step: int = WHERE, change: str = "") -> None:
    """Make one of the `TAPPED` changes, if one is named, and show a step."""
    if step not in STEPS or (change and change not in TAPPED):
        raise Refusal(UNKNOWN_BUTTON)
    await _save_and_show(context, TAPPED.get(change, SettingsChange()), step)


@on_button("setuppick")
async def pick(context: InteractionContext, step: int, *, picked: str) -> None:
    """Save a picked channel or role. Several channels may be picked in turn, but a role ends its step."""
    await context.require_moderator()
    if step not in (WHERE, MODERATORS, PING) or not picked.isdecimal():
        raise Refusal(UNKNOWN_BUTTON)
    chosen = mentions.to_account_id(int(picked))
    if step == WHERE:
        await _save_and_show(context, SettingsChange(allow=chosen), WHERE)
    else:
        change = SettingsChange(moderators=chosen) if step == MODERATORS else SettingsChange(ping=chosen)
        await _save_and_show(context, change, step + 1)


async def _save_and_show(context: InteractionContext, change: SettingsChange, step: int) -> None:
    admin, problem = ServerAdmin(context.referee), []
    await context.require_moderator()
    try:
        rules = await admin.settings(context.caller, change)
    except Refusal as refusal:  # shown above its step, so that the guide is not lost
        rules, problem = await admin.settings(context.caller, SettingsChange()), [f"**{refusal}**"]
        step -= bool(change.moderators or change.ping)
    if step == CHECK:
        (question, *lines), rows = _check(context, rules)
    else:
        (question, *lines), rows = {WHERE: _where, MODERATORS: _moderators, PING: _ping}[step](rules)
    moves = [button("Back", custom_id("setup", 0, step - 1))] if step > WHERE else []
    if step < CHECK:
        moves.append(button("Next", custom_id("setup", 0, step + 1), ButtonStyle.primary))
    first, *more = pages([*problem, f"**Step {step} of {len(STEPS)}: {question}**", *lines])
    await context.show(Message(first, [*rows, moves]), *map(Message, more))


def _change(label: str, step: int, change: str) -> Control:
    return button(label, custom_id("setup", 0, step, change))


def _role_menu(step: int) -> list[Control]:
    return [ui.RoleSelect(custom_id=custom_id("setuppick", 0, step).id, placeholder="Choose a role")]


def _where(rules: ServerSettings) -> Step:
    lines = [
        "where do games go?",
        f"Now: **{listed(map(mentions.channel, rules.places)) or 'any channel'}**. "
        + ("Every game gets its own thread." if rules.threads else "A game gets a thread if its channel is taken."),
        "Pick a channel or a forum to keep games to it. For a busy server, a thread for every game is tidiest.",
    ]
    channels: Control = ui.ChannelSelect(
        custom_id=custom_id("setuppick", 0, WHERE).id,
        placeholder="Add another channel" if rules.places else "Choose a channel or forum",
        channel_types=[ChannelType.text, ChannelType.forum],
    )
    threads = ("Threads only when needed", "channels") if rules.threads else ("A thread for every game", "threads")
    anywhere = [_change("Any channel", WHERE, "anywhere")] if rules.places else []
    return lines, [[channels], [_change(threads[0], WHERE, threads[1]), *anywhere]]


def _moderators(rules: ServerSettings) -> Step:
    also = f", and {mentions.role(rules.moderators)}" if rules.moderators else ""
    lines = [
        "who moderates?",
        f"Now: **anyone with Manage Server**{also}.",
        "Moderators can pause, rewind or end any game, and replace, remove or ban a player. Pick a role to let its "
        "members do so too. I ping it when a player goes missing.",
    ]
    return lines, [_role_menu(MODERATORS), [_change("No role", MODERATORS, "no moderators")] if also else []]


def _ping(rules: ServerSettings) -> Step:
    lines = [
        "whom do I tell about new games?",
        f"Now: **{mentions.role(rules.ping) if rules.ping else 'nobody'}**.",
        "Pick a role for members who want to hear of new lobbies and open seats. I ping it at most once an hour. "
        "If you have none, make one under Server Settings > Roles, or skip this.",
    ]
    return lines, [_role_menu(PING), [_change("Ping nobody", PING, "no ping")] if rules.ping else []]


def _check(context: InteractionContext, rules: ServerSettings) -> Step:
    guild = context.interaction.guild
    assert guild
    problems = [*_channel_problems(guild, rules.places or [context.caller.within or context.channel])]
    role = ping_role(guild, rules)
    for called in (role, guild.get_role(mentions.snowflake(rules.moderators)) if rules.moderators else None):
        if called and not (called.mentionable or guild.me.guild_permissions.mention_everyone):
            problems.append(
                f"I cannot ping {called.mention}. Under Server Settings > Roles, allow anyone to mention it."
            )
    if problems:
        lines = ["my permissions", "Your choices are saved. This is left to do:", *(f"- {one}" for one in problems)]
    else:
        lines = ["all set", "Your choices are saved, and I have the permissions that I need."]
    if role:
        lines.append(_how_to_opt_in(role, rules))
    lines.append("-# /mod settings has more: who may open games, how many, and their pace.")
    again = button("Check again", custom_id("setup", 0, CHECK))
    return lines, [[again if problems else button("Start a game", custom_id("begin"), ButtonStyle.success)]]


def _channel_problems(guild: discord.Guild, places: list[str]) -> list[str]:
    problems = []
    for place in places:
        room = guild.get_channel(mentions.snowflake(place))
        if not room:
            problems.append("One of the channels for games is deleted. In step 1, tap Any channel and choose again.")
        elif isinstance(room, Room):
            wanted = NEEDED if isinstance(room, discord.ForumChannel) else PERMISSIONS
            if lacks := missing(granted(guild.me, room), wanted):
                problems.append(f"In {room.mention}, give me **{lacks}**, under Edit Channel > Permissions.")
    return list(dict.fromkeys(problems))[:MOST_CHANNELS_NAMED]


def _how_to_opt_in(role: discord.Role, rules: ServerSettings) -> str:
    if can_hand_out(role, rules):
        return f"Members can take or drop {role.mention} with a button in /games."
    if not grants_nothing(role, rules):
        return f"{role.mention} gives other rights too, so I will not hand it out. Give it to members yourself."
    return (
        f"Optional: give me Manage Roles, with my role above {role.mention}, and members can take it with a button in "
        "/games. Otherwise give it to those who ask."
    )
