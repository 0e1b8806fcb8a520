"""What a phone must be able to show: the stock sheet's figures, the earnings, and the map of an operating turn."""

import pytest

from games.rail.earnings_history import EarningsByRound
from games.rail.figures import Earned
from games.rail.map_state import cities
from games.rail.pictures import REACH, CityOption, CityPicker, HexPicker
from games.rail.setup import set_up
from games.rail.state import Asked, Stage
from games.rail.titles.registry import TITLES
from games.registry import GAMES
from renderer.rail.close_up import framing
from renderer.rail.colours import CHOICE
from renderer.rail.reach_map import RULER, SURROUND, ReachMap
from renderer.rail.style import Style
from renderer.registry import RENDERERS
from renderer.shapes import Box, Text
from renderer.typography import width
from tests.games.rail.test_figures import positions
from tests.renderer.rail.test_map import NAMES, ODD_NAMES, assert_print_fits
from tests.renderer.rail.test_tables import assert_legible, crowded, holdings, middle_game, row_of
from tests.support.rail import made_to_order

GAMES_SEEN = ["1858/real/real-2", "1830/real/real-1"]


def texts(pieces):
    return [shape for piece, *_ in pieces for shape in piece if isinstance(shape, Text)]


def test_the_stock_sheet_has_each_figure_in_its_place():
    table = made_to_order(cash=(50, 60, 70), N=(100, 0, (3, 2, 0), "H11", "2H")).put("H13", "4", 0)
    while (state := table.state).stage != Stage.STOCK:
        table.play({Asked.RUN: "run best", Asked.DIVIDEND: "withhold"}.get(state.asked, "pass"))
    scene, price, run = holdings.scene(state, NAMES[:3]), state.price("N"), state.companies["N"].earned
    assert run > 0
    assert row_of(scene, "Last run")[1:] == row_of(scene, "Best run now")[1:] == [str(run)]
    assert row_of(scene, "Yield")[1:] == [f"{round(100 * (run // 5) / price)}%"]
    assert row_of(scene, "Ben") == ["Ben", "2!"]
    words = "\n".join(holdings.text(state, NAMES[:3]))
    assert f"Ben: cash P60, liquidity P{60 + 2 * price}" in words
    assert f"Ran {run} withheld." in words and "Could be dumped: N on Ben." in words
    assert "Next train: 2H P100, 5 left." in words
    state.warns = False
    assert row_of(holdings.scene(state, NAMES[:3]), "Ben") == ["Ben", "2"]


def test_a_long_history_of_earnings_is_legible_and_totals_every_round():
    state, renderer = crowded(), RENDERERS["1858"]
    earned = tuple((symbol, Earned(1230, "half")) for symbol in state.companies)
    history = EarningsByRound(tuple((f"OR {at}.2", earned) for at in range(60)))
    scene = renderer.scene(state, ODD_NAMES, history)
    assert_legible(scene)
    assert row_of(scene, "Total")[1:] == ["73800"] * 8 and row_of(scene, "OR 59.2")[1:] == ["1230"] * 8
    assert "No company has operated yet." in renderer.text(middle_game(), NAMES[:3], "earnings")


@pytest.mark.parametrize("name", GAMES_SEEN)
def test_an_operating_turn_shows_all_that_is_in_reach_with_values_and_coordinates_in_large_print(shared, name):
    turns = [state for state in positions(shared, name) if state.asked == Asked.TRACK]
    for state in turns[:: len(turns) // 6]:
        title, names = state.title, ODD_NAMES[: state.players]
        assert GAMES[title.name].picture(state) == REACH
        hexes = ReachMap(state, names, Style()).hexes
        lens, (wide, high) = framing(title.board, hexes, SURROUND, RULER)
        scene = RENDERERS[title.name].scene(state, names, REACH)
        assert_print_fits(scene)
        large = {text.text for text in texts(scene.windows[0].pieces) if text.size * lens.zoom >= 39}
        for hex in hexes:
            x, y = (at * lens.zoom for at in lens.at(hex))
            assert RULER + 40 < x < wide * lens.zoom - 40 and RULER + 40 < y < high * lens.zoom - 40
            assert {hex[0], hex[1:]} <= large
            assert {str(value) for city in state.tile_at(hex).cities[:1] if (value := city.value)} <= large


@pytest.mark.parametrize("name", GAMES_SEEN)
def test_a_close_up_numbers_its_tiles(shared, name):
    state = positions(shared, name)[-1]
    for hex in list(state.tiles)[::9]:
        (window,) = RENDERERS[state.title.name].scene(state, NAMES[: state.players], hex).windows
        assert f"#{state.tiles[hex].name}" in [text.text for text in texts(window.pieces)]


@pytest.mark.parametrize("title", TITLES.values(), ids=list(TITLES))
def test_no_badge_covers_a_terrain_cost(title):
    state = set_up(title, 4, {}, 1)
    costly = tuple(hex for hex in title.board.hexes if state.tile_at(hex).terrain_cost)
    places = tuple(CityOption(place, 40, 0) for place in cities(state) if place[0] in costly)
    for picker in (HexPicker(costly), CityPicker(places)):
        (window,) = RENDERERS[title.name].scene(state, NAMES[:4], picker).windows
        shapes = [(shape, x, y) for piece, x, y in window.pieces for shape in piece]
        badges = [
            (x, y, shape.bounds[2] - 3) for shape, x, y in shapes if isinstance(shape, Box) and shape.fill == CHOICE
        ]
        costs = [one for one in shapes if isinstance(one[0], Text) and one[0].text.isdigit() and one[0].align == "l"]
        assert len(costs) >= len(badges) / 2
        for cost, x, y in costs:
            left, right = x + cost.x, x + cost.x + width(cost.text, cost.size, True)
            covering = [
                (u, v) for u, v, half in badges if left - half < u < right + half and abs(v - y) < half + cost.size / 3
            ]
            assert not covering, (type(picker), cost.text, x, y)
