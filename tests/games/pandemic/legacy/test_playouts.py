"""Whole campaigns, at random and by the computer: what must stay true whatever is played."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games import game_file, record
from games.chance import Shuffler
from games.interface import placeholder_names
from games.pandemic.board import COLOURS
from games.pandemic.position import Position
from games.playout import random_move
from games.refusals import Refusal
from tests.support.legacy import EXAMPLE, LEGACY, assert_sound, whole_campaign


@cache
def campaign(seed):
    """Every fourth is the computer's, as random players hardly ever cure or meet an objective."""
    file = EXAMPLE.encode() if seed % 7 == 2 else None
    return list(whole_campaign(seed, 2 + seed % 3, seed % 4 == 0, file))


def games(full):
    return [played for seed in range(8 if full else 3) for played in campaign(seed)]


def positions(full, every):
    return [outcome.position for played in games(full) for _, outcome in played[:-1]][::every]


def test_campaigns_conserve_cubes_and_cards_and_always_wait_for_somebody(full):
    for played in games(full):
        names, cubes = placeholder_names(len(played[0][1].position.state.players)), 18
        for _, outcome in played:
            assert_sound(position := outcome.position)
            for fact in outcome.log_events:
                sign = {"cube": 1, "treated": -1, "seeded": 1, "eased": -1}.get(fact["kind"], 0)
                cubes += sign * len(fact.get("cubes", "1"))
            assert cubes == sum(sum(cities.values()) for cities in position.state.cubes.values())
            assert bool(LEGACY.decisions(position, names)) != bool(LEGACY.result(position))
            assert LEGACY.narrate(json.loads(json.dumps(outcome.log_events)), names) or not outcome.log_events
        assert LEGACY.result(position)


def test_a_finished_games_file_replays_without_the_sealed_story(full):
    for played in games(full)[:: 1 if full else 4]:
        last = played[-1][1].position
        ids = record.numbered(placeholder_names(len(last.state.players)))
        whole = record.Record(LEGACY, {}, ids, [step for step, _ in played], campaign=LEGACY.campaign_before(last))
        assert game_file.checked(json.loads(json.dumps(game_file.to_json(whole))))[1].state == last.state


def test_a_position_is_stored_whole_and_small(full):
    for position in positions(full, 13):
        stored = json.dumps(LEGACY.to_json(position))
        assert LEGACY.from_json(json.loads(stored)) == position
        assert LEGACY.to_json(position) == json.loads(stored)
        assert len(stored) < 25_000


def test_reordering_the_hidden_cards_changes_nothing_that_everybody_is_shown(full):
    for position in positions(full, 23):
        decks = position.decks
        other = Position(position.state, replace(decks, player=decks.player[::-1], infection=decks.infection[::-1]))
        assert LEGACY.view(other, None) == LEGACY.view(position, None)


def test_the_computer_has_a_legal_move_and_a_safe_one_wherever_random_play_has_led(full):
    for position in positions(full, 29):
        names = placeholder_names(len(position.state.players))
        for decision in LEGACY.decisions(position, names):
            view = LEGACY.view(position, decision.seat)
            advice, safe = LEGACY.advice(view), LEGACY.safe_move(view)
            taking_back = decision.consent and decision.amendment and not decision.lapses_to
            verbs = (
                ("character", "name", "funding", "upgrade")
                if taking_back
                else ("end", "carry-on", "discard", "scar", "order")
            )
            assert advice.reason.endswith(".") and safe.split()[0] in ("agree", *verbs)
            for move in filter(None, (advice.move, safe, decision.lapses_to)):
                assert_sound(LEGACY.play(position, decision.seat, move, names, Shuffler(Random(1))).position)


def test_odds_plans_and_reshuffles_work_in_every_month(full):
    months = set()
    for position in positions(full, 31):
        state, names = position.state, placeholder_names(len(position.state.players))
        reshuffled = LEGACY.reshuffle(position, Shuffler(Random(1))).position
        assert_sound(reshuffled)
        assert [LEGACY.view(reshuffled, seat) for seat in state.seats] == [
            LEGACY.view(position, seat) for seat in state.seats
        ]
        assert reshuffled.decks.origin == position.decks.origin
        if (seat := LEGACY.up_next(position)) is not None:
            if state.month not in months:  # the odds are slow, so once a month will do
                months.add(state.month)
                assert 0 <= LEGACY.odds(LEGACY.view(position, None), {}).picture.defeat <= 1
            later = LEGACY.skip_to(position, [seat], "", names)
            assert (later.state.active, later.state.bookmark) == (seat, state.bookmark)
            move = random_move(LEGACY, later, seat, names, Random(1))
            assert LEGACY.named_by(later, seat, move, names) or move.startswith(("event", "cure"))


@pytest.mark.parametrize("part", range(2))
def test_a_garbled_move_is_played_or_refused_and_nothing_else(part, full):
    source = Random(part)
    for position in positions(full, 9)[part::2]:
        state, names = position.state, placeholder_names(len(position.state.players))
        words = [*LEGACY.edition_of(state).moves, *state.unlocked.known, *COLOURS, *state.players[0].hand]
        words += ["from", "to", "with", "me", "p2", "keep", "done", "1", "free", "first", "station", "atlanta", "san"]
        seat = LEGACY.decisions(position, names)[0].seat
        for _ in range(5):
            typed = random_move(LEGACY, position, seat, names, source).split()
            at = source.randrange(len(typed) + 1)
            typed[at : at + source.randrange(2)] = [source.choice(words)] * source.randrange(2)
            try:
                LEGACY.menu(LEGACY.view(position, seat), " ".join(typed), names)
                after = LEGACY.play(position, seat, " ".join(typed), names, Shuffler(Random(1)))
            except Refusal:
                continue
            assert_sound(after.position)
            assert LEGACY.play(position, seat, after.move, names, Shuffler(Random(1))).position == after.position, typed
