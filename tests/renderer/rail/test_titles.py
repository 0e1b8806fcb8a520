"""The pictures of 1830, 1889 and 18Chesapeake."""

import re
from functools import cache
from itertools import combinations
from math import dist
from random import Random

import pytest

from games.options import with_defaults
from games.playout import playout
from games.rail.actions import Bid
from games.rail.building import fitting
from games.rail.hexes import EDGES
from games.rail.map_state import cities
from games.rail.pictures import CityOption, CityPicker, HexPicker, TileOption, TileSheet
from games.rail.rules import perform
from games.rail.setup import set_up
from games.rail.shares import Shares
from games.rail.state import Company, RanRoute, Stage
from games.rail.tiles import FIRST_STOP, rotations
from games.rail.titles.g18chesapeake.title import TITLE as CHESAPEAKE
from games.rail.titles.g1830.title import TITLE as T1830
from games.rail.titles.g1889.title import TITLE as T1889
from games.registry import GAMES
from renderer.compose import Backdrop, Scene, paint
from renderer.rail.close_up import framing
from renderer.rail.colours import GROUNDS, KEPT, WHITE, company_colour, map_palette
from renderer.rail.geometry import ORIGIN, shape_of, towards
from renderer.rail.map_layers import ground_of, loose_tile
from renderer.rail.routes import paths_of
from renderer.rail.tables.sheet import ZONES
from renderer.rail.tile_layout import layout
from renderer.rail.whole_map_layout import whole_map_layout
from renderer.registry import RENDERERS, draw
from tests.renderer.rail.test_map import NAMES, ODD_NAMES, assert_print_fits, badges, opened, pixel
from tests.renderer.rail.test_tables import assert_legible, lettering, row_of

every_title = pytest.mark.parametrize("title", [T1830, T1889, CHESAPEAKE], ids=lambda title: title.name)
SHEETS = ("market", "companies", "privates", "trains", "wealth")


def renderer(title):
    return RENDERERS[title.name]


def opening(title, players=4, **options):
    return set_up(title, players, options, 1)


@cache
def played(title, players):
    """The auction at its busiest, the start of each phase, and the end of a random game."""
    game = GAMES[title.name]
    options, preferences = with_defaults(game.options, {}), [with_defaults(game.preferences, {})] * players
    states = [outcome.position for _, outcome in playout(game, options, preferences, Random(players))]
    phases = {state.phase: state for state in reversed(states)}
    return max(states, key=lambda state: len(state.bids)), *phases.values(), states[-1]


def scene(state, subject=""):
    return renderer(state.title).scene(state, NAMES[: state.players], subject)


def words(state, subject=""):
    return renderer(state.title).text(state, NAMES[: state.players], subject)


def picture(state, subject=""):
    return opened(paint(scene(state, subject)))


def line_for(state, hex):
    return next(line for line in words(state) if re.match(f"{hex}[ :]", line))


def start(state, symbol, cell, held=(2, 0, 0, 0), **rest):
    state.stage, state.cycle, state.turn.step = Stage.STOCK, 1, "stock"
    state.companies[symbol] = Company(symbol, Shares(held, 0, 10 - sum(held)), par=100, **rest)
    state.market = state.market.with_marker(symbol, state.title.market.cells[cell])


def every_tile(title):
    board = title.board
    return [*board.printed.values(), *(turned for one in board.tile_set.tiles.values() for turned in rotations(one))]


@every_title
@pytest.mark.parametrize("players", [2, 6])
def test_every_subject_can_be_shown_at_every_stage_whatever_the_names(title, players):
    names, stages, drawing = ODD_NAMES[:players], played(title, players), renderer(title)
    others = [subject for subject in drawing.subjects if subject not in SHEETS]
    for number, state in enumerate(stages):
        for subject in (*SHEETS, "", *others[number :: len(stages)]):
            (assert_legible if subject in SHEETS else assert_print_fits)(drawing.scene(state, names, subject))
            assert 0 < len(drawing.alt_text(state, names, subject)) < 1024
            assert drawing.text(state, names, subject)
    for subject in drawing.main_subjects:
        assert len(draw(title.name, stages[-1], names, subject).png) < 500_000


@every_title
def test_every_subject_is_found_by_its_own_word_and_the_text_names_every_hex(title):
    assert all(renderer(title).subjects.find(subject) == subject for subject in renderer(title).subjects)
    assert set(title.board.hexes) <= set(re.findall(r"\b[A-L]\d+\b", " ".join(words(opening(title)))))


