"""Moving every timer of the games that an outage or a jump of the clock has hit.

A seat's clock and a lobby's expiry are kept in Unix time, and are moved. Votes and missed deadlines are kept in their
table's own time (`GameRow.table_time`), which falls behind Unix time by the seconds in `tables.lost`. That
is not in a game's row, because changing one rewrites its whole position.
"""

from enum import Flag

from storage.database import Session
from storage.mailboxes import MAIL

LIVE = "status IN ('lobby', 'playing')"
MAIL_SEATS = f"SELECT game, number FROM accounts CROSS JOIN seats USING (person) WHERE account GLOB '{MAIL}*'"
EVERY_GAME = f"SELECT id FROM games WHERE {LIVE}"
DISCORD_GAMES = (
    f"SELECT games.id FROM tables CROSS JOIN games ON table_id = tables.id WHERE destination > '' AND {LIVE}"
)
MAIL_GAMES = (
    f"SELECT id FROM games WHERE {LIVE} AND id IN"
    f" (SELECT game FROM ({MAIL_SEATS}) UNION SELECT game FROM invitations WHERE NOT answered)"
)
HIT = f"""
    SELECT id FROM ({EVERY_GAME}) WHERE ?1
    UNION SELECT id FROM ({DISCORD_GAMES}) WHERE ?2
    UNION SELECT id FROM ({MAIL_GAMES}) WHERE ?3
    UNION SELECT game FROM mail_out WHERE refusal IS NOT NULL AND ?4
"""
"""The games that an outage hits. It takes the parameters that `_switches` gives."""


class Down(Flag):
    """What players cannot reach."""

    NOTHING = 0
    DISCORD = 1
    MAIL = 2
    SOME_MAIL = 4
    """The provider refuses some games' mail, and takes the rest."""
    BOT = 8
    EVERYTHING = DISCORD | MAIL | SOME_MAIL | BOT


def _switches(down: Down) -> tuple[bool, ...]:
    """Return the four parameters of `HIT`."""
    down = Down.BOT if Down.BOT in down else down  # that hits every game, so the rest need no looking for
    return tuple(part in down for part in (Down.BOT, Down.DISCORD, Down.MAIL, Down.SOME_MAIL))


async def give_back(session: Session, down: Down, start: int, end: int) -> None:
    """Make this stretch of time count for nothing at the tables that could not be reached in it."""
    if not down:
        return
    # A table that cannot be reached itself gets all of that time back when it is mended.
    await session.run(
        "UPDATE tables SET lost = lost + ?5"
        f" WHERE delivery_error IS NULL AND id IN (SELECT table_id FROM games WHERE id IN ({HIT}))",
        *(*_switches(down), end - start),
    )
    await session.run(
        f"UPDATE games SET expires_at = expires_at + ?5 WHERE expires_at IS NOT NULL AND +id IN ({HIT})"
        " AND (SELECT delivery_error FROM tables WHERE id = table_id) IS NULL",
        *(*_switches(down), end - start),
    )
    # Somebody who plays on Discord alone can still move while mail is down.
    await session.run(
        "UPDATE turn_clocks SET used = used + max(0, ?5 - runs_from), runs_from = ?6 WHERE runs_from < ?6"
        f" AND game IN ({HIT}) AND (?1 OR (?2 AND game IN ({DISCORD_GAMES})) OR (game, seat) IN ({MAIL_SEATS}))",
        *(*_switches(down), start, end),
    )


async def follow_clock_back(session: Session, was: int, now: int, margin: int) -> None:
    """Move stored times back with the clock, which read `was`, or up to `margin` more, when it was set back."""
    by = was - now
    await session.run("UPDATE games SET expires_at = expires_at - ? WHERE expires_at IS NOT NULL", by)
    await session.run("UPDATE tables SET lost = lost - ?1, delivery_error_since = delivery_error_since - ?1", by)
    # A seat's clock that starts later than that is waiting for the end of an absence, which is a date.
    await session.run(
        "UPDATE turn_clocks SET since = since - ?1, due_at = due_at - ?1, reminded_at = reminded_at - ?1,"
        " snoozed_until = snoozed_until - ?1, runs_from = iif(runs_from <= ?2, runs_from - ?1, runs_from)",
        *(by, was + margin),
    )
    for table, column in (("outbox", "due_at"), ("mail_out", "due_at"), ("mail_sent", "at")):
        await session.run(f"UPDATE {table} SET {column} = {column} - ?", by)


async def lobbies(session: Session, down: Down) -> list[tuple[int, str]]:
    """Return the id and channel of each lobby that this outage hits and whose channel can be reached."""
    if not down:
        return []
    return await session.rows(
        "SELECT games.id, destination FROM games CROSS JOIN tables ON tables.id = table_id"
        f" WHERE games.id IN ({HIT}) AND status = 'lobby' AND destination > '' AND delivery_error IS NULL",
        *_switches(down),
    )
