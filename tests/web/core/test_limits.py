import io
import time
from contextlib import ExitStack

import pytest

from referee.game import checks, names
from referee.game.events import DealerPicked, RoundScored
from referee.rulebook.asking.understanding import MAX_QUESTION_LENGTH
from referee.rules.hands import Hand
from referee.rules.scoring import Result
from referee.settings import Settings
from referee.store.phones import MAX_PHONES, Role
from referee.web.app import create_app
from referee.web.core.sizes import MAX_REQUEST_BYTES
from referee.web.table import stream
from referee.words.typed import MAX_TEXT_LENGTH
from tests.driver import Phone


@pytest.fixture
def strict(tmp_path):
    app = create_app(Settings(data=tmp_path / "strict", tables_per_hour=2, streams_per_address=2))
    yield app
    app.extensions["store"].database.close()


def repeat(store, event, times):
    game = store.games.latest(store.tables.recent()[0])
    with store.database.writing() as db:
        first = store.games.record(game, event)
        db.conn.executemany(
            "insert into events select table_id, game, ?, at, by, key, type, data from events"
            " where id = ?",
            [(first.id + more, first.id) for more in range(1, times)],
        )
        db.execute("update games set version = ?", [first.id + times - 1])


def open_stream(phone, held):
    answer = phone.client.get(f"{phone.table}/stream")
    held.callback(answer.close)
    return answer


def test_a_request_that_is_too_big_is_refused(host):
    page = host.score(1, "30", padding="x" * MAX_REQUEST_BYTES)
    assert (page.status, host.scores()["rounds"]) == (413, 0)
    assert "too much to send" in page.errors[0]


def test_a_request_that_is_too_big_and_states_no_length_is_refused_not_cut_short(host):
    token = host.pad().html.select_one("[name=csrf_token]")["value"]
    body = f"csrf_token={token}&winner=1&cards=30&padding={'x' * MAX_REQUEST_BYTES}&cards-2=40"
    answer = host.client.post(
        f"{host.table}/score",
        input_stream=io.BytesIO(body.encode()),
        content_type="application/x-www-form-urlencoded",
        headers={"Transfer-Encoding": "chunked"},
        environ_overrides={"wsgi.input_terminated": True},
    )
    assert (answer.status_code, host.scores()["rounds"]) == (411, 0)


def test_a_game_takes_a_thousand_rounds_and_no_more(store, host):
    repeat(store, RoundScored(Result(1, Hand())), 999)
    assert host.score(1, "5").status == 200
    refused = host.score(1, "7")
    assert refused.status == 422
    assert "up to 1000 rounds" in refused.errors[0]
    assert host.scores()["rounds"] == 1000
    host.post(f"{host.table}/finish")
    assert host.scores()["winners"] == ["Ana"]


def test_a_game_takes_only_so_many_changes_and_the_table_plays_on(store, host):
    repeat(store, DealerPicked(2), checks.MAX_ENTRIES - 1)
    refused = host.score(1, "7")
    assert "up to 5000 changes" in refused.errors[0]
    host.open(f"{host.table}/new").press("Agree and deal")
    host.score(1, "7")
    assert host.totals() == [7, 0, 0, 0]


@pytest.mark.parametrize("field", ["cards", "taps"])
def test_a_hand_takes_two_hundred_cards_and_no_more(host, field):
    def score(count):
        return host.pad().press("Save", {field: ",".join(["skip"] * count)}, winner=1, mixed="y")

    refused = score(201)
    assert refused.status == 422
    assert "up to 200 cards" in refused.errors[0]
    score(200)
    assert host.totals()[0] == 4000


def test_a_huge_count_of_cards_is_refused_without_being_counted_out(host):
    assert host.score(1, "skip x999999999999").status == 422


