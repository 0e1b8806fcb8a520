"""Telling a command from a move or an answer that begins with the same word."""

import pytest

from bot.commands.registry import When
from bot.mail.commands import MOVE, NEW, plan, read_line
from games.refusals import Refusal


@pytest.mark.parametrize("line", ["New York", "new rails", "New Haven & Hartford", "New York Central Railroad"])
def test_a_name_that_begins_with_new_is_no_request_for_a_game(line):
    assert read_line(line, When.PLAYING) == (MOVE, line)


@pytest.mark.parametrize("line", ["new", "new iberia", "New game of chess", "new 1830 called Rematch"])
def test_another_game_can_still_be_opened_during_play(line):
    assert read_line(line, When.PLAYING)[0] is NEW


@pytest.mark.parametrize("command", ["try", "queue", "suggest", "sandbox"])
def test_a_move_below_one_that_is_not_for_now_is_not_played_for_real(command):
    with pytest.raises(Refusal, match=f'"treat" is a real move or belongs to the "{command}"'):
        plan([f"{command} go toledo", "treat"], When.PLAYING)
    assert [one.name for one, _ in plan(["treat", f"{command} go toledo"], When.PLAYING)] == ["", command]
