"""Arbitrary text in every field of every form: never a failure, and never damage to a game."""

import io
import json
import re
from contextlib import closing
from ipaddress import ip_network
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from referee.game.checks import check, check_start
from referee.game.log import Log
from referee.rules.decks import all_decks
from referee.settings import Settings
from referee.store.games import GameId
from referee.web.app import create_app
from referee.web.rulings.registry import RULINGS
from tests.driver import Phone

pytestmark = pytest.mark.slow

MARKUP = '"><b id="injected">'
AWKWARD = [
    *("", " ", "\x00", "\r\n", "\u202e", "\u200b", "İß", "👩‍👩‍👧", "a" * 3000, MARKUP, "{{ 7 }}"),
    *("%", "%s", "%(name)s", "{0}", "'; drop table events; --", "../..", "//", "None", "NaN"),
    *("0", "1", "2", "3", "-1", "+4", "1.5", "1e9", "²", "٣", "=", "=²", "1,2", "2,1,", "1_0"),
    *(str(2**31), str(2**63), str(-(2**63) - 1), "9" * 5000, "=" + "9" * 5000),
]
MEANINGFUL = [
    *("y", "yes", "no", "on", "new", "watch", "minus", "dark", "light", "ru", "Ana", "Eve, Fay"),
    *("red", "blue 7", "skip", "wild", "wild-draw-four", "draw two", "x3", "flip", "own-1"),
    *("две", "красная", "семёрка", "по", "can I", "on a", "after", "preset:last", "regular:Ana"),
    *("lowest", "wins", "single", *all_decks()),
]
words = st.sampled_from(AWKWARD + MEANINGFUL)
texts = words | st.text(max_size=30) | st.lists(words, max_size=6).map(" ".join)

PAGES = (
    *("/", "/new", "/ask?q=stack", "{t}/table", "{t}/table/more", "{t}/host"),
    *("{t}", "{t}/score?winner=1", "{t}/rounds/2", "{t}/sheet", "{t}/adjust", "{t}/join"),
    *("{t}/seats", "{t}/seats/2", "{t}/new", "{t}/agreement/amend", "{t}/ask"),
)
FILLED_IN = {
    "players": "Ana, Ben",
    "cards": "7",
    "name": "Eve",
    "seat": "new",
    "points": "5",
    "reason": "Why",
}
# Addresses that read their query, each with one that works.
QUERIES = {
    "/new": "deck=flip&scoring=&target=300&stacking=&players=Ana&redraw=",
    "/ask": "q=red+7+on+blue+7&topic=matching&deck=classic&stacking=&lang=en",
    "/rules/stacking": "deck=classic&stacking=&target=",
    "/referee/draw-four": "color=red&hand=&held=yes&pending=&accused=1&challenger=2&deck=",
    "/referee/missed-uno": "called=never&next=waiting&accused=1&deck=classic",
    "/referee/play": "card=red+5&top=wild&color=red&pending=&also=&last=&deck=classic",
    "/referee/first-card": "card=skip&dealer=1&deck=classic",
    "/referee/turn": "card=skip&player=1&players=4&direction=clockwise&deck=classic",
    "/language/ru": "next=/",
    "{t}/score": "winner=1&game=1",
    "{t}/score/read": "text=7&side=light&round=2",
    "{t}/games": "before=2",
    "{t}/records": "of=Ana&when=all",
    "{t}/export.csv": "separator=comma",
}
AFTERWARDS = ("", "/sheet", "/history", "/agreement", "/export.json", "/export.csv")


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    app = create_app(Settings(data=tmp_path_factory.mktemp("data")))
    app.testing = True
    with closing(app.extensions["store"].database):
        yield app


@pytest.fixture(scope="module")
def export(app):
    host = Phone(app)
    host.start()
    host.score(1, "skip 7")
    host.post(f"{host.table}/adjust", player=2, points=5, reason="Miscount")
    return host.client.get(f"{host.table}/export.json").data


