from PIL import Image

from renderer import sprites
from renderer.palette import palette_of
from renderer.shapes import Box

PALETTE = palette_of(((0, 0, 0), (255, 255, 255)))


def square(side, shade=0):
    return (Box((0, 0, side, side), (shade, 0, 0), radius=2),)


def pasted(piece, left=0):
    """The piece's sprite in the cache, if it is kept, and a corner of what was pasted."""
    image = Image.new("L", (20, 20), 1)
    sprites.paste_piece(image.im, piece, left, 0, PALETTE)
    return sprites._artwork.get(hash(piece)), image


def test_the_longest_unused_sprite_goes_first_and_the_limit_in_bytes_holds():
    (used, _), (unused, _) = pasted(square(10)), pasted(square(11))
    drawn = 0
    for shade in range(sprites.ARTWORK_BYTES // 2_000_000 + 1):
        drawn += pasted(square(1000, shade))[0].bytes_used
        assert pasted(square(10))[0] is used
        assert sprites._artwork.currsize <= sprites.ARTWORK_BYTES
    assert drawn > sprites.ARTWORK_BYTES
    assert pasted(square(11))[0] is not unused


def test_a_sprite_too_big_to_keep_is_still_drawn(monkeypatch):
    monkeypatch.setattr(sprites, "ARTWORK_BYTES", 100_000)
    kept = sprites._artwork.currsize
    sprite, image = pasted(square(300))
    assert sprite is None and image.getpixel((10, 10)) == 0
    assert sprites._artwork.currsize == kept


def test_two_pieces_with_one_hash_are_told_apart():
    one, other = ((Box((left, 0, 30, 30), (0, 0, 0), radius=2),) for left in (-1, -2))
    assert hash(one) == hash(other)
    assert pasted(one, 10)[1].tobytes() != pasted(other, 10)[1].tobytes()
