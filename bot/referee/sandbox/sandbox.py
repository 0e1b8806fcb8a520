"""One sandbox as a value: its copy of the game, and the changes that can be made to it. No I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import dropwhile, takewhile
from random import Random
from typing import NamedTuple
from zlib import crc32

from bot.referee.core import history
from bot.referee.core.match import Match
from bot.referee.core.update import MatchUpdate
from bot.referee.play.menu_replies import state_key
from bot.referee.sandbox import playing
from games.interface import Decision, Line, Menu, seat_word
from games.refusals import Refusal
from games.text import counted
from storage.delta import delta, patched
from storage.games import Seat, Status
from storage.menus import ShownQuestion
from storage.sandboxes import SandboxMove, StoredSandbox, Undo

MOST_MOVES = 1000
LARGEST = 512 * 1024
"""In bytes, as stored."""


class OwnTurn(NamedTuple):
    """A player's first turn in their sandbox, as a line that the real game can play now or queue for `later`."""

    line: str
    moves: str
    """The line, without the seat and company that begin it."""
    later: str


@dataclass(frozen=True)
class Sandbox:
    """A private copy of a game. It is given nobody's orders, so it cannot run them. Use it off the event loop."""

    real: Match
    own: Sequence[int]
    """The seats that its owner plays in the real game."""
    preferences: Mapping[str, str]
    """Its owner's, which hold for every seat."""
    stored: StoredSandbox
    narration: Sequence[Line] = ()
    """What the last change did."""
    remark: str = ""

    @staticmethod
    def begin(real: Match, own: Sequence[int], preferences: Mapping[str, str], start: Match) -> "Sandbox":
        """Copy the game as it stood at `start`."""
        wealth = playing.require_open_game(real).wealth(start.position)
        stored = StoredSandbox(real.id, start.row.head, real.row.head, "", start.row.position, (), (), wealth)
        update = (sandbox := Sandbox(real, own, preferences, stored))._update()
        update.play_automatic()
        stored = replace(stored, position=update.match.row.position)
        return replace(sandbox, stored=stored, narration=history.narrate(real, update.entries))

    @cached_property
    def match(self) -> Match:
        """The copy, which must never be stored as a game. A person plays each seat, whoever really does."""
        seats = tuple(Seat(at, name, (), dict(self.preferences)) for at, name in enumerate(self.real.names, 1))
        row = replace(self.real.row, position=self.stored.position, seats=seats, paused=False, waits={}, vote={})
        match = Match(replace(row, status=Status.PLAYING))
        return Match(replace(row, status=Status.FINISHED)) if match.game.result(match.position) else match

    @property
    def decision(self) -> Decision | None:
        return next(iter(self.match.decisions.values()), None)

    @cached_property
    def menu(self) -> Menu | None:
        """The choices for whoever is awaited."""
        return self.match.menu(self.decision.seat, self.stored.so_far) if self.decision else None

    @cached_property
    def key(self) -> str:
        """A short code for its moves and position, so that a button from another moment is known."""
        position, moves, *_ = self.stored.documents
        return f"{crc32(f'{self.stored.base}{moves}{position}'.encode()):x}"

    @property
    def is_behind(self) -> bool:
        """Whether the real game has moved on since the sandbox began."""
        return self.real.row.head != self.stored.real_head

    @property
    def wealth(self) -> str:
        return playing.wealth_line(self.match, self.stored.wealth)

    @cached_property
    def own_turn(self) -> OwnTurn | None:
        """The owner's first turn here, if the real game still stands where the sandbox began."""
        real, moves = self.real, self.stored.moves
        if not (moves and real.decisions and self.stored.base == real.row.head):
            return None
        now = moves[0].seat in self.own and moves[0].turn == playing.awaited(real).turn
        rest = moves if now else tuple(dropwhile(lambda move: not (move.seat in self.own and move.occasion), moves))
        if not rest:
            return None
        first = rest[0]
        turn = takewhile(lambda move: (move.seat, move.turn) == (first.seat, first.turn), rest)
        words, lead = "; ".join(move.words for move in turn), "" if now or not first.actor else f"{first.actor}; "
        return OwnTurn(f"{seat_word(first.seat)}: {lead}{words}", words, "" if now else first.occasion)

    def typed(self, line: str) -> "Sandbox":
        """Play a line of moves, the first of which may answer the last question."""
        seat, shown, update = playing.awaited(self.match).seat, None, self._update()
        if self.stored.so_far and self.menu:
            shown = ShownQuestion(state_key(self.match, [seat]), self.menu.so_far, self.menu.numbered, seat)
        so_far, remark = playing.play_for_everybody(update, line, shown)
        after = self._after(update, remark)
        try:
            return after.showing(so_far)
        except Refusal:  # a player who is not awaited began it
            raise Refusal(f'"{so_far}" needs more words. A move out of turn must be typed whole.') from None

    def tapped(self, words: str) -> "Sandbox":
        """Go one choice further, and play the move if that completes it."""
        seat = playing.awaited(self.match).seat
        if self.match.menu(seat, words):
            return self.showing(words)
        (update := self._update()).play(seat, words)
        update.play_automatic()
        return self._after(update)

    def showing(self, so_far: str) -> "Sandbox":
        """Ask for the rest of a move, passing each question with one answer unless that answer would play it."""
        if so_far:
            match, seat = self.match, playing.awaited(self.match).seat
            while (menu := match.menu(seat, so_far)) and len(menu.choices) == 1:
                if not match.menu(seat, menu.choices[0].move):
                    break
                so_far = menu.choices[0].move
        if so_far == self.stored.so_far:
            return self
        return replace(self, stored=replace(self.stored, so_far=so_far))

    def routine(self, words: str) -> "Sandbox":
        update = self._update()
        return self._after(update, playing.play_routine(update, words, self.own))

    def undone(self) -> "Sandbox":
        """Take back the last tap or line that played anything."""
        stored = self.stored
        if not stored.undos:
            raise Refusal("Nothing has been played in the sandbox, so there is nothing to undo.")
        kept, reverse_delta = stored.undos[-1]
        position, gone = patched(stored.position, reverse_delta), stored.moves[kept:]
        back = replace(stored, position=position, moves=stored.moves[:kept], undos=stored.undos[:-1], so_far="")
        what = counted(len(gone), "move") if gone[1:] else f'"{gone[0].words}"'
        return replace(self, stored=back, remark=f"Took back {what}.")

    def _update(self) -> MatchUpdate:
        return MatchUpdate(self.match, lambda _: Random(0), warns=True)

    def _after(self, update: MatchUpdate, remark: str = "") -> "Sandbox":
        """Return the sandbox with an update's moves, as one step to undo, or refuse if that is past its limits."""
        if not update.made:
            return self
        stored, position, moves = self.stored, update.match.row.position, list(self.stored.moves)
        for made in update.made:
            asked = playing.awaited(made.before)
            occasion = asked.occasion if asked.seat == made.seat else ""
            # Words are kept as typed, so that "run best" is still the best run when it is queued.
            moves.append(SandboxMove(made.seat, made.words, asked.turn, asked.actor, occasion))
        undos = (*stored.undos, Undo(len(stored.moves), delta(position, stored.position)))
        stored = replace(stored, position=position, moves=tuple(moves), undos=undos, so_far="")
        if len(moves) > MOST_MOVES or sum(len(part.encode()) for part in stored.documents) > LARGEST:
            raise Refusal(
                f"A sandbox holds up to {MOST_MOVES:,} moves and {LARGEST // 1024} KB, so that was not played. "
                "Undo some moves, or begin again."
            )
        return replace(self, stored=stored, narration=history.narrate(self.real, update.entries), remark=remark)
