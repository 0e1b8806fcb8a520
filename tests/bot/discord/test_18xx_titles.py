"""1830, 1889 and 18Chesapeake through the real bot."""

import json
from random import Random

import pytest

from bot.discord.views.widgets import CustomId
from games import game_file
from games.rail.state import Asked, Stage
from harness.records import dealing
from storage.games import Status
from tests.support.channel import controls, labels
from tests.support.family_records import record_file
from tests.support.rail_typing import TITLES


def members(channel, count):
    return (channel.ana, channel.ben, channel.cy, *map(channel.member, ("Dev", "Eve", "Flo")))[:count]


async def tap_a_move(channel, member, choose):
    """Open the member's panel and tap until a move is played. `choose` picks from (label, custom id, value)s."""
    before, panel = await channel.entries(), await channel.panel(member)
    while await channel.entries() == before:
        ways = [
            (option["label"], control["custom_id"], option.get("value"))
            for control in controls(panel)
            if CustomId.read(control["custom_id"]).action in ("play", "pick")
            for option in control.get("options", [control])
        ]
        _, custom_id, value = choose(ways)
        if value:
            panel = await channel.pick(member, panel, custom_id=custom_id, value=value)
        else:
            panel = await channel.tap(member, panel, custom_id=custom_id)


@pytest.mark.parametrize("title", TITLES)
async def test_the_auction_a_stock_round_and_an_operating_round_are_played_by_taps_alone(channel, title):
    players, asked, source = members(channel, 3), set(), Random(1)
    await channel.start(players=players, game=title)

    def mostly_the_first(ways):
        return source.choice(ways[:2]) if state.stage == Stage.OPERATING and source.random() < 0.3 else ways[0]

    while (state := (await channel.match()).position).cycle < 3:
        assert channel.pinged == {players[state.awaited].id}
        await tap_a_move(channel, players[state.awaited], mostly_the_first)
        asked.add(state.asked)
    assert asked >= {Asked.WATERFALL, Asked.STOCK, Asked.TRACK, Asked.TRAINS}
    (exported,) = (await channel.slash(channel.ben, "game export")).attachments
    assert game_file.checked(json.loads(await exported.read()))[1].cash == state.cash


async def test_a_real_game_is_typed_from_start_to_finish(channel, shared):
    record, position = game_file.checked(record_file(shared, "18chesapeake/real/real-3"))
    players = members(channel, len(record.players))
    for member in players:  # the site waited wherever they could do more than pass
        await channel.slash(member, "me", setting="steps=ask")
    channel.referee.randomness = dealing(record)
    await channel.start(players=players, game="18chesapeake")
    while (match := await channel.match()).status == Status.PLAYING:
        step = record.steps[match.row.entries]
        answer = await channel.say(players[step.seat], f"{step.move} confirm")
        assert await channel.entries() > match.row.entries, answer.content
    assert match.position == position
    assert "wins with $1216" in channel.last.content


async def test_a_private_is_exchanged_out_of_turn_by_taps(channel):
    ana, ben, cy = players = members(channel, 3)
    await channel.start(players=players, game="1830")
    for member, move in zip([*players, *players, cy, ana], [*["buy"] * 6, "100", "pass"], strict=True):
        await channel.say(member, move)
    panel = await channel.panel(ana)
    assert "Exchange MH for a share of NYC" in labels(panel)
    await channel.tap(ana, panel, "Exchange MH for a share of NYC")
    state = (await channel.match()).position
    assert (state.shares_of("NYC").held, state.awaited) == ((1, 0, 0), 1)
    assert "started NYC" in (await channel.say(ben, "float NYC at $67")).content
