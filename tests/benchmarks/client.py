"""A phone with as little cost of its own as can be, so that the figures are the server's."""

import gzip
import json
import re
import socket
import time
from dataclasses import dataclass
from urllib.parse import urlencode

PLAYERS = "Ana, Ben, Cy, Dee, Eve, Fay, Gus, Hal, Ivy, Jo"
TWELVE_CARDS = "0,1,2,3,4,5,7,7,9,skip,draw-two,wild"
_BROWSER = {
    "Host": "table.test",
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Mobile Safari/537.36",
    "Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_OUTBOX = {"Accept": "text/html", "HX-Request": "true"}


@dataclass
class Answer:
    head: str
    body: bytes

    def header(self, name):
        found = re.search(rf"\n{name}: (.*)\r", self.head)
        return found[1] if found else ""

    @property
    def text(self):
        packed = self.header("Content-Encoding")
        return (gzip.decompress(self.body) if packed else self.body).decode()

    def value(self, attribute):
        return re.search(rf'{attribute}[^>]*value="([^"]*)"', self.text)[1]


class Phone:
    """One kept-alive connection, with cookies. Any status but the expected one is an error."""

    def __init__(self, port, language="en"):
        self.port, self.language, self.cookies = port, language, {}
        self.table = self.token = None
        self._socket, self._used_at = None, 0

    def get(self, path, headers=None, expect=200):
        return self._exchange(self._request("GET", path, headers or {}), expect)

    def post(self, path, fields, headers=_OUTBOX, expect=204):
        body = urlencode({"csrf_token": self.token} | fields)
        sized = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": len(body)}
        return self._exchange(self._request("POST", path, headers | sized, body), expect)

    def start(self, players=PLAYERS):
        self.token = self.get("/new").value('name="csrf_token"')
        dealt = self.post("/new", {"players": players, "target": 10_000}, {}, 303)
        self.table = dealt.header("Location")

    def join(self, host):
        link = host.get(f"{host.table}/invite").value('id="link-player"')
        self.table = host.table
        admitted = self.get(link[link.index("/j/") :], expect=303)
        self.token = self.get(admitted.header("Location")).value('name="csrf_token"')

    def save(self, number, seats=10):
        """Send this round of a game that has had nothing but rounds, as the outbox does."""
        fields = {"winner": str(number % seats + 1), "taps": TWELVE_CARDS}
        # The deal is entry 1.
        sent = {
            "key": str(number),
            "base": f"1.1.{number}.0",
            "at": 0,
            "kind": "round",
            "fields": fields,
        }
        answer = self.post(
            f"{self.table}/submit", {"commands": json.dumps([sent]), "board": "y"}, _OUTBOX, 200
        )
        assert 'data-held=""' in answer.text
        return re.search(r'"stamp": "([^"]+)"', answer.text)[1]

    def stamps(self):
        """Open the table's stream, and give each stamp as it comes."""
        with self._connect() as stream, stream.makefile("rb") as lines:
            stream.sendall(self._request("GET", f"{self.table}/stream", {}))
            assert b" 200 " in lines.readline()
            yield from (line[5:].strip().decode() for line in lines if line.startswith(b"data:"))
        raise ConnectionError("the stream ended")

    def _connect(self):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection

    def _request(self, method, path, headers, body=""):
        own = {"Accept-Language": self.language, "Cookie": "; ".join(self.cookies.values())}
        lines = "".join(f"{name}: {text}\r\n" for name, text in (_BROWSER | own | headers).items())
        return f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode()

    def _exchange(self, request, expect):
        # The server closes a connection that has been idle for two minutes.
        if not self._socket or time.monotonic() - self._used_at > 100:
            self._socket = self._connect()
        self._used_at = time.monotonic()
        self._socket.sendall(request)
        received = b""
        while b"\r\n\r\n" not in received:
            received += self._receive()
        head, _, body = received.partition(b"\r\n\r\n")
        answer = Answer(head.decode() + "\r", body)
        length = int(answer.header("Content-Length") or 0)
        while len(answer.body) < length:
            answer.body += self._receive()
        assert answer.head[9:12] == str(expect), answer.head.partition("\r")[0]
        for pair, name in re.findall(r"\nSet-Cookie: (([\w-]+)=[^;]*)", answer.head):
            self.cookies[name] = pair
        return answer

    def _receive(self):
        if not (received := self._socket.recv(65536)):
            raise ConnectionError("the server hung up")
        return received
