"""Telling the computer teammate a plan, and what newcomers are told."""

import pytest

from tests.games.pandemic.test_teammate import its_actions
from tests.support import iberia
from tests.support.classic import PANDEMIC, Scenario, player


@pytest.mark.parametrize(
    ("line", "seat"),
    [
        ("plan Ben collects black", 1),
        ("plan Ben is collecting black cards", 1),
        ("plan collect Ben black", 1),
        ("plan I'm collecting black", 0),
        ("plan collect black", 0),
    ],
)
def test_a_collector_is_named_in_plain_words_for_no_action(line, seat):
    scenario = Scenario(player(), player()).play(line)
    assert (scenario.state.collecting, scenario.state.actions) == ({"black": seat}, 4)
    assert Scenario(player(), player()).play(scenario.spelt).state == scenario.state


def test_a_plan_can_be_set_out_of_turn_and_cleared_but_never_negated():
    scenario = iberia.Scenario(iberia.player(), iberia.player()).refuses("plan clear", "no plan")
    scenario.refuses("plan Ben is not collecting black", "not").play("plan protect madrid", by="Ben")
    assert (scenario.state.protecting, scenario.account) == ("madrid", ["Ben asked the team to protect Madrid."])
    assert not scenario.play("plan clear").state.protecting


@pytest.mark.parametrize("collector", ["Ana", "Ben"])
def test_the_computer_passes_a_card_towards_the_named_collector(collector):
    if collector == "Ana":
        hands = {"Ana": "osaka seoul", "Ben": "tokyo taipei manila"}
    else:
        hands = {"Ana": "tokyo taipei manila", "Ben": "osaka seoul"}
    told, untold = (Scenario(*(player("tokyo", hand) for hand in hands.values()), actions=1) for _ in range(2))
    its_actions(untold)
    its_actions(told.play(f"plan {collector} collects red"))
    assert ("tokyo" in untold.hand(collector), "tokyo" in told.hand(collector)) == (False, True)


def test_the_computer_treats_the_city_that_it_was_told_to_protect():
    told, untold = (Scenario(player(), player("tokyo"), actions=2, cubes={"miami": 3, "chicago": 2}) for _ in range(2))
    assert its_actions(untold)[0] == "drive miami"
    assert its_actions(told.play("plan protect chicago")) == ["drive chicago", "treat blue"]


def test_the_panel_explains_the_role_and_each_event_held():
    scenario = Scenario(player(hand="airlift paris"), player(hand="forecast"))
    told = " ".join(PANDEMIC.briefing(PANDEMIC.view(scenario.position, 0), scenario.names))
    assert told.startswith("You are the ") and "Move one pawn to any city." in told and "Forecast" not in told
