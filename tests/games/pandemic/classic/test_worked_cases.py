"""The worked cases of the reference rules, by their numbers there."""

import json
from random import Random

import pytest

from games.chance import Shuffler
from games.pandemic.classic.board import CITIES, LINKS, PACIFIC_LINKS
from games.pandemic.classic.setup import largest_city
from games.pandemic.decks import EPIDEMIC
from tests.support.classic import PANDEMIC, Scenario, player

# Harmless second cards for an infection step, far from each case's cities.
FAR = "sydney"


def test_the_board_matches_the_reference(shared):
    facts = json.loads((shared / "facts/pandemic/board.json").read_text(encoding="utf-8"))
    ours = {(city.id, city.name, city.colour, city.population) for city in CITIES.values()}
    assert ours == {(c["id"].replace("_", "-"), c["name"], c["colour"], c["population"]) for c in facts["cities"]}
    links = {
        (link["a"].replace("_", "-"), link["b"].replace("_", "-")): link["wraps"] for link in facts["classic_links"]
    }
    assert links == {link: link in PACIFIC_LINKS for link in LINKS}


def test_1_set_up_and_the_last_turn():
    position = PANDEMIC.set_up(2, {"difficulty": "standard", "roles": "dealt"}, Shuffler(Random(3))).position
    state, deck = position.state, position.decks.player
    assert sum(sum(cities.values()) for cities in state.cubes.values()) == 18
    assert (len(position.decks.infection), len(deck), state.stations) == (39, 50, ["atlanta"])
    assert [deck[at : at + 10].count(EPIDEMIC) for at in range(0, 50, 10)] == [1] * 5
    largest = max(
        (card for one in state.players for card in one.hand if card in CITIES), key=lambda c: CITIES[c].population
    )
    assert (state.turn, state.active) == (1, state.holder(largest))

    game = Scenario(player(), player(hand="paris essen milan london madrid"), turn=25, cured=["red", "black", "yellow"])
    del game.position.decks.player[2:]
    game.play("end")
    assert (game.state.turn, game.state.ending) == (26, "")
    last = game.position
    assert game.play("end", by="Ben").state.ending == "cards"
    game.position = last
    assert game.play("cure", by="Ben").state.ending == "won"


def test_a_tie_for_the_first_turn_goes_to_the_earlier_seat():
    assert largest_city(Scenario(player(hand="lima"), player(hand="chicago")).state) == "lima"
    assert largest_city(Scenario(player(hand="chicago"), player(hand="lima")).state) == "chicago"


def test_2_a_chain():
    game = Scenario(cubes={"algiers": 3, "cairo": 3}, infect=f"algiers {FAR}").play("end")
    ones = dict.fromkeys(["madrid", "paris", "baghdad", "riyadh", "khartoum"], 1)
    assert (game.outbreaks, game.cubes("black")) == (2, {"algiers": 3, "cairo": 3, "istanbul": 2, **ones})


@pytest.mark.parametrize(("second", "outbreaks", "each"), [(FAR, 3, 1), ("washington", 6, 2)])
def test_3_a_loop(second, outbreaks, each):
    full = {"atlanta": 3, "washington": 3, "miami": 3}
    game = Scenario(cubes={city: {"blue": 3} for city in full}, infect=f"atlanta {second}").play("end")
    around = dict.fromkeys(["chicago", "montreal", "new-york", "mexico-city", "bogota"], each)
    assert (game.outbreaks, game.cubes("blue")) == (outbreaks, full | around)


def test_4_colours_count_apart():
    game = Scenario(cubes={"madrid": {"black": 3}}, infect=f"madrid {FAR}").play("end")
    assert (game.state.cubes_in("madrid"), game.outbreaks) == ({"blue": 1, "black": 3}, 0)


@pytest.mark.parametrize("before", range(4))
def test_5_an_epidemic(before):
    game = Scenario(cubes={"lima": before} if before else {}, draw="epidemic", bottom="lima", quiet_night=True).play(
        "end"
    )
    around = dict.fromkeys(["bogota", "mexico-city", "santiago"], 1) if before else {}
    assert (game.cubes("yellow"), game.outbreaks) == ({"lima": 3, **around}, int(before > 0))


def test_6_two_epidemics():
    def drawn(hand=""):
        return Scenario(player(), player(hand=hand), draw="epidemic epidemic", bottom="osaka lagos", epidemics=1).play(
            "end"
        )

    game = drawn()
    assert (game.state.infection_rate, game.cubes("red")) == (3, {"osaka": 3, "tokyo": 1, "taipei": 1})
    assert [fact["city"] for fact in game.log_events if fact["kind"] == "infection"][:2] == ["osaka", "lagos"]
    game = drawn("resilient-population").play("carry on", by="Ben")
    assert (game.awaited, game.state.infection_discards) == ({"Ben": "pause"}, ["osaka"])
    assert game.play("event resilient population osaka", by="Ben").cubes("red") == {"osaka": 3}


def test_7_the_quarantine_specialist():
    her = player("paris", role="quarantine")
    game = Scenario(her, cubes={"istanbul": 3}, infect=f"istanbul {FAR}").play("end")
    around = dict.fromkeys(["st-petersburg", "moscow", "baghdad", "cairo"], 1)
    assert (game.outbreaks, game.cubes("black")) == (1, {"istanbul": 3, **around})
    assert "the Quarantine Specialist protected Algiers and Milan" in " ".join(game.account)
    assert Scenario(her, draw="epidemic", bottom="essen", quiet_night=True).play("end").cubes("blue") == {}


