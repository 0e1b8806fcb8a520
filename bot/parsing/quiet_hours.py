"""The hours in which a player wants no reminders, kept as "22:00-08:00" on their own clock."""

import re
from bisect import bisect_left
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from bot.parsing.zones import zone_info
from config.durations import DAY, HOUR, MAX_TYPED, MINUTE, plain, with_digits

NOON = 12 * HOUR
OFF = ("", "off", "none", "never", "no", "disable", "disabled", "clear", "no quiet hours")
NAMED = {"midnight": 0, "noon": NOON, "midday": NOON}
CLOCK = re.compile(r"(\d{1,2}?)(?:[:.h]?([0-5]\d))?(?:o'?clock)?(?:([ap])\.?m?\.?|(h|hrs?))?")
SPAN = re.compile(r"(?:from|between)? ?(.+?) ?(?:-+>?|~|to|until|'?till?|through|thru|and) ?(.+)")
KEPT = re.compile(r"\d\d:\d\d ?- ?\d\d:\d\d")
ADVICE = 'Give a start and an end, such as "22:00-08:00" or "10pm to 7am", or "off".'


class Clock(NamedTuple):
    """A time of day, and how it was written."""

    seconds: int  # since midnight
    style: str  # "12" with am or pm, "24" if plainly on that clock, "" if it could be either


def read_clock(words: str) -> Clock | None:
    """Return the time of day that plain words name, if they do."""
    words = words.replace(" ", "")
    if (name := words.removeprefix("12")) in NAMED:
        return Clock(NAMED[name], "12")
    if not (found := CLOCK.fullmatch(words)):
        return None
    hour = int(found[1])
    seconds = hour * HOUR + int(found[2] or 0) * MINUTE
    if found[3] and 1 <= hour <= 12:
        return Clock(seconds % NOON + (NOON if found[3] == "p" else 0), "12")
    if seconds > DAY or (found[3] and (found[3] == "p") != (12 < hour < 24)):
        return None
    certain = hour > 12 or words[0] == "0" or "h" in words or (len(words) == 4 and words.isdigit())
    return Clock(seconds % DAY, "24" if certain else "")


def read_quiet_hours(text: str) -> str:
    """Parse a span into "22:00-08:00", or "" for none. Raises ValueError with a message for the player."""
    if len(text) > MAX_TYPED:
        raise ValueError(f"That is too long for quiet hours. {ADVICE}")
    words = with_digits(plain(text))
    if words in OFF:
        return ""
    span = SPAN.fullmatch(words)
    first, last = map(read_clock, span.groups() if span else words.partition(" ")[::2])
    if first is None or last is None:
        raise ValueError(f"I can't read that as two times of day. {ADVICE}")
    if KEPT.fullmatch(words):  # what we show must read back, even "11:00-07:00"
        first = first._replace(style="24")
    readings = _readings(first, last)
    if len(readings) > 1:
        choices = " or ".join(f'"{_spelt(*reading)}"' for reading in readings)
        raise ValueError(f"Without am or pm, that could mean two things. Write {choices}.")
    start, end = readings[0]
    if start == end:
        raise ValueError(f"Quiet hours can't start and end at the same time. {ADVICE}")
    if (start - end) % DAY < HOUR:
        raise ValueError('That leaves under an hour a day for reminders. Give a shorter span, such as "22:00-08:00".')
    return _spelt(start, end)


def end_of_quiet(at: int, quiet: str, zone: str) -> int:
    """Return the first moment from `at` on that is outside the player's quiet hours."""
    if not quiet:
        return at
    start, end = (int(clock[:2]) * HOUR + int(clock[3:]) * MINUTE for clock in quiet.split("-"))
    rules = zone_info(zone)
    while True:
        clock = (at + _offset(at, rules)) % DAY
        if (clock - start) % DAY >= (end - start) % DAY:
            return at
        at = _advance(at, (end - clock) % DAY, rules)


def _advance(at: int, seconds: int, rules: tzinfo) -> int:
    """Add seconds, but stop where the clocks change, as they may jump out of quiet hours or further in."""
    offset = _offset(at, rules)
    return at + bisect_left(range(seconds), True, key=lambda later: _offset(at + later, rules) != offset)


def _offset(at: int, rules: tzinfo) -> int:
    return int((datetime.fromtimestamp(at, rules).utcoffset() or timedelta()).total_seconds())


def _readings(first: Clock, last: Clock) -> list[tuple[int, int]]:
    """Return the spans that two times may mean, given that people mostly want quiet to sleep or work."""
    start, end = first.seconds, last.seconds
    length = (end - start) % NOON or NOON  # if the time without am or pm is the nearer of its two
    if first.style == "24" or (first.style and last.style) or (start == end and not first.style and not last.style):
        return [(start, end)]
    if last.style == "24" and (end >= start or start < 7 * HOUR):
        return [(start, end)]
    if last.style:
        return [((end - length) % DAY, end)]
    if first.style:
        nearer = (start + length) % DAY
        if start >= 18 * HOUR and nearer > start:  # "9pm-11"
            return [(start, nearer - NOON), (start, nearer)]
        return [(start, nearer)]
    if start < 7 * HOUR and end > start:
        return [(start, end)]
    night, day = (start + NOON) % DAY, start
    readings = [(night, (night + length) % DAY), (day, (day + length) % DAY)]
    return readings[:1] if start >= 10 * HOUR and 5 * HOUR <= end < 10 * HOUR else readings


def _spelt(start: int, end: int) -> str:
    return "-".join(f"{clock // HOUR:02}:{clock % HOUR // MINUTE:02}" for clock in (start, end))
