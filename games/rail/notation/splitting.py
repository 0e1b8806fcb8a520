"""Finding the moves in text that joins them with commas and "and", or that asks for several trains at once."""

import re
from functools import partial

from games.move_parser import NUMBERS
from games.rail.notation.slots import names_in, train_in
from games.rail.notation.words import TitleWords
from games.splitting import split_at_joints
from games.vocabulary import Vocabulary, move_words

VERB = re.compile(
    r"(?:(?:bid|buy|sell|dump|start|float|exchange|convert|lay|upgrade|build|place|put|station|token|run|pay|withhold"
    r"|scrap|discard|issue|redeem|skip|end|use|trade(?! in)|trade in(?= \S+ for))s?"
    r"|payout|half|split|emergency|pass|passes|done"
    r"|par (?![0-9$¥])|bankrupt"
    r"|no (?:more )?(?:track|tiles?|station|token|trains?|dividends?|privates?))\b"
)
"""Begins a move, and cannot be the middle of one. So "tile" is not here, because of "lay G8, tile 57"."""
TWO_BARE_NUMBERS = re.compile(
    r"(?i).*buys? +(?!2 +2)([0-9])(?: +|(?:[x×]| [x×] )(?!\1))[0-9](?![a-z'’]|[ -]?(?:train|[hmedt]\b)).*"
)
"""Has two readings: "buy 2x3" could be two 3s or three 2s, and "buy 2 3" could be two 3s or one of each."""
SKIPPING = ("pass", "skip", "no")


def split_moves(known: TitleWords, text: str) -> list[str]:
    """Return the moves in text that has no semicolon."""
    moves = split_at_joints(text, partial(_begins_a_move, known))
    return [each for move in moves for one in _one_at_a_time(known, move) for each in _each_train(known, one)]


def _without_actor(known: TitleWords, words: list[str]) -> list[str]:
    return words[known.actors.match(words[:2], exactly=True)[1] :]


def _begins_a_move(known: TitleWords, so_far: str, part: str) -> bool:
    before, words = _without_actor(known, move_words(so_far)), move_words(part)
    if not before or before in (["no"], ["yes"], ["ok"]):  # "MZA, run best" and "no, pass" are not two moves
        return False
    if before[0].startswith("pay") and words[0] in ("half", "split"):
        return False
    if before[0] in SKIPPING and _is_a_step(part):  # "skip track and station" places no station
        return False
    return bool(VERB.match(" ".join(_without_actor(known, words))))


def _names_one_of(vocabulary: Vocabulary, text: str) -> bool:
    words = move_words(text)
    return any(any(names_in(vocabulary, words[at:], exactly=True)) for at in range(len(words)))


def _names_a_purchase(known: TitleWords, text: str) -> bool:
    """Whether text names a private or a train. A bare number beside a company or after "for" is no train."""
    words = move_words(text)
    if known.private_sales and _names_one_of(known.privates, text):
        return True
    things = [word for word in words if word not in ("buy", "buys", "a", "an", "another", "the")]
    return any(
        train_in(known, word.removesuffix("s")) and not (word.isdecimal() and at and things[at + 1 :][:1] != ["train"])
        for at, word in enumerate(things)
    )


def _is_a_step(text: str) -> bool:
    steps = "(?:the )?(?:track|tiles?|stations?|tokens?|trains?|shares|privates)"
    return bool(re.fullmatch(steps, " ".join(move_words(text))))


def _one_at_a_time(known: TitleWords, move: str) -> list[str]:
    """Repeat the verb for each thing in a list, as in "sell A, RP", "buy 2H and 4H" and "skip track and station"."""
    verb = "".join(_without_actor(known, move_words(move))[:1])
    if verb in SKIPPING:
        first, *others = split_at_joints(move, lambda so_far, part: move_words(so_far) != [verb] and _is_a_step(part))
        return [first, *(f"pass {other}" for other in others)]
    verb = verb.removesuffix("s")
    if verb not in ("sell", "dump", "buy", "scrap"):
        return [move]
    named = partial(_names_one_of, known.companies) if verb in ("sell", "dump") else partial(_names_a_purchase, known)
    things = move_words(move)[1:]
    # In "sell a RP", though, the "a" may be no company.
    symbols = all(thing.upper() in known.title.companies for thing in things)
    if verb == "sell" and things[1:] and things[0] != "a" and symbols:
        return [f"sell {thing.upper()}" for thing in things]
    first, *others = split_at_joints(move, lambda so_far, part: named(so_far) and named(part))
    # In "buy 2H and 4H from N", the seller may be meant for both, and so may the price in "buy CS and DH for 100".
    last = move_words(others[-1]) if verb == "buy" and others else []
    if ("from" in last and "from" not in move_words(first)) or ("for" in last and len(move_words(first)) < 3):
        return [move]
    return [first, *(f"{verb} {other}" for other in others)]


def _each_train(known: TitleWords, move: str) -> list[str]:
    """Repeat a purchase of several trains from the bank, as in "buy 2 2H", "buy two 2-trains" and "buy 3 x2"."""
    train = rf"([2-7d](?:[ -]?[{known.train_letters}](?![a-z]{{2}})){'?' if known.numbered_trains else ''})(?:['’]?s)?"
    times = "(?:[x×] *| +[x×](?: +|(?=.[a-z]))| +)"
    found = re.fullmatch(
        rf"(?i)(?P<verb>(?:[\w&]+ )?buys?) +(?:(?P<before>[2-4]|two|three|four){times}{train}|{train} *[x×] *"
        r"(?P<after>[2-4]))(?:[ -]trains?)?(?P<seller>(?: from)?(?: the)? (?:bank|pool))?(?P<end> confirm)?\W*",
        move.strip(),
    )
    if not found or TWO_BARE_NUMBERS.fullmatch(move.strip()):
        return [move]
    count = (found["before"] or found["after"]).lower()
    one = f"{found['verb']} {found[3] or found[4]}{found['seller'] or ''}{found['end'] or ''}"
    return [one] * (NUMBERS.get(count) or int(count))
