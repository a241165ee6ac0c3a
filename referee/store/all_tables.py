"""Several tables in one file, each as it is exported alone."""

from collections.abc import Callable, Sequence

import msgspec

from referee.rules.refusal import Refusal
from referee.store.export import export_table
from referee.store.export_file import bad_value, read_json
from referee.store.importing import RulingCheck, import_table
from referee.store.store import Store

FORMAT = "uno-referee-tables"
# To SQLite, no limit on the number of rows.
EVERY = -1


class _Tables(msgspec.Struct):
    format: str
    # Each states its own version.
    tables: list[msgspec.Raw] = []


def export_tables(store: Store, tables: Sequence[str]) -> bytes:
    exports = b",\n".join(export_table(store, table).rstrip() for table in tables)
    return f'{{"format":"{FORMAT}","tables":[\n'.encode() + exports + b"\n]}\n"


def import_tables(
    store: Store,
    content: bytes,
    host_cookie_hash: str,
    check_ruling: RulingCheck,
    key: str,
    allow_another: Callable[[], None],
) -> str:
    """Every table of a file that has one or several, or none of them. Gives the last one's id."""
    found = read_json(content, _Tables)
    if found.format != FORMAT:
        return import_table(store, content, host_cookie_hash, check_ruling, key)
    if not found.tables:
        raise bad_value("tables")
    earlier = set(store.phones.tables_of(host_cookie_hash, EVERY))
    made: list[str] = []
    try:
        for number, table in enumerate(found.tables, 1):
            if made:
                allow_another()
            own_key = key and f"{key}/{number}"
            try:
                made += [import_table(store, bytes(table), host_cookie_hash, check_ruling, own_key)]
            except Refusal as cause:
                raise Refusal("file-table", table=number, cause=cause) from cause
    except Exception:
        for table_id in set(made) - earlier:
            store.tables.delete(table_id)
        raise
    return made[-1]
