"""Going to a city by naming it: the route that is taken, when it asks, and how destinations are listed."""

from random import Random

import pytest

from games.chance import Shuffler
from games.options import with_defaults
from games.playout import playout
from games.registry import GAMES
from tests.support import classic, iberia, legacy
from tests.support.scenario import NAMES


def world(city="atlanta", hand="", role="scientist", **details):
    return classic.Scenario(classic.player(city, hand, role), classic.player("sydney"), **details)


def menu(game, so_far):
    return game.game.menu(game.game.view(game.position, 0), so_far, game.names)


def test_it_takes_the_fewest_free_actions_and_says_the_route():
    game = world().play("go madrid")
    assert (game.spelt, game.state.actions) == ("go madrid via washington new-york", 1)
    assert game.account == ["Ana went to Washington then New York then Madrid."]
    game = world("miami", stations=["atlanta", "cairo"]).play("go to Baghdad")
    assert game.account == ["Ana went to Atlanta, took the shuttle to Cairo and went to Baghdad."]
    assert world(role="dispatcher").play("go jakarta").state.actions == 2
    assert world("tokyo", role="scientist").play("go to Ben").city() == "sydney"


def test_trains_and_the_sailors_ships_are_free_legs():
    game = iberia.Scenario(iberia.player("toledo"), rails="madrid/zaragoza zaragoza/barcelona").play("go palma")
    assert (game.spelt, game.state.actions) == ("go palma via madrid barcelona", 1)
    assert iberia.Scenario(iberia.player("lisboa", role="sailor")).play("go teruel").state.actions == 2


def test_it_asks_when_a_card_is_quicker_and_only_then():
    game = world(hand="london lima").refuses("go paris", "Which way to Paris")
    assert [choice.label for choice in menu(game, "go paris").choices] == [
        "4 actions, no card, via Washington, New York and London",
        "2 actions, direct flight with the London card, via London",
    ]
    game.play("go paris with the London card")
    assert (game.city(), game.hand(), game.state.actions) == ("paris", ["lima"], 2)
    game = world(hand="london lima").play("go new york")
    assert (game.hand(), game.state.actions) == (["lima", "london"], 2)
    assert world(hand="london").play("go paris via london").hand() == ["london"]


@pytest.mark.parametrize(
    ("move", "says"),
    [
        ("go delhi", "Delhi is 6 actions away without a card, and you have 4 actions left. To set out"),
        ("go cairo", "costs a card"),
        ("go madrid via lima", "away by way of Lima"),
        ("go madrid via madrid", "only the cities on the way"),
        ("go madrid via", "By way of which city"),
        ("go madrid not via washington", '"not"'),
        ("go madrid if safe", '"if"'),
        ("go madrid with", 'not the "with"'),
        ("go madrid 2", 'not the "2"'),
        ("go madrid paris", 'not the "paris"'),
        ("go madrid with Ben", "Nobody can come with you"),
        ("go madrid with paris", "don't hold the Paris card"),
        ("go delhi with lagos", "cannot get you to Delhi"),
        ("go from miami to madrid", "set out from Atlanta"),
    ],
)
def test_a_journey_is_made_as_said_or_not_at_all(move, says):
    world(hand="lagos", actions=3 if "with lagos" in move else 4).refuses(move, says)


def test_the_medic_chooses_between_ways_that_clear_different_cities():
    def medic(**cubes):
        return world("chicago", role="medic", cured=["blue"], cubes={"essen": 1, **cubes})

    game = medic(atlanta=2).refuses("go washington", "clears cured cubes in Atlanta")
    assert game.offered("go washington") == ["via atlanta", "via montreal"]
    assert game.play("go washington via atlanta").cubes("blue") == {"essen": 1}
    assert medic().play("go washington").city() == "washington"


def test_the_nurse_places_her_token_once_on_arrival():
    game = iberia.Scenario(iberia.player("madrid", role="nurse")).play("go valencia")
    assert [ask.kind for ask in game.state.asks].count("prevent") == 1
    assert game.play(game.offered()[0]).state.actions == 2


def test_a_toll_is_avoided_or_asked_about():
    def traveller(hand):
        return legacy.Scenario(legacy.player("atlanta", hand), marks={"panic": {"washington": 4}})

    assert traveller("").play("go new york").spelt == "go new-york via chicago montreal"
    game = traveller("milan").refuses("go new york", "2 actions, a toll of the Milan card")
    assert (game.play("go new york with milan").hand(), game.state.actions) == ([], 2)


