"""The computer teammate, in both games."""

from dataclasses import replace
from random import Random

import pytest

from games.chance import Shuffler
from games.interface import placeholder_names
from games.options import with_defaults
from games.pandemic.classic import teammate as classic_teammate
from games.pandemic.classic.teammate.planner import WEIGHTS
from games.pandemic.decks import Decks
from games.pandemic.iberia import teammate as iberia_teammate
from games.pandemic.iberia.cards import PLANS
from games.pandemic.moves import rehearse
from games.pandemic.odds.epidemics import epidemic_chance, rough_chance_within
from games.pandemic.teammate.collecting import work_left
from games.playout import playout, random_move
from games.registry import GAMES
from tests.support import classic, iberia

ADVICE = {"iberia": iberia_teammate.advice, "pandemic": classic_teammate.advice}
TABLES = [(name, players) for name in ADVICE for players in GAMES[name].players]
COMPUTER = {"pauses": "always"}
ASK_EVERYTHING = {"pauses": "always", "consent": "ask", "tokens": "ask"}
CHALLENGES = dict.fromkeys(("patients", "cholera", "typhus", "malaria", "yellow-fever"), "on")
LONGEST_GAME = 2000


def known(options, wanted):
    return with_defaults(options, {option.key: wanted[option.key] for option in options if option.key in wanted})


def advised(name, players, seed, options=(), preferences=COMPUTER, meddle=lambda *_: None):
    """Each position that called for advice, with the seat, the advice and the outcome. An illegal move raises."""
    game, names, chance = GAMES[name], placeholder_names(players), Shuffler(Random(seed))
    everyones = [known(game.preferences, preferences)] * players
    position = game.set_up(players, known(game.options, dict(options)), chance).position
    for _ in range(LONGEST_GAME):
        if game.result(position):
            return
        if automatic := game.automatic(position, everyones):
            position = game.play(position, *automatic, names, chance).position
            continue
        seat = game.decisions(position, names)[0].seat
        advice = ADVICE[name](game.view(position, seat))
        outcome = game.play(position, seat, meddle(position, seat) or advice.move, names, chance)
        yield position, seat, advice, outcome
        position = outcome.position
    pytest.fail("the game does not end")


def hint(scenario, to="Ana"):
    return ADVICE[scenario.game.name](scenario.game.view(scenario.position, scenario.names.index(to)))


def its_actions(scenario):
    """Follow Ana's advice up to the end of her actions."""
    moves = []
    while not scenario.state.ending:
        name = next(iter(scenario.awaited))
        if (move := hint(scenario, name).move) == "end":
            break
        moves.append(scenario.play(move, by=name).spelt)
    return moves


def about_to_turn(cubes):
    """These cities' cards are on top of the Infection deck, and everybody knows it."""
    return {"cubes": cubes, "infect": " ".join(cubes), "infection_piles": [sorted(cubes)], "borrowed": [0]}


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_every_answer_is_legal_and_has_a_reason(name, players, full):
    for seed in range(4 if full else 1):
        options = {"roles": "chosen" if (players + seed) % 2 else "dealt"}
        for _, _, advice, _ in advised(name, players, seed, options, ASK_EVERYTHING):
            assert advice.reason[0].isupper()
            assert advice.reason.endswith(".")


def test_moves_stay_legal_under_the_challenges(full):
    assert set(CHALLENGES) <= {option.key for option in GAMES["iberia"].options}
    for seed in range(40 if full else 2):
        assert list(advised("iberia", 2 + seed % 4, seed, CHALLENGES, ASK_EVERYTHING))


@pytest.mark.parametrize("name", ADVICE)
def test_hints_are_legal_wherever_a_careless_player_has_got_to(name, full):
    game, source, names = GAMES[name], Random(1), placeholder_names(4)

    def careless(position, seat):
        return random_move(game, position, seat, names, source) if source.random() < 0.5 else None

    for seed in range(40 if full else 2):
        for position, seat, advice, _ in advised(name, 4, seed, preferences=ASK_EVERYTHING, meddle=careless):
            game.play(position, seat, advice.move, names, Shuffler(source))


