"""turnpost play --tutorial."""

import re

import pytest


@pytest.mark.parametrize("game", ["", "iberia"])
def test_typing_what_it_says_finishes_the_guided_game(turnpost, game):
    _, skipped, _ = turnpost(f"play {game} --tutorial", "next\n" * 20)
    moves = re.findall(r'Type "(.*)"\.$', skipped, re.MULTILINE)
    status, out, errors = turnpost(f"play {game} --tutorial", "\n".join(["end", "blah", "board", "rules", *moves]))
    assert (status, errors, out.count("I took it back")) == (0, "", 1)
    assert "you have finished" in out


def test_a_learner_can_go_back_to_a_lesson(turnpost):
    _, out, _ = turnpost("play iberia --tutorial", "lesson 99\nlesson 5\n")
    assert "from 1 to 9" in out and "lesson 5 of 9: Sharing a card" in out


@pytest.mark.parametrize(("words", "why"), [("1858", "Try iberia or pandemic"), ("iberia --seed 0", "its own players")])
def test_what_does_not_go_with_it_is_refused(turnpost, words, why):
    status, _, errors = turnpost(f"play {words} --tutorial")
    assert status == 2 and why in errors
