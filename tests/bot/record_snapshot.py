"""Runs a club through Discord and mail, and writes this release's snapshot of it. See tests/support/snapshot.py.

This is not a test, and pytest does not collect it. scripts/release_records.py runs it for the sake of the fixtures.
"""

import gzip
import json
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest

from bot import __version__
from games import game_file
from games.orders import TakesOrders
from games.playout import chance_move
from games.registry import GAMES
from harness.mail_client import Mail, written
from harness.move_warnings import insisted
from harness.records import FOLDER, own_1858
from harness.releases import play_on
from tests.support.channel import Channel, controls, labels
from tests.support.mail_players import MailPlayer, Post
from tests.support.snapshot import MODERATORS, SNAPSHOTS, Snapshot, facts_relied_on

ROOT = Path(__file__).parents[2]
STORY = ROOT / "games/pandemic/legacy/story/campaign.toml"
ANA, EVE = 0, 2
IDLE = ("|", "|pass", "|end", "|peek")
"""How the ids of Back and of moves that do nothing end."""
WORDY = ("play", "pick", "order", "run", "line")
"""Buttons whose first word decides what they do."""
FOR_BOTH = ("vote", "accept", "undo", "leave", "start", "snooze", "run")
"""Public buttons that do different things for different players."""
RAIL_TABLES = ((ANA, 2, ""), (EVE, 40, "buy"), (ANA, 100, "lay"), (ANA, 130, "run"))
PANDEMIC_TABLES = ((ANA, 6, "end"), (EVE, 6, "end"))
"""For each table: who is awaited, after at least how many moves, and a word that they can begin a move with."""


@pytest.fixture
def settings(settings, mail_servers):
    return replace(settings, mail=replace(mail_servers.settings, per_day=100_000, per_sender_per_hour=100_000))


