"""18xx.games files of 1830, 1889 and 18Chesapeake, in and out."""

import copy
import json

import pytest

from games import game_file
from games.rail.eighteenxx.file import read_site_file
from games.rail.eighteenxx.importing import Import
from games.record import replay
from games.refusals import Refusal
from tests.support.family_records import RECORDS, UNCHECKABLE, record_file, sampled, title_of

EXACT_FIELDS = [
    "type",
    "entity",
    "entity_type",
    "company",
    "corporation",
    "price",
    "share_price",
    "hex",
    "rotation",
    "kind",
    "train",
    "exchange",
]


def essence(stored):
    """The actions that stand, less what the format leaves free: which copy, certificate and direction."""

    def settled(action):
        if action["type"] == "end_game":  # anybody may send it
            return "end_game"
        kept = {key: action[key] for key in EXACT_FIELDS if action.get(key) is not None}
        if "shares" in action:
            kept["shares"] = sorted(share.rpartition("_")[0] for share in action["shares"])
        if action["type"] == "sell_shares":
            kept["percent"] = action["percent"]
        if "tile" in action:
            kept["tile"] = action["tile"].rpartition("-")[0]
        if "city" in action:
            kept["city"] = action["city"].split("-")[::2]
        for route in action.get("routes", ()):
            kept[route["train"]] = {tuple(min(leg, leg[::-1])) for leg in route["connections"]}
        return kept

    return [settled(action) for entry in read_site_file(stored).entries for action in entry.moves]


@pytest.mark.parametrize("name", sampled(name for name in RECORDS if name != UNCHECKABLE))
def test_an_export_has_the_records_own_actions_and_comes_back_the_same(shared, name):
    stored = record_file(shared, name)
    record, position = game_file.checked(stored)
    assert (record.game.name, record.result) == (title_of(name).name, stored["result"])
    exported = json.loads(json.dumps(record.game.write_external_file(record)))
    assert essence(exported) == essence(stored)
    assert (exported["title"], exported["result"]) == (stored["title"], stored["result"])
    assert [player["id"] for player in exported["players"]] == [player["id"] for player in stored["players"]]
    assert sorted(exported["settings"]["optional_rules"]) == sorted(stored["settings"].get("optional_rules", []))
    assert game_file.checked(exported)[1] == position


@pytest.mark.parametrize("name", ["1830/real/real-2", "1889/generated/gen-01", "18chesapeake/real/real-4"])
def test_every_position_is_stored_whole_and_the_game_replays_from_our_own_file(shared, name):
    record, last = game_file.checked(record_file(shared, name))
    game = record.game
    assert replay(game_file.from_json(json.loads(json.dumps(game_file.to_json(record))))) == last
    imported = Import(title_of(name), record_file(shared, name))
    for _ in imported.play():
        loaded = game.from_json(json.loads(json.dumps(game.to_json(imported.state))))
        assert (loaded, loaded.title) == (imported.state, imported.state.title)


def test_routes_that_cannot_be_checked_are_refused(shared):
    with pytest.raises(Refusal, match=r'Action \d+, "run_routes": .*"connections"'):
        game_file.checked(record_file(shared, UNCHECKABLE))


def test_a_title_that_we_lack_is_refused_with_those_that_we_have(shared):
    stored = record_file(shared, "18chesapeake/real/real-4") | {"title": "18Chesapeake: Off the Rails"}
    with pytest.raises(Refusal, match=r"Off the Rails.*1830, 1858, 1889 and 18Chesapeake"):
        game_file.checked(stored)


@pytest.mark.parametrize(
    ("kind", "changes", "says"),
    [
        ("bid", {"price": 5}, "costs exactly|at least"),
        ("par", {"share_price": "100,1,7"}, "not a par space"),
        ("buy_shares", {"shares": ["PRR_7", "PRR_8"], "percent": 20}, "can only be 1|not been started"),
        ("buy_train", {"price": 1}, r"costs \$80"),
        ("dividend", {"kind": "half"}, "no kind of dividend"),
        ("lay_tile", {"type": "bankrupt"}, "not possible now"),
        ("buy_company", {"company": "BO"}, "BO cannot be sold|BO has closed"),
    ],
)
def test_an_edited_action_is_refused_by_the_rules(shared, kind, changes, says):
    stored = copy.deepcopy(record_file(shared, "1830/generated/gen-01"))
    action = next(action for action in stored["actions"] if action["type"] == kind)
    action |= changes
    with pytest.raises(Refusal, match=f"Action {action['id']}, .*({says})"):
        game_file.checked(stored)
