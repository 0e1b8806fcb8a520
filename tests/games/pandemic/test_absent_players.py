"""Safe moves, planning ahead and reshuffling, none of which may depend on a hidden card or give one away."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from games import game_file
from games.chance import Shuffler
from games.interface import placeholder_names
from games.options import with_defaults
from games.pandemic.decks import EPIDEMIC, pile_sizes
from games.pandemic.piles import piles_of
from games.pandemic.state import Asked
from games.playout import playout, random_move
from games.record import RESHUFFLE, STOP, Record, Step, numbered, replay
from games.refusals import Refusal
from games.registry import GAMES
from tests.support import classic, iberia, rail

NAMES = placeholder_names(3)
FUSSY = {"pauses": "always", "consent": "ask", "tokens": "ask"}
SETTINGS = [("pandemic", "off"), ("iberia", "off"), ("iberia", "on")]


@cache
def played(name, patients, seed):
    game = GAMES[name]
    options = with_defaults(game.options, {"roles": "chosen", "difficulty": "introductory", "patients": patients})
    return options, list(playout(game, options, [FUSSY] * 3, Random(seed)))


@pytest.fixture(params=SETTINGS, ids="-".join)
def sample(request, full):
    """A game, and unfinished positions from random play."""
    games = (played(*request.param, seed)[1] for seed in range(40 if full else 3))
    return GAMES[request.param[0]], [outcome.position for steps in games for _, outcome in steps[:-1]]


def reshuffled(game, position, seed=0):
    return game.reshuffle(position, Shuffler(Random(seed))).position


def test_a_safe_move_is_legal_spends_no_event_and_ignores_hidden_cards(sample):
    game, positions = sample
    for position in positions:
        for decision in game.decisions(position, NAMES):
            move = game.safe_move(game.view(position, decision.seat))
            outcome = game.play(position, decision.seat, move, NAMES, Shuffler(Random(0)))
            assert not outcome.move.startswith("event")
            assert game.safe_move(game.view(reshuffled(game, position), decision.seat)) == move


def test_decisions_say_what_can_be_queued_what_lapses_and_what_is_secret():
    table = classic.Scenario(classic.player(hand="forecast airlift"), preferences={"pauses": "always"})

    def marks():
        (decision,) = table.game.decisions(table.position, table.names)
        return decision.occasion, decision.lapses_to, decision.secret

    assert marks() == ("your turn", "", False)
    table.play("event forecast")
    assert marks() == ("", "", True)
    order = list(table.position.decks.infection)
    table.play(table.game.safe_move(table.game.view(table.position, 0)))
    assert table.position.decks.infection == order
    table.play("end")
    assert marks() == ("", "carry-on", False)


def test_a_safe_discard_keeps_the_set_and_the_event():
    hand = "paris london essen milan madrid airlift lima"
    table = classic.Scenario(classic.player(hand=hand), draw="santiago tokyo", preferences={"pauses": "never"}).play(
        "end"
    )
    assert table.game.safe_move(table.game.view(table.position, 0)) == "discard tokyo"


def test_skipping_ahead_begins_that_turn_and_turns_no_card(sample):
    game, positions = sample
    source = Random(0)
    for position in [one for one in positions if one.state.turn][::3]:
        seat, twin = source.randrange(3), reshuffled(game, position)
        stored = game.to_json(position)
        ahead, twin = (game.skip_to(one, [seat], "", NAMES) for one in (position, twin))
        assert [(one.seat, one.occasion) for one in game.decisions(ahead, NAMES)] == [(seat, "your turn")]
        assert (ahead.decks, ahead.state.cubes, ahead.state) == (position.decks, position.state.cubes, twin.state)
        move = random_move(game, ahead, seat, NAMES, source)
        assert game.named_by(ahead, seat, move, NAMES) == game.named_by(twin, seat, move, NAMES)
        assert game.to_json(position) == stored


def test_the_turn_meant_is_the_first_that_suits_the_move():
    table = classic.Scenario(classic.player(), classic.player("lima"), classic.player("paris"))
    game, position = table.game, table.position
    assert game.up_next(position) == 1
    assert game.skip_to(position, [1, 2], "", NAMES).state.active == 1
    assert game.skip_to(position, [1, 2], "drive london", NAMES).state.active == 2
    assert game.skip_to(position, [0], "", NAMES).state.turn == 4


def test_an_interrupted_turn_is_still_the_next_one():
    table = classic.Scenario(classic.player(hand="atlanta"), classic.player(), preferences={"consent": "ask"})
    table.play("drive chicago; drive atlanta; give atlanta ben")
    ahead = table.game.skip_to(table.position, [0], "", table.names).state
    assert (ahead.turn, ahead.actions, ahead.asked_of(0)) == (1, 2, Asked.TURN)


def test_no_turn_is_planned_beyond_the_end_of_the_deck():
    table = classic.Scenario(classic.player())
    del table.position.decks.player[1:]
    assert table.game.up_next(table.position) is None
    with pytest.raises(Refusal, match="will run out"):
        table.game.skip_to(table.position, [1], "", table.names)


def test_a_move_relies_on_its_own_cities_and_cost_alone():
    def facts(move, **cubes):
        table = classic.Scenario(classic.player(hand="paris"), cubes=cubes)
        return table.game.named_by(table.position, 0, move, table.names)

    assert facts("direct paris", paris=2, lima=1) == {
        "your city": "Atlanta",
        "the cost": "1 action and Paris",
        "the cube count in Paris": "2 blue",
    }
    assert facts("treat", atlanta=1) == facts("treat", atlanta=1, lima=3) != facts("treat", atlanta=2)


def test_purifying_relies_on_the_cities_round_the_region():
    table = iberia.Scenario(iberia.player("madrid", "madrid"), cubes={"madrid": 2})
    move = f"purify {table.offered('purify')[0]}"
    facts = table.game.named_by(table.position, 0, move, table.names)
    assert (facts["the cube count in Madrid"], facts["the cost"]) == ("2 red", "1 action and Madrid")


def test_a_reshuffle_keeps_all_that_anybody_could_know(sample):
    game, positions = sample
    for seed, position in enumerate(positions):
        after, state = reshuffled(game, position, seed), position.state
        assert all(game.view(after, seat) == game.view(position, seat) for seat in state.seats)
        assert Counter(after.decks.player) == Counter(position.decks.player)
        depth = 0
        for pile in piles_of(state):
            depth += len(pile.cards)
            top = depth + pile.borrowed
            assert set(after.decks.infection[:top]) == set(position.decks.infection[:top])


def test_a_reshuffle_moves_each_epidemic_about_its_own_pile():
    game, (_, steps) = GAMES["pandemic"], played("pandemic", "off", 1)
    sizes = pile_sizes(len(steps[0][1].position.decks.player), 4)
    position = next(outcome.position for _, outcome in steps if outcome.position.state.turn == 3)
    piles = [pile for pile, size in enumerate(sizes) for _ in range(size)][4:]

    def epidemics(one):
        return [place for place, card in enumerate(one.decks.player) if card == EPIDEMIC]

    deals = [epidemics(reshuffled(game, position, seed)) for seed in range(200)]
    expected = [piles[place] for place in epidemics(position)]
    assert all([piles[place] for place in deal] == expected for deal in deals)
    assert {place for deal in deals for place in deal} == {at for at, pile in enumerate(piles) if pile in expected}


def test_a_forecast_keeps_its_order_even_under_an_epidemic():
    discards = ["lima", "paris", "tokyo", "cairo"]
    table = classic.Scenario(classic.player(hand="forecast"), draw="epidemic", infection_discards=discards)
    table.play("event forecast; order 6 5 4 3 2 1")
    ordered = table.position.decks.infection[:6]
    table.play("end")
    decks = [reshuffled(table.game, table.position, seed).decks.infection for seed in range(20)]
    assert all(deck[3:9] == ordered for deck in decks)
    assert min(len({deck[place] for deck in decks}) for place in (0, 9)) > 1


def test_a_reshuffle_is_told_and_survives_the_game_file():
    game, (options, steps) = GAMES["iberia"], played("iberia", "off", 0)
    outcome = game.reshuffle(steps[30][1].position, chance := Shuffler(Random(1)))
    assert "shuffled again" in game.narrate(outcome.log_events, NAMES)[0].text
    logged = [*(step for step, _ in steps[:31]), Step(None, outcome.move, chance.shuffles)]
    record, position = game_file.checked(game_file.to_json(Record(game, options, numbered(NAMES), logged)))
    assert (record.steps, position) == (logged, outcome.position)


def test_a_game_with_nothing_hidden_can_be_stopped_but_not_reshuffled():
    options = with_defaults(rail.GAME.options, {})
    start, _ = next(playout(rail.GAME, options, [{}] * 3, Random(0)))
    stopped = game_file.to_json(Record(rail.GAME, options, numbered(NAMES), [start, STOP]))
    assert rail.GAME.result(game_file.checked(stopped)[1])
    with pytest.raises(Refusal, match="no hidden cards"):
        replay(Record(rail.GAME, options, numbered(NAMES), [start, Step(None, RESHUFFLE, [])]))
