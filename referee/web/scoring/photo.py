"""Reading a hand from a photo, which is held in memory only for as long as that takes."""

from dataclasses import asdict
from functools import partial
from threading import BoundedSemaphore, Lock
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from referee import photo
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.web.core.cookies import phone_hash
from referee.web.core.gate import TABLE, store, visit
from referee.web.core.refusals import explain
from referee.web.core.sizes import LARGE_BYTES, allow_upload, take_turn
from referee.web.core.threads import in_thread

blueprint = Blueprint("photo", __name__)

# One is read while the others wait, so a phone hears within a few seconds.
MOST_IN_QUEUE = 4
_queue = BoundedSemaphore(MOST_IN_QUEUE)
# Taken by the request, never by the thread that it borrows.
_reading = Lock()


@blueprint.post(f"{TABLE}/score/photo")
def read() -> ResponseReturnValue:
    if not photo.available():
        raise Refusal("photo-unavailable")
    if not visit().game.agreement.box.photo:
        raise Refusal("photo-deck")
    if not (sent := request.files.get("photo")):
        raise Refusal("photo-not-a-picture")
    take_turn(_queue)
    try:
        with _reading:
            reading = in_thread(partial(photo.read_photo, sent.read()))
    except photo.UnreadablePhoto as error:
        if error.reason == "too-many-bytes":
            raise RequestEntityTooLarge from None
        raise _unreadable(error.reason) from None
    return asdict(reading)


@blueprint.url_value_preprocessor
def _allow_a_big_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    member = store().phones.place(phone_hash(), (values or {})["table"])
    # The pad shrinks its photos. Only a phone that may score gets to send a larger one.
    allow_upload(
        photo.MAX_BYTES if member and member.phone.role.covers(Role.PLAYER) else LARGE_BYTES
    )


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_big(error: RequestEntityTooLarge) -> ResponseReturnValue:
    refusal = _unreadable("too-many-bytes")
    return {"error": explain(refusal), "code": refusal.code}, 413


def _unreadable(reason: str) -> Refusal:
    megabytes, megapixels = photo.MAX_BYTES // 10**6, photo.MAX_PIXELS // 10**6
    webp = photo.MAX_WEBP_PIXELS // 10**6
    return Refusal(f"photo-{reason}", megabytes=megabytes, megapixels=megapixels, webp=webp)
