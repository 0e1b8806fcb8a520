import gzip
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import discord
import pytest

from bot.mail import diagnostics
from bot.referee.tables.lobby import Lobbies
from harness.discord_server import TOKEN
from harness.mail_servers import BOT
from storage.backups import BackupFolder
from storage.database import Database
from storage.games import Table
from tests.support.command import turnpost_in
from tests.support.guild import CHANNEL, SERVER, THREAD, FakeGuild
from tests.support.iberia import IBERIA
from tests.support.mail_players import Post
from tests.support.running_games import ANA

DISCORD = {"TURNPOST_DISCORD_TOKEN": TOKEN}
OLD_DATABASE = gzip.decompress((Path(__file__).parents[2] / "records/schema-1.db.gz").read_bytes())


@pytest.fixture
async def guild(monkeypatch):
    async with FakeGuild.serving() as stand_in:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{stand_in.port}")
        yield stand_in
    assert {method for method, _ in stand_in.requests} <= {"GET"} and not stand_in.identified


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys, guild):
    """Runs the command, giving its exit status and each line by its subject."""
    turnpost = turnpost_in(tmp_path, monkeypatch, capsys)

    async def run(environment, *arguments):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        status, said = await turnpost(" ".join(("doctor", *arguments)))
        return status, {line[4:].partition(":")[0]: line for line in said.splitlines()}

    return run


def to_fix(lines):
    return [subject for subject, line in lines.items() if line.startswith("FIX")]


async def test_discord_alone_is_enough_and_no_file_is_made(doctor, tmp_path):
    status, lines = await doctor(DISCORD)
    assert (status, list(lines)) == (0, ["Settings", "Database", "Backups", "Discord", "Permissions", "Mail"])
    assert TOKEN not in str(lines) and not list(tmp_path.iterdir())
    assert (await doctor(DISCORD, "--round-trip"))[0] == 2


async def test_nothing_to_serve(doctor):
    status, lines = await doctor({})
    assert (status, to_fix(lines)) == (2, ["Discord"])


async def test_half_a_mailbox(doctor):
    status, lines = await doctor({"TURNPOST_MAIL_ADDRESS": BOT})
    assert status == 2 and "mail_password" in lines["Settings"]


async def test_an_old_database_is_left_as_it_is(doctor, tmp_path):
    path = tmp_path / "odd #name?.db"
    path.write_bytes(OLD_DATABASE)
    status, lines = await doctor(DISCORD | {"TURNPOST_DATABASE": str(path)})
    assert status == 0 and "will be upgraded" in lines["Database"]
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == OLD_DATABASE


async def test_a_database_in_use(doctor, tmp_path):
    database = Database(tmp_path / "turnpost.db")
    await database.open()
    try:
        async with database.transaction():
            status, lines = await doctor(DISCORD)
    finally:
        await database.close()
    assert status == 0 and lines["Database"].endswith("is sound.")


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"a shopping list" * 100, "not a database"),
        (OLD_DATABASE[:-4096] + b"\xff" * 4096, "is damaged"),
        ("CREATE TABLE songs (title)", "another program"),
        ("PRAGMA user_version = 9999", "newer Turnpost"),
    ],
    ids=range(4),
)
async def test_an_unusable_database(doctor, tmp_path, content, saying):
    if isinstance(content, bytes):
        (tmp_path / "turnpost.db").write_bytes(content)
    else:
        with closing(sqlite3.connect("turnpost.db")) as connection:
            connection.execute(content)
    status, lines = await doctor(DISCORD)
    assert status == 2 and saying in lines["Database"]


@pytest.mark.parametrize("path", ["missing/turnpost.db", "."])
async def test_a_database_that_cannot_be_made(doctor, path):
    status, lines = await doctor(DISCORD | {"TURNPOST_DATABASE": path})
    assert (status, to_fix(lines)[0]) == (2, "Database")


async def test_backups_that_cannot_be_made_or_have_lost_their_database(doctor, tmp_path):
    status, lines = await doctor(DISCORD | {"TURNPOST_BACKUP_FOLDER": "no-such-disk/backups"})
    assert (status, to_fix(lines)) == (2, ["Backups"]) and "Set backup_folder" in lines["Backups"]
    (database := tmp_path / "turnpost.db").write_bytes(OLD_DATABASE)
    backup = BackupFolder(database, tmp_path / "kept").add(0, 1)
    status, lines = await doctor({"TURNPOST_BACKUP_FOLDER": "kept"})
    assert status == 0 and backup.name in lines["Backups"]
    database.unlink()
    assert "FIX Backups: turnpost.db is missing or empty" in (await doctor({}))[1]["Backups"]


async def test_a_wrong_token(doctor):
    status, lines = await doctor({"TURNPOST_DISCORD_TOKEN": "stale.bot.token"})
    assert (status, to_fix(lines)) == (2, ["Discord"])
    assert "Reset it on the Bot page" in lines["Discord"] and "stale" not in str(lines)


