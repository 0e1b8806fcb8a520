"""turnpost play --from, and the sandbox command in words."""

import json
from pathlib import Path

import pytest

from games import game_file
from games.rail.eighteenxx.importing import Import
from harness.records import FOLDER, own_rail_game

GAME = FOLDER / "1889-bank.json.gz"


@pytest.mark.parametrize("name", ["1858-four-auction", "1830-bank"])
def test_play_goes_on_from_an_action_with_routine_turns_wealth_and_undo(turnpost, name):
    stored = own_rail_game(name)
    Path("game.json").write_text(text := json.dumps(stored))
    game = Import(game_file.external_game(stored).rules, stored)
    action = next(action for action in game.play() if game.state.cycle == 2 and game.state.actor)
    state = game.state
    status, said, _ = turnpost(f"play --from game.json --at {action} --db kept.db", "wealth\nroutine round\nundo\n")
    first, after = (line for line in said.splitlines() if line.startswith("Wealth:"))
    for seat, player in enumerate(stored["players"]):
        assert f"{player['name']} {state.title.money(state.wealth(seat))}" in first
    assert (status, "Refused" in said, "Undone" in said, "(+" in after) == (0, False, True, True)
    assert Path("game.json").read_text() == text
    assert "has a game already" in turnpost("play --from game.json --at 1 --db kept.db")[2]
    assert "Carrying on" in turnpost(f"play {name.partition('-')[0]} --db kept.db")[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("", "Name a game"),
        ("1889 --at 3", "needs --from"),
        ("--from missing.json", "cannot be read"),
        (f"--from {GAME} --players A,B", "Leave out --players"),
        (f"--from {GAME}", "Give --at an earlier one"),
        (f"--from {GAME} --at 99999", "has no action 99999"),
        (f"1830 --from {GAME} --at 3", "is a game of 1889"),
        (f"--from {FOLDER / 'iberia-won.json'} --at 3", "nothing hidden"),
    ],
)
def test_bad_arguments_are_refused(turnpost, arguments, said):
    status, _, error = turnpost(f"play {arguments}")
    assert status == 2 and said in error


def test_the_sandbox_command_leaves_the_game_alone(turnpost):
    _, said, _ = turnpost("play 1830 --players Ana,Ben,Cy", "sandbox buy SV; buy CS\nsandbox board\nlog\n")
    in_sandbox, _, log = said.rpartition("Nothing here is real")
    assert "Ben bought" in in_sandbox and "bought" not in log
    assert 'To play your own turn in the real game, say "p1: buy SV".' in in_sandbox
