"""End turn warns of certain defeat, through the real bot."""

import pytest

from tests.support.certain_defeats import CERTAIN_DEFEATS, on_top
from tests.support.channel import labels
from tests.support.iberia import Scenario, player

WARNING = "is certain to lose the game"


async def ending(channel):
    return (await channel.match()).position.state.ending


@pytest.mark.parametrize("case", CERTAIN_DEFEATS)
async def test_a_typed_end_is_held_back_until_it_is_insisted_on(channel, case):
    scenario = CERTAIN_DEFEATS[case]()
    await channel.start(scenario, game=scenario.game.name)
    odds = await channel.slash(channel.ana, "odds")
    assert "Chance of losing before the next player acts: 100%" in odds.content
    before = await channel.entries()
    asked = await channel.say(channel.ana, "end")
    assert WARNING in asked.content and await channel.entries() == before
    await channel.tap(channel.ana, asked, "End turn anyway (no undo)")
    assert await ending(channel) == "outbreaks"


async def test_the_public_button_warns_while_a_teammate_has_an_event(channel):
    await channel.start(CERTAIN_DEFEATS["one token"](player("vigo"), player("gijon", "good-season"), actions=1))
    await channel.say(channel.ana, "go porto")
    asked = await channel.tap(channel.ana, channel.last, "End turn (no undo)")
    assert "Ben can still play an Event" in asked.content and "End turn anyway (no undo)" in labels(asked)
    await channel.say(channel.ben, "event good season")
    await channel.say(channel.ana, "end")
    assert await channel.awaited() == ["Ben"]


async def test_a_line_that_would_end_in_defeat_plays_nothing(channel):
    await channel.start(CERTAIN_DEFEATS["one token"](player("vigo")))
    before = await channel.entries()
    assert 'say "end anyway"' in (await channel.say(channel.ana, "go porto; end")).content
    assert await channel.entries() == before
    await channel.say(channel.ana, "go porto; end anyway")
    assert await ending(channel) == "outbreaks"


async def test_a_table_without_odds_gets_no_warning(channel):
    await channel.start(CERTAIN_DEFEATS["one token"](), options="odds=off")
    await channel.say(channel.ana, "end")
    assert await ending(channel) == "outbreaks"


async def test_a_queued_end_stops_and_leaves_the_turn_to_its_player(channel):
    scenario = on_top(Scenario, "soria vigo")
    del scenario.position.decks.player[2:]
    await channel.start(scenario)
    await channel.slash(channel.ben, "orders", text="queue end")
    await channel.say(channel.ana, "end")
    assert await channel.awaited() == ["Ben"]
    assert WARNING in (await channel.panel(channel.ben)).content


async def test_a_moderators_move_for_a_player_is_not_held_back(channel):
    await channel.start(CERTAIN_DEFEATS["one token"]())
    await channel.rule(channel.admin(), "move", player="Ana")
    assert await ending(channel) == "outbreaks"
