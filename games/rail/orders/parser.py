"""The parser for the words of an order."""

import re
from collections.abc import Callable

from games.interface import Names
from games.move_parser import Argument
from games.rail.notation.forms import Form
from games.rail.notation.mover import Mover
from games.rail.notation.slots import Name
from games.rail.orders.phrases import usual_words
from games.rail.state import Stage, State

ALWAYS = "always | automatically | auto | just | for me | from now on | (until|till) further notice"


def example_order(state: State) -> str:
    """Return a bidding order during the opening auction, and otherwise one for a stock round."""
    if state.stage != Stage.AUCTION:
        return "pass until someone sells"
    unsold = [private for symbol, private in state.title.privates.items() if symbol not in state.owners]
    return f"bid {unsold[-1].symbol} up to {unsold[-1].face_value + 20}" if unsold else "pass"


def order_form(phrases: str, example: str) -> Form:
    """Build the form of an order, whose phrases and verb come in any order: "MZA runs and pays", "M&A: bid to 120"."""
    return Form(f"{{ {phrases}, {ALWAYS} }}", f'It goes like "{example}". Put ; between two orders.')


class Giver(Mover):
    """The words of an order, and the seat that gives it."""

    verb_comes_first = False

    def __init__(self, view: State, text: str, names: Names, *, for_menu: bool = False) -> None:
        assert view.viewer is not None
        super().__init__(view, view.viewer, text, names, for_menu=for_menu)
        self.words.rest = usual_words(self.words.rest, text, self.known.examples)

    def put_it(self, pattern: str) -> bool:
        """Whether the words still to read have such a phrase."""
        return bool(re.search(rf"\b(?:{pattern})\b", " ".join(self.words.rest)))

    def says(self, *words: str) -> bool:
        return any(word in self.words.rest for word in words)

    def own_company(
        self, name: Name | None, question: str, objection: Callable[[str], str | None], if_none: str
    ) -> str:
        title = self.state.title

        def unusable(symbol: str) -> str | None:
            company = self.state.companies.get(symbol)
            if company and company.director == self.seat:
                return objection(symbol)
            return f"You are not the {title.words.director} of {symbol}."

        return self.pick(
            Argument(question, self.known.companies, unusable, if_none, lambda symbol: title.companies[symbol].name),
            name,
            assume=True,
        )
