"""A short reply answers the question in the mail that it replies to."""

import pytest

from bot.referee.play.orders import Orders


@pytest.fixture
async def auction(post):
    """Ana has bid P125 for M&A. Ben is awaited, and then Cy."""
    await post.start(game="1858", guests=(post.ben, post.cy))
    await post.ana.reply("bid M&A 125")
    await post.wait(minutes=5)
    return post


async def standing(post, seat):
    """The seat's limits, and the highest bid."""
    orders = await Orders(post.referee).of_seats(post.game, [seat])
    return [order.terms["limit"] for order in orders], (await post.match()).position.turn.auction.bid


async def test_a_limit_is_an_order_even_after_a_slip_and_a_later_question(auction):
    question = await auction.ben.reply("orders bid M&A")
    await auction.ben.reply("16o")
    await auction.ben.reply("bid")
    assert "Order given" in await auction.ben.reply("160", to=question)
    assert await standing(auction, 1) == ([160], 130)


async def test_a_limit_in_a_mail_that_is_no_reply_is_an_order(auction):
    question = await auction.ben.reply("orders bid M&A")
    await auction.ben.write("160", question.subject)
    assert await standing(auction, 1) == ([160], 130)


async def test_a_late_limit_is_not_bid(auction):
    question = await auction.cy.reply("orders bid M&A")
    await auction.ben.reply("130")
    await auction.wait(minutes=5)
    for mail in (auction.cy.last, question):
        assert "standing order" in await auction.cy.reply("160", to=mail)
    assert await standing(auction, 2) == ([], 130)


async def test_a_bid_that_is_only_tried_is_made_only_by_its_link(auction):
    await auction.ben.reply("try bid")
    answer = await auction.ben.reply("160")
    assert "Only a try" in answer and await standing(auction, 1) == ([], 125)
    await auction.ben.tap(answer.offers[0])
    assert await standing(auction, 1) == ([], 160)


async def test_pass_is_offered_last_and_not_alone(post):
    await post.start(game="1858")
    *others, last = post.ana.last.offers
    assert last == "pass" and others and "pass" not in others
