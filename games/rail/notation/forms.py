"""The grammar of moves and orders: a small pattern language, and a parser that must account for every word.

In a pattern:

    word          that word
    a b | c       alternatives, grouped with ( )
    [a]           optional
    (a)*          any number of times
    {a, b}        phrases in any order, each at most once
    <company>     a value read by the slot of that name; <seller:company> keeps it under another name
    :all          reads nothing, and records that this path was taken

So a preposition belongs to one phrase, and "sell W to 5" cannot be read as "sell W 5".
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

from games.rail.notation.slots import Slots
from games.refusals import Ambiguous, NotUnderstood
from games.text import listed, quoted

ANY_WORD = "<any>"
Values = tuple[tuple[str, Any], ...]


class Parse(NamedTuple):
    """One reading of some words."""

    doubt: int
    """Higher for each shortened or unlikely name. The reading with the least is taken."""
    values: Values


Ends = dict[int, list[Parse]]
"""The best readings that stop at each word. Two are enough to know that there is no single best."""


@dataclass(frozen=True, eq=False)
class Node:
    """A part of a pattern: a word, slot or flag, or a sequence, choice, repeat or set of other parts."""

    kind: str
    text: str = ""
    parts: tuple["Node", ...] = ()

    @cached_property
    def empty_readings(self) -> list[Parse]:
        """Its best readings of no words at all. Only an optional part has any."""
        ends: Ends = {0: [Parse(0, ((self.text, True),) if self.kind == "flag" else ())]}
        if self.kind == "choice":
            ends = _best((0, parse) for part in self.parts for parse in part.empty_readings)
        for part in self.parts if self.kind == "sequence" else ():
            ends = _followed(ends, part.from_no_words)
        return [] if self.kind in ("word", "slot") else ends.get(0, [])

    def from_no_words(self, at: int) -> Ends:
        return {at: self.empty_readings} if self.empty_readings else {}

    @cached_property
    def first_words(self) -> frozenset[str]:
        """The words that it can begin with, among them `ANY_WORD` if it can begin with a slot."""
        found = {self.text} if self.kind == "word" else {ANY_WORD} if self.kind == "slot" else set()
        for part in self.parts:
            found |= part.first_words
            if self.kind == "sequence" and not part.empty_readings:
                break
        return frozenset(found)


NOTHING = Node("sequence")


def _alternatives(tokens: list[str]) -> Node:
    """Parse a pattern's tokens up to a closing bracket or a comma."""
    ways: list[list[Node]] = [[]]
    while tokens and tokens[0] not in (")", "]", "}", ","):
        token = tokens.pop(0)
        if token == "|":
            ways.append([])
        elif token == "*":
            ways[-1].append(Node("repeat", parts=(ways[-1].pop(),)))
        elif token in ("(", "[", "{"):
            parts = [_alternatives(tokens)]
            while tokens.pop(0) == ",":
                parts.append(_alternatives(tokens))
            if token == "[":
                parts.append(NOTHING)
            ways[-1].append(Node("set" if token == "{" else "choice", parts=tuple(parts)))
        elif token[0] in "<:":
            ways[-1].append(Node("slot" if token[0] == "<" else "flag", token.strip("<>:")))
        else:
            ways[-1].append(Node("word", token))
    choices = tuple(way[0] if len(way) == 1 else Node("sequence", parts=tuple(way)) for way in ways)
    return choices[0] if len(choices) == 1 else Node("choice", parts=choices)


@lru_cache(maxsize=512)
def _compiled(pattern: str) -> Node:
    return _alternatives(re.findall(r"<[a-z_:]+>|:?[a-z0-9_]+|\S", pattern))


def _best(readings: Iterable[tuple[int, Parse]]) -> Ends:
    ends: Ends = {}
    for end, parse in readings:
        kept = ends.get(end)
        if not kept or parse.doubt < kept[0].doubt:
            ends[end] = [parse]
        elif len(kept) == 1 and parse.doubt == kept[0].doubt and set(parse.values) != set(kept[0].values):
            kept.append(parse)
    return ends


def _each(ends: Ends) -> Iterator[tuple[int, Parse]]:
    return ((end, parse) for end, parses in ends.items() for parse in parses)


def _followed(ends: Ends, going_on: Callable[[int], Ends], *, only_further: bool = False) -> Ends:
    return _best(
        (end, Parse(first.doubt + second.doubt, first.values + second.values))
        for middle, first in _each(ends)
        for end, second in _each(going_on(middle))
        if end > middle or not only_further
    )


