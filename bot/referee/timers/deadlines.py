"""Doing what has fallen due in one game: deadlines, reminders, and reports of a long wait."""

import asyncio
from dataclasses import replace

from bot.referee.core.match import Match
from bot.referee.core.referee import Referee
from bot.referee.core.update import MatchUpdate
from bot.referee.core.writer import MatchWriter
from bot.referee.play.auto_moves import finish_turn_safely
from bot.referee.timers.schedule import expiry, silence_is_consent, with_time_to_answer
from config.durations import HOUR, format_duration
from storage import outbox, turn_clocks
from storage.announcements import Announcement, PlayerMissing
from storage.database import Session
from storage.games import Status
from storage.log import EntryKind
from storage.lost_time import Down
from storage.outbox import PRIVATE, Notice
from storage.turn_clocks import TurnClock

LOOK_AGAIN = 5 * 60
"""Seconds until a reminder that an outage holds back is tried again."""
MISSED_EACH = 3
"""A game pauses once this many deadlines for each player have passed with nobody moving."""


async def process_due(referee: Referee, game: int) -> None:
    """Do all that is due in this game, and work out when it next needs looking at."""
    async with referee.updating(game) as update:
        unwarned = await _not_yet_warned(referee, update.match)
        await asyncio.to_thread(_run_out_of_time, update, referee.now(), unwarned)
    async with referee.locked(game) as match, referee.transaction() as writer:
        calls: dict[Notice, list[int]] = {}
        clocks = []
        for clock in (await turn_clocks.in_game(writer.session, game)).values():
            if clock.seat not in match.decisions:
                continue
            if clock.seat in unwarned and clock.reminders:
                clock = with_time_to_answer(match, clock, writer.now)
            schedule = writer.schedule(match, await _raise_alarm(writer, match, clock))
            way = Down.MAIL if match.reminded_by_mail(clock.seat) else Down.DISCORD
            # Reminders that nobody can get would be used up for nothing.
            if (due := schedule.reminder) and due[0] <= writer.now and way not in referee.outages.down:
                clocks.append(schedule.reminded(due[1]))
                if way == Down.MAIL:
                    if due[1] != Notice.HALFWAY or not match.seats[clock.seat].mail_only:  # its answer said so
                        await writer.mail_queue.remind(match, clock.seat)
                elif match.notification_settings(clock.seat).privately:
                    await writer.enqueue_privately(match, Notice.REMINDER, clock.seat)
                else:
                    calls.setdefault(due[1], []).append(clock.seat)
            else:
                clocks.append(schedule.clock)
        await writer.retime(match, clocks)
        if referee.outages.down:
            await turn_clocks.put_off_overdue(writer.session, game, writer.now, writer.now + LOOK_AGAIN)
        for notice, seats in calls.items():
            await writer.enqueue(match, notice, seats)


async def _not_yet_warned(referee: Referee, match: Match) -> set[int]:
    """The seats whose silence must not pass a proposal yet, because their reminder is not due or not sent."""
    unwarned = set()
    for seat, clock in match.clocks.items():
        if seat in match.decisions and silence_is_consent(match, seat):
            async with referee.database.reading() as session:
                if not clock.reminders or await _reminder_is_unsent(session, match, seat):
                    unwarned.add(seat)
    return unwarned


async def _reminder_is_unsent(session: Session, match: Match, seat: int) -> bool:
    held = match.seats[seat]
    if held.mailbox and match.reminded_by_mail(seat):
        return await turn_clocks.reminder_in_mail_queue(session, held.mailbox, match.id)
    destinations = [match.table.destination or "", *(PRIVATE + account for account in held.accounts)]
    return any([await outbox.has_pending(session, one, match.id, Notice.REMINDER) for one in destinations])


def _run_out_of_time(update: MatchUpdate, now: int, unwarned: set[int]) -> None:
    """Give the default answer, or note a missed deadline, for each seat whose time is up."""
    match = update.match
    for seat, clock in match.clocks.items():
        decision = match.decisions.get(seat)
        if not decision or seat in unwarned or (expiry(match, clock) or now + 1) > now:
            continue
        if update.match.status != Status.PLAYING or update.match.decision_id(seat) != match.decision_id(seat):
            continue
        if decision.lapses_to:
            update.play_unasked(seat, decision.lapses_to, EntryKind.LAPSED)
            continue
        update.note_missed(seat, match.row.table_time(now))
        if match.pace.moves_on_expiry:
            _move_safely(update, seat)


def _move_safely(update: MatchUpdate, seat: int) -> None:
    """Finish a late seat's turn with safe moves, or pause a game in which nobody moves any more."""
    match = update.match
    if match.paused:
        return
    if match.row.missed >= MISSED_EACH * len(match.people):
        update.amend(paused=True)
        update.restart_clocks = True
        text = "Nobody has moved through several deadlines in a row, so I have paused the game. Vote to resume it."
        update.announce(Announcement(text, audited=True, for_moderators=True), match.people)
        return
    finish_turn_safely(update, seat, EntryKind.LAPSED)
    update.amend(missed=match.row.missed + 1)
    text = "{0}'s deadline passed, so I made a safe move for them."
    update.announce(Announcement(text, (match.who(seat),), audited=True), [seat])


async def _raise_alarm(writer: MatchWriter, match: Match, clock: TurnClock) -> TurnClock:
    """Announce a missed deadline or a long wait, if one is due, and return the clock with that noted."""
    seat, schedule, later = clock.seat, writer.schedule(match, clock), writer.now + 1
    who, action = (match.who(seat),), PlayerMissing(seat)
    if (schedule.expires_at or later) < later and not (match.decisions[seat].lapses_to or match.pace.moves_on_expiry):
        item = Announcement("{0}'s deadline has passed.", who, audited=True, for_moderators=True, action=action)
        await writer.announce(match, item, [seat])
        return replace(clock, overdue=True)
    if (schedule.alarm_at or later) < later:
        days = format_duration(max(HOUR, (writer.now - clock.since) // HOUR * HOUR))
        if clock.alarms:
            advice = "A moderator can replace them. I will not raise this again."
        else:
            advice = "The table can vote for a caretaker."
        text = f"The game has waited {days} for {{0}}. {advice}"
        item = Announcement(text, who, for_moderators=bool(clock.alarms), action=action)
        await writer.announce(match, item, () if clock.alarms else match.people)
        return replace(clock, alarms=clock.alarms + 1)
    return clock
