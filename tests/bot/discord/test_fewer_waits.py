"""18xx orders, counter-offers, suggested plans, caretakers and skipped steps, through the real bot."""

import json
from types import SimpleNamespace

import pytest

from games import game_file
from games.rail.state import Asked, RanRoute, Stage
from games.registry import GAMES
from harness.records import own_1858, own_rail_game
from tests.support.channel import labels
from tests.support.rail import cut_at, made_to_order
from tests.support.rail_positions import B, Position
from tests.support.running_games import set_position


async def seated(channel, title, state=None):
    await channel.start(players=(channel.ana, channel.ben, channel.cy), game=title)
    if state:
        match = await channel.match()
        scenario = SimpleNamespace(game=match.game, position=state, state=SimpleNamespace(open_asks=()))
        await set_position(channel.referee, match.id, scenario)
    return channel.ana, channel.ben, channel.cy


async def position(channel):
    return (await channel.match()).position


def sold_out(title):
    """A stock round in which the first company has no share left, and Ana can afford one of the second."""
    if title == "1858":
        companies = {"MZA": (100, 300, (0, 3, 2), "H11", "2H"), "RP": (80, 150, (0, 3, 0), "G8", "2H")}
        return made_to_order(Stage.STOCK, cash=(100, 500, 500), **companies).state
    game = Position(title).arrange(cash=(100, 500, 500)).company("PRR", 100, (0, 6, 4)).company("NYC", 67, (0, 6))
    return game.stock().state


@pytest.mark.parametrize(("title", "first", "second"), [("1858", "MZA", "RP"), ("1830", "PRR", "NYC")])
async def test_an_order_buys_its_fallback_and_then_passes(channel, title, first, second):
    ana, ben, cy = await seated(channel, title, sold_out(title))
    stage = (await channel.match()).stage
    answer = await channel.slash(ana, "orders", text=f"buy {first}, else {second}, then pass")
    assert f"buy {first} while you can, else {second} while you can, then pass" in answer.content
    await channel.restart()
    for member in (ben, cy):
        await channel.say(member, "pass")
    assert (await position(channel)).companies[second].shares.held[0] == 1
    assert (await channel.match()).stage != stage


async def test_an_order_to_open_an_auction_is_suggested_and_given_by_taps(channel):
    ana, ben, cy = await seated(channel, "1858")
    await channel.say(ana, "bid M&A 100")
    await channel.say(ben, "pass")
    panel = await channel.tap(cy, await channel.say(cy, "pass; pass"), "Order: Open an auction for…")
    panel = await channel.pick(cy, await channel.pick(cy, panel, "P&L"), "P150")
    assert "auction P&L at P90 and raise up to P150" in panel.content
    await channel.say(ben, "pass")
    assert (await position(channel)).turn.auction.leader == 2 and channel.pinged == {ana.id}


async def test_the_suggestion_in_the_waterfall_is_one_order_that_then_bids(channel):
    ana, ben, cy = await seated(channel, "1830")
    panel = await channel.say(ana, "bid CS 45")
    assert [label for label in labels(panel) if label.startswith("Order:")] == ["Order: Bid for CS up to…"]
    await channel.pick(ana, await channel.tap(ana, panel, "Order: Bid for CS up to…"), "$80")
    await channel.say(ben, "bid CS 50")
    await channel.say(cy, "buy SV")
    assert "By standing order: Ana bid $55" in channel.last.content and channel.pinged == {ben.id}


@pytest.mark.parametrize(("bank_broken", "label"), [(False, "Plan PRR's turn"), (True, "Queue PRR: run best and pay")])
async def test_the_suggestion_for_a_company_is_to_plan_its_turn_or_near_the_end_to_queue_it(
    channel, bank_broken, label
):
    game = Position("1830").arrange(3).put("H14", "9", 1).put("H16", "57", 1)
    game.company("NYC", 100, (6,), cash=50, trains="2").company("B&O", 90, (0, 6), cash=50, trains="2")
    state = game.company("PRR", 82, (6,), cash=50, trains="2").operating().state
    state.bank_broken, state.last_runs = bank_broken, {"PRR": (RanRoute("2", 30, (), ()),)}
    ana, ben, _ = await seated(channel, "1830", state)
    panel = await channel.tap(ana, await channel.say(ana, "done confirm"), label)
    if not bank_broken:
        assert "It looks ahead to PRR's turn" in panel.content
        return
    await channel.say(ben, "done confirm")
    assert channel.said("paid $30")


@pytest.mark.parametrize("title", ["1858", "1889"])
async def test_a_counter_offer_is_tapped_out_agreed_and_exported_as_one_sale(channel, title):
    def rivals_trains(state):
        others = (one for one in state.companies.values() if one.director != state.awaited)
        return [(one, train) for one in others for train in one.trains]

    def can_deal(state):
        has_room = state.asked == Asked.TRAINS and len(state.operating.trains) == 1
        return has_room and state.operating.cash > 60 and rivals_trains(state)

    whole = own_1858("four-auction") if title == "1858" else own_rail_game("1889-bank")
    stored = cut_at(whole, can_deal, GAMES[title].rules)
    members = [channel.ana, channel.ben, channel.cy, *map(channel.member, ("Dev", "Eve", "Flo"))]
    await channel.bring(stored, members[: len(stored["players"])])
    state = await position(channel)
    (company, train), buyer = rivals_trains(state)[0], members[state.awaited]
    await channel.say(buyer, f"buy {train.name} from {company.symbol} for 10")
    assert "Name another price" in labels(channel.turn_message)
    await channel.tap_out(members[company.director], "counter 50")
    assert channel.pinged == {buyer.id} and f"asks {state.title.money(50)}" in channel.last.content
    await channel.restart()
    await channel.tap(buyer, channel.turn_message, "Agree")
    after = await position(channel)
    assert after.companies[company.symbol].cash == company.cash + 50
    exported = json.loads(await (await channel.slash(buyer, "game export")).attachments[0].read())
    assert game_file.checked(exported)[1].companies == after.companies


@pytest.mark.parametrize("title", ["1830", "1889", "18chesapeake"])
async def test_a_caretaker_and_an_order_play_the_auction_around_one_person(channel, title):
    ana, ben, cy = await seated(channel, title)
    question = await channel.slash(ben, "game seat", action="caretaker")
    await channel.tap(ben, question, labels(question)[0])
    private = list((await position(channel)).title.privates)[2]
    await channel.slash(cy, "orders", text=f"bid {private} up to 200")
    told = (await channel.say(ana, "buy")).content
    assert "By the caretaker: Ben passed" in told and "By standing order: Cy bid" in told
    await channel.say(ana, "buy")
    assert (await position(channel)).owners[private] == 2


@pytest.mark.parametrize(("steps", "awaited"), [("skip", "Cy"), ("ask", "Ben")])
async def test_a_turn_with_only_an_offer_to_make_waits_for_somebody_who_asked_for_that(channel, steps, awaited):
    await channel.slash(channel.ben, "me", setting=f"steps={steps}")
    game = Position("1830").arrange(cash=(800, 1, 800), privates={"CS": B + 1})
    ana, _, _ = await seated(channel, "1830", game.stock().state)
    await channel.say(ana, "pass")
    assert await channel.awaited() == [awaited]
