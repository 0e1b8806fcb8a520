"""Discord's stated limits, written from its documentation and apart from the bot's own constants."""

import re
from collections.abc import Iterator, Sequence, Sized
from typing import Any

LARGEST_FILE = 10 * 1024 * 1024
LARGEST_REQUEST = 25 * 1024 * 1024
BUTTON, SELECT = 2, 3

Json = dict[str, Any]


def _size(what: str, value: Sized, most: int, least: int = 1) -> Iterator[str]:
    """Yield a complaint if the size is out of range. Text is counted in UTF-16 units, the stricter way."""
    size = len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value)
    if not least <= size <= most:
        yield f"{what} has {size}, and must have {least} to {most}"


def _distinct(what: str, values: Sequence[str]) -> Iterator[str]:
    if len(set(values)) < len(values):
        yield f"{what} are not all different: {values}"


def in_message(body: Json, file_sizes: Sequence[int] = ()) -> Iterator[str]:
    """Yield each limit that a new or edited message breaks."""
    content, rows, attachments = (body.get(key) or () for key in ("content", "components", "attachments"))
    yield from _size("content", str(content or "").strip(), 2000, least=int(not (rows or attachments)))
    yield from _size("nonce", str(body.get("nonce", "")), 25, least=0)
    yield from _size("embeds", body.get("embeds") or (), 10, least=0)
    yield from _size("attachments", attachments, 10, least=0)
    for attachment in attachments:
        yield from _size("alt text", attachment.get("description") or "", 1024, least=0)
    if max(file_sizes, default=0) > LARGEST_FILE or sum(file_sizes) > LARGEST_REQUEST:
        yield f"files of {file_sizes} bytes are too large"
    yield from _size("rows", rows, 5, least=0)
    yield from _distinct("custom ids", [control["custom_id"] for row in rows for control in row["components"]])
    for row in rows:
        has_select = any(control["type"] != BUTTON for control in row["components"])
        yield from _size("a row", row["components"], 1 if has_select else 5)
        for control in row["components"]:
            yield from _in_control(control)


def _in_control(control: Json) -> Iterator[str]:
    yield from _size(f"custom id {control['custom_id']}", control["custom_id"], 100)
    if control["type"] == BUTTON:
        yield from _size("a button's label", control["label"], 80)
        return
    options = control.get("options", ())
    yield from _size("placeholder", control.get("placeholder", ""), 150, least=0)
    yield from _size("a menu", options, 25, least=int(control["type"] == SELECT))  # Discord lists roles and channels
    yield from _distinct("a menu's values", [option["value"] for option in options])
    for option in options:
        yield from _size("an option's label", option["label"], 100)
        yield from _size(f"the value {option['value']}", option["value"], 100)
        yield from _size("an option's description", option.get("description", ""), 100, least=0)


def in_choices(choices: Sequence[Json]) -> Iterator[str]:
    """Yield each limit that a list of suggestions breaks."""
    yield from _size("choices", choices, 25, least=0)
    for choice in choices:
        yield from _size("a choice's name", choice["name"], 100)
        yield from _size("a choice's value", str(choice["value"]), 100)


def in_commands(commands: Sequence[Json]) -> Iterator[str]:
    """Yield each limit that the declarations of slash commands break."""
    yield from _size("commands", commands, 100)
    for command in commands:
        yield from _size(f"all of /{command['name']}", "".join(_texts(command)), 8000)
        yield from _in_command(command)


def _in_command(part: Json) -> Iterator[str]:
    if not re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"]):
        yield f"{part['name']} is not a name that a command or option can have"
    yield from _size(f"the description of {part['name']}", part["description"], 100)
    yield from _size(f"the options of {part['name']}", part.get("options", ()), 25, least=0)
    yield from in_choices(part.get("choices", ()))
    if part.get("max_length", 0) > 6000:
        yield f"{part['name']} takes more than 6000 characters"
    for option in part.get("options", ()):
        yield from _in_command(option)


def _texts(part: Json) -> Iterator[str]:
    yield from (part["name"], part.get("description", ""), str(part.get("value", "")))
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        yield from _texts(inner)


def in_request(method: str, path: str, body: Any, file_sizes: Sequence[int] = ()) -> list[str]:
    """Return the limits that a request of any kind breaks."""
    if method == "PUT" and path.endswith("/commands"):
        return list(in_commands(body))
    if path.endswith("/callback"):
        body = body.get("data") or {}
        if "choices" in body:
            return list(in_choices(body["choices"]))
    return list(in_message(body, file_sizes)) if isinstance(body, dict) and "content" in body else []
