from math import dist

import pytest

from games.pandemic.classic.state import State as WorldState
from games.pandemic.iberia.state import State as IberiaState
from games.pandemic.odds.outlook import CityOdds, Outlook
from games.pandemic.position import View
from games.pandemic.state import Player
from games.refusals import Refusal
from renderer.pandemic.odds import percent
from renderer.registry import RENDERERS, draw
from renderer.shapes import Text

NAMES = ["Ana", "Ben"]


class Table:
    def __init__(self, game, kind):
        self.game, self.renderer, self.cities = game, RENDERERS[game], list(kind.box.cities)
        self.view = View(kind([Player([], "scientist", "madrid"), Player([])], 4, turn=1, outbreaks=5), None, 40, ())

    def outlook(self, *chances):
        """For each city in turn: infection, outbreak and chain."""
        return Outlook(0.25, 12, tuple(CityOdds(city, *odds) for city, odds in zip(self.cities, chances, strict=False)))

    def badges(self, outlook):
        """What is written on each badge, under the city that it is nearest to."""
        base_map = self.renderer.base_map()
        return {
            min(self.cities, key=lambda city: dist(base_map.city_at[city], (x, y))): words
            for piece, x, y in self.renderer.scene(self.view, NAMES, outlook).pieces
            if (words := [shape.text for shape in piece if isinstance(shape, Text)])
            if words[0].endswith("%") and len(piece) > 1 and y < base_map.backdrop.size[1]
        }

    def text(self, outlook):
        return " ".join(self.renderer.text(self.view, NAMES, outlook))


@pytest.fixture(params=[("pandemic", WorldState), ("iberia", IberiaState)], ids=["pandemic", "iberia"])
def table(request):
    return Table(*request.param)


def test_each_chance_is_nearest_to_its_own_city_even_when_all_have_one(table):
    outlook = table.outlook(*(((90 - rank) / 100, 0, 0) for rank in range(48)))
    assert table.badges(outlook) == {odds.city: [percent(odds.infected)] for odds in outlook.cities}


def test_a_crowd_of_small_chances_is_left_out_and_said_to_be_but_a_danger_among_them_is_not(table):
    outlook = table.outlook((0.5, 0.02, 1), *[(0.05, 0.002, 1)] * 46, (0.05, 0.05, 3))
    assert table.badges(outlook) == {table.cities[0]: ["50%", "2%"], table.cities[47]: ["5%", "5% ×3"]}
    assert "46 cities that could be infected, at 5% or less" in table.text(outlook)
    assert "46 cities that could break out, at 1% or less" in table.text(outlook)
    assert "(5%, chain of up to 3)" in table.text(outlook)


def test_a_few_small_chances_are_all_shown(table):
    outlook = table.outlook(*[(0.03, 0, 0)] * 9)
    assert len(table.badges(outlook)) == 9 and "Not shown" not in table.text(outlook)


def test_the_worst_odds_fit_the_picture_and_its_alt_text(table):
    outlook = table.outlook(*[(0.999, 0.55, 3)] * 48)
    scene = table.renderer.scene(table.view, NAMES, outlook)
    for piece, x, y in scene.pieces:
        for left, top, right, bottom in (shape.bounds for shape in piece):
            assert min(x + left, y + top) > -6 and x + right < scene.backdrop.size[0] + 6 and y + bottom < scene.height
    alt_text = draw(table.game, table.view, NAMES, outlook).alt_text
    assert len(alt_text) <= 1024 and "25%" in alt_text and "12 turns left" in alt_text


def test_the_picture_leads_with_defeat_and_says_when_it_is_an_estimate(table):
    outlook = table.outlook((0, 1, 1))._replace(defeat=0.3, outbreak=1, exact=False)
    scene = table.renderer.scene(table.view, NAMES, outlook)
    written = {shape.text for piece, _, _ in scene.pieces for shape in piece if isinstance(shape, Text)}
    assert {"Defeat: about 30%", "Outbreak: 100%"} <= written
    assert table.badges(outlook) == {table.cities[0]: ["0%", "100%"]}
    assert table.text(outlook).startswith("Chance of losing before the next player acts: about 30%.")


def test_a_turn_with_no_infection_has_a_picture(table):
    assert "No city can be infected" in draw(table.game, table.view, NAMES, table.outlook()).alt_text


def test_the_odds_cannot_be_asked_for_by_name(table):
    assert "%" not in draw(table.game, table.view, NAMES, "odds").alt_text
    with pytest.raises(Refusal):
        table.renderer.subjects.find("odds")


def test_only_a_certainty_reads_as_one():
    assert list(map(percent, [0, 0.004, 0.5, 0.996, 1])) == ["0%", "<1%", "50%", ">99%", "100%"]
