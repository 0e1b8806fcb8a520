import re
from functools import cache
from io import BytesIO
from itertools import combinations
from math import dist
from random import Random

import pytest
from PIL import Image, ImageChops

from games.rail.hexes import EDGES
from games.rail.map_state import cities
from games.rail.pictures import CityOption, CityPicker, HexPicker, RunPreview, TileOption, TileSheet
from games.rail.random_player import random_action
from games.rail.rules import perform
from games.rail.setup import set_up
from games.rail.shares import Shares
from games.rail.state import Company, RanRoute, Stage
from games.rail.tiles import BROAD, DUAL, FIRST_STOP, METRE, rotations
from games.rail.titles.g1858.title import TITLE
from renderer.compose import Backdrop, Scene, paint
from renderer.rail import artwork
from renderer.rail.close_up import framing
from renderer.rail.colours import BLACK, CHANGE, CHOICE, GROUNDS, KEPT, ROUTES, WHITE, company_colour, map_palette
from renderer.rail.geometry import MIDDLES, ORIGIN, shape_of, stretch, towards
from renderer.rail.map_layers import loose_tile
from renderer.rail.routes import paths_of
from renderer.rail.tile_layout import layout
from renderer.rail.tile_sheet import MOST_ZOOM
from renderer.rail.whole_map_layout import whole_map_layout
from renderer.registry import RENDERERS, draw
from renderer.shapes import Box, Text
from tests.support.reference import position_after

BOARD, COMPANIES, PRIVATES = TITLE.board, TITLE.companies, TITLE.privates
SITES, TILES, SHAPE, LENS = BOARD.hexes, BOARD.tile_set.tiles, shape_of(BOARD), whole_map_layout(TITLE).lens
RENDERER = RENDERERS["1858"]
NAMES = ["Ana", "Ben", "Cho", "Dev", "Eve", "Flo"]
ODD_NAMES = ["W" * 32, "🎲" * 32, "\u200b", "山田太郎" * 8, "W " * 15 + "WW", "x"]
OWN_SUBJECTS = ("", "tiles", *SITES, *COMPANIES, *PRIVATES)


def opening(players=4):
    return set_up(TITLE, players, {"opening": "auction", "runs": "free"}, 1)


@cache
def played(players):
    """The opening, the start of each phase, and wherever the game has got to after long enough."""
    state, source = opening(players), Random(players)
    kept = {2: state.copy()}
    while state.stage != Stage.OVER and state.actions < 700:
        perform(state, random_action(state, source))
        if state.phase not in kept:
            kept[state.phase] = state.copy()
    return (*kept.values(), state)


def with_tiles(**tiles):
    state = opening()
    state.tiles = {hex: rotations(TILES[name])[rotation] for hex, (name, rotation) in tiles.items()}
    return state


def start(state, symbol, *stations):
    state.companies[symbol] = Company(symbol, Shares((2,) + (0,) * (state.players - 1), 0, 3), stations=stations)
    state.market = state.market.with_marker(symbol, state.title.market.cell_priced(100))
    return state


def opened(png):
    return Image.open(BytesIO(png)).convert("RGB")


def picture(state, subject=""):
    return opened(draw("1858", state, NAMES[: state.players], subject).png)


def words(state, subject=""):
    return RENDERER.text(state, NAMES[: state.players], subject)


def line_for(state, hex):
    return next(line for line in words(state) if re.match(f"{hex}[ :]", line))


def pixel(image, at):
    return image.getpixel((round(at[0]), round(at[1])))


def colours_in(image, hex):
    x, y = LENS.at(hex)
    return {colour for _, colour in image.crop((x - 32, y - 54, x + 32, y + 54)).getcolors()}


def badges(pieces):
    """Each picker's number, and where it is."""
    numbered = (one for one in pieces if isinstance(one[0][0], Box) and one[0][0].fill == CHOICE)
    return {int(piece[1].text): (x, y) for piece, x, y in numbered}


def numbered_lines(state, subject):
    return {int(found[1]): line for line in words(state, subject) if (found := re.match(r"(\d+)\. ", line))}


def assert_print_fits(scene):
    for piece, x, y in scene.pieces:
        for left, top, right, bottom in (shape.bounds for shape in piece if isinstance(shape, Text)):
            assert x + left >= 0 and x + right <= scene.backdrop.size[0], piece
            assert y + top >= 0 and y + bottom <= scene.height, piece


