import pytest

from bot.mail.reading.sifting import Seems, Sifted, sift
from games.refusals import Refusal
from tests.bot.mail.reading.writing import judge

NAMES = ["Ana 2", "Ana Pérez"]


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("Hi, go madrid please. Thanks!", "go madrid"),
        ("Bonjour ! go madrid, s'il vous plaît", "go madrid"),
        ("Hello Turnpost: please treat :-)", "treat"),
        ("go madrid. Best regards, Ana", "go madrid"),
        ("go madrid 👍", "go madrid"),
        ('"go madrid".', "go madrid"),
        ("« go madrid »", "go madrid"),
        ('Hi, "go madrid" please', "go madrid"),
        ("No thanks", "No"),
        ("3.", "3"),
        ("Hi, say thanks, Ben", "say thanks, Ben"),
        ("traet, thanks", "traet"),
    ],
)
def test_manners_come_off_a_move(line, kept):
    assert sift([line], NAMES, judge) == Sifted([kept], [])


@pytest.mark.parametrize(
    "line",
    [
        *("say Hi, all. Thanks! :)", 'Note "go madrid" please.', "treat; say thanks", "Ana: say good luck, thanks"),
        *("run best", "run, best", "give paris to Ana", "give paris, Ana", "Ana: treat", "Ola: treat", "Ana: 2"),
        *("2", "yes", "done", "stop", "?", "Nice move", "Thanks for nothing", "all", "Hi, what now?", "Ben"),
    ],
)
def test_other_lines_stay_as_they_are(line):
    assert sift(["pass", line, "end"], NAMES, judge) == Sifted(["pass", line, "end"], [])


@pytest.mark.parametrize(
    "line",
    [
        "Thanks!",
        "Un saludo,",
        "Mit freundlichen Grüßen",
        "Ana",
        "- Ana",
        "A.P.",
        "AP",
        "Pérez, Ana",
        "Dr. Ana Pérez",
        "--",
    ],
)
def test_a_signature_block_follows_a_sign_off(line):
    lines = ["Hi all,", "pass", line, "Example Ltd", "Building 4"]
    assert sift(lines, NAMES, judge) == Sifted(["pass"], ["Building 4"])
    with pytest.raises(Refusal, match='"go madrid" comes after'):
        sift([*lines, "go madrid"], NAMES, judge)


@pytest.mark.parametrize("lines", [["Thanks!", "pass"], ["pass", ":)"], ["pass", "Hello"], ["pass, thanks"]])
def test_other_manners_begin_no_signature(lines):
    assert sift([*lines, "xyzzy", "end"], NAMES, judge).instructions == ["pass", "xyzzy", "end"]


def credulous(line):
    return Seems.INSTRUCTION


@pytest.mark.parametrize("ending", [["Bo"], ["Best"], ["Best,", "Bo"], ["B"], ["Thanks", "bo"]])
def test_a_sign_off_that_happens_to_parse_is_dropped(ending):
    assert sift(["pass", *ending], ["Bo"], credulous) == Sifted(["pass"], [])


@pytest.mark.parametrize(("lines", "name"), [(["Bo"], "Bo"), (["3", "End"], "End"), (["3", "sell"], "Ben Sell")])
def test_a_move_that_happens_to_be_a_name_is_kept(lines, name):
    assert sift(lines, [name], credulous).instructions == lines


def test_a_name_that_is_blank_or_a_number_matches_nothing():
    assert sift(["pass", "3"], ["", "🎲", "3"], judge).instructions == ["pass", "3"]


@pytest.mark.parametrize(
    "signature",
    [
        ["Ana Pérez | Head of Sales"],
        ["Ana Pérez, Architect", "we make things that last", "Build Co Ltd"],
        ["Annie P. Smith", "Director", "Example Ltd", "M: 07700 900123"],
        ["+34 600 00 00 00"],
        ["Example Ltd · www.example.org", "Note: this email is confidential."],
    ],
)
def test_a_signature_with_no_sign_off_is_known_by_its_looks_and_reported_whole(signature):
    assert sift(["pass", *signature], NAMES, judge) == Sifted(["pass"], [], signature)
    for after in ("go madrid", "traet", "actually, don't", "PS end"):
        assert sift(["pass", *signature, after], NAMES, judge).signature == []
    assert sift(signature, NAMES, judge).signature == []


@pytest.mark.parametrize(
    "lines",
    [
        ["Example Ltd"],
        ["Toledo", "Tel: 020 7946 0000"],
        ["walk to Toledo", "Tel: 020 7946 0000"],
        ["Traet Red", "www.example.org"],
        ["Ana, walk to Toledo"],
        ["see www.example.org"],
        ["100 120 130"],
        ["ben@example.org"],
        ["Tel: 020 7946 0000", *["Example Ltd"] * 12],
    ],
)
def test_what_could_be_more_than_a_signature_is_not_taken_for_one(lines):
    assert sift(["pass", *lines], NAMES, judge).instructions[:2] == ["pass", lines[0]]
