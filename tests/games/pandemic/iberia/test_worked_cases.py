"""The worked cases of the reference rulings, by their numbers there."""

import pytest

from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.setup import first_player
from games.pandemic.state import Ask, Asked
from tests.support.iberia import Scenario, card_by_card, infected, influx, player, turn_a_card

ASK = {"tokens": "ask"}


def test_1_a_chain_of_two_outbreaks():
    game = infected("cuenca", cubes={"cuenca": 3, "valencia": 3})
    assert game.state.outbreaks == 2
    ones = dict.fromkeys(["madrid", "teruel", "tarragona", "alicante", "palma"], 1)
    assert game.cubes("yellow") == {"cuenca": 3, "valencia": 3, "albacete": 2, **ones}


def test_2_purifying_takes_a_colour_from_the_regions_border():
    game = Scenario(player("barcelona", "bilbao sevilla"))
    game.refuses("purify 12 with bilbao", "costs a yellow City card").refuses("purify 19 with bilbao", "yellow")
    for region in (12, 13, 19):
        game.refuses(f"purify {region} with sevilla", "which Sevilla is not")
    assert game.play("purify 13 with bilbao").state.tokens == {"13": 2}
    assert game.hand() == ["sevilla"]


@pytest.mark.parametrize("region", ["6", "10", "11", "12", "13", "17"])
def test_3_a_researched_colour_purifies_any_bordering_region(region):
    game = Scenario(player("zaragoza", "sevilla"), researched=["black"])
    assert game.offered("purify") == ["6", "10", "11", "12", "13", "17"]
    assert game.play(f"purify {region} with sevilla").state.tokens == {region: 2}


def test_4_a_token_stops_an_outbreak():
    game = infected("albufeira", cubes={"albufeira": 3}, tokens={"25": 1})
    assert (game.state.tokens, game.cubes("blue"), game.state.outbreaks) == ({}, {"albufeira": 3}, 0)


@pytest.mark.parametrize(("region", "left"), [("23", {"23": 1, "24": 1}), ("24", {"23": 2})])
def test_5_the_active_player_picks_the_region(region, left):
    game = infected("albacete", tokens={"23": 2, "24": 1}, preferences=ASK)
    assert game.awaited == {"Ana": "absorb"}
    assert game.offered() == ["absorb albacete 23", "absorb albacete 24"]
    game.play(f"absorb {region}")
    assert (game.state.tokens, game.cubes("yellow")) == (left, {})


@pytest.mark.parametrize(
    ("cubes", "tokens", "then", "outbreaks"), [(0, 2, 1, 0), (1, 1, 3, 0), (3, 3, 3, 0), (1, 0, 3, 1), (2, 1, 3, 1)]
)
def test_6_an_epidemic_sends_its_cubes_one_at_a_time(cubes, tokens, then, outbreaks):
    start = {"cubes": {"sevilla": cubes} if cubes else {}, "tokens": {"32": tokens} if tokens else {}}
    game = turn_a_card(card_by_card(draw="epidemic", bottom="sevilla", **start))
    spread = dict.fromkeys(["huelva", "cadiz", "malaga", "cordoba"], 1) if outbreaks else {}
    assert game.cubes("black") == {"sevilla": then, **spread}
    assert (game.state.outbreaks, game.state.tokens) == (outbreaks, {})


def test_7_a_token_stops_a_spreading_cube():
    game = infected("girona", cubes={"girona": 3}, tokens={"19": 1})
    assert (game.state.outbreaks, game.cubes("yellow"), game.state.tokens) == (1, {"girona": 3, "andorra": 1}, {})


@pytest.mark.parametrize(("saved", "hit"), [("madrid", "ciudad-real"), ("ciudad real", "madrid")])
def test_8_the_active_player_picks_who_gets_a_shared_token(saved, hit):
    game = infected("toledo", cubes={"toledo": 3}, tokens={"23": 1}, preferences=ASK).play(f"absorb {saved}")
    assert (game.state.outbreaks, game.state.tokens) == (1, {})
    assert game.cubes("black") == {"toledo": 3, "caceres": 1, hit: 1}


def test_9_a_city_breaks_out_once_for_each_card():
    game = turn_a_card(infected("palma valencia", cubes={"palma": 3, "valencia": 3}))
    assert game.state.outbreaks == 4
    twos = dict.fromkeys(["barcelona", "tarragona", "cuenca", "albacete", "alicante"], 2)
    assert game.cubes("yellow") == {"palma": 3, "valencia": 3, **twos}


def test_10_colours_count_apart():
    game = infected("madrid", cubes={"madrid": {"yellow": 3}})
    assert (game.state.cubes_in("madrid"), game.state.outbreaks) == ({"red": 1, "yellow": 3}, 0)


def test_11_the_nurse_stops_an_epidemic_and_spends_no_token():
    board = {"prevention": "25", "cubes": {"huelva": 3}, "tokens": {"26": 1}, "infection_discards": ["vigo"]}
    game = turn_a_card(card_by_card(player("lisboa", role="nurse"), draw="epidemic", bottom="huelva", **board))
    state = game.state
    assert (game.cubes("black"), state.tokens, state.outbreaks, state.epidemics) == ({"huelva": 3}, {"26": 1}, 0, 1)
    assert (sorted(game.position.decks.infection[:2]), state.infection_discards) == (["huelva", "vigo"], [])


