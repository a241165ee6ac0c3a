"""A file, or pasted text, as rows of cells."""

import csv
import io
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

import msgspec

from referee.game.names import tidy
from referee.rules.refusal import Refusal

# Ten years of weekly play, at twenty rounds a night, are 10,400 rows; 52,000 in our own CSV.
MAX_ROWS = 100_000
MAX_COLUMNS = 100
MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
# Empty ones count too, as a workbook can hold billions in a few bytes.
_MAX_CELLS = 3_000_000
_MAX_UNPACKED_BYTES = 4 * MAX_BYTES
# No name, number or date is near it, and a note is shortened anyway.
_CELL_LENGTH = 250
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1251", "cp1252"),
)
# The less likely that one is to stand inside a cell, the earlier.
_SEPARATORS = "\t;,|"
_LINES_TRIED = 200
_NO_ROW = re.compile(r"^(?:```.*|sep=.)$", re.MULTILINE)

# Not a list: the garbage collector passes over tuples of text, and it stops the whole server.
Row = tuple[str, ...]


class Sheet(NamedTuple):
    name: str
    # Empty rows are kept, so that a row's number is the one that a spreadsheet shows.
    rows: list[Row]


def sheets_of_file(content: bytes) -> list[Sheet]:
    if len(content) > MAX_BYTES:
        raise _too_big()
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    # Both libraries are large, and few visits need them.
    import chardet

    found = chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)
    if not found["encoding"]:
        raise Refusal("sheet-unreadable")
    return sheets_of_text(content.decode(found["encoding"], "replace"))


def sheets_of_text(text: str) -> list[Sheet]:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > MAX_BYTES or text.rstrip().count("\n") > MAX_ROWS:
        raise _too_big()
    text = _NO_ROW.sub("", text.rstrip())
    # `csv.Sniffer` is misled by a title, and by a list of names in each row.
    separator = max(_SEPARATORS, key=lambda each: _rows_split_by(each, text))
    if _rows_split_by(separator, text) < 2:
        separator = " "
    try:
        return _bounded([("", _reader(separator, text))])
    except csv.Error:
        raise Refusal("sheet-unreadable") from None


def packed(sheets: list[Sheet]) -> str:
    """For a form to carry from one preview to the next, as the server keeps nothing."""
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(sheets), 3)).decode()


def unpacked(text: str) -> list[Sheet]:
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(text), 2 * MAX_BYTES)
        if data.count(b'","') + data.count(b"],[") > _MAX_CELLS:
            raise _too_big()
        return _bounded(msgspec.json.decode(data, type=list[Sheet]))
    except (ValueError, zlib.error, msgspec.DecodeError):
        raise Refusal("sheet-unreadable") from None


def _reader(separator: str, text: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _rows_split_by(separator: str, text: str) -> int:
    with suppress(csv.Error):
        return sum(len(row) > 1 for row in islice(_reader(separator, text[:50_000]), _LINES_TRIED))
    return 0


def _workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with ZipFile(io.BytesIO(content)) as archive:
            # Reading a part stops at the size that it states.
            parts = archive.infolist()
            if sum(part.file_size for part in parts) > _MAX_UNPACKED_BYTES:
                raise _too_big()
            if sum(archive.read(part).count(b"</row>") for part in parts) > MAX_ROWS + 1:
                raise _too_big()
        book = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        )
        with closing(book):
            for sheet in book.worksheets:
                # Some programs state a wrong size.
                sheet.reset_dimensions()
            return _bounded((sheet.title, sheet.values) for sheet in book.worksheets)
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook fails in zipfile, zlib, the XML parser or anywhere in openpyxl.
        raise Refusal("sheet-unreadable") from error


def _bounded(sheets: Iterable[tuple[str, Iterable[Iterable[object]]]]) -> list[Sheet]:
    """Those that hold anything, with tidy cells."""
    kept: list[Sheet] = []
    cells = letters = earlier = 0
    for name, lines in sheets:
        rows: list[Row] = []
        for at, line in enumerate(lines):
            row = list(map(_text, line))
            cells, letters = cells + len(row) + 1, letters + sum(map(len, row))
            while row and not row[-1]:
                row.pop()
            if cells > _MAX_CELLS or letters > MAX_BYTES or len(row) > MAX_COLUMNS:
                raise _too_big()
            if row:
                if earlier + at > MAX_ROWS:
                    raise _too_big()
                rows += [*[()] * (at - len(rows)), tuple(row)]
        if rows:
            kept.append(Sheet(_text(name), rows))
            earlier += len(rows)
    if not kept:
        raise Refusal("sheet-empty")
    return kept


def _text(cell: object) -> str:
    text = "" if cell is None else str(cell)[:_CELL_LENGTH]
    if not text or (text.isascii() and text.isalnum()):
        return text
    return tidy(text.strip().replace("\n", ", "))[:_CELL_LENGTH]


def _too_big() -> Refusal:
    return Refusal("sheet-too-big", rows=MAX_ROWS, columns=MAX_COLUMNS, most=MAX_MEGABYTES)
