"""Random games, checked after every move."""

import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from games import game_file, record
from games.chance import RecordedShuffles, Shuffler
from games.options import with_defaults
from games.pandemic.board import COLOURS
from games.pandemic.decks import Decks
from games.pandemic.iberia.board import CITIES, REGIONS, SOLID_LINKS
from games.pandemic.iberia.cards import EVENTS, ROLES
from games.pandemic.state import Asked
from games.playout import playout, random_move
from games.refusals import Refusal
from renderer.registry import RENDERERS, draw
from tests.support.iberia import CHALLENGES, IBERIA
from tests.support.scenario import NAMES


def random_game(players, seed):
    source = Random(f"{players}/{seed}")
    options = {option.key: source.choice(list(option.values)) for option in IBERIA.options}
    preferences = [{o.key: source.choice(list(o.values)) for o in IBERIA.preferences} for _ in range(players)]
    return options, list(playout(IBERIA, options, preferences, source))


def player_cards(position):
    state = position.state
    held = [card for player in state.players for card in player.hand]
    return Counter([*held, *position.decks.player, *state.player_discards, *["epidemic"] * state.epidemics])


class Ledger:
    """Keeps the supplies from what the log says happened, apart from the position's own counts."""

    def __init__(self, patients=False):
        self.cubes, self.tokens, self.railroads, self.outbreaks = dict.fromkeys(COLOURS, 24), 14, 20, 0
        self.tokens -= 8 * patients
        self.epidemics_owed = 0

    def note(self, fact):
        match fact["kind"]:
            case "first-cubes":
                for city, cubes in fact["cubes"]:
                    self.cubes[CITIES[city].colour] -= cubes
            case "cube" | "treated":
                self.cubes[fact["colour"]] += 1 if fact["kind"] == "treated" else -1
            case "purified":
                self.tokens -= fact["tokens"]
            case "fled":
                self.cubes[fact["colour"]] += fact["returned"]
            case "released":
                self.tokens += fact["tokens"]
            case "absorbed":
                self.tokens += 1
            case "railroads":
                self.railroads -= len(fact["links"])
            case "outbreak":
                self.outbreaks += 1
            case "drew":
                self.epidemics_owed += fact["cards"].count("epidemic")
            case "epidemic":
                self.epidemics_owed -= 1

    def check(self, position, cards):
        state = position.state
        if state.ending and state.patients:  # a fourth cube that was waiting to flee goes back
            for colour, cubes in state.cubes.items():
                returned = state.cubes_left(colour) - self.cubes[colour]
                assert 0 <= returned <= sum(cubes.get(city) == 3 for city in state.hospitals.values())
                self.cubes[colour] += returned
        assert {colour: state.cubes_left(colour) for colour in COLOURS} == self.cubes
        assert (state.tokens_left, state.railroads_left, state.outbreaks) == (
            self.tokens,
            self.railroads,
            self.outbreaks,
        )
        assert min(*self.cubes.values(), self.tokens, self.railroads, state.actions) >= 0
        assert all(1 <= cubes <= 3 for cities in state.cubes.values() for cubes in cities.values())
        assert len(set(state.railroads) & SOLID_LINKS) == len(state.railroads)
        assert all(CITIES[city].colour == colour for colour, city in state.hospitals.items())
        assert player_cards(position) + Counter(["epidemic"] * self.epidemics_owed) == cards
        assert sorted(position.decks.infection + state.infection_discards) == sorted(CITIES)
        awaited = [ask.seat for ask in state.open_asks]
        assert len(set(awaited)) == len(awaited)
        assert bool(awaited) != bool(state.ending)
        if {ask.kind for ask in state.open_asks} & {Asked.TURN, Asked.PAUSE}:
            assert all(len(player.hand) <= 7 for player in state.players)
            assert all(p.city in REGIONS[state.prevention].cities for p in state.players if p.role == "nurse")


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_playouts_conserve_cubes_cards_and_tokens(players, full):
    roles, events = set(), set()
    for seed in range(150 if full else 60):
        _, played = random_game(players, seed)
        ledger, cards = Ledger(played[0][1].position.state.patients), player_cards(played[0][1].position)
        for _, outcome in played:
            for fact in outcome.log_events:
                ledger.note(fact)
                events |= {fact["card"]} if fact["kind"] == "event" else set()
            ledger.check(outcome.position, cards)
        assert IBERIA.result(outcome.position)
        roles |= {player.role for player in outcome.position.state.players}
    assert (roles, events) == (set(ROLES), set(EVENTS))


