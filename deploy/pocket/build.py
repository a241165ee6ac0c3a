"""Writes the pocket edition, a folder of static files: `make pocket`."""

import gzip
import json
import os
import tempfile
from pathlib import Path

from flask import render_template, render_template_string

from deploy.pocket.runtime import CACHE, HERE, ROOT, Runtime, digest, remove
from referee.rules.agreement import agree
from referee.settings import Settings
from referee.web.app import create_app
from referee.web.core import assets
from referee.web.core.language import LANGUAGES
from referee.web.home.offline import manifest_of

Files = dict[str, bytes]

_SERVER_ONLY = ("referee/cli/", "referee/photo/models/", "referee/web/core/server.py")
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
# What only the service worker reads, and so need not be on the site a second time, unpacked.
_PACKED_ONLY = (".pack", ".wasm", ".zip", ".mjs", "-lock.json")


def site_files() -> Files:
    """All that a phone keeps, by its address within the site."""
    runtime, static = Runtime(), _read(ROOT / "static")
    app = _compiled_app(runtime)
    # Apart, as they are large and seldom change.
    weights = {name: app.pop(name) for name in list(app) if name.endswith(".gz")}
    works = [*runtime.licenses(), ("htmx", static["vendor/htmx-LICENSE"].decode())]
    files = {
        **runtime.files(),
        **_under("pocket", _read(HERE / "browser")),
        **_under(assets.ADDRESS.lstrip("/"), static),
        "libraries.pack": pack(_under("/libraries", _read(runtime.libraries))),
        "app.pack": pack(_under("/app", app)),
        "weights.pack": pack(_under("/app", weights)),
        "licenses.txt": "".join(f"==== {work} ====\n\n{text}\n\n" for work, text in works).encode(),
    }
    return files | _shell(round(sum(len(_part(content)) for content in files.values()) / 1e6))


def write_site(files: Files, target: Path) -> None:
    listed = {
        name: {
            "hash": digest(content),
            "size": len(_part(content)),
            "type": _TYPES.get(Path(name).suffix, "application/octet-stream"),
        }
        for name, content in sorted(files.items())
    }
    worker = f"const FILES = {json.dumps(listed)};\n".encode()
    worker += (HERE / "service-worker.js").read_bytes()
    remove([target])
    _write(target, {f"parts/{digest(content)}.bin": _part(content) for content in files.values()})
    _write(target, {name: files[name] for name in files if not name.endswith(_PACKED_ONLY)})
    _write(
        target, {"service-worker.js": f'const VERSION = "{digest(worker)}";\n'.encode() + worker}
    )


def pack(files: Files) -> bytes:
    """For browser/python.js, which unpacks this many times faster than Python does a zip file."""
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _compiled_app(runtime: Runtime) -> Files:
    """Laid out as in a wheel."""
    package = _under("referee", _read(ROOT / "referee"))
    source = {
        **{
            n: c
            for n, c in package.items()
            if not (n.startswith(_SERVER_ONLY) or n.endswith(".po"))
        },
        **_under("referee/templates", _read(ROOT / "templates")),
        **_under("referee/static", _read(ROOT / "static")),
        "bridge.py": (HERE / "inside" / "bridge.py").read_bytes(),
    }
    code = {name: source.pop(name) for name in list(source) if name.endswith((".py", ".html"))}
    folder = CACHE / f"app-{digest(pack(code))}"
    if not folder.exists():
        remove(CACHE.glob("app-*"))
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            app = Path(scratch, "app")
            _write(app, source | code)
            runtime.run(
                "compiling.modules('/app'); compiling.templates('/app/compiled-templates')", app=app
            )
            remove(app / name for name in source)
            app.rename(folder)
    return _read(folder) | source


def _shell(megabytes: int) -> Files:
    screens, no_scripts = {}, []
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data=Path(folder), pocket=True))
        app.extensions["store"].database.close()
    for code in LANGUAGES:
        with app.test_request_context(query_string={"lang": code}):
            screens[code] = render_template(
                "home/_pocket.html", agreement=agree(), megabytes=megabytes
            )
            no_scripts.append(render_template("home/_no_scripts.html"))
    with app.test_request_context():
        template = (HERE / "index.html").read_text("utf-8")
        page = render_template_string(template, languages=screens, no_scripts=no_scripts)
        return {"index.html": page.encode(), "manifest.webmanifest": manifest_of(".").encode()}


def _part(content: bytes) -> bytes:
    """Compressed here, as not every host would do it."""
    path = CACHE / "compressed-parts" / digest(content)
    if not path.exists():
        unfinished = path.with_suffix(f".{os.getpid()}")
        _write(path.parent, {unfinished.name: gzip.compress(content, mtime=0)})
        unfinished.replace(path)
    return path.read_bytes()


def _read(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("[!.]*")) if "__pycache__" not in path.parts)
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in paths if p.is_file()}


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


if __name__ == "__main__":
    site = ROOT / "dist" / "pocket"
    write_site(site_files(), site)
    size = sum(path.stat().st_size for path in site.glob("parts/*"))
    print(f"Wrote {site}. A phone downloads {size / 1e6:.1f} MB of it.")
