"""When an absence ends, as people write it."""

import re
from calendar import monthrange
from datetime import date, datetime, time, timedelta

from bot.parsing.quiet_hours import read_clock
from bot.parsing.zones import zone_info
from config.durations import DAY, HOUR, MAX_TYPED, plain, seconds_in, with_digits

MAX_DAYS = 90
MORNING = 8 * HOUR
# Not calendar's names, which follow the host's locale.
MONTHS = "January February March April May June July August September October November December"
WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
NEAR = {"today": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1, "day after tomorrow": 2, "yesterday": -1}
PERIODS = {"morning": MORNING, "afternoon": 14 * HOUR, "evening": 18 * HOUR, "night": 21 * HOUR}
ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
ORDINAL = re.compile(rf"\b(?:([23]0)[ -])?({ORDINALS.replace(' ', '|')})\b")
LEAD = re.compile(
    r"^((i'?m|i am|i'?ll be|away|from now|from today|back|until|till?|up to|to|for|in|on|through|thru)\b ?)+"
)
TIME = re.compile(
    r"(?:\bat |@ ?)?(?<![\d/.:-])\b((?:12 ?)?(?:noon|midday|midnight)|\d{1,2}(?:[:.]?\d\d)? ?(?:[ap]\.?m\b\.?|o'?clock)"
    r"|\d{1,2}:\d\d\b|\d{1,2}h(?:\d\d)?\b)|(?:\bat |@ ?)(\d{1,2}(?:\.?\d\d)?)\b"
    r"|(?:(?<=day )|(?<=tomorrow ))(\d{1,2}\.[0-5]\d|[01]\d[0-5]\d|2[0-3][03]0)$"
)
RETURNING = frozenset({"back", "until", "till", "til", "to"})
ADVICE = 'Give a day such as "5 Jan" or "Monday 6pm", or a length such as "2 weeks".'
UNREAD = f"I can't tell when that is. {ADVICE}"
RANGE = 'An absence starts now. On the day you leave, give just the day you are back, such as "27 Jan" or "Friday".'
TOO_FAR = f"more than {MAX_DAYS} days away. Give an earlier day, and extend it later if you need to."


def read_end(text: str, now: int, zone: str) -> int:
    """Parse when a player is back into a Unix time. Raises ValueError with a message for them."""
    if len(text) > MAX_TYPED:
        raise ValueError(f"That is too long for a date. {ADVICE}")
    here = datetime.fromtimestamp(now, zone_info(zone))
    typed = with_digits(plain(text)).replace("thirtieth", "30th")
    typed = ORDINAL.sub(lambda nth: f"{int(nth[1] or 0) + ORDINALS.split().index(nth[2]) + 1}th", typed)
    words = LEAD.sub("", typed)
    lead = set(typed.removesuffix(words).split())
    words = re.sub(r"( from (now|today)|'? time)$", "", words)
    if re.match(r"(\d|1[0-2])([.,]\d+)? ?m(?![a-z])", words):
        raise ValueError('"m" could be minutes or months. Spell it out, as in "1 month".')
    # "18:30" and "until 18h" are times of day; "for 1:30" and "18h" are lengths.
    is_clock = read_clock(words) and not lead & {"for", "in"} and (":" in words or lead)
    length = None if is_clock else _length(words, here.date())
    if back := _day_after(words, lead, here.date()):
        end = datetime.combine(back, time(), here.tzinfo) + timedelta(seconds=MORNING)
    elif length is None:
        try:
            end = _moment(words, here, inclusive=bool(lead & {"through", "thru"}))
        except ValueError:
            if _is_range(words, here.date()):
                raise ValueError(RANGE) from None
            raise
    elif length % DAY:
        end = datetime.fromtimestamp(now + length, here.tzinfo)
    else:
        end = here + timedelta(seconds=length)  # whole days keep the time of day when the clocks change
    if (end.date() - here.date()).days > MAX_DAYS:
        raise ValueError(f"{_spelt(end)} is {TOO_FAR}")
    if end.year < here.year or end.timestamp() <= now:
        raise ValueError(f"{_spelt(end)} at {end:%H:%M} has already passed. Give a later day or time.")
    if end.timestamp() < now + HOUR:
        raise ValueError("That is less than an hour away. Give a later time, or a longer absence.")
    return int(end.timestamp())


