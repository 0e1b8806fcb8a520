"""In the titles of the 1830 family, every action can be typed, and every choice offered leads to a legal move."""

from random import Random

import pytest

from games.rail.legal import side_actions, step_actions
from games.rail.notation.spelling import spelt
from games.rail.rules import perform, seat_for
from tests.support.rail_typing import TITLES, Typist, sample_positions


def positions(title, full):
    return [state for seed in range(5 if full else 1) for state in sample_positions(title, seed, 3 if full else 2)]


@pytest.mark.parametrize("title", TITLES)
def test_every_legal_action_is_read_back_from_its_spelling(title, full):
    source = Random(0)
    for state in positions(title, full):
        actions = [*step_actions(state), *side_actions(state)]
        for action in (*source.sample(actions, min(len(actions), 8)), *{type(one): one for one in actions}.values()):
            perform(expected := state.copy(), action)
            assert Typist(state).after(spelt(state, action), seat_for(state, action)).state == expected, action


@pytest.mark.parametrize("title", TITLES)
def test_every_choice_offered_to_any_seat_leads_to_a_legal_move_that_keeps_its_spelling(title, full):
    source = Random(0)
    for state in positions(title, full):
        typist = Typist(state)
        assert typist.decision.detail
        for seat in range(state.players):
            assert typist.game.briefing(typist.game.view(state, seat), typist.names)
            for first in typist.menu("", seat).choices * 2:
                move = first.move
                while menu := typist.menu(move, seat):
                    moves = [choice.move for choice in menu.choices]
                    assert len(set(moves)) == len(moves) > 0, move
                    assert all(one.startswith(f"{menu.so_far} ") for one in moves), move
                    assert typist.menu(menu.so_far, seat) == menu, move
                    move = source.choice(moves)
                assert not typist.warning(move, seat), move
                after = typist.after(move, seat)
                assert typist.after(after.spellings[0], seat).state == after.state, move
                assert after.told or after.spellings == ["pass"], move


@pytest.mark.parametrize("title", TITLES)
def test_pass_is_never_the_only_button_when_there_is_another_move(title, full):
    for state in positions(title, full):
        buttons = [choice.move.split()[0] for choice in Typist(state).decision.quick_answers]
        if buttons == ["pass"]:
            assert len([*step_actions(state), *side_actions(state, state.awaited)]) == 1


@pytest.mark.parametrize("title", TITLES)
def test_a_turn_to_come_can_be_tried_and_queued(title):
    for state in sample_positions(title, 0, 2)[::3]:
        typist, seat = Typist(state), (state.awaited + 1) % state.players
        game = typist.game
        assert game.up_next(state) != state.awaited
        for company in game.turns_ahead(state, seat):
            ahead = game.skip_to(state, [seat], f"{company} pass", typist.names)
            assert (ahead.turn.operator, ahead.awaited) == (company, seat)
        mover, move = game.random_move(state, Random(0))
        assert game.named_by(state, mover, move, typist.names)["the phase"] == state.this_phase.name
