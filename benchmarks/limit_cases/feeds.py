"""The entry points that take outside input.

Each raises a Refusal or a BadSetting, or returns how much of its input it kept, if it can keep a part.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.commands.registry import SHARED, When
from bot.mail import commands
from bot.mail.inbound import line_kinds
from bot.mail.inbound.interpret import sifted_lines
from bot.mail.parsing.incoming import Incoming, read_mail
from bot.mail.parsing.instructions import sift
from bot.referee.core.caller import Caller
from bot.referee.core.referee import Referee, seeded
from bot.referee.moderation.server import SettingsChange
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.sandbox.service import Sandboxes
from bot.referee.tables import chat, game_files
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.seat_names import seat_name
from config.settings import Settings, load_settings
from games import game_file
from games.campaigns import HasCampaign
from games.refusals import Refusal
from games.registry import GAMES
from harness.sample_mails import judge, mail
from harness.typed_commands import PlainContext
from storage import imports, orders, people, sandboxes
from storage.games import Table
from storage.servers import ServerSettings

ANA = Caller("limits:ana", "Ana", admin=True, server="club")
AtTable = Callable[[Referee, int, bytes], Awaitable[object]]


async def _new_game(referee: Referee, kind: str, place: str, started: bool = True) -> int:
    """Return the number of a new game in which Ana holds all three seats."""
    lobbies = Lobbies(referee)
    game = (await lobbies.open(ANA, Table(place, ANA.server), GAMES[kind], {"order": "listed"})).id
    for name in ("Ben", "Cy"):
        await lobbies.join(ANA, game, name)
    if started:
        await lobbies.start(ANA, game)
    return game


def at_a_table(action: AtTable, kind: str = "1858") -> Callable[[bytes], int | None]:
    """Make a feed that acts in a stored game. An action that returns a number says how much was kept."""

    async def sit(raw: bytes, folder: str) -> object:
        referee = Referee(Settings(database=Path(folder, "limits.db")), randomness=seeded(1))
        await referee.database.open()
        try:
            return await action(referee, await _new_game(referee, kind, "here"), raw)
        finally:
            await referee.database.close()

    def feed(raw: bytes) -> int | None:
        with TemporaryDirectory() as folder:
            kept = asyncio.run(sit(raw, folder))
        return kept if isinstance(kept, int) else None

    return feed


async def _typed(referee: Referee, game: int, raw: bytes) -> None:
    await PlainContext(referee, ANA, game).run(raw.decode())


async def _mailed(referee: Referee, game: int, raw: bytes) -> None:
    """Read a mail as the bot does, and run its shared commands and moves."""
    match = await referee.match(game)
    sifted = sifted_lines(read_mail(raw), match.names, partial(line_kinds.judge, match, [0]))
    for command, words in commands.plan(sifted.instructions, When.of(match)):
        await PlainContext(referee, ANA, game).run(command.with_words(words))


async def _after_each_command(referee: Referee, game: int, raw: bytes) -> None:
    """Mail these words alone and after the name of each command, to a lobby or a running game as suits it."""
    lobby = await _new_game(referee, "iberia", "lobby", started=False)
    for name, when in [("", When.PLAYING), *((one.name, one.when) for one in SHARED if one.takes)]:
        with suppress(Refusal):
            await _mailed(referee, game if When.PLAYING in when else lobby, mail(f"{name} {raw.decode()}"))


async def _import(referee: Referee, game: int, raw: bytes) -> None:
    await Imports(referee, Lobbies(referee)).open(ANA, Table("there", ANA.server), raw)


async def _looking_back(referee: Referee, game: int, raw: bytes) -> None:
    """Import a whole game, and ask for everything that reads all of its log."""
    await _import(referee, game, raw)
    context = PlainContext(referee, ANA, game + 1)
    for line in ("log download", "board earnings", "board at 2", "export", "sandbox at 200", "sandbox routine round"):
        await context.run(line)


async def _import_share(referee: Referee, game: int, raw: bytes) -> None:
    """Ask to import a game whose first move would make this many."""
    async with referee.database.transaction() as session:
        await imports.record_size(session, game, ANA.account, int(raw) - 1, referee.now())
    await Imports(referee, Lobbies(referee)).require_permission(ANA, Table("there", ANA.server))


async def _sandboxes(referee: Referee, game: int, raw: bytes) -> int:
    for number in range(int(raw)):
        await _typed(referee, await _new_game(referee, "1889", str(number)), b"sandbox")
    async with referee.database.transaction() as session:
        return len(await sandboxes.of_person(session, await people.person_for(session, ANA.account)))


async def _sandbox_moves(referee: Referee, game: int, raw: bytes) -> None:
    """Play the move of this number in a sandbox. Those before it are copies of the first."""
    await _typed(referee, game, b"sandbox pass")
    sandbox = await Sandboxes(referee, ANA, await referee.match(game)).open()
    async with referee.database.transaction() as session:
        nearly_full = replace(sandbox.stored, moves=sandbox.stored.moves * (int(raw) - 1))
        await sandboxes.save(session, await people.person_for(session, ANA.account), nearly_full, referee.now())
    await _typed(referee, game, b"sandbox pass")


async def _notes(referee: Referee, game: int, raw: bytes) -> None:
    for line in raw.decode().splitlines():
        await Notes(referee).notes(ANA, game, line)


async def _orders(referee: Referee, game: int, raw: bytes) -> None:
    """Store this many orders. No position offers that many different ones, so all but the last are copies."""
    await Orders(referee).give(ANA, game, "Cy: bid M&A up to 120")
    async with referee.database.transaction() as session:
        [order] = await orders.in_game(session, game)
        await orders.replace(session, game, [replace(order, slot=f"copy {at}") for at in range(int(raw) - 1)])
    await Orders(referee).give(ANA, game, "Cy: bid M&A up to 120")


def _channels(raw: bytes) -> None:
    settings = ServerSettings()
    for number in range(int(raw)):
        settings = SettingsChange(allow=f"discord:{number}").made_to(settings)


def _settings(raw: bytes) -> None:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "turnpost.toml")).write_bytes(raw)
        load_settings({"TURNPOST_CONFIG": str(path)})


def _game_file(raw: bytes) -> None:
    game_file.checked(game_files.parse_upload(raw))


def _campaign(raw: bytes) -> None:
    legacy = GAMES["legacy"]
    assert isinstance(legacy, HasCampaign)
    legacy.new_campaign(raw)


def _mail(kept: Callable[[Incoming], int | None], raw: bytes) -> int | None:
    if (incoming := read_mail(raw)).problem:
        raise Refusal(incoming.problem)
    sift(incoming.blocks, [incoming.sender_name], judge)
    return kept(incoming)


FEEDS: dict[str, Callable[[bytes], int | None]] = {
    "move": at_a_table(lambda referee, game, raw: referee.move(ANA, game, raw.decode())),
    "say": at_a_table(lambda referee, game, raw: chat.say(referee, ANA, game, raw.decode())),
    "import": at_a_table(_import),
    "import share": at_a_table(_import_share),
    "looking back": at_a_table(_looking_back),
    "typed": at_a_table(_typed),
    "typed in legacy": at_a_table(_typed, "legacy"),
    "mailed": at_a_table(_mailed),
    **{f"each command in {kind}": at_a_table(_after_each_command, kind) for kind in GAMES},
    "sandboxes": at_a_table(_sandboxes),
    "sandbox moves": at_a_table(_sandbox_moves),
    "notes": at_a_table(_notes),
    "orders": at_a_table(_orders),
    "name": lambda raw: len(seat_name(raw.decode(), [])),
    "channels": _channels,
    "settings": _settings,
    "game file": _game_file,
    "campaign": _campaign,
    "mail": partial(_mail, lambda _: None),
    "mail subject": partial(_mail, lambda mail: len(mail.subject)),
    "mail files": partial(_mail, lambda mail: len(mail.files)),
    "mail recipients": partial(_mail, lambda mail: len(mail.recipients)),
    "mail parents": partial(_mail, lambda mail: len(mail.parents)),
    "mail search": partial(_mail, lambda mail: len(mail.everything)),
}
