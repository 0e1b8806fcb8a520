"""When and where a person likes to be told that a game awaits them."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.parsing.dates import read_end
from bot.parsing.key_values import is_no, parse_or_refuse, split_settings
from bot.parsing.quiet_hours import end_of_quiet, read_quiet_hours
from bot.parsing.zones import read_zone
from bot.referee.tables.pace import read_length
from config.durations import format_duration
from games.options import Option, read_options
from games.refusals import NotUnderstood, Refusal
from games.registry import PREFERENCES
from games.vocabulary import squashed

WHERE = Option(
    "where",
    "Reminders come",
    {
        "channel": "in each game's channel",
        "dm": "as one direct message for all my games, and so does each new turn",
        "email": "by email, if I have linked an address",
    },
    {"dm": ("direct message", "direct messages", "dms", "private", "pm"), "email": ("mail", "by email")},
)
NEXT = Option(
    "next",
    "Ping me when I am next",
    {"off": "only when it is my turn", "on": "also one turn ahead"},
    {"off": ("no", "never", "false"), "on": ("yes", "true", "always")},
)
MAIL = Option(
    "mail",
    "Email me",
    {
        "turns": "when it is my turn",
        "all": "after every turn, so that I can advise",
        "off": "never, if I also use Discord",
    },
    {
        "all": ("every turn", "always", "everything"),
        "turns": ("my turn", "my turns", "on"),
        "off": ("no", "never", "none"),
    },
)
KEYS = {
    "zone": ("time zone", "tz"),
    "quiet": ("quiet hours",),
    "every": ("remind", "remind me", "reminders", "how often"),
    "where": (),
    "next": (),
    "mail": ("email me", "mail me"),
    "away": ("absent", "absence"),
} | {option.key: (option.label,) for option in PREFERENCES}
TABLES_PACE, NEVER = "table", "never"


@dataclass(frozen=True)
class NotificationSettings:
    """One person's time zone, quiet hours, absence, and choices about reminders and mail."""

    zone: str
    quiet: str
    every: str
    """Seconds, `TABLES_PACE` or `NEVER`."""
    where: str
    mail: str
    told_when_next: bool
    away_until: int

    @staticmethod
    def of(stored: Mapping[str, str]) -> "NotificationSettings":
        get = stored.get
        zone, quiet, every = get("zone", "UTC"), get("quiet", ""), get("every", TABLES_PACE)
        where, mail = get("where", WHERE.default), get("mail", MAIL.default)
        return NotificationSettings(zone, quiet, every, where, mail, get("next") == "on", int(get("away", 0)))

    @property
    def privately(self) -> bool:
        """Whether turn notices and reminders come as direct messages."""
        return self.where == "dm"

    def reachable_at(self, moment: int) -> int:
        """Return this moment or, if it falls in an absence or quiet hours, when those end."""
        return end_of_quiet(max(moment, self.away_until), self.quiet, self.zone)

    def interval(self, tables: int) -> int | None:
        """Return the seconds between this person's reminders, given the table's, or None for no reminders."""
        return None if self.every == NEVER else tables if self.every == TABLES_PACE else int(self.every)

    @property
    def how_often(self) -> str:
        told = {TABLES_PACE: "at each table's pace", NEVER: "never"}
        return told.get(self.every) or f"after {format_duration(int(self.every))}"


def read_settings(text: str, before: Mapping[str, str], now: int) -> tuple[dict[str, str], dict[str, str]]:
    """Return the game preferences and the notification settings that a typed line changes."""
    try:
        typed = split_settings(KEYS, text)
    except NotUnderstood as refusal:
        try:
            alone = read_options((*PREFERENCES, WHERE), [text])  # a value by itself
        except NotUnderstood:
            raise refusal from None
        where = alone.pop(WHERE.key, None)
        return alone, {WHERE.key: where} if where else {}
    changes: dict[str, str] = {}
    if squashed(typed.get("every", "")).removeprefix("by") in WHERE.values:  # "remind me by DM"
        typed["where"] = squashed(typed.pop("every")).removeprefix("by")
    if "zone" in typed:
        changes["zone"] = parse_or_refuse("zone", read_zone, typed["zone"])
    zone = changes.get("zone") or before.get("zone")
    if "quiet" in typed:
        changes["quiet"] = parse_or_refuse("quiet", read_quiet_hours, typed["quiet"])
        if changes["quiet"] and not zone:
            raise Refusal("Quiet hours need your time zone. Give zone too: a big city near you will do.")
    if every := typed.get("every"):
        usual = squashed(every) in (TABLES_PACE, "default", "usual", "pace")
        changes["every"] = TABLES_PACE if usual else NEVER if is_no(every) else str(read_length("every", every))
    if away := typed.get("away"):
        back = is_no(away) or squashed(away) in ("back", "imback", "over", "cancel")
        changes["away"] = str(
            0 if back else parse_or_refuse("away", lambda end: read_end(end, now, zone or "UTC"), away)
        )
    changes |= {option.key: option.read(typed[option.key]) for option in (WHERE, NEXT, MAIL) if option.key in typed}
    return {option.key: option.read(typed[option.key]) for option in PREFERENCES if option.key in typed}, changes
