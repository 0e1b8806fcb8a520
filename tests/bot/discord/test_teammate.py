"""The computer teammate, hints and odds, through the real bot."""

import json
import logging
from random import Random

import pytest

from games import game_file
from games.capabilities import Advice
from games.chance import Shuffler
from games.pandemic.classic.game import Pandemic
from harness.move_warnings import insisted
from storage.games import Status
from tests.support.channel import labels
from tests.support.classic import PANDEMIC, Scenario, player
from tests.support.running_games import set_position
from tests.support.tapping import tap_through


async def beside_a_computer(channel, game="pandemic", options=""):
    await channel.slash(channel.ana, "game new", game=game, options=f"order=listed, {options}")
    await channel.tap(channel.ana, channel.last, "Add computer")
    await channel.tap(channel.ana, channel.last, "Start")


async def test_a_whole_game_of_pandemic_is_played_by_taps_beside_the_computer(channel):
    await beside_a_computer(channel)
    restarted = False
    while (match := await channel.match()).status == Status.PLAYING:
        assert (list(match.decisions), channel.pinged) == ([0], {channel.ana.id})
        move = PANDEMIC.play(
            match.position, 0, PANDEMIC.advice(match.view(0)).move, match.names, Shuffler(Random(1))
        ).move
        await channel.tap_out(channel.ana, insisted(match, 0, move))
        if match.position.state.turn > 4 and not restarted:
            restarted = not await channel.restart()
    assert restarted
    assert match.result.summary in channel.last.content
    assert any("Computer " in message.content for message in channel.public[1:])
    (exported,) = (await channel.slash(channel.ana, "game export")).attachments
    assert game_file.checked(json.loads(await exported.read()))[1] == match.position


async def test_only_the_host_seats_the_computer_and_it_never_hosts(channel):
    await channel.slash(channel.ana, "game new", game="iberia")
    lobby = channel.last
    assert "Only the host" in (await channel.tap(channel.ben, lobby, "Add computer")).content
    for _ in range(2):
        await channel.tap(channel.ana, channel.last, "Add computer")
    await channel.tap(channel.ana, channel.last, "Remove computer")
    await channel.slash(channel.ben, "game join")
    await channel.slash(channel.ana, "game leave")
    match = await channel.match()
    assert (match.names, match.host_name) == (["Computer", "Ben"], "Ben")
    await channel.slash(channel.ben, "game leave")
    assert (await channel.match()).status == Status.CANCELLED
    await channel.slash(channel.ana, "game new", game="1858")
    assert "Add computer" not in labels(channel.last)


async def test_the_computer_lets_people_choose_their_roles_first(channel):
    await beside_a_computer(channel, "iberia", "roles=chosen")
    assert [one.role for one in (await channel.match()).position.state.players] == ["", ""]
    assert "Computer" not in channel.last.content.splitlines()[0]
    await channel.say(channel.ana, "role doctor")
    await channel.tap(channel.ana, await channel.slash(channel.ana, "hint"), "Play that")
    assert all(one.role and one.city for one in (await channel.match()).position.state.players)


async def test_a_hint_gives_its_reason_and_can_be_played_once(channel):
    await channel.start(
        Scenario(player(hand="paris essen milan london madrid"), cured=["red", "black"]), game="pandemic"
    )
    assert "nothing to decide" in (await channel.slash(channel.ben, "hint")).content
    assert "no seat" in (await channel.slash(channel.cy, "hint")).content
    old = await channel.slash(channel.ana, "hint")
    hint = await channel.tap(channel.ana, await channel.panel(channel.ana), "Hint")
    assert "Hint: " in hint.content and 'Tap Play that for "cure' in hint.content
    assert "cured the blue disease" in (await channel.tap(channel.ana, hint, "Play that")).content
    assert "nothing was played" in (await channel.tap(channel.ana, old, "Play that")).content


async def test_a_move_that_only_the_computer_answered_can_be_undone(channel):
    await beside_a_computer(channel)
    scenario = Scenario(player(hand="atlanta"), player(hand="paris essen milan london madrid tokyo osaka"))
    await set_position(channel.referee, (await channel.match()).id, scenario)
    assert "Computer discarded" in (await channel.say(channel.ana, "give Computer")).content
    await channel.slash(channel.ana, "undo")
    assert (await channel.match()).position == scenario.position


async def test_a_fault_in_the_computer_player_does_not_stop_the_game(channel, monkeypatch, caplog):
    await beside_a_computer(channel)
    await set_position(channel.referee, (await channel.match()).id, Scenario())
    monkeypatch.setattr(Pandemic, "advice", lambda *_: Advice("charter to the moon", ""))
    await channel.say(channel.ana, "end")
    assert (await channel.match()).position.state.turn == 3
    assert {entry.getMessage()[:26] for entry in caplog.records if entry.levelno >= logging.ERROR} == {
        "The computer player failed"
    }
    caplog.clear()


