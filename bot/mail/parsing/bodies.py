"""Which parts of a mail are its text, and which are files."""

import re
from dataclasses import dataclass
from email.errors import CloseBoundaryNotFoundDefect

import webencodings

from bot.mail.parsing import errors
from bot.mail.parsing.errors import Unreadable
from bot.mail.parsing.headers import words
from bot.mail.parsing.html import html_lines
from bot.mail.parsing.limits import LONGEST_EVERYTHING, LONGEST_TEXT, MOST_FILES, MOST_LINES
from bot.mail.parsing.lines import Line, plainer
from bot.mail.parsing.mime import Part
from bot.mail.parsing.plain import plain_lines

_ENCRYPTED = re.compile(r"multipart/encrypted|application/(x-)?pkcs7-mime|application/x-microsoft-rpmsg-message")
_NOT_A_FILE = re.compile(r"(message|multipart)/.*|.*/.*(signature|pgp-keys|pgp-encrypted|tnef|vcard|applefile)")
_NOT_A_NAME = re.compile(r"(?i)winmail\.dat|smime\.p7s|signature\.asc|att\d+\.(txt|html?)|.*\.vcf")
_GIBBERISH = re.compile(r"[\x00-\x08\x0e-\x1a]")


@dataclass(frozen=True)
class Body:
    """The text of a mail as lines, with the encoding that it declared."""

    lines: list[Line]
    hard_wrapped: bool  # whether a line break may be the mail program's
    encoding: str


def body_of(mail: Part) -> Body:
    """Return a mail's text. Raises Unreadable if it cannot be read whole."""
    if any(_ENCRYPTED.fullmatch(part.get_content_type()) for part in mail.walk_parts(enclosed=False)):
        raise Unreadable(errors.ENCRYPTED)
    # HTML comes first because its line breaks and quotes are exact, where those of its plain twin are guesswork.
    rich, plain = _texts(mail, "html"), _texts(mail, "plain")
    if not rich:
        raise Unreadable(errors.UNDECODABLE if mail.defects and not mail.children() else errors.NO_TEXT)
    try:
        body = _read(mail, rich)
        if rich == plain or any(line.text.strip() for line in body.lines):
            return body
    except Unreadable:
        if rich == plain:
            raise
    return _read(mail, plain)


def _texts(part: Part, preferred: str) -> list[Part]:
    """Return the parts that make up the text, in order. Apple Mail splits the text around each attachment."""
    if part.get_content_maintype() != "multipart":
        is_text = part.get_content_type() in ("text/plain", "text/html")
        return [part] if is_text and not (part.depth and _is_attached(part)) else []
    found = [texts for child in part.children() if (texts := _texts(child, preferred))]
    if part.get_content_subtype() == "alternative":
        found.sort(key=lambda texts: all(text.get_content_subtype() != preferred for text in texts))
    if part.get_content_subtype() in ("alternative", "related"):
        del found[1:]
    return [text for texts in found for text in texts]


def _read(mail: Part, texts: list[Part]) -> Body:
    parts = list(mail.walk_parts())
    unclosed = any(isinstance(defect, CloseBoundaryNotFoundDefect) for part in parts for defect in part.defects)
    if unclosed and parts[-1] in texts:
        raise Unreadable(errors.CUT_SHORT)
    if sum(len(part.content()) for part in texts) > LONGEST_TEXT:
        raise Unreadable(errors.TOO_MUCH_TEXT)
    lines: list[Line] = []
    hard_wrapped = False
    for part in texts:
        if (charset := part.parameter("charset")) and not webencodings.lookup(charset):
            raise Unreadable(errors.bad_encoding(charset))
        text = part.text(LONGEST_TEXT)
        if part.is_garbled() or len(_GIBBERISH.findall(text[:2000])) > max(2, len(text[:2000]) // 10):
            raise Unreadable(errors.UNDECODABLE)
        if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
            raise Unreadable(errors.ENCRYPTED)
        if part.get_content_subtype() == "html":
            lines += html_lines(text)
        elif part.parameter("format").lower() == "flowed":
            lines += plain_lines(text, flowed=True, delsp=part.parameter("delsp").lower() == "yes")
        else:
            hard_wrapped = True
            lines += plain_lines(_without_armour(text))
        if len(lines) > MOST_LINES:
            raise Unreadable(errors.TOO_MANY_LINES)
    return Body(lines, hard_wrapped, texts[0].parameter("charset") or "UTF-8")


def _without_armour(text: str) -> str:
    """Return the text inside an inline PGP signature."""
    if not text.startswith("-----BEGIN PGP SIGNED MESSAGE-----"):
        return text
    signed = text.replace("\r\n", "\n").partition("\n\n")[2].partition("\n-----BEGIN PGP SIGNATURE-----")[0]
    return re.sub("(?m)^- ", "", signed)


def _file_name(part: Part) -> str:
    name = words(part.parameter("filename", "content-disposition") or part.parameter("name"))
    return re.split(r"[/\\]", name)[-1].lstrip(".")[-100:]


def _is_attached(part: Part) -> bool:
    return part.get_content_disposition() == "attachment" or bool(_file_name(part))


def files_of(mail: Part) -> tuple[tuple[str, bytes], ...]:
    """Return the name and content of each attached file, leaving out inline pictures and signatures."""
    files = [part for part in mail.walk_parts(enclosed=False) if _is_file(part)]
    return tuple((_file_name(part) or "attachment", part.content()) for part in files[:MOST_FILES])


def _is_file(part: Part) -> bool:
    is_inline = "content-id" in part or part.get_content_disposition() != "attachment"
    return (
        _is_attached(part)
        and not (part.get_content_maintype() == "image" and is_inline)
        and not _NOT_A_FILE.fullmatch(part.get_content_type())
        and not _NOT_A_NAME.fullmatch(_file_name(part))
    )


def all_text(mail: Part) -> str:
    """Return as much as fits of every text part, top first, with the headers of enclosed mail."""
    pieces: list[str] = []
    room, budget = LONGEST_EVERYTHING, LONGEST_TEXT
    enclosed = [
        child for part in mail.walk_parts() if part.get_content_maintype() == "message" for child in part.children()
    ]
    for part in mail.walk_parts():
        text = "".join(f"{name}: {words(str(value))}\n" for name, value in part.items()) if part in enclosed else ""
        if part.get_content_maintype() == "text" or (part.defects and part.get_content_maintype() == "multipart"):
            source = part.text(budget)
            budget -= len(source)
            text += _as_text(part, source)
        if text:
            pieces.append(plainer(text[:room]).replace("\r\n", "\n"))
            room -= len(text) + 1
        if room <= 0 or budget <= 0:
            break
    return "\n".join(pieces).encode()[:LONGEST_EVERYTHING].decode(errors="ignore")


def _as_text(part: Part, source: str) -> str:
    try:
        if part.get_content_subtype() == "html":
            return "\n".join(line.text for line in html_lines(source))
        if part.parameter("format").lower() == "flowed":
            return "\n".join(line.text for line in plain_lines(source, True, part.parameter("delsp").lower() == "yes"))
    except Unreadable:
        pass
    return source
