"""Trying moves on a private copy. It knows nobody's orders, and stops before anything hidden."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from bot.referee import history
from bot.referee.line import moves_in, play_line
from bot.referee.run import Made, Run
from bot.referee.sitting import Sitting
from games.extras import LooksAhead
from games.interface import Line, Menu, Unfinished
from games.prose import quoted
from games.refusals import Refusal, most_helpful
from games.vocabulary import squashed


@dataclass(frozen=True)
class Trial:
    shown: Sitting
    """After the moves, or just before one that would reveal something."""
    seat: int
    made: tuple[Made, ...]
    account: list[Line]
    later: str
    """The occasion that it looks ahead to, or "" if the moves can be made now."""
    remark: str
    menu: Menu | None
    """How it could go on."""
    spellings: list[str]
    """Of its moves, in the standard way, which names nobody."""
    reveals: bool
    lead: str = ""
    """The company whose turn was asked for."""

    @property
    def line(self) -> str:
        return "; ".join(made.words for made in self.made)


def trial(sitting: Sitting, seats: Sequence[int], line: str, so_far: str = "") -> Trial:
    """From now if the moves can be made now, and otherwise from the next turn. `so_far` is a half-made last move.

    The line may begin with a company by itself, to pick its turn.
    """
    sitting.must_be_running()
    sitting, moves = Sitting(replace(sitting.row, paused=False)), moves_in(line, sitting)
    if moves and (
        lead := next((one for one in turns_ahead(sitting, seats) if squashed(one) == squashed(moves[0])), "")
    ):
        if not any(sitting.decisions[seat].actor == lead for seat in seats if seat in sitting.decisions):
            ahead, seat = _looking_ahead(sitting, seats, lead)
            return replace(_tried(ahead, [seat], moves[1:], so_far, ahead.decisions[seat].occasion), lead=lead)
        del moves[0]
    awaited, refusals = any(seat in sitting.decisions for seat in seats), []
    if awaited or moves or so_far:
        try:
            return _tried(sitting, sitting.awaited_first(seats), moves, so_far, "")
        except Refusal as refusal:
            refusals.append(refusal)
    try:
        ahead, seat = _looking_ahead(sitting, seats, moves[0] if moves else so_far)
        return _tried(ahead, [seat], moves, so_far, ahead.decisions[seat].occasion)
    except Refusal as refusal:
        raise most_helpful([*refusals, refusal]) if awaited else refusal from None


def turns_ahead(sitting: Sitting, seats: Sequence[int]) -> list[str]:
    game = sitting.game
    return (
        [one for seat in seats for one in game.turns_ahead(sitting.position, seat)]
        if isinstance(game, LooksAhead)
        else []
    )


def _looking_ahead(sitting: Sitting, seats: Sequence[int], first_move: str) -> tuple[Sitting, int]:
    game = sitting.game
    if not isinstance(game, LooksAhead):
        raise Refusal(f"In {game.title} you can try moves only on your own turn.")
    position = game.skip_to(sitting.position, seats, first_move, sitting.names)
    ahead = Sitting(replace(sitting.row, position=game.to_json(position)))
    return ahead, ahead.awaited_first(seats)[0]


def _tried(start: Sitting, seats: Sequence[int], moves: list[str], so_far: str, later: str) -> Trial:
    run = Run(start, lambda _: Random(0))
    try:
        remark = play_line(run, seats, ";".join(moves)).replace("Not played", "Not tried") if moves else ""
    except Unfinished as unfinished:
        return _tried(start, seats, [], unfinished.menu.so_far, later)
    except Refusal as refusal:
        if isinstance(refusal.__context__, Unfinished) and len(run.made) == len(moves) - 1:
            return _tried(start, seats, moves[:-1], refusal.__context__.menu.so_far, later)
        raise
    seat = run.made[0].seat if run.made else seats[0]
    spellings = [run.entries[made.entries].move for made in run.made]
    if run.revealed:
        last = run.made[-1]
        remark = f"I stopped before {quoted(last.words)}, which would reveal hidden cards."
        account = history.account(start, run.entries[: last.entries])
        return Trial(last.before, seat, run.made, account, later, remark, None, spellings, True)
    was, now = start.decisions.get(seat), run.now.decisions.get(seat)
    goes_on = not remark and (not was or (now and now.turn == was.turn))
    menu = (run.now.menu(seat, so_far) if so_far else run.now.first_menu(seat)) if goes_on else None
    if so_far and goes_on and not menu:
        return _tried(start, seats, [*moves, so_far], "", later)
    return Trial(run.now, seat, run.made, history.account(start, run.entries), later, remark, menu, spellings, False)
