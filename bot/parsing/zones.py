"""Time zones as people name them. A zone is kept as an IANA name or as "UTC+05:30"."""

import re
import tomllib
from datetime import timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from config.durations import MAX_TYPED, plain
from games.text import listed

PLACES: dict[str, list[str]] = tomllib.loads(files(__package__).joinpath("places.toml").read_text("utf-8"))
SYNONYMS = dict.fromkeys(("us", "america", "unitedstates", "unitedstatesofamerica"), "usa")
COMMON = (
    "America/Los_Angeles America/Denver America/Chicago America/New_York America/Sao_Paulo UTC Europe/London "
    "Europe/Madrid Europe/Paris Europe/Berlin Europe/Athens Europe/Moscow Africa/Johannesburg Asia/Dubai Asia/Kolkata "
    "Asia/Singapore Asia/Shanghai Asia/Tokyo Australia/Perth Australia/Sydney Pacific/Auckland"
)
AREAS = ("africa", "asia", "europe")  # too wide for a guess to help
OFFSET = re.compile(r"\(?(?:utc|gmt)?([+-])(\d{1,2}?)(?:[:h]?(\d\d)|[.,](5|75|00|30|45)|h)?\)?")
STORED_OFFSET = re.compile(r"UTC([+-])(0\d|1[0-4]):([0-5]\d)")
ADVICE = 'Give a big city near you, such as "Madrid" or "New York", or an offset such as "UTC+2".'


def read_zone(text: str) -> str:
    """Parse a place, abbreviation or offset into a zone. Raises ValueError with a message for the player."""
    if len(text) > MAX_TYPED:
        raise ValueError(f"That is too long for a time zone. {ADVICE}")
    words = _unlabelled(text)
    if offset := _offset(words):
        return offset
    zones = _named(words)
    if len(zones) == 1:
        return zones[0]
    if zones:
        raise ValueError(f"That could be more than one time zone. Choose {listed(zones[:8], 'or')}, or give your city.")
    if near := _near(words):
        raise ValueError(f"I don't know that time zone. Did you mean {listed(near[:3], 'or')}?")
    raise ValueError(f"I don't know that time zone. {ADVICE}")


@cache
def zone_info(zone: str) -> tzinfo:
    """Return the rules of a zone that `read_zone` returned."""
    if offset := STORED_OFFSET.fullmatch(zone):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(size if offset[1] == "+" else -size, zone)
    if zone not in _known():
        raise ValueError(f"I don't know that time zone. {ADVICE}")
    # ZoneInfo(zone) would prefer the system's copy, which may be years older than ours.
    with files("tzdata").joinpath(f"zoneinfo/{zone}").open("rb") as file:
        return ZoneInfo.from_file(file, key=zone)


def suggest_zones(typed: str) -> list[str]:
    """Return at most 25 zones for autocomplete, best first."""
    if len(typed) > MAX_TYPED:
        return []
    words = _unlabelled(typed)
    try:
        if offset := _offset(words):
            return [offset]
    except ValueError:
        return []
    common, key = COMMON.split(), _key(words)
    if not key:
        return common
    hits = [(not name.startswith(key), zone) for name, zones in _names().items() if key in name for zone in zones]
    hits.sort(key=lambda hit: (hit[0], hit[1] not in common, hit[1] not in PLACES, hit[1]))
    return list(dict.fromkeys([*_named(words), *(zone for _, zone in hits)]))[:25] or _near(words)[:25]


def _unlabelled(text: str) -> str:
    """Drop a leading "zone=", as people copy the option's name along with its value."""
    return plain(re.sub(r"^(time ?)?zone ?[=:]", "", plain(text)))


