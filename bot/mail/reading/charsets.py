"""Bytes into text, given that mail programs often name the wrong charset."""

import codecs
import re
from contextlib import suppress
from encodings.aliases import aliases

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf_32"),
    (codecs.BOM_UTF32_BE, "utf_32"),
    (codecs.BOM_UTF16_LE, "utf_16"),
    (codecs.BOM_UTF16_BE, "utf_16"),
)
# Senders name a standard and use Microsoft's superset of it.
_MEANT = {"gb2312": "gb18030", "gbk": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932", "big5": "cp950"}
_MORE_NAMES = {"windows_874": "cp874", "iso_8859_8_i": "iso8859_8", "unicode_1_1_utf_7": "utf_7"}
# Python also has codecs that are not charsets, and some of those are quadratic.
_CHARSET = re.compile(r"(cp|iso8859_|iso2022_|koi8_|mac_|euc_|gb|big5|shift_jis|tis_|utf_7|hz)\w*")
_SEVEN_BIT = ("iso2022", "utf_7", "hz")
_AS_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def decoded(data: bytes, declared: str = "") -> str:
    codec = _wide(data) or _named(declared)
    if not codec and b"\x1b$B" in data:
        codec = "iso2022_jp"
    if not codec.startswith((*_SEVEN_BIT, "utf_16", "utf_32")):
        with suppress(UnicodeError):
            return data.decode()  # other charsets are hardly ever valid UTF-8 by chance
    if codec and (data.isascii() or not codec.startswith(_SEVEN_BIT)):
        with suppress(LookupError, UnicodeError):
            # UTF-7 can spell half a surrogate pair, which nothing could store.
            return data.decode(codec, "replace").encode(errors="replace").decode()
    return data.decode(errors="surrogateescape").translate(_AS_WINDOWS)


def _wide(data: bytes) -> str:
    for mark, codec in _BOMS:
        if data.startswith(mark):
            return codec
    even, odd = data[:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 and not even.count(0) > len(even) / 2:
        return "utf_16_le"
    if even.count(0) > len(even) / 2 and not odd.count(0) > len(odd) / 2:
        return "utf_16_be"
    return ""


def _named(declared: str) -> str:
    """The codec, or "" for ASCII, Latin-1, UTF-8 and unknown names, which are all read alike."""
    name = re.sub("[^a-z0-9]+", "_", declared[:40].lower()).strip("_").removeprefix("x_")
    name = _MORE_NAMES.get(name) or aliases.get(name, name)
    return _MEANT.get(name, name) if _CHARSET.fullmatch(name) else ""
