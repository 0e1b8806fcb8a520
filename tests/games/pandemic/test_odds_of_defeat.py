"""The chances of defeat and of outbreaks, with the cards interacting, and the warning before a turn that must lose."""

from collections import Counter
from dataclasses import replace
from math import sqrt
from random import Random

import pytest

from games.chance import Shuffler
from games.options import with_defaults
from games.pandemic.decks import EPIDEMIC
from games.pandemic.iberia import odds as iberia_odds
from games.pandemic.iberia.board import REGIONS
from games.pandemic.legacy.unlocked import StoryProgress, unlocked_by
from games.pandemic.odds.rest_of_turn import LOST, RestOfTurn
from games.pandemic.position import Position
from games.pandemic.state import Asked
from games.registry import GAMES
from tests.support import classic, iberia, legacy
from tests.support.certain_defeats import CERTAIN_DEFEATS, on_top

NAMES = ["Ana", "Ben"]


def report(scenario):
    return scenario.game.odds(scenario.game.view(scenario.position, None), {})


def outbreaks(scenario):
    return {odds.city: odds.outbreak for odds in report(scenario).picture.cities if odds.outbreak}


def warning(scenario, move="end", **options):
    return scenario.game.warning(scenario.position, 0, move, NAMES, options)


@pytest.mark.parametrize(
    ("case", "cities"),
    [
        ("two cards", {"algiers": 1, "cairo": 1}),
        ("one token", {"cuenca": 0.5, "albacete": 0.5}),
        ("a patient", {"madrid": 1}),
    ],
)
def test_certain_defeat_is_said_and_warned_of_and_comes(case, cities):
    scenario = CERTAIN_DEFEATS[case]()
    assert report(scenario).lines[:2] == [
        "Chance of losing before the next player acts: 100%, by the 8th outbreak.",
        "Chance of at least one outbreak: 100%.",
    ]
    assert outbreaks(scenario) == cities
    for move in ("end", "End turn", "end done"):
        assert "is certain to lose the game, and you still have 4 actions" in str(warning(scenario, move))
    (anyway,) = warning(scenario).menu.choices
    assert not warning(scenario, anyway.move)
    assert scenario.play(anyway.move).state.ending == "outbreaks"
    assert scenario.spelt == "end"


def test_there_is_no_warning_with_a_way_out_or_the_odds_off_or_for_another_move():
    doomed = CERTAIN_DEFEATS["two cards"]
    assert not warning(doomed(), odds="off")
    assert not any(warning(doomed(), move) for move in ("", "go chicago", "go", "nonsense"))
    assert not warning(doomed(outbreaks=5))
    assert not doomed().game.warning(doomed().position, 1, "end", NAMES, {})


def test_one_way_out_in_many_is_enough_for_no_warning():
    full = dict.fromkeys(["lima", "tokyo", "essen", "cairo", "sydney", "lagos", "miami", "delhi"], 3)
    scenario = on_top(classic.Scenario, f"{' '.join(full)} paris osaka", cubes=full, outbreaks=7)
    assert report(scenario).picture.defeat == pytest.approx(44 / 45)
    assert not warning(scenario)


def test_with_no_action_left_only_an_event_is_worth_a_warning():
    scenario = CERTAIN_DEFEATS["two cards"](actions=0)
    assert not warning(scenario)
    scenario.state.players[1].hand.append("one-quiet-night")
    assert "and Ben can still play an Event." in str(warning(scenario))
    assert not warning(scenario.play("event one quiet night", by="Ben"))


def test_the_end_of_the_player_deck_is_warned_of():
    scenario = classic.Scenario()
    del scenario.position.decks.player[1:]
    assert "is certain to lose" in str(warning(scenario))


def test_two_cards_can_use_up_the_cubes_between_them():
    cubes = dict.fromkeys(["taipei", "bangkok", "sydney", "beijing", "seoul", "manila", "jakarta"], 3) | {"osaka": 2}
    figures = report(on_top(classic.Scenario, "tokyo shanghai lima", cubes=cubes)).picture
    assert (figures.causes, figures.outbreak) == ((("cubes", pytest.approx(1 / 3)),), 0)


