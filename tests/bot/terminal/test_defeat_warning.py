"""End turn warns of certain defeat, in the terminal."""

import io
import sys

from bot.terminal.repl import Terminal
from bot.terminal.setup import seated
from tests.support.certain_defeats import CERTAIN_DEFEATS
from tests.support.iberia import IBERIA
from tests.support.running_games import set_position


async def test_end_is_refused_with_a_way_to_end_anyway(referee, monkeypatch, capsys):
    game = (await seated(referee, IBERIA, ["Ana", "Ben"], {})).id
    await set_position(referee, game, CERTAIN_DEFEATS["one token"]())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"end\nend anyway\n")))
    await Terminal(referee, await referee.match(game), None).play()
    warned, _, after = capsys.readouterr().out.partition('To end it all the same, say "end anyway".')
    assert "is certain to lose the game" in warned and "drew" not in warned
    assert "The game is lost" in after
