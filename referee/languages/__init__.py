"""One folder for each language: its words, its ways of asking and its rulebook texts."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

# The language that the others are translated from, and that fills their gaps.
SOURCE = "en"


@cache
def folders() -> Mapping[str, Traversable]:
    """By language code. Only a folder with a words.toml is a language."""
    paths = sorted(files(__name__).iterdir(), key=lambda path: path.name)
    return {
        path.name: path for path in paths if path.name.isalpha() and (path / "words.toml").is_file()
    }


def data_files(folder: Traversable, suffix: str) -> dict[str, Traversable]:
    """By name, less what systems and editors leave about: .DS_Store, ._en.toml, "en copy.toml"."""
    paths = sorted(folder.iterdir(), key=lambda path: path.name) if folder.is_dir() else []
    named = {path.name.removesuffix(suffix): path for path in paths if path.name.endswith(suffix)}
    return {name: path for name, path in named.items() if name.replace("-", "").isalnum()}


@cache
def read_table(code: str, name: str) -> Mapping[str, Any]:
    """A TOML file in a language's folder; empty if there is none."""
    if code not in folders() or not (path := folders()[code] / name).is_file():
        return {}
    return tomllib.loads(path.read_text("utf-8"))


def names_of(code: str, table: str, thing_id: str) -> Mapping[str, Any]:
    """The `name`, `words` and other texts that a language gives one of the "cards" or "decks"."""
    found: Mapping[str, Any] = read_table(code, "names.toml").get(table, {}).get(thing_id, {})
    return found
