"""Standing orders and queued moves, through the real bot."""

import json
import re

import pytest

from harness.records import own_1858
from tests.support.channel import direct_messages, labels
from tests.support.iberia import Scenario, player
from tests.support.rail import cut_at


@pytest.fixture
async def table(channel):
    return await channel.start(players=(channel.ana, channel.ben, channel.cy), game="1858")


async def order(channel, member, text=""):
    return await channel.slash(member, "orders", **({"text": text} if text else {}))


async def test_a_proxy_bids_after_a_restart_without_showing_its_limit_and_closes_undo(table):
    await order(table, table.ben, "bid M&A up to 185")
    await order(table, table.cy, "stay out of M&A")
    await table.restart()
    panel = await table.say(table.ana, "bid M&A 125")
    assert "By standing order: Ben bid P130" in panel.content and await table.awaited() == ["Ana"]
    assert "standing order has answered" in (await table.slash(table.ana, "undo")).content
    log, file = await table.slash(table.ana, "log"), (await table.slash(table.ana, "game export")).attachments[0]
    assert "By standing order" in log.content
    assert "185" not in " ".join([log.content, *(message.content.split("**")[-1] for message in table.public)])
    actions = json.loads(await file.read())["actions"]
    assert [(action["type"], action.get("price")) for action in actions] == [("bid", 125), ("bid", 130), ("pass", None)]


async def test_giving_an_order_touches_nothing_that_others_see(table):
    requests = len(table.env.http_requests)
    await order(table, table.ben, "bid M&A 185")
    await order(table, table.ben, "queue bid P&L 130")
    assert not [one for one in table.env.http_requests[requests:] if one.path.startswith("/channels")]
    assert "no standing orders" in (await order(table, table.ana)).content
    assert "not yours" in (await order(table, table.ana, "Ben: pass")).content


async def test_looking_ahead_and_refused_lines_run_nobodys_orders(table):
    async def probes():
        tried = await table.slash(table.ana, "try", text="bid M&A 125; bid 135")
        return tried.content, await table.ana.autocomplete(table.here, "move", "text", "bid M&A 125; ")

    before = await probes()
    await order(table, table.ben, "bid M&A 185")
    await order(table, table.cy, "pass")
    assert await probes() == before
    panel = await table.say(table.ana, "bid M&A 125; nonsense")
    assert "Not played, as somebody else moved" in panel.content and await table.entries() > 1


async def test_an_order_is_offered_when_it_would_help_and_can_be_cancelled_by_taps(table):
    panel = await table.say(table.ana, "pass")
    offer = next(label for label in labels(panel) if label.startswith("Order: Pass"))
    page = await table.tap(table.ana, panel, offer)
    assert "Order given" in page.content
    assert offer not in labels(await table.slash(table.ana, "move"))
    page = await table.pick(table.ana, page, custom_id="t1|unorder|1", value="0 stock")
    assert "no standing orders" in page.content


async def test_an_order_given_on_ones_turn_acts_at_once_and_undo_takes_it_back(table):
    await order(table, table.ana, "pass")
    assert table.pinged == {table.ben.id}
    panel = await table.slash(table.ana, "undo")
    assert "An order stopped" in panel.content and await table.awaited() == ["Ana"]


async def test_a_routine_order_is_undone_with_the_move_that_set_it_off_and_lives_on(table):
    await order(table, table.ben, "pass")
    await order(table, table.cy, "pass")
    await table.say(table.ana, "bid M&A 125")
    assert await table.awaited() == ["Ana"]
    await table.say(table.ana, "pass")
    assert (await table.match()).stage != "SR 1"
    await table.slash(table.ana, "undo")
    assert (await table.match()).stage == "SR 1"
    assert "Pass for the rest" in (await order(table, table.ben)).content


async def test_a_queued_turn_is_played_when_it_comes(channel):
    await channel.start(Scenario(player(), player("vigo"), cubes={"porto": 2}))
    tried = await channel.slash(channel.ben, "try", text="go porto; treat; treat; end")
    assert "would reveal hidden cards" in tried.content and "looks ahead" in tried.content
    await channel.tap(channel.ben, tried, "Queue it")
    await channel.restart()
    await channel.say(channel.ana, "end")
    assert "By standing order: Ben went to Porto" in channel.last.content
    assert (channel.pinged, (await channel.match()).stage) == ({channel.ana.id}, "Turn 3")


