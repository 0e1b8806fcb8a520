"""Moves joined by commas and "and" count as several wherever a line is read."""

import pytest

from bot.referee.play.preview import build_preview
from games.refusals import Refusal
from tests.support.iberia import Scenario, player
from tests.support.running_games import ANA, running


def table():
    return Scenario(player(), player("vigo"), cubes={"cuenca": 3})


@pytest.mark.parametrize("line", ["go cuenca and treat twice", "go cuenca, treat, and then treat"])
async def test_a_joined_line_is_played_or_tried_whole(referee, line):
    game = await running(referee, table())
    assert len(build_preview(await referee.match(game), [0], line).spellings) == 3
    await referee.move(ANA, game, line)
    state = (await referee.match(game)).position.state
    assert (state.actions, sum(state.cubes_in("cuenca").values())) == (1, 1)


@pytest.mark.parametrize(
    ("line", "saying"),
    [("go cuenca and treat 4 times", "because of move 5"), ("go cuenca, end, treat?", "a question")],
)
async def test_a_joined_line_is_all_or_nothing(referee, line, saying):
    game = await running(referee, table())
    before = (await referee.match(game)).row
    with pytest.raises(Refusal, match=saying):
        await referee.move(ANA, game, line)
    assert (await referee.match(game)).row == before


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("go cuenca and trea", "go cuenca; treat"),
        ("go cuenca, go mad", "go cuenca; go madrid"),
        ("go cuenca, ", "go cuenca; treat"),
        ("go cuenca and treat twice and ", "go cuenca; treat; treat; end"),
        ("go cuenca then go mad", "go cuenca; go madrid"),
    ],
)
async def test_a_joined_line_is_completed(referee, typed, offered):
    match = await referee.match(await running(referee, table()))
    assert offered in [choice.move for choice in referee.complete(ANA, match, typed)]


async def test_a_joined_line_is_suggested_and_queued_in_discord(channel):
    await channel.start(table())
    offered = await channel.ben.autocomplete(channel.here, "try", "text", "go porto and go bra")
    assert offered[0]["value"] == "go porto; go braga"
    await channel.tap(channel.ben, await channel.slash(channel.ben, "try", text="go porto, go braga"), "Queue it")
    await channel.say(channel.ana, "go cuenca, treat twice and end")
    assert (await channel.match()).position.state.players[1].city == "braga"
