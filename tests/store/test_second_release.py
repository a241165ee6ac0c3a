"""Files written by release 1.1 must open for ever. Add new fixtures; never remake these."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from referee.settings import Settings
from referee.web.app import create_app
from tests.driver import Phone
from tests.evenings import FIXTURES, upload

EXPORT = (FIXTURES / "table-1.1.json").read_bytes()
# For each game: totals in seating order, and winners.
SCORES = [
    ({"Аня": 2, "Борис": 2, "Мия": 4}, ["Мия"]),
    ({"Мия": 12402, "Ева": 9020, "Борис": 0}, []),
    ({"Ева": 9027, "Борис": 0, "Мия": 12402}, []),
]


@pytest.fixture(params=["database", "export"])
def phone(request, tmp_path):
    if request.param == "database":
        shutil.copy(FIXTURES / "referee-1.1.db", tmp_path / "referee.db")
    app = create_app(Settings(data=tmp_path))
    phone, store = Phone(app), app.extensions["store"]
    if request.param == "database":
        phone.open("/j/fixture-host")
        phone.table = f"/t/{store.tables.recent()[0]}"
    else:
        upload(phone, EXPORT)
    yield phone
    store.database.close()


def test_every_score_is_as_it_was_and_nothing_is_left_out(phone):
    for number, (totals, winners) in enumerate(SCORES, 1):
        scores = phone.json(f"{phone.table}/scores.json", game=number)
        assert [tuple(player.values()) for player in scores["players"]] == list(totals.items())
        assert scores["winners"] == winners
    assert phone.client.get(f"{phone.table}/export.json").data == EXPORT.replace(
        b'"version":2', b'"version":3', 1
    )


def test_an_open_count_and_the_receipts_of_waiting_rounds_come_along(tmp_path):
    shutil.copy(FIXTURES / "referee-1.1.db", tmp_path / "referee.db")
    count = '{"winner":1,"hands":[[2,{"cards":["skip"],"points":0}]]}'
    with closing(sqlite3.connect(tmp_path / "referee.db")) as db, db:
        [(table, last)] = db.execute(
            "select table_id, max(id) from events where game = 3 and type = 'round-scored'"
        )
        db.execute(
            "insert or replace into counts values (?, 3, ?, ?, null, '')", [table, last, count]
        )
        db.execute("insert into receipts values (?, 3, 1, '1-2-3', 1, ?, ?)", [table, last, last])
    app = create_app(Settings(data=tmp_path))
    phone = Phone(app)
    phone.table = phone.open("/j/fixture-host").path.removesuffix("/join")
    board = phone.open(phone.table)
    assert board.state["count"]["taps-2"] == "skip"
    arrived = phone.command(board, winner=2, taps="=25") | {"key": "1-2-3"}
    assert (phone.send(arrived).waiting, phone.totals()) == ([], [9027, 0, 12402])
    app.extensions["store"].database.close()
