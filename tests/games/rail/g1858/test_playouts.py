"""Random games: what must stay true whatever is played."""

import json
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from games import game_file
from games.interface import Unfinished, placeholder_names
from games.playout import random_move
from games.rail.depot import cards_left, has_rusted
from games.rail.map_state import cities, vacant_spaces
from games.rail.state import Asked, Stage
from games.rail.titles.g1858.board import BOARD
from games.rail.titles.g1858.companies import PRIVATES
from games.refusals import Refusal
from tests.support.rail import GAME, Table, random_game

WORDS = """
bid buy sell start exchange convert lay station run pay half withhold scrap emergency discard issue redeem pass done
agree refuse cash skip a A N W MZA M&A H&G Madrid west Sevilla France port H11 H13 H17 G4 0 1 2 7 57 105 999999 X12
r3 r9 rotation n sw north metre 2H 4H 2M 5D 9H 2H1 pool bank treasury best none confirm exactly all share 20% trains
from to and , & ² ٣
"""
OPENINGS = ("auction", "quick-a", "quick-b")


def trains_in_play(state):
    trains = [*state.pool_trains, *(train for company in state.companies.values() for train in company.trains)]
    return Counter((state.card(train).name, train.number) for train in trains)


def assert_sound(state):
    purses = [*state.cash, *(company.cash for company in state.companies.values())]
    assert (sum(purses) + state.bank, min(purses) >= 0) == (state.limits.bank, True)
    assert sorted(state.market.order) == list(state.companies)
    for company in state.companies.values():
        shares = company.shares
        assert shares.size == 10 or (shares.size == 5 and state.phase < 5)
        assert min(*shares.held, shares.treasury, shares.pool, shares.room_in_pool) >= 0
        assert shares.held[shares.director] == max(shares.held) >= 2
        assert len({hex for hex, _ in company.stations}) == len(company.stations) <= 3
        assert len(company.trains) <= state.train_limit(company) or company.symbol in state.turn.discarding
    assert all(vacant_spaces(state, place) >= 0 for place in cities(state))
    laid = Counter(tile.name for tile in state.tiles.values())
    assert all(laid[name] <= count for name, count in BOARD.tile_set.counts.items())
    assert all(cards_left(state, card) >= 0 for card in state.title.trains.values())
    for (card, number), copies in trains_in_play(state).items():
        assert (copies, number < state.trains_sold[card], has_rusted(state, state.title.trains[card])) == (
            1,
            True,
            False,
        )
    assert len({*state.owners, *state.closed}) == len(state.owners) + len(state.closed) <= len(PRIVATES)


def assert_nothing_vanishes(before, after):
    assert before.tiles.keys() <= after.tiles.keys()
    assert {*before.owners, *before.closed} <= {*after.owners, *after.closed}
    kinds = {fact["kind"] for fact in after.news}
    for card, _ in trains_in_play(before) - trains_in_play(after):
        wounded = after.phase >= (before.title.trains[card].wounded_in or 8)
        assert "company closed" in kinds or (wounded and kinds & {"rusted", "scrap", "discard", "phase"})


@pytest.mark.parametrize("players", range(2, 7))
def test_random_games_conserve_everything_finish_and_survive_storage_and_export(players, full):
    for seed in range(3 if full else 1):
        record, positions = random_game(players, f"{players}/{seed}", opening=OPENINGS[(players + seed) % 3])
        assert positions[-1].stage == Stage.OVER
        for before, after in pairwise(positions):
            assert_sound(after)
            assert_nothing_vanishes(before, after)
            assert GAME.narrate(after.news, placeholder_names(players))
        for state in positions[::7]:
            stored = GAME.to_json(state)
            assert json.loads(json.dumps(stored)) == stored
            assert GAME.from_json(stored) == state
        imported = game_file.checked(GAME.write_external_file(record))[1]
        # A refused offer for a train is not exported.
        imported.actions, imported.moved_when = positions[-1].actions, positions[-1].moved_when
        assert imported == positions[-1]


@cache
def _positions(seed):
    return random_game(2 + seed % 5, f"sample/{seed}")[1]


def sample_of_positions(seed, each):
    """So many of each kind of decision."""
    by_kind = {}
    for state in _positions(seed)[:-1]:
        by_kind.setdefault((state.asked, state.phase >= 5), []).append(state)
    source = Random(seed)
    return [state for states in by_kind.values() for state in source.sample(states, min(each, len(states)))]


@pytest.mark.parametrize("part", range(2))
def test_every_choice_offered_leads_to_a_legal_move_that_keeps_its_spelling(part, full):
    for seed in range(part, 4 if full else 2, 2):
        source = Random(seed)
        for state in sample_of_positions(seed, 6 if full else 3):
            table = Table(state)
            assert table.decision.detail
            for first in table.offered():
                for _ in range(3):
                    move = first
                    while menu := table.menu(move):
                        moves = [choice.move for choice in menu.choices]
                        assert moves, move
                        assert len(set(moves)) == len(moves)
                        assert all(one.startswith(f"{menu.so_far} ") for one in moves)
                        assert table.menu(menu.so_far) == menu
                        move = source.choice(moves)
                    after = table.after(move)
                    assert table.after(after.spelling).state == after.state, move


def test_nobody_else_has_a_move_and_no_move_changes_the_position_that_it_is_given():
    for state in sample_of_positions(3, 2):
        before, names = GAME.to_json(state), placeholder_names(state.players)
        move, other = random_move(GAME, state, state.awaited, names, Random(1)), (state.awaited + 1) % state.players
        Table(state).play(move)
        assert not GAME.menu(GAME.view(state, other), "", names).choices
        with pytest.raises(Refusal, match="not your turn"):
            GAME.play(state, other, move, names, None)
        assert GAME.to_json(state) == before


def test_a_garbled_move_is_played_or_refused_and_nothing_else(full):
    words = WORDS.split()
    source = Random(1)
    for seed in range(2 if full else 1):
        for state in sample_of_positions(seed, 3):
            table = Table(state)
            for _ in range(150 if full else 60):
                typed = source.choice([*table.offered(), source.choice(words)]).split()
                if state.asked != Asked.RUN and source.random() < 0.5:
                    typed = GAME.random_move(state, source)[1].split()
                for _ in range(source.randrange(4)):
                    at = source.randrange(len(typed) + 1)
                    typed[at : at + source.randrange(2)] = [source.choice(words)]
                for attempt in (table.menu, lambda move, table=table: assert_sound(table.after(move).state)):
                    try:
                        attempt(" ".join(typed))
                    except Unfinished as unfinished:
                        assert unfinished.menu.choices
                        assert table.menu(unfinished.menu.so_far), typed
                    except Refusal as refusal:
                        assert str(refusal).strip() not in ("", "None"), typed
