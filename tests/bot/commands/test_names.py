"""No command hides a move that begins with the same word, in any front end."""

import pytest

import bot.cli.main  # which declares the last of the terminal's commands
from bot.commands.registry import SHARED, When
from bot.mail.commands import COMMANDS as BY_MAIL
from games.pandemic.classic.moves import EDITION as CLASSIC
from games.pandemic.iberia.moves import EDITION as IBERIA
from games.pandemic.legacy.moves import ANSWERS, CARGO
from games.rail.notation.moves import MOVES as RAIL
from games.refusals import Refusal
from games.registry import GAMES
from tests.support.legacy import EXAMPLE

REGISTRIES = (SHARED, BY_MAIL, bot.terminal.context.COMMANDS)


@pytest.mark.parametrize("moves", [CLASSIC.moves, IBERIA.moves, ANSWERS | CARGO, RAIL])
def test_no_move_is_read_as_a_command(moves):
    names = [name for word, move in moves.items() for name in (word, *move.aliases)]
    lines = [f"{name} {words}" for name in names for words in ("lima", "3 1 2")]
    assert not [line for line in lines for registry in REGISTRIES if registry.read(line, When.PLAYING)[0]]


@pytest.mark.parametrize("line", ["join", "Join!", "join as Ben"])
def test_an_open_seat_can_still_be_joined(line):
    assert SHARED.read(line, When.PLAYING)[0].name == "join"


def test_a_campaign_cannot_name_an_action_after_a_command():
    names = {name for registry in REGISTRIES for one in registry if one.when & When.PLAYING for name in one.names}
    for name in names - {name for name in names if " " in name}:
        file = EXAMPLE.replace("rummage", name).replace("version = 1", "version = 2")
        with pytest.raises(Refusal, match=r"another id|Rename it"):
            GAMES["legacy"].new_campaign(file.encode())


def test_a_version_1_campaign_that_did_so_still_loads():
    assert GAMES["legacy"].new_campaign(EXAMPLE.replace("rummage", "vote").encode())


@pytest.mark.parametrize(
    "line", ["vote\xa0undo\xa04", "vote\tundo\t4", "\u200evote undo 4\u200e", "**vote undo 4**", "“vote undo 4”"]
)
def test_a_command_is_the_same_however_it_was_pasted(line):
    assert SHARED.read(line, When.PLAYING) == (SHARED["vote"], "undo 4")
