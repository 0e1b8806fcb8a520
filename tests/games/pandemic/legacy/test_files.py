"""Campaign files: the forms that are read, and what is said of mistakes."""

import re
from dataclasses import fields, is_dataclass
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from games.pandemic.legacy.story import format as of
from games.pandemic.legacy.story.file import read_file
from games.pandemic.legacy.story.packing import packed, unpacked
from games.refusals import Refusal
from tests.support.legacy import EXAMPLE, FORMAT_PAGE, HEADER, LEGACY, OURS, Scenario, player, whole_campaign

SCRIPT = read_file(EXAMPLE.encode())


def test_the_format_pages_campaign_is_played_to_its_end_by_the_computer():
    games = list(whole_campaign(1, computer=True, file=EXAMPLE.encode()))
    states = [played[-1][1].position.state for played in games]
    assert [state.month for state in states if state.ending == "won"] == [0, 1]
    assert sorted(states[-1].met) == ["four-corners", "start-again"]
    assert "milan" not in states[-1].box.linked["istanbul"]


def test_its_mechanics_work_with_no_code_of_their_own():
    hand = "lima chicago essen london madrid milan"
    game = Scenario(
        player(hand=hand), story=packed(SCRIPT), opened="carbons sheds", player_discards=["atlanta"], actions=6
    )
    game.play("rummage").refuses("rummage", "once a turn")
    game.play("drive miami; build office lima; cure keep atlanta; shuttle atlanta")
    assert (game.hand(), game.state.cured, game.city()) == (["atlanta"], ["blue"], "atlanta")


def test_the_format_page_names_every_key_and_choice():
    words = set()
    for kind in vars(of).values():
        if is_dataclass(kind) and kind.__module__ == of.__name__:
            words.update(one.name for one in fields(kind))
            literals = (hint for hint in get_type_hints(kind).values() if get_origin(hint) is Literal)
            words.update(word for hint in literals for word in get_args(hint))
    words = (words | set(get_args(of.Power))) - {"", *of.MONTH_WORDS}
    assert [word for word in words if not re.search(rf'[`"\[]{word}\b', FORMAT_PAGE)] == []


@pytest.mark.parametrize(
    "file",
    [
        EXAMPLE.encode("utf-8-sig"),
        EXAMPLE.encode("utf-16"),
        f"```toml\n{EXAMPLE}```".encode(),
        EXAMPLE.replace("\n", "\r\n").encode(),
        EXAMPLE.replace("\n", "\r").encode(),
        re.sub(r'= "([^"]*)"', r"= “\1”", EXAMPLE).encode(),
        re.sub(r"(?m)^(?!text).*$", lambda line: re.sub(r'"([^"]*)"', r"“\1”", line[0]), EXAMPLE).encode(),
        EXAMPLE.replace(" = ", "\u00a0= ").encode(),
        EXAMPLE.replace('"Istanbul"', '"ISTANBUL "').replace("free_share", "Free-Share").encode(),
        EXAMPLE.replace('["rummage"]', '"Rummage"').replace('"month end"', '"Month-End"').encode(),
    ],
    ids=range(10),
)
def test_a_file_reads_the_same_however_it_was_saved(file):
    assert read_file(file) == SCRIPT


def test_curly_quotes_inside_prose_are_kept():
    assert (
        read_file(EXAMPLE.replace("She knows", "She says, “I know”").encode())
        .dossier["1"]
        .text.startswith("She says, “")
    )


