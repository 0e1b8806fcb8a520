"""Random games of Pandemic: what must stay true whatever is played."""

import json
from collections import Counter
from random import Random

import pytest

from games import game_file, record
from games.chance import Shuffler
from games.interface import placeholder_names
from games.pandemic.board import COLOURS
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import EVENTS, ROLES
from games.pandemic.classic.moves import EDITION
from games.pandemic.decks import EPIDEMIC, Decks
from games.pandemic.position import Position
from games.playout import playout, random_move
from games.refusals import Refusal
from tests.support.classic import PANDEMIC


def random_game(seed, computer=False):
    source = Random(seed)
    options = {option.key: source.choice(list(option.values)) for option in PANDEMIC.options}
    preferences = [
        {option.key: source.choice(list(option.values)) for option in PANDEMIC.preferences} for _ in range(2 + seed % 3)
    ]
    return options, list(playout(PANDEMIC, options, preferences, source, computer))


def assert_sound(position):
    state, decks = position.state, position.decks
    held = [card for player in state.players for card in player.hand]
    cards = Counter([*held, *decks.player, *state.player_discards, *state.spent_events, *filter(None, [state.stored])])
    to_come = state.steps.count("epidemic")
    assert cards.pop(EPIDEMIC, 0) + state.epidemics + to_come == state.epidemic_cards or state.ending
    assert cards == Counter([*CITIES, *EVENTS])
    assert sorted([*decks.infection, *state.infection_discards, *state.resilient]) == sorted(CITIES)
    assert len(set(state.stations)) == len(state.stations) <= 6
    medic = state.player_with("medic")
    for colour in COLOURS:
        assert state.cubes_left(colour) >= 0
        assert all(0 < cubes <= 3 for cubes in state.cubes[colour].values())
        if not state.ending:
            assert (colour in state.eradicated) == (colour in state.cured and not state.cubes[colour])
            assert not (medic and colour in state.cured and medic.city in state.cubes[colour])


def cubes_on(position):
    return sum(sum(cities.values()) for cities in position.state.cubes.values())


def test_games_with_every_role_and_event_conserve_cubes_and_cards(full):
    moves, roles, events = set(), set(), set()
    for seed in range(500 if full else 120):
        # Random players hardly ever cure, so some games are the computer's.
        options, played = random_game(seed, computer=seed % 30 == 0)
        names, cubes = placeholder_names(len(played[0][1].position.state.players)), 18
        for step, outcome in played:
            assert_sound(outcome.position)
            kinds = Counter(fact["kind"] for fact in outcome.log_events)
            cubes += kinds["cube"] - kinds["treated"]
            assert cubes == cubes_on(outcome.position)
            assert bool(PANDEMIC.decisions(outcome.position, names)) != bool(PANDEMIC.result(outcome.position))
            PANDEMIC.narrate(outcome.log_events, names)
            moves.update(step.move.split()[:1])
            events.update(fact["card"] for fact in outcome.log_events if fact["kind"] == "event")
        last = played[-1][1].position
        roles.update(player.role for player in last.state.players)
        assert PANDEMIC.result(last)
        if seed % 5 == 0:
            whole = record.Record(PANDEMIC, options, record.numbered(names), [step for step, _ in played])
            assert game_file.checked(json.loads(json.dumps(game_file.to_json(whole))))[1] == last
            for _, outcome in played:
                assert (
                    PANDEMIC.from_json(json.loads(json.dumps(PANDEMIC.to_json(outcome.position)))) == outcome.position
                )
    assert (roles, events) == (set(ROLES), set(EVENTS))
    assert moves == {word for word, move in EDITION.moves.items() if not move.typed_only}


def test_reordering_the_hidden_cards_changes_nothing_that_another_player_is_shown():
    for seed in range(12):
        for _, outcome in random_game(seed)[1]:
            state, decks = outcome.position.state, outcome.position.decks
            other = Position(state, Decks(decks.player[::-1], decks.infection[::-1]))
            for seat in (None, *state.seats):
                if not (state.foreseen and seat == state.forecaster):
                    assert PANDEMIC.view(other, seat) == PANDEMIC.view(outcome.position, seat)


@pytest.mark.parametrize("part", range(2))
def test_a_garbled_move_is_played_or_refused_and_nothing_else(part, full):
    words = [
        *EDITION.moves,
        *ROLES,
        *EVENTS,
        *COLOURS,
        *["join", "from", "to", "with", "me", "p2", "keep", "done", "1", "7", "atlanta", "chicago", "san"],
    ]
    source = Random(part)
    for seed in range(part, 50 if full else 10, 2):
        for _, outcome in random_game(seed)[1][:-1]:
            position = outcome.position
            names = placeholder_names(len(position.state.players))
            seat = PANDEMIC.decisions(position, names)[0].seat
            for _ in range(6):
                typed = random_move(PANDEMIC, position, seat, names, source).split()
                for _ in range(source.randint(1, 2)):
                    at = source.randrange(len(typed) + 1)
                    typed[at : at + source.randrange(2)] = [source.choice(words)]
                try:
                    PANDEMIC.menu(PANDEMIC.view(position, seat), " ".join(typed), names)
                    after = PANDEMIC.play(position, seat, " ".join(typed), names, Shuffler(Random(1)))
                except Refusal:
                    continue
                assert_sound(after.position)
                again = PANDEMIC.play(position, seat, after.move, names, Shuffler(Random(1)))
                assert again.position == after.position, typed
