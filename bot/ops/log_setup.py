"""Logging for a running bot, with secrets, addresses and hidden cards kept out."""

import logging
import re
import traceback
from collections.abc import Iterator

from bot.mail.inbound.tokens import without_codes
from config.settings import Settings

OURS = ("bot", "storage")
ADDRESS = re.compile(r"[^\s<>\"(),;:@]{1,64}@[\w-]+(\.[\w-]+)+")
ONLY_NAME_CODE = (AttributeError, NameError, ImportError)  # so their messages are safe to log


class RedactingFormatter(logging.Formatter):
    """Formats records without secrets, addresses or exceptions' messages, which may quote a card or a mail."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._secrets = list(filter(None, (settings.discord_token, settings.mail.password if settings.mail else "")))

    def format(self, record: logging.LogRecord) -> str:
        # asyncio spells out the task and its fault, and discord.py the object that it was handling.
        message = record.getMessage() if record.name.partition(".")[0] in OURS else _without_values(record)
        for secret in self._secrets:
            message = message.replace(secret, "[secret]")
        message = " ".join(without_codes(ADDRESS.sub("[address]", message)).split())
        fault = _traceback_lines(record.exc_info[1], set()) if record.exc_info else ()
        return "\n".join((f"{self.formatTime(record)} {record.levelname} {record.name}: {message}", *fault))


def _without_values(record: logging.LogRecord) -> str:
    """Return a library's message with each value but a number replaced by its type."""
    if record.name == "asyncio":
        return record.getMessage().partition("\n")[0].partition("(")[0]
    if not record.args or not isinstance(record.args, tuple):
        return str(record.msg)
    return str(record.msg) % tuple(one if isinstance(one, int | float) else type(one).__name__ for one in record.args)


def _traceback_lines(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    """Yield the tracebacks of an exception and its causes, with types and error codes but no messages."""
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    yield from _traceback_lines(error.__cause__ or error.__context__, seen)
    for part in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
        yield from _traceback_lines(part, seen)
    yield "Traceback (most recent call last):"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    numbers = (
        f"{name} {value}"
        for name in ("errno", "status", "code", "sqlite_errorcode")
        if isinstance(value := getattr(error, name, None), int)
    )
    message = [str(error)] if isinstance(error, ONLY_NAME_CODE) else []
    yield ", ".join((type(error).__name__, *numbers, *message))


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(settings))
    # Below warnings, libraries log whole messages and SQL values.
    logging.basicConfig(level=max(logging.WARNING, getattr(logging, settings.log_level)), handlers=[handler])
    for package in OURS:
        logging.getLogger(package).setLevel(settings.log_level)
