"""The entry points that take outside input.

Each raises a Refusal or a BadSetting, or returns how much of its input it kept, if it can keep a part.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.mail.parsing.incoming import Incoming, read_mail
from bot.mail.parsing.instructions import sift
from bot.referee.core.caller import Caller
from bot.referee.core.referee import Referee, seeded
from bot.referee.moderation.server import SettingsChange
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.tables import chat, game_files
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.seat_names import seat_name
from config.settings import Settings, load_settings
from games import game_file
from games.campaigns import HasCampaign
from games.refusals import Refusal
from games.registry import GAMES
from harness.sample_mails import judge
from storage import orders
from storage.games import Table
from storage.servers import ServerSettings

ANA = Caller("limits:ana", "Ana")
AtTable = Callable[[Referee, int, bytes], Awaitable[object]]


def at_a_table(action: AtTable) -> Callable[[bytes], None]:
    """Make a feed that acts in a stored game of 1858, where Ana holds every seat."""

    async def sit(raw: bytes, folder: str) -> None:
        lobbies = Lobbies(referee := Referee(Settings(database=Path(folder, "limits.db")), randomness=seeded(1)))
        await referee.database.open()
        try:
            game = (await lobbies.open(ANA, Table("here"), GAMES["1858"], {"order": "listed"})).id
            for name in ("Ben", "Cy"):
                await lobbies.join(ANA, game, name)
            await lobbies.start(ANA, game)
            await action(referee, game, raw)
        finally:
            await referee.database.close()

    def feed(raw: bytes) -> None:
        with TemporaryDirectory() as folder:
            asyncio.run(sit(raw, folder))

    return feed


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
    if (mail := read_mail(raw)).problem:
        raise Refusal(mail.problem)
    sift(mail.blocks, [mail.sender_name], judge)
    return kept(mail)


FEEDS: dict[str, Callable[[bytes], int | None]] = {
    "move": at_a_table(lambda referee, game, raw: referee.move(ANA, game, raw.decode())),
    "say": at_a_table(lambda referee, game, raw: chat.say(referee, ANA, game, raw.decode())),
    "import": at_a_table(lambda referee, _, raw: Imports(referee, Lobbies(referee)).open(ANA, Table("there"), raw)),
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
