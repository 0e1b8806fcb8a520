"""Words, addresses and message IDs in headers, each of which `mime` has already cut to a bounded length."""

import binascii
import re
from itertools import groupby

from bot.mail.parsing.mime import decoded
from games.text import one_line

_ENCODED_WORD = re.compile(r"=\?([^?\s]+)\?([bq])\?([^?]*)\?=(?:\s+(?==\?))?", re.I)
_ADDRESS = re.compile(r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)*")
_MAILBOX = re.compile(r'(?:"(?:\\.|[^"\\])*"|\([^()]*\)|<[^<>]*>|[^,;])+')
_ASIDE = re.compile(r'"((?:\\.|[^"\\])*)"|\(([^()]*)\)')
_ID = re.compile(r"<[!-;=?-~]{1,250}>")


def words(value: str) -> str:
    """Return a header's value on one line, with its encoded words decoded."""
    pieces: list[tuple[str, bytes]] = []
    at = 0
    for word in _ENCODED_WORD.finditer(value):
        if word.start() > at:
            pieces.append(("", value[at : word.start()].encode()))
        pieces.append((word[1].lower().partition("*")[0], _word_bytes(word)))
        at = word.end()
    pieces.append(("", value[at:].encode()))
    # A letter may be split between two words.
    runs = groupby(pieces, key=lambda piece: piece[0])
    return one_line("".join(decoded(b"".join(data for _, data in run), charset) for charset, run in runs))


def _word_bytes(word: re.Match[str]) -> bytes:
    data = word[3].encode()
    try:
        return binascii.a2b_base64(data + b"==") if word[2] in "bB" else binascii.a2b_qp(data, header=True)
    except binascii.Error:
        return data


def mailboxes(value: str) -> list[tuple[str, str]]:
    """Return each name and usable address in a header. An address inside a name or a comment is only a name."""
    found = []
    for mailbox in _MAILBOX.findall(value):
        bare = _ASIDE.sub(" ", mailbox)
        angled = re.findall("<([^<>]*)>", bare)
        address = (angled[0] if len(angled) == 1 else bare.rpartition(":")[2]).strip()
        if address.isascii() and len(address) <= 254 and _ADDRESS.fullmatch(address.lower()) and "=?" not in address:
            asides = [re.sub(r"\\(.)", r"\1", name or comment) for name, comment in _ASIDE.findall(mailbox)]
            name = bare.partition("<")[0].strip() if angled else ""
            found.append((words(name or " ".join(asides[:1])), address.lower()))
    return found


def message_ids(value: str) -> list[str]:
    """Return the Message-IDs in a header that are safe to put into one of ours."""
    return [found for found in _ID.findall(value) if "=?" not in found]


def reports_dmarc_failure(value: str) -> bool:
    """Whether an Authentication-Results header does so. A forger may add a pass, so only a failure tells anything."""
    return bool(re.search(r"(?i)(?:^|;) *dmarc *= *fail\b", value))
