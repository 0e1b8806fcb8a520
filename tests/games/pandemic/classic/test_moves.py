"""Each way of moving, the roles and Events beyond the worked cases, and how people type them."""

import pytest

from tests.support.classic import PANDEMIC, Scenario, player

TOP = "lima paris tokyo cairo lagos delhi"


def travellers(role=""):
    return Scenario(
        player(hand="atlanta paris airlift", role=role), player("tokyo", "osaka"), stations=["atlanta", "lima"]
    )


@pytest.mark.parametrize(
    ("role", "standard", "typed"),
    [
        (
            "",
            "drive chicago",
            ["go Chicago", "move to chi", "ferry from Atlanta to Chicago", "move me to chicago", "drive me to chicago"],
        ),
        (
            "",
            "shuttle lima",
            ["go lima", "fly to Lima", "shuttle flight to lima", "take the shuttle to Lima", "go to lima by shuttle"],
        ),
        (
            "",
            "direct paris",
            ["direct flight to Paris", "fly direct paris", "fly to Paris with Paris", "direct paris with paris"],
        ),
        (
            "",
            "charter cairo",
            ["fly cairo", "take a flight to Cairo", "charter a flight to Cairo", "charter with Atlanta to Cairo"],
        ),
        (
            "operations",
            "special cairo paris",
            [
                "special flight to Cairo with Paris",
                "special with paris to cairo",
                "special atlanta to cairo with paris",
            ],
        ),
        (
            "dispatcher",
            "dispatch planner drive osaka",
            [
                "dispatch Ben Osaka",
                "drive Ben to Osaka",
                "move Ben's pawn to Osaka",
                "move Ben to Osaka",
                "send p2 by ferry to osaka",
            ],
        ),
        (
            "dispatcher",
            "dispatch planner join atlanta",
            ["dispatch Ben to me", "dispatch Ben here", "send Ben to Atlanta"],
        ),
        ("dispatcher", "dispatch dispatcher join tokyo", ["go tokyo", "dispatch me join Ben", "join Ben", "go to Ben"]),
        ("dispatcher", "event airlift planner atlanta", ["airlift Ben to me", "use airlift Ben from Tokyo to Atlanta"]),
        ("dispatcher", "event airlift dispatcher tokyo", ["airlift to Ben", "airlift me to Ben"]),
        ("dispatcher", "event airlift planner cairo", ["airlift Ben to Cairo", "play airlift on ben cairo"]),
    ],
)
def test_phrasings(role, standard, typed):
    assert [travellers(role).play(move).spelt for move in [standard, *typed]] == [standard] * (len(typed) + 1)


@pytest.mark.parametrize(
    ("role", "move", "says"),
    [
        ("", "go paris", '"direct paris" .*the Paris card. or "charter paris" .*the Atlanta card'),
        ("", "fly paris", "costs a card"),
        ("", "go cairo", "costs a card"),
        ("", "drive paris", "not linked to Atlanta, whose links are to Chicago, Miami and Washington"),
        ("", "direct atlanta", "already in Atlanta"),
        ("", "direct cairo", "costs the Cairo card"),
        ("", "shuttle paris", "Paris has none"),
        ("", "move Ben to Osaka", "Only the Dispatcher"),
        ("", "build", "has a research station already"),
        ("", "build paris", "only in the city you are in"),
        ("", "treat", "no cubes"),
        ("", "give", "Nobody else is in Atlanta"),
        ("operations", "special paris to cairo", "special CITY with CARD"),
        ("dispatcher", "dispatch Ben to paris", 'Say "dispatch planner direct paris"'),
        ("operations", "special cairo airlift", "not an Event"),
        ("dispatcher", "dispatch Ben charter lima", "costs the Tokyo card"),
    ],
)
def test_refusals(role, move, says):
    travellers(role).refuses(move, says)


def test_flights_spend_the_right_card_and_the_pacific_is_a_link():
    assert travellers().play("direct paris").state.player_discards == ["paris"]
    assert travellers().play("charter tokyo; drive san francisco").state.player_discards == ["atlanta"]


def test_the_operations_expert_builds_for_nothing_and_flies_once_a_turn():
    game = travellers("operations").play("special cairo paris; build")
    assert (game.state.stations[-1], game.hand()) == ("cairo", ["airlift", "atlanta"])
    game.refuses("special lagos", "only once a turn").play("end").play("end", by="Ben")
    assert "special" in game.offered()


def test_building_a_seventh_station_moves_one():
    six = ["atlanta", "paris", "cairo", "tokyo", "lagos", "delhi"]
    game = Scenario(player("lima", "lima"), stations=list(six))
    assert game.offered("build") == sorted(six)
    assert game.play("build a research station, moving Cairo").state.stations == [
        *(c for c in six if c != "cairo"),
        "lima",
    ]


def test_sharing_in_either_direction_and_with_names_like_cities():
    def together():
        game = Scenario(player(hand="atlanta miami", role="researcher"), player(hand="lima forecast"))
        game.names[1] = "Mia"
        return game

    assert [together().play(move).spelt for move in ("give Mia miami", "give miami", "share miami with Mia")] == [
        "give miami planner"
    ] * 3
    together().refuses("give Mia", "Give which card").refuses("take lima", "Only the Researcher").refuses(
        "take forecast", "cannot be shared"
    )
    assert together().play("end").play("take miami from Ana", by="Mia").hand("Mia") == ["forecast", "lima", "miami"]


