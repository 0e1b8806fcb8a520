import asyncio
import gzip
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.mail import checkup
from storage.database import Database
from tests.support.mail_servers import BOT

DISCORD = {"TURNPOST_DISCORD_TOKEN": "abc.def.ghi"}
OLD_DATABASE = gzip.decompress((Path(__file__).parents[2] / "records/schema-1.db.gz").read_bytes())


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    """Runs the command, giving its exit status and each line by its subject."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("TURNPOST_")]:
        monkeypatch.delenv(name)

    def run(environment, *arguments):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        status = main(["doctor", *arguments])
        return status, {line[4:].partition(":")[0]: line for line in capsys.readouterr().out.splitlines()}

    return run


def to_fix(lines):
    return [subject for subject, line in lines.items() if line.startswith("FIX")]


def test_discord_alone_is_enough_and_no_file_is_made(doctor, tmp_path):
    status, lines = doctor(DISCORD)
    assert (status, list(lines)) == (0, ["Settings", "Database", "Discord", "Mail"])
    assert "abc.def" not in str(lines) and not list(tmp_path.iterdir())
    assert doctor(DISCORD, "--round-trip")[0] == 2


def test_nothing_to_serve(doctor):
    status, lines = doctor({})
    assert (status, to_fix(lines)) == (2, ["Discord"])


def test_half_a_mailbox(doctor):
    status, lines = doctor({"TURNPOST_MAIL_ADDRESS": BOT})
    assert status == 2 and "mail_password" in lines["Settings"]


def test_an_old_database_is_left_as_it_is(doctor, tmp_path):
    path = tmp_path / "odd #name?.db"
    path.write_bytes(OLD_DATABASE)
    status, lines = doctor(DISCORD | {"TURNPOST_DATABASE": str(path)})
    assert status == 0 and "will be upgraded" in lines["Database"]
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == OLD_DATABASE


async def test_a_database_in_use(doctor, tmp_path):
    database = Database(tmp_path / "turnpost.db")
    await database.open()
    try:
        async with database.transaction():
            status, lines = await asyncio.to_thread(doctor, DISCORD)
    finally:
        await database.close()
    assert status == 0 and lines["Database"].endswith("is sound.")


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"a shopping list" * 100, "not a database"),
        (OLD_DATABASE[:-4096] + b"\xff" * 4096, "put back a copy"),
        ("CREATE TABLE songs (title)", "another program"),
        ("PRAGMA user_version = 9999", "newer Turnpost"),
    ],
    ids=range(4),
)
def test_an_unusable_database(doctor, content, saying):
    if isinstance(content, bytes):
        Path("turnpost.db").write_bytes(content)
    else:
        with closing(sqlite3.connect("turnpost.db")) as connection:
            connection.execute(content)
    status, lines = doctor(DISCORD)
    assert status == 2 and saying in lines["Database"]


@pytest.mark.parametrize("path", ["missing/turnpost.db", "."])
def test_a_database_that_cannot_be_made(doctor, path):
    status, lines = doctor(DISCORD | {"TURNPOST_DATABASE": path})
    assert (status, to_fix(lines)) == (2, ["Database"])


def test_a_mail_is_sent_only_when_asked_for(doctor, mail_servers):
    assert doctor(mail_servers.environment)[0] == 0 and not mail_servers.inbox
    status, lines = doctor(mail_servers.environment, "--round-trip")
    assert status == 0 and "arrived" in lines["Round trip"]
    [sent] = mail_servers.inbox
    assert b"Auto-Submitted: auto-generated" in sent.read_bytes() and not mail_servers.received


def test_a_wrong_password(doctor, mail_servers):
    status, lines = doctor(mail_servers.environment | {"TURNPOST_MAIL_PASSWORD": "hunter2"}, "--round-trip")
    assert (status, to_fix(lines)) == (2, ["Sending", "Fetching"])
    assert "hunter2" not in str(lines) and "Not tried" in lines["Round trip"]


def test_a_round_trip_that_is_refused(doctor, mail_servers):
    mail_servers.refuse(BOT, 550)
    status, lines = doctor(mail_servers.environment, "--round-trip")
    assert (status, to_fix(lines)) == (2, ["Round trip"])


def test_a_round_trip_that_never_arrives(doctor, mail_servers, monkeypatch):
    monkeypatch.setattr(checkup, "PATIENCE_SECONDS", 0.3)
    status, lines = doctor(mail_servers.environment | {"TURNPOST_MAIL_ADDRESS": "other@example.org"}, "--round-trip")
    assert status == 2 and "spam folder" in lines["Round trip"]