class Club:
    """Ana and Ben play in Discord, and Eve by mail. Cy has no seat, and Di and Ed are moderators."""

    def __init__(self, channel, post):
        self.home, self.post, self.source = channel, post, Random(1)
        self.ana, self.ben, self.cy = channel.ana, channel.ben, channel.cy
        self.di, self.ed = map(channel.admin, MODERATORS)
        self.eve = MailPlayer(post, "Eve")
        self.tables, self.playing = {}, []

    async def deliver(self):
        await self.post.round()
        await self.home.env.bot.post.finish()

    async def lobby(self, name, game, with_eve=True):
        table = self.tables[name] = self.home.beside(name)
        self.source.seed(name)  # so that a change to one game leaves the other tables as they were
        await table.slash(self.ana, "game new", game=game, options="order=listed")
        await table.slash(self.ben, "game join")
        if with_eve:
            self.home.referee.clock.advance(hours=3)  # there is a limit on invitations in a day
            await table.slash(self.ana, "game invite", address=self.eve.address, name="Eve")
            await self.deliver()
            await self.eve.reply("yes")
        return table

    async def started(self, name, game, moves, with_eve=True):
        table = await self.lobby(name, game, with_eve)
        await table.slash(self.ana, "game start")
        # Nothing is sent meanwhile, as a message for each of these moves would take most of the time.
        with patch.object(table.referee, "on_queued"):
            await play_on(table.referee, await table.match(), self.source, moves)
        await table.sweep()
        return table

    async def eve_writes(self, table, words):
        await self.deliver()
        game = (await table.match()).id
        await self.eve.reply(words, next(mail for mail in map(Mail, reversed(self.eve.raws)) if mail.game == game))

    async def play_until(self, table, seat, word):
        """Make three moves through the front ends, then play on until this seat alone is awaited and can say this."""
        for _ in range(3):
            match = await table.match()
            mover, move = chance_move(match.game, match.position, match.names, self.source)
            if mover == EVE:
                await self.eve_writes(table, insisted(match, mover, move))
            else:
                await table.say((self.ana, self.ben)[mover], insisted(match, mover, move))
        match = await table.match()
        while list(match.decisions) != [seat] or not any(move.startswith(word) for move in _next_words(match, seat)):
            assert match.status == "playing"
            match = await play_on(table.referee, match, self.source, 1)
        await self.deliver()

    async def tap_at_random(self, table, member, screen, action, taps):
        """Tap up to this many controls with this action, or until a try has a move. Return the last screen."""
        for _ in range(taps):
            if not (offered := [one for one in controls(screen) if one["custom_id"].split("|")[1] == action]):
                break
            control = self.source.choice([one for one in offered if not one["custom_id"].endswith(IDLE)] or offered)
            if "options" in control:
                value = self.source.choice(control["options"])["value"]
                screen = await table.pick(member, screen, custom_id=control["custom_id"], value=value)
            else:
                screen = await table.tap(member, screen, custom_id=control["custom_id"])
            if {"Queue it", "Propose it", "Play it"} & set(labels(screen)):
                break
        return screen

    async def plan(self, table):
        """Have Ben leave a note, a queued move and, where the game takes them, standing orders."""
        await table.slash(self.ben, "note", text="Think of the south")
        if isinstance((await table.match()).game, TakesOrders):
            await self.tap_at_random(table, self.ben, await table.slash(self.ben, "orders"), "order", 2)
            await table.slash(self.ben, "orders", text="pass")
        screen = await self.tap_at_random(table, self.ben, await table.slash(self.ben, "try"), "try", 6)
        if "Queue it" in labels(screen):
            await table.tap(self.ben, screen, "Queue it")

    async def open_screens(self, table):
        """Leave private messages open: panels, half-made moves, orders and a try."""
        match = await table.match()
        await self.tap_at_random(table, self.ben, await table.slash(self.ben, "try"), "try", 6)
        for member in (self.ana, self.ben):
            await table.panel(member)
            await table.slash(member, "orders")
        if ANA in match.decisions:
            await table.slash(self.ana, "hint")
            await self.tap_at_random(table, self.ana, await table.slash(self.ana, "try"), "try", 6)
            for words in _half_made_moves(match, ANA):
                await table.say(self.ana, words)
                if await table.entries() > match.row.entries:  # the rest of the move had a default
                    break
        else:
            for words in _half_made_moves(match, EVE)[:1]:
                await self.eve_writes(table, words)

    async def run(self):
        await self.home.slash(self.ben, "me", zone="Madrid", every="12 hours")
        for name, game in GAMES.items():
            rail_tables = RAIL_TABLES if name == "1858" else RAIL_TABLES[:2]
            for at, (seat, moves, word) in enumerate(rail_tables if isinstance(game, TakesOrders) else PANDEMIC_TABLES):
                table = await self.started(f"{name}-{at}", name, moves)
                await self.play_until(table, seat, word)
                await self.plan(table)
                self.playing.append(table)
        self.home.referee.clock.advance(hours=13)
        await self.home.sweep()
        await self.run_campaigns()
        await self.run_lobbies()
        await self.run_trouble()
        for table in self.playing:
            await self.open_screens(table)
        await self.run_commands(self.tables["iberia-0"])
        await self.run_newer_commands()
        await self.deliver()

    async def run_campaigns(self):
        """Leave a campaign between games, one at its second game's briefing, and one that is loaded but not begun."""
        await self.started("campaign-between", "legacy", 2000, with_eve=False)
        table = await self.started("campaign-second", "legacy", 2000, with_eve=False)
        await table.tap(self.ana, table.last, next(label for label in labels(table.last) if label.startswith("Next")))
        await table.slash(self.ana, "game start")
        await table.panel(self.ben)
        await table.slash(self.ana, "campaign")
        await self.tables["campaign-between"].slash(self.ed, "mod campaign", reason="Afresh")
        table = self.tables["campaign-loaded"] = self.home.beside("campaign-loaded")
        await table.slash(self.di, "mod campaign", file=("ours.toml", STORY.read_bytes()))

    async def run_lobbies(self):
        """Leave a lobby with a computer seat and an unanswered invitation, and an imported game's lobby."""
        table = await self.lobby("lobby", "pandemic", with_eve=False)
        await table.tap(self.ana, table.last, "Add computer")
        await table.slash(self.ana, "game invite", address="flo@example.org", name="Flo")
        await table.slash(self.ana, "game pace")
        table, stored = self.home.beside("import"), own_1858("two-auction")
        self.tables["import"] = table
        stored |= {"actions": stored["actions"][:40], "status": "active", "result": {}}
        await table.slash(self.ana, "game import", file=("game.json", json.dumps(stored).encode()))

    async def run_trouble(self):
        """Leave two open votes, a seat on offer, a proposal and a moderator's question."""
        await self.tables["pandemic-0"].slash(self.ana, "game vote", motion="pause")
        table = self.tables["1858-1"]
        question = await table.slash(self.ana, "game vote", motion="undo", before=await table.entries() - 6)
        await self.tap_at_random(table, self.ana, question, "sure", 1)
        await self.tables["iberia-1"].slash(self.ana, "game seat", action="offer")
        table = self.tables["iberia-0"]
        screen = await table.tap(self.ben, await table.slash(self.ben, "try"), "Try for Ana")
        screen = await self.tap_at_random(table, self.ben, screen, "try", 6)
        await table.tap(self.ben, screen, "Propose it")
        table = self.tables["1858-2"]
        question = await table.slash(self.di, "mod rewind", before=await table.entries() - 9, reason="A slip")
        assert "Confirm" in labels(question)

    async def run_commands(self, table):
        for command in ("help", "rules", "log", "board", "odds", "me", "turns", "note", "game seat", "game status"):
            await table.slash(self.ben, command)
        await table.tap(self.ben, await table.slash(self.ben, "me"), "Erase my data")
        await table.slash(self.ben, "game seat", action="resign")
        await table.slash(self.ben, "game vote", motion="abandon")
        await table.slash(self.ana, "say", text="Good luck")
        for command in ("board", "log", "rules"):
            await self.tables["1858-2"].slash(self.ben, command)
        await table.slash(self.di, "mod games")
        await table.slash(self.di, "mod audit")

    async def run_newer_commands(self):
        """Use what release 0.1.0 did not have."""
        table = self.tables["1830-1"]
        await self.tap_at_random(table, self.cy, await table.slash(self.cy, "sandbox"), "sand", 5)
        for command in ("games", "stats", "learn"):
            await table.slash(self.ben, command)
        await table.slash(self.di, "mod setup")
        await table.slash(self.ana, "game rename", name="Friday rails")
        await self.tables["lobby"].slash(self.ben, "game join", name="Ben Two")
        await table.slash(self.di, "mod ban", member=self.home.member("Gus"), reason="Spam")


