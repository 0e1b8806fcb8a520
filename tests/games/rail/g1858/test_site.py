"""18xx.games files, in and out."""

import copy
import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import game_file
from games.chance import RecordedShuffles
from games.rail import seeds
from games.rail.eighteenxx.file import read_site_file
from games.record import Step, replay
from games.refusals import Refusal
from harness.records import OWN_1858, own_1858
from tests.support.rail import GAME, Table, cut_at
from tests.support.reference import SAMPLED_RECORDS, record_file


def essence(stored):
    """The actions that stand, less what the format leaves free: which copy, certificate, slot and direction."""

    def settled(action):
        kept = {key: value for key, value in action.items() if key not in ("id", "created_at", "user", "auto_actions")}
        kept.pop("slot", None)
        if "shares" in kept:
            kept["shares"] = {share.partition("_")[0] for share in kept["shares"]}
        if "tile" in kept:
            kept["tile"] = kept["tile"].rpartition("-")[0]
        if "city" in kept:
            kept["city"] = kept["city"].split("-")[::2]
        if "routes" in kept:
            kept["routes"] = [
                (
                    route["train"],
                    route["revenue"],
                    set(route["nodes"]),
                    {tuple(min(leg, leg[::-1])) for leg in route["connections"]},
                )
                for route in kept["routes"]
            ]
        return kept

    return [settled(action) for entry in read_site_file(stored).entries for action in entry.moves]


@pytest.mark.parametrize("name", SAMPLED_RECORDS)
def test_an_export_has_the_records_own_actions_and_comes_back_the_same(shared, name):
    stored = record_file(shared, name)
    record, position = game_file.checked(stored)
    exported = json.loads(json.dumps(GAME.write_external_file(record)))
    assert essence(exported) == essence(stored)
    for key in ("title", "players", "result"):
        assert exported[key] == stored[key]
    assert exported["settings"].items() <= stored["settings"].items()
    assert game_file.checked(exported)[1] == position


@pytest.mark.parametrize("name", OWN_1858)
@pytest.mark.slow
def test_our_own_games_keep_their_results_in_both_formats(name):
    stored = own_1858(name)
    record, position = game_file.checked(stored)
    assert record.result == stored["result"]
    assert replay(game_file.from_json(json.loads(json.dumps(game_file.to_json(record))))) == position
    assert GAME.write_external_file(record) == stored


def test_a_move_that_skips_steps_is_exported_with_their_passes():
    whole, _ = game_file.checked(
        cut_at(own_1858(OWN_1858[0]), lambda state: state.actor in state.companies and state.asked == "track")
    )
    table = Table(replay(whole))
    for _ in range(12):
        seat, move = table.state.awaited, {"run": "run best", "dividend": "pay"}.get(table.state.asked, "done")
        if table.state.actor in table.state.companies and table.state.asked == "track":
            move = "run best" if table[table.state.actor].trains else "pay half"
        whole.steps.append(Step(seat, table.play(move).spelling, []))
    exported = GAME.write_external_file(whole)
    assert len(exported["actions"]) > len(whole.steps)
    assert game_file.checked(exported)[1] == table.state


@given(st.integers(-(2**40), 2**40))
def test_any_seed_survives_as_a_shuffle(seed):
    assert seeds.seed_from(RecordedShuffles([seeds.shuffle_for(seed)])) == seed % 2**31


def small(*actions, **changes):
    listed = [{"id": number, "entity_type": "player"} | action for number, action in enumerate(actions, 1)]
    players = [{"id": number, "name": name} for number, name in enumerate(("Ana", "Ben", "Cy"), 1)]
    return {"title": "1858", "players": players, "actions": listed} | changes


def bid(player, price):
    return {"type": "bid", "entity": player, "company": "M&A", "price": price}


UNDO, REDO, CHAT = {"type": "undo"}, {"type": "redo"}, {"type": "message", "entity": 3, "message": "hello"}
ORDER = {"type": "program_share_pass", "entity": 3, "auto_actions": [bid(3, 110) | {"entity_type": "player"}]}


@pytest.mark.parametrize(
    ("later", "price"),
    [
        ([UNDO], 100),
        ([CHAT, UNDO], 100),
        ([CHAT | {"type": "log"}, UNDO], 105),
        ([UNDO, UNDO, CHAT, REDO], 100),
        ([bid(3, 9999), UNDO], 105),
        ([ORDER], 110),
        ([ORDER, UNDO], 105),
        ([ORDER, UNDO | {"action_id": 1}], 100),
        ([ORDER, UNDO | {"action_id": 0}, REDO], 110),
    ],
)
def test_undos_are_resolved_first(later, price):
    assert game_file.checked(small(bid(1, 100), bid(2, 105), *later))[1].turn.auction.bid == price


