"""The commands that concern a person and not a game."""

from bot.commands.context import Context
from bot.commands.registry import Group, command
from bot.commands.reply import Line, Picker, PickerOption, Reply, Strong, Suggestion, Time
from bot.referee.tables.directory import awaiting_others
from bot.referee.tables.pace import read_length
from bot.referee.users.notification_settings import MAIL, NEXT, WHERE
from bot.referee.users.privacy import Privacy
from bot.referee.users.profile import Profile, Profiles
from config.durations import HOUR, format_duration
from games.options import Option
from games.refusals import Refusal
from games.registry import PREFERENCES
from games.vocabulary import plain_words

USUAL_SNOOZE = 4 * HOUR
SNOOZES = (HOUR, USUAL_SNOOZE, 12 * HOUR, 24 * HOUR, 72 * HOUR)
OFTEN = Option(
    "every",
    "First reminder",
    {"table": "at each table's pace", "6 hours": "", "12 hours": "", "1 day": "", "2 days": "", "never": ""},
)
ERASING = (
    "This erases your settings, notes, orders and any email address, takes your name out of every game and log, and "
    "resigns your seats. Messages already sent stay. It cannot be undone, and I cannot mail you when it is done."
)


@command(
    "me", Group.YOU, "Show or change your time zone, reminders and other settings", usage="[SETTING]", repeatable=True
)
async def me(context: Context, words: str) -> Reply:
    profile = await Profiles(context.referee).update_settings(context.caller, words)
    settings, example = profile.notification_settings, context.spell("me", "zone=Madrid, quiet=22-8")
    reply = Reply().say(
        f"{'Saved. ' if profile.changed else ''}These hold in all your games. Change them as in {example}."
    )
    reply.quote(*_settings(context, profile))
    if settings.away_until > context.referee.now():
        reply.quote(("Away until ", Time(settings.away_until, settings.zone)))
        reply.suggest(Suggestion("I'm back", "me", "away=off", button_only=True))
    reminders = (WHERE, NEXT, OFTEN, MAIL) if profile.address else (WHERE, NEXT, OFTEN)
    reply.pickers = [
        _picker("Change reminders", reminders, {}),
        _picker("Change when a game stops to ask me", PREFERENCES, profile.preferences),
    ]
    return reply.suggest(
        Suggestion("Export my data", "export my data", button_only=True, beside=True),
        Suggestion("Erase my data", "erase my data", button_only=True),
    )


def _settings(context: Context, profile: Profile) -> list[Line]:
    """Return a line for each setting. Where settings are typed and not picked, each goes by its key."""
    settings, chosen = profile.notification_settings, profile.preferences

    def line(key: str, label: str, value: object, meaning: str = "") -> Line:
        return f"{label if context.has_buttons else key}: ", Strong(value), f" ({meaning})" if meaning else ""

    ahead = "on" if settings.told_when_next else "off"
    where = WHERE.values[settings.where] if context.has_buttons else "when the first reminder comes"
    lines = [
        line("zone", "Time zone", settings.zone),
        line("quiet", "Quiet hours", settings.quiet or "none"),
        line(OFTEN.key, OFTEN.label, settings.how_often, where),
        line(NEXT.key, NEXT.label, ahead, NEXT.values[ahead]),
    ]
    if profile.address:
        lines.append(line(MAIL.key, f"Email to {profile.address}", settings.mail, MAIL.values[settings.mail]))
    return lines + [line(one.key, one.label, chosen[one.key], one.values[chosen[one.key]]) for one in PREFERENCES]


def _picker(label: str, options: tuple[Option, ...], chosen: dict[str, str]) -> Picker:
    changes = [
        PickerOption(f"{option.label}: {value}", f"{option.key}={value}", meaning)
        for option in options
        for value, meaning in option.values.items()
        if value != chosen.get(option.key)
    ]
    return Picker(label, "me", changes)


@command("away", Group.YOU, "Hold your reminders and deadlines while you are away", usage="until DAY", repeatable=True)
async def away(context: Context, words: str) -> Reply:
    back = context.spell("away", "off")
    if not plain_words(words):
        raise Refusal(f"Say for how long, as in {context.spell('away', 'until Monday')}, or {back}.")
    profile = await Profiles(context.referee).update_settings(context.caller, f"away={words}")
    settings = profile.notification_settings
    if not settings.away_until:
        return Reply().say("Welcome back.")
    return Reply().say(("You are away until ", Time(settings.away_until, settings.zone), f". {back} ends that early."))


@command("snooze", Group.YOU, "Put off your next reminder", usage="[LENGTH]", repeatable=True)
async def snooze(context: Context, words: str) -> Reply:
    profiles, seconds = Profiles(context.referee), read_length("snooze", words) if plain_words(words) else USUAL_SNOOZE
    until = await profiles.snooze(context.caller, context.game or None, seconds)
    zone = (await profiles.update_settings(context.caller)).notification_settings.zone
    others = [format_duration(other) for other in SNOOZES if other != seconds]
    reply = Reply().say(("I will remind you on ", Time(until, zone), ". Any deadline still runs."))
    return reply.suggest(*(Suggestion(length, "snooze", length, button_only=True) for length in others))


@command("turns", Group.YOU, "List your running games, with those that are waiting for you first")
async def turns(context: Context, _: str) -> Reply:
    found = await Profiles(context.referee).turns(context.caller.account)
    reply = Reply().say("These await you:" if found else "No game is waiting for you.")
    others = await awaiting_others(context.referee, context.caller.account, found)
    for heading, matches in (("", found), ("These await somebody else:" if others else "", others)):
        reply.say(heading).quote(*(f"{match.title}, game {match.id}. {match.waiting_for}" for match in matches))
    return reply


@command("export my data", Group.YOU, "Get all that I keep about you, as a file", aliases=("my data",))
async def export(context: Context, _: str) -> Reply:
    reply = Reply(files={"my-turnpost-data.json": await Privacy(context.referee).export(context.caller)})
    return reply.say(f"This file has all that I keep about you. For a game's moves, use {context.spell('export')}.")


@command("erase my data", Group.YOU, "Erase all that I keep about you", aliases=("erase",), repeatable=True)
async def erase(context: Context, _: str) -> Reply:
    yes = Suggestion("Yes, erase my data", "erase my data")
    if not context.has_confirmed(yes):
        return Reply(confirmation=yes).stress(ERASING).suggest(Suggestion("Keep it", "me", button_only=True))
    await Privacy(context.referee).erase(context.caller)
    return Reply().say("Your data is erased.")
