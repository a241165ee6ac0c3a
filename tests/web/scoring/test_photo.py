import io
import tempfile
from pathlib import Path

import pytest

from referee import photo
from referee.web.scoring import photo as views
from tests.driver import Phone

pytestmark = pytest.mark.skipif(not photo.available(), reason="no camera on this system")
PLAIN = (Path(__file__).parents[2] / "photo" / "scenes" / "plain.jpg").read_bytes()


def send(phone, content):
    data = {
        "csrf_token": phone.open(phone.table).state["token"],
        "photo": (io.BytesIO(content), "p"),
    }
    headers = {"Accept": "application/json"}
    return phone.client.post(f"{phone.table}/score/photo", data=data, headers=headers)


def test_a_photo_gives_its_cards_and_stores_nothing(host, store):
    before = list(store.database.db.conn.iterdump())
    cards = send(host, PLAIN).json["cards"]
    assert sorted(card["card"] for card in cards) == ["3", "7", "9", "draw-two", "skip", "wild"]
    assert all(card.keys() == {"card", "x", "y", "sure"} and 0 < card["x"] < 1 for card in cards)
    assert list(store.database.db.conn.iterdump()) == before


def test_a_large_photo_never_reaches_a_temporary_file(host, monkeypatch):
    monkeypatch.delattr(tempfile.SpooledTemporaryFile, "rollover")
    assert len(send(host, PLAIN + bytes(3_000_000)).json["cards"]) == 6


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "not a JPEG"),
        (b"GIF89a" + bytes(100), 422, "not a JPEG"),
        (PLAIN[:20_000], 422, "cut off"),
        (bytes(photo.MAX_BYTES + 10_000), 413, "up to 40 MB"),
    ],
    ids=["empty", "another kind", "cut off", "too big"],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(host, content, status, cause):
    answer = send(host, content)
    assert answer.status_code == status
    assert cause in answer.json["error"]


def test_only_a_phone_that_may_score_and_a_deck_that_is_known(app, host):
    watcher = Phone(app)
    watcher.join(host, "watcher")
    assert send(watcher, PLAIN).status_code == 403
    host.deal(deck="flip")
    assert "this deck" in send(host, PLAIN).json["error"]


def test_a_full_queue_says_so_and_every_turn_is_given_back(host, monkeypatch):
    monkeypatch.setattr(views, "_queue", queue := views.BoundedSemaphore(1))
    assert [send(host, each).status_code for each in (b"no", PLAIN, PLAIN)] == [422, 200, 200]
    queue.acquire()
    assert send(host, PLAIN).status_code == 429


def test_without_its_libraries_the_app_runs_with_no_button(host, monkeypatch):
    monkeypatch.setattr(photo, "available", lambda: False)
    assert not host.open(host.table).state["terms"][0]["photo"]
    assert "cannot read photos" in send(host, PLAIN).json["error"]