def game_among_hospitals(players, seed, tokens):
    """Every challenge, with players who build and purify whenever they can, as random ones seldom meet an overrun."""
    source, names = Random(f"{players}/{seed}"), NAMES[:players]
    options = with_defaults(IBERIA.options, dict.fromkeys(CHALLENGES, "on"))
    preferences = [with_defaults(IBERIA.preferences, {"tokens": tokens})] * players
    outcome = IBERIA.set_up(players, options, chance := Shuffler(source))
    played = [(record.Step(None, "", chance.shuffles), outcome)]
    while not IBERIA.result(position := outcome.position):
        if automatic := IBERIA.automatic(position, preferences):
            seat, move = automatic
        else:
            seat = IBERIA.decisions(position, names)[0].seat
            view = IBERIA.view(position, seat)
            choices = IBERIA.menu(view, "", names).choices
            assert choices
            move = next((one.move for one in choices if one.move in ("hospital", "purify")), "")
            while menu := IBERIA.menu(view, move, names):
                move = source.choice(menu.choices).move
        outcome = IBERIA.play(position, seat, move, names, chance := Shuffler(source))
        played.append((record.Step(seat, outcome.move, chance.shuffles, bool(automatic)), outcome))
    return options, played


@pytest.mark.parametrize("tokens", ["auto", "ask"])
def test_playouts_with_every_challenge_conserve_everything_survive_storage_and_replay(tokens, full):
    met = set()
    for seed in range(36 if full else 12):
        players = 2 + seed % 4
        options, played = game_among_hospitals(players, seed, tokens)
        ledger, cards = Ledger(patients=True), player_cards(played[0][1].position)
        for (_, before), (step, outcome) in pairwise([(None, None), *played]):
            for fact in outcome.log_events:
                ledger.note(fact)
                met.add(fact["kind"])
            ledger.check(outcome.position, cards)
            assert all(line.text for line in IBERIA.narrate(json.loads(json.dumps(outcome.log_events)), NAMES))
            if before and (full or before.position.state.steps):
                loaded = IBERIA.from_json(json.loads(json.dumps(IBERIA.to_json(before.position))))
                again = IBERIA.play(loaded, step.seat, step.move, NAMES, RecordedShuffles(step.shuffles))
                assert (again, loaded) == (outcome, before.position)
            if step.move.startswith(("patient", "flee")):
                assert step.automatic == (tokens == "auto")
                met.add(f"asked {step.move.split()[0]}")
        whole = record.Record(IBERIA, options, record.numbered(NAMES[:players]), [step for step, _ in played])
        assert record.replay(game_file.from_json(json.loads(json.dumps(game_file.to_json(whole))))) == outcome.position
    assert met >= {"patient", "fled", "doubled", "contagion", "released", "asked patient", "asked flee"}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_positions_survive_storage_and_moves_leave_them_alone(players, full):
    for seed in range(25 if full else 5):
        options, played = random_game(players, seed)
        position = played[0][1].position
        for step, outcome in played[1:]:
            stored = json.loads(json.dumps(IBERIA.to_json(position)))
            loaded = IBERIA.from_json(stored)
            again = IBERIA.play(loaded, step.seat, step.move, NAMES, RecordedShuffles(step.shuffles))
            assert (again, loaded) == (outcome, position)
            position = outcome.position
        whole = record.Record(IBERIA, options, record.numbered(NAMES[:players]), [step for step, _ in played])
        assert record.replay(game_file.from_json(json.loads(json.dumps(game_file.to_json(whole))))) == position