@pytest.mark.parametrize(
    ("scenario", "planner_for", "actions"),
    [
        (
            classic.Scenario(classic.player("atlanta", "atlanta paris", "dispatcher"), classic.player()),
            classic_teammate.ClassicPlanner,
            classic_teammate.actions,
        ),
        (
            iberia.Scenario(iberia.player("madrid", "madrid vigo"), iberia.player(), cubes={"madrid": 2}),
            iberia_teammate.IberiaPlanner,
            iberia_teammate.actions,
        ),
    ],
    ids=["pandemic", "iberia"],
)
def test_a_plan_pays_for_each_action_what_the_rules_charge(scenario, planner_for, actions):
    game, position = scenario.game, scenario.position
    planner = planner_for(game.view(position, 0))
    planned = {" ".join(words): after.actions for words, after in actions(planner, planner.start)}
    charged = {move: rehearse(game.edition, position, 0, move, scenario.names)[1].state.actions for move in planned}
    assert planned == charged and any(move.startswith("give") for move in planned)


@pytest.mark.parametrize("name", ADVICE)
def test_hidden_cards_do_not_change_the_advice(name):
    game, shuffler = GAMES[name], Shuffler(Random(1))
    for position, seat, advice, _ in advised(name, 2, 5):
        seen = list(game.view(position, seat).seen)
        decks = [
            seen + shuffler.shuffled(deck[len(seen) :]) if deck[: len(seen)] == seen else shuffler.shuffled(deck)
            for deck in (position.decks.player, position.decks.infection)
        ]
        assert ADVICE[name](game.view(replace(position, decks=Decks(*decks)), seat)) == advice


@pytest.mark.parametrize("name", ADVICE)
def test_nobody_who_has_refused_is_asked_again_that_turn(name):
    refusals = 0
    for position, seat, _, _ in advised(
        name, 3, 2, preferences=ASK_EVERYTHING, meddle=lambda position, _: position.state.request and "refuse"
    ):
        if position.state.request:
            refusals += 1
            assert seat not in position.state.refused
    assert refusals


@pytest.mark.parametrize("name", ADVICE)
def test_it_wins_a_fair_share_of_introductory_games(name, full):
    games = 60 if full else 4
    endings = [list(advised(name, 2, seed))[-1][-1].position.state.ending for seed in range(games)]
    assert endings.count("won") >= games * (0.3 if full else 0.25)


ABILITIES = {
    "iberia": {"irrigate", "prevent", "swap", "peek", "order"},
    "pandemic": {"dispatch", "special", "store", "order"},
}


@pytest.mark.parametrize("name", ADVICE)
@pytest.mark.full_only
def test_every_event_and_special_move_is_used_across_games(name):
    game = GAMES[name]
    unused = ABILITIES[name] | set(game.state_type.box.events)
    for seed in range(60):
        for _, _, _, outcome in advised(name, game.players[-1], seed):
            words = outcome.move.split()
            unused.discard(words[words[0] == "event"])
        if not unused:
            break
    assert not unused


# Pandemic

BLUE = "chicago essen london madrid milan"
RED = "beijing osaka seoul taipei"


def test_it_walks_to_a_station_and_cures():
    scenario = classic.Scenario(classic.player("new-york", BLUE))
    assert hint(scenario).reason.startswith(
        "Head for Atlanta. You have the cards to cure blue at the research station in Atlanta. "
        "The plan for this turn: go to Washington, then go to Atlanta, then cure blue"
    )
    its_actions(scenario)
    assert scenario.state.cured == ["blue"]


def test_it_takes_the_shortest_way_to_win():
    scenario = classic.Scenario(classic.player("paris", f"{BLUE} paris"), cured=["red", "black", "yellow"])
    assert len(its_actions(scenario)) == 2
    assert scenario.state.ending == "won"


def test_it_treats_the_city_that_is_about_to_break_out():
    details = about_to_turn({"miami": 3}) | {"cubes": {"miami": 3, "chicago": 3}}
    scenario = classic.Scenario(classic.player(), actions=2, **details)
    assert hint(scenario) == (
        "drive miami",
        "Head for Miami. Miami has 3 yellow cubes and could break out. "
        "The plan for this turn: go to Miami, then treat Miami.",
    )


