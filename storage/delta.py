"""Compact differences between two JSON documents.

A delta is a list of changes, each starting with the path of keys and indexes to a value:
[path, value] sets it, [path] removes it, and [path, start, stop, items] replaces a slice of a list.
"""

from collections.abc import Iterator
from copy import copy
from typing import Any

Delta = list[list[Any]]

LONGEST_SHIFT = 4


def delta(start: Any, end: Any) -> Delta:
    """Return the changes that turn `start` into `end`."""
    return list(_changes([], start, end))


def _changes(path: list[Any], start: Any, end: Any) -> Iterator[list[Any]]:
    if isinstance(start, dict) and isinstance(end, dict):
        yield from ([[*path, key]] for key in start if key not in end)
        for key, value in end.items():
            if key not in start:
                yield [[*path, key], value]
            elif start[key] != value:
                yield from _changes([*path, key], start[key], value)
    elif isinstance(start, list) and isinstance(end, list):
        if start == end:
            return
        if shifted := _shifted(path, start, end):
            yield from shifted
        elif len(start) == len(end) and all(isinstance(item, dict | list) for item in end):
            for at, (before, after) in enumerate(zip(start, end, strict=True)):
                yield from _changes([*path, at], before, after)
        else:
            head = _shared(start, end)
            tail = _shared(start[head:][::-1], end[head:][::-1])
            yield [path, head, len(start) - tail, end[head : len(end) - tail]]
    elif start != end:
        yield [path, end]


def _shifted(path: list[Any], start: list[Any], end: list[Any]) -> Delta:
    """The changes for a list that lost a few items at one end and gained as many at the other, or else none.

    A history of the latest rounds changes like this, and comparing it item by item would store all of it again.
    """
    size = len(start)
    for by in range(1, min(LONGEST_SHIFT, size // 4) + 1) if size == len(end) else ():
        if start[by:] == end[:-by]:
            return [[path, size, size, end[-by:]], [path, 0, by, []]]
        if start[:-by] == end[by:]:
            return [[path, size - by, size, []], [path, 0, 0, end[:by]]]
    return []


def _shared(one: list[Any], other: list[Any]) -> int:
    """Count the items with which both lists begin."""
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def patched(start: Any, changes: Delta) -> Any:
    """Return `start` with the changes applied. Neither is altered, and the result shares their unchanged parts."""
    root = {"": start}
    for path, *change in changes:
        holder: Any = root
        last = ""
        for step in path:
            holder[last] = copy(holder[last])
            holder, last = holder[last], step
        if not change:
            del holder[last]
        elif len(change) == 1:
            holder[last] = change[0]
        else:
            first, stop, items = change
            holder[last] = [*holder[last][:first], *items, *holder[last][stop:]]
    return root[""]
