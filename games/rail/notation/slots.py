"""The values that a form can read: names, numbers, amounts of money, trains and tiles."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from games.move_parser import NUMBERS
from games.rail.notation import words as common
from games.rail.notation.words import TitleWords
from games.vocabulary import Vocabulary

ROTATION = re.compile(r"(?:r|rot|rotation|rotated) ?([0-9]{1,3})")
UNLIKELY, SHORTENED = 1, 3


class Found(NamedTuple):
    """A value that the next words could be."""

    length: int
    value: object
    doubt: int = 0


@dataclass(frozen=True)
class Name:
    """Words that name something, and everything that they could mean."""

    meanings: tuple[str, ...]
    typed: tuple[str, ...] = field(compare=False)

    def __str__(self) -> str:
        return self.meanings[0] if len(self.meanings) == 1 else " ".join(self.typed)


class TrainName(NamedTuple):
    """A train as it was typed: its kind, and perhaps which one of that kind."""

    name: str
    number: int | None
    word: str

    def __str__(self) -> str:
        return self.word


Slots = Mapping[str, Callable[[Sequence[str]], Iterable[Found]]]
"""For each kind of value, how to find those that some words begin with."""


def names_in(vocabulary: Vocabulary, words: Sequence[str], *, exactly: bool = False) -> Iterator[Found]:
    """Each name that the words begin with. A whole one is preferred to a beginning, and a longer to a shorter."""
    longest = vocabulary.match(words, exactly=exactly)[1]
    for length in range(longest, 0, -1):
        typed = tuple(words[:length])
        whole = vocabulary.match(typed, exactly=True)[1] == length
        meanings, taken = vocabulary.match(typed, exactly=exactly)
        # "And" is not short for Andalucian, nor "to" for Toledo.
        if taken == length and (whole or typed[-1] not in common.SMALL_WORDS):
            # Any other reading of "a" or of "n 7" is likelier than the company A or the hex N7.
            unlikely = typed == ("a",) or (length > 1 and typed[-1].isdecimal())
            doubt = UNLIKELY * unlikely if whole else SHORTENED
            yield Found(length, Name(tuple(meanings), typed), doubt + UNLIKELY * (length < longest))


def _count(words: Sequence[str]) -> Iterator[Found]:
    if re.fullmatch("[0-9]{1,9}", words[0]):
        yield Found(1, int(words[0]))
    elif words[0] in NUMBERS:
        yield Found(1, NUMBERS[words[0]])


def _numbered(pattern: re.Pattern[str], words: Sequence[str]) -> Iterator[Found]:
    for length in range(1, min(len(words), 3) + 1):
        if found := pattern.fullmatch(" ".join(words[:length])):
            yield Found(length, int(found[1]))


def _money(known: TitleWords, words: Sequence[str]) -> Iterator[Found]:
    """Read an amount with its unit, which cannot be a number of shares."""
    return (found for found in _numbered(known.money, words) if found.length > 1 or not words[0].isdecimal())


def _bare_price(known: TitleWords, words: Sequence[str]) -> Iterator[Found]:
    """Read an amount with no "for" before it. In "buy 2 2H" the number is likelier to count trains."""
    return (found._replace(doubt=UNLIKELY) for found in _numbered(known.money, words))


def _one_of(choices: Iterable[str], words: Sequence[str]) -> Iterator[Found]:
    if words[0] in choices:
        yield Found(1, words[0])


def _part_of_hex(words: Sequence[str]) -> Iterator[Found]:
    """Read which of a hex's cities is meant. Where either would do, "N" and "W" are companies."""
    return (found._replace(doubt=found.doubt + UNLIKELY) for found in names_in(common.PART_WORDS, words, exactly=True))


def _name(known: TitleWords, vocabulary: Vocabulary, words: Sequence[str]) -> Iterator[Found]:
    """Read a name, which may be shortened. A symbol or a train is short for nothing: "CA" is not Canadian Pacific."""
    is_whole = known.actors.match(words[:1], exactly=True)[0] or train_in(known, words[0])
    return (
        found for found in names_in(vocabulary, words) if found.length > 1 or found.doubt < SHORTENED or not is_whole
    )


def _other_hex(known: TitleWords, words: Sequence[str]) -> Iterator[Found]:
    """Read a place that is not a city."""
    return (found for found in _name(known, known.hexes, words) if not known.cities.match(words)[0])


def _several(words: Sequence[str]) -> Iterator[Found]:
    """Read how many trains. In "buy 2 train" the number is likelier to name one."""
    several = (found for found in _count(words) if found.value in (2, 3, 4))
    return (found._replace(doubt=UNLIKELY if words[1:2] == ["train"] else 0) for found in several)


def train_in(known: TitleWords, word: str) -> TrainName | None:
    """Return the train that a word names, if it names one."""
    if not (found := known.train.fullmatch("d" if word == "diesel" else word)):
        return None
    return TrainName(found["name"].upper(), int(found["number"]) if found["number"] else None, found[0].upper())


def _train(known: TitleWords, words: Sequence[str]) -> Iterator[Found]:
    if train := train_in(known, words[0]):
        yield Found(1, train)


@cache
def slots_of(known: TitleWords) -> Slots:
    """Return the slots that a title's forms can use."""
    return {
        "count": _count,
        "several": _several,
        "amount": partial(_numbered, known.money),
        "bare_price": partial(_bare_price, known),
        "money": partial(_money, known),
        "rotation": partial(_numbered, ROTATION),
        "train": partial(_train, known),
        "tile": partial(_one_of, known.tiles),
        "gauge": partial(_one_of, common.GAUGE_WORDS),
        "shape": partial(_one_of, common.SHAPE_WORDS),
        "colour": partial(_one_of, common.COLOUR_WORDS),
        "direction": partial(names_in, known.directions, exactly=True),
        "actor": partial(names_in, known.actors, exactly=True),
        "company": partial(_name, known, known.companies),
        "private": partial(_name, known, known.privates),
        "power": partial(names_in, known.powers, exactly=True),
        "source": partial(_name, known, known.sources),
        "bank": partial(_name, known, common.BANK_WORDS),
        "hex": partial(_name, known, known.hexes),
        "city": partial(_name, known, known.cities),
        "other_hex": partial(_other_hex, known),
        "part": _part_of_hex,
        "step": partial(names_in, common.STEP_WORDS),
    }
