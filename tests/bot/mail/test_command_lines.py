"""Telling a command from a move or an answer that begins with the same word."""

import pytest

from bot.commands.registry import When
from bot.mail.commands import MOVE, NEW, read_line


@pytest.mark.parametrize("line", ["New York", "new rails", "New Haven & Hartford", "New York Central Railroad"])
def test_a_name_that_begins_with_new_is_no_request_for_a_game(line):
    assert read_line(line, When.PLAYING) == (MOVE, line)


@pytest.mark.parametrize("line", ["new", "new iberia", "New game of chess", "new 1830 called Rematch"])
def test_another_game_can_still_be_opened_during_play(line):
    assert read_line(line, When.PLAYING)[0] is NEW
