"""Static files, under an address that changes whenever any of them does.

The version is a folder in that address, so a module's own imports carry it too.
"""

import hashlib
import mimetypes
from datetime import timedelta

from flask import Flask

from referee.settings import RESOURCES
from referee.web.core.addresses import on_site

STATIC = RESOURCES / "static"
_FILES = {
    path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("[!.]*") if path.is_file()
}
VERSION = hashlib.sha256(b"".join(_FILES[name].read_bytes() for name in sorted(_FILES))).hexdigest()
ADDRESS = f"/static/v{VERSION[:8]}"
_LOADED_WHEN_NEEDED = ("/photo.js", "/legacy.js", "/carried.js", "/stranded.js", "/device.js")


def asset(name: str) -> str:
    return on_site(f"{ADDRESS}/{name}")


def assets_in(folder: str) -> list[str]:
    return [asset(name) for name in sorted(_FILES) if name.startswith(f"{folder}/")]


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = timedelta(days=365)
    # Windows takes types from its registry, where scripts are often registered as plain text.
    mimetypes.add_type("text/javascript", ".js")


def is_always_needed(address: str) -> bool:
    return not address.endswith(_LOADED_WHEN_NEEDED)
