"""Changes made to a copy of a game, ready to be stored together or thrown away. No I/O."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from bot.referee.core.match import Match
from games.chance import Chance, Shuffle, Shuffler
from games.checkpoints import checkpoint
from games.interface import LogEvent, Outcome
from games.orders import Ending, Order, TakesOrders
from games.record import Record, outcomes
from games.refusals import Refusal
from storage.announcements import Announcement
from storage.delta import delta, patched
from storage.games import Status
from storage.log import Entry, EntryKind
from storage.orders import StoredOrder

Randomness = Callable[[int], Random]
"""The source of chance for the log entry of this number."""
MoveOverride = Callable[[int], bool]
"""Makes a move for a seat that was about to have one made for it, or says that it has none."""
AutoMover = Callable[["MatchUpdate", MoveOverride], bool]
"""Makes a move for a seat that is awaited, or says that it has none."""

MOST_AUTOMATIC = 1000
"""In a row. The next is then left to its player, so that no game can keep the bot to itself."""
QUEUE = "queue "
"""Begins the slot of queued moves, which are the referee's own kind of order."""


class PlayedMove(NamedTuple):
    """A move as it was typed, with the match and the number of new log entries from before it."""

    words: str
    seat: int
    before: Match
    entries: int


def no_move(*_: object) -> bool:
    """Decline to move. It is the default `MoveOverride` and `AutoMover`."""
    return False


def short_summary(match: Match, order: StoredOrder) -> str:
    """Return what an order or a queue does, without when it stops and with no full stop."""
    if is_queue(order):
        return queue_gist(order.slot.removeprefix(QUEUE), "; ".join(move["words"] for move in order.terms["moves"]))
    assert isinstance(match.game, TakesOrders)
    return match.game.order_gist(as_order(order))


def queue_gist(occasion: str, line: str) -> str:
    return f'At {occasion}, play "{line}"'


def is_queue(order: StoredOrder) -> bool:
    return order.slot.startswith(QUEUE)


def as_order(kept: StoredOrder) -> Order:
    """Return a stored order in the form that its game reads."""
    return Order(kept.slot, kept.summary, kept.terms)


