"""The app inside the browser: requests in, answers out, and its data as pieces to store.

The other half is browser/python.js. Nothing here needs a browser, so it is tested without one.
"""

import gc
import json
from collections.abc import Callable, Iterable, Iterator
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, request
from jinja2 import FileSystemBytecodeCache
from werkzeug.test import EnvironBuilder, run_wsgi_app

from referee.rulebook.asking import replies
from referee.rulebook.entries import all_entries
from referee.rulebook.wording import wording
from referee.settings import Settings
from referee.store.database import CannotWrite, UnusableDatabase
from referee.store.store import Store
from referee.web.app import create_app
from referee.web.core.changes import Changes

# Stored names are "<file>/<number>". A round changes a few pieces, however many games there are.
PIECE_BYTES = 32 * 1024
_COOKIES = "cookies.json"
_REFUSAL = "referee.refusal"

Pairs = list[tuple[str, str]]
Reply = tuple[int, Pairs, bytes]


class Pocket:
    def __init__(self, site: str, folder: Path, compiled_templates: Path) -> None:
        # Cookies never leave this class, so there is nobody to keep a key from.
        self._settings = Settings(data=folder, pocket=True, url=f"{site}#", secret_key="pocket")
        self._site, self._folder, self._compiled = site, folder, compiled_templates
        self._app: Flask | None = None
        self._cookies: dict[str, str] = {}
        # As the browser has them, as they were before the last request, and as they are.
        self._stored: dict[str, bytes] = {}
        self._before: dict[str, bytes] = {}
        self._now: dict[str, bytes] = {}
        self._asks_in: set[str] = set()

    @property
    def app(self) -> Flask:
        assert self._app
        return self._app

    def open(self, pieces: Iterable[tuple[str, bytes]]) -> str:
        """Start from what the browser has stored. Gives the reason if that cannot be used."""
        self._stored = {name: bytes(piece) for name, piece in pieces}
        try:
            self._open(self._stored)
        except UnusableDatabase as error:
            return str(error)
        return ""

    def answer(
        self, method: str, url: str, headers: Pairs, body: bytes, refusal: str = ""
    ) -> tuple[Reply, bool, tuple[str, str] | None]:
        """The reply, whether it says that something was saved, and a changed table with its stamp.

        With a `refusal`, the app answers as it does when its disk fails for that cause.
        """
        self._before, written, cookies = self._now, self._rows_written(), dict(self._cookies)
        reply = self._ask_app(method, url, headers, bytes(body), refusal)
        has_written = self._rows_written() != written
        if has_written or self._cookies != cookies:
            self._now = self._read_folder()
        is_save = has_written and method == "POST"
        return reply, is_save, self._news(url) if is_save else None

    def unsaved(self) -> list[tuple[str, bytes]]:
        """The pieces to store. One that is to go is empty."""
        pieces = ((name, self._now.get(name, b"")) for name in self._now | self._stored)
        return [(name, piece) for name, piece in pieces if piece != self._stored.get(name)]

    def mark_saved(self) -> None:
        self._stored = self._now

    def take_back(self) -> None:
        """Undo the last request, whose change the browser would not store."""
        self._open(self._before)

    def load_rulebook(self, language: str) -> None:
        all_entries()
        wording(language)

    def load_ask(self, language: str) -> None:
        if language not in self._asks_in:
            self._asks_in.add(language)
            replies.load(language)
            gc.freeze()

    def _open(self, pieces: dict[str, bytes]) -> None:
        if self._app:
            self._app.extensions["store"].database.close()
        self._write_folder(pieces)
        jar = self._folder / _COOKIES
        self._cookies = json.loads(jar.read_bytes()) if jar.exists() else {}
        if self._app:
            self._app.extensions.update(store=Store(self._folder), changes=Changes())
        else:
            self._app = self._new_app()
        # Opening may have migrated it.
        self._now = self._read_folder()

    def _new_app(self) -> Flask:
        app = create_app(self._settings)
        app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(self._compiled))
        # A service worker is not shown the Referer header.
        app.config["WTF_CSRF_SSL_STRICT"] = False

        @app.before_request
        def refuse_to_save() -> None:
            if cause := request.environ[_REFUSAL]:
                raise CannotWrite(cause)

        return app

    def _ask_app(self, method: str, url: str, headers: Pairs, body: bytes, refusal: str) -> Reply:
        address, site = urlsplit(url), urlsplit(self._site)
        sent = {name.lower(): value for name, value in headers}
        # Compressing would only cost time.
        sent.pop("accept-encoding", None)
        sent["cookie"] = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        content_type = sent.pop("content-type", "")
        environ = EnvironBuilder(
            path="/" + address.path.removeprefix(site.path),
            base_url=self._site,
            query_string=address.query,
            method=method,
            headers=list(sent.items()),
            data=body,
            environ_overrides={
                # The builder would make up a new boundary for an upload.
                "CONTENT_TYPE": content_type,
                # Left escaped, as `url_for` puts it in front of addresses just as it is.
                "SCRIPT_NAME": site.path.rstrip("/"),
                _REFUSAL: refusal,
            },
        ).get_environ()
        content, status, answered = run_wsgi_app(self.app, environ, buffered=True)
        # A service worker cannot set cookies, and the host would be sent them.
        for line in answered.getlist("Set-Cookie"):
            for name, cookie in SimpleCookie(line).items():
                self._cookies[name] = cookie.coded_value
        answered.remove("Set-Cookie")
        return int(status[:3]), list(answered), b"".join(content)

    def _news(self, url: str) -> tuple[str, str] | None:
        site = urlsplit(self._site).path
        match urlsplit(url).path.removeprefix(site).split("/"):
            case ["t", table, *_]:
                return f"{site}t/{table}", self.app.extensions["changes"].stamp(table)
        return None

    def _rows_written(self) -> int:
        return int(self.app.extensions["store"].database.db.conn.total_changes)

    def _write_folder(self, pieces: dict[str, bytes]) -> None:
        self._folder.mkdir(exist_ok=True)
        for path in list(self._folder.iterdir()):
            path.unlink()
        files: dict[str, list[bytes]] = {}
        for name in sorted(pieces):
            files.setdefault(name.partition("/")[0], []).append(pieces[name])
        for name, parts in files.items():
            (self._folder / name).write_bytes(b"".join(parts))

    def _read_folder(self) -> dict[str, bytes]:
        # This leaves everything in the database's own file. A failure must not pass unseen.
        self.app.extensions["store"].database.rows("pragma wal_checkpoint(truncate)")
        (self._folder / _COOKIES).write_text(json.dumps(self._cookies))
        paths = (path for path in self._folder.iterdir() if path.name[-4:] not in ("-wal", "-shm"))
        return dict(piece for path in paths for piece in pieces_of(path.name, path.read_bytes()))


def pieces_of(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    for number, start in enumerate(range(0, len(content), PIECE_BYTES)):
        yield f"{name}/{number:06}", content[start : start + PIECE_BYTES]


def serve(site: str) -> Callable[[tuple[str, list[Any]]], Any]:
    """One function for the script to call, with a method's name and its arguments."""
    pocket = Pocket(site, Path("/data"), Path("/app/compiled-templates"))
    # What is loaded by now stays for good, so the collector need not pause to look it over.
    gc.freeze()
    return lambda call: getattr(pocket, call[0])(*call[1])
