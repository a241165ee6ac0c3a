"""The language of a request, and messages in it."""

from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any
from unicodedata import bidirectional

import flask_babel
from babel import Locale
from flask import Flask, request

from referee.web.core.cookies import kept
from referee.web.core.edition import reworded

COOKIE = "referee_language"
_CATALOGS = files("referee") / "translations"
# English is the source. Every other language is a folder with a catalog, and names itself.
LANGUAGES = {
    code: str(Locale(code).display_name).capitalize()
    for code in ("en", *sorted(path.name for path in _CATALOGS.iterdir() if path.is_dir()))
    if code.isalpha()
}


def language() -> str:
    return str(flask_babel.get_locale() or "en")


def _(message: str, **values: Any) -> str:
    """Translate a message and fill in its %(name)s places. A plain percent sign is written %%."""
    return str(flask_babel.gettext(reworded(message))) % _each_isolated(values)


def ngettext(singular: str, plural: str, num: int, **values: Any) -> str:
    """As `_`, in the form that suits the number, which the message knows as %(num)s."""
    return str(flask_babel.ngettext(singular, plural, num, **_each_isolated(values)))


def in_every_language(message: str) -> list[str]:
    """For reading what people type, which need not be in the screen's language."""
    said = []
    for code in LANGUAGES:
        with flask_babel.force_locale(code):
            said.append(_(message))
    return said


def N_(message: str) -> str:
    """Mark a message for translation where it is defined; pass it to `_` where it is shown."""
    return message


def isolated(text: str) -> str:
    """Text in a right-to-left script, marked so that it cannot change places with its neighbors."""
    # Text with such a mark in it is a sentence of ours, whose names are marked already.
    if "\u2068" in text or not any(bidirectional(letter) in ("R", "AL") for letter in text):
        return text
    return f"\u2068{text}\u2069"


def listed(items: Iterable[str]) -> str:
    """Names in a sentence: "Ana, Ben and Cy"."""
    *others, last = [isolated(item) for item in items] or [""]
    if not others:
        return last
    return _("%(first)s and %(last)s", first=", ".join(others), last=last)


def install(app: Flask) -> None:
    flask_babel.Babel(app, locale_selector=_asked_language)
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: flask_babel.get_translations().ugettext(reworded(message)),
        lambda *forms: flask_babel.get_translations().ungettext(*forms),
        newstyle=True,
    )
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.filters["isolated"] = isolated

    @app.url_defaults
    def keep_asked_language(endpoint: str, values: dict[str, Any]) -> None:
        if "lang" in request.args:
            values.setdefault("lang", language())


def _each_isolated(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: isolated(v) if isinstance(v, str) else v for key, v in values.items()}


def _asked_language() -> str:
    preferred = (tag[:2].lower() for tag in request.accept_languages.values())
    asked = (request.args.get("lang"), kept(COOKIE), *preferred, "en")
    return next(code for code in asked if code in LANGUAGES)
