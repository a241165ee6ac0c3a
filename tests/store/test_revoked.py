"""A restore takes the games back, but not the access that has been taken away since."""

import shutil

import pytest

from referee.store.database import FILE_NAME, back_up
from referee.store.restoring import restore_backup
from referee.store.store import Store
from tests.driver import Phone
from tests.evenings import FIXTURES


@pytest.fixture
def restore(app, store, tmp_path):
    def restore(backup):
        app.extensions["store"].database.close()
        restore_backup(backup, store.database.path.parent)
        app.extensions["store"] = Store(store.database.path.parent)

    yield restore
    app.extensions["store"].database.close()


def test_removed_phones_and_reset_links_stay_out(app, store, host, restore, tmp_path):
    guest, friend = Phone(app), Phone(app)
    guest.join(host)
    friend.join(host)
    leaked = host.link()
    back_up(store.database.path, tmp_path / "backup.db")
    host.score(1, "30")
    controls = host.open(f"{host.table}/host")
    controls.submit(controls.html.select("li button.danger")[0]).press("Reset links")
    fresh = host.link()

    restore(tmp_path / "backup.db")

    assert host.scores()["rounds"] == 0
    assert "has removed this phone" in guest.open(host.table).text
    assert guest.open(leaked).status == 404
    assert friend.open(host.table).status == Phone(app).open(fresh).status == 200


def test_a_host_who_handed_over_stays_a_player(app, store, host, restore, tmp_path):
    back_up(store.database.path, tmp_path / "backup.db")
    heir = Phone(app)
    heir.join(host, "host")
    host.open(f"{host.table}/host").press("Make player")
    restore(tmp_path / "backup.db")
    assert [phone.open(f"{host.table}/host").status for phone in (host, heir)] == [403, 200]


def test_a_backup_with_newer_links_keeps_them(app, store, host, restore, tmp_path):
    back_up(store.database.path, tmp_path / "older.db")
    leaked = host.link()
    host.open(f"{host.table}/host").press("Reset links")
    back_up(store.database.path, tmp_path / "newer.db")
    restore(tmp_path / "newer.db")
    (data := tmp_path / "other").mkdir()
    shutil.copy(tmp_path / "older.db", data / FILE_NAME)
    restore_backup(tmp_path / "newer.db", data)
    assert leaked.rpartition("/")[2].encode() not in (data / FILE_NAME).read_bytes()


@pytest.mark.parametrize("released", sorted(FIXTURES.rglob("*.db")), ids=lambda path: path.stem)
def test_resets_are_carried_into_a_backup_of_an_earlier_release(released, tmp_path):
    restore_backup(released, tmp_path)
    store = Store(tmp_path)
    table = store.tables.recent()[0]
    store.links.reset(table)
    tokens = store.database.rows("select host_token from tables where id = ?", [table])
    store.database.close()
    restore_backup(released, tmp_path)
    store = Store(tmp_path)
    assert store.database.rows("select host_token from tables where id = ?", [table]) == tokens
    store.database.close()
