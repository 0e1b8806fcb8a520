"""A player in the middle of saying an order."""

import re
from collections.abc import Callable

from games.interface import Names
from games.prose import quoted
from games.rail.g1858.companies import COMPANIES
from games.rail.g1858.notation.mover import Mover
from games.rail.g1858.notation.phrases import with_company_symbols, without_articles
from games.rail.g1858.notation.words import COMPANY_WORDS
from games.rail.g1858.orders.phrases import usual_words
from games.rail.g1858.state import State
from games.reader import Blank, Reader
from games.refusals import NotUnderstood

EXAMPLE = "bid M&A up to 120"
IDLE_WORDS = frozenset(
    {"i", "ll", "will", "want", "me", "it", "its", "is", "should", "just", "always", "auto", "automatically"}
    | {"up", "until", "till", "further", "notice", "now", "this", "that", "next", "rest", "remainder", "end", "each"}
    | {"stock", "round", "rounds", "sr", "company", "railway", "railways", "private", "privates", "share", "shares"}
)


class _Words(Reader):
    def _left_over(self) -> NotUnderstood:
        extra = quoted(" ".join(self._meaningful()))
        return NotUnderstood(f'I read "{self.move}" but not {extra}. Give one order at a time, as in "{EXAMPLE}".')


class Giver(Mover):
    def __init__(self, view: State, text: str, names: Names, *, for_menu: bool = False) -> None:
        super().__init__(view, text, names)
        assert view.viewer is not None
        self.seat = view.viewer
        typed, self.words = self.words.rest, _Words("", for_menu=for_menu)
        typed = usual_words(typed[2:] if typed[:2] == ["i", "m"] else typed, text)
        self.words.rest = with_company_symbols(without_articles(typed))
        self._whole = " ".join(self.words.rest)

    def put_it(self, pattern: str) -> bool:
        """Whether the order has such a phrase, even if its words have been taken out since."""
        return bool(re.search(rf"\b(?:{pattern})\b", self._whole))

    def says(self, *words: str) -> bool:
        return any(word in self.words.rest for word in words)

    def own_company(self, question: str, objection: Callable[[str], str | None], if_none: str) -> str:
        def unusable(symbol: str) -> str | None:
            company = self.state.companies.get(symbol)
            return objection(symbol) if company and company.director == self.seat else f"You do not direct {symbol}."

        return self.pick(Blank(question, COMPANY_WORDS, unusable, if_none, COMPANIES.__getitem__), assume=True)
