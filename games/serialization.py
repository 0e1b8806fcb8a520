"""Converting dataclasses to and from JSON values, for stored positions."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, get_args, get_origin

from cattrs import Converter

from games.refusals import Refusal


def plain(value: Any) -> Any:
    """Return a copy of the value with lists for tuples, as JSON will give it back."""
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return {key: plain(item) for key, item in value.items()} if isinstance(value, dict) else value


def _is_json(kind: Any) -> bool:
    """Whether JSON gives this type back as it was stored, as it does `dict[str, list[int]]`."""
    if get_origin(kind) in (list, dict):
        return all(map(_is_json, get_args(kind))) and (get_origin(kind) is list or get_args(kind)[0] is str)
    return kind in (str, int, bool)


def _as_stored(value: Any, _: Any) -> Any:
    return value


def _as_list(items: tuple[Any, ...]) -> list[Any]:
    return [converter.unstructure(item) for item in items]


converter = Converter(detailed_validation=False, forbid_extra_keys=True)
"""For what Turnpost stored itself. It checks field names but not plain values, so it is not for people's files."""
converter.register_unstructure_hook_func(lambda kind: tuple in (kind, get_origin(kind)), _as_list)
# By default cattrs rebuilds every list and coerces every item, which is slow and would turn a null into "None".
converter.register_structure_hook_func(_is_json, _as_stored)
for _kind in (str, int, bool):
    converter.register_structure_hook(_kind, _as_stored)
converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))  # or the hook for str would take it


def require_known_format(stored: Mapping[str, Any], newest_format: int) -> None:
    """Refuse a position that a later release stored."""
    if stored["format"] > newest_format:
        raise Refusal("This game was saved by a newer Turnpost. Whoever runs the bot needs to upgrade it.")
