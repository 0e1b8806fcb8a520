"""Making checked copies of a database that may be in use, and keeping the latest few."""

import os
import re
import shutil
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryFile

from storage.errors import StorageError, as_storage_error
from storage.integrity import holds_anything, open_read_only, require_intact, sidecar_path, version_of
from storage.schema import MIGRATIONS

STAMP = "%Y-%m-%d-%H%M%S"
UNFINISHED = ".unfinished"
PAGES_AT_A_TIME = 512
SPARE_ROOM = 64 * 1024 * 1024
"""Left free on the disk, so that a backup is never why a move cannot be saved."""


def stamp(moment: float) -> str:
    """Format a Unix time for a file's name."""
    return datetime.fromtimestamp(moment, UTC).strftime(STAMP)


def copy(
    source: Path, target: Path, migrations: Sequence[str] = MIGRATIONS, give_up: Callable[[], bool] = lambda: False
) -> None:
    """Copy a database, giving the target its name only once it is whole, checked and on the disk. It blocks."""
    with as_storage_error(source):
        if not holds_anything(source):
            raise _nothing_in(source)
        unguarded, changed_at = not sidecar_path(source, "-wal").exists(), source.stat().st_mtime_ns
        with open_read_only(source) as original:
            if not version_of(original, source, migrations):
                raise _nothing_in(source)
            draft = target.with_name(target.name + UNFINISHED)
            try:
                _write(original, draft, give_up)
                if unguarded and source.stat().st_mtime_ns != changed_at:
                    raise StorageError(f"{source} was opened while it was being copied. Try again.")
                with open_read_only(draft) as made:
                    made.set_progress_handler(give_up, 100_000)
                    require_intact(made, source)
                draft.replace(target)
                sync_folder(target.parent)
            except (OSError, sqlite3.OperationalError) as error:
                cause = getattr(error, "strerror", None) or error
                raise StorageError(
                    f"Cannot write {target}: {cause}. Use a folder that exists, has free space and can be written to."
                ) from error
            finally:
                with suppress(OSError):
                    draft.unlink()


def _nothing_in(path: Path) -> StorageError:
    return StorageError(f"There is no Turnpost database at {path}. Check the name, and the folder that you are in.")


def _require_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + SPARE_ROOM:
        raise OSError(f"it needs {(size + SPARE_ROOM) // 1024**2:,} MB free")


def _write(original: sqlite3.Connection, draft: Path, give_up: Callable[[], bool]) -> None:
    draft.unlink(missing_ok=True)
    [(size,)] = original.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    _require_room(draft.parent, size)
    draft.touch(0o600, exist_ok=False)
    with draft.open("r+b") as file, closing(sqlite3.connect(draft, isolation_level=None)) as made:

        def flush(*_: int) -> None:
            # A little at a time: a move's own sync can have to wait for whatever else is owed to the disk.
            os.fsync(file.fileno())
            if give_up():
                raise OSError("Turnpost is stopping")

        made.execute("PRAGMA journal_mode = OFF")
        original.backup(made, pages=PAGES_AT_A_TIME, progress=flush)


def sync_folder(folder: Path) -> None:
    """Flush a folder to the disk, so that a new name in it survives a power cut."""
    with suppress(OSError):  # not every system can
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def copy_before_upgrade(database: Path, version: int, migrations: Sequence[str]) -> Path:
    """Back up before a migration. The name goes by version, so a failing upgrade cannot fill the disk."""
    target = database.with_name(f"{database.stem}-before-upgrade-{version + 1}.db")
    copy(database, target, migrations)
    return target


@dataclass(frozen=True)
class BackupFolder:
    """One database's scheduled backups. It touches no file that it would not itself have named."""

    database: Path
    folder: Path

    def _named(self, folder: Path, rest: str) -> dict[Path, re.Match[str]]:
        pattern = re.compile(f"{re.escape(self.database.stem)}-{rest}")
        with suppress(OSError):  # adding one will say what is wrong, and it must not keep the bot from starting
            return {path: found for path in folder.iterdir() if (found := pattern.fullmatch(path.name))}
        return {}

    def backups(self) -> list[tuple[float, Path]]:
        """Return each backup's time and path, oldest first."""
        dated = []
        for path, found in self._named(self.folder, r"([\d-]{17})\.db").items():
            with suppress(ValueError):
                dated.append((datetime.strptime(found[1], STAMP).replace(tzinfo=UTC).timestamp(), path))
        return sorted(dated)

    def add(self, now: float, keep: int, give_up: Callable[[], bool] = lambda: False) -> Path:
        """Make a backup and then, only if it is sound, delete all but the latest `keep`."""
        target = self.folder / f"{self.database.stem}-{stamp(now)}.db"
        try:
            self.folder.mkdir(0o700, exist_ok=True)  # not its parents, which may be a disk that is not mounted
            for left_by_a_crash in self._named(self.folder, rf"[\d-]{{17}}\.db{re.escape(UNFINISHED)}"):
                left_by_a_crash.unlink()
            copy(self.database, target, give_up=give_up)
            self._rotate(now, keep)
        except OSError as error:
            raise self._unusable(error) from None
        return target

    def check(self) -> str:
        """Describe the backups in a sentence. Raises StorageError if no more could be added."""
        try:
            TemporaryFile(dir=(nearest := self.folder if self.folder.exists() else self.folder.parent)).close()
            _require_room(nearest, self.database.stat().st_size if self.database.exists() else 0)
        except OSError as error:
            raise self._unusable(error) from None
        if backups := self.backups():
            return f"The latest of {len(backups)} is {backups[-1][1]}."
        return f"There are none yet. The bot makes the first in {self.folder} a minute after it starts."

    def _unusable(self, error: OSError) -> StorageError:
        return StorageError(
            f"Cannot keep backups in {self.folder}: {error.strerror or error}. Set backup_folder to a folder that "
            "exists, has free space and can be written to."
        )

    def _rotate(self, now: float, keep: int) -> None:
        # Any that a wrong clock dated in the future go first, or they would crowd out the real ones.
        backups = sorted(self.backups(), key=lambda backup: (backup[0] <= now, backup[0]))
        for _, path in backups[:-keep]:
            path.unlink()
        if len(backups) >= keep:
            oldest_kept = min(made for made, _ in backups[-keep:])
            for path in self._named(self.database.parent, r"before-upgrade-\d+\.db"):
                if path.stat().st_mtime < oldest_kept:
                    path.unlink()

    def require_not_orphaned(self) -> None:
        """Refuse a missing database that has backups: starting afresh would in time rotate them away."""
        if not holds_anything(self.database) and (backups := self.backups()):
            raise StorageError(
                f"{self.database} is missing or empty, but it has backups. Put the latest back with turnpost restore "
                f"{backups[-1][1]} or, to start afresh, move them out of {self.folder}."
            )
