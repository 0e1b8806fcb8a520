"""The words that begin a move, and splitting a line such as "go cuenca and treat twice" at them."""

import re
from dataclasses import dataclass

from games.move_parser import NUMBERS, MoveParser
from games.pandemic.box import Box
from games.refusals import Ambiguous
from games.splitting import split_at_joints
from games.text import quoted
from games.vocabulary import Vocabulary

GOING = ("travel", "head")
"""These mean "go" only when typed in full, so that "tra" is still short for "train"."""
LISTING = ("discard", "order", "event", "fund", "upgrade")
"""The moves in which a comma or "and" may be followed by one more card or player."""
AMENDING = ("agree", "object", "character", "name", "fund", "funding", "start", "upgrade")
"""The only moves that end a name which a Legacy player is making up."""
REPEATABLE = ("treat", "irrigate")
TIMES = re.compile(
    r"(?i)(?<![^\s,])(?:(twice|thrice)|([2-9]|two|three|four|five|six) times|[x×] ?([2-9])|([2-9])[x×])(?![^\s,.!])"
)
COUNTS = NUMBERS | {"twice": 2, "thrice": 3}


def skip_lead_in(words: MoveParser) -> None:
    """Pass over the words before the move in "I'll take the train", and the slash in "/end"."""
    words.take("/ i|i_ll|i_will")
    if found := re.match(r"take (a |the )?(?=(boat|carriage|ferry|flight|ship|train)\b)", " ".join(words.rest)):
        del words.rest[: len(found[0].split())]


def _opening(text: str) -> MoveParser:
    skip_lead_in(words := MoveParser(text))
    return words


@dataclass(frozen=True)
class Splitter:
    """Splits a line into moves by its words alone, since the line may be for a later turn."""

    moves: Vocabulary
    box: Box
    players: Vocabulary

    def split(self, text: str) -> list[str]:
        return [one for move in split_at_joints(text, self._begins_a_move) for one in self._repeated(move)]

    def _verb(self, words: MoveParser) -> tuple[str, int]:
        """The move that these words begin with, typed in full, and how many words name it."""
        found, length = words.look(self.moves, exactly=True)
        if (event_length := words.look(self.box.event_words, exactly=True)[1]) > length:
            return "event", event_length
        if found:
            return found[0], length
        return ("go", 1) if words.next_is(*GOING) else ("", 0)

    def _begins_a_move(self, so_far: str, part: str) -> bool:
        before, after = _opening(so_far), _opening(part)
        verb, length = self._verb(after)
        # In "end, no" and "treat, ok" the last word is a remark.
        if not verb or after.next_is("yes", "no", "ok") or self._inside_a_name(before.rest, after.rest):
            return False
        earlier = self._verb(before)[0] or next(iter(before.look(self.moves)[0]), "")
        if earlier == "name":
            return verb in AMENDING and len(re.findall('["“”]', so_far)) != 1
        if earlier == "upgrade" and verb in ("event", "character"):
            return False
        if earlier in LISTING and after.look(self.box.card_words, exactly=True)[1] >= length:
            return False
        if earlier == "event" and after.look(self.players, exactly=True)[1] == len(after.rest):
            raise Ambiguous(
                f"{quoted(part.strip())} could be a player or a move. Name a player by role, or put ; before a move."
            )
        return True

    def _inside_a_name(self, before: list[str], after: list[str]) -> bool:
        """Whether the "and" between these words is part of a name, such as Search and Treat."""
        return any(
            names.match([*before[at:], "and", *after], exactly=True)[1] > len(before) - at
            for names in (self.moves, self.box.card_words, self.players)
            for at in range(len(before))
        )

    def _repeated(self, move: str) -> list[str]:
        """Expand "treat twice" into two moves."""
        if len(found := list(TIMES.finditer(move))) != 1:
            return [move]
        once = " ".join(TIMES.sub(" ", move).split())
        verbs = _opening(once).look(self.moves)[0]
        if len(verbs) != 1 or verbs[0] not in REPEATABLE:
            return [move]
        times = "".join(found[0].groups("")).casefold()
        return [once] * (int(times) if times.isdecimal() else COUNTS.get(times, 0)) or [move]
