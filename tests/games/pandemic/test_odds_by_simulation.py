"""Each card's chance against the real rules, played on from decks that an onlooker deals to agree with the log."""

from collections import Counter, defaultdict
from itertools import count, islice
from math import sqrt
from random import Random

import pytest

from games.chance import Shuffler
from games.options import with_defaults
from games.pandemic import turn
from games.pandemic.decks import Decks, with_epidemics
from games.pandemic.iberia.board import REGIONS
from games.pandemic.odds.epidemics import epidemic_chance
from games.pandemic.odds.infection_cards import infection_chances
from games.pandemic.odds.rest_of_turn import Fact, RestOfTurn
from games.pandemic.position import Position
from games.pandemic.state import Asked
from games.playout import random_move
from games.registry import GAMES
from tests.support.deck_sampler import DeckSampler

SHORT_PILE = 7
NAMES = ["Ana", "Ben"]
EVENTS = {"pandemic": ["forecast", "one-quiet-night", "resilient-population"], "iberia": ["good-season"]}
ROLES = {"pandemic": ["quarantine", "medic"], "iberia": ["scientist", "sailor"]}


def eventful_game(name, seed, difficulty="", thin=False):
    """Each position, with its onlooker, of a game full of Events and peeks that no outbreak can end.

    With no difficulty, the Player deck is four short piles, so that Epidemics come often and draws straddle piles.
    `thin` takes most Infection cards out, so that the deck runs dry.
    """
    game, source = GAMES[name], Random(seed)
    options = with_defaults(game.options, {"difficulty": difficulty or "introductory"})
    outcome = game.set_up(2, options, Shuffler(source))
    position = outcome.position
    if not difficulty:
        cards = sorted(position.state.box.cities)[: 4 * (SHORT_PILE - 1)]
        position.decks.player = with_epidemics(cards, 4, Shuffler(source))
    for player, role in zip(position.state.players, ROLES[name], strict=True):
        player.role, player.city = role, source.choice(sorted(position.state.box.cities))
    position.state.asks = []
    if thin:
        position.state.resilient, position.decks.infection[5:] = position.decks.infection[5:], []
    onlooker = DeckSampler(position, outcome.log_events)
    play = game.edition.play(position, Shuffler(source))
    play.state.turn = 0
    turn.advance(game.edition.steps, play)
    position = play.outcome("").position
    while not position.state.ending:
        restock(name, position.state, source)
        yield position, onlooker
        outcome = game.play(position, *next_move(name, position, source), NAMES, Shuffler(source))
        onlooker.watch(outcome.log_events)
        position = outcome.position


def restock(name, state, source):
    state.players[0].hand, state.players[1].hand = [], list(EVENTS[name])
    if state.actions == turn.ACTIONS:
        state.outbreaks = 0
        for cubes in state.cubes.values():
            while sum(cubes.values()) > 8:
                del cubes[source.choice(sorted(cubes))]
        if name == "iberia":
            state.tokens = {region: source.choice([1, 2]) for region in source.sample(sorted(REGIONS), 7)}


def next_move(name, position, source):
    game, state = GAMES[name], position.state
    ask = state.open_asks[0]
    if ask.kind not in (Asked.TURN, Asked.PAUSE):
        while (move := random_move(game, position, ask.seat, NAMES, source)).startswith("event"):
            pass
        return ask.seat, move
    may_peek = name == "iberia" and ask.kind == Asked.TURN and not ask.seat and state.actions == turn.ACTIONS
    if may_peek and len(position.decks.player) > 1 and source.random() < 0.6:
        return 0, "peek"
    card = source.choice(EVENTS[name])
    if source.random() < (0.6 if "intensify" in state.steps else 0.15) and card in state.events_open_to(1):
        if card == "resilient-population":
            if state.infection_discards and len(state.resilient) < 38:
                return 1, f"event {card} {source.choice(state.infection_discards)}"
        elif position.decks.infection if card == "forecast" else not (quiet(state) or season(state)):
            return 1, f"event {card}"
    return ask.seat, "end" if ask.kind == Asked.TURN else "carry on"


def quiet(state):
    return getattr(state, "quiet_night", False)


def season(state):
    return getattr(state, "good_season", False)


def rest_of_turn(game, position, decks, source):
    """The cubes sent to each city by its own card. Hands and board are bare, so that nothing stops play."""
    play = game.edition.play(Position(position.state, decks), Shuffler(source))
    state = play.state
    if any(ask.kind == Asked.TURN for ask in state.asks):
        turn.close_actions(play)
    state.asks, state.pause, state.spread, state.outbreaks, state.tokens = [], None, None, 0, {}
    for pieces in (*state.cubes.values(), *(player.hand for player in state.players)):
        pieces.clear()
    turn.advance(game.edition.steps, play)
    hits = defaultdict(tuple)
    for fact in play.log_events:
        if fact["kind"] in ("epidemic", "infection"):
            hits[fact["city"]] += (3 if fact["kind"] == "epidemic" else 1,)
    return hits


def assert_agrees(claimed, tallies, runs):
    """City by city, and then together for cities said to be alike, which is far more exacting."""
    alike = defaultdict(list)
    for city in {*claimed, *tallies}:
        alike[claimed.get(city, 0)].append(city)
    for chance, cities in alike.items():
        for group in (cities, *([city] for city in cities)):
            trials = runs * len(group)
            slack = 4.5 * sqrt(trials * chance * (1 - chance)) + 3 * (0 < chance < 1)
            assert abs(sum(tallies[city] for city in group) - trials * chance) <= slack, (group, chance)


