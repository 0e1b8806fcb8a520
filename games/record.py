"""A game as a list of moves and shuffles, and checking one against the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from games.campaigns import Campaign, set_up
from games.capabilities import HidesCards
from games.chance import RecordedShuffles, Shuffle
from games.checkpoints import checkpoint
from games.interface import AnyGame, Outcome
from games.refusals import Refusal
from games.text import quoted

MOST_MOVES = 50_000
LONGEST_NAME = 100


@dataclass(frozen=True)
class Step:
    """One move of a recorded game, with the shuffles that it made."""

    seat: int | None
    """None for the set-up, for `STOP`, and for a `RESHUFFLE`."""
    move: str
    shuffles: list[Shuffle]
    automatic: bool = False
    foreign_id: int | None = None
    """What another site's file calls it."""


STOP = Step(None, "stop", [])
"""The players ended the game early."""
RESHUFFLE = "reshuffle"
"""The move of a step in which the hidden cards were dealt afresh."""


@dataclass(frozen=True)
class Record:
    """A whole game, with all that is needed to replay it."""

    game: AnyGame
    options: dict[str, str]
    players: dict[str, str]
    """Each player's id in the file and their name, in seat order."""
    steps: list[Step]
    """The set-up, then the moves."""
    result: dict[str, int] | None = None
    foreign_ids: Sequence[int | str] = ()
    """The players' ids as another site's file had them."""
    campaign: Campaign | None = None
    """What the game began from, if it is one of a campaign: `HasCampaign.campaign_before` its last position."""


def numbered(names: list[str]) -> dict[str, str]:
    """Give players the ids "1", "2" and so on, for `Record.players`."""
    return {str(seat): name for seat, name in enumerate(names, 1)}


def scores(game: AnyGame, position: Any, players: dict[str, str]) -> dict[str, int] | None:
    """Return each player's score by their id, or None if the game is not over."""
    result = game.result(position)
    return dict(zip(players, result.scores, strict=True)) if result else None


def outcomes(record: Record) -> Iterator[Outcome[Any]]:
    """Replay a record, yielding each step's outcome. A Refusal names the step that breaks the rules."""
    game, names = record.game, list(record.players.values())
    position = None
    for number, step in enumerate(record.steps):
        checkpoint()
        chance = RecordedShuffles(step.shuffles)
        try:
            if step.seat is not None:
                outcome = game.play(position, step.seat, step.move, names, chance)
            elif not number:
                outcome = set_up(game, record.campaign, len(names), record.options, chance)
            elif step.move != RESHUFFLE:
                outcome = game.stop(position)
            elif isinstance(game, HidesCards) and not game.result(position):
                outcome = game.reshuffle(position, chance)
            else:
                raise Refusal("There are no hidden cards to shuffle.")
            if chance.unused:
                raise Refusal("It has a shuffle that the rules do not call for.")
        except Refusal as refusal:
            where = f"Move {number}, {quoted(step.move)}" if number else "The set-up"
            raise Refusal(f"{where}: {refusal}") from None
        position = outcome.position
        yield outcome


def replay(record: Record) -> Any:
    """Replay a record, check its stated result, and return the last position."""
    position = None
    for outcome in outcomes(record):
        position = outcome.position
    if record.result is not None and record.result != scores(record.game, position, record.players):
        raise Refusal("Its moves do not lead to the result that it states.")
    return position
