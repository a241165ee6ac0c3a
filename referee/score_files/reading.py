"""All that is understood of a sheet, given what the person has said."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from referee.game.checks import check_past_result
from referee.game.events import PastResult
from referee.game.past import MAX_NOTE_LENGTH, Caption, PastGame
from referee.rules.house import Scoring
from referee.rules.refusal import Refusal
from referee.score_files import results, rounds
from referee.score_files.cells import Row
from referee.score_files.choices import Choices, Layout
from referee.score_files.columns import Column, find_columns, find_header
from referee.score_files.guesses import are_places, guess_layout, guess_lowest_wins
from referee.score_files.headings import Role
from referee.score_files.known import Found
from referee.score_files.lines import Line, Lines
from referee.score_files.notebook import Notebook
from referee.score_files.own import own_games, own_header
from referee.score_files.sideways import is_sideways

MAX_GAMES = 10_000


@dataclass
class Reading:
    notebook: Notebook
    # What the file looks like. The person's choices go before these.
    guessed_layout: Layout = Layout.OWN
    guessed_lowest_wins: bool = False
    # Empty for the app's own export, whose columns are known.
    columns: list[Column] = field(default_factory=list)
    games: list[Found] = field(default_factory=list)
    # Why no games came of it, with these choices.
    refusal: Refusal | None = None
    # It names no players, so everyone who ever won is taken to have played every game.
    assumes_everyone: bool = False

    @property
    def layout(self) -> Layout:
        chosen = self.notebook.choices.layout
        return chosen if chosen and self.columns else self.guessed_layout

    @property
    def lowest_wins(self) -> bool:
        chosen = self.notebook.choices.lowest_wins
        return self.guessed_lowest_wins if chosen is None else chosen

    @property
    def has_columns_to_name(self) -> bool:
        """Whether saying what its columns hold could make games of it."""
        return len(self.notebook.names) > 1 or len(self.columns) > 2

    @property
    def is_ready(self) -> bool:
        book = self.notebook
        has_faults = book.faulty_rows and not book.choices.skips_faults
        return not (self.refusal or book.has_questions or has_faults)


def read(rows: Sequence[Row], choices: Choices) -> Reading:
    reading = Reading(Notebook(choices))
    try:
        for found in _games(rows, reading):
            _check(found, reading)
            reading.games.append(found)
        if not (reading.games or reading.notebook.faulty_rows):
            raise Refusal("sheet-no-games")
    except Refusal as refusal:
        reading.games, reading.refusal = [], refusal
    return reading


def _check(found: Found, reading: Reading) -> None:
    if len(reading.games) >= MAX_GAMES:
        raise Refusal("sheet-many-games", most=MAX_GAMES)
    try:
        check_past_result(found.game.result)
    except Refusal as cause:
        raise Refusal("sheet-row", row=found.row, cause=cause) from cause


def _games(rows: Sequence[Row], reading: Reading) -> Iterator[Found]:
    book = reading.notebook
    if (header := own_header(rows)) is not None:
        games = own_games(rows, header, book)
        reading.guessed_lowest_wins = bool(games) and games[0][1].scoring == "lowest"
        return (Found(*game) for game in games)
    if is_sideways(rows):
        raise Refusal("sheet-sideways")
    header = find_header(rows)
    reading.columns = find_columns(rows[header], rows[header + 1 :], book.choices.roles)
    reader = Lines(reading.columns, book)
    roles, lines = reader.columns, reader.read(rows, header)
    reading.guessed_layout = guess_layout(lines, roles)
    winner = next(iter(roles[Role.WINNER]), None)
    if reading.layout is Layout.WINNERS:
        if not (winner or roles[Role.PLACE]):
            raise Refusal("sheet-no-games")
        return _by_names(lines, winner, reading)
    if reading.layout is Layout.RUNNING:
        rounds.as_gains(lines, book)
    elif roles[Role.POINTS]:
        rounds.as_winners_points(lines)
    everyone = list(book.names if roles[Role.POINTS] else reader.everyone)
    reading.guessed_lowest_wins = guess_lowest_wins(lines, reading.layout)
    if reading.layout is Layout.TOTALS:
        return _by_totals(lines, winner, reading)
    restarts = bool(roles[Role.ROUND]) and sum(line.round == 1 for line in lines) > 1
    return _by_rounds(lines, everyone, bool(roles[Role.GAME]) or restarts, rows, reading)


def _by_names(lines: list[Line], winner: Column | None, reading: Reading) -> Iterator[Found]:
    listed = [{*line.players, *line.values, *line.order} for line in lines]
    reading.assumes_everyone = not any(listed)
    everyone = list(reading.notebook.names) if reading.assumes_everyone else []
    # As in a file with the columns "Winner" and "Losers".
    apart = sum(names.isdisjoint(line.winners) for names, line in zip(listed, lines, strict=True))
    for line in lines:
        others = everyone or (line.winners if 2 * apart > len(lines) else ())
        if result := results.from_names(line, others, winner, reading.notebook):
            yield Found(line.row, _game(result, [line], "winner", reading.notebook))


def _by_totals(lines: list[Line], winner: Column | None, reading: Reading) -> Iterator[Found]:
    lowest_wins, book = reading.lowest_wins, reading.notebook
    is_ranked = lowest_wins and are_places([line for line in lines if line.values])
    scoring: Scoring = "lowest" if lowest_wins and not is_ranked else "winner"
    for line in lines:
        if not any(line.values.values()) and not line.winners:
            book.leave_out(line.row, list(map(str, line.values.values())))
        elif result := results.from_totals(line, lowest_wins, is_ranked, winner, book):
            yield Found(line.row, _game(result, [line], scoring, book))


def _by_rounds(
    lines: list[Line], everyone: list[str], is_numbered: bool, rows: Sequence[Row], reading: Reading
) -> Iterator[Found]:
    book, lowest_wins = reading.notebook, reading.lowest_wins
    counts_wins = all(value in (0, 1) for line in lines for value in line.values.values())
    scoring: Scoring = "lowest" if lowest_wins else "wins" if counts_wins else "winner"

    def game(own: list[Line], known: Container[str] = ()) -> PastGame:
        own = [line for line in own if line.mark not in known]
        return _game(rounds.result_of(own, everyone, lowest_wins, book), own, scoring, book)

    for group in rounds.split(lines, book.choices, is_numbered):
        # Rows that are filled in ahead, or that repeat the totals at the foot.
        while group and not any(group[-1].values.values()):
            number = group.pop().row
            book.leave_out(number, rows[number - 1])
        if group:
            yield Found(group[0].row, game(group), partial(game, group))


def _game(result: PastResult, lines: list[Line], scoring: Scoring, book: Notebook) -> PastGame:
    note = "; ".join(line.note for line in lines if line.note)
    if len(note) > MAX_NOTE_LENGTH:
        note = note[: MAX_NOTE_LENGTH - 1].rstrip() + "…"
    day = lines[0].day or book.choices.day
    return PastGame(result, Caption(day, note, tuple(line.mark for line in lines)), scoring)
