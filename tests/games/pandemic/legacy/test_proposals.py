"""What the group decides before and after a game."""

import pytest

from games.pandemic.state import Asked
from tests.support.legacy import LEGACY, Month, Scenario, after_results, player


def decisions(game):
    return {game.names[one.seat]: one for one in LEGACY.decisions(game.position, game.names)}


def test_nothing_is_dealt_until_everybody_agrees():
    game = Month(players=3).play("agree").play("agree", by="Cy")
    assert (game.awaited, game.hand(), game.last.revealed) == ({"Ben": Asked.PROPOSAL}, [], False)
    assert decisions(game)["Ben"].quick_answers[0].closes_undo
    game.refuses("agree", "agreed already. We are waiting for Ben")
    game.refuses("drive miami", "First settle the group's proposal", by="Ben").play("agree", by="Ben")
    assert (len(game.hand()), game.state.turn, game.last.revealed) == (3, 1, True)


def test_anyone_amends_and_everybody_is_asked_afresh():
    game = Month().play("agree")
    stale = decisions(game)["Ben"].key
    game.play("character medic; character Ben generalist; fund forecast instead of airlift")
    assert set(game.awaited) == {"Ana", "Ben"}
    assert decisions(game)["Ben"].key != stale
    game.agreed()
    assert [one.role for one in game.state.players] == ["medic", "generalist"]
    assert game.state.funded == ["borrowed-time", "forecast", "one-quiet-night", "remote-treatment"]


def test_a_name_alone_is_asked_whose_it_is():
    Month().refuses("name Bob", 'no character or disease "bob". Try Scientist or Researcher')


def test_taking_anothers_character_swaps_and_anyone_may_be_a_civilian():
    assert Month().play("character researcher").state.proposal.characters == ("researcher", "scientist")
    game = Month().play("character civilian; character civilian for Ben").agreed()
    assert (game.state.actions, game.ledger.names) == (4, {})


def test_an_objection_stops_the_proposal_from_passing_with_time():
    game = Month().play("agree").play("object", by="Ben")
    assert decisions(game)["Ben"].lapses_to == ""
    assert "Objection from Ben" in decisions(game)["Ben"].detail
    game.play("fund forecast for airlift")
    assert {one.lapses_to for one in decisions(game).values()} == {"agree"}
    game.play("funding 6; agree; object").play("agree", by="Ben")
    assert game.awaited == {"Ana": Asked.PROPOSAL}
    assert game.play("agree").ledger.funding == len(game.state.funded) == 6


def test_the_group_chooses_among_its_starting_stations():
    ended = Scenario(stations=["atlanta", "cairo"]).ended(won=True).play("upgrade first station cairo")
    game = Month(ended.agreed().after())
    (other,) = game.refuses("start paris", "Atlanta or Cairo").offered("start")
    assert game.play(f"start {other}").agreed().city("Ben") == other


@pytest.mark.parametrize("name", ["Zoë O'Neil-Ray", "The Doc", "李 明", "Dr. No 2"])
def test_a_character_keeps_its_name_as_it_was_typed(name):
    game = Month().play(f"NAME Scientist  “{name}”")
    assert game.spelt == f"name scientist {name}"
    stored = game.agreed().ended(won=True).agreed().after()
    assert f"• Scientist {name}" in "\n".join(LEGACY.chronicle(stored))
    Month(stored).refuses("name scientist Other", "named when first played")


@pytest.mark.parametrize("name", ["x" * 25, "@everyone", "**Bold**", "a{0}", "<#1>"])
def test_a_name_is_short_and_has_no_markup(name):
    Month().refuses(f"name scientist {name}", "up to 24 letters")


def test_a_disease_is_named_after_the_game_that_eradicates_it():
    game = Scenario(cured=["red", "blue"], eradicated=["red"]).ended(won=True)
    game.refuses("name blue Sniffles", "when first eradicated").play("name red Big Red").agreed()
    assert game.ledger.names == {"red": "Big Red"}


def test_the_result_waits_for_the_upgrades():
    game = Scenario().ended(won=True).refuses("character medic", "only in the proposal before a game")
    assert LEGACY.result(game.position) is None
    assert LEGACY.result(game.agreed().position).won
    game.refuses("upgrade first character generalist pilot", "game is over")


def test_the_second_upgrade_is_judged_after_the_first():
    game = Scenario(cured=["red"], eradicated=["red"], stations=["atlanta", "cairo"]).ended(won=True)
    assert game.state.proposal.upgrades == (("mutation", "red"),) * 2
    game.play("upgrade 2 station cairo; upgrade 1 station cairo").refuses(
        "upgrade 2 station cairo", "already been made a starting station"
    )
    assert game.state.proposal.upgrades == (("station", "cairo"), ("mutation", "red"))


def test_a_full_character_covers_an_upgrade_which_is_then_gone():
    marks = {"upgrades": {"medic": ("pilot", "courier")}, "used_upgrades": ["pilot", "pilot", "courier"]}
    game = Scenario(player(role="medic"), marks=marks).ended(won=True)
    assert game.offered("upgrade first character medic lookout") == ["pilot", "courier"]
    game.refuses("upgrade first character medic courier", "has that upgrade")
    game.play("upgrade first character medic lookout covering pilot")
    game.refuses("upgrade second character generalist pilot", "No Pilot sticker is left")
    assert game.agreed().ledger.upgrades["medic"] == ("courier", "lookout")


def test_stickers_run_out_and_an_upgrade_with_no_choice_is_forfeited():
    cities = ["paris", "essen", "milan", "lima", "miami", "cairo", "tokyo"]
    events = dict(zip(cities, ["field-clinic"] * 4 + ["volunteers"] * 3, strict=True))
    marks = {"events": events, "lost": ["generalist", "researcher"], "stickers": cities[:6]}
    game = Scenario(marks=marks, stations=["osaka"]).ended(won=False)
    assert (game.offered("upgrade"), game.offered("upgrade first")) == (["first"], ["event"])
    game.refuses("upgrade first event volunteers paris", "has a sticker already")
    game.refuses("upgrade first character generalist pilot", "is lost")
    game.refuses("upgrade first station osaka", "6 starting stations")
    assert len(game.agreed().ledger.events) == 8


def test_the_number_of_players_may_change_between_games():
    assert Month(after_results("W"), players=4).agreed().ledger.team == [
        "scientist",
        "researcher",
        "medic",
        "generalist",
    ]


@pytest.mark.parametrize("name", ["Dr, Cheers", "The Doc", "Dr Please", "Please", "James'", "A", "To Be Or Not"])
def test_no_word_or_letter_of_a_name_is_trimmed(name):
    assert Month().play(f"name my scientist {name}").spelt == f"name scientist {name}"


@pytest.mark.parametrize(
    ("typed", "name"), [("red Di Fever", "Di Fever"), ("the red disease Rot", "Rot"), ("red Disease X", "Disease X")]
)
def test_a_diseases_name_is_whole(typed, name):
    game = Scenario(cured=["red"], eradicated=["red"]).ended(won=True)
    assert game.play(f"name {typed}").agreed().ledger.names == {"red": name}


@pytest.mark.parametrize(
    "move",
    [
        "fund not forecast airlift",
        "fund forecast airlift not",
        "character not medic",
        "funding 6 2",
        "name scientist Ada, agree",
        "name scientist 🙂 Ada",
    ],
)
def test_a_word_out_of_place_is_refused(move):
    Month().refuses(move, "not|2|letters|another move")
