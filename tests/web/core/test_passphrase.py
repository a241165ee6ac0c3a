import io
import os
import time
import unicodedata

import pytest

from referee.settings import Settings
from referee.store.export_file import MAX_FILE_BYTES
from referee.web.app import create_app
from tests.driver import Phone
from tests.evenings import SAMPLE
from tests.hosting.wire import phone_at
from tests.server import Server

PHRASE = "Зелёный чай 42"


@pytest.fixture
def app_with(tmp_path):
    """Starts the app on one data folder, with this passphrase."""
    apps = []

    def app_with(passphrase):
        apps.append(create_app(Settings(data=tmp_path, passphrase=passphrase)))
        apps[-1].testing = True
        return apps[-1]

    yield app_with
    for app in apps:
        app.extensions["store"].database.close()


@pytest.fixture
def app(app_with):
    return app_with(PHRASE)


def is_asked(page):
    return page.html.select_one("input[name=passphrase]") is not None


def complaint(page):
    return " ".join(page.all("#passphrase-error"))


def import_sample(phone, **fields):
    return phone.post("/import", fields, file=(io.BytesIO(SAMPLE), "table.json"))


def test_a_server_without_one_never_asks(app_with):
    phone = Phone(app_with(""))
    assert not is_asked(phone.open("/new"))
    assert not is_asked(phone.open("/import"))
    assert phone.start().status == 200


@pytest.mark.parametrize(
    ("typed", "message"),
    [("", "Type this server's"), ("чай", "is not this"), (PHRASE.lower(), "is not this")],
)
def test_a_new_table_is_refused_without_it_and_the_form_is_kept(phone, store, typed, message):
    refused = phone.start("Eve, Fay", target="300", passphrase=typed)
    assert (refused.status, store.tables.recent()) == (422, [])
    assert message in complaint(refused)
    dealt = refused.press("Agree and deal", passphrase=PHRASE)
    assert [player["name"] for player in phone.json(f"{dealt.path}/scores.json")["players"]] == [
        "Eve",
        "Fay",
    ]
    assert "300" in dealt.text


def test_an_import_needs_it_too(phone, store):
    assert is_asked(phone.open("/import"))
    refused = import_sample(phone, passphrase="guess")
    assert (refused.status, store.tables.recent()) == (422, [])
    assert "is not this" in complaint(refused)
    assert import_sample(phone, passphrase=PHRASE).path.startswith("/t/")


def test_a_file_that_is_too_big_still_gets_its_own_message(phone):
    refused = phone.post("/import", file=(io.BytesIO(bytes(MAX_FILE_BYTES + 10**6)), "big.json"))
    assert "20 MB" in refused.errors[0]
    assert is_asked(refused)


@pytest.mark.parametrize("typed", [f" {PHRASE} ", unicodedata.normalize("NFD", PHRASE)])
def test_it_is_taken_as_any_keyboard_types_it(phone, typed):
    assert phone.start(passphrase=typed).status == 200


def test_a_phone_is_asked_once_and_another_phone_afresh(app, phone):
    phone.start(passphrase=PHRASE)
    assert not is_asked(phone.open("/new"))
    assert phone.start("Eve, Fay").status == 200
    assert import_sample(phone).path.startswith("/t/")
    assert Phone(app).start().status == 422


def test_it_is_not_asked_for_again_when_another_field_was_at_fault(phone):
    refused = phone.start("Eve", passphrase=PHRASE)
    assert refused.status == 422
    assert not is_asked(refused)
    assert refused.press("Agree and deal", players="Eve, Fay").status == 200


def test_it_is_remembered_through_a_restart_and_until_it_is_changed(app_with, phone):
    phone.start(passphrase=PHRASE)
    assert phone.client.get_cookie("uno_referee_session").expires
    phone.client.application = app_with(PHRASE)
    assert phone.start("Eve, Fay").status == 200
    phone.client.application = app_with("another")
    assert phone.start("Gus, Hal").status == 422
    assert phone.open(phone.table).status == 200


def test_a_guest_joins_scores_deals_and_asks_without_it_but_makes_no_table(app, phone):
    phone.start(passphrase=PHRASE)
    guest = Phone(app)
    guest.join(phone)
    guest.score(1, "30")
    assert phone.totals() == [30, 0, 0, 0]
    next_game = guest.open(f"{guest.table}/new")
    assert not is_asked(next_game)
    next_game.press("Agree and deal")
    assert phone.totals() == [0, 0, 0, 0]
    assert Phone(app).json("/ask", q="who goes first?")["topics"][0] == "who-starts"
    assert guest.start().status == 422


def test_guessing_locks_out_that_address_for_a_while_with_the_form_kept(app, phone, monkeypatch):
    trusted = Phone(app)
    trusted.start(passphrase=PHRASE)
    for number in range(10):
        assert Phone(app).start(passphrase=f"guess {number}").status == 422
    refused = phone.start("Eve, Fay", passphrase=PHRASE)
    assert refused.status == 429
    assert "Too many wrong passphrases" in refused.errors[0]
    assert import_sample(phone, passphrase=PHRASE).status == 429
    assert trusted.start("Gus, Hal").status == 200
    assert Phone(app, address="192.0.2.9").start(passphrase=PHRASE).status == 200
    later = time.time() + 301
    monkeypatch.setattr(time, "time", lambda: later)
    assert "Eve" in refused.press("Send it again").text


def test_a_form_with_another_fault_is_no_way_to_guess_freely(phone):
    for number in range(10):
        phone.start("Eve", passphrase=f"guess {number}")
    assert is_asked(phone.start("Eve", passphrase=PHRASE))


def test_leaving_it_empty_is_no_guess(phone):
    for _ in range(10):
        phone.start()
    assert phone.start(passphrase=PHRASE).status == 200


def test_it_is_in_no_session_file_or_printed_setting(app, phone, tmp_path):
    phone.start(passphrase=PHRASE)
    with phone.client.session_transaction() as session:
        assert PHRASE not in str(dict(session)) + repr(app.extensions["settings"])
    assert not any(PHRASE.encode() in path.read_bytes() for path in tmp_path.iterdir())


def test_it_is_asked_for_in_russian(app):
    refused = Phone(app, "ru").post("/new", players="Аня, Боря", passphrase="нет")
    assert "Пароль сервера не подходит" in complaint(refused)


@pytest.mark.parametrize(
    ("options", "variables"), [(["--passphrase", PHRASE], {}), ([], {"REFEREE_PASSPHRASE": PHRASE})]
)
@pytest.mark.slow
def test_the_real_server_takes_it_as_an_option_or_a_variable(tmp_path, options, variables):
    with Server(tmp_path, "--log", *options, env=os.environ | variables) as server:
        phone = phone_at(server)
        assert [phone.start(passphrase=typed).status for typed in ("", PHRASE)] == [422, 200]
        assert PHRASE not in server.log