@pytest.mark.parametrize("players", [2, 4, 6])
def test_every_subject_can_be_shown_at_every_stage_whatever_the_names(players):
    names, stages = ODD_NAMES[:players], played(players)
    for number, state in enumerate(stages):
        for subject in ("", "tiles", *COMPANIES, *OWN_SUBJECTS[number :: len(stages)]):
            assert_print_fits(RENDERER.scene(state, names, subject))
            assert 0 < len(RENDERER.alt_text(state, names, subject)) < 1024
            assert all(RENDERER.text(state, names, subject))
    for subject in ("", *RENDERER.main_subjects[1:], "H11", "M&V", *list(stages[-1].companies)[:1]):
        assert len(draw("1858", stages[-1], names, subject).png) < 500_000


@pytest.mark.parametrize(
    ("typed", "subject"),
    [("board", "map"), ("prices", "market"), ("g8", "G8"), ("cordoba", "G18"), ("m&a", "M&A"), ("northern", "N")],
)
def test_a_subject_is_found_by_name(typed, subject):
    assert RENDERER.subjects.find(typed) == subject


def test_every_subject_is_found_by_its_own_word():
    assert all(RENDERER.subjects.find(subject) == subject for subject in RENDERER.subjects)
    assert set(RENDERER.subjects) == {*RENDERER.main_subjects, *OWN_SUBJECTS[1:]}


@pytest.mark.parametrize("colour", ["yellow", "green", "brown", "grey"])
def test_every_tile_in_every_rotation_shows_each_exit_in_its_gauge(colour):
    blank = Backdrop((132, 1), (), WHITE, map_palette(TITLE))
    for tile in (turned for one in TILES.values() if one.colour == colour for turned in rotations(one)):
        image = opened(paint(Scene(blank, 116, loose_tile(BOARD, tile, (66, 58)))))
        for edge in set(EDGES) - tile.exits:
            x, y = towards(MIDDLES[edge], ORIGIN, 0.05)
            assert sum(pixel(image, (66 + x, 58 + y))) > 300, (tile.name, tile.rotation, edge)
        for path, line in layout(SHAPE, tile).lines.items():
            if path.edge < FIRST_STOP:
                along = (stretch(line, gone, gone + 1)[0] for gone in (1, 4, 6, 8))
                light = {sum(pixel(image, (66 + x, 58 + y))) > 380 for x, y in along}
                wanted = {BROAD: {False}, METRE: {False, True}, DUAL: {True}}[path.gauge]
                assert light == wanted or len(tile.cities) > 1, (tile.name, tile.rotation, path)


def test_each_of_two_towns_is_clear_of_the_others_track():
    for tile in (turned for one in TILES.values() if one.towns == 2 for turned in rotations(one)):
        for number, town in layout(SHAPE, tile).stops.items():
            others = [line for path, line in layout(SHAPE, tile).lines.items() if FIRST_STOP + number not in path[:2]]
            assert min(dist(town, point) for line in others for point in line) > 20, tile.name


def test_a_tile_changes_its_own_hex_and_no_other():
    bare, laid = opening(), with_tiles(J11=("79", 2))
    left, top, right, bottom = ImageChops.difference(picture(bare), picture(laid)).getbbox()
    x, y = LENS.at("J11")
    assert max(x - left, right - x) < 70 and max(y - top, bottom - y) < 62
    assert {GROUNDS["yellow"], BLACK, WHITE} <= colours_in(picture(laid), "J11")
    assert line_for(laid, "J11") == "J11: yellow tile 79; metre se-nw"


def test_each_company_has_its_own_colour_in_its_own_city():
    state = opening()
    places = [("H11", 0), ("H11", 2), ("H11", 4), *((hex, 0) for hex in ["B5", "C2", "G8", "L7", "O8"])]
    for symbol, place in zip(COMPANIES, places, strict=True):
        start(state, symbol, place)
    image = picture(state)
    for symbol, (hex, stop) in zip(COMPANIES, places, strict=True):
        x, y = LENS.at(hex, layout(SHAPE, state.tile_at(hex)).stops[stop])
        assert pixel(image, (x, y + 13)) == company_colour(TITLE, symbol)
    assert "north city 40 [AVT; reserved for M&V], broad nw" in line_for(state, "H11")


