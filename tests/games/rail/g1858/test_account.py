"""What 1858's account and map say is true of the position, all through a real game."""

import re

import pytest

from games.rail.eighteenxx.importing import Import
from games.rail.state import Asked, Stage
from games.rail.titles.g1858.title import TITLE
from renderer.registry import RENDERERS
from tests.support.rail import GAME, Table, cut_at, made_to_order
from tests.support.reference import record_file

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]


def real_game(shared):
    return record_file(shared, "real/real-1")


def test_the_map_shows_a_run_only_for_the_company_that_is_acting_and_has_run(shared):
    game, shown = Import(TITLE, real_game(shared)), set()
    for _ in game.play():
        state = game.state
        ran = re.search(r"(Last run: )?(\w+) ran for", RENDERERS["1858"].alt_text(state, NAMES[: state.players]))
        if ran and state.actor:
            assert ran[2] == state.actor and state.asked not in (Asked.TRACK, Asked.STATION, Asked.RUN)
        elif ran:
            assert ran[1]
        shown.add((state.asked, bool(ran)))
    assert {(Asked.DIVIDEND, True), (Asked.RUN, False), (Asked.STOCK, True)} <= shown


@pytest.mark.parametrize("payout", ["pay", "withhold"])
def test_a_dividend_names_the_privates_part(shared, payout):
    def reached(state):
        return state.asked == Asked.RUN and state.privates_of(state.actor)

    told = Table(GAME.read_external_file(cut_at(real_game(shared), reached))[1]).play(f"run; {payout}").told
    found = re.search(r"ran for P(\d+) .* (?:paid|withheld) P(\d+) \(including P(\d+) from privates\)", told)
    ran, earned, privates = map(int, found.groups())
    assert ran + privates == earned


def test_the_last_round_is_the_one_in_which_the_bank_breaks():
    table = made_to_order(N=(100, 0, (2, 1, 0), "H11", ""), privates={"P&L": "N"})
    table.state.bank = 0
    while not table.state.bank_broken:
        table.play(GAME.safe_move(table.state))
    assert "The bank has broken. This operating round is the last." in table.told


def test_a_bank_that_breaks_in_a_stock_round_leaves_one_more_operating_round():
    table = made_to_order(Stage.STOCK, N=(100, 0, (3, 1, 0), "H11", "2H"))
    table.state.bank = 0
    assert "The next operating round is the last." in table.play("sell N 1").told
    assert "The next operating round is the last" in GAME.briefing(table.state, table.names)[0]
