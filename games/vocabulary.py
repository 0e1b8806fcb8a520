"""Finding names in what people type, whatever its case, accents, spacing and punctuation."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from games.refusals import Ambiguous, NotUnderstood
from games.text import listed, quoted

LONGEST_NAME = 8  # in words
INITIALS = r"\b[a-z]{1,2}&[a-z]{1,2}\b"
WORD = r"[^\W_]+"
DECIMAL = r"(?<![0-9.])p?[0-9]+\.[0-9]+(?![0-9.]*[0-9a-z])"
MINUS = r"(?<![^\W_])-(?= ?p?[0-9])"
SIGNS = "%/\\?¿"
"""Punctuation that can change a meaning, as every mathematical and currency symbol can."""


def _folded(text: str) -> str:
    """Return the text in lower case, without accents, invisible characters or possessives."""
    if text.isascii():
        if (bare := text.lower()).isalnum():
            return bare
    else:
        # Letter by letter, since sorting a long run of accents takes quadratic time.
        letters = "".join(unicodedata.normalize("NFKD", one) for one in text).casefold()
        bare = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    bare = re.sub(r"(?<=\w)['’]s\b", "", bare)  # "Ben's" is Ben
    # Initials such as "M&A" are one word, however they are spaced.
    return re.sub(r"\b([a-z]{1,2}) ?& ?([a-z]{1,2})\b", r"\1&\2", " ".join(bare.split()))


def plain_words(text: str) -> list[str]:
    """Split a name or a command into lower-case words, dropping all punctuation."""
    return re.findall(f"{INITIALS}|{WORD}", _folded(text))


def move_words(text: str) -> list[str]:
    """Split a move into words. A sign such as + - % / or ? is a word too, "1.5" is one word, and an arrow is "to"."""
    if text.isascii() and text.replace(" ", "").isalnum():  # as most moves are, and the rest is slow
        return text.lower().split()
    text = re.sub("[-=]+>|[→⇒➡]", " to ", re.sub("[−–—]", "-", _folded(text)))
    text = re.sub(r"n['’]t\b", "nt", text)  # or "don't" would be Donostia and Toledo
    found = re.findall(f"{INITIALS}|{DECIMAL}|{WORD}|{MINUS}|[^\\s-]", text)
    return [
        word for word in found if word[0].isalnum() or word in f"-{SIGNS}" or unicodedata.category(word) in ("Sm", "Sc")
    ]


def squashed(text: str) -> str:
    """Run the text's plain words together, for comparing names whatever their spacing."""
    return "".join(plain_words(text))


def _ways_to_type(name: str) -> list[list[str]]:
    plain = plain_words(name)
    signed = plain if name.replace(" ", "").isalnum() else move_words(name)
    return [] if not plain else [plain] if signed == plain else [plain, signed]


class Vocabulary:
    """The names of one kind of thing, such as cities. Each has its word in the notation, a label, and other names."""

    def __init__(self, noun: str, names: Mapping[str, Sequence[str]], labels: Mapping[str, str] | None = None) -> None:
        """A thing's label is its first name, unless `labels` gives one that is only for show."""
        self.noun = noun
        self.labels = labels or {word: known_as[0] for word, known_as in names.items()}
        self._names = names
        spellings = [
            (parts, word)
            for word, known_as in names.items()
            for name in (word, *known_as)
            # A name such as "Jo/Ann" may be typed with its signs or without.
            for parts in _ways_to_type(name)
        ]
        self._exact: dict[str, list[str]] = {}
        self._by_initial: dict[str, list[tuple[list[str], str]]] = {}
        for parts, word in spellings:
            self._by_initial.setdefault(parts[0][0], []).append((parts, word))
            meanings = self._exact.setdefault("".join(parts), [])
            if word not in meanings:
                meanings.append(word)
        # The notation's own word always means itself, even if a player is called the same.
        self._exact.update({squashed(word): [word] for word in names})

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    def match(self, typed: Sequence[str], *, exactly: bool = False) -> tuple[list[str], int]:
        """What the start of `typed` could mean, and how many of its words that takes."""
        for length in range(min(len(typed), LONGEST_NAME), 0, -1):
            span = list(typed[:length])
            found = self._exact.get("".join(span))
            if found and sum(any(map(str.isdigit, part)) for part in span) < 2:  # F1 and 9 are not F19
                return found, length
            if not exactly and (found := self._beginning_with(span)):
                return found, length
        return [], 0

    def _beginning_with(self, span: list[str]) -> list[str]:
        *whole, last = span
        if any(letter.isdigit() for letter in last):  # H1 is not short for H11
            return []
        at = len(whole)
        found = (
            word
            for parts, word in self._by_initial.get(span[0][:1], ())
            if len(parts) > at and parts[:at] == whole and "".join(parts[at:]).startswith(last)
        )
        return list(dict.fromkeys(found))

    def find(self, text: str) -> str:
        """Return the one thing that all of `text` names, or raise NotUnderstood or Ambiguous."""
        typed = plain_words(text[:200])
        found, length = self.match(typed)
        if not found or length < len(typed):
            raise self.unknown(typed, list(self))
        if len(found) > 1:
            raise self.ambiguous(typed, found)
        return found[0]

    def ambiguous(self, typed: Sequence[str], found: Sequence[str]) -> Ambiguous:
        return Ambiguous(f"{quoted(' '.join(typed))} could be {self._either(found)}. Which do you mean?")

    def unknown(self, typed: Sequence[str], possible: Sequence[str]) -> NotUnderstood:
        """Return the refusal for an unknown name, offering the nearest one and those that would work."""
        for length in range(1, min(len(typed), 3) + 1):
            if length > 1 and "".join(typed[1:length]) in self._exact:
                break  # the name is spelt well, and the word before it is the trouble
            if guesses := list(self._guesses("".join(typed[:length]))):
                word, name = min(guesses, key=lambda guess: guess[0] not in possible)
                advice = f" Otherwise try {self._either(possible)}." if possible and word not in possible else ""
                slip = quoted(" ".join(typed[:length]))
                return NotUnderstood(f"I know no {self.noun} {slip}. Did you mean {name}?{advice}", suggestion=name)
        advice = f" Try {self._either(possible)}." if possible else ""
        return NotUnderstood(f"I know no {self.noun} {quoted(' '.join(typed[:1]))}.{advice}")

    def _guesses(self, slip: str) -> Iterator[tuple[str, str]]:
        """Yield each thing that a misspelling resembles, with the name that it resembles, nearest first."""
        for near in get_close_matches(slip, self._exact, cutoff=0.72):
            for word in self._exact[near]:
                if near == squashed(word) or squashed(self.labels[word]).startswith(near):
                    yield word, self.labels[word]
                elif near[0] == slip[0]:  # other names are so many that some rhyme with anything
                    yield word, next(name for name in self._names[word] if squashed(name) == near)

    def _either(self, words: Sequence[str]) -> str:
        return listed((self.labels[word] for word in words), "or", most=12)
