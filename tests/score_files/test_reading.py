import csv
import io
import zipfile
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.refusal import Refusal
from referee.score_files import cells
from referee.score_files.choices import Breaks, Choices, Layout
from referee.score_files.headings import Role, name_in
from referee.score_files.numbers import whole
from referee.score_files.reading import read
from tests import spreadsheets as files


def reading(content, **said):
    content = content.encode() if isinstance(content, str) else content
    return read(cells.sheets_of_file(content)[0].rows, Choices(**said))


def games(content, **said):
    """Each as "2024-05-18 Ana 130* Ben 45", with a star for a winner."""
    found = reading(content, **said)
    assert found.is_ready, (found.refusal, found.notebook.faults)
    return [_in_short(each.game) for each in found.games]


def _in_short(game):
    result = game.result
    totals = [f" {total}" for total in result.totals] or [""] * len(result.names)
    parts = zip(result.names, totals, result.places, strict=True)
    return " ".join([game.caption.day, *(f"{n}{t}{'*' * (p == 1)}" for n, t, p in parts)]).strip()


RIGHT = {
    files.POINTS: ["2024-05-18 Ana 130* Ben 45 Cy 61", "2024-05-19 Ana 8 Ben 77* Cy 0"],
    files.RUNNING: ["Оля 95 Пётр 40 Ян 505*"],
    files.RUNNING_WINS: ["2023-11-20 k 1 m 2*", "2023-11-27 k 2* m 0"],
    files.OWN_HANDS: ["ana 84 ben 9* cy 89"],
    files.TOTALS: ["2025-02-14 Ana 505* Ben 260", "2025-02-21 Ana 120 Ben 333 Cy 540*"],
    files.WINNERS: ["2025-04-18 Ana Ben Cy*", "2025-04-25 Ben* Cy"],
}


