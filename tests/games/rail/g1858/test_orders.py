"""Standing orders: their words, what they do, and what stops them."""

from contextlib import suppress
from random import Random

import pytest

from games.chance import Shuffler
from games.interface import Unfinished
from games.rail.state import Stage
from games.refusals import Refusal
from tests.support.rail import GAME, Table, made_to_order
from tests.support.rail_orders import Ordered

MZA = (100, 300, (2, 1, 0), "H11", "2H")
N = (80, 150, (0, 2, 1), "G8", "2H")


def stock_round(**details):
    return Ordered(made_to_order(Stage.STOCK, **({"MZA": MZA, "N": N} | details)))


def operating_round(**details):
    """MZA has a route from Madrid to Aranjuez."""
    return Ordered(made_to_order(**({"MZA": MZA, "N": N} | details)).put("H13", "58", 3))


def with_everything():
    table = stock_round(privates={"P&L": 0, "B&M": 0, "H&G": 0})
    table.state.closed = ()
    return table


@pytest.mark.parametrize(
    ("standard", "ways"),
    [
        ("pass all", "pass | Pass for the rest of the stock round | autopass | pass and stay out of auctions"),
        ("pass all", "pass this round, no auctions | pass but don't bid"),
        ("pass all", "keep passing | pass every turn | pass until the next round"),
        ("pass until somebody sells", "pass until someone sells | keep passing unless anyone sells"),
        ("pass except auctions", "pass but let me bid | pass, not in auctions"),
        ("bid L&G 150", "L&G max 150 | L&G up to 150 | keep bidding on L&G up to 150"),
        ("run MZA withhold whole turn", "MZA pay nothing | MZA run, withhold and do nothing else"),
        ("run MZA full whole turn", "MZA run and keep paying"),
        ("buy MZA up to 3", "buy 1 more MZA | buy MZA to 60% | buy MZA until I hold 3, then stop"),
        ("pass except auctions", "pass but ask me about auctions | pass my turns only | pass, but not in auctions"),
        ("bid M&A 120", "bid for me up to P120 on M&A | Madrid and Aranjuez: bid up to 124 | bid max 120 for m and a"),
        ("stay out M&A", "stay out of the M&A auction | don't bid on M&A | pass on M&A | I'm out of M&A"),
        ("stay out all", "stay out of all auctions | no auctions this round | skip auctions | pass all auctions"),
        ("buy N 2", "buy Northern up to 2 shares | buy N until I hold 40% | buy two more shares of N"),
        ("buy N 2 pool then pass", "buy N from the pool up to 2, then pass | buy up to 2 N from market and pass"),
        ("no track P&L", "P&L lays no track until further notice | don't lay track with P&L | P&L pass"),
        ("no track all", "no track | my privates lay no track | no more track for P&L and B&M"),
        ("run MZA full whole turn", "run best and pay | MZA runs and pays in full | MZA: run best, then pay out"),
        ("run MZA half whole turn", "MZA pay half | run MZA and pay half every turn"),
        ("run MZA withhold only", "MZA only run and withhold | run best and withhold, but ask me about the rest"),
        ("allow MZA", "allow exchanges into my company | always accept exchanges for MZA"),
        ("refuse MZA", "refuse exchanges into MZA | no exchanges | don't allow exchanges"),
    ],
)
def test_an_order_can_be_put_in_many_ways(standard, ways):
    table = with_everything()
    assert {way: table.read(0, way) for way in ways.split("|")} == dict.fromkeys(
        ways.split("|"), table.read(0, standard)
    )


