"""Bans from a server's games, and removals from one game. Each covers all of a person's accounts and addresses."""

from typing import NamedTuple

from storage import mailboxes, people
from storage.database import Session
from storage.opt_outs import digest


class Ban(NamedTuple):
    """A ban from one server's games. With no `until`, it lasts until it is lifted."""

    server: str
    until: int | None
    reason: str


async def _identities(session: Session, account: str) -> list[str]:
    """Return the digest of this account, and then those of its person's other accounts. An address stands for mail."""
    linked = await people.accounts(session, await people.known(session, account) or 0)
    found = []
    for one in dict.fromkeys((account, *linked)):
        is_mail = one.startswith(mailboxes.MAIL)
        mailbox = await mailboxes.load(session, int(one.removeprefix(mailboxes.MAIL))) if is_mail else None
        found.append(digest(mailbox.address if mailbox else one))
    return found


async def ban(session: Session, account: str, terms: Ban) -> None:
    """Ban a person, in place of any earlier ban of theirs in that server."""
    await unban(session, account, terms.server)
    identities = await _identities(session, account)
    rows = [(identity, terms.server, identities[0], terms.until, terms.reason) for identity in identities]
    await session.run_each("INSERT INTO bans VALUES (?, ?, ?, ?, ?)", rows)


async def unban(session: Session, account: str, server: str) -> None:
    """Lift the ban that named this account, and clear its person of any that reached them through an address."""
    rows = [(identity, server) for identity in await _identities(session, account)]
    await session.run("DELETE FROM bans WHERE member = ? AND server = ?", *rows[0])
    await session.run_each("DELETE FROM bans WHERE identity = ? AND server = ?", rows)


async def bans(session: Session, account: str, now: int) -> dict[str, Ban]:
    """Return the bans that are in force against a person, by server."""
    sql = "SELECT server, until, reason FROM bans WHERE identity = ? AND coalesce(until > ?, 1)"
    identities = await _identities(session, account)
    return {one.server: one for identity in identities for one in await session.every(Ban, sql, identity, now)}


async def remove(session: Session, account: str, game: int, by_moderator: bool) -> None:
    """Keep a person from taking any further seat in a game."""
    await session.run_each(
        "INSERT INTO removals VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET by_moderator = max(by_moderator, ?3)",
        [(identity, game, by_moderator) for identity in await _identities(session, account)],
    )


async def readmit(session: Session, account: str, game: int, by_moderator: bool) -> None:
    """Reverse a removal. One that a moderator made stays, unless a moderator reverses it."""
    await session.run_each(
        "DELETE FROM removals WHERE identity = ? AND game = ? AND by_moderator <= ?",
        [(identity, game, by_moderator) for identity in await _identities(session, account)],
    )


async def removed_by_moderator(session: Session, account: str, game: int) -> bool | None:
    """Return True if a moderator removed this person from a game, False if its host did, and None if nobody did."""
    sql = "SELECT by_moderator FROM removals WHERE identity = ? AND game = ?"
    identities = await _identities(session, account)
    return max([one for identity in identities for one in await session.every(bool, sql, identity, game)], default=None)


async def removed_from(session: Session, account: str) -> list[int]:
    """Return the games that a person has been removed from."""
    sql = "SELECT game FROM removals WHERE identity = ?"
    identities = await _identities(session, account)
    return sorted({game for identity in identities for game in await session.every(int, sql, identity)})


async def erase(session: Session, account: str, now: int) -> None:
    """Delete the reasons for a person's bans, and every ban and removal that no longer keeps them out of anything."""
    for identity in await _identities(session, account):
        await session.run("DELETE FROM bans WHERE identity = ? AND until <= ?", identity, now)
        await session.run("UPDATE bans SET reason = '' WHERE identity = ?1 OR member = ?1", identity)
        await session.run(
            "DELETE FROM removals WHERE identity = ?"
            " AND (SELECT status FROM games WHERE id = game) NOT IN ('lobby', 'playing')",
            identity,
        )
