import gzip
import re

import pytest

from referee.settings import RESOURCES, Settings
from referee.web.app import create_app
from referee.web.core.assets import asset
from tests.driver import Phone

FORWARDED = {
    "X-Forwarded-For": "198.51.100.7",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "uno.test",
}
INLINE_CODE = re.compile(
    r"<script(?![^>]*\ssrc=)|<style|\s(style|on[a-z]+|hx-on\S*)=[\"']|javascript:"
)


@pytest.fixture
def proxied(tmp_path):
    app = create_app(Settings(data=tmp_path / "proxied", proxies=1, tables_per_hour=1))
    yield app
    app.extensions["store"].database.close()


def behind(app, **headers):
    """A phone whose requests carry these headers."""
    phone = Phone(app)
    for name, value in headers.items():
        phone.client.environ_base["HTTP_" + name.upper().replace("-", "_")] = value
    return phone


@pytest.mark.parametrize(
    "path", ["/", "{table}", "{table}/scores.json", asset("app.js"), "/j/wrong", "/nowhere"]
)
def test_every_kind_of_answer_has_the_security_headers(host, path):
    headers = host.client.get(path.format(table=host.table)).headers
    policy = dict(part.split(None, 1) for part in headers["Content-Security-Policy"].split(";"))
    assert policy == {
        "default-src": "'self'",
        "base-uri": "'none'",
        "object-src": "'none'",
        "form-action": "'self'",
        "frame-ancestors": "'none'",
    }
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["X-Frame-Options"] == "DENY"
    assert headers["Referrer-Policy"] == "strict-origin"
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_no_template_holds_inline_script_or_style():
    templates = list((RESOURCES / "templates").rglob("*.html"))
    assert templates
    assert not [path for path in templates if INLINE_CODE.search(path.read_text("utf-8"))]


def test_a_link_leads_at_once_to_an_address_without_its_token(host, phone):
    link = host.link()
    answer = phone.client.get(link)
    assert answer.status_code == 303
    assert link.rpartition("/")[2] not in answer.location


def test_a_tables_pages_stay_out_of_shared_caches(host):
    assert "private" in host.client.get(host.table).headers["Cache-Control"]


def test_cookies_are_hidden_from_scripts_and_other_sites_and_work_over_plain_http(phone):
    answer = phone.client.get("/new")
    cookies = answer.headers.getlist("Set-Cookie")
    assert len(cookies) == 2
    assert all("HttpOnly" in c and "SameSite=Lax" in c and "Secure" not in c for c in cookies)
    assert "Strict-Transport-Security" not in answer.headers


def test_proxy_headers_are_ignored_unless_a_proxy_is_configured(app):
    phone = behind(app, **FORWARDED)
    assert "Strict-Transport-Security" not in phone.start().response.headers
    assert phone.link().startswith("http://localhost/j/")


def test_behind_a_configured_proxy_cookies_and_links_are_for_https(proxied):
    phone = behind(proxied, **FORWARDED, Referer="https://uno.test/")
    headers = phone.client.get("/new").headers
    assert [("Secure" in cookie) for cookie in headers.getlist("Set-Cookie")] == [True, True]
    assert "max-age" in headers["Strict-Transport-Security"]
    phone.start()
    assert phone.link().startswith("https://uno.test/j/")


def test_only_the_address_that_the_proxy_itself_added_is_believed(proxied):
    def start(chain):
        return behind(proxied, **{"X-Forwarded-For": chain}).start().status

    assert start("198.51.100.7") == 200
    assert start("203.0.113.1, 198.51.100.7") == 429
    assert start("198.51.100.8") == 200


def test_a_form_without_its_token_saves_nothing(host):
    answer = host.client.post(f"{host.table}/score", data={"winner": 1, "cards": "30"})
    assert answer.status_code == 400
    assert host.scores()["rounds"] == 0


def test_another_phones_token_saves_nothing(app, host, phone):
    token = phone.open("/").html.select_one("[name=csrf_token]")["value"]
    assert host.score(1, "30", csrf_token=token).status == 400
    assert host.scores()["rounds"] == 0


def test_the_health_route_fails_when_the_database_does(app, store, phone):
    assert phone.json("/health") == {"status": "ok"}
    app.testing = False
    store.database.close()
    assert phone.client.get("/health").status_code == 500


@pytest.mark.parametrize("path", ["{table}", asset("css/layout.css")])
def test_an_answer_is_compressed_only_for_those_who_can_read_it(host, path):
    def fetch(encodings):
        return host.client.get(
            path.format(table=host.table), headers={"Accept-Encoding": encodings}
        )

    plain, packed = fetch("identity"), fetch("gzip, deflate")
    assert "Content-Encoding" not in plain.headers
    assert len(gzip.decompress(packed.data)) == len(plain.data) > 2 * len(packed.data)
    assert "Accept-Encoding" in packed.headers["Vary"]


def test_a_static_file_is_cached_for_good_only_under_its_current_address(phone):
    assert phone.client.get(asset("app.js")).cache_control.max_age == 365 * 24 * 3600
    assert phone.client.get("/static/v00000000/app.js").status_code == 404


@pytest.mark.parametrize(
    "name", ["../pyproject.toml", "%2e%2e/instance/secret-key", "css", "a%00.css"]
)
def test_only_static_files_are_served_as_static_files(phone, name):
    assert phone.client.get(asset(name)).status_code == 404


def test_a_session_cookie_that_was_tampered_with_saves_nothing(host):
    pad, cookie = host.pad(), host.client.get_cookie("uno_referee_session")
    host.client.set_cookie(cookie.key, cookie.value.rpartition(".")[0] + ".forged")
    assert pad.press("Save", winner=1, cards="30").status == 400
    assert host.scores()["rounds"] == 0
