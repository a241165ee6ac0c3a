"""The one-phone tests of tests/browser as they are, with this folder's `page` and `new_phone`."""

import inspect
import re
from importlib import import_module

import pytest

pytestmark = pytest.mark.slow

MODULES = (
    "ask",
    "before_the_deal",
    "double_tap",
    "game",
    "pad",
    "past_games",
    "referee",
    "rulebook",
)
# A server, its network or its other phones; scripts off; or a setting that would outlast the test.
NOT_FOR_ONE_TAB = re.compile(
    r"\bserver\b|offline|\.route\(|seat_phones|new_page|plain_http|java_script_enabled"
    r"|\.clock\b|timezone_id|add_init_script"
)
# These read the same markup as on a server, and take long.
SWEEPS = re.compile("is_accessible|thirty_cards")

globals().update(
    (f"test_{module}_{name.removeprefix('test_')}", test)
    for module in MODULES
    for name, test in vars(import_module(f"tests.browser.test_{module}")).items()
    if name.startswith("test_")
    and not SWEEPS.search(name)
    and not NOT_FOR_ONE_TAB.search(inspect.getsource(test))
)
