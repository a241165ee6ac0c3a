"""What a phone carries: the cookie that it is known by, and the session behind CSRF tokens."""

import hashlib
import secrets
from datetime import timedelta

from flask import Flask, Request, Response, g, request, session
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect, generate_csrf
from werkzeug import Response as BaseResponse
from werkzeug.datastructures import ImmutableMultiDict
from werkzeug.utils import cached_property

from referee.settings import Settings
from referee.store.database import UnusableDatabase

_PHONE = "referee_phone"
# In front of each name. Plain http can never overwrite a cookie that https has set, so the two have
# names of their own. Phones may still hold one with no prefix, set by either.
_OVER_HTTPS, _OVER_HTTP = "__Host-", "uno_"
# The longest that browsers keep a cookie.
_LIFETIME = timedelta(days=400)


class WholeCookies(Request):
    """A browser keeps what it got of a cookie when the answer was cut off in the middle of it.

    Having lost its `Path=/`, the stump is sent ahead of the whole one. So here the last one counts.
    Each goes by the name that it would be set under now.
    """

    @cached_property
    def cookies(self) -> ImmutableMultiDict[str, str]:
        sent = dict(super().cookies.items(multi=True))
        own = _OVER_HTTPS if self.is_secure else _OVER_HTTP
        return ImmutableMultiDict(
            {
                own + name.removeprefix(prefix): value
                for prefix in ("", _OVER_HTTP, own)
                for name, value in sent.items()
                if name.startswith(f"{prefix}referee_")
            }
        )


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        return _named("referee_session")

    def get_cookie_secure(self, app: Flask) -> bool:
        # A Secure cookie would never come back from a plain http address on the local network.
        return request.is_secure


def install(app: Flask) -> None:
    app.secret_key = _secret_key(app.extensions["settings"])
    app.session_interface = _Sessions()
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=_LIFETIME,
        # The default hour would run out in mid-game.
        WTF_CSRF_TIME_LIMIT=None,
    )
    CSRFProtect(app)
    app.after_request(_send_phone_cookie)


def csrf_token() -> str:
    # A page that is kept for offline use must still hold a good token after the browser closes.
    if not session.permanent:
        session.permanent = True
    return str(generate_csrf())


def phone_hash() -> str:
    """How the database knows this phone; empty for one that has no cookie yet."""
    cookie = g.get("phone_cookie") or _sent_phone_cookie()
    return hashlib.sha256(cookie.encode()).hexdigest() if cookie else ""


def renew_phone_cookie() -> str:
    """Give the phone a cookie or renew the one it has, and return its hash."""
    g.phone_cookie = g.get("phone_cookie") or _sent_phone_cookie() or secrets.token_urlsafe(24)
    return phone_hash()


def keep(response: BaseResponse, name: str, value: str) -> None:
    response.set_cookie(
        _named(name),
        value,
        max_age=_LIFETIME,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure,
    )


def kept(name: str) -> str | None:
    return request.cookies.get(_named(name))


def _named(name: str) -> str:
    return (_OVER_HTTPS if request.is_secure else _OVER_HTTP) + name


def _sent_phone_cookie() -> str:
    """On a page such as Home a stump takes the whole cookie's place, so the session has a spare."""
    if (cookie := kept(_PHONE)) is None:
        return ""
    spare: str = session.get(_PHONE, "")
    return spare if spare.startswith(cookie) else cookie


def _send_phone_cookie(response: Response) -> Response:
    if cookie := g.get("phone_cookie"):
        keep(response, _PHONE, cookie)
        if session.get(_PHONE) != cookie:
            session[_PHONE] = cookie
    return response


def _secret_key(settings: Settings) -> str:
    if settings.secret_key:
        return settings.secret_key
    path = settings.data / "secret-key"
    try:
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_hex(32))
        return path.read_text()
    except OSError as error:
        raise UnusableDatabase(f"Cannot use {path}: {error.strerror}.") from error
