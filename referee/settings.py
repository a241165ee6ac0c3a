"""How this copy is set up. Every setting has a default, and the environment can change it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries templates/ and static/ inside the package; a checkout keeps them beside it.
_INSTALLED = (_PACKAGE / "templates").is_dir()
RESOURCES = _PACKAGE if _INSTALLED else _PACKAGE.parent


def default_data_folder() -> Path:
    # Flask's instance folder would fall inside the environment, and be deleted with it.
    if _INSTALLED:
        return platformdirs.user_data_path("uno-referee", appauthor=False)
    return RESOURCES / "instance"


@dataclass(frozen=True)
class Settings:
    data: Path = field(default_factory=default_data_folder)
    # Whether the app runs inside one phone's browser. See web/core/edition.py.
    pocket: bool = False
    # The address that other phones use, for links and QR codes.
    url: str = ""
    # Whether other devices can connect at all.
    on_network: bool = False
    # How many reverse proxies stand in front. Their headers are ignored while this is 0.
    proxies: int = 0
    secret_key: str = field(default_factory=lambda: os.environ.get("REFEREE_SECRET_KEY", ""))
    tables_per_hour: int = 300
    streams_per_address: int = 200
    # If there is one, a phone must give it before it makes or imports a table.
    passphrase: str = field(
        default_factory=lambda: os.environ.get("REFEREE_PASSPHRASE", ""), repr=False
    )
