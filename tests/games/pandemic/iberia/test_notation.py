"""The ways of typing Iberia's moves, and its menus."""

import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.pandemic.iberia.board import CITIES, REGIONS, region_name
from games.pandemic.iberia.cards import EVENTS, ROLES
from games.pandemic.iberia.moves import EDITION
from games.refusals import Refusal
from tests.support.iberia import IBERIA, Scenario, player


@pytest.mark.parametrize(
    "typed",
    [
        "carriage san-sebastian",
        "CARRIAGE  San Sebastián",
        "\ufeffgo to “San Sebastián-Donostia”.",
        "go san\u00a0sebastia\u0301n",
        "ｇｏ ＤＯＮＯＳＴＩＡ",
        "carri san seb",
        "move by carriage to sansebastian",
        "go san s",
        "I go to San Sebastián",
        "I’ll take a carriage to San Sebastián",
        "I will walk to donostia",
    ],
)
def test_however_it_is_typed(typed):
    assert Scenario(player("bilbao")).play(typed).spelt == "carriage san-sebastian"


@pytest.mark.parametrize("city", CITIES.values(), ids=CITIES)
def test_every_name_of_every_city(city):
    start = "vigo" if city.id != "vigo" else "leon"
    for name in (city.id, city.name, city.name.upper(), *city.aliases):
        assert Scenario(player(start, "travel-day-and-night")).play(f"event travel me to {name}").city() == city.id


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("go tolredo", "Did you mean Toledo"),
        ("raliroad toledo", "Did you mean railroad"),
        ("xyzzy", "Try carriage, railroad"),
        ("go qqq", "Try Ciudad Real, Cuenca"),
        ("t", "could be treat, train"),
        ("toledo", 'as in "go toledo"'),
        ("pass", "I know no move"),
        ("I will not end", 'has "not" in it'),
        ("take the train to toledo", "railroad"),
        ("e", "could be .*event or end"),
        ("go c", "Ciudad Real or Cuenca"),
        ("go toledo treat", "Put ; between"),
        ("go", 'as in "go gijon"'),
    ],
)
def test_a_refusal_says_what_would_work(typed, saying):
    Scenario(player("madrid")).refuses(typed, saying)


@pytest.mark.parametrize("words", ["build", "build a railway from Madrid to", "lay rail", "lay track to"])
def test_the_words_for_building_a_railroad(words):
    assert Scenario(player("madrid")).play(f"{words} toledo").spelt == "railroad toledo"


def test_a_beginning_means_the_only_city_that_would_be_legal():
    assert Scenario(player("madrid")).play("go val").city() == "valladolid"


@pytest.mark.parametrize(
    "words", ["13", "r13", "region 13", "huesca", "Huesca–Girona", "andorra, girona and barcelona"]
)
def test_a_region_by_number_or_by_its_cities(words):
    assert Scenario(player("barcelona", "girona bilbao")).play(f"purify {words} with bilbao").state.tokens == {"13": 2}


def test_a_border_city_is_never_mistaken_for_the_card_to_spend():
    game = Scenario(player("barcelona", "girona bilbao")).refuses("purify huesca girona", "Pay with which card")
    game.refuses("purify zaragoza", "Several regions touch Zaragoza: 12 .* or 13").refuses("purify 99", "1 to 34")
    game.refuses("purify vigo", "does not touch Barcelona")
    assert game.play("purify huesca bilbao").hand() == ["girona"]


@pytest.mark.parametrize("region", REGIONS)
def test_any_three_cities_name_their_region_or_say_that_they_are_shared(region):
    shown = region_name(region).partition(" ")[2]
    assert Scenario(player(hand="purify-water")).play(f"event purify water {shown} done").state.tokens == {region: 1}
    for cities in combinations(REGIONS[region].cities, 3):
        game, move = Scenario(player(hand="purify-water")), f"event purify water {' '.join(cities)} done"
        if sum(set(cities) <= set(other.cities) for other in REGIONS.values()) == 1:
            assert game.play(move).state.tokens == {region: 1}
        else:
            game.refuses(move, "Several regions")


@pytest.mark.parametrize("name", ["Sailor", "Madrid", "p1", "me", "to", "done", "🙂", "Ana 2"])
def test_awkward_names_cannot_break_the_menus(name):
    game = Scenario(player("madrid", "madrid", "sailor"), player("madrid"), player("madrid"))
    game.names[1] = name
    first, second = game.offered("give")
    assert game.play(f"give {first}").state.players[1].hand == ["madrid"]
    assert second == "scientist"


WORDS = [
    *EDITION.moves,
    *EVENTS,
    *ROLES,
    "madrid",
    "toledo",
    "vigo",
    "red",
    "9",
    "2",
    "99",
    "done",
    "with",
    "and",
    "except",
    "Ben",
]


@given(st.sampled_from(list(ROLES)), st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=7))
def test_any_words_are_played_or_refused(role, words):
    hand = "madrid vigo " + " ".join(word for word in dict.fromkeys(words) if word in EVENTS)
    game = Scenario(player("madrid", hand, role), player("madrid", "toledo"), cubes={"madrid": 2})
    before = game.position
    try:
        game.play(" ".join(words).replace(";", ""))
    except Refusal as refusal:
        assert str(refusal).endswith((".", "?"))
        assert game.position is before


