"""A typed line of moves: whose it is, playing it, and completing it."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.referee.answers import as_answer
from bot.referee.run import Run
from bot.referee.sitting import Caller, Sitting
from games.interface import Choice, Menu, Unfinished
from games.prose import quoted
from games.refusals import NotUnderstood, Refusal, most_helpful
from games.splitting import JOINT, SplitsMoves
from games.vocabulary import move_words, plain_words, squashed
from storage.games import Status
from storage.log import Kind
from storage.notes import Shown

LONGEST_LINE = 500
MOST_MOVES = 20
JOINTS_TRIED = 2
SEPARATOR = re.compile(r"(?i)[;\r\n]|(?:\band +)?\bthen\b")

Menus = Callable[[str], Menu | None]


def with_note(choice: Choice) -> str:
    return f"{choice.move} ‹{choice.note}›" if choice.note else choice.move


def without_notes(line: str) -> str:
    """Picking a suggestion in Discord and typing on leaves its note in the box."""
    return re.sub("‹[^‹›]*› *", " ", unicodedata.normalize("NFKC", line))


def _must_be_short(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"That is too long. A line can have up to {LONGEST_LINE} characters.")


def moves_in(line: str, sitting: Sitting | None = None) -> list[str]:
    """Split a line at semicolons, line breaks and "then", and wherever else its game sees a new move begin."""
    _must_be_short(line)
    moves = [move.strip() for move in SEPARATOR.split(without_notes(line)) if move_words(move)]
    if sitting and isinstance(game := sitting.game, SplitsMoves):
        moves = [move for text in moves for move in game.split_moves(sitting.position, text, sitting.names)]
    if len(moves) > MOST_MOVES:
        raise Refusal(f"That is {len(moves)} moves. A line can have up to {MOST_MOVES}.")
    return moves


def speaker(sitting: Sitting, line: str) -> tuple[int | None, str]:
    """Split "Ana: treat" into a seat and the rest."""
    for seat, name in enumerate(sitting.names):
        if line.lstrip().startswith(f"{name}:"):
            return seat, line.lstrip()[len(name) + 1 :]
    name, colon, rest = unicodedata.normalize("NFKC", line[:200]).partition(":")
    # A colon in a later move, or in a time of day, follows no name.
    if not colon or SEPARATOR.search(name.strip()) or (name[-1:].isdecimal() and rest[:1].isdecimal()):
        return None, line
    try:
        return sitting.seat_called(name), rest + line[200:]
    except NotUnderstood:
        if _begins_a_move(sitting, name):
            return None, line
        raise


def seats_meant(sitting: Sitting, caller: Caller, line: str) -> tuple[list[int], str]:
    """The seat that a player's line names, whoever holds it, or else all of theirs; and the rest of the line."""
    _must_be_short(line)
    own = sitting.playing_seats(caller)
    named, rest = speaker(sitting, line)
    return own if named is None else [named], rest


def _begins_a_move(sitting: Sitting, words: str) -> bool:
    try:
        sitting.menu(0, words)
    except Refusal as refusal:
        return not isinstance(refusal, NotUnderstood)
    return True


def play_line(run: Run, seats: Sequence[int], line: str, shown: Mapping[int, Shown] | None = None) -> str:
    """Play all of the line or raise, except that it stops at a reveal, somebody else's decision or a new turn.

    Returns what to say about any moves left unplayed.
    """
    left = moves_in(line, run.now)
    total = len(left)
    if not left:
        raise NotUnderstood(f'That has no move in it. Moves look like "{run.now.game.example}".')
    if total > 1 and move_words(line)[-1] == "?":  # the line might stop before the move that has it is read
        raise NotUnderstood('That is a question, so I played nothing. To make the moves, leave out the "?".')

    def next_move_instead(seat: int) -> bool:
        # Somebody who typed the answer should not be refused because we were about to give it for them.
        if (
            not left
            or run.revealed
            or _answered(run, seats)
            or seat != mover
            or _new_turn(before, run.now, mover, left[0])
        ):
            return False
        try:
            run.play(seat, left[0])
        except Refusal:
            return False
        del left[0]
        return True

    while left:
        before, move = run.now, left.pop(0)
        try:
            mover = _play_for_any(run, seats, as_answer(before, seats, shown or {}, move), total > 1)
        except Refusal as refusal:
            if total == 1:
                raise
            raise Refusal(
                f"Nothing was played, because of move {total - len(left)}, {quoted(move)}: {refusal}"
            ) from None
        run.play_automatic(next_move_instead)
        if left and (reason := _new_turn(before, run.now, mover, left[0]) or _reason_to_stop(run, before, seats)):
            return f"Not played, as {reason}: {'; '.join(left)}"
    return ""


def _play_for_any(run: Run, seats: Sequence[int], move: str, in_a_line: bool) -> int:
    """Somebody with several seats need not say which is moving."""
    refusals: list[Refusal] = []
    # A seat of the computer's may have come to have a decision of its own since the line began.
    for seat in run.now.awaited_first(one for one in seats if one in run.now.lent or one not in run.now.computers):
        try:
            _play(run, seat, move, in_a_line)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return seat
    raise most_helpful(refusals)


