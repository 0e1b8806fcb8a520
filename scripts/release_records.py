"""Write this release's database and exports to tests/records/VERSION/, for every later release to open.

Run it as a release is made, and never again for that version. For each game there is one that is finished and one in
play, with an undo, a note, table talk and a seat by email. `facts.json` says how each stood.

It then writes tests/records/snapshots/VERSION/, which has the release's buttons and mails. That needs Dovecot.
"""

import asyncio
import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot import __version__
from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, seeded
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders, OrderUnfinished
from bot.referee.tables import chat
from bot.referee.tables.game_files import export_record
from bot.referee.tables.invitations import Invitations
from bot.referee.tables.lobby import Lobbies
from bot.referee.timers.clocks import SystemClock
from bot.referee.users.profile import Profiles
from config.durations import DAY
from config.mail import MailSettings, Server
from config.settings import Settings
from games.capabilities import HasExternalFormat
from games.interface import AnyGame
from games.orders import TakesOrders
from games.registry import GAMES
from harness.records import FOLDER
from harness.releases import MADE_AT, facts_of, play_on
from storage import mailboxes, opt_outs
from storage.games import Status, Table

ANA, BEN = Caller("discord:1", "Ana"), Caller("discord:2", "Ben")
ADDRESS = "cy@example.org"
RECORDER = FOLDER.parent / "bot/record_snapshot.py"
NO_SERVER = Server("mail.invalid", 1)
MAIL = MailSettings("bot@example.org", "bot", "", NO_SERVER, NO_SERVER)


class StoppedClock(SystemClock):
    """Tells the date that it is given, so that the records come out alike each time."""

    now = MADE_AT

    def __call__(self) -> float:
        return float(self.now)


async def start(referee: Referee, game: AnyGame, channel: int) -> Match:
    """Start a game for Ana and Ben on Discord, and Cy by mail."""
    lobbies, place = Lobbies(referee), f"discord:{channel}"
    number = (await lobbies.open(ANA, Table(place, "discord:7", place), game, {"order": "listed"})).id
    await lobbies.join(BEN, number)
    await Invitations(referee).invite(ANA, number, ADDRESS, "Cy")
    async with referee.database.transaction() as session:
        mailbox = await mailboxes.add(session, ADDRESS)
        invitation = (await mailboxes.invitations(session, mailbox.id))[0]
        await mailboxes.mark_answered(session, invitation.id)
        await mailboxes.change(session, mailbox, confirmed=True)
    await Invitations(referee).accept(mailbox, invitation, "Cy")
    return await lobbies.start(ANA, number)


async def half_played(referee: Referee, match: Match, source: Random) -> Match:
    """Play part of a game, and stop where the last move can be undone, so that later releases must read its delta."""
    await chat.say(referee, ANA, match.id, "Good luck")
    await Notes(referee).notes(BEN, match.id, "Think of the south")
    match = await play_on(referee, match, source, 200 if isinstance(match.game, TakesOrders) else 15)
    for undo in (True, False):
        while True:
            match = await play_on(referee, match, source, 1)
            assert match.status == Status.PLAYING
            if seats := [seat for seat in match.people if await referee.can_undo(match, [seat])]:
                break
        if undo:
            match = (await referee.undo(Caller(match.row.seats[seats[0]].accounts[0], ""), match.id)).match
    return match


async def with_order(referee: Referee, match: Match, order: str) -> Match:
    """Have Ben give a standing order, and take the first choice if it needs more words."""
    try:
        return (await Orders(referee).give(BEN, match.id, order)).match
    except OrderUnfinished as unfinished:
        return await with_order(referee, match, unfinished.menu.choices[0].move)


async def make(database: Path, folder: Path) -> None:
    """Play every game into the database, and write their exports and facts to the folder."""
    referee, facts = Referee(Settings(database=database, mail=MAIL), clock := StoppedClock(), seeded(1)), {}
    await referee.database.open()
    try:
        await Profiles(referee).update_settings(BEN, "zone=Madrid, quiet=22-8")
        for at, game in enumerate(GAMES.values()):
            clock.now = MADE_AT - (len(GAMES) - at) * DAY // 2  # there is a limit on invitations in a day
            source = Random(1)  # so that a change to one game leaves the others' records as they were
            finished = await play_on(referee, await start(referee, game, 100 + at), source, 20_000)
            live = await half_played(referee, await start(referee, game, 200 + at), source)
            if isinstance(game, TakesOrders):
                live = await with_order(referee, live, "refuse exchanges" if game.name == "1858" else "refuse offers")
            for match in (finished, live):
                facts[name := f"{game.name}-{match.status}"] = facts_of(match)
                if match is finished or isinstance(game, HasExternalFormat):
                    write(folder / f"{name}.json.gz", export_record(await history.game_record(referee.database, match)))
        async with referee.database.reading() as session:
            await session.run("VACUUM")
    finally:
        await referee.database.close()
    write(folder / "facts.json", json.dumps(facts, indent=1).encode() + b"\n")
    stopped = opt_outs.OptOuts(frozenset({ADDRESS}), {"0123456789abcdef": opt_outs.digest(BEN.account)})
    opt_outs.write_file(opt_outs.file_for(database, folder), stopped)


def write(path: Path, content: bytes) -> None:
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        (made := Path(scratch, "made")).mkdir()
        asyncio.run(make(database := Path(scratch, "turnpost.db"), made))
        write(made / "turnpost.db.gz", database.read_bytes())
        shutil.copytree(made, FOLDER / __version__, dirs_exist_ok=True)
    sys.exit(subprocess.call([sys.executable, "-m", "pytest", "-q", "-x", RECORDER]))
