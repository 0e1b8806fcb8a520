"""Reading and writing the files named on the command line."""

import gzip
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from games.interface import AnyGame, Names
from games.refusals import Refusal
from renderer.registry import draw

LARGEST_GAME_FILE = 8 * 1024 * 1024
GZIP_MARK = b"\x1f\x8b"
PNG_MARK = b"\x89PNG"


def read_json(path: Path) -> Any:
    """Gzipped or not, in UTF-8, -16 or -32."""
    try:
        with path.open("rb") as file:
            zipped = file.peek(2).startswith(GZIP_MARK)
            raw = (gzip.GzipFile(fileobj=file) if zipped else file).read(LARGEST_GAME_FILE + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Refusal("It is a damaged gzip file.") from None
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from None
    if len(raw) > LARGEST_GAME_FILE:
        raise Refusal(f"It is over {LARGEST_GAME_FILE // 1024**2} MB, which is more than any game needs.")
    if raw.startswith(b"SQLite format"):
        raise Refusal("It is a database, not a game file. To carry on with its game, use play with --db.")
    try:
        return json.loads(raw)
    except UnicodeDecodeError:
        raise Refusal("It is not UTF-8 text, as a game file must be.") from None
    except json.JSONDecodeError as error:
        raise Refusal(f"It is not JSON: line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise Refusal("It is nested too deeply, or has too long a number, to be a game file.") from None


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(PNG_MARK))


def write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that you can write to."
        ) from None


def write_picture(path: Path, game: AnyGame, position: Any, names: Names) -> None:
    with suppress(OSError):  # if it cannot be read, writing will say what is wrong
        if path.is_file() and not PNG_MARK.startswith(_first_bytes(path)):
            raise Refusal(f"{path} is not a PNG, so I will not write over it. Give --picture another name.")
    write(path, draw(game.name, game.view(position, None), names).png)
