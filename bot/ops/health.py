"""How a running bot tells a supervisor that it is well: a small file beside the database, and systemd's socket."""

import json
import logging
import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from storage.integrity import sidecar_path

logger = logging.getLogger(__name__)

VERSION = 1
BEAT_SECONDS = 15
SILENT_FOR = 120
NOT_RUNNING = "Turnpost is not running on this database."


def _file(database: Path) -> Path:
    return sidecar_path(database, ".health")


def report(database: Path, now: float, problems: Sequence[str]) -> None:
    """Write the health file, which `turnpost health` reads."""
    draft = sidecar_path(database, ".health.new")
    with suppress(OSError):  # on a full disk the last report goes stale, which shows that something is wrong
        draft.write_text(json.dumps({"version": VERSION, "at": int(now), "problems": problems}))
        draft.replace(_file(database))


def withdraw(database: Path) -> None:
    """Delete the health file, as the bot is stopping."""
    with suppress(OSError):
        _file(database).unlink()


def problems_at(database: Path, now: float) -> list[str]:
    """Return the problems in the health file, or that it is missing or stale."""
    try:
        last = json.loads(_file(database).read_bytes())
        if last["version"] != VERSION:
            return ["Another version of Turnpost is running on this database. Restart it."]
        silent, problems = abs(now - last["at"]), list(last["problems"])
    except FileNotFoundError:
        return [NOT_RUNNING]
    except (OSError, ValueError, KeyError, TypeError):
        return [f"{_file(database)} cannot be read. Run this command as the user that runs the bot."]
    if silent > SILENT_FOR:
        return [f"Nothing has been heard from Turnpost for {silent // 60:.0f} minutes. Check its disk, and restart it."]
    return problems


def tell_systemd(state: str) -> None:
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)
    except OSError as error:
        logger.warning("systemd cannot be told how the bot is: %s", error.strerror)
