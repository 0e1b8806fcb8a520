from renderer import sprites
from renderer.shapes import Box


def square(side, shade=0):
    return (Box((0, 0, side, side), (shade, 0, 0)),)


def test_the_longest_unused_sprite_goes_first_and_the_limit_in_bytes_holds():
    used, unused = sprites.get_sprite(square(10)), sprites.get_sprite(square(11))
    drawn = 0
    for shade in range(9):
        drawn += sprites.get_sprite(square(1000, shade)).bytes_used
        assert sprites.get_sprite(square(10)) is used
        assert sprites._draw_artwork.cache.currsize <= sprites.ARTWORK_BYTES
    assert drawn > sprites.ARTWORK_BYTES
    assert sprites.get_sprite(square(11)) is not unused


def test_a_sprite_too_big_to_keep_is_still_drawn():
    kept = sprites._draw_artwork.cache.currsize
    assert sprites.get_sprite(square(2800)).bytes_used > sprites.ARTWORK_BYTES
    assert sprites._draw_artwork.cache.currsize == kept
