"""What a game of Legacy tells its players: briefings, named diseases, the Flock's route and a defeat."""

import pytest

from games.campaigns import ExitKind
from renderer.pandemic.legacy.text import details
from tests.support.discord_campaign import SHORT
from tests.support.legacy import LEGACY, Month, Scenario, after_results, player

NAMED = {"names": {"blue": "Harbour Cough"}}


def test_a_second_try_repeats_the_briefing_and_objectives_but_not_what_followed():
    retry = Month(Month(LEGACY.new_campaign(SHORT.encode())).agreed().ended(won=False).agreed().after())
    assert retry.account[:3] == [
        "January, second try.",
        "Briefing: Say hello.",
        "Objectives, 1 needed: Wave: Wave in 1 city.",
    ]
    assert not any("Twist" in line for line in retry.account)


def test_a_void_game_is_briefed_again_and_a_new_month_only_once():
    first = Month(after_results("W"))
    again = Month(first.agreed().after(ExitKind.VOID))
    stories = [fact["title"] for fact in again.log_events if fact["kind"] == "story"]
    assert stories and stories == [
        fact["title"] for fact in Month(after_results("W")).log_events if fact["kind"] == "story"
    ]


def test_the_flocks_route_at_set_up_begins_where_its_first_cube_lands():
    game = Month(after_results("W"))
    assert "Flock, in the coming turns: New York, London." in details(game.state, game.names)
    assert any(line.startswith("Flock: New York +1") for line in game.agreed().account)
    assert game.state.cities_with("flock", 1) == ["london"]


def test_a_named_disease_has_its_name_in_accounts_hints_and_briefings():
    hand = "paris essen milan london madrid"
    game = Scenario(
        player(hand=hand), marks=NAMED, cubes={"atlanta": {"blue": 2, "red": 1}}, stations=["atlanta"], infect="chicago"
    )
    view = LEGACY.view(game.position, 0)
    assert "Harbour Cough" in LEGACY.advice(view).reason
    assert "Cubes in Atlanta: 2 Harbour Cough, 1 red." in LEGACY.briefing(view, game.names)
    told = " ".join(game.play("treat blue; cure; end").account)
    assert "removed 1 Harbour Cough" in told and "cured Harbour Cough" in told and "now 1 Harbour Cough" in told
    assert "blue" not in told


@pytest.mark.parametrize("name", ["Paris", "Red", "2", "Parisian Flu", "-"])
def test_a_diseases_name_never_takes_over_another_word(name):
    cubes = {"chicago": {"blue": 1}, "paris": 1}
    game = Scenario(player(hand="remote-treatment"), marks={"names": {"blue": name}}, cubes=cubes)
    assert game.play("event remote chicago paris").cubes("blue") == {}


def test_the_question_after_a_game_opens_with_its_result():
    game = Scenario().ended(won=False)
    assert all(one.headline.startswith("the game is lost") for one in LEGACY.decisions(game.position, game.names))


def test_a_named_disease_is_offered_and_can_be_typed_by_its_name():
    game = Scenario(player(), marks=NAMED, cubes={"atlanta": {"blue": 2, "red": 1}})
    menu = LEGACY.menu(LEGACY.view(game.position, 0), "treat", game.names)
    assert [one.label for one in menu.choices] == ["Harbour Cough (blue)", "Red"]
    assert game.play("treat harbour cough; treat harbour cough").spelt == "treat blue"
    game.refuses("treat blue", "no Harbour Cough cube")
