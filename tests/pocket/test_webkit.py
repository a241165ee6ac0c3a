"""The pocket edition in WebKit, the engine of every browser on an iPhone, with its host stopped."""

from contextlib import suppress

import pytest
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.test_webkit import webkit  # noqa: F401
from tests.evenings import FIXTURES

pytestmark = pytest.mark.slow


class Phone:
    def __init__(self, driver):
        self.driver = driver
        self._patience = WebDriverWait(driver, 120, 0.1, ignored_exceptions=[WebDriverException])

    def in_tab(self, script, *values):
        self.driver.switch_to.default_content()
        return self.driver.execute_script(script, *values)

    def find(self, selector, then=lambda element: None):
        def attempt(driver):
            driver.switch_to.default_content()
            driver.switch_to.frame(driver.find_element(By.CSS_SELECTOR, "iframe:not([inert])"))
            then(driver.find_element(By.CSS_SELECTOR, selector))
            return True

        try:
            self._patience.until(attempt)
        except TimeoutException:
            pytest.fail(f"No {selector} in: {self._text()}")

    def tap(self, *selectors):
        for selector in selectors:
            self.find(selector, lambda element: element.click())

    def type(self, selector, *keys):
        self.find(selector, lambda element: element.send_keys(*keys))

    def shows(self, selector, *texts):
        def found():
            read = "return [...app.document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
            return tuple(text.strip() for text in self.in_tab(read, selector))

        with suppress(TimeoutException):
            self._patience.until(lambda _: found() == texts)
        assert found() == texts, self._text()

    def _text(self):
        return self.in_tab("return document.body.innerText + app.document.body.innerText")


def test_an_evening_with_the_host_stopped(webkit, static_host):  # noqa: F811
    phone = Phone(webkit)
    webkit.get(f"{static_host.url}#/new?lang=en&target=250")
    phone.find(".chips #players")
    static_host.stop()

    phone.type(".chips #players", "Ana, Ben", Keys.ENTER, "Cy")
    phone.tap("[for=stacking-same]", ".actions .primary")
    phone.shows("#board .name", "Ana", "Ben", "Cy")
    phone.tap("[data-view=board] #seat-2 .seat", "[data-card=skip]", "[data-card='7']", "#save")
    phone.shows("#board .last p", "Round 1: Ben +27")
    phone.tap("#seat-1 .seat", "[data-set-mode=type]")
    phone.type("#cards", "две семёрки")
    phone.shows("#sum", "14")
    phone.tap("#save")
    phone.shows("#board .last p", "Round 2: Ana +14")
    phone.tap("#board .last form button")
    phone.shows("#board .total", "0", "27", "0")

    phone.tap(".tabs [href*=referee]")
    phone.type("form.ask textarea", "+2 on +2", Keys.ENTER)
    phone.shows(".rule-headline", "Only the same draw card stacks")
    phone.in_tab("history.back()")
    phone.tap("main [href*=draw-four]", "a.answer")
    phone.shows(".verdict h1", "The accused draws 4")
    phone.in_tab("window.isOld = true; location.reload()")
    WebDriverWait(webkit, 60).until(lambda _: phone.in_tab("return !window.isOld"))
    phone.shows(".verdict h1", "The accused draws 4")
    phone.in_tab("history.back()")
    phone.find("a.answer")
    phone.shows(".verdict h1")

    phone.tap(".tabs a", "[data-view=board] #seat-3 .seat")
    phone.in_tab("history.back()")
    phone.tap("[data-view=board] #seat-2 .seat", "[data-set-mode=total]")
    phone.tap(*["[data-digit='3']"] * 3, "#save")
    phone.shows(".won h1", "Ben wins")
    phone.tap("[data-does=again]")
    phone.shows("#board .total", "0", "0", "0")

    phone.in_tab("location.hash = '/rules?lang=en'")
    phone.find("main [href*='/rules/all']")
    # The driver cannot click in a frame that is scrolled.
    phone.in_tab("app.scrollTo(0, 9999); app.document.querySelector('[href*=\"/all\"]').click()")
    phone.find(".rule-headline")
    phone.in_tab("history.back()")
    phone.find(".chapter")
    WebDriverWait(webkit, 60).until(lambda _: phone.in_tab("return app.scrollY > 0"))

    phone.in_tab("location.hash = '/import?lang=ru'")
    phone.type("#file", str(FIXTURES / "table-1.1.json"))
    phone.tap(".actions .primary")
    phone.find("#board")
    phone.in_tab("location.hash = '/?lang=ru'")
    phone.shows("[download]", "Сохранить все столы")
    saved = "return fetch('tables.json').then((got) => got.json()).then((all) => all.tables.length)"
    assert phone.in_tab(saved) == 2
