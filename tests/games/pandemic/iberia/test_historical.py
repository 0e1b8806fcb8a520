"""The Historical Diseases, and the options for both challenges."""

from random import Random

import pytest

from games.chance import Shuffler
from games.options import read_options, with_defaults
from tests.support.iberia import CHALLENGES, IBERIA, Scenario, card_by_card, infected, player, turn_a_card

ALL = ["black", "red", "blue", "yellow"]


def epidemic(city, **details):
    return turn_a_card(card_by_card(draw="epidemic", bottom=city, historical=ALL, **details))


def test_the_challenges_leave_the_set_up_as_it_is():
    plain = {key: value for key, value in with_defaults(IBERIA.options, {}).items() if key not in CHALLENGES}
    easy, hard = (
        IBERIA.set_up(3, options, Shuffler(Random(1))).position
        for options in (plain, plain | dict.fromkeys(CHALLENGES, "on"))
    )
    assert (easy.decks, easy.state.cubes, easy.state.players) == (hard.decks, hard.state.cubes, hard.state.players)
    assert (easy.state.patients, easy.state.historical, easy.state.tokens_left) == (False, [], 14)
    assert (hard.state.patients, hard.state.historical, hard.state.tokens_left) == (True, ALL, 6)


def test_the_options_fit_the_lobbys_menu():
    assert sum(len(option.values) - 1 for option in IBERIA.options) < 25
    assert all(len(meaning) < 100 for option in IBERIA.options for meaning in option.values.values())


@pytest.mark.parametrize(
    "typed",
    [
        "patients=on, yellow-fever=on",
        "patients=on yellow_fever=on",
        "patients=on yellow-fever=on",
        "yellow fever=on, patients=on",
        "yellow-fever=on patients=yes",
        "Influx of Patients: on; Yellow Fever: on",
    ],
)
def test_the_options_can_be_typed(typed):
    assert read_options(IBERIA.options, [typed]) == {"patients": "on", "yellow-fever": "on"}


def test_a_disease_that_is_off_is_ordinary():
    assert infected("jaen", historical=["red", "blue", "yellow"]).cubes("black") == {"jaen": 1}


def test_malaria_doubles_only_where_there_is_no_black():
    assert infected("jaen", cubes={"jaen": 1}, historical=ALL).cubes("black") == {"jaen": 2}
    game = infected("jaen", cubes={"jaen": {"red": 1}}, historical=ALL)
    assert game.account[-1] == "Infection in Jaén: now 2 black; Malaria sent 2 cubes."


def test_malaria_doubles_an_outbreaks_cubes():
    game = infected("sevilla", cubes={"sevilla": 3, "cadiz": 1, "huelva": 2}, historical=ALL)
    assert game.cubes("black") == {"sevilla": 3, "cadiz": 2, "huelva": 3, "malaga": 2, "cordoba": 2}


def test_a_token_stops_one_of_malarias_two_cubes_and_the_nurse_both():
    assert infected("sevilla", tokens={"32": 1}, historical=ALL).cubes("black") == {"sevilla": 1}
    assert infected("sevilla", prevention="32", historical=ALL).cubes("black") == {}


@pytest.mark.parametrize("tokens", [0, 1, 2])
def test_an_epidemic_of_malaria_sends_three_cubes(tokens):
    game = epidemic("sevilla", tokens={"32": tokens} if tokens else {})
    assert (game.cubes("black"), game.state.outbreaks) == ({"sevilla": 3 - tokens}, 0)


def test_malarias_second_cube_can_empty_the_supply():
    piles = zip(["vigo", "porto", "braga", "lisboa", "evora", "leon", "soria", "burgos"], [2, *[3] * 7], strict=True)
    assert infected("jaen", cubes={city: {"black": n} for city, n in piles}, historical=ALL).state.ending == "cubes"