@pytest.mark.parametrize("players", [2, 5])
def test_a_move_is_warned_of_whenever_it_goes_on_to_reveal_cards(players, full):
    for seed in range(50 if full else 10):
        _, played = random_game(players, seed)
        warned = True
        for (_, before), (step, outcome) in pairwise(played):
            if not step.automatic:
                menu = IBERIA.menu(IBERIA.view(before.position, step.seat), "", NAMES)
                warned = all(c.closes_undo for c in menu.choices if c.move.split()[0] == step.move.split()[0])
            assert warned or not outcome.revealed, step


@pytest.mark.parametrize("players", [2, 5])
def test_every_choice_offered_is_understood_as_offered(players, full):
    source = Random(players)
    for seed in range(24 if full else 6):
        for _, outcome in random_game(players, seed)[1]:
            view = IBERIA.view(outcome.position, source.randrange(players))
            menu = IBERIA.menu(view, "", NAMES)
            while menu and menu.choices:
                following = [IBERIA.menu(view, choice.move, NAMES) for choice in menu.choices]
                for choice, after in zip(menu.choices, following, strict=True):
                    assert not after or (after.choices and after.so_far.startswith(choice.move))
                menu = source.choice(following)


AWKWARD_NAMES = ["León", "Santiago", "Sailor Moon", "Done", "The", "Everyone", "Red", "2", "p1", "{0}", "🙂"]
STRAY_WORDS = [*CITIES, *ROLES, *AWKWARD_NAMES, *COLOURS, "13", "with", "from", "and", "in", "to", "except", "keep"]


def garbled(move, source):
    words = move.split()
    at, stray = source.randrange(len(words) + 1), source.choice([*STRAY_WORDS, *words * 10])
    words[at : at + source.randrange(2)] = source.choice(
        [[], [stray], [stray[:2]], [stray, source.choice(STRAY_WORDS)]]
    )
    return " ".join(words)


@pytest.mark.parametrize("players", [2, 5])
def test_a_garbled_move_is_refused_in_words_or_played_as_its_standard_spelling(players, full):
    source = Random(players)
    for seed in range(45 if full else 15):
        names = source.sample(AWKWARD_NAMES, players)
        for (_, before), (step, _) in pairwise(random_game(players, seed)[1]):
            for _ in range(40 if step.move.startswith("event") else 3):
                try:
                    outcome = IBERIA.play(
                        before.position, step.seat, garbled(step.move, source), names, Shuffler(Random(1))
                    )
                except Refusal as refusal:
                    assert str(refusal).endswith((".", "?"))
                else:
                    assert IBERIA.play(before.position, step.seat, outcome.move, names, Shuffler(Random(1))) == outcome
                    assert bool(IBERIA.decisions(outcome.position, names)) != bool(IBERIA.result(outcome.position))


def shown(position, seat, names, source):
    """All the text that the game can put before a seat, with some refusals and a random walk through its menus."""
    view = IBERIA.view(position, seat)
    everything = [view, IBERIA.briefing(view, names), IBERIA.decisions(position, names), IBERIA.menu(view, "", names)]
    everything += [RENDERERS["iberia"].text(view, names), random_move(IBERIA, position, seat, names, source)]
    for move in ("order vigo", "discard epidemic", "event plans", "swap", "research"):
        try:
            everything.append(IBERIA.play(position, seat, move, names, RecordedShuffles([])).move)
        except Refusal as refusal:
            everything.append(str(refusal))
    return everything


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_reordering_the_hidden_cards_changes_nothing_that_is_shown(players, full):
    names, source = NAMES[:players], Random(players)
    for seed in range(6 if full else 2):
        for number, (_, outcome) in enumerate(random_game(players, seed)[1]):
            position = outcome.position
            for seat, player in enumerate(position.state.players):
                deck, known = position.decks, position.state.peeked if player.role == "scientist" else 0
                rest = source.sample(deck.player[known:], len(deck.player) - known)
                other = replace(position, decks=Decks(deck.player[:known] + rest, deck.infection[::-1]))
                assert shown(position, seat, names, Random(number)) == shown(other, seat, names, Random(number))
            if number % 40 == 0:
                assert draw("iberia", IBERIA.view(position, 0), names) == draw("iberia", IBERIA.view(other, 0), names)
