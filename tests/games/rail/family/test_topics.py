"""What /rules says about 1830, 1889 and 18Chesapeake."""

import re
from pathlib import Path

import pytest

from bot.referee.play.rules_lookup import find_topic
from games.registry import GAMES
from tests.support.rail_positions import Position

TITLES = ("1830", "1889", "18chesapeake")
SOURCE = "".join(path.read_text() for path in (Path(__file__).parents[4] / "games/rail").rglob("*.py"))
ONLY_1858 = {"converting", "issuing", "gauge", "exchanges"}


def said(title, words):
    return find_topic(GAMES[title].topics, words).text


@pytest.mark.parametrize("title", TITLES)
def test_every_topic_fits_a_message_and_every_subject_that_a_refusal_cites_is_found(title):
    for topic in GAMES[title].topics:
        assert said(title, topic.title) == topic.text
        assert len(topic.text) < 1800
    for subject in set(re.findall(r"""cite\(["']([a-z ]+)["']\)""", SOURCE)) - ONLY_1858:
        assert said(title, subject), subject


@pytest.mark.parametrize(
    ("title", "words", "figure"),
    [
        ("1830", "float", "60%"),
        ("1889", "float", "50%"),
        ("1889", "ebuy", "cheapest train"),
        ("1830", "cert limit", "28"),
        ("1830", "diesel", "D: $1100, unlimited, on sale from phase 6, $800 with a 4, 5 or 6 traded in"),
        ("18chesapeake", "par", "$70, $80 or $95"),
        ("18chesapeake", "auction", "a multiple of $5"),
        ("18chesapeake", "CV", "a company drawn at set-up"),
        ("1889", "UTF", "¥30, then ¥50 from phase 5"),
        ("1830", "MH", "NYC from the IPO or the pool"),
    ],
)
def test_figures_are_the_titles_own(title, words, figure):
    assert figure in said(title, words)


def test_a_game_is_told_the_rules_of_its_own_options():
    game = Position("1830", sixes="three")
    assert "6: $630, 3 in all" in find_topic(game.game.topics_in(game.state), "trains").text
