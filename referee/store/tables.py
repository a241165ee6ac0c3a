"""Tables: opening one, dealing its next game, and deleting it."""

import hashlib
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from referee.game.events import Started
from referee.game.names import MAX_NAME_LENGTH
from referee.game.summary import summarize
from referee.rules.agreement import Agreement
from referee.rules.refusal import Refusal
from referee.store.codec import encode
from referee.store.database import CannotWrite, Database
from referee.store.games import GameId, Games
from referee.store.links import new_tokens
from referee.store.long_work import paced
from referee.store.phones import Phones, Role
from referee.store.summaries import Summaries

# In one transaction, of a table that comes or goes as a whole.
GAMES_AT_ONCE = 20


def fingerprint(agreement: Agreement) -> str:
    """Equal for equal agreements, so that accepting one carries over to a rematch."""
    return hashlib.sha256(encode(agreement).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Label:
    """What tells a table from a phone's others, besides its players."""

    name: str
    # When it was made from a file, if it was.
    imported: int | None


class Tables:
    def __init__(
        self, database: Database, games: Games, phones: Phones, summaries: Summaries
    ) -> None:
        self._database = database
        self._games = games
        self._phones = phones
        self._summaries = summaries

    def create(self, name: str) -> str:
        """An empty table that nobody can reach until it is handed over."""
        table = secrets.token_hex(10)
        with self._database.writing() as db:
            row = {"id": table, "created": int(time.time()), "is_whole": False, **new_tokens()}
            db.table("tables").insert(row)
            self.rename(table, name)
        return table

    def hand_over(self, table: str, host_cookie_hash: str, **marks: object) -> None:
        with self._database.writing() as db:
            db.table("tables").update(table, {"is_whole": True, **marks})
            self._phones.admit(host_cookie_hash, table, Role.HOST)

    def bring_in(
        self, name: str, host_cookie_hash: str, receipt: str, fill: Callable[[str], None]
    ) -> str:
        """A table that `fill` gives its games: whole, or not at all. One receipt makes one."""
        table = self.create(name)
        try:
            fill(table)
            with self._database.writing():
                # The same form may have come again, and been quicker.
                if not (made := self.imported_with(receipt)):
                    marks = {"imported": int(time.time()), "import_receipt": receipt}
                    self.hand_over(table, host_cookie_hash, **marks)
                    return table
        except Exception:
            self.clear_away(table)
            raise
        self.clear_away(table)
        return made

    def open(self, host_cookie_hash: str, started: Started, key: str = "", name: str = "") -> str:
        """A new table with its first game. The same form sent twice makes one table."""
        with self._database.writing() as db:
            for table in self._phones.tables_of(host_cookie_hash, most=1):
                if self._just_dealt(table, started, key):
                    return table
            table = self.create(name)
            self.hand_over(table, host_cookie_hash)
            self._games.start(table, started, key=key)
            # The button said "Agree and deal".
            db.execute(
                "update phones set agreed = ? where table_id = ?",
                [fingerprint(started.agreement), table],
            )
        return table

    def deal(
        self, table: str, started: Started, by: str, key: str = "", name: str = "", at: int = 0
    ) -> None:
        """Start the table's next game. A `name` renames the table."""
        with self._database.writing():
            if self._just_dealt(table, started, key):
                return
            if name:
                self.rename(table, name)
            last = self._games.latest(table)
            before = self._games.load(last)
            after = self._games.start(table, started, by, key, at)
            self._phones.reseat(table, before.game, after.game)
            # Made now, so that the records never have years of games to catch up on.
            self._summaries.keep(last, before.version, summarize(before))

    def _just_dealt(self, table: str, started: Started, key: str) -> bool:
        sent = self._games.load(self._games.latest(table)).sent_with(key)
        if not (sent and isinstance(sent.event, Started)):
            return False
        # Colors follow the latest game, which by now is this one.
        return replace(sent.event, colors=started.colors) == started

    def label(self, table: str) -> Label:
        [row] = self._database.rows("select name, imported from tables where id = ?", [table])
        return Label(*row)

    def rename(self, table: str, name: str) -> None:
        if len(name) > MAX_NAME_LENGTH:
            raise Refusal("text-too-long", "name", most=MAX_NAME_LENGTH)
        with self._database.writing() as db:
            db.table("tables").update(table, {"name": name})

    def season_start(self, table: str) -> str:
        """A day, or "" if the table has named none."""
        sql = "select season_start from tables where id = ?"
        return str(self._database.rows(sql, [table])[0][0])

    def start_season(self, table: str, day: str) -> None:
        with self._database.writing() as db:
            db.table("tables").update(table, {"season_start": day})

    def imported_with(self, receipt: str) -> str | None:
        sql = "select id from tables where import_receipt = ? and import_receipt != ''"
        return next((table for (table,) in self._database.rows(sql, [receipt])), None)

    def all_agreed(self, table: str) -> str:
        """The fingerprint of the last agreement that one phone accepted for everyone."""
        return str(self._database.rows("select all_agreed from tables where id = ?", [table])[0][0])

    def agree_for_all(self, table: str, fingerprint: str) -> None:
        with self._database.writing() as db:
            db.table("tables").update(table, {"all_agreed": fingerprint})

    def recent(self) -> list[str]:
        """Every table, the one most lately played at first. Only for whoever runs the server."""
        rows = self._database.rows(
            "select table_id from games join tables on id = table_id where is_whole"
            " group by table_id order by max(updated) desc, tables.rowid desc"
        )
        return [table for (table,) in rows]

    def delete(self, table: str) -> None:
        """It is out of everyone's reach at once. Years of games then go a few at a time."""
        with self._database.writing() as db:
            db.table("tables").update(
                table, {"is_whole": False, "import_receipt": "", **new_tokens()}
            )
            self._phones.remember_deleting(table)
            for part in ("phones", "codes"):
                db.execute(f"delete from {part} where table_id = ?", [table])
        self.clear_away(table)

    def sweep(self) -> None:
        """At the start: what a stopped server left half imported or half deleted."""
        for (table,) in self._database.rows("select id from tables where not is_whole"):
            self.clear_away(table)
        for row in self._database.rows("select table_id, id from imports where not is_whole"):
            self.clear_import(*row)

    def clear_import(self, table: str, made: int) -> None:
        with suppress(CannotWrite):
            sql = "select number from games where import_id = ?"
            self._delete_games(table, [number for (number,) in self._database.rows(sql, [made])])
            with self._database.writing() as db:
                db.execute("delete from imports where id = ?", [made])

    def _delete_games(self, table: str, numbers: Sequence[int]) -> None:
        for first in paced(range(0, len(numbers), GAMES_AT_ONCE)):
            with self._database.writing():
                for number in numbers[first : first + GAMES_AT_ONCE]:
                    self._games.delete(GameId(table, number))

    def clear_away(self, table: str) -> None:
        """What the disk will not let go of now is swept later."""
        with suppress(CannotWrite):
            sql = "select number from games where table_id = ?"
            self._delete_games(table, [number for (number,) in self._database.rows(sql, [table])])
            with self._database.writing() as db:
                db.execute("delete from tables where id = ?", [table])
            self._database.empty_log()
