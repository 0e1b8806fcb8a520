"""The scripts of the guided games, and how a learner's move is judged."""

import pytest

from games.refusals import Refusal
from games.registry import GAMES
from games.tutorial import LEARNER, GuidedGame


def at(name, moves):
    game = GAMES[name]
    return GuidedGame(game, [step.moves for step in game.tutorial.steps].index(moves))


@pytest.mark.parametrize(("name", "city"), [("pandemic", "Istanbul"), ("iberia", "Barcelona")])
def test_the_deal_brings_one_epidemic_and_then_one_outbreak_where_the_text_says(name, city):
    guided, told = GuidedGame(GAMES[name]), []
    while step := guided.step:
        before, guided = guided, guided.after(step.moves) if step.seat == LEARNER else guided.skipped()
        assert guided.number == before.number + 1
        told.append(" ".join(line.text for line in guided.narration(before.number)))
    (epidemic,) = [number for number, text in enumerate(told) if f"Epidemic in {city}" in text]
    assert [number for number, text in enumerate(told) if "Outbreak" in text] == [epidemic + 1]
    assert f"Outbreak 1 of 8 in {city}" in told[epidemic + 1]


def test_another_way_to_the_same_result_counts():
    guided = at("iberia", "ship porto")
    assert guided.after("carriage porto") == guided.skipped()


def test_reaching_the_right_place_with_the_wrong_card_does_not():
    with pytest.raises(Refusal, match="took it back"):
        at("iberia", "purify 8 with madrid").after("purify 8 with lisboa")