def test_a_stowaway_is_never_carried_on_a_route_unasked():
    game = legacy.Scenario(
        legacy.player("tokyo"), opened="stowaways", stations=["tokyo", "atlanta"], cubes={"tokyo": 1}
    )
    game.refuses("go miami", "may carry red to Atlanta")
    assert game.play("go miami via san francisco chicago").cubes("red") == {"tokyo": 1}


def test_destinations_are_listed_by_what_matters_with_colour_cubes_and_cost():
    game = world(hand="atlanta", cubes={"lima": 1, "cairo": 3, "miami": 2})
    assert [(choice.label, choice.detail) for choice in menu(game, "charter").choices[:4]] == [
        ("Cairo", "Black city · cubes: 3 black · 1 action and the Atlanta card"),
        ("Miami", "Yellow city · cubes: 2 yellow · 1 action and the Atlanta card"),
        ("Lima", "Yellow city · cubes: 1 yellow · 1 action and the Atlanta card"),
        ("Sydney", "Red city · no cubes · 1 action and the Atlanta card · Ben is there"),
    ]
    first, second, *_ = menu(game, "go").choices
    assert (first.label, second.detail) == ("Miami", "Yellow city · cubes: 1 yellow · 3 actions")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pandemic", "iberia", "legacy"])
def test_in_random_games_every_offer_is_legal_arrives_and_replays(name, full):
    game, random, names, journeys = GAMES[name], Random(0), NAMES[:3], 0

    def play(position, move):
        return game.play(position, position.state.active, move, names, Shuffler(Random(0)))

    for seed in range(12 if full else 2):
        preferences = [with_defaults(game.preferences, {})] * 3
        campaign = game.new_campaign(None) if name == "legacy" else None
        for _, outcome in playout(game, with_defaults(game.options, {}), preferences, Random(seed), campaign=campaign):
            position, seat = outcome.position, outcome.position.state.active
            view = game.view(position, seat)
            if not (shortcuts := game.shortcuts(view, names)):
                continue
            for choice, _ in filter(lambda shortcut: shortcut.whole, shortcuts):
                go, treat = choice.move.split("; ")
                assert play(play(position, go).position, treat).log_events[0]["city"] == go.split()[1]
            city = (move := random.choice(game.menu(view, "go", names).choices).move).split()[1]
            while asked := game.menu(view, move, names):
                move = random.choice(asked.choices).move
            made = play(position, move)
            after = made.position.state
            if not after.request:
                assert after.players[seat].city == city and 0 <= after.actions < position.state.actions
            assert " with " in move or after.players[seat].hand == position.state.players[seat].hand or made.revealed
            assert game.to_json(play(position, made.move).position) == game.to_json(made.position)
            journeys += " via " in made.move
    assert journeys > 5


def dispatching(hand="", role="scientist", **details):
    return classic.Scenario(
        classic.player("sydney", hand, "dispatcher"), classic.player("atlanta", "", role), **details
    )


@pytest.mark.parametrize("line", ["go Ben madrid", "move Ben to Madrid", "dispatch Ben go to madrid"])
def test_the_dispatcher_sends_another_pawn_by_the_quickest_way(line):
    game = dispatching(preferences={"consent": "ask"}).play(line)
    assert (game.spelt, game.city("Ben")) == ("dispatch scientist go madrid via washington new-york", "atlanta")
    game.play("agree", by="Ben")
    assert (game.city(), game.city("Ben"), game.state.actions) == ("sydney", "madrid", 1)


def test_a_dispatched_pawn_joins_others_and_spends_the_dispatchers_card_only_when_told():
    assert dispatching().play("go Ben jakarta").state.actions == 2
    game = dispatching("london").refuses("go Ben paris", "Which way to Paris").play("go Ben paris with london")
    assert (game.city("Ben"), game.hand(), game.state.actions) == ("paris", [], 2)
    assert "go" in dispatching().offered("dispatch scientist")
    assert "madrid" in dispatching().offered("dispatch scientist go")


def test_a_dispatched_medic_clears_cubes_on_the_way():
    game = dispatching(role="medic", cured=["blue"], cubes={"washington": 2, "essen": 1}).play("go Ben new york")
    assert game.state.cubes["blue"] == {"essen": 1}


@pytest.mark.parametrize(("role", "way"), [("sailor", "ship"), ("railwayman", "train")])
def test_a_passenger_goes_by_the_vehicle_that_can_take_one(role, way):
    game = iberia.Scenario(iberia.player("porto", role=role), iberia.player("porto"), rails="porto/vigo")
    game.play("go vigo with Ben")
    assert (game.spelt.split()[0], game.city("Ben")) == (way, "vigo")
