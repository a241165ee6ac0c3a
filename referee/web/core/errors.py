"""What a person sees when a request cannot be met."""

from types import TracebackType
from urllib.parse import urlsplit

from flask import Flask, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException, TooManyRequests

from referee.rules.refusal import Refusal
from referee.store.database import CannotWrite
from referee.web.core.gate import NotAtTable, Removed, TableDeleted
from referee.web.core.language import N_, _
from referee.web.core.pages import is_partial, wants_json
from referee.web.core.refusals import explain
from referee.web.core.sizes import is_readable

_MESSAGES = {
    403: N_("This phone is not allowed to do that. Ask the host for a link that allows it."),
    404: N_("There is no such page."),
    413: N_("That is too much to send at once. Go back and shorten it."),
    414: N_("That address is too long. Go back and shorten what you typed."),
    500: N_("Something went wrong on the server. Nothing that was saved is lost."),
}
_DISK = {
    "full": N_("The server could not write to its disk, which may be full. Free some space on it."),
    "read-only": N_("The server's data folder is read-only. Make it writable again."),
    "busy": N_("Another program is holding the server's database. Try again in a moment."),
}


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(CannotWrite, _not_written)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(NotAtTable, _not_at_table)
    app.register_error_handler(HTTPException, _http_error)

    def log_exception(
        exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None],
    ) -> None:
        # Flask would log the path, which may hold a token.
        app.logger.error(
            "Exception on %s %s", request.method, request.url_rule, exc_info=exc_info[1]
        )

    app.log_exception = log_exception  # type: ignore[method-assign]


def _refused(refusal: Refusal) -> Response:
    return _answer(422, _("That cannot be done"), explain(refusal), code=refusal.code)


def _not_written(error: CannotWrite) -> Response:
    status = 507 if error.cause == "full" else 503
    return _answer(status, _("Not saved yet"), _(_DISK[error.cause]), resend=True)


def _stale_form(error: HTTPException) -> Response:
    # Another site's form gets no button, or one tap would send it with a good token.
    sender = urlsplit(request.headers.get("Origin") or request.referrer or "").netloc
    message = _("This page was out of date. The app also needs cookies to be allowed.")
    return _answer(400, _("Not saved yet"), message, resend=sender == request.host)


def _not_at_table(error: HTTPException) -> Response:
    if isinstance(error, TableDeleted):
        return _answer(
            404,
            _("This table has been deleted"),
            _("The host has deleted the table, with all its games."),
        )
    message = _("Scan the table's QR code, open its link, or type its code on the home page.")
    if isinstance(error, Removed):
        message = _("The host has removed this phone from the table. Ask them for a new link.")
    elif "invited" in request.args:
        # A link was followed with no cookie kept, as a chat app does to make its preview.
        return make_response(render_template("home/invitation.html"))
    return _answer(404, _("This phone is not at that table"), message)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, TooManyRequests):
        response = _answer(status, _("Not saved yet"), error.description or "", resend=True)
    else:
        message = _MESSAGES.get(status, N_("The request could not be understood."))
        title = _("Something broke") if status >= 500 else _("That cannot be done")
        response = _answer(status, title, _(message))
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _answer(
    status: int, title: str, message: str, resend: bool = False, code: str = ""
) -> Response:
    """With `resend`, the page holds all that was entered, and a button to send it again."""
    if wants_json():
        return make_response(jsonify(error=message, **({"code": code} if code else {})), status)
    entered = None
    if resend and request.method == "POST" and is_readable() and not request.files:
        entered = [pair for pair in request.form.items(multi=True) if pair[0] != "csrf_token"]
    template = "core/_message.html" if is_partial() else "core/error.html"
    return make_response(
        render_template(template, title=title, message=message, entered=entered), status
    )
