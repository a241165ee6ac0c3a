import ast
import re
from functools import cache
from pathlib import Path

import pytest
from babel.messages import mofile, pofile
from babel.messages.extract import extract_from_dir

from referee.web.core.language import LANGUAGES

ROOT = Path(__file__).parent.parent
KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
TRANSLATED = [code for code in LANGUAGES if code != "en"]


@cache
def in_source():
    """Each message, with a file that uses it."""
    options = {"**.html": {"trimmed": "true", "silent": "false"}}
    return {
        message: f"{folder}/{path}"
        for folder, method in (
            ("referee", ("**.py", "python")),
            ("templates", ("**.html", "jinja2")),
        )
        for path, _, found, *_ in extract_from_dir(ROOT / folder, [method], options, KEYWORDS)
        for message in [found if isinstance(found, str) else tuple(found)]
    }


def path(code, ending):
    return ROOT / "referee" / "translations" / code / "LC_MESSAGES" / f"messages.{ending}"


@cache
def catalog(code):
    with path(code, "po").open("rb") as source:
        return pofile.read_po(source, locale=code, abort_invalid=True)


def messages(code):
    return [message for message in catalog(code) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated(code):
    done = {m.id for m in messages(code) if all(forms(m.string)) and not m.fuzzy}
    missing = [f"{path}: {message}" for message, path in in_source().items() if message not in done]
    assert not missing, "\n".join(missing)


def test_no_message_hides_in_an_f_string():
    """Under Python 3.11 the extractor takes an f-string for one piece of text."""
    hidden = [
        f"{file.relative_to(ROOT)}:{call.lineno}"
        for file in (ROOT / "referee").rglob("*.py")
        for string in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call) and getattr(call.func, "id", None) in KEYWORDS
        if isinstance(call.args[0], ast.Constant)
    ]
    assert not hidden


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_left_unused(code):
    unused = [str(m.id) for m in messages(code) if m.id not in in_source()]
    assert not unused, "\n".join(unused)


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_placeholders_and_have_every_plural(code):
    def places(text):
        return set(re.findall(r"%(?:\(\w+\)\w|.|$)", text)) - {"%%", "%(num)s", "%(num)d"}

    plurals = catalog(code).num_plurals
    for message in messages(code):
        assert len(forms(message.string)) == (plurals if message.pluralizable else 1)
        for text in forms(message.string):
            assert places(text) == places(forms(message.id)[-1]), text


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_compiled_catalog_is_that_of_the_source(code):
    def said(catalog):
        return {forms(m.id)[0]: forms(m.string) for m in catalog if m.id}

    with path(code, "mo").open("rb") as compiled:
        assert said(mofile.read_mo(compiled)) == said(catalog(code)), "Run `make messages`."
