"""Completing a half-typed line of moves."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate
from bot.referee.play.typed_moves import SEPARATOR, play_line, split_line, without_notes
from games.interface import Choice, Menu
from games.refusals import Refusal
from games.splitting import JOINT
from games.vocabulary import move_words, plain_words, squashed
from storage.games import Status

JOINTS_TRIED = 2
Menus = Callable[[str], Menu | None]


def with_note(choice: Choice) -> str:
    """Return a choice's move followed by its note, in marks that `without_notes` takes out again."""
    return f"{choice.move} ‹{choice.note}›" if choice.note else choice.move


def completions(update: MatchUpdate, seats: Sequence[int], line: str) -> list[Choice]:
    """Return ways to go on with a half-typed line. Each `move` is the whole line. Do not store the update."""

    def choices(earlier: str, last: str) -> list[Choice]:
        fork = update.fork(update.kind)
        if split_line(earlier) and (play_line(fork, seats, earlier) or fork.revealed):
            return []  # going on would give away cards that have not really been drawn
        now = fork.match
        if now.status != Status.PLAYING:
            return []
        return [choice for seat in now.awaited_first(seats) for choice in next_words(partial(now.menu, seat), last)]

    return completed_lines(update.match, line, choices)


def completed_lines(match: Match, line: str, choices: Callable[[str, str], list[Choice]]) -> list[Choice]:
    """Complete the last move of a line, given `choices(the earlier moves, the half-typed one)`."""
    whole: list[Choice] = []
    for earlier, last in _last_moves(match, line):
        with suppress(Refusal):
            start = "".join(f"{move}; " for move in split_line(earlier, match))
            found = list({one.move: replace(one, move=start + one.move) for one in choices(earlier, last)}.values())
            if any(one.label for one in found):
                return found
            whole = whole or found  # "go cuenca," is a whole move, but a next one is more use
    return whole


def _last_moves(match: Match, line: str) -> Iterator[tuple[str, str]]:
    """Yield each way to split a line into earlier moves and a last one, likeliest first."""
    try:
        moves = split_line(line, match)
    except Refusal:
        return
    line = without_notes(line)
    typed = SEPARATOR.split(line)[-1]
    space = " " if line[-1:].isspace() else ""
    last = moves.pop() + space if move_words(typed) else ""
    yield "; ".join(moves), last
    for joint in reversed(list(JOINT.finditer(line, len(line) - len(typed)))[-JOINTS_TRIED:]):
        yield line[: joint.start()], line[joint.end() :]


def next_words(menu_after: Menus, typed: str) -> list[Choice]:
    """Return the choices that complete, or follow, what has been typed of one move."""
    words = move_words(typed)
    # The last few words may be the beginning of one name, as in "san seb".
    for cut in range(1, min(len(words) or 1, 4) + 1) if typed[-1:].strip() else ():
        begun = "".join(words[-cut:])
        matches = [choice for choice in _choices(menu_after, " ".join(words[:-cut])) if _begins(choice, begun)]
        if len(matches) == 1:
            return matches + _choices(menu_after, matches[0].move)
        if matches:
            return matches
    return _choices(menu_after, typed, if_whole=[Choice(typed.strip(), "")])


def _choices(menu_after: Menus, so_far: str, if_whole: Sequence[Choice] = ()) -> list[Choice]:
    try:
        menu = menu_after(so_far)
    except Refusal:
        return []
    return list(menu.choices if menu else if_whole)


def _begins(choice: Choice, begun: str) -> bool:
    label = plain_words(choice.label)
    names = ["".join(label[at:]) for at in range(len(label))] + [squashed(choice.move.split()[-1])]
    return any(name.startswith(begun) for name in names)
