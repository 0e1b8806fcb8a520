"""Who has stopped their mail or erased their data. These must outlive the restoring of an older backup."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from storage import mailboxes, people
from storage.database import Session, StorageError, dump_json
from storage.integrity import holds_anything, open_read_only

VERSION = 1
STOPPED = "SELECT address FROM mailboxes WHERE stopped"
ERASED = "SELECT id, digest FROM erasures"


@dataclass(frozen=True)
class OptOuts:
    """The addresses that want no mail, and the digest of each erased account or address, by its erasure's id."""

    stopped: frozenset[str] = field(default=frozenset(), repr=False)
    erased: dict[str, str] = field(default_factory=dict)

    def __or__(self, other: "OptOuts") -> "OptOuts":
        return OptOuts(self.stopped | other.stopped, self.erased | other.erased)


def digest(identity: str) -> str:
    """Return what stands for an account or address where the thing itself must not be kept."""
    return hashlib.sha256(identity.encode()).hexdigest()


async def record_erasure(session: Session, person: int) -> None:
    """Record digests of a person's accounts and addresses. Call it before those are deleted."""
    accounts = await people.accounts(session, person)
    addresses = [mailbox.address for mailbox in await mailboxes.of_person(session, person)]
    # A mailbox's account is only its row's number, which another database may give to somebody else.
    identities = [*addresses, *(account for account in accounts if not account.startswith(mailboxes.MAIL))]
    await session.run_each(
        "INSERT INTO erasures VALUES (lower(hex(randomblob(8))), ?)", [(digest(one),) for one in identities]
    )


async def load(session: Session) -> OptOuts:
    stopped = frozenset(address for (address,) in await session.rows(STOPPED))
    return OptOuts(stopped, dict(await session.rows(ERASED)))


async def replace_erasures(session: Session, erased: dict[str, str]) -> None:
    await session.run("DELETE FROM erasures")
    await session.run_each("INSERT INTO erasures VALUES (?, ?)", list(erased.items()))


async def accounts_matching(session: Session, digests: Iterable[str]) -> list[str]:
    """Return the stored accounts that have one of these digests, or whose address has."""
    wanted = set(digests)
    known = await session.rows(
        f"SELECT account, account FROM accounts UNION ALL SELECT '{mailboxes.MAIL}' || id, address FROM mailboxes"
    )
    return [account for account, identity in known if digest(identity) in wanted]


def in_database(path: Path) -> OptOuts | None:
    """Read from a database of any version, without changing it. None if it is missing or too damaged."""
    if not holds_anything(path):  # opening an empty one would throw its write-ahead file away
        return None
    try:
        with open_read_only(path) as connection:
            stopped = frozenset(address for (address,) in connection.execute(STOPPED))
            has_erasures = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'erasures'").fetchone()
            return OptOuts(stopped, dict(connection.execute(ERASED) if has_erasures else ()))
    except (sqlite3.Error, OSError, StorageError):
        return None


def file_for(database: Path, folder: Path) -> Path:
    """Return the path of the copy of a database's opt-outs, in a folder of its backups."""
    return folder / f"{database.stem}-opt-outs.json"


def in_file(path: Path) -> OptOuts | None:
    """Read opt-outs from a file, or return None if it is missing or damaged."""
    try:
        stored = json.loads(path.read_bytes())
        return OptOuts(frozenset(stored["stopped"]), dict(stored["erased"]))
    except (OSError, ValueError, KeyError, TypeError):
        return None


def write_file(path: Path, opt_outs: OptOuts) -> None:
    """Replace the file of opt-outs in one step, readable by its owner alone."""
    draft = path.with_suffix(".new")
    draft.touch(0o600)
    content = {"version": VERSION, "stopped": sorted(opt_outs.stopped), "erased": opt_outs.erased}
    draft.write_text(dump_json(content), encoding="utf-8")
    draft.replace(path)
