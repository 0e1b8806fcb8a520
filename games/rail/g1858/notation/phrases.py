"""Other ways that people put a move, turned into the usual words before it is read."""

import re

from games.rail.g1858.notation.words import CITY_WORDS, COMPANY_WORDS, HEX_WORDS
from games.rail.g1858.state import Asked, State

SHARE_NOUNS = ("share", "shares", "stock", "certificate", "certificates", "company", "private")
KINDS_OF_SHARE = re.compile(r"treasury|pool|bank|ipo|market|new|percent|[0-9]+")
TRAIN_WORD = re.compile(r"([0-9][hmed])([0-9]{0,2})")
DONT = r"(?:(?:don|doesn|won) ?t|(?:do|does|will) not|never)"
NEGATION = rf"\b(?:{DONT}|no|not)\b"
KNOWN_NEGATIVES = re.compile(r"no(?: deal)?|run no(?: trains?| routes?)?")

ANYWHERE = {
    r"(?:i m|im|i ll|i will|i) (.+)": r"\1",
    r"(?:lay |place |buy )?no (?:more )?(track|tiles?|station|token|trains?)": r"pass \1",
    r"lay nothing": "pass track",
    r"no dividend": "withhold",
    r"(?:in )?full": "pay full",
    r"pay 50 percent": "pay half",
    r"pay 100 percent": "pay full",
    r"(?:put|place|build) (?:a )?(?:station|token)\b(.*)": r"station\1",
    r"(?:put|place) (.+)": r"lay \1",
}
IN_ONE_STEP = {
    Asked.AUCTION: {r"out": "pass", r"((?:\S+&\S+ )?(?:p ?)?[0-9]+)": r"bid \1"},
    Asked.FREE_STATION: {r"yes|ok": "station"},
    Asked.CLOSE_PRIVATE: {
        r"take (?:the )?money|exchange (?:it )?for cash": "cash",
        r"take (a .*share.*)": r"exchange \1",
    },
}


def rephrased(state: State, words: list[str]) -> list[str]:
    text = " ".join(words)
    if state.asked == Asked.CLOSE_PRIVATE:
        private = state.actor.lower()
        text = re.sub(rf"^(?:exchange {private} for cash|(?:close|cash) {private})$", "cash", text)
    for pattern, usual in (ANYWHERE | IN_ONE_STEP.get(state.asked, {})).items():
        if found := re.fullmatch(pattern, text):
            text = found.expand(usual)
    words = text.split()
    # Where only one kind of move names a place, the place will do.
    if (
        state.asked in (Asked.STATION, Asked.HOME_STATION, Asked.FREE_STATION)
        and CITY_WORDS.match(words, exactly=True)[0]
    ):
        return ["station", *words]
    return ["lay", *words] if state.asked == Asked.TRACK and HEX_WORDS.match(words, exactly=True)[0] else words


def is_negated(words: list[str]) -> bool:
    """Or "sell no shares" would sell the Northern."""
    text = " ".join(words)
    return bool(re.search(NEGATION, text)) and not KNOWN_NEGATIVES.fullmatch(text)


def _is_article(words: list[str], at: int) -> bool:
    """ "A" is a company too, but not in "a treasury share", "a RP share" or "a 4H"."""
    if words[at] not in ("a", "an") or words[at - 1 : at] == ["from"]:
        return False
    noun = next((word for word in words[at + 1 :] if not KINDS_OF_SHARE.fullmatch(word)), "")
    return (
        noun in (*SHARE_NOUNS, "train", "wounded")
        or bool(TRAIN_WORD.fullmatch(noun))
        or bool(COMPANY_WORDS.match(words[at + 1 :], exactly=True)[0])
    )


def without_articles(words: list[str]) -> list[str]:
    return [word for at, word in enumerate(words) if not _is_article(words, at)]


def with_company_symbols(words: list[str]) -> list[str]:
    """Or "Madrid, Zaragoza and Alicante" would begin with the private Madrid and Zaragoza."""
    for at in range(len(words)):
        found, length = COMPANY_WORDS.match(words[at:], exactly=True)
        if length > 2 and len(words[at]) > 2:
            return [*words[:at], found[0].lower(), *words[at + length :]]
    return words
