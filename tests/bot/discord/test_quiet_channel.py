"""A game keeps one picture, on its latest message. Earlier ones keep just their account, and empty ones go."""

from random import Random

import pytest

from games.playout import random_move
from tests.support.channel import labels
from tests.support.iberia import Scenario, player


@pytest.fixture
async def table(channel):
    await channel.start(Scenario(player(), cubes={"madrid": 3}))
    await channel.say(channel.ana, "treat")
    return channel


def pictured(channel):
    return [message.id for message in channel.public if message.attachments]


def telling(channel, text):
    return [message.id for message in channel.public if text in message.content]


async def test_earlier_messages_keep_only_their_account(channel):
    await channel.start(game="1858")
    source, members = Random(1), (channel.ana, channel.ben)
    for _ in range(12):
        match = await channel.match()
        seat = next(iter(match.decisions))
        await channel.say(members[seat], random_move(match.game, match.position, seat, match.names, source))
        assert pictured(channel) == [channel.last.id]
    _, *earlier, _ = channel.public
    assert len(earlier) > 3
    for message in earlier:
        assert not labels(message) and {line[:2] for line in message.content.split("\n")} == {"> "}


async def test_reminders_take_the_last_messages_place_and_lose_nothing(table):
    count = len(table.public)
    await table.wait(step=12, days=3)
    assert len(table.said("Reminder")) > 1 and len(table.public) == count
    assert pictured(table) == telling(table, "removed 1 red") == [table.last.id]


async def test_an_abandoned_game_keeps_its_picture_and_its_last_moves(table):
    await table.rule(table.admin(), "end")
    assert pictured(table) == telling(table, "removed 1 red") == telling(table, "was cancelled") == [table.last.id]


async def test_a_message_that_cannot_be_edited_any_more_is_replaced(table):
    old = table.last.id
    table.env.inject_error("PATCH", f"/channels/{table.here.id}/messages/{old}", status=400, code=30046)
    await table.say(table.ana, "treat")
    assert pictured(table) == telling(table, "Ana removed") == [table.last.id] != [old]