def _day_after(words: str, lead: set[str], today: date) -> date | None:
    """Return the day after a stretch spent away: Monday for "the weekend", but None for "until the weekend"."""
    if lead & RETURNING:
        return None
    stretch = re.sub(r"^((all|over|during|of|the|this|rest|whole|coming) )+", "", words)
    monday = today + timedelta(days=7 - today.weekday())
    days = dict.fromkeys(("today", "day"), today + timedelta(days=1))
    days |= {"week": monday, "weekend": monday, "next weekend": monday + timedelta(days=7)}
    if words.startswith(("this", "all", "rest", "the rest")):
        days["month"] = _month_start(today, 1)
    if stretch != words or lead & {"for", "through", "thru"}:  # alone, these say when one is back
        days |= {"tomorrow": today + timedelta(days=2), "next week": monday + timedelta(days=7)}
        days["next month"] = _month_start(today, 2)
    return days.get(stretch)


def _is_range(words: str, today: date) -> bool:
    """Return whether the words give a start as well as an end."""

    def is_day(part: str) -> bool:
        try:
            _day(_split_time(part)[0], today, today)
        except ValueError:
            return False
        return not _length(part, today)

    if re.match(r"(from|between|starting|leaving) ", words):
        return True
    if re.fullmatch(r"\d+-\d+(-\d+)?|\d+-[a-z]+(-\d+)?|[a-z]+-\d+", words):  # one faulty date
        return False
    for gap in re.finditer(r" ?- ?| (to|until|till?|through|thru) ", words):
        ends = words[: gap.start()], words[gap.end() :]
        if any(map(is_day, ends)) and all(is_day(end) or re.fullmatch(r"\d\d?|\d\d?/\d\d?", end) for end in ends):
            return True
    return False


def _length(words: str, today: date) -> int | None:
    """Return the seconds in a length such as "2 weeks" or "a month", if the words are one."""
    words = re.sub(r"^(the )?next (?=\d)", "", words)
    if months := re.fullmatch(r"(a|\d{1,3}) ?(month|year)s?", words):
        count = int(months[1].replace("a", "1")) * (12 if months[2] == "year" else 1)
        first = _month_start(today, count)
        return (first.replace(day=min(today.day, monthrange(first.year, first.month)[1])) - today).days * DAY
    seconds = seconds_in("a fortnight" if words == "fortnight" else words)
    if seconds and seconds > (MAX_DAYS + 1) * DAY:
        raise ValueError(f"That is {TOO_FAR}")
    return None if seconds is None else round(seconds)


def _moment(words: str, here: datetime, inclusive: bool) -> datetime:
    """Parse a day, a time or both. A day with no time means 08:00."""
    words, clock = _split_time(words)
    midnight = datetime.combine(here.date(), time(), here.tzinfo)
    # Without a time, "Friday" said on a Friday is a week away.
    later_today = clock is not None and midnight + timedelta(seconds=clock) > here
    earliest = here.date() + timedelta(days=0 if later_today else 1)
    if not words and clock is None:
        raise ValueError(UNREAD)
    day = _day(words, here.date(), earliest) if words else earliest
    if clock is None:
        clock = MORNING + DAY if inclusive else MORNING  # "through Friday" is back on Saturday
    return datetime.combine(day, time(), here.tzinfo) + timedelta(seconds=clock)


def _split_time(words: str) -> tuple[str, int | None]:
    """Split words into those for the day, and the time in seconds since midnight if there is one."""
    words = re.sub(r"(?<=\d)t(?=\d\d:)", " ", words.replace("tonight", "today night"))
    seconds = None
    if period := re.search(rf"\b(?:this |in the |at )?({'|'.join(PERIODS)})\b", words):
        words, seconds = words.replace(period[0], " "), PERIODS[period[1]]
    if found := TIME.search(words):
        clock = read_clock(found[1] or found[2] or found[3])
        if clock is None:
            raise ValueError('There is no such time of day. Write it like "18:30" or "6pm".')
        words, seconds = words.replace(found[0], " ", 1), DAY if "midnight" in found[0] else clock.seconds
        if not clock.style and period:
            seconds %= 12 * HOUR
            if period[1] == "night" and seconds < 6 * HOUR:  # "tonight at 1" is tomorrow
                seconds += DAY
            elif period[1] != "morning" or seconds < HOUR:
                seconds += 12 * HOUR
        elif not clock.style and seconds < 7 * HOUR:
            raise ValueError('That time could be morning or afternoon. Add am or pm, as in "Friday 6pm".')
    return " ".join(re.sub(r",|\b(the|of|on)\b|(?<=[a-z])\.", " ", words).split()), seconds


