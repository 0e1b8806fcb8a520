"""Campaigns at the terminal: checking a file, simulating and playing."""

import json
from pathlib import Path

import pytest

from tests.support.discord_campaign import SHORT
from tests.support.legacy import EXAMPLE


def test_check_passes_a_sound_file_and_names_each_mistake_of_a_faulty_one(turnpost):
    Path("ours.toml").write_text(EXAMPLE, encoding="utf-8")
    assert turnpost("campaign check ours.toml") == (0, '{"valid": true, "months": 2}\n', "")
    Path("ours.toml").write_text(EXAMPLE.replace("Milan", "Millan").replace("count = 3", "cuont = 3"), encoding="utf-8")
    status, out, errors = turnpost("campaign check ours.toml")
    assert (status, out) == (2, "")
    assert [line.split(", ")[:2] for line in errors.splitlines()] == [
        ["turnpost: ours.toml: Line 11", 'objective.start-again: There is no key "cuont". Did you mean "count"?'],
        ["turnpost: ours.toml: Line 48", "rule.no-bridge"],
    ]
    assert turnpost("campaign check missing.toml")[2].startswith("turnpost: missing.toml: It cannot be read")


@pytest.mark.slow
def test_a_random_campaign_of_ours_is_played_to_december(turnpost):
    totals = json.loads(turnpost("simulate legacy --games 1 --seed 1")[1])
    assert (totals["finished"], totals["tries"], totals["months"]) == (1, 24, [0] * 12)


def test_a_groups_own_campaign_is_simulated_and_each_try_replays(turnpost):
    Path("ours.toml").write_text(EXAMPLE, encoding="utf-8")
    command = "simulate legacy --games 1 --seed 1 --strategy computer --campaign ours.toml --export games"
    totals = json.loads(turnpost(command)[1])
    replays = [json.loads(turnpost(f"replay {path}")[1]) for path in Path("games").iterdir()]
    assert (totals["finished"], len(totals["months"]), len(replays)) == (1, 2, totals["tries"])
    assert sum(replay["result"]["1"] for replay in replays) == totals["wins"] > 0
    assert "has none" in turnpost("simulate iberia --games 1 --seed 1 --campaign ours.toml")[2]


WIN = "agree\nagree\nwave\nagree\nagree\n"


def test_play_goes_from_game_to_game_of_a_groups_own_campaign(turnpost):
    Path("ours.toml").write_text(SHORT, encoding="utf-8")
    lines = f"next\n{WIN}next Ana\nnext Ben, Cy\nagree\nagree\nwave\nnext\ncampaign\n"
    status, out, errors = turnpost("play legacy --players Ana,Ben --campaign ours.toml --seed 1", lines)
    assert (status, errors) == (0, "")
    assert [line for line in out.splitlines() if line.startswith("Refused")] == [
        "Refused: This game is not over. Waiting for Ana and Ben to agree to the proposal or amend it.",
        'Refused: Pandemic Legacy takes 2 to 4 players, as in "next Ana,Ben".',
        'Refused: The campaign is over. Type "campaign" for its story and score.',
    ]
    assert 'Type "next" to set up February' in out and "Ben as Researcher" in out and "Final score: 20." in out
    assert len({line for line in out.splitlines() if line.startswith("The diseases start")}) == 2


def test_a_saved_campaign_goes_on_from_its_own_copy_with_the_same_cards(turnpost):
    Path("ours.toml").write_text(SHORT, encoding="utf-8")
    command = "play legacy --players Ana,Ben --campaign ours.toml --seed 1"
    at_one_go = turnpost(command, f"{WIN}next\nagree\nagree\n")[1]
    turnpost(f"{command} --db saved.db", WIN)
    Path("ours.toml").write_text(SHORT.replace("Look upwards", "Look down"), encoding="utf-8")
    out = turnpost(f"{command} --db saved.db")[1]
    assert "its own copy" in out and "Look upwards" in out
    resumed = turnpost("play legacy --seed 1 --db saved.db", "agree\nagree\n")[1]
    assert resumed.splitlines()[-8:] == at_one_go.splitlines()[-8:] and "Hand (4 of 7)" in resumed


def test_play_refuses_a_faulty_campaign_file_and_one_for_another_game(turnpost):
    Path("ours.toml").write_text(EXAMPLE.replace("Milan", "Millan"), encoding="utf-8")
    status, _, errors = turnpost("play legacy --players Ana,Ben --campaign ours.toml")
    assert (status, errors.split(", ")[0]) == (2, "turnpost: ours.toml: Line 48")
    assert "has none" in turnpost("play iberia --players Ana,Ben --campaign ours.toml")[2]
