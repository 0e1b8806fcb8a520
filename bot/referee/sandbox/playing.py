"""Playing for every seat in turn, by typed moves or routine ones. No I/O, and it belongs off the event loop."""

import re
from collections.abc import Callable, Sequence

from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate
from bot.referee.play.auto_moves import safe_move
from bot.referee.play.typed_moves import LineRefused, play_line, split_line, split_speaker
from games.capabilities import HidesNothing
from games.checkpoints import checkpoint
from games.interface import Decision, Unfinished
from games.refusals import NotUnderstood, Refusal
from games.text import listed, quoted
from games.vocabulary import plain_words
from storage.menus import ShownQuestion

MOST_ROUTINE = 150
"""Moves for one request, which is more than an operating round has."""
GAME_OVER = "This copy of the game is over. Undo a move, or begin from an earlier one."


def require_open_game(match: Match) -> HidesNothing:
    """Return the match's game, or refuse if playing on in a copy of it would show hidden cards."""
    if not isinstance(match.game, HidesNothing):
        raise Refusal(f"{match.game.title} has hidden cards, so it has no sandbox: playing on would show them.")
    return match.game


def awaited(match: Match) -> Decision:
    """Return the decision to make next, or refuse if the game is over."""
    if not match.decisions:
        raise Refusal(GAME_OVER)
    return next(iter(match.decisions.values()))


def wealth_line(match: Match, before: Sequence[int] = ()) -> str:
    """Return a sentence that gives each player's wealth, richest first, with any change from `before`."""
    game = require_open_game(match)
    wealth = game.wealth(match.position)

    def figure(seat: int) -> str:
        gain = wealth[seat] - before[seat] if before else 0
        change = f" ({'+' if gain > 0 else '−'}{game.money(abs(gain))})" if gain else ""
        return f"{match.names[seat]} {game.money(wealth[seat])}{change}"

    return f"Wealth: {', '.join(map(figure, sorted(range(len(wealth)), key=lambda seat: -wealth[seat])))}."


def play_for_everybody(update: MatchUpdate, line: str, shown: ShownQuestion | None = None) -> tuple[str, str]:
    """Play each move of a line for whoever is awaited or named, or raise a Refusal.

    Returns the last move if it is only half made, and a remark on any moves that were left.
    """
    moves = split_line(line, update.match)
    if not moves:
        raise NotUnderstood(f'That has no move in it. Moves look like "{update.match.game.example}".')
    while left := moves[len(update.made) :]:
        try:
            named, first = split_speaker(update.match, left[0])
            if named is None and update.made and (reason := _reason_to_stop(update, first)):
                return "", f"Not played, as {reason}: {'; '.join(left)}"
            seat = awaited(update.match).seat if named is None else named
            unnamed = next((at for at in range(1, len(left)) if ":" in left[at]), len(left))
            play_line(update, [seat], ";".join([first, *left[1:unnamed]]), {shown.seat: shown} if shown else {})
        except Refusal as refusal:
            cause, at = refusal.cause if isinstance(refusal, LineRefused) else refusal, len(update.made)
            if isinstance(cause, Unfinished) and at == len(moves) - 1:
                return cause.menu.so_far, ""
            raise (LineRefused(at + 1, moves[at], cause) if moves[1:] else cause) from None
    return "", ""


def _reason_to_stop(update: MatchUpdate, move: str) -> str:
    """Return why a move that names no player must not follow the last one, or "" if it may.

    A company's turn can end sooner than expected, and its remaining moves must not fall to the next company.
    """
    if not update.match.decisions:
        return "the game is over"
    was, now = awaited(update.made[-1].before), awaited(update.match)
    names_company = now.actor and plain_words(move)[:1] == plain_words(now.actor)
    if was.actor and was.turn != now.turn and not names_company:
        return f"{was.actor}'s turn is over and the next move does not begin with whose it is"
    return ""


def play_routine(update: MatchUpdate, words: str, own: Sequence[int] = ()) -> str:
    """Make a caretaker's moves for as long as the words say, and return a remark if that was cut short.

    The words are "turn", "round", "until" and a name, or "others" for all but the `own` seats.
    """
    has_arrived = _routine_end(update.match, words, own)
    for _ in range(MOST_ROUTINE):
        checkpoint()
        seat = awaited(update.match).seat
        update.play(seat, _confirmed(update.match, seat, safe_move(update, seat)))
        update.play_automatic()
        if not update.match.decisions or has_arrived(update.match):
            return ""
    return f"I stopped after {MOST_ROUTINE} routine moves. Ask again to go on."


def _confirmed(match: Match, seat: int, move: str) -> str:
    warning = match.warning(seat, move)
    return warning.menu.choices[0].move if warning else move


def _routine_end(start: Match, words: str, own: Sequence[int]) -> Callable[[Match], bool]:
    """Return the test for the position at which routine play stops."""
    first = awaited(start)
    if until := re.fullmatch(r"(?is)\W*(?:until|till)\s+(?!me\W*$|my turn\W*$)(.+?)(?:['’]s turn)?[\s.]*", words):
        own = [start.seat_called(until[1])]
    elif plain_words(words) in ([], ["turn"]):
        return lambda now: awaited(now).turn != first.turn or now.stage != start.stage
    elif plain_words(words) == ["round"]:
        return lambda now: now.stage != start.stage
    elif plain_words(words) not in (["others"], ["until", "me"], ["until", "my", "turn"]):
        ways = listed(map(quoted, ("turn", "round", "others", f"until {start.names[-1]}")), "or")
        raise NotUnderstood(f'I did not understand {quoted(words)}. After "routine", put {ways}.')
    if not own:
        raise Refusal(f'Say whose turn to stop at, as in "routine until {start.names[-1]}".')
    if first.seat in own:
        raise Refusal(f'{start.names[first.seat]} is to move already. "routine turn" plays this turn.')
    return lambda now: awaited(now).seat in own
