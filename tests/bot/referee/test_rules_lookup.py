import pytest

from bot.referee.play.rules_lookup import find_topic
from games.refusals import Refusal
from games.registry import GAMES


@pytest.mark.parametrize(
    ("game", "typed", "title"),
    [("iberia", "outbreaks", "Outbreak"), ("legacy", "Medics?", "Medic"), ("legacy", "paris", "Paris")],
)
def test_a_plural_finds_its_topic(game, typed, title):
    assert find_topic(GAMES[game].topics, typed).title == title


def test_an_unknown_plural_is_still_refused():
    with pytest.raises(Refusal, match='I know no rule, role, card or place "zebras"'):
        find_topic(GAMES["legacy"].topics, "zebras")