class Table:
    """A fresh copy of one small game, held by a phone that can send anything."""

    _addresses = map(str, ip_network("198.18.0.0/15"))

    def __init__(self, app, export):
        # An address each, or the limit on wrong codes would answer for the form.
        self.store, self.phone = app.extensions["store"], Phone(app, address=next(self._addresses))
        self.token = self.phone.open("/join").html.select_one("[name=csrf_token]")["value"]
        self.path = self.send("POST", "/import", {"file": (io.BytesIO(export), "t")}).location

    def send(self, method, url, fields, **options):
        if method == "POST":
            options["data"] = fields | {"csrf_token": self.token}
        else:
            options["query_string"] = fields or None
        answer = self.phone.client.open(url, method=method, **options)
        assert answer.status_code < 500
        assert answer.mimetype != "text/html" or MARKUP not in answer.text
        if method == "POST" and answer.status_code == 303 and answer.location.startswith("/t/"):
            self.saved_at = "/".join(urlsplit(answer.location).path.split("/")[:3])
        return answer

    def stored(self):
        return self.store.database.rows("select count(*) from events")

    def assert_sound(self):
        """What is on the disk passes every check, is what the server shows, and can be shown."""
        games, table = self.store.games, self.saved_at.removeprefix("/t/")
        for number in range(1, games.latest(table).number + 1):
            first, *rest = games.entries(GameId(table, number))
            check_start(first.event)
            log = Log.begin(first)
            for entry in rest:
                check(log, entry.event)
                log = log.extended(entry)
            assert log == games.load(GameId(table, number))
        for page in AFTERWARDS:
            assert self.send("GET", self.saved_at + page, {}).status_code == 200

    def assert_survives(self, method, url, fields, **options):
        """Send this, check whatever it stored, and say whether it stored anything."""
        before = self.stored()
        answer = self.send(method, url, fields, **options)
        if self.stored() > before:
            assert answer.status_code == 303
            self.assert_sound()
        return self.stored() > before


def spoiled(fields, choices=None):
    """A good form with a few fields changed, so that bad text gets past the first check."""

    def change(name):
        offered = (choices or {}).get(name)
        return st.tuples(st.just(name), texts | st.sampled_from(offered) if offered else texts)

    changes = st.lists(st.sampled_from(sorted(fields)).flatmap(change), min_size=1, max_size=3)
    return changes.map(lambda changed: fields | dict(changed))


def try_form(app, export, method, action, fields, choices):
    @settings(max_examples=min(6 * len(fields), 60))
    @given(spoiled(fields, choices))
    def send(sent):
        table = Table(app, export)
        table.assert_survives(method, action.format(t=table.path), sent)

    send()


def forms_on(table, url):
    """Each form's method, action, fields, and the values that its controls offer."""
    page = table.phone.open(url)
    assert page.status == 200
    for form in page.html.select("form:not([method=dialog])"):
        choices = {}
        for control in form.select("[name]:not([name=csrf_token])"):
            values = [option.get("value", "") for option in control.select("option") or [control]]
            choices.setdefault(control["name"], []).extend(values)
        fields = {"game": "1"} | dict.fromkeys(choices, "") | page.fields(form)
        fields.pop("csrf_token", None)
        fields |= {name: text for name, text in FILLED_IN.items() if fields.get(name) == ""}
        action = urljoin(page.url, form.get("action", "")).replace(table.path, "{t}")
        method = form.get("method", "get").upper()
        yield method, action if method == "POST" else action.partition("?")[0], fields, choices


@pytest.mark.parametrize("page", PAGES)
def test_every_form_on_a_page_takes_any_text(app, export, page):
    first = Table(app, export)
    # One of each kind: the buttons beside each seat differ only in a number.
    found = {
        re.sub(r"\d+", "", form[1]): form for form in forms_on(first, page.format(t=first.path))
    }
    assert found
    for form in found.values():
        try_form(app, export, *form)


