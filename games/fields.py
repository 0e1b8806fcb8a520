"""Reading the fields of a file's JSON, which may hold anything."""

from typing import TypeVar

from games.refusals import Refusal

T = TypeVar("T")
KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "true or false"}


def field(holder: object, key: str, kind: type[T], where: str) -> T:
    """Return `holder[key]` if it has this type. Otherwise raise a Refusal that begins with `where`."""
    value = holder.get(key) if isinstance(holder, dict) else None
    if type(value) is kind:
        return value
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)  # some tools save 70 as 70.0
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise Refusal(f'{where} needs "{key}" to be {KINDS[kind]}.')
    return value


def optional(holder: object, key: str, kind: type[T], where: str) -> T | None:
    """Like `field`, but return None if the key is missing or null."""
    return field(holder, key, kind, where) if isinstance(holder, dict) and holder.get(key) is not None else None


def identifier(holder: object, key: str, where: str) -> str:
    """Return a field that may be a number or text, as text."""
    if isinstance(holder, dict) and isinstance(holder.get(key), (int, float)):
        return str(field(holder, key, int, where))
    return field(holder, key, str, where)
