"""Each of Iberia's Events."""

import pytest

from games.pandemic.iberia.board import SOLID_LINKS
from tests.support.iberia import Scenario, card_by_card, player, turn_a_card

ASK = {"consent": "ask"}
SEVEN = "burgos leon soria gijon bilbao vigo porto"


def holding(event, **details):
    """Ben holds the Event, on Ana's turn."""
    return Scenario(player("madrid", "madrid soria"), player("vigo", f"{event} jaen"), **details)


def infections(game):
    return [fact["city"] for fact in game.log_events if fact["kind"] == "infection"]


def test_an_event_costs_no_action_and_is_discarded():
    game = holding("good-season").refuses("event good season", "don't hold").play("event good season", by="Ben")
    assert (game.state.actions, game.state.player_discards, game.hand("Ben")) == (4, ["good-season"], ["jaen"])


def test_good_season_turns_one_card_from_the_bottom_once():
    game = holding("good-season", infect="vigo leon", bottom="palma").play("good season", by="Ben").play("end")
    assert infections(game) == ["palma"]
    assert infections(game.play("end", by="Ben")) == ["palma", "vigo", "leon"]


def test_good_season_waits_if_the_step_has_begun():
    game = turn_a_card(card_by_card(player(hand="good-season"), infect="vigo leon", bottom="palma"))
    game.play("event good season").play("carry on", by="Ben")
    assert (infections(game), game.state.good_season) == (["vigo", "leon"], True)


def test_government_mobilization_gives_everyone_one_move():
    game = Scenario(
        player("madrid", role="railwayman"),
        player("vigo", "government-mobilization jaen", "nurse"),
        player("madrid", role="doctor"),
        player("vigo", role="sailor"),
        rails="madrid/toledo toledo/caceres",
    ).play("event mobilisation", by="Ben")
    game.refuses("train caceres with Cy", "Nobody takes a passenger").refuses("railroad cuenca", "First make a free")
    game.play("ship cadiz", by="Ben").play("ship palma", by="Di").play("train caceres").play("stay", by="Cy")
    assert [one.city for one in game.state.players] == ["caceres", "cadiz", "madrid", "palma"]
    assert (game.hand("Ben"), game.state.prevention, game.state.actions) == ([], "31", 4)
    assert game.awaited == {"Ana": "turn"}


def test_hospital_founding_builds_or_moves():
    game = holding("hospital-founding", hospitals={"red": "leon"}).refuses(
        "hospital founding leon", "already", by="Ben"
    )
    assert game.play("event hospital founding huesca", by="Ben").state.hospitals == {"red": "huesca"}


def test_mail_correspondence_trades_any_cards_but_itself():
    game = Scenario(player(hand="mail-correspondence soria"), player(hand="new-rails jaen"), player(hand="vigo"))
    game.refuses("event mail mail correspondence vigo", "Nobody has").refuses("event mail jaen new rails", "holds both")
    game.play("event mail new rails for vigo")
    assert (game.hand("Ben"), game.hand("Cy")) == (["jaen", "vigo"], ["new-rails"])


def test_new_rails_lays_one_or_two_anywhere():
    game = holding("new-rails").refuses("new rails barcelona palma", "dashed", by="Ben")
    game.refuses("new rails vigo porto porto vigo", "already has", by="Ben")
    assert game.play("new rails Vigo–Porto, Jaén–Granada", by="Ben").state.railroads_left == 18
    assert holding("new-rails").play("new rails vigo porto", by="Ben").state.railroads == [("porto", "vigo")]


def test_ring_railroads_joins_only_ports():
    game = holding("ring-railroads").refuses("ring railroads vigo braga", "port at both ends", by="Ben")
    starts = game.offered("event ring", "Ben")
    assert sum(len(game.offered(f"event ring {start}", "Ben")) for start in starts) == 2 * 12
    assert game.play("ring railroads vigo porto porto lisboa almeria malaga", by="Ben").state.railroads_left == 17


def test_rail_events_stop_at_the_supply():
    nineteen = " ".join("/".join(ends) for ends in sorted(SOLID_LINKS)[:19])
    game = holding("new-rails ring-railroads", rails=nineteen)
    game.refuses("new rails vigo porto porto lisboa", "no railroad", by="Ben").play("new rails vigo porto", by="Ben")
    assert game.offered(to="Ben") == []


def test_one_more_day_works_after_the_fourth_action_but_not_after_the_turn_is_ended():
    game = holding("one-more-day", actions=0).play("one more day", by="Ben")
    assert game.play("go toledo; go madrid").state.actions == 0
    late = Scenario(player(hand=f"{SEVEN}"), draw="one-more-day jaen").play("end")
    late.refuses("event one more day", "too late")


def test_overseas_migration_removes_up_to_two():
    def game():
        return holding("overseas-migration", cubes={"leon": {"red": 2, "blue": 1}, "palma": 1})

    assert game().play("event overseas leon blue palma", by="Ben").state.cubes_in("leon") == {"red": 2}
    assert game().play("event overseas leon red leon red", by="Ben").state.cubes_in("leon") == {"blue": 1}
    game().refuses("event overseas palma palma", "no cube left", by="Ben")
    game().refuses("event overseas palma", "second cube", by="Ben").play("event overseas palma done", by="Ben")


