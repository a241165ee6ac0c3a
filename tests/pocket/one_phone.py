"""Which tests of tests/browser the pocket edition must pass as they are, in every engine."""

import inspect
import re
from importlib import import_module

MODULES = {
    name: import_module(f"tests.browser.test_{name}")
    for name in (
        *("ask", "before_the_deal", "double_tap", "game"),
        *("pad", "past_games", "referee", "rulebook"),
    )
}
# Each reason, with what shows it in a test's source.
LEFT_OUT = {
    "it needs a server or its network": r"\bserver\b|offline|\.route\(|plain_http",
    "it needs another phone": r"seat_phones|new_page",
    "it turns scripts off": r"java_script_enabled=False",
    "its setting would outlast it in a shared tab": r"\.clock\b|timezone_id|add_init_script",
    "it is a long sweep over the same markup as a server's": r"def \w*(is_accessible|thirty_cards)",
}
TESTS = {
    f"test_{module}_{name.removeprefix('test_')}": test
    for module in MODULES
    for name, test in vars(MODULES[module]).items()
    if name.startswith("test_")
    and not re.search("|".join(LEFT_OUT.values()), inspect.getsource(test))
}
