"""Game files as bytes, coming in and going out."""

import gzip
import json
import re
import zlib
from io import BytesIO
from itertools import chain
from typing import Any

import webencodings

from games import game_file
from games.capabilities import HasExternalFormat
from games.checkpoints import checkpoint
from games.record import Record
from games.refusals import Refusal

LARGEST_GAME_FILE = 8 * 1024 * 1024
TOO_LARGE = f"It is over {LARGEST_GAME_FILE // 1024**2} MB, which is more than any game needs."
MOST_BRACKETS = 250_000
"""Each list or object costs a hundred times the bytes that it takes to write."""
HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
GZIP_MARK = b"\x1f\x8b"


def parse_upload(raw: bytes, most_values: int | None = None) -> Any:
    """Parse JSON, gzipped or not, in UTF-8 or marked UTF-16. `most_values` bounds the memory that this can take."""
    if raw.startswith(GZIP_MARK) and len(raw) <= LARGEST_GAME_FILE:
        try:
            raw = gzip.GzipFile(fileobj=BytesIO(raw)).read(LARGEST_GAME_FILE + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Refusal("It is a damaged gzip file.") from None
    if len(raw) > LARGEST_GAME_FILE:
        raise Refusal(TOO_LARGE)
    if raw.startswith(b"SQLite format"):
        raise Refusal("It is a database, not a game file. To carry on with its game, use turnpost play with --db.")
    if raw.count(b"[") + raw.count(b"{") > MOST_BRACKETS:
        raise Refusal(f"It has over {MOST_BRACKETS:,} lists and objects, which is more than any game needs.")
    if most_values and raw.count(b",") + raw.count(b":") > most_values:
        raise Refusal(f"It has over {most_values:,} keys and values, which is more than any game needs.")
    try:
        text, encoding = webencodings.decode(raw, "utf-8", "strict")
        _must_be_whole_characters(stored := json.loads(text))
    except UnicodeDecodeError as error:
        raise Refusal(f"It is not {error.encoding.upper()} text. Save the game file as UTF-8.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"It is not JSON: {where}: {error.msg}. I read it as {encoding.name.upper()}.") from None
    except (RecursionError, ValueError):
        raise Refusal("It is nested too deeply, or has too long a number, to be a game file.") from None
    return stored


def _must_be_whole_characters(value: Any) -> None:
    """Refuse a lone surrogate, which JSON can spell but which could be neither stored nor sent."""
    if isinstance(value, dict | list):
        for item in chain(value, value.values()) if isinstance(value, dict) else value:
            checkpoint()
            _must_be_whole_characters(item)
    elif isinstance(value, str) and (half := HALF_A_CHARACTER.search(value)):
        raise Refusal(f"It has a broken character, written {ascii(half[0])[1:-1]}. Export the game again.")


def export_record(record: Record) -> bytes:
    """Return a game file, in the other site's format if the game has one."""
    game = record.game
    stored = game.write_external_file(record) if isinstance(game, HasExternalFormat) else game_file.to_json(record)
    return json.dumps(stored).encode()
