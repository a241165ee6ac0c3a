"""Finding a Chromium, and opening phones in it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

# Localhost counts as a secure origin, which would hide what plain http takes away.
HOST = "table.test"
# The first opens a phone in a third of the time, as it draws no window around it.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-quic",
    # The https tests sign their own certificate.
    "--ignore-certificate-errors",
]
_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def launch(playwright, *flags):
    """The browser, or None if there is none and none can be downloaded."""
    path = _path()
    if not path and not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        if subprocess.run(install, check=False).returncode:
            return None
    return playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])


def launch_with_profile(browser, folder):
    """Another browser like this one, which keeps its storage in a folder, as a phone's does."""
    options = {"viewport": {"width": 360, "height": 640}, "locale": "en", "has_touch": True}
    launch = browser.browser_type.launch_persistent_context
    return launch(folder, executable_path=_path(), args=_FLAGS, **options)


def _path():
    on_path = filter(None, map(shutil.which, _NAMES))
    return os.environ.get("REFEREE_CHROMIUM") or next(on_path, None)


def open_phone(browser, port, language="en", theme="light", size=(360, 640), **options):
    """A page in a context of its own, with its own cookies and storage."""
    defaults = {
        "base_url": f"http://{HOST}:{port}",
        "viewport": {"width": size[0], "height": size[1]},
        "locale": language,
        "color_scheme": theme,
        "has_touch": True,
        "reduced_motion": "reduce",
    }
    context = browser.new_context(**defaults | options)
    context.set_default_timeout(15_000)
    return context.new_page()


def post(page, address, **fields):
    """Sends a form from this phone without drawing it, and gives the path that it leads to."""
    if page.url == "about:blank":
        page.goto("/health")
    # The pocket edition does not stand at the root.
    site = getattr(page, "site_path", "")
    return page.evaluate(
        """async ([address, fields, site]) => {
            const form = await (await fetch(`${site}/import`)).text();
            const [, csrf_token] = form.match(/name="csrf_token" value="(.*?)"/);
            const body = new URLSearchParams({ ...fields, csrf_token });
            const answer = await fetch(address, { method: "POST", body });
            if (!answer.redirected) throw new Error(await answer.text());
            return new URL(answer.url).pathname;
        }""",
        [site + address.removeprefix(site), fields, site],
    )


def start_game(page, players="Ana, Ben, Cy, Dee", **rules):
    """Deal a game and return its table's address. Rules are the fields of the new-game form."""
    table = post(page, "/new", players=players, **rules)
    page.goto(table)
    return table


def assert_accessible(page):
    """No axe violation, and no sideways scroll."""
    results = Axe().run(page, options={"runOnly": _WCAG, "resultTypes": ["violations"]})
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"
    overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    assert page.evaluate(overflow) <= 0, f"{page.url} scrolls sideways"
