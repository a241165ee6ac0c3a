"""A family that goes from http to https and back, on one host name."""

import pytest

from tests.driver import Page, Phone


def names_set(response):
    return {line.partition("=")[0] for line in response.headers.getlist("Set-Cookie")}


def test_https_sets_no_cookie_that_http_would_have_to_overwrite(app, host):
    plain, secure = (
        names_set(app.test_client().get(host.link(), base_url=f"{scheme}://localhost"))
        for scheme in ("http", "https")
    )
    assert plain
    assert not plain & secure
    assert all(name.startswith("__Host-") for name in secure)
    # Releases up to 1.1 left Secure cookies under these names.
    assert not plain & {"referee_phone", "referee_session"}


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("prefix", ["", "uno_"])
def test_a_phone_stays_at_its_table_under_an_earlier_cookie(app, host, scheme, prefix):
    phone = Phone(app)
    phone.client.set_cookie(
        prefix + "referee_phone", host.client.get_cookie("uno_referee_phone").value
    )
    phone.client.set_cookie(prefix + "referee_language", "ru")
    del phone.client.environ_base["HTTP_ACCEPT_LANGUAGE"]
    page = Page(phone, phone.client.get(f"{host.table}/host", base_url=f"{scheme}://localhost"))
    assert (page.status, page.html.html["lang"]) == (200, "ru")
