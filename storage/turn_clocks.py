"""Who each game is waiting for, and when something next falls due for them."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields

from storage.database import Session
from storage.lost_time import MAIL_SEATS
from storage.mail_out import MailKind


@dataclass(frozen=True)
class TurnClock:
    """How long a game has waited for one seat, and which reminders that has brought."""

    game: int
    seat: int
    since: int
    due_at: int | None = None
    """When to look at it next. It may be early, but never late."""
    reminders: int = 0
    halfway: bool = False
    """They moved and stopped, and have not been told so yet."""
    unpinged: bool = False
    """The turn came in their quiet hours or absence."""
    reminded_at: int | None = None
    snoozed_until: int | None = None
    used: int = 0
    """Seconds on its clock before `runs_from`."""
    runs_from: int | None = None
    """None while its clock is stopped."""
    alarms: int = 0
    """The table has been told, and then the moderators."""
    overdue: bool = False
    """Its deadline has passed, and that has been reported."""


COLUMNS = ", ".join(field.name for field in fields(TurnClock))


async def in_game(session: Session, game: int) -> dict[int, TurnClock]:
    return {row[1]: TurnClock(*row) for row in await session.rows("SELECT * FROM turn_clocks WHERE game = ?", game)}


async def replace(session: Session, game: int, clocks: Iterable[TurnClock]) -> None:
    await session.run("DELETE FROM turn_clocks WHERE game = ?", game)
    placeholders = ", ".join("?" * len(fields(TurnClock)))
    await session.run_each(f"INSERT INTO turn_clocks VALUES ({placeholders})", [astuple(clock) for clock in clocks])


async def games_due(session: Session, now: int, most: int) -> list[int]:
    rows = await session.rows("SELECT game FROM turn_clocks WHERE due_at <= ? ORDER BY due_at LIMIT ?", now, most)
    return list(dict.fromkeys(game for (game,) in rows))


async def mail_games_due(session: Session, now: int, most: int) -> list[int]:
    """Return the games with a clock that is due, among those with a player by mail."""
    rows = await session.rows(
        f"SELECT game FROM turn_clocks WHERE +due_at <= ? AND game IN (SELECT game FROM ({MAIL_SEATS}))"
        " ORDER BY +due_at LIMIT ?",
        *(now, most),
    )
    return list(dict.fromkeys(game for (game,) in rows))


async def games_awaiting(session: Session, account: str) -> list[int]:
    """Return the games that are waiting for this account, the longest waiting first."""
    return await session.every(
        int,
        "SELECT game FROM accounts JOIN seats USING (person) JOIN turn_clocks USING (game)"
        " WHERE account = ? AND seat = number AND NOT caretaker GROUP BY game ORDER BY min(since), game",
        account,
    )


async def reminder_in_mail_queue(session: Session, mailbox: int, game: int) -> bool:
    sql = "SELECT 1 FROM mail_out WHERE mailbox = ? AND game = ? AND kind = ?"
    return bool(await session.row(sql, mailbox, game, MailKind.REMINDER))


async def record_reminder(session: Session, game: int, seat: int, now: int) -> None:
    await session.run("UPDATE turn_clocks SET reminded_at = ? WHERE game = ? AND seat = ?", now, game, seat)


async def put_off(session: Session, game: int, until: int) -> None:
    await session.run("UPDATE turn_clocks SET due_at = ? WHERE game = ?", until, game)


async def put_off_overdue(session: Session, game: int, now: int, until: int) -> None:
    """Put off only those of a game's clocks that are due already."""
    await session.run("UPDATE turn_clocks SET due_at = ? WHERE game = ? AND due_at <= ?", until, game, now)
