"""Iberia's actions, and what each role adds to them."""

import pytest

from games.pandemic.iberia.board import SOLID_LINKS
from tests.support.iberia import Scenario, player

RED = "burgos leon soria gijon bilbao"


def test_a_carriage_follows_solid_and_dashed_links():
    game = Scenario(player("girona")).refuses("carriage madrid", "Andorra or Barcelona").refuses("go girona", "already")
    assert game.play("carriage barcelona; carriage palma").city() == "palma"
    assert game.state.actions == 2


def test_a_train_runs_any_distance_on_unbroken_rails():
    game = Scenario(player("madrid"), rails="madrid/zaragoza zaragoza/barcelona barcelona/girona vigo/porto")
    assert game.offered("train") == ["barcelona", "girona", "zaragoza"]
    game.refuses("train vigo", "but not Vigo").refuses("train girona with Ben", "Only the Railwayman")
    assert game.play("go girona").spelt == "train girona"


def test_go_never_spends_a_card():
    Scenario(player("lisboa", "porto")).refuses("go vigo", 'or "ship vigo porto"')
    assert Scenario(player("lisboa", role="sailor")).play("go palma").spelt == "ship palma"


def test_a_ship_asks_which_card_only_when_there_is_a_choice():
    game = Scenario(player("lisboa", "porto braga soria"))
    game.refuses("ship vigo", "Add Braga or Porto").refuses("ship vigo soria", "costs a blue")
    assert game.play("ship vigo with braga; ship gijon").hand() == ["porto"]
    Scenario(player("madrid", "porto")).refuses("ship vigo", "Madrid is not a port")


def test_the_sailor_sails_free_with_one_passenger_from_his_city():
    game = Scenario(player("vigo", "soria", "sailor"), player("vigo"), player("porto"), player("vigo"))
    game.refuses("ship palma with Cy", "Cy is not in Vigo").refuses("ship palma Ben Di", "not the")
    game.play("ship palma with Ben")
    assert (game.hand(), game.city("Ben"), game.city("Di")) == (["soria"], "palma", "vigo")


def test_railroads_are_one_to_a_link_and_twenty_in_all():
    game = Scenario(player("madrid"), rails="madrid/toledo")
    game.refuses("railroad toledo", "already has").refuses("railroad vigo", "none to Vigo")
    game.refuses("railroad zaragoza barcelona", "Only the Railwayman")
    nineteen = " ".join("/".join(ends) for ends in sorted(SOLID_LINKS)[:19])
    game = Scenario(player("madrid", role="railwayman"), rails=nineteen).refuses("railroad toledo caceres", "All 20")
    game.play("railroad toledo").refuses("railroad cuenca", "All 20")


def test_the_railwayman_has_a_new_double_each_turn_and_cannot_double_back():
    game = Scenario(player("madrid", role="railwayman"))
    assert "madrid" not in game.offered("railroad toledo")
    game.play("railroad cuenca; railroad toledo caceres; end").play("end", by="Ben")
    assert len(game.play("railroad zaragoza soria").state.railroads) == 5


def test_a_hospital_costs_its_city_card_and_moves_if_built_again():
    game = Scenario(player("madrid", "madrid valladolid")).play("hospital").refuses("hospital", "already in Madrid")
    game.play("go valladolid; build hospital")
    Scenario(player("burgos", "leon")).refuses("hospital", "costs the Burgos card")
    assert (game.state.hospitals, game.hand()) == ({"red": "valladolid"}, [])


def test_treating_removes_one_cube_even_after_research():
    game = Scenario(cubes={"gijon": {"red": 3, "blue": 1}}, researched=["red"]).refuses("treat", "Blue or Red")
    game.refuses("treat black", "no black cube").play("treat typhus; treat blue; treat")
    assert game.state.cubes_in("gijon") == {"red": 1}
    Scenario(cubes={"leon": 1}).refuses("treat", "Gijón has no cubes")


def test_the_doctors_second_cube_is_optional_and_may_be_from_his_own_city():
    def doctor():
        return Scenario(player("madrid", role="doctor"), cubes={"madrid": {"red": 2, "blue": 1}, "burgos": 1})

    assert doctor().play("treat red").state.cubes_in("madrid") == {"red": 1, "blue": 1}
    assert doctor().play("treat red blue").state.cubes_in("madrid") == {"red": 1}
    assert doctor().offered("treat blue") == ["done", "burgos", "madrid"]
    Scenario(player("madrid", role="doctor"), cubes={"burgos": 1}).refuses("treat burgos", "Madrid has no cubes")


@pytest.mark.parametrize("move", ["give", "give Ben", "give madrid to Ben", "give Ben madrid", "give p2"])
def test_giving_the_card_of_the_city(move):
    game = Scenario(player("madrid", "madrid soria"), player("madrid")).refuses("give soria to Ben", "Only the card")
    assert (game.play(move).hand("Ben"), game.state.actions) == (["madrid"], 3)


