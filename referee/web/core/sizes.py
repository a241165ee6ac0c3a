"""What a request may hold. Each limit is checked before any other work."""

import unicodedata
from collections.abc import Collection
from io import BytesIO
from itertools import chain, groupby
from threading import BoundedSemaphore
from typing import IO, Any

from flask import Flask, Request, abort, current_app, g, request
from werkzeug.exceptions import TooManyRequests

from referee.rules.refusal import Refusal
from referee.web.core.language import _

MAX_REQUEST_BYTES = 64 * 1024
# Uploads over this size take turns, which bounds the memory that they can use.
LARGE_BYTES = 2_000_000
_LARGE_AT_ONCE = 2
# What a browser sends around a file.
_WRAPPING_BYTES = 16 * 1024
# Unicode's own bound for real text. Normalizing a longer run takes quadratic time.
_MAX_ACCENTS = 30


class UploadsInMemory(Request):
    """Werkzeug would use a temporary file: a photo must not reach the disk, which may be full."""

    def _get_file_stream(self, *about: Any, **more: Any) -> IO[bytes]:
        return BytesIO()


def install(app: Flask) -> None:
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.extensions["large uploads"] = BoundedSemaphore(_LARGE_AT_ONCE)
    app.before_request(_check)
    app.teardown_request(_end_turns)


def allow_upload(most: int, long_fields: Collection[str] = ()) -> None:
    """For a `url_value_preprocessor`, as every later hook reads the form.

    `long_fields` hold a file's worth of text, which whoever reads them must bound.
    """
    if long_fields:
        g.long_fields, request.max_form_memory_size = long_fields, most + _WRAPPING_BYTES
    if long_fields or request.mimetype == "multipart/form-data":
        request.max_content_length = most + _WRAPPING_BYTES
        if LARGE_BYTES < (request.content_length or 0) <= request.max_content_length:
            # Refused, it must not be read by the page that says so.
            request.max_content_length = 0
            take_large_turn()
            request.max_content_length = most + _WRAPPING_BYTES


def take_large_turn() -> None:
    """For a large upload, or one that unpacks to a large size."""
    if (turns := current_app.extensions["large uploads"]) not in g.get("turns", ()):
        take_turn(turns)


def take_turn(turns: BoundedSemaphore) -> None:
    """Hold one until the request ends, or refuse it."""
    if not turns.acquire(blocking=False):
        message = _("The server is busy with other files. Try again in a moment.")
        raise TooManyRequests(message, retry_after=2)
    g.setdefault("turns", []).append(turns)


def is_readable() -> bool:
    return (request.content_length or 0) <= (request.max_content_length or 0)


def _check() -> None:
    # Werkzeug would cut such a body at the size limit and read what is left as a whole form.
    if "HTTP_TRANSFER_ENCODING" in request.environ:
        abort(411)
    fields = (texts for name, texts in request.form.lists() if name not in g.get("long_fields", ()))
    texts = list(chain(*request.args.listvalues(), *fields))
    if sum(map(len, texts)) > MAX_REQUEST_BYTES:
        abort(413)
    for text in texts:
        runs = () if text.isascii() else groupby(text, _is_accent)
        if any(is_accent and len(list(run)) > _MAX_ACCENTS for is_accent, run in runs):
            raise Refusal("too-many-accents", most=_MAX_ACCENTS)


def _is_accent(letter: str) -> bool:
    return bool(unicodedata.combining(unicodedata.normalize("NFKD", letter)[0]))


def _end_turns(error: BaseException | None) -> None:
    for turns in g.pop("turns", []):
        turns.release()
