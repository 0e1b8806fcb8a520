"""Doing what has fallen due in one game: closing pauses, deadlines, reminders, and raising the alarm."""

import asyncio
from dataclasses import replace

from bot.referee.mishaps import MISSING
from bot.referee.referee import Referee
from bot.referee.run import Run
from bot.referee.sitting import Sitting
from bot.referee.stand_ins import finish_turn_safely
from bot.referee.storing import Clerk
from bot.referee.timetable import expiry, silence_is_consent, with_time_to_answer
from config.durations import spelt_duration
from storage import awaited, outbox
from storage.awaited import Wait
from storage.database import Session
from storage.games import Status
from storage.log import Kind
from storage.lost_time import Down
from storage.news import News
from storage.outbox import PRIVATE, Notice

LOOK_AGAIN = 5 * 60
"""Seconds until a reminder that an outage holds back is tried again."""
MISSED_EACH = 3
"""A game pauses once this many deadlines for each player have passed with nobody moving."""


async def attend_to(referee: Referee, game: int) -> None:
    """Do all that is due in this game, and work out when it next needs looking at."""
    async with referee.changing(game) as run:
        unwarned = await _not_yet_warned(referee, run.now)
        await asyncio.to_thread(_run_out_of_time, run, referee.now(), unwarned)
    async with referee.holding(game) as sitting, referee.writing() as clerk:
        calls: dict[Notice, list[int]] = {}
        waits = []
        for wait in (await awaited.in_game(clerk.session, game)).values():
            if wait.seat not in sitting.decisions:
                continue
            if wait.seat in unwarned and wait.reminders:
                wait = with_time_to_answer(sitting, wait, clerk.now)
            timetable = clerk.timetable(sitting, await _raise_alarm(clerk, sitting, wait))
            way = Down.MAIL if sitting.reminded_by_mail(wait.seat) else Down.DISCORD
            # Reminders that nobody can get would be used up for nothing.
            if (due := timetable.reminder) and due[0] <= clerk.now and way not in referee.outages.down:
                waits.append(timetable.reminded(due[1]))
                if way == Down.MAIL:
                    if due[1] != Notice.HALFWAY or not sitting.row.seats[wait.seat].mail_only:  # its answer said so
                        await clerk.mailing.remind(sitting, wait.seat)
                elif sitting.habits(wait.seat).privately:
                    await clerk.owe_privately(sitting, Notice.REMINDER, wait.seat)
                else:
                    calls.setdefault(due[1], []).append(wait.seat)
            else:
                waits.append(timetable.wait)
        await clerk.retime(sitting, waits)
        if referee.outages.down:
            await awaited.put_off_overdue(clerk.session, game, clerk.now, clerk.now + LOOK_AGAIN)
        for notice, seats in calls.items():
            await clerk.owe(sitting, notice, seats)


async def _not_yet_warned(referee: Referee, sitting: Sitting) -> set[int]:
    """The seats whose silence must not pass a proposal yet, because their reminder is not due or not sent."""
    unwarned = set()
    for seat, wait in sitting.row.waits.items():
        if seat in sitting.decisions and silence_is_consent(sitting, seat):
            async with referee.database.reading() as session:
                if not wait.reminders or await _reminder_is_unsent(session, sitting, seat):
                    unwarned.add(seat)
    return unwarned


async def _reminder_is_unsent(session: Session, sitting: Sitting, seat: int) -> bool:
    held = sitting.row.seats[seat]
    if held.mailbox and sitting.reminded_by_mail(seat):
        return await awaited.reminder_in_mail_queue(session, held.mailbox, sitting.id)
    destinations = [sitting.row.table.destination or "", *(PRIVATE + account for account in held.accounts)]
    return any([await outbox.owes(session, one, sitting.id, Notice.REMINDER) for one in destinations])


def _run_out_of_time(run: Run, now: int, unwarned: set[int]) -> None:
    sitting = run.now
    for seat, wait in sitting.row.waits.items():
        decision = sitting.decisions.get(seat)
        if not decision or seat in unwarned or (expiry(sitting, wait) or now + 1) > now:
            continue
        if run.now.status != Status.PLAYING or run.now.decision_id(seat) != sitting.decision_id(seat):
            continue
        if decision.lapses_to:
            run.play_unasked(seat, decision.lapses_to, Kind.LAPSED)
            continue
        run.note_missed(seat, sitting.row.table_time(now))
        if sitting.pace.moves_on_expiry:
            _move_safely(run, seat)


def _move_safely(run: Run, seat: int) -> None:
    sitting = run.now
    if sitting.row.paused:
        return
    if sitting.row.missed >= MISSED_EACH * len(sitting.people):
        run.amend(paused=True)
        run.calls_afresh = True
        text = "Nobody has moved through several deadlines in a row, so I have paused the game. Vote to resume it."
        run.announce(News(text, audited=True, for_moderators=True), sitting.people)
        return
    finish_turn_safely(run, seat, Kind.LAPSED)
    run.amend(missed=sitting.row.missed + 1)
    run.announce(
        News("{0}'s deadline passed, so I made a safe move for them.", (sitting.who(seat),), audited=True), [seat]
    )


async def _raise_alarm(clerk: Clerk, sitting: Sitting, wait: Wait) -> Wait:
    seat, timetable, later = wait.seat, clerk.timetable(sitting, wait), clerk.now + 1
    who, offer = (sitting.who(seat),), (MISSING, seat)
    if (timetable.expires_at or later) < later and not (
        sitting.decisions[seat].lapses_to or sitting.pace.moves_on_expiry
    ):
        item = News("{0}'s deadline has passed.", who, audited=True, for_moderators=True, offer=offer)
        await clerk.announce(sitting, item, [seat])
        return replace(wait, overdue=True)
    if (timetable.alarm_at or later) < later:
        days = spelt_duration(max(3600, (clerk.now - wait.since) // 3600 * 3600))
        ways = "A moderator can replace them" if wait.alarms else "The table can vote for a caretaker"
        text = f"The game has waited {days} for {{0}}. {ways}." + " I will not raise this again." * bool(wait.alarms)
        item = News(text, who, for_moderators=bool(wait.alarms), offer=offer)
        await clerk.announce(sitting, item, () if wait.alarms else sitting.people)
        return replace(wait, alarms=wait.alarms + 1)
    return wait