@pytest.mark.parametrize("game", ["pandemic", "iberia"])
@pytest.mark.pictures
async def test_anyone_can_see_the_odds_as_text_and_on_the_map(channel, game):
    await beside_a_computer(channel, game)
    while not (await channel.match()).position.state.turn:
        await channel.tap(channel.ana, await channel.slash(channel.ana, "hint"), "Play that")
    odds, board = await channel.tap(channel.cy, channel.last, "Odds"), await channel.slash(channel.cy, "board")
    assert ("pidemic" in odds.content, "%" in odds.content) == (True, True)
    assert await odds.attachments[0].read() != await board.attachments[0].read()


async def test_a_table_can_switch_the_odds_off(channel):
    await beside_a_computer(channel, options="odds=off")
    assert "Odds" not in labels(channel.last)
    for answer in (await channel.slash(channel.ana, "odds"), await channel.slash(channel.ana, "board", show="odds")):
        assert ("%" in answer.content, answer.attachments) == (False, [])


async def test_1858_has_no_hints_and_no_odds(channel):
    await channel.start(game="1858")
    assert "no hints" in (await channel.slash(channel.ana, "hint")).content
    assert "no odds" in (await channel.slash(channel.ana, "odds")).content


async def test_a_player_can_play_the_computers_events_and_nothing_else_of_its(channel):
    await beside_a_computer(channel)
    scenario = Scenario(player("lima"), player(hand="government-grant forecast paris"), infect="manila seoul")
    await set_position(channel.referee, (await channel.match()).id, scenario)
    assert "not your turn" in (await channel.say(channel.ana, "Computer: direct paris")).content
    assert "no seat" in (await channel.say(channel.cy, "event grant lima")).content
    assert "built a research station in Lima" in (await channel.say(channel.ana, "event grant lima")).content
    await channel.slash(channel.ana, "undo")
    assert (await channel.match()).position == scenario.position
    panel = await channel.tap(channel.ana, await channel.panel(channel.ana), "Play as Computer")
    panel = await channel.pick(channel.ana, await channel.tap(channel.ana, panel, "Play Event"), "Forecast (no undo)")
    assert "put the cards back" in panel.content
    panel = await channel.tap(channel.ana, panel, "Play as Computer")
    assert not any(city in panel.content for city in ("Manila", "Seoul"))


async def after_ana_ends_holding_its_fifth_card(channel):
    await beside_a_computer(channel)
    scenario = Scenario(player("paris", "paris"), player("paris", "essen milan london madrid"), draw="lima bogota")
    await set_position(channel.referee, (await channel.match()).id, scenario)
    await channel.say(channel.ana, "end")


@pytest.mark.parametrize(("answer", "keeps"), [("Agree", False), ("Refuse", True)])
async def test_the_computer_asks_before_it_takes_a_card_and_then_says_its_plan(channel, answer, keeps):
    await after_ana_ends_holding_its_fifth_card(channel)
    assert "Computer wants to take Paris from you" in channel.last.content
    panel = await channel.tap(channel.ana, channel.last, answer)
    state = (await channel.match()).position.state
    assert ("paris" in state.players[0].hand, state.turn) == (keeps, 3)
    assert 'Computer says: "I' in panel.content


async def test_the_computer_takes_a_card_at_once_from_a_player_who_has_allowed_that(channel):
    await channel.slash(channel.ana, "me", setting="computer=allow")
    await after_ana_ends_holding_its_fifth_card(channel)
    assert "took Paris from Ana" in channel.last.content


async def test_the_computer_is_told_a_plan_by_taps_and_takes_it_up(channel):
    await beside_a_computer(channel)
    scenario = Scenario(player(), player(hand="paris essen"), draw="santiago johannesburg")
    await set_position(channel.referee, (await channel.match()).id, scenario)
    panel = await channel.say(channel.ana, "plan")
    panel = await tap_through(channel, panel, "Collect a colour > Computer > Red")
    assert "collects red" in panel.content and "4 actions" in panel.content
    assert "I'm collecting red" in (await channel.say(channel.ana, "end")).content


async def test_the_panel_has_a_button_for_the_plan_even_out_of_turn(channel):
    await channel.slash(channel.ana, "game new", game="pandemic", options="order=listed")
    await channel.slash(channel.ben, "game join")
    await channel.tap(channel.ana, channel.last, "Add computer")
    await channel.tap(channel.ana, channel.last, "Start")
    bens_turn = Scenario(player(), player(), player()).play("end")
    await set_position(channel.referee, (await channel.match()).id, bens_turn)
    panel = await channel.slash(channel.ana, "move")
    panel = await tap_through(channel, panel, "Tell the computer a plan > Protect a city > Cairo")
    assert "the team protects Cairo" in panel.content
    assert await channel.awaited() == ["Ben"]


async def test_a_table_of_people_has_no_button_for_the_plan(channel):
    await channel.start(Scenario(player(), player()), game="pandemic")
    assert "Tell the computer a plan" not in labels(await channel.panel(channel.ana))
