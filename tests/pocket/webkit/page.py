"""A pocket tab in WebKit, made to look to a test like a Playwright page that a server sent.

Clicks and keys are the driver's own. As in Playwright, `fill` and `select_option` are scripts.
"""

import re
import time
from base64 import b64decode
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.pocket.framed import STARTING, WIPE
from tests.pocket.webkit.locator import Locator, until

# The window's own bars, which are above the tab.
_BARS = 200
# The driver reports neither errors nor requests. The app's first module says "frame-moved".
_WATCHING = """
    Object.assign(window, { problems: [], requests: [], steps: [] });
    const note = (event) => problems.push(`${event.message ?? event.reason ?? event.blockedURI}`);
    const watch = (page) => {
        for (const name of ["error", "unhandledrejection", "securitypolicyviolation"])
            page.addEventListener(name, note);
        page.onbeforeunload = () => { page.document.isLeaving = true };
    };
    [window, app].forEach(watch);
    addEventListener("frame-moved", () => watch(app));
    const count = () => steps.push(Date.now());
    addEventListener("frame-moved", count);
    for (const name of ["pushState", "replaceState"])
        history[name] = (...to) => count() && History.prototype[name].apply(history, to);
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ports) {
        if (message.request) requests.push(message.request.url);
        postMessage.call(this, message, ports);
    };
"""
# WebKit follows a service worker's redirect, but does not say that it has.
_FETCH = """async (address, options) => {
    const asked = new URL(address, app.location).href, answer = await app.fetch(asked, options);
    return Object.defineProperty(answer, "redirected", { value: answer.url !== asked });
}"""


class WebKitPage:
    def __init__(self, driver, site, folder):
        self.driver, self.site, self.site_path = driver, site, urlsplit(site).path[:-1]
        self._folder, self._size, self._on_request = folder, None, None
        self.touchscreen = SimpleNamespace(tap=self.click_at)
        self.keyboard = SimpleNamespace(
            type=self._type,
            press=lambda key: self._type(getattr(Keys, key.upper())),
            insert_text=lambda text: self.evaluate(
                "(text) => document.execCommand('insertText', false, text)", text
            ),
        )

    def __getattr__(self, name):
        """`page.get_by_text(text)` looks everywhere, and `page.click(selector)` at the first."""
        method = getattr(Locator, name)
        if name == "locator" or name.startswith("get_by"):
            return getattr(Locator(self), name)
        return lambda where, *rest, **more: method(self.locator(where).first, *rest, **more)

    def in_tab(self, script, *values):
        result = self.driver.execute_script(script, *values)
        if self._on_request:
            for url in self.driver.execute_script("return requests.splice(0)"):
                self._on_request(SimpleNamespace(url=url))
        return result

    def on(self, event, listener):
        assert event == "request"
        self.in_tab("requests.length = 0")
        self._on_request = listener

    def evaluate(self, expression, value=None):
        """From the tab, as the driver loses its place in a frame that moves on."""
        # A library, which must see itself in the frame.
        if expression == AXE_SCRIPT:
            return self._in_frame(lambda: self.driver.execute_script(expression))
        return self.in_tab(
            f"let result; with (app) with ({{ fetch: {_FETCH} }}) result = ({expression});"
            " return typeof result === 'function' ? result(arguments[0]) : result",
            value,
        )

    def _in_frame(self, act):
        self.driver.switch_to.frame("app")
        try:
            act()
        finally:
            self.driver.switch_to.default_content()

    @property
    def url(self):
        return self.evaluate("location.href")

    def start(self, path=""):
        self.driver.get(self.site + (f"#{path}" if path else ""))
        return self.started()

    def started(self):
        # Otherwise what the tab shows, which says why.
        is_ready = """return !window.isOld && !!document.querySelector("iframe:not([inert])")
            || `${document.querySelector("progress")?.value} ${document.body?.innerText}`"""
        until(lambda: self.in_tab(is_ready), lambda it: it is True, "a start", STARTING / 1000, 0.2)
        self.locator("body").count()
        self.in_tab(_WATCHING)
        return self

    def restart(self):
        self.in_tab("window.isOld = true")
        self.driver.refresh()
        self.started()

    @contextmanager
    def expect_navigation(self):
        self.in_tab("window.left = [app.document, app.location.href]")
        yield
        has_left = "return left[0] !== app.document || left[1] !== app.location.href"
        until(lambda: self.in_tab(has_left), what="another page")
        self.locator("body").count()

    def goto(self, address):
        """By the address bar."""
        path = address.removeprefix(self.site[:-1]).removeprefix(self.site_path)
        with self.expect_navigation():
            self.in_tab(
                "if (location.hash === arguments[0]) app.location.reload();"
                " else location.hash = arguments[0]",
                f"#{path}",
            )

    def reload(self):
        with self.expect_navigation():
            self.evaluate("location.reload()")

    def go_back(self):
        with self.expect_navigation():
            self.in_tab("history.back()")

    def wait_for_url(self, glob):
        pattern = re.escape(glob).replace(r"\*\*", ".*").replace(r"\*", "[^/]*")
        until(lambda: self.url, re.compile(pattern).fullmatch, glob)

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    def set_viewport_size(self, size):
        """The frame's, as the window cannot be as narrow as a phone."""
        if size != self._size:
            self._size = size
            self.driver.set_window_size(size["width"], size["height"] + _BARS)
            until(lambda: self.in_tab("return [innerWidth, innerHeight]"), self._has_room, size)
        self.in_tab(
            "app.frameElement.style.cssText = arguments[0]",
            "flex: none; width: {width}px; height: {height}px".format(**size),
        )

    def _has_room(self, room):
        return room[0] >= self._size["width"] and room[1] >= self._size["height"]

    def click_at(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def _type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def set_input_files(self, selector, file):
        if isinstance(file, dict):
            (self._folder / file["name"]).write_bytes(file["buffer"])
            file = self._folder / file["name"]
        self.locator(selector).one("true")
        self._in_frame(
            lambda: self.driver.find_element(By.CSS_SELECTOR, selector).send_keys(str(file))
        )

    @contextmanager
    def expect_download(self):
        """Taken as the page hands it over, as the browser would ask where to save it."""
        self.in_tab(
            """window.download = null;
            app.URL.createObjectURL = (blob) => (download = new FileReader()).readAsDataURL(blob);
            app.HTMLAnchorElement.prototype.click = () => {};"""
        )
        path = self._folder / "download"
        yield SimpleNamespace(value=SimpleNamespace(path=lambda: path))
        address = until(lambda: self.in_tab("return download?.result"), what="a download")
        path.write_bytes(b64decode(address.partition(",")[2]))

    def wipe(self):
        self._on_request = None
        # WebKit allows a tab 100 changes to its history in ten seconds. Most are left for the test.
        recent = "return steps.filter((at) => at > Date.now() - 10_000).length"
        until(lambda: self.in_tab(recent) < 45, what="the history to rest")
        self.goto("/health")
        self.in_tab(f"return ({WIPE})()")

    def problems(self):
        """What scripts have thrown, or the CSP has refused, since this was last asked."""
        return self.in_tab("return problems.splice(0)")