def test_11_the_nurse_picks_a_region_after_moving():
    game = Scenario(player("lisboa", role="nurse"), prevention="25").play("carriage porto")
    assert game.offered() == ["prevent 7", "prevent 14", "prevent 15"]
    game.refuses("prevent 25", "does not touch Porto").refuses("carriage vigo", "First place the prevention token")


def test_12_a_ship_costs_the_destinations_colour():
    game = Scenario(player("lisboa", "porto")).refuses("ship malaga", "costs a black City card").play("ship vigo")
    assert (game.city(), game.hand(), game.state.player_discards) == ("vigo", [], ["porto"])
    Scenario(player("lisboa", role="sailor")).refuses("ship bilbao", "Bilbao is not a port")


def test_13_the_railwayman():
    game = Scenario(player("barcelona", role="railwayman"), player("barcelona")).play("railroad zaragoza madrid")
    assert (game.state.railroads_left, game.state.actions) == (18, 3)
    game.refuses("railroad tarragona valencia", "only once a turn").refuses("railroad palma", "dashed")
    game.play("train madrid with Ben")
    assert (game.city(), game.city("Ben"), game.state.actions) == ("madrid", "madrid", 2)


def test_14_the_rural_doctor():
    game = Scenario(player("albufeira", role="doctor"), cubes={"albufeira": 1, "evora": 1, "sevilla": 1})
    game.refuses("treat sevilla", "shares a region").play("treat evora")
    assert (game.cubes("blue"), game.cubes("black"), game.state.actions) == ({}, {"sevilla": 1}, 3)


def test_15_a_short_supply_of_tokens():
    game = Scenario(player("madrid", "soria burgos", "agronomist"), tokens={"1": 12}).play("purify 9 with soria")
    assert game.state.tokens == {"1": 12, "9": 2}
    game.refuses("purify 9 with burgos", "All 14").refuses("irrigate 9", "All 14")


def test_16_the_hand_limit_comes_after_the_epidemic_and_before_infection():
    hand = "vigo porto lisboa braga evora leon soria"
    game = Scenario(player(hand=hand), draw="jaen epidemic", bottom="palma", epidemics=2).play("end")
    assert (game.awaited, game.cubes("yellow")) == ({"Ana": "discard"}, {"palma": 3})
    assert not [fact for fact in game.log_events if fact["kind"] == "infection"]
    game.play("discard jaen")
    assert len([fact for fact in game.log_events if fact["kind"] == "infection"]) == 3


def every_blue_cube():
    return {city: {"blue": 3} for city in [city.id for city in CITIES.values() if city.colour == "red"][:8]}


def test_17_a_cube_that_cannot_be_placed_loses():
    assert infected("vigo", cubes=every_blue_cube()).state.ending == "cubes"


@pytest.mark.parametrize("region", ["1", "7", "8"])
def test_17_unless_a_token_stops_it(region):
    assert infected("vigo", cubes=every_blue_cube(), tokens={region: 1}).state.ending == ""


def test_17_the_eighth_outbreak_loses_before_any_cube_spreads():
    game = infected("girona", cubes={"girona": 3}, tokens={"19": 1}, outbreaks=7)
    assert (game.state.ending, game.cubes("yellow"), game.state.tokens) == ("outbreaks", {"girona": 3}, {"19": 1})


def test_18_the_oldest_city_goes_first_wherever_its_pawn_starts():
    asks = [Ask(Asked.START, seat, 0) for seat in (0, 1)]
    game = Scenario(player("", "huelva madrid"), player("", "lisboa bilbao"), turn=0, asks=asks)
    game.state.active = first_player(game.state)
    game.play("start huelva").play("start bilbao", by="Ben")
    assert game.awaited == {"Ben": "turn"}


def test_19_cholera_reaches_empty_cities_two_links_away():
    game = infected("albufeira", cubes={"albufeira": 3, "coimbra": 1, "sevilla": 1}, historical=["blue"])
    assert game.state.outbreaks == 1
    assert game.cubes("blue") == {"albufeira": 3, "coimbra": 1, "lisboa": 1, "huelva": 1, "porto": 1, "evora": 1}


def test_20_yellow_fever_spreads_to_the_linked_ports():
    game = infected("alicante", historical=["yellow"])
    assert game.cubes("yellow") == {"alicante": 1, "valencia": 1, "cartagena": 1}


def test_20_malaria_starts_with_two_cubes():
    assert infected("jaen", historical=["black"]).cubes("black") == {"jaen": 2}


def test_20_clearing_three_cubes_of_typhus_costs_five_actions():
    game = Scenario(player("soria"), cubes={"soria": 3}, historical=["red"], actions=5)
    assert [game.play("treat").state.actions for _ in range(3)] == [3, 1, 0]
    assert game.cubes("red") == {}


@pytest.mark.parametrize(("rails", "end"), [("", "valladolid"), ("burgos/valladolid valladolid/madrid", "madrid")])
def test_21_the_nearest_patient_moves(rails, end):
    game = influx(cubes={"burgos": 1, "gijon": 1}, rails=rails)
    assert game.cubes("red") == {end: 1, "gijon": 1}


def test_22_a_fourth_patient_overruns_the_hospital():
    game = influx(cubes={"madrid": 3, "valladolid": 1})
    assert (game.awaited, game.state.outbreaks, game.state.cubes_left("red")) == ({"Ana": "flee"}, 1, 20)
    game.play("flee 2 to toledo and 2 to cuenca")
    assert (game.cubes("red"), game.state.outbreaks) == ({"toledo": 2, "cuenca": 2}, 1)