def after_the_epidemic_cube(**details):
    """Legacy, with Lagos's three cubes placed and the discards about to be shuffled."""
    fields = {"asks": [], "actions": 0, "steps": ["intensify", "infect"], "epidemics": 1, "epidemics_drawn": [48]}
    scenario = legacy.Scenario(**fields, **details)
    del scenario.position.decks.player[46:]
    return scenario


def test_festering_cubes_count():
    story = legacy.OURS.script
    rule, colour = next((word, rule.festers[0]) for word, rule in story.rule.items() if rule.festers)
    linked = legacy.Scenario().state.box.linked
    full, near = next(
        (city, other)
        for city, others in linked.items()
        for other in others
        if legacy.CITIES[city].colour == legacy.CITIES[other].colour == colour
    )
    board = {"cubes": {full: 3, near: 1}, "infection_discards": [full, near]}
    assert outbreaks(after_the_epidemic_cube(**board)) == {full: 1}
    assert outbreaks(after_the_epidemic_cube(opened=rule, **board)) == {full: 1, near: 1}


def test_a_sealed_card_is_not_read_and_leaves_nothing_certain():
    scenario = after_the_epidemic_cube(cubes={"lagos": 3}, infection_discards=["lagos"], outbreaks=7)
    assert report(scenario).picture.defeat == 1
    deck = legacy.OURS.script.deck
    place = next(at for at, card in enumerate(deck) if card.stop == "epidemic" and card.count == 1)
    scenario.state.bookmark = StoryProgress(place)
    scenario.state.unlocked = unlocked_by(legacy.OURS, scenario.state.bookmark)
    lines = report(scenario).lines
    assert "over 99%" in lines[0] and "sealed" in lines[-1]
    assert deck[place + 1].title not in " ".join(lines)


def late_position(table, seed):
    """A crowded board at the start of a turn, some way into a game played by the real rules from a real deal."""
    name, chosen = TABLES[table]
    game, source = GAMES[name], Random(f"{table} {seed}")
    if name == "legacy":
        position = legacy.Month().agreed().position
        rules = [word for word, rule in legacy.OURS.script.rule.items() if rule.festers or rule.flyways]
        opened = legacy.Scenario(opened=" ".join(rules)).state
        position.state.unlocked, position.state.bookmark = opened.unlocked, opened.bookmark
    else:
        position = game.set_up(2, with_defaults(game.options, chosen), Shuffler(source)).position
    last_turn = source.randrange(6, 20)
    while position.state.turn < last_turn or position.state.asks[0].kind != Asked.TURN:
        position.state.outbreaks = 0
        if not position.state.spread:
            position.state.cubes = {colour: {} for colour in position.state.cubes}
        position = step(game, position, source).position

    state = position.state
    state.outbreaks, state.cubes = source.randrange(4, 8), {colour: {} for colour in state.cubes}
    seen = [*state.infection_discards, *(city for pile in state.infection_piles for city in pile)]
    for city in [*source.sample(seen, len(seen)), *source.sample(sorted(state.box.cities), 12)]:
        if state.cubes_left(colour := state.box.cities[city].colour) > 3:
            state.cubes[colour][city] = source.choice([1, 1, 2, 2, 3])
    if name == "iberia":
        state.tokens = {region: source.choice([1, 2]) for region in source.sample(sorted(REGIONS), 5)}
        for city in source.sample(sorted(state.box.cities), 3):
            state.hospitals[state.box.cities[city].colour] = city
    return game, position


