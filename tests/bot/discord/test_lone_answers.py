"""A lone answer goes to the last question shown, whether that was about a move, an order or a try."""

import pytest

from bot.referee.play.orders import Orders
from games.rail.state import Asked
from harness.records import own_1858
from tests.support.channel import labels
from tests.support.iberia import IBERIA, Scenario, player
from tests.support.rail import cut_at

CUENCA = IBERIA.state_type.box.cities["cuenca"]
PROXY = "Order: Bid for me up to…"


@pytest.fixture
async def auction(channel):
    """Ana has bid P125 for M&A. Ben is awaited, and then Cy."""
    await channel.start(players=(channel.ana, channel.ben, channel.cy), game="1858")
    await channel.say(channel.ana, "bid M&A 125")
    return channel


async def ask_for_limit(channel, member):
    return await channel.tap(member, await channel.slash(member, "move"), PROXY)


async def limits(channel, seat):
    orders = await Orders(channel.referee).of_seats((await channel.match()).id, [seat])
    return {order.terms["private"]: order.terms["limit"] for order in orders}


async def high_bid(channel):
    return (await channel.match()).position.turn.auction.bid


@pytest.mark.parametrize("answer", ["160", "P160", "up to 160", "max 160", "Ben: 160"])
async def test_a_limit_is_given_as_an_order_and_never_shown(auction, answer):
    await ask_for_limit(auction, auction.ben)
    await auction.say(auction.ben, answer)
    assert (await limits(auction, 1), await high_bid(auction)) == ({"M&A": 160}, 130)
    assert not auction.said("P160")


async def test_the_question_outlasts_a_restart_and_can_be_answered_out_of_turn(auction):
    await ask_for_limit(auction, auction.cy)
    await auction.restart()
    assert "Order given" in (await auction.say(auction.cy, "160")).content
    assert (await limits(auction, 2), await high_bid(auction)) == ({"M&A": 160}, 125)


@pytest.mark.parametrize("slip", ["16o", "160 or so", "160; pass", "cancel", "bid upp too 160"])
async def test_a_slip_in_the_answer_leaves_the_question_open(auction, slip):
    await ask_for_limit(auction, auction.ben)
    await auction.say(auction.ben, slip)
    assert (await limits(auction, 1), await high_bid(auction)) == ({}, 125)
    await auction.say(auction.ben, "160")
    assert (await limits(auction, 1), await high_bid(auction)) == ({"M&A": 160}, 130)


async def test_an_answer_to_a_question_that_is_out_of_date_is_not_played_however_often_it_is_sent(auction):
    await ask_for_limit(auction, auction.cy)
    await auction.say(auction.ben, "130")
    for _ in range(2):
        refusal = (await auction.say(auction.cy, "160")).content
        assert "standing order" in refusal and 'say "bid M&A 160"' in refusal
    assert (await limits(auction, 2), await high_bid(auction)) == ({}, 130)
    await auction.slash(auction.cy, "orders", text="160")
    assert (await limits(auction, 2), await high_bid(auction)) == ({"M&A": 160}, 135)


async def test_a_limit_for_another_private_is_not_bid_even_when_it_is_sent_twice(auction):
    await auction.slash(auction.ben, "orders", text="bid P&L")
    for _ in range(2):
        await auction.say(auction.ben, "160")
    assert (await limits(auction, 1), await high_bid(auction)) == ({"P&L": 160}, 125)


async def test_an_answer_given_to_orders_is_for_the_private_that_was_asked_about(auction):
    await auction.slash(auction.cy, "orders", text="bid P&L")
    await auction.slash(auction.cy, "orders", text="max 160")
    assert await limits(auction, 2) == {"P&L": 160}


async def test_a_whole_move_is_still_played_and_a_later_question_takes_over(auction):
    await ask_for_limit(auction, auction.ben)
    await auction.say(auction.ben, "bid 135")
    await ask_for_limit(auction, auction.cy)
    await auction.panel(auction.cy)
    await auction.say(auction.cy, "145")
    assert (await limits(auction, 1), await limits(auction, 2), await high_bid(auction)) == ({}, {}, 145)


async def test_a_bid_that_is_only_tried_is_not_made(auction):
    await auction.slash(auction.ben, "try", text="bid")
    page = await auction.say(auction.ben, "160")
    assert "Only a try" in page.content and "P160" in page.content and await high_bid(auction) == 125
    await auction.say(auction.ben, "165")
    assert await high_bid(auction) == 125
    await auction.tap(auction.ben, page, "Play it")
    assert await high_bid(auction) == 160


async def test_an_answer_can_have_more_moves_after_it(channel):
    await channel.start(Scenario(player("madrid"), cubes={"cuenca": 2}))
    await channel.slash(channel.ana, "try", text="go")
    page = await channel.say(channel.ana, "cuenca and treat")
    assert "Only a try" in page.content and "removed 1" in page.content and await channel.entries() == 1
    await channel.say(channel.ana, "go")
    await channel.say(channel.ana, "cuenca; treat")
    assert (await channel.match()).position.state.cubes[CUENCA.colour]["cuenca"] == 1


@pytest.mark.parametrize("command", ["move", "try"])
async def test_a_try_goes_on_from_its_earlier_moves(channel, command):
    await channel.start(Scenario(player("madrid"), cubes={"madrid": 2}))
    await channel.slash(channel.ana, "try", text="treat; go")
    page = await channel.slash(channel.ana, command, text="cuenca")
    assert await channel.entries() == 1
    await channel.tap(channel.ana, page, "Play it")
    state = (await channel.match()).position.state
    assert (state.players[0].city, state.cubes["red"]["madrid"]) == ("cuenca", 1)


async def test_a_number_picks_from_a_tries_picture(channel):
    players = (channel.ana, channel.ben, channel.cy, channel.member("Di"))
    await channel.bring(cut_at(own_1858("four-auction"), lambda state: state.asked == Asked.TRACK), players)
    member, before = players[(await channel.match()).position.awaited], await channel.entries()
    first_hex = labels(await channel.slash(member, "try", text="lay"))[0].removeprefix("1 · ").split()[0]
    page = await channel.say(member, "1")
    assert "Only a try" in page.content and first_hex in page.content and await channel.entries() == before


async def test_an_event_is_finished_out_of_turn(channel):
    await channel.start(Scenario(player("madrid"), player("gijon", "hospital-founding")))
    panel = await channel.say(channel.ben, "hospital founding")
    assert "needs more" in panel.content
    await channel.say(channel.ana, "go cuenca")
    await channel.say(channel.ben, "toledo")
    assert "toledo" in (await channel.match()).position.state.hospitals.values()


async def test_an_event_named_as_the_card_to_discard_is_discarded(channel):
    hand = "toledo soria vigo porto evora lisboa one-more-day"
    await channel.start(Scenario(player("madrid", hand), actions=0, preferences={"pauses": "never"}))
    await channel.say(channel.ana, "end")
    await channel.say(channel.ana, "discard")
    assert "discarded One More Day" in (await channel.say(channel.ana, "one more day")).content
