"""Comparing names by how they look, so that a seat cannot pose as somebody else."""

import re
import unicodedata
from collections.abc import Iterable

from games.refusals import Refusal
from games.text import quoted

BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800"))
"""Hangul fillers and the empty Braille cell, which count as printable but show nothing."""
TWINS = {
    "a": "АаΑαɑᎪꓮ@4",
    "b": "ВвЬьΒβᏴꓐ",
    "c": "СсϹϲᏟꓚ",
    "d": "ԁᎠꓓ",
    "e": "ЕеЄєΕεᎬꓰ3",
    "f": "Ϝꓝ",
    "g": "ԌɡցᏀꓖ",
    "h": "НнҺһΗհᎻꓧ",
    "i": "ІіӀӏΙιıɩꓲ|1",
    "j": "ЈјϳᎫꓙ",
    "k": "КкΚκᏦꓗ",
    "l": "Ꮮꓡ",
    "m": "МмΜᎷꓟ",
    "n": "пΝηոꓠ",
    "o": "ОоΟοσՕօꓳ0",
    "p": "РрΡρᏢꓑ",
    "q": "Ԛԛզ",
    "r": "гᎡᏒꓣ",
    "s": "ЅѕՏᏚꓢ$5",
    "t": "ТтΤτᎢꓔ",
    "u": "υՍսꓴ",
    "v": "ѴѵνᏙꓦ",
    "w": "ԜԝѡωᎳꓪ",
    "x": "ХхΧχꓫ",
    "y": "УуҮүΥγᎩꓬ",
    "z": "ΖᏃꓜ",
}
"""For each Latin letter, the Cyrillic, Greek, Armenian, Cherokee and Lisu letters, and the signs, that pass for it."""
TO_LATIN = {twin: letter for letter, twins in TWINS.items() for twin in twins}
LATIN_VARIANT = re.compile(r"\b(?:LATIN (?:\w+ )*?LETTER (?:SMALL CAPITAL )?|SYMBOL LETTER )([A-Z])\b")
OFFICIAL = ("moderator", "moderators", "mod", "mods", "admin", "administrator", "referee", "turnpost", "computer")


def _as_latin(letter: str) -> str:
    variant = LATIN_VARIANT.search(unicodedata.name(letter, ""))  # such as a small capital, or one with a stroke
    return TO_LATIN.get(letter) or (variant[1] if variant else letter).casefold()


def plain_letters(name: str) -> str:
    """Return a name's letters in lower case, without accents, and with a Latin letter for each that looks like one."""
    letters = "".join(map(_as_latin, unicodedata.normalize("NFKD", name.translate(BLANKS))))
    return "".join(letter for letter in letters if letter.isalnum())


def _outline(name: str) -> str:
    """Return text that is equal for names that a reader could mistake for each other."""
    letters = plain_letters(name.replace("I", "l")).replace("i", "l").replace("rn", "m").replace("vv", "w")
    return letters or "".join(letter for letter in name if unicodedata.category(letter)[0] in "SP")


def look_alike(name: str, others: Iterable[str]) -> str | None:
    """Return the first of the other names that this one could be taken for."""
    outlines = {_outline(name), _outline(name.upper()), _outline(name.lower())}
    return next((other for other in others if _outline(other) in outlines), None)


def unnumbered(name: str) -> str:
    """Return a name without a number at its end. "Ana 2" is what Ana's second seat is called."""
    return re.sub(r"(?<=\w)[\W_]*\d+\W*$", "", name)


def require_no_posing(name: str, others: Iterable[str]) -> None:
    """Refuse a chosen name that looks like one of these people's, or like an official's."""
    others = list(others)
    if other := look_alike(name, others) or look_alike(unnumbered(name), others):
        raise Refusal(f"{quoted(name)} could be mistaken for {quoted(other)} here. Choose another name.")
    if any(look_alike(part, OFFICIAL) for part in (name, unnumbered(name), *re.split(r"[\s_()\[\]-]+", name))):
        raise Refusal(f"{quoted(name)} could be mistaken for a moderator, or for me. Choose another name.")
