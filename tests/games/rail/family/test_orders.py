"""Standing orders in 1830, 1889 and 18Chesapeake, the steps that are skipped, and caretakers."""

from random import Random

import pytest

from games.interface import Unfinished
from games.rail.actions import Bankrupt, Bid, Pass
from games.rail.legal import legal_actions
from games.rail.state import Asked, Stage
from games.refusals import Refusal
from tests.support.rail import Table
from tests.support.rail_orders import Ordered
from tests.support.rail_positions import A, B, C, Position

TITLES = ("1830", "1889", "18chesapeake")


def ordered(position):
    return Ordered(Table(position.state))


def refusal(table, seat, words):
    with pytest.raises(Refusal) as refused:
        table.read(seat, words)
    return str(refused.value)


def with_a_route(phase=2, cash=None, privates=None):
    """A position of 1830 in which PRR's home is joined to Lancaster."""
    return Position("1830").arrange(phase, cash, privates).put("H14", "9", 1).put("H16", "57", 1)


def test_a_maximum_bid_enters_the_contest_and_pays_no_more_than_it_must():
    table = ordered(Position("1830")).give(A, "bid CS up to 80").give(B, "CS max 62")
    assert (table.moves(A), table.moves(B), table.state.awaited) == (["bid CS 45"], ["bid CS 50"], C)
    table.play("buy SV")
    assert (table.moves(A)[1:], table.moves(B)[1:]) == (["bid CS 55", "bid CS 65"], ["bid CS 60", "pass"])
    assert (table.state.owners["CS"], table.state.cash[A], table.orders, table.stopped) == (A, 735, {}, [])


def test_a_maximum_bid_leaves_other_turns_alone_and_keeps_to_the_free_cash():
    game = Position("1830", 6).do(Bid("BO", 330), Bid("CS", 45), *[Pass()] * 4, Bid("CS", 50), Bid("CS", 60))
    table = ordered(game).give(A, "bid CS up to 200").play("pass; pass; pass; pass")
    assert (table.state.awaited, table.moves(A)) == (A, [])
    assert (table.play("pass; buy SV").moves(A)) == ["bid CS 65"]
    assert table.play("bid CS 70").state.owners["CS"] == B


def test_a_maximum_bid_that_is_overtaken_before_its_turn_says_so():
    table = ordered(Position("1889")).give(B, "bid MF up to 40").play("bid MF 60")
    assert (table.stopped, table.moves(B)) == (["a bid for MF must now be at least ¥65"], [])


def test_passing_in_the_auction_leaves_contests_to_the_player_and_cannot_go_round_for_ever():
    table = ordered(Position("1830").do(Bid("CS", 45), Bid("CS", 50))).give(A, "pass").play("buy SV")
    assert (table.state.asked, table.state.awaited, table.stopped) == (Asked.CONTEST, A, ["SV was sold"])
    table = ordered(Position("18chesapeake")).give(C, "pass").give(B, "pass the auction").give(A, "pass")
    assert (table.stopped, table.state.discount) == (["everybody passed"] * 3, 5)


def test_staying_out_drops_out_of_a_contest():
    table = ordered(Position("1830").do(Bid("CS", 45), Bid("CS", 50))).give(A, "stay out of CS")
    assert "no bid on DH" in refusal(table, A, "don't bid on DH")
    assert table.play("buy SV").state.owners["CS"] == B


@pytest.mark.parametrize(
    ("title", "company", "shares"), [("1830", "PRR", 6), ("1889", "AR", 5), ("18chesapeake", "LV", 6)]
)
@pytest.mark.parametrize("stock_round", [1, 2])
def test_buying_until_it_floats_ends_each_turn_that_it_begins(title, company, shares, stock_round):
    game = Position(title).arrange(cash=(800, 0, 0))
    table = ordered(game.company(company, min(game.state.title.market.pars), (2,), floated=False).stock(stock_round))
    table.give(A, f"buy {company} until it floats")
    assert (table.table[company].floated, table.table[company].shares.held[A]) == (True, shares)
    assert (table.orders, table.stopped, table.state.turn.bought) == ({}, [], ())
    assert "floated already" in refusal(table, B, f"buy {company} until floated")


def test_buying_until_it_floats_stops_when_a_rival_floats_it_or_sells_it():
    def table():
        return ordered(Position("1889").arrange().company("AR", 65, (2, 1), floated=False).stock())

    floated = table().give(A, "buy AR until it floats").play("buy AR; pass; pass")
    assert (floated.table["AR"].shares.held, floated.orders, floated.stopped) == ((3, 2, 0), {}, [])
    assert table().give(A, "buy AR to float").play("sell AR 1").stopped == ["Player 2 sold AR"]


def test_a_pass_order_stops_when_a_pool_purchase_makes_room_for_a_dump():
    table = ordered(Position("1830").arrange().company("NYC", 100, (2, 0, 3), pool=4).stock()).give(A, "pass")
    assert table.play("buy NYC pool").stopped == ["Player 3 can now sell enough of NYC to make you its president"]


def test_a_pass_order_given_before_the_second_stock_round_warns_of_a_dump_that_will_be_possible():
    table = ordered(Position("1830").arrange().company("NYC", 100, (2, 4)).operating())
    assert "NYC can already be dumped on you" in table.read(A, "pass").summary


def test_a_pass_order_stops_when_an_exchange_and_a_purchase_could_take_a_company():
    game = Position("1830").arrange(privates={"MH": B}).company("NYC", 100, (3, 1)).stock()
    stopped = ordered(game).give(A, "pass").play("buy NYC").stopped
    assert stopped == ["Player 2 can now get enough shares in one turn to take over NYC"]


