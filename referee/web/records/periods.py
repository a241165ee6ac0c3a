"""The stretch of time that records are asked for."""

import time
from dataclasses import dataclass
from datetime import date

from flask import request

from referee.game.evenings import evening_until
from referee.game.people import Nights
from referee.rules.refusal import Refusal
from referee.store.days import read_day

TONIGHT, SEASON, YEAR, ALL = SHORTCUTS = ("tonight", "season", "year", "all")
# The keys of a query that choose one.
KEYS = ("when", "from", "to")


@dataclass(frozen=True)
class Period:
    # One of the shortcuts, or "" for other dates.
    shortcut: str
    # Days, both included. Either can be "".
    first: str = ""
    last: str = ""

    def of(self, games: Nights) -> Nights:
        if self.shortcut == TONIGHT:
            return evening_until(int(time.time()), reversed(list(games.items())))
        if not (self.first or self.last):
            return games
        last = self.last or date.max.isoformat()
        return {n: game for n, game in games.items() if game.day and self.first <= game.day <= last}


def asked_period(season_start: str) -> Period:
    """With nothing asked, the season if the table has one."""
    when, first, last = (request.args.get(key, "").strip() for key in KEYS)
    if first or last:
        period = Period("", first and read_day(first), last and read_day(last))
        if last and period.first > period.last:
            raise Refusal("days-turned")
        return period
    if when and when not in SHORTCUTS:
        raise Refusal("unknown-choice", text=when, choices=SHORTCUTS)
    if when == YEAR:
        return Period(YEAR, f"{date.today().year}-01-01")
    if season_start and (when == SEASON or request.args.keys().isdisjoint(KEYS)):
        return Period(SEASON, season_start)
    return Period(TONIGHT if when == TONIGHT else ALL)
