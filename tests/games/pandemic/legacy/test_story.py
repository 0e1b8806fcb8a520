"""SPOILERS. Every card, dossier and thing of our own campaign is reached, and does what it says."""

from functools import cache
from itertools import product

import pytest

from games.pandemic.classic.board import CITIES
from games.pandemic.legacy import objectives
from games.pandemic.legacy.story import format as of
from games.pandemic.state import Asked
from tests.support.legacy import LEGACY, OURS, Month, Scenario, player

SCRIPT = OURS.script
BLUE = "chicago essen london madrid milan"
ONE_BRANCH_ONLY = {"face-the-towns", "hide-the-birds", "net-lofts"}
CHECKS = {}


def shows(*words):
    """Marks the test of these things' effects."""

    def mark(test):
        CHECKS.update(dict.fromkeys(words, test))
        return test

    return mark


@cache
def steps(result, option="first"):
    """The state before and after each step of a campaign in which every game has that result, and its log events.

    The group always takes that option.
    """
    stored, taken, before = LEGACY.new_campaign(None), [], None
    while LEGACY.next_game(stored):
        game = Month(stored)
        for go_on in (lambda: None, game.agreed, lambda: to_the_stop(game), lambda: game.ended(result == "W")):  # noqa: B023
            told = len(game.log_events) if before else 0
            go_on()
            taken.append(
                (before, game.state, game.log_events[told:] if game.state.turn else game.log_events[:], game.names)
            )
            before = game.state
        if game.state.unlocked.decision:
            told = len((game if option == "first" else game.play(f"decide {option}")).log_events)
            taken.append((before, game.agreed().state, game.log_events[told:], game.names))
            before = game.state
        stored = game.agreed().after()
    return taken


def every_step():
    return [step for result in "WL" for option in ("first", "second") for step in steps(result, option)]


def to_the_stop(game):
    """Makes the moment come that a mid-game STOP waits for."""
    state, stop = game.state.copy(), game.state.unlocked.stop
    game.position = type(game.position)(state, game.position.decks)
    match stop and stop.stop:
        case "cure":
            state.cured = ["red"]
        case "epidemic" | "turn" as kind:
            setattr(state, {"epidemic": "epidemics"}.get(kind, kind), stop.count)
    game.play(f"drive {state.box.linked[game.city()][0]}", by=game.names[state.active])


def test_every_card_and_dossier_is_read_and_does_what_it_says():
    reached, known = set(), set()
    for before, after, facts, _ in every_step():
        for heard in after.bookmark.heard[len(before.bookmark.heard) if before else 0 :]:
            passage = heard.passage(SCRIPT)
            reached.add(passage.title)
            assert heard.text(SCRIPT) in [fact.get("text") for fact in facts]
            assert set(passage.add) - {"shared-notes", "full-staff"} <= set(after.unlocked.in_play)
            assert not set(passage.destroy) & set(after.unlocked.in_play)
            assert all(word in before.unlocked.in_play for word in set(passage.destroy) - ONE_BRANCH_ONLY)
            assert set(passage.open) <= {one.dossier for one in after.bookmark.heard}
            for effect in passage.effects:
                assert_done(effect, before, after)
        known.update(after.unlocked.known)
    assert reached == {one.title for one in (*SCRIPT.deck, *SCRIPT.dossier.values())} - {""}
    assert known >= set(SCRIPT.things())


def assert_done(effect, before, after):
    match effect.do:
        case _ if len(after.players) not in effect.players:
            pass
        case "infect":
            assert all(sum(after.cubes_in(city).values()) >= effect.count for city in effect.cities)
        case "panic":
            assert all(after.panic(city) == before.panic(city) + effect.count for city in effect.cities)
        case _:
            assert effect.do in ("heal", "calm", "funding")  # only the packages, which are tested below


def test_every_month_brings_something_and_what_is_read_at_once_fits_a_message():
    for result, option in product("WL", ("first", "second")):
        news = set()
        for _, after, facts, names in steps(result, option):
            news.update(after.month for fact in facts if fact["kind"] == "added" and fact["text"].startswith("Rule"))
            assert len("\n".join(line.text for line in LEGACY.narrate(facts, names))) < 1400
        assert news == set(range(12))