def check(name, position, onlooker, runs):
    game, source, infected = GAMES[name], Random(1), Counter()
    for decks in onlooker.decks(position.state, runs, source):
        infected.update(set(rest_of_turn(game, position, decks, source)))
    assert_agrees(infection_chances(game.view(position, None)), infected, runs)
    # On a bare board the game lasts, so playing the turn out must come to the same.
    bare = position.state.copy()
    bare.cubes, bare.outbreaks, bare.spread = {colour: {} for colour in bare.cubes}, 0, None
    played_out = RestOfTurn(game.edition, view := game.view(Position(bare, position.decks), None), most_cards=400)
    for city, chance in infection_chances(view).items():
        assert played_out.chance(Fact("turned", city)) == pytest.approx(chance, abs=1e-6 if played_out.exact else 0.1)


def paused(moment):
    return lambda state, log: state.pause and state.pause.moment == moment


def acting(state):
    return state.actions and state.at_rest


def epidemic_may_come(state):
    return acting(state) and state.turn > 1 and state.epidemics == 2 * (state.turn - 1) // SHORT_PILE


def since_epidemic(log):
    kinds = [kind for kind, _ in log]
    return kinds[::-1][: kinds[::-1].index("epidemic")] if "epidemic" in kinds else []


SHARED = {
    "the first turn": lambda state, log: state.turn == 1,
    "the turn after an epidemic": lambda state, log: acting(state) and 0 < len(since_epidemic(log)) < 4,
    "as the rate is about to rise": lambda state, log: epidemic_may_come(state) and state.epidemics == 2,
    "just after an epidemic": paused(turn.AFTER_EPIDEMIC),
    "between two epidemics": paused(turn.BETWEEN_EPIDEMICS),
    "between Infection cards": lambda state, log: state.epidemics > 2 and paused(turn.BETWEEN_INFECTIONS)(state, log),
    "a draw from two piles": lambda state, log: epidemic_may_come(state) and state.turn == 4,
}
MOMENTS = {
    **{(name, moment): test for name in EVENTS for moment, test in SHARED.items()},
    ("pandemic", "in an epidemic"): paused(turn.IN_EPIDEMIC),
    ("pandemic", "Resilient Population"): lambda state, log: epidemic_may_come(state) and state.resilient,
    ("pandemic", "Resilient Population in an epidemic"): lambda state, log: since_epidemic(log) == ["resilient"],
    ("pandemic", "One Quiet Night"): lambda state, log: epidemic_may_come(state) and quiet(state),
    ("pandemic", "One Quiet Night in mid-step"): lambda state, log: quiet(state) and "infect city" in state.steps,
    ("pandemic", "a Forecast across piles"): lambda state, log: acting(state) and any(state.borrowed[:1]),
    ("pandemic", "a Forecast half turned"): lambda state, log: (
        acting(state) and any(state.borrowed[:1]) and state.foreseen == 2
    ),
    ("pandemic", "a Forecast of a Forecast"): lambda state, log: all(state.borrowed[:2]) and len(state.borrowed) > 1,
    ("pandemic", "a thin deck runs dry"): lambda state, log: acting(state) and state.infection_cards == 1,
    ("pandemic", "a thin deck, Forecast"): lambda state, log: (
        acting(state) and any(state.borrowed[-1:]) and state.infection_cards < 9
    ),
    ("iberia", "Good Season"): lambda state, log: epidemic_may_come(state) and season(state),
    ("iberia", "Good Season in mid-step"): lambda state, log: season(state) and "infect city" in state.steps,
    ("iberia", "a peek across piles"): lambda state, log: epidemic_may_come(state) and state.turn == 7 and state.peeked,
    ("iberia", "choosing a token in an epidemic"): lambda state, log: state.spread and "intensify" in state.steps,
}


@pytest.mark.parametrize(("name", "moment"), MOMENTS)
def test_the_odds_agree_with_simulation(name, moment, full):
    found = 0
    for seed in count():
        for position, onlooker in eventful_game(name, seed, thin="thin" in moment):
            if MOMENTS[name, moment](position.state, onlooker.log):
                check(name, position, onlooker, 1600 if full else 800)
                found += 1
                break
        if found == (2 if full else 1):
            return
        assert seed < 200, "no game reaches this moment"


@pytest.mark.parametrize("name", EVENTS)
def test_the_chance_of_an_epidemic_is_that_of_counting_every_deal(name, full):
    difficulties = ["", "", "introductory"] + [*[""] * 10, "standard"] * full
    for seed, difficulty in enumerate(difficulties):
        counted = None
        for position, onlooker in eventful_game(name, seed, difficulty):
            if len(position.decks.player) > 1:
                if counted is not onlooker.layouts:
                    counted, chance = onlooker.layouts, onlooker.epidemic_chance()
                assert epidemic_chance(GAMES[name].view(position, None)) == pytest.approx(chance)


@pytest.mark.parametrize("name", EVENTS)
def test_nothing_hidden_shows_in_the_odds_and_they_fit_a_message(name, full):
    game, source = GAMES[name], Random(0)
    for seed in range(2 if full else 1):
        for position, _ in islice(eventful_game(name, seed), 0, None, 3 if full else 12):
            report = game.odds(game.view(position, None), {})
            assert len("\n".join(report.lines)) <= 1500
            assert all(pile == sorted(pile) for pile in position.state.infection_piles)
            decks = Decks(*(source.sample(deck, len(deck)) for deck in vars(position.decks).values()))
            stored = game.to_json(Position(position.state, decks))
            assert game.odds(game.view(game.from_json(stored), source.choice([0, 1])), {}) == report
