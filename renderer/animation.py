"""Joining pictures into an animated GIF, under a bar that shows how far it has got."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from games.checkpoints import checkpoint

LARGEST = 7_500_000
"""In bytes. Discord takes 10 MiB, and a mail grows by a third."""
WIDEST, BAR_HEIGHT = 900, 12
FRAME_MILLISECONDS, LAST_MILLISECONDS = 600, 4000


def animate(pngs: Sequence[bytes], largest: int = LARGEST) -> bytes:
    """Return a GIF that plays PNGs with one palette in a loop. It is made narrower until it fits in `largest` bytes."""
    width, times = WIDEST, [*[FRAME_MILLISECONDS] * (len(pngs) - 1), LAST_MILLISECONDS]
    while True:
        frames, file = _frames(pngs, width), BytesIO()
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=times, loop=0, optimize=True)
        if file.tell() <= largest:
            return file.getvalue()
        width = width * 3 // 4


def _frames(pngs: Sequence[bytes], width: int) -> Iterator[Image.Image]:
    """Yield the pictures at one size. A short one is made up with the colour of its bottom corner."""
    heights = [tall * width // wide for wide, tall in (Image.open(BytesIO(png)).size for png in pngs)]
    palette = Image.open(BytesIO(pngs[-1]))
    for number, (png, height) in enumerate(zip(pngs, heights, strict=True), 1):
        checkpoint()
        picture = Image.open(BytesIO(png)).convert("RGB")
        frame = Image.new("RGB", (width, BAR_HEIGHT + max(heights)), picture.getpixel((0, picture.height - 1)))
        frame.paste(picture.resize((width, height), Image.Resampling.HAMMING), (0, BAR_HEIGHT))
        frame.paste("white", (0, 0, width, BAR_HEIGHT))
        frame.paste("orange", (0, 0, width * number // len(pngs), BAR_HEIGHT))
        checkpoint()
        yield frame.quantize(palette=palette, dither=Image.Dither.NONE)
