"""The database file: opening it safely, and one transaction at a time."""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

import sqlite_utils

from referee.store.migrations import migrations

FILE_NAME = "referee.db"
# "UNOR", which marks the file as ours.
_APPLICATION_ID = 0x554E4F52
# How long a save waits for another program's lock, and how often it tries meanwhile.
_BUSY_SECONDS = 2
_RETRY_SECONDS = 0.005
_UNTOUCHED = "It was left untouched."
_CANNOT_WRITE = {
    sqlite3.SQLITE_FULL: "full",
    sqlite3.SQLITE_IOERR: "full",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_BUSY: "busy",
}


class UnusableDatabase(Exception):
    """The file cannot be opened as it is. The message is one line for whoever runs the server."""


class CannotWrite(Exception):
    """Nothing was saved, because the disk is `full`, `read-only` or `busy`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True)
class Findings:
    """What a database file turned out to hold."""

    # Or not ours at all. Nothing else is known then.
    is_damaged: bool = False
    # From a later release than this one.
    is_newer: bool = False
    # Migrations that it has had, and that it still needs.
    applied: int = 0
    pending: int = 0
    tables: int = 0


class Database:
    """One connection behind one lock, which serves threads and greenlets alike."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.lock = threading.RLock()
        # Waiting on this lets go of the lock, so that others can read.
        self._turn = threading.Condition(self.lock)
        self._waiting_saves = 0
        self._after_commit: list[Callable[[], None]] = []
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self.db = _open(self.path)
        except (OSError, sqlite3.Error) as error:
            raise UnusableDatabase(
                f"Cannot write to the data folder {folder} ({error}). "
                "Check that it is not read-only or full, or choose another with --data."
            ) from error

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self.lock:
            return self.db.execute(sql, parameters).fetchall()

    @contextmanager
    def writing(self, wait: bool = True) -> Iterator[sqlite_utils.Database]:
        """A transaction, or part of the one already open. Nothing inside it may wait or yield.

        While another program holds the database, it waits to begin, and other requests run.
        A write that a page can do without passes `wait=False`, and gets `CannotWrite` at once.
        """
        with self.lock:
            if self.db.conn.in_transaction:
                yield self.db
                return
            try:
                self._begin(_BUSY_SECONDS if wait else 0)
                yield self.db
                self.db.commit()
            except BaseException as error:
                self.db.rollback()
                self._after_commit.clear()
                if cause := _cause(error):
                    # A disk that was remounted read-only fails a write just as a full one does.
                    is_writable = os.access(self.path, os.W_OK)
                    raise CannotWrite(cause if is_writable else "read-only") from error
                raise
            actions, self._after_commit = self._after_commit, []
            for action in actions:
                action()

    def wait_for_earlier_saves(self) -> None:
        """For a request that will save, before it reads what it will decide by.

        A save that waits has read already. If a later one went past it, both would act on the same
        state: two taps on Rematch would deal two games.
        """
        with self._turn:
            if not self._turn.wait_for(lambda: not self._waiting_saves, _BUSY_SECONDS):
                raise CannotWrite("busy")

    def after_commit(self, action: Callable[[], None]) -> None:
        """Run this once the open transaction is safely on disk, and not at all if it fails."""
        self._after_commit.append(action)

    def empty_log(self) -> None:
        """The write-ahead log holds old pages, with whatever has since been deleted from them."""
        with suppress(sqlite3.OperationalError):
            self.rows("pragma wal_checkpoint(truncate)")

    def close(self) -> None:
        with self.lock:
            self.db.close()

    def _begin(self, patience: float) -> None:
        deadline = time.monotonic() + patience
        self._waiting_saves += 1
        try:
            while True:
                try:
                    # A deferred transaction that reads, then writes, fails if another wrote first.
                    self.db.execute("begin immediate")
                    return
                except sqlite3.OperationalError as error:
                    if _cause(error) != "busy" or time.monotonic() >= deadline:
                        raise
                self._turn.wait(_RETRY_SECONDS)
        finally:
            self._waiting_saves -= 1
            self._turn.notify_all()