def test_every_example_in_the_rules_starts_with_a_real_move():
    examples = [example for topic in IBERIA.topics for example in re.findall(r'"([a-z][^"]+)"', topic.text)]
    assert len(examples) > 30
    assert {example.split()[0] for example in examples} <= {*EDITION.moves, "except"}


TWO_COLOURS = {"madrid": {"red": 1, "blue": 1}, "ciudad-real": {"black": 1, "blue": 1}, "vigo": 2}


def phrased(city, hand, role=""):
    others = player("madrid", "jaen", "nurse"), player("gijon", "gijon")
    return Scenario(player(city, hand, role), *others, cubes=TWO_COLOURS, hospitals={"red": "madrid"})


@pytest.mark.parametrize(
    ("who", "typed", "meant"),
    [
        (("lisboa", "porto vigo"), "ship with porto to vigo", "ship vigo porto"),
        (("lisboa", "porto soria"), "ship from lisboa to vigo with a blue card", "ship vigo porto"),
        (("madrid", ""), "go from madrid to toledo", "carriage toledo"),
        (("vitoria", ""), "go bu", "carriage burgos"),
        (("madrid", "soria toledo"), "purify with soria in 16", "purify 16 soria"),
        (("vitoria", "bilbao soria"), "purify 4 bilbao", "purify 4 bilbao"),
        (("vitoria", "bilbao soria"), "purify 4 (Bilbao–Vitoria–Burgos) soria", "purify 4 soria"),
        (("madrid", "soria toledo"), "purify 16 with red", "purify 16 soria"),
        (("madrid", "", "railwayman"), "railroad toledo-madrid", "railroad toledo"),
        (("madrid", "", "railwayman"), "build madrid-toledo and toledo-caceres", "railroad toledo caceres"),
        (("gijon", "gijon"), "build a coruna", "railroad a-coruna"),
        (("madrid", ""), "build a railroad to toledo", "railroad toledo"),
        (("vigo", "vigo"), "build a hospital", "hospital"),
        (("vigo", "", "doctor"), "treat vigo", "treat blue vigo blue"),
        (
            ("madrid", "", "doctor"),
            "treat a red cube in madrid and black from ciudad real",
            "treat red ciudad-real black",
        ),
        (("gijon", ""), "share with Cy", "take scientist"),
        (("madrid", "burgos leon soria huesca bilbao"), "research in madrid", "research"),
        (("vigo", "purify-water"), "event purify water 2 in 13", "event purify-water 13 13"),
        (("vigo", "purify-water"), "event purify water 1 token in 13 and 1 in region 2", "event purify-water 13 2"),
        (
            ("vigo", "overseas-migration"),
            "event overseas vigo, red from madrid",
            "event overseas-migration vigo blue madrid red",
        ),
        (
            ("vigo", "science-triumph"),
            "event science 23 madrid red ciudad real black",
            "event science-triumph 23 black red",
        ),
        (
            ("vigo", "telegraph-message"),
            "event telegraph jaen from Ben to Cy",
            "event telegraph-message jaen scientist",
        ),
    ],
)
def test_natural_phrasings(who, typed, meant):
    assert phrased(*who).play(typed).spelt == meant


@pytest.mark.parametrize(
    ("who", "typed", "saying"),
    [
        (("madrid", "soria"), "purify with soria", "Say where first"),
        (("barcelona", "girona bilbao"), "purify barcelona zaragoza huesca girona", "Pay with which"),
        (("madrid", "", "railwayman"), "railroad to toledo and to ciudad real", "end to end"),
        (("madrid", ""), "go from leon to toledo", "set out from Madrid"),
        (("madrid", "telegraph-message soria"), "event telegraph soria from Cy", "It is Ana who holds"),
        (("madrid", "travel-day-and-night"), "travel to toledo", 'put "event" first'),
        (("lisboa", "porto", "sailor"), "ship vigo with porto", "pays no card"),
        (("lisboa", "", "sailor"), "ship vigo with bob", 'not the "bob"'),
    ],
)
def test_a_doubtful_phrasing_is_not_guessed_at(who, typed, saying):
    phrased(*who).refuses(typed, saying)


@pytest.mark.parametrize("name", ["León", "Leonardo", "Politician Leon"])
def test_a_player_called_after_a_card(name):
    game = Scenario(player(hand="telegraph-message soria leon"), player(), player())
    game.names[1] = name
    assert game.play("event telegraph soria and leon to Cy").hand("Cy") == ["leon", "soria"]


def test_a_refusal_says_what_the_moment_calls_for():
    table = Scenario(player(), player(hand="good-season"), cubes={"madrid": 3}, draw="epidemic soria")
    table.refuses("treat 2 red", 'say "treat red twice"')
    table.refuses("xyzzy", "Try event. It is not your turn", by="Ben")
    assert table.play("remove a cube").cubes("red") == {"madrid": 2}
    table.play("end").refuses("skip", 'with "carry on" or "event"', by="Ben")
    table.refuses("next", "Try event or carry on", by="Ben")
