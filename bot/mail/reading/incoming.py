"""A mail as the rest of the bot sees it."""

import hashlib
import re
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.utils import getaddresses, parseaddr
from enum import Enum, auto

from bot.mail.reading.marks import END_MARK, MARKER

__all__ = ["END_MARK", "LARGEST_MAIL", "MARKER", "Incoming", "Nature", "identity", "read_mail"]

LARGEST_MAIL = 12 * 1024 * 1024


class Nature(Enum):
    PERSON = auto()
    AUTOMATIC = auto()
    BOUNCE = auto()


@dataclass(frozen=True)
class Incoming:
    sender: str = ""
    sender_name: str = ""
    recipients: tuple[str, ...] = ()
    subject: str = ""
    message_id: str = ""
    parents: tuple[str, ...] = ()
    nature: Nature = Nature.PERSON
    lines: tuple[str, ...] = ()
    everything: str = ""
    files: tuple[tuple[str, bytes], ...] = ()
    problem: str = ""


def identity(raw: bytes) -> str:
    found = re.search(rb"(?im)^message-id:\s*(\S+)", raw[:65536])
    return hashlib.sha256(found[1] if found else raw).hexdigest()[:32]


def read_mail(raw: bytes, cut_short: bool = False) -> Incoming:
    try:
        mail = message_from_bytes(raw, policy=policy.default)
        body = mail.get_body(("plain",))
        text = body.get_content() if body else ""
        name, sender = parseaddr(mail.get("From", ""))
        lines = [line.strip() for line in text.partition(MARKER)[0].splitlines()]
        nature = Nature.PERSON if mail.get("Auto-Submitted", "no") == "no" else Nature.AUTOMATIC
        return Incoming(
            sender.lower(),
            name,
            tuple(address.lower() for _, address in getaddresses(mail.get_all("To", []))),
            str(mail.get("Subject", "")),
            str(mail.get("Message-ID", "")),
            (*mail.get("In-Reply-To", "").split(), *reversed(mail.get("References", "").split())),
            Nature.BOUNCE if mail.get_content_type() == "multipart/report" else nature,
            tuple(line for line in lines if line and line[0] != ">" and not line.endswith("wrote:")),
            text,
        )
    except Exception:
        return Incoming(problem="I could not read your mail. Send it again as plain text.")
