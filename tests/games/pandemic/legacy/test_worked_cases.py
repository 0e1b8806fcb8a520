"""The worked cases of Legacy's reference rulings, by their numbers."""

import json
from itertools import accumulate, pairwise

import pytest

from games.pandemic.decks import EPIDEMIC
from games.pandemic.legacy.board import LINKS
from games.pandemic.legacy.permanent_changes import PermanentChanges
from games.pandemic.legacy.setup import bonuses
from games.pandemic.state import Asked
from tests.support.legacy import LEGACY, Month, Scenario, player

BLUE = "chicago essen london madrid milan"


@pytest.mark.parametrize(
    ("players", "funding", "piles"), [(2, 4, [9, 9, 9, 9, 8]), (4, 0, [8] * 5), (3, 10, [10, 10, 9, 9, 9])]
)
def test_1_the_deck_has_five_piles_and_as_many_events_as_are_funded(players, funding, piles):
    game = Month(players=players)
    deck = (game if funding == 4 else game.play(f"funding {funding}")).agreed().position.decks.player
    assert len(deck) == sum(piles) + 5
    for top, bottom in pairwise(accumulate((size + 1 for size in piles), initial=0)):
        assert deck[top:bottom].count(EPIDEMIC) == 1
    assert len(game.state.funded) == min(funding, 8)


def test_2_the_links_are_legacys():
    game = Scenario(cubes={"santiago": 3}, infect="santiago tokyo").play("end")
    assert game.cubes("yellow") == {"santiago": 3, "lima": 1, "buenos-aires": 1}
    assert game.ledger.panic == {"santiago": 1}
    Scenario(player("baghdad")).refuses("drive karachi", "not linked")


def test_the_links_are_those_of_the_reference_board(shared):
    board = json.loads((shared / "facts/pandemic/board.json").read_text(encoding="utf-8"))
    classic, added, removed = (
        {frozenset(link[end].replace("_", "-") for end in "ab") for link in board[key]}
        for key in ("classic_links", "legacy_links_added", "legacy_links_removed")
    )
    assert set(map(frozenset, LINKS)) == (classic | added) - removed
    assert len(LINKS) == 94


def chain(**fields):
    return Scenario(
        player("cairo", role="medic"),
        player("istanbul", role="scientist"),
        cubes={"algiers": 3, "cairo": 3},
        marks={"panic": {"algiers": 1}, "stickers": ["atlanta", "algiers"]},
        stations=["atlanta", "algiers"],
        infect="algiers cairo",
        **fields,
    )


def test_3_a_chain_raises_panic_destroys_a_station_and_scars():
    game = chain().play("end")
    assert (game.state.outbreaks, game.ledger.panic) == (2, {"algiers": 2, "cairo": 1})
    assert game.state.stations == game.ledger.stickers == ["atlanta"]
    assert game.awaited == {"Ana": Asked.SCAR}
    game.play("scar shaken")
    assert (game.state.outbreaks, game.ledger.panic) == (5, {"algiers": 3, "cairo": 2, "istanbul": 1})
    game.refuses("scar shaken", "has that scar").play("scar grounded").play("scar shaken", by="Ben")
    assert game.ledger.scars == {"medic": ("shaken", "grounded"), "scientist": ("shaken",)}
    game.ended(won=False).play("upgrade first character medic pilot; upgrade second character medic courier")
    assert Month(game.agreed().after()).state.stations == ["atlanta"]


def test_4_rioting_stops_flights_and_building():
    rioting = {"marks": {"panic": {"lagos": 2}}}
    outside = Scenario(player("kinshasa", "lagos kinshasa paris airlift government-grant"), **rioting)
    for move in ("direct lagos", "charter lagos", "event grant lagos"):
        outside.refuses(move, "Lagos is rioting")
    assert outside.play("event airlift Ben lagos; drive lagos").city("Ben") == outside.city() == "lagos"
    for move in ("direct paris", "charter tokyo", "build"):
        outside.refuses(move, "Lagos is rioting")


