import io
import re
import time
from zipfile import ZipFile

import pytest

from referee.store import links
from referee.store.phones import Role
from tests.driver import Phone

SAMPLES = {"ending": "finish", "way": "up", "presence": "left", "topic": "play", "what": "drop"}
# Posted only to keep a challenged hand out of the address; it stores nothing.
OPEN_TO_WATCHERS = {"referee.draw_four"}


def table_routes(app, table):
    """Every method and address under a table, with its endpoint."""
    urls = app.url_map.bind("localhost")
    routes = [
        (method, urls.build(rule.endpoint, values, method), rule.endpoint)
        for rule in app.url_map.iter_rules()
        if "table" in rule.arguments
        for values in [{n: SAMPLES.get(n, 2) for n in rule.arguments} | {"table": table[3:]}]
        for method in rule.methods & {"GET", "POST"}
    ]
    assert len(routes) > 50
    return routes


def request(phone, method, url):
    if method == "POST":
        return phone.post(url, winner=1, cards="5", name="Zed", players="A, B", seat="new").response
    response = phone.client.get(url)
    if response.mimetype == "text/event-stream":
        response.close()
        response.set_data("")
    if response.mimetype == "application/zip":
        # A secret would not show in the compressed bytes.
        files = ZipFile(io.BytesIO(response.data))
        response.set_data(b"".join(map(files.read, files.namelist())))
    return response


def everything(store):
    return list(store.database.db.conn.iterdump())


def code_on(page):
    return page.all(".join-code b")[0]


@pytest.mark.parametrize("has_own_table", [False, True], ids=["stranger", "another table's host"])
def test_knowing_a_tables_address_grants_nothing(app, store, host, has_own_table):
    host.score(1, "20")
    outsider = Phone(app)
    if has_own_table:
        outsider.deal("Xia, Yan")
    before = everything(store)
    for method, url, _ in table_routes(app, host.table):
        response = request(outsider, method, url)
        assert response.status_code == 404, url
        assert "Dee" not in response.text
    assert everything(store) == before
    assert "Dee" not in outsider.open("/").text


def test_a_watcher_changes_nothing_and_sees_no_way_to_score(app, store, host):
    host.score(1, "20")
    secrets = [host.link(role).rpartition("/")[2] for role in ("host", "player")]
    secrets.append(code_on(host.open(f"{host.table}/invite")))
    watcher = Phone(app)
    watcher.join(host, "watcher")
    history = host.json(f"{host.table}/export.json")["games"]
    for method, url, endpoint in table_routes(app, host.table):
        response = request(watcher, method, url)
        assert response.status_code < 500, url
        if method == "POST" and endpoint not in OPEN_TO_WATCHERS:
            assert response.status_code == 403, url
        assert not [secret for secret in secrets if secret in response.text], url
    assert host.json(f"{host.table}/export.json")["games"] == history
    assert not watcher.open(host.table).html.select("main form, a.seat")


def test_only_the_host_has_the_hosts_controls_and_link(app, host):
    player, token = Phone(app), host.link("host").rpartition("/")[2]
    player.join(host)
    for method, url, _ in table_routes(app, host.table):
        response = request(player, method, url)
        assert (response.status_code == 403) == ("/host" in url), url
        assert token not in response.text, url


def test_a_post_without_a_csrf_token_is_refused(host):
    assert (
        host.client.post(f"{host.table}/score", data={"winner": 1, "cards": 5}).status_code == 400
    )
    assert host.scores()["rounds"] == 0


@pytest.mark.parametrize("opener", ["host", "player", "watcher"])
@pytest.mark.parametrize("asked", ["", "?players=1"])
def test_the_big_screen_shows_a_players_code_only_to_a_host_who_asks(app, host, opener, asked):
    screen, guest = Phone(app), Phone(app)
    screen.join(host, opener)
    code = code_on(screen.open(f"{host.table}/screen{asked}"))
    can_score = opener == "host" and bool(asked)
    guest.open("/").press("Join", code=code.lower())
    assert (guest.open(f"{host.table}/score").status == 200) == can_score


