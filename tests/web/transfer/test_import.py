import codecs
import io
import json
from functools import reduce
from operator import getitem
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.game.checks import MAX_ENTRIES
from referee.settings import Settings
from referee.store.export_file import MAX_FILE_BYTES
from referee.web.app import create_app
from tests.driver import Phone
from tests.evenings import SAMPLE, upload

TEXT = SAMPLE.decode()
INDENTED = json.dumps(json.loads(TEXT), indent=4, ensure_ascii=False)
GONE = object()
PAGES = ("", "/sheet", "/history", "/rules", "/seats", "/score", "/referee/recorded/3")


def edited(path, value):
    """The sample with one value changed."""
    document = json.loads(TEXT)
    parent = reduce(getitem, path[:-1], document)
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return json.dumps(document).encode()


def at(game, entry, keys=""):
    inner = (int(key) if key.isdecimal() else key for key in keys.split())
    return ("games", game - 1, "entries", entry - 1, *inner)


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 20)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def exported(phone):
    return phone.client.get(f"{phone.table}/export.json").data


def refusal(phone, store, content):
    page = upload(phone, content)
    assert page.status == 422
    assert store.database.rows("select id from tables union all select type from events") == []
    [message] = page.all("#file-error")
    return message


def test_an_import_is_the_same_table_with_this_phone_as_its_host(app, host):
    host.score(2, "7, skip, wild")
    host.open(f"{host.table}/referee/draw-four?held=yes&accused=3&challenger=4").press("Record")
    other = Phone(app)
    page = upload(other, exported(host))
    assert page.path == other.table != host.table
    assert other.totals() == [0, 77, 0, 0]
    assert "It was a bluff: Cy draws 4" in other.open(f"{other.table}/sheet").text
    assert exported(other) == exported(host)
    assert other.open(f"{other.table}/host").status == 200
    assert host.open(other.table).status == other.open(host.table).status == 404


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE,
        codecs.BOM_UTF8 + SAMPLE,
        INDENTED.replace("\n", "\r\n").encode(),
        INDENTED.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        json.dumps(json.loads(TEXT), indent="\t", sort_keys=True).encode(),
        normalize("NFD", TEXT).encode(),
    ],
    ids=[
        "as-is",
        "bom",
        "crlf",
        "utf-16",
        "utf-16-be",
        "utf-16-no-bom",
        "sorted-and-escaped",
        "nfd",
    ],
)
def test_a_file_saved_again_by_an_editor_gives_the_same_table(phone, content):
    upload(phone, content)
    assert exported(phone).splitlines()[1:] == SAMPLE.splitlines()[1:]


UNREADABLE = {
    "empty": (b" \n", "nothing in it"),
    "cut": (SAMPLE[:5000], "truncated"),
    "cut-early": (SAMPLE[:12], "truncated"),
    "cut-in-a-letter": (SAMPLE[: SAMPLE.index("Аня".encode()) + 1], "truncated"),
    "cut-utf-16": (TEXT.encode("utf-16")[:5001], "truncated"),
    "other-json": (b'{"name": "left-pad", "version": "1.3.0"}', "not a whole table exported"),
    "other-format": (edited(["format"], "chess"), "not a table exported"),
    "list": (b"[1, 2]", "No scores were found"),
    "csv": (b"game,time_utc\r\n1,2", "No games were found"),
    "picture": (b"\x89PNG\r\n\x1a\n\xff\xfe", "not text"),
    "deep": (b'{"a":' + b"[" * 100_000, "not a whole table exported"),
    "newer": (b'{"format": "uno-referee-table", "version": 4}', "newer UNO Referee"),
    "no-version": (edited(["version"], GONE), "`version`"),
    "code-page": (TEXT.encode("cp1251"), "save it as UTF-8"),
    "typo": (SAMPLE.replace(b'{"id":2,', b'{"id":2,,', 1), "JSON is malformed"),
    "no-games": (edited(["games"], []), "“games”"),
    "no-entries": (edited(["games", 1, "entries"], []), "Game 2 cannot be read"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_gets_a_message_that_names_the_cause(phone, store, name):
    content, cause = UNREADABLE[name]
    assert cause in refusal(phone, store, content)


@pytest.mark.slow
def test_a_cut_at_any_place_is_called_a_cut(phone, store):
    for length in range(1, len(SAMPLE) - 2, 97):
        assert "truncated" in refusal(phone, store, SAMPLE[:length]), length


@pytest.mark.parametrize("over", [1, 1_000_000])
def test_a_file_over_the_limit_is_told_so(phone, store, over):
    assert "limit is 20 MB" in refusal(phone, store, SAMPLE.ljust(MAX_FILE_BYTES + over))


def test_a_file_at_the_limit_is_taken_while_other_forms_stay_small(phone):
    assert upload(phone, SAMPLE.ljust(MAX_FILE_BYTES)).path == phone.table
    assert phone.post("/new", file=(io.BytesIO(SAMPLE * 10), "a.json")).status == 413


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (at(5, 3, "data result winner"), 9, "Game 5, entry 3: Choose who went out"),
        (at(5, 3, "data result pile points"), 10**30, "Game 5, entry 3"),
        (at(5, 3, "data result pile pionts"), 5, "“data.result.pile.pionts”"),
        (at(5, 3, "data result winner"), "2", "`$.result.winner`"),
        (at(5, 3, "id"), 7, "“id”"),
        (at(5, 3, "at"), "9999-01-01T00:00:00Z", "“at”"),
        (at(5, 3, "at"), "yesterday", "`$.entries[2].at`"),
        (at(5, 3, "by"), "x" * 41, "“by”"),
        (at(5, 3, "type"), "cheated", "“type”"),
        (at(5, 1), {"id": 1, "at": "2025-01-01T00:00:00Z", "type": "finished", "data": {}}, "type"),
        (at(1, 1, "data names 1"), "аня", "is there twice"),
        (at(1, 1, "data agreement deck_id"), "", "no deck called"),
        (at(1, 1, "data agreement values 0"), GONE, "“data.agreement.values”"),
        (at(1, 1, "data agreement values 0 0"), "joker", "“data.agreement.values”"),
        (at(1, 1, "data agreement rules target"), 0, "from 1 to 10000"),
        (at(1, 1, "data agreement own_rules 0"), "a\u202eb", "“data.agreement.own_rules”"),
        (at(1, 2, "data result pile cards 0"), "flip", "not a card in this deck"),
        (at(1, 3, "data topic"), "poker", "“data.topic”"),
        (at(1, 3, "data finding"), "guilty", "“data.finding”"),
        (at(1, 3, "data answers"), [], "“data.answers”"),
        (at(1, 3, "data answers 0 1"), "maybe", "not one of the choices"),
        (at(1, 6, "data reason"), "a\x00b", "“data.reason”"),
        (at(1, 7, "data name"), "a" * 1001, "“data.name”"),
        (at(1, 12, "data event"), 1, "cannot follow the entries before it"),
        (at(2, 2, "data result hands 1 0"), 2, "“data.result.hands”"),
        (at(3, 2, "data result knocked_out"), [2, 2], "“data.result.knocked_out”"),
    ],
)
def test_one_bad_entry_stops_the_whole_import_and_is_named(phone, store, path, value, cause):
    assert cause in refusal(phone, store, edited(path, value))