@pytest.mark.parametrize(("path", "query"), QUERIES.items(), ids=QUERIES)
def test_a_query_takes_any_text(app, export, path, query):
    table = Table(app, export)
    fields = dict(parse_qsl(query, keep_blank_values=True))

    @settings(max_examples=60)
    @given(spoiled(fields), st.sampled_from(["text/html", "application/json"]))
    def send(sent, accept):
        table.assert_survives("GET", path.format(t=table.path), sent, headers={"Accept": accept})

    send()


@pytest.mark.parametrize("topic", RULINGS)
def test_a_ruling_with_any_text_is_recorded_whole_or_not_at_all(app, export, topic):
    fields = dict.fromkeys(RULINGS[topic].keys, "") | dict(parse_qsl(QUERIES[f"/referee/{topic}"]))
    if fields.pop("hand", None):
        # A recorded ruling holds only what the secret hand showed.
        fields |= {"held": "yes", "color": ""}

    @settings(max_examples=40)
    @given(spoiled(fields))
    @example(fields)
    def send(sent):
        table = Table(app, export)
        url = f"{table.path}/referee/{topic}/record?{urlencode(sent)}"
        was_saved = table.assert_survives("POST", url, {})
        assert was_saved or sent != fields

    send()


def test_every_route_takes_any_text_in_its_address_and_in_any_field(app, export):
    known = {pair.partition("=")[0] for query in QUERIES.values() for pair in query.split("&")}
    names = st.sampled_from(sorted(known | {"key", "seen"}))
    for rule in app.url_map.iter_rules():
        if rule.endpoint != "stream.stream":
            for method in sorted(rule.methods & {"GET", "POST"}):
                try_route(app, export, method, rule.rule, st.dictionaries(names, texts, max_size=5))


def try_route(app, export, method, pattern, any_fields):
    @settings(max_examples=5)
    @given(any_fields, st.data())
    def send(fields, data):
        def fill(place):
            listed = re.findall(r"[\w-]+", place[1] or "")
            likely = st.sampled_from(listed or ["2", "3", "stacking", "classic", str(2**63)])
            return quote(data.draw(likely | texts), safe="")

        table = Table(app, export)
        path = pattern.replace("/t/<table>", table.path)
        table.assert_survives(method, re.sub(r"<(?:any\((.*?)\))?[^>]*>", fill, path), fields)

    send()


@pytest.mark.parametrize("deck", ["classic", "flip", "no-mercy"])
def test_any_typed_hand_is_saved_as_it_was_read_or_refused_and_kept(app, deck):
    @settings(max_examples=40)
    @given(texts)
    def type_one(text):
        host = Phone(app)
        host.start(deck=deck)
        read = host.json(f"{host.table}/score/read", text=text)
        page = host.score(1, text)
        assert host.scores()["rounds"] == (page.status == 200)
        if page.status != 200:
            assert page.status == 422
            assert page.errors
        else:
            assert "error" not in read

    type_one()


@settings(max_examples=200)
@given(question=texts | st.text(), deck=st.sampled_from(sorted(all_decks())))
def test_any_question_is_answered_or_declined(app, question, deck):
    said = Phone(app).json("/ask", q=question, deck=deck)
    assert said["status"] in ("answered", "unsure", "declined")
    assert said["answer"]


@settings(max_examples=150)
@given(data=st.data())
def test_any_file_is_imported_whole_or_not_at_all(app, export, data):
    # Every string and number in a good file is a place for something else.
    start, end = data.draw(
        st.sampled_from([found.span() for found in re.finditer(rb'"[^"]*"|-?\d+', export)])
    )
    other = json.dumps(data.draw(texts | st.integers() | st.none() | st.lists(texts, max_size=2)))
    changed = export[:start] + other.encode() + export[end:]
    content = data.draw(st.just(changed) | st.just(export[:start]) | st.binary() | st.just(changed))
    Table(app, export).assert_survives("POST", "/import", {"file": (io.BytesIO(content), "t")})