def test_5_driving_into_a_collapsing_city_costs_cards():
    def santiago_at(level, *players):
        return Scenario(*players, marks={"panic": {"santiago": level}})

    game = santiago_at(4, player("lima", "miami paris")).play("drive santiago")
    assert (game.city(), game.hand(), game.spelt) == ("santiago", ["paris"], "drive santiago miami")
    assert game.play("drive lima").hand() == ["paris"]
    santiago_at(5, player("lima", "miami paris")).refuses("drive santiago", "costs 2 yellow cards, and you hold 1")
    passenger = ("lima", "miami paris")
    santiago_at(4, player(role="dispatcher"), player(*passenger)).refuses("dispatch Ben drive santiago", "hold 0")
    game = santiago_at(4, player("atlanta", "lagos", "dispatcher"), player(*passenger))
    game.play("dispatch Ben drive santiago")
    assert (game.hand(), game.hand("Ben"), game.city("Ben")) == ([], ["miami", "paris"], "santiago")
    game = santiago_at(5, player("santiago", role="dispatcher"), player(*passenger)).play("dispatch Ben santiago")
    assert (game.city("Ben"), game.spelt) == ("santiago", "dispatch generalist join santiago")


def test_6_a_third_scar_loses_the_character():
    scarred = {"scars": {"researcher": ("shaken", "grounded")}}
    game = Scenario(player(), player("lima", BLUE, "researcher"), marks=scarred, cubes={"lima": 3}, infect="lima")
    game.play("end")
    assert (game.ledger.lost, game.hand("Ben"), game.city("Ben")) == (["researcher"], [], "lima")
    assert LEGACY.decisions(game.position, game.names)[0].detail == "Civilian in Lima, 4 actions."
    Month(game.ended(won=False).agreed().after()).refuses("character researcher", "gone for good")


def test_7_whoever_is_in_a_city_as_it_falls_is_lost():
    game = Scenario(player("delhi"), marks={"panic": {"delhi": 4}}, cubes={"delhi": 3}, infect="delhi tokyo")
    game.play("end")
    assert (game.ledger.panic, game.ledger.lost, game.state.scars_due) == ({"delhi": 5}, ["generalist"], [])
    again = Scenario(player("delhi"), marks={"panic": {"delhi": 5}}, cubes={"delhi": 3}, infect="delhi").play("end")
    assert (again.ledger.panic, again.ledger.lost, again.awaited) == ({"delhi": 5}, [], {"Ana": Asked.SCAR})


def test_8_the_last_outbreak_leaves_its_mark_and_those_waiting_never_happen():
    game = chain(outbreaks=7).play("end")
    assert (game.state.ending, game.ledger.panic, game.state.stations) == ("outbreaks", {"algiers": 2}, ["atlanta"])
    assert not game.ledger.scars and not game.state.scars_due


def test_9_the_calendar_moves_funding_and_bonuses():
    stored, seen, taken = None, [], 0
    for won in (False, False, True, False, True):
        game = Month(stored).agreed()
        seen.append((LEGACY.stage(game.position), game.ledger.funding, len(bonuses(game.state))))
        taken += len(game.ended(won).state.proposal.upgrades)
        stored = game.agreed().after()
    assert seen == [
        ("January, turn 1", 4, 0),
        ("January, second try, turn 1", 6, 0),
        ("February, turn 1", 8, 0),
        ("March, turn 1", 6, 1),
        ("March, second try, turn 1", 8, 1),
    ]
    ledger = game.ledger
    assert (LEGACY.next_game(stored), ledger.funding, taken) == ("April", 6, 10)
    assert len(ledger.used_upgrades) + len(ledger.events) == 10
    for funding, won in ((10, False), (0, True)):
        (ledger := PermanentChanges(funding=funding)).record(won)
        assert ledger.funding == funding


