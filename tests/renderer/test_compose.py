import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw

from games.chance import Shuffler
from games.options import with_defaults
from games.registry import GAMES
from renderer import compose
from renderer.compose import Backdrop, Scene, paint
from renderer.png import png
from renderer.registry import RENDERERS, draw
from renderer.shapes import Pen, Stroke, Text, corners
from renderer.typography import font

NAMES = ["Ana", "Ben", "Cho"]


def draw_everything(seed):
    for name, game in GAMES.items():
        position = game.set_up(len(NAMES), with_defaults(game.options, {}), Shuffler(Random(seed))).position
        for subject in ("", *RENDERERS[name].main_subjects, *["G8"] * (name == "1858")):
            draw(name, game.view(position, None), NAMES, subject)


def test_no_backdrop_is_painted_twice_however_the_games_take_turns():
    draw_everything(1)
    painted = compose._painted_backdrop.cache_info().misses
    draw_everything(2)
    assert compose._painted_backdrop.cache_info().misses == painted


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


@pytest.mark.parametrize("align", "lmr")
@pytest.mark.parametrize("halo", [None, (255, 220, 80)])
def test_words_set_from_kept_letters_look_as_pillow_would_write_them(align, halo):
    ours, theirs = (Image.new("RGB", (1400, 120), "white") for _ in range(2))
    words = Text(233, 20, "Chloé’s j: €1,250…", 27, (0, 0, 90), True, align, halo)
    words.paint(Pen(ImageDraw.Draw(ours), 3, 0, 0, ours.height))
    outline = {"stroke_width": 9, "stroke_fill": halo} if halo else {}
    ImageDraw.Draw(theirs).text((699, 60), words.text, words.colour, font(81, True), f"{align}m", **outline)
    differences = ImageChops.difference(ours, theirs).convert("L").histogram()
    assert sum(differences[128:]) == 0 and sum(ours.convert("L").histogram()[:128]) > 5000


def test_a_line_painted_in_bands_is_the_line_painted_whole():
    star = Stroke(corners(22, 95, 30, at=(100, 100)), (0, 0, 0), 8)
    whole, banded = (Image.new("RGB", (600, 600), "white") for _ in range(2))
    star.paint(Pen(ImageDraw.Draw(whole), 3, 0, 0, 600))
    for top in range(0, 200, 20):
        band = Image.new("RGB", (600, 60), "white")
        star.paint(Pen(ImageDraw.Draw(band), 3, 0, top, 60))
        banded.paste(band, (0, top * 3))
    assert ImageChops.difference(whole.reduce(6), banded.reduce(6)).convert("L").getextrema()[1] < 64


@pytest.mark.parametrize("without_isal", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (333, 70)])
def test_pillow_reads_back_every_pixel_of_our_png(size, without_isal, monkeypatch):
    if without_isal:
        monkeypatch.setattr("renderer.png.compress", zlib.compress)
    source = Random(1)
    image = Image.frombytes("P", size, bytes(source.choices(range(200), k=size[0] * size[1])))
    image.putpalette(source.randbytes(600))
    Image.open(BytesIO(png(image))).verify()
    assert Image.open(BytesIO(png(image))).convert("RGB").tobytes() == image.convert("RGB").tobytes()
