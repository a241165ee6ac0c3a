"""The phones at each table. A phone is known only by a hash of its cookie."""

import hashlib
import time
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from referee.game.names import name_key
from referee.game.state import Game
from referee.rules.refusal import Refusal
from referee.store.database import Database
from referee.store.games import GameId

MAX_PHONES = 100
_COLUMNS = "p.id, p.role, p.joined, p.arrived, p.player, p.name, p.agreed, p.chose_to_watch"


class Role(StrEnum):
    WATCHER = "watcher"
    PLAYER = "player"
    HOST = "host"

    def covers(self, other: "Role") -> bool:
        return _ROLES.index(self) >= _ROLES.index(other)


_ROLES = tuple(Role)


@dataclass(frozen=True)
class Phone:
    id: int
    role: Role
    joined: int
    # False until it comes back with its cookie, which a chat app's link preview never does.
    arrived: bool
    # Its seat in the table's latest game.
    player: int | None
    # Whose it is, remembered through games that they miss.
    name: str
    # The fingerprint of the last agreement that it accepted.
    agreed: str
    # It is a watcher by its own choice, and may take a seat again.
    chose_to_watch: bool = False

    def owner(self, game: Game) -> str:
        return game.names.get(self.player or 0, self.name)


@dataclass(frozen=True)
class Place:
    """A phone's place at a table, and where that table has got to."""

    phone: Phone
    game: GameId
    version: int


class Phones:
    def __init__(self, database: Database) -> None:
        self._database = database

    def place(self, cookie_hash: str, table: str) -> Place | None:
        rows = self._database.rows(
            f"select {_COLUMNS}, g.number, g.version from phones p"
            " join games g on g.table_id = p.table_id"
            " where p.cookie_hash = ? and p.table_id = ? order by g.number desc limit 1",
            [cookie_hash, table],
        )
        if not rows:
            return None
        *phone, number, version = rows[0]
        return Place(_phone(phone), GameId(table, number), version)

    def tables_of(self, cookie_hash: str, most: int) -> list[str]:
        """This phone's tables, the one most lately played at or joined first."""
        rows = self._database.rows(
            "select table_id from phones p where cookie_hash = ? order by max(joined, ("
            "  select updated from games where table_id = p.table_id order by number desc limit 1"
            ")) desc, id desc limit ?",
            [cookie_hash, most],
        )
        return [table for (table,) in rows]

    def at(self, table: str) -> list[Phone]:
        rows = self._database.rows(
            f"select {_COLUMNS} from phones p where table_id = ? and arrived order by id", [table]
        )
        return [_phone(row) for row in rows]

    def count(self, table: str) -> int:
        """How many phones can score."""
        sql = "select count(*) from phones where table_id = ? and arrived and role != 'watcher'"
        return int(self._database.rows(sql, [table])[0][0])

    def admit(self, cookie_hash: str, table: str, role: Role) -> bool:
        """Let a phone in or raise its role, and say whether either happened."""
        with self._database.writing() as db:
            if place := self.place(cookie_hash, table):
                if raised := not place.phone.role.covers(role):
                    self.update(table, place.phone.id, role=role)
                return raised
            if len(self.at(table)) >= MAX_PHONES and role is not Role.HOST:
                raise Refusal("too-many-phones", most=MAX_PHONES)
            db.execute(
                "delete from phones where id in (select id from phones"
                " where table_id = ? and not arrived order by id desc limit -1 offset ?)",
                [table, MAX_PHONES],
            )
            db.execute(
                "delete from removed_phones where (cookie_hash, table_id) = (?, ?)",
                [cookie_hash, table],
            )
            db.execute(
                "insert into phones (table_id, cookie_hash, role, joined, told)"
                " select ?, ?, ?, ?, coalesce(max(id), 0) from submissions",
                [table, cookie_hash, role, int(time.time())],
            )
        return True

    def update(self, table: str, phone_id: int, **changes: Any) -> None:
        columns = ", ".join(f"{column} = ?" for column in changes)
        with self._database.writing() as db:
            db.execute(
                f"update phones set {columns} where table_id = ? and id = ?",
                [*changes.values(), table, phone_id],
            )

    def remove(self, table: str, phone_id: int) -> None:
        with self._database.writing() as db:
            db.execute(
                "insert or ignore into removed_phones"
                " select cookie_hash, table_id from phones where table_id = ? and id = ?",
                [table, phone_id],
            )
            db.execute("delete from phones where table_id = ? and id = ?", [table, phone_id])
            self._check_has_host(table)

    def was_removed(self, cookie_hash: str, table: str) -> bool:
        sql = "select 1 from removed_phones where (cookie_hash, table_id) = (?, ?)"
        return bool(self._database.rows(sql, [cookie_hash, table]))

    def remember_deleting(self, table: str) -> None:
        with self._database.writing() as db:
            rows = db.execute("select cookie_hash from phones where table_id = ?", [table])
            marks = [[_mark(cookie_hash, table)] for (cookie_hash,) in rows]
            db.conn.executemany("insert or ignore into deleted_tables values (?)", marks)

    def was_at_deleted(self, cookie_hash: str, table: str) -> bool:
        """False once a restore has brought the table back."""
        sql = (
            "select 1 from deleted_tables where mark = ?"
            " and not exists (select 1 from tables where id = ? and is_whole)"
        )
        return bool(self._database.rows(sql, [_mark(cookie_hash, table), table]))

    def set_role(self, table: str, phone_id: int, role: Role) -> None:
        with self._database.writing():
            self.update(table, phone_id, role=role, chose_to_watch=False)
            self._check_has_host(table)

    def _check_has_host(self, table: str) -> None:
        if not any(phone.role is Role.HOST for phone in self.at(table)):
            raise Refusal("last-host")

    def reseat(self, table: str, before: Game, after: Game) -> None:
        """Give each phone its owner's seat in a new game."""
        seats = {name_key(player.name): player.id for player in after.players}
        for phone in self.at(table):
            name = phone.owner(before)
            self.update(table, phone.id, name=name, player=seats.get(name_key(name)))


def _phone(row: Any) -> Phone:
    phone_id, role, joined, arrived, player, name, agreed, watching = row
    return Phone(phone_id, Role(role), joined, bool(arrived), player, name, agreed, bool(watching))


def _mark(cookie_hash: str, table: str) -> str:
    """All that stays of a deleted table. It means nothing without the phone and the address."""
    return hashlib.sha256(f"{cookie_hash}/{table}".encode()).hexdigest()
