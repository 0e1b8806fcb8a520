"""HTML into lines. The standard library's parser is quadratic on unclosed tags, so this has its own tokens."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from html import unescape

from bot.mail.parsing import errors
from bot.mail.parsing.errors import Unreadable
from bot.mail.parsing.limits import MOST_LINES, MOST_TAGS
from bot.mail.parsing.lines import Line
from bot.mail.parsing.plain import as_line

# Once begun, each of these matches to its end or to the end of the text, so nothing is scanned twice.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(?P<raw>script|style|title|xml)(?=[\s>]).*?(?:</(?P=raw)\b[^>]*>?|\Z)"
    r"|<[!?][^>]*>?"
    r"|<(?P<close>/?)(?P<tag>[a-z][a-z0-9:-]*)"
    r"""(?P<attributes>(?:[\s/](?:[^>=]+|=\s*"[^"]*"|=\s*'[^']*'|=){0,1000}[^>]*)?)"""  # each repeat takes memory
    r"(?:>|\Z)",
    re.I | re.S,
)
_VOID = re.compile("br|hr|img|meta|link|input|wbr|col|area|base|source")
_BLOCK = re.compile(
    "div|p|li|ul|ol|dl|dt|dd|tr|table|blockquote|pre|h[1-6]|hr|body|section|article|header|footer|center|address"
)
_HIDDEN = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|(?<![\w-])opacity\s*:\s*0(?![.\d])"
    r"|mso-list\s*:\s*ignore"  # Word's own bullets
)
_PREFORMATTED = re.compile(r"white-space\s*:\s*(pre|break-spaces)")
_QUOTE = re.compile(r"yahoo_quoted|moz-forward-container|zmail_extra")
_ORIGINAL = re.compile(r"divrplyfwdmsg|olk_src_body_section|mail-editor-reference-message-container")
_INDENT = re.compile(r"margin: ?0(px)? 0(px)? 0(px)? 40px; ?border: ?none")


@dataclass
class _Wrapper:
    """Gmail's `gmail_quote`. People answer between its blockquotes, but without any it is all quotation."""

    has_blockquote: bool = False


@dataclass(frozen=True)
class _Element:
    """An open tag, with the properties that it passes on to its content."""

    tag: str = ""
    quoted: bool = False
    hidden: bool = False
    preformatted: bool = False
    wrapper: _Wrapper | None = None
    link: str = ""


class _Page:
    """Collects lines of text from a stream of tags and character data."""

    def __init__(self) -> None:
        self.rows: list[tuple[Line, _Wrapper | None]] = []
        self._open = [_Element()]
        self._counts: Counter[str] = Counter()
        self._pieces: list[str] = []
        self._within: _Element | None = None  # where the present line's first word was

    def write(self, source: str) -> None:
        element = self._open[-1]
        if element.hidden or not source:
            return
        if not element.preformatted:
            source = re.sub(r"[ \t\r\n\f]+", " ", source)
        # Python refuses to read a very long number.
        text = unescape(re.sub(r"&#(?:[0-9]{12,}|[xX][0-9a-fA-F]{12,});?", "\ufffd", source))
        for index, row in enumerate(re.split(r"\r\n?|\n", text, maxsplit=MOST_LINES + 1)):
            if index:
                self.end_line(even_blank=True)
            self._pieces.append(row)
            if row.strip() and not self._within:
                self._within = element

    def end_line(self, even_blank: bool = False) -> None:
        if self._within or even_blank:
            if len(self.rows) >= MOST_LINES:
                raise Unreadable(errors.TOO_MANY_LINES)
            element = self._within or self._open[-1]
            text = "".join(self._pieces).lstrip()
            if self._within and element.link and not element.quoted:  # so that "Unsubscribe" is seen to be a link
                text += f" <{element.link}>"
            self.rows.append((as_line(text, element.quoted), element.wrapper))
        self._pieces, self._within = [], None

    def set_apart(self) -> None:
        """End the line, and leave a blank one after it."""
        self.end_line()
        if self.rows and self.rows[-1][0].text:
            self.end_line(even_blank=True)

    def open(self, tag: str, attributes: str) -> None:
        if tag in ("p", "li", "td", "tr") and self._open[-1].tag == tag:
            self.close(tag)
        parent = self._open[-1]
        names = " ".join(_attribute(attributes, name) for name in ("class", "id"))
        style = _attribute(attributes, "style")
        is_quote = bool(_QUOTE.search(names)) or (tag == "blockquote" and not _INDENT.search(style))
        element = _Element(
            tag,
            parent.quoted or is_quote,
            parent.hidden or bool(_HIDDEN.search(style)) or _has_hidden(attributes),
            parent.preformatted or tag == "pre" or bool(_PREFORMATTED.search(style)),
            _Wrapper() if tag != "blockquote" and "gmail_quote" in names else parent.wrapper,
            href[:100] if (href := _attribute(attributes, "href").strip("\"'")).startswith("http") else parent.link,
        )
        if is_quote and parent.wrapper and not parent.quoted:
            parent.wrapper.has_blockquote = True
        if not element.hidden and (tag == "br" or is_quote or _BLOCK.fullmatch(tag)):
            self.end_line(even_blank=tag == "br")
        # Outlook makes a paragraph of every line, and takes away its margins.
        is_spaced = tag == "p" and "mso" not in names and not re.search(r"margin[\w-]*: ?0", style)
        if not element.hidden and (is_spaced or tag in ("hr", "table") or "signature" in names):
            self.set_apart()
        if _ORIGINAL.search(names) and not parent.quoted:
            self.end_line()
            self.rows.append((Line("", opens_original=True), None))
        if tag in ("td", "th"):
            self.write(" ")
        if not _VOID.fullmatch(tag):
            self._open.append(element)
            self._counts[tag] += 1

    def close(self, tag: str) -> None:
        while self._counts[tag]:
            element = self._open.pop()
            self._counts[element.tag] -= 1
            if not element.hidden and (_BLOCK.fullmatch(element.tag) or element.quoted != self._open[-1].quoted):
                self.end_line()
            if element.tag == "table":
                self.set_apart()
            if element.tag == tag:
                return


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*("[^"]*|'[^']*|\S*)""", attributes)
    return found[1] if found else ""


def _has_hidden(attributes: str) -> bool:
    return "hidden" in attributes and bool(re.search(r"\shidden\b", re.sub(r""""[^"]*"|'[^']*'""", "", attributes)))


def html_lines(source: str) -> list[Line]:
    """Return the visible lines of an HTML body, each marked as quoted or not."""
    page = _Page()
    at = 0
    for count, token in enumerate(_TOKEN.finditer(source)):
        if count >= MOST_TAGS:
            raise Unreadable(errors.TOO_MUCH_TEXT)
        page.write(source[at : token.start()])
        at = token.end()
        if token["close"]:
            page.close(token["tag"].lower())
        elif token["tag"]:
            page.open(token["tag"].lower(), token["attributes"].lower())
    page.write(source[at:])
    page.end_line()
    return [replace(line, quoted=True) if box and not box.has_blockquote else line for line, box in page.rows]
