"""Saving a picture that has a palette. Pillow's own PNG writer takes five times as long, for a larger file."""

import struct
from zlib import crc32

from PIL import Image

try:
    from isal.isal_zlib import compress
except ImportError:  # it is built only for 64-bit machines
    from zlib import compress

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS, INDEXED_COLOUR, QUICKLY = 8, 3, 1


def _chunk(kind: bytes, content: bytes) -> bytes:
    return b"".join([struct.pack(">I", len(content)), kind, content, struct.pack(">I", crc32(content, crc32(kind)))])


def png(image: Image.Image) -> bytes:
    """Encode a palette image as a PNG file."""
    width, height = image.size
    rows = image.crop((-1, 0, width, height)).tobytes()  # each begins with a zero, which says that it is not filtered
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", width, height, BITS, INDEXED_COLOUR, 0, 0, 0),
        b"PLTE": bytes(image.getpalette() or ()),
        b"IDAT": compress(rows, QUICKLY),
        b"IEND": b"",
    }
    return SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))
