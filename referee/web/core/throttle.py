"""Limits on how often one address may do something."""

import time
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import TYPE_CHECKING

from flask import current_app, request
from werkzeug.exceptions import TooManyRequests

from referee.web.core.edition import edition
from referee.web.core.gate import settings
from referee.web.core.language import _

if TYPE_CHECKING:
    from limits import RateLimitItem
    from limits.strategies import MovingWindowRateLimiter


@dataclass(frozen=True)
class Throttle:
    name: str
    tries: int
    minutes: int

    def check(self, message: str) -> None:
        if not edition().is_throttled:
            return
        limiter, limit = self._limiting()
        window = limiter.get_window_stats(limit, client_address())
        if not window.remaining:
            raise TooManyRequests(message, retry_after=int(window.reset_time - time.time()) + 1)

    def count(self) -> None:
        if edition().is_throttled:
            limiter, limit = self._limiting()
            limiter.hit(limit, client_address())

    def _limiting(self) -> tuple["MovingWindowRateLimiter", "RateLimitItem"]:
        # Imported here, as it starts a thread, and the pocket edition goes without it.
        from limits import RateLimitItemPerMinute, storage, strategies

        if "tries" not in current_app.extensions:
            current_app.extensions["tries"] = storage.MemoryStorage()
        limiter = strategies.MovingWindowRateLimiter(current_app.extensions["tries"])
        return limiter, RateLimitItemPerMinute(self.tries, self.minutes, self.name)


WRONG_CODES = Throttle("codes", tries=10, minutes=5)
WRONG_PASSPHRASES = Throttle("passphrases", tries=10, minutes=5)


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
    throttle = Throttle("tables", tries=settings().tables_per_hour, minutes=60)
    throttle.check(_("Too many new tables have come from this network. Try again within the hour."))
    throttle.count()
