"""A move being read, and played as it is read on a copy of the state."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from games.interface import Choice, Menu, Names, Subject, Unfinished
from games.move_parser import Argument, MoveParser
from games.rail import rules
from games.rail.actions import Action
from games.rail.notation.forms import Form, LeftOver, Said
from games.rail.notation.slots import Name, names_in
from games.rail.notation.spelling import spelt
from games.rail.notation.words import SMALL_WORDS
from games.rail.state import State
from games.refusals import Ambiguous, IllegalMove, NotUnderstood
from games.text import listed

CAPITAL_A = re.compile(r"(?<![&\w])(?<!& )A(?![&\w])")
FOR_ACTOR = "[for|with] <actor>"
"""A phrase that names whoever is acting, as in "run best for MZA"."""


def tidied(text: str) -> str:
    """Spell out the punctuation that means something in 1858."""
    text = unicodedata.normalize("NFKC", text)
    if re.search(r"(?i)(?:^|\s)[-−]p?[0-9]+(?![0-9a-z])|[0-9][.,][0-9]{1,2}(?![0-9a-z])", text):
        raise NotUnderstood("Give amounts in full, as whole numbers with no sign, such as 105.")
    text = re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}\b)", "", text).replace("@", " at ").replace("×", "x")
    text = re.sub(r"(?i)\b(?!let|it)([\w&]+)['’]s\b", r"from \1", text)
    text = re.sub(r"(?i)\b([2-7])[ -]([hmed])\b(?! ?&| and\b| [0-9])", r"\1\2", text)
    return re.sub(r"(?i)\bper ?cent\b", "%", text)


class Mover:
    """Reads one move, playing its actions on a copy of the state as it goes."""

    verb_comes_first = True
    """The verb is read before the form, which covers only the words after it."""

    def __init__(self, state: State, text: str, names: Names, *, for_menu: bool = False) -> None:
        self.state = state.copy()
        self.words = MoveParser(tidied(text), for_menu=for_menu)
        self.names = names
        self.taken: list[Action] = []
        self.confirmed = False
        """The move ends in "confirm", so its player has accepted what it costs."""

    @property
    def for_menu(self) -> bool:
        return self.words.for_menu

    def do(self, action: Action) -> str:
        """Play an action, and return its standard spelling."""
        words = spelt(self.state, action)
        rules.perform(self.state, action)
        self.taken.append(action)
        return words

    def objection(self, *ways: Action) -> str | None:
        """None if any of these is legal, and otherwise what is wrong with the first."""
        if any(not rules.objection(self.state, way) for way in ways[1:]):
            return None
        return rules.objection(self.state, ways[0])

    def read(self, form: Form, needed: Argument | None = None) -> Said:
        """Read all the words that are left. If they lack the `needed` name, a refusal suggests one."""
        words, self.words.rest = self.words.rest, []
        try:
            said = form.read(words, self.words.move if self.verb_comes_first else "")
        except LeftOver as left_over:
            raise (needed and _misspelt(needed, words, left_over.words)) or left_over from None
        text = self.words.text
        may_name_a = "article" in said and CAPITAL_A.search(text) and not text.isupper()
        if may_name_a and "company" in said and (company := str(said["company"])) != "A":
            raise Ambiguous(f"That names both A and {company}. Give one at a time, with ; between them.")
        if "actor" in said and (actor := str(said["actor"])) != self.state.actor:
            raise not_acting(self.state, actor)
        return said

    def meaning(self, argument: Argument, name: Name) -> str:
        """The one thing that a name stands for, not yet judged or added to the move so far."""
        found = list(name.meanings)
        if len(found) > 1:
            found = [word for word in found if not argument.objection(word)] or found
        if len(found) > 1:
            raise argument.vocabulary.ambiguous(name.typed, found)
        return found[0]

    def pick(self, argument: Argument, name: Name | None, *, assume: bool = False) -> str:
        """Accept a name, or ask for one. To `assume` is to let it be left out when only one would do."""
        if name:
            return self.words.accept(argument, self.meaning(argument, name))
        if assume and len(legal := argument.legal()) == 1:
            return self.words.accept(argument, legal[0])
        raise self.words.asking(argument)

    def keep(self, *words: object) -> None:
        """Add to the move so far, so that what was typed is not forgotten when a question is answered."""
        self.words.said += [str(word) for word in words if word not in (None, "")]

    def choice(self, words: object, label: str, detail: str = "", *, declines: bool = False) -> Choice:
        return Choice(f"{self.words.move} {words}", label, detail, declines=declines)

    def ask(
        self, question: str, choices: Sequence[Choice], picture: Subject = "", numbered: bool = False
    ) -> Unfinished:
        """Return the refusal that asks a question, with these choices as its menu."""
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


def not_acting(state: State, actor: str) -> IllegalMove:
    return IllegalMove(f"It is not {actor}'s turn. Play is waiting for you to {rules.task(state)}.")


def _misspelt(needed: Argument, words: Sequence[str], left_over: Sequence[str]) -> NotUnderstood | None:
    """Return a refusal that treats the first odd word as a misspelling, if no word is the name that is needed."""
    if any(any(names_in(needed.vocabulary, words[at:])) for at in range(len(words))):
        return None
    odd = (at for at, word in enumerate(left_over) if word[0].isalpha() and word not in SMALL_WORDS)
    return None if (at := next(odd, None)) is None else needed.vocabulary.unknown(left_over[at:], needed.legal())


def like(*examples: str) -> str:
    """Return a form's advice, which quotes these examples."""
    return f"""It goes like {listed((f'"{one}"' for one in examples), "or")}. Put ; between two moves."""
