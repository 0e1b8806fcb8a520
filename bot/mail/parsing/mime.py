"""The MIME tree, from the standard library's parser held within our limits."""

import re
from collections.abc import Iterator
from email.errors import InvalidBase64CharactersDefect, InvalidBase64LengthDefect
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from typing import Any

import webencodings

from bot.mail.parsing import errors
from bot.mail.parsing.errors import Unreadable
from bot.mail.parsing.limits import (
    DEEPEST,
    LARGEST_MAIL,
    LONGEST_HEADER,
    MOST_HEADERS,
    MOST_PARTS,
    MOST_RAW_LINES,
    OVERSIZE_PREFIX,
)

_ENCODINGS = re.compile(r"|[78][- ]?bits?|binary|none|base64|quoted-printable|(x-)?uue(ncode)?")


def decoded(data: bytes, charset: str = "") -> str:
    """Decode bytes in the encoding that their byte-order mark or `charset` names, or else in UTF-8."""
    return webencodings.decode(data, webencodings.lookup(charset) or webencodings.UTF8)[0]


class _ShortHeaders(Compat32):
    """Stores each header as one short line of text."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        # The nearest ancestors come last.
        value = value[-LONGEST_HEADER:] if name.lower() == "references" else value[:LONGEST_HEADER]
        return name, " ".join(decoded(value.encode("ascii", "surrogateescape")).split())


class Part(Message):
    """A MIME part that raises Unreadable if it is nested too deeply or has too many headers."""

    depth = 0

    def attach(self, payload: Any) -> None:
        if self.depth >= DEEPEST:
            raise Unreadable(errors.TOO_DEEP)
        payload.depth = self.depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if len(self) >= MOST_HEADERS:
            raise Unreadable(errors.TOO_MANY_HEADERS)
        super().set_raw(name, value)

    def header(self, name: str) -> str:
        return str(self.get(name, ""))

    def parameter(self, name: str, header: str = "content-type") -> str:
        try:
            value = self.get_param(name, "", header)
        except (TypeError, ValueError):  # pieces that are numbered wrongly
            return ""
        if isinstance(value, tuple):
            return decoded(value[2].encode("latin-1", "replace"), value[0] or "")
        return value

    def children(self) -> list["Part"]:
        payload = self.get_payload() if self.is_multipart() else None
        return [part for part in payload if isinstance(part, Part)] if isinstance(payload, list) else []

    def walk_parts(self, enclosed: bool = True) -> Iterator["Part"]:
        """Yield this part and all below it, with or without the insides of mails that it encloses."""
        yield self
        if enclosed or self.get_content_maintype() != "message":
            for child in self.children():
                yield from child.walk_parts(enclosed)

    def set_payload(self, payload: Any, charset: Any = None) -> None:
        """Store the body. Relays may pad lines with spaces, which the library would take for damage to base64."""
        if isinstance(payload, str) and self.header("content-transfer-encoding").lower() == "base64":
            payload = "\n".join(line.rstrip(" \t\r") for line in payload.split("\n"))
        super().set_payload(payload, charset)

    def content(self) -> bytes:
        data = self.get_payload(decode=True)
        return data if isinstance(data, bytes) else b""

    def text(self, longest: int) -> str:
        return decoded(self.content()[:longest], self.parameter("charset"))

    def is_garbled(self) -> bool:
        self.content()  # decoding is what finds the defects
        bad_base64 = (InvalidBase64CharactersDefect, InvalidBase64LengthDefect)
        known = _ENCODINGS.fullmatch(self.header("content-transfer-encoding").lower())
        return not known or any(isinstance(defect, bad_base64) for defect in self.defects)


def parsed(raw: bytes) -> tuple[Part, str]:
    """Return as much of the mail as the limits allow, and the problem if that is not all of it."""
    problem = ""
    if len(raw) > LARGEST_MAIL:
        problem = errors.TOO_LARGE
    elif raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > MOST_RAW_LINES:
        problem = errors.TOO_MANY_LINES
    made: list[Part] = []

    def new_part(policy: Any) -> Part:
        if len(made) >= MOST_PARTS:
            raise Unreadable(errors.TOO_MANY_PARTS)
        made.append(Part(policy))
        return made[-1]

    parser = BytesParser(policy=_ShortHeaders(message_factory=new_part))
    try:
        parser.parsebytes((raw[:OVERSIZE_PREFIX] if problem else raw).removeprefix(b"\xef\xbb\xbf"))
    except Unreadable as unreadable:
        problem = problem or str(unreadable)
    except (TypeError, ValueError, LookupError):  # from a malformed boundary
        problem = problem or errors.UNDECODABLE
    return made[0], problem