@pytest.mark.parametrize(("role", "cured", "left"), [("", [], {"tokyo": 2}), ("medic", [], {}), ("", ["red"], {})])
def test_8_treating(role, cured, left):
    assert Scenario(player("tokyo", role=role), cubes={"tokyo": 3}, cured=cured).play("treat").cubes("red") == left


def test_9_the_medic():
    game = Scenario(
        player(hand="airlift"), player(role="medic"), cubes={"tokyo": 2}, cured=["red"], draw="epidemic", bottom="seoul"
    )
    game.play("event airlift Ben tokyo")
    assert (game.cubes("red"), game.state.eradicated, game.state.actions) == ({}, ["red"], 4)
    game.play("end")
    assert (game.cubes("red"), game.state.epidemics, game.state.infection_discards[0]) == ({}, 1, "seoul")
    game = Scenario(
        player(hand="paris essen milan london madrid"),
        player("chicago", role="medic"),
        cubes={"chicago": 2, "paris": 1},
    )
    assert game.play("cure").cubes("blue") == {"paris": 1}


def test_10_the_scientist_cures_and_eradicates():
    hand, done = "lima bogota miami lagos", {"cured": ["red"], "eradicated": ["red"]}
    Scenario(player(hand=hand), **done).refuses("cure", "takes 5 City cards of its colour, and you hold 4 yellow")
    game = Scenario(player(hand=hand, role="scientist"), **done).play("cure")
    assert (game.state.eradicated, game.hand()) == (["red", "yellow"], [])


def test_11_sharing_with_the_researcher():
    game = Scenario(
        player("cairo", "paris essen milan london madrid tokyo osaka"), player("cairo", "lima", "researcher")
    )
    game.refuses("give paris to Ben", "Only the Researcher").play("take lima")
    assert game.awaited == {"Ana": "discard"}
    game.play("discard osaka")
    assert (game.awaited, game.state.actions, "lima" in game.hand()) == ({"Ana": "turn"}, 3, True)


def test_12_the_hand_limit_comes_before_one_infection():
    game = Scenario(player(hand="paris essen milan london madrid tokyo osaka"), draw="lima lagos").play("end")
    assert (game.awaited, game.state.infection_discards) == ({"Ana": "discard"}, [])
    game.play("discard lima; discard lagos")
    assert (len(game.state.infection_discards), game.awaited, game.state.actions) == (2, {"Ben": "turn"}, 4)


def test_13_the_timing_of_events():
    ben = player(hand="one-quiet-night resilient-population")
    game = Scenario(player(), ben, draw="airlift epidemic", bottom="lima").play("go chicago; go atlanta")
    assert game.play("event one quiet night", by="Ben").state.actions == 2
    game.play("end").refuses("event airlift Ana lima", "must wait until this epidemic is over")
    game.play("carry on", by="Ben")
    assert (game.awaited, game.state.infection_discards) == ({"Ben": "turn"}, [])
    assert len(game.play("end", by="Ben").state.infection_discards) == 2


def test_14_the_dispatcher_pays_from_his_own_hand():
    def game(card):
        return Scenario(player(hand=card, role="dispatcher"), player("lagos", role="operations"), stations=["lagos"])

    assert len(game("lagos").offered("dispatch operations charter")) == 47
    assert game("lagos").play("dispatch Ben charter lima").city("Ben") == "lima"
    assert game("tokyo").offered("dispatch operations direct") == ["tokyo"]
    game("tokyo").refuses("dispatch Ben to lima", "needs the Lima or Lagos card").refuses(
        "special lima", "Only the Operations"
    )


def test_15_the_seventh_station_is_one_of_the_six():
    six = ["atlanta", "paris", "cairo", "tokyo", "lagos", "delhi"]
    game = Scenario(player(hand="government-grant"), stations=list(six))
    game.refuses("event government grant lima", "Move which one").play("event government grant lima from paris")
    assert sorted(game.state.stations) == sorted({*six, "lima"} - {"paris"})
    Scenario(player(hand="government-grant")).refuses("event grant lima from atlanta", "only once all 6")


def test_16_the_contingency_planner():
    hand = "paris essen milan london madrid tokyo osaka"
    game = Scenario(player(hand=hand, role="planner"), player_discards=["airlift", "forecast"]).play("store airlift")
    assert (game.awaited, len(game.hand())) == ({"Ana": "turn"}, 7)
    game.refuses("store forecast", "only one Event").play("event airlift me lima")
    assert (game.city(), game.state.stored, game.state.player_discards) == ("lima", "", ["forecast"])


def test_17_losing():
    blue = dict.fromkeys(["atlanta", "chicago", "montreal", "new-york", "washington", "london", "madrid"], 3) | {
        "milan": 2
    }
    assert Scenario(cubes=blue, infect=f"paris {FAR}").play("end").state.ending == ""
    assert Scenario(cubes=blue, infect="paris essen").play("end").state.ending == "cubes"
    game = Scenario(cubes={"algiers": 3, "cairo": 3}, infect="algiers", outbreaks=7).play("end")
    assert (game.state.ending, game.outbreaks, game.cubes("black")) == ("outbreaks", 8, {"algiers": 3, "cairo": 3})
