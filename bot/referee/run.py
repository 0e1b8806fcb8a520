"""Moves played on a copy of a game, ready to be stored together or thrown away. No I/O."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from bot.referee.sitting import Sitting
from games.chance import Shuffle, Shuffler
from games.interface import Outcome
from games.playout import random_move
from games.record import Record, outcomes
from games.refusals import Refusal
from storage.delta import delta, patched
from storage.games import Status
from storage.log import Entry, Kind

logger = logging.getLogger(__name__)

Randomness = Callable[[int], Random]
"""The source of chance for the log entry of this number."""

MOST_AUTOMATIC = 1000
"""In a row. The next is then left to its player, so that no game can keep the bot to itself."""


class Run:
    def __init__(self, before: Sitting, randomness: Randomness) -> None:
        self.before = self.now = before
        self.entries: list[Entry] = []
        self._randomness = randomness

    @property
    def revealed(self) -> bool:
        return any(entry.revealed for entry in self.entries)

    def set_up(self) -> None:
        chance = self._chance()
        outcome = self.now.game.set_up(len(self.now.names), self.now.row.options, chance)
        self._record(Kind.SETUP, None, outcome, chance.shuffles)

    def play(self, seat: int, move: str, kind: Kind = Kind.MOVE) -> None:
        chance = self._chance()
        outcome = self.now.game.play(self.now.position, seat, move, self.now.names, chance)
        self._record(kind, seat, outcome, chance.shuffles)

    def follow(self, record: Record) -> None:
        """Instead of setting up."""
        for step, outcome in zip(record.steps, outcomes(record), strict=True):
            self._record(Kind.MOVE if self.entries else Kind.SETUP, step.seat, outcome, step.shuffles)

    def play_automatic(self, instead: Callable[[int], bool] = lambda _: False) -> None:
        """Make every move that needs no person, unless `instead` makes one for that seat."""
        for _ in range(MOST_AUTOMATIC):
            now = self.now
            if now.status != Status.PLAYING:
                return
            if due := now.game.automatic(now.position, now.preferences):
                if not instead(due[0]):
                    self._play_unasked(*due, Kind.AUTOMATIC)
            elif now.computers and set(now.decisions) <= set(now.computers):
                self._play_for_computer(next(iter(now.decisions)))
            else:
                return

    def _play_for_computer(self, seat: int) -> None:
        now = self.now
        try:
            self.play(seat, now.hint([seat])[1].move, Kind.COMPUTER)
        except Exception as error:  # a poor move is better than a game that can never go on
            # Only its kind, as a refusal may name hidden cards.
            logger.error("The computer player failed in game %d with %s", now.id, type(error).__name__)
            self._play_unasked(seat, random_move(now.game, now.position, seat, now.names, Random(0)), Kind.COMPUTER)

    def _play_unasked(self, seat: int, move: str, kind: Kind) -> None:
        try:
            self.play(seat, move, kind)
        except Refusal as refusal:
            raise RuntimeError(f"the rules refused their own {kind} move") from refusal

    def take_back(self, seat: int, entries: Sequence[Entry]) -> None:
        """Undo the last entries that stand, by their stored deltas and without the rules."""
        row = self.now.row
        position = row.position
        for entry in reversed(entries):
            position = patched(position, entry.way_back)
        first, number = entries[0], row.entries + 1
        way_back = delta(position, row.position)
        self.entries.append(Entry(number, Kind.UNDO, first.follows, seat, first.move, False, [], [], way_back))
        self.now = Sitting(replace(row, position=position, entries=number, head=first.follows, undos=row.undos + 1))

    def _chance(self) -> Shuffler:
        return Shuffler(self._randomness(self.now.row.entries + 1))

    def _record(self, kind: Kind, seat: int | None, outcome: Outcome[Any], shuffles: list[Shuffle]) -> None:
        game, row = self.now.game, self.now.row
        position, number = game.to_json(outcome.position), row.entries + 1
        facts, way_back = list(outcome.happenings), delta(position, row.position)
        self.entries.append(
            Entry(number, kind, row.head, seat, outcome.move, outcome.revealed, facts, shuffles, way_back)
        )
        status = Status.FINISHED if game.result(outcome.position) else Status.PLAYING
        self.now = Sitting(replace(row, status=status, position=position, entries=number, head=number, expires_at=None))
