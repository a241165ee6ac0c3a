"""Every round that the server confirmed is there exactly once, whatever happens to the server."""

import itertools
import random
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from urllib.parse import urlencode

import pytest

from referee.store.database import FILE_NAME
from referee.store.store import Store
from tests.hosting.disk import full_disk
from tests.hosting.wire import connect, cookies_of, open_socket, phone_at, round_form, status_of
from tests.server import Server

pytestmark = pytest.mark.slow

FORM = "application/x-www-form-urlencoded"


def save(server, phone, form):
    """Send a round as a page's form does. None means that no answer came."""
    headers = {"Cookie": cookies_of(phone), "Content-Type": FORM, "HX-Request": "true"}
    try:
        with closing(connect(server.port)) as connection:
            connection.request("POST", f"{phone.table}/score", urlencode(form), headers)
            return connection.getresponse().status
    except (OSError, HTTPException):
        return None


def stored_points(server, phone):
    """Each round's points, read from the file and not from the server."""
    store = Store(server.data)
    with closing(store.database):
        game = store.games.load(store.games.latest(phone.table.removeprefix("/t/"))).game
        return [sum(line.points.values()) for line in game.rounds]


def guests(server, host, count):
    phones = [phone_at(server) for _ in range(count)]
    for phone in phones:
        phone.join(host)
    return phones


class Scorer:
    """Saves round after round at its own table, and keeps what was not answered."""

    def __init__(self, server):
        self.server, self.phone = server, phone_at(server)
        self.phone.start(target="10000")
        self.form = round_form(self.phone, winner="1")
        self.confirmed = []

    def save_next(self):
        number = len(self.confirmed)
        points = 10 + number % 7
        # The deal is entry 1.
        form = self.form | {"key": number, "base": f"1.1.{number + 1}.0", "taps": f"={points}"}
        status = save(self.server, self.phone, form)
        assert status in (204, None)
        if status:
            self.confirmed.append(points)
        return bool(status)


def test_a_server_killed_in_mid_write_keeps_every_confirmed_round_once(server):
    scorers = [Scorer(server) for _ in range(6)]
    chance = random.Random(9)
    for _ in range(5):
        saves, fatal, due = itertools.count(), chance.randrange(10, 60), threading.Event()

        def keep_saving(scorer, saves=saves, fatal=fatal, due=due):
            while scorer.save_next():
                if next(saves) == fatal:
                    due.set()

        with ThreadPoolExecutor(len(scorers)) as pool:
            running = pool.map(keep_saving, scorers)
            was_saving = due.wait(20)
            server.stop(signal.SIGKILL)
            list(running)
        assert was_saving
        server.start()
        for scorer in scorers:
            stored = stored_points(server, scorer.phone)
            assert scorer.confirmed in (stored, stored[:-1])
            # The phone sends again what was not answered, whether or not it had been written.
            assert scorer.save_next()
            assert stored_points(server, scorer.phone) == scorer.confirmed
    with closing(sqlite3.connect(server.data / FILE_NAME)) as connection:
        assert connection.execute("pragma integrity_check").fetchall() == [("ok",)]


def test_one_form_sent_many_times_at_once_is_one_round(server, host):
    form = round_form(host, winner="1", taps="=30")
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: save(server, host, form), range(24))) == {204}
    assert stored_points(server, host) == [30]


def test_of_phones_that_race_for_a_round_one_is_confirmed_and_the_rest_are_asked(server, host):
    phones, confirmed = guests(server, host, 6), []
    for _ in range(5):
        forms = [round_form(p, winner="1", taps=f"={10 + n}") for n, p in enumerate(phones)]
        with ThreadPoolExecutor(len(phones)) as pool:
            statuses = list(pool.map(save, itertools.repeat(server), phones, forms))
        assert sorted(statuses) == [204, 409, 409, 409, 409, 409]
        confirmed.append(10 + statuses.index(204))
    assert stored_points(server, host) == confirmed


def test_two_servers_on_one_data_folder_lose_and_double_nothing(server, host):
    # With no base, every form is a round of its own.
    form = round_form(host, winner="1", base="")
    with Server(server.data) as other, ThreadPoolExecutor(8) as pool:

        def save_points(points):
            return save((server, other)[points % 2], host, form | {"taps": f"={points}"})

        assert set(pool.map(save_points, range(1, 101))) == {204}
    assert sorted(stored_points(server, host)) == list(range(1, 101))
    assert host.totals()[0] == 5050


def begin_post(server, phone, path, form):
    """Send a form's headers. Slow Wi-Fi holds back its body until the result is called."""
    body, sent = urlencode(form).encode(), open_socket(server)
    sent.sendall(
        f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies_of(phone)}\r\n"
        f"Content-Type: {FORM}\r\nContent-Length: {len(body)}\r\n"
        "Expect: 100-continue\r\n\r\n".encode()
    )
    assert sent.recv(100).startswith(b"HTTP/1.1 100")

    def finish():
        with sent:
            sent.sendall(body)
            return status_of(sent)

    return finish


def test_a_rematch_that_arrives_slowly_does_not_deal_over_one_that_has_begun(server, host):
    host.score(1, "30")
    host.post(f"{host.table}/finish")
    form = {"csrf_token": host.open("/").html.select_one("[name=csrf_token]")["value"]}
    finish = begin_post(server, host, f"{host.table}/rematch?game=1", form)
    host.post(f"{host.table}/rematch?game=1")
    host.score(2, "45")
    assert finish() == 303
    assert host.totals() == [0, 45, 0, 0]


def test_a_round_that_arrives_after_its_table_was_deleted_is_turned_away(server, host):
    form = round_form(host, winner="1", taps="=30")
    finish = begin_post(server, host, f"{host.table}/score", form)
    host.post(f"{host.table}/host/delete")
    assert finish() == 404


def test_a_form_cut_off_on_its_way_saves_nothing(server, host):
    body = urlencode(round_form(host, winner="1") | {"cards": ""}) + "&cards-2=125"
    with open_socket(server) as sent:
        sent.sendall(
            f"POST {host.table}/score HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies_of(host)}\r\n"
            f"Content-Type: {FORM}\r\nContent-Length: {len(body)}\r\n\r\n{body[:-1]}".encode()
        )
        sent.shutdown(1)
        assert status_of(sent) == 400
    assert host.scores()["rounds"] == 0


def test_a_full_disk_keeps_the_round_on_the_page_until_there_is_room(server, host):
    host.score(1, "20")
    with full_disk(server):
        refused = host.score(2, "skip 7")
        assert refused.status == 507
        assert "may be full" in refused.errors[0]
        assert host.totals() == [20, 0, 0, 0]
        refused = refused.press("Send it again")
        assert refused.status == 507
    refused.press("Send it again")
    assert stored_points(server, host) == [20, 27]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_server_stopped_on_a_full_disk_starts_again_with_all_it_confirmed(server, host, how):
    host.score(1, "20")
    with full_disk(server):
        assert host.score(2, "30").status == 507
        server.stop(how)
    server.start()
    assert host.totals() == [20, 0, 0, 0]