@every_title
def test_a_titles_variants_share_their_backdrops(title):
    for subject in ("", "market", "tiles"):
        assert scene(opening(title, 2), subject).backdrop is scene(opening(title, 5), subject).backdrop


def test_a_symbol_that_a_company_shares_with_a_private_means_the_company():
    find, state = renderer(T1889).subjects.find, opening(T1889)
    assert words(state, find("tr"))[0] == "Tosa Electric Railway (TR)"
    assert words(state, find("tr private"))[0] == words(state, find("Takamatsu E-Railroad"))[0]
    assert words(opening(T1889, 2), "UTF")[1] == "It is not in this game."


@every_title
def test_every_tile_in_every_rotation_shows_track_at_its_exits_and_at_no_other_side(title):
    blank, shape = Backdrop((132, 1), (), WHITE, map_palette(title)), shape_of(title.board)
    for tile in every_tile(title):
        image = opened(paint(Scene(blank, 132, loose_tile(title.board, tile, (66, 66)))))
        spots = {edge: [towards(shape.middles[edge], ORIGIN, share) for share in (0.02, 0.08)] for edge in EDGES}
        dark = {edge for edge in EDGES if all(sum(pixel(image, (66 + x, 66 + y))) < 100 for x, y in spots[edge])}
        assert dark == tile.exits, (tile.name, tile.rotation)


@every_title
def test_each_edge_faces_the_hex_beyond_it(title):
    shape = shape_of(title.board)
    for hex, around in title.board.beyond.items():
        for edge, other in enumerate(around):
            (x, y), (across, down) = shape.centre(hex), shape.middles[edge]
            assert not other or shape.centre(other) == (x + 2 * across, y + 2 * down)


@every_title
def test_each_city_is_clear_of_other_cities_and_of_track_that_passes_it(title):
    for tile in every_tile(title):
        lines, _, slots, radius = layout(shape_of(title.board), tile)
        for one, other in combinations(slots.values(), 2):
            assert min(dist(a, b) for a in one for b in other) >= 2 * radius, (tile.name, tile.rotation)
        for number, spaces in slots.items():
            passing = [point for path, line in lines.items() if path.to != FIRST_STOP + number for point in line]
            assert all(dist(at, point) > radius + 4 for at in spaces for point in passing), (tile.name, tile.rotation)


@every_title
def test_a_home_is_named_until_its_station_stands_there_in_the_companys_colour(title):
    state, lens = opening(title), whole_map_layout(title).lens
    for symbol, spec in title.companies.items():
        assert f"reserved for {symbol}" in line_for(state, spec.home)
        start(state, symbol, (0, 5), stations=((spec.home, spec.home_stop or 0),))
    image = picture(state)
    for symbol, spec in title.companies.items():
        x, y = layout(lens.shape, state.tile_at(spec.home)).slots[spec.home_stop or 0][0]
        shown = pixel(image, lens.at(spec.home, (x, y + 13)))
        assert dist(shown, company_colour(title, symbol)) < 12 and "reserved" not in line_for(state, spec.home)


def test_a_private_blocks_its_hex_until_a_company_buys_it_and_marks_it_until_its_tile_is_laid():
    state = opening(T1830)
    assert ground_of(state, "B20") == KEPT and "blocked by CS" in line_for(state, "B20")
    start(state, "PRR", (0, 6))
    state.owners["CS"] = "PRR"
    assert ground_of(state, "B20") == GROUNDS["empty"]
    assert line_for(state, "B20") == "B20 Burlington: town; a tile can be laid with CS"
    assert "extra yellow tile in B20" in " ".join(words(state, "CS")) and "Blocks" not in " ".join(words(state, "CS"))
    state.used_powers = ("CS",)
    assert "CS" not in line_for(state, "B20") and "extra" not in " ".join(words(state, "CS"))


def test_an_off_board_shows_its_value_now_later_and_to_a_diesel():
    state = opening(T1889)
    assert "Imabari pays 30, later 60, or 100 to a diesel." in words(state)[1]
    state.phase = 5
    zoom, printed = whole_map_layout(state.title).lens.zoom, lettering(scene(state))
    shown = {text.text: text.bold for text, box in printed if text.size * zoom >= 29.5 and box[2] * zoom < 550}
    assert (shown["30"], shown["60"], shown["D 100"]) == (False, True, False)
    assert "worth 60" in line_for(state, "F1")


