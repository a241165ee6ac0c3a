"""A file of several tables, as the pocket edition saves it."""

import json

import pytest

from referee.settings import Settings
from referee.store.all_tables import export_tables
from tests.driver import Phone
from tests.evenings import upload


@pytest.fixture
def copy(host, store):
    host.score(2, "7 skip")
    host.deal("Ева, Фёдор")
    return export_tables(store, store.tables.recent()[::-1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_table_comes_back_whole_and_in_its_order(app, store, copy, encoding):
    phone = Phone(app)
    upload(phone, copy.decode().encode(encoding))
    links = phone.open("/").html.select("main > .panel .primary, main > .list a")
    tables = [link["href"].removeprefix("/t/") for link in links]
    assert export_tables(store, tables[::-1]) == copy


def test_one_bad_table_is_named_and_none_is_imported(app, store, copy):
    changed = json.loads(copy)
    changed["tables"][1]["games"][0]["entries"][0]["id"] = 7
    [error] = upload(Phone(app), json.dumps(changed).encode()).errors
    assert error.startswith("Table 2: Game 1, entry 1:")
    assert len(store.tables.recent()) == 2


def test_a_file_with_no_tables_is_refused(phone):
    [error] = upload(phone, b'{"format": "uno-referee-tables", "tables": []}').errors
    assert "“tables”" in error


def test_each_table_counts_against_the_hourly_limit(app, store, copy):
    app.extensions["settings"] = Settings(data=app.extensions["settings"].data, tables_per_hour=1)
    assert upload(Phone(app), copy).status == 429
    assert len(store.tables.recent()) == 2
