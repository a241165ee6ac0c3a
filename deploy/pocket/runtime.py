"""Pyodide and the app's libraries: fetched, trimmed and compiled once, then kept."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from referee.web.core.language import LANGUAGES

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
CACHE = ROOT / ".pocket_cache"
_FROM_NPM = ("pyodide@~314.0", "spdx-license-list@6")
_SERVER_ONLY = ("colorama", "gevent", "limits")
# These have no Python of their own to fall back on. The others run without their compiled parts.
_COMPILED = ("msgspec",)
# The app keeps its times in UTC, so it needs no time zones.
_UNUSED = (
    *("bin", "pip", "pip-*", "share", "*/zoneinfo/[A-Z]*", "*/tests", "*.libs"),
    *("**/*.so", "**/*.pyd", "**/*.pyi", "**/*.c", "**/*.dist-info/RECORD"),
)
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


class Runtime:
    def __init__(self) -> None:
        project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
        self._wanted = [
            line
            for line in project["dependencies"]
            if re.split(r"[^\w-]", line)[0] not in _SERVER_ONLY
        ]
        recipe = [Path(__file__), HERE / "compile.mjs", HERE / "inside" / "compiling.py"]
        key = digest(repr((self._wanted, [*LANGUAGES])).encode(), *map(Path.read_bytes, recipe))
        self.folder = CACHE / f"runtime-{key}"
        self.libraries = self.folder / "libraries"
        self._pyodide = self.folder / "node_modules" / "pyodide"
        self._standard_library = self.folder / "python_stdlib.zip"
        if not (self.folder / "whole").exists():
            self._make()

    def files(self) -> dict[str, bytes]:
        paths = [*(self._pyodide / name for name in _PYODIDE_FILES), self._standard_library]
        return {f"pyodide/{path.name}": path.read_bytes() for path in paths}

    def run(self, statements: str, **folders: Path) -> None:
        """In Pyodide, with inside/compiling.py at hand and each folder at the root by its name."""
        folders |= {"libraries": self.libraries, "inside": HERE / "inside"}
        mounts = [part for name, folder in folders.items() for part in (f"/{name}", folder)]
        _run(
            "node", HERE / "compile.mjs", self._pyodide, f"import compiling; {statements}", *mounts
        )

    def licenses(self) -> Iterator[tuple[str, str]]:
        """Each work that the site carries, with its license."""
        texts = self.folder / "node_modules" / "spdx-license-list" / "licenses"

        def standard(name: str) -> str:
            return str(json.loads((texts / f"{name}.json").read_bytes())["licenseText"])

        about = json.loads((self._pyodide / "package.json").read_bytes())
        source = "whose source is at https://github.com/pyodide/pyodide"
        yield f"Pyodide {about['version']}, {source}", standard(about["license"])
        python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
        yield "Python", python.read_text("utf-8") if python.exists() else standard("Python-2.0")
        for work, name in (
            ("Emscripten, musl, libffi and Expat, each copyright its authors", "MIT"),
            ("Zstandard, copyright Meta Platforms, Inc. and affiliates", "BSD-3-Clause"),
            ("mpdecimal, copyright Stefan Krah", "BSD-2-Clause"),
            ("zlib, copyright Jean-loup Gailly and Mark Adler", "Zlib"),
            ("bzip2", "bzip2-1.0.6"),
            ("SQLite", "blessing"),
        ):
            yield f"In Pyodide: {work}", standard(name)
        for folder in sorted(self.libraries.glob("*.dist-info")):
            paths = sorted(path for path in folder.rglob("*") if path.is_file())
            own = [path for path in paths if re.match("LICEN[SC]E|COPYING|NOTICE", path.name)]
            text = "\n".join(path.read_text("utf-8") for path in own or [folder / "METADATA"])
            yield folder.name.removesuffix(".dist-info"), text

    def _make(self) -> None:
        print("Fetching and compiling Pyodide and the libraries. This is done once.", flush=True)
        remove(CACHE.glob("*-*"))
        self.folder.mkdir(parents=True)
        quietly = ("--silent", "--no-package-lock", "--ignore-scripts", "--no-audit")
        _run("npm", "install", "--prefix", self.folder, *quietly, *_FROM_NPM)
        self._install(*self._wanted)
        for pattern in _UNUSED:
            remove(self.libraries.glob(pattern))
        locales = (self.libraries / "babel" / "locale-data").glob("*.dat")
        remove(path for path in locales if path.stem.split("_")[0] not in ("root", *LANGUAGES))
        info = json.loads((self._pyodide / "pyodide-lock.json").read_bytes())["info"]
        versions = {each.name: each.version for each in distributions(path=[str(self.libraries)])}
        self._install(
            *("--upgrade", "--no-deps", "--only-binary=:all:", "--python-version", info["python"]),
            *("--platform", f"pyemscripten_{info['abi_version']}_wasm32"),
            *(f"{name}=={versions[name]}" for name in _COMPILED),
        )
        self.run(
            "compiling.libraries('/libraries');"
            " compiling.standard_library('/out/python_stdlib.zip')",
            out=self.folder,
        )
        (self.folder / "whole").touch()

    def _install(self, *what: str) -> None:
        quietly = ("--quiet", "--disable-pip-version-check", "--no-warn-conflicts", "--no-compile")
        _run(sys.executable, "-m", "pip", "install", *quietly, "--target", self.libraries, *what)


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:24]


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _run(program: str, *arguments: str | Path) -> None:
    if not (found := shutil.which(program)):
        sys.exit(f"Building the pocket edition needs {program}. Install Node.js with npm.")
    if subprocess.run([found, *arguments], check=False).returncode:
        sys.exit(f"The pocket edition was not built, as {Path(program).name} failed.")
