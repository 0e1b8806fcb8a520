"""Other ways that people put a move, turned into the usual words before it is read."""

import re

from games.rail.notation.words import TitleWords, words_of
from games.rail.state import Asked, Stage, State
from games.rail.steps.waterfall import front

DONT = r"(?:(?:don|doesn|won) ?t|(?:do|does|will) not|never)"
NEGATION = rf"\b(?:{DONT}|no|not)\b"
KNOWN_NEGATIVES = re.compile(r"no(?: deal)?|run no(?: trains?| routes?)?")
SPEAKER = r"(?:i (?:want to|would like to|d like to|m|ll|will)|im|i|let s|lets)"
VERBS = "lay|run|pay|withhold|buy|sell|issue|redeem|scrap|discard|agree|refuse|bid|par|float|use|exchange|trade"

ANYWHERE = {
    rf"{SPEAKER} (.+)": r"\1",
    rf"({VERBS})s\b(.*)": r"\1\2",
    r"passes\b(.*)": r"pass\1",
    r"(?:lay |place |buy )?no (?:more )?(track|tiles?|station|token|trains?|privates?)": r"pass \1",
    r"no thanks?(?: you)?": "no",
    r"lay nothing": "pass track",
    r"(?:pay )?no dividends?": "withhold",
    r"(?:in )?full(?: pay| payout| dividends?)?": "pay full",
    r"pay (?:50 %|1 [/⁄] 2)": "pay half",
    r"pay 100 %": "pay full",
    r"(?:put|place|build|lay) (?:a |the |my )?((?:free |home )?(?:station|token)\b.*)": r"station \1",
    r"(?:put|place) (.+)": r"lay \1",
    r"(?:go|declare|declare myself|am) bankrupt|(?:declare )?bankruptcy": "bankrupt",
}
BIDDING = {r"out": "pass", r"raise (?:it |the bid )?to (.+)": r"bid \1"}
OLD_TRAIN = r"(?:a |the |my |its )?[2-9](?:t[0-9]*)?\b"
TRADING_IN = {
    rf"(?:trade|exchange|swap|upgrade) ({OLD_TRAIN}(?: train)?)(?: in)?((?: (?:for|to|into) .*)?)": r"trade in \1\2",
    rf"buy (.+?) (?:with|using|(?:by )?(?:trading|exchanging|trade)(?: in)?) ({OLD_TRAIN}.*)": r"trade in \2 for \1",
}
IN_ONE_STEP = {
    Asked.AUCTION: BIDDING,
    Asked.CONTEST: BIDDING,
    Asked.WATERFALL: {r"raise (.+) to (.+)": r"bid \1 \2", r"take (.+)": r"buy \1"},
    Asked.PAR: {r"set (?:the )?(?:par|price|par price) (?:to |at )?(.+)": r"par \1"},
    Asked.CONSENT: {
        r"yes|ok|okay": "agree",
        r"(?:ask|offer|want|make it|how about)((?: for)? \D{0,2}[0-9]+)": r"counter\1",
    },
    Asked.FREE_STATION: {r"yes|ok|okay": "station"},
    Asked.CLOSE_PRIVATE: {
        r"take (?:the )?money|exchange (?:it )?for cash": "cash",
        r"take (a .*share.*)": r"exchange \1",
        r"exchange (\S+&\S+) for cash|close (\S+&\S+)": r"cash \1\2",
    },
}
IN_OPERATING_TURN = {r"(?:pass|skip) (?:the rest(?: of)? ?)?(?:(?:the |my |this |its )?turn)?(?<! )": "done"}


def rephrased(state: State, words: list[str]) -> list[str]:
    """Return a move's words with its verb first, in the usual form."""
    text, known = " ".join(words), words_of(state.title)
    patterns = ANYWHERE | IN_ONE_STEP.get(state.asked, {}) | (TRADING_IN if known.numbered_trains else {})
    for pattern, usual in (patterns | (IN_OPERATING_TURN if state.stage == Stage.OPERATING else {})).items():
        if found := re.fullmatch(pattern, text):
            text = found.expand(usual)
    # "Raise 10" is by 10, since no bid could be so low.
    raised = re.fullmatch(f"raise {known.unit}? ?([0-9]{{1,3}})", text)
    if raised and (auctioned := contested(state)) and int(raised[1]) < _opening_bid(state, auctioned):
        text = f"bid by {raised[1]}"
    words = text.split()
    return [*_verb_left_out(state, known, words), *words]


def contested(state: State) -> str:
    """Return the private that is being bid for just now, to the exclusion of all others, or ""."""
    if state.turn.auction:
        return state.turn.auction.private
    return front(state) if state.asked == Asked.CONTEST else ""


def _opening_bid(state: State, private: str) -> int:
    return state.title.privates[private].minimum_bid or state.title.privates[private].face_value


def _verb_left_out(state: State, known: TitleWords, words: list[str]) -> list[str]:
    """Return the verb of a move that is only a place, a price or a special tile, where one verb alone would fit."""
    asked = state.asked
    if asked in (Asked.STATION, Asked.HOME_STATION, Asked.FREE_STATION) and known.cities.match(words, exactly=True)[0]:
        return ["station"]
    if asked in (Asked.TRACK, Asked.PRIVATE_TRACK) and known.hexes.match(words, exactly=True)[0]:
        return ["lay"]
    if words and words[0].isalpha() and words[0] in known.tiles:
        return ["lay"]
    if asked in (Asked.AUCTION, Asked.CONTEST, Asked.WATERFALL, Asked.PAR):
        named = known.companies if asked == Asked.PAR else known.privates
        amount = " ".join(words[named.match(words, exactly=True)[1] :])
        if known.money.fullmatch(amount.removeprefix("+ ").removesuffix(" more")):
            return ["par" if asked == Asked.PAR else "bid"]
    return []


def is_negated(words: list[str]) -> bool:
    text = " ".join(words)
    return bool(re.search(NEGATION, text)) and not KNOWN_NEGATIVES.fullmatch(text)
