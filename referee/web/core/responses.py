"""What every response gets: security headers, caching rules and compression."""

import gzip
import re
from functools import partial

from flask import Flask, Response, request

from referee.web.core.edition import edition
from referee.web.core.threads import in_thread

_POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'"
_HEADERS = [
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    # Only the origin is ever sent on. "no-referrer" would fail the CSRF check over https.
    ("Referrer-Policy", "strict-origin"),
    ("Permissions-Policy", "camera=(), microphone=(), geolocation=()"),
    ("X-Robots-Tag", "noindex"),
]
_COMPRESSED = re.compile("text/(html|csv|css|javascript)|application/json")
_WORTH_COMPRESSING = 1000
# Compressing more than this would hold up other requests.
_LONG_WORK = 256 * 1024


def install(app: Flask) -> None:
    app.after_request(_finish)


def _finish(response: Response) -> Response:
    headers = response.headers
    if rule := request.url_rule:
        request.environ["referee.route"] = f"{request.method} {rule.rule}"
    ancestors, framing = ("self", "SAMEORIGIN") if edition().is_framed else ("none", "DENY")
    headers["Content-Security-Policy"] = f"{_POLICY}; frame-ancestors '{ancestors}'"
    headers["X-Frame-Options"] = framing
    headers.extend(_HEADERS)
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=31536000"
    # Not no-store: Back must return the form that was sent, so that a change corrects it.
    headers.setdefault("Cache-Control", "private, no-cache")
    if request.endpoint != "static":
        response.vary.update(("Accept", "Accept-Language", "HX-Request"))
    if _COMPRESSED.fullmatch(response.mimetype or "") and response.status_code != 206:
        response.vary.add("Accept-Encoding")
        response.direct_passthrough = False
        body = response.get_data()
        if len(body) >= _WORTH_COMPRESSING and request.accept_encodings["gzip"]:
            compress = partial(gzip.compress, body, compresslevel=6, mtime=0)
            response.set_data(in_thread(compress) if len(body) > _LONG_WORK else compress())
            response.content_encoding = "gzip"
    return response