def test_every_thing_has_a_test_of_its_effect():
    assert set(CHECKS) == set(SCRIPT.things())


def test_packages_help_a_group_that_keeps_losing():
    def losing(losses):
        marks = {"results": [False] * (losses - 1), "panic": {"lima": 3}, "scars": {"medic": ("shaken", "grounded")}}
        game = Scenario(marks=marks).ended(won=False)
        return game.ledger, [heard.dossier for heard in game.state.bookmark.heard]

    assert [losing(losses)[1] for losses in (1, 2, 5, 8)] == [[], ["a"], ["a", "b"], ["a", "b", "c"]]
    assert (losing(4)[0].scars["medic"], losing(5)[0].scars["medic"]) == (("shaken", "grounded"), ("shaken",))
    assert [(losing(n)[0].panic["lima"], losing(n)[0].funding) for n in (7, 8)] == [(3, 6), (2, 8)]


@shows(*SCRIPT.bonus)
@pytest.mark.parametrize("option", ["first", "second"])
def test_each_win_bonus_is_had_in_its_month(option):
    dealt = {after.month: (before, after) for before, after, *_ in steps("W", option) if after.turn and not before.turn}
    bonuses = dealt[11][1].unlocked.every(of.Bonus).values()
    assert [bonus.month for bonus in bonuses] == list(of.MONTH_WORDS[1:])
    for month, bonus in enumerate(bonuses, 1):
        before, after = dealt[month]
        for effect in bonus.effects:
            match effect.do:
                case "place":
                    assert set(after.cities_with(effect.what)) - set(before.cities_with(effect.what)) == set(
                        effect.cities
                    )
                case "actions":
                    assert (after.actions, after.head_start[1 - after.active]) == (4 + effect.count, effect.count)
                case "relieve":
                    full = [city for city in CITIES if 3 in before.cubes_in(city).values()]
                    assert full and all(f"treated {city}" in after.earlier_marks for city in full)
                case _:
                    assert (effect.do, before.quiet_night, after.quiet_night) == ("quiet night", False, True)
    assert not any(after.quiet_night or any(after.head_start) for _, after, *_ in steps("L"))


FOUR = ["blue", "red", "black", "yellow"]
ONE_OF_EACH = ["paris", "tokyo", "cairo", "lima"]
TWO_BLUE = ["paris", "essen", "cairo", "lima"]
JUST_SHORT_AND_ENOUGH = {
    **dict.fromkeys(("four-cures", "hold-the-line", "local-remedies", "last-patients"), ("cured", FOUR[:3], FOUR)),
    "red-first": ("cured", ["blue", "red", "yellow"], FOUR[:3]),
    "gone-for-good": ("eradicated", FOUR[:1], FOUR[:2]),
    "listening-posts": ("stations", ["lima", "seoul", "paris"], ["lima", "seoul", "riyadh"]),
    "spray-the-coasts": ("structures", {"tower": TWO_BLUE}, {"tower": ONE_OF_EACH}),
    "mend-the-marsh": ("structures", {"marsh": TWO_BLUE}, {"marsh": ONE_OF_EACH}),
    "on-the-air": ("structures", {"mast": TWO_BLUE[:3]}, {"mast": ONE_OF_EACH[:3]}),
    "clean-birds": ("deeds", {"ring": TWO_BLUE[:3]}, {"ring": TWO_BLUE}),
    "face-the-towns": ("deeds", {"meeting": TWO_BLUE[:2]}, {"meeting": TWO_BLUE[:3]}),
    "own-up": ("deeds", {"meeting": TWO_BLUE[:2]}, {"meeting": TWO_BLUE[:3]}),
    "teach-the-route": ("deeds", {"whistle": TWO_BLUE[:2]}, {"whistle": TWO_BLUE[:3]}),
    "light-the-shores": ("deeds", {"lamp": TWO_BLUE}, {"lamp": [*TWO_BLUE, "tokyo"]}),
    "know-the-midge": ("delivered", ["jar"] * 2, ["jar"] * 3),
    "bring-them-home": ("delivered", ["clutch"], ["clutch"] * 2),
    "hide-the-birds": ("structures", {"loft": TWO_BLUE[:3]}, {"loft": ONE_OF_EACH[:3]}),
    "run-the-trial": ("deeds", {"trial": TWO_BLUE[:3]}, {"trial": TWO_BLUE}),
    "everybody-out": ("delivered", ["family"] * 4, ["family"] * 5),
    "steady-nerves": ("epidemics", 2, 3),
    "storm-relief": ("epidemics", 2, 3),
}


