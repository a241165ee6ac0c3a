"""Reading an exported file as far as its entries, however an editor has saved it."""

import codecs
import json
from collections.abc import Iterator
from datetime import date, datetime
from typing import Annotated, Any, TypeVar
from unicodedata import normalize

import msgspec

from referee.game.events import Entry
from referee.game.names import tidy
from referee.game.past import MAX_NOTE_LENGTH, Caption
from referee.rules.refusal import Refusal
from referee.store.codec import EVENT_TYPES, decode_event, encode
from referee.store.days import FIRST_DAY
from referee.store.export import FORMAT, VERSION

T = TypeVar("T")
MAX_MEGABYTES = 20
MAX_FILE_BYTES = MAX_MEGABYTES * 1024 * 1024
# Far above any real event, however deeply indented.
_MAX_EVENT_BYTES = 1_000_000
# Normalizing a run of accents takes quadratic time, so texts are bounded first.
_MAX_TEXT_LENGTH = 1000
# From 1970 to 2999, which every system can turn into a date.
_TIMES = range(32_503_680_000)


class FileEntry(msgspec.Struct, forbid_unknown_fields=True):
    id: int
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    type: str
    data: msgspec.Raw
    by: Annotated[str, msgspec.Meta(max_length=_MAX_TEXT_LENGTH)] = ""

    def entry(self) -> Entry:
        if self.type not in EVENT_TYPES:
            raise bad_value("type")
        if (at := int(self.at.timestamp())) not in _TIMES:
            raise bad_value("at")
        if len(self.data) > _MAX_EVENT_BYTES:
            raise bad_value("data")
        try:
            event = decode_event(self.type, bytes(self.data))
            _check_all_read(msgspec.json.decode(self.data), msgspec.to_builtins(event), "data")
            # Some systems save "й" as two characters.
            event = decode_event(self.type, normalize("NFC", encode(event)))
        except msgspec.DecodeError as error:
            raise Refusal("file-unreadable", text=str(error)) from error
        return Entry(self.id, event, at, normalize("NFC", self.by))


class FileGame(msgspec.Struct):
    entries: Annotated[list[FileEntry], msgspec.Meta(min_length=1)]
    number: Any = None
    date: str | None = None
    note: Annotated[str, msgspec.Meta(max_length=_MAX_TEXT_LENGTH)] = ""
    marks: Annotated[str, msgspec.Meta(pattern="^[0-9a-f ]*$")] = ""

    @property
    def was_added(self) -> bool:
        """To its table's past."""
        return isinstance(self.number, int) and self.number < 0

    def caption(self) -> Caption:
        if len(note := tidy(self.note)) > MAX_NOTE_LENGTH:
            raise bad_value("note")
        return Caption(self.date and _day(self.date, "date"), note, tuple(self.marks.split()))


class _Table(msgspec.Struct):
    format: str
    version: Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]
    # Each is read in its turn, and not at all in a version that is too new.
    games: list[msgspec.Raw] = []
    name: Annotated[str, msgspec.Meta(max_length=_MAX_TEXT_LENGTH)] = ""
    season: str = ""


def is_json(content: bytes) -> bool:
    return content[:1000].decode(json.detect_encoding(content), "ignore").lstrip().startswith("{")


def read_json(content: bytes, shape: type[T]) -> T:
    if len(content) > MAX_FILE_BYTES:
        raise Refusal("file-too-big", most=MAX_MEGABYTES)
    try:
        # An incremental decoder leaves out half a letter at the end, so a cut is reported as a cut.
        text = codecs.getincrementaldecoder(json.detect_encoding(content))().decode(content)
        return msgspec.json.decode(text, type=shape)
    except UnicodeError as error:
        raise Refusal("file-encoding") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("file-not-whole", text=str(error)) from error


def read_table(content: bytes) -> tuple[str, str, Iterator[FileGame]]:
    """The table's name, the start of its season, and its games."""
    table = read_json(content, _Table)
    if table.format != FORMAT:
        raise Refusal("file-foreign")
    if table.version > VERSION:
        raise Refusal("file-newer", version=table.version, most=VERSION)
    if not table.games:
        raise bad_value("games")
    games = (_game(number, game) for number, game in enumerate(table.games, 1))
    return table.name, table.season and _day(table.season, "season"), games


def _day(text: str, where: str) -> str:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise bad_value(where) from None
    if day < FIRST_DAY or day.year >= 3000:
        raise bad_value(where)
    return day.isoformat()


def _game(number: int, game: msgspec.Raw) -> FileGame:
    try:
        return msgspec.json.decode(game, type=FileGame)
    except msgspec.DecodeError as error:
        raise Refusal("file-game", game=number, text=str(error)) from error


def bad_value(where: str) -> Refusal:
    return Refusal("file-bad-value", text=where)


def _check_all_read(written: Any, read: Any, where: str) -> None:
    """Refuse an overlong text, or a misspelled key, whose default would be taken in silence."""
    if isinstance(written, str) and len(written) > _MAX_TEXT_LENGTH:
        raise bad_value(where)
    if isinstance(written, dict):
        for key, value in written.items():
            if key not in read:
                raise bad_value(f"{where}.{key}")
            _check_all_read(value, read[key], f"{where}.{key}")
    elif isinstance(written, list):
        for at, (one, other) in enumerate(zip(written, read, strict=True)):
            _check_all_read(one, other, f"{where}[{at}]")
