from io import BytesIO
from random import Random

from PIL import Image, ImageSequence

from renderer.animation import animate
from renderer.png import Canvas

PALETTE = [255, 255, 255, 255, 0, 0, 0, 0, 255, 255, 165, 0]


def picture(size, pixels):
    canvas = Canvas(size, 0)
    canvas.part((0, 0), size).paste(Image.frombytes("L", size, bytes(pixels)))
    return canvas.png(bytes(PALETTE))


def test_pictures_of_different_heights_play_in_order_and_the_last_is_held():
    gif = Image.open(BytesIO(animate([picture((90, 30), [1] * 2700), picture((90, 60), [2] * 5400)])))
    shown = [(one.convert("RGB").getpixel((450, 500)), one.info["duration"]) for one in ImageSequence.Iterator(gif)]
    assert shown == [((255, 0, 0), 600), ((0, 0, 255), 4000)]


def test_one_that_would_be_too_large_is_made_narrower():
    noise = [picture((300, 100), Random(seed).choices(range(3), k=30_000)) for seed in range(3)]
    roomy = animate(noise)
    tight = animate(noise, len(roomy) - 1)
    assert len(tight) < len(roomy) and Image.open(BytesIO(tight)).n_frames == 3
