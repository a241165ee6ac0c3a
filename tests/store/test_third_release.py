"""Files written by release 1.2 must open for ever. Add new fixtures; never remake these."""

import shutil

import pytest

from referee.settings import Settings
from referee.web.app import create_app
from tests.driver import Phone
from tests.evenings import FIXTURES, upload
from tests.spreadsheets import bring, standings

EXPORT = (FIXTURES / "table-1.2.json").read_bytes()
# By game, with None for the current one: totals in seating order, and winners.
SCORES = {
    1: ({"Аня": 520, "Борис": 40, "Мия": 125, "Ева": 10}, ["Аня"]),
    None: ({"Аня": 0, "Борис": 1, "Мия": 0}, []),
    -1: ({"Аня": 210, "Борис": 505, "Мия": 90}, ["Борис"]),
    -2: ({"Аня": 0, "Борис": 0, "Мия": 0}, ["Мия"]),
    -3: ({"Аня": 0, "Мия": 0}, ["Мия"]),
    -4: ({"Аня": 60, "Борис": 75}, ["Борис"]),
    -5: ({"Аня": 0, "Ева": 0}, ["Ева"]),
}


@pytest.fixture(params=["database", "export"])
def phone(request, tmp_path):
    if request.param == "database":
        shutil.copy(FIXTURES / "referee-1.2.db", tmp_path / "referee.db")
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
    for number, (totals, winners) in SCORES.items():
        scores = phone.json(f"{phone.table}/scores.json", game=number or "")
        assert [tuple(player.values()) for player in scores["players"]] == list(totals.items())
        assert scores["winners"] == winners
    assert phone.client.get(f"{phone.table}/export.json").data == EXPORT
    for key in (b'"after":2', b'"handicap":{"hand_size":5', b'_start":true', b'_starts":true'):
        assert key in EXPORT


def test_the_season_the_dates_and_the_imported_rows_are_remembered(phone):
    season = {"Мия": (3, 2), "Аня": (4, 1), "Борис": (3, 1), "Ева": (1, 0)}
    assert standings(phone) == season
    assert standings(phone, when="all")["Ева"] == (2, 1)
    assert "Jun 7, 2025" in phone.open(f"{phone.table}/games").text
    bring(phone, "Дата;Аня;Борис\n21.01.2025;60;0\n", phone.table)
    assert standings(phone) == season


@pytest.mark.parametrize("phone", ["database"], indirect=True)
def test_a_round_that_still_waits_on_a_phone_has_its_receipt(phone):
    arrived = phone.command(phone.open(phone.table), winner=2) | {"key": "waited"}
    assert (phone.send(arrived).waiting, phone.totals()) == ([], [0, 1, 0])
