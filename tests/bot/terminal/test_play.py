import asyncio
import gzip
import sys
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.terminal.repl import Terminal
from bot.terminal.setup import seated
from harness.records import FOLDER
from tests.support.iberia import IBERIA

PLAY = "play iberia --players Ana,Ben --seed 1"
OPENING = "Ana: start évora\nBen: start valencia\n"


def test_a_refusal_is_printed_and_play_goes_on(turnpost):
    status, out, errors = turnpost(
        PLAY, f"{OPENING}Ana: end\nZed: end\nBen: fly\nBen: treat\nundo\nlog\nrules sailor\n"
    )
    assert (status, errors, out.count("Refused:")) == (0, "", 3)
    for text in ("not your turn", "Ben removed 1 yellow from Valencia", "Undone: Ben removed", "without paying"):
        assert text in out


def test_a_resumed_game_is_the_game_that_an_unbroken_one_would_be(turnpost):
    first, rest = f"{OPENING}Ben: treat; end\n", "Ana: end\nBen: end\n"
    turnpost(f"{PLAY} --db broken.db", first)
    assert "Carrying on" in turnpost(f"{PLAY} --db broken.db --picture broken.png", rest)[1]
    turnpost(f"{PLAY} --picture whole.png", first + rest)
    assert Path("broken.png").read_bytes() == Path("whole.png").read_bytes()
    status, _, errors = turnpost("play iberia --players Cy,Di --db broken.db")
    assert status == 2 and "in progress for Ana,Ben" in errors


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-8"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_moves_piped_from_any_editor(turnpost, encoding, ending):
    assert turnpost(PLAY, OPENING.replace("\n", ending).encode(encoding)) == turnpost(PLAY, OPENING)


def test_input_in_another_encoding_stops_with_a_message_that_names_the_encoding(turnpost):
    status, out, errors = turnpost(PLAY, OPENING.encode("cp1252"))
    assert status == 2 and "not valid UTF-8" in errors and "Refused" not in out


def test_a_picture_is_never_written_over_another_kind_of_file(turnpost):
    status, _, errors = turnpost(f"{PLAY} --db game.db --picture game.db")
    assert status == 2 and "not a PNG" in errors
    assert "Carrying on" in turnpost(f"{PLAY} --db game.db")[1]
    assert "is a database" in turnpost("replay game.db")[2]


def test_an_endless_line_is_refused_and_the_next_is_read(turnpost):
    _, out, _ = turnpost(PLAY, "x" * 1_000_000 + f"\n{OPENING}")
    assert out.count("too long") == 1 and "Ben, your turn" in out


async def test_tab_completes_and_the_up_arrow_repeats(referee, monkeypatch):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    terminal = Terminal(referee, await seated(referee, IBERIA, ["Ana", "Ben"], {}), None)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()) as screen:

        async def press(typed, then_showing):
            keys.send_text(typed)
            while not screen.app or screen.app.current_buffer.text != then_showing:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

        async with asyncio.timeout(30):
            playing = asyncio.create_task(terminal.play())
            await press("start evora\rstart valenc\t", "start valencia")
            await press("\rtreat\rx", "x")
            await press("\x7f\x1b[A", "treat")
            keys.send_text("\rquit\r")
            await playing
    assert terminal.match.position.state.cubes["yellow"]["valencia"] == 1


def test_a_player_called_computer_plays_itself_in_its_place(turnpost):
    command = "play pandemic --players computer,Ana,Computer --seed 2 --db game.db"
    status, out, _ = turnpost(command, "hint\nodds\nComputer: end\nend\n")
    assert (status, "with Computer, Ana and Computer 2" in out, "Computer 2 drew" in out) == (0, True, True)
    assert all(words in out for words in ("Hint for Ana: ", 'You could type "', "%", "It is not your turn"))
    assert "Carrying on" in turnpost(command)[1]
    assert turnpost("play iberia --players computer,computer")[0] == 2


def test_1858_is_played_with_numbered_pickers_and_any_picture(turnpost, tmp_path):
    lines = "lay\n1\n2\nboard market\nboard Barcelona\nhint\n"
    status, out, _ = turnpost("play 1858 --players Ana,Ben,Cy --option quick-a --picture map.png", lines)
    assert (status, "   2 N-NW, tile X1 (free)" in out, "laid tile X1 in Barcelona (O8)" in out) == (0, True, True)
    assert out.count("Refused") == out.count("no computer player") == 1
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_a_database_of_the_first_schema_and_position_format_plays_on(turnpost, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress((FOLDER / "schema-1.db.gz").read_bytes()))
    status, out, _ = turnpost("play iberia --db old.db", "undo\nhint\nodds\nend\nlog\n")
    assert (status, "Carrying on" in out, "Undone" in out, "Epidemic in this turn's draw" in out) == (
        0,
        True,
        True,
        True,
    )
    assert "Refused" not in out


def test_orders_tries_and_notes_work_at_the_terminal(turnpost):
    lines = [
        *("Ben: orders bid P&L 150", "Ben: try bid M&Z 130", "Ben: queue bid M&Z 130", "Ben: note go north"),
        *("Ana: bid M&Z 80", "Ben: pass", "Ben: orders", "Ben: orders cancel 1", "Ben: orders"),
    ]
    status, out, errors = turnpost("play 1858 --players Ana,Ben --seed 1", "\n".join(lines))
    assert (status, errors, out.count("Refused:")) == (0, "", 0)
    for text in (
        "Only a try, for Ben",
        "go north",
        "For Ben: An order stopped",
        "1 When P&L",
        "Ben: You have no standing orders",
    ):
        assert text in out


@pytest.mark.parametrize(
    ("typed", "command"), [("?", "help"), ("map", "board"), ("hand", "status"), ("cards", "status")]
)
def test_a_newcomers_words_for_the_commands(turnpost, typed, command):
    assert turnpost(PLAY, typed) == turnpost(PLAY, command) != turnpost(PLAY)


def test_the_overview_lists_the_other_topics(turnpost):
    assert "Purify" in turnpost(PLAY, "rules")[1].partition("one of these:")[2]
    assert "one of these" not in turnpost(PLAY, "rules purify")[1]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Ben pass", 'a colon after the name: "Ben: ..."'),
        ("stay out of M&A", 'put "orders" before it'),
        ("Ben: bid M&A 105", 'put "queue" before it'),
    ],
)
def test_a_line_that_was_meant_as_something_else_is_told_the_way(turnpost, line, advice):
    assert advice in turnpost("play 1858 --players Ana,Ben --seed 2", line)[1]  # two players get only some privates


def test_story_cards_stand_apart_and_destinations_give_their_cost(turnpost):
    _, out, _ = turnpost("play legacy --players Ana,computer --seed 7", "agree\ngo\n")
    assert "*** Four at Once ***\nFour new diseases" in out
    assert "Chicago: Blue city · no cubes · 1 action" in out
