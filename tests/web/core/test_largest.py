"""Every field of every address at its largest. Work is counted in calls, not in seconds."""

import cProfile
import io
import pstats
from urllib.parse import urlencode

import pytest

from tests.driver import Phone

TEXTS = {
    "names": lambda size: "\n".join(f"n{number}" for number in range(size // 8)),
    "cards": lambda size: "7, " * (size // 6),
    "one word": lambda size: "a" * size,
    "accents": lambda size: "a" + "\u0301\u0316" * (size // 12),
}
PAGES = ("/", "/new", "/rules", "/import")
AT_TABLE = ("/new", "/score", "/seats", "/seats/1", "/agreement/amend", "/adjust", "/table/more")
IN_QUERIES = {
    "/ask": "q",
    "/rules": "q",
    "/referee/draw-four?color=red": "hand",
    "/referee/play?card=red+7&top=red+5": "also",
    "/referee/turn?card=skip&player=1": "players",
    "/referee/turn?card=skip&player=1&players=4": "out",
}


def calls(send):
    with cProfile.Profile() as profile:
        assert send().status_code < 500
    return pstats.Stats(profile).total_calls


def assert_linear(send, text, largest):
    send(text(largest))
    small, large = (calls(lambda size=size: send(text(size))) for size in (largest // 4, largest))
    assert large < 5 * small


@pytest.mark.slow
@pytest.mark.parametrize("kind", TEXTS)
def test_no_field_of_a_form_takes_more_than_linear_work(host, kind):
    tried = set()
    for address in (*PAGES, *(host.table + address for address in AT_TABLE)):
        page = host.open(address)
        assert page.status == 200, address
        for form in page.html.select("form[method=post]"):
            for field in form.select("textarea[name], input[name]:is([type=text], :not([type]))"):
                if (stem := (form.get("action"), field["name"].rstrip("0123456789"))) in tried:
                    continue
                tried.add(stem)

                def send(text, form=form, page=page, name=field["name"]):
                    data = page.fields(form) | {name: text}
                    return host.client.post(form.get("action") or page.url, data=data)

                assert_linear(send, TEXTS[kind], 48_000)
    assert {"players", "cards", "name"} <= {name for _, name in tried}


@pytest.mark.parametrize("kind", TEXTS)
def test_nor_does_any_in_a_query(phone, kind):
    for address, name in IN_QUERIES.items():
        path, _, query = address.partition("?")

        def send(text, path=path, name=name, query=query):
            return phone.client.get(path, query_string=f"{query}&{urlencode({name: text})}")

        assert_linear(send, TEXTS[kind], 960)


def test_thousands_of_names_are_refused_and_kept(phone):
    page = phone.post("/new", players=TEXTS["names"](56_000))
    assert (page.status, "That is 7000 names" in page.text) == (422, True)
    assert "n6999" in page.html.select_one("[name=players]").text


def test_a_tower_of_accents_is_refused(phone):
    assert "up to 30 accents" in phone.post("/new", players="a" + "\u0301" * 31).text


def test_an_import_that_was_cut_short_is_never_seen_and_goes_at_the_next_start(
    app, store, host, monkeypatch
):
    content = host.client.get(f"{host.table}/export.json").data

    def killed(*arguments, **marks):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(store.tables, "hand_over", killed)
        Phone(app).post("/import", file=(io.BytesIO(content), "t.json"))
    assert len(store.tables.recent()) == 1
    store.tables.sweep()
    assert store.database.rows("select count(*) from tables") == [(1,)]
