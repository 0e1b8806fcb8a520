"""Legacy's map, and its text form."""

from io import BytesIO

from PIL import Image

from games.pandemic.legacy.story.file import read_file
from games.pandemic.legacy.story.packing import packed
from renderer.pandemic.classic.backdrop import CITY_AT
from renderer.pandemic.legacy import pieces
from renderer.registry import RENDERERS, draw
from renderer.shapes import Text
from tests.support.legacy import EXAMPLE, LEGACY, OURS, Month, Scenario, player

RENDERER = RENDERERS["legacy"]
MARKS = {
    "panic": {"lima": 1, "cairo": 2, "tokyo": 4, "lagos": 5},
    "ruins": ["cairo"],
    "scars": {"medic": ("shaken",)},
    "upgrades": {"medic": ("pilot",)},
    "names": {"medic": "Ada", "red": "Big Red"},
    "mutations": {"red": 1},
    "events": {"paris": "field-clinic"},
}


def shown(game):
    return LEGACY.view(game.position, None), game.names


def lettering(scene):
    return [shape.text for piece, _, _ in scene.pieces for shape in piece if isinstance(shape, Text)]


def test_each_permanent_mark_is_beside_its_city_and_in_the_text():
    game = Scenario(player(hand="paris", role="medic"), marks=MARKS, opened="four-cures")
    scene = RENDERER.scene(*shown(game))
    marks = [(pieces.panic(level), city) for city, level in MARKS["panic"].items()]
    for mark, city in (*marks, (pieces.RUIN, "cairo"), (pieces.STARTING_STATION, "atlanta")):
        (x, y), *_ = ((x, y) for piece, x, y in scene.pieces if piece == mark)
        assert min(CITY_AT, key=lambda other: (CITY_AT[other][0] - x) ** 2 + (CITY_AT[other][1] - y) ** 2) == city
    assert {"Ana as Ada", "Pilot", "Shaken", "Paris: Field Clinic", "Big Red +1", "Fallen"} <= set(lettering(scene))
    assert {
        "• Four Cures: cure 4 diseases (0 of 4).",
        "Ana is the Medic Ada; upgrades: Pilot; scars: Shaken.",
        "The red disease, Big Red: its cure needs no station.",
        "Starting stations destroyed: Cairo.",
        "Panic 5, fallen: Lagos.",
        "Unfunded Events: Field Clinic on Paris.",
    } <= set(RENDERER.text(*shown(game)))


def test_whatever_a_rule_brings_is_in_the_key_and_the_text():
    for word, rule in OURS.script.rule.items():
        game = Scenario(opened=word)
        unlocked, scene, text = (
            game.state.unlocked,
            RENDERER.scene(*shown(game)),
            "\n".join(RENDERER.text(*shown(game))),
        )
        for thing in (*unlocked.structures.values(), *unlocked.cargo.values()):
            assert thing.name in text and any(words.startswith(thing.name) for words in lettering(scene))
        for key, words in (("lanes", "pawns only"), ("flyways", "outbreaks only"), ("closes", "closed")):
            assert (words in text.lower()) == (words.capitalize() in lettering(scene)) == bool(getattr(rule, key))
        assert all(0 <= y <= scene.height for _, _, y in scene.pieces)


def test_a_set_up_does_not_count_a_deck_that_is_not_made_yet():
    counts = [lettering(RENDERER.scene(*shown(game))) for game in (Month(), Month().agreed())]
    assert [[text for text in texts if "Player cards" in text] for texts in counts] == [[], ["49 Player cards left"]]


def test_a_set_up_the_odds_and_a_story_in_another_script_can_be_drawn():
    story = packed(read_file(EXAMPLE.replace("Sorting Office", "郵便局").replace("Postmaster", "Почта 📮").encode()))
    foreign = Scenario(
        player(role="postmaster"), story=story, opened="sheds postmaster", structures={"office": ["lima"]}
    )
    odds = LEGACY.odds(shown(dealt := Month().agreed())[0], {}).picture
    for game, subject in ((Month(), ""), (dealt, odds), (foreign, "")):
        picture = draw("legacy", *shown(game), subject)
        assert Image.open(BytesIO(picture.png)).width == 1600
        assert picture.alt_text.startswith("Map of the world")
