"""Finding greetings, thanks, sign-offs and the sender's name in a line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.mail.reading.lines import is_speech
from bot.mail.reading.phrases import LONGEST_PHRASE, PHRASES, Manner
from games.vocabulary import plain_words

MOST_WORDS = 16  # of pleasantries in a row

_FACE = "[😀-🙏🤐-🤯🥰-🥺👀-👐\U0001f3fb-\U0001f3ff☺❤♥🎉🎲🍀]"
_SMILEY = re.compile(rf"{_FACE}\ufe0f?|[:;]-?\)+|(?<!\S)(?:[:;=]-?[()DPp]|<3|\^_?\^|[xX]D)(?![\w)])")
_WORD = re.compile(r"[^\W_]+")
_SPEECH_WITHIN = re.compile(r"(?i)(?:[;:]|\bthen)\s*(?:say|note)\b")
_TITLES = {"dr", "mr", "mrs", "ms", "prof", "phd", "sr", "sra"}
_CLOSING = {Manner.THANKS, Manner.SIGN_OFF, Manner.NAME}


class Pleasantries:
    def __init__(self, names: Sequence[str]) -> None:
        spelt = [plain_words(name[:100]) for name in names]
        self._callings = {" ".join(words[:length]) for words in spelt for length in (1, len(words)) if words}
        self._callings = {name for name in self._callings if not name.isdigit()}
        worded = [[word for word in words if not word.isdigit()] for words in spelt]
        initials = ["".join(word[0] for word in words) for words in worded if words]
        self._initials = {*initials, *(letters[0] + letters[-1] for letters in initials if letters[1:])}
        self._initials |= {letter for letters in initials for letter in letters}
        self._name_words = {word for words in worded for word in words}

    def whole(self, line: str) -> list[Manner] | None:
        """The pleasantries in a line that has nothing else."""
        words = plain_words(line)
        if len(words) > MOST_WORDS:
            return None
        manners: list[Manner] = []
        while words:
            for length in range(min(len(words), LONGEST_PHRASE), 0, -1):
                if manner := self._manner(" ".join(words[:length]), bool(manners), words[length:]):
                    break
            else:
                return None
            manners.append(manner)
            words = words[length:]
        return manners

    def _manner(self, phrase: str, follows_another: bool, rest: list[str]) -> Manner | None:
        if phrase in self._callings or phrase in self._name_words or phrase in self._initials:
            return Manner.NAME
        if phrase in _TITLES and (follows_another or rest):
            return Manner.NAME
        manner = PHRASES.get(phrase)
        return None if manner is Manner.ADDRESSEE and not follows_another else manner

    def closes(self, line: str) -> bool:
        return _closing(self.whole(line) or [])

    def is_plainly_signed(self, line: str) -> bool:
        """A sign-off, a first or whole name, or capital initials. A surname alone is more likely the move it spells."""
        words = plain_words(line)
        manners = self.whole(line) or []
        if set(manners) != {Manner.NAME}:
            return _closing(manners)
        return " ".join(words) in self._callings or (line.isupper() and "".join(words) in self._initials)

    def trimmed(self, line: str) -> tuple[str, bool]:
        """Without pleasantries at either end, and whether the sender signed it."""
        line = self._without_opening(line)
        if is_speech(line) or _SPEECH_WITHIN.search(line):
            return line, False
        line = without_smileys(line)
        for word in list(_WORD.finditer(line))[1:][-MOST_WORDS:]:
            before, ending = line[: word.start()], line[word.start() :]
            manners = self.whole(ending)
            if manners and _may_end(before, ending, manners):
                return before.rstrip(" ,.;!¡-–—("), Manner.NAME in manners
        return line, False

    def _without_opening(self, line: str) -> str:
        words = list(_WORD.finditer(line))[: MOST_WORDS + 1]
        for last, following in reversed(list(pairwise(words))):
            manners = self.whole(line[: last.end()])
            gap = line[last.end() : following.start()]
            # Before a colon, "Ola" is a seat.
            if manners and Manner.NAME not in manners and not (gap.startswith(":") and last is words[0]):
                return without_smileys(gap).lstrip(" ,.:;!-–—") + line[following.start() :]
        return line


def _closing(manners: list[Manner]) -> bool:
    return not _CLOSING.isdisjoint(manners) and manners[0] is not Manner.GREETING


def _may_end(before: str, ending: str, manners: list[Manner]) -> bool:
    """Names and sign-offs need setting apart, as they also end "give paris to Ana" and "run best"."""
    if manners[0] in (Manner.PLEASE, Manner.THANKS):
        return before[-1] in " ,.;!¡("  # not the end of an address
    if manners[0] is Manner.SIGN_OFF:
        return before.endswith((". ", "! ", ", ", " - ")) and (len(ending) > 4 or before[-2] != ",")
    return manners[0] is Manner.NAME and len(ending) > 2 and before.endswith(("! ", " -", " -- ", "—", "— "))


def without_smileys(line: str) -> str:
    return " ".join(_SMILEY.sub(" ", line).split())
