"""People with mail programs, writing to the bot over real servers."""

import re
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from html import unescape
from urllib.parse import parse_qs, urlsplit

from bot.mail.inbound.tokens import CODE
from bot.mail.service import MailService
from bot.referee.timers.sweeper import Sweeper
from harness.mail_servers import BOT
from tests.support.clock import NEVER_SLEEPS
from tests.support.running_games import set_position

DISCORDS_WORDS = re.compile(r"(?i)(?<!\S)/[a-z]{2}|\b(tap|click|button|channel|menu)s?\b")


class Mail:
    """One of the bot's, as it arrived."""

    def __init__(self, raw):
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.subject = str(self.message["Subject"])
        self.text = self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")
        self.html = self.message.get_body(("html",)).get_content()
        self.offers = re.findall(r'(?m)^You could reply "(.*)"\.$', self.text)
        self.secret = CODE.search(self.subject)[1]

    def __repr__(self):
        return self.text

    def __contains__(self, words):
        return words in self.text

    @property
    def game(self):
        return int(found[1]) if (found := re.search(r", game (\d+) \[", self.subject)) else None

    @property
    def picture(self):
        return next(
            (part.get_content() for part in self.message.walk() if part.get_content_type() == "image/png"), None
        )

    @property
    def files(self):
        return {part.get_filename(): part.get_content() for part in self.message.iter_attachments()}

    @property
    def links(self):
        """Each link's subject, by its body."""
        fields = [parse_qs(urlsplit(unescape(link)).query) for link in re.findall(r'href="(mailto:[^"]*)"', self.html)]
        return {one["body"][0]: one["subject"][0] for one in fields}


def written(sender, text, subject="", parent=None, files=(), **headers):
    """With a parent, a reply above the whole of it, as Gmail makes one."""
    mail = EmailMessage(policy.SMTP.clone(max_line_length=998))
    mail["From"], mail["To"], mail["Message-ID"] = sender, BOT, make_msgid(domain="example.org")
    if parent:
        mail["In-Reply-To"] = mail["References"] = parent.message["Message-ID"]
        quote = "".join(f"> {line}\n" for line in parent.text.splitlines())
        text += f"\n\nOn Fri, 15 Jan 2027 at 08:00, Turnpost <{BOT}> wrote:\n{quote}"
    mail["Subject"] = subject or (f"Re: {parent.subject.removeprefix('Re: ')}" if parent else "Hello")
    for name, value in headers.items():
        del mail[name.replace("_", "-")]
        if value:
            mail[name.replace("_", "-")] = value
    mail.set_content(text)
    for name, content in files:
        mail.add_attachment(content, "application", "octet-stream", filename=name)
    return mail.as_bytes()


class MailPlayer:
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