def test_a_stored_story_is_the_one_that_was_read():
    assert unpacked(OURS.packed).script == OURS.script


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ('"turnpost-campaign"', '"other"', "not a campaign file"),
        ("version = 1", "version = 3", '"version" is not from 1 to 2'),
        ("version = 1", 'version = "1"', "Line 2, version: It must be a whole number"),
        ('title = "The Night Mail"', "", 'The top of the file: It needs "title"'),
        ('name = "Rummage"', "name = Rummage", r"not TOML: Invalid value \(at line 25"),
        (
            "mandatory =",
            "mandatry =",
            'Line 11, objective.start-again: There is no key "mandatry". Did you mean "mandatory"',
        ),
        ('"Milan"', '"Millan"', 'Line 48, rule.no-bridge, closes, entry 1, entry 2: .* "Millan". Did you mean "Milan"'),
        ('"Milan"', '"Paris"', "Istanbul and Paris are not linked"),
        ('"recover"', '"explode"', 'action.rummage, does: There is no choice "explode". Try nothing, calm'),
        ("hand_limit = 2", "hand_limit = 20", "character.postmaster, traits, hand_limit: It must be from -1 to 2"),
        ('slot = "B"', 'slot = "Z"', "rule.no-bridge, slot: It must be a letter from A to Y"),
        ('open = ["1"]', 'open = ["2"]', 'Line 37, deck entry 3, open: There is no dossier "2"'),
        ('open = ["1"]', "", "dossier.1: Nothing opens it"),
        ('add = ["overtime"]', "", "bonus.overtime: Nothing brings it into play"),
        ('"sheds", "four-corners"', '"four-corners"', 'no rule in play brings "office"'),
        ('"sheds", "four-corners"', '"office"', 'no thing that a card can add called "office"'),
        ("[1, 2]", "[1, 3]", "February needs 3 objectives met, and never has that many"),
        ("[1, 2]", "[1]", "The campaign ends with January"),
        ("count = 4", "count = 5", "objective.four-corners: It can never be met"),
        ("rummage", "treat", '"treat" already means something in a move'),
        ("rummage", "undo", '"undo" already means something in a move'),
        ("postmaster", "a-spy", 'An id cannot begin with "a"'),
        ('"sheds", "four-corners"', '"x"]' + '\n[[deck]]\nadd = ["x"]' * 60 + " #", "And at least 42 more.$"),
        ("version = 1", "version = 1" + "".join(f"\nkey{n} = 1" for n in range(60)), "And at least 42 more.$"),
        ("postmaster", "medic", '"medic" is already the id of one character'),
        ('stop = "february"', 'stop = "february"\ntitle = "x"', 'A STOP has only "stop" and "count"'),
        ('do = "actions"', 'do = "funding"', '"funding" lasts for good'),
        ('do = "actions"', 'do = "infect"', '"infect" needs "cities"'),
        ("Any shed", "x" * 400, "It must have from 1 to 400 characters, and has 4"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_cause(old, new, saying):
    assert old in EXAMPLE
    with pytest.raises(Refusal, match=saying):
        read_file(EXAMPLE.replace(old, new).encode())


@pytest.mark.parametrize(
    ("file", "saying"),
    [
        (b"", "not a campaign file"),
        (b"#" * 300_000, "over 256 KB"),
        (b"a = 1\nb = '\xe9'", "Line 2 is not UTF-8"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
        (b"a" + b".a" * 100_000 + b" = 1", "Line 1 is nested too deeply"),
        (b"a = " + b"9" * 10_000, "too long a number"),
        (f"{HEADER}deck = [{'1,' * 5000}]".encode(), "And at least 42 more"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_campaign_is_refused_briefly(file, saying):
    with pytest.raises(Refusal, match=saying) as refusal:
        LEGACY.new_campaign(file)
    assert len(str(refusal.value)) < 1500


def test_any_line_may_be_missing_or_wrong_without_a_crash(full):
    lines, refused = EXAMPLE.splitlines(), 0
    for at, line in enumerate(lines):
        key = line.partition("=")[0]
        for value in ("", "0", '""', "[]", "[[]]", "{}", "true", '["-"]', "1979-05-27")[: None if full else 4]:
            try:
                read_file("\n".join([*lines[:at], f"{key}= {value}" if value else "", *lines[at + 1 :]]).encode())
            except Refusal:
                refused += 1
    assert refused > len(lines) * 3
