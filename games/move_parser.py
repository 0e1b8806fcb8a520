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
"""Words that are never short for a name: "to" is not Toledo, nor "and" Andorra. Nor are they skipped."""
NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBERS = {word: number for number, word in enumerate(NUMBER_NAMES)}


@cache
def _slots(pattern: str) -> list[list[list[str]]]:
    """Split a pattern into its slots, each with its phrases longest first."""
    return [sorted((one.split("_") for one in slot.split("|")), key=len, reverse=True) for slot in pattern.split()]


def _slot_ends(pattern: str, words: Sequence[str]) -> list[int]:
    """How many of the first words the pattern has taken after each slot that it fills, beginning with 0."""
    stops = [0]
    for slot in _slots(pattern):
        at = stops[-1]
        if phrase := next((one for one in slot if words[at : at + len(one)] == one), None):
            stops.append(at + len(phrase))
    return stops


@dataclass(frozen=True)
class Argument:
    """A word that a move needs, such as a city, with the question that asks for it and the test of what is legal."""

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
    ranked: bool = False
    """`among` is in order of importance."""

    def led_by(self, pattern: str) -> "Argument":
        """Return the same argument, with more optional words in front."""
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
        start = _slot_ends(before, self.rest)[-1]
        end = start + _slot_ends(pattern, self.rest[start:])[-1]
        if taken := " ".join(self.rest[start:end]):
            del self.rest[:end]
        return taken

    def clause(self, leads: Sequence[str], vocabulary: Vocabulary, before: str = "") -> list[str]:
        """Read a preposition and its noun, such as "by train", wherever they stand. Returns what the noun could be."""
        for at, word in enumerate(self.rest):
            if word in leads:
                start = at + 1 + _slot_ends(before, self.rest[at + 1 :])[-1]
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
        """Like `take`, but for optional words at the end of the move."""
        for at in range(len(self.rest)):
            if at + _slot_ends(pattern, self.rest[at:])[-1] == len(self.rest):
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
        """Return what the next words could mean and how many they are, with any optional ones, without reading them."""
        vocabulary, before = (
            (wanted.vocabulary, f"{before} {wanted.before}") if isinstance(wanted, Argument) else (wanted, before)
        )
        stops = _slot_ends(before, self.rest)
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

    def pick(self, argument: Argument) -> str:
        """Read an argument and return its standard word. Raises `Unfinished` if it is missing, or another Refusal."""
        found, length = self.look(argument)
        if not found:
            self.take(argument.before)
            if self.at_end or self.rest == argument.after.split("|")[:1]:
                raise self.asking(argument)
            legal = argument.legal()
            if hedge := self.hedge():
                raise hedge
            if legal and self.next_is(*SMALL_WORDS) and self.said:
                place = f'I cannot read {quoted(self.rest[0])} after "{self.move}".'
                raise NotUnderstood(f"{place} {self.asking(argument)}")
            if legal:
                raise argument.vocabulary.unknown(self.rest, legal)
            raise IllegalMove(argument.if_none) if argument.if_none else self._left_over()
        if len(found) > 1:
            found = [word for word in found if not argument.objection(word)] or found
        if len(found) > 1:
            start = min(_slot_ends(argument.before, self.rest)[-1], length - 1)
            raise argument.vocabulary.ambiguous(self.rest[start:length], found)
        del self.rest[:length]
        self.take(argument.after)
        return self.accept(argument, found[0])

    def accept(self, argument: Argument, word: str) -> str:
        """Add a word to the move, or raise IllegalMove with the argument's objection to it."""
        if objection := argument.objection(word):
            raise IllegalMove(objection)
        self.said.append(word)
        return word

    def pick_or_assume(self, argument: Argument) -> str:
        """Like `pick`, but the word may be left out when only one would do."""
        if not self.sees(argument):
            legal = argument.legal()
            if len(legal) == 1:
                self.take(argument.after, argument.before)  # "a cube" or "the card"
                return self.accept(argument, legal[0])
        return self.pick(argument)

    def wants(self, argument: Argument, decline: str, *, insist: bool = False, lead: str = "") -> bool:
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
        if (self.for_menu or insist) and argument.legal():
            raise self.asking(argument, decline, lead)
        return False

    def confirm(self, question: str, yes: str) -> None:
        """Ask before a tap does something rash. A typed move needs no confirmation."""
        if self.rest == [DONE]:
            self.rest.clear()
        elif self.for_menu and self.at_end:
            raise Unfinished(question, Menu(question, (Choice(f"{self.move} {DONE}", yes),), self.move))

    def asking(self, argument: Argument, decline: str = "", lead: str = "") -> IllegalMove | Unfinished:
        """Return the refusal that asks for a missing argument, or says that no word would be legal."""
        legal = argument.legal()
        if not legal:
            return IllegalMove(argument.if_none or "There is nothing to choose from.")
        labels = argument.vocabulary.labels
        start = [*self.said, lead] if lead else self.said
        choices = [Choice(f"{self.move} {DONE}", decline, declines=True)] if decline else []
        choices += [Choice(" ".join([*start, word]), labels[word], argument.detail(word)) for word in legal]
        answers = listed([*([f'"{DONE}"'] if decline else []), *(labels[word] for word in legal)], "or", most=8)
        message = f'{argument.question} Add {answers}, as in "{choices[0 if argument.ranked else -1].move}".'
        return Unfinished(message, Menu(argument.question, tuple(choices), self.move, ranked=argument.ranked))

    @staticmethod
    def dead_end(read_nothing: Callable[[], object]) -> str | None:
        """Return why a move cannot be finished, or None if it can. `read_nothing` reads it with no further words."""
        try:
            read_nothing()
        except IllegalMove as refusal:
            return str(refusal)
        except Unfinished:
            pass
        return None

    def finish(self) -> None:
        """Refuse the move if any of its words are still unread."""
        if not self.at_end:
            raise self.hedge() or self._left_over()

    def hedge(self) -> NotUnderstood | None:
        """Return a refusal if the unread words make the move a question, a negation or a condition."""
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