@pytest.mark.parametrize(("stops", "ends"), [((), {(1, 4)}), ((("H12", 0),), {(1, 10), (4, 10)})])
def test_a_route_goes_through_altoona_or_round_it(stops, ends):
    route = RanRoute("3", 0, ("H10", "H12", "H14"), stops)
    assert {path[:2] for hex, path in paths_of(opening(T1830), route) if hex == "H12"} == ends


@every_title
def test_the_market_shows_every_cell_once(title):
    prices = [text.text for text, _ in lettering(scene(opening(title), "market")) if text.text.isdigit()]
    assert sorted(map(int, prices)) == sorted(cell.price for cell in title.market.cells.values())


def test_markers_pile_up_in_their_own_cell_and_not_in_another_of_the_same_price():
    state = opening(T1830)
    for symbol, cell in {"PRR": (7, 4), "B&O": (7, 4), "NYC": (5, 3)}.items():
        start(state, symbol, cell)
    boxes = {}
    for text, box in lettering(scene(state, "market")):
        boxes.setdefault(text.text, box)
    assert boxes["NYC"][1] < boxes["PRR"][1] < boxes["B&O"][1] and boxes["NYC"][2] < boxes["PRR"][0]
    assert "$50 (row 8, column 5, yellow zone), president Ana" in words(state, "market")[2]
    common = [colour for count, colour in picture(state, "market").getcolors() if count > 5000]
    assert all(any(dist(fill, colour) < 12 for colour in common) for fill in ZONES.values())


def test_holdings_show_the_ipo_and_what_it_takes_to_float():
    state = opening(T1830)
    start(state, "NYC", (1, 7), (3, 1, 0, 0), floated=False)
    state.early_shares = (("PRR", 2),)
    sheet = scene(state, "companies")
    assert row_of(sheet, "Shares") == ["Shares", "NYC", "PRR"]
    assert row_of(sheet, "Cho") == ["Cho", "·", "1"]
    assert row_of(sheet, "IPO") == ["IPO", "6", "9"]
    assert row_of(sheet, "IPO price") == ["IPO price", "100", "·"]
    assert row_of(sheet, "More to float") == ["More to float", "2", "5"]
    assert "NYC at $100: 6 IPO at $100, 0 pool; 2 more to float." in words(state, "companies")


def test_the_waterfall_shows_each_bid_and_what_each_player_has_free():
    state = opening(T1830)
    for bid in (Bid("CA", 165), Bid("CA", 180), Bid("CS", 45)):
        perform(state, bid)
    assert row_of(scene(state, "privates"), "Ben") == ["Ben", "$600", "$180", "$420"]
    lines = "\n".join(words(state, "privates"))
    assert "SV (Schuylkill Valley): Buy for $20." in lines
    assert "Bid $185 or more. Bids: Ben $180, Ana $165." in lines and "Comes with a share of PRR." in lines


def test_the_trains_sheet_tells_of_diesels_trade_ins_and_exports():
    lines = "\n".join(words(opening(CHESAPEAKE), "trains"))
    assert "D-train $900, unlimited. On sale after the first 6-train. $700 when a 4, 5 or 6 is traded in." in lines
    assert (
        "The first starts phase D: grey tiles. Rusts 4-trains." in lines
        and "exports its next train, if that is a 2, 3 or 4" in lines
    )
    assert "exports" not in "\n".join(words(opening(T1830), "trains"))


def test_the_box_has_the_beginner_tiles_only_in_the_beginner_game():
    assert "Beg6" not in " ".join(words(opening(T1889), "tiles"))
    assert "Beg6" in " ".join(words(opening(T1889, version="beginner"), "tiles"))


@every_title
def test_pickers_number_their_choices_in_sight_even_with_no_company_operating(title):
    state, hexes = opening(title), tuple(title.board.hexes)
    for some in (hexes, hexes[:1], hexes[-2:]):
        (window,), (lens, _) = scene(state, HexPicker(some)).windows, framing(title.board, some)
        for number, (x, y) in badges(window.pieces).items():
            assert some[number - 1] == min(hexes, key=lambda hex: dist(lens.at(hex), (x, y)))
            assert 30 < x < window.size[0] - 30 and 30 < y < window.size[1] - 30
    stations = scene(state, CityPicker(tuple(CityOption(place, 40, None) for place in cities(state))))
    assert all(dist(*pair) > 60 for pair in combinations(badges(stations.windows[0].pieces).values(), 2))
    hex = cities(state)[5][0]
    tiles = TileSheet(hex, tuple(TileOption(tile.name, tile.rotation, 0, None) for tile in fitting(state, hex)))
    assert len(scene(state, tiles).windows) == len(words(state, tiles)) - 1 == len(tiles.options) > 0
