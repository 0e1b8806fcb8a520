"""The draw, the infection, and where the game stops for people."""

import pytest

from tests.support.iberia import Scenario, card_by_card, player, turn_a_card


def stops(hand, pauses, draw="epidemic soria", role="", **details):
    """Where the game waits for Ben during the rest of Ana's turn."""
    game = Scenario(player(), player(hand=hand, role=role), draw=draw, preferences={"pauses": pauses}, **details).play(
        "end"
    )
    moments = []
    while game.awaited == {"Ben": "pause"}:
        moments.append(game.state.pause.moment)
        game.play("carry on", by="Ben")
    return moments


def test_by_default_play_stops_once_after_an_epidemic_for_a_card_that_could_help():
    assert stops("purify-water", "epidemic") == ["after the epidemic"]
    assert stops("purify-water", "epidemic", draw="epidemic epidemic") == ["after the epidemic"]
    assert stops("purify-water", "epidemic", draw="vigo soria") == []
    assert stops("purify-water", "never") == []
    assert stops("new-rails hospital-founding telegraph-message", "epidemic") == []


def test_cards_that_help_only_sometimes():
    assert stops("travel-day-and-night", "epidemic") == []
    assert stops("travel-day-and-night", "epidemic", role="nurse", prevention="9") == ["after the epidemic"]
    assert stops("when-the-plans-were-good", "epidemic", player_discards=["new-rails"]) == []
    assert stops("when-the-plans-were-good", "epidemic", player_discards=["good-season"]) == ["after the epidemic"]
    assert stops("purify-water", "epidemic", tokens={"1": 14}) == []


def test_always_stops_wherever_the_rules_allow_unless_nothing_could_be_played():
    assert stops("new-rails", "always", draw="epidemic epidemic") == [
        "before the draw",
        "between the epidemics",
        "after the epidemic",
        "between Infection cards",
    ]
    assert stops("one-more-day", "always") == []


def test_holders_share_a_pause_which_closes_when_each_has_played_or_carried_on():
    game = Scenario(player(hand="good-season"), player(hand="purify-water"), draw="epidemic soria").play("end")
    assert game.awaited == {"Ana": "pause", "Ben": "pause"}
    assert game.play("event good season").awaited == {"Ben": "pause"}
    assert game.play("carry on", by="Ben").awaited == {"Ben": "turn"}


def test_two_epidemics_are_each_resolved_in_full():
    game = card_by_card(draw="epidemic epidemic", bottom="vigo palma", infection_discards=["leon"], epidemics=1)
    turn_a_card(turn_a_card(game))
    assert (game.cubes("yellow"), game.cubes("blue"), game.state.infection_rate) == ({"palma": 3}, {"vigo": 3}, 3)
    top = game.position.decks.infection[:3]
    assert (top[0], sorted(top[1:]), game.hand()) == ("vigo", ["leon", "palma"], [])


@pytest.mark.parametrize(("epidemics", "rate"), list(enumerate([2, 2, 2, 3, 3, 4, 4])))
def test_the_infection_rate(epidemics, rate):
    assert len(Scenario(epidemics=epidemics).play("end").state.infection_discards) == rate


def test_one_card_left_loses_at_the_draw():
    game = Scenario()
    del game.position.decks.player[1:]
    assert game.play("go leon").state.ending == ""
    assert game.play("end").state.ending == "cards"


def test_the_last_cube_can_be_placed():
    cubes = {city: {"blue": 3} for city in ["leon", "soria", "jaen", "palma", "cadiz", "huesca", "teruel"]}
    game = turn_a_card(card_by_card(infect="vigo", cubes={**cubes, "madrid": {"blue": 2}}))
    assert (game.state.cubes_left("blue"), game.state.ending) == (0, "")


def test_no_event_while_a_token_is_being_chosen():
    game = turn_a_card(card_by_card(infect="albacete", tokens={"23": 1, "24": 1}, preferences={"tokens": "ask"}))
    game.refuses("hospital founding leon", "in the middle of a card or a move", by="Ben")


def test_nobody_is_asked_about_tokens_when_it_makes_no_difference():
    game = card_by_card(draw="epidemic", bottom="albacete", tokens={"23": 1, "24": 2}, preferences={"tokens": "ask"})
    assert (turn_a_card(game).awaited, game.state.tokens, game.cubes("yellow")) == ({"Ben": "pause"}, {}, {})


