"""Putting a backup in the database's place, and keeping what was there."""

import os
import shutil
import sqlite3
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from referee.store.database import FILE_NAME, back_up, examine, is_open_elsewhere
from referee.store.revoked import carry_over

# SQLite would apply a leftover log or journal to whatever file has the database's name.
_ENDINGS = ("", "-wal", "-journal", "-shm")


class CannotRestore(Exception):
    """Nothing was changed. The message is one line for whoever runs the server."""


@dataclass(frozen=True)
class Restored:
    tables: int
    # Where the database that it replaced now is, if there was one.
    kept: Path | None


def restore_backup(backup: Path, data: Path) -> Restored:
    """An older release's backup is left as it is, so that the older release can open it too."""
    found = examine(backup)
    if found.is_damaged or not found.applied:
        raise CannotRestore(
            f"{backup} is damaged or is not a UNO Referee backup. (A table's export is opened with"
            " Import, on the home page.)"
        )
    if found.is_newer:
        raise CannotRestore(f"{backup} is from a newer release of UNO Referee. Upgrade first.")

    data.mkdir(parents=True, exist_ok=True, mode=0o700)
    live, incoming, kept = data / FILE_NAME, data / f"{FILE_NAME}.incoming", _unused_name(data)
    try:
        back_up(backup, incoming)
        _give_to_folders_owner(incoming)
        # Before asking who has it open, which may alter a damaged file.
        if _keep(live, kept):
            carry_over(kept, incoming)
        if is_open_elsewhere(live):
            raise CannotRestore(f"The server, or another program, is using {live}. Stop it first.")
    except BaseException:
        for path in (incoming, *_files_of(kept)):
            path.unlink(missing_ok=True)
        raise
    for leftover in _files_of(live)[1:]:
        leftover.unlink(missing_ok=True)
    incoming.replace(live)
    return Restored(found.tables, next(filter(Path.exists, _files_of(kept)), None))


def _keep(live: Path, kept: Path) -> bool:
    """As one file that can be restored in turn; or, giving False, byte for byte."""
    try:
        is_sound = bool(examine(live).applied)
    except sqlite3.Error:
        is_sound = False
    if is_sound:
        back_up(live, kept)
        return True
    for source, target in zip(_files_of(live)[:-1], _files_of(kept), strict=False):
        if source.exists() and source.stat().st_size:
            shutil.copy(source, target)
    return False


def _unused_name(data: Path) -> Path:
    names = (data / f"referee-before-restore-{number}.db" for number in count(1))
    return next(name for name in names if not any(map(Path.exists, _files_of(name))))


def _files_of(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in _ENDINGS]


def _give_to_folders_owner(path: Path) -> None:
    """After `sudo referee restore`, a server that is not root must still be able to open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        os.chown(path, folder.st_uid, folder.st_gid)
