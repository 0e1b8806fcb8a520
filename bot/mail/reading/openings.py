"""What mail programs write above a quote: "On Friday, Ben wrote:", a rule with a title, or a block of headers.

Known words help, but shape is enough, so that other languages work too.
"""

import re
from collections.abc import Sequence

from bot.mail.reading.lines import Line, is_speech

LONGEST = 400  # nothing longer is one of these, which also bounds the cost of the patterns

_ADDRESS = re.compile(r"[\w.+=-]{1,64}@[\w.-]+")
_DATE = re.compile(r"(?<!\d)(?:(?:19|20|25)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_TIME = re.compile(r"\d[:.h]\d\d")
_WROTE = re.compile(
    r"(?i)\b(wrote|writes|quoting|escribió|escriu|escreveu|écrit|schrieb|scritto|schreef|skrev|kirjoitti|napisał\w*"
    r"|pisze|napsal\w*|írta|yazdı|scris|написал\w*|пишет|έγραψε)\b|写道|寫道|書きました|작성"
)
_FORWARDED = (
    "forwarded message|mensaje reenviado|mensagem (?:encaminhada|reencaminhada)|message (?:transféré|réexpédié)"
    "|weitergeleitete[nr]? nachricht|messaggio inoltrato|doorgestuurd bericht|vidarebefordrat meddelande"
)
_ORIGINAL = (
    "original ?(?:message|nachricht)|reply message|mensaje original|missatge original|mensagem original"
    "|message d'origine|message original|ursprüngliche nachricht|messaggio originale|oorspronkelijk bericht"
    "|origineel bericht|ursprungligt meddelande|исходное сообщение|原始邮件"
)
TITLE = re.compile(rf"(?i)(?<![-‐])[-‐]{{2,40}} ?(?:{_FORWARDED}|{_ORIGINAL})(?: from [^\n]{{1,200}}?)? ?[-‐]{{2,40}}")
_FORWARD = re.compile(rf"(?i)(?:-+ ?|(?:\w+ ){{1,2}})(?:{_FORWARDED})(?: ?:| .*-|-+)")
_ANY_TITLE = re.compile(r"-{4,} ?[^\W\d][^-]{3,40}-{4,}")
_FIELD = re.compile(r"\*?([^\W\d][\w -]{0,20}?) ?[:：]")
_FROM = re.compile(r"(?i)from|de|von|da|van|från|fra|od|от|lähettäjä|差出人|发件人|寄件者|보낸 사람")


def _text(lines: Sequence[Line], at: int) -> str:
    fits = at < len(lines) and not lines[at].quoted and len(lines[at].text) <= LONGEST
    return lines[at].text.strip() if fits else ""


def _has_date(text: str) -> bool:
    return bool(_DATE.search(_ADDRESS.sub("", text)))


def is_forward(lines: Sequence[Line], at: int) -> bool:
    return bool(_FORWARD.fullmatch(_text(lines, at)))


def is_title(lines: Sequence[Line], at: int) -> bool:
    text = _text(lines, at)
    return bool(TITLE.fullmatch(text) or (_ANY_TITLE.fullmatch(text) and is_header_block(lines, at + 1)))


def is_header_block(lines: Sequence[Line], at: int) -> bool:
    """ "Ana: treat" has the shape of a header too, so the first must name a sender and the rest look the part."""
    first = _text(lines, at)
    field = _FIELD.match(first)
    if not field or is_speech(first):
        return False
    known, addressed = bool(_FROM.fullmatch(field[1])), "@" in first
    if not known and not addressed:
        return False
    rest = [text for index in range(at + 1, at + 7) if _FIELD.match(text := _text(lines, index))]
    if known and addressed:
        return bool(rest) or _has_date(first)
    if rest and _FROM.fullmatch(rest[0].partition(":")[0].strip("* ")):
        return False
    return len(rest) >= 2 and any(_has_date(text) and _TIME.search(text) for text in rest)


def attribution(lines: Sequence[Line], at: int) -> tuple[int, bool]:
    """How many lines an attribution takes here, if any, and whether it is one even with no quote after it."""
    text = _text(lines, at)
    if not text or is_speech(text):
        return 0, False
    if dated := _has_date(text):
        joined = text
        for length in (1, 2, 3):
            ends = joined.rstrip("- ").endswith((":", "：")) or (joined.endswith("--") and _WROTE.search(joined))
            if ends and (length == 1 or _TIME.search(joined) or _WROTE.search(joined)):
                named = bool(_WROTE.search(joined) or "@" in joined)
                return (length, named) if named or _TIME.search(joined) else (0, False)
            following = _text(lines, at + length)
            # Only a line that was full was wrapped. A shorter one with a date may be "away 5 Jan 2027".
            if not following or len(joined) + len(following.partition(" ")[0]) < 60 or _is_whole(following):
                break
            joined = f"{joined} {following}"
    if text.endswith((":", "：")) and (_WROTE.search(text) or "@" in text):
        return 1, bool(_WROTE.search(text) and "@" in text)
    return int(dated and "@" in text and bool(_TIME.search(text))), False


def _is_whole(text: str) -> bool:
    return _has_date(text) and bool(_TIME.search(text))