def test_a_game_ended_early_is_scored_as_it_stands_and_exported_so():
    passes = ({"type": "pass", "entity": player} for player in (2, 3))
    record, position = game_file.checked(small(bid(1, 100), *passes, {"type": "end_game", "entity": 3}))
    assert record.result == {"1": 525, "2": 500, "3": 500}
    assert GAME.write_external_file(record)["actions"][-1]["type"] == "end_game"
    assert replay(game_file.from_json(game_file.to_json(record))) == position


def test_ids_keep_their_type_and_a_name_can_serve_as_one():
    players = [{"name": "Ana"}, {"id": "7", "name": "Ben"}, {"id": 8, "name": "Cy"}]
    record, position = game_file.checked(small(bid("Ana", 100), bid("7", 105), players=players, id="hs_ab_42x"))
    exported = GAME.write_external_file(record)
    assert ([player["id"] for player in exported["players"]], position.seed) == (["Ana", "7", 8], 42)


@pytest.mark.parametrize(
    ("stored", "says"),
    [
        (small(title="1846"), 'a game of "1846"'),
        (small(players=[{"name": "Ana"}]), "takes 2 to 6 players"),
        (small(players=[{"name": "Ana"}] * 2), "same id"),
        (small(players=[{"id": number, "name": "Ana"} for number in (1, 2)]), "same id or name"),
        (small(settings={"optional_rules": ["other"]}), "optional_rules"),
        (small(bid(2, 100)), 'Action 1, "bid": It is by Ben, but play is waiting for Ana'),
        (small(bid(1, 100), bid(2, 100)), 'Action 2, "bid": A bid for M&A must be at least P105'),
        (small(bid(1, 100), ORDER), 'Action 2, the automatic "bid"'),
        (small(bid(1, "100")), '"price" to be a whole number'),
        (small(bid(1, 100), UNDO, bid(1, 105), REDO), "Action 4 is a redo, with nothing to redo"),
        (small(bid(1, 100), bid(2, 105) | {"id": 1}), "Ids must rise"),
        (small({"type": "bankrupt", "entity": 1}), "no such action"),
        (small(*[CHAT] * 50_001), "more than 50,000"),
    ],
)
def test_a_bad_file_is_refused_with_the_action_and_the_reason(stored, says):
    with pytest.raises(Refusal) as refused:
        game_file.checked(stored)
    assert says in str(refused.value)


@pytest.mark.parametrize(
    ("kind", "key", "says"),
    [
        ("place_token", "cost", "station's cost is"),
        ("buy_train", "price", "from the bank costs"),
        ("buy_shares", "percent", "percent is"),
        ("run_routes", "revenue", "route earns"),
        ("run_routes", "extra_revenue", "extra_revenue"),
    ],
)
def test_no_figure_is_taken_on_trust(kind, key, says):
    stored = own_1858(OWN_1858[0])
    for action in stored["actions"]:
        holder = next(iter(action.get("routes", ())), {}) if key == "revenue" else action
        if action["type"] == kind and key in holder:
            holder[key] += 10
            break
    with pytest.raises(Refusal, match=f"Action {action['id']}, .*{says}"):
        game_file.checked(stored)


def test_a_file_damaged_anywhere_is_read_or_refused_and_nothing_else(full):
    whole, source = own_1858(OWN_1858[0]), Random(1)
    junk = [
        None,
        True,
        -1,
        0,
        3,
        1.5,
        1e400,
        10**30,
        "",
        "x",
        "A",
        "H11",
        "M&A",
        "A_0",
        "N_1",
        "2H-0",
        "²",
        [],
        [[]],
        {},
    ]
    refused = 0
    for _ in range(3000 if full else 150):
        actions = whole["actions"][: source.randrange(1, len(whole["actions"]) if full else 350)]
        stored = copy.deepcopy(whole | {"actions": actions[-1:]})
        holder = stored if source.random() < 0.1 else stored["actions"][0]
        while True:
            key = source.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list) and source.random() < 0.8):
                break
            holder = holder[key]
        other = source.choice(whole["actions"])
        holder[key] = other[key] if key in other and source.random() < 0.5 else source.choice(junk)
        if isinstance(stored["actions"], list):
            stored["actions"][:0] = actions[:-1]
        try:
            game_file.checked(stored)
        except Refusal:
            refused += 1
    assert refused > 75