def test_10_a_win_needs_the_mandatory_objective_and_is_instant():
    def march(met):
        cured = ["red", "black", "yellow"]
        return Scenario(player(hand=BLUE), opened="hold-the-line", month=2, met=met, cured=cured)

    assert not march(["clean-birds", "listening-posts"]).play("drive miami").state.ending
    assert not march([]).play("cure").state.ending
    game = march(["clean-birds"])
    cards = len(game.position.decks.player)
    assert (game.play("cure").state.ending, len(game.position.decks.player)) == ("won", cards)


def test_11_extra_actions_go_to_the_active_player_until_the_turn_is_ended():
    def out_of_actions():
        return Scenario(player(), player(hand="flexible-aid paris lima"), actions=0, preferences={"pauses": "always"})

    game = out_of_actions().play("event flexible aid paris lima", by="Ben")
    assert (game.state.actions, game.hand("Ben")) == (2, [])
    assert (game.play("end").state.active, game.state.actions) == (1, 4)
    game = Scenario(player(), player(hand=f"flexible-aid {BLUE} lima paris"), actions=0).play("end")
    assert game.awaited == {"Ben": Asked.DISCARD}
    game.refuses("event flexible aid paris", "until the active player ends", by="Ben")
    assert (
        game.play("discard lima", by="Ben").play("end", by="Ben").play("discard essen milan", by="Ben").state.actions
        == 5
    )


def test_12_mutations_add_up():
    def scientist(cards, level, seat=1, scars=()):
        players = [player("tokyo"), player("lima", " ".join(BLUE.split()[:cards]), "scientist")]
        return Scenario(
            *players[:: 1 if seat else -1], marks={"mutations": {"blue": level}, "scars": {"scientist": scars}}
        )

    game = scientist(3, level=3).play("cure", by="Ben")
    assert (game.state.cured, game.state.actions, game.awaited) == (["blue"], 4, {"Ana": Asked.TURN})
    scientist(3, level=3, scars=("doubting",)).refuses("cure", "not your turn", by="Ben")
    assert scientist(4, level=3, scars=("doubting",)).play("cure", by="Ben").hand("Ben") == []
    scientist(4, level=1).refuses("cure", "not your turn", by="Ben")
    scientist(3, level=1, seat=0).refuses("cure", "takes 4 City cards")
    assert scientist(4, level=1, seat=0).play("cure").state.actions == 3


def test_13_each_upgrade_has_its_condition():
    game = Scenario(cured=["red", "blue"], eradicated=["red"], stations=["atlanta", "cairo"]).ended(won=False)
    game.refuses("upgrade first mutation blue", "blue was not")
    game.refuses("upgrade first station atlanta", "already been made a starting station")
    game.refuses("upgrade first station paris", "Paris has none")
    game.refuses("upgrade first character medic pilot", "the Medic was not")
    game.play("upgrade first station cairo; upgrade second mutation red").agreed()
    assert (game.ledger.mutations, game.ledger.stickers) == ({"red": 1}, ["atlanta", "cairo"])


def test_14_an_unfunded_event_is_a_city_or_an_event_and_never_both():
    def holding_paris():
        marks = {"events": {"paris": "field-clinic"}, "funding": 0}
        return Scenario(player(hand="paris essen london madrid milan"), marks=marks, cubes={"lima": 2})

    assert holding_paris().play("cure").refuses("event field clinic lima", "don't hold").cubes("yellow") == {"lima": 2}
    game = holding_paris().play("event field clinic lima")
    assert (game.cubes("yellow"), game.state.player_discards, game.state.actions) == ({"lima": 1}, ["paris"], 4)


def test_15_the_score():
    results = [True] * 7 + [False, True] * 3 + [False] * 4
    panic = dict(zip("abcdefghij", [1, 2, 2, 2, 3, 3, 3, 4, 4, 5], strict=True))
    assert PermanentChanges(results, panic=panic, lost=["medic"]).score() == 67