def test_typhus_is_refused_with_one_action_left():
    game = Scenario(player("soria"), cubes={"soria": 2}, historical=ALL, actions=1)
    game.refuses("treat", "costs 2 actions").refuses("treat red", "costs 2 actions")
    assert "treat" not in game.offered()


def test_typhus_leaves_other_colours_at_one_action():
    game = Scenario(player("soria"), cubes={"soria": {"red": 2, "blue": 2}}, historical=ALL, actions=1)
    assert game.play("treat").state.cubes_in("soria") == {"red": 2, "blue": 1}


def test_a_player_is_told_what_typhus_costs():
    game = Scenario(player("soria"), cubes={"soria": 2}, historical=ALL)
    (decision,) = IBERIA.decisions(game.position, game.names)
    assert decision.detail.endswith("4 actions. Typhus: treating a red cube here costs 2 actions.")


@pytest.mark.parametrize(
    ("move", "cost"), [("red red", 2), ("red burgos", 2), ("blue burgos", 1), ("blue red", 1), ("red blue", 1)]
)
def test_the_doctors_second_cube_of_typhus_is_free(move, cost):
    cubes = {"soria": {"red": 3, "blue": 1}, "burgos": 3}
    game = Scenario(player("soria", role="doctor"), cubes=cubes, historical=ALL).play(f"treat {move}")
    assert game.state.actions == 4 - cost


def test_events_remove_typhus_for_nothing():
    game = Scenario(player("soria", "overseas-migration"), cubes={"soria": 3}, historical=ALL)
    assert (game.play("event overseas soria soria").cubes("red"), game.state.actions) == ({"soria": 1}, 4)


def test_a_token_stops_choleras_extra_cube():
    game = infected("albufeira", cubes={"albufeira": 3}, tokens={"32": 1}, historical=ALL)
    assert set(game.cubes("blue")) == {"albufeira", "lisboa", "huelva", "porto", "evora", "coimbra"}
    assert game.account[-1].startswith("Cholera spread two links from Albufeira: now 1 blue in Coimbra, ")


def test_cholera_spreads_before_the_next_outbreak():
    game = infected("albufeira", cubes={"albufeira": 3, "lisboa": 3}, historical=ALL)
    assert (game.state.outbreaks, game.cubes("blue")["porto"]) == (2, 2)


def test_the_order_of_outbreaks_is_the_players_where_a_disease_makes_it_matter():
    cubes = {"cuenca": 3, "albacete": 3, "valencia": 3, "cartagena": 2}
    game = infected("cuenca", cubes=cubes, historical=ALL, preferences={"tokens": "ask"})
    assert (game.awaited, game.offered("outbreak")) == ({"Ana": "outbreak"}, ["albacete", "valencia"])


def test_yellow_fever_does_not_spread_from_inland_or_from_a_cube_that_was_stopped():
    assert infected("cuenca", historical=ALL).cubes("yellow") == {"cuenca": 1}
    assert infected("barcelona", tokens={"19": 1}, historical=ALL).cubes("yellow") == {}


def test_an_epidemic_of_yellow_fever_spreads_once():
    game = epidemic("alicante")
    assert game.cubes("yellow") == {"alicante": 3, "valencia": 1, "cartagena": 1}
    assert game.account[-1] == "Yellow Fever spread by sea from Alicante: now 1 yellow in Cartagena and Valencia."


def test_yellow_fever_spreads_from_an_outbreaks_cubes():
    game = infected("cuenca", cubes={"cuenca": 3}, historical=ALL)
    assert {"tarragona", "alicante", "palma"} < set(game.cubes("yellow"))
    assert "cartagena" not in game.cubes("yellow")


def test_yellow_fevers_extra_cube_causes_an_outbreak_that_spreads_afresh():
    game = infected("alicante", cubes={"valencia": 3}, historical=ALL)
    assert game.state.outbreaks == 1
    assert (game.cubes("yellow")["cartagena"], game.cubes("yellow")["barcelona"]) == (2, 2)
