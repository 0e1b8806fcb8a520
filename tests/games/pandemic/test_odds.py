"""The odds in cases small enough to work out by hand, and their wording."""

from random import Random

import pytest

from games.capabilities import HasOdds
from games.chance import Shuffler
from games.options import read_options, with_defaults
from games.pandemic import piles, turn
from games.pandemic.odds.epidemics import History, epidemic_chance, next_draw
from games.pandemic.odds.infection_cards import infection_chances
from games.pandemic.odds.outlook import turns_left
from games.pandemic.odds.text import percent
from games.pandemic.piles import Pile
from games.pandemic.position import View
from games.pandemic.state import Ask, Asked, Player, Spread
from games.refusals import Refusal
from games.registry import GAMES
from tests.support.iberia import IBERIA, Scenario

PANDEMIC = GAMES["pandemic"]


def table(game=PANDEMIC, cubes=(), turn=1, left=None, role="", city="", **fields):
    """A view of a game whose Player deck was four piles of 12."""
    asks = [] if "steps" in fields else [Ask(Asked.TURN, 0, 0)]
    state = game.state_type([Player([], role, city), Player([])], 4, turn=turn, asks=asks, **fields)
    for place, count in dict(cubes).items():
        state.cubes[state.box.cities[place].colour][place] = count
    return View(state, None, 48 - 2 * (turn - len(asks)) if left is None else left, ())


def after_an_epidemic(game, pile, **details):
    """The pile has just gone on top, and two cards are to be turned."""
    known = {"epidemics": 1, "epidemics_drawn": [48], "infection_piles": [sorted(pile.split())], "borrowed": [0]}
    return table(game, **{"steps": ["infect"], **known, **details})


def outlook(view):
    game = next(game for game in (PANDEMIC, IBERIA) if type(view.state) is game.state_type)
    return game.odds(view, {}).picture


def figures(view):
    return {odds.city: pytest.approx(odds[1:4]) for odds in outlook(view).cities}


def test_an_epidemic_grows_likelier_as_its_pile_runs_out():
    chances = [epidemic_chance(table(turn=turn)) for turn in range(1, 7)]
    assert chances == pytest.approx([2 / 12, 2 / 10, 2 / 8, 2 / 6, 2 / 4, 1])
    assert epidemic_chance(table(turn=2, epidemics=1, epidemics_drawn=[47])) == 0


def test_a_draw_from_two_piles_can_hold_two_epidemics():
    assert next_draw(History(44, 34, 4, (), ())) == pytest.approx((0, 10 / 11, 1 / 11))
    assert next_draw(History(44, 34, 4, (40,), ())) == pytest.approx((10 / 11, 1 / 11, 0))


def test_a_peek_can_carry_an_epidemic_into_the_next_pile():
    # The first pile's Epidemic is among the three cards, and so is one of the second pile's twelve.
    peeked = History(48, 38, 4, (), ((38, 3),))
    assert next_draw(peeked) == pytest.approx((11 / 12 / 3, 2 / 3, 1 / 12 / 3))
    # It did not come, so it is on top, with the second pile's among the eleven below.
    assert next_draw(peeked._replace(left=36)) == pytest.approx((0, 10 / 11, 1 / 11))


def test_a_forecast_mixes_piles():
    deck = piles.mixed((Pile(("a", "b")), Pile(tuple("cdefghij"))), 6)
    assert deck == (Pile(("a", "b"), 4), Pile(tuple("cdefghij")))
    assert dict(piles.sources(deck, from_bottom=False)) == pytest.approx({0: 1 / 6, 1: 4 / 6 / 8})
    assert piles.after_turning(deck, "c", from_bottom=False) == (Pile(("a", "b"), 3), Pile(tuple("defghij")))
    for city in "cdef":
        deck = piles.after_turning(deck, city, from_bottom=True)
    assert deck == (Pile(tuple("abghij")),)


def test_an_epidemic_city_can_break_out_when_its_card_comes_again():
    cubes = {"algiers": 3, "cairo": 3, "lima": 1}
    odds = figures(table(turn=6, cubes=cubes, infection_discards=["algiers", "cairo", "tokyo"]))
    # Cairo's card will do as well as its own. So will the epidemic's with Tokyo's, if the
    # epidemic is in Istanbul, Baghdad or Riyadh, which also lengthens the chain.
    assert odds["algiers"] == (2 / 4, 5 / 6 + 3 / 45 / 6, 3)
    assert odds["tokyo"] == (2 / 4, 0, 0)
    assert odds["lima"] == (1 / 45, 1 / 45, 1)
    assert odds["sydney"] == (1 / 45, 1 / 45 * 2 / 4, 1)


