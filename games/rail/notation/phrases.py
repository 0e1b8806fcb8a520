"""Other ways that people put a move, turned into the usual words before it is read."""

import re

from games.rail.companies import PRIVATES
from games.rail.notation.words import CITY_WORDS, HEX_WORDS
from games.rail.state import Asked, Stage, State

DONT = r"(?:(?:don|doesn|won) ?t|(?:do|does|will) not|never)"
NEGATION = rf"\b(?:{DONT}|no|not)\b"
KNOWN_NEGATIVES = re.compile(r"no(?: deal)?|run no(?: trains?| routes?)?")
SPEAKER = r"(?:i (?:want to|would like to|d like to|m|ll|will)|im|i|let s|lets)"

ANYWHERE = {
    rf"{SPEAKER} (.+)": r"\1",
    r"(lay|run|pay|withhold|buy|sell|issue|redeem|scrap|discard|agree|refuse|bid)s\b(.*)": r"\1\2",
    r"passes\b(.*)": r"pass\1",
    r"(?:lay |place |buy )?no (?:more )?(track|tiles?|station|token|trains?)": r"pass \1",
    r"no thanks?(?: you)?": "no",
    r"lay nothing": "pass track",
    r"(?:pay )?no dividends?": "withhold",
    r"(?:in )?full(?: pay| payout| dividends?)?": "pay full",
    r"pay (?:50 %|1 [/⁄] 2)": "pay half",
    r"pay 100 %": "pay full",
    r"(?:put|place|build|lay) (?:a |the |my )?((?:free |home )?(?:station|token)\b.*)": r"station \1",
    r"(?:put|place) (.+)": r"lay \1",
}
IN_ONE_STEP = {
    Asked.AUCTION: {
        r"out": "pass",
        r"((?:\S+&\S+ )?(?:\+ )?(?:p ?|\$ )?[0-9]+(?: ?p| ?pts?| more)?)": r"bid \1",
        r"raise (?:it |the bid )?to (.+)": r"bid \1",
    },
    Asked.CONSENT: {r"yes|ok|okay": "agree"},
    Asked.FREE_STATION: {r"yes|ok|okay": "station"},
    Asked.CLOSE_PRIVATE: {
        r"take (?:the )?money|exchange (?:it )?for cash": "cash",
        r"take (a .*share.*)": r"exchange \1",
        r"exchange (\S+&\S+) for cash|close (\S+&\S+)": r"cash \1\2",
    },
}
IN_OPERATING_TURN = {r"(?:pass|skip) (?:the rest(?: of)? ?)?(?:(?:the |my |this |its )?turn)?(?<! )": "done"}


def rephrased(state: State, words: list[str]) -> list[str]:
    text = " ".join(words)
    patterns = ANYWHERE | IN_ONE_STEP.get(state.asked, {})
    for pattern, usual in (patterns | (IN_OPERATING_TURN if state.stage == Stage.OPERATING else {})).items():
        if found := re.fullmatch(pattern, text):
            text = found.expand(usual)
    # "Raise 10" is by 10, since no bid could be so low.
    auction, raised = state.turn.auction, re.fullmatch("raise p?([0-9]{1,3})", text)
    if auction and raised and int(raised[1]) < PRIVATES[auction.private].minimum_bid:
        text = f"bid by {raised[1]}"
    words = text.split()
    # Where only one kind of move names a place, the place will do.
    if (
        state.asked in (Asked.STATION, Asked.HOME_STATION, Asked.FREE_STATION)
        and CITY_WORDS.match(words, exactly=True)[0]
    ):
        return ["station", *words]
    return ["lay", *words] if state.asked == Asked.TRACK and HEX_WORDS.match(words, exactly=True)[0] else words


def is_negated(words: list[str]) -> bool:
    text = " ".join(words)
    return bool(re.search(NEGATION, text)) and not KNOWN_NEGATIVES.fullmatch(text)