def test_it_hands_over_the_card_that_completes_a_cure():
    scenario = classic.Scenario(classic.player("tokyo", "tokyo"), classic.player("tokyo", RED), actions=1)
    assert hint(scenario).reason == (
        "Give Tokyo to the Dispatcher. "
        "The aim is for the Dispatcher to cure red, by gathering its cards in one hand: Tokyo completes the set."
    )
    its_actions(scenario)
    assert "tokyo" in scenario.hand("Ben")


def test_it_does_not_wait_to_pass_a_card_to_somebody_who_has_refused():
    scenario = classic.Scenario(classic.player("tokyo", "tokyo"), classic.player("tokyo", RED), refused=[1])
    its_actions(scenario)
    assert scenario.hand("Ben") == RED.split()


def test_it_discards_a_card_that_no_cure_needs():
    ana = classic.player("tokyo", f"{RED} essen london lima")
    scenario = classic.Scenario(ana, draw="milan bogota", cured=["yellow"]).play("end")
    assert sorted(scenario.play(hint(scenario).move).spelt for _ in range(2)) == ["discard bogota", "discard lima"]


def test_the_scientist_cures_with_four_cards():
    scenario = classic.Scenario(classic.player(hand=RED, role="scientist"), actions=1)
    assert its_actions(scenario) == ["cure"]


def test_the_researcher_gives_any_card():
    scenario = classic.Scenario(classic.player(hand="tokyo", role="researcher"), classic.player(hand=RED), actions=1)
    assert its_actions(scenario) == ["give tokyo planner"]


def test_the_medic_clears_cured_cubes_by_walking():
    cubes = {"washington": 3, "new-york": 3}
    scenario = classic.Scenario(classic.player(role="medic"), cubes=cubes, cured=["blue"], actions=2)
    assert its_actions(scenario) == ["drive washington", "drive new-york"]


def test_the_dispatcher_brings_pawns_together_to_share():
    scenario = classic.Scenario(classic.player("tokyo", "tokyo", "dispatcher"), classic.player("lima", RED), actions=2)
    assert its_actions(scenario) == ["dispatch planner join tokyo", "give tokyo planner"]


def test_the_operations_expert_builds_where_he_stands_and_cures():
    scenario = classic.Scenario(classic.player("delhi", BLUE, "operations"), actions=2)
    assert its_actions(scenario) == ["build", "cure"]


def test_the_operations_expert_flies_to_trouble():
    scenario = classic.Scenario(classic.player(hand="paris", role="operations"), **about_to_turn({"delhi": 3}))
    assert hint(scenario).move == "special delhi with paris"


def test_the_quarantine_specialist_stands_guard():
    scenario = classic.Scenario(classic.player(role="quarantine"), actions=1, **about_to_turn({"bogota": 3}))
    assert hint(scenario) == (
        "drive miami",
        "Go to Miami. Bogotá has 3 yellow cubes and could break out, and this move keeps new cubes off it.",
    )


def test_the_contingency_planner_stores_an_event():
    scenario = classic.Scenario(classic.player(role="planner"), player_discards=["airlift"], actions=1)
    assert hint(scenario).move == "store airlift"


@pytest.mark.parametrize("event", ["airlift", "government-grant"])
def test_an_event_brings_the_last_cure_within_reach(event):
    scenario = classic.Scenario(classic.player("delhi", f"{BLUE} {event}"), cured=["red", "black", "yellow"], actions=1)
    its_actions(scenario)
    assert scenario.state.ending == "won"


@pytest.mark.parametrize("event", ["one-quiet-night", "forecast"])
def test_an_event_is_played_out_of_turn_to_stop_an_outbreak(event):
    ben, details = classic.player("sydney", event), about_to_turn({"delhi": 3, "lima": 3})
    scenario = classic.Scenario(classic.player(), ben, preferences=COMPUTER, **details).play("end")
    while scenario.state.turn == 1:
        scenario.play(hint(scenario, "Ben").move, by="Ben")
    assert (scenario.hand("Ben"), scenario.outbreaks) == ([], 0)


