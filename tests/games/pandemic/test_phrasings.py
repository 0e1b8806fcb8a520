"""Lines as players type them, in all three games: each does what it says, or is refused with the reason."""

import pytest

from games.refusals import Ambiguous, Refusal
from tests.support import classic, iberia, legacy


def in_iberia(city="madrid", hand="", role="", cubes=2):
    others = iberia.player(city, "jaen", "nurse"), iberia.player("gijon", "gijon")
    board = {"madrid": cubes, "cuenca": 3, "toledo": 1, "ciudad-real": {"black": 1, "blue": 1}}
    return iberia.Scenario(iberia.player(city, hand, role), *others, cubes=board, rails="madrid/cuenca cuenca/valencia")


def in_the_world(game, city="atlanta", hand="", role=""):
    players = game.player(city, hand, role), game.player(city, "paris", "researcher")
    return game.Scenario(*players, cubes={"atlanta": 2, "chicago": 3}, stations=["atlanta", "tokyo"])


def split(table, line):
    return table.game.split_moves(table.position, line, table.names)


def played(table, line):
    """The standard spellings of the line's moves."""
    return "; ".join(table.play(move).spelt for move in split(table, line))


@pytest.mark.parametrize(
    ("who", "typed", "meant"),
    [
        ((), "go cuenca, go madrid", "carriage cuenca; carriage madrid"),
        ((), "Go to Toledo and treat. I'll end my turn.", "carriage toledo; treat black; end"),
        ((), "treat twice", "treat red; treat red"),
        ((), "treat red x2 & go toledo", "treat red; treat red; carriage toledo"),
        ((), "treat and treat again", "treat red; treat red"),
        ((), "treat one red cube here", "treat red"),
        ((), "travel to cuenca", "carriage cuenca"),
        ((), "go to cuenca by train", "train cuenca"),
        ((), "move my pawn from here to toledo", "carriage toledo"),
        ((), "/end", "end"),
        (("madrid", "madrid"), "build a hospital here", "hospital"),
        (("madrid", "madrid"), "give Ben the Madrid card", "give nurse"),
        (("madrid", "one-more-day"), "treat and one more day", "treat red; event one-more-day"),
        (
            ("madrid", "travel-day-and-night"),
            "travel day and night, Ben to vigo",
            "event travel-day-and-night nurse vigo",
        ),
        (("madrid", "ships-arrive"), "ships arrive Ana and Ben to vigo", "event ships-arrive vigo politician nurse"),
        (("madrid", "", "railwayman"), "railroad from toledo to madrid", "railroad toledo"),
        (("madrid", "", "doctor"), "treat all", "treat red madrid red"),
        (("madrid", "", "doctor", 1), "treat all", "treat red"),
        (("madrid", "", "doctor", 3), "treat 2 red cubes", "treat red madrid red"),
        (("madrid", "", "doctor"), "treat a cube in madrid", "treat red"),
        (("madrid", "", "doctor"), "treat here and toledo", "treat red toledo black"),
        (("ciudad-real", "", "doctor"), "treat both", "treat blue ciudad-real black"),
    ],
)
def test_iberia_as_people_type_it(who, typed, meant):
    assert played(in_iberia(*who), typed) == meant


@pytest.mark.parametrize(
    ("who", "typed", "saying"),
    [
        ((), "don't treat", 'has "don\'t" in it'),
        ((), "treat red?", "a question"),
        ((), "end if it is safe", 'depend on "if"'),
        ((), "end, no", 'has "no" in it'),
        ((), "treat -1", 'not the "- 1"'),
        ((), "treat all", 'removes 1 cube, not 2. For 2 actions, say "treat red twice"'),
        ((), "go from toledo", "set out from Madrid"),
        ((), "go from madrid", "To where"),
        ((), "go toledo or cuenca", 'depend on "or"'),
        ((), "go toledo and cuenca", 'not the "and cuenca"'),
        (("vigo",), "go or", 'depend on "or"'),
        (("madrid", "madrid"), "give madrid from Ben", 'cannot read "from"'),
        (("madrid", "madrid"), "build a hospital in toledo", "only in the city you are in"),
        (("madrid", "mail-correspondence soria"), "event mail soria for Cy's jaen", "It is Ben who holds"),
        (("madrid", "", "railwayman"), "railroad from toledo to caceres", "built from Madrid"),
        (("madrid", "", "railwayman"), "train valencia without Ben", 'has "without"'),
        (("madrid", "", "doctor"), "treat none", "removes 1 cube, not 0"),
        (("madrid", "", "doctor", 3), "treat all", 'removes 2 of those 3 cubes. Say "treat 2 red", or'),
        (("madrid", "travel-day-and-night"), "travel to cuenca", 'put "event" first. For an ordinary move, say "go"'),
    ],
)
def test_iberia_refuses_what_it_cannot_do_as_said(who, typed, saying):
    with pytest.raises(Refusal, match=saying):
        played(in_iberia(*who), typed)


