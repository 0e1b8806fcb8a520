"""A mail's moves may be joined by commas and "and", as in a sentence."""

import pytest

from tests.support.iberia import Scenario, player


@pytest.mark.parametrize(
    ("body", "actions_left"),
    [
        ("Travel to Cuenca and treat twice.", 1),
        ("go cuenca, go madrid\n\nThanks,\nAna", 2),
        ("go cuenca\ntreat twice", 1),
        ("go cuenca and treat?", 4),
        ("go cuenca, but don't treat", 4),
    ],
)
async def test_a_joined_line_is_played_whole_or_not_at_all(post, body, actions_left):
    await post.start(Scenario(player(), cubes={"cuenca": 3}))
    await post.ana.reply(body)
    assert (await post.match()).position.state.actions == actions_left