@pytest.mark.parametrize(
    ("words", "saying"),
    [
        ("bid P&L 200", "P&L has been sold"),
        ("bid M&A 100", "at least P105"),
        ("bid M&A", "Up to how much"),
        ("buy MZA 2", "You hold 2 shares of MZA"),
        ("buy N 30%", "each 20%"),
        ("buy RP 2", "RP has not been started"),
        ("pass next round", "would begin now"),
        ("MZA run and pay this turn", "queue run"),
        ("no track this round", "queue pass"),
        *((f"pass {when}", '"queue pass"') for when in ("this turn", "next turn", "once", "my turn", "for one turn")),
        ("no track M&A", "You do not own M&A"),
        ("no track H&G", "never lays track"),
        ("MZA lays no track", "for privates"),
        ("run N and pay", "You are not the director of N"),
        ("run best", "What should it do with its earnings"),
        ("run and pay half or withhold", "Say one of"),
        ("exchanges", "allow exchanges"),
        ("pass until Tuesday", 'but not "until tuesday"'),
        ("pas5", "Did you mean pass"),
    ],
)
def test_a_refusal_says_what_is_wrong(words, saying):
    with pytest.raises(Refusal, match=saying):
        with_everything().read(0, words)


def test_staying_out_of_all_auctions_says_when_there_are_none():
    state = GAME.set_up(3, {"opening": "quick-a", "runs": "free"}, Shuffler(Random(1))).position
    with pytest.raises(Refusal, match=r'No private is on offer now.* "stay out of S&C"'):
        GAME.read_order(GAME.view(state, 0), "stay out of all auctions", ["Ana", "Ben", "Cy"])


@pytest.mark.parametrize("negation", ["don't", "don’t", "dont", "do not", "never", "no", "not", "stop", "no,"])
def test_a_negated_order_is_never_its_opposite(negation):
    table = with_everything()
    orders = (
        "pass | pass all auctions | pass on M&A | pass P&L | pass but bid | stay out of M&A | skip auctions"
        " | skip track | no track | no auctions | buy N 2 | bid M&A 120 | run MZA and pay | MZA withhold"
        " | allow exchanges | refuse exchanges | no exchanges | keep passing | L&G max 150"
    )
    for words in orders.split("|"):
        meant = table.read(0, words)
        with suppress(Refusal):
            assert table.read(0, f"{negation} {words}") != meant, words


@pytest.mark.parametrize(
    "words",
    [
        *("don't pass", "never pass", "no pass", "no", "MZA don't pay", "MZA withhold nothing", "P&L doesn't pass"),
        *("buy no 2", "no, bid on M&A", "refuse no exchanges", "skip no auctions", "pass, don't ask about auctions"),
    ],
)
def test_an_unclear_negative_gives_no_order(words):
    with pytest.raises(Refusal, match="what not to do"):
        with_everything().read(0, words)


@pytest.mark.parametrize("words", ["MZA run and pay or half", "MZA run and pay or withhold"])
def test_a_choice_of_payouts_gives_no_order(words):
    with pytest.raises(Refusal, match="Say one of"):
        with_everything().read(0, words)


@pytest.mark.parametrize("move", ["don't pass", "no pass", "no bid", "never pass", "buy no shares", "sell no shares"])
def test_a_negated_move_is_not_played(move):
    for table in (stock_round().table.play("pass"), Table.new().play("bid M&A 100"), operating_round().table):
        assert "what not to do" in table.refusal(move)


def test_a_holder_is_asked_whether_a_number_is_more_or_in_all():
    table = stock_round(phase=5)
    with pytest.raises(Unfinished, match='"3 more" or "up to 3"') as asked:
        table.read(2, "buy 3 N then pass")
    orders = [table.read(2, choice.move).terms for choice in asked.value.menu.choices]
    assert [(terms["shares"], terms["then_pass"]) for terms in orders] == [(4, True), (3, True)]


def test_passing_can_stop_for_any_sale():
    assert stock_round().give(0, "pass until someone sells").play("pass; sell N 1").stopped == ["Player 3 sold N"]


@pytest.mark.parametrize(
    "words",
    [
        *("pass", "pass until someone sells", "buy N 2 pool then pass", "bid M&A 900", "stay out M&A", "stay out all"),
        *("no track", "run and pay", "only run and withhold", "allow", "refuse"),
    ],
)
def test_a_summary_is_two_short_sentences(words):
    deed, stop = with_everything().read(0, words).summary.split(". ")
    assert stop.startswith("It stops") and max(len(deed), len(stop)) <= 90


