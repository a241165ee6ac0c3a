"""The main flow in WebKit, the engine of every browser on an iPhone."""

from contextlib import suppress
from pathlib import Path

import pytest
from selenium.common.exceptions import TimeoutException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.webkit import launch
from tests.server import Server

SCENE = Path(__file__).parent.parent / "photo" / "scenes" / "plain.jpg"


@pytest.fixture
def webkit(tmp_path_factory):
    with launch(tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


def test_a_game_is_dealt_scored_with_and_without_the_server_and_won(webkit, tmp_path):
    patience = WebDriverWait(webkit, 30, 0.1, ignored_exceptions=[WebDriverException])

    def find(selector):
        return patience.until(lambda _: webkit.find_element(By.CSS_SELECTOR, selector))

    def tap(*selectors):
        for selector in selectors:
            patience.until(lambda _, selector=selector: find(selector).click() or True)

    def shows(selector, *texts):
        def found():
            # In one go, as the board is drawn again when the server answers.
            read = "return [...document.querySelectorAll(arguments[0])].map((e) => e.innerText)"
            return tuple(text.strip() for text in webkit.execute_script(read, selector))

        with suppress(TimeoutException):
            patience.until(lambda _: found() == texts)
        assert found() == texts, find("main").text

    with Server(tmp_path) as server:
        webkit.get(f"{server.url}/new?lang=en&target=250")
        find(".chips #players").send_keys("Ana, Ben", Keys.ENTER, "Cy")
        tap("[for=stacking-same]", ".actions .primary")
        shows("#board .name", "Ana", "Ben", "Cy")
        tap("[data-view=board] #seat-2 .seat", "[data-card=skip]", "[data-card='7']", "#save")
        shows("#board .last p", "Round 1: Ben +27")

        tap("#seat-2 .seat")
        find(".gallery input").send_keys(str(SCENE))
        shows("#sum", "109")
        server.stop()
        tap("#save", "#seat-2 .seat", "[data-set-mode=total]", *["[data-digit='2']"] * 3, "#save")
        shows("#board h1", "Reached 250: Ben")
        server.start()
        shows(".won h1", "Ben wins")
        tap("[data-does=again]")
        shows("#board .total", "0", "0", "0")
