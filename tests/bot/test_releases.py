"""This Turnpost opens what every release has written, and plays on from it."""

import gzip
import json
from dataclasses import replace
from random import Random

import pytest

from bot import __version__
from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.past.statistics import Statistics
from bot.referee.past.timeline import load_timeline
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.tables import game_files
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from games import game_file
from games.chance import Shuffler
from games.playout import uniform_random_move
from games.record import replay
from harness.records import FOLDER
from harness.releases import RELEASES, facts_of, play_on
from renderer.registry import draw
from storage import opt_outs
from storage.games import Status, Table

ANA, BEN = Caller("discord:1", "Ana"), Caller("discord:2", "Ben")
FACTS = {release: json.loads((release / "facts.json").read_text()) for release in RELEASES}


def each(status, beginning=""):
    named = [(release, name) for release in RELEASES for name in FACTS[release]]
    found = [(release, name) for release, name in named if name.startswith(beginning) and name.endswith(status)]
    return pytest.mark.parametrize(("release", "name"), found, ids=[f"{one.name}-{name}" for one, name in found])


@pytest.fixture
def settings(settings, release):
    settings.database.write_bytes(gzip.decompress((release / "turnpost.db.gz").read_bytes()))
    return settings


async def opened(referee, release, name):
    match = await referee.match(FACTS[release][name]["id"])
    assert facts_of(match) == FACTS[release][name] and match.names == ["Ana", "Ben", "Cy"]
    timeline = await load_timeline(referee.database, match)
    assert all(timeline.text(move) for move in timeline.moves) and timeline.moves
    return match


def test_this_release_has_left_its_own():
    assert __version__ in [release.name for release in RELEASES], "run scripts/release_records.py"


@each("playing")
async def test_a_live_game_can_be_undone_and_played_on(referee, release, name):
    match = await opened(referee, release, name)
    assert match.notification_settings(1).quiet and match.row.seats[2].mailbox
    assert list((await Notes(referee).notes(BEN, match.id)).values()) == ["Think of the south"]
    assert bool(await Orders(referee).standing(BEN, match.id)) == name.startswith("18")
    assert draw(match.game.name, match.view(None), match.names, "").png

    [seat] = [seat for seat in match.people if await referee.can_undo(match, [seat])]
    undone = (await referee.undo(Caller(match.row.seats[seat].accounts[0], ""), match.id)).match
    assert undone.row.position != match.row.position
    assert (await play_on(referee, undone, Random(1), 25)).row.entries > undone.row.entries + 5


@each("finished")
async def test_a_finished_game_still_exports_and_its_table_plays_the_next(referee, release, name):
    match = await opened(referee, release, name)
    position = replay(await history.game_record(referee.database, match))
    assert match.game.result(position) == match.game.result(match.position)
    assert match.game.recap(match.position, match.names)
    totals = (await Statistics(referee).of(ANA, ANA.account, match.table.server)).totals
    assert [(one.games, one.category) for one in totals if one.kind == match.game.name] == [(1, "counted")]

    lobbies = Lobbies(referee)
    lobby = await lobbies.open(ANA, match.row.table, match.game, {})
    await lobbies.join(BEN, lobby.id)
    assert (await play_on(referee, await lobbies.start(ANA, lobby.id), Random(1), 3)).row.entries > 3
    if name.startswith("legacy"):
        assert lobby.row.options["episode"] == "January, second try"


@each("finished", "18")
async def test_an_18xx_games_earnings_by_round_come_from_its_old_log(referee, release, name):
    match = await opened(referee, release, name)
    events = (await load_timeline(referee.database, match)).events_until(match.row.head)
    rounds = match.game.subject_from_log("earnings", events).rounds
    latest = {symbol: earned for _, earnings in rounds for symbol, earned in earnings}
    replayed = replay(await history.game_record(referee.database, match))
    assert len(rounds) > (5 if name.startswith("1858") else 2) and replayed.companies  # others can end in bankruptcy
    assert all(latest[symbol] == (one.earned, one.payout) for symbol, one in replayed.companies.items() if one.operated)
    assert draw(match.game.name, match.view(None), match.names, "companies").png


@each("finished")
def test_an_export_replays_to_its_result_and_can_be_played_on_from_halfway(release, name):
    record, position = game_file.checked(game_files.parse_upload((release / f"{name}.json.gz").read_bytes()))
    game, names, source = record.game, list(record.players.values()), Random(1)
    assert list(game.result(position).scores) == FACTS[release][name]["scores"]
    halfway = replay(replace(record, steps=record.steps[: len(record.steps) // 2], result=None))
    assert (
        game.play(halfway, *uniform_random_move(game, halfway, names, source), names, Shuffler(source)).position
        != halfway
    )


@each("playing", "18")
async def test_an_export_of_a_live_game_can_be_imported_and_played_on(referee, release, name):
    lobbies, raw = Lobbies(referee), (release / f"{name}.json.gz").read_bytes()
    match = await lobbies.start(ANA, (await Imports(referee, lobbies).open(ANA, Table("new"), raw)).id)
    assert match.status == Status.PLAYING and sorted(match.decisions) == FACTS[release][name]["awaited"]
    assert (await play_on(referee, match, Random(1), 10)).row.entries >= match.row.entries + 10


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*/turnpost-opt-outs.json")), ids=lambda file: file.parent.name)
def test_a_file_of_opt_outs_is_still_read(file):
    found = opt_outs.in_file(file)
    assert found.stopped == {"cy@example.org"} and list(found.erased.values()) == [opt_outs.digest(BEN.account)]
