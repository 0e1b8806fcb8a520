"""Which numbered certificates move in the worked cases. An 18xx.games file names them."""

import pytest

from games import game_file
from games.rail.actions import Buy, Par, Pass, Sell
from games.rail.eighteenxx.numbering import NumberedGame
from games.rail.shares import POOL, REMOVED, TREASURY
from games.refusals import Refusal
from harness.records import own_rail_game
from tests.support.rail_positions import A, B, C, D, Position


def piles_after(game, company, piles, *actions):
    numbered = NumberedGame(game.state)
    numbered.certificates(company).piles.update(piles)
    for action in actions:
        numbered.perform(action)
    return {holder: pile for holder, pile in numbered.certificates(company).piles.items() if pile}


def test_half_a_presidency_in_1830():
    game = Position("1830", 4).arrange().company("NYC", 100, (0, 0, 2, 2), pool=1).stock().do(Pass(), Pass())
    game["NYC"].shares = game["NYC"].shares.moved(2, TREASURY, B)
    before = {TREASURY: [6, 7, 8], B: [1, 2], C: [0], D: [3, 4], POOL: [5]}
    assert piles_after(game, "NYC", before, Sell("NYC", 1)) == before | {C: [5], D: [0], POOL: [3, 4]}


def test_a_sale_that_changes_the_president_in_1889():
    game = Position("1889").arrange().company("AR", 100, (4, 3)).stock()
    after = piles_after(game, "AR", {TREASURY: [6, 7, 8], A: [0, 1, 2], B: [3, 4, 5]}, Sell("AR", 2))
    assert (after[A], after[B]) == ([3, 4], [5, 0])


def test_floating_and_removal_with_two_players_in_18chesapeake():
    moves = (Par("LV", 80), *[Buy("LV", TREASURY)] * 3, Pass(), Buy("LV", POOL), Buy("LV", POOL))
    after = piles_after(Position("18chesapeake", 2).arrange().stock(1), "LV", {}, *moves)
    assert after == {A: [0, 2, 5], B: [1, 3, 4], POOL: [6], REMOVED: [7]}


def test_selling_a_third_of_the_presidency_in_18chesapeake():
    game = Position("18chesapeake", 2).arrange().company("LV", 80, (3, 3), pool=4).stock()
    after = piles_after(game, "LV", {TREASURY: [], A: [0], B: [1, 2, 3], POOL: [4, 5, 6, 7]}, Sell("LV", 1))
    assert after == {A: [4, 5], B: [0], POOL: [6, 7, 1, 2, 3]}


@pytest.mark.parametrize("name", ["1830-bank", "1889-bank", "18chesapeake-bank"])
def test_a_file_that_buys_several_certificates_in_one_action_is_refused(name):
    stored = own_rail_game(name)
    purchase = next(one for one in stored["actions"] if (one["type"], one["entity_type"]) == ("buy_shares", "player"))
    purchase["shares"].append(f"{purchase['shares'][0][:-1]}8")
    purchase["percent"] = 20
    with pytest.raises(Refusal, match="can only be 1"):
        game_file.checked(stored)