@shows(*JUST_SHORT_AND_ENOUGH)
@pytest.mark.parametrize("word", JUST_SHORT_AND_ENOUGH)
def test_an_objective_is_met_by_enough_and_no_less(word):
    field, *values = JUST_SHORT_AND_ENOUGH[word]
    opened = f"{word} clearwater" if word == "spray-the-coasts" else word
    games = [Scenario(player(), opened=opened, month=11, **{field: value}) for value in values]
    assert [word in game.play("drive miami").state.met for game in games] == [False, True]


def test_objectives_that_cubes_and_outbreaks_spoil_and_that_stay_met():
    game = Scenario(
        player("manila"),
        opened="storm-relief steady-nerves",
        month=6,
        epidemics=3,
        outbreaks=3,
        cubes={"manila": 2},
        infect="taipei",
    )
    assert (game.play("treat").state.met, game.play("treat").state.met) == ([], ["storm-relief"])
    assert [
        objectives.status(game.play("end").state, "storm-relief"),
        objectives.status(game.state, "steady-nerves"),
    ] == ["met", "failed"]


@shows("shared-notes", "full-staff")
@pytest.mark.parametrize(("players", "hand", "cards"), [(2, 7, 5), (3, 8, 5), (4, 7, 4)])
def test_a_larger_group_is_given_help(players, hand, cards):
    state = Month(players=players).agreed().state
    assert (state.hand_limit(1), state.cards_to_cure(1, "red")) == (hand, cards)


@shows("net-lofts", "loft", "trial-ponds", "trial")
def test_lofts_and_trials_cost_a_card_of_the_citys_colour():
    game = Scenario(player(hand="paris lima"), opened="net-lofts").refuses("build loft lima", "blue card")
    assert game.play("build loft paris").state.structures == {"loft": ["atlanta"]}
    game = Scenario(player(hand="paris lima"), opened="trial-ponds", cubes={"atlanta": 2, "chicago": 1})
    assert (game.play("trial paris").cubes("blue"), game.hand()) == ({"atlanta": 1}, ["lima"])


@shows("safe-houses")
def test_safe_houses_open_two_lanes():
    assert Scenario(player("lagos"), opened="safe-houses").play("drive madrid").city() == "madrid"


@shows("the-evacuation", "family")
def test_families_are_brought_to_a_station():
    game = Scenario(player("washington"), opened="the-evacuation").play("load; drive atlanta; deliver")
    assert game.state.delivered == ["family"]


@shows("flyways")
def test_flyways_carry_outbreaks_and_not_pawns():
    game = Scenario(player("lagos"), opened="flyways", cubes={"london": 3, "lagos": {"blue": 3}}, infect="london tokyo")
    game.refuses("drive london", "not linked")
    assert game.play("drive kinshasa; end").cubes("blue")["khartoum"] == 1


@shows("the-flock", "flock", "ringing", "ring")
def test_the_flock_moves_on_infecting_and_is_ringed_once_in_a_city():
    game = Scenario(player("new-york"), player("new-york"), opened="the-flock ringing", infect="tokyo osaka")
    game.play("ring").refuses("ring", "done in New York already").play("end").refuses("ring", "in London", by="Ben")
    assert (game.cubes("blue"), game.play("drive london; ring", by="Ben").state.deeds) == (
        {"london": 1},
        {"ring": ["london", "new-york"]},
    )


@shows("ornithologist")
def test_the_ornithologist_treats_linked_cities():
    game = Scenario(player(role="ornithologist"), opened="ornithologist", cubes={"miami": 2, "atlanta": 1, "lima": 1})
    assert game.offered("treat") == ["atlanta", "miami"]
    game.refuses("treat lima", "those linked to it").play("treat; treat yellow in miami; treat miami")
    assert (game.cubes("blue"), game.cubes("yellow")) == ({}, {"lima": 1})


