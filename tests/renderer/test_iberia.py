from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from games.pandemic.iberia.board import CITIES, REGIONS, SOLID_LINKS
from renderer.label_placement import centred, inside
from renderer.pandemic import pieces
from renderer.pandemic.iberia.backdrop import CITY_AT, REGION_AT, base_map
from renderer.pandemic.renderer import initials
from renderer.registry import RENDERERS, draw
from renderer.typography import readable, shortened, width
from tests.support.iberia import IBERIA, Scenario, player


def picture(scenario):
    return Image.open(BytesIO(draw("iberia", IBERIA.view(scenario.position, None), scenario.names).png)).convert("RGB")


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def test_no_name_covers_another_name_a_city_or_a_region_number():
    names = [
        centred(base_map().label_at[city], 2 * label[0].bounds[2], 24) for city, label in base_map().labels.items()
    ]
    others = [centred(at, 44, 44) for at in CITY_AT.values()] + [centred(at, 22, 18) for at in REGION_AT.values()]
    assert not [pair for pair in combinations(names, 2) if overlap(*pair)]
    assert not [name for name in names for other in others if overlap(name, other)]


def test_each_region_number_is_inside_its_region():
    assert all(inside(REGION_AT[r.id], [CITY_AT[city] for city in r.cities]) for r in REGIONS.values())


@pytest.mark.parametrize(
    "change",
    [
        {"cubes": {"leon": 1}},
        {"cubes": {"leon": {"blue": 1}}},
        {"rails": "vigo/porto"},
        {"tokens": {"22": 1}},
        {"prevention": "19"},
        {"hospitals": {"red": "leon"}},
        {"researched": ["red"]},
        {"outbreaks": 1},
        {"epidemics": 1},
        {"good_season": True},
        {"patients": True},
        {"historical": ["red"]},
        {"infection_discards": ["vigo"]},
        {"player_discards": ["new-rails"]},
    ],
    ids=str,
)
def test_every_part_of_the_position_shows_in_the_picture_and_the_text(change):
    bare, changed = Scenario(), Scenario(**change)
    assert picture(bare) != picture(changed)
    assert len({tuple(RENDERERS["iberia"].text(IBERIA.view(s.position, None), s.names)) for s in (bare, changed)}) == 2


def test_changes_are_marked_for_the_next_turn_and_no_longer():
    def marked(scenario):
        x, y = CITY_AT["madrid"]
        colours = picture(scenario).crop((x - 80, y - 80, x + 80, y + 80)).getcolors()
        return pieces.CHANGE in [colour for _, colour in colours]

    game = Scenario(player(), cubes={"madrid": 1})
    assert [marked(game), marked(game.play("treat; end")), marked(game.play("end", by="Ben"))] == [False, True, False]


def test_a_city_that_a_patient_has_reached_is_marked():
    x, y = CITY_AT["madrid"]
    colours = picture(Scenario(marks=["patient madrid"])).crop((x - 110, y - 80, x + 110, y + 80)).getcolors()
    assert pieces.CHANGE in [colour for _, colour in colours]


def test_the_most_crowded_board_stays_within_its_edges():
    hand = "san-sebastian ciudad-real valladolid government-mobilization when-the-plans-were-good travel-day-and-night"
    game = Scenario(
        *(player("girona", hand) for _ in range(5)),
        cubes={city: {"red": 3, "blue": 1} for city in list(CITIES)[:8]}
        | {"girona": dict.fromkeys(["yellow", "black"], 3)},
        rails=" ".join("/".join(ends) for ends in sorted(SOLID_LINKS)[:20]),
        tokens=dict.fromkeys(REGIONS, 1),
        player_discards=list(CITIES),
    )
    view = IBERIA.view(game.position, None)
    scene = RENDERERS["iberia"].scene(view, ["W" * 32] * 5)
    for piece, x, y in scene.pieces:
        for left, top, right, bottom in (shape.bounds for shape in piece):
            assert x + left > -6 and y + top > -6 and x + right < 1506 and y + bottom < scene.height + 6


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë Ñuñez", "Zoë Ñuñez"),
        ("Zoe\u0308", "Zoë"),
        ("Саша", "Саша"),
        ("李明", "LiMing"),
        ("🎲", "game die"),
        ("…", "Player 1"),
    ],
)
def test_a_name_that_the_font_lacks_is_spelt_out(name, shown):
    assert readable(name, "Player 1") == shown


def test_players_stay_distinct_when_their_names_are_alike():
    assert initials(["Ana 3", "Ana", "Александра", "Ben", "Ana 2"]) == ["A3", "An", "Al", "B", "A2"]
    short = shortened("Maximiliana von Testenberg 2", 150, 25)
    assert short.endswith(" 2") and width(short, 25) <= 150
