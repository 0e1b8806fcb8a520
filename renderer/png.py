"""An image that is painted straight into the rows of a PNG file. Pillow's own writer takes five times as long."""

import struct
from zlib import crc32

from PIL import Image

try:
    from isal.isal_zlib import compress, decompress
except ImportError:  # it is built only for 64-bit machines
    from zlib import compress, decompress

__all__ = ["Canvas", "compress", "decompress"]

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, INDEXED_COLOUR, QUICKLY = 8, 3, 1


def _chunk(kind: bytes, content: bytes) -> bytes:
    return b"".join([struct.pack(">I", len(content)), kind, content, struct.pack(">I", crc32(content, crc32(kind)))])


class Canvas:
    """A picture's pixels, as indices into a palette."""

    def __init__(self, size: tuple[int, int], paper: int) -> None:
        self.size = width, height = size
        # Each row begins with a zero, which says that it is not filtered. Pillow wants a spare row after a part.
        self._rows = bytearray(b"\0" + bytes([paper]) * width) * (height + 1)

    def part(self, corner: tuple[int, int], size: tuple[int, int]) -> Image.Image:
        """Return an image that shares the pixels of a rectangle. Whatever is pasted on it is cut off at its sides."""
        (left, top), (width, height) = corner, self.size
        size = min(size[0], width - left), min(size[1], height - top)
        start = memoryview(self._rows)[top * (width + 1) + 1 + left :]
        image = Image.frombuffer("L", size, start, "raw", "L", width + 1, 1)  # type: ignore[arg-type]
        image.readonly = 0  # or Pillow would paste on a copy
        return image

    def png(self, palette: bytes) -> bytes:
        """Return the picture as a PNG file. `palette` has each colour's red, green and blue."""
        width, height = self.size
        chunks = {
            b"IHDR": struct.pack(">IIBBBBB", width, height, BITS, INDEXED_COLOUR, 0, 0, 0),
            b"PLTE": palette,
            b"IDAT": compress(memoryview(self._rows)[: height * (width + 1)], QUICKLY),
            b"IEND": b"",
        }
        return SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))
