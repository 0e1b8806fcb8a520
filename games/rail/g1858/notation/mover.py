"""A move being read, and played as it is read on a copy of the state."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from games.interface import Choice, Menu, Names, Subject, Unfinished
from games.prose import listed
from games.rail.g1858 import rules
from games.rail.g1858.actions import Action
from games.rail.g1858.notation.spelling import spelt
from games.rail.g1858.state import State
from games.reader import Blank, Reader
from games.refusals import IllegalMove, NotUnderstood
from games.vocabulary import Vocabulary

AMOUNT = re.compile(r"(?:p|pts?)?([0-9]{1,9})(?:p|pts?)?")
NUMBER_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
MONEY_WORDS = ("p", "pt", "pts", "peseta", "pesetas")


def _tidied(text: str) -> str:
    """Deal with the punctuation that means something, before the rest is dropped."""
    text = unicodedata.normalize("NFKC", text)
    if re.search(r"(?i)(?:^|\s)[-+−]p?[0-9]+(?![0-9a-z])|[0-9][.,][0-9]{1,2}(?![0-9a-z])", text):
        raise NotUnderstood("Give amounts in full, as whole numbers with no sign, such as 105.")
    text = re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}\b)", "", text).replace("%", " percent ")
    text = re.sub(r"(?i)(\w+)['’]s\b", r"from \1", text)
    return re.sub(r"(?i)\b([2-7])[ -]([hmed])\b(?! ?&| and\b| [0-9])", r"\1\2", text)


class Mover:
    def __init__(self, state: State, text: str, names: Names, *, for_menu: bool = False) -> None:
        self.state = state.copy()
        self.words = Reader(_tidied(text), for_menu=for_menu)
        self.names = names
        self.taken: list[Action] = []

    @property
    def for_menu(self) -> bool:
        return self.words.for_menu

    def do(self, action: Action) -> str:
        """Returns its standard spelling."""
        words = spelt(self.state, action)
        rules.perform(self.state, action)
        self.taken.append(action)
        return words

    def finish(self, action: Action) -> str:
        self.words.finish()
        return self.do(action)

    def objection(self, *ways: Action) -> str | None:
        """None if any of these is legal, and otherwise what is wrong with the first."""
        return (
            None
            if any(not rules.objection(self.state, way) for way in ways[1:])
            else rules.objection(self.state, ways[0])
        )

    def pick(self, blank: Blank, *, assume: bool = False) -> str:
        """A word typed anywhere in the move. To `assume` is to let it be left out when only one would do."""
        if self.words.bring_forward(blank.vocabulary) or not assume:
            return self.words.pick(blank)
        legal = blank.legal()
        return self.words.accept(blank, legal[0]) if len(legal) == 1 else self.words.pick(blank)

    def take(self, vocabulary: Vocabulary) -> str | None:
        """An optional word typed anywhere, without judging it or adding it to the move so far."""
        if not self.words.bring_forward(vocabulary):
            return None
        word = self.words.pick(Blank("", vocabulary))
        self.words.said.pop()
        return word

    def numbers(self) -> list[int]:
        """Take out every number, wherever it was typed."""
        found = []
        self.words.drop(*MONEY_WORDS)
        for word in self.words.rest:
            if digits := AMOUNT.fullmatch(word):
                found.append(int(digits[1]))
            elif word in NUMBER_WORDS:
                found.append(NUMBER_WORDS[word])
            else:
                continue
            self.words.drop(word)
        return found

    def number(self) -> int | None:
        if len(found := self.numbers()) > 1:
            raise NotUnderstood(
                f"That has the numbers {listed(map(str, found))}, and needs one. Put ; between two moves."
            )
        return found[0] if found else None

    def choice(self, words: object, label: str, detail: str = "", *, declines: bool = False) -> Choice:
        return Choice(f"{self.words.move} {words}", label, detail, declines=declines)

    def ask(
        self, question: str, choices: Sequence[Choice], picture: Subject = "", numbered: bool = False
    ) -> Unfinished:
        self.words.finish()
        ways = listed((f'"{choice.move}"' for choice in choices), "or", most=4)
        return Unfinished(f"{question} Say {ways}.", Menu(question, tuple(choices), self.words.move, picture, numbered))

    def ask_number(
        self,
        question: str,
        numbers: Iterable[int],
        action: Callable[[int], Action],
        label: Callable[[int], tuple[str, str]],
    ) -> Unfinished | IllegalMove:
        numbers = list(numbers)
        if not (legal := [number for number in numbers if not self.objection(action(number))]):
            return IllegalMove(self.objection(action(numbers[0])))
        return self.ask(question, [self.choice(number, *label(number)) for number in legal])