def test_a_privates_claims_last_as_long_as_they_bind():
    def claims():
        stubs = [piece for piece, *at in RENDERER.scene(state, NAMES).pieces if tuple(at) == LENS.at("K8")]
        return KEPT in colours_in(picture(state), "K8"), artwork.stub(SHAPE, 1) in stubs

    state = opening()
    assert claims() == (True, True) and "kept for M&Z (first tile must run ne sw)" in line_for(state, "K8")
    start(state, "N").owners["M&Z"] = "N"
    assert claims() == (True, False) and line_for(state, "K8").endswith("kept for M&Z")
    state.closed = ("M&Z",)
    assert claims() == (False, False) and "M&Z" not in "".join(words(state))


def test_what_was_just_built_is_marked():
    state = with_tiles(J11=("9", 0), J13=("9", 0))
    state.built = ("J11",)
    image = picture(state)
    assert [pixel(image, LENS.at(hex, (-62, 0))) == CHANGE for hex in ("J11", "J13")] == [True, False]
    assert "Last built: J11." in words(state)


def test_france_shows_the_value_of_the_phase():
    state = opening()
    state.phase = 5
    assert (artwork.value(50, 21), *LENS.at("K2", (0, -8))) in RENDERER.scene(state, NAMES).pieces
    assert "worth 50" in line_for(state, "K2")
    ((x, y),) = whole_map_layout(TITLE).off_boards
    assert x > LENS.at("P5")[0] and y < LENS.at("K2")[1]  # its values are in the corner beside it


def test_the_text_names_every_hex():
    for state in (opening(), played(4)[-1]):
        assert set(SITES) <= set(re.findall(r"\b[A-P]\d+\b", " ".join(words(state))))


def test_a_route_colours_its_own_branch_of_a_junction_laid_since():
    state = with_tiles(I14=("83", 2), J15=("4", 2))
    state.last_runs["N"] = (RanRoute("4H", 60, ("H11", "H13", "I14", "J15"), (("H11", 4), ("H13", 0), ("J15", 0))),)
    assert ROUTES[0] not in colours_in(picture(state), "I14")
    state.last_runner = "N"
    image = picture(state)
    beside_track = {edge: towards(ORIGIN, MIDDLES[edge], 0.7) for edge in state.tiles["I14"].exits}
    banded = {edge for edge, (x, y) in beside_track.items() if pixel(image, LENS.at("I14", (x, y + 14))) == ROUTES[0]}
    assert banded == {2, 5} < set(beside_track)
    assert "4H P60: Madrid, Aranjuez, Albacete (H11 H13 I14 J15)" in words(state)


@pytest.mark.parametrize(
    ("tile", "hexes", "paths"),
    [
        ("71", "H19 H17", 1),
        ("71", "H19 H17 H17", 2),
        ("71", "H17 H17", 1),
        ("71", "H19 H17 H17 I16", 3),
        ("X5", "H19 H17 H17 I16", 2),
    ],
)
def test_a_route_between_two_towns_of_one_tile(tile, hexes, paths):
    route = RanRoute("2M", 0, tuple(hexes.split()), ())
    assert len({path for hex, path in paths_of(with_tiles(H17=(tile, 0)), route) if hex == "H17"}) == paths


def test_a_route_takes_one_curve_of_two_that_share_a_side():
    route = RanRoute("2H", 0, ("E20", "F21", "F19"), ())
    assert [path[:2] for hex, path in paths_of(opening(), route) if hex == "F21"] == [(2, 3)]


def test_a_preview_shows_each_train_in_its_own_colour():
    routes = (
        RanRoute("2H", 50, ("H11", "H13"), (("H11", 4), ("H13", 0))),
        RanRoute("2H", 70, ("A14", "A16"), (("A14", 0), ("A16", 0))),
    )
    window = RENDERER.scene(opening(), NAMES, RunPreview(routes)).windows[0]
    shown = picture(opening(), RunPreview(routes)).crop((0, 0, window.size[0], window.size[1])).getcolors()
    assert set(ROUTES[:2]) <= {colour for count, colour in shown if count > 300}
    assert "P120" in words(opening(), RunPreview(routes))[0]
    assert picture(opening(), RunPreview(()))


