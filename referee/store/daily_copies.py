"""A copy of the database for each day on which it had changed."""

import errno
import filecmp
import os
import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path

from referee.store.database import FILE_NAME, UnusableDatabase, back_up, examine, read_only

FOLDER_NAME = "backups"
COPIES_KEPT = 14
# Any other file in the folder is someone's own, and is left alone.
_DAILY = re.compile(r"referee-\d{4}-\d\d-\d\d(-earlier-\d+)?\.db")


def keep_daily_copy(data: Path, day: date) -> bool:
    """Make or refresh this day's copy, unless it would equal the last. False if there is no table.

    It reads through a connection of its own, so it can run in a thread while play goes on.
    """
    source, folder = data / FILE_NAME, data / FOLDER_NAME
    found = examine(source)
    if found.is_damaged:
        # Two weeks of damaged copies would push out every good one.
        raise UnusableDatabase(f"{source} is damaged. Restore a backup")
    if not found.tables:
        return False
    folder.mkdir(exist_ok=True, mode=0o700)
    _require_room(source)
    target, fresh = folder / f"referee-{day}.db", folder / "referee.db.new"
    back_up(source, fresh)
    if any(filecmp.cmp(last, fresh, shallow=False) for last in _copies(folder)[-1:]):
        fresh.unlink()
        return True
    if target.exists() and _tables_in(target) - _tables_in(fresh):
        # Whoever deleted a table by mistake stops the server to restore it, perhaps from this.
        names = (folder / f"referee-{day}-earlier-{number}.db" for number in count(1))
        target.replace(next(name for name in names if not name.exists()))
    fresh.replace(target)
    for old in _copies(folder)[:-COPIES_KEPT]:
        if old != target:
            old.unlink()
    return True


def _copies(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if _DAILY.fullmatch(path.name))


def _tables_in(copy: Path) -> set[str]:
    with suppress(sqlite3.DatabaseError), closing(read_only(copy)) as connection:
        return {table for (table,) in connection.execute("select id from tables")}
    return set()


def _require_room(source: Path) -> None:
    """A copy must never take the last of the space, which the next save needs."""
    size = sum(path.stat().st_size for path in source.parent.glob(f"{source.name}*"))
    if shutil.disk_usage(source.parent / FOLDER_NAME).free < 2 * size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
