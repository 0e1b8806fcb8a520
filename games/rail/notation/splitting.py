"""Finding the moves in text that joins them with commas and "and", or that asks for several trains at once."""

import re

from games.move_parser import NUMBERS
from games.rail.companies import COMPANIES
from games.rail.notation.slots import TRAIN_WORD, names_in
from games.rail.notation.words import ACTOR_WORDS, COMPANY_WORDS
from games.splitting import split_at_joints
from games.vocabulary import move_words

VERB = re.compile(
    r"(?:(?:bid|buy|sell|dump|start|float|exchange|convert|lay|upgrade|build|place|put|station|token|run|pay|withhold"
    r"|scrap|discard|issue|redeem|skip|end)s?|payout|half|split|emergency|pass|passes|done"
    r"|no (?:more )?(?:track|tiles?|station|token|trains?|dividends?))\b"
)
"""Begins a move, and cannot be the middle of one. So "tile" is not here, because of "lay G8, tile 57"."""
SKIPPING = ("pass", "skip", "no")
TRAIN = r"([2-7] ?[hmed])(?:['’]?s)?"
SEVERAL_TRAINS = re.compile(
    rf"(?i)(?P<verb>(?:[\w&]+ )?buys?) +(?:(?P<before>[2-4]|two|three|four)(?: *[x×] *| +){TRAIN}|{TRAIN} *[x×] *"
    r"(?P<after>[2-4]))(?: trains)?(?P<seller>(?: from)?(?: the)? (?:bank|pool))?(?P<end> confirm)?\W*"
)


def split_moves(text: str) -> list[str]:
    moves = split_at_joints(text, _begins_a_move)
    return [each for move in moves for one in _one_at_a_time(move) for each in _each_train(one)]


def _without_actor(words: list[str]) -> list[str]:
    return words[1:] if ACTOR_WORDS.match(words[:1], exactly=True)[0] else words


def _begins_a_move(so_far: str, part: str) -> bool:
    before, words = _without_actor(move_words(so_far)), move_words(part)
    if not before or before in (["no"], ["yes"], ["ok"]):  # "MZA, run best" and "no, pass" are not two moves
        return False
    if before[0].startswith("pay") and words[0] in ("half", "split"):
        return False
    if before[0] in SKIPPING and _is_a_step(part):  # "skip track and station" places no station
        return False
    return bool(VERB.match(" ".join(_without_actor(words))))


def _names_a_company(text: str) -> bool:
    words = move_words(text)
    return any(any(names_in(COMPANY_WORDS, words[at:], exactly=True)) for at in range(len(words)))


def _names_a_train(text: str) -> bool:
    return any(TRAIN_WORD.fullmatch(word.removesuffix("s")) for word in move_words(text))


def _is_a_step(text: str) -> bool:
    return bool(re.fullmatch("(?:the )?(?:track|tiles?|stations?|tokens?|trains?|shares)", " ".join(move_words(text))))


def _one_at_a_time(move: str) -> list[str]:
    """Repeat the verb for each thing in a list, as in "sell A, RP", "buy 2H and 4H" and "skip track and station"."""
    verb = "".join(_without_actor(move_words(move))[:1])
    if verb in SKIPPING:
        first, *others = split_at_joints(move, lambda so_far, part: move_words(so_far) != [verb] and _is_a_step(part))
        return [first, *(f"pass {other}" for other in others)]
    verb = verb.removesuffix("s")
    named = {"sell": _names_a_company, "dump": _names_a_company, "buy": _names_a_train, "scrap": _names_a_train}
    if verb not in named:
        return [move]
    things = move_words(move)[1:]
    # In "sell a RP", though, the "a" may be no company.
    if verb == "sell" and things[1:] and things[0] != "a" and all(thing.upper() in COMPANIES for thing in things):
        return [f"sell {thing.upper()}" for thing in things]
    first, *others = split_at_joints(move, lambda so_far, part: named[verb](so_far) and named[verb](part))
    # In "buy 2H and 4H from N", the seller may be meant for both.
    if verb == "buy" and others and "from" in move_words(others[-1]) and "from" not in move_words(first):
        return [move]
    return [first, *(f"{verb} {other}" for other in others)]


def _each_train(move: str) -> list[str]:
    if not (found := SEVERAL_TRAINS.fullmatch(move.strip())):
        return [move]
    count = (found["before"] or found["after"]).lower()
    one = f"{found['verb']} {found[3] or found[4]}{found['seller'] or ''}{found['end'] or ''}"
    return [one] * (NUMBERS.get(count) or int(count))