@pytest.mark.parametrize(("moves", "played"), [("treat; end", False), ("go braga; treat; end", True)])
async def test_a_queue_stops_only_if_what_it_names_has_changed_and_says_why_in_private(channel, moves, played):
    await channel.start(Scenario(player("porto"), player("vigo"), cubes={"porto": 2, "braga": 1}))
    await channel.slash(channel.ben, "me", setting="where=dm")
    await order(channel, channel.ben, "queue go porto; treat")
    await channel.say(channel.ana, moves)
    await channel.sweep()
    assert ("Ben went to Porto" in channel.last.content) == played and channel.pinged == set()
    assert "1 game awaits you" in direct_messages(channel.ben)[-1].content
    assert "stopped" not in channel.last.content
    told = [message.content for message in direct_messages(channel.ben)] + [(await channel.panel(channel.ben)).content]
    assert sum("An order stopped, because" in text and "Porto" in text for text in told) == (0 if played else 2)
    assert "An order stopped" not in (await channel.panel(channel.ben)).content


async def test_a_seat_that_changes_hands_loses_its_orders_notes_and_tries(table):
    await order(table, table.ben, "bid M&A 185")
    await table.slash(table.ben, "note", text="a secret plan")
    tried = await table.slash(table.ben, "try", text="bid P&L 130")
    eve = table.member("Eve")
    await table.rule(table.admin(), "replace", player="Ben", member=eve)
    assert "no standing orders" in (await order(table, eve)).content
    assert "no notes" in (await table.slash(eve, "note")).content
    assert "no seat" in (await table.tap(table.ben, tried, "Queue it")).content
    await table.say(table.ana, "bid M&A 125")
    assert table.pinged == {eve.id}


async def test_a_pause_for_events_closes_by_itself_after_the_tables_time(channel):
    await channel.start(Scenario(player(), player("vigo", "good-season"), draw="epidemic leon"))
    await channel.say(channel.ana, "end")
    assert "With no answer, play goes on" in channel.last.content and "Carry on (no undo)" in labels(channel.last)
    await channel.wait(hours=11, minutes=59)
    assert (await channel.match()).stage == "Turn 1"
    await channel.wait(minutes=1)
    assert "Time ran out: Ben let the game carry on" in channel.last.content and channel.pinged == {channel.ben.id}
    assert (await channel.match()).stage == "Turn 2"


async def test_an_orders_question_takes_a_typed_answer_and_words_cancel_it(table):
    assert "Up to how much" in (await order(table, table.ben, "bid M&A")).content
    assert "up to P150" in (await order(table, table.ben, "150")).content
    await order(table, table.ben, "pass")
    assert "Cancelled: Pass" in (await order(table, table.ben, "stop passing")).content
    assert "no standing orders" in (await order(table, table.ben, "cancel m&a")).content


async def test_a_refused_move_points_to_the_order_or_queue_that_it_could_be(table):
    assert "/orders" in (await table.say(table.ana, "bid M&A up to 200")).content
    assert "put /move queue before it" in (await table.say(table.ben, "bid M&A 125")).content
    assert "queue" not in (await table.say(table.ben, "bid M&A 5")).content


async def test_any_of_a_directors_companies_is_planned_and_queued_by_taps(channel):
    players = (channel.ana, channel.ben, channel.cy, channel.member("Dev"))
    await channel.bring(
        cut_at(own_1858("four-auction"), lambda state: state.phase == 3 and state.asked == "stock"), players
    )
    page = await channel.tap(channel.ben, await channel.slash(channel.ben, "try"), "Plan another turn")
    page = await channel.tap(channel.ben, page, "TBF")
    page = await channel.tap(channel.ben, page, next(label for label in labels(page) if label.startswith("No track")))
    assert "At TBF's turn" in (await channel.tap(channel.ben, page, "Queue it")).content


async def test_a_sale_that_is_undone_does_not_cost_a_rival_their_order(channel):
    players = (channel.ana, channel.ben, channel.cy, channel.member("Dev"))
    await channel.bring(
        cut_at(own_1858("four-auction"), lambda state: state.phase == 3 and state.asked == "stock"), players
    )
    await order(channel, players[3], "pass")
    await channel.say(channel.cy, "pass")
    await channel.say(channel.ana, "sell ZPB 1")
    assert "Ana sold ZPB" in (await order(channel, players[3])).content
    await channel.slash(channel.ana, "undo")
    assert "stands again" in (page := await order(channel, players[3])).content and "Your orders" in page.content


async def test_a_run_of_privates_that_lay_no_track_takes_one_line_and_the_log_has_each(channel):
    members = (channel.ana, channel.ben, channel.cy)
    await channel.start(players=members, game="1858", options="opening=quick-a")
    for member in members:
        await order(channel, member, "no track")
    for _ in members:
        (name,) = await channel.awaited()
        await channel.say(getattr(channel, name.lower()), "pass")
    lines = [line for line in channel.last.content.splitlines() if "laid no track" in line]
    log = (await channel.slash(channel.ana, "log")).content
    assert len(lines) == 2 and lines[0] == lines[1]  # one for each operating round
    assert lines[0].startswith("> By standing order: B&M, M&A, P&L, ") and lines[0].count("&") == 16
    assert re.search(r"By standing order: B&M \(Ben\) laid no track.\n`\d+` By standing order: M&A \(Ben\) laid", log)