class _Parser:
    """Reads one list of words, remembering each result so that no pattern takes exponential time."""

    def __init__(self, words: Sequence[str], slots: Slots) -> None:
        self.words, self._slots = words, slots
        self._known: dict[tuple[object, int], Ends] = {}

    def _may_begin(self, node: Node, at: int) -> bool:
        return at < len(self.words) and (self.words[at] in node.first_words or ANY_WORD in node.first_words)

    def ends(self, node: Node, at: int) -> Ends:
        if not self._may_begin(node, at):
            return node.from_no_words(at)
        if node.kind == "word":
            return {at + 1: [Parse(0, ())]}
        key = node.text or node, at  # slots of one name read alike, wherever they are in the pattern
        if key not in self._known:
            self._known[key] = self._read(node, at)
        return self._known[key]

    def _after(self, ends: Ends, node: Node, *, only_further: bool = False) -> Ends:
        return _followed(ends, lambda at: self.ends(node, at), only_further=only_further)

    def _read(self, node: Node, at: int) -> Ends:
        ends: Ends = {at: [Parse(0, ())]}
        match node.kind:
            case "slot":
                name, _, slot = node.text.partition(":")
                found = self._slots[slot or name](self.words[at:])
                return _best((at + one.length, Parse(one.doubt, ((name, one.value),))) for one in found)
            case "choice":
                return _best(reading for part in node.parts for reading in _each(self.ends(part, at)))
            case "set":
                return self._in_any_order(node.parts, at)
            case "repeat":
                for start in range(at, len(self.words)):
                    if start in ends:
                        further = self._after({start: ends[start]}, node.parts[0], only_further=True)
                        ends = _best([*_each(ends), *_each(further)])
            case _:
                for part in node.parts:
                    if not (ends := self._after(ends, part)):
                        break
        return ends

    def _in_any_order(self, parts: tuple[Node, ...], at: int) -> Ends:
        if (parts, at) not in self._known:
            readings = [(at, Parse(0, ()))]
            for part in (part for part in parts if self._may_begin(part, at)):
                others = tuple(other for other in parts if other is not part)
                begun = {end: parses for end, parses in self.ends(part, at).items() if end > at}
                readings += _each(_followed(begun, partial(self._in_any_order, others)))
            self._known[parts, at] = _best(readings)
        return self._known[parts, at]


@dataclass(frozen=True)
class Said:
    """The values that a form found, in the order in which they were typed."""

    values: Values

    def __contains__(self, name: str) -> bool:
        return bool(self.every(name))

    def every(self, name: str) -> list[Any]:
        return list(dict.fromkeys(value for key, value in self.values if key == name))

    def __getitem__(self, name: str) -> Any:
        """Return the one value of that name, or None if it was left out."""
        if len(found := self.every(name)) > 1:
            raise NotUnderstood(f"That has {listed(map(str, found))} where it needs one. Put ; between two moves.")
        return found[0] if found else None


class LeftOver(NotUnderstood):
    """A form has no place for some of the words."""

    def __init__(self, message: str, words: Sequence[str]) -> None:
        super().__init__(message)
        self.words = words


@dataclass(frozen=True)
class Form:
    """The words that one kind of move or order takes."""

    pattern: str
    advice: str
    """A sentence that says what would work, with placeholders from `TitleWords.examples`."""

    def doubt(self, words: Sequence[str], slots: Slots) -> int | None:
        """Return how doubtful the best reading of all the words is, or None if there is none."""
        readings = _Parser(words, slots).ends(_compiled(self.pattern), 0).get(len(words))
        return readings[0].doubt if readings else None

    def read(self, words: Sequence[str], slots: Slots, examples: Mapping[str, object], verb: str = "") -> Said:
        """Return the one best reading of all the words. `verb` was read before them, and is only for refusals."""
        ends, advice = _Parser(words, slots).ends(_compiled(self.pattern), 0), self.advice.format_map(examples)
        if len(words) not in ends:
            end = max(ends, default=0)
            read, extra = " ".join([verb, *words[:end]]).strip(), quoted(" ".join(words[end:]))
            what = f"I read {quoted(read, 80)} but not {extra}." if read else f"I cannot read {extra}."
            raise LeftOver(f"{what} {advice}", words[end:])
        best, *others = ends[len(words)]
        if others:
            raise Ambiguous(f"{quoted(' '.join([verb, *words]).strip(), 80)} can be read in two ways. {advice}")
        return Said(best.values)