@shows("stowaways")
def test_red_stows_away_on_flights():
    game = Scenario(player("tokyo", "paris"), opened="stowaways", cubes={"tokyo": 1, "osaka": 1})
    assert game.play("drive osaka; direct paris").cubes("red") == {"tokyo": 1, "osaka": 1, "paris": 1}


@shows("town-meetings", "meeting")
def test_a_town_meeting_lowers_panic_for_a_card():
    game = Scenario(player("miami", "lima lagos paris"), opened="town-meetings", marks={"panic": {"miami": 2}})
    game.refuses("meeting paris", "costs a yellow card").play("meeting lima").refuses("meeting lagos", "already")
    assert (game.ledger.panic, game.hand()) == ({"miami": 1}, ["lagos", "paris"])
    game.play("drive atlanta").refuses("meeting", "no panic to calm")


@shows("mediator", "old-hand", "deckhand")
@pytest.mark.parametrize(("role", "upgrades"), [("mediator", ()), ("medic", ("old-hand", "deckhand"))])
def test_ignoring_panic_and_paying_nothing(role, upgrades):
    marks = {"panic": {"miami": 5, "lima": 3}, "upgrades": {role: upgrades}}
    game = Scenario(player(hand="lima", role=role), opened="town-meetings old-hand deckhand", marks=marks)
    assert game.play("drive miami; meeting; direct lima").ledger.panic == {"lima": 3, "miami": 4}


@shows("festering")
def test_lone_cubes_fester_after_an_epidemic():
    cubes = {"lima": 1, "lagos": 2, "cairo": 1, "paris": 1}
    game = Scenario(opened="festering", cubes=cubes, draw="epidemic essen", bottom="beijing", infect="osaka").play(
        "end"
    )
    assert [game.cubes(c) for c in ("yellow", "black", "blue")] == [{"lima": 2, "lagos": 2}, {"cairo": 2}, {"paris": 1}]


@shows("live-samples", "jar")
def test_jars_are_carried_one_at_a_time_to_a_station():
    game = Scenario(player("lima", "atlanta karachi"), opened="live-samples", actions=6).play("load; direct karachi")
    game.refuses("load", "room for no more").refuses("deliver", "must go to Atlanta").play("direct atlanta; deliver")
    assert (game.state.delivered, game.state.waiting) == (["jar"], {"jar": ["kinshasa", "karachi", "sydney"]})


@shows("the-eggs", "clutch")
def test_eggs_cannot_fly_but_have_new_lanes():
    game = Scenario(player("santiago", "tokyo"), opened="the-eggs", actions=7, cubes={"sydney": 3}, infect="sydney")
    game.play("load").refuses("direct tokyo", "cannot go by direct")
    game.play("drive sydney; drive manila; drive taipei; drive osaka; drive tokyo; deliver; end")
    assert (game.state.delivered, "santiago" in game.cubes("red")) == (["clutch"], False)


@shows("second-look", "open-skies", "night-nurses", "whip-round")
def test_the_storys_events():
    game = Scenario(
        player(hand="second-look open-skies night-nurses paris"),
        opened="second-look open-skies night-nurses whip-round",
        marks={"panic": {"lima": 3}, "events": {"paris": "whip-round"}},
        cubes={"tokyo": 3},
    )
    game.play("whip round; second look paris; faces turned up lima; night nurses tokyo tokyo tokyo")
    assert (game.state.actions, game.hand(), game.ledger.panic, game.cubes("red")) == (5, ["paris"], {"lima": 1}, {})
    assert "played Faces Turned Up" in game.account[2]


@shows("clearwater", "tower")
def test_a_tower_clears_a_cube_each_turn():
    game = Scenario(player(hand="paris essen"), opened="clearwater", cubes={"atlanta": 2}, infect="tokyo osaka")
    game.play("build tower with paris").refuses("build a mist tower", "has its Mist Tower already")
    assert game.play("end").cubes("blue") == {"atlanta": 1}


