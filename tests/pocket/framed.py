"""A pocket tab, made to look to a test like a page that a server sent."""

from urllib.parse import urlsplit

from playwright.sync_api import Frame, expect

STARTING = 90_000
WIPE = """async () => {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name } of await indexedDB.databases())
        await new Promise((done) => indexedDB.deleteDatabase(name).onsuccess = done);
}"""


class Framed:
    """What a frame can do is the app's frame's, and the rest the tab's."""

    def __init__(self, tab, site):
        self.tab, self.site, self.site_path = tab, site, urlsplit(site).path[:-1]

    def __getattr__(self, name):
        return getattr(self.frame if hasattr(Frame, name) else self.tab, name)

    @property
    def frame(self):
        return self.tab.main_frame.child_frames[0]

    def start(self, path=""):
        self.tab.goto(self.site + (f"#{path}" if path else ""))
        return self.started()

    def started(self):
        expect(self.tab.locator("iframe:not([inert])")).to_be_attached(timeout=STARTING)
        self.frame.wait_for_load_state()
        return self

    def goto(self, address):
        path = address.removeprefix(self.site).removeprefix(self.site_path)
        return self.frame.goto(self.site + path.removeprefix("/"))

    def reload(self):
        """The frame's, as the tab's starts Python again. That one is `restart`."""
        with self.frame.expect_navigation():
            self.frame.evaluate("location.reload()")

    def restart(self):
        self.tab.reload()
        self.started()

    def go_back(self):
        with self.frame.expect_navigation():
            self.tab.evaluate("history.back()")

    def tables(self):
        """How many Home lists."""
        self.goto("/")
        return self.locator("main > .panel, main > .list > li").count()

    def wipe(self):
        """As clearing the site's data would, but the app stays installed and running."""
        self.goto("/health")
        self.tab.evaluate(WIPE)
