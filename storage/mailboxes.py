"""Email addresses, their secrets, and the invitations sent to them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from storage import people
from storage.database import Session

MAIL = "mail:"
"""Begins the account of a mailbox, and the place of a table that plays by mail alone."""


@dataclass(frozen=True)
class Mailbox:
    """A player's email address, and whether we may write to it."""

    id: int
    address: str = field(repr=False)
    name: str
    confirmed: bool
    stopped: bool
    bouncing: bool
    asked_at: int | None
    unparsed_count: int
    request: str = field(repr=False)

    @property
    def account(self) -> str:
        return f"{MAIL}{self.id}"


class Invitation(NamedTuple):
    """An invitation from `person` to a game or, if `game` is 0, to link the address to them."""

    id: int
    game: int
    person: int
    name: str
    answered: bool


async def load(session: Session, number: int) -> Mailbox | None:
    return await session.one(Mailbox, "SELECT * FROM mailboxes WHERE id = ?", number)


async def at_address(session: Session, address: str) -> Mailbox | None:
    return await session.one(Mailbox, "SELECT * FROM mailboxes WHERE address = ?", address)


async def of_person(session: Session, person: int) -> list[Mailbox]:
    accounts = await people.accounts(session, person)
    numbers = (int(account.removeprefix(MAIL)) for account in accounts if account.startswith(MAIL))
    return [found for number in numbers if (found := await load(session, number))]


async def add(session: Session, address: str) -> Mailbox:
    """Return the mailbox for this address, creating it if needed."""
    await session.run("INSERT INTO mailboxes (address) VALUES (?) ON CONFLICT DO NOTHING", address)
    mailbox = await at_address(session, address)
    assert mailbox
    return mailbox


async def change(session: Session, mailbox: Mailbox, **columns: Any) -> None:
    assert set(columns) <= set(vars(mailbox))
    changes = ", ".join(f"{column} = ?" for column in columns)
    await session.run(f"UPDATE mailboxes SET {changes} WHERE id = ?", *columns.values(), mailbox.id)


async def remove(session: Session, mailbox: Mailbox) -> None:
    await session.run("DELETE FROM accounts WHERE account = ?", mailbox.account)
    # Somebody else may have been asked about one of its addresses.
    await session.run(
        "DELETE FROM mail_senders WHERE address = ?"
        " OR address IN (SELECT address FROM mail_senders WHERE mailbox = ? AND confirmed)",
        *(mailbox.address, mailbox.id),
    )
    await session.run("DELETE FROM mailboxes WHERE id = ?", mailbox.id)


async def secret_for(session: Session, mailbox: int, game: int, fresh: str) -> str:
    """Return a mailbox's secret for a game, storing `fresh` if it has none."""
    await session.run("INSERT INTO mail_secrets VALUES (?, ?, ?) ON CONFLICT DO NOTHING", fresh, mailbox, game)
    [(secret,)] = await session.rows("SELECT secret FROM mail_secrets WHERE mailbox = ? AND game = ?", mailbox, game)
    return str(secret)


async def holder_of(session: Session, secret: str) -> tuple[Mailbox, int] | None:
    """Return the mailbox and the game that a secret belongs to."""
    row = await session.row("SELECT mailbox, game FROM mail_secrets WHERE secret = ?", secret)
    return (mailbox, row[1]) if row and (mailbox := await load(session, row[0])) else None


async def revoke(session: Session, mailbox: int, game: int | None = None) -> None:
    """Delete a mailbox's secret for one game, or for all."""
    await session.run("DELETE FROM mail_secrets WHERE mailbox = ? AND game = coalesce(?, game)", mailbox, game)


async def invite(session: Session, mailbox: int, game: int, person: int, name: str, now: int) -> int:
    return await session.insert(
        "INSERT INTO invitations VALUES (NULL, ?, ?, ?, ?, ?, 0)", mailbox, game, person, name, now
    )


async def invitations(session: Session, mailbox: int) -> list[Invitation]:
    """Return the invitations sent to a mailbox, latest first."""
    sql = "SELECT id, game, person, name, answered FROM invitations WHERE mailbox = ? ORDER BY id DESC"
    return await session.every(Invitation, sql, mailbox)


async def count_invitations(session: Session, person: int, since: int) -> int:
    return await session.one(int, "SELECT count(*) FROM invitations WHERE person = ? AND at > ?", person, since) or 0


async def mark_answered(session: Session, invitation: int) -> None:
    await session.run("UPDATE invitations SET answered = 1 WHERE id = ?", invitation)