def back_up(source: Path, target: Path) -> None:
    """Write a consistent copy of a database, which may be in use, as one self-contained file."""
    _clear_unfinished(target)
    unfinished = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        unfinished.touch(mode=0o600)
        with closing(read_only(source)) as live:
            # Unlike a copy of the pages, this leaves out what was deleted.
            live.execute("vacuum into ?", [str(unfinished)])
        with unfinished.open("r+b") as written:
            os.fsync(written.fileno())
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _clear_unfinished(target: Path) -> None:
    """Remove what backups to this folder left when they were killed."""
    ours = re.compile(rf"({re.escape(target.name)}|.*\.db(\.new)?)\.\d+\.part")
    for path in target.parent.glob("*.part"):
        if ours.fullmatch(path.name) and not is_open_elsewhere(path):
            for ending in ("", "-journal", "-wal", "-shm"):
                path.with_name(path.name + ending).unlink(missing_ok=True)


def examine(path: Path) -> Findings:
    """Read a database file through, without changing it."""
    if not _has_content(path):
        return Findings(is_damaged=True)
    try:
        with closing(read_only(path)) as connection:
            db = sqlite_utils.Database(connection, execute_plugins=False)
            ours = db.execute("pragma application_id").fetchone()[0] == _APPLICATION_ID
            if not ours or db.execute("pragma quick_check(1)").fetchone()[0] != "ok":
                return Findings(is_damaged=True)
            applied, pending = len(migrations.applied(db)), len(migrations.pending(db))
            tables = db.table("tables").count if db.table("tables").exists() else 0
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if _cause(error):
            raise
        return Findings(is_damaged=True)
    with closing(sqlite_utils.Database(memory=True, execute_plugins=False)) as empty:
        known = len(migrations.pending(empty))
    is_newer = applied > known - pending
    return Findings(is_newer=is_newer, applied=applied, pending=pending, tables=tables)


def is_open_elsewhere(path: Path) -> bool:
    """Whether a server, or any other program, has this database open.

    Every connection to a database with a write-ahead log holds a shared lock on it until it closes
    or its process dies, on Windows too. Asking may fold a leftover log into the file.
    """
    if not _has_content(path):
        return False
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        try:
            connection.execute("pragma locking_mode = exclusive")
            connection.execute("begin exclusive")
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            # The lock comes before the first read, so a file found damaged was free.
            return _cause(error) == "busy"
    return False


def _open(path: Path) -> sqlite_utils.Database:
    if _has_content(path):
        _inspect(path)
    elif _has_content(path.with_name(f"{path.name}-wal")):
        # SQLite would start afresh and delete this log, which may be all that is left.
        raise _damaged(path)
    else:
        # The file holds every table's links.
        path.touch(mode=0o600)
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, check_same_thread=False)
    db = sqlite_utils.Database(connection, execute_plugins=False)
    try:
        if not db.table_names():
            db.execute(f"pragma application_id = {_APPLICATION_ID}")
        db.enable_wal()
        db.execute("pragma synchronous = full")
        # On macOS a plain sync stops at the drive's cache.
        db.execute("pragma fullfsync = on")
        # Not every build of SQLite overwrites what is deleted.
        db.execute("pragma secure_delete = on")
        migrations.apply(db)
    except sqlite3.Error as error:
        db.close()
        if _cause(error):
            raise
        raise UnusableDatabase(
            f"{path} could not be upgraded ({error}). No game is lost."
        ) from error
    db.execute("pragma foreign_keys = on")
    # SQLite's own wait would stop every greenlet, so from here on `writing` does the waiting.
    db.execute("pragma busy_timeout = 0")
    return db


def _inspect(path: Path) -> None:
    """Refuse a file that is not safe to use, without changing it. Back it up before migrating."""
    found = examine(path)
    if found.is_damaged:
        raise _damaged(path)
    if found.is_newer:
        raise UnusableDatabase(
            f"{path} is from a newer release of UNO Referee. {_UNTOUCHED} Upgrade to open it."
        )
    if found.applied and found.pending:
        back_up(path, path.with_name(f"{path.stem}-before-migration-{found.applied + 1}.db"))


def _damaged(path: Path) -> UnusableDatabase:
    return UnusableDatabase(
        f"{path} is damaged or is not a UNO Referee database. {_UNTOUCHED} Restore a backup."
    )


def _cause(error: BaseException) -> str | None:
    """Why the disk refused, or None if this is another kind of error."""
    return _CANNOT_WRITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file_uri(path.resolve())}?mode=ro", uri=True)


def file_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so a Windows network drive's goes in the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())
