"""Iberia's board, and laying out a game."""

import json
from random import Random

import pytest

from games.chance import Shuffler
from games.pandemic.iberia import board
from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.cards import EVENTS
from games.pandemic.state import Ask, Asked
from tests.support.iberia import IBERIA, Scenario, player

PILES = {
    44: {"introductory": [11] * 4, "standard": [9, 9, 9, 9, 8], "heroic": [8, 8, 7, 7, 7, 7]},
    46: {"introductory": [12, 12, 11, 11], "standard": [10, 9, 9, 9, 9], "heroic": [8, 8, 8, 8, 7, 7]},
}


def new_game(players=2, seed=1, difficulty="introductory", roles="dealt"):
    return IBERIA.set_up(players, {"difficulty": difficulty, "roles": roles}, Shuffler(Random(seed))).position


def test_the_board_is_the_reference_board(shared):
    text = (shared / "facts/iberia/board.json").read_text(encoding="utf-8")
    facts = json.loads(text.replace("_", "-"))
    ours = {(c.id, c.colour, c.founded, c.port) for c in CITIES.values()}
    assert ours == {(c["id"], c["colour"], c["founded"], c["port"]) for c in facts["cities"]}
    for links, rail in ((board.SOLID_LINKS, True), (board.DASHED_LINKS, False)):
        assert links == {(link["a"], link["b"]) for link in facts["links"] if link["rail"] == rail}
    regions = {int(region.id): list(region.cities) for region in board.REGIONS.values()}
    assert regions == {int(region["id"][1:]): region["cities"] for region in facts["regions"]}


@pytest.mark.parametrize("difficulty", ["introductory", "standard", "heroic"])
@pytest.mark.parametrize(
    ("players", "events", "hand", "left"), [(2, 4, 4, 44), (3, 5, 3, 44), (4, 6, 2, 46), (5, 8, 2, 46)]
)
def test_hands_events_and_one_epidemic_in_each_pile(players, events, hand, left, difficulty):
    for seed in range(5):
        position = new_game(players, seed, difficulty)
        hands, deck = [one.hand for one in position.state.players], list(position.decks.player)
        assert [len(cards) for cards in hands] == [hand] * players
        assert sum(card in EVENTS for cards in (deck, *hands) for card in cards) == events
        for size in PILES[left][difficulty]:
            assert deck[: size + 1].count("epidemic") == 1
            del deck[: size + 1]
        assert deck == []


def test_nine_cities_start_infected_in_their_own_colour():
    state = new_game().state
    cubes = [state.cubes_in(city) for city in state.infection_discards]
    counts = [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert cubes == [{CITIES[city].colour: n} for city, n in zip(state.infection_discards, counts, strict=True)]


@pytest.mark.parametrize("seed", range(10))
def test_roles_differ_and_the_oldest_city_goes_first(seed):
    state = new_game(5, seed).state
    assert len({one.role for one in state.players}) == 5
    oldest = [min((CITIES[c].founded for c in one.hand if c in CITIES), default=9999) for one in state.players]
    assert oldest[state.active] == min(oldest)


def test_roles_can_be_chosen_at_once_and_not_twice():
    game = Scenario()
    game.position = new_game(roles="chosen")
    assert game.awaited == {"Ana": "role", "Ben": "role"}
    game.play("Rural Doctor", by="Ben").refuses("role doctor", "Ben is the Rural Doctor already")
    assert game.awaited == {"Ana": "role", "Ben": "start"}


def starting(*players):
    return Scenario(*players, turn=0, asks=[Ask(Asked.START, seat, 0) for seat in range(len(players))])


def test_a_start_must_be_in_hand_unless_the_hand_has_no_city():
    game = starting(player("", "vigo soria"), player("", "new-rails good-season"))
    game.refuses("start madrid", "Soria or Vigo").refuses("event good season", "during set-up", by="Ben")
    assert len(game.offered(to="Ben")) == 48


def test_the_only_possible_start_and_region_are_automatic():
    game = starting(player("", "vigo soria"), player("", "gibraltar new-rails", "nurse")).play("start vigo")
    assert (game.city("Ben"), game.state.prevention, game.state.turn) == ("gibraltar", "31", 1)
