"""The server's clock for daily copies."""

import contextlib
import sqlite3
from datetime import date
from functools import partial
from pathlib import Path

import click
from gevent.event import Event

from referee.store.daily_copies import FOLDER_NAME, keep_daily_copy
from referee.store.database import UnusableDatabase
from referee.web.core.server import in_real_thread

_LOOK_EVERY_SECONDS = 60 * 60


def copy_daily(data: Path, stopped: Event) -> None:
    """At the start, in the first hour of each new day, and once the server has stopped."""
    done_for = None
    while not stopped.is_set():
        if (today := date.today()) != done_for and _copy(data, today):
            done_for = today
        stopped.wait(_LOOK_EVERY_SECONDS)
    _copy(data, date.today())


def _copy(data: Path, day: date) -> bool:
    try:
        return in_real_thread(partial(keep_daily_copy, data, day))
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        # The log may be on the disk that has filled up.
        with contextlib.suppress(OSError):
            click.echo(f"No daily copy in {data / FOLDER_NAME}: {error}.", err=True)
        return False
