"""Greetings, thanks and the sender's name, where they share a line with a move or stand right beside one.

Only the commonest words are known. Those that are set apart from the moves need not be: see `instructions`.
"""

import re
from collections.abc import Sequence

from games.vocabulary import plain_words

MOST_WORDS = 10

_GREETINGS = {*plain_words("hi hello hey dear morning evening hola buenas buenos olá bonjour salut hallo guten")}
_PLEASE = {*plain_words("please pls favor plaît svp bitte")}
_THANKS = {*plain_words("thanks thank thx cheers gracias obrigado obrigada merci danke dank grazie bedankt")}
_FAREWELLS = {*plain_words("best regards wishes sincerely bye luck fun care safe soon xx")}
_FAREWELLS |= {*plain_words("saludos saludo cordialement grüße gruß ciao")}
_POLITE = _GREETINGS | _PLEASE | _THANKS | _FAREWELLS
# These count only beside a word above, or the sender's name.
_COMPANIONS = {*plain_words("good kind warm many very much have you all the everyone there turnpost bot dr a lot un")}
_COMPANIONS |= {*plain_words("por muchas días todos s'il vous beaucoup morgen tag viele vielen mit freundlichen")}
_COMPANIONS |= {"take", "stay", "talk", "see"}

_FACE = "[😀-🙏🤐-🤯🥰-🥺👀-👐\U0001f3fb-\U0001f3ff☺❤♥🎉🎲🍀]"
_SMILEY = re.compile(rf"{_FACE}\ufe0f?|[:;]-?\)+|(?<!\S)(?:[:;=]-?[()DPp]|<3|\^_?\^|[xX]D)(?![\w)])")
_WORD = re.compile(r"[^\W_]+")


class Greetings:
    """Finds the polite words in the lines of one sender, who goes by any of `names`."""

    def __init__(self, names: Sequence[str]) -> None:
        spelt = [[word for word in plain_words(name[:100]) if not word.isdigit()] for name in names]
        initials = {"".join(word[0] for word in words) for words in spelt if words}
        self._names = {*(word for words in spelt for word in words), *initials, *"".join(initials)}

    def is_name(self, text: str) -> bool:
        words = set(plain_words(text[:200])) - {"dr"}
        return bool(words) and words <= self._names

    def is_polite(self, text: str) -> bool:
        """Whether the text has nothing but polite words and the sender's name."""
        words = set(plain_words(without_smileys(text[:200])))
        return self.is_name(text) or (bool(words & _POLITE) and words <= _POLITE | _COMPANIONS | self._names)

    def is_sign_off(self, text: str) -> bool:
        words = set(plain_words(text[:200]))
        return self.is_polite(text) and not words & _GREETINGS and bool(words - _PLEASE - _COMPANIONS)

    def without_opening(self, line: str) -> str:
        """Return the line without a leading greeting or "please"."""
        for word in reversed(list(_WORD.finditer(line))[1 : MOST_WORDS + 1]):
            opening = line[: word.start()]
            words = plain_words(opening)
            is_seat = len(words) == 1 and ":" in opening  # "Ola: treat"
            is_whole = words[-1:] != ["a"] and _FAREWELLS.isdisjoint(words)  # "please, A Coruña", or "best"
            if self.is_polite(opening) and self._names.isdisjoint(words) and is_whole and not is_seat:
                return line[len(opening.rstrip("\"'«")) :]
        return line

    def split_ending(self, line: str) -> tuple[str, str]:
        """Split off polite last words. A name or farewell needs punctuation first, as it also ends "run best"."""
        for word in list(_WORD.finditer(line))[1:][-MOST_WORDS:]:
            before, ending = line[: word.start()], line[word.start() :]
            first = set(plain_words(ending)[:1])
            if self.is_name(ending):
                fits = len(ending) > 2 and before.endswith(("! ", " -", " -- ", "—", "— "))
            elif first & (_PLEASE | _THANKS | {"por", "s", "many"}):
                fits = before[-1] in " ,.;!¡("
            else:
                fits = before.endswith((". ", "! ", " - ")) or (before.endswith(", ") and len(ending) > 4)
                fits = fits and not first & (self._names - _COMPANIONS)
            if fits and self.is_polite(ending):
                return before.rstrip(" ,.;!¡-–—("), ending
        return line, ""


def without_smileys(line: str) -> str:
    return " ".join(_SMILEY.sub(" ", line).split())
