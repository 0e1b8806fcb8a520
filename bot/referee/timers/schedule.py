"""When each thing falls due for a seat that is awaited. No I/O."""

from dataclasses import replace

from bot.referee.core.match import Match
from bot.referee.tables.pace import DAY
from storage.outbox import Notice
from storage.turn_clocks import TurnClock

HALFWAY_AFTER = 15 * 60
GAPS = (1, 2, 3)
"""Before each reminder, in the player's own intervals."""
ALARMS = (7, 9)
"""When the table is told, and then the moderators, in the table's intervals on the seat's clock."""
MISSING_AFTER = 3 * DAY
"""At the soonest, whatever the pace: a missing player has no say in a vote."""


class TurnSchedule:
    def __init__(self, match: Match, wait: TurnClock, usual_reminder: int, now: int) -> None:
        self.wait = wait
        self._sitting = match
        self._now = now
        self._seat = match.row.seats[wait.seat]
        self._habits = match.notification_settings(wait.seat)
        self._interval = match.pace.remind or usual_reminder
        decision = match.decisions[wait.seat]
        self._runs_in_absence = bool(decision.lapses_to) and not decision.consent

    def retimed(self) -> TurnClock:
        """Its clock, stopped or started to suit the game and the player as they are now, and its next due time."""
        wait, row, now = self.wait, self._sitting.row, self._now
        runs_from: int | None = now
        if row.paused or row.delivery_error or not self._sitting.people:
            runs_from = None
        elif not self._runs_in_absence:
            runs_from = self._habits.reachable_at(now) if wait.unpinged else max(now, self._habits.away_until)
        self.wait = replace(wait, used=used_by(wait, now), runs_from=runs_from)
        reminder = self.reminder
        # A stand-in is left waiting only when a long run of moves was cut short, and goes on at the next sweep.
        cut_short = runs_from is not None and wait.seat not in self._sitting.people
        times = (reminder and reminder[0], self.alarm_at, self.expires_at, cut_short and now + 60)
        return replace(self.wait, due_at=min(filter(None, times), default=None))

    @property
    def reminder(self) -> tuple[int, Notice] | None:
        """The next. After an outage it is due now at the earliest, so that it too keeps out of quiet hours."""
        wait = self.wait
        if self._sitting.row.paused or self._seat.gone or wait.seat not in self._sitting.people:
            return None
        due = []
        if (interval := self._habits.interval(self._interval)) and wait.reminders < len(GAPS):
            due.append(((wait.reminded_at or wait.since) + GAPS[wait.reminders] * interval, Notice.REMINDER))
        if interval and wait.halfway and not (due and due[0][0] <= self._now):
            due.append((wait.since + HALFWAY_AFTER, Notice.HALFWAY))
        if owed_warning(self._sitting, wait) and (at := when_used(wait, warning_time(self._sitting))):
            due.append((at, Notice.REMINDER))
        if wait.unpinged:
            due = [(wait.since, Notice.CALL)]
        if wait.snoozed_until:
            warns = owed_warning(self._sitting, wait) and not wait.unpinged
            due = [(wait.snoozed_until, Notice.REMINDER if warns else Notice.CALL)]
        if not due:
            return None
        at, notice = min(due)
        return self._habits.reachable_at(max(at, self._now)), notice

    def reminded(self, notice: Notice) -> TurnClock:
        """The next counts from this one, so a long outage owes only one."""
        wait = replace(self.wait, halfway=False, unpinged=False, snoozed_until=None)
        if notice == Notice.HALFWAY:
            return wait
        if notice == Notice.REMINDER and owed_warning(self._sitting, wait):
            wait = with_time_to_answer(self._sitting, wait, self._now)
        return replace(wait, reminded_at=self._now, reminders=wait.reminders + (notice == Notice.REMINDER))

    @property
    def alarm_at(self) -> int | None:
        if (alarms := self.wait.alarms) >= len(ALARMS):
            return None
        return when_used(self.wait, max(ALARMS[alarms] * self._interval, MISSING_AFTER + alarms * DAY))

    @property
    def expires_at(self) -> int | None:
        return None if owed_warning(self._sitting, self.wait) else expiry(self._sitting, self.wait)


def silence_is_consent(match: Match, seat: int) -> bool:
    """Whether a proposal will pass without this seat's answer."""
    decision = match.decisions[seat]
    return decision.consent and bool(decision.lapses_to)


def owed_warning(match: Match, wait: TurnClock) -> bool:
    """Whether a proposal must wait for its player to be reminded, even one who has turned reminders off."""
    return silence_is_consent(match, wait.seat) and not wait.reminders


def warning_time(match: Match) -> int:
    """How long a player has, after being reminded, before a proposal passes."""
    return match.pace.wait // 2


def with_time_to_answer(match: Match, wait: TurnClock, now: int) -> TurnClock:
    """Its clock put back, if need be, so that the whole `warning_time` is left however late the reminder was."""
    used = min(used_by(wait, now), match.pace.wait - warning_time(match))
    return replace(wait, used=used, runs_from=wait.runs_from and max(now, wait.runs_from))


def used_by(wait: TurnClock, now: int) -> int:
    return wait.used + (max(0, now - wait.runs_from) if wait.runs_from is not None else 0)


def when_used(wait: TurnClock, seconds: int) -> int | None:
    return None if wait.runs_from is None else wait.runs_from + max(0, seconds - wait.used)


def expiry(match: Match, wait: TurnClock) -> int | None:
    """Its deadline, or when it closes by itself."""
    allowed = match.pace.wait if match.decisions[wait.seat].lapses_to else match.pace.deadline
    due = when_used(wait, allowed) if allowed and not wait.overdue else None
    if due and owed_warning(match, wait):  # quiet hours or a snooze can put the reminder off
        return None if match.row.seats[wait.seat].gone else max(due, (wait.due_at or 0) + warning_time(match))
    return due
