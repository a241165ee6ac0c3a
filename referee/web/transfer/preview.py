"""The preview of a spreadsheet: the person's choices, and what comes of the rows with them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import TypeVar

from referee.game.names import check_name, name_key, tidy
from referee.game.people import people
from referee.rules.refusal import Refusal
from referee.score_files.cells import Sheet
from referee.score_files.choices import Breaks, Choices, Layout
from referee.score_files.headings import Role
from referee.score_files.known import Found, Known, News, news, outcomes
from referee.score_files.notebook import FIRST_YEAR
from referee.score_files.reading import Reading, read
from referee.store.days import read_past_day
from referee.store.imports import Arrival
from referee.store.spreadsheet import exported_marks
from referee.store.store import Store
from referee.web.core.forms import AppForm, ChoiceField, FlagField, LineField, NumberField
from referee.web.core.language import N_
from referee.web.core.threads import in_thread
from referee.web.records.forms import DayField

E = TypeVar("E", bound=StrEnum)


class ChoicesForm(AppForm):
    """An empty field leaves the choice to the file. `role:`, `cell:` and `name:` are besides."""

    sheet = NumberField()
    layout = ChoiceField(choices=list(Layout))
    wins = ChoiceField(choices=["high", "low"])
    breaks = ChoiceField(choices=list(Breaks))
    target = NumberField(N_("Play to"))
    starts = LineField(
        N_("More games start at rows"), description=N_("Row numbers with commas, such as 8, 15.")
    )
    first = ChoiceField(choices=["day", "month"])
    year = NumberField(N_("The dates have no year. In which does the file start?"))
    date = DayField(N_("Date for games that have none"))
    skip = FlagField(N_("Leave out the rows that cannot be read"))
    again = FlagField(N_("Add them all the same"))
    confirm = FlagField()
    # The fingerprint of the preview that this form was sent from.
    previewed = LineField()

    def choices(self, entered: Mapping[str, str]) -> Choices:
        """A field that is at fault gets its message, and counts as empty."""
        day, starts, year = "", frozenset[int](), None
        with self.catching_refusals():
            day = self.date.data and read_past_day(self.date.data, "date")
        with self.catching_refusals():
            starts = _row_numbers(self.starts.data)
        with self.catching_refusals():
            year = self.year.data and _past_year(self.year.data)
        return Choices(
            day=day,
            starts=starts,
            year=year,
            layout=_one_of(Layout, self.layout.data),
            lowest_wins={"high": False, "low": True}.get(self.wins.data),
            breaks=_one_of(Breaks, self.breaks.data) or Breaks.MARKED,
            target=self.target.data or Choices.target,
            day_first={"day": True, "month": False}.get(self.first.data),
            roles={
                int(at): role
                for at, text in _under("role:", entered).items()
                if re.fullmatch("[0-9]{1,3}", at) and (role := _one_of(Role, text))
            },
            mended=_under("cell:", entered),
            skips_faults=self.skip.data,
            names=_under("name:", entered),
        )


@dataclass
class Tally:
    games: int = 0
    wins: Fraction = Fraction()
    points: int | None = None


@dataclass
class Preview:
    sheets: list[Sheet]
    at: int
    reading: Reading
    news: News
    # The table's people, and its newest import when the rows were held against it.
    regulars: list[str]
    after: int | None

    @cached_property
    def games(self) -> list[Found]:
        """All that would be stored."""
        return [*self.news.grown.values(), *self.news.new]

    @cached_property
    def days(self) -> list[str]:
        return sorted(filter(None, (found.game.caption.day for found in self.games)))

    @property
    def asks_for_a_date(self) -> bool:
        return bool(self.reading.notebook.choices.day) or len(self.days) < len(self.games)

    @cached_property
    def players(self) -> dict[str, Tally]:
        tallies: dict[str, Tally] = {}
        shares: Counter[tuple[str, int]] = Counter()
        for result in (found.game.result for found in self.games):
            sides = result.teams or range(len(result.names))
            winning = {
                side for side, place in zip(sides, result.places, strict=False) if place == 1
            }
            for at, name in enumerate(result.names):
                tally = tallies.setdefault(name, Tally())
                tally.games += 1
                shares[name, len(winning)] += sides[at] in winning
                if result.totals:
                    tally.points = (tally.points or 0) + result.totals[at]
        for (name, among), count in shares.items():
            tallies[name].wins += Fraction(count, among or 1)
        return tallies

    @property
    def fingerprint(self) -> str:
        """Of the games as they are shown, which is without dates while those are in question."""
        return self._fingerprint(with_days=not self.reading.notebook.has_questions)

    def is_as_shown(self, fingerprint: str) -> bool:
        return any(fingerprint == self._fingerprint(with_days) for with_days in (True, False))

    def _fingerprint(self, with_days: bool) -> str:
        digest = sha256(f"{with_days}{sorted(self.news.grown)}".encode())
        for row, game, _ in sorted(self.games, key=lambda found: found.row):
            day = game.caption.day if with_days else ""
            digest.update(repr((row, day, game.caption.note, game.scoring, game.result)).encode())
        return digest.hexdigest()

    def arrival(self, key: str) -> Arrival:
        """`key` is the same for one form that is sent twice."""
        book, receipt = (
            self.reading.notebook,
            sha256(f"{key}{self.reading.notebook.choices}".encode()),
        )
        receipt.update("".join(found.game.caption.marks[-1] for found in self.games).encode())
        return Arrival(
            [found.game for found in self.news.new],
            {number: found.game for number, found in self.news.grown.items()},
            {key: book.person(key) for key in book.names},
            key and receipt.hexdigest(),
            self.after,
        )


def preview(
    sheets: list[Sheet], form: ChoicesForm, said: Choices, store: Store, table: str | None
) -> Preview:
    at = form.sheet.data if form.sheet.data in range(len(sheets)) else None
    after, known, regulars, names = None, Known(), [], {}
    if table:
        after, nights = store.imports.newest_file(table), store.summaries.of(table)
        everyone = people(nights)
        regulars = [person.name for person in everyone]
        names = store.imports.names(table)
        known = Known(
            {number: caption.marks for number, caption in store.games.captions(table).items()},
            {
                n: [s.name for s in game.showings]
                for n, game in nights.items()
                if not game.discarded
            },
            outcomes=in_thread(lambda: outcomes(nights, everyone)),
        )
    said = replace(said, names=_who_is_who(form, regulars, names, said.names))
    at, reading = in_thread(lambda: _first_with_games(sheets, at, said))
    if table and reading.layout is Layout.OWN:
        known = replace(known, own=exported_marks(store, table))
    sorted_out = in_thread(lambda: news(reading.games, Known() if form.again.data else known))
    return Preview(sheets, at, reading, sorted_out, regulars, after)


def _first_with_games(sheets: list[Sheet], at: int | None, said: Choices) -> tuple[int, Reading]:
    """Unless the person has chosen one: a workbook may open with a chart or the rules."""
    first = read(sheets[at or 0].rows, said)
    if at is None and first.refusal:
        for other, sheet in enumerate(sheets[1:], 1):
            if not (reading := read(sheet.rows, said)).refusal:
                return other, reading
    return at or 0, first


def _who_is_who(
    form: ChoicesForm, regulars: Iterable[str], earlier: Mapping[str, str], said: Mapping[str, str]
) -> dict[str, str]:
    """Each person in one spelling: the table's own, unless another is typed."""
    spelled = {name_key(name): name for name in regulars}
    names = {**spelled, **earlier}
    for key, name in said.items():
        with form.catching_refusals():
            if name:
                check_name(name, (), "")
                names[key] = name
    return {key: spelled.setdefault(name_key(name), name) for key, name in names.items()}


def _one_of(kind: type[E], text: str | None) -> E | None:
    return next((each for each in kind if each == text), None)


def _under(prefix: str, entered: Mapping[str, str]) -> dict[str, str]:
    named = (name for name in entered if name.startswith(prefix))
    return {name.removeprefix(prefix): tidy(entered[name]) for name in named}


def _row_numbers(text: str) -> frozenset[int]:
    parts = re.findall(r"[^\s,;]+", text)
    if not all(part.isdecimal() and len(part) < 8 for part in parts):
        raise Refusal("sheet-starts", "starts")
    return frozenset(map(int, parts))


def _past_year(year: int) -> int:
    if not FIRST_YEAR <= year <= date.today().year:
        raise Refusal("out-of-range", "year", least=FIRST_YEAR, most=date.today().year)
    return year