def written(rows, separator=",", encoding="utf-8", **options):
    csv.writer(text := io.StringIO(), delimiter=separator, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def typed(cell):
    return int(cell) if cell.isdecimal() else cell or None


SAVED = {
    "commas": written,
    "semicolons in Windows-1251": lambda rows: written(rows, ";", "cp1251"),
    "tabs in UTF-16": lambda rows: written(rows, "\t", "utf-16"),
    "quoted, with a mark": lambda rows: written(rows, ",", "utf-8-sig", quoting=csv.QUOTE_ALL),
    "old Mac lines": lambda rows: written(rows, lineterminator="\r"),
    "bars": lambda rows: written([["", *row, ""] for row in rows], "|"),
    "a title": lambda rows: written([["UNO, our scores"], ["Saved", "2025-05-01"], [], *rows]),
    "empty rows": lambda rows: written([line for row in rows for line in (row, ["", ""])]),
    "a margin": lambda rows: written([["", "", *row] for row in rows]),
    "points with a point": lambda rows: written(
        [[f"{cell},0" if cell.isdecimal() else cell for cell in row] for row in rows], ";"
    ),
    "a totals row": lambda rows: written([*rows, ["Итого", 100, 200]]),
    "a remark at the foot": lambda rows: written([*rows, [], ["Kept by the fridge"]]),
    "a workbook": lambda rows: files.workbook(Scores=[list(map(typed, row)) for row in rows]),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("content", RIGHT, ids=range(len(RIGHT)))
def test_each_layout_gives_its_result_however_it_was_saved(content, how):
    assert games(content) == RIGHT[content]
    saved = SAVED[how](cells.sheets_of_text(content)[0].rows)
    assert games(saved) == RIGHT[content]
    marks = [[each.game.caption.marks for each in reading(c).games] for c in (content, saved)]
    assert marks[0] == marks[1]


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        # A blank is none.
        ("Ana,Ben,Cy/40,,/,25,/5,,", ["Ana 45* Ben 25 Cy 0"]),
        ("Ana,Ben,Cy/,12,30/4,,9/,7,7", ["Ana 4* Ben 19 Cy 46"]),
        ("Ana Ben/40 0/0 25", ["Ana 40* Ben 25"]),
        # But beside zeros, a column of them was not there.
        (
            "Game,Ana,Ben,Cy/1,40,0,/1,0,25,/2,0,0,9/2,3,0,0",
            ["Ana 40* Ben 25", "Ana 3 Ben 0 Cy 9*"],
        ),
        ("Ana,Ben,Cy,Dee/0,12,30,0/4,0,9,0/0,7,7,0", ["Ana 4* Ben 19 Cy 46"]),
        # Where games break.
        ("Round,Ana,Ben/1,40,0/2,0,25/1,0,9/2,3,0", ["Ana 40* Ben 25", "Ana 3 Ben 9*"]),
        ("Ana,Ben/Game 1/40,0/0,25/Game 2/0,9", ["Ana 40* Ben 25", "Ana 0 Ben 9*"]),
        ("Ana,Ben/40,0/0,25/Ana,Cy/0,9", ["Ana 40* Ben 25", "Ana 0 Cy 9*"]),
        (",Ana,Ben/,40,0/,0,25/Total,40,25/,0,9", ["Ana 40* Ben 25", "Ana 0 Ben 9*"]),
        ("Ana,Ben/40,0/0,25/5,0/45,25", ["Ana 45* Ben 25"]),
        (
            "Ana,Ben/13.01.2025/40,0/0,25/20.01.2025/0,9",
            ["2025-01-13 Ana 40* Ben 25", "2025-01-20 Ana 0 Ben 9*"],
        ),
        (
            "Date,Ana,Ben/2025-01-13,40,0/,0,25/2025-01-20,0,9",
            ["2025-01-13 Ana 40* Ben 25", "2025-01-20 Ana 0 Ben 9*"],
        ),
        ("Date,Game,Ana,Ben/2025-01-13,1,40,0/2025-01-14,1,0,25", ["2025-01-13 Ana 40* Ben 25"]),
        # Running totals.
        ("Ana,Ben/0,1/1,1/1,2", ["Ana 1 Ben 2*"]),
        ("Ana,Ben/90,0/90,70/510,70/0,30/15,30/15,60", ["Ana 510* Ben 70", "Ana 15 Ben 60*"]),
        ("Ana,Ben,Cy/0,10,20/5,10,45/30,22,45", ["Ana 30 Ben 22* Cy 45"]),
        ("Ana,Ben/10,/,20/30,/45,/,50/60,/,80/95,", ["Ana 95* Ben 80"]),
        (
            "Date,Ana,Ben/2025-01-20,3,1/2025-01-20,2,1/2025-01-13,1,1/2025-01-13,1,0",
            ["2025-01-13 Ana 1* Ben 1*", "2025-01-20 Ana 2* Ben 0"],
        ),
        # Columns that are nobody.
        (",Ana,Ben/1,40,0/2,0,25/3,5,0", ["Ana 45* Ben 25"]),
        ("Ana,Ana total,Ben,Ben total/40,40,0,0/0,40,25,25", ["Ana 40* Ben 25"]),
        ("Hand #,Dealer,Ana,Ben,Total,Winner/1,Ana,0,7,7,Ana/2,Ben,9,0,9,Ben", ["Ana 9 Ben 7*"]),
        ("Round,Winner,Points/1,Ana,40/2,Ben,25/3,ana,5", ["Ana 45* Ben 25"]),
        # A row for each game.
        ("Game,Ana,Ben/1,90,120/2,130,20", ["Ana 90 Ben 120*", "Ana 130* Ben 20"]),
        ("Ana,Ben,Winner/510,300,Ben/80,502,Ana", ["Ana 510 Ben 300*", "Ana 80* Ben 502"]),
        ("Ana,Ben,Cy/2,1,3/1,2,", ["Ana Ben* Cy", "Ana* Ben"]),
        ("Game,Winner/1,Ana/2,Ben", ["Ana* Ben", "Ana Ben*"]),
        ("Winner,Loser/Ana,Ben/Cy,Ana", ["Ben Ana*", "Ana Cy*"]),
        ("1st,2nd,3rd/Ana,Ben,Cy/Cy,Ana,", ["Ana* Ben Cy", "Cy* Ana"]),
        ("Ana,Ben,Cy,Winner/x,x,,Ben/x,x,x,Cy", ["Ana Ben*", "Ana Ben Cy*"]),
        ("Кто играл;Победитель/Оля и Ян;ян/Оля, Ян;ничья", ["Оля Ян*", "Оля* Ян*"]),
        ("Spieler;Sieger/Ana, Ben;Ben/Ben, Cy;Cy", ["Ana Ben*", "Ben Cy*"]),
    ],
)
def test_kinds_of_file(rows, right):
    assert games(rows.replace("/", "\n")) == right


