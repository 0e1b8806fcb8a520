"""/me, /turns and Snooze, which work in direct messages too."""

from discord import ButtonStyle

from bot.discord.context import InteractionContext
from bot.discord.markdown import escape
from bot.discord.mentions import ago, when
from bot.discord.message import Attachment, Message
from bot.discord.views.news import turns_message
from bot.discord.views.widgets import button, custom_id, menu, option
from bot.parsing.key_values import is_no
from bot.referee.tables.invitations import Invitations
from bot.referee.users.notification_settings import MAIL, NEXT, WHERE
from bot.referee.users.privacy import Privacy
from bot.referee.users.profile import Profile, Profiles
from config.durations import format_duration
from games.options import Option
from games.refusals import Refusal
from games.registry import PREFERENCES

HOUR = 3600
SNOOZES = (HOUR, 4 * HOUR, 12 * HOUR, 24 * HOUR, 72 * HOUR)
OFTEN = Option(
    "every",
    "First reminder",
    {"table": "at each table's pace", "6 hours": "", "12 hours": "", "1 day": "", "2 days": "", "never": ""},
)
ERASING = (
    "This erases your settings, notes and orders, and takes your name out of every game and log. In a running game "
    "your seat goes to a caretaker until somebody takes it. Messages already in Discord stay. It cannot be undone."
)


def _page(profile: Profile, now: int) -> Message:
    notification_settings, chosen = profile.notification_settings, profile.preferences
    away = notification_settings.away_until > now
    lines = [
        f"{'Saved. ' * profile.changed}These hold in all your games.",
        f"Time zone: **{escape(notification_settings.zone)}**. "
        f"Quiet hours: **{notification_settings.quiet or 'none'}**.",
        f"First reminder: **{notification_settings.how_often}**, {WHERE.values[notification_settings.where]}.",
        f"{NEXT.label}: **{'on' if notification_settings.told_when_next else 'off'}**.",
        *[f"Email: **{escape(profile.address)}**, {MAIL.values[notification_settings.mail]}."] * bool(profile.address),
        *[f"Away until **{when(notification_settings.away_until)}**."] * away,
        *(f"{o.label}: **{chosen[o.key]}** ({o.values[chosen[o.key]]})" for o in PREFERENCES),
        "-# To set the rest, give /me a zone, quiet hours such as 10pm to 8am, or a day that you are away until.",
    ]
    in_games = [
        option(f"{o.label}: {value}", f"{o.key}={value}", text)
        for o in PREFERENCES
        for value, text in o.values.items()
        if value != chosen[o.key]
    ]
    reminders = [
        option(f"{o.label}: {value}", f"{o.key}={value}", text)
        for o in (WHERE, NEXT, OFTEN, *[MAIL] * bool(profile.address))
        for value, text in o.values.items()
    ]
    buttons = [button("I'm back", custom_id("me", 0, "away=off"), ButtonStyle.success)] * away
    buttons += [button("Export my data", custom_id("mydata")), button("Erase my data", custom_id("erase", 0, ""))]
    menus = (
        [menu("Change reminders", custom_id("me", 0, ""), reminders)],
        [menu("Change when Pandemic asks me", custom_id("prefer"), in_games)],
    )
    return Message("\n".join(lines), [*menus, buttons])


async def me(context: InteractionContext, setting: str = "", address: str = "") -> None:
    personal = Profiles(context.referee)
    if is_no(address):
        await personal.unlink(context.caller)
    profile = await personal.update_settings(context.caller, setting)
    if address and not is_no(address):
        await context.say(await Invitations(context.referee).link(context.caller, address))
    else:
        await context.show(_page(profile, context.referee.now()))


async def turns(context: InteractionContext) -> None:
    await context.show(
        turns_message(context.caller.account, await Profiles(context.referee).turns(context.caller.account))
    )


async def snooze(context: InteractionContext, game: int, seconds: int) -> None:
    until = await Profiles(context.referee).snooze(context.caller, game or None, min(seconds, SNOOZES[-1]))
    others = [button(format_duration(other), custom_id("snooze", game, other)) for other in SNOOZES if other != seconds]
    await context.show(Message(f"I will remind you {ago(until)}. Any deadline still runs. Or make it:", [others]))


async def export(context: InteractionContext) -> None:
    if not context.services.uploads.allows(context.caller.account):
        raise Refusal("That is more files than I make for one person in a minute. Wait a little.")
    file = Attachment("my-turnpost-data.json", await Privacy(context.referee).export(context.caller))
    await context.show(Message("All that I keep about you. /game export gives a game's moves.", attachments=[file]))


async def erase(context: InteractionContext, sure: bool) -> None:
    if sure:
        await Privacy(context.referee).erase(context.caller)
        await context.say("Your data is erased.")
    else:
        yes = button("Yes, erase my data", custom_id("erase", 0, "sure"), ButtonStyle.danger)
        await context.show(Message(ERASING, [[button("Keep it", custom_id("me", 0, "")), yes]]))
