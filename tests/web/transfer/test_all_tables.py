"""A file of several tables, as the pocket edition saves it."""

import json
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from referee.settings import Settings
from referee.store import all_tables, export_file
from referee.store.all_tables import export_tables
from referee.store.export import export_table
from referee.store.export_file import MAX_FILE_BYTES
from referee.web.transfer import views
from tests.driver import Phone
from tests.evenings import SAMPLE, upload

FIRST, SECOND = "uno-table-1-part-1.json", "uno-table-2-part-1.json"


def unpacked(copy):
    archive = ZipFile(BytesIO(copy))
    return {name: archive.read(name) for name in archive.namelist()}


def packed(files, compression=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", compression) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def restored(app, copy):
    """The address of a copy's one table, on a new phone, and that phone."""
    phone = Phone(app)
    return upload(phone, copy).html.select_one(".panel a[href^='/t/']")["href"], phone


def limited(app, tables_per_hour):
    data = app.extensions["settings"].data
    app.extensions["settings"] = Settings(data=data, tables_per_hour=tables_per_hour)
    return Phone(app)


@pytest.fixture
def copy(host, store):
    host.score(2, "7 skip")
    host.deal("Ева, Фёдор")
    return export_tables(store, store.tables.recent()[::-1])


@pytest.mark.parametrize("is_packed_again", [False, True])
def test_every_table_comes_back_whole_and_in_its_order(app, store, copy, is_packed_again):
    files, phone = unpacked(copy), Phone(app)
    again = {f"столы/{name}": files[name].decode().encode("utf-16") for name in (SECOND, FIRST)}
    upload(phone, packed(again | {f"__MACOSX/._{FIRST}": b"\0"}) if is_packed_again else copy)
    links = phone.open("/").html.select("main > .panel .primary, main > .list a")
    tables = [link["href"].removeprefix("/t/") for link in links]
    assert unpacked(export_tables(store, tables[::-1])) == files


def test_a_copy_brings_back_only_what_is_gone_or_has_changed(host, store, copy):
    assert "Tables imported: 0. Already here: 2." in upload(host, copy).text
    host.open(f"{host.table}/host/delete").press("Delete it for good")
    assert "Tables imported: 1. Already here: 1." in upload(host, copy).text
    assert len(store.tables.recent()) == 2
    host.table = host.open("/").follow("Continue").path
    host.score(1, "5")
    assert "Tables imported: 1. Already here: 1." in upload(host, copy).text
    assert host.totals() == [5, 0]


def test_home_counts_added_games_too(host):
    host.post(f"{host.table}/games/add", date="2024-03-01", players="A, B", winner=1)
    assert "2 games" in host.open("/").text


@pytest.mark.parametrize("most", [1, 2500])
def test_a_table_too_large_for_one_export_comes_back_whole(app, store, phone, monkeypatch, most):
    upload(phone, SAMPLE)
    for day in range(1, 9):
        phone.post(f"{phone.table}/games/add", date=f"2024-03-0{day}", players="A, B", winner=1)
    table = phone.table.removeprefix("/t/")
    with monkeypatch.context() as patch:
        patch.setattr(all_tables, "MAX_FILE_BYTES", most)
        copy = export_tables(store, [table])
    parts = unpacked(copy).values()
    games = [json.loads(part)["games"] for part in parts]
    assert [game["number"] for some in games for game in some][6:10] == [-7, -8, 1, 2]
    assert len(parts) > 2
    assert all(len(part) <= most or len(some) == 1 for part, some in zip(parts, games, strict=True))
    other = restored(app, copy)[0].removeprefix("/t/")
    assert other != table
    assert export_table(store, other) == export_table(store, table)
    assert not any(upload(Phone(app), part).errors for part in parts)


def test_export_offers_a_file_that_import_takes_however_large_the_table(app, phone, monkeypatch):
    upload(phone, SAMPLE)
    whole = phone.client.get(f"{phone.table}/export.json").data
    for module in (all_tables, export_file, views):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", len(whole) - 1)
    offered = phone.open(f"{phone.table}/export").html.select_one("a[download]")["href"]
    table, other = restored(app, phone.client.get(offered).data)
    assert other.client.get(f"{table}/export.json").data == whole


def test_a_copy_may_hold_more_than_one_upload(app, store, copy):
    files = {name: file.ljust(MAX_FILE_BYTES) for name, file in unpacked(copy).items()}
    assert not upload(Phone(app), packed(files)).errors
    assert len(store.tables.recent()) == 4


@pytest.mark.parametrize(
    ("name", "said"),
    [(SECOND, "Table 2: Game 1, entry 1:"), ("uno-table-1-part-2.json", "Table 1: Game 2, entry")],
)
def test_one_bad_table_is_named_and_none_is_imported(app, store, copy, name, said):
    files = unpacked(copy)
    changed = json.loads(files[SECOND])
    changed["games"][0]["entries"][0]["id"] = 7
    [error] = upload(Phone(app), packed(files | {name: json.dumps(changed)})).errors
    assert error.startswith(said)
    assert store.database.rows("select count(*) from tables") == [(2,)]


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda copy: copy[:-30], "cut off or damaged"),
        (lambda copy: copy[:80] + bytes(20) + copy[100:], "cut off or damaged"),
        (lambda copy: packed({"uno-table-1-part-2.json": SAMPLE}), "cut off or damaged"),
        (lambda copy: packed(unpacked(copy), ZIP_BZIP2), "cut off or damaged"),
        (lambda copy: packed({"uno-table-notes.txt": "?"}), "not a table exported"),
        (lambda copy: packed({FIRST: SAMPLE.ljust(MAX_FILE_BYTES + 1)}), "limit is 20 MB"),
    ],
)
def test_a_spoiled_copy_is_refused(app, store, copy, spoil, said):
    [error] = upload(Phone(app), spoil(copy)).errors
    assert said in error
    assert len(store.tables.recent()) == 2


def test_the_hourly_limit_counts_a_copy_by_its_megabytes_and_not_its_tables(app, store, copy):
    assert not upload(limited(app, 1), copy).errors
    assert len(store.tables.recent()) == 4
    assert upload(limited(app, 3), packed({FIRST: SAMPLE.ljust(3 * 2**20)})).status == 429
    assert len(store.tables.recent()) == 4


def test_every_table_of_a_large_copy_can_be_reached_from_home(phone):
    files = {f"uno-table-{number}-part-1.json": SAMPLE for number in range(1, 23)}
    upload(phone, packed(files))
    home = phone.open("/")
    assert len(home.all("main > .list > li")) == 19
    assert len(home.follow("Older tables").all("main > .list > li")) == 21
