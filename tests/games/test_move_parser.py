"""Optional words, signs and joints, as every game's notation reads them."""

import pytest

from games.move_parser import Argument, MoveParser
from games.refusals import NotUnderstood
from games.splitting import split_at_joints
from games.vocabulary import Vocabulary, move_words

CITIES = Vocabulary("city", {"toledo": ("Toledo",), "coruna": ("A Coruña",), "jo": ("Jo/Ann",)})
WHERE = Argument("Where?", CITIES, before="to|as_far_as a|the", after="city")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("sell W to 50%", "sell w to 50 %"),
        ("+5", "+ 5"),
        ("bid −5", "bid - 5"),
        ("bid 1.5", "bid 1.5"),
        ("order 1,2,3.", "order 1 2 3"),
        ("- run H11-G12 -> F9", "run h11 g12 to f9"),
        ("red/blue?", "red / blue ?"),
        ("**Give** “Cádiz” to @Ben!", "give cadiz to ben"),
    ],
)
def test_signs_are_words_and_other_punctuation_is_not(text, words):
    assert move_words(text) == words.split()


def read(text):
    words = MoveParser(text)
    words.pick(WHERE)
    words.finish()
    return words.move


@pytest.mark.parametrize(
    ("text", "city"),
    [("to toledo", "toledo"), ("as far as the tol city please", "toledo"), ("to a coruna", "coruna"), ("jo/ann", "jo")],
)
def test_optional_words_are_taken_in_their_place(text, city):
    assert read(text) == city


@pytest.mark.parametrize(("text", "named"), [("from toledo", "from"), ("toledo to", "to"), ("toledo + 1", r"\+ 1")])
def test_any_other_word_is_refused_by_name(text, named):
    with pytest.raises(NotUnderstood, match=f'"{named}"'):
        read(text)


def test_optional_words_are_read_only_where_they_stand():
    words = MoveParser("up to five shares for now")
    assert (words.number(), words.take("shares", before="up_to"), words.take("up_to")) == (None, "", "up to")
    assert (words.take_last("for now"), words.number(), words.take("share|shares")) == ("for now", 5, "shares")
    assert words.at_end


def test_a_line_is_split_only_where_a_move_begins():
    moves = split_at_joints("and go a, b and c, and go d. Go e", lambda _, part: part.lower().startswith("go"))
    assert moves == ["go a, b and c", "go d", "Go e"]
