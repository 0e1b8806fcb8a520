"""Reads a move word by word.

A rule asks for each word that it needs and says what it objects to. From that one description come the
parser, the refusals and the menus, so what is offered and what is accepted cannot drift apart.

No word is thrown away. A rule names the optional words that it takes, and where, with a *pattern* such as
"to|into the": slots in order, separated by spaces, each of which may be left out. A slot lists its alternatives
with "|", and joins the words of a phrase with "_", as in "instead_of|for". Any word left over is refused by name.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from games.interface import Choice, Menu, Unfinished
from games.refusals import IllegalMove, NotUnderstood
from games.text import listed, quoted
from games.vocabulary import Vocabulary, move_words

DONE = "done"
DECLINING = frozenset({DONE, "none", "only", "alone"})
NEGATIONS = frozenset({"no", "not", "never", "dont", "doesnt", "wont", "cant", "nothing", "without", "except"})
CONDITIONS = frozenset({"if", "unless", "or", "else", "otherwise", "maybe", "perhaps", "until", "after", "before"})
SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "but", "by", "for", "from", "in", "is", "it", "me", "my", "of", "on", "the", "to"}
    | {"all", "via", "with", *NEGATIONS, *CONDITIONS}
)
"""Never short for a name: "to" is not Toledo, nor "and" Andorra. They are not skipped either."""
NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: number for number, word in enumerate(NUMBER_NAMES)}


@cache
def _slots(pattern: str) -> list[list[list[str]]]:
    """Each slot's phrases, longest first."""
    return [sorted((one.split("_") for one in slot.split("|")), key=len, reverse=True) for slot in pattern.split()]


def _stops(pattern: str, words: Sequence[str]) -> list[int]:
    """How many of the first words the pattern has taken after each slot that it fills, beginning with 0."""
    stops = [0]
    for slot in _slots(pattern):
        at = stops[-1]
        if phrase := next((one for one in slot if words[at : at + len(one)] == one), None):
            stops.append(at + len(phrase))
    return stops


@dataclass(frozen=True)
class Argument:
    """A word that a move needs."""

    question: str
    vocabulary: Vocabulary
    objection: Callable[[str], str | None] = lambda _: None
    """Why a word will not do here, or None if it will."""
    if_none: str = ""
    """Why no word would do, where that can happen."""
    detail: Callable[[str], str] = lambda _: ""
    among: Iterable[str] | None = None
    """The candidates in menu order, where that is not the whole vocabulary."""
    before: str = ""
    """The pattern of optional words that may come before it, such as "to the"."""
    after: str = ""
    """The pattern of those that may follow it, such as "card"."""

    def led_by(self, pattern: str) -> "Argument":
        """The same blank, with more optional words in front."""
        return replace(self, before=f"{pattern} {self.before}")

    def legal(self) -> list[str]:
        return [word for word in (self.vocabulary if self.among is None else self.among) if not self.objection(word)]


