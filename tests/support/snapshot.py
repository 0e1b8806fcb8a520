"""A snapshot of a running bot: its database, the messages that it has posted and the mails that it has sent.

Each release leaves one in tests/records/snapshots/, made by tests/bot/record_snapshot.py. It comes with a list of
things that a player might do next, and what each changed under that release. That of 0.1.0 was made by running the
same recorder on that release's code.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from unittest.mock import patch

import discord
from simcord.backend.models import Message
from simcord.results import ResponseMessage

from bot.referee.core.caller import Caller
from games.capabilities import HasComputerPlayer
from games.record import outcomes
from harness.mail_client import Mail
from harness.move_warnings import insisted
from harness.records import FOLDER
from tests.support.mail_players import MailPlayer

SNAPSHOTS = FOLDER / "snapshots"
MODERATORS = ("Di", "Ed")
BEN = 1
"""The seat that has left orders and queued moves at each table."""
MOST_IDLE_MOVES = 25
NEW_MOVES = "SELECT game, seat, kind, move FROM log WHERE rowid > ? AND kind NOT IN ('computer', 'caretaker')"
WATCHED = {
    "games": "SELECT id, status, paused, options, pace FROM games",
    "votes": "SELECT id, vote FROM games",
    "seats": "SELECT game, number, person, offered, caretaker FROM seats",
    "orders": "SELECT game, seat, slot FROM orders",
    "people": "SELECT * FROM people",
    "campaigns": "SELECT table_id FROM campaigns",
}


class Snapshot:
    """Puts a snapshot's server under simcord, and does one thing at a time from the moment at which it was taken."""

    def __init__(self, channel, post, folder):
        self.channel, self.post, self.backend = channel, post, channel.env.backend
        self.stored = json.loads(gzip.decompress((folder / "snapshot.json.gz").read_bytes()))
        self.path = channel.referee.settings.database
        self.database = self.path.with_name("released.db")
        self.database.write_bytes(gzip.decompress((folder / "turnpost.db.gz").read_bytes()))
        self.answer = ""
        """What the bot said to the last tap or mail."""

    async def _build_server(self):
        """Make the server again, with the ids that the database knows."""
        env, stored = self.channel.env, self.stored
        self.backend.advance_clock(86_400)  # so that no new id is one of the snapshot's
        guild = env.create_guild(id=stored["guild"])
        managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.members = {}
        for name, number in stored["members"].items():
            with patch.object(self.backend, "snowflake", return_value=number):
                user = env.create_user(name)
            self.members[name] = guild.add_member(user, roles=[managers] if name in MODERATORS else [])
        self.channels = {}
        for name, number in stored["channels"].items():
            with patch.object(self.backend, "snowflake", return_value=number):
                self.channels[name] = guild.create_text_channel(name)
        await env.settle()

    async def _restart(self):
        """Stop the bot, put everything back as it was, and start a new bot."""
        old = self.channel.env.bot
        await old.stop_working()
        _copy(self.database, self.path)
        old.referee.clock.now = self.stored["now"]
        for channel in self.channels.values():
            self.backend.messages[channel.id] = {}
        for fields in self.stored["messages"]:
            self._put_back(fields)
        for file in self.post.servers.inbox:
            file.unlink()
        self.post.servers.renumber()
        await self.channel.env.restart_bot(self.channel.new_bot())
        self.post.serve(self.channel.referee)
        await self.channel.env.bot.post.finish()

    async def start(self):
        """Open the snapshot and send what was waiting to be sent. Each action then starts from that moment."""
        await self._build_server()
        await self._restart()
        await self.post.round()
        await self.channel.env.bot.post.finish()
        self.database = self.path.with_name("started.db")
        _copy(self.path, self.database)

    async def do(self, action):
        """Do one of the snapshot's actions, return what it changed, and put everything back."""
        with closing(sqlite3.connect(self.path)) as connection:
            before, [(last,)] = _watched(connection), connection.execute("SELECT max(rowid) FROM log").fetchall()
            await {"tap": self._tap, "mail": self._mail, "play on": self._play_on}[action["kind"]](action)
            changed = [name for name, rows in _watched(connection).items() if rows != before[name]]
            moves = connection.execute(NEW_MOVES, (last,)).fetchall()
        if moves or changed or action["kind"] == "mail":
            await self._restart()
        else:
            _copy(self.database, self.path)
        if action["kind"] == "play on":
            moves, changed = [move for move in moves if move[1] == BEN and move[2] in ("planned", "order")], []
        # What follows a move, such as a skipped step or the computer's turn, may differ from release to release.
        return list(moves[0]) if moves else changed

    def _put_back(self, fields):
        message = Message(author_id=self.backend.bot_user.id, timestamp=self.backend.now_iso(), **fields)
        self.backend.messages[message.channel_id][message.id] = message
        return ResponseMessage(self.channel.env, message)

    async def _tap(self, action):
        message, member = self._put_back(self.stored["messages"][action["message"]]), self.members[action["by"]]
        if "value" in action:
            result = await member.select(message, [action["value"]], custom_id=action["id"])
        else:
            result = await member.click(message, custom_id=action["id"])
        assert result.acknowledged
        self.answer = (result.response or message).content

    async def _mail(self, action):
        mail = Mail(self.stored["mails"][action["mail"]][1].encode())
        player = MailPlayer(self.post, action["by"])
        answer = await (player.tap if action["link"] else player.reply)(action["words"], mail)
        self.answer = answer.text if answer else ""

    async def _play_on(self, action):
        """Make idle moves for the others until Ben is awaited, which gives his orders and queue their chance."""
        referee = self.channel.referee
        match = await referee.match(action["game"])
        for _ in range(MOST_IDLE_MOVES):
            if not (others := sorted(set(match.decisions) - {BEN})):
                break
            seat = others[0]
            move = insisted(match, seat, _idle_move(match, seat))
            caller = Caller(match.row.seats[seat].accounts[0], match.names[seat])
            match = (await referee.answer(caller, match.id, move, None, seat)).match
        self.answer = "Played on."


def facts_relied_on(record, numbers):
    """Return what each of these steps of a recorded game would have relied on, had it been queued."""
    names = list(record.players.values())
    return {
        str(number): record.game.named_by(before.position, step.seat, step.move, names)
        for number, (before, step) in enumerate(zip(outcomes(record), record.steps[1:], strict=False), 1)
        if number in numbers
    }


def _idle_move(match, seat):
    """Return a move that does as little as it can. The computer teammate is not asked, as its choices may change."""
    if not isinstance(match.game, HasComputerPlayer):
        return match.game.safe_move(match.view(seat))
    move = ""
    while menu := match.menu(seat, move):
        offered = sorted(choice.move for choice in menu.choices)
        move = next((one for one in offered if one in ("end", "carry-on")), offered[0])
    return move


def _watched(connection):
    return {name: connection.execute(query).fetchall() for name, query in WATCHED.items()}


def _copy(source, target):
    with closing(sqlite3.connect(source)) as read, closing(sqlite3.connect(target)) as written:
        read.backup(written)