def test_a_western_code_page_is_not_taken_for_russian():
    assert games("Ana,René\n0,5\n7,0".encode("cp1252")) == ["Ana 7* René 5"]


@pytest.mark.parametrize(
    "text",
    [
        *("2025-03-14", "2025/3/14", "14.03.2025", "14.3.25", "3/14/2025", "14/03/25", "20250314"),
        *("14-Mar-25", "March 14th, 2025", "Fri 14 March 2025", "Fri 3/14/2025", "45730"),
        *("14 марта 2025 г.", "14 мар. 2025", "2025-03-14T21:05:00Z", "3/14/2025 9:05 PM"),
    ],
)
def test_dates_in_the_usual_spellings(text):
    assert games(f"Date;Ana;Ben\n{text};505;3\n") == ["2025-03-14 Ana 505* Ben 3"]


def test_a_workbooks_dates_are_dates():
    rows = [["", "Ana", "Ben"], [datetime(2025, 4, 3, 21), 505, 3], [date(2025, 5, 3), 1.0, 500]]
    assert [game[:10] for game in games(files.workbook(A=rows))] == ["2025-04-03", "2025-05-03"]


def test_day_or_month_is_asked_unless_a_date_tells():
    text = "Date,Ana,Ben\n03/04/2025,505,3\n"
    assert not reading(text).is_ready
    assert games(text, day_first=True)[0].startswith("2025-04-03")
    assert games(text, day_first=False)[0].startswith("2025-03-04")
    assert games(text + "03/14/2025,1,500")[0].startswith("2025-03-04")


def test_a_missing_year_is_asked_and_runs_on_over_new_year():
    text = "Date,Ana,Ben\n28 Dec,505,3\n4 Jan,1,500\n"
    assert not reading(text).is_ready
    assert [game[:10] for game in games(text, year=2023)] == ["2023-12-28", "2024-01-04"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, 1250) for text in ("1250", "1,250", "1 250", "1.250", "1250.0", "1.25E+03")],
        *[("−5", -5), ("１２", 12), ("12.5", None), ("1.000", None), ("1e99", None), ("²x", None)],
    ],
)
def test_numbers(text, value):
    assert whole(text) == value


@pytest.mark.parametrize("heading", ["Ana", "score_Ana", "Ana's points", "Ana (pts)", "AnaScore"])
def test_a_name_inside_a_heading(heading):
    assert name_in(heading) == "Ana"


@pytest.mark.parametrize(
    ("content", "old", "new", "place"),
    [
        (files.POINTS, ",45,", ",4S,", (3, "C")),
        (files.POINTS, ",45,", ",forty,", (3, "C")),
        (files.POINTS, "0,77,0", ",lots,", (6, "C")),
        (files.POINTS, "2024-05-19,8", "2024-15-39,8", (5, "A")),
        (files.POINTS, "2024-05-19,8", "2924-05-19,8", (5, "A")),
        (files.OWN_HANDS, "0\t9\t31", "oops", (3, "A")),
        (files.WINNERS, ",cy", ",Cyy", (2, "C")),
        (files.WINNERS, ",cy", ",", (2, "C")),
    ],
)
def test_a_cell_that_cannot_be_read_is_named_and_holds_the_import_up(content, old, new, place):
    found = reading(content.replace(old, new))
    [fault] = found.notebook.faults.values()
    assert [(row, column.letter) for row, column in fault.places] == [place]
    assert not found.is_ready


def test_such_a_cell_can_be_mended_or_its_row_left_out():
    text = files.POINTS.replace(",45,", ",4S,")
    assert games(text, mended={"4S": "45"}) == RIGHT[files.POINTS]
    assert games(text, skips_faults=True)[0] == "2024-05-18 Ana 130* Ben 0 Cy 61"


def test_what_is_passed_over_is_noted():
    text = "Our scores\nAna,Ben,Cy\n0,1,NA\n0,0,7\nAverage,1,2\n"
    remarks = reading(text).notebook.remarks
    assert [(each.kind, each.row) for each in remarks] == [
        ("left-out", 1),
        ("no-value", 3),
        ("left-out", 5),
    ]


