"""Players settling things without a moderator."""

import json

import pytest

from games import game_file
from tests.support.channel import labels
from tests.support.iberia import Scenario, player


@pytest.fixture
async def table(channel):
    return await channel.start(players=(channel.ana, channel.ben, channel.cy), game="1858")


async def test_an_offered_seat_is_played_until_one_volunteer_takes_it(table):
    await table.tap(
        table.ana, await table.slash(table.ana, "game seat"), "Offer my seat, and play on until it is taken"
    )
    offer, eve, fay = table.last, table.member("Eve"), table.member("Fay")
    assert await table.awaited() == ["Ana"]
    assert "You play against" in (await table.tap(table.ben, offer, "Take this seat")).content
    await table.tap(eve, offer, "Take this seat")
    assert table.pinged == {eve.id} and (await table.match()).host_name == "Eve"
    assert "No seat is open" in (await table.tap(fay, offer, "Take this seat")).content
    assert "no seat" in (await table.say(table.ana, "pass")).content


async def test_resigning_asks_first_and_leaves_a_caretaker_until_somebody_joins(table):
    question = await table.slash(table.ana, "game seat", action="resign")
    assert await table.awaited() == ["Ana"]
    await table.tap(table.ana, question, "Yes, resign")
    assert "By the caretaker: Player 1 passed" in table.last.content and table.pinged == {table.ben.id}
    await table.slash(table.member("Eve"), "game join")
    await table.say(table.ben, "bid M&A 125")
    await table.say(table.cy, "pass")
    assert await table.awaited() == ["Eve"]


async def test_a_player_lends_their_seat_to_the_computer_and_takes_it_back(channel):
    await channel.start(Scenario(player(), player("vigo"), cubes={"vigo": 3}))
    question = await channel.slash(channel.ben, "game seat", action="caretaker")
    await channel.tap(channel.ben, question, labels(question)[0])
    await channel.say(channel.ana, "end")
    assert "By the caretaker: Ben" in channel.last.content and await channel.awaited() == ["Ana"]
    assert "To take it back, use /game seat." in (await channel.say(channel.ben, "treat")).content
    await channel.tap(channel.ben, await channel.panel(channel.ben), "Take my seat back")
    await channel.say(channel.ana, "end")
    assert channel.pinged == {channel.ben.id}


async def test_a_game_with_nobody_left_waits_and_anybody_may_clear_it_away(channel):
    await channel.start(Scenario())
    for member in (channel.ben, channel.ana):
        await channel.tap(member, await channel.slash(member, "game seat", action="resign"), "Yes, resign")
    await channel.wait(24, days=12)
    assert (await channel.match()).stage == "Turn 1" and not channel.said("has waited")
    await channel.tap(channel.cy, await channel.slash(channel.cy, "game cancel"), "Yes, abandon the game")
    assert (await channel.match()).status == "cancelled"


async def test_an_undo_past_anothers_move_needs_only_those_affected(table):
    await table.say(table.ana, "bid M&A 125")
    await table.say(table.ben, "bid 130")
    await table.tap(table.ana, await table.slash(table.ana, "undo"), "Ask the table to undo it")
    ballot = table.last
    assert table.pinged == {table.ben.id}
    assert "This vote is for Ana and Ben" in (await table.tap(table.cy, ballot, "Yes")).content
    await table.restart()
    await table.tap(table.ben, ballot, "Yes")
    assert (await table.match()).row.head == 1 and table.pinged == {table.ana.id}
    assert not labels(table.message_with("asks to"))


async def test_a_vote_to_undo_lapses_when_play_goes_on(table):
    await table.say(table.ana, "bid M&A 125")
    await table.say(table.ben, "bid 130")
    await table.slash(table.ana, "game vote", motion="undo")
    ballot = table.last
    await table.say(table.cy, "bid 135")
    assert "That vote is closed" in (await table.tap(table.ben, ballot, "Yes")).content
    assert not labels(table.message_with("asks to"))


async def test_a_ballot_keeps_its_buttons_until_the_tap_that_settles_it(table):
    await table.slash(table.ana, "game vote", motion="pause")
    for voter, answer, left in ((table.member("Eve"), "Yes", 2), (table.ben, "No", 2), (table.cy, "No", 0)):
        await table.tap(voter, table.message_with("asks to"), answer)
        assert len(labels(table.message_with("asks to"))) == left


async def test_an_undo_past_a_draw_needs_everybody_and_reshuffles(channel):
    await channel.start(Scenario(player(), draw="vigo leon"))
    before = (await channel.match()).position
    await channel.say(channel.ana, "end")
    await channel.slash(channel.ana, "game vote", motion="undo")
    assert "would be reshuffled" in channel.last.content
    await channel.tap(channel.ben, channel.last, "Yes")
    after = (await channel.match()).position
    assert after.state.players == before.state.players and after.decks != before.decks


async def test_a_majority_pauses_and_resumes(table):
    await table.slash(table.cy, "game vote", motion="pause")
    ballot = table.last
    assert "still voting" in (await table.slash(table.ben, "game vote", motion="undo")).content
    assert "Still to vote: Ben" in (await table.tap(table.ana, ballot, "No")).content
    await table.tap(table.ben, ballot, "Yes")
    assert "paused" in (await table.say(table.ana, "pass")).content and await table.entries() == 1
    assert "No game" in (await table.slash(table.ana, "turns")).content
    for member in (table.ana, table.ben):
        await table.tap(member, table.turn_message, "Vote to resume")
    assert table.pinged == {table.ana.id} and "Take turn" in labels(table.last)


async def test_even_the_host_needs_everybody_to_abandon_a_game(table):
    async def ask():
        await table.tap(table.ana, await table.slash(table.ana, "game cancel"), "Yes, abandon the game")
        return table.last

    ballot = await ask()
    await table.tap(table.ben, ballot, "Yes")
    await table.tap(table.cy, ballot, "No")
    assert "will not abandon" in table.last.content
    ballot = await ask()
    await table.wait(days=3)
    assert "closed" in (await table.tap(table.ben, ballot, "Yes")).content
    ballot = await ask()
    for member in (table.ben, table.cy):
        assert (await table.match()).status == "playing"
        await table.tap(member, ballot, "Yes")
    assert (await table.match()).status == "cancelled"
    assert game_file.checked(json.loads(await (await table.slash(table.cy, "game export")).attachments[0].read()))


async def test_the_table_can_bring_in_a_caretaker_only_for_somebody_reported_missing(table):
    assert "only for somebody" in (await table.slash(table.ben, "game vote", motion="caretaker")).content
    await table.wait(24, days=7)
    await table.tap(table.ben, table.last, "Vote for a caretaker")
    await table.tap(table.cy, table.last, "Yes")
    assert await table.awaited() == ["Ben"] and "Take this seat" in labels(table.message_with("has voted"))


async def test_asking_for_ones_own_undo_is_no_yes_to_somebody_elses(table):
    await table.say(table.ana, "bid M&A 125")
    await table.say(table.ben, "bid 130")
    await table.slash(table.ana, "game vote", motion="undo", before=1)
    assert "still voting" in (await table.slash(table.ben, "game vote", motion="undo")).content
    assert (await table.match()).row.head == 3