def test_resilient_population_removes_the_city_of_the_epidemic():
    ana = classic.player(hand="resilient-population")
    scenario = classic.Scenario(ana, draw="epidemic paris", bottom="lima", infection_discards=["delhi"]).play("end")
    assert hint(scenario).move == "event resilient-population lima"


def test_forecast_never_brings_an_outbreak_forward():
    cubes, top = {"paris": 2, "cairo": 2, "delhi": 2, "tokyo": 3}, "paris cairo delhi tokyo lagos miami"
    scenario = classic.Scenario(classic.player("lima", "forecast"), cubes=cubes, infect=top, outbreaks=7, epidemics=3)
    scenario.play("event forecast").play(hint(scenario, "Ana").move)
    assert (scenario.position.decks.infection[5], scenario.play("end").state.ending) == ("tokyo", "")


def test_a_protected_city_is_not_said_to_be_in_danger():
    scenario = classic.Scenario(classic.player("tokyo", role="quarantine"), cubes={"tokyo": 3}, actions=1)
    assert "could break out" not in hint(scenario, "Ana").reason


def test_events_are_kept_while_nothing_threatens():
    scenario = classic.Scenario(classic.player(hand="one-quiet-night forecast"))
    its_actions(scenario)
    assert scenario.hand() == ["forecast", "one-quiet-night"]


# Iberia

YELLOW = "albacete alicante cuenca girona"
THREE_DONE = ["blue", "red", "black"]


def test_it_builds_a_hospital_and_researches():
    scenario = iberia.Scenario(iberia.player("teruel", f"{YELLOW} palma teruel"), actions=2)
    assert its_actions(scenario) == ["hospital", "research"]


def test_it_purifies_beside_cities_that_it_cannot_all_treat():
    ana = iberia.player("barcelona", "lisboa", "scientist")
    scenario = iberia.Scenario(ana, researched=["blue"], actions=1, **about_to_turn({"andorra": 3, "huesca": 3}))
    assert its_actions(scenario) == ["purify 13 lisboa"]


def test_the_agronomist_irrigates():
    scenario = iberia.Scenario(iberia.player("barcelona", role="agronomist"), actions=1, **about_to_turn({"huesca": 3}))
    assert its_actions(scenario) == ["irrigate 13"]


def test_the_nurse_moves_to_protect_a_region():
    ana = iberia.player("tarragona", role="nurse")
    scenario = iberia.Scenario(ana, prevention="18", actions=1, **about_to_turn({"andorra": 3}))
    assert its_actions(scenario) == ["carriage barcelona", "prevent 13"]


def test_the_politician_gives_from_afar():
    ana, ben = iberia.player("teruel", "teruel", "politician"), iberia.player("vigo", YELLOW)
    assert its_actions(iberia.Scenario(ana, ben, hospitals={"yellow": "palma"}, actions=1)) == ["give scientist"]


def test_the_politician_swaps_for_his_fifth_card():
    ana = iberia.player("teruel", f"{YELLOW} vigo", "politician")
    scenario = iberia.Scenario(ana, hospitals={"yellow": "teruel"}, player_discards=["teruel"], actions=2)
    assert its_actions(scenario) == ["swap vigo teruel", "research"]


def test_the_railwayman_lays_two_railroads():
    scenario = iberia.Scenario(iberia.player(role="railwayman"), actions=1)
    its_actions(scenario)
    assert len(scenario.state.railroads) == 2


@pytest.mark.parametrize(("role", "rails"), [("sailor", ""), ("railwayman", "valencia/tarragona tarragona/barcelona")])
def test_a_passenger_is_taken_to_where_a_card_can_be_shared(role, rails):
    ana, ben = iberia.player("valencia", "barcelona", role), iberia.player("valencia", YELLOW, "doctor")
    scenario = iberia.Scenario(ana, ben, rails=rails, hospitals={"yellow": "palma"}, actions=2)
    its_actions(scenario)
    assert "barcelona" in scenario.hand("Ben")


