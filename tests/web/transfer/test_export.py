import codecs
import csv
import io
import json

import pytest

from referee.game import events as e
from referee.store.codec import EVENT_TYPES
from tests.driver import Phone
from tests.evenings import FIXTURES, SAMPLE, add_games, out, play, upload


def rows(content, separator=","):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator))


def download(phone, name):
    return phone.client.get(f"{phone.table}/{name}").data


def test_an_export_is_a_named_versioned_download(host):
    host.score(2, "7, skip")
    response = host.open(f"{host.table}/export").follow("Download JSON").response
    assert response.headers["Content-Disposition"].startswith("attachment; filename=uno-table-")
    assert (response.json["format"], response.json["version"]) == ("uno-referee-table", 3)
    assert response.json["games"][0]["scores"] == host.scores()


def test_an_export_holds_no_secret(host, store):
    host.score(2, "7")
    secrets = store.database.rows(
        "select id, host_token, player_token, watcher_token from tables"
        " union all select cookie_hash, '', '', '' from phones"
        " union all select key, '', '', '' from submissions"
    )
    secrets = {secret for row in secrets for secret in row if secret}
    assert len(secrets) >= 6
    exported = (download(host, "export.json") + download(host, "export.csv")).decode()
    assert not [secret for secret in secrets if secret in exported]


def test_the_spreadsheet_has_a_row_for_each_player_in_each_line(phone):
    upload(phone, SAMPLE)
    content = download(phone, "export.csv")
    assert content.startswith(codecs.BOM_UTF8 + b"game,time_utc,")
    lines = [",".join(row) for row in rows(content)]
    assert "1,2025-03-01 21:42:00,classic,winner,round,1,Борис,,1,142,142,1," in lines
    assert "1,2025-03-01 21:48:00,classic,winner,round,2,Аня,,1,95,95,1," in lines
    assert (
        "1,2025-03-01 21:54:00,classic,winner,adjustment,,Сай,,0,-10,-10,1,Подглядывание" in lines
    )
    assert "3,2025-03-15 22:51:00,no-mercy,winner,start,,Аня,,0,120,120,1," in lines
    assert "5,2025-03-29 23:21:00,modern,winner,round,1,Аня,1,0,0,64,1," in lines
    assert {line[0] for line in lines[1:]} == {"1", "2", "3", "5"}


def test_the_points_column_adds_up_to_the_totals(phone):
    upload(phone, SAMPLE)
    first = [row for row in rows(download(phone, "export.csv")) if row[0] == "1"]
    for player in phone.json(f"{phone.table}/scores.json", game=1)["players"]:
        assert sum(int(row[9]) for row in first if row[6] == player["name"]) == player["total"]


@pytest.mark.parametrize("asked", ["comma", "semicolon"])
@pytest.mark.parametrize("split_on", [",", ";"])
def test_no_name_or_reason_becomes_a_formula_on_either_separator(host, store, asked, split_on):
    names = '=1+1, +7, -x, @SUM(A1), ＝2, a;=3, b;"=4'
    add_games(store, host.table, play(names, out(1, 5), e.Adjusted(1, 5, "=5,=6; +7")))
    cells = [
        cell
        for row in rows(download(host, f"export.csv?separator={asked}"), split_on)
        for cell in row
    ]
    assert any("'=1+1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@＝"))]


def test_a_russian_page_offers_semicolons_as_russian_excel_expects(app):
    phone = Phone(app, "ru")
    upload(phone, SAMPLE)
    content = phone.open(f"{phone.table}/export").follow("Скачать CSV").response.data
    assert rows(content, ";")[1][6] == "Аня"


def test_every_kind_of_event_is_in_a_fixture():
    files = map(json.loads, (path.read_bytes() for path in FIXTURES.glob("table-*.json")))
    games = [game for file in files for game in file["games"]]
    assert {entry["type"] for game in games for entry in game["entries"]} == set(EVENT_TYPES)
