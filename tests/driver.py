"""Acts as a person with JavaScript off: opens pages, fills in forms and presses buttons."""

import json
from functools import cached_property
from itertools import count
from urllib.parse import urljoin

from bs4 import BeautifulSoup

_keys = count()


class Page:
    def __init__(self, phone, response):
        self.phone = phone
        self.response = response
        self.status = response.status_code
        self.path = response.request.path
        self.url = response.request.full_path.rstrip("?")
        self._markup = response.get_data(as_text=True)

    @cached_property
    def html(self):
        return BeautifulSoup(self._markup, "html.parser")

    @property
    def text(self):
        return _text(self.html.body or self.html)

    def all(self, selector):
        """The text of each element that matches."""
        return [_text(element) for element in self.html.select(selector)]

    @property
    def errors(self):
        return [text for text in self.all("[role=alert]:not([hidden])") if text]

    @property
    def state(self):
        """What a scoreboard tells its scripts."""
        return json.loads(self.html.select_one("#state")["data-state"])

    def follow(self, label):
        return self.phone.open(urljoin(self.url, self._find("a[href]", label)["href"]))

    def fields(self, form):
        """What a browser would send for a form that is left as it is."""
        fields = {}
        for control in form.select("input[name], textarea[name], select[name]"):
            if control.name == "textarea":
                fields[control["name"]] = control.get_text()
            elif control.name == "select":
                option = control.select_one("option[selected]") or control.select_one("option")
                fields[control["name"]] = option["value"]
            elif control.get("type") not in ("radio", "checkbox") or control.has_attr("checked"):
                fields[control["name"]] = control.get("value", "")
        return fields

    def press(self, label, fields=None, **more):
        """Press the button with this label, after changing some fields of its form."""
        return self.submit(self._find("button:not([type=button])", label), (fields or {}) | more)

    def submit(self, button, fields=None):
        form = (
            self.html.find(id=button["form"]) if button.get("form") else button.find_parent("form")
        )
        data = self.fields(form) | (fields or {})
        if button.get("name"):
            data[button["name"]] = button.get("value", "")
        action = urljoin(self.url, form.get("action", ""))
        if form.get("method", "get") == "get":
            return self.phone.open(action.partition("?")[0], query_string=data)
        return Page(self.phone, self.phone.client.post(action, data=data, follow_redirects=True))

    def _find(self, selector, label):
        found = [(e.get("aria-label") or _text(e), e) for e in self.html.select(selector)]
        matches = [e for text, e in found if text == label] or [e for t, e in found if label in t]
        assert matches, f"no {label!r} among {[text for text, _ in found]}"
        return matches[0]


class Answer(Page):
    """What the outbox gets: the board, and a clash if a command is held."""

    def __init__(self, phone, response, commands):
        super().__init__(phone, response)
        self.commands = commands
        self.received = json.loads(self.html.select_one("#clash")["data-received"])
        self.ways = [button["value"] for button in self.html.select("[name=way]")]
        self.told = " ".join(self.all("#news span"))

    @property
    def waiting(self):
        return [command for command in self.commands if command["key"] not in self.received]

    def choose(self, way):
        assert way in self.ways, self.text
        asked = self.fields(self.html.select_one(".clash"))
        return self.phone.send(
            *self.waiting, way=way, waited="y", of=asked["of"], base=asked["base"]
        )


class Phone:
    def __init__(self, app, language="en", address="127.0.0.1"):
        self.client = app.test_client()
        self.client.environ_base.update(HTTP_ACCEPT_LANGUAGE=language, REMOTE_ADDR=address)
        # The address of the table that this phone last started or joined.
        self.table = None

    def open(self, url, **options):
        return Page(self, self.client.get(url, follow_redirects=True, **options))

    def json(self, url, **query):
        return self.client.get(
            url, query_string=query or None, headers={"Accept": "application/json"}
        ).json

    def post(self, url, fields=None, **more):
        """Post straight to an address, with a good CSRF token."""
        token = self.open("/").html.select_one("[name=csrf_token]")["value"]
        data = {"csrf_token": token} | (fields or {}) | more
        return Page(self, self.client.post(url, data=data, follow_redirects=True))

    def start(self, players="Ana, Ben, Cy, Dee", fields=None, **rules):
        page = self.open("/new?lang=en").press("Agree and deal", fields, players=players, **rules)
        if page.path.startswith("/t/"):
            self.table = page.path
        return page

    def deal(self, players="Ana, Ben, Cy, Dee", fields=None, **rules):
        """Start a game without opening the long form, for a test that is about something else."""
        page = self.post("/new?lang=en", fields, players=players, **rules)
        assert page.path.startswith("/t/"), page.errors
        self.table = page.path
        return page

    def pad(self):
        return self.open(f"{self.table}/score?lang=en")

    def score(self, winner, cards="", hands=None, **more):
        """Score a round. `hands` maps seats to typed cards."""
        typed = {f"cards-{seat}": text for seat, text in (hands or {}).items()}
        return self.pad().press("Save", typed, winner=winner, cards=cards, **more)

    def command(self, board, kind="round", after=None, at=0, **fields):
        """As a script on this board would queue it, behind the command `after`."""
        state = board.state
        base = state["base"] + (f".{after['key']}" if after else "")
        fields = {name.replace("_", "-"): str(text) for name, text in fields.items()}
        fields = {"seats": state["seats"]} | fields
        return {"key": f"key{next(_keys)}", "base": base, "at": at, "kind": kind, "fields": fields}

    def send(self, *commands, **more):
        """As the outbox does."""
        token = self.open("/").html.select_one("[name=csrf_token]")["value"]
        data = {"csrf_token": token, "commands": json.dumps(commands), "board": "y"} | more
        answer = self.client.post(f"{self.table}/submit", data=data, headers={"HX-Request": "true"})
        assert answer.status_code == 200, answer.text
        return Answer(self, answer, commands)

    def scores(self):
        return self.json(f"{self.table}/scores.json")

    def totals(self):
        return [player["total"] for player in self.scores()["players"]]

    def link(self, role="player"):
        page = self.open(f"{self.table}/{'keep' if role == 'host' else 'invite'}")
        return page.html.select_one(f"#link-{role}")["value"]

    def join(self, host, role="player", seat=None):
        page = self.open(host.link(role))
        self.table = host.table
        return self.open(f"{self.table}/join?lang=en").press("I agree", seat=seat) if seat else page


def _text(element):
    return " ".join(element.get_text(" ").split())
