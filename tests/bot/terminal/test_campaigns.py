"""turnpost campaign check, and simulating campaigns."""

import json
from pathlib import Path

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