@pytest.mark.parametrize("game", [classic, legacy], ids=["pandemic", "legacy"])
class TestOnTheWorldMap:
    @pytest.mark.parametrize(
        ("who", "typed", "meant"),
        [
            ((), "travel to chicago and treat 3 times", "drive chicago; treat blue; treat blue; treat blue"),
            ((), "go to tokyo by shuttle, shuttle back to atlanta", "shuttle tokyo; shuttle atlanta"),
            ((), "remove a blue cube from atlanta", "treat blue"),
            ((), "take Ben's Paris card", "take paris researcher"),
            (("atlanta", "", "medic"), "treat 2", "treat blue"),
            (("atlanta", "atlanta lima"), "fly to lima with atlanta", "charter lima"),
            (("atlanta", "chicago"), "fly to chicago with the chicago card", "direct chicago"),
            (("atlanta", "lima"), "fly to lima from atlanta", "direct lima"),
            (("lima", "lima"), "build a research station here", "build"),
        ],
    )
    def test_as_people_type_it(self, game, who, typed, meant):
        assert played(in_the_world(game, *who), typed) == meant

    @pytest.mark.parametrize(
        ("who", "typed", "saying"),
        [
            ((), "treat 2", "removes 1 cube, not 2"),
            ((), "take paris to Ben", 'not the "to ben"'),
            ((), "share paris to Ben", "don't hold the Paris card"),
            ((), "go to", "To where"),
            (("chicago",), "go to at", 'cannot read "at"'),
            (("atlanta", "", "medic"), "treat 1", "removes 2 cubes, not 1"),
            (("atlanta", "atlanta"), "give atlanta from Ben", 'not the "from ben"'),
            (("atlanta", "lima"), "fly to lima with Ben", 'not the "with ben"'),
            (("atlanta", "atlanta lima"), "fly to lima from atlanta", "costs a card. Say"),
            (("atlanta", "atlanta"), "fly to essen via lima", 'not the "via lima"'),
        ],
    )
    def test_refuses_what_it_cannot_do_as_said(self, game, who, typed, saying):
        with pytest.raises(Refusal, match=saying):
            played(in_the_world(game, *who), typed)


@pytest.mark.parametrize(
    ("table", "line"),
    [
        (in_iberia, "discard soria and purify water"),
        (in_iberia, "discard soria, hospital founding and ships arrive"),
        (in_iberia, "purify andorra, girona and barcelona with bilbao"),
        (in_iberia, "end twice"),
        (legacy.Month, "upgrade first, character medic pilot"),
        (legacy.Month, "name medic Dr. Cure"),
        (legacy.Month, 'name red "Stop and Start"'),
    ],
)
def test_a_joint_inside_one_move_does_not_split_it(table, line):
    assert split(table(), line) == [line]


def test_a_name_ends_where_another_amendment_begins():
    assert split(legacy.Month(), "name medic Ada, funding 6 and agree") == ["name medic Ada", "funding 6", "agree"]


def test_a_player_named_like_a_move_is_asked_about():
    table = in_iberia("madrid", "ships-arrive")
    table.names[1] = "End"
    assert split(table, "treat and end") == ["treat", "end"]
    with pytest.raises(Ambiguous, match="a player or a move"):
        split(table, "event ships vigo Ana and End")