def test_a_second_epidemic_puts_its_own_city_on_top():
    both = {"steps": ["epidemic", "infect"], "epidemics_drawn": [34, 33], "turn": 6, "left": 32}
    view = after_an_epidemic(PANDEMIC, "lima paris", **both)
    assert figures(view)["osaka"] == (1 / 46, 1 / 46, 1)
    assert figures(view)["lima"] == (1 / 2, 0, 0)
    assert PANDEMIC.odds(view, {}).lines[2].startswith("This draw's second Epidemic is still to come.")


def test_a_short_pile_is_certain_and_the_rest_comes_from_below():
    odds = figures(after_an_epidemic(PANDEMIC, "osaka", cubes={"osaka": 3}))
    assert odds["osaka"] == (1, 1, 1)
    assert odds["paris"] == (1 / 47, 0, 0)


@pytest.mark.parametrize(
    "guard",
    [
        {"role": "quarantine", "city": "paris"},
        {"role": "medic", "city": "essen", "cured": ["blue"]},
        {"cured": ["blue"], "eradicated": ["blue"]},
    ],
)
def test_a_protected_city_cannot_break_out(guard):
    assert figures(table(turn=6, **guard))["essen"] == (1 / 48 + 47 / 48 / 47, 0, 0)
    assert figures(table(turn=6, **guard))["lima"] == (2 / 48, 1 / 48, 1)


def test_tokens_and_the_nurse_keep_outbreaks_away():
    def albufeira(**details):
        return figures(after_an_epidemic(IBERIA, "albufeira madrid soria vigo", cubes={"albufeira": 3}, **details))

    assert albufeira()["albufeira"] == (1 / 2, 1 / 2, 1)
    assert albufeira(tokens={"25": 1})["albufeira"] == (1 / 2, 0, 0)
    assert albufeira(prevention="25")["albufeira"] == (1 / 2, 0, 0)


@pytest.mark.parametrize("full_city", ["madrid", "ciudad-real"])
def test_a_shared_token_is_spent_where_it_shortens_the_chain(full_city):
    view = after_an_epidemic(IBERIA, "toledo soria", cubes={"toledo": 3})
    view.state.cubes["black"][full_city] = 3
    assert figures(view)["toledo"] == (1, 1, 2)
    view.state.tokens["23"] = 1
    assert figures(view)["toledo"] == (1, 1, 1)


def test_the_challenges_count():
    def beside_valencia(**challenge):
        return figures(after_an_epidemic(IBERIA, "alicante soria", cubes={"valencia": 3}, **challenge))

    assert "valencia" not in beside_valencia()
    assert beside_valencia(historical=["yellow"])["valencia"] == (0, 1, 1)

    def cuenca(**challenge):
        cubes = {"cuenca": 3, "valencia": 3}
        return figures(after_an_epidemic(IBERIA, "cuenca soria", cubes=cubes, **challenge))["cuenca"]

    assert cuenca(hospitals={"yellow": "cuenca"}) == (1, 1, 2)
    assert cuenca(hospitals={"yellow": "cuenca"}, patients=True) == (1, 1, 1)


def test_cubes_still_on_their_way_count():
    view = table(IBERIA, epidemics=1, epidemics_drawn=[48], steps=["intensify", "infect"], infection_discards=["vigo"])
    view.state.spread = Spread("blue", ["vigo"] * 3)
    assert figures(view)["vigo"] == (1, 1, 1)
    assert not view.state.cubes["blue"]


def test_events_change_the_infection_step():
    assert not outlook(after_an_epidemic(PANDEMIC, "lima paris", quiet_night=True)).cities
    assert set(figures(after_an_epidemic(PANDEMIC, "lima paris", quiet_night=True, steps=["infect city"]))) == {
        "lima",
        "paris",
    }
    assert "lima" not in figures(table(resilient=["lima"]))
    odds = figures(after_an_epidemic(IBERIA, "soria vigo", good_season=True))
    assert "vigo" not in odds
    assert odds["madrid"] == (1 / 46, 0, 0)


