"""The pocket edition's app and data, under this Python, with a dict as the browser's storage."""

import io
import re
import sqlite3
from contextlib import closing
from urllib.parse import urldefrag, urlencode, urljoin
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from deploy.pocket.inside.bridge import Pocket, pieces_of
from referee.web.core.edition import POCKET
from tests.evenings import FIXTURES
from tests.test_translations import in_source

SITE = "https://pocket.test/games/uno%201/"


class Tab:
    def __init__(self, pocket, stored):
        self.pocket, self.stored = pocket, stored
        assert pocket.open(stored.items()) == ""
        self.store()

    def store(self):
        for name, piece in self.pocket.unsaved():
            self.stored.update({name: piece}) if piece else self.stored.pop(name)
        self.pocket.mark_saved()

    def ask(self, address, fields=None, refusal=""):
        form = [("Content-Type", "application/x-www-form-urlencoded")]
        sent = (form, urlencode(fields).encode()) if fields else ([], b"")
        method, self.url = "POST" if fields else "GET", urljoin(SITE, address)
        (self.status, headers, self.body), *_ = self.pocket.answer(method, self.url, *sent, refusal)
        self.headers = dict(headers)
        return BeautifulSoup(self.body, "html.parser")

    def get(self, address):
        page = self.ask(address)
        self.store()
        return self.get(self.headers["Location"]) if "Location" in self.headers else page

    def token(self):
        return {"csrf_token": self.get("import").select_one("[name=csrf_token]")["value"]}

    def post(self, address, **fields):
        page = self.ask(address, self.token() | fields)
        assert self.status == 303, page.get_text()
        return self.get(self.headers["Location"])

    def deal(self, **rules):
        self.post("new", players="Ana, Ben, Cy", **rules)
        return self.url

    def totals(self, table):
        return [int(total.text) for total in self.get(table).select("#board .total")]


@pytest.fixture(scope="module")
def pocket(tmp_path_factory):
    return Pocket(SITE, tmp_path_factory.mktemp("pocket"), tmp_path_factory.mktemp("compiled"))


@pytest.fixture
def tab(pocket):
    return Tab(pocket, {})


def test_what_is_stored_brings_back_the_game_and_the_language(tab):
    table = tab.deal()
    tab.post(f"{table}/score", winner=2, cards="7 skip")
    tab.get("language/ru")
    again = Tab(tab.pocket, dict(tab.stored))
    assert again.totals(table) == [0, 27, 0]
    assert again.get("").html["lang"] == "ru"
    assert "Set-Cookie" not in again.headers


def test_looking_stores_nothing(tab):
    table = tab.deal()
    for address in (table, f"{table}/table", ""):
        tab.ask(address)
        assert tab.pocket.unsaved() == []


@pytest.mark.parametrize(
    ("cause", "status", "said"), [("full", 507, "storage is full"), ("read-only", 503, "refuses")]
)
def test_a_change_that_the_browser_will_not_store_is_taken_back(tab, cause, status, said):
    table = tab.deal()
    fields = tab.token() | {"winner": 2, "cards": "7"}
    tab.ask(f"{table}/score", fields)
    tab.pocket.take_back()
    page = tab.ask(f"{table}/score", fields, refusal=cause)
    assert tab.status == status
    assert said in page.select_one("[role=alert]").text
    assert page.select_one("[name=cards]")["value"] == "7"
    assert tab.totals(table) == [0, 0, 0]


@pytest.mark.parametrize("release", ["1.0", "1.1"])
def test_an_older_database_is_copied_and_migrated_as_on_a_server(pocket, tmp_path, release):
    old = (FIXTURES / f"referee-{release}.db").read_bytes()
    stored = Tab(pocket, dict(pieces_of("referee.db", old))).stored
    assert any(name.startswith("referee-before-migration-") for name in stored)
    new = b"".join(stored[name] for name in sorted(stored) if name.startswith("referee.db/"))

    def read(content, sql):
        (tmp_path / "read.db").write_bytes(content)
        with closing(sqlite3.connect(tmp_path / "read.db")) as database:
            return database.execute(sql).fetchall()

    events = "select table_id, game, id, type, data from events order by 1, 2, 3"
    assert read(new, events) == read(old, events) != []
    assert read(new, "select count(*) from submissions")


def test_damaged_data_is_refused_and_the_next_opening_works(tab):
    assert "damaged" in tab.pocket.open([("referee.db/000000", b"not a database" * 100)])
    assert Tab(tab.pocket, {}).deal()


def test_no_screen_leads_off_the_site_to_other_phones_or_speaks_of_a_server(tab):
    won, playing = tab.deal(scoring="single"), tab.deal()
    tab.post(f"{won}/score", winner=1)
    tab.post(f"{playing}/score", winner=1, cards="7")
    verdict = f"{playing}/referee/draw-four?held=yes"
    waiting, seen = [SITE, won, verdict, f"{playing}/ask?q=can+I+stack"], set()
    while waiting:
        address = waiting.pop(0)
        # One page of each shape.
        shape = re.sub(r"/t/\w+|(?<=/rules/)(?!all|cards)[^?]*|=[^&]*|(?<=/cards/).*", "", address)
        if (kind := (shape.split("&")[0], address.startswith(won))) in seen:
            continue
        seen.add(kind)
        page = tab.get(address)
        assert tab.status == 200, address
        for name in ("href", "src", "action", "hx-get", "hx-post", "data-address", "data-table"):
            for element in page.select(f"[{name}]"):
                target = urldefrag(urljoin(tab.url, element[name])).url
                assert target.startswith(SITE) or "pocket.test" not in target, (address, element)
                if element.name == "a" and target.startswith(SITE) and "/language/" not in target:
                    waiting.append(target)
        for back in page.select("[name=back]"):
            assert urljoin(tab.url, back["value"]).startswith(SITE), address
        for unseen in page.select("#carry"):
            assert unseen.extract().has_attr("hidden")
        assert not re.findall(r".{,40}\b(?:server|laptop|Invite)\b.{,40}", page.text), address
    assert len(seen) > 40


@pytest.mark.parametrize("path", ["invite", "join", "keep", "screen", "host", "stream"])
def test_what_needs_other_phones_is_not_served(tab, path):
    tab.get(f"{tab.deal()}/{path}")
    assert tab.status == 404


def test_a_change_of_language_returns_to_the_page(tab):
    table = tab.deal()
    tab.get(tab.get(f"{table}/table").select_one("[hreflang=ru]")["href"])
    assert tab.url == f"{table}/table"


def test_only_its_own_site_may_frame_it(tab):
    tab.get("")
    assert tab.headers["Content-Security-Policy"].endswith("frame-ancestors 'self'")


def test_home_lists_every_table_and_says_when_they_were_last_copied(tab):
    for _ in range(22):
        tab.deal()
    home = tab.get("?all=y")
    assert len(home.select("main > .list > li")) == 21
    assert "No copy yet" in home.text
    tab.get("tables.zip")
    assert len(ZipFile(io.BytesIO(tab.body)).namelist()) == 22
    assert "Last copy" in tab.get("").text


def test_all_that_the_edition_names_exists(tab):
    assert not set(POCKET.rewordings) - set(in_source())
    for name in POCKET.lacks:
        assert any(f"{each}.".startswith(f"{name}.") for each in tab.pocket.app.view_functions), (
            name
        )
