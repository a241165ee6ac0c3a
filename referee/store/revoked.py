"""Carrying into a restored database the access that has been taken away since its backup."""

import sqlite3
from contextlib import closing
from pathlib import Path

from referee.store.database import file_uri


def carry_over(replaced: Path, restored: Path) -> None:
    """Either may be from an older release, and keeps that release's schema."""
    with closing(sqlite3.connect(file_uri(restored.resolve()), uri=True)) as db, db:
        db.execute("attach ? as replaced", [f"{file_uri(replaced.resolve())}?mode=ro"])
        _carry_resets(db)
        _carry_removals(db)
        _carry_roles(db)


def _carry_resets(db: sqlite3.Connection) -> None:
    is_dated = {
        schema: _has(db, schema, "tables", "links_reset") for schema in ("main", "replaced")
    }
    then, since = (
        f"{alias}.links_reset" if is_dated[schema] else "0"
        for alias, schema in (("old", "main"), ("new", "replaced"))
    )
    # A backup can be the newer of the two, as when a table moves back from another computer.
    for *tokens, reset, table in db.execute(
        f"select new.host_token, new.player_token, new.watcher_token, {since}, id"
        " from main.tables old join replaced.tables new using (id)"
        f" where new.host_token != old.host_token and {since} >= {then}"
    ).fetchall():
        columns = "(host_token, player_token, watcher_token)"
        db.execute(f"update main.tables set {columns} = (?, ?, ?) where id = ?", [*tokens, table])
        if is_dated["main"]:
            db.execute("update main.tables set links_reset = ? where id = ?", [reset, table])
        db.execute("delete from main.codes where table_id = ?", [table])
        db.execute("delete from main.phones where table_id = ? and not arrived", [table])


def _carry_removals(db: sqlite3.Connection) -> None:
    if _has(db, "replaced", "removed_phones", "table_id"):
        removed = "select cookie_hash, table_id from replaced.removed_phones"
        db.execute(f"delete from main.phones where (cookie_hash, table_id) in ({removed})")
        if _has(db, "main", "removed_phones", "table_id"):
            known = "where table_id in (select id from main.tables)"
            db.execute(f"insert or ignore into main.removed_phones {removed} {known}")


def _carry_roles(db: sqlite3.Connection) -> None:
    """A host who was stood down stays so, and whoever took over hosts a table left without one."""
    db.execute(
        "update main.phones set role = 'player' where role = 'host' and (cookie_hash, table_id) in"
        " (select cookie_hash, table_id from replaced.phones where role != 'host')"
    )
    db.execute(
        "insert into main.phones (table_id, cookie_hash, role, joined, arrived)"
        " select table_id, cookie_hash, role, joined, arrived from replaced.phones"
        " where role = 'host' and table_id in"
        "  (select id from main.tables except select table_id from main.phones where role = 'host')"
        " on conflict (cookie_hash, table_id) do update set role = 'host'"
    )


def _has(db: sqlite3.Connection, schema: str, table: str, column: str) -> bool:
    sql = "select 1 from pragma_table_info(?, ?) where name = ?"
    return bool(db.execute(sql, [table, schema, column]).fetchall())