def _offset(words: str) -> str | None:
    words = words.replace(" ", "")
    if posix := re.fullmatch(r"etc/gmt([+-])(\d+)", words):  # these IANA names have their signs reversed
        words = ("-" if posix[1] == "+" else "+") + posix[2]
    if not (found := OFFSET.fullmatch(words)):
        return None
    hours, minutes = int(found[2]), int(found[3] or {"5": 30, "75": 45}.get(found[4], found[4]) or 0)
    if minutes not in (0, 30, 45) or hours * 60 + minutes > (14 if found[1] == "+" else 12) * 60:
        raise ValueError('No place has that offset. Give one from UTC-12 to UTC+14, such as "UTC+5:30", or a city.')
    return f"UTC{found[1]}{hours:02}:{minutes:02}" if hours or minutes else "UTC"


def _named(words: str) -> list[str]:
    """Return every zone that these words could name."""
    words = re.sub(r" ?\(us (&|and) canada\)$", "", words)  # as Windows names them
    bare = re.sub(r"( (standard|daylight|savings?|summer|time|zone|timezone))+$", "", words)
    if zones := _names().get(_key(words)) or _names().get(_key(bare)):
        return zones
    if not (pair := re.fullmatch(r"([^,(/]+)[,(/]([^,(/]+)", words)):
        return []
    # "Córdoba, Spain" narrows it down; "London, Ontario" disagrees with itself, so both are offered.
    town, region = _named(pair[1].strip()), _named(pair[2].strip(" )"))
    country = _countries().get(_key(pair[2]), [])
    both = [zone for zone in town if zone in region + country]
    return both or (town + region if town and region else [])


def _near(words: str) -> list[str]:
    """Return the zones whose names are close to these words."""
    names, key = _names(), _key(words)
    if key in AREAS:
        return []
    close = get_close_matches(key, names, n=3, cutoff=0.78) if len(key) > 2 else []
    close += [name for name in names if len(key) >= 4 and name.startswith(key)]
    close += [name for part in re.split(r"[,/(]", words) if (name := _key(part)) in names]
    return list(dict.fromkeys(zone for name in close for zone in names[name]))


def _key(name: str) -> str:
    """Reduce a name to the form in which names are compared."""
    words = re.sub(r"^\s*the |\band\b", "", plain(name)).replace("saint ", "st ")
    key = re.sub(r"[^a-z0-9]", "", words)
    return SYNONYMS.get(key, key)


def _rows(name: str) -> list[list[str]]:
    lines = files("tzdata").joinpath(name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


@cache
def _known() -> frozenset[str]:
    return frozenset(row[0] for row in _rows("zones")) - {"Factory"}


@cache
def _countries() -> dict[str, list[str]]:
    zones: dict[str, list[str]] = {}
    for code, _, zone, *_ in _rows("zoneinfo/zone.tab"):
        zones.setdefault(code, []).append(zone)
    countries: dict[str, list[str]] = {}
    for code, name in _rows("zoneinfo/iso3166.tab"):
        head, _, note = name.rstrip(")").partition(" (")  # "Korea (South)"
        for key in dict.fromkeys(map(_key, (name, head, f"{note} {head}"))):
            countries.setdefault(key, []).extend(zones.get(code, []))
    return {key: found for key, found in countries.items() if found}


@cache
def _names() -> dict[str, list[str]]:
    """Map every known name to the zones that it could mean. Later sources override earlier ones."""
    current = {zone for zones in _countries().values() for zone in zones}
    links = {line[2]: line[1] for row in _rows("zoneinfo/tzdata.zi") if (line := row[0].split())[0] == "L"}
    names: dict[str, list[str]] = {}
    for zone in sorted(_known(), key=lambda zone: (zone in current, zone)):
        modern = zone if zone in current else links.get(zone, zone)
        if modern in ("Etc/UTC", "Etc/GMT"):
            modern = "UTC"
        if not modern.startswith("Etc/"):
            names[_key(zone)] = [modern]
            if (city := _key(zone.rpartition("/")[2])) not in ("north", "south", "east", "general", "continental"):
                names[city] = [modern]
    places: dict[str, list[str]] = {}
    for zone, spellings in PLACES.items():
        for name in spellings:
            places.setdefault(_key(name), []).append(zone)
    return names | _countries() | places