@pytest.mark.parametrize("game", [PANDEMIC, IBERIA])
def test_the_turns_left_are_those_that_get_played(game):
    play = game.edition.play(
        game.set_up(2, with_defaults(game.options, {}), Shuffler(Random(1))).position, Shuffler(Random(1))
    )
    state, last_turns = play.state, set()
    while not state.ending:
        if state.turn:
            last_turns.add(state.turn + turns_left(game.view(play.outcome("").position, None)) - 1)
        if state.actions:
            turn.close_actions(play)
        state.asks, state.pause, state.outbreaks = [], None, 0
        for pieces in (*state.cubes.values(), *(player.hand for player in state.players)):
            pieces.clear()
        state.players[1].hand.append(min(state.box.events))
        turn.advance(game.edition.steps, play)
    assert (state.ending, last_turns) == ("cards", {state.turn})


def test_the_words():
    cubes = {"algiers": 3, "cairo": 3, "lima": 3, "tokyo": 1}
    view = after_an_epidemic(PANDEMIC, "algiers essen lima tokyo", cubes=cubes, outbreaks=6, forecast_depth=6)
    report = PANDEMIC.odds(view, {"odds": "on"})
    assert report.picture == outlook(view)
    assert report.lines == [
        "Chance of losing before the next player acts: 50%, by the 8th outbreak.",
        "Chance of at least one outbreak: 83%.",
        "Epidemic in next turn's draw: 0%.",
        "Turns left: 25, counting this one.",
        "Cards that could lose the game: Algiers.",
        "Outbreak this turn:",
        "• 50%: Algiers (chain of up to 2)",
        "• 42% each: Lima and Cairo",
        "Infection card turned this turn:",
        "• 50%: Algiers",
        "• 42% each: Lima, Tokyo and Essen",
        "These odds treat the Forecast cards as shuffled, though whoever played it knows their order.",
    ]


def test_the_last_turn_has_no_draw():
    view = table(turn=25, epidemics=4, epidemics_drawn=[48, 36, 24, 12])
    assert PANDEMIC.odds(view, {}).lines == [
        "Chance of losing before the next player acts: 100%, by running out of Player cards.",
        "Chance of at least one outbreak: 0%.",
        "Too few Player cards are left for another draw.",
        "This is the last turn.",
        "No more Infection cards will be turned this turn.",
    ]


def test_nothing_is_rounded_to_impossible_or_certain():
    chances = (0, 0.0001, 0.01, 0.994, 0.9999, 1)
    assert list(map(percent, chances)) == ["0%", "under 1%", "1%", "over 99%", "over 99%", "100%"]
    assert [percent(chance, exact=False) for chance in (0.001, 0.3, 1)] == ["under 1%", "about 30%", "100%"]


@pytest.mark.parametrize("game", [PANDEMIC, IBERIA])
def test_refusals(game):
    assert isinstance(game, HasOdds)
    with pytest.raises(Refusal, match="switched off"):
        game.odds(table(game), read_options(game.options, ["odds=off"]))
    with pytest.raises(Refusal, match="set-up"):
        game.odds(table(game, turn=0), {})
    with pytest.raises(Refusal, match="over"):
        game.odds(table(game, ending="won"), {})


def test_an_old_position_has_odds_only_until_its_first_epidemic():
    def as_stored_in_format_1(position):
        stored = IBERIA.to_json(position)
        for name in ("infection_piles", "borrowed", "epidemics_drawn", "reordered"):
            del stored["state"][name]
        return IBERIA.view(IBERIA.from_json({**stored, "format": 1}), None)

    assert outlook(as_stored_in_format_1(Scenario().position)).epidemic == pytest.approx(2 / 12)
    view = as_stored_in_format_1(Scenario(draw="epidemic").play("end").position)
    with pytest.raises(Refusal, match="before Turnpost kept track"):
        outlook(view)
    assert 0 < epidemic_chance(view) < 1
    assert 2 <= sum(infection_chances(view).values()) < 3


def test_a_chain_cut_short_by_the_last_cubes_is_said_to_lose():
    full = dict.fromkeys(["taipei", "hong-kong", "bangkok", "ho-chi-minh-city", "sydney", "beijing", "seoul"], 3)
    view = after_an_epidemic(PANDEMIC, "taipei lima", cubes=full)
    assert {odds.city: odds.fatal for odds in outlook(view).cities if odds.fatal} == {"taipei": 1}
    assert PANDEMIC.odds(view, {}).lines[0].endswith("100%, by running out of cubes.")
