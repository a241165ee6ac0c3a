"""The built site on a static host that can be stopped, and whose downloads can be cut off."""

import fcntl
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from deploy.pocket import build
from deploy.pocket.runtime import CACHE

# Not the root, and in need of escaping.
FOLDER, PATH = "игры/uno 1", "/%D0%B8%D0%B3%D1%80%D1%8B/uno%201"


@cache
def site_files():
    CACHE.mkdir(exist_ok=True)
    # Test processes share the builder's cache.
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return build.site_files()


class StaticHost:
    def __init__(self, root, files=None):
        self.root, self.port, self.asked = Path(root), 0, []
        # The names of the files of which only half is sent.
        self.cuts = set()
        self.bytes_sent, self._server = 0, None
        self.publish(files or site_files())
        self.start()

    @property
    def url(self):
        """Browsers take loopback to be as safe as https."""
        return f"http://127.0.0.1:{self.port}{PATH}/"

    def publish(self, files):
        self.names = {f"{build.digest(content)}.bin": name for name, content in files.items()}
        build.write_site(files, self.root / FOLDER)

    def start(self):
        handler = partial(_Handler, self, directory=self.root)
        self._server = _Server(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *about):
        """Browsers are killed here on purpose."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *rest, **options):
        self.host = host
        super().__init__(*rest, **options)

    def send_head(self):
        # Its times are in whole seconds, so a version published at once would seem unchanged.
        del self.headers["If-Modified-Since"]
        return super().send_head()

    def copyfile(self, source, target):
        name, content = self.host.names.get(Path(self.path).name), source.read()
        self.host.asked.append(name or self.path)
        self.host.bytes_sent += len(content)
        target.write(content[: len(content) // 2] if name in self.host.cuts else content)

    def log_message(self, *about):
        pass