def test_a_summary_warns_of_what_would_surprise():
    table = with_everything()
    assert "afford a train" in table.read(0, "run and pay").summary
    assert ["no more than you have" in table.read(0, f"bid M&A {n}").summary for n in (500, 505)] == [False, True]


def test_proxies_raise_by_the_least_and_never_show_their_limits():
    table = Ordered(Table.new()).give(1, "bid M&A up to 200").give(2, "bid M&A up to 110").play("bid M&A 100; pass")
    assert table.obeyed == [
        (1, "bid M&A 105", True),
        (2, "bid M&A 110", True),
        (1, "bid M&A 115", True),
        (2, "pass", True),
    ]
    assert (table.state.owners, table.orders, table.stopped) == ({"M&A": 1}, {}, [])
    assert "200" not in table.table.told


def test_a_bid_comes_before_staying_out_and_passing():
    table = Ordered(Table.new()).give(1, "pass").give(1, "bid P&L 95").give(2, "stay out of all auctions")
    table.play("bid M&A 100; bid P&L 90; pass")
    assert table.moves(1) == ["pass", "pass", "bid P&L 95"]
    assert table.state.owners == {"M&A": 0, "P&L": 1}


def test_passing_can_leave_the_auctions_to_the_player():
    table = Ordered(Table.new()).give(1, "pass except auctions").play("bid M&A 100")
    assert (table.state.awaited, table.obeyed) == (1, [])


def test_a_bid_for_a_later_private_waits_for_its_phase():
    table = operating_round(MZA=(100, 500, (2, 1, 0), "H11", "2H"))
    table.state.closed, table.state.trains_sold["2H"] = (), 6
    table.give(2, "bid O&V 130").give(2, "bid M&A 130").play("run best; pay; buy 4H")
    assert (list(table.orders), table.stopped) == ([(2, "bid O&V")], ["phase 3 began"])


def test_no_bid_is_taken_once_the_privates_are_about_to_close():
    table = operating_round(phase=5)
    table.state.closed = ()
    with pytest.raises(Refusal, match="No private is left"):
        table.read(0, "bid O&V 130")


def test_passing_lasts_for_one_round_and_ignores_what_is_not_its_business():
    table = stock_round(N=(80, 0, (0, 2, 1), "G8", "2H")).give(0, "pass").play("buy N; sell N 1; pass; pass; pass")
    assert (table.moves(0), table.orders, table.stopped) == (["pass"] * 2, {}, [])
    assert table.state.stage == Stage.OPERATING


@pytest.mark.parametrize(
    ("details", "line", "why"),
    [
        ({}, "sell MZA 1", "Player 2 sold MZA"),
        ({}, "buy MZA", "Player 2 is level with you in MZA, and one more share would take it over"),
        ({"MZA": (100, 0, (2, 2, 0), "H11", "")}, "buy MZA", "Player 2 became the director of MZA"),
        ({"N": (80, 0, (1, 3, 0), "G8", "")}, "sell N 1", "Player 2 sold N"),
        ({"N": (80, 0, (2, 3, 0), "G8", "")}, "sell N 2", "Player 2 sold N, which made you its director"),
        ({"privates": {"P&L": 1}}, "start RP P&L Porto", "Player 2 started RP, and you can afford a share"),
    ],
)
def test_what_stops_passing(details, line, why):
    assert stock_round(**details).give(0, "pass").play(line).stopped == [why]


def test_a_new_company_does_not_disturb_somebody_who_cannot_afford_it():
    table = stock_round(privates={"P&L": 1}, cash=(90, 500, 500)).give(0, "pass").play("start RP P&L Porto")
    assert (len(table.orders), table.stopped) == (1, [])