def test_a_cure_with_spare_cards_asks_which_to_keep():
    game = Scenario(player(hand="paris essen milan london madrid chicago"))
    assert game.play("cure blue keep madrid").hand() == ["madrid"]
    Scenario(player("paris", "paris essen milan london madrid")).refuses("cure", "Paris has none. Try Atlanta")


def test_a_refused_dispatch_costs_nothing():
    game = Scenario(player(hand="paris", role="dispatcher"), preferences={"consent": "ask"}).play(
        "dispatch Ben direct paris"
    )
    assert game.awaited == {"Ben": "consent"}
    game.play("refuse", by="Ben")
    assert (game.city("Ben"), game.hand(), game.state.actions, game.state.refused) == ("sydney", ["paris"], 4, [1])


def test_the_medic_keeps_a_cured_colour_out_of_his_city():
    game = Scenario(player("paris", role="medic"), cubes={"essen": 3}, cured=["blue"], infect="essen paris").play("end")
    assert ("paris" not in game.cubes("blue"), game.cubes("blue")["london"]) == (True, 1)


def test_forecast_is_seen_by_its_player_alone_and_closes_undo():
    game = Scenario(player(), player(hand="forecast"), infect=TOP)
    (choice,) = PANDEMIC.menu(PANDEMIC.view(game.position, 1), "event", game.names).choices
    game.play("event forecast", by="Ben")
    assert (choice.closes_undo, game.last.revealed, game.awaited) == (True, True, {"Ben": "order"})
    assert [PANDEMIC.view(game.position, seat).seen for seat in (None, 0, 1)] == [(), (), tuple(TOP.split())]
    game.refuses("go chicago", "waiting for Ben").refuses("order delhi", "goes next", by="Ben")
    game.refuses("order 1 1", "no card 1 to place. The numbers left are 2, 3, 4, 5 and 6", by="Ben")
    game.refuses("leave them", 'say "done"', by="Ben")
    game.play("order delhi tokyo done", by="Ben")
    assert game.position.decks.infection[:6] == ["delhi", "tokyo", "lima", "paris", "cairo", "lagos"]
    public = (
        f"{game.spelt} {game.log_events} {game.state} {PANDEMIC.briefing(PANDEMIC.view(game.position, 0), game.names)}"
    )
    assert not any(city in public.lower() for city in TOP.split())
    game.play("end")
    assert PANDEMIC.view(game.position, 1).seen == ("lima", "paris", "cairo", "lagos")
    game.position.decks.player.insert(0, "epidemic")
    assert PANDEMIC.view(game.play("end", by="Ben").position, 1).seen == ()


@pytest.mark.parametrize(("typed", "top"), [("done", "lima"), ("6 5 4 3 2 1", "delhi"), ("order 234561", "paris")])
def test_forecasts_order_needs_no_first_word(typed, top):
    assert Scenario(player(hand="forecast"), infect=TOP).play(f"forecast; {typed}").position.decks.infection[0] == top


def test_one_quiet_night_in_the_middle_of_an_infection_skips_the_next():
    game = Scenario(player(), player(hand="one-quiet-night"), preferences={"pauses": "always"}).play("end")
    while not game.state.infection_discards:
        game.play("carry on", by="Ben")
    assert len(game.play("event quiet night", by="Ben").state.infection_discards) == 2
    assert len(game.play("end", by="Ben").state.infection_discards) == 2


def test_a_second_quiet_night_is_refused_while_one_waits():
    Scenario(player(role="planner"), stored="one-quiet-night", quiet_night=True).refuses(
        "event one quiet night", "already waiting"
    )


def test_resilient_population_drawn_with_the_epidemic_waits_for_it():
    game = Scenario(
        player(), draw="resilient-population epidemic", bottom="lima", preferences={"pauses": "always"}
    ).play("end")
    assert game.state.pause.moment != "in the middle of the epidemic"
    assert game.state.resilient == []


@pytest.mark.parametrize(
    ("card", "role", "stops"),
    [
        ("forecast", "", True),
        ("one-quiet-night", "", True),
        ("government-grant", "", False),
        ("airlift", "", False),
        ("airlift", "quarantine", True),
    ],
)
def test_by_default_an_epidemic_waits_only_for_an_event_that_could_change_the_infection(card, role, stops):
    game = Scenario(player(role=role), player(hand=card), draw="epidemic").play("end")
    assert game.awaited == {"Ben": "pause" if stops else "turn"}


def test_an_empty_infection_deck_is_refilled_from_the_discards():
    game = Scenario(player(hand="forecast"), infect="lima")
    deck = game.position.decks.infection
    game.state.infection_discards, deck[1:] = deck[1:], []
    game.play("event forecast; end")
    assert (len(game.position.decks.infection), PANDEMIC.view(game.position, 0).seen) == (47, ())