@pytest.mark.parametrize(
    ("said", "right"),
    [
        ({}, ["Ana 130* Ben 125"]),
        ({"lowest_wins": True}, ["Ana 130 Ben 125*"]),
        ({"breaks": Breaks.EMPTY_ROW}, ["Ana 110* Ben 0", "Ana 20 Ben 125*"]),
        ({"breaks": Breaks.TARGET, "target": 120}, ["Ana 110 Ben 125*", "Ana 20* Ben 0"]),
        ({"starts": {5}}, ["Ana 110 Ben 125*", "Ana 20* Ben 0"]),
        ({"layout": Layout.TOTALS}, ["Ana 110* Ben 0", "Ana 0 Ben 125*", "Ana 20* Ben 0"]),
        ({"names": {"ben": "Benedict"}, "day": "2020-02-02"}, ["2020-02-02 Ana 130* Benedict 125"]),
    ],
)
def test_the_person_has_the_last_word(said, right):
    assert games("Ana,Ben\n110,0\n\n0,125\n20,0", **said) == right


def test_two_columns_can_be_one_person_or_nobody():
    text = "Ana,Anya,Ben\n10,0,0\n0,5,0\n0,0,9"
    assert games(text, names={"anya": "Ana"}) == ["Ana 15* Ben 9"]
    assert games(text, roles={1: Role.UNUSED}) == ["Ana 10* Ben 9"]
    assert reading(text + "\n1,1,0", names={"anya": "Ana"}).refusal.code == "sheet-same-person"


def test_a_game_of_more_rounds_than_a_sheet_holds_keeps_its_totals():
    assert games("Ana,Ben\n" + "2,0\n0,3\n" * 600) == ["Ana 1200 Ben 1800*"]


def inflated(content, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(made := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return made.getvalue()


BOOK = files.workbook(A=[["Ana", "Ben"], [1, 0]])
PAST_THE_LIMIT = {
    "rows": lambda: b"Ana,Ben\n" + b"1,0\n" * (cells.MAX_ROWS + 1),
    "columns": lambda: b"a," * 200 + b"\n" + b"1," * 200,
    "unpacked": lambda: inflated(BOOK, b"</sheetData>", b" " * 50_000_000 + b"</sheetData>"),
    "far down": lambda: inflated(BOOK, b'<row r="2"', b'<row r="900000"'),
    "far right": lambda: inflated(BOOK, b'r="B2"', b'r="XFD2"'),
}


@pytest.mark.parametrize("name", PAST_THE_LIMIT)
def test_past_the_limit_is_refused(name):
    with pytest.raises(Refusal, match="sheet-too-big"):
        cells.sheets_of_file(PAST_THE_LIMIT[name]())


@pytest.mark.parametrize("content", [BOOK[:900], inflated(BOOK, b"<row", b"<<"), b"\0\1\2" * 99])
def test_a_damaged_file_is_refused(content):
    with pytest.raises(Refusal, match="sheet-unreadable"):
        cells.sheets_of_file(content)


CELLS = [
    *("", "", "0", "0", "1", "2", "45", "510", "-5", "9999999", "x", "NA", "²", "\u200b", "Total"),
    *("Ana", "Ben", "ana", "Ana, Ben", "tie", "Date", "Winner", "Players", "Round", "Game", "2nd"),
    *("Points", "Game 2", "2025-01-13", "3/4/25", "29 Feb", "0001-01-01", "21:05", "a" * 60),
]
HEADERS = [[], *(cells.sheets_of_text(text)[0].rows[0] for text in RIGHT)]
OWN = ["game", "kind", "round", "player", "points", "team", "time_utc", "total"]


@settings(max_examples=300)
@given(
    header=st.sampled_from([*HEADERS, OWN]),
    rows=st.lists(st.lists(st.sampled_from([*CELLS, "round", "result"]), max_size=8), max_size=7),
    layout=st.sampled_from([None, None, *Layout]),
    lowest_wins=st.sampled_from([None, True, False]),
)
def test_any_cells_give_games_that_can_be_stored_or_a_refusal(header, rows, layout, lowest_wins):
    found = read([header, *rows], Choices(layout, lowest_wins))
    assert found.games or found.refusal or found.notebook.faulty_rows
    for each in found.games:
        assert each.game.started().names == each.game.result.names