def test_the_scientist_puts_off_an_epidemic():
    scenario = iberia.Scenario(iberia.player(role="scientist"), draw="epidemic vigo soria").play("peek")
    assert hint(scenario) == ("order 2 3 1", "This puts an Epidemic off for a turn.")


def test_the_doctor_treats_across_a_region():
    scenario = iberia.Scenario(iberia.player("albufeira", role="doctor"), cubes={"albufeira": 3, "evora": 3}, actions=1)
    its_actions(scenario)
    assert scenario.cubes("blue") == {"albufeira": 2, "evora": 2}


def test_typhus_is_not_treated_with_the_last_action():
    scenario = iberia.Scenario(iberia.player(), historical=["red"], actions=1, **about_to_turn({"madrid": 3}))
    assert not hint(scenario).move.startswith("treat")


@pytest.mark.parametrize(
    ("city", "hand", "bens", "discards"),
    [
        ("teruel", "teruel hospital-founding", "", ""),
        ("barcelona", "teruel government-mobilization", "", ""),
        ("barcelona", "teruel one-more-day", "", ""),
        ("vigo", "teruel ships-arrive", "", ""),
        ("soria", "teruel travel-day-and-night", "", ""),
        ("soria", f"teruel {PLANS}", "", "travel-day-and-night"),
        ("palma", "vigo mail-correspondence", "teruel", ""),
        ("palma", "telegraph-message", "teruel", ""),
        ("palma", "second-chance", "", "palma"),
    ],
)
def test_an_event_brings_the_last_research_within_reach(city, hand, bens, discards):
    scenario = iberia.Scenario(
        iberia.player(city, f"{YELLOW} {hand}", "doctor"),
        iberia.player("gijon", bens),
        hospitals={"yellow": "palma"},
        researched=THREE_DONE,
        player_discards=discards.split(),
        actions=1,
    )
    its_actions(scenario)
    assert scenario.state.ending == "won"


@pytest.mark.parametrize("event", ["good-season", "overseas-migration", "purify-water", "science-triumph"])
def test_an_event_stops_the_outbreaks_that_are_coming(event):
    ben, details = iberia.player("gijon", event), about_to_turn({"andorra": 3, "girona": 3})
    scenario = iberia.Scenario(iberia.player(), ben, preferences=COMPUTER, **details).play("end")
    while scenario.state.turn == 1:
        scenario.play(hint(scenario, "Ben").move, by="Ben")
    assert scenario.state.outbreaks == 0


@pytest.mark.parametrize(("event", "railroads"), [("new-rails", 2), ("ring-railroads", 3)])
def test_free_railroads_are_laid_early(event, railroads):
    scenario = iberia.Scenario(iberia.player(hand=event), actions=0)
    its_actions(scenario)
    assert len(scenario.state.railroads) == railroads


# The work left on a cure. A holding is: cards needed, cards held, gives easily, turns from its last to the end.


def test_a_card_that_is_easily_given_is_worth_more_than_another():
    easy, hard = (work_left(WEIGHTS, ((5, 1, gives, 0), (5, 4, False, 0)), 0, 10, True) for gives in (True, False))
    assert easy < hard


def test_a_set_is_no_use_to_a_player_whose_last_turn_has_gone():
    in_time, too_late = (work_left(WEIGHTS, ((5, 0, False, 2), (5, 5, False, early)), 0, 2, True) for early in (0, 3))
    assert in_time < too_late == WEIGHTS.hopeless


def test_the_rough_chance_of_an_epidemic_agrees_with_the_exact_one_for_a_draw():
    game = GAMES["pandemic"]
    played = (
        playout(game, with_defaults(game.options, {}), [game.computer_preferences] * 2, Random(seed))
        for seed in range(10)
    )
    views = [game.view(outcome.position, 0) for moves in played for _, outcome in moves]
    views = [view for view in views if view.state.actions and "epidemic" not in view.state.steps]
    exact = [epidemic_chance(view) for view in views]
    assert len(set(exact)) > 2
    assert [rough_chance_within(view, 2) for view in views] == pytest.approx(exact)
