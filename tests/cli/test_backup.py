import sqlite3
import threading
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from click.testing import CliRunner

from referee.cli import commands
from referee.settings import Settings
from referee.store.database import back_up, file_uri
from referee.store.games import GameId
from referee.store.store import Store
from referee.web.app import create_app
from tests.driver import Phone
from tests.evenings import out
from tests.server import Server


def backup(file, data):
    return CliRunner().invoke(commands, ["backup", str(file), "--data", str(data)])


def test_a_backup_made_while_the_server_runs_restores_as_the_manual_says(host, store, tmp_path):
    data, copy, link = store.database.path.parent, tmp_path / "copy.db", host.link("host")
    with Server(data):
        host.score(2, "120")
        assert backup(copy, data).exit_code == 0
        host.score(1, "300")
    store.database.close()

    assert CliRunner().invoke(commands, ["restore", str(copy), "--data", str(data)]).exit_code == 0

    restored = Phone(create_app(Settings(data=data)))
    restored.open(link)
    restored.table = host.table
    assert restored.totals() == [0, 120, 0, 0]
    restored.score(3, "5")
    assert restored.totals() == [0, 120, 5, 0]


def test_a_backup_is_consistent_while_rounds_are_being_saved(host, store, tmp_path):
    game = GameId(host.table.removeprefix("/t/"), 1)

    def save_rounds():
        for _ in range(150):
            store.games.record(game, out(1, 1))

    writer = threading.Thread(target=save_rounds)
    writer.start()
    folders = [tmp_path / f"copy-{n}" for n in range(5)]
    for folder in folders:
        folder.mkdir()
        assert backup(folder / "referee.db", store.database.path.parent).exit_code == 0
    writer.join()
    for folder in folders:
        with closing(Store(folder).database) as copy:
            [(version,)] = copy.rows("select version from games")
            assert copy.rows("select count(*) from events") == [(version,)]


def test_a_backup_is_one_file_that_replaces_an_older_one(store, tmp_path):
    copy = tmp_path / "backups" / "copy.db"
    copy.parent.mkdir()
    copy.write_text("older")
    backup(copy, store.database.path.parent)
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("select count(*) from tables").fetchone() == (0,)
        assert list(copy.parent.iterdir()) == [copy]


@pytest.mark.parametrize(
    ("file", "data", "message"),
    [
        ("copy.db", "elsewhere", "There is no database in"),
        ("missing/copy.db", "data", "Cannot write"),
        ("data/referee.db", "data", "is the database itself"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why(store, tmp_path, file, data, message):
    result = backup(tmp_path / file, tmp_path / data)
    assert result.exit_code == 1
    assert message in result.output


def test_a_damaged_database_does_not_replace_a_good_backup(tmp_path):
    (tmp_path / "referee.db").write_text("not a database" * 100)
    (tmp_path / "copy.db").write_text("good")
    assert "Cannot copy" in backup(tmp_path / "copy.db", tmp_path).output
    assert (tmp_path / "copy.db").read_text() == "good"


def test_what_a_killed_backup_left_goes_with_the_next_one(store, host, tmp_path):
    for name in ("monday.db.4711.part", "monday.db.4711.part-journal", "film.mkv.12.part"):
        (tmp_path / name).touch()
    back_up(store.database.path, tmp_path / "tuesday.db")
    assert sorted(path.name for path in tmp_path.glob("*.*")) == ["film.mkv.12.part", "tuesday.db"]


def test_a_windows_network_drive_gets_an_address_that_sqlite_takes(tmp_path):
    assert file_uri(PureWindowsPath(r"\\nas\games\a b.db")) == "file:////nas/games/a%20b.db"
    assert file_uri(PureWindowsPath(r"C:\uno\a.db")) == "file:///C:/uno/a.db"
    # The same shape, which on this system is a path with two slashes.
    sqlite3.connect(f"file:///{tmp_path}/a.db", uri=True).close()