def test_an_order_for_the_next_round_waits_through_an_undo_into_this_one():
    table = stock_round()
    earlier = table.state
    table.play("pass; pass; pass").give(0, "pass")
    table.table.state = earlier
    assert (table.settle().obeyed, len(table.orders)) == ([], 1)


def test_buying_goes_on_to_its_number_and_then_passes():
    table = stock_round().give(0, "buy N up to 2 then pass").play("pass; pass; pass; pass")
    assert table.obeyed == [(0, "buy N treasury", True), (0, "buy N treasury", True), (0, "pass", False)]
    assert (table.state.stage, table.orders, table.stopped) == (Stage.OPERATING, {}, [])


def test_buying_hands_back_once_it_is_done():
    table = stock_round().give(0, "buy N 1").play("pass; pass")
    assert (table.state.awaited, table.orders, table.stopped) == (0, {}, [])


@pytest.mark.parametrize(
    ("cash", "line", "why"),
    [
        (500, "pass; sell N 1", "Player 3 sold N"),
        (500, "buy N; pass", "its next move is not allowed. The treasury has no share of N"),
        (100, "pass; pass", "its next move is not allowed. You have P20; a share of N costs P80 (rule 8.2)"),
    ],
)
def test_what_stops_buying(cash, line, why):
    assert stock_round(cash=(cash, 500, 500)).give(0, "buy N 2").play(line).stopped == [why]


def test_a_private_lays_no_track_round_after_round_and_another_still_asks():
    table = Ordered(made_to_order(privates={"B&M": 0, "P&L": 0})).give(0, "no track B&M").play("pass")
    assert (table.moves(0), table.state.actor, table.state.round_name) == (["pass"] * 2, "P&L", "OR 2.2")


def test_a_company_takes_its_whole_turn_as_a_person_would():
    table = operating_round()
    by_hand = table.table.after("pass; pass; run best; pay half; pass; pass")
    table.give(0, "MZA run and pay half")
    assert (table.state, table.table.told) == (by_hand.state, by_hand.told)


def test_a_company_can_leave_the_rest_of_its_turn_to_its_director():
    table = operating_round().give(0, "only run and withhold")
    assert table.obeyed == []
    assert table.play("pass").moves(0) == ["run best", "withhold"]
    assert table.state.actor == "MZA"


def test_running_stops_at_a_new_phase():
    table = operating_round(N=(80, 300, (0, 2, 1), "G8", "2H"))
    table.state.trains_sold["2H"] = 6
    assert table.give(0, "run and pay").play("buy 4H").stopped == ["phase 3 began"]


def test_running_stops_before_a_turn_in_which_it_would_earn_less():
    table = operating_round().give(0, "run and pay")
    table.table["MZA"].stations = (("E18", 0),)
    assert table.play("done").stopped == ["MZA's best run fell from P50 to P0"]


def test_withholding_stops_for_a_train_and_never_closes_the_company():
    saving = operating_round(MZA=(100, 90, (2, 1, 0), "H11", "2H")).give(0, "withhold")
    assert saving.stopped == ["MZA can now afford a 2H"]
    cheap = Ordered(made_to_order(MZA=(50, 0, (2, 1, 0), "H11", "2H")).put("H13", "58", 3)).give(0, "withhold")
    assert cheap.stopped == ["MZA's price would fall so far that it would close"]


def offering_an_exchange(held):
    table = stock_round(MZA=(100, 300, held, "H11", "2H"), privates={"M&A": 1})
    table.table.put("H13", "58", 3)
    return table.play("pass")


@pytest.mark.parametrize(("words", "answer", "owner"), [("allow", "agree", "MZA"), ("refuse", "refuse", 1)])
def test_an_exchange_is_answered(words, answer, owner):
    table = offering_an_exchange((3, 0, 0)).give(0, words).play("exchange M&A MZA")
    assert (table.obeyed, table.state.owners["M&A"]) == ([(0, answer, True)], owner)


