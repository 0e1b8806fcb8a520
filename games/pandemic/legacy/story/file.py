"""Reading a campaign file, and saying where its mistakes are."""

import re
import tomllib
from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

import webencodings

from games.pandemic.legacy.story.checks import check_meaning, check_references
from games.pandemic.legacy.story.format import FORMAT, VERSION, Script
from games.pandemic.legacy.story.reachability import check_reachability
from games.pandemic.legacy.story.schema import MOST_MISTAKES, Builder, Mistake, Place, as_id
from games.refusals import Refusal
from games.text import one_line

LARGEST_FILE = 256 * 1024
MOST_REPORTED = 8
MOST_DOTS = 8
"""The limit on dots in a key. The format needs three, and the parser takes minutes over thousands."""
CURLY = str.maketrans("“”„‘’\u00a0", '"""\'\' ')


def read_file(file: bytes) -> Script:
    """Parse and check a campaign file. Raises `Refusal` with a line for each mistake."""
    text = _decode(file)
    raw = _parse(text)
    if raw.get("format") != FORMAT:
        raise Refusal(f'It is not a campaign file, whose first line is: format = "{FORMAT}"')
    if type(version := raw.get("version")) is int and not 1 <= version <= VERSION:
        raise Refusal(f'Its "version" is not from 1 to {VERSION}, which are those that this Turnpost reads.')
    builder = Builder()
    script = builder.build(Script, raw)
    mistakes = builder.mistakes or list(islice(chain(check_references(script), check_meaning(script)), MOST_MISTAKES))
    if mistakes := mistakes or check_reachability(script):
        raise Refusal(_error_message(mistakes, text))
    return script


def _decode(file: bytes) -> str:
    if len(file) > LARGEST_FILE:
        raise Refusal(f"It is over {LARGEST_FILE // 1024} KB, which is more than a campaign file may be.")
    try:
        text = webencodings.decode(file, "utf-8", "strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not {error.encoding.upper()} text. Save the file again as UTF-8.") from None
    return re.sub(r"(?m)^```\w*$", "", re.sub(r"\r\n?", "\n", text))  # copied from a chat, fence and all


def _parse(text: str) -> dict[str, Any]:
    """Parse TOML, straightening curly quotes only if it fails with them, as they may be part of the prose."""
    if deep := re.search(rf"(?:\.[ \t]*(?:[\w-]+|\"[^\"\n]*\"|'[^'\n]*')[ \t]*){{{MOST_DOTS}}}", text):
        raise Refusal(f"Line {text.count(chr(10), 0, deep.start()) + 1} is nested too deeply for a campaign file.")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads("\n".join(map(_straightened, text.split("\n"))))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"It is not TOML: {one_line(str(error))[-200:]}. It must be saved as UTF-8 text.") from None
    except (RecursionError, ValueError):
        raise Refusal("It is nested too deeply, or has too long a number, to be a campaign file.") from None


def _straightened(line: str) -> str:
    """Straighten a line's quotes if a word processor has curled those that open a value or close a long one."""
    return line.translate(CURLY) if re.search(r"[=\[,]\s*[“”„‘]|[“”]{3}|\u00a0", line.partition('"')[0]) else line


def _error_message(mistakes: Sequence[Mistake], text: str) -> str:
    lines = [f"{_where(place, text)}: {cause}" for place, cause in mistakes[:MOST_REPORTED]]
    if (more := len(mistakes) - MOST_REPORTED) > 0:
        lines.append(f"And at least {more} more." if len(mistakes) >= MOST_MISTAKES else f"And {more} more.")
    return "\n".join(lines)


def _where(place: Place, text: str) -> str:
    """Describe a place, as in "Line 40, rule.tides, slot". The parser keeps no line numbers, so headings are used."""
    if not place:
        return "The top of the file"
    parts = [f"entry {part + 1}" if isinstance(part, int) else one_line(part[:40]) for part in place]
    lines = text.split("\n")
    headings = [(at, as_id(line.partition("]")[0])) for at, line in enumerate(lines) if re.match(r"\s*\[+\s*\w", line)]
    start, key = -1, place[0]
    if len(place) > 1:
        in_deck = isinstance(place[1], int)
        parts[:2] = [f"{parts[0]} {parts[1]}" if in_deck else f"{parts[0]}.{parts[1]}"]
        found = [at for at, name in headings if name == as_id(str(place[0]) if in_deck else parts[0])]
        found = found[place[1] :] if isinstance(place[1], int) else found
        if not found:
            return ", ".join(parts)
        start, key = found[0], place[2] if len(place) > 2 else ""
    end = next((at for at, _ in headings if at > start), len(lines))
    keyed = (at for at in range(start + 1, end) if key and as_id(lines[at].partition("=")[0]) == as_id(str(key)))
    line = next(keyed, start)
    return ", ".join([f"Line {line + 1}", *parts] if line >= 0 else parts)
