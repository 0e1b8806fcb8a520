"""Compresses a story, so that each campaign can store its own copy."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from games.pandemic.legacy.story.checks import check_references
from games.pandemic.legacy.story.file import LARGEST_FILE, read_file
from games.pandemic.legacy.story.format import Script
from games.pandemic.legacy.story.schema import load_trusted
from games.refusals import Refusal

DAMAGED = "The campaign's copy of its story is damaged."


@dataclass(frozen=True)
class Story:
    """A campaign file's contents, both compressed for storage and parsed."""

    packed: str = field(repr=False)
    script: Script = field(repr=False, compare=False)


def _without_defaults(value: Any) -> Any:
    """Convert a value to JSON types, leaving out the fields that have their defaults."""
    if is_dataclass(value):
        given = (one.name for one in fields(value) if one.default is MISSING or getattr(value, one.name) != one.default)
        return {name: _without_defaults(getattr(value, name)) for name in given}
    if isinstance(value, dict):
        return {key: _without_defaults(item) for key, item in value.items()}
    return [_without_defaults(item) for item in value] if isinstance(value, tuple) else value


def packed(script: Script) -> Story:
    text = json.dumps(_without_defaults(script), separators=(",", ":"), ensure_ascii=False)
    return Story(b64encode(zlib.compress(text.encode(), 9)).decode(), script)


@lru_cache(maxsize=64)
def unpacked(text: str) -> Story:
    """Decompress a stored story and check it again, since it may have come in an uploaded game file."""
    try:
        raw = json.loads(zlib.decompressobj().decompress(b64decode(text), 4 * LARGEST_FILE))
    except (ValueError, zlib.error, RecursionError):
        raise Refusal(DAMAGED) from None
    script = load_trusted(Script, raw, "The campaign's copy of its story")
    if any(check_references(script)):
        raise Refusal(DAMAGED)
    return Story(text, script)


@cache
def our_story() -> Story:
    """Return the campaign that comes with Turnpost."""
    return packed(read_file(files(__package__).joinpath("campaign.toml").read_bytes()))