class MatchUpdate:
    """Changes to one game, gathered in memory until `MatchWriter.store` saves them together.

    `before` is the game as it was, and `match` is the game so far. An update knows only the orders that it is given,
    so one that just looks ahead cannot give any away. With `warns`, a move that the game warns of is refused with
    that question.
    """

    def __init__(
        self,
        before: Match,
        randomness: Randomness,
        orders: Sequence[StoredOrder] = (),
        auto_mover: AutoMover = no_move,
        warns: bool = False,
    ) -> None:
        self.before = self.match = before
        self.orders_before = self.orders = tuple(orders)
        self.auto_mover = auto_mover
        self.kind = EntryKind.MOVE
        """What the moves given to `play` are logged as."""
        self.entries: tuple[Entry, ...] = ()
        self.made: tuple[PlayedMove, ...] = ()
        self.notices: tuple[tuple[int, str], ...] = ()
        """Private messages, each with its seat."""
        self.announcements: tuple[tuple[Announcement, tuple[int, ...]], ...] = ()
        """Each with the seats that it calls on."""
        self.watching: Sequence[int] = ()
        """Seats whose player made the change, and needs no ping for it."""
        self.excluded: tuple[str, ...] = ()
        """Accounts that a moderator bars from taking any further seat in this game."""
        self.readmitted: tuple[str, ...] = ()
        """Accounts that a moderator lets back in."""
        self.restart_clocks = False
        """Everyone who is awaited afterwards gets a ping and a new clock."""
        self._warns = warns
        self._randomness = randomness

    def fork(self, kind: EntryKind) -> "MatchUpdate":
        """Return a copy that logs its moves as `kind` and moves for nobody else, to be adopted or thrown away."""
        fork = copy(self)
        fork.kind, fork.auto_mover, fork.entries, fork.made = kind, no_move, (), ()
        return fork

    def adopt(self, fork: "MatchUpdate") -> None:
        """Take over what was done in a fork."""
        self.match, self.orders, self.notices = fork.match, fork.orders, fork.notices
        self.entries += fork.entries

    @property
    def revealed(self) -> bool:
        """Whether anything so far has revealed hidden information."""
        return any(entry.revealed for entry in self.entries)

    @property
    def reassigned_seats(self) -> list[int]:
        """The seats that have changed hands."""
        return [at for at, was in enumerate(self.before.seats) if was.person != self.match.seats[at].person]

    def amend(self, **changes: Any) -> None:
        """Change fields of the game's row."""
        self.match = Match(replace(self.match.row, **changes))

    def amend_seat(self, seat: int, **changes: Any) -> None:
        """Change fields of a seat. One that changes hands loses its orders here, and its notes when this is stored."""
        seats = list(self.match.seats)
        was, seats[seat] = seats[seat], replace(seats[seat], **changes)
        self.amend(seats=tuple(seats))
        if was.person != seats[seat].person:
            self.orders = tuple(order for order in self.orders if order.seat != seat)
            self.notices = tuple(notice for notice in self.notices if notice[0] != seat)

    def note_missed(self, seat: int, now: int) -> None:
        """Record when a seat first missed a deadline."""
        self.amend_seat(seat, missed_at=self.match.seats[seat].missed_at or now)

    def announce(self, item: Announcement, calls: Iterable[int] = ()) -> None:
        """Add an announcement, which pings the seats in `calls`."""
        self.announcements += ((item, tuple(calls)),)

    def set_up(self, deal: Callable[[Chance], Outcome[Any]]) -> None:
        """Deal the game's first position."""
        chance = self._chance()
        self._record(EntryKind.SETUP, None, deal(chance), chance.shuffles)

    def apply_ruling(self, ruling: Callable[[Any, Chance], Outcome[Any]]) -> None:
        """Change the position by something that is no player's move, such as a reshuffle."""
        chance = self._chance()
        self._record(EntryKind.RULING, None, ruling(self.match.position, chance), chance.shuffles)

    def replay(self, record: Record) -> None:
        """Replay an imported record into this update, in place of `set_up`."""
        for step, outcome in zip(record.steps, outcomes(record), strict=True):
            self._record(EntryKind.MOVE if self.entries else EntryKind.SETUP, step.seat, outcome, step.shuffles)

    def play(self, seat: int, move: str) -> None:
        """Play a move that a person chose, or raise a Refusal."""
        chosen_by_player = self.kind in (EntryKind.MOVE, EntryKind.PLANNED)
        if self._warns and chosen_by_player and (warning := self.match.warning(seat, move)):
            raise warning
        made = PlayedMove(move, seat, self.match, len(self.entries))
        self._play(seat, move, self.kind)
        self.made += (made,)

    def play_unasked(self, seat: int, move: str, kind: EntryKind, reveals_order: bool = False) -> None:
        """Play a move that the bot chose. A refusal is then a bug, and raises RuntimeError."""
        try:
            self._play(seat, move, kind, reveals_order)
        except Refusal as refusal:
            raise RuntimeError(f"the rules refused their own {kind} move") from refusal

    def add_event(self, event: LogEvent) -> None:
        """Add an event that changes nothing, such as something said, to the last move's log entry."""
        *earlier, last = self.entries
        self.entries = (*earlier, replace(last, log_events=[*last.log_events, event]))

    def _play(self, seat: int, move: str, kind: EntryKind, reveals_order: bool = False) -> None:
        checkpoint()
        before, chance = self.match, self._chance()
        outcome = before.game.play(before.position, seat, move, before.names, chance)
        self._record(kind, seat, replace(outcome, revealed=True) if reveals_order else outcome, chance.shuffles)
        if self.orders and isinstance(before.game, TakesOrders):
            self._review_orders(before.game, before.position, outcome.position, seat)

    def _review_orders(self, game: TakesOrders, before: Any, after: Any, mover: int) -> None:
        """End the standing orders that a move has brought to an end."""
        for kept in self.live_orders():
            if not is_queue(kept) and (ending := game.review_order(as_order(kept), kept.seat, before, after, mover)):
                self.end_order(kept, ending)

    def live_orders(self, seat: int | None = None) -> list[StoredOrder]:
        """Return the orders that have not ended, of one seat or all."""
        return [order for order in self.orders if order.ended_at is None and seat in (None, order.seat)]

    def drop_order(self, seat: int, slot: str) -> None:
        self.orders = tuple(order for order in self.orders if (order.seat, order.slot) != (seat, slot))

    def end_order(self, order: StoredOrder, ending: Ending) -> None:
        """End an order as its game says to. Undoing the last move brings it back."""
        if ending.expected:
            self.drop_order(order.seat, order.slot)
            self.orders += (replace(order, ended_at=self.match.row.head),)
        else:
            self.stop_until_undone(order, ending.why.format(*self.match.names))

    def stop_until_undone(self, order: StoredOrder, why: str) -> None:
        """Stop an order or a queue, and tell its owner. Undoing the last move brings it back."""
        self.stop_order(order, why)
        self.orders += (replace(order, ended_at=self.match.row.head, stopped=True),)

    def stop_order(self, order: StoredOrder, why: str) -> None:
        """Stop an order for good, and tell its owner."""
        self.drop_order(order.seat, order.slot)
        text = f"An order stopped, because {why.rstrip('.')}. It was: {short_summary(self.match, order)}."
        self.notices += ((order.seat, text),)

    def play_automatic(self, instead: MoveOverride = no_move) -> None:
        """Make every move that needs no person."""
        for _ in range(MOST_AUTOMATIC):
            now = self.match
            if now.status != Status.PLAYING or now.paused:
                return
            if due := now.game.automatic(now.position, now.preferences):
                if not instead(due[0]):
                    self.play_unasked(*due, EntryKind.AUTOMATIC)
            elif not self.auto_mover(self, instead):
                return

    def take_back(self, seat: int | None, entries: Sequence[Entry]) -> None:
        """Undo the last entries that stand, by their stored deltas and without the rules. A rewind has no seat."""
        row = self.match.row
        position = patched(row.position, [change for entry in reversed(entries) for change in entry.reverse_delta])
        first, number, kind = entries[0], row.entries + 1, EntryKind.REWIND if seat is None else EntryKind.UNDO
        reverse_delta = delta(position, row.position)
        self.entries += (Entry(number, kind, first.follows, seat, first.move, False, [], [], reverse_delta),)
        self.amend(position=position, entries=number, head=first.follows, undos=row.undos + 1, status=Status.PLAYING)
        for order in self.orders if seat is not None else ():
            if (order.ended_at or 0) > first.follows:
                self.drop_order(order.seat, order.slot)
                self.orders += (replace(order, ended_at=None, stopped=False),)
                if order.stopped:
                    text = f"A move was undone, so this order stands again: {short_summary(self.match, order)}."
                    self.notices += ((order.seat, text),)

    def _chance(self) -> Shuffler:
        return Shuffler(self._randomness(self.match.entry_count + 1))

    def _record(self, kind: EntryKind, seat: int | None, outcome: Outcome[Any], shuffles: list[Shuffle]) -> None:
        game, row = self.match.game, self.match.row
        position, number = game.to_json(outcome.position), row.entries + 1
        facts, reverse_delta = list(outcome.log_events), delta(position, row.position)
        self.entries += (
            Entry(number, kind, row.head, seat, outcome.move, outcome.revealed, facts, shuffles, reverse_delta),
        )
        status = Status.FINISHED if game.result(outcome.position) else Status.PLAYING
        missed = 0 if kind in (EntryKind.MOVE, EntryKind.PLANNED) else row.missed
        self.amend(status=status, position=position, entries=number, head=number, expires_at=None, missed=missed)
        if kind == EntryKind.MOVE and seat is not None and (row.seats[seat].gone or row.seats[seat].missed_at):
            self.amend_seat(seat, gone=False, missed_at=None)
