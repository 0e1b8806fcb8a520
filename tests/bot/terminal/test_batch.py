import gzip
import json
from pathlib import Path

import pytest
from PIL import Image

from games import record
from harness.records import FOLDER, recorded

WON = json.loads((FOLDER / "iberia-won.json").read_text())


def test_simulated_games_finish_repeat_and_replay(turnpost, full):
    games = 50 if full else 10
    command = f"simulate iberia --games {games} --seed 1 --players 3 --option Difficulty=HEROIC"
    status, out, progress = turnpost(f"{command} --export games")
    totals, again = json.loads(out), json.loads(turnpost(command)[1])
    assert (status, totals["games"], totals["finished"], totals["wins"]) == (0, games, games, 0)
    assert again["moves"] == totals["moves"] and f"{games}/{games}" in progress
    replays = [json.loads(turnpost(f"replay {path}")[1]) for path in Path("games").iterdir()]
    assert sum(replay["moves"] for replay in replays if replay["finished"]) == totals["moves"]


@pytest.mark.parametrize("name", ["won", "lost-outbreaks", "lost-cubes", "lost-cards"])
def test_each_recorded_game_still_ends_the_same_way(name):
    assert record.replay(recorded(name)).state.ending == name.removeprefix("lost-")


@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: gzip.compress(text.encode("utf-8-sig")), lambda text: text.encode("utf-16")]
)
def test_replay_reads_a_file_however_it_was_saved(turnpost, saved):
    Path("game").write_bytes(saved(json.dumps(WON, indent=1).replace("\n", "\r\n")))
    replay = json.loads(turnpost("replay game --picture end.png")[1])
    assert (replay["moves"], replay["finished"], replay["result"]) == (len(WON["moves"]), True, {"1": 1, "2": 1})
    with Image.open("end.png") as picture:
        assert picture.format == "PNG"


def test_replay_of_an_unfinished_game(turnpost):
    Path("game").write_text(json.dumps({**WON, "moves": WON["moves"][:9], "result": None}))
    assert json.loads(turnpost("replay game")[1])["finished"] is False


BAD_FILES = {
    'Move 1, "start nowhere": I know no city': {**WON, "moves": [{"player": "1", "move": "start nowhere"}]},
    "not one of the file's players": {**WON, "moves": [{"player": "9", "move": "end"}]},
    "do not lead to the result": {**WON, "result": {"1": 0, "2": 0}},
    "needs a shuffle of 48": {**WON, "shuffles": [[0] * 48]},
    "do not call for": {**WON, "shuffles": [*WON["shuffles"], [0]]},
    "version 2": {**WON, "version": 2},
    "2 to 5 players": {**WON, "players": WON["players"][:1]},
    "I know no game": {**WON, "game": "chess"},
    "not a Turnpost game file": {"name": "1830"},
    "not JSON: line 1": b'{"format"',
    "nested too deeply": b"[" * 200_000,
    "damaged gzip": gzip.compress(b"{}" * 999)[:20],
    "over 8 MB": gzip.compress(b" " * 9_000_000),
}


@pytest.mark.parametrize("saying", BAD_FILES)
def test_a_bad_file_gets_one_line(turnpost, saying):
    content = BAD_FILES[saying]
    Path("game").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    status, out, errors = turnpost("replay game")
    assert (status, out, errors.count("\n")) == (2, "", 1) and saying in errors


@pytest.mark.parametrize("key", WON)
@pytest.mark.parametrize("value", [None, 7, "x", [None], [[1.5]], {"a": []}], ids=str)
def test_no_wrong_value_in_a_file_is_a_crash(turnpost, key, value):
    Path("game").write_text(json.dumps({**WON, key: value}))
    assert turnpost("replay game")[0] == (0 if (key, value) == ("result", None) else 2)


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        ("", "COMMAND"),
        ("replay missing.json", "No such file"),
        ("simulate iberai --games 1 --seed 1", "Did you mean iberia"),
        ("simulate iberia --games 0 --seed 1", "from 1 to"),
        ("simulate iberia --games x --seed 1", "--games"),
        ("simulate iberia --games 1 --seed 1 --players 6", "2 to 5"),
        ("play iberia", "--players"),
        ("play iberia --players Ana", "2 to 5"),
        ("play iberia --players Ana,ANA", "different name"),
        ("play iberia --players Ana,Ben --option difficulty", "introductory, standard or heroic"),
        ("play iberia --players Ana,Ben --db missing/x.db", "folder that exists"),
        ("play iberia --players Ana,Ben --picture missing/x.png", "Cannot write"),
        ("run", "TURNPOST_DISCORD_TOKEN"),
    ],
)
def test_bad_arguments_get_one_line(turnpost, arguments, saying):
    status, _, errors = turnpost(arguments)
    assert (status, errors.count("\n")) == (2, 1) and saying in errors


@pytest.mark.parametrize("game", ["iberia", "pandemic"])
@pytest.mark.slow
def test_the_computer_finishes_its_games_and_wins_some(turnpost, game):
    totals = json.loads(turnpost(f"simulate {game} --games 6 --seed 1 --strategy computer")[1])
    assert (totals["finished"], totals["wins"] > 0, totals["win_rate"]) == (6, True, round(totals["wins"] / 6, 3))


@pytest.mark.slow
def test_1858_is_simulated_exported_and_replayed_with_its_best_routes(turnpost, tmp_path):
    totals = json.loads(turnpost("simulate 1858 --games 1 --seed 1 --players 3 --export games")[1])
    assert (totals["finished"], "wins" in totals) == (1, False)
    stored = json.loads((tmp_path / "games/1858-1-1.json").read_text())
    report = json.loads(turnpost("replay games/1858-1-1.json --best-routes --export again.json --picture end.png")[1])
    assert (report["finished"], report["result"]) == (True, stored["result"])
    runs = [(action["id"], action["entity"]) for action in stored["actions"] if action["type"] == "run_routes"]
    assert [(run["action"], run["company"]) for run in report["routes"]] == runs
    assert all(run["declared"] == run["best"] for run in report["routes"])
    assert json.loads((tmp_path / "again.json").read_text()) == stored
    for refused in ("replay again.json --export again.json", "simulate 1858 --games 1 --seed 1 --strategy computer"):
        assert turnpost(refused)[0] == 2
