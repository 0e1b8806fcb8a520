"""Builds dataclasses from untrusted TOML or JSON, noting the place and cause of each mistake."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from games.refusals import Refusal
from games.text import listed, one_line, quoted
from games.vocabulary import Vocabulary, plain_words

T = TypeVar("T")
Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

MOST_MISTAKES = 50
"""The search stops at this many, as suggesting a correction for each is slow."""
KINDS = {
    dict: "a table",
    list: "a list, in square brackets",
    str: "text, in quotes",
    int: "a whole number, without quotes",
    bool: "true or false, without quotes",
}
_hints = cache(get_type_hints)


class Mistake(NamedTuple):
    """An error in a file, and where it is."""

    place: Place
    cause: str


@dataclass(frozen=True)
class Within:
    """An annotation that bounds a number, or the length of a text or list."""

    least: int
    most: int


@dataclass(frozen=True)
class Id:
    """An annotation for text that is stored in lower case with hyphens, however it was written."""


def as_id(text: str) -> str:
    return "-".join(plain_words(text[:200]))


def unknown(noun: str, word: str, known: Iterable[str]) -> str:
    """Return the message for an unknown word, suggesting the nearest known one."""
    known = list(known)
    near = get_close_matches(word[:100], known, n=1)
    advice = f' Did you mean "{near[0]}"?' if near else f" Try {listed(known, 'or', most=14)}."
    return f"There is no {noun} {quoted(word)}.{advice if known else ''}"


class _TooMany(Exception):
    """Stops the build once `MOST_MISTAKES` have been found."""


class Builder:
    """Builds a dataclass from raw data, collecting mistakes. The result is usable only if there are none."""

    def __init__(self) -> None:
        self.mistakes: list[Mistake] = []

    def build(self, kind: type[T], raw: object) -> T:
        built: Any = None
        with suppress(_TooMany):
            built = self._value(kind, raw, ())
        return cast(T, built)

    def _add_mistake(self, place: Place, cause: str) -> None:
        self.mistakes.append(Mistake(place, cause))
        if len(self.mistakes) >= MOST_MISTAKES:
            raise _TooMany

    def _is(self, kind: type, raw: object, place: Place) -> bool:
        if type(raw) is not kind:
            self._add_mistake(place, f"It must be {KINDS[kind]}.")
        return type(raw) is kind

    def _value(self, kind: Any, raw: Any, place: Place) -> Any:
        origin, inner = get_origin(kind), get_args(kind)
        if origin is Annotated:
            before, value = len(self.mistakes), self._value(inner[0], raw, place)
            for rule in inner[1:]:
                value = self._apply_rule(rule, value, place) if len(self.mistakes) == before else value
            return value
        if origin is Literal:
            word = as_id(raw).replace("-", " ") if self._is(str, raw, place) else inner[0]
            if word not in inner:
                self._add_mistake(place, unknown("choice", word, filter(None, inner)))
            return word
        if origin in (tuple, list):
            items = [raw] if isinstance(raw, str) else raw  # one word will do for a list of one
            if not self._is(list, items, place):
                return origin()
            return origin(self._value(inner[0], item, (*place, at)) for at, item in enumerate(items))
        if origin is dict:
            return self._table(inner[0], inner[1], raw, place) if self._is(dict, raw, place) else {}
        if kind in KINDS:
            return raw if self._is(kind, raw, place) else kind()
        return self._record(kind, raw, place) if self._is(dict, raw, place) else None

    def _table(self, keys: Any, values: Any, raw: dict[str, Any], place: Place) -> dict[str, Any]:
        table = {}
        for written, value in raw.items():
            if (key := self._value(keys, written, (*place, written))) in table:
                self._add_mistake((*place, written), "It is there twice, spelt in two ways.")
            table[key] = self._value(values, value, (*place, written))
        return table

    def _record(self, kind: Any, raw: dict[str, Any], place: Place) -> Any:
        hints, given, before = _hints(kind, include_extras=True), {}, len(self.mistakes)
        for written, value in raw.items():
            key = written if written in hints else as_id(written).replace("-", "_")
            if key not in hints:
                self._add_mistake(place, unknown("key", written, hints))
            elif key in given:
                self._add_mistake(place, f'It has "{key}" twice, spelt in two ways.')
            else:
                given[key] = self._value(hints[key], value, (*place, written))
        for field in fields(kind):
            if field.name not in given and field.default is MISSING and field.default_factory is MISSING:
                self._add_mistake(place, f'It needs "{field.name}".')
        return kind(**given) if len(self.mistakes) == before else None

    def _apply_rule(self, rule: Within | Id | Vocabulary, value: Any, place: Place) -> Any:
        if isinstance(rule, Id):
            return as_id(value)
        if isinstance(rule, Vocabulary):
            if value in rule.labels:
                return value
            typed = plain_words(value[:200])
            found, length = rule.match(typed, exactly=True)
            if found and length == len(typed):
                return found[0]
            self._add_mistake(place, unknown(rule.noun, value, rule.labels.values()))
            return value
        if isinstance(value, int):
            if not rule.least <= value <= rule.most:
                self._add_mistake(place, f"It must be from {rule.least} to {rule.most}.")
            return value
        value = one_line(value) if isinstance(value, str) else value
        if not rule.least <= len(value) <= rule.most:
            unit = "characters" if isinstance(value, str) else "entries"
            self._add_mistake(place, f"It must have from {rule.least} to {rule.most} {unit}, and has {len(value)}.")
        return value


def load_trusted(kind: type[T], raw: object, what: str) -> T:
    """Build a dataclass from data that Turnpost wrote. Raises `Refusal`, naming `what`, at the first mistake."""
    builder = Builder()
    built = builder.build(kind, raw)
    for place, cause in builder.mistakes:
        raise Refusal(f"{what} is damaged at {quoted('.'.join(map(str, place)), 80)}: {cause}")
    return built
