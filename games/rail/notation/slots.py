"""The values that a form can read: names, numbers, amounts of money, trains and tiles."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from games.move_parser import NUMBERS
from games.rail.board import TILES
from games.rail.notation import words as known
from games.vocabulary import Vocabulary

TRAIN_WORD = re.compile(r"([0-9][hmed])([0-9]{0,2})")
MONEY = re.compile(r"(?:(?:p|pts?|\$|₧) ?)?([0-9]{1,9})(?: ?(?:p|pts?|pesetas?|\$|₧))?")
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


def names_in(vocabulary: Vocabulary, words: Sequence[str], *, exactly: bool = False) -> Iterator[Found]:
    """Each name that the words begin with. A whole one is preferred to a beginning, and a longer to a shorter."""
    longest = vocabulary.match(words, exactly=exactly)[1]
    for length in range(longest, 0, -1):
        typed = tuple(words[:length])
        whole = vocabulary.match(typed, exactly=True)[1] == length
        meanings, taken = vocabulary.match(typed, exactly=exactly)
        # "And" is not short for Andalucian, nor "to" for Toledo.
        if taken == length and (whole or typed[-1] not in known.SMALL_WORDS):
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


def _money(words: Sequence[str]) -> Iterator[Found]:
    """Read an amount with its unit, which cannot be a number of shares."""
    return (found for found in _numbered(MONEY, words) if found.length > 1 or not words[0].isdecimal())


def _bare_price(words: Sequence[str]) -> Iterator[Found]:
    """An amount with no "for" before it. In "buy 2 2H" the number is likelier to count trains."""
    return (found._replace(doubt=UNLIKELY) for found in _numbered(MONEY, words))


def _one_of(choices: Iterable[str], words: Sequence[str]) -> Iterator[Found]:
    if words[0] in choices:
        yield Found(1, words[0])


def _part_of_madrid(words: Sequence[str]) -> Iterator[Found]:
    """Read one of Madrid's cities. Where either would do, "N" and "W" are the companies."""
    return (found._replace(doubt=found.doubt + UNLIKELY) for found in names_in(known.MADRID_WORDS, words, exactly=True))


def _other_hex(words: Sequence[str]) -> Iterator[Found]:
    """A place that is not a city."""
    return (found for found in names_in(known.HEX_WORDS, words) if not known.CITY_WORDS.match(words)[0])


def _train(words: Sequence[str]) -> Iterator[Found]:
    if TRAIN_WORD.fullmatch(words[0]):
        yield Found(1, words[0])


SLOTS: dict[str, Callable[[Sequence[str]], Iterable[Found]]] = {
    "count": _count,
    "amount": partial(_numbered, MONEY),
    "bare_price": _bare_price,
    "money": _money,
    "rotation": partial(_numbered, ROTATION),
    "train": _train,
    "tile": partial(_one_of, {name.lower() for name in TILES}),
    "gauge": partial(_one_of, known.GAUGE_WORDS),
    "shape": partial(_one_of, known.SHAPE_WORDS),
    "colour": partial(_one_of, known.COLOUR_WORDS),
    "direction": partial(names_in, known.DIRECTION_WORDS, exactly=True),
    "actor": partial(names_in, known.ACTOR_WORDS, exactly=True),
    "company": partial(names_in, known.COMPANY_WORDS),
    "private": partial(names_in, known.PRIVATE_WORDS),
    "source": partial(names_in, known.SOURCE_WORDS),
    "bank": partial(names_in, known.BANK_WORDS),
    "hex": partial(names_in, known.HEX_WORDS),
    "city": partial(names_in, known.CITY_WORDS),
    "other_hex": _other_hex,
    "part": _part_of_madrid,
    "step": partial(names_in, known.STEP_WORDS),
}
