"""The server's optional passphrase, which a phone gives once before it makes or imports a table."""

import hmac
import unicodedata

from flask import Flask, current_app, g, request, session
from werkzeug.exceptions import TooManyRequests

from referee.rules.refusal import Refusal
from referee.web.core.gate import settings, visit_if_any
from referee.web.core.language import N_, _
from referee.web.core.refusals import add_messages
from referee.web.core.sizes import is_readable
from referee.web.core.throttle import WRONG_PASSPHRASES

_FIELD = "passphrase"

add_messages(
    {
        "passphrase-missing": N_("Type this server's passphrase."),
        "passphrase-wrong": N_("That is not this server's passphrase. Capital letters matter."),
    }
)


def install(app: Flask) -> None:
    app.jinja_env.globals["needs_passphrase"] = _is_needed


def check_passphrase() -> None:
    """Call this before making a table. It refuses a phone that has not given the passphrase."""
    if objection := _objection():
        raise objection


def _is_needed() -> bool:
    # A table's next game uses the same form as a new table.
    return not visit_if_any() and _objection() is not None


def _objection() -> Refusal | TooManyRequests | None:
    """Judged once for each request, by the view or else by the form that it draws.

    So a right passphrase is remembered even when another field sends the form back.
    """
    if "passphrase_objection" not in g:
        g.passphrase_objection = _judge()
    objection: Refusal | TooManyRequests | None = g.passphrase_objection
    return objection


def _judge() -> Refusal | TooManyRequests | None:
    if not settings().passphrase:
        return None
    right = _digest(settings().passphrase)
    if hmac.compare_digest(session.get(_FIELD, ""), right):
        return None
    if not (typed := _typed()):
        return Refusal("passphrase-missing", _FIELD)
    try:
        WRONG_PASSPHRASES.check(_("Too many wrong passphrases. Wait five minutes."))
    except TooManyRequests as error:
        return error
    if not hmac.compare_digest(_digest(typed), right):
        WRONG_PASSPHRASES.count()
        return Refusal("passphrase-wrong", _FIELD)
    session[_FIELD] = right
    session.permanent = True
    return None


def _typed() -> str:
    # The page that says a file is too big is drawn for a request whose form cannot be read.
    return request.form.get(_FIELD, "").strip() if is_readable() else ""


def _digest(passphrase: str) -> str:
    """Keyed, because a phone can read its session, and must not be able to guess against it."""
    # Keyboards differ in how they compose й or é, and some add a space after a word.
    plain = unicodedata.normalize("NFKC", passphrase).strip()
    message = f"passphrase:{plain}".encode(errors="surrogatepass")
    return hmac.new(str(current_app.secret_key).encode(), message, "sha256").hexdigest()
