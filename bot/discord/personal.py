"""/me, /turns and Snooze, which work in direct messages too."""

from discord import ButtonStyle

from bot.discord.announcements import turns_message
from bot.discord.controls import button, menu, option, tap
from bot.discord.mentions import ago, when
from bot.discord.message import Attachment, Message
from bot.discord.text import safe
from bot.discord.visit import Visit
from bot.referee.habits import MAIL, NEXT, WHERE
from bot.referee.invitations import Invitations
from bot.referee.personal import Personal, Profile
from bot.referee.wishes import is_no
from config.durations import spelt_duration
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
    habits, chosen = profile.habits, profile.preferences
    away = habits.away_until > now
    lines = [
        f"{'Saved. ' * profile.changed}These hold in all your games.",
        f"Time zone: **{safe(habits.zone)}**. Quiet hours: **{habits.quiet or 'none'}**.",
        f"First reminder: **{habits.how_often}**, {WHERE.values[habits.where]}.",
        f"{NEXT.label}: **{'on' if habits.told_when_next else 'off'}**.",
        *[f"Email: **{safe(profile.address)}**, {MAIL.values[habits.mail]}."] * bool(profile.address),
        *[f"Away until **{when(habits.away_until)}**."] * away,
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
    buttons = [button("I'm back", tap("me", 0, "away=off"), ButtonStyle.success)] * away
    buttons += [button("Export my data", tap("mydata")), button("Erase my data", tap("erase", 0, ""))]
    menus = (
        [menu("Change reminders", tap("me", 0, ""), reminders)],
        [menu("Change when Pandemic asks me", tap("prefer"), in_games)],
    )
    return Message("\n".join(lines), [*menus, buttons])


async def me(visit: Visit, setting: str = "", address: str = "") -> None:
    personal = Personal(visit.referee)
    if is_no(address):
        await personal.unlink(visit.caller)
    profile = await personal.settle(visit.caller, setting)
    if address and not is_no(address):
        await visit.say(await Invitations(visit.referee).link(visit.caller, address))
    else:
        await visit.show(_page(profile, visit.referee.now()))


async def turns(visit: Visit) -> None:
    await visit.show(turns_message(visit.caller.account, await Personal(visit.referee).turns(visit.caller.account)))


async def snooze(visit: Visit, game: int, seconds: int) -> None:
    until = await Personal(visit.referee).snooze(visit.caller, game or None, min(seconds, SNOOZES[-1]))
    others = [button(spelt_duration(other), tap("snooze", game, other)) for other in SNOOZES if other != seconds]
    await visit.show(Message(f"I will remind you {ago(until)}. Any deadline still runs. Or make it:", [others]))


async def export(visit: Visit) -> None:
    if not visit.services.uploads.allows(visit.caller.account):
        raise Refusal("That is more files than I make for one person in a minute. Wait a little.")
    file = Attachment("my-turnpost-data.json", await Personal(visit.referee).export(visit.caller))
    await visit.show(Message("All that I keep about you. /game export gives a game's moves.", attachments=[file]))


async def erase(visit: Visit, sure: bool) -> None:
    if sure:
        await Personal(visit.referee).erase(visit.caller)
        await visit.say("Your data is erased.")
    else:
        yes = button("Yes, erase my data", tap("erase", 0, "sure"), ButtonStyle.danger)
        await visit.show(Message(ERASING, [[button("Keep it", tap("me", 0, "")), yes]]))
