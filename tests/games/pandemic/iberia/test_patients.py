"""Influx of Patients: hospitals, the patients' step and overruns."""

import json
from random import Random

import pytest

from games.pandemic.iberia.board import BORDERING, CITIES, LINKED
from tests.support.iberia import IBERIA, Scenario, infected, influx, player, turn_a_card
from tests.support.scenario import NAMES

MADRID = {"red": "madrid"}
OVERRUN = {"madrid": 3, "valladolid": 1}
RESTING = {"Ben": "pause"}


def red(**piles):
    return {city: {"red": cubes} for city, cubes in piles.items()}


def test_a_new_hospital_clears_its_own_colour_and_hands_back_two_tokens():
    game = Scenario(player("madrid", "madrid"), cubes={"madrid": {"red": 2, "blue": 1}}, patients=True)
    game.play("hospital")
    assert (game.state.cubes_in("madrid"), game.state.tokens_left) == ({"blue": 1}, 8)
    assert game.account == [
        "Ana built the red hospital in Madrid, removed 2 red from Madrid and added 2 purification tokens to the supply."
    ]


def test_a_hospital_moved_by_an_event_clears_its_city_and_hands_back_nothing():
    game = Scenario(player("vigo", "hospital-founding"), cubes={"soria": 3}, hospitals=dict(MADRID), patients=True)
    game.play("event hospital founding soria")
    assert (game.cubes("red"), game.state.tokens_left) == ({}, 8)


def test_held_back_tokens_cannot_be_used():
    Scenario(player("barcelona", "bilbao"), tokens={"1": 6}, patients=True).refuses("purify 13", "new hospital adds 2")


def test_without_the_challenge_a_hospital_draws_nobody_and_is_not_overrun():
    game = infected("madrid", cubes=OVERRUN, hospitals=MADRID)
    assert (game.cubes("red")["madrid"], game.cubes("red")["valladolid"]) == (3, 2)


def test_each_hospital_draws_one_cube_of_its_own_colour_before_the_draw():
    cubes = {"valladolid": {"red": 2, "black": 1}, "albufeira": 1, "madrid": 1}
    game = influx(cubes=cubes, hospitals={**MADRID, "blue": "lisboa"})
    assert (game.cubes("red"), game.cubes("blue")) == ({"madrid": 2, "valladolid": 1}, {"lisboa": 1})
    assert (game.cubes("black"), game.hand(), game.awaited) == ({"valladolid": 1}, [], RESTING)
    assert game.account[-1] == "A red patient went from Valladolid to the hospital in Madrid: now 2 red in Madrid."
    assert "patient madrid" in game.state.marks


def test_the_nearest_cube_is_by_links_and_not_by_rail():
    game = influx(cubes=red(toledo=1, burgos=1), rails="burgos/valladolid valladolid/madrid")
    assert game.cubes("red") == {"madrid": 1, "burgos": 1}


def test_a_patient_walks_away_from_the_hospital_to_catch_a_train():
    rails = "girona/barcelona barcelona/zaragoza zaragoza/madrid"
    assert influx(cubes=red(andorra=1), rails=rails).cubes("red") == {"girona": 1}


def test_a_blocked_patient_gives_way_to_the_next_nearest():
    rails = "a-coruna/santiago santiago/vigo vigo/braga braga/salamanca salamanca/madrid"
    assert influx(cubes=red(gijon=1) | {"a-coruna": {"red": 2}}, rails=rails).cubes("red") == {"a-coruna": 3}
    game = influx(cubes=red(gijon=1) | {"a-coruna": {"red": 3}}, rails=rails)
    assert game.cubes("red") == {"gijon": 1, "a-coruna": 2, "madrid": 1}


def test_tokens_and_the_nurse_stop_no_patient():
    tokens = dict.fromkeys(BORDERING["madrid"], 1)
    game = influx(cubes=OVERRUN, tokens=dict(tokens), prevention="23").play("flee 2 toledo 2 cuenca")
    assert (game.cubes("red"), game.state.tokens) == ({"toledo": 2, "cuenca": 2}, tokens)


@pytest.mark.parametrize("move", ["toledo", "toledo madrid", "red from toledo to madrid", "toledo red madrid"])
def test_a_tie_of_cubes_is_the_active_players(move):
    game = influx(cubes=red(toledo=1, cuenca=1, burgos=1))
    assert (game.awaited, game.offered()) == ({"Ana": "patient"}, ["patient cuenca", "patient toledo"])
    game.refuses("patient burgos", "red from Cuenca to Madrid; or red from Toledo to Madrid")
    game.refuses("event hospital founding soria", "in the middle of a card or a move", by="Ben")
    assert game.play(f"patient {move}").cubes("red") == {"madrid": 1, "cuenca": 1, "burgos": 1}
    assert game.spelt == "patient toledo red madrid"


