"""When to remind whoever is awaited."""

from dataclasses import replace

from bot.referee.run import Run
from storage.awaited import Wait
from storage.log import Kind

HALFWAY_AFTER = 15 * 60
MOST_REMINDERS = 5


def newly_awaited(run: Run) -> list[int]:
    """The seats that a run hands the game to."""
    before, now = run.before, run.now
    same_stage = bool(before.decisions) and before.stage == now.stage
    return [seat for seat in now.decisions if not (same_stage and seat in before.decisions)]


def waits_after(run: Run, waits: dict[int, Wait], now: int, remind_after: int) -> list[Wait]:
    fresh = newly_awaited(run)
    moved = {entry.seat for entry in run.entries if entry.kind in (Kind.MOVE, Kind.UNDO)}

    def wait(seat: int) -> Wait:
        if seat in fresh or seat not in waits:
            return Wait(run.now.id, seat, now, now + remind_after)
        if seat in moved:
            return Wait(run.now.id, seat, now, now + min(HALFWAY_AFTER, remind_after), halfway=True)
        return waits[seat]

    return [wait(seat) for seat in run.now.decisions]


def reminded(wait: Wait, now: int, remind_after: int) -> Wait:
    """The next reminder counts from this one, so a long outage owes only one."""
    if wait.halfway and now < wait.since + remind_after:
        return replace(wait, halfway=False, remind_at=wait.since + remind_after)
    reminders = wait.reminders + 1
    remind_at = now + remind_after if reminders < MOST_REMINDERS else None
    return replace(wait, halfway=False, reminders=reminders, remind_at=remind_at)