def _play(run: Run, seat: int, move: str, in_a_line: bool) -> None:
    """A line should not fail for want of a choice from a picture that has only one."""
    try:
        run.play(seat, move)
    except Unfinished as unfinished:
        if not (in_a_line and unfinished.menu.numbered and len(unfinished.menu.choices) == 1):
            raise
        run.play(seat, unfinished.menu.choices[0].move)


def _reason_to_stop(run: Run, before: Sitting, seats: Sequence[int]) -> str:
    now = run.now
    if now.status != Status.PLAYING:
        return "the game is over"
    if _answered(run, seats):  # going on, and being refused, would be a free look at their orders
        return "somebody else moved in between"
    if run.revealed:
        return "new cards were revealed"
    were_awaited = any(seat in before.decisions for seat in seats)
    newly_asked = any(now.decision_id(seat) != before.decision_id(seat) for seat in now.decisions)
    if (were_awaited or newly_asked) and not any(seat in now.decisions for seat in seats):
        return "somebody else must decide first"
    return ""


def _answered(run: Run, seats: Sequence[int]) -> bool:
    return any(entry.kind in (Kind.ORDER, Kind.PLANNED) and entry.seat not in seats for entry in run.entries)


def _new_turn(before: Sitting, now: Sitting, mover: int, move: str) -> str:
    """A move meant for one turn must not be spent on the next, just because the first ended sooner than expected."""
    was = before.decisions.get(mover)
    for decision in now.decisions.values():
        named = decision.actor and plain_words(move)[:1] == plain_words(decision.actor)
        if was and decision.turn != was.turn and not named:
            return f"{was.actor}'s turn is over" if was.actor else "your turn is over"
    return ""


def completions(run: Run, seats: Sequence[int], line: str) -> list[Choice]:
    """Ways to go on with a half-typed line. Each `move` is the whole line. The run must be thrown away."""

    def choices(earlier: str, last: str) -> list[Choice]:
        fork = run.fork(run.kind)
        if moves_in(earlier) and (play_line(fork, seats, earlier) or fork.revealed):
            return []  # going on would give away cards that have not really been drawn
        now = fork.now
        if now.status != Status.PLAYING:
            return []
        return [choice for seat in now.awaited_first(seats) for choice in next_words(partial(now.menu, seat), last)]

    return completed_lines(run.now, line, choices)


def completed_lines(sitting: Sitting, line: str, choices: Callable[[str, str], list[Choice]]) -> list[Choice]:
    """Complete the last move of a line, given `choices(the earlier moves, the half-typed one)`."""
    whole: list[Choice] = []
    for earlier, last in _last_moves(sitting, line):
        with suppress(Refusal):
            start = "".join(f"{move}; " for move in moves_in(earlier, sitting))
            found = list({one.move: replace(one, move=start + one.move) for one in choices(earlier, last)}.values())
            if any(one.label for one in found):
                return found
            whole = whole or found  # "go cuenca," is a whole move, but a next one is more use
    return whole


def _last_moves(sitting: Sitting, line: str) -> Iterator[tuple[str, str]]:
    """Where the last move may begin, likeliest first. In "go cuenca and tr", only completing it shows that."""
    try:
        moves = moves_in(line, sitting)
    except Refusal:
        return
    line = without_notes(line)
    typed = SEPARATOR.split(line)[-1]
    last = moves.pop() + " " * line[-1:].isspace() if move_words(typed) else ""
    yield "; ".join(moves), last
    for joint in reversed(list(JOINT.finditer(line, len(line) - len(typed)))[-JOINTS_TRIED:]):
        yield line[: joint.start()], line[joint.end() :]


def next_words(menu_after: Menus, typed: str) -> list[Choice]:
    words = move_words(typed)
    # The last few words may be the beginning of one name, as in "san seb".
    for cut in range(1, min(len(words) or 1, 4) + 1) if typed[-1:].strip() else ():
        begun = "".join(words[-cut:])
        matches = [choice for choice in _choices(menu_after, " ".join(words[:-cut])) if _begins(choice, begun)]
        if len(matches) == 1:
            return matches + _choices(menu_after, matches[0].move)
        if matches:
            return matches
    try:
        menu = menu_after(typed)
    except Refusal:
        return []
    return list(menu.choices) if menu else [Choice(typed.strip(), "")]


def _choices(menu_after: Menus, so_far: str) -> list[Choice]:
    try:
        menu = menu_after(so_far)
    except Refusal:
        return []
    return list(menu.choices) if menu else []


def _begins(choice: Choice, begun: str) -> bool:
    label = plain_words(choice.label)
    names = ["".join(label[at:]) for at in range(len(label))] + [squashed(choice.move.split()[-1])]
    return any(name.startswith(begun) for name in names)
