"""Lengths of time as people write them."""

import re
from datetime import timedelta

UNITS = {
    60: ("m", "min", "mins", "minute", "minutes"),
    3600: ("h", "hr", "hrs", "hour", "hours"),
    86400: ("d", "day", "days"),
    604800: ("w", "wk", "week", "weeks"),
}
SECONDS = {name: seconds for seconds, names in UNITS.items() for name in names}
PART = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?)\s*([a-z]+)\s*(?:,\s*)?(?:and\s*)?")
ADVICE = 'give a number and a unit, such as "24h", "90 minutes" or "1 day 12 hours"'


def read_duration(text: str) -> timedelta:
    """Raises ValueError with advice."""
    rest = re.sub(r"^(an?|one)\s", "1 ", text.strip().casefold())
    if not rest or len(rest) > 60:
        raise ValueError(ADVICE)
    seconds = 0.0
    while rest:
        part = PART.match(rest)
        if not part or part[2] not in SECONDS:
            raise ValueError(ADVICE)
        seconds += float(part[1].replace(",", ".")) * SECONDS[part[2]]
        rest = rest[part.end() :]
    if not 60 <= seconds <= 365 * 86400:
        raise ValueError("it must be from 1 minute to 365 days")
    return timedelta(seconds=seconds)