def test_a_code_expires(app, host, monkeypatch):
    code = code_on(host.open(f"{host.table}/invite"))
    later = time.time() + links.CODE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert Phone(app).open("/").press("Join", code=code).status == 422
    assert code_on(host.open(f"{host.table}/invite")) != code


def test_guessing_codes_is_throttled_by_address(app, host):
    code = code_on(host.open(f"{host.table}/invite"))
    guesser = Phone(app, address="127.0.0.2").open("/")
    assert {guesser.press("Join", code="AAAAAA").status for _ in range(10)} == {422}
    assert guesser.press("Join", code=code).status == 429
    assert Phone(app).open("/").press("Join", code=code).status == 200


def test_a_link_leads_to_an_address_without_its_token_and_never_lowers_a_role(host):
    page = host.open(host.link("watcher"))
    assert page.url == host.table
    assert host.open(f"{host.table}/host").status == 200


def test_a_link_preview_does_not_count_as_a_phone(app, host):
    Phone(app).client.get(host.link())
    assert len(host.open(f"{host.table}/invite").all("main li")) == 1


def test_just_watching_gives_up_scoring(app, host):
    guest = Phone(app)
    guest.join(host, seat="watch")
    assert guest.pad().status == 403


def test_a_removed_phone_is_out_at_once_and_reset_links_keep_it_out(app, host):
    guest, link = Phone(app), host.link()
    code = code_on(host.open(f"{host.table}/invite"))
    guest.join(host, seat=2)
    form = guest.pad()
    host.open(f"{host.table}/host").press("Remove").press("Reset links")
    assert form.press("Save", winner=1, cards="5").status == 404
    assert guest.open(link).status == 404
    assert guest.open("/").press("Join", code=code).status == 422
    assert host.open(host.table).status == 200


def test_the_host_hands_over_but_a_table_always_has_one(app, store, host):
    table = host.table.removeprefix("/t/")
    [own] = store.phones.at(table)
    assert "needs a host" in host.post(f"{host.table}/host/phones/{own.id}/remove").text
    guest = Phone(app)
    guest.join(host, seat=2)
    host.open(f"{host.table}/host").press("Make host")
    guest.open(f"{host.table}/host").press("Remove")
    assert [(phone.player, phone.role) for phone in store.phones.at(table)] == [(2, Role.HOST)]


def test_a_host_cannot_touch_a_phone_at_another_table(app, store, host):
    other = Phone(app)
    other.deal("Xia, Yan")
    [theirs] = store.phones.at(other.table.removeprefix("/t/"))
    host.post(f"{host.table}/host/phones/{theirs.id}/remove")
    assert other.open(other.table).status == 200


def test_deleting_a_table_leaves_nothing_of_it(store, host):
    host.score(1, "20")
    host.open(f"{host.table}/invite")
    assert host.open(f"{host.table}/host/delete").press("Delete it for good").path == "/"
    assert not [line for line in everything(store) if host.table[3:] in line]


def test_table_ids_cannot_be_guessed(host):
    assert re.fullmatch("/t/[0-9a-f]{20}", host.table)


def test_the_phones_of_a_deleted_table_are_told_so_and_strangers_are_not(app, host):
    guest = Phone(app)
    guest.join(host)
    host.open(f"{host.table}/host/delete").press("Delete it for good")
    assert guest.open(host.table).all("h1") == ["This table has been deleted"]
    assert Phone(app).open(host.table).all("h1") == ["This phone is not at that table"]


def test_watchers_can_be_told_apart(app, host):
    for _ in range(2):
        Phone(app).join(host, "watcher")
    assert host.open(f"{host.table}/host").all("li b") == ["Phone 1", "Phone 2", "Phone 3"]
