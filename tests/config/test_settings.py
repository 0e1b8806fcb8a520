from datetime import timedelta
from pathlib import Path

import pytest

from config.durations import read_duration
from config.settings import FILE_VARIABLE, BadSetting, Settings, load_settings

TOKEN = "abc.def.ghi"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def from_file(content, **environment):
    Path("turnpost.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(environment)


def test_the_example_file_states_the_defaults():
    assert from_file((Path(__file__).parents[2] / "config/turnpost.example.toml").read_bytes()) == Settings()


def test_the_environment_wins_and_the_database_lies_beside_the_file(tmp_path):
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/bot.toml").write_text('remind_after = "2d"\nlog_level = "debug"')
    settings = load_settings({"TURNPOST_CONFIG": "etc/bot.toml", "TURNPOST_REMIND_AFTER": "12h"})
    assert settings == Settings(database=Path("etc/turnpost.db"), remind_after=timedelta(hours=12), log_level="DEBUG")


@pytest.mark.parametrize(
    "content",
    [
        f'discord_token = "{TOKEN}"\r\n'.encode("utf-8-sig"),
        f'discord_token = "{TOKEN}"\r\n'.encode("utf-16"),
        f"Discord-Token\xa0= “ Bot {TOKEN} ”\r",
    ],
)
def test_a_file_as_people_save_it(content):
    settings = from_file(content)
    assert settings.discord_token == TOKEN
    assert TOKEN not in repr(settings)


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (f'discord_tokn = "{TOKEN}"', "Did you mean discord_token"),
        (f"discord_token = {TOKEN}", "line 1"),
        ('discord_token = "client-secret"', "three parts"),
        (f'log_level = "{TOKEN}"', "debug, info"),
        ("remind_after = 24", "a number and a unit"),
        ("requests_per_minute = 0", "1 or more"),
        ("database = [1]", "double quotes"),
        ("version = 2", "another version"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 70_000, "too large"),
        (b"\xff\x00\xe9", "UTF-8"),
        ("version = 1".encode("utf-16")[:-1], "not UTF-16"),
        ("version = 1".encode("utf-16-le"), "read as UTF-8"),
        ("a" + ".a" * 1000 + "=1", "too many dots"),
        ('backup_every = "often"', "a number and a unit"),
        ("backups_kept = 0", "1 or more"),
    ],
    ids=range(16),
)
def test_a_bad_file_gets_one_line_that_gives_no_secret_away(content, saying):
    with pytest.raises(BadSetting, match=saying) as raised:
        from_file(content)
    assert "\n" not in str(raised.value) and TOKEN not in str(raised.value)


def test_backups_lie_beside_the_database_or_where_the_file_says(tmp_path):
    assert from_file('database = "data/games.db"\nbackup_every = "Off"').backups == Path("data/backups")
    assert load_settings({}).backup_every is None
    (tmp_path / "etc").mkdir()
    (tmp_path / "etc/bot.toml").write_text('backup_folder = "copies"')
    assert load_settings({"TURNPOST_CONFIG": "etc/bot.toml"}).backups == Path("etc/copies")


def test_a_bad_environment():
    with pytest.raises(BadSetting, match="Did you mean TURNPOST_DISCORD_TOKEN"):
        load_settings({"TURNPOST_TOKEN": TOKEN})
    with pytest.raises(BadSetting, match="No such file"):
        load_settings({"TURNPOST_CONFIG": "missing.toml"})


@pytest.mark.parametrize("text", ["36h", "36 Hours", "1.5 days", "1,5d", "1d12h", "a day and 12 hrs", " 2160 min "])
def test_durations_as_people_write_them(text):
    assert read_duration(text) == timedelta(hours=36)


@pytest.mark.parametrize("text", ["", "36", "soon", "-1h", "0m", "1,500 min", "2 months", "99 weeks"])
def test_an_unclear_duration_is_not_guessed(text):
    with pytest.raises(ValueError, match=r"a number and a unit|from 1 minute"):
        read_duration(text)


@pytest.mark.parametrize("name", ["turnpost.toml.txt", "turnpost.toml.rtf"])
def test_a_file_that_an_editor_has_misnamed_is_pointed_out(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_text(f'discord_token = "{TOKEN}"')
    with pytest.raises(BadSetting, match=f"is called {name}"):
        load_settings({})
    assert load_settings({"TURNPOST_DISCORD_TOKEN": TOKEN}).discord_token == TOKEN


@pytest.mark.parametrize("name", ["TURNPOST_DATABASE", "TURNPOST_BACKUP_FOLDER", FILE_VARIABLE])
def test_a_home_folder_that_does_not_exist_is_refused_by_the_settings_name(name):
    with pytest.raises(BadSetting, match=f"Fix {name}: I know no such home folder"):
        load_settings({name: "~turnpost.db"})
