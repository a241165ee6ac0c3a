"""Several tables in one zip file, however large. Each file in it is an export that Import takes.

A table that is too large for one export goes on in further ones.
"""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from referee.rules.refusal import Refusal
from referee.store.export import export_in_parts
from referee.store.export_file import MAX_FILE_BYTES, MAX_MEGABYTES
from referee.store.importing import RulingCheck, import_table
from referee.store.phones import Role
from referee.store.store import Store

# To SQLite, no limit on the number of rows.
EVERY = -1
# Somebody may have unpacked the files, and packed their folder again.
_NAME = re.compile(r"(?:^|/)uno-table-(\d{1,9})-part-(\d{1,9})\.json$")
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def export_tables(store: Store, tables: Sequence[str]) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for number, table in enumerate(tables, 1):
            for at, part in enumerate(export_in_parts(store, table, MAX_FILE_BYTES), 1):
                archive.writestr(f"uno-table-{number}-part-{at}.json", part)
    return content.getvalue()


def is_copy(content: bytes) -> bool:
    return content.startswith(b"PK") and b"uno-table-" in content[:1000]


def import_tables(
    store: Store,
    content: bytes,
    host_cookie_hash: str,
    check_ruling: RulingCheck,
    key: str,
    allow_megabyte: Callable[[], None],
) -> tuple[int, int]:
    """Every table of the file, or none. Gives how many came, and how many were here already.

    A small file can unpack to very much, so each megabyte of that is asked for first.
    """
    archive, tables = _open(content)
    for _ in range(sum(part.file_size for parts in tables.values() for part in parts) // 2**20):
        allow_megabyte()
    earlier = set(store.phones.tables_of(host_cookie_hash, EVERY))
    had = {
        _digest(export_in_parts(store, table, MAX_FILE_BYTES))
        for table in earlier
        if (member := store.phones.place(host_cookie_hash, table))
        and member.phone.role is Role.HOST
    }
    made: list[str] = []
    try:
        for number, parts in tables.items():
            own_key, read = key and f"{key}/{number}", _read(archive, parts)
            try:
                if _digest(_read(archive, parts)) in had:
                    continue
                made += [
                    import_table(store, next(read), host_cookie_hash, check_ruling, own_key, read)
                ]
            except Refusal as cause:
                raise Refusal("file-table", table=number, cause=cause) from cause
    except Exception:
        for table_id in set(made) - earlier:
            store.tables.delete(table_id)
        raise
    return len(made), len(tables) - len(made)


def _digest(parts: Iterable[bytes]) -> tuple[bytes, ...]:
    return tuple(sha256(part).digest() for part in parts)


def _open(content: bytes) -> tuple[ZipFile, dict[int, list[ZipInfo]]]:
    try:
        archive = ZipFile(BytesIO(content))
    except _DAMAGE as error:
        raise Refusal("file-not-whole", text=str(error)) from error
    named = ((_NAME.search(part.filename), part) for part in archive.infolist())
    found = {(int(name[1]), int(name[2])): part for name, part in named if name}
    tables: dict[int, list[ZipInfo]] = {}
    for (number, at), part in sorted(found.items()):
        tables.setdefault(number, []).append(part)
        # Other kinds of compression cannot be stopped at the size that a part states.
        if at != len(tables[number]) or part.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
            raise Refusal("file-not-whole", text=part.filename)
        if part.file_size > MAX_FILE_BYTES:
            raise Refusal("file-too-big", most=MAX_MEGABYTES)
    if not tables:
        raise Refusal("file-foreign")
    return archive, tables


def _read(archive: ZipFile, parts: Sequence[ZipInfo]) -> Iterator[bytes]:
    for part in parts:
        try:
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
        except _DAMAGE as error:
            raise Refusal("file-not-whole", text=str(error)) from error
        yield content