@shows("short-of-breath", "deep-pockets", "director")
def test_traits_add_up():
    marks = {"scars": {"director": ("short-of-breath",)}, "upgrades": {"director": ("deep-pockets",)}}
    opened = "director deep-pockets short-of-breath"
    state = Scenario(player(), player(role="director"), opened=opened, marks=marks).play("end").state
    assert (state.actions, state.hand_limit(1), state.cards_to_cure(1, "red")) == (4, 9, 4)
    assert Scenario(player(), player(role="director"), opened=opened).play("end").state.actions == 5


@shows("the-typhoon", "typhoon")
def test_the_typhoon_grounds_flights_around_it_and_infects():
    game = Scenario(player("sydney", "paris"), player(hand="taipei sydney"), opened="the-typhoon", infect="lima miami")
    game.refuses("direct paris", "grounded").play("end").refuses("direct taipei", "grounded", by="Ben")
    assert (game.cubes("red"), game.play("direct sydney", by="Ben").city("Ben")) == ({"taipei": 1}, "sydney")


@shows("the-petrel", "petrel")
def test_the_petrel_is_a_station_that_sails():
    game = Scenario(player(hand=BLUE), opened="the-petrel").play("shuttle johannesburg; cure; end")
    assert (game.state.cured, game.state.shuttle_stops) == (["blue"], ["atlanta", "khartoum"])


@shows("dark-pacific")
def test_the_pacific_is_closed_and_blue_is_cured_at_home():
    game = Scenario(player("tokyo", BLUE), opened="dark-pacific", stations=["tokyo", "paris"])
    game.refuses("drive san francisco", "not linked").refuses("cure", "only in a blue city")
    assert game.play("shuttle paris; cure").state.cured == ["blue"]


@shows("long-summer")
def test_rules_that_add_cubes_do_so_in_every_game():
    set_ups = [after for _, after, *_ in every_step() if not after.turn and after.retry]
    effects = [(state, effect) for state in set_ups for rule in state.unlocked.rules for effect in rule.each_game]
    assert len({effect for _, effect in effects}) == 4
    for state, effect in effects:
        assert_done(effect, None, state)


@shows("short-wave", "mast", "radio")
def test_masts_last_and_send_a_card_once_a_turn():
    game = Scenario(player(hand="lima paris essen"), opened="short-wave").refuses("radio paris", "none to use yet")
    game.play("build mast lima; radio paris to Ben").refuses("radio essen", "once a turn")
    assert game.hand("Ben") == ["paris"]
    assert Month(game.ended(won=True).agreed().after()).state.structures == {"mast": ["atlanta"]}


@shows("hardened")
def test_the_last_black_cube_lingers_until_the_cure():
    def medic(**details):
        return Scenario(player("cairo", role="medic"), opened="hardened", cubes={"cairo": 3}, **details)

    assert medic().play("treat").refuses("treat", "last black cube").cubes("black") == {"cairo": 1}
    assert medic(cured=["black"]).play("treat").cubes("black") == {}


@shows("wetlands", "marsh")
def test_a_marsh_holds_an_outbreak_in():
    game = Scenario(player("lima", "miami"), opened="wetlands", cubes={"lima": 3}, infect="lima tokyo")
    game.play("build marsh; end")
    assert (game.state.outbreaks, game.cubes("yellow"), game.ledger.panic) == (1, {"lima": 3}, {})
    assert game.awaited == {"Ben": Asked.TURN}


@shows("the-return", "young-terns", "whistle")
def test_the_young_terns_clear_cubes():
    cubes = {"london": 1, "paris": 3, "essen": 1, "milan": 1}
    game = Scenario(player("london"), opened="the-return", cubes=cubes, infect="tokyo osaka").play("whistle; end")
    assert game.cubes("blue") == {"paris": 1, "milan": 1}


@shows("the-lamps", "lamp")
def test_lamps_are_lit_only_in_their_cities():
    game = Scenario(player(hand="paris essen"), opened="the-lamps").refuses(
        "lamp paris", "can be done only in Buenos Aires"
    )
    assert game.play("drive washington; lamp paris").state.deeds == {"lamp": ["washington"]}
