import logging
import sys

import pytest

from bot.mail.inbound.tokens import new_secret
from bot.ops.log_setup import RedactingFormatter
from config.settings import load_settings

SECRETS = {"DISCORD_TOKEN": "my.bot.token", "MAIL_PASSWORD": "correct horse", "MAIL_ADDRESS": "our.games@gmail.com"}
HIDDEN = "Sevilla"


@pytest.fixture
def written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    formatter = RedactingFormatter(load_settings({f"TURNPOST_{name}": value for name, value in SECRETS.items()}))

    def write(name, message, *values):
        fault = sys.exc_info() if sys.exception() else None
        return formatter.format(logging.LogRecord(name, logging.ERROR, "", 0, message, values, fault))

    return write


def test_a_secret_that_reaches_a_message_is_struck_out(written):
    line = written("bot.mail", "Game %d: %s, %s, <%s>,\n%s-12", 7, *SECRETS.values(), new_secret())
    assert line.endswith("ERROR bot.mail: Game 7: [secret], [secret], <[address]>, …")


def test_a_fault_keeps_its_kind_and_place_and_loses_its_words(written):
    try:
        try:
            raise ExceptionGroup(HIDDEN, [KeyError(HIDDEN)])
        except ExceptionGroup as group:
            raise OSError(28, HIDDEN) from group
    except OSError:
        line = written("bot.referee", "Could not draw game 7")
    assert HIDDEN not in line and "KeyError" in line and "OSError, errno 28" in line and "test_log_setup.py" in line


def test_a_library_cannot_quote_what_it_was_handling(written):
    retry = written("discord.http", "%s was rate limited for %.2f seconds", f"/webhooks/42/{HIDDEN}", 1.5)
    task = written("asyncio", f"Task exception was never retrieved\nfuture: <Task exception=KeyError({HIDDEN})>")
    assert retry.endswith("rate limited for 1.50 seconds") and task.endswith("never retrieved")
    assert HIDDEN not in retry + task
