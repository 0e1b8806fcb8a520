"""A move being read, and played as it is read on a copy of the state."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy

from games.interface import Choice, Menu, Names, Subject, Unfinished
from games.move_parser import Argument, MoveParser
from games.rail import rules
from games.rail.actions import Action
from games.rail.notation.forms import Form, LeftOver, Said
from games.rail.notation.slots import UNLIKELY, Found, Name, names_in, slots_of
from games.rail.notation.spelling import spelt
from games.rail.notation.words import SMALL_WORDS, TitleWords, words_of
from games.rail.state import Asked, State
from games.refusals import Ambiguous, IllegalMove, NotNow, NotUnderstood
from games.text import listed
from games.vocabulary import Vocabulary

CAPITAL_A = re.compile(r"(?<![&\w])(?<!& )A(?![&\w])")
FOR_ACTOR = "[for|with] <actor>"
"""A phrase that names whoever is acting, as in "run best for MZA"."""


def tidied(known: TitleWords, text: str) -> str:
    """Spell out the punctuation that means something in a move."""
    text = unicodedata.normalize("NFKC", text)
    if re.search(rf"(?i)(?:^|\s)[-−]{known.unit}?[0-9]+(?![0-9a-z])|[0-9][.,][0-9]{{1,2}}(?![0-9a-z])", text):
        raise NotUnderstood("Give amounts in full, as whole numbers with no sign, such as 105.")
    text = re.sub(r"(?<=[0-9])[.,](?=[0-9]{3}\b)", "", text).replace("@", " at ").replace("×", "x")
    text = re.sub(r"(?i)\b(?!let|it|[0-9]\b)([\w&]+)['’]s\b", r"from \1", text)
    text = re.sub(rf"(?i)\b([2-7])[ -]([{known.train_letters}])\b(?! ?&| and\b| [0-9])", r"\1\2", text)
    return re.sub(r"(?i)\bper ?cent\b", "%", text)


class Mover:
    """Reads one move, playing its actions on a copy of the state as it goes."""

    verb_comes_first = True
    """The verb is read before the form, which covers only the words after it."""

    def __init__(self, state: State, seat: int, text: str, names: Names, *, for_menu: bool = False) -> None:
        self.state = state.copy()
        self.seat = seat
        self.known = words_of(state.title)
        self.money, self.cite = state.title.money, state.title.cite
        self.words = MoveParser(tidied(self.known, text), for_menu=for_menu)
        self.names = names
        self.taken: list[Action] = []
        self.confirmed = False
        """The move ends in "confirm", so its player has accepted what it costs."""
        self.slots = {**slots_of(self.known), "player": self._player}

    def _player(self, words: Sequence[str]) -> Iterator[Found]:
        """Read a player's name, as their seat's number."""
        if words[0] in ("me", "myself"):
            yield Found(1, Name((str(self.seat),), (words[0],)))
        players = Vocabulary("player", {f"seat {seat}": (name,) for seat, name in enumerate(self.names)})
        for length, name, doubt in names_in(players, words, exactly=True):
            assert isinstance(name, Name)
            yield Found(length, Name(tuple(one.split()[1] for one in name.meanings), name.typed), doubt + UNLIKELY)

    @property
    def for_menu(self) -> bool:
        return self.words.for_menu

    def do(self, action: Action) -> str:
        """Play an action, and return its standard spelling."""
        state = self.state
        if self.seat != state.awaited or state.title.side_actions:  # whose action it is has yet to be checked
            if objection := rules.objection(state, action):
                raise IllegalMove(objection)
            if rules.seat_for(state, action) != self.seat:
                raise NotNow(self.not_your_turn() or "That move is another player's to make.")
        words = spelt(state, action)
        rules.perform(self.state, action)
        self.taken.append(action)
        return words

    def not_your_turn(self) -> str | None:
        """Say whom play is waiting for, unless it is this player."""
        state = self.state
        if state.asked == Asked.NOTHING:
            return "The game is over."
        if self.seat != state.awaited:
            return f"It is not your turn. We are waiting for {self.names[state.awaited]} to {rules.task(state)}."
        return None

    def objection(self, *ways: Action) -> str | None:
        """None if any of these is legal, and otherwise what is wrong with the first."""
        if any(not rules.objection(self.state, way) for way in ways[1:]):
            return None
        return rules.objection(self.state, ways[0])

    def dead_end(self, finish: Callable[["Mover"], object]) -> str | None:
        """Return why the move could not be finished in this way, or None if it could. Nothing is played."""
        trial = copy(self)
        trial.state, trial.taken, trial.words = self.state.copy(), [], MoveParser("", for_menu=self.for_menu)
        return MoveParser.dead_end(lambda: finish(trial))

    def named(self, vocabulary: Vocabulary) -> list[str]:
        """List the things of one kind that the words left name in full."""
        rest = self.words.rest
        found = (one for at in range(len(rest)) for one in names_in(vocabulary, rest[at:], exactly=True))
        return [symbol for one in found if isinstance(one.value, Name) for symbol in one.value.meanings]

    def doubt(self, form: Form) -> int | None:
        """Return how doubtful it is that the words left are of this form, or None if they are not."""
        return form.doubt(self.words.rest, self.slots)

    def advice(self, form: Form) -> str:
        return form.advice.format_map(self.known.examples)

    def read(self, form: Form, needed: Argument | None = None) -> Said:
        """Read all the words that are left. If they lack the `needed` name, a refusal suggests one."""
        words, self.words.rest = self.words.rest, []
        try:
            said = form.read(words, self.slots, self.known.examples, self.words.move if self.verb_comes_first else "")
        except LeftOver as left_over:
            raise (needed and _misspelt(needed, words, left_over.words)) or left_over from None
        text = self.words.text
        may_name_a = (
            "A" in self.state.title.companies and "article" in said and CAPITAL_A.search(text) and not text.isupper()
        )
        if may_name_a and "company" in said and (company := str(said["company"])) != "A":
            raise Ambiguous(f"That names both A and {company}. Give one at a time, with ; between them.")
        if "actor" in said and (actor := str(said["actor"])) not in (
            self.state.actor,
            self.state.turn.operator if self.state.turn.offer else "",
        ):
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