def test_a_game_that_is_all_corrections_and_undos_is_imported(phone):
    document = json.loads(TEXT)
    entries = document["games"][4]["entries"]
    scored = next(entry for entry in entries if entry["type"] == "round-scored")
    for n in range(len(entries) + 1, MAX_ENTRIES + 1):
        kind, data = [
            ("round-scored", scored["data"]),
            ("undone", {"event": n - 1}),
            ("round-corrected", scored["data"] | {"round": scored["id"]}),
        ][(n - 4) % 3]
        entries.append(scored | {"id": n, "type": kind, "data": data})
    assert upload(phone, json.dumps(document).encode()).status == 200


def test_an_import_is_confirmed_and_marked_on_home_and_a_double_tap_makes_one_table(phone, store):
    form = phone.open("/import")
    pages = [form.press("Import", file=(io.BytesIO(SAMPLE), "t.json")) for _ in range(2)]
    assert len(store.tables.recent()) == 1
    assert all("Imported as a new table, with 5 games." in page.text for page in pages)
    assert "Imported as" not in phone.open(pages[0].url).text
    assert "Imported:" in phone.open("/").all(".panel")[0]


def test_a_disk_that_fills_half_way_leaves_nothing(phone, store):
    document = json.loads(TEXT)
    document["games"] *= 20
    [(pages,)] = store.database.rows("pragma page_count")
    store.database.rows(f"pragma max_page_count = {pages + 5}")
    assert upload(phone, json.dumps(document).encode()).status == 507
    assert store.tables.recent() == []


def test_it_needs_a_file_and_a_csrf_token(phone):
    assert upload(phone, b"", name="").errors == ["Choose a file."]
    sent = phone.client.post("/import", data={"file": (io.BytesIO(SAMPLE), "a.json")})
    assert sent.status_code == 400


def test_imports_count_as_new_tables(tmp_path):
    phone = Phone(create_app(Settings(data=tmp_path, tables_per_hour=2)))
    phone.deal()
    assert [upload(phone, SAMPLE).status for _ in range(2)] == [200, 429]


def test_the_cause_is_given_in_russian(app, store):
    message = refusal(Phone(app, "ru"), store, edited(at(5, 3, "id"), 7))
    assert message.startswith("Партия 5, запись 3. Поле «id»")


@settings(max_examples=120)
@given(
    path=st.sampled_from([p for p in paths(json.loads(TEXT)) if "entries" in p[:-1]]),
    value=st.sampled_from([GONE, None, True, -1, 0, 1, 2, 3, 108, 2**70, "", "dark", [], {}]),
)
@pytest.mark.slow
def test_no_edit_makes_a_table_whose_pages_break(phone, path, value):
    page = upload(phone, edited(path, value))
    if page.status != 422:
        assert page.status == 200
        for address in (*PAGES, "/records", "/games", "/export.csv"):
            response = phone.client.get(f"{phone.table}{address}?game={path[1] + 1}")
            assert response.status_code < 500
