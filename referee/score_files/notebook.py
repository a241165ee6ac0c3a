"""Reading single cells, and keeping note of all that a person must be told or asked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from referee.game.name_lists import read_names
from referee.game.names import MAX_NAME_LENGTH, name_key
from referee.rules.refusal import Refusal
from referee.score_files.choices import Choices
from referee.score_files.columns import Column
from referee.score_files.dates import Written, is_day_first, written
from referee.score_files.numbers import NO_VALUE, is_blank, whole

MAX_NAMES = 200
FIRST_YEAR = 1971

T = TypeVar("T")
Wanted = Literal["number", "date", "winner"]
key_of = lru_cache(4096)(name_key)


class Place(NamedTuple):
    row: int
    column: Column


@dataclass
class Fault:
    """One text that cannot be read, wherever it stands."""

    wanted: Wanted
    places: list[Place] = field(default_factory=list)
    is_mended: bool = True


class Remark(NamedTuple):
    kind: Literal["left-out", "no-value", "falls", "long-game"]
    row: int
    text: str = ""
    column: Column | None = None


class Notebook:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.faults: dict[str, Fault] = {}
        self.faulty_rows: set[int] = set()
        self.remarks: list[Remark] = []
        # By key, as first spelled.
        self.names: dict[str, str] = {}
        # A date that shows the question, if day and month may change places, or it has no year.
        self.turnable: Written | None = None
        self.yearless: Written | None = None
        self.day_first = choices.day_first
        self._year, self._month = choices.year or date.today().year - 1, 0
        self._last_day = date.today() + timedelta(days=1)

    @property
    def has_questions(self) -> bool:
        return self.day_first is None or bool(self.yearless and not self.choices.year)

    def leave_out(self, number: int, row: Iterable[str]) -> None:
        self.remarks.append(Remark("left-out", number, " · ".join(filter(None, row))))

    def read(
        self, wanted: Wanted, at: Place, text: str, how: Callable[[str], T | None]
    ) -> T | None:
        if (found := how(text)) is not None:
            return found
        fault = self.faults.setdefault(text, Fault(wanted))
        fault.places.append(at)
        meant = self.choices.mended.get(text, text)
        if (found := how(meant)) is None and (meant or wanted not in ("number", "date")):
            fault.is_mended = False
            self.faulty_rows.add(at.row)
        return found

    def number(self, at: Place, text: str) -> int | None:
        if not is_blank(text):
            return self.read("number", at, text, whole)
        if text.lower() in NO_VALUE:
            self.remarks.append(Remark("no-value", at.row, text, at.column))
        return None

    def settle_dates(self, texts: Iterable[str]) -> None:
        dates = list(filter(None, (written(text, True) for text in dict.fromkeys(texts))))
        told = is_day_first(dates)
        self.yearless = next((each for each in dates if not each.year), None)
        turnable = [each for each in dates if each.between and each.first != each.second]
        if turnable and all(max(each.first, each.second) <= 12 for each in turnable):
            self.turnable = turnable[0]
        if not self.turnable or self.day_first is None:
            self.day_first = told

    def day(self, at: Place, text: str) -> str:
        return "" if is_blank(text) else self.read("date", at, text, self._day) or ""

    def _day(self, text: str) -> str | None:
        if not (found := written(text, True)):
            return None
        if self.day_first is None:
            # Until the person has said, either way round will do.
            days = [found.on(way, self._year) for way in (True, False)]
            day = next((each for each in days if each and each <= self._last_day), None)
        else:
            day = found.on(self.day_first, self._year)
        if day and not found.year:
            # From December to January.
            if self._month - day.month > 6 and not self.has_questions:
                self._year += 1
                day = found.on(bool(self.day_first), self._year)
            self._month = day.month if day else 0
        return day.isoformat() if day and day.year >= FIRST_YEAR and day <= self._last_day else None

    def name(self, text: str) -> str:
        """Its key."""
        key = key_of(text)
        self.names.setdefault(key, text)
        if len(self.names) > MAX_NAMES:
            raise Refusal("sheet-many-names", most=MAX_NAMES)
        return key

    def names_in(self, text: str) -> tuple[str, ...]:
        if key_of(text) in self.names:
            return (key_of(text),)
        return tuple(map(self.name, _listed(text)))

    def person(self, key: str) -> str:
        return self.choices.names.get(key) or self.names[key][:MAX_NAME_LENGTH].strip()


@lru_cache(1024)
def _listed(text: str) -> tuple[str, ...]:
    return (
        ()
        if is_blank(text)
        else read_names(text.replace("/", ",").replace("|", ","), ("and", "и", "vs"))
    )
