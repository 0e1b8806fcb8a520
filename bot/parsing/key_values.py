"""Reading several settings from one line, such as "zone=Madrid, quiet 10pm to 8am"."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from games.refusals import Ambiguous, NotUnderstood, Refusal
from games.text import listed, quoted
from games.vocabulary import Vocabulary, plain_words, squashed

T = TypeVar("T")
LONGEST = 500
NO = ("off", "no", "none", "never", "false", "0")


def is_no(text: str) -> bool:
    return squashed(text) in NO


def split_settings(keys: Mapping[str, Sequence[str]], text: str) -> dict[str, str]:
    """Split a line into values by setting. `keys` has each setting's other names. A value may hold commas."""
    known = Vocabulary("setting", {key: (key, *others) for key, others in keys.items()})
    names = sorted((name for key, others in keys.items() for name in (key, *others)), key=len, reverse=True)
    any_key = "|".join(name.replace(" ", "[ _-]*") for name in names)
    text = unicodedata.normalize("NFKC", text[:LONGEST]).strip("\ufeff\u200b \t\r\n,;\"'“”")
    found: dict[str, str] = {}
    for part in re.split(rf"(?i)[,;\n]\s*(?=(?:{any_key})\b|[a-z]+\s*=)|\s(?=(?:{any_key})\s*=)", text):
        if not plain_words(part):
            continue
        if not (setting := re.fullmatch(rf"(?is)\s*({any_key})\b\s*[=:]?(.*)", part)):
            raise known.unknown(plain_words(part), list(known))
        key, value = known.find(setting[1]), setting[2].strip(" \t\r\n,;\"'“”")
        if not value:
            raise NotUnderstood(f"Give {key} a value, after an equals sign.")
        if found.setdefault(key, value) != value:
            raise Ambiguous(f"That sets {key} twice, to {listed(map(quoted, (found[key], value)))}.")
    return found


def parse_or_refuse(key: str, read: Callable[[str], T], text: str) -> T:
    """Parse a setting's value with `read`, turning its ValueError into a Refusal."""
    try:
        return read(text)
    except ValueError as error:
        advice = str(error)
        raise Refusal(advice if advice.endswith((".", "?")) else f"For {key}, {advice}.") from None
