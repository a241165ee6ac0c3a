"""As much of Playwright's `Locator` and `expect` as the one-phone tests use."""

import time
from pathlib import Path

_LOCATING = Path(__file__).with_name("locating.js").read_text("utf-8")
PATIENCE = 30


def until(read, is_right=bool, what="", seconds=PATIENCE, pause=0.03):
    """What `read` gives, once that is right."""
    end = time.monotonic() + seconds
    while not is_right(found := read()):
        assert time.monotonic() < end, f"Waited in vain for {what}. Found {found!r}."
        time.sleep(pause)
    return found


class Locator:
    def __init__(self, page, steps=()):
        self.page, self.steps = page, steps

    def _then(self, *step):
        return Locator(self.page, (*self.steps, step))

    def locator(self, selector):
        first, _, rest = selector.partition(" >> ")
        if first.startswith("text="):
            found = self.get_by_text(first.removeprefix("text="))
        elif first.startswith("nth="):
            found = self.nth(int(first.removeprefix("nth=")))
        elif first.endswith(":visible"):
            found = self._then("css", first.removesuffix(":visible"))._then("visible")
        else:
            found = self._then("css", first)
        return found.locator(rest) if rest else found

    def get_by_text(self, text, exact=False):
        return self._then("text", text, exact)

    def get_by_label(self, text, exact=False):
        return self._then("label", text, exact)

    def get_by_role(self, role, name="", exact=False):
        return self._then("role", role, name, exact)

    def filter(self, has_text):
        return self._then("having", has_text)

    def nth(self, at):
        return self._then("nth", at)

    first = property(lambda self: self.nth(0))
    last = property(lambda self: self.nth(-1))

    def all(self):
        return [self.nth(at) for at in range(self.count())]

    def count(self):
        return len(self.each("0"))

    def each(self, expression, value=None):
        """Its value for each `element` that is found, on a page that has loaded and is staying."""
        script = f"""{_LOCATING}
            const [steps, value] = arguments;
            if (page.readyState !== "complete" || page.isLeaving) return null;
            return Promise.all(locate(steps).map((element) => {expression}));"""
        return until(
            lambda: self.page.in_tab(script, self.steps, value),
            lambda found: found is not None,
            "the page to load",
        )

    def one(self, expression, value=None, is_right=lambda found: True):
        [found] = until(
            lambda: self.each(expression, value),
            lambda all: len(all) == 1 and is_right(all[0]),
            f"one {self.steps} to have {expression}",
        )
        return found

    def bounding_box(self):
        return self.one("element.getBoundingClientRect().toJSON()")

    def text_content(self):
        return self.one("element.textContent")

    def inner_text(self):
        return self.one("element.innerText")

    def input_value(self):
        return self.one("element.value")

    def get_attribute(self, name):
        return self.one("element.getAttribute(value)", name)

    def click(self):
        def has_clicked():
            self.page.click_at(*self.one("aimAt(element)", is_right=bool))
            # A page that the click leads away from says so a moment later.
            return self.page.in_tab(
                "return new Promise((done) => setTimeout(done, 20))"
                ".then(() => (press.abort(), hasClicked))"
            )

        until(has_clicked, what=f"a click to reach {self.steps}")

    # The driver has no finger.
    tap = click

    def fill(self, text):
        self.one("fill(element, value)", text, bool)

    def clear(self):
        self.fill("")

    def focus(self):
        self.one("element.focus()")

    def press(self, key):
        self.focus()
        self.page.keyboard.press(key)

    def press_sequentially(self, text):
        self.focus()
        self.page.keyboard.type(text)

    def select_option(self, value=None, label=None):
        self.one("choose(element, value)", value or label, bool)


class expect:
    def __init__(self, locator):
        self._locator = locator

    def _all(self, expression, is_right, wanted=""):
        what = f"{expression} of {self._locator.steps} to be {wanted!r}"
        until(lambda: self._locator.each(expression), is_right, what)

    def _is(self, expression, wanted=True):
        wanted = wanted if isinstance(wanted, list) else [wanted]
        self._all(expression, lambda found: found == wanted, wanted)

    def to_have_text(self, text):
        self._is("tidy(element.textContent)", text)

    def not_to_have_text(self, text):
        self._text(lambda found: found != " ".join(text.split()), f"not {text}")

    def to_contain_text(self, text):
        parts = text if isinstance(text, list) else [text]
        self._all(
            "tidy(element.textContent)",
            lambda found: len(found) == len(parts) and all(map(str.__contains__, found, parts)),
            text,
        )

    def not_to_contain_text(self, text):
        self._text(lambda found: text not in found, f"without {text}")

    def _text(self, is_right, wanted):
        self._all("tidy(element.textContent)", lambda f: len(f) == 1 and is_right(f[0]), wanted)

    def to_have_count(self, count):
        self._is("true", [True] * count)

    def to_have_value(self, value):
        self._is("element.value", value)

    def to_be_empty(self):
        self.to_have_text("")

    def to_be_visible(self):
        self._is("isVisible(element)")

    def to_be_hidden(self):
        self._all("isVisible(element)", lambda found: found in ([], [False]), False)

    def to_be_enabled(self):
        self._is("isEnabled(element)")

    def to_be_disabled(self):
        self._is("isEnabled(element)", False)

    def to_be_checked(self):
        self._is("element.checked")

    def to_be_focused(self):
        self._is("element === page.activeElement")

    def to_be_in_viewport(self, ratio=0):
        self._all(
            "shareInView(element)",
            lambda found: len(found) == 1 and found[0] > 0 and found[0] >= ratio,
            ratio,
        )
