"""The other addresses that a player writes from, and those that they have yet to be asked about or to confirm."""

from dataclasses import dataclass, field

from storage import mailboxes
from storage.database import Session
from storage.mailboxes import Mailbox


@dataclass(frozen=True)
class OtherAddress:
    """An address, other than a mailbox's own, that its secret has come from."""

    id: int
    address: str = field(repr=False)
    game: int
    asked_at: int
    confirmed: bool


async def of_mailbox(session: Session, mailbox: int) -> list[OtherAddress]:
    sql = "SELECT id, address, game, asked_at, confirmed FROM mail_senders WHERE mailbox = ? ORDER BY id"
    return await session.every(OtherAddress, sql, mailbox)


async def owner_of(session: Session, address: str) -> Mailbox | None:
    """Return the mailbox that has confirmed this address. Getting mail there outranks writing from it."""
    if (mailbox := await mailboxes.at_address(session, address)) and mailbox.confirmed:
        return mailbox
    row = await session.row("SELECT mailbox FROM mail_senders WHERE address = ? AND confirmed", address)
    return await mailboxes.load(session, row[0]) if row else None


async def record_asked(session: Session, mailbox: int, address: str, game: int, now: int) -> int:
    """Record that the owner was asked about an address, and return its id, which is the same each time."""
    await session.run(
        "INSERT INTO mail_senders (mailbox, address, game, asked_at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET game = excluded.game, asked_at = excluded.asked_at",
        *(mailbox, address, game, now),
    )
    [(number,)] = await session.rows("SELECT id FROM mail_senders WHERE mailbox = ? AND address = ?", mailbox, address)
    return int(number)


async def confirm(session: Session, other: OtherAddress) -> None:
    await session.run("UPDATE mail_senders SET confirmed = 1 WHERE id = ?", other.id)


async def remove(session: Session, *others: OtherAddress) -> None:
    await session.run_each("DELETE FROM mail_senders WHERE id = ?", [(other.id,) for other in others])