@pytest.mark.parametrize("hexes", [("A12",), ("P7", "O8"), ("F1", "F21"), ("G8", "G10", "H9"), tuple(SITES)], ids=len)
def test_each_number_is_in_sight_and_in_the_hex_that_the_text_gives(hexes):
    state, (lens, _) = played(4)[-1], framing(BOARD, hexes)
    (window,) = RENDERER.scene(state, NAMES, HexPicker(hexes)).windows
    numbers, listed = badges(window.pieces), numbered_lines(state, HexPicker(hexes))
    assert len(numbers) == len(listed) == len(hexes)
    for number, (x, y) in numbers.items():
        assert listed[number].split()[1].rstrip(":") == min(SITES, key=lambda hex: dist(lens.at(hex), (x, y)))
        assert 30 < x < window.size[0] - 30 and 30 < y < window.size[1] - 30
    assert len(RENDERER.alt_text(state, NAMES, HexPicker(hexes))) < 1024


def test_every_city_can_be_numbered_at_once():
    state = opening()
    picker = CityPicker(tuple(CityOption(place, 120, 110) for place in cities(state)))
    scene, listed = RENDERER.scene(state, NAMES, picker), numbered_lines(state, picker)
    numbers, (lens, _) = badges(scene.windows[0].pieces), framing(BOARD, [hex for hex, _ in cities(state)])
    assert set(numbers) == set(badges(scene.pieces)) == set(listed) == set(range(1, len(picker.options) + 1))
    for number, at in numbers.items():
        assert f"({min(SITES, key=lambda hex: dist(lens.at(hex), at))}): P120, best run +110" in listed[number]
    assert all(max(abs(x - u), abs(y - v)) > 60 for (x, y), (u, v) in combinations(numbers.values(), 2))
    assert_print_fits(scene)


@pytest.mark.parametrize("count", [1, 2, 5, 16, 30, 60])
def test_each_number_on_a_sheet_is_over_the_tile_that_the_text_gives(count):
    state = opening()
    tiles = BOARD.tile_set.fitting(SITES["F9"], state.tile_at("F9")) * 2
    sheet = TileSheet(
        "F9", tuple(TileOption(tiles[at].name, tiles[at].rotation, 140, (None, -120, 0)[at % 3]) for at in range(count))
    )
    scene, listed = RENDERER.scene(state, NAMES, sheet), numbered_lines(state, sheet)
    assert len(badges(scene.pieces)) == len(listed) == count
    for number, at in badges(scene.pieces).items():
        window, tile = min(scene.windows, key=lambda window: dist(window.corner, at)), tiles[number - 1]
        tracks = [artwork.enlarged(artwork.track(SHAPE, tile), scale) for scale in (1, 1.25, 1.5, 2, 3)]
        assert any(piece in tracks for piece, *_ in window.pieces)
        assert f"(tile {tile.name}): P140" in listed[number]
        assert ("best run" in listed[number]) == (number % 3 != 1)
    assert_print_fits(scene)
    drawn = draw("1858", state, NAMES, sheet)
    assert len(drawn.png) < 500_000 and len(drawn.alt_text) < 1024


def test_a_sheet_keeps_the_stations_and_leaves_the_position_alone():
    state = start(with_tiles(H11=("X7", 0)), "TBF", ("H11", 4))
    before = state.copy()
    tile = BOARD.tile_set.fitting(SITES["H11"], state.tiles["H11"])[0]
    sheet = TileSheet("H11", (TileOption(tile.name, tile.rotation, 0, None),))
    common = {colour for count, colour in picture(state, sheet).getcolors() if count > 2000 / MOST_ZOOM**2}
    assert company_colour(TITLE, "TBF") in common
    assert state == before


def test_the_box_counts_what_is_on_the_map():
    state = with_tiles(H11=("X7", 0), G8=("15", 0))
    listed = "\n".join(words(state, "tiles"))
    assert all(line in listed for line in ("Tile X7 (M), none left", "Tile 15, 3 left", "Tile 57, unlimited"))
    assert ImageChops.difference(picture(state, "tiles"), picture(opening(), "tiles")).getbbox()


@pytest.mark.parametrize(("game", "last"), [(1, 606), (2, 817)])
def test_a_real_games_routes_are_unbroken_on_the_map(shared, game, last):
    state = position_after(shared, game, last)
    for route in (route for routes in state.last_runs.values() for route in routes):
        crossed = sum(end < 6 for _, path in set(paths_of(state, route)) for end in path[:2])
        assert crossed == 2 * sum(one != other for one, other in zip(route.hexes, route.hexes[1:], strict=False))
    assert len(draw("1858", state, NAMES[:4]).png) < 500_000