def test_a_tie_of_routes_is_the_active_players():
    game = influx(cubes=red(albacete=1))
    assert game.offered("patient") == ["ciudad-real", "cuenca"]
    game.refuses("patient albacete valencia", "Ciudad Real or Cuenca")
    assert game.play("patient to cuenca").cubes("red") == {"cuenca": 1}


def test_the_automatic_patient_comes_from_the_fuller_city():
    assert influx(cubes=red(toledo=3, cuenca=1), token_choice="auto").cubes("red")["toledo"] == 2


def test_an_event_can_found_a_hospital_before_the_step_or_after_it():
    game = Scenario(player(), player("vigo", "hospital-founding"), cubes={"valladolid": 1}, patients=True)
    game.preferences[1]["pauses"] = "always"
    game.play("end").play("event hospital founding madrid", by="Ben")
    assert game.cubes("red") == {"madrid": 1}
    game = influx(cubes={"burgos": 1})
    assert game.state.pause.moment == "after the patients have moved"
    assert game.play("event hospital founding valladolid", by="Ben").cubes("red") == {}


def test_hospital_founding_is_worth_a_pause_after_an_epidemic():
    game = Scenario(player(), player("vigo", "hospital-founding"), draw="epidemic", patients=True)
    assert game.play("end").awaited == RESTING


@pytest.mark.parametrize(
    "move",
    [
        "toledo cuenca cuenca cuenca",
        "1 toledo 3 cuenca",
        "toledo 1 cuenca 3",
        "toledo and 3 to cuenca",
        "from madrid one cube to toledo and the rest to cuenca",
    ],
)
def test_the_ways_to_say_a_flight(move):
    assert influx(cubes=OVERRUN).play(f"flee {move}").spelt == "flee toledo cuenca cuenca cuenca"


def test_a_flight_is_four_cubes_to_linked_cities():
    game = influx(cubes=OVERRUN)
    assert game.offered("flee") == game.offered("flee toledo toledo toledo") == LINKED["madrid"]
    game.refuses("flee toledo", "second cube").refuses("flee all vigo", "flee from Madrid to")
    game.refuses("flee toledo, 3 cuenca", "each number before its city")
    game.refuses("flee 3 toledo 2 cuenca", "Only 4").refuses("flee 4 toledo cuenca", "Only 4")


def test_a_fleeing_cube_causes_an_outbreak_and_returns_to_the_supply():
    game = influx(cubes=OVERRUN).play("flee all toledo")
    assert game.cubes("red") == {"toledo": 3, "caceres": 1, "ciudad-real": 1}
    assert game.account[-3:] == [
        "Outbreak 1 of 8: red patients overran the hospital in Madrid.",
        "The patients fled from Madrid, 4 to Toledo: now 3 red in Toledo; 1 cube went back to the supply.",
        "Outbreak 2 of 8 in Toledo: now 1 red in Cáceres and Ciudad Real.",
    ]


def test_the_account_says_what_was_picked_automatically():
    game = influx(cubes=red(madrid=3, toledo=1, cuenca=1), token_choice="auto")
    facts = [fact | {"automatic": True} for fact in game.log_events if fact["kind"] in ("patient", "fled")]
    assert ["(picked automatically)" in line.text for line in IBERIA.narrate(facts, NAMES)] == [True, True]


def test_a_fourth_cube_of_any_colour_overruns_and_comes_from_the_supply():
    game = influx(cubes={"madrid": {"yellow": 3}, "cuenca": 3}, infect="cuenca")
    turn_a_card(game)
    assert (game.awaited, game.state.outbreaks, game.state.cubes_left("yellow")) == ({"Ana": "flee"}, 2, 14)
    game.play("flee 3 toledo cuenca")  # Cuenca has had its outbreak
    assert (game.state.outbreaks, game.cubes("yellow")["cuenca"], game.cubes("yellow")["toledo"]) == (2, 3, 3)


def test_an_epidemic_overruns_once():
    game = influx(cubes={"madrid": 3}, draw="epidemic", bottom="madrid", token_choice="auto")
    assert (game.state.outbreaks, game.state.cubes_left("red"), "madrid" in game.cubes("red")) == (1, 20, False)


def test_a_token_stops_the_infection_that_would_overrun():
    game = turn_a_card(influx(cubes={"madrid": 3}, infect="madrid", tokens={"23": 1}))
    assert (game.state.outbreaks, game.cubes("red")) == (0, {"madrid": 3})


