from contextlib import ExitStack
from functools import cache

import pytest

from tests.browser import thumb, webkit
from tests.pocket.one_phone import MODULES
from tests.pocket.site import StaticHost
from tests.pocket.webkit.locator import expect
from tests.pocket.webkit.page import WebKitPage


@pytest.fixture(scope="session")
def installed(files, tmp_path_factory):
    """A phone that has the app, whose host is gone. Tests take turns on it."""
    with ExitStack() as browsers:

        @cache
        def installed(language, theme):
            folder = tmp_path_factory.mktemp("webkit")
            driver = browsers.enter_context(webkit.launch(folder, language, theme))
            with StaticHost(folder / "host", files) as host:
                return WebKitPage(driver, host.url, folder).start()

        yield installed


@pytest.fixture
def new_phone(installed, monkeypatch):
    """As in tests/browser: a phone with no tables, on which no script may throw."""
    for module in (thumb, *MODULES.values()):
        monkeypatch.setattr(module, "expect", expect)
    pages = []

    def new_phone(language="en", theme="light", size=(360, 640), java_script_enabled=True):
        assert java_script_enabled
        page = installed(language, theme)
        page.wipe()
        page.set_viewport_size({"width": size[0], "height": size[1]})
        pages.append(page)
        return page

    yield new_phone
    assert not [problem for page in pages for problem in page.problems()]