def test_sharing_needs_both_players_in_the_city_but_the_politician_gives_from_afar():
    Scenario(player("madrid", "madrid", "sailor"), player("vigo")).refuses("give Ben", "both be in Madrid")
    game = Scenario(player("madrid", "madrid", "politician"), player("vigo")).play("give Ben")
    assert game.refuses("take", "both be in Madrid").hand("Ben") == ["madrid"]


def test_a_receiver_over_the_limit_discards_before_play_goes_on():
    game = Scenario(player("madrid", "madrid"), player("madrid", f"{RED} vigo porto")).play("give Ben")
    assert game.awaited == {"Ben": "discard"}
    game.refuses("go toledo", "waiting for Ben to discard").refuses("discard vigo porto", "only down to 7", by="Ben")
    assert game.play("discard vigo", by="Ben").awaited == {"Ana": "turn"}
    game.refuses("discard porto", "not your turn", by="Ben")


def test_research_needs_five_cards_at_the_hospital_of_their_colour():
    Scenario(player("madrid", RED)).refuses("research", "not built yet")
    Scenario(player("madrid", RED), hospitals={"red": "leon"}).refuses("research", "is in León")
    Scenario(player("vigo", RED), hospitals={"blue": "vigo"}).refuses("research", "5 blue City cards, and you hold 0")
    Scenario(player("leon", RED), hospitals={"red": "leon"}, researched=["red"]).refuses("research", "already")
    game = Scenario(player("leon", f"{RED} vigo"), hospitals={"red": "leon"}).play("research")
    assert (game.state.researched, game.hand()) == (["red"], ["vigo"])


@pytest.mark.parametrize("move", ["research keep madrid", f"research {RED}", "research typhus, keeping Madrid"])
def test_research_with_a_spare_card(move):
    game = Scenario(player("leon", f"{RED} madrid"), hospitals={"red": "leon"}).refuses("research", "Keep which")
    assert game.refuses("research leon leon", "already").play(move).hand() == ["madrid"]


def test_the_fourth_research_wins_at_once():
    game = Scenario(player("leon", RED), hospitals={"red": "leon"}, researched=["blue", "black", "yellow"])
    assert (game.play("research").state.ending, game.awaited, game.hand()) == ("won", {}, [])
    game.refuses("end", "game is over")


def test_the_agronomist_places_three_or_two_or_one_for_no_card():
    game = Scenario(player("madrid", "soria burgos", "agronomist"))
    game.play("purify 9 soria; purify 10 with burgos 2; irrigate 22").refuses("irrigate 1", "does not touch Madrid")
    assert (game.state.tokens, game.state.actions) == ({"9": 3, "10": 2, "22": 1}, 1)
    Scenario().refuses("irrigate 2", "Only the Agronomist")


def test_any_city_card_purifies_for_the_scientist_but_no_event_does():
    game = Scenario(player("vigo", "jaen new-rails", "scientist")).refuses("purify 1 new rails", "is not")
    assert game.play("purify 1").state.tokens == {"1": 2}


def test_the_politician_swaps_when_either_card_is_his_city():
    game = Scenario(player("madrid", "madrid vigo new-rails", "politician"), player_discards=["soria", "good-season"])
    game.refuses("swap vigo for soria", "must be Madrid").refuses("swap madrid good season", "not a City card")
    assert game.play("swap madrid for soria").hand() == ["new-rails", "soria", "vigo"]
    game.refuses("swap new rails for madrid", "Only City cards").play("swap vigo for madrid")
    assert sorted(game.state.player_discards) == ["good-season", "vigo"]


def test_the_scientist_reorders_the_top_three_cards():
    game = Scenario(player(role="scientist"), draw="epidemic vigo epidemic").play("peek")
    assert game.last.revealed
    game.refuses("end", "First put").play("order vigo epidemic")
    assert (game.position.decks.player[:3], game.spelt) == (["vigo", "epidemic", "epidemic"], "order 2 1 3")
    assert (game.state.actions, game.awaited) == (3, {"Ana": "turn"})


def test_the_scientist_sees_what_is_left_of_a_short_deck():
    game = Scenario(player(role="scientist"), draw="vigo soria")
    del game.position.decks.player[2:]
    assert game.play("peek; order 2").position.decks.player == ["soria", "vigo"]
    assert game.play("end").state.peeked == 0
    game.play("end", by="Ben")
    assert game.state.ending == "cards"


def test_a_fifth_action_and_a_move_out_of_turn_are_refused():
    game = Scenario(player("madrid")).refuses("go leon", "not your turn. We are waiting for Ana", by="Ben")
    game.play("go toledo; go madrid; go toledo; go madrid").refuses("go toledo", "no actions left")
    assert (game.offered(), game.hand()) == (["end"], [])
