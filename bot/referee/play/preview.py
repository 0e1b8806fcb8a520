"""Trying moves on a private copy. It knows nobody's orders, and stops before anything hidden."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from bot.referee.core import history
from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate, PlayedMove
from bot.referee.play.typed_moves import LineRefused, play_line, split_line
from games.capabilities import LooksAhead
from games.interface import Line, Menu, Unfinished
from games.refusals import Refusal, most_helpful
from games.text import quoted
from games.vocabulary import squashed


@dataclass(frozen=True)
class Preview:
    """The outcome of moves played on a private copy of a game. Players call it a "try"."""

    shown: Match
    """After the moves, or just before one that would reveal something."""
    seat: int
    made: tuple[PlayedMove, ...]
    narration: list[Line]
    later: str
    """The occasion that it looks ahead to, or "" if the moves can be made now."""
    remark: str
    menu: Menu | None
    """How it could go on."""
    spellings: list[str]
    """Its moves in standard notation, which names no player."""
    reveals: bool
    warnings: list[Unfinished | None]
    """For each move, what the game would ask before playing it."""
    lead: str = ""
    """The company whose turn was asked for."""

    @property
    def line(self) -> str:
        return "; ".join(made.words for made in self.made)

    @property
    def warning(self) -> str:
        """The questions that the player must answer before these moves are played or queued, or "" if none."""
        return " ".join(warning.menu.question for warning in self.warnings if warning)

    @property
    def confirmed_line(self) -> str:
        """The line, worded to go ahead despite its `warning`."""
        moves = zip(self.made, self.warnings, strict=True)
        return "; ".join(warning.menu.choices[0].move if warning else made.words for made, warning in moves)


def build_preview(match: Match, seats: Sequence[int], line: str, so_far: str = "") -> Preview:
    """Try a line from now if its moves can be made now, and otherwise from the next turn.

    `so_far` is a half-made last move. The line may begin with a company by itself, to pick its turn.
    """
    match.require_running()
    match, moves = Match(replace(match.row, paused=False)), split_line(line, match)
    if moves and (lead := next((one for one in turns_ahead(match, seats) if squashed(one) == squashed(moves[0])), "")):
        if not any(match.decisions[seat].actor == lead for seat in seats if seat in match.decisions):
            ahead, seat = _looking_ahead(match, seats, lead)
            return replace(_preview_from(ahead, [seat], moves[1:], so_far, ahead.decisions[seat].occasion), lead=lead)
        del moves[0]
    awaited, refusals = any(seat in match.decisions for seat in seats), []
    if awaited or moves or so_far:
        try:
            return _preview_from(match, match.awaited_first(seats), moves, so_far, "")
        except Refusal as refusal:
            refusals.append(refusal)
    try:
        ahead, seat = _looking_ahead(match, seats, moves[0] if moves else so_far)
        return _preview_from(ahead, [seat], moves, so_far, ahead.decisions[seat].occasion)
    except Refusal as refusal:
        raise most_helpful([*refusals, refusal]) if awaited else refusal from None


def turns_ahead(match: Match, seats: Sequence[int]) -> list[str]:
    """Return the companies whose coming turns these seats can plan."""
    if not isinstance(match.game, LooksAhead):
        return []
    return [one for seat in seats for one in match.game.turns_ahead(match.position, seat)]


def _looking_ahead(match: Match, seats: Sequence[int], first_move: str) -> tuple[Match, int]:
    """Return a copy of the game at these seats' next turn, and the seat whose turn it is."""
    game = match.game
    if not isinstance(game, LooksAhead):
        raise Refusal(f"In {game.title} you can try moves only on your own turn.")
    position = game.skip_to(match.position, seats, first_move, match.names)
    ahead = Match(replace(match.row, position=game.to_json(position)))
    return ahead, ahead.awaited_first(seats)[0]


def _preview_from(start: Match, seats: Sequence[int], moves: list[str], so_far: str, later: str) -> Preview:
    """Play moves on a copy of `start`. An unfinished last move becomes the preview's menu."""
    update = MatchUpdate(start, lambda _: Random(0))
    try:
        left = play_line(update, seats, ";".join(moves)) if moves else None
    except Unfinished as unfinished:
        return _preview_from(start, seats, [], unfinished.menu.so_far, later)
    except LineRefused as refusal:
        if isinstance(refusal.cause, Unfinished) and len(update.made) == len(moves) - 1:
            return _preview_from(start, seats, moves[:-1], refusal.cause.menu.so_far, later)
        raise
    remark = left.sentence("tried") if left else ""
    seat = update.made[0].seat if update.made else seats[0]
    spellings = [update.entries[made.entries].move for made in update.made]
    warnings = [made.before.warning(made.seat, made.words) for made in update.made]
    if update.revealed:
        last = update.made[-1]
        remark = f"I stopped before {quoted(last.words)}, which would reveal hidden cards."
        narration = history.narrate(start, update.entries[: last.entries])
        return Preview(last.before, seat, update.made, narration, later, remark, None, spellings, True, warnings)
    was, now = start.decisions.get(seat), update.match.decisions.get(seat)
    goes_on = not remark and (not was or (now and now.turn == was.turn))
    menu = (update.match.menu(seat, so_far) if so_far else update.match.first_menu(seat)) if goes_on else None
    if so_far and goes_on and not menu:
        return _preview_from(start, seats, [*moves, so_far], "", later)
    narration = history.narrate(start, update.entries)
    return Preview(update.match, seat, update.made, narration, later, remark, menu, spellings, False, warnings)
