"""What is suggested for a name that is not known."""

import pytest

from games.vocabulary import Vocabulary

WORDS = Vocabulary("move", {"pay": ("pay", "payout"), "buy": ("buy", "purchase"), "sell": ("sell",), "seal": ("seal",)})


@pytest.mark.parametrize(
    ("typed", "possible", "advice"),
    [
        ("stay out", ["pay", "buy"], "Try pay or buy."),
        ("purchse", ["buy"], "Did you mean purchase?"),
        ("sekl", ["sell"], "Did you mean sell?"),
        ("sekl", ["seal"], "Did you mean seal?"),
        ("selll", ["pay", "buy"], "Did you mean sell? Otherwise try pay or buy."),
    ],
)
def test_a_guess_looks_like_what_was_typed_and_leads_to_something_that_works(typed, possible, advice):
    assert str(WORDS.unknown(typed.split(), possible)) == f'I know no move "{typed.split()[0]}". {advice}'