def test_the_automatic_choice_saves_the_city_that_would_break_out():
    for full in ("madrid", "ciudad-real"):
        game = turn_a_card(card_by_card(infect="toledo", cubes={"toledo": 3, full: {"black": 3}}, tokens={"23": 1}))
        assert game.state.outbreaks == 1


def test_the_automatic_choice_stops_as_many_cubes_as_it_can():
    # Region 23 could save Madrid or Ciudad Real, but only region 9 can be spared for Madrid.
    game = turn_a_card(card_by_card(infect="toledo", cubes={"toledo": 3}, tokens={"23": 1, "9": 1}))
    assert game.cubes("black") == {"toledo": 3, "caceres": 1}


@pytest.mark.parametrize(("first", "hit"), [("andorra", "zaragoza"), ("barcelona", "huesca")])
def test_the_active_player_orders_outbreaks_that_share_a_token(first, hit):
    cubes = {"girona": 3, "andorra": 3, "barcelona": 3}
    game = turn_a_card(card_by_card(infect="girona", cubes=cubes, tokens={"6": 1}, preferences={"tokens": "ask"}))
    assert game.offered() == ["outbreak andorra", "outbreak barcelona"]
    game.play(f"outbreak {first}")
    assert game.cubes("yellow") == {**cubes, hit: 1, "palma": 1, "tarragona": 1}


def test_the_account_of_a_turn():
    board = {"cubes": {"girona": 2, "sevilla": 1}, "tokens": {"31": 1}, "outbreaks": 2}
    game = Scenario(player("barcelona"), draw="soria epidemic", bottom="sevilla", infect="vigo", **board)
    assert game.play("go girona; treat; treat; railroad barcelona; end").account == [
        "Ana went to Girona, removed 2 yellow from Girona and built the railroad Girona–Barcelona.",
        "Ana drew Soria (red) and an Epidemic.",
        "Epidemic in Sevilla: now 3 black; a token in region 31 stopped 1 cube. The infection rate is 2.",
        "Infection in Sevilla.",
        "Outbreak 3 of 8 in Sevilla: now 1 black in Cádiz, Córdoba, Huelva and Málaga.",
        "Infection in Vigo: now 1 blue.",
    ]


def test_the_automatic_choice_looks_to_the_end_of_the_chain():
    cubes = {"valencia": 3, "tarragona": 3, "teruel": 3}
    game = turn_a_card(card_by_card(infect="valencia", cubes=cubes, tokens={"17": 1, "23": 1}, outbreaks=5))
    assert (game.state.ending, game.state.outbreaks) == ("", 7)


def test_nobody_is_asked_to_order_outbreaks_that_end_the_same_way():
    cubes = {"andorra": 3, "girona": 3, "huesca": {"yellow": 3}}
    game = turn_a_card(card_by_card(infect="andorra", cubes=cubes, tokens={"12": 2}, preferences={"tokens": "ask"}))
    assert (game.awaited, game.state.outbreaks) == ({"Ben": "pause"}, 3)


def test_a_chain_too_tangled_to_foresee_is_still_played_out():
    full = ["madrid", "toledo", "ciudad-real", "zaragoza", "cuenca", "salamanca"]
    tokens = dict.fromkeys(["3", "4", "6", "8", "15", "19", "20", "26", "27", "29", "30", "13", "5", "33"], 1)
    game = turn_a_card(card_by_card(infect="madrid", cubes={city: {"red": 3} for city in full}, tokens=tokens))
    assert (game.state.spread, game.state.outbreaks > 1) == (None, True)


@pytest.mark.parametrize(
    ("ana", "ben", "move"),
    [
        ("overseas-migration", "when-the-plans-were-good", "event overseas sevilla sevilla"),
        ("mail-correspondence good-season", "leon one-more-day", "event mail good season for leon"),
    ],
)
def test_a_pause_comes_back_to_somebody_who_gains_a_useful_event_during_it(ana, ben, move):
    game = Scenario(player(hand=ana), player(hand=ben), draw="epidemic soria", bottom="sevilla").play("end")
    assert game.awaited == {"Ana": "pause"}
    assert game.play(move).awaited == {"Ben": "pause"}
