"""A mail as the rest of the bot sees it."""

import hashlib
import re
from dataclasses import dataclass, replace

from bot.mail.parsing import errors
from bot.mail.parsing.bodies import all_text, body_of, files_of
from bot.mail.parsing.classify import SenderKind, classify
from bot.mail.parsing.errors import Unreadable
from bot.mail.parsing.headers import mailboxes, message_ids, reports_dmarc_failure, words
from bot.mail.parsing.limits import LARGEST_MAIL, MOST_ADDRESSES, MOST_PARENTS, OVERSIZE_PREFIX
from bot.mail.parsing.lines import Block
from bot.mail.parsing.marks import END_MARK, MARKER
from bot.mail.parsing.mime import Part, parsed
from bot.mail.parsing.reply_text import new_text

__all__ = ["END_MARK", "LARGEST_MAIL", "MARKER", "Incoming", "SenderKind", "identity", "read_mail"]


@dataclass(frozen=True)
class Incoming:
    """A parsed mail: its headers, the lines that its sender wrote, and its files."""

    sender: str = ""  # bare and in lower case, or "" if there is no single usable address
    sender_name: str = ""
    fails_dmarc: bool = False  # a mail server found that it did not come from the sender's domain
    to: tuple[str, ...] = ()  # like `sender`, bare and in lower case
    cc: tuple[str, ...] = ()
    recipients: tuple[str, ...] = ()  # To, Cc and Delivered-To together
    subject: str = ""
    message_id: str = ""  # with its angle brackets, and safe to put in a header
    parents: tuple[str, ...] = ()  # nearest first
    sender_kind: SenderKind = SenderKind.PERSON
    blocks: tuple[Block, ...] = ()  # only what the person newly wrote
    everything: str = ""  # quotes and returned mail too
    files: tuple[tuple[str, bytes], ...] = ()
    problem: str = ""  # for the sender: why there are no `blocks`

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(line for block in self.blocks for line in block.lines)


def identity(raw: bytes) -> str:
    """Return a key that is the same for a mail delivered twice, whatever headers it gained on the way."""
    gap = re.search(rb"\n\r?\n", raw[:OVERSIZE_PREFIX])
    head, body = (raw[: gap.start()], raw[gap.end() :]) if gap else (raw[:OVERSIZE_PREFIX], raw[OVERSIZE_PREFIX:])
    head = re.sub(rb"\n[ \t]", b" ", head)

    def header(name: bytes) -> bytes:
        found = re.search(rb"(?im)^%s:(.*)" % name, head)
        return b" ".join(found[1].split()) if found else b""

    if message_id := header(b"message-id").strip(b"<> "):
        return hashlib.sha256(message_id).hexdigest()[:32]
    fields = [header(b"date"), header(b"from"), header(b"subject"), body.replace(b"\r\n", b"\n").rstrip()]
    return hashlib.sha256(b"\n".join(fields)).hexdigest()[:32]


def read_mail(raw: bytes, cut_short: bool = False) -> Incoming:
    """Parse a mail, or just its beginning if `cut_short`. It never raises: one bad mail must not block the next."""
    known = Incoming()
    try:
        mail, problem = parsed(raw)
        known = _from_headers(mail)
        known = _with_text(known, mail, raw)
        if problem or cut_short:
            return replace(known, problem=problem or errors.CUT_SHORT)
        known = replace(known, files=files_of(mail))
        return replace(known, blocks=new_text(body_of(mail)))
    except Unreadable as unreadable:
        return replace(known, problem=str(unreadable))
    except Exception:  # the standard library's parser does not list what it raises
        return replace(known, problem=errors.UNDECODABLE)


def _from_headers(mail: Part) -> Incoming:
    senders = [mailbox for value in mail.get_all("from", [])[:2] for mailbox in mailboxes(value)]
    name, sender = senders[0] if len({address for _, address in senders}) == 1 else ("", "")
    parents = [*message_ids(mail.header("in-reply-to")), *reversed(message_ids(mail.header("references")))]
    return Incoming(
        sender=sender,
        sender_name=name,
        fails_dmarc=any(map(reports_dmarc_failure, mail.get_all("authentication-results", []))),
        to=_addresses(mail, "to"),
        cc=_addresses(mail, "cc"),
        recipients=_addresses(mail, "to", "cc", "delivered-to"),
        subject=words(mail.header("subject")),
        message_id="".join(message_ids(mail.header("message-id"))[:1]),
        parents=tuple(dict.fromkeys(parents))[:MOST_PARENTS],
        sender_kind=classify(mail, b"", sender, ""),
    )


def _addresses(mail: Part, *headers: str) -> tuple[str, ...]:
    values = [value for header in headers for value in mail.get_all(header, [])[:10]]
    return tuple(dict.fromkeys(address for value in values for _, address in mailboxes(value)))[:MOST_ADDRESSES]


def _with_text(known: Incoming, mail: Part, raw: bytes) -> Incoming:
    everything = all_text(mail)
    sender_kind = classify(mail, raw, known.sender, everything)
    parents = known.parents
    if sender_kind is SenderKind.BOUNCE:
        returned = re.findall(r"(?im)^[> ]{0,4}message-id:\s{0,20}(\S{1,300})", everything)[:3]
        parents = tuple(dict.fromkeys([*parents, *message_ids(" ".join(returned))]))
    return replace(known, everything=everything, sender_kind=sender_kind, parents=parents)
