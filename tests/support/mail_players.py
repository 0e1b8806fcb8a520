"""People with mail programs, writing to the bot over real servers."""

import re

from bot.mail.service import MailService
from bot.referee.timers.sweeper import Sweeper
from harness.mail_client import Mail, written
from tests.support.clock import NEVER_SLEEPS
from tests.support.running_games import set_position

DISCORDS_WORDS = re.compile(r"(?i)(?<!\S)/[a-z]{2}|\b(tap|click|button|channel|menu)s?\b")


class MailPlayer:
    """A person who plays by mail, with all that the bot has sent them."""

    def __init__(self, post, name, address=None):
        self.post, self.name, self.address = post, name, address or f"{name.lower()}@example.org"
        self.sender = f"{name} <{self.address}>"

    @property
    def raws(self):
        return [raw for recipient, raw in self.post.servers.received if recipient == self.address]

    @property
    def count(self):
        return len(self.raws)

    @property
    def last(self):
        return Mail(self.raws[-1])

    def since(self, count):
        return [Mail(raw) for raw in self.raws[count:]]

    async def send(self, raw):
        """Returns the first mail that comes back, if any does."""
        before = self.count
        self.post.servers.deliver(raw, self.address)
        await self.post.round()
        return next(iter(self.since(before)), None)

    async def write(self, text, subject="", **more):
        return await self.send(written(self.sender, text, subject, **more))

    async def reply(self, text, to=None, **more):
        return await self.write(text, parent=to or self.last, **more)

    async def tap(self, words, mail=None):
        """Follow a link, which makes a new mail outside the thread."""
        return await self.write(words, (mail or self.last).links[words])


class Post:
    """The mail front end, which does a round only when a test says."""

    def __init__(self, servers, referee):
        self.servers = servers
        self.ana, self.ben, self.cy = (MailPlayer(self, name) for name in ("Ana", "Ben", "Cy"))
        self.serve(referee)

    def serve(self, referee):
        """Afresh, as after a restart."""
        self.referee, self.room = referee, MailService(referee, referee.settings.mail)
        self._sweeper = Sweeper(referee, None, NEVER_SLEEPS)

    async def round(self):
        await self.room.round()

    async def wait(self, **length):
        self.referee.clock.advance(**length)
        await self._sweeper.sweep()
        await self.round()

    async def open(self, game="iberia", guests=None, options=""):
        guests = (self.ben,) if guests is None else guests
        lines = [f"new {game} order=listed, {options}", *(f"invite {one.address} as {one.name}" for one in guests)]
        await self.ana.write("\n".join(lines))
        self.game = (await self.ana.reply("yes")).game
        for guest in guests:
            await guest.reply("yes")
        return self

    async def start(self, scenario=None, **table):
        await self.open(**table)
        await self.ana.reply("start")
        if scenario:
            await set_position(self.referee, self.game, scenario)
            await self.ana.reply("status")
            await self.ben.reply("status")
        return self

    async def match(self):
        return await self.referee.match(self.game)

    async def table(self, name):
        async with self.referee.database.reading() as session:
            return await session.rows(f"SELECT * FROM {name}")

    async def entries(self):
        return (await self.match()).row.entries
