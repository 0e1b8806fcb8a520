import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from games.chance import Shuffler
from games.options import with_defaults
from games.registry import GAMES
from renderer import compose
from renderer.compose import Backdrop, Scene, Window, paint
from renderer.palette import palette
from renderer.png import Canvas
from renderer.registry import RENDERERS, draw
from renderer.shapes import Box, Pen, Stroke, Text, corners, disc
from renderer.typography import font

NAMES = ["Ana", "Ben", "Cho"]
WHITE = (255, 255, 255)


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
def test_the_quick_way_with_words_gives_the_same_picture_to_within_half_a_pixel(ink, paper):
    greys = Backdrop((300, 1), (), (paper,) * 3, tuple((grey,) * 3 for grey in range(0, 256, 4)))
    words = Text(3, 1, "Turn 12: Chloé", 40, (ink,) * 3, bold=True)
    quick, usual = (
        Image.open(BytesIO(paint(Scene(greys, 60, [(piece, 150, 30)])))).convert("L")
        for piece in ((words,), (words, words._replace(text="")))
    )
    assert len(quick.getcolors()) > 20
    assert ImageChops.difference(quick, usual).getextrema()[1] <= abs(ink - paper) * 3 / 4
    assert ImageStat.Stat(quick).mean == pytest.approx(ImageStat.Stat(usual).mean, abs=0.5)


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
    image, palette = (
        Image.frombytes("L", size, bytes(source.choices(range(200), k=size[0] * size[1]))),
        source.randbytes(600),
    )
    canvas = Canvas(size, 7)
    canvas.part((0, 0), size).paste(image)
    image.putpalette(palette)
    Image.open(BytesIO(canvas.png(palette))).verify()
    assert Image.open(BytesIO(canvas.png(palette))).convert("RGB").tobytes() == image.convert("RGB").tobytes()


def test_a_window_cuts_off_what_overflows_it_even_in_the_pictures_last_corner():
    red, grey = (255, 0, 0), (128, 128, 128)
    blank = Backdrop((40, 1), (), WHITE, (WHITE, red, grey))
    windows = Window((5, 5), (10, 10), grey, [((disc(50, red),), 0, 0)]), Window((30, 20), (10, 10), grey, [])
    image = Image.open(BytesIO(paint(Scene(blank, 30, [], windows)))).convert("RGB")
    assert sorted(image.getcolors()) == [(100, grey), (100, red), (1000, WHITE)]


@pytest.mark.parametrize("piece", [(disc(30, (0, 0, 0)),), (Text(0, 0, "Oslo", 40, (0, 0, 0)),)])
def test_a_soft_edge_is_blended_with_whatever_the_piece_lies_on(piece):
    red, blue = (252, 0, 0), (0, 0, 252)
    blank = Backdrop((200, 1), (), red, palette(((0, 0, 0), red, blue), (red, blue)))
    scene = Scene(blank, 100, [((Box((0, 0, 100, 100), blue),), 100, 0), (piece, 50, 50), (piece, 150, 50)])
    image = Image.open(BytesIO(paint(scene))).convert("RGB")
    on_red, on_blue = ({colour for _, colour in image.crop((x, 0, x + 100, 100)).getcolors()} for x in (0, 100))
    assert len(on_red) == len(on_blue) == 5
    assert not any(colour[2] for colour in on_red) and not any(colour[0] for colour in on_blue)