@pytest.mark.parametrize(
    ("path", "field", "most", "others"),
    [
        ("/seats/1", "name", names.MAX_NAME_LENGTH, {}),
        ("/seats", "name", names.MAX_NAME_LENGTH, {}),
        ("/adjust", "reason", checks.MAX_REASON_LENGTH, {"player": 1, "points": 5}),
    ],
)
def test_text_is_taken_up_to_its_length_and_kept_in_the_form_beyond(
    host, path, field, most, others
):
    refused = host.post(host.table + path, others | {field: "я" * (most + 1)})
    assert refused.status == 422
    assert str(most) in refused.errors[0]
    assert refused.html.select_one(f"[name={field}]")["value"] == "я" * (most + 1)
    assert host.post(host.table + path, others | {field: "я" * most}).status == 200


def test_a_typed_hand_that_is_too_long_is_refused(host):
    assert str(MAX_TEXT_LENGTH) in host.score(1, "7 " * MAX_TEXT_LENGTH).errors[0]


def test_a_question_that_is_too_long_is_refused(phone):
    said = phone.json("/ask", q="why " * MAX_QUESTION_LENGTH)
    assert said["status"] == "declined"
    assert str(MAX_QUESTION_LENGTH) in said["answer"]


def test_a_full_table_turns_a_phone_away_but_never_its_host(app, store, host):
    [table] = store.tables.recent()
    with store.database.writing() as db:
        for number in range(MAX_PHONES - 1):
            store.phones.admit(str(number), table, Role.WATCHER)
        db.execute("update phones set arrived = 1")
    assert f"up to {MAX_PHONES} phones" in Phone(app).join(host).errors[0]
    assert Phone(app).join(host, "host").status == 200


def test_one_address_can_open_a_hundred_tables_in_an_hour(phone):
    form = phone.open("/new")
    fields = form.fields(form.html.select_one("form[method=post]"))
    sent = (fields | {"players": f"Ana, Guest {number}"} for number in range(100))
    assert len({phone.client.post("/new", data=data).location for data in sent} - {None}) == 100


def test_too_many_new_tables_wait_an_hour_with_the_form_kept(strict, monkeypatch):
    assert [Phone(strict).start().status for _ in range(2)] == [200, 200]
    refused = Phone(strict).start("Eve, Fay")
    assert refused.status == 429
    assert "Too many new tables" in refused.errors[0]
    assert 3500 < int(refused.response.headers["Retry-After"]) <= 3601
    assert Phone(strict, address="192.0.2.9").start().status == 200
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert "Eve" in refused.press("Send it again").text


def test_one_ipv6_network_counts_as_one_address(strict):
    addresses = ("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1")
    assert [Phone(strict, address=a).start().status for a in addresses] == [200, 200, 429, 200]


def test_too_many_live_screens_are_refused_until_one_closes(strict):
    host, elsewhere = Phone(strict), Phone(strict, address="192.0.2.9")
    host.start()
    elsewhere.join(host)
    with ExitStack() as held:
        first, second, third = (open_stream(host, held) for _ in range(3))
        assert [first.status_code, second.status_code, third.status_code] == [200, 200, 429]
        assert "Too many live screens" in third.text
        assert open_stream(elsewhere, held).status_code == 200
        assert host.score(1, "30").status == 200
        first.close()
        assert open_stream(host, held).status_code == 200
    assert not strict.extensions["changes"].streams_by_address


def test_live_screens_are_limited_over_all_addresses_too(app, host, monkeypatch):
    monkeypatch.setattr(stream, "MAX_STREAMS", 1)
    elsewhere = Phone(app, address="192.0.2.9")
    elsewhere.join(host)
    with ExitStack() as held:
        assert [open_stream(phone, held).status_code for phone in (host, elsewhere)] == [200, 429]


def test_wrong_join_codes_lock_out_only_their_own_address(app, phone):
    tries = [phone.post("/join", code="BBBBBB").status for _ in range(10 + 1)]
    assert tries == [422] * 10 + [429]
    assert Phone(app, address="192.0.2.9").post("/join", code="BBBBBB").status == 422
