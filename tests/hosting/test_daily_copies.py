import shutil
import time
from contextlib import closing
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from referee.game.events import Adjusted
from referee.game.standings import plain_scores
from referee.store.daily_copies import keep_daily_copy
from referee.store.database import FILE_NAME, Database, UnusableDatabase
from referee.store.restoring import restore_backup
from referee.store.store import Store
from tests.hosting.wire import phone_at
from tests.server import Server, altered

pytestmark = pytest.mark.slow

# The server looks often, and its date is the one in the file `today`.
QUICK_DAYS = """
import datetime, pathlib, types
from referee.cli import copying
copying._LOOK_EVERY_SECONDS = 0.05
read = lambda: datetime.date.fromisoformat(pathlib.Path("today").read_text())
copying.date = types.SimpleNamespace(today=read)
"""
# A copy says that it has begun, and goes on only once the file `go-on` is there.
HELD_UP = """
import os
from referee.store import daily_copies
back_up = daily_copies.back_up
def held_up(*arguments):
    os.write(2, b"copying")
    while not os.path.exists("go-on"):
        pass
    back_up(*arguments)
daily_copies.back_up = held_up
"""


def day(number):
    return date(2030, 1, 1) + timedelta(days=number - 1)


def copies(data):
    return sorted(path.name for path in data.glob("backups/*"))


def change(store):
    store.games.record(store.games.latest(store.tables.recent()[0]), Adjusted(1, -1, "why"))


def total_in(copy, folder):
    restore_backup(copy, folder)
    store = Store(folder)
    with closing(store.database):
        game = store.games.load(store.games.latest(store.tables.recent()[0])).game
        return plain_scores(game)["players"][0]["total"]


def turn_to(folder, number):
    (folder / "tomorrow").write_text(str(day(number)))
    (folder / "tomorrow").replace(folder / "today")


def wait_for_copy(data, number):
    path = data / "backups" / f"referee-{day(number)}.db"
    for _ in range(400):
        if path.exists():
            return path
        time.sleep(0.05)
    pytest.fail(f"no {path.name} among {copies(data)}")


@pytest.fixture
def data(store, phone):
    phone.start()
    return store.database.path.parent


def test_a_server_with_no_table_makes_no_copy(store):
    assert not keep_daily_copy(store.database.path.parent, day(1))
    assert copies(store.database.path.parent) == []


def test_a_day_has_one_copy_and_only_if_something_has_changed(store, data, tmp_path):
    keep_daily_copy(data, day(1))
    keep_daily_copy(data, day(2))
    change(store)
    keep_daily_copy(data, day(3))
    change(store)
    keep_daily_copy(data, day(3))
    assert copies(data) == ["referee-2030-01-01.db", "referee-2030-01-03.db"]
    assert total_in(data / "backups" / copies(data)[1], tmp_path / "restored") == -2
    assert {path.stat().st_mode & 0o077 for path in data.glob("backups/*")} == {0}


def test_a_restart_is_no_change(store, data):
    keep_daily_copy(data, day(1))
    store.database.close()
    with closing(Database(data)):
        keep_daily_copy(data, day(2))
    assert copies(data) == ["referee-2030-01-01.db"]


def test_the_last_fourteen_stay_and_so_do_other_files(store, data):
    (data / "backups").mkdir()
    (data / "backups" / "referee-mine.db").touch()
    (data / "backups" / "referee-2029-12-31.db.new.77.part").touch()
    for number in range(1, 41, 2):
        change(store)
        keep_daily_copy(data, day(number))
    assert copies(data) == [*(f"referee-{day(n)}.db" for n in range(13, 41, 2)), "referee-mine.db"]


def test_a_damaged_database_is_not_copied(store, data):
    store.database.close()
    content = (data / FILE_NAME).read_bytes()
    (data / FILE_NAME).write_bytes(content[:8192] + b"\xff" * 4096 + content[12288:])
    with pytest.raises(UnusableDatabase, match="is damaged"):
        keep_daily_copy(data, day(1))
    assert copies(data) == []


def test_a_copy_leaves_the_last_of_the_disk_to_the_saves(data, monkeypatch):
    room = (data / FILE_NAME).stat().st_size + 4096
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=room))
    with pytest.raises(OSError, match="No space left"):
        keep_daily_copy(data, day(1))
    assert copies(data) == []


def test_a_running_server_copies_day_after_day(tmp_path):
    turn_to(tmp_path, 1)
    with Server(tmp_path / "data", command=altered(QUICK_DAYS), cwd=tmp_path) as server:
        host = phone_at(server)
        host.start()
        wait_for_copy(server.data, 1)
        host.score(1, "30")
        turn_to(tmp_path, 2)
        assert total_in(wait_for_copy(server.data, 2), tmp_path / "restored") == 30
        assert server.log == ""


def test_rounds_are_saved_while_the_copy_is_made(data, tmp_path):
    turn_to(tmp_path, 1)
    with Server(data, command=altered(QUICK_DAYS + HELD_UP), cwd=tmp_path) as server:
        server.wait_for_log("copying")
        host = phone_at(server)
        host.start()
        host.score(1, "30")
        assert (host.totals()[0], copies(data)) == (30, [])
        (tmp_path / "go-on").touch()
        wait_for_copy(data, 1)


def test_on_a_full_disk_it_logs_a_line_keeps_the_old_copies_and_tries_again(tmp_path):
    resource = pytest.importorskip("resource")
    turn_to(tmp_path, 1)
    with Server(tmp_path / "data", command=altered(QUICK_DAYS), cwd=tmp_path) as server:
        host = phone_at(server)
        host.start()
        first = wait_for_copy(server.data, 1)
        host.score(1, "30")
        # Room for the log, but not for a copy.
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (40_000, limits[1]))
        turn_to(tmp_path, 2)
        server.wait_for_log("No daily copy in")
        assert host.totals()[0] == 30
        assert list(server.data.glob("backups/*.db")) == [first]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        wait_for_copy(server.data, 2)
        assert "Traceback" not in server.log
    assert len(copies(server.data)) == 2


def test_a_clean_stop_puts_the_evening_in_the_days_copy(data, tmp_path):
    with Server(data) as server:
        host = phone_at(server)
        host.deal()
        for _ in range(5):
            host.score(1, "30")
    [copy] = data.glob("backups/*")
    assert total_in(copy, tmp_path / "restored") == 150


def test_a_refresh_never_costs_the_only_copy_of_a_deleted_table(store, data, phone, tmp_path):
    [deleted] = store.tables.recent()
    change(store)
    keep_daily_copy(data, day(1))
    phone.deal("Eve, Fay")
    store.tables.delete(deleted)
    keep_daily_copy(data, day(1))
    assert copies(data) == ["referee-2030-01-01-earlier-1.db", "referee-2030-01-01.db"]
    assert total_in(data / "backups" / copies(data)[0], tmp_path / "restored") == -1


def test_a_deleted_tables_names_are_in_no_file_made_afterwards(store, data, phone):
    assert store.database.rows("pragma secure_delete") == [(1,)]
    phone.deal("Zebedee, Quillon")
    asked = phone.open(f"{phone.table}/host/delete")
    assert "still hold the table" in asked.text
    asked.press("Delete it for good")
    keep_daily_copy(data, day(1))
    assert not [path for path in data.rglob("*.db*") if b"Zebedee" in path.read_bytes()]
