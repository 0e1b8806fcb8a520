"""Timing reminders, deadlines and reports of a long wait, for each awaited seat. No I/O."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.referee.core.match import Match
from bot.referee.core.pings import Pings, seats_that_acted
from bot.referee.core.update import MatchUpdate
from config.durations import DAY
from storage.log import EntryKind
from storage.outbox import Notice
from storage.turn_clocks import TurnClock

HALFWAY_AFTER = 15 * 60
"""Seconds before a player who stopped in the middle of a turn is told that it is still theirs."""
GAPS = (1, 2, 3)
"""How many of the player's reminder intervals pass before their first, second and last reminder."""
ALARMS = (7, 9)
"""How many of the table's intervals a seat may use before the table is told, and then the moderators."""
MISSING_AFTER = 3 * DAY
"""The least time before a player counts as missing, and loses their say in votes, whatever the pace."""


class TurnSchedule:
    """Works out when one awaited seat's next reminder, alarm and deadline fall due."""

    def __init__(self, match: Match, clock: TurnClock, usual_reminder: int, now: int) -> None:
        self.clock = clock
        self._match = match
        self._now = now
        self._seat = match.seats[clock.seat]
        self._settings = match.notification_settings(clock.seat)
        self._interval = match.pace.remind or usual_reminder
        decision = match.decisions[clock.seat]
        self._runs_in_absence = bool(decision.lapses_to) and not decision.consent

    def retimed(self) -> TurnClock:
        """Return the clock with its next due time, stopped or started to suit the game and the player as they are."""
        clock, row, now = self.clock, self._match.row, self._now
        runs_from: int | None = now
        if row.paused or row.delivery_error or not self._match.people:
            runs_from = None
        elif not self._runs_in_absence:
            runs_from = self._settings.reachable_at(now) if clock.unpinged else max(now, self._settings.away_until)
        self.clock = replace(clock, used=used_by(clock, now), runs_from=runs_from)
        reminder = self.reminder
        # A caretaker or the computer is awaited only if a long run of moves was cut short. The next sweep goes on.
        cut_short = runs_from is not None and clock.seat not in self._match.people
        times = (reminder and reminder[0], self.alarm_at, self.expires_at, cut_short and now + 60)
        return replace(self.clock, due_at=min(filter(None, times), default=None))

    @property
    def reminder(self) -> tuple[int, Notice] | None:
        """The time and kind of the next reminder. An overdue one is due now, or when quiet hours end."""
        clock = self.clock
        if self._match.paused or self._seat.gone or clock.seat not in self._match.people:
            return None
        due = []
        if (interval := self._settings.interval(self._interval)) and clock.reminders < len(GAPS):
            due.append(((clock.reminded_at or clock.since) + GAPS[clock.reminders] * interval, Notice.REMINDER))
        if interval and clock.halfway and not (due and due[0][0] <= self._now):
            due.append((clock.since + HALFWAY_AFTER, Notice.HALFWAY))
        if needs_warning(self._match, clock) and (at := when_used(clock, warning_time(self._match))):
            due.append((at, Notice.REMINDER))
        if clock.unpinged:
            due = [(clock.since, Notice.CALL)]
        if clock.snoozed_until:
            warns = needs_warning(self._match, clock) and not clock.unpinged
            due = [(clock.snoozed_until, Notice.REMINDER if warns else Notice.CALL)]
        if not due:
            return None
        at, notice = min(due)
        return self._settings.reachable_at(max(at, self._now)), notice

    def reminded(self, notice: Notice) -> TurnClock:
        """Return the clock after a reminder. The next is timed from now, so a long outage brings only one."""
        clock = replace(self.clock, halfway=False, unpinged=False, snoozed_until=None)
        if notice == Notice.HALFWAY:
            return clock
        if notice == Notice.REMINDER and needs_warning(self._match, clock):
            clock = with_time_to_answer(self._match, clock, self._now)
        return replace(clock, reminded_at=self._now, reminders=clock.reminders + (notice == Notice.REMINDER))

    @property
    def alarm_at(self) -> int | None:
        """When the table, or after that the moderators, must be told that this seat is holding up the game."""
        if (alarms := self.clock.alarms) >= len(ALARMS):
            return None
        return when_used(self.clock, max(ALARMS[alarms] * self._interval, MISSING_AFTER + alarms * DAY))

    @property
    def expires_at(self) -> int | None:
        """When the seat's time runs out. None while it has no limit or must first be warned."""
        return None if needs_warning(self._match, self.clock) else expiry(self._match, self.clock)


