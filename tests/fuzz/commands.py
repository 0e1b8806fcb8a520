"""The shared commands as a fuzz target, each input against its own copy of one database."""

import asyncio
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.commands.registry import SHARED, When
from bot.commands.reply import plain
from bot.referee.core.caller import Caller
from bot.referee.core.referee import Referee, seeded
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from config.settings import Settings
from games.record import Record, numbered
from games.registry import GAMES
from harness.records import recorded
from harness.typed_commands import PlainContext
from renderer.registry import RENDERERS
from storage.games import Table
from tests.fuzz.checks import NAMES, clear_refusals, documented, played, use
from tests.fuzz.mutators import with_words_changed

CALLERS = [Caller(f"fuzz:{name}", name, admin=name == "Ana", server="club") for name in (*NAMES, "Di")]
"""Ana hosts and moderates, and Di has no seat."""
PAGES = ("playing", "email", "looking-back", "sandbox", "moderating", "teamwork", "18xx")
MORE = """sandbox at 5|sandbox routine round|sandbox pass|sandbox undo|sandbox board market|log by Ben
log company PRR|log SR 1 download|board at 9|board earnings|board at OR 1.1 game 2|timelapse|stats Ben
stats hide|games mine|games join 9|rename Friday club|switch to 1830|new 1889 beginner called Club
options order=listed|start Ben, Ana|remove Ben|admit Di|orders bid 100; pass|queue pass|try pass
suggest Ben: end|note delete 1|mod rewind 5 because x|mod remove Ben|mod end score|mod restore Ben
mod caretaker Ben|mod move Ben|vote undo 4|seat offer|pace deadline=3 days|away until 5 Jan|snooze 2 hours
me zone=Lisbon, quiet=10pm to 8am|invite di@example.org as Di|join as Di|say hello"""
"""Examples with words, where the manual shows few or none."""


class Commands:
    """One byte chooses a game and one a person, and the rest is up to three lines that they type."""

    longest = 700

    def __init__(self):
        self._folder = TemporaryDirectory()
        self._original = Path(self._folder.name, "original.db")
        self._games = asyncio.run(self._fill())
        lines = [line for page in PAGES for line in documented(page) if SHARED.read(line, When.ALWAYS)[0]]
        self._lines = sorted({*lines, *re.split(r"[|\n]", MORE), *(name for one in SHARED for name in one.names)})
        self._words = sorted({word for line in self._lines for word in line.split()})
        self.examples = [bytes((at % len(self._games), 0)) + line.encode() for at, line in enumerate(self._lines)]

    async def _fill(self):
        """Store a running game of each kind, a finished game and a lobby, and return their numbers."""
        records = [recorded("lost-cubes")]
        for game in GAMES.values():
            options, steps = played(game, 1, most=25 if game.cooperative else 150)
            records.append(Record(game, options, numbered(list(NAMES)), [step for step, _ in steps]))
        lobbies = Lobbies(referee := Referee(Settings(database=self._original), randomness=seeded(1)))
        await referee.database.open()
        try:
            for at, record in enumerate(records):
                players = CALLERS[: len(record.players)]
                await Imports(referee, lobbies).start_at_once(players, Table(str(at), "club"), record)
            lobby = await lobbies.open(CALLERS[0], Table("lobby", "club"), GAMES["iberia"], {})
            await lobbies.join(CALLERS[1], lobby.id)
        finally:
            await referee.database.close()
        return range(1, lobby.id + 1)

    def change(self, data, source):
        place = source.randbytes(2) if source.random() < 0.5 else data[:2]
        lines = data[2:].decode(errors="replace").split("\n")[-2:]
        if source.random() < 0.3:
            lines.append(source.choice(self._lines))
        else:
            lines[-1] = with_words_changed(lines[-1], self._words, source)
        return place + "\n".join(lines).encode()

    def feed(self, data):
        game, person = data[:2].ljust(2)
        lines = data[2:].decode(errors="replace").split("\n")[:3]
        asyncio.run(self._type(self._games[game % len(self._games)], CALLERS[person % len(CALLERS)], lines))

    async def _type(self, game, caller, lines):
        copy = shutil.copy(self._original, self._original.with_name("copy.db"))
        context = PlainContext(referee := Referee(Settings(database=copy), randomness=seeded(1)), caller, game)
        await referee.database.open()
        try:
            for line in lines:
                with clear_refusals():
                    _show(await context.run(line))
            if (match := await context.match()).row.position:
                use(match.game, match.position, match.names)
        finally:
            await referee.database.close()


def _show(reply):
    "".join((*(plain(line) for block in reply.blocks for line in block.lines), *reply.lines_to_type)).encode()
    if reply.picture:
        match, subject = reply.picture
        RENDERERS[match.game.name].alt_text(match.view(), match.names, subject)
    if reply.refusal:
        raise reply.refusal
