"""Installed as a user would: into a new environment, with nothing of the checkout in reach."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from referee.store.database import FILE_NAME
from tests.hosting.wire import phone_at
from tests.server import Server

ROOT = Path(__file__).parents[2]
PAGES = ("/", "/new", "/referee", "/rules", "/rules/all", "/ask?q=can+I+stack", "/import")


def run(*command, **options):
    ended = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of what git would take from the working tree."""
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    source = tmp_path / "source"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    git = ("git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "Release")
    return source


def built_wheel(source):
    # With no flag, the wheel is built from the source distribution, which proves that too.
    run(sys.executable, "-m", "build", "--outdir", source / "dist", source)
    [wheel] = (source / "dist").glob("*.whl")
    return wheel


def git_url(source):
    return f"git+{source.as_uri()}"


@pytest.mark.slow
@pytest.mark.parametrize("package", [built_wheel, git_url])
def test_it_runs_in_both_languages_and_keeps_its_data_in_the_users_folder(
    tmp_path, source, package
):
    venv, home = tmp_path / "venv", tmp_path / "home"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", venv / "bin" / "python")
    run(*pip, "install", "--no-compile", package(source))
    shutil.rmtree(source)
    home.mkdir()
    as_user = {"cwd": home, "env": {"HOME": str(home), "PATH": os.defpath}}

    with Server(None, command=[venv / "bin" / "referee"], **as_user) as server:
        host = phone_at(server)
        host.start()
        host.score(1, "skip, семь")
        for language, words in (("en", "Round 2"), ("ru", "Раунд 2")):
            host.open(f"/language/{language}")
            assert words in host.open(host.table).text
            for page in map(host.open, (*PAGES, host.table, f"{host.table}/score")):
                assert (page.status, page.html.html["lang"]) == (200, language), page.url
                for linked in page.html.select("link[href], script[src]"):
                    assert host.client.get(linked.get("href") or linked["src"]).status_code == 200
        assert host.json("/ask", q="кто ходит первым?")["topics"][0] == "who-starts"
        server.stop()
        server.start()
        assert host.totals() == [27, 0, 0, 0]

    folder = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    assert list(tmp_path.rglob(FILE_NAME)) == [home / folder / "uno-referee" / FILE_NAME]
    assert "Ana, Ben" in run(venv / "bin" / "referee", "tables", "--url", server.url, **as_user)


@pytest.mark.slow
def test_make_run_serves_on_the_newest_python_whatever_wheels_it_has(tmp_path, source):
    if not shutil.which("micromamba"):
        pytest.skip("micromamba fetches the newest Python, and is not on PATH")
    newest = tmp_path / "newest"
    run("micromamba", "create", "-qy", "-p", newest, "-c", "conda-forge", "python>=3.15")
    alone = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    run("make", f"PYTHON={newest}/bin/python", ".venv/.installed", cwd=source, env=alone)
    with Server(None, command=[source / ".venv/bin/referee"]) as server:
        host = phone_at(server)
        host.deal()
        host.score(1, "skip, семь")
        assert host.totals() == [27, 0, 0, 0]
        assert host.json("/ask", q="who goes first?")["topics"][0] == "who-starts"
        assert host.post(f"{host.table}/score/photo").status == 422