def clocks_after(update: MatchUpdate, pings: Pings, stored: Mapping[int, TurnClock], now: int) -> Iterator[TurnClock]:
    """Yield each awaited seat's clock after an update: a new one, or the stored one carried on."""
    before, match = update.before, update.match
    moved = seats_that_acted(update.entries) | {one.seat for one in update.entries if one.kind == EntryKind.PLANNED}
    for seat, decision in match.decisions.items():
        clock, was, resting = stored.get(seat), before.decisions.get(seat), seat in pings.resting
        in_mid_turn = TurnClock(match.id, seat, now, halfway=True)
        if not clock or not was or seat in pings.newly_asked:
            yield TurnClock(match.id, seat, now, unpinged=resting)
        elif (was.turn, was.lapses_to) != (decision.turn, decision.lapses_to):
            yield replace(in_mid_turn, unpinged=resting and seat in pings.handed_to)
        elif before.paused and not match.paused:
            yield replace(clock, reminded_at=now, halfway=False, unpinged=resting)
        elif seat in moved and decision.lapses_to:
            yield in_mid_turn
        elif seat in moved:  # the clock runs on, or moving and undoing would put a deadline off for ever
            yield replace(
                in_mid_turn, used=clock.used, runs_from=clock.runs_from, alarms=clock.alarms, overdue=clock.overdue
            )
        elif decision.consent and decision.key != was.key:  # another seat of the player who amended the proposal
            yield in_mid_turn
        elif decision.lapses_to and decision.key != was.key:
            yield replace(clock, used=0, runs_from=now)
        else:
            yield clock


def silence_is_consent(match: Match, seat: int) -> bool:
    """Whether a proposal will pass without this seat's answer."""
    decision = match.decisions[seat]
    return decision.consent and bool(decision.lapses_to)


def needs_warning(match: Match, clock: TurnClock) -> bool:
    """Whether a proposal must wait for its player to be reminded, even one who has turned reminders off."""
    return silence_is_consent(match, clock.seat) and not clock.reminders


def warning_time(match: Match) -> int:
    """How long a player has, after being reminded, before a proposal passes."""
    return match.pace.wait // 2


def with_time_to_answer(match: Match, clock: TurnClock, now: int) -> TurnClock:
    """Return the clock put back, if need be, so that all of `warning_time` is left however late the reminder was."""
    used = min(used_by(clock, now), match.pace.wait - warning_time(match))
    return replace(clock, used=used, runs_from=clock.runs_from and max(now, clock.runs_from))


def used_by(clock: TurnClock, now: int) -> int:
    """Return the seconds on a clock at this time."""
    return clock.used + (max(0, now - clock.runs_from) if clock.runs_from is not None else 0)


def when_used(clock: TurnClock, seconds: int) -> int | None:
    """Return when a clock will show this many seconds, or None while it is stopped."""
    return None if clock.runs_from is None else clock.runs_from + max(0, seconds - clock.used)


def expiry(match: Match, clock: TurnClock) -> int | None:
    """Return the seat's deadline, or when its pause for Events ends or its proposal passes unanswered."""
    allowed = match.pace.wait if match.decisions[clock.seat].lapses_to else match.pace.deadline
    due = when_used(clock, allowed) if allowed and not clock.overdue else None
    if due and needs_warning(match, clock):  # quiet hours or a snooze can put the reminder off
        return None if match.seats[clock.seat].gone else max(due, (clock.due_at or 0) + warning_time(match))
    return due
