"""Work that spends its time outside Python, such as reading a photo.

Where requests are greenlets it needs a real thread, which the server lends. The work must take no
lock and leave the `Database` alone, as gevent's locks are not safe between real threads.
"""

from collections.abc import Callable
from typing import TypeVar

from flask import current_app

T = TypeVar("T")


def in_thread(work: Callable[[], T]) -> T:
    lent: Callable[[Callable[[], T]], T] | None = current_app.extensions.get("in_thread")
    return lent(work) if lent else work()
