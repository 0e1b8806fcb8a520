"""Raw mails to parse, and a line classifier that knows a few moves."""

import base64
import quopri
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from bot.mail.parsing.incoming import END_MARK, MARKER, read_mail
from bot.mail.parsing.instructions import LineKind, sift
from games.vocabulary import plain_words

CORPUS = Path(__file__).parents[1] / "tests/bot/mail/parsing/corpus"
HEAD = b"From: Ana <ana@example.org>\nTo: bot@example.org\nSubject: Re: Iberia\nMessage-ID: <1@example.org>\n"
OURS = [MARKER, "", "It is your turn. For example:", "go toledo", "build hospital", "", f"{END_MARK}k7m2q9x4"]
VERBS = ["go", "treat", "end", "pass", "bid", "run", "give", "build", "say", "note", "yes", "no", "done", "stop"]
VERBS += ["help", "import", "board", "away"]
ENCODERS: dict[str, Callable[[bytes], bytes]] = {"base64": base64.encodebytes, "quoted-printable": quopri.encodestring}


def judge(line: str) -> LineKind:
    """Classify a line as a game would, knowing only VERBS and one city."""
    words = plain_words(line.removeprefix("Ana:"))
    if words and (words[0] in VERBS or (len(words) == 1 and words[0].isdigit())):
        return LineKind.LEGAL_MOVE
    if words and get_close_matches(words[0], VERBS, cutoff=0.75):
        return LineKind.MISTYPED
    return LineKind.ABOUT_GAME if "madrid" in words else LineKind.OTHER


def mail(text: str, kind: str = "plain", charset: str = "utf-8", encoding: str = "8bit", head: bytes = b"") -> bytes:
    encode = ENCODERS.get(encoding, bytes)
    fields = f"Content-Type: text/{kind}; charset={charset}\nContent-Transfer-Encoding: {encoding}\n\n"
    return HEAD + head + fields.encode() + encode(text.encode(charset))


def multipart(*parts: bytes, kind: bytes = b"mixed", boundary: bytes = b"b") -> bytes:
    inside = b"".join(b"--%s\n%s\n" % (boundary, part) for part in parts)
    return b"Content-Type: multipart/%s; boundary=%s\n\n%s--%s--\n" % (kind, boundary, inside, boundary)


def quote(lines: Iterable[str] = OURS) -> str:
    return "".join(f"> {line}\n" for line in lines)


def instructions(raw: bytes) -> Sequence[object]:
    """Return the instructions that the bot finds in a mail."""
    incoming = read_mail(raw)
    assert not incoming.problem
    return sift(incoming.blocks, [incoming.sender_name], judge).instructions
