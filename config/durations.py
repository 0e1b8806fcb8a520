"""Lengths of time as people write them."""

import re
from datetime import timedelta

from anyascii import anyascii

MAX_TYPED = 100
MINUTE, HOUR, DAY, WEEK = 60, 3600, 86400, 604800
UNITS = {
    MINUTE: ("m", "min", "mins", "minute", "minutes"),
    HOUR: ("h", "hr", "hrs", "hour", "hours"),
    DAY: ("d", "day", "days"),
    WEEK: ("w", "wk", "wks", "week", "weeks"),
    2 * WEEK: ("fortnight", "fortnights"),
}
SECONDS = {name: seconds for seconds, names in UNITS.items() for name in names}
ONES = "one two three four five six seven eight nine"
TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = dict(zip(f"{ONES} {TEENS} {TENS}".split(), [*range(1, 20), *range(20, 100, 10)], strict=True))
NUMBER = re.compile(rf"\b({TENS.replace(' ', '|')})[ -]?({ONES.replace(' ', '|')})\b|\b({'|'.join(NUMBERS)})\b")
# Applied in order, these turn idioms into numbers and units.
IDIOMS = (
    (r"(?<=\w)-(?=[a-z])", " "),
    (r" ?[&+] ?", " and "),
    (r"\b(a )?couple( of)?\b", "2"),
    (r"\b(\d+) and (?:a )?half\b", r"\1.5"),
    (r"\b(an? )?half( of)?( an?)?\b(?= [a-z])", "0.5"),
    (r"\b3 quarters( of)? an?\b", "0.75"),
    (r"\b(a |1 )?quarter( of)?( an?)?\b", "0.25"),
    (r"([a-z]+) and a half$", r"\1 0.5 \1"),
    (r"\ban?\b", "1"),
    (r"(?<![\w.])\.(?=\d)", "0."),
    (r"(\d+):([0-5]\d)(?: ?(?:h|hrs?|hours?))?$", r"\1h\2m"),
    (r"(\d ?(?:h|hrs?|hours?) ?[0-5]?\d)$", r"\1m"),
)
ADVERBS = {"hourly": "hour", "daily": "day", "nightly": "day", "weekly": "week", "fortnightly": "fortnight"}
TIMES = {"once": 1, "twice": 2, "thrice": 3}
OFTEN = re.compile(
    r"(?:(once|twice|thrice)|([1-9]\d{0,3}) ?(?:times?|x))(?: ?/ ?| (?:an?|per|in) | (?=every|each))(.+)"
)
PART = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?)\s*([a-z]+)\.?\s*(?:,\s*)?(?:and\s*)?")
ADVICE = 'give a number and a unit, such as "24h", "90 minutes" or "1 day 12 hours"'


def plain(text: str) -> str:
    """Return the text in lower-case ASCII with single spaces, whatever the keyboard made of it."""
    text = re.sub(r"(\d*)\s*½", lambda half: f"{half[1] or ' 0'}.5", text)  # or 1½ would become 11/2
    return " ".join(anyascii(text).lower().split()).lstrip("\"'` ").rstrip("\"'`.!?, ")


def with_digits(words: str) -> str:
    """Replace numbers in words by digits."""
    return NUMBER.sub(lambda number: str(sum(NUMBERS[word] for word in number.groups() if word)), words)


def seconds_in(words: str) -> float | None:
    """Return the length of time that plain words with digits name, or None if they name none."""
    for idiom, meaning in IDIOMS:
        words = re.sub(idiom, meaning, words)
    if not words:
        return None
    seconds = 0.0
    while words:
        part = PART.match(words)
        if not part or part[2] not in SECONDS:
            return None
        seconds += float(part[1].replace(",", ".")) * SECONDS[part[2]]
        words = words[part.end() :]
    return seconds


def read_duration(text: str) -> timedelta:
    """Parse a length ("36h") or a frequency ("twice a day"). Raises ValueError with advice."""
    if len(text) > MAX_TYPED:
        raise ValueError(ADVICE)
    words = re.sub(r"[a-z]+ly$", lambda w: f"every {ADVERBS.get(w[0], w[0])}", with_digits(plain(text)))
    words = re.sub(r"^(\d+)[ -]every ", r"every \1 ", words)  # "6-hourly"
    times = 1
    if often := OFTEN.fullmatch(words):
        times, words = TIMES.get(often[1]) or int(often[2]), f"every {often[3].removeprefix('every ')}"
    words = re.sub(r"\b(every|each) ?(other|second|2nd) ", "2 ", words)
    words = re.sub(r"^((every|each) ?)+(?=(minute|hour|day|week|fortnight)\b)", "1 ", words)
    seconds = seconds_in(re.sub(r"^((every|each|for|in|after) )+", "", words))
    if seconds is None:
        raise ValueError(ADVICE)
    if not MINUTE <= seconds / times <= 365 * DAY:
        raise ValueError("it must be from 1 minute to 365 days")
    return timedelta(seconds=seconds if times == 1 else round(seconds / times / MINUTE) * MINUTE)


def format_duration(seconds: int) -> str:
    """Spell a length, such as "1 day 6 hours", in whole minutes and at least one, as `read_duration` takes it."""
    rest = max(1, (seconds + 30) // MINUTE) * MINUTE
    units = {"week": WEEK} if rest % WEEK == 0 else {"day": DAY, "hour": HOUR, "minute": MINUTE}
    parts = []
    for name, size in units.items():
        count, rest = divmod(rest, size)
        if count:
            parts.append(f"1 {name}" if count == 1 else f"{count} {name}s")
    return " ".join(parts)