def test_an_overrun_needs_its_fourth_cube():
    far = dict.fromkeys(["vigo", "porto", "braga", "lisboa", "evora", "leon", "soria"], 3)
    game = Scenario(cubes=red(madrid=3, **far), hospitals={"yellow": "madrid"}, patients=True, infect="madrid")
    assert game.play("end").state.ending == "cubes"


def test_fleeing_cubes_can_overrun_another_hospital():
    game = influx(cubes=OVERRUN | red(cuenca=3), hospitals={**MADRID, "yellow": "cuenca"})
    game.play("patient valladolid; flee cuenca 1 zaragoza 3")
    assert (game.awaited, game.state.outbreaks) == ({"Ana": "flee"}, 2)
    assert game.play("flee 2 teruel 2 valencia").cubes("red") == {"zaragoza": 3, "teruel": 2, "valencia": 2}


def test_the_eighth_outbreak_ends_the_step_with_no_question():
    cubes = red(madrid=3, toledo=1, cuenca=1) | {"almeria": {"yellow": 1}}
    game = influx(cubes=cubes, hospitals={**MADRID, "yellow": "cartagena"}, outbreaks=7)
    assert (game.state.ending, game.awaited, game.hand()) == ("outbreaks", {}, [])
    assert game.cubes("yellow") == {"almeria": 1}


def test_moving_and_fleeing_set_off_no_disease():
    hospitals = {"blue": "lisboa", "black": "sevilla", "yellow": "valencia"}
    cubes = {"lisboa": 3, "albufeira": 1, "cadiz": 1, "cuenca": 1}
    game = influx(cubes=cubes, hospitals=hospitals, historical=["blue", "black", "yellow"])
    game.play("patient albufeira; flee 2 porto 2 evora")
    assert game.cubes("blue") == {"porto": 2, "evora": 2}
    assert (game.cubes("black"), game.cubes("yellow")) == ({"sevilla": 1}, {"valencia": 1})


def test_the_order_of_hospitals_is_asked_when_they_could_want_the_same_token():
    cubes = OVERRUN | {"cuenca": 3, "teruel": {"yellow": 1}}
    hospitals = {**MADRID, "yellow": "cuenca"}
    assert influx(cubes=cubes, hospitals=hospitals).awaited == {"Ana": "flee"}
    game = influx(cubes=cubes, hospitals=hospitals, tokens={"23": 1})
    assert (game.awaited, game.offered("patient")) == ({"Ana": "patient"}, ["valladolid", "teruel"])
    assert game.play("patient yellow").cubes("yellow") == {"cuenca": 3}


def test_the_order_of_hospitals_is_asked_when_cholera_could_reach_a_patients_city():
    cubes, hospitals = {"lisboa": 3, "albufeira": 1, "cadiz": 1}, {"blue": "lisboa", "black": "sevilla"}
    assert influx(cubes=cubes, hospitals=hospitals).awaited == {"Ana": "flee"}
    assert influx(cubes=cubes, hospitals=hospitals, historical=["blue"]).awaited == {"Ana": "patient"}


def fewest_outbreaks(position):
    """By trying every answer that the menus offer, until one has no further outbreak."""
    state = position.state
    if not state.spread:
        return state.outbreaks
    stored = IBERIA.from_json(json.loads(json.dumps(IBERIA.to_json(position))))
    assert stored == position
    fewest = 99
    for move in answers(position):
        fewest = min(fewest, fewest_outbreaks(IBERIA.play(stored, 0, move, NAMES, None).position))
        if fewest == state.outbreaks:
            break
    return fewest


def answers(position, so_far=""):
    menu = IBERIA.menu(IBERIA.view(position, 0), so_far, NAMES)
    if not menu:
        yield so_far
    for choice in menu.choices if menu else ():
        word, *cities = choice.move.split()
        if word != "flee" or cities == sorted(cities):
            yield from answers(position, choice.move)


def test_the_automatic_flight_has_the_fewest_outbreaks(full):
    source, unavoidable = Random(1), 0
    for _ in range(200 if full else 12):
        city = source.choice(list(CITIES))
        colour = CITIES[city].colour
        cubes = {near: {colour: source.choice([2, 3, 3])} for near in LINKED[city]} | {city: 3}
        region = source.choice(BORDERING[source.choice(LINKED[city])])
        details = {"cubes": cubes, "hospitals": {colour: city}, "tokens": {region: 1}, "historical": [colour]}
        game = influx(**details)
        if game.awaited == {"Ana": "patient"}:
            game.play(next(answers(game.position)))
        fewest, position = fewest_outbreaks(game.position), game.position
        game.preferences[0]["tokens"] = "auto"
        while position.state.spread:
            position = IBERIA.play(position, *IBERIA.automatic(position, game.preferences), NAMES, None).position
        assert position.state.ending or position.state.outbreaks == fewest
        unavoidable += fewest > 1
    assert unavoidable
