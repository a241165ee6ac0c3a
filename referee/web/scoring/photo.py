"""Reading a hand from a photo, which is held in memory only for as long as that takes."""

from dataclasses import asdict
from functools import partial
from io import BytesIO
from threading import BoundedSemaphore
from typing import IO, Any

from flask import Blueprint, Request, g, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from referee import photo
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.web.core.cookies import phone_hash
from referee.web.core.gate import TABLE, store, visit
from referee.web.core.language import _
from referee.web.core.refusals import explain
from referee.web.core.threads import in_thread

blueprint = Blueprint("photo", __name__)

# One is read while the others wait, so a phone hears within a few seconds.
MOST_IN_QUEUE = 4
# The pad sends less than this. Of larger files, one at a time is let into memory.
_SHRUNK_BYTES = 2_000_000
_WRAPPING_BYTES = 4096

_queue = BoundedSemaphore(MOST_IN_QUEUE)
_large = BoundedSemaphore(1)


class PhotoInMemory(Request):
    """Werkzeug would write a large upload to a temporary file. This is its hook for that."""

    def _get_file_stream(self, *about: Any, **more: Any) -> IO[bytes]:
        if self.blueprint == "scoring.photo":
            return BytesIO()
        return super()._get_file_stream(*about, **more)


@blueprint.post(f"{TABLE}/score/photo")
def read() -> ResponseReturnValue:
    if not photo.available():
        raise Refusal("photo-unavailable")
    if not visit().game.agreement.box.photo:
        raise Refusal("photo-deck")
    if not (sent := request.files.get("photo")):
        raise Refusal("photo-not-a-picture")
    _take_turn(_queue)
    try:
        reading = in_thread(partial(photo.read_photo, sent.read()))
    except photo.UnreadablePhoto as error:
        raise _unreadable(error.reason) from None
    return asdict(reading)


@blueprint.url_value_preprocessor
def _allow_a_big_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """This kind of hook runs before the CSRF check and the gate, which both read the form."""
    member = store().phones.place(phone_hash(), (values or {})["table"])
    request.max_content_length = _SHRUNK_BYTES
    size = request.content_length or 0
    if size > _SHRUNK_BYTES and member and member.phone.role.covers(Role.PLAYER):
        request.max_content_length = photo.MAX_BYTES + _WRAPPING_BYTES
        if size <= request.max_content_length:
            _take_turn(_large)


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_big(error: RequestEntityTooLarge) -> ResponseReturnValue:
    refusal = _unreadable("too-many-bytes")
    return {"error": explain(refusal), "code": refusal.code}, 413


def _unreadable(reason: str) -> Refusal:
    megabytes, megapixels = photo.MAX_BYTES // 10**6, photo.MAX_PIXELS // 10**6
    webp = photo.MAX_WEBP_PIXELS // 10**6
    return Refusal(f"photo-{reason}", megabytes=megabytes, megapixels=megapixels, webp=webp)


def _take_turn(queue: BoundedSemaphore) -> None:
    if not queue.acquire(blocking=False):
        message = _("The server is reading other photos. Try again in a moment.")
        raise TooManyRequests(message, retry_after=2)
    g.setdefault("photo_turns", []).append(queue)


@blueprint.teardown_request
def _end_turns(error: BaseException | None) -> None:
    for queue in g.pop("photo_turns", []):
        queue.release()
