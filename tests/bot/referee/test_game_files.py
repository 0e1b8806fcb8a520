"""Game files that are JSON and small enough, and must still be refused."""

import json

import pytest

from bot.referee.tables import game_files, import_game
from bot.referee.tables.lobby import Lobbies
from games import game_file
from games.refusals import Refusal
from harness.records import own_1858, recorded
from storage.games import Table
from tests.support.running_games import ANA


def test_too_many_lists():
    assert (
        len(game_files.parse_upload(b"[%s0]" % (b"[]," * (game_files.MOST_BRACKETS - 1)))) == game_files.MOST_BRACKETS
    )
    with pytest.raises(Refusal, match="250,000 lists and objects"):
        game_files.parse_upload(b"[%s0]" % (b"{}," * game_files.MOST_BRACKETS))


@pytest.mark.parametrize("raw", [rb'{"players": [{"name": "Ana\ud83d"}]}', rb'{"\udc00": 0}'])
def test_half_a_character(raw):
    with pytest.raises(Refusal, match=r"broken character, written \\ud"):
        game_files.parse_upload(raw)


def test_half_a_character_as_raw_bytes():
    with pytest.raises(Refusal, match="not UTF-8 text"):
        game_files.parse_upload(b'["\xed\xa0\x80"]')


def test_both_halves_of_one():
    assert game_files.parse_upload(rb'["\ud83d\ude82"]') == ["🚂"]


def test_too_many_options():
    options = {"difficulty" + " " * number: "heroic" for number in range(51)}
    with pytest.raises(Refusal, match="more than 50 options"):
        game_file.checked(game_file.to_json(recorded("won")) | {"options": options})


async def test_too_many_moves_to_import(referee, monkeypatch):
    """With a lower limit, since we have no legal game of 1858 that reaches the real one."""
    whole, door = own_1858("two-auction"), import_game.Imports(referee, Lobbies(referee))
    begun = whole | {"actions": whole["actions"][:20], "result": {}, "status": "active"}
    moves = len(game_file.checked(begun)[0].steps) - 1
    monkeypatch.setattr(import_game, "MOST_MOVES", moves)
    await door.open(ANA, Table("here"), json.dumps(begun).encode())
    monkeypatch.setattr(import_game, "MOST_MOVES", moves - 1)
    with pytest.raises(Refusal, match=f"more than {moves - 1} moves"):
        await door.open(ANA, Table("there"), json.dumps(begun).encode())
