"""Dates in the usual spellings. Which number is the day is settled for a whole file at once."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from babel.dates import get_day_names, get_month_names

_LANGUAGES = ("en", "en_GB", "ru")
TIME = re.compile(
    r"(?:^|[ T,]+(?:at |в )?)(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)? ?([ap]\.?m\.?)?"
    r" ?(?:z|utc|gmt)?(?:[-+]\d\d:?\d\d)?$",
    re.IGNORECASE,
)
_NUMBERS = re.compile(
    r"(?:[^\W\d]{2,11}\.?,? )?(\d{1,4}) ?([-./]) ?(\d{1,2})(?: ?\2 ?(\d{1,4}))?\.?"
    r"(?:,? \(?[^\W\d]{2,11}\)?)?"
)
_YEAR_WORD = re.compile(r"(?<=\d) ?(?:года|г\.?)$")
# Spreadsheets count days from this one.
_DAY_ZERO = date(1899, 12, 30)
_SERIAL = re.compile(r"[2-6]\d{4}(?:[.,]\d+)?")
_LONGEST = 50


class Written(NamedTuple):
    year: int | None
    # The month and the day, or with `between` the first number and the second.
    first: int
    second: int
    between: str = ""

    def on(self, day_first: bool, year: int) -> date | None:
        turned = bool(self.between) and day_first
        month, day = (self.second, self.first) if turned else (self.first, self.second)
        with suppress(ValueError):
            return date(self.year or year, month, day)
        return None


def written(text: str, may_be_a_number: bool = False) -> Written | None:
    """In a column that is known to hold dates, 45670 and 13.01 are dates too."""
    if not 3 <= len(text) <= _LONGEST or (text.isdecimal() and not may_be_a_number):
        return None
    found = _written(TIME.sub("", normalize("NFKC", text)), may_be_a_number)
    return found if found and (found.on(True, 2000) or found.on(False, 2000)) else None


def is_day_first(dates: Iterable[Written]) -> bool | None:
    """None if the dates do not tell, and it matters."""
    unclear = [each for each in dates if each.between and each.first != each.second]
    days = sum(each.first > 12 for each in unclear)
    months = sum(each.second > 12 for each in unclear)
    if days or months:
        return days >= months
    # Where the month comes first, nobody writes dots.
    return True if all(each.between == "." for each in unclear) else None


@lru_cache(4096)
def _written(text: str, may_be_a_number: bool) -> Written | None:
    text = _YEAR_WORD.sub("", text)
    if may_be_a_number and _SERIAL.fullmatch(text):
        day = _DAY_ZERO + timedelta(int(text[:5]))
        return Written(day.year, day.month, day.day)
    if (numbers := _NUMBERS.fullmatch(text)) and (numbers[4] or may_be_a_number):
        first, between, second, last = numbers.groups()
        if len(first) == 4:
            return Written(int(first), int(second), int(last or 0))
        year = _parser().info.convertyear(int(last)) if last else None
        return Written(year, int(first), int(second), between)
    has_words = any(map(str.isalpha, text)) and any(map(str.isdecimal, text))
    return _in_words(text) if has_words or re.fullmatch(r"\d{8}", text) else None


def _in_words(text: str) -> Written | None:
    """Read against two defaults, as what differs then was not in the text."""
    try:
        one, other = (
            _parser().parse(text, default=default, ignoretz=True, dayfirst=not text.isdecimal())
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    if (one.month, one.day) != (other.month, other.day):
        return None
    return Written(one.year if one.year == other.year else None, one.month, one.day)


@cache
def _parser() -> Any:
    from dateutil import parser

    def names(of: Any, number: int) -> tuple[str, ...]:
        return tuple(
            str(of(width, context, language)[number]).rstrip(".")
            for width in ("wide", "abbreviated")
            for context in ("format", "stand-alone")
            for language in _LANGUAGES
        )

    months = [names(get_month_names, number) for number in range(1, 13)]
    words = {
        "MONTHS": [(*each, *(name[:3] for name in each)) for each in months],
        "WEEKDAYS": [names(get_day_names, number) for number in range(7)],
    }
    return parser.parser(type("Words", (parser.parserinfo,), words)())
