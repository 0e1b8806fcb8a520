"""Several orders on a line, orders that replace others, and queues that meet an undo."""

from dataclasses import replace

import pytest

from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.tables.lobby import Lobbies
from games.rail.state import Stage
from games.refusals import Refusal
from storage import games
from storage.games import Table
from tests.support.rail import GAME, made_to_order
from tests.support.running_games import ANA, BEN, CY


@pytest.fixture
async def game(referee):
    lobbies = Lobbies(referee)
    game = (await lobbies.open(ANA, Table("here", destination="here"), GAME, {"order": "listed"})).id
    for caller in (BEN, CY):
        await lobbies.join(caller, game)
    await lobbies.start(ANA, game)
    return game


@pytest.fixture
async def stock_round(referee, game):
    state = made_to_order(Stage.STOCK, RP=(100, 200, (3, 0, 0), "H11", "2H")).state
    async with referee.database.transaction() as session:
        await games.save(session, replace(await games.load(session, game), position=GAME.to_json(state)))
    return game


async def limits(referee, game):
    return {order.terms["private"]: order.terms["limit"] for order in await Orders(referee).standing(BEN, game)}


@pytest.mark.parametrize("line", ["M&V max 130; M&Z max 100", "Ben: bid M&V 130;\nbid M&Z up to 100;"])
async def test_every_order_on_a_line_is_given_and_named(referee, game, line):
    report = await Orders(referee).typed(BEN, game, line)
    assert await limits(referee, game) == {"M&V": 130, "M&Z": 100}
    assert "P130" in report.remark and "P100" in report.remark


@pytest.mark.parametrize("second", ["M&Z max lots", "bid M&Z", "nonsense", "M&V max 140"])
async def test_one_bad_order_on_a_line_changes_none(referee, game, second):
    await Orders(referee).typed(BEN, game, "M&V max 125")
    with pytest.raises(Refusal, match=f'No order was given.* order 2, "{second}"'):
        await Orders(referee).typed(BEN, game, f"M&V max 130; {second}")
    assert await limits(referee, game) == {"M&V": 125}


async def test_an_order_or_a_queue_says_what_it_replaces(referee, stock_round):
    book = Orders(referee)
    for first, second, gone in (("pass", "buy RP to 40%", "Pass"), ("queue pass", "queue buy RP", 'play "pass"')):
        assert "replaces" not in (await book.typed(BEN, stock_round, first)).remark
        report = await book.typed(BEN, stock_round, second)
        assert gone in report.remark.partition("It replaces")[2]
        assert gone in report.short_remark.partition("It replaces")[2]


async def test_a_queue_outlives_a_rivals_move_that_is_undone_and_is_then_played(referee, stock_round):
    before = (await referee.match(stock_round)).row.position
    await Orders(referee).queue(BEN, stock_round, "buy RP")
    await referee.move(ANA, stock_round, "sell RP 1; pass")
    assert not await Orders(referee).standing(BEN, stock_round)
    while (match := await referee.match(stock_round)).row.position != before:
        await referee.undo(ANA, stock_round)
    assert "stands again" in (await Notes(referee).take_notices(match, [1]))[-1]
    report = await referee.move(ANA, stock_round, "pass")
    assert any(line.text.startswith("By standing order: Ben bought") for line in report.narration)


async def test_a_queue_for_the_next_turn_is_not_played_in_one_that_an_undo_reopens(referee, stock_round):
    before = (await referee.match(stock_round)).row.position
    await referee.move(ANA, stock_round, "pass")
    await Orders(referee).queue(ANA, stock_round, "sell RP 1")
    match = (await referee.undo(ANA, stock_round)).match
    assert match.row.position == before
    assert "as soon as you undid" in (await Notes(referee).take_notices(match, [0]))[0]
