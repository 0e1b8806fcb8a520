"""In a Legacy channel, nobody agrees to what they never saw."""

from tests.support.discord_campaign import all_agree, idle_until_lost, state_at

AMENDMENT = "funding 0; character civilian Ana"


def everything_said(channel):
    return "\n".join(message.content for message in channel.public)


async def test_an_amendment_pings_the_others_with_what_changed_and_waits_for_their_answer(channel):
    await channel.start(game="legacy")
    posts = len(channel.posts)
    await channel.say(channel.ben, f"{AMENDMENT}; agree")
    assert len(channel.posts) > posts and channel.pinged == {channel.ana.id}
    assert "funding 0 (was 4); Ana as Civilian (was Scientist)" in channel.last.content
    await channel.wait(6, days=4)
    assert await channel.awaited() == ["Ana"] and not (await state_at(channel)).turn
    await channel.say(channel.ana, "agree")
    assert (await state_at(channel)).ledger.funding == 0


async def test_a_proposal_that_needs_an_answer_is_not_said_to_close_by_itself(channel):
    await channel.start(game="legacy")
    await channel.say(channel.ben, AMENDMENT)
    assert "With no answer, play goes on" not in channel.turn_message.content


async def test_silence_lets_a_small_change_pass_but_is_not_told_as_agreement(channel):
    await channel.start(game="legacy")
    await channel.say(channel.ben, "fund forecast for airlift; agree")
    await channel.wait(6, days=3)
    assert "forecast" in (await state_at(channel)).funded
    told = (await channel.slash(channel.ana, "log")).content
    assert "Time ran out: Ana gave no answer." in told and "Ana agreed" not in told + everything_said(channel)


async def test_a_deadline_takes_back_the_change_and_the_game_goes_on(channel):
    await channel.start(game="legacy")
    await channel.slash(channel.ana, "game pace", setting="deadline=2 days, expiry=move")
    await channel.say(channel.ben, f"{AMENDMENT}; agree")
    await channel.wait(6, hours=54)
    assert "funding 4 (was 0)" in everything_said(channel)
    await channel.say(channel.ben, "agree")
    await channel.wait(6, days=2)
    state = await state_at(channel)
    assert (state.ledger.funding, state.players[0].role) == (4, "scientist")
    assert "Ana agreed" not in (await channel.slash(channel.ana, "log")).content


async def test_a_caretaker_frees_the_table_without_agreeing_in_the_players_name(channel):
    await channel.start(game="legacy")
    await channel.say(channel.ben, f"{AMENDMENT}; agree")
    await channel.rule(channel.admin(), "caretaker", player="Ana")
    told = (await channel.slash(channel.ben, "log")).content
    assert (await state_at(channel)).turn and "Ana was excused from answering" in told and "Ana agreed" not in told


async def test_naming_ones_own_character_asks_and_pings_nobody_again(channel):
    await channel.start(game="legacy", players=[channel.ana, channel.ben, channel.cy])
    await channel.say(channel.ben, "agree")
    posts = len(channel.posts)
    await channel.say(channel.ana, "name scientist Ada")
    assert await channel.awaited() == ["Ana", "Cy"] and len(channel.posts) == posts


async def test_a_defeat_is_the_first_thing_said(channel):
    await channel.start(game="legacy")
    await all_agree(channel)
    await idle_until_lost(channel)
    assert "the game is lost: " in channel.turn_message.content.split("**")[1]
