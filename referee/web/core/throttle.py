"""Limits on how often one address may do something."""

import time
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

from flask import current_app, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from referee.web.core.gate import settings
from referee.web.core.language import _


@dataclass(frozen=True)
class Throttle:
    limit: RateLimitItem

    def check(self, message: str) -> None:
        window = _limiter().get_window_stats(self.limit, client_address())
        if not window.remaining:
            raise TooManyRequests(message, retry_after=int(window.reset_time - time.time()) + 1)

    def count(self) -> None:
        _limiter().hit(self.limit, client_address())


WRONG_CODES = Throttle(RateLimitItemPerMinute(10, 5, "codes"))
WRONG_PASSPHRASES = Throttle(RateLimitItemPerMinute(10, 5, "passphrases"))


def client_address() -> str:
    """The caller's address; for IPv6 its whole /64, as one household has all of that."""
    address = request.remote_addr or ""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((parsed, 64), strict=False))
    return address


def allow_new_table() -> None:
    """Count a new table against this address, or refuse it."""
    throttle = Throttle(RateLimitItemPerHour(settings().tables_per_hour))
    throttle.check(_("Too many new tables have come from this network. Try again within the hour."))
    throttle.count()


def _limiter() -> MovingWindowRateLimiter:
    if "tries" not in current_app.extensions:
        current_app.extensions["tries"] = MemoryStorage()
    return MovingWindowRateLimiter(current_app.extensions["tries"])