def _next_words(match, seat, so_far=""):
    menu = match.game.menu(match.view(seat), so_far, match.names)
    return [choice.move for choice in menu.choices] if menu else []


def _half_made_moves(match, seat):
    """Return the words so far at each question, along one way of making each kind of move."""
    found = []
    for words in _next_words(match, seat):
        while (choices := _next_words(match, seat, words)) and not any(one.endswith(" done") for one in choices):
            found += [words] if len(choices) > 1 else []
            words = choices[0]
    return found


def _messages(club):
    """Return the bot's messages, without their text and pictures."""
    fields = ("id", "channel_id", "flags", "components", "interaction_metadata")
    stored = club.home.env.backend.messages
    messages = (message for table in club.tables.values() for message in stored[table.here.id].values())
    return [{field: getattr(message, field) for field in fields} for message in messages if message.components]


def _taps(stored):
    """Yield a tap on each sort of control in each kind of game, on the latest message that has it."""
    seen, tables = set(), {number: name for name, number in stored["channels"].items()}
    for at, message in reversed(list(enumerate(stored["messages"]))):
        table = tables[message["channel_id"]]
        owner = message["flags"] and message["interaction_metadata"]["user"]["username"]
        for control in (one for row in message["components"] for one in row["components"] if one["type"] in (2, 3)):
            _, action, *details = control["custom_id"].split("|")
            anybody = ["Cy"] if action in ("join", "seat", "volunteer") else ["Ana", "Ben"][: 1 + (action in FOR_BOTH)]
            for option, name in product(control.get("options", [{}]), [owner] if owner else anybody):
                words = option.get("value", details[-1]).split()
                sort = (table, len(words), *words[:1]) if action in WORDY else table.rstrip("0123456789")
                if (sort := (name, action, sort)) not in seen:
                    seen.add(sort)
                    chosen = {"value": option["value"]} if option else {}
                    yield {"kind": "tap", "by": name, "message": at, "id": control["custom_id"], **chosen}


