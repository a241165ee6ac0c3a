"""Games on the calendar. It is the server's own, which at home is the players'."""

import time
from dataclasses import replace
from datetime import date, datetime, timedelta

from referee.game.summary import Summary
from referee.rules.refusal import Refusal

# The year that UNO was invented. Not every system can place an earlier day.
FIRST_DAY = date(1971, 1, 1)


def day_of(moment: float) -> str:
    return date.fromtimestamp(moment).isoformat()


def last_day() -> date:
    """A phone may be a day ahead of the server."""
    return date.today() + timedelta(days=1)


def read_day(text: str, field: str = "") -> str:
    try:
        return date.fromisoformat(text.strip()).isoformat()
    except ValueError:
        raise Refusal("day-unreadable", field, text=text) from None


def read_past_day(text: str, field: str = "") -> str:
    day = read_day(text, field)
    if not FIRST_DAY <= date.fromisoformat(day) <= last_day():
        raise Refusal("day-out-of-range", field, least=FIRST_DAY.year)
    return day


def dated(summary: Summary, day: str | None, note: str) -> Summary:
    """A game given another day than its clock's stands at noon, and one with none before all."""
    by_clock = day_of(summary.started)
    if day is None or day == by_clock:
        return replace(summary, day=by_clock, note=note, has_time=not summary.is_past)
    noon = int(min(datetime.fromisoformat(f"{day}T12").timestamp(), time.time())) if day else 0
    return replace(summary, day=day, note=note, has_time=False, started=noon, played=noon)


def in_time(game: tuple[int, Summary]) -> tuple[int, bool, int]:
    """A sort key. Games of one moment stand as they came to the table."""
    number, summary = game
    return summary.started, number < 0, abs(number)
