import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.hosting.nginx import https_site
from tests.server import Server

expect.set_options(timeout=15_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A browser is dear, so `make test` takes it along the main paths only."""
    for item in items:
        if "browser" in item.path.parts[-2:] and not item.get_closest_marker("main_path"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="session")
def https(tmp_path_factory):
    """Another server, behind nginx. Open a phone on it with `new_phone(base_url=https.url)`."""
    with https_site(tmp_path_factory.mktemp("https")) as site:
        yield site


@pytest.fixture
def new_phone(browser, server):
    """Opens phones, and fails the test if a script throws or breaks the CSP on any of them."""
    pages, problems = [], []

    def new_phone(port=server.port, **options):
        page = chromium.open_phone(browser, port, **options)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda m: "violates" in m.text and problems.append(m.text))
        pages.append(page)
        return page

    yield new_phone
    for page in pages:
        page.context.close()
    assert not problems


@pytest.fixture
def page(new_phone):
    return new_phone()
