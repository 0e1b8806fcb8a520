from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from games.chance import Shuffler
from games.options import with_defaults
from games.registry import GAMES
from renderer import painting
from renderer.painting import Backdrop, Scene, paint
from renderer.registry import RENDERERS, draw
from renderer.shapes import Text

NAMES = ["Ana", "Ben", "Cho"]


def draw_everything(seed):
    for name, game in GAMES.items():
        position = game.set_up(len(NAMES), with_defaults(game.options, {}), Shuffler(Random(seed))).position
        for subject in ("", *RENDERERS[name].main_subjects, *["G8"] * (name == "1858")):
            draw(name, game.view(position, None), NAMES, subject)


def test_no_backdrop_is_painted_twice_however_the_games_take_turns():
    draw_everything(1)
    painted = painting._painted_backdrop.cache_info().misses
    draw_everything(2)
    assert painting._painted_backdrop.cache_info().misses == painted


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (255, 40), (120, 255)])
def test_the_quick_way_with_words_gives_the_same_picture(ink, paper):
    greys = Backdrop((300, 1), (), (paper,) * 3, tuple((grey,) * 3 for grey in range(0, 256, 4)))
    words = Text(3, 1, "Turn 12: Chloé", 40, (ink,) * 3, bold=True)
    quick, usual = (
        Image.open(BytesIO(paint(Scene(greys, 60, [(piece, 150, 30)])))).convert("L")
        for piece in ((words,), (words, words._replace(text="")))
    )
    assert len(quick.getcolors()) > 20
    assert ImageChops.difference(quick, usual).getextrema()[1] <= 4
