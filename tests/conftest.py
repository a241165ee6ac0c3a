import gc
import os
import warnings

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from referee.settings import Settings
from referee.store.store import Store
from referee.web.app import create_app
from referee.web.core.changes import Changes
from tests.browser import chromium
from tests.driver import Phone

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Parsed pages are thousands of small cycles, which the default would sweep far too often.
gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def routed_app(tmp_path_factory):
    """Compiling the routes and templates again for each test would take most of its time."""
    app = create_app(Settings(data=tmp_path_factory.mktemp("routed")))
    app.extensions["store"].database.close()
    return app


@pytest.fixture
def app(routed_app, tmp_path, monkeypatch):
    """With a data folder of its own, and no memory of another test."""
    data = tmp_path / "data"
    own = {"settings": Settings(data=data), "store": Store(data), "changes": Changes()}
    monkeypatch.setattr(routed_app, "extensions", routed_app.extensions | own)
    routed_app.testing = True
    yield routed_app
    own["store"].database.close()


@pytest.fixture
def store(app):
    return app.extensions["store"]


@pytest.fixture
def phone(app):
    return Phone(app)


@pytest.fixture
def host(app):
    """A phone that has started a classic game for Ana, Ben, Cy and Dee."""
    host = Phone(app)
    host.deal()
    return host


@pytest.fixture(scope="session")
def browser():
    """Here, for the server's tests and the pocket's alike: a process can run one Playwright."""
    with sync_playwright() as playwright:
        if not (browser := chromium.launch(playwright)):
            message = (
                "NO BROWSER: browser tests did not run. Install Chromium or set REFEREE_CHROMIUM."
            )
            if os.environ.get("CI"):
                pytest.fail(message)
            warnings.warn(message, stacklevel=1)
            pytest.skip(message)
        yield browser
        browser.close()