class MoveParser:
    """The words of one move: those still to read, and the standard spelling of those read so far."""

    def __init__(self, text: str, *, for_menu: bool = False) -> None:
        self.text = text
        self.rest = move_words(text)
        self.said: list[str] = []
        self.for_menu = for_menu
        """A menu offers a move's optional words. A typed move just goes without them."""
        self.take("please")
        self.take_last("please")

    @property
    def move(self) -> str:
        return " ".join(self.said)

    @property
    def at_end(self) -> bool:
        return not self.rest

    def take(self, pattern: str, before: str = "") -> str:
        """Read whichever of these optional words come next, and return them. Those `before` go only with them."""
        start = _stops(before, self.rest)[-1]
        end = start + _stops(pattern, self.rest[start:])[-1]
        if taken := " ".join(self.rest[start:end]):
            del self.rest[:end]
        return taken

    def clause(self, leads: Sequence[str], vocabulary: Vocabulary, before: str = "") -> list[str]:
        """Read a preposition and its noun, such as "by train", wherever they stand. Returns what the noun could be."""
        for at, word in enumerate(self.rest):
            if word in leads:
                start = at + 1 + _stops(before, self.rest[at + 1 :])[-1]
                found, length = vocabulary.match(self.rest[start:], exactly=True)
                if found:
                    del self.rest[at : start + length]
                    return found
        return []

    def turn_round(self, *leads: str) -> bool:
        """Put the phrase that begins with one of these words first, as in "with Porto to Vigo", if there is one."""
        at = next((at for at, word in enumerate(self.rest[:-1]) if word in leads), None)
        if at is not None:
            self.rest = self.rest[at:] + self.rest[:at]
        return at is not None

    def take_last(self, pattern: str) -> str:
        """Like `take`, for words that end the move."""
        for at in range(len(self.rest)):
            if at + _stops(pattern, self.rest[at:])[-1] == len(self.rest):
                taken = " ".join(self.rest[at:])
                del self.rest[at:]
                return taken
        return ""

    def number(self) -> int | None:
        """Read a whole number, in digits or as a word, if one comes next."""
        word = "".join(self.rest[:1])
        number = int(word) if word.isdecimal() and len(word) < 10 else NUMBERS.get(word)
        if number is not None:
            del self.rest[0]
        return number

    def look(self, wanted: Vocabulary | Argument, *, exactly: bool = False, before: str = "") -> tuple[list[str], int]:
        """What the next words could mean, and how many words they are, counting the optional ones before them."""
        vocabulary, before = (
            (wanted.vocabulary, f"{before} {wanted.before}") if isinstance(wanted, Argument) else (wanted, before)
        )
        stops = _stops(before, self.rest)
        for start, word in enumerate(self.rest):
            if start < stops[-1] and start not in stops:
                continue
            found, length = vocabulary.match(self.rest[start:], exactly=exactly)
            optional = start < stops[-1]
            # "to" is not short for Toledo, but "a" does begin A Coruña.
            if length > 1 or not (optional or word in SMALL_WORDS) or vocabulary.match([word], exactly=True)[0]:
                return found, start + length if found else 0
            if not optional:
                break
        return [], 0

    def sees(self, wanted: Vocabulary | Argument, *, before: str = "") -> bool:
        return bool(self.look(wanted, before=before)[0])

    def skip(self, vocabulary: Vocabulary, *words: str, before: str = "", after: str = "") -> bool:
        """Pass over a word that adds nothing, such as the city that one is in."""
        found, length = self.look(vocabulary, before=before)
        if len(found) == 1 and found[0] in (words or vocabulary):
            del self.rest[:length]
            self.take(after)
            return True
        return False

    def next_is(self, *words: str) -> bool:
        return bool(self.rest) and self.rest[0] in words

    def pick(self, blank: Argument) -> str:
        found, length = self.look(blank)
        if not found:
            self.take(blank.before)
            if self.at_end or self.rest == blank.after.split("|")[:1]:
                raise self.asking(blank)
            legal = blank.legal()
            if hedge := self.hedge():
                raise hedge
            if legal and self.next_is(*SMALL_WORDS) and self.said:
                place = f'I cannot read {quoted(self.rest[0])} after "{self.move}".'
                raise NotUnderstood(f"{place} {self.asking(blank)}")
            if legal:
                raise blank.vocabulary.unknown(self.rest, legal)
            raise IllegalMove(blank.if_none) if blank.if_none else self._left_over()
        if len(found) > 1:
            found = [word for word in found if not blank.objection(word)] or found
        if len(found) > 1:
            start = min(_stops(blank.before, self.rest)[-1], length - 1)
            raise blank.vocabulary.ambiguous(self.rest[start:length], found)
        del self.rest[:length]
        self.take(blank.after)
        return self.accept(blank, found[0])

    def accept(self, blank: Argument, word: str) -> str:
        if objection := blank.objection(word):
            raise IllegalMove(objection)
        self.said.append(word)
        return word

    def pick_or_assume(self, blank: Argument) -> str:
        """Like `pick`, but the word may be left out when only one would do."""
        if not self.sees(blank):
            legal = blank.legal()
            if len(legal) == 1:
                self.take(blank.after, blank.before)  # "a cube" or "the card"
                return self.accept(blank, legal[0])
        return self.pick(blank)

    def wants(self, blank: Argument, decline: str, *, insist: bool = False, lead: str = "") -> bool:
        """Whether an optional word follows, perhaps after a `lead` word.

        `decline` labels going without it. To `insist` is to make a typist say that too.
        """
        if self.rest and self.rest[0] in DECLINING and len(self.rest) == 1:
            self.rest.clear()
            if insist:
                self.said.append(DONE)
            return False
        if not self.at_end:
            return True
        if (self.for_menu or insist) and blank.legal():
            raise self.asking(blank, decline, lead)
        return False

    def confirm(self, question: str, yes: str) -> None:
        """Ask again before a tap does something rash. A typist is taken at their word."""
        if self.rest == [DONE]:
            self.rest.clear()
        elif self.for_menu and self.at_end:
            raise Unfinished(question, Menu(question, (Choice(f"{self.move} {DONE}", yes),), self.move))

    def asking(self, blank: Argument, decline: str = "", lead: str = "") -> IllegalMove | Unfinished:
        legal = blank.legal()
        if not legal:
            return IllegalMove(blank.if_none or "There is nothing to choose from.")
        labels = blank.vocabulary.labels
        start = [*self.said, lead] if lead else self.said
        choices = [Choice(f"{self.move} {DONE}", decline, declines=True)] if decline else []
        choices += [Choice(" ".join([*start, word]), labels[word], blank.detail(word)) for word in legal]
        answers = listed([*([f'"{DONE}"'] if decline else []), *(labels[word] for word in legal)], "or", most=8)
        message = f'{blank.question} Add {answers}, as in "{choices[-1].move}".'
        return Unfinished(message, Menu(blank.question, tuple(choices), self.move))

    @staticmethod
    def dead_end(read_nothing: Callable[[], object]) -> str | None:
        """Why no words could finish a move, found by reading it with none."""
        try:
            read_nothing()
        except IllegalMove as refusal:
            return str(refusal)
        except Unfinished:
            pass
        return None

    def finish(self) -> None:
        if not self.at_end:
            raise self.hedge() or self._left_over()

    def hedge(self) -> NotUnderstood | None:
        """The refusal for unread words that make the move a question, a negation or a condition, if they do."""
        if "?" in self.rest:
            return NotUnderstood('That is a question, so I played nothing. To make the move, leave out the "?".')
        for word in self.rest:
            if word in NEGATIONS:
                typed = f"{word[:-1]}'t" if word.endswith("nt") else word
                return NotUnderstood(f'That has "{typed}" in it, so I played nothing. Say only what to do.')
            if word in CONDITIONS:
                return NotUnderstood(f'A move cannot depend on "{word}", so I played nothing. Say only what to do.')
        return None

    def _left_over(self) -> NotUnderstood:
        extra = quoted(" ".join(self.rest))
        return NotUnderstood(
            f'I read "{self.move}" but not the {extra} after it. Put ; between two moves, or leave it out.'
        )
