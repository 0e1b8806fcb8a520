"""Splitting a typed line into moves, finding whose it is, and playing it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate
from bot.referee.play.menu_replies import expand_reply
from games.interface import Unfinished
from games.refusals import NotUnderstood, Refusal, most_helpful
from games.splitting import SplitsMoves
from games.text import quoted
from games.vocabulary import move_words, plain_words
from storage.games import Status
from storage.log import EntryKind
from storage.menus import ShownQuestion

LONGEST_LINE = 500
MOST_MOVES = 20
SEPARATOR = re.compile(r"(?i)[;\r\n]|(?:\band +)?\bthen\b")


class LineRefused(Refusal):
    """A line of several moves, none of which was played because one was refused."""

    def __init__(self, number: int, move: str, cause: Refusal) -> None:
        self.cause = cause
        self.culprit = f"move {number}, {quoted(move)}: {cause}"
        super().__init__(f"Nothing was played, because of {self.culprit}", remedy=cause.remedy, says_outcome=True)


@dataclass(frozen=True)
class Unplayed:
    """The moves that were left when a line stopped early, and why it stopped."""

    reason: str
    moves: list[str]

    def sentence(self, verb: str) -> str:
        return f"Not {verb}, as {self.reason}: {'; '.join(self.moves)}"

    def __str__(self) -> str:
        return self.sentence("played")


def without_notes(line: str) -> str:
    """Return a line without the notes that picking a suggestion in Discord leaves in the box."""
    return re.sub("‹[^‹›]*› *", " ", unicodedata.normalize("NFKC", line))


def _must_be_short(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise Refusal(f"That is too long. A line can have up to {LONGEST_LINE} characters.")


def split_line(line: str, match: Match | None = None) -> list[str]:
    """Split a line at semicolons, line breaks and "then", and wherever else its game sees a new move begin."""
    _must_be_short(line)
    moves = [move.strip() for move in SEPARATOR.split(without_notes(line)) if move_words(move)]
    if match and isinstance(game := match.game, SplitsMoves):
        moves = [move for text in moves for move in game.split_moves(match.position, text, match.names)]
    if len(moves) > MOST_MOVES:
        raise Refusal(f"That is {len(moves)} moves. A line can have up to {MOST_MOVES}.")
    return moves


def split_speaker(match: Match, line: str) -> tuple[int | None, str]:
    """Split "Ana: treat" into a seat and the rest."""
    for seat, name in enumerate(match.names):
        if line.lstrip().startswith(f"{name}:"):
            return seat, line.lstrip()[len(name) + 1 :]
    name, colon, rest = unicodedata.normalize("NFKC", line[:200]).partition(":")
    # A colon in a later move, or in a time of day, follows no name.
    if not colon or SEPARATOR.search(name.strip()) or (name[-1:].isdecimal() and rest[:1].isdecimal()):
        return None, line
    try:
        return match.seat_called(name), rest + line[200:]
    except NotUnderstood:
        if _begins_a_move(match, name):
            return None, line
        raise


def seats_meant(match: Match, caller: Caller, line: str) -> tuple[list[int], str]:
    """Return the seat that a line names, whoever holds it, or else all the caller's; and the rest of the line."""
    _must_be_short(line)
    own = match.playing_seats(caller)
    named, rest = split_speaker(match, line)
    return own if named is None else [named], rest


def _begins_a_move(match: Match, words: str) -> bool:
    try:
        match.menu(0, words)
    except Refusal as refusal:
        return not isinstance(refusal, NotUnderstood)
    return True


def play_line(
    update: MatchUpdate, seats: Sequence[int], line: str, shown: Mapping[int, ShownQuestion] | None = None
) -> Unplayed | None:
    """Play all of the line or raise, except that it stops at a reveal, somebody else's decision or a new turn.

    Returns the moves that were left, if any were.
    """
    left = split_line(line, update.match)
    total = len(left)
    if not left:
        raise NotUnderstood(f'That has no move in it. Moves look like "{update.match.game.example}".')
    if total > 1 and move_words(line)[-1] == "?":  # the line might stop before the move that has it is read
        raise NotUnderstood('That is a question, so I played nothing. To make the moves, leave out the "?".')

    def next_move_instead(seat: int) -> bool:
        # Somebody who typed the answer should not be refused because we were about to give it for them.
        if (
            not left
            or update.revealed
            or _others_order_acted(update, seats)
            or seat != mover
            or _new_turn(before, update.match, mover, left[0])
        ):
            return False
        try:
            update.play(seat, left[0])
        except Refusal:
            return False
        del left[0]
        return True

    while left:
        before, move = update.match, left.pop(0)
        try:
            mover = _play_for_any(update, seats, expand_reply(before, seats, shown or {}, move), total > 1)
        except Refusal as refusal:
            if total == 1:
                raise
            raise LineRefused(total - len(left), move, refusal) from None
        update.play_automatic(next_move_instead)
        if left and (
            reason := _new_turn(before, update.match, mover, left[0]) or _reason_to_stop(update, before, seats)
        ):
            return Unplayed(reason, left)
    return None


def _play_for_any(update: MatchUpdate, seats: Sequence[int], move: str, in_a_line: bool) -> int:
    """Play a move for the first of these seats that can make it, and return that seat."""
    refusals: list[Refusal] = []
    # A seat of the computer's may have come to have a decision of its own since the line began.
    for seat in update.match.awaited_first(
        one for one in seats if one in update.match.lent or one not in update.match.computers
    ):
        try:
            _play(update, seat, move, in_a_line)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return seat
    raise most_helpful(refusals)


def _play(update: MatchUpdate, seat: int, move: str, in_a_line: bool) -> None:
    """Play a move. In a line of several, a numbered menu with only one choice is answered too."""
    try:
        update.play(seat, move)
    except Unfinished as unfinished:
        if not (in_a_line and unfinished.menu.numbered and len(unfinished.menu.choices) == 1):
            raise
        update.play(seat, unfinished.menu.choices[0].move)


def _reason_to_stop(update: MatchUpdate, before: Match, seats: Sequence[int]) -> str:
    """Return why the rest of a line must not be played, or "" to go on."""
    now = update.match
    if now.status != Status.PLAYING:
        return "the game is over"
    if _others_order_acted(update, seats):  # going on, and being refused, would be a free look at their orders
        return "somebody else moved in between"
    if update.revealed:
        return "new cards were revealed"
    were_awaited = any(seat in before.decisions for seat in seats)
    newly_asked = any(now.decision_id(seat) != before.decision_id(seat) for seat in now.decisions)
    if (were_awaited or newly_asked) and not any(seat in now.decisions for seat in seats):
        return "somebody else must decide first"
    return ""


def _others_order_acted(update: MatchUpdate, seats: Sequence[int]) -> bool:
    return any(
        entry.kind in (EntryKind.ORDER, EntryKind.PLANNED) and entry.seat not in seats for entry in update.entries
    )


def _new_turn(before: Match, now: Match, mover: int, move: str) -> str:
    """Return why a move must not be spent on a turn that began sooner than expected, or "" if it may be."""
    was = before.decisions.get(mover)
    for decision in now.decisions.values():
        named = decision.actor and plain_words(move)[:1] == plain_words(decision.actor)
        if was and decision.turn != was.turn and not named:
            return f"{was.actor}'s turn is over" if was.actor else "your turn is over"
    return ""