@pytest.mark.parametrize(("path", "subject"), [("/users/@me", "Discord"), ("/guilds/7", "Permissions")])
async def test_discord_in_trouble(doctor, guild, path, subject):
    guild.fail("GET", path, 503)
    status, lines = await doctor(DISCORD)
    assert (status, to_fix(lines)) == (2, [subject]) and "Try again later" in lines[subject]


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, "Empty Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Turn off Requires OAuth2 Code Grant"),
    ],
)
async def test_an_application_that_cannot_work(doctor, guild, change, saying):
    guild.application |= change
    status, lines = await doctor(DISCORD)
    assert (status, to_fix(lines)) == (2, ["Discord"]) and saying in lines["Discord"]


async def test_a_bot_that_was_never_invited_or_can_post_nowhere(doctor, guild):
    guild.deny(send_messages=True)
    status, lines = await doctor(DISCORD)
    assert status == 2 and "In Club: No channel can hold a game. Give the bot View Channel" in lines["Permissions"]
    guild.joined = False
    status, lines = await doctor(DISCORD)
    assert status == 2 and "client_id=42" in lines["Permissions"] and "=309237763072" in lines["Permissions"]


@pytest.mark.parametrize(
    ("channel", "denied", "saying"),
    [
        (CHANNEL, ["send_messages_in_threads"], "ok  Permissions: In Club, the bot can play in 1 of 1 channel"),
        (CHANNEL, ["send_messages"], "FIX Permissions: In Club: Give the bot Send Messages in #games, under"),
        (CHANNEL, ["view_channel", "attach_files"], "Give the bot View Channel and Attach Files in #games"),
        (THREAD, ["send_messages"], "ok  Permissions"),
        (THREAD, ["send_messages", "attach_files"], "Give the bot Attach Files in #games"),
        (THREAD, ["send_messages_in_threads"], "Give the bot Send Messages in Threads in #games"),
        (999, [], "Channel 999 had a game and was deleted"),
    ],
)
async def test_the_permissions_where_there_is_a_game(doctor, guild, referee, channel, denied, saying):
    await Lobbies(referee).open(ANA, Table(f"discord:{channel}", SERVER, f"discord:{channel}"), IBERIA, {})
    guild.deny(**dict.fromkeys(denied, True))
    status, lines = await doctor(DISCORD)
    assert saying in lines["Permissions"] and status == (0 if saying.startswith("ok") else 2)


async def test_a_thread_that_is_locked_or_hidden(doctor, guild, referee):
    await Lobbies(referee).open(ANA, Table(f"discord:{THREAD}", SERVER, f"discord:{THREAD}"), IBERIA, {})
    guild.locked = True
    assert "is locked. Unlock it." in (await doctor(DISCORD))[1]["Permissions"]
    guild.fail("GET", f"/channels/{THREAD}", 403, code=50001)
    assert "cannot see the game" in (await doctor(DISCORD))[1]["Permissions"]


async def test_a_mail_is_sent_only_when_asked_for(doctor, mail_servers):
    assert (await doctor(mail_servers.environment))[0] == 0 and not mail_servers.inbox
    status, lines = await doctor(mail_servers.environment, "--round-trip")
    assert status == 0 and "arrived" in lines["Round trip"]
    [sent] = mail_servers.inbox
    assert b"Auto-Submitted: auto-generated" in sent.read_bytes() and not mail_servers.received


async def test_a_mail_that_the_provider_is_refusing(doctor, mail_servers, referee):
    referee.settings = replace(referee.settings, mail=mail_servers.settings)
    post, environment = Post(mail_servers, referee), {"TURNPOST_DATABASE": str(referee.settings.database)}
    mail_servers.spam = b"Turnpost"
    await post.ana.write("hello")
    status, lines = await doctor(mail_servers.environment | environment)
    assert (status, to_fix(lines)) == (2, ["Waiting mail"]) and "(554 5.7.1)" in lines["Waiting mail"]
    mail_servers.spam = None
    await post.wait(minutes=2)
    assert (await doctor({}))[0] == 0 and post.ana.count == 1


async def test_a_wrong_password(doctor, mail_servers):
    status, lines = await doctor(mail_servers.environment | {"TURNPOST_MAIL_PASSWORD": "hunter2"}, "--round-trip")
    assert (status, to_fix(lines)) == (2, ["Sending", "Fetching"])
    assert "hunter2" not in str(lines) and "Not tried" in lines["Round trip"]


async def test_a_round_trip_that_is_refused(doctor, mail_servers):
    mail_servers.refuse(BOT, 550)
    status, lines = await doctor(mail_servers.environment, "--round-trip")
    assert (status, to_fix(lines)) == (2, ["Round trip"])


async def test_a_round_trip_that_never_arrives(doctor, mail_servers, monkeypatch):
    monkeypatch.setattr(diagnostics, "PATIENCE_SECONDS", 0.3)
    status, lines = await doctor(
        mail_servers.environment | {"TURNPOST_MAIL_ADDRESS": "other@example.org"}, "--round-trip"
    )
    assert status == 2 and "spam folder" in lines["Round trip"]
