from dataclasses import replace
from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image

from games.pandemic.classic.board import CITIES, LINKED, LINKS, PACIFIC_LINKS
from games.pandemic.classic.cards import EVENTS
from games.pandemic.classic.state import State
from games.pandemic.position import View
from games.pandemic.state import Player
from renderer.label_placement import centred
from renderer.pandemic.classic.backdrop import CITY_AT, CROSSINGS, SIGNPOSTS, WIDTH, base_map, far_end
from renderer.pandemic.pieces import CHANGE, CITY_RADIUS, LAND, PROTECTED, along
from renderer.registry import RENDERERS, draw
from renderer.shapes import Stroke

NAMES = ["Ana", "Ben"]
WORLD = RENDERERS["pandemic"]


def view(cubes=(), players=None, **fields):
    state = State(players or [Player([], "planner", "atlanta"), Player([], "medic", "lagos")], 4, turn=1, **fields)
    for city, colour, count in cubes:
        state.cubes[colour][city] = count
    return View(state, None, 40, ())


def picture(shown):
    return Image.open(BytesIO(draw("pandemic", shown, NAMES).png)).convert("RGB")


def colours_near(image, city, reach):
    return {colour for _, colour in image.crop(centred(CITY_AT[city], 2 * reach, 2 * reach)).getcolors()}


def placed_bounds(shape, x, y):
    left, top, right, bottom = shape.bounds
    return left + x, top + y, right + x, bottom + y


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def test_no_name_or_signpost_covers_another_or_a_city():
    names = [placed_bounds(label[0], *base_map().label_at[city]) for city, label in base_map().labels.items()]
    names += [placed_bounds(sign[0], x, y) for sign, x, y in SIGNPOSTS]
    assert not [pair for pair in combinations(names, 2) if overlap(*pair)]
    assert not [name for name in names for at in CITY_AT.values() if overlap(name, centred(at, 50, 50))]


def test_every_link_is_drawn_and_each_pacific_one_from_both_ends():
    drawn = {shape.points for shape in base_map().backdrop.shapes if isinstance(shape, Stroke)}
    assert set(CROSSINGS) == {*PACIFIC_LINKS, *(ends[::-1] for ends in PACIFIC_LINKS)}
    assert drawn == {(CITY_AT[one], far_end(one, other)) for one, other in (*LINKS, *CROSSINGS)}
    assert len(drawn) == 93 + 3


def test_no_link_seems_to_call_at_a_city_on_its_way():
    for one, others in LINKED.items():
        for other in others:
            start, end = CITY_AT[one], far_end(one, other)
            way = [along(start, end, step) for step in range(0, round(dist(start, end)), 20)]
            near = {city for city, at in CITY_AT.items() if any(dist(at, spot) < 2 * CITY_RADIUS[3] for spot in way)}
            assert near <= {one, other}


def test_the_land_still_follows_the_cities():
    image = picture(view())
    assert [city for city in CITIES if LAND not in colours_near(image, city, 24)] == []


@pytest.mark.parametrize(
    ("before", "change"),
    [
        ({}, {"cubes": [("paris", "blue", 1)]}),
        ({"cubes": [("paris", "black", 1)]}, {"cubes": [("milan", "black", 1)]}),
        ({"stations": ["paris"]}, {"stations": ["lima"]}),
        ({}, {"cured": ["red"]}),
        ({"cured": ["red"]}, {"eradicated": ["red"]}),
        ({}, {"outbreaks": 1}),
        ({}, {"epidemics": 1}),
        ({"stored": "forecast"}, {"stored": "airlift"}),
        ({}, {"spent_events": ["airlift"]}),
        ({}, {"quiet_night": True}),
        ({"resilient": ["paris"]}, {"resilient": ["lima"]}),
        ({"infection_discards": ["paris"]}, {"infection_discards": ["lima"]}),
        ({}, {"player_discards": ["forecast"]}),
        ({}, {"players": [Player([], "", "atlanta"), Player([], "medic", "lagos")]}),
    ],
    ids=str,
)
def test_every_part_of_the_position_shows_in_the_picture_and_the_text(before, change):
    one, other = view(**before), view(**before | change)
    assert picture(one) != picture(other)
    assert WORLD.text(one, NAMES) != WORLD.text(other, NAMES)


def test_the_quarantine_shows_on_just_the_cities_that_it_protects_however_many_cubes_they_have():
    players = [Player([], "quarantine", "tokyo"), Player([], "medic", "lagos")]
    shown = view([("osaka", "red", 3), ("seoul", "blue", 2), ("san-francisco", "blue", 1)], players)
    image = picture(shown)
    ringed = {
        city
        for city in CITIES
        if sum(n for n, colour in image.crop(centred(CITY_AT[city], 90, 90)).getcolors() if colour == PROTECTED) > 200
    }
    assert ringed == set(shown.state.protectors("red")) == {"tokyo", "osaka", "seoul", "shanghai", "san-francisco"}


@pytest.mark.parametrize("when", ["marks", "earlier_marks"])
@pytest.mark.parametrize("change", ["treated", "station", "infected", "outbreak", "epidemic", "moved"])
def test_changes_are_marked_where_they_happened(when, change):
    image = picture(view(stations=["lagos"], **{when: ["moved 1" if change == "moved" else f"{change} lagos"]}))
    assert CHANGE in colours_near(image, "lagos", 90)
    assert CHANGE not in colours_near(image, "atlanta", 90)


def test_forecast_gives_nothing_away():
    public = view(forecaster=0, foreseen=2)
    private = replace(public, seat=0, seen=("lima", "osaka"))
    assert draw("pandemic", private, NAMES) == draw("pandemic", public, NAMES)
    assert WORLD.text(private, NAMES) == WORLD.text(public, NAMES)


def test_the_most_crowded_board_stays_within_its_edges_and_discords_limits():
    hand = [*EVENTS, "ho-chi-minh-city", "st-petersburg", "san-francisco", "johannesburg"]
    players = [Player(hand, role, "osaka") for role in ("planner", "quarantine", "operations", "scientist")]
    cubes = [(city.id, city.colour, 3) for city in CITIES.values()] + [("osaka", "blue", 3)]
    marks = [f"outbreak {city}" for city in CITIES]
    shown = view(cubes, players, stations=["osaka"], stored="airlift", player_discards=list(CITIES), marks=marks)
    names = ["W" * 32] * 4
    scene = WORLD.scene(shown, names)
    for left, top, right, bottom in (placed_bounds(shape, x, y) for piece, x, y in scene.pieces for shape in piece):
        assert left > -6 and top > -6 and right < WIDTH + 6 and bottom < scene.height + 6
    drawn = draw("pandemic", shown, names)
    assert len(drawn.png) < 500_000 and len(drawn.alt_text) <= 1024
