"""Debian's WebKitGTK under its WebDriver. WebKit is the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

_LOCALES = {"en": "en_US.UTF-8", "ru": "ru_RU.UTF-8"}
# With no window manager, the window under the pointer has the focus. The pointer rests in the
# middle of the screen, and so on this one it is over the window's toolbar.
_SCREEN = "600x40x24"


@contextmanager
def launch(folder, language="en", theme="light"):
    driver, xvfb = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (driver and xvfb):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No WebKitWebDriver, or no Xvfb.")
    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", _SCREEN]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = {
            **os.environ,
            **_desktop(folder, language, theme),
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "no_proxy": "127.0.0.1",
            # With no graphics card, each frame would be drawn in software, on every core.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            # Optimizing Python's WebAssembly costs more than a whole start, on a spare core.
            "JSC_useOMGJIT": "0",
        }
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        browser = webdriver.WebKitGTK(options, Service(driver, env=environment))
        stack.callback(browser.quit)
        yield browser


def _desktop(folder, language, theme):
    """The browser takes its language, its theme and its wish for less motion from the system."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    # Only the locale's name counts, so none need be installed.
    (folder / _LOCALES[language]).symlink_to("/usr/lib/locale/C.utf8")
    return {
        "XDG_CONFIG_HOME": str(folder),
        "LOCPATH": str(folder),
        "LC_ALL": _LOCALES[language],
        "GTK_THEME": f"Adwaita:{theme}",
    }
