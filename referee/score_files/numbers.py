"""Points, as people and spreadsheets write them."""

import re
from decimal import Decimal
from unicodedata import normalize

_DASHES = frozenset(("", "-", "--", "---", "–", "—", "−"))
# What programs write for "no value".
NO_VALUE = frozenset(("na", "n/a", "nan", "null", "н/д"))
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(?:[ ,'’]\d{3}|\.(?!000)\d{3})+")
_DECIMAL = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{0,15})?(?:e[-+]?\d{1,2})?", re.IGNORECASE)
_MOST = 9_999_999


def is_blank(text: str) -> bool:
    return text in _DASHES or text.lower() in NO_VALUE


def whole(text: str) -> int | None:
    """None unless it is a whole number. Points have no fractions, so 1,250 is over a thousand."""
    if len(text) < 8 and text.isdecimal():
        return int(text)
    text = normalize("NFKC", text).removeprefix("'").replace("−", "-").replace("–", "-")
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"[^-\d]", "", text)
    elif not _DECIMAL.fullmatch(text) or re.fullmatch(r"[1-9]\.000", text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if abs(number) <= _MOST and number == int(number) else None