@pytest.mark.parametrize(
    ("words", "tokens"),
    [
        ("1 2", {"1": 1, "2": 1}),
        ("12 12", {"12": 2}),
        ("12 done", {"12": 1}),
        ("palma and gibraltar", {"19": 1, "31": 1}),
    ],
)
def test_purify_water_places_up_to_two_tokens(words, tokens):
    assert holding("purify-water").play(f"purify water {words}", by="Ben").state.tokens == tokens


def test_purify_water_is_not_guessed_to_be_the_event_or_the_action():
    game = Scenario(player("madrid", "purify-water soria")).refuses("purify water 9", "for your Event card")
    assert Scenario(player("madrid", "soria")).play("purify water 9").state.tokens == {"9": 2}
    assert game.play("event purify water 9 9").hand() == ["soria"]


def test_science_triumph_takes_one_cube_from_each_city_round_a_region():
    def game():
        return holding("science-triumph", cubes={"madrid": {"red": 2, "black": 1}, "cuenca": 3, "toledo": 1})

    done = (
        game().refuses("science triumph 23", "Which colour in Madrid", by="Ben").play("science triumph 23 black", "Ben")
    )
    assert (done.cubes("red"), done.cubes("black"), done.cubes("yellow")) == (
        {"madrid": 2},
        {"toledo": 1},
        {"cuenca": 2},
    )
    assert game().play("science triumph 23 red except cuenca", by="Ben").cubes("yellow") == {"cuenca": 3}
    game().refuses("science triumph 1", "has a cube", by="Ben")


def test_second_chance_is_for_the_holders_city():
    holding("second-chance", player_discards=["leon"]).refuses("second chance", "needs Vigo", by="Ben")
    assert holding("second-chance", player_discards=["vigo"]).play("second chance", "Ben").hand("Ben") == [
        "jaen",
        "vigo",
    ]


@pytest.mark.parametrize("who", ["Ana and me", "everyone"])
def test_ships_arrive_brings_pawns_from_inland_too(who):
    game = holding("ships-arrive").refuses("ships arrive soria Ana", "not a port", by="Ben")
    game.play(f"ships arrive cadiz {who}", by="Ben")
    assert (game.city(), game.city("Ben")) == ("cadiz", "cadiz")


def test_telegraph_message_moves_city_cards_between_any_two():
    game = Scenario(
        player(hand="madrid soria new-rails"), player(hand="event telegraph-message jaen"), player(hand=SEVEN)
    )
    game.refuses("event telegraph new rails Cy", "Only City", by="Ben").refuses(
        "event telegraph madrid jaen Cy", "second", by="Ben"
    )
    game.state.players[2].hand.remove("soria")
    game.play("event telegraph madrid and soria to Cy", by="Ben")
    assert (game.hand(), game.awaited) == (["new-rails"], {"Cy": "discard"})


def test_travel_day_and_night_moves_the_nurse_who_then_places_her_token():
    game = Scenario(player(hand="travel-day-and-night good-season"), player("vigo", role="nurse"), prevention="1")
    game.refuses("event travel Ben vigo", "already").play("travel day and night Ben to madrid")
    assert (game.awaited, game.state.prevention) == ({"Ben": "prevent"}, "")
    game.refuses("event good season", "in the middle of a card or a move").play("prevent 9", by="Ben")
    assert game.awaited == {"Ana": "turn"}


def test_when_the_plans_were_good_repeats_a_discarded_event():
    game = holding("when-the-plans-were-good", player_discards=["one-more-day"])
    game.refuses("event plans new rails", "not in the discard pile", by="Ben").play(
        "event plans one more day", by="Ben"
    )
    assert (game.state.actions, game.state.player_discards) == (6, ["one-more-day", "when-the-plans-were-good"])
    holding("when-the-plans-were-good").refuses("event plans", "no Event", by="Ben")


def test_everyone_affected_must_agree_and_one_refusal_changes_nothing():
    game = Scenario(player(hand="ships-arrive"), player(), player(), preferences=ASK).play("ships arrive vigo everyone")
    assert game.awaited == {"Ben": "consent", "Cy": "consent"}
    game.play("yes", by="Cy").play("no", by="Ben")
    assert (game.hand(), game.city("Cy"), game.awaited) == (["ships-arrive"], "madrid", {"Ana": "turn"})
    game.play("ships arrive vigo Ben Cy").play("agree", by="Ben").play("agree", by="Cy")
    assert (game.hand(), game.city("Cy"), game.city(), game.state.actions) == ([], "vigo", "madrid", 4)


def test_an_action_is_spent_only_once_it_is_agreed():
    game = Scenario(player("madrid"), player("madrid", "madrid"), preferences=ASK).play("take")
    assert game.play("refuse", by="Ben").state.actions == 4
    assert (game.play("take").play("agree", by="Ben").state.actions, game.hand()) == (3, ["madrid"])


def test_an_event_can_be_played_instead_of_a_discard():
    game = Scenario(player(hand=SEVEN), draw="good-season jaen", bottom="palma").play("end; discard jaen")
    assert (game.awaited, infections(game)) == ({"Ana": "discard"}, [])
    assert infections(game.play("event good season")) == ["palma"]
