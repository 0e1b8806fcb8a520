"""Other ways that people put an order, turned into the usual words before it is read.

Each negative phrase that we know becomes a positive one here, and any other is refused.
"""

import re
from collections.abc import Mapping

from games.rail.notation.phrases import DONT, NEGATION, SPEAKER
from games.refusals import NotUnderstood

ALLOWING = ("allow", "accept", "approve", "agree", "permit")
REFUSING = ("refuse", "deny", "decline", "reject", "block")
ALLOW, REFUSE = (f"(?:{'|'.join(words)})" for words in (ALLOWING, REFUSING))
ANY_SALE = "anysale"

USUAL = {
    rf"^{SPEAKER}": "",
    r"(?:keep(?: on)?|continue|carry on) (pass|buy|pay|withhold)ing": r"\1",
    r"(?:keep(?: on)?|continue|carry on) (bid|run)[dn]ing": r"\1",
    r"(?:until|till|unless) (?:some|any) ?(?:one|body)(?: else)? sells(?: anything| something)?": ANY_SALE,
    r"(?:but )?not (?:in|for|during) (?:the )?auctions?|but no auctions?": "except auctions",
    rf"{DONT} bid|no (?:more )?(?:bids?|bidding)": "stay out",
    r"no (?:more )?(auctions?)": r"stay out \1",
    rf"{DONT} lay(?: any)?(?: more)?(?: track| tiles?)?|lays? nothing": "skip track",
    r"(?:no(?: more)?|stop(?: laying)?) (?:track|tiles?)": "skip track",
    rf"{DONT} {ALLOW}|(?:{ALLOW} no|no|stop)(?: more)?(?= (?:exchange|offer)s?\b)": "refuse",
    rf"{DONT} {REFUSE}": "allow",
    r"pays? (?:nothing|no dividends?)": "withhold",
    r"nothing else": "else",
    r"(?:then|and) stop$": "then ask",
}
NEGATIVE = re.compile(rf"{NEGATION}|\b(?:nothing|none|stop|cancel|without)\b")
DOUBLE_NEGATIVE = re.compile(rf"\b(?:skip|out of|{REFUSE}) no\b")
INTERJECTION = re.compile(r"(?i)\bno\s*[,.!:;–—-]")
"""Without its comma, "no, bid on M&A" would be "no bid on M&A"."""


def usual_words(words: list[str], as_typed: str, examples: Mapping[str, object]) -> list[str]:
    """Rewrite an order in the usual words. Raises NotUnderstood for a negative phrase that we do not know."""
    text = " ".join(words)
    unclear = DOUBLE_NEGATIVE.search(text) or INTERJECTION.search(as_typed)
    for pattern, usual in USUAL.items():
        text = re.sub(rf"\b(?:{pattern})\b", usual, text)
    if unclear or NEGATIVE.search(text):
        raise NotUnderstood(
            'That says what not to do, so I gave no order. Say what to do, as in "stay out of {private}" or '
            '"{company} run and withhold", or cancel an order that you no longer want.'.format_map(examples)
        )
    return text.split()
