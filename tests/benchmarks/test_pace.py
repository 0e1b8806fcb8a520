"""The pace benchmark, which is also a test of orders and queues through the referee."""

from pathlib import Path

import pytest

from benchmarks import pace
from bot.terminal.files import read_json
from games.refusals import Refusal
from games.registry import GAMES
from tests.support.rail import cut_at

RECORDS = Path(__file__).parents[1] / "records"


def test_the_real_games_waited_517_times(shared):
    files = [read_json(shared / f"records/1858/real/real-{number}.json") for number in (1, 2)]
    assert [pace.as_recorded(pace.game_of(stored).read_external_file(stored)[0]) for stored in files] == [313, 204]


async def test_orders_and_then_queues_each_save_waits_without_changing_a_move():
    stored = cut_at(read_json(RECORDS / "1858-four-auction.json.gz"), lambda state: state.round_name == "OR 2.2")
    waits = await pace.waits(stored)
    assert waits["recorded"] >= waits["with_skips"] > waits["with_orders"] > waits["with_queues"] > 0


@pytest.mark.full_only
async def test_the_real_games_meet_the_targets(shared):
    figures = await pace.measure(sorted(shared.glob("records/1858/real/real-?.json")), pandemic_games=0)
    assert figures["with_orders"] <= 0.7 * figures["recorded"]
    assert figures["with_queues"] <= 0.5 * figures["recorded"]


@pytest.mark.full_only
async def test_a_real_game_of_1830_meets_the_targets(shared):
    waits = await pace.waits(read_json(shared / "records/1830/real/real-1.json"))
    assert waits["with_orders"] <= 0.55 * waits["recorded"] and waits["with_queues"] <= waits["recorded"] / 3


async def test_a_game_of_pandemic_waits_about_once_a_turn():
    assert 0.9 <= (await pace.waits_a_turn(GAMES["pandemic"], players=2, games=1))["waits_a_turn"] <= 1.2


async def test_another_kind_of_file_is_refused_by_name():
    with pytest.raises(Refusal, match=r"iberia-won\.json: It is not a game file from 18xx\.games"):
        await pace.measure([RECORDS / "iberia-won.json"], pandemic_games=0)
