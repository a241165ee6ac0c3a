"""The gevent server, which can hold thousands of event streams open."""

import contextlib
import gc
import signal
import socket
import sys
from collections.abc import Callable
from http.client import HTTPException
from typing import Any, TypeVar

import gevent
from flask import Flask, abort, request
from gevent.event import Event
from gevent.pool import Pool
from gevent.pywsgi import MAX_REQUEST_LINE, SecureEnviron, WSGIHandler, WSGIServer

T = TypeVar("T")
# Longer than the gap between a stream's heartbeats; it frees sockets of phones that vanished.
_IDLE_SECONDS = 120
_GRACE_SECONDS = 0.5
# A socket's timeout covers one whole write, so a big answer goes out in pieces of this size.
_PIECE_BYTES = 64 * 1024
# The longest address that a browser sends.
_LONGEST_LINE = 2 * 1024 * 1024
_TOO_LONG = "referee.address_too_long"


class _Handler(WSGIHandler):  # type: ignore[misc]
    line_was_too_long = False

    def handle(self) -> None:
        # gevent would log a connection that breaks, with the phone's address.
        with contextlib.suppress(OSError):
            # Without this, each request on a kept-alive connection stalls for 40 ms.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Left alone, the buffer grows to megabytes, and a slow download seems to stand still.
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * _PIECE_BYTES)
            self.socket.settimeout(_IDLE_SECONDS)
            super().handle()

    def read_requestline(self) -> str:
        """gevent answers too long a line with an empty page, so the app gets one in its place."""
        line: str = super().read_requestline()
        self.line_was_too_long = len(line) >= MAX_REQUEST_LINE and (
            line.endswith("\n") or self.rfile.readline(_LONGEST_LINE).endswith(b"\n")
        )
        return "GET / HTTP/1.0\r\n" if self.line_was_too_long else line

    def read_request(self, raw_requestline: str) -> bool:
        try:
            return bool(super().read_request(raw_requestline))
        except (HTTPException, IndexError, OSError) as error:
            # gevent prints a traceback for any other kind, though the fault is the sender's.
            raise ValueError("malformed request") from error

    def get_environ(self) -> dict[str, Any]:
        environ: dict[str, Any] = super().get_environ()
        environ[_TOO_LONG] = self.line_was_too_long
        return environ

    def run_application(self) -> None:
        try:
            super().run_application()
        except OSError:
            # The phone has gone, or has stopped reading.
            self.close_connection = True

    def write(self, data: bytes) -> None:
        # An empty write still sends the headers.
        for start in range(0, len(data) or 1, _PIECE_BYTES):
            super().write(data[start : start + _PIECE_BYTES])

    def log_request(self) -> None:
        """Log the route's pattern, as a path or query may hold a token or a secret hand."""
        if self.server.logs_requests:
            # Popped, or a malformed request that follows on this connection would inherit it.
            route = (self.environ or {}).pop("referee.route", "- -")
            status = self.status if self.status in ("400", "414") else abs(self.code or 0)
            took = (self.time_finish - self.time_start) * 1000
            # The log may be on the disk that has filled up.
            with contextlib.suppress(OSError):
                print(f"{route} {status} {took:.1f} ms", file=sys.stderr)


class _Server(WSGIServer):  # type: ignore[misc]
    handler_class = _Handler
    # What gevent prints of a request that fails outside Flask: with this class, nothing.
    secure_environ_class = SecureEnviron


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family, backlog=1024)


def run(
    app: Flask,
    listener: socket.socket,
    on_start: Callable[[], None],
    on_stop: Callable[[], None] = lambda: None,
    log: bool = False,
) -> None:
    """Serve until Ctrl-C or SIGTERM. After `on_stop`, open requests get a moment to finish."""
    _allow_many_sockets()
    app.extensions["in_thread"] = in_real_thread
    app.before_request(_refuse_too_long_an_address)
    # Naming the server saves gevent a reverse DNS lookup, which can take seconds.
    environ = {"SERVER_NAME": listener.getsockname()[0], "wsgi.errors": sys.stderr}
    # gevent's own error log only quotes malformed requests. Flask logs to `wsgi.errors`.
    server = _Server(listener, app, spawn=Pool(), error_log=None, environ=environ)
    server.logs_requests = log
    stopping = Event()
    loop = gevent.get_hub().loop
    # Closing the terminal stops it cleanly too, unless it was started with nohup.
    hang_up = getattr(signal, "SIGHUP", signal.SIGTERM)
    hears = signal.getsignal(hang_up) is not signal.SIG_IGN
    for number in (signal.SIGINT, signal.SIGTERM, *[hang_up] * hears):
        signal.signal(number, lambda *_: loop.run_callback_threadsafe(stopping.set))
    # What is loaded by now stays for good, so the collector need not pause to look it over.
    gc.freeze()
    server.start()
    on_start()
    sys.stdout.flush()
    # Windows delivers Ctrl-C only when the loop wakes.
    while not stopping.wait(0.25):
        pass
    on_stop()
    server.stop(timeout=_GRACE_SECONDS)


def in_real_thread(work: Callable[[], T]) -> T:
    def attempt() -> T | Exception:
        # gevent would print whatever its thread raises, even a plain refusal.
        try:
            return work()
        except Exception as error:
            return error

    outcome: T | Exception = gevent.get_hub().threadpool.apply(attempt)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _refuse_too_long_an_address() -> None:
    if request.environ.get(_TOO_LONG):
        abort(414)


def _allow_many_sockets() -> None:
    """Every live screen holds a socket, and the usual allowance is only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(10_240, hard)), hard))