def _day(words: str, today: date, earliest: date) -> date:
    """Parse a day such as "tomorrow", "next Friday" or "5 Jan"."""
    monday = today + timedelta(days=7 - today.weekday())
    if words in NEAR:
        return today + timedelta(days=NEAR[words])
    if words in ("next week", "after weekend"):
        return monday
    if words in ("next month", "end month"):
        return _month_start(today, 1)
    if words.startswith("end ") and _index_in(words[4:], MONTHS) is not None:
        return _month_start(_date(f"28 {words[4:]}", today, earliest), 1)
    if (length := _length(words, today)) and length % DAY == 0:  # "in 3 days at noon"
        return today + timedelta(seconds=length)
    named = re.fullmatch(r"(?:(next week|next|this|this coming) )?([a-z]+)\b ?(.*)", words.replace("weekend", "sat"))
    weekday = _index_in(named[2], WEEKDAYS) if named else None
    if named is None or weekday is None:
        return _date(words, today, earliest)
    if "next week" in (named[1], named[3]):
        return monday + timedelta(days=weekday)
    if not named[3]:
        earliest = today + timedelta(days=1) if named[1] == "next" else earliest
        return earliest + timedelta(days=(weekday - earliest.weekday()) % 7)
    day = _date(named[3], today, earliest)
    if day.weekday() != weekday:
        actual = WEEKDAYS.split()[day.weekday()]
        raise ValueError(f"{_spelt(day)} is a {actual}. Check the date, or give it without the weekday.")
    return day


def _date(words: str, today: date, earliest: date) -> date:
    """Parse a calendar date. With no month or year, it is the next such date."""
    if found := re.fullmatch(r"([12]?\d|3[01]) ?(?:st|nd|rd|th)", words):
        day = int(found[1])
        for first in (_month_start(earliest, ahead) for ahead in range(3)):
            if 1 <= day <= monthrange(first.year, first.month)[1] and first.replace(day=day) >= earliest:
                return first.replace(day=day)
    year, month, day = _fields(words)
    if not 1 <= month <= 12 or day < 1:
        raise ValueError(f"There is no such date. {ADVICE}")
    year = year or today.year + ((month, day) < (today.month, today.day))
    if day > (days := monthrange(year, month)[1]):
        raise ValueError(f"{MONTHS.split()[month - 1]} {year} has only {days} days. Give a day from 1 to {days}.")
    return date(year, month, day)


def _fields(words: str) -> tuple[int, int, int]:
    """Return the year (0 if not given), month and day, which may not exist."""
    words = re.sub(r" ?([/.-]) ?", r"\1", re.sub(r"(?<=\d) ?(st|nd|rd|th)\b", "", words))
    if found := re.fullmatch(r"([12]\d{3})[/. -](\d\d?)[/. -](\d\d?)", words):
        return int(found[1]), int(found[2]), int(found[3])
    if found := re.fullmatch(r"(\d\d?)([/.-])(\d\d?)(?:\2([12]\d{3}|\d\d)?)?", words):
        day, month, year = int(found[1]), int(found[3]), int(found[4] or 0)
        if found[2] != "." and day != month and 1 <= day <= 12 and 1 <= month <= 12:  # dots always put the day first
            names = MONTHS.split()
            either = f'"{day} {names[month - 1]}" or "{month} {names[day - 1]}"'
            raise ValueError(f"That date is ambiguous, as either number could be the month. Write {either}.")
        if len(found[4] or "") == 2:
            year += 2000
        return (year, day, month) if month > 12 and found[2] != "." else (year, month, day)
    found = re.fullmatch(r"(\d\d?)?[/. -]?([a-z]+)[/. -]?(?(1)|(\d\d?)?)(?:(?<!\d)|\b)[/. -]?([12]\d{3})?", words)
    if not found or (index := _index_in(found[2], MONTHS)) is None:
        raise ValueError(UNREAD)
    return int(found[4] or 0), index + 1, int(found[1] or found[3] or 1)


def _index_in(word: str, names: str) -> int | None:
    """Return the index of the month or weekday that a word abbreviates."""
    return next((i for i, name in enumerate(names.lower().split()) if len(word) > 2 and name.startswith(word)), None)


def _month_start(day: date, ahead: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + ahead, 12)
    return date(year, month + 1, 1)


def _spelt(day: date) -> str:
    return f"{day.day} {MONTHS.split()[day.month - 1]} {day.year}"