def step(game, position, source):
    """The next move, with no Event played and the usual settings."""
    preferences = [with_defaults(game.preferences, {"pauses": "never"})] * 2
    seat = position.state.open_asks[0].seat
    ask = position.state.open_asks[0].kind
    if automatic := game.automatic(position, preferences):
        seat, move = automatic
    elif ask == Asked.DISCARD:
        move = f"discard {position.state.players[seat].hand[0]}"
    else:
        move = game.safe_move(game.view(position, seat))
    return game.play(position, seat, move, NAMES, Shuffler(source))


def simulated(game, position, source):
    """What befalls the table before the next player acts, after the hidden cards are dealt afresh."""
    turn, seen = position.state.turn, set()
    position = game.reshuffle(position, Shuffler(source)).position
    while position.state.turn == turn and not position.state.ending:
        outcome = step(game, position, source)
        position = outcome.position
        for fact in outcome.log_events:
            if fact["kind"] in ("infection", "epidemic"):
                seen.add(("infected", fact["city"]))
            elif fact["kind"] == "outbreak":
                seen |= {("outbreak", fact["city"]), "outbreak"}
    return seen | ({"defeat", position.state.ending} if position.state.ending not in ("", "won") else set())


TABLES = {
    "pandemic": ("pandemic", {"difficulty": "heroic"}),
    "iberia": ("iberia", {"difficulty": "heroic"}),
    "patients": ("iberia", {"patients": "on"}),
    "both challenges": ("iberia", dict.fromkeys(iberia.CHALLENGES, "on")),
    "legacy": ("legacy", {}),
}


@pytest.mark.parametrize("table", TABLES)
def test_every_figure_agrees_with_whole_turns_played_by_the_rules(table, full):
    runs = 400 if full else 100
    for seed in range(2 if full else 1):
        game, position = late_position(table, seed)
        figures, source = game.odds(game.view(position, None), {}).picture, Random(seed)
        claimed = {"defeat": figures.defeat, "outbreak": figures.outbreak, **dict(figures.causes)}
        for odds in figures.cities:
            claimed |= {("infected", odds.city): odds.infected, ("outbreak", odds.city): odds.outbreak}
        tally = Counter(fact for _ in range(runs) for fact in simulated(game, position, source))
        for fact in {*claimed, *tally}:
            chance = claimed.get(fact, 0)
            noise = 4.5 * sqrt(chance * (1 - chance) / runs) + 3 / runs * (0 < chance < 1)
            sampling = 0 if figures.exact or chance == 1 else 0.03
            assert abs(tally[fact] / runs - chance) <= noise + sampling, (seed, fact)


@pytest.mark.parametrize("table", TABLES)
def test_the_order_of_the_hidden_cards_changes_nothing(table):
    game, position = late_position(table, 0)
    cities = [card for card in position.decks.player if card != EPIDEMIC]
    player = cities + [EPIDEMIC] * (len(position.decks.player) - len(cities))
    other = Position(position.state, replace(position.decks, player=player, infection=position.decks.infection[::-1]))
    before = game.to_json(position)
    assert game.odds(game.view(position, 0), {}) == game.odds(game.view(other, 1), {})
    assert game.to_json(position) == before


def test_a_sample_that_always_loses_is_not_called_certain():
    full = dict.fromkeys(["lima", "tokyo", "essen"], 3)
    scenario = on_top(classic.Scenario, " ".join(full), cubes=full, outbreaks=6)
    sampled = RestOfTurn(scenario.game.edition, scenario.game.view(scenario.position, None), most_cards=2)
    assert not sampled.exact and 0.99 < sampled.chance(LOST) < 1


def test_choices_made_in_haste_leave_the_odds_inexact(monkeypatch):
    scenario = on_top(iberia.Scenario, "toledo soria", cubes={"toledo": 3, "madrid": {"black": 3}}, tokens={"23": 1})
    assert report(scenario).picture.exact and "tokens=auto" in report(scenario).lines[-1]
    monkeypatch.setattr(iberia_odds, "MOST_SEARCHING", 0)
    assert not report(scenario).picture.exact
    assert list(outbreaks(scenario)) == ["toledo"]
