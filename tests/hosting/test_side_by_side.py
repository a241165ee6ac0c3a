"""On the real server, where requests are greenlets and photos are read in real threads."""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from referee import photo
from tests.hosting.disk import full_disk
from tests.hosting.wire import phone_at
from tests.server import Server, altered

pytestmark = pytest.mark.slow
PLAIN = (Path(__file__).parents[1] / "photo" / "scenes" / "plain.jpg").read_bytes()
# An import of the table named Slow says that it has begun, and goes on once `go-on` is there.
HELD_UP = """
import os, time
from referee.store import importing
read_table = importing.read_table
def held_up(content):
    if b"Slow" in content:
        os.write(2, b"importing")
        while not os.path.exists("go-on"):
            time.sleep(0.05)
    return read_table(content)
importing.read_table = held_up
"""


def imported(server, content):
    return phone_at(server).post("/import", file=(io.BytesIO(content), "table.json"))


@pytest.mark.skipif(not photo.available(), reason="no camera on this system")
def test_photos_that_overlap_are_all_answered_time_after_time(server, host):
    phones = [phone_at(server) for _ in range(3)]
    for phone in phones:
        phone.join(host)

    def send(place):
        time.sleep(place * 0.05)
        sent = (io.BytesIO(PLAIN), "p.jpg")
        return phones[place].post(f"{host.table}/score/photo", photo=sent).response

    with ThreadPoolExecutor(3) as pool:
        for _ in range(4):
            assert [len(answer.json["cards"]) for answer in pool.map(send, range(3))] == [6, 6, 6]


def test_a_small_import_does_not_wait_behind_a_long_one(tmp_path):
    with Server(tmp_path / "data", command=altered(HELD_UP), cwd=tmp_path) as server:
        host = phone_at(server)
        host.deal()
        small = host.client.get(f"{host.table}/export.json").data
        with ThreadPoolExecutor(1) as pool:
            slow = pool.submit(imported, server, small.replace(b"Ana", b"Slow"))
            server.wait_for_log("importing")
            try:
                assert imported(server, small).status == 200
            finally:
                (tmp_path / "go-on").touch()
            assert slow.result().status == 200


def test_the_first_question_finds_ask_loaded(tmp_path):
    # Once it serves, no file of Ask's can be read.
    sealed = """
import sys
from referee.cli import serve
def refuse(event, arguments):
    if event == "open" and str(arguments[0]).endswith((".toml", ".gz", ".txt")):
        raise OSError(arguments[0])
greet = serve.greet
serve.greet = lambda *said: (sys.addaudithook(refuse), greet(*said))
"""
    with Server(tmp_path, command=altered(sealed)) as server:
        for language, question in (("en", "who goes first"), ("ru", "кто ходит первым")):
            answer = phone_at(server, language).json("/ask", q=question)
            assert answer["topics"][0] == "who-starts"


def test_a_large_import_on_a_full_disk_says_so_and_can_be_sent_again(server, host):
    content = host.client.get(f"{host.table}/export.json").data + b" " * 1_000_000
    with full_disk(server):
        refused = imported(server, content)
    assert (refused.status, "may be full" in refused.text) == (507, True)
    assert imported(server, content).status == 200
