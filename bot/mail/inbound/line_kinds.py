"""Asking the commands and the rules what a line of mail is. This may search for routes: keep it off the event loop."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from bot.commands.registry import When
from bot.mail.commands import MOVE, WORDS, read_line
from bot.mail.parsing.instructions import INSTRUCTIONS, PROSE, Judge, LineKind
from bot.mail.parsing.lines import Rejoined, is_speech
from bot.records import Status
from bot.referee.core.match import Match
from bot.referee.play.typed_moves import split_line, split_speaker
from games.capabilities import HasBoardWords
from games.move_parser import SMALL_WORDS
from games.refusals import Ambiguous, NotUnderstood, Refusal
from games.vocabulary import plain_words

FILLERS = SMALL_WORDS - {"no"} | {"please"}
MOST_WORDS = 6
"""A longer line, or one that ends as a greeting does, needs more than a likely first word to be a mistyped move."""


def judge(match: Match | None, seats: Sequence[int], line: str) -> LineKind:
    """Return what kind of line this is, from the player of these seats."""
    command, line = read_line(line, When.of(match))
    if command is not MOVE:
        return LineKind.COMMAND
    line = line[:400]
    if not (match and seats and match.status == Status.PLAYING):
        return LineKind.MISTYPED if _is_near_a_command(line) and not _reads_as_prose(line) else LineKind.OTHER
    try:
        named, line = split_speaker(match, line)
    except Refusal:  # "Bne: treat", or "Tel: 020 7946 0000"
        named = None
    try:
        first = next(iter(split_line(line, match)), "")
    except Refusal:
        first = line
    words = plain_words(first)
    if words and words[0].isdecimal() and len(words) <= 2 and len(words[-1]) <= 4:
        return LineKind.ILLEGAL_MOVE  # only the referee knows which list a number answers
    kind = _as_move(match, seats[0], first)
    if kind is not LineKind.OTHER:
        return kind
    if named is not None or (_begins_like_a_move(match, seats[0], first) and not _reads_as_prose(line)):
        return LineKind.MISTYPED
    return LineKind.ABOUT_GAME if _is_about_game(match, seats, line) else LineKind.OTHER


def _as_move(match: Match, seat: int, text: str) -> LineKind:
    # "I", an initial or "the" would do as the beginning of a move.
    if re.match(r"\W*[^\W\d](?![\w&])", text) or FILLERS.issuperset(plain_words(text)):
        return LineKind.OTHER
    try:
        match.menu(seat, text)
    except NotUnderstood:
        return LineKind.OTHER
    except Refusal as refusal:
        is_guess = isinstance(refusal, Ambiguous) and _reads_as_prose(text)
        return LineKind.OTHER if is_guess else LineKind.ILLEGAL_MOVE
    return LineKind.LEGAL_MOVE


def _reads_as_prose(line: str) -> bool:
    is_long = len(line.split()) > MOST_WORDS and line[0].isupper() and not re.search(r"(?i);|\bthen\b", line)
    return is_long or (line[:1].isupper() and line.endswith((",", "!")) and len(line.split()) > 1)


def _is_near_a_command(line: str) -> bool:
    longer = [word for word in WORDS if len(word) > 2]
    return bool(get_close_matches("".join(plain_words(line)[:1]), longer, n=1, cutoff=0.8))


def _begins_like_a_move(match: Match, seat: int, text: str) -> bool:
    word = next((word for word in plain_words(text) if word not in FILLERS), "")
    if word.isdecimal():
        return not re.search(r"[^\W\d]|\+", text)  # only numbers, and no street or telephone
    if len(word) < 2 or re.match(r"\S*[/@]", text):  # "she/her", or an address
        return False
    try:
        match.menu(seat, word)
    except NotUnderstood as refusal:
        is_short = len(word) == 3 and len(text.split()) <= 3
        return bool(refusal.suggestion) or _is_near_a_command(word) or (is_short and _is_slip(match, seat, word))
    except Refusal:
        pass
    return True


def _is_slip(match: Match, seat: int, word: str) -> bool:
    """Return whether a three-letter word is a move or command with letters swapped, or a later one wrong."""
    menu = match.first_menu(seat)
    verbs = [choice.move.partition(" ")[0] for choice in (menu.choices if menu else ())]
    pattern = f"{re.escape(word[0])}(.{re.escape(word[2])}|{re.escape(word[1])}.)"
    return sorted(word) in map(sorted, [*WORDS, *verbs]) or any(re.fullmatch(pattern, verb) for verb in verbs)


def _is_about_game(match: Match, seats: Sequence[int], line: str) -> bool:
    words = plain_words(re.sub(r"\S*(@|://|www\.)\S*", " ", line))
    if isinstance(game := match.game, HasBoardWords):
        for vocabulary in game.board_words(match.position):
            for at, word in enumerate(words):
                length = vocabulary.match(words[at:], exactly=True)[1]
                # A company's symbol may also be a small word of some language, such as "a" or "da".
                if length and not word.isdecimal() and (len(word) > 3 or length > 1 or _is_symbol(word, line)):
                    return True
    others = [plain_words(name)[:1] for seat, name in enumerate(match.names) if seat not in seats]
    if any([word] in others for word in words) and not line.endswith((",", "!")):
        return True
    # "Oh, and end", but not "Sent from the train"
    if words[-2:-1] in (["the"], ["a"]):
        return False
    tails = (" ".join(words[-length:]) for length in (1, 2, 3) if length < len(words))
    written = (tail for tail in tails if len(tail) > 2 and tail[0].isalpha() and line.rstrip("!").endswith(f" {tail}"))
    return any(_as_move(match, seats[0], tail) is not LineKind.OTHER for tail in written)


def _is_symbol(word: str, line: str) -> bool:
    return len(word) > 1 and (not word.isalpha() or bool(re.search(rf"\b{word.upper()}\b", line)))


def apart(line: str, kind_of: Judge) -> list[str]:
    """Split a line that was taken for a wrapped one, if the rules find that a piece of it is an instruction."""
    if not isinstance(line, Rejoined) or is_speech(line):
        return [line]
    lines = [line.pieces[0]]
    for piece in line.pieces[1:]:
        seam = f"{lines[-1].rpartition(';')[2]} {piece}"
        # A wrapped sentence may well go on with "no" or "use".
        is_prose = (piece.endswith(".") or len(piece.split()) > 4) and kind_of(piece) is not LineKind.LEGAL_MOVE
        carries_on = is_prose and kind_of(lines[-1]) in PROSE
        if not carries_on and kind_of(seam) not in INSTRUCTIONS and kind_of(piece) in INSTRUCTIONS:
            lines.append(piece)
        else:
            lines[-1] += f" {piece}"
    return lines if len(lines) > 1 else [line]
