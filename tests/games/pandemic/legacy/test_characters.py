"""The box's own scars, upgrades, mutations and Events."""

from games.pandemic.state import Asked
from tests.support.legacy import LEGACY, Month, Scenario, player

BLUE = "chicago essen london madrid milan"


def with_sticker(word, *players, kind="upgrades", **details):
    return Scenario(*players, marks={kind: {players[0].role or "generalist": (word,)}}, **details)


def scarred(word, *players, **details):
    return with_sticker(word, *players, kind="scars", **details)


def test_forgetful_lowers_the_hand_limit():
    game = scarred("forgetful", player(hand=BLUE)).play("end")
    assert LEGACY.decisions(game.position, game.names)[0].task == "discard down to 6 cards"
    assert game.play("discard essen").awaited == {"Ben": Asked.TURN}


def test_doubting_needs_a_sixth_card():
    scarred("doubting", player(hand=BLUE)).refuses("cure", "takes 6 City cards")


def test_shaken_pays_twice_to_treat_three_cubes_and_is_refused_if_it_cannot():
    game = scarred("shaken", player(), cubes={"atlanta": 3})
    assert (game.play("treat").state.actions, game.play("treat").state.actions) == (2, 1)
    tired = scarred("shaken", player(), cubes={"atlanta": 3}, actions=1).refuses("treat", "costs you 2 actions")
    assert "treat" not in tired.offered()


def test_grounded_pays_twice_for_flights_even_as_the_dispatcher_of_another():
    game = scarred("grounded", player("atlanta", "paris lima", "dispatcher"), actions=3)
    assert game.play("dispatch Ben direct paris").state.actions == 1
    game.refuses("direct lima", "costs you 2 actions")


def test_withdrawn_pays_twice_to_share_only_on_its_own_turn():
    game = scarred("withdrawn", player(hand="atlanta"), player()).play("give Ben")
    assert game.state.actions == 2
    assert game.play("end").play("give atlanta to Ana", by="Ben").state.actions == 3


def test_a_pilot_keeps_the_card_of_a_direct_flight_but_not_of_a_charter():
    game = with_sticker("pilot", player(hand="paris"))
    assert (game.play("direct paris").hand(), game.play("charter lima").hand()) == (["paris"], [])


def test_a_courier_shares_once_a_turn_for_nothing_even_with_no_actions_left():
    game = with_sticker("courier", player(), player(hand="paris lima"), actions=0)
    assert game.offered() == ["take", "end"]
    assert game.play("take paris").refuses("take lima", "no actions left").hand() == ["paris"]


def test_a_surveyor_builds_once_a_game_for_no_card_and_chooses_when():
    game = with_sticker("surveyor", player("miami", "miami"), actions=5)
    assert game.offered("build") == ["free", "spend"]
    game.play("build spend; drive bogota; build; drive lima").refuses("build", "costs the Lima card")
    assert game.state.stations == ["atlanta", "miami", "bogota"]


def test_only_the_lookout_sees_the_top_cards_and_never_a_forecasts_order():
    marks = {"upgrades": {"researcher": ("lookout",)}}
    game = Scenario(player(hand="forecast"), marks=marks, infect="lima paris tokyo osaka").play("end")
    assert [LEGACY.view(game.position, seat).seen for seat in (None, 0, 1)] == [(), (), ("tokyo", "osaka")]
    assert game.last.revealed
    assert LEGACY.view(game.play("event forecast; order 6 5 4 3 2 1").position, 1).seen == ()


def test_planning_a_lookouts_turn_shows_no_card():
    game = Scenario(marks={"upgrades": {"researcher": ("lookout",)}})
    assert LEGACY.view(LEGACY.skip_to(game.position, [1], "", game.names), 1).seen == ()


def test_the_fourth_mutation_treats_every_cube_before_the_cure():
    assert Scenario(player(), marks={"mutations": {"blue": 4}}, cubes={"atlanta": 3}).play("treat").cubes("blue") == {}


def test_the_game_pauses_after_an_epidemic_for_a_cure_that_needs_no_turn():
    efficient = {"mutations": {"blue": 2}}
    game = Scenario(player(), player("lima", BLUE), marks=efficient, draw="epidemic paris", bottom="tokyo").play("end")
    assert "in case you want to cure blue" in LEGACY.decisions(game.position, game.names)[0].detail
    assert (game.play("cure", by="Ben").state.eradicated, game.awaited) == (["blue"], {"Ben": Asked.TURN})


def test_a_civilian_is_lost_in_any_outbreak_and_costs_no_score():
    game = Scenario(player("lima", "paris", "civilian1"), cubes={"lima": 3}, infect="lima").play("end")
    assert (game.hand(), game.ledger.lost, game.state.players[0].role) == ([], [], "civilian1")


def test_a_scar_from_the_losing_outbreak_is_chosen_before_the_upgrades():
    game = Scenario(player("lima"), cubes={"lima": 3}, infect="lima", outbreaks=7).play("end")
    assert (game.state.ending, game.awaited, LEGACY.result(game.position)) == ("outbreaks", {"Ana": Asked.SCAR}, None)
    assert set(game.play("scar shaken").awaited.values()) == {Asked.PROPOSAL}


def test_a_scar_from_an_epidemic_waits_until_the_discards_are_shuffled():
    game = Scenario(player("lima"), cubes={"lima": 1}, draw="epidemic paris", bottom="lima").play("end")
    assert (game.awaited, game.state.infection_discards) == ({"Ana": Asked.SCAR}, [])


def test_with_no_station_left_the_team_starts_in_atlanta():
    game = Scenario(player("lima"), marks={"panic": {"atlanta": 1}}, cubes={"atlanta": 3}, infect="atlanta")
    next_game = Month(game.play("end").ended(won=False).agreed().after()).agreed()
    assert (next_game.state.stations, next_game.city()) == ([], "atlanta")


def test_borrowed_time_and_remote_treatment():
    game = Scenario(player(), player(hand="borrowed-time remote-treatment"), cubes={"lima": 1, "paris": {"red": 2}})
    game.play("borrowed time; event remote treatment lima paris", by="Ben")
    assert (game.state.actions, game.cubes("yellow"), game.cubes("red")) == (6, {}, {"paris": 1})


def test_volunteers_spend_other_cards_for_cubes_of_their_colour():
    marks = {"events": {"paris": "volunteers", "essen": "volunteers"}}
    game = Scenario(player(hand="paris essen miami"), marks=marks, cubes={"lima": 2, "milan": 1})
    assert game.offered("event volunteers") == ["essen", "paris"]
    game.refuses("event volunteers paris paris milan", "don't hold the Paris card")
    game.refuses("event volunteers paris miami milan", "Milan has no yellow cube")
    game.play("event volunteers paris miami lima essen milan")
    assert (game.hand(), game.cubes("yellow"), game.cubes("blue")) == ([], {"lima": 1}, {})


def test_go_never_pays_a_toll_unasked():
    game = Scenario(player("lima", "miami lagos"), marks={"panic": {"santiago": 4}})
    game.refuses("go santiago", 'costs a card. Say "drive santiago miami"')
    assert game.offered("drive santiago") == ["lagos", "miami"]
    assert game.play("drive santiago with lagos").hand() == ["miami"]
