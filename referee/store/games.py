"""Games in the database: reading a log, and adding to it."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from referee.game.checks import check, check_start
from referee.game.events import Entry, Event, Redone, Started, Undone
from referee.game.log import Log
from referee.game.past import Caption
from referee.store.codec import TYPE_NAMES, decode_event, encode
from referee.store.database import Database

# Replayed logs are kept until they hold this many entries between them.
_CACHED_ENTRIES = 20_000
# The condition for a row of `games` that is no part of an import still coming or going.
IS_SHOWN = "(import_id is null or import_id in (select id from imports where is_whole))"


class GameId(NamedTuple):
    table: str
    # Counts from 1 at each table. Games that are added to its past count down from -1.
    number: int


Row = tuple[int, int, str, str, str, str]


def as_row(entry: Entry) -> Row:
    kind = TYPE_NAMES[type(entry.event)]
    return entry.id, entry.at, entry.by, entry.key, kind, encode(entry.event)


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[GameId, Log] = LRUCache(_CACHED_ENTRIES, _weight)

    def latest(self, table: str) -> GameId:
        [(number,)] = self._database.rows(
            "select max(number) from games where table_id = ?", [table]
        )
        return GameId(table, number or 0)

    def has(self, game: GameId) -> bool:
        sql = f"select 1 from games where table_id = ? and number = ? and {IS_SHOWN}"
        return bool(self._database.rows(sql, game))

    def count(self, table: str) -> int:
        sql = f"select count(*) from games where table_id = ? and {IS_SHOWN}"
        return int(self._database.rows(sql, [table])[0][0])

    def captions(self, table: str) -> dict[int, Caption]:
        """Of every game: first those added to the past, as they came, then those from 1 up."""
        rows = self._database.rows(
            f"select number, day, note, marks from games where table_id = ? and {IS_SHOWN}"
            " order by number > 0, abs(number)",
            [table],
        )
        return {row[0]: _caption(*row[1:]) for row in rows}

    def caption(self, game: GameId) -> Caption:
        sql = "select day, note, marks from games where table_id = ? and number = ?"
        return next((_caption(*row) for row in self._database.rows(sql, game)), Caption())

    def set_caption(self, game: GameId, caption: Caption) -> None:
        with self._database.writing() as db:
            db.execute(
                "update games set day = ?, note = ?, marks = ? where table_id = ? and number = ?",
                [caption.day, caption.note, " ".join(caption.marks), *game],
            )

    def delete(self, game: GameId) -> None:
        with self._database.writing() as db:
            db.execute("delete from games where table_id = ? and number = ?", game)
            # Another game may get its number.
            self._cache.pop(game, None)

    def version(self, game: GameId) -> int:
        """The id of the game's newest entry."""
        rows = self._database.rows(
            "select version from games where table_id = ? and number = ?", game
        )
        if not rows:
            raise LookupError(game)
        return int(rows[0][0])

    def load(self, game: GameId, version: int | None = None) -> Log:
        """A game's log. A caller that has just read its version can pass it and save a query."""
        if version is None:
            version = self.version(game)
        with self._database.lock:
            log = self._cache.get(game)
        if log is None or log.version != version:
            log = Log.of(self.entries(game))
            self._remember(game, log)
        return log

    def entries(self, game: GameId) -> list[Entry]:
        rows = self._database.rows(
            "select id, type, data, at, by, key from events"
            " where table_id = ? and game = ? order by id",
            game,
        )
        return [Entry(id, decode_event(type, data), *rest) for id, type, data, *rest in rows]

    def start(self, table: str, started: Started, by: str = "", key: str = "", at: int = 0) -> Log:
        check_start(started)
        entry = Entry(1, started, at or int(time.time()), by, key)
        with self._database.writing():
            self.insert(GameId(table, self.latest(table).number + 1), [entry])
        return Log.begin(entry)

    def record(self, game: GameId, event: Event, by: str = "", key: str = "") -> Entry:
        """Check an event and add it. The same event with the same key is added only once."""
        with self._database.writing():
            log = self.load(game)
            if repeated := _repeated(log, event, key):
                return repeated
            check(log, event)
            return self.add(game, log, event, by, key).entries[-1]

    def add(self, game: GameId, log: Log, event: Event, by: str, key: str = "", at: int = 0) -> Log:
        """Append an event that has been checked against this log, in the caller's transaction."""
        extended = log.extended(Entry(log.version + 1, event, at or int(time.time()), by, key))
        self.insert(game, extended.entries[-1:])
        self._database.after_commit(lambda: self._remember(game, extended))
        return extended

    def insert(self, game: GameId, entries: Sequence[Entry]) -> None:
        """Append entries that have been checked."""
        self.insert_rows(game, list(map(as_row, entries)))

    def insert_rows(self, game: GameId, rows: Sequence[Row]) -> None:
        with self._database.writing() as db:
            db.execute(
                "insert into games (table_id, number, version, updated) values (?, ?, ?, ?)"
                " on conflict (table_id, number)"
                " do update set version = excluded.version,"
                " updated = max(updated, excluded.updated)",
                [*game, *rows[-1][:2]],
            )
            sql = "insert into events values (?, ?, ?, ?, ?, ?, ?, ?)"
            db.conn.executemany(sql, ((*game, *row) for row in rows))

    def _remember(self, game: GameId, log: Log) -> None:
        with self._database.lock:
            self._cache[game] = log


def _weight(log: Log) -> int:
    return log.version + len(log.game.past.rounds if log.game.past else ())


def _caption(day: str | None, note: str, marks: str) -> Caption:
    return Caption(day, note, tuple(marks.split()))


def _repeated(log: Log, event: Event, key: str) -> Entry | None:
    """The entry that already says this, if the sender is only repeating themselves."""
    sent = log.sent_with(key)
    if isinstance(event, Undone | Redone):
        return next((e for e in (sent, log.entries[-1]) if e and e.event == event), None)
    return sent if sent and sent.event == event and sent in log.in_force else None