def _latest_mails(received):
    """Return the last two mails of each thread, newest first, each with its reader's name."""
    later, kept = Counter(), []
    for address, raw in reversed(received):
        later[thread := (address, Mail(raw).game)] += 1
        if later[thread] <= 2:
            kept.append([address.partition("@")[0].title(), raw.decode()])
    return kept


def _replies(stored):
    """Yield a few of each mail's links, and replies to it."""
    for at, (name, raw) in enumerate(stored["mails"]):
        links = list({words.split()[0]: words for words in Mail(raw.encode()).links}.values())[:2]
        for words, link in [*((one, True) for one in links), *((one, False) for one in links[:1] and [links[0], "1"])]:
            yield {"kind": "mail", "by": name, "mail": at, "words": words, "link": link}


def _write(path, content):
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


async def test_run_the_club(channel, mail_servers, clock, tmp_path):
    channel.env.backend.advance_clock(3600)  # ids come from this clock, and must differ from those of the fixtures
    channel = Channel(channel.env, channel.new_bot)
    club = Club(channel, post := Post(mail_servers, channel.referee))
    await club.run()
    mail_servers.stop_smtp()  # so that an answer is left unsent
    mail_servers.deliver(written(club.eve.sender, "rules", parent=club.eve.last), club.eve.address)
    await post.round()
    mail_servers.start_smtp()
    with patch.object(channel.referee, "on_queued"):  # and a message too
        await club.tables["legacy-1"].slash(club.ana, "game vote", motion="pause")

    (folder := tmp_path / "snapshot").mkdir()
    export = await channel.tap(club.ben, await channel.slash(club.ben, "me"), "Export my data")
    _write(folder / "my-data.json.gz", await export.attachments[0].read())
    _write(folder / "campaign.toml.gz", STORY.read_bytes())
    shutil.copy(ROOT / "config/turnpost.example.toml", folder / "turnpost.toml")
    with closing(sqlite3.connect(channel.referee.settings.database)) as connection:
        connection.execute("VACUUM INTO ?", (str(tmp_path / "copy.db"),))
    _write(folder / "turnpost.db.gz", (tmp_path / "copy.db").read_bytes())

    games = [{"kind": "play on", "game": (await table.match()).id} for table in club.playing]
    stored = {
        "now": clock.now,
        "guild": channel.guild.id,
        "members": {member.name: member.id for member in (club.ana, club.ben, club.cy, club.di, club.ed)},
        "channels": {name: table.here.id for name, table in club.tables.items()},
        "messages": _messages(club),
        "mails": _latest_mails(mail_servers.received),
        "actions": games,
    }
    _write(folder / "snapshot.json.gz", json.dumps(stored).encode())
    shutil.copytree(folder, SNAPSHOTS / __version__, dirs_exist_ok=True)


async def test_note_what_each_action_changes(channel, mail_servers):
    snapshot = Snapshot(channel, Post(mail_servers, channel.referee), SNAPSHOTS / __version__)
    await snapshot.start()
    snapshot.stored["actions"] += [*_taps(snapshot.stored), *_replies(snapshot.stored)]
    for action in snapshot.stored["actions"]:
        action["changes"] = await snapshot.do(action)
    _write(SNAPSHOTS / __version__ / "snapshot.json.gz", json.dumps(snapshot.stored).encode())


def test_note_what_queued_moves_rely_on():
    """A queue stores these facts in words, and stops if they differ when its turn comes."""
    noted = {}
    for file in sorted((FOLDER / __version__).glob("*-finished.json.gz")):
        record = game_file.checked(json.loads(gzip.decompress(file.read_bytes())))[0]
        by_word = defaultdict(list)
        for number, step in enumerate(record.steps):
            if step.seat is not None and not (step.automatic or step.shuffles):
                by_word[step.move.split()[0]].append(number)
        numbers = {number for found in by_word.values() for number in found[:: len(found) // 5 + 1]}
        noted[file.name] = facts_relied_on(record, numbers)
    _write(SNAPSHOTS / __version__ / "queued-facts.json.gz", json.dumps(noted).encode())
