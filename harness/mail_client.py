"""Reading the bot's mails and writing replies, as a player's mail program does."""

import re
from collections.abc import Iterable
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from html import unescape
from typing import Any
from urllib.parse import parse_qs, urlsplit

from bot.mail.inbound.tokens import CODE
from harness.mail_servers import BOT


class Mail:
    """A mail from the bot, as it arrived."""

    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        self.message = message_from_bytes(raw, policy=policy.default)
        self.subject = str(self.message["Subject"])
        plain, html = self.message.get_body(("plain",)), self.message.get_body(("html",))
        code = CODE.search(self.subject)
        assert plain and html and code
        self.text: str = plain.get_content().replace("\r\n", "\n")
        self.html: str = html.get_content()
        self.offers = re.findall(r'(?m)^You could reply "(.*)"\.$', self.text)
        self.secret = code[1]

    def __repr__(self) -> str:
        return self.text

    def __contains__(self, words: str) -> bool:
        return words in self.text

    @property
    def game(self) -> int | None:
        return int(found[1]) if (found := re.search(r", game (\d+) \[", self.subject)) else None

    @property
    def picture(self) -> bytes | None:
        return next(
            (part.get_content() for part in self.message.walk() if part.get_content_type() == "image/png"), None
        )

    @property
    def files(self) -> dict[str | None, Any]:
        return {part.get_filename(): part.get_content() for part in self.message.iter_attachments()}

    @property
    def links(self) -> dict[str, str]:
        """The subject of each mailto link, by its body."""
        fields = [parse_qs(urlsplit(unescape(link)).query) for link in re.findall(r'href="(mailto:[^"]*)"', self.html)]
        return {one["body"][0]: one["subject"][0] for one in fields}


def written(
    sender: str,
    text: str,
    subject: str = "",
    parent: Mail | None = None,
    files: Iterable[tuple[str, bytes]] = (),
    **headers: str,
) -> bytes:
    """Return a raw mail to the bot. With a parent, it is a reply above the whole of that, as Gmail makes one."""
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