def test_run_and_pay_plays_a_whole_turn_with_its_step_for_privates():
    game = with_a_route(3, privates={"CS": A}).company("PRR", 100, (6,), cash=100, trains="2").operating()
    table = ordered(game)
    assert '"pay" and "withhold"' in refusal(table, A, "PRR run and pay half")
    table.give(A, "PRR run and pay")
    assert table.moves(A)[:6] == ["pass", "pass", "run best", "pay full", "pass", "pass"]


def test_refusing_offers():
    table = ordered(Position("1830").arrange(privates={"CS": B}).stock()).give(B, "no offers").play("buy CS 50")
    assert (table.moves(B), table.state.owners, table.state.awaited) == (["refuse"], {"CS": B}, A)


@pytest.mark.parametrize(
    "words", ["no track", "allow exchanges", "pass except auctions", "bid CS up to 50", "allow offers"]
)
def test_orders_that_have_no_use_here_are_refused(words):
    assert refusal(ordered(Position("1830").arrange(privates={"CS": A}).stock()), A, words)


@pytest.mark.parametrize("title", TITLES)
def test_every_order_that_is_offered_can_be_given_by_taps(title):
    source, position = Random(title), Position(title)
    game, table, given = position.game, Table(position.state), set()
    for number in range(250):
        if game.result(table.state):
            break
        view = game.view(table.state, source.randrange(3))
        firsts = [*game.timely_orders(view), *game.order_menu(view, "", table.names).choices] if number % 6 == 0 else []
        for words in (choice.move for choice in firsts):
            while menu := game.order_menu(view, words, table.names):
                words = source.choice(menu.choices).move
            try:
                given.add(game.read_order(view, words, table.names).terms["kind"])
            except Unfinished:
                pytest.fail(words)
        table.play(
            game.random_move(table.state, source)[1]
            if not (forced := game.automatic(table.state, [{}] * 3))
            else forced[1]
        )
    assert given >= {"pass", "pass auction", "maximum bid", "buy", "run", "refuse offers"}


def automatic(position, steps="skip"):
    return position.game.automatic(position.state, [{"steps": steps}] * position.state.players)


def test_a_turn_with_only_an_offer_for_a_private_is_skipped_unless_the_player_asks_to_stop():
    game = Position("1830").arrange(cash=(1, 800, 800), privates={"CS": B}).stock()
    assert (automatic(game), automatic(game, "ask")) == ((A, "pass"), None)
    assert automatic(game.do(Pass())) is None


@pytest.mark.parametrize(("owner", "skipped"), [(B, True), ("PRR", True), (A, False)])
def test_the_last_step_is_skipped_unless_the_company_can_buy_its_presidents_private(owner, skipped):
    game = Position("1830").arrange(3, privates={"CS": owner}).company("PRR", 100, (6,), cash=100).operating()
    assert automatic(game) is None
    assert game.at_trains().waiting == (Asked.PRIVATES, A)
    assert (automatic(game), automatic(game, "ask")) == ((A, "pass") if skipped else None, None)


@pytest.mark.parametrize(("owner", "skipped"), [(B, True), (A, True), ("LV", False)])
def test_a_track_step_held_open_is_skipped_unless_the_companys_own_private_can_lay(owner, skipped):
    game = Position("18chesapeake").arrange(3, privates={"C-P": owner}).company("LV", 95, (6,), cash=100).operating()
    game.state = Table(game.state).play("lay J2 57 ne sw").state
    assert game.waiting == (Asked.TRACK, A)
    assert (automatic(game), automatic(game, "ask")) == ((A, "pass") if skipped else None, None)


def test_bankruptcy_is_never_automatic():
    game = with_a_route(4, (0, 0, 0)).company("PRR", 100, (2,)).operating().at_trains()
    assert (list(legal_actions(game.state)), automatic(game)) == ([Bankrupt()], None)


def caretaken(position, until):
    """Let caretakers play until something is true, and return their moves."""
    table, moves = Table(position.state), []
    while not until(table.state):
        moves.append(position.game.safe_move(position.game.view(table.state, table.state.awaited)))
        position.state = table.play(moves[-1]).state
        assert len(moves) < 2000
    return moves


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("players", [2, 6])
def test_caretakers_finish_the_auction(title, players):
    game = Position(title, players)
    caretaken(game, lambda state: state.stage != Stage.AUCTION)
    assert game.state.owners.keys() == game.state.title.privates.keys()


def test_a_caretaker_sells_enough_at_once_for_a_forced_purchase():
    game = Position("1889").arrange(4, (50, 0, 0)).put("J3", "8", 3).company("KO", (1, 4), (5,), cash=100)
    moves = caretaken(game.operating().at_trains(), lambda state: state.companies["KO"].trains)
    assert (moves, game.state.cash[A]) == (["sell KO 2", "buy 4 bank"], 30)


@pytest.mark.parametrize(("director", "last"), [(A, "buy 4 NYC for 1"), (B, "bankrupt")])
def test_a_caretaker_goes_bankrupt_only_if_no_train_of_the_players_own_would_do(director, last):
    game = with_a_route(4, (0, 0, 0)).company("PRR", 100, (2,), cash=10)
    game.company("NYC", 67, (0,) * director + (2,), trains="4").operating().at_trains()
    assert caretaken(game, lambda state: state.stage == Stage.OVER or state.companies["PRR"].trains) == [last]
