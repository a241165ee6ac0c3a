"""Reaching a real server over its socket, as a driver's phone or byte by byte."""

import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from flask import Flask
from werkzeug import Request, Response

from tests.driver import Phone


def connect(port, patience=20):
    return HTTPConnection("127.0.0.1", port, timeout=patience)


def phone_at(server, language="en", patience=20):
    """A driver's phone whose every request goes to this server."""

    @Request.application
    def forward(request):
        with closing(connect(server.port, patience)) as connection:
            target = request.environ["REQUEST_URI"]
            if request.query_string and "?" not in target:
                target += "?" + request.query_string.decode()
            connection.request(request.method, target, request.get_data(), dict(request.headers))
            answer = connection.getresponse()
            return Response(answer.read(), answer.status, answer.getheaders())

    relay = Flask(__name__)
    relay.wsgi_app = forward
    return Phone(relay, language)


def cookies_of(phone):
    """The Cookie header that this phone sends."""
    names = ("uno_referee_phone", "uno_referee_session")
    return "; ".join(f"{c.key}={c.value}" for c in map(phone.client.get_cookie, names) if c)


def round_form(phone, **changes):
    """The fields of the pad, as they stand now."""
    pad = phone.pad()
    return pad.fields(pad.html.select_one("#round")) | changes


@contextmanager
def stream(server, phone):
    """The answer to a live screen. Each event is a line and an empty line."""
    with closing(connect(server.port)) as connection:
        connection.request("GET", f"{phone.table}/stream", headers={"Cookie": cookies_of(phone)})
        with connection.getresponse() as answer:
            yield answer


def open_socket(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


def status_of(sent):
    """The status that comes back on a socket."""
    with sent.makefile("rb") as answer:
        return int(answer.readline().split()[1])


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
