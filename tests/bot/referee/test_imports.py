"""Imported games: the names of their seats, and each person's share."""

import gzip
import json

import pytest

from bot.referee.tables import import_game
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from bot.referee.users.privacy import Privacy
from games import game_file
from games.refusals import Refusal
from harness.records import own_1858
from harness.worst_cases import game_of_passes
from storage.games import Table
from tests.support.running_games import ANA, BEN, CY, running


def begun():
    whole = own_1858("four-auction")
    return json.dumps(whole | {"actions": whole["actions"][:20], "result": {}, "status": "active"}).encode()


@pytest.fixture
def lobbies(referee):
    return Lobbies(referee)


@pytest.fixture
def importer(referee, lobbies):
    return Imports(referee, lobbies)


async def test_a_seat_takes_its_players_name(importer, lobbies):
    game = (await importer.open(ANA, Table("here"), begun())).id
    await importer.take_seat(BEN, game, "Player 2")
    await importer.take_seat(CY, game, "Player 3")
    assert (await lobbies.start(ANA, game)).names == ["Ana (Player 1)", "Ben", "Cy", "Ana (Player 4)"]


async def test_rights_are_checked_before_the_file_is_read(importer, referee):
    await running(referee)
    with pytest.raises(Refusal, match="already a game in progress"):
        await importer.open(BEN, Table("here"), b"not JSON")


async def test_a_small_file_cannot_unpack_into_millions_of_values(importer):
    with pytest.raises(Refusal, match="400,000 keys and values"):
        await importer.open(ANA, Table("here"), gzip.compress(b"[" + '"ĉ",'.encode() * 1_677_000 + b"0]"))


async def test_each_person_has_a_share_of_stored_moves(importer, lobbies, referee, clock, monkeypatch):
    moves = len(game_file.checked(json.loads(begun()))[0].steps)
    monkeypatch.setattr(import_game, "SHARE_MOVES", 2 * moves + 5)
    await lobbies.cancel(ANA, (await importer.open(ANA, Table("cancelled"), begun())).id)
    for place in ("first", "second"):
        await lobbies.start(ANA, (await importer.open(ANA, Table(place), begun())).id)
    await Privacy(referee).erase(ANA)
    with pytest.raises(Refusal, match=f"you have imported {2 * moves}"):
        await importer.open(ANA, Table("third"), begun())
    await importer.open(BEN, Table("third"), begun())
    clock.advance(days=30)
    await importer.open(ANA, Table("fourth"), begun())


@pytest.mark.slow
async def test_a_game_of_three_thousand_moves_takes_about_a_megabyte_once(importer, referee):
    await referee.database.empty_journal()
    before = referee.database.path.stat().st_size
    match = await importer.open(ANA, Table("here"), raw := game_of_passes())
    with pytest.raises(Refusal, match="already the latest one here"):
        await importer.open(ANA, Table("here"), raw)
    await referee.database.empty_journal()
    assert match.row.entries > 3000 and match.names == list("ABCDEF")
    assert referee.database.path.stat().st_size - before < 1_300_000
