"""Which names could be taken for each other."""

import pytest

from bot.referee.tables.look_alikes import look_alike, require_no_posing
from bot.referee.tables.seat_names import seat_name
from games.refusals import Refusal

OTHERS = ["Ana", "Bill", "Marta", "Søren", "Иван", "明", "🙂"]


@pytest.mark.parametrize(
    "name",
    [
        *("aNA", "Ána", "A n a", "Ana.", "Ana 2", "Ana (2)", "4na", "Ａｎａ", "𝐀𝐧𝐚", "ᴀɴᴀ", "🇦🇳🇦", "ΑΝΑ", "ꓮꓠꓮ"),
        *("A\u200dn\u00ada\ufe0f", "Ana\u3164", "\u2800Ana", "BiII", "B1ll", "rnarta", "Soren", "иван", "ИВАН"),
        *("明\u200b", "🙂\ufe0f", "Moderator", "Mod Tom", "Tom [ADMIN]", "M o d", "Turnpost", "Computer 2"),
    ],
)
def test_a_name_that_poses_is_refused(name):
    with pytest.raises(Refusal, match="could be mistaken"):
        require_no_posing(name, OTHERS)


@pytest.mark.parametrize("name", ["Anna", "Ana B", "Billy", "Modesto", "Ирина", "光", "🙃", "Player 2", "7"])
def test_a_different_name_is_allowed(name):
    require_no_posing(name, OTHERS)
    assert look_alike(name, [*OTHERS, name]) == name


def test_a_name_that_shows_nothing_is_replaced():
    assert seat_name("\u3164\u2800\u200b", []) == "Player"
