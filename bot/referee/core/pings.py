"""Deciding who is pinged after a change to a game. No I/O."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.referee.core.match import Match
from storage.log import Entry, EntryKind


@dataclass(frozen=True)
class Pings:
    """Which of the awaited seats a change concerns."""

    newly_asked: list[int]
    """Those with something new to decide. Their clocks start again."""
    handed_to: list[int]
    """Those to be told that it is their turn: nobody in a paused game, and everybody awaited when it resumes."""
    resting: set[int]
    """Those in their quiet hours or away, whose ping waits until they are back."""
    pinged: list[int]
    """Those to be pinged at once in the table's channel."""


def who_to_ping(
    before: Match,
    after: Match,
    entries: Sequence[Entry],
    now: int,
    *,
    restart_clocks: bool = False,
    watching: Collection[int] = (),
) -> Pings:
    """Decide who is pinged, given the game before and after a change and the log entries between.

    With `restart_clocks`, everybody awaited counts as newly asked. The players of the `watching` seats made the change.
    """
    present = seats_that_acted(entries)
    moved_for = {entry.seat for entry in entries if entry.kind in (EntryKind.LAPSED, EntryKind.MODERATOR)}
    present_people = {after.seats[seat].person for seat in present}

    def is_newly_asked(seat: int) -> bool:
        if restart_clocks or seat not in before.decisions or before.stage != after.stage or seat in moved_for:
            return True
        was, held, decision = before.seats[seat], after.seats[seat], after.decisions[seat]
        came_back = (was.caretaker and not held.caretaker) or (was.gone and not held.gone and seat not in present)
        proposal_amended = decision.consent and decision.key != before.decisions[seat].key
        return was.person != held.person or came_back or (proposal_amended and held.person not in present_people)

    newly_asked = list(filter(is_newly_asked, after.decisions))
    handed_to = [] if after.paused else list(after.decisions) if before.paused else newly_asked
    resting = {seat for seat in after.decisions if seat not in present and after.is_resting(seat, now)}
    pinged = [seat for seat in handed_to if seat not in resting and seat not in watching]
    return Pings(newly_asked, handed_to, resting, pinged)


def seats_that_acted(entries: Sequence[Entry]) -> set[int]:
    """Return the seats whose own players made or undid a move in these entries."""
    return {one.seat for one in entries if one.seat is not None and one.kind in (EntryKind.MOVE, EntryKind.UNDO)}
