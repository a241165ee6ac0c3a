"""Run by the builder inside Pyodide, whose bytecode no other Python writes.

A phone would otherwise compile every module and template at each start.
"""

import importlib
import py_compile
import sys
import tempfile
import zipfile
from pathlib import Path

# Only for terminals, processes and tests.
_UNUSED = ("_pyrepl/", "multiprocessing/", "unittest/", "xmlrpc/", "pdb.", "doctest.", "pydoc.")


def standard_library(target: str) -> None:
    archive = next(entry for entry in sys.path if entry.endswith(".zip"))
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(archive) as source:
        source.extractall(folder, [n for n in source.namelist() if not n.startswith(_UNUSED)])
        # Pyodide's own modules read their docstrings.
        for path in sorted(Path(folder).rglob("*.py")):
            name = path.relative_to(folder).as_posix()
            _compile(path, name, optimize=0 if "pyodide" in name else 2)
        with zipfile.ZipFile(target, "w") as compiled:
            for path in sorted(Path(folder).rglob("*.pyc")):
                entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
                compiled.writestr(entry, path.read_bytes())


def libraries(folder: str) -> None:
    """Without docstrings. Each is then imported, so one that cannot run here fails the build."""
    modules(folder, optimize=2)
    importlib.invalidate_caches()
    for package in Path(folder).glob("*/__init__.pyc"):
        importlib.import_module(package.parent.name)


def modules(folder: str, optimize: int = 0) -> None:
    for path in sorted(Path(folder).rglob("*.py")):
        _compile(path, str(path), optimize)


def templates(target: str) -> None:
    Path(target).mkdir()
    pocket = importlib.import_module("bridge").Pocket(
        "https://pocket.invalid/", Path("/data"), Path(target)
    )
    pocket.open([])
    for name in pocket.app.jinja_env.list_templates():
        pocket.app.jinja_env.get_template(name)


def _compile(path: Path, name: str, optimize: int) -> None:
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(path), f"{path}c", name, True, optimize, unchecked)
    path.unlink()
