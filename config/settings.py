"""The operator's settings. The environment wins over the file."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import webencodings

from config.durations import read_duration
from config.mail import IMAP_PORT, SMTP_PORT, MailSettings, Server, read_address, read_senders, read_server

PREFIX = "TURNPOST_"
FILE_VARIABLE = "TURNPOST_CONFIG"
DEFAULT_FILE = Path("turnpost.toml")
LARGEST_FILE = 64 * 1024
FILE_VERSION = 1
NO_TOKEN = (
    "No Discord token is set. Create an application at https://discord.com/developers/applications, copy the token "
    "from its Bot page, and set TURNPOST_DISCORD_TOKEN, or discord_token in turnpost.toml."
)
# Word processors and phones swap in these characters unasked.
PLAIN_MARKS = str.maketrans("“”\xa0", '"" ')
# The SMTP and IMAP hosts of well-known providers, by the domains of their addresses.
PROVIDERS = {
    ("gmail.com", "googlemail.com"): ("smtp.gmail.com", "imap.gmail.com"),
    ("fastmail.com", "fastmail.fm"): ("smtp.fastmail.com", "imap.fastmail.com"),
    ("icloud.com", "me.com", "mac.com"): ("smtp.mail.me.com", "imap.mail.me.com"),
    ("yahoo.com",): ("smtp.mail.yahoo.com", "imap.mail.yahoo.com"),
}
MICROSOFT = ("outlook.com", "hotmail.com", "live.com", "msn.com")


class BadSetting(Exception):
    """A setting cannot be used. The message says what to fix, and never repeats a value, which may be secret."""


@dataclass(frozen=True)
class Settings:
    """Everything that the operator can set. `READERS` has the name and parser of each setting."""

    discord_token: str = field(default="", repr=False)
    database: Path = Path("turnpost.db")
    remind_after: timedelta = timedelta(hours=24)
    lobby_expires_after: timedelta = timedelta(days=3)
    requests_per_minute: int = 120
    log_level: str = "INFO"
    backup_every: timedelta | None = timedelta(hours=24)
    backups_kept: int = 7
    backup_folder: Path | None = None
    mail: MailSettings | None = None

    @property
    def backups(self) -> Path:
        return self.backup_folder or self.database.parent / "backups"


def _token(text: str) -> str:
    token = text.removeprefix("Bot ").strip()
    if token and not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        raise ValueError(
            "a bot token has three parts joined by dots. Copy it from the Bot page of Discord's developer portal"
        )
    return token


def _path(text: str) -> Path:
    if not text or not text.isprintable():
        raise ValueError("give a path, with / between folders")
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError("I know no such home folder. Put / after the ~, or give the whole path") from None


def _interval(text: str) -> timedelta | None:
    return None if text.lower() in ("off", "never") else read_duration(text)


def _count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9]\d{0,8}", text):
        raise ValueError("give a whole number, 1 or more")
    return int(text)


def _level(text: str) -> str:
    if text.upper() not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise ValueError("use debug, info, warning or error")
    return text.upper()


def _address(text: str) -> str:
    return text and read_address(text)


def _login(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", text):
        raise ValueError("it holds a line break or another character that cannot be typed. Enter it again")
    return text


READERS: dict[str, Callable[[str], Any]] = {
    "discord_token": _token,
    "database": _path,
    "remind_after": read_duration,
    "lobby_expires_after": read_duration,
    "requests_per_minute": _count,
    "log_level": _level,
    "backup_every": _interval,
    "backups_kept": _count,
    "backup_folder": lambda text: _path(text) if text else None,
    "mail_address": _address,
    "mail_password": _login,
    "mail_user": _login,
    "smtp_server": lambda text: text and read_server(text, SMTP_PORT),
    "imap_server": lambda text: text and read_server(text, IMAP_PORT),
    "mail_senders": read_senders,
    "mail_per_day": _count,
    "mail_per_sender_per_hour": _count,
    "mail_check_seconds": _count,
}


def _named_file(text: str) -> Path:
    try:
        return _path(text)
    except ValueError as error:
        raise BadSetting(f"Fix {FILE_VARIABLE}: {error}.") from None


def load_settings(environment: Mapping[str, str]) -> Settings:
    """Read the settings file and then the environment. Raises BadSetting."""
    values: dict[str, Any] = {}
    named = environment.get(FILE_VARIABLE, "").strip()
    path = _named_file(named) if named else DEFAULT_FILE
    if named or path.exists():
        for key, value in _read_file(path).items():
            name = _known(key, f"{key[:40]!r} in {path}")
            values[name] = _read(name, value, f"{name} in {path}")
        # A service manager may start the bot in any folder, and it must find the same games.
        values["database"] = path.parent / values.get("database", Settings.database)
        if folder := values.get("backup_folder"):
            values["backup_folder"] = path.parent / folder
    for variable, text in environment.items():
        if variable.startswith(PREFIX) and variable != FILE_VARIABLE and text.strip():
            name = _known(variable.removeprefix(PREFIX), variable, lambda name: PREFIX + name.upper())
            values[name] = _read(name, text, variable)
    mail = {name: values.pop(name) for name in list(values) if name.startswith(("mail_", "smtp_", "imap_"))}
    settings = Settings(**values, mail=_mail_settings(mail))
    if not (settings.discord_token or settings.mail or path.exists()):
        for added in (".txt", ".rtf"):  # editors add these unasked, and file managers hide them
            if Path(f"{path}{added}").exists():
                raise BadSetting(f"The settings file is called {path}{added}. Save it as plain text called {path}.")
    return settings


def _mail_settings(values: dict[str, Any]) -> MailSettings | None:
    """Build the mail settings, filling in a well-known provider's servers. None if mail is not set up."""
    given = {name.removeprefix("mail_").removesuffix("_server"): value for name, value in values.items() if value}
    if given.keys() <= {"per_day", "per_sender_per_hour", "check_seconds"}:
        return None
    needed = {"address": "mail_address", "password": "mail_password"}
    if "address" in given:
        needed |= {"smtp": "smtp_server", "imap": "imap_server"}
        domain = given["address"].partition("@")[2]
        if domain in MICROSOFT and "imap" not in given:
            raise BadSetting("Fix mail_address: Microsoft lets no program log in by password. Use another provider.")
        for domains, (smtp, imap) in PROVIDERS.items():
            if domain in domains:
                given = {"smtp": Server(smtp, SMTP_PORT), "imap": Server(imap, IMAP_PORT)} | given
    if missing := [name for key, name in needed.items() if key not in given]:
        raise BadSetting(f"Mail is only partly set up. Set {' and '.join(missing)} too; see docs/mail-setup.md.")
    # Google shows an app password in four groups, and the spaces are no part of it.
    at_google = given["smtp"].host.endswith((".gmail.com", ".googlemail.com"))
    if at_google and re.fullmatch(r"\s*[a-z]{4}(\s+[a-z]{4}){3}\s*", given["password"]):
        given["password"] = "".join(given["password"].split())
    return MailSettings(**{"user": given["address"]} | given)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadSetting(f"Cannot read the settings file {path}: {error.strerror}.") from None
    if len(raw) > LARGEST_FILE:
        raise BadSetting(f"{path} is over {LARGEST_FILE // 1024} KB, which is too large for a settings file.")
    try:
        text, encoding = webencodings.decode(raw, "utf-8", "strict")
        if re.search(r"(\.[^.@\n]*){100}", text):  # the parser would take gigabytes over a name of thousands of parts
            raise ValueError("a line has too many dots")
        try:
            stored = tomllib.loads(text)  # as it stands first, since a password may hold any mark
        except tomllib.TOMLDecodeError:
            stored = tomllib.loads("\n".join(text.translate(PLAIN_MARKS).splitlines()))
    except UnicodeDecodeError as error:
        raise BadSetting(f"{path} is not {error.encoding.upper()} text. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise BadSetting(
            f"{path}, read as {encoding.name.upper()}, is not valid TOML: {error}. "
            'Each line should look like name = "value".'
        ) from None
    if str(stored.pop("version", FILE_VERSION)) != str(FILE_VERSION):
        raise BadSetting(f"{path} is for another version of Turnpost. This one reads version = {FILE_VERSION}.")
    return stored


def _known(key: str, where: str, spelt: Callable[[str], str] = str) -> str:
    """Return the setting that a key names, or raise BadSetting with a suggestion."""
    name = re.sub(r"[\s-]+", "_", key.strip().lower())
    if name in READERS:
        return name
    near = get_close_matches(name, READERS, n=1, cutoff=0.5)
    advice = f"Did you mean {spelt(near[0])}?" if near else f"The settings are {', '.join(map(spelt, READERS))}."
    raise BadSetting(f"{where} is not a setting. {advice}")


def _read(name: str, value: object, where: str) -> Any:
    try:
        if name == "mail_senders" and isinstance(value, list) and all(isinstance(entry, str) for entry in value):
            value = ",".join(value)
        exact = name == "mail_password"
        if isinstance(value, bool) or not isinstance(value, str if exact else str | int):
            raise ValueError("put the value in double quotes")
        return READERS[name](str(value) if exact else str(value).translate(PLAIN_MARKS).strip().strip("\"'"))
    except ValueError as error:
        raise BadSetting(f"Fix {where}: {str(error).removesuffix('.')}.") from None
