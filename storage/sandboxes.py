"""Each person's private copies of games, on which they play for everybody."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from storage.database import Session, dump_json
from storage.delta import Delta

COLUMNS = "game, base, real_head, so_far, position, moves, undos, wealth"


class SandboxMove(NamedTuple):
    """A move that was made in a sandbox, with the `turn`, `actor` and `occasion` of the decision that was open."""

    seat: int
    words: str
    turn: int
    actor: str
    occasion: str


class Undo(NamedTuple):
    """What takes back one tap or typed line: how many moves there were before it, and the delta to that position."""

    moves: int
    reverse_delta: Delta


@dataclass(frozen=True)
class StoredSandbox:
    """A sandbox's position, and how it got there."""

    game: int
    base: int
    """The log entry after which it was copied."""
    real_head: int
    """The real game's last standing entry at that time."""
    so_far: str
    """A half-made move, whose menu was the last thing shown."""
    position: Any = field(repr=False)
    moves: tuple[SandboxMove, ...]
    undos: tuple[Undo, ...] = field(repr=False)
    wealth: tuple[int, ...]
    """Each seat's, as the sandbox began."""

    @property
    def documents(self) -> list[str]:
        """The parts that are stored as JSON."""
        return [dump_json(part) for part in (self.position, self.moves, self.undos, self.wealth)]


def _sandbox(game: int, base: int, real_head: int, so_far: str, *documents: str) -> StoredSandbox:
    position, moves, undos, wealth = map(json.loads, documents)
    moves, undos = tuple(SandboxMove(*one) for one in moves), tuple(Undo(*one) for one in undos)
    return StoredSandbox(game, base, real_head, so_far, position, moves, undos, tuple(wealth))


async def load(session: Session, person: int, game: int) -> StoredSandbox | None:
    row = await session.row(f"SELECT {COLUMNS} FROM sandboxes WHERE person = ? AND game = ?", person, game)
    return _sandbox(*row) if row else None


async def of_person(session: Session, person: int) -> list[StoredSandbox]:
    rows = await session.rows(f"SELECT {COLUMNS} FROM sandboxes WHERE person = ? ORDER BY game", person)
    return [_sandbox(*row) for row in rows]


async def save(session: Session, person: int, sandbox: StoredSandbox, now: int) -> None:
    """Store a sandbox in place of the person's last one for that game."""
    await session.run(
        f"INSERT OR REPLACE INTO sandboxes (person, used_at, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(person, now, sandbox.game, sandbox.base, sandbox.real_head, sandbox.so_far, *sandbox.documents),
    )


async def games_by_use(session: Session, person: int) -> list[int]:
    """Return the games in which a person has a sandbox, the last used first."""
    return await session.every(int, "SELECT game FROM sandboxes WHERE person = ? ORDER BY rowid DESC", person)


async def remove(session: Session, person: int, game: int) -> None:
    await session.run("DELETE FROM sandboxes WHERE person = ? AND game = ?", person, game)


async def remove_unused(session: Session, since: int) -> None:
    await session.run("DELETE FROM sandboxes WHERE used_at < ?", since)
