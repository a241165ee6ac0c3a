"""The server's clock for daily copies."""

import contextlib
import sqlite3
from datetime import date
from functools import partial
from pathlib import Path

import click
import gevent

from referee.store.daily_copies import FOLDER_NAME, keep_daily_copy
from referee.store.database import UnusableDatabase
from referee.web.core.server import in_real_thread

_LOOK_EVERY_SECONDS = 60 * 60


def copy_daily(data: Path) -> None:
    """Runs until it is killed: at the start, and in the first hour of each new day."""
    done_for = None
    while True:
        if (today := date.today()) != done_for:
            try:
                if in_real_thread(partial(keep_daily_copy, data, today)):
                    done_for = today
            except (OSError, sqlite3.Error, UnusableDatabase) as error:
                line = f"No daily copy in {data / FOLDER_NAME}: {error}. Trying again in an hour."
                # The log may be on the disk that has filled up.
                with contextlib.suppress(OSError):
                    click.echo(line, err=True)
        gevent.sleep(_LOOK_EVERY_SECONDS)
