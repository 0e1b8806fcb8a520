"""The operator's settings. The environment wins over the file."""

import codecs
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from config.durations import read_duration

PREFIX = "TURNPOST_"
FILE_VARIABLE = "TURNPOST_CONFIG"
DEFAULT_FILE = Path("turnpost.toml")
LARGEST_FILE = 64 * 1024
FILE_VERSION = 1
NO_TOKEN = (
    "No Discord token is set. Create an application at https://discord.com/developers/applications, copy the token "
    "from its Bot page, and set TURNPOST_DISCORD_TOKEN, or discord_token in turnpost.toml."
)


class BadSetting(Exception):
    """Says in one line what to fix. It never repeats a value, which could be a secret in the wrong place."""


@dataclass(frozen=True)
class Settings:
    discord_token: str = field(default="", repr=False)
    database: Path = Path("turnpost.db")
    remind_after: timedelta = timedelta(hours=24)
    lobby_expires_after: timedelta = timedelta(days=3)
    requests_per_minute: int = 120
    log_level: str = "INFO"


def _token(text: str) -> str:
    token = text.removeprefix("Bot ").strip()
    if token and not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise ValueError(
            "a bot token has three parts joined by dots. Copy it from the Bot page of Discord's developer portal"
        )
    return token


def _path(text: str) -> Path:
    if not text or not text.isprintable():
        raise ValueError("give the path of a file, with / between folders")
    return Path(text).expanduser()


def _count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9]\d{0,8}", text):
        raise ValueError("give a whole number, 1 or more")
    return int(text)


def _level(text: str) -> str:
    if text.upper() not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise ValueError("use debug, info, warning or error")
    return text.upper()


READERS: dict[str, Callable[[str], Any]] = {
    "discord_token": _token,
    "database": _path,
    "remind_after": read_duration,
    "lobby_expires_after": read_duration,
    "requests_per_minute": _count,
    "log_level": _level,
}


def load_settings(environment: Mapping[str, str]) -> Settings:
    values: dict[str, Any] = {}
    named = environment.get(FILE_VARIABLE, "").strip()
    path = Path(named).expanduser() if named else DEFAULT_FILE
    if named or path.exists():
        for key, value in _read_file(path).items():
            name = _known(key, f"{key[:40]!r} in {path}")
            values[name] = _read(name, value, f"{name} in {path}")
        # A service manager may start the bot in any folder, and it must find the same games.
        values["database"] = path.parent / values.get("database", Settings.database)
    for variable, text in environment.items():
        if variable.startswith(PREFIX) and variable != FILE_VARIABLE and text.strip():
            name = _known(variable.removeprefix(PREFIX), variable, lambda name: PREFIX + name.upper())
            values[name] = _read(name, text, variable)
    return Settings(**values)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadSetting(f"Cannot read the settings file {path}: {error.strerror}.") from None
    if len(raw) > LARGEST_FILE:
        raise BadSetting(f"{path} is over {LARGEST_FILE // 1024} KB, which is too large for a settings file.")
    try:
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
        # Word processors and phones swap in these characters unasked.
        stored = tomllib.loads("\n".join(text.translate(str.maketrans("“”\xa0", '"" ')).splitlines()))
    except UnicodeDecodeError:
        raise BadSetting(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise BadSetting(f'{path} is not valid TOML: {error}. Each line should look like name = "value".') from None
    if str(stored.pop("version", FILE_VERSION)) != str(FILE_VERSION):
        raise BadSetting(f"{path} is for another version of Turnpost. This one reads version = {FILE_VERSION}.")
    return stored


def _known(key: str, where: str, spelt: Callable[[str], str] = str) -> str:
    name = re.sub(r"[\s-]+", "_", key.strip().lower())
    if name in READERS:
        return name
    near = get_close_matches(name, READERS, n=1, cutoff=0.5)
    advice = f"Did you mean {spelt(near[0])}?" if near else f"The settings are {', '.join(map(spelt, READERS))}."
    raise BadSetting(f"{where} is not a setting. {advice}")


def _read(name: str, value: object, where: str) -> Any:
    try:
        if isinstance(value, bool) or not isinstance(value, str | int):
            raise ValueError("put the value in double quotes")
        return READERS[name](str(value).strip().strip("\"'"))
    except ValueError as error:
        raise BadSetting(f"Fix {where}: {error}.") from None