def test_an_exchange_that_threatens_the_director_is_left_to_them():
    table = offering_an_exchange((2, 1, 0)).give(0, "allow").play("exchange M&A MZA")
    assert table.stopped == ["M&A would give Player 2 at least as many shares of MZA as you"]
    assert table.state.awaited == 0


def test_the_orders_offered_suit_the_moment():
    def offered(table, seat):
        return [choice.move for choice in GAME.timely_orders(GAME.view(table.state, seat))]

    assert offered(Table.new().play("bid M&A 100"), 1) == ["bid M&A", "stay out all", "pass"]
    assert offered(stock_round(), 2) == ["pass", "buy"]
    assert offered(operating_round(), 0) == ["run MZA"]
    assert offered(operating_round(privates={"P&L": 2}), 2) == ["no track P&L"]
    assert offered(offering_an_exchange((3, 0, 0)).play("exchange M&A MZA"), 0) == ["allow MZA", "refuse MZA"]


def test_no_order_is_offered_that_would_be_refused():
    table, source = Table.new(), Random(1)
    for _ in range(150):
        for view in (GAME.view(table.state, seat) for seat in range(3)):
            for choice in GAME.timely_orders(view):
                with suppress(Unfinished):
                    assert GAME.read_order(view, choice.move, table.names)
        table.play(GAME.random_move(table.state, source)[1])


@pytest.mark.parametrize(
    ("details", "skipped"),
    [
        ({}, True),
        ({"privates": {"P&L": 0}}, True),
        ({"privates": {"M&A": 0}}, False),
        ({"N": (80, 0, (1, 2, 0), "G8", "")}, False),
    ],
    ids=["nothing", "a private that no company reaches", "a free exchange", "a sale"],
)
def test_a_player_who_can_only_pass_is_skipped(details, skipped):
    table = made_to_order(Stage.STOCK, cash=(0, 500, 500), MZA=(100, 0, (0, 2, 0), "H11", ""), **details)
    assert Ordered(table.put("H13", "58", 3)).settle().state.awaited == skipped


def tapped(table, seat, source):
    view = GAME.view(table.state, seat)
    offered = GAME.timely_orders(view)
    words = source.choice(offered).move if offered and source.random() < 0.5 else ""
    while menu := GAME.order_menu(view, words, table.names):
        assert 0 < len(menu.choices) <= 25
        words = source.choice(menu.choices).move
    return words


def test_random_orders_are_legal_and_come_to_an_end_whatever_is_undone(full):
    obeyed = set()
    for seed in range(4 if full else 1):
        source, table = Random(seed), Ordered(Table.new(2 + (seed + 2) % 5, seed))
        past = [table.state]
        while table.state.stage != Stage.OVER:
            if (roll := source.random()) < 0.01:
                table.table.state = source.choice(past[-20:])
                table.settle()
            elif roll < 0.25:
                seat = source.randrange(table.state.players)
                table.give(seat, tapped(table, seat, source))
            else:
                past.append(table.state)
                table.play(GAME.random_move(table.state, source)[1])
        assert table.orders == {}
        obeyed |= {move.split()[0] for _, move, _ in table.obeyed}
    assert obeyed >= {"pass", "bid", "buy", "run"}


def test_any_words_give_an_order_a_question_or_a_refusal():
    words = (
        "pass buy bid stay out no track run pay half allow refuse all over more pool only a A N M&A P&L 0 2 120 40% & ²"
    )
    source, tables, given = Random(0), [with_everything(), Ordered(Table.new().play("bid M&A 100"))], 0
    for _ in range(1500):
        table, text = source.choice(tables), " ".join(source.choices(words.split(), k=source.randrange(5)))
        try:
            given += bool(table.read(0, text).summary)
        except Unfinished as unfinished:
            GAME.order_menu(GAME.view(table.state, 0), source.choice(unfinished.menu.choices).move, table.names)
        except Refusal:
            pass
    assert given > 50
