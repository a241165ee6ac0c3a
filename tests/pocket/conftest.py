import os
import shutil
from pathlib import Path

import pytest

from tests.browser import chromium
from tests.pocket.framed import Framed
from tests.pocket.site import StaticHost, site_files


def pytest_collection_modifyitems(items):
    """Of a one-phone test that runs with scripts and without, only the former is for here."""
    items[:] = [item for item in items if not is_without_scripts(item)]


def is_without_scripts(item):
    values = getattr(getattr(item, "callspec", None), "params", {})
    is_here = item.path.is_relative_to(Path(__file__).parent)
    return is_here and False in (values.get("scripts"), values.get("javascript"))


@pytest.fixture(scope="session")
def files():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No npm, so no pocket edition.")
    return site_files()


@pytest.fixture
def static_host(files, tmp_path):
    with StaticHost(tmp_path / "host", files) as host:
        yield host


@pytest.fixture(scope="session")
def installed(browser, files, tmp_path_factory):
    """The tab of a phone in this language. It has the app, whose host and network are gone.

    Starting Python is dear, so tests take turns on it.
    """
    pages = {}

    def installed(language):
        if language not in pages:
            with StaticHost(tmp_path_factory.mktemp("host"), files) as host:
                tab = chromium.open_phone(browser, host.port, language)
                pages[language] = Framed(tab, host.url).start()
            tab.context.set_offline(True)
        return pages[language]

    yield installed
    for page in pages.values():
        page.context.close()


@pytest.fixture
def new_phone(installed):
    """As in tests/browser: a phone with no tables, on which no script may throw."""
    pages, problems = [], []
    listeners = {
        "pageerror": lambda error: problems.append(str(error)),
        "console": lambda said: "violates" in said.text and problems.append(said.text),
    }

    def new_phone(language="en", theme="light", size=(360, 640), java_script_enabled=True):
        assert java_script_enabled
        page = installed(language)
        page.wipe()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(color_scheme=theme, media="screen")
        for event, listener in listeners.items():
            page.tab.on(event, listener)
        pages.append(page)
        return page

    yield new_phone
    for page in pages:
        for event, listener in listeners.items():
            page.tab.remove_listener(event, listener)
    assert not problems


@pytest.fixture
def page(new_phone):
    return new_phone()
