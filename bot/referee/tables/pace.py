"""A table's pace: its times for reminders, deadlines and pauses, and reading them as typed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from bot.parsing.key_values import is_no, parse_or_refuse, split_settings
from config.durations import DAY, HOUR, format_duration, read_duration
from games.options import Option
from games.refusals import Refusal, Remedy

LONGEST = 30 * DAY
KEYS = {
    "remind": ("reminders", "reminder", "remind after"),
    "deadline": ("deadlines", "time limit"),
    "expiry": ("on expiry", "expire"),
    "wait": ("pause", "pauses", "event pauses"),
}
EXPIRY = Option(
    "expiry",
    "When a deadline passes",
    {"tell": "the moderators are told", "move": "I make a safe move"},
    {
        "tell": ("tell the moderators", "tell moderators", "moderators", "mods"),
        "move": ("safe move", "make a safe move", "pass", "skip"),
    },
)


@dataclass(frozen=True)
class Pace:
    """A table's time limits, in seconds."""

    remind: int | None
    """Before the first reminder. None means the operator's setting."""
    deadline: int | None
    moves_on_expiry: bool
    wait: int
    """Before an unanswered pause for Events ends, or an unanswered proposal passes."""

    @staticmethod
    def of(stored: Mapping[str, str]) -> "Pace":
        remind, deadline, wait = (int(stored.get(key, 0)) or None for key in ("remind", "deadline", "wait"))
        return Pace(remind, deadline, stored.get("expiry") == "move", wait or 12 * HOUR)

    def describe(self, usual_reminder: int) -> list[str]:
        """Return the pace as sentences for players."""
        expiry = EXPIRY.values["move" if self.moves_on_expiry else "tell"]
        return [
            f"The first reminder comes after {format_duration(self.remind or usual_reminder)}.",
            f"A turn may take {format_duration(self.deadline)}, and then {expiry}."
            if self.deadline
            else "There are no deadlines.",
            f"After {format_duration(self.wait)} with no answer, a pause for Events ends and a Legacy proposal passes.",
        ]


def read_length(key: str, text: str, shortest: int = HOUR) -> int:
    """Return a typed length of time in seconds, or refuse one that is out of range for the setting `key`."""
    seconds = int(parse_or_refuse(key, read_duration, text).total_seconds())
    if not shortest <= seconds <= LONGEST:
        raise Refusal(f"For {key}, give a time from {format_duration(shortest)} to {format_duration(LONGEST)}.")
    return seconds


def read_pace(text: str) -> dict[str, str]:
    """Return the settings in a line such as "deadline=2d, expiry=move", as they are stored."""
    chosen = {}
    with suppress(ValueError):
        length = format_duration(int(read_duration(text).total_seconds()))
        raise Refusal(f'Say what that is for: "remind={length}" or "deadline={length}".')
    for key, value in split_settings(KEYS, text).items():
        if key == "expiry":
            chosen[key] = EXPIRY.read(value)
        elif key == "deadline" and is_no(value):
            chosen[key] = "0"
        elif is_no(value):
            raise Refusal(
                f'"{key}" cannot be turned off for a whole table. Give a time of up to 30 days.',
                remedy=Remedy("stop your own reminders and pauses", "me"),
            )
        else:
            chosen[key] = str(read_length(key, value, 5 * 60 if key == "wait" else HOUR))
    return chosen
