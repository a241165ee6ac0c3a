"""A Russian page has no English, in what it shows or in what it hands to scripts."""

import json
import re

from bs4 import Comment, Doctype

from tests import spreadsheets
from tests.driver import Phone
from tests.screens import screens

# Names on boxes, brands and formats, which Russian writes as they are.
SAME_IN_RUSSIAN = re.compile(
    r"UNO( Referee)?|Mattel|Flip|No Mercy|All Wild|Flex|Junior|Minecraft|Minimalista|Quatro"
    r"|Wild Attack-Attack|Attack|Super Mario|Mario|Party|Spin"
    r"|Jump-In|Progressive|Hit-Fire|All Hit|Hit"
    r"|English|QR|JSON|ZIP|\.json|\.zip|CSV|TSV|XLSX|Excel|JPEG|PNG|WebP|iOS|Chrome|cookie|UTC"
)
# Addresses, and places that a script fills.
NOT_WORDS = re.compile(r"\S*/\S*|\{\w+\}|localhost")
JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
READ_OUT = {"aria-label", "aria-description", "alt", "label", "placeholder", "title"}
SEARCHED_IN_ANY_LANGUAGE = "data-words"
CODES = "script, style, .join-code b"


def said(page):
    for code in page.html.select(CODES):
        code.decompose()
    yield from (t for t in page.html.find_all(string=True) if not isinstance(t, Comment | Doctype))
    for element in page.html.find_all():
        for name, value in element.attrs.items():
            if name in READ_OUT:
                yield value
            elif name == "data-state":
                yield from filter(is_sentence, map(json.loads, JSON_STRING.findall(value)))
            elif name == SEARCHED_IN_ANY_LANGUAGE:
                continue
            elif name.startswith("data-") and (element.get("id") == "words" or is_sentence(value)):
                yield value


def is_sentence(value):
    """As against the names that scripts go by, which are in lower case and have no spaces."""
    return bool(re.match(r"[A-Z][a-z]+$|[^{[].*\s", value))


def english(page):
    return {
        f"{page.url}: {' '.join(text.split())[:100]}"
        for text in said(page)
        if re.search(r"[A-Za-z]{2}", SAME_IN_RUSSIAN.sub("", NOT_WORDS.sub("", text)))
    }


def test_english_is_found_where_it_is(host):
    found = " ".join(english(host.open(host.table)))
    for text in ("Round 1", "Sections", "7 skip +2, or a total", "Drop", "First to 500 wins."):
        assert text in found


def test_no_screen_has_english(app):
    phone = Phone(app, "ru")
    table = phone.table = phone.post("/new", players="Аня, Боря, Вера", stacking="any").path
    before = phone.open(f"{table}/score")
    phone.post(f"{table}/score", winner=1, cards="20")
    verdict = phone.open(f"{table}/referee/missed-uno?called=never&next=waiting&accused=2")
    verdict.submit(verdict.html.select_one("#record button"))
    pages = [phone.open(address) for address in screens(app, table)]
    assert [page.url for page in pages if page.status == 404] == [
        "/own/-",
        "/nowhere",
        "/t/unknown",
    ]
    forms = ("/new", "/join", "/import", *(f"{table}/{to}" for to in ("score", "adjust", "seats")))
    refused = [phone.post(address) for address in forms]
    assert all(page.errors for page in refused)
    clash = before.submit(before.html.select_one("noscript #save"), {"winner": 2, "cards": "5"})
    assert clash.all(".clash")
    phone.post(f"{table}/score", winner=1, cards="490")
    ended = [phone.open(table + to) for to in ("", "/sheet", "/screen", "/games", "/records")]
    assert ended[0].all(".won")
    imported = spreadsheets.bring(phone, spreadsheets.RUNNING)
    assert imported.all("#places bdi") == ["Ян", "Оля", "Пётр"]
    assert imported.html.select("[action*='/imports/']")
    asks = spreadsheets.preview(phone, "Дата;Оля;Ян\n3/4/25;505;ой\n3/5/25;1;500")
    found = set().union(*map(english, [*pages, *refused, clash, *ended, imported, asks]))
    assert not found, "\n".join(sorted(found))
