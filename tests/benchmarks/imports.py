"""Does ten times a spreadsheet take ten times as long, and who waits for it meanwhile?"""

import csv
import io
import random
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from urllib.parse import urlsplit

from referee.score_files.cells import MAX_ROWS
from referee.score_files.reading import MAX_GAMES
from tests import spreadsheets
from tests.benchmarks.client import Phone
from tests.benchmarks.report import report
from tests.benchmarks.waits import measure
from tests.hosting.wire import phone_at
from tests.server import Server

NAMES = ("Ana", "Ben", "Cy", "Дёма")
MOST_RATIO = 12


def rounds(count):
    """With as many games as the limit allows for this many rows."""
    chance, rows = random.Random(1), [["Date", *NAMES]]
    for at in range(count):
        day, winner = date(1990, 1, 1) + timedelta(at * MAX_GAMES // MAX_ROWS), chance.randrange(4)
        rows.append([day, *(chance.randint(1, 150) * (seat == winner) for seat in range(4))])
    return rows


def as_csv(rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def timed(phone, content):
    """The preview and the confirmation, into a table of its own."""
    table = phone.deal().path
    began = time.perf_counter()
    spreadsheets.bring(phone, content, table)
    return time.perf_counter() - began


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        other, busy = Phone(server.port), phone_at(server, patience=300)
        busy.deal()
        other.get(urlsplit(busy.link()).path, expect=303)
        other.table = busy.table
        other.get(other.table)
        for kind, save in (("XLSX", lambda rows: spreadsheets.workbook(A=rows)), ("CSV", as_csv)):
            timed(busy, save(rounds(10)))
            small, large = (timed(busy, save(rounds(n))) for n in (MAX_ROWS // 10, MAX_ROWS))
            report(f"{kind}, {MAX_ROWS // 10:,} rows", small, "s")
            report(f"{kind}, {MAX_ROWS:,} rows", large, "s")
            report(f"{kind}, ten times the rows", large / small, "x", MOST_RATIO)
        too_long, largest = as_csv(rounds(MAX_ROWS + 2)), as_csv(rounds(MAX_ROWS))
        began = time.perf_counter()
        assert spreadsheets.preview(busy, too_long).status == 422
        report("refusing a file past the limit", time.perf_counter() - began, "s")
        print("  Another table's longest wait, during:")
        measure(other, "the largest import", lambda: timed(busy, largest))
        measure(other, "its records", lambda: busy.open(f"{busy.table}/records"))
        measure(other, "its Undo", lambda: busy.open(f"{busy.table}/games").press("Undo"))


if __name__ == "__main__":
    main()
