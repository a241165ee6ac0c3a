"""A language is one folder. Each test works on a copy of the package, in a process of its own."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import referee
import training

pytestmark = pytest.mark.slow

# Spanish "red" is a net, "once" is eleven and "pasa" a Skip, which English must not learn.
SPANISH = {
    "words.toml": """
        stemmer = "spanish"
        letters = "a-zñáéíóú"
        draw = ["roba"]
        roles = { and = ["y"], filler = ["red", "un"] }
        colors = { red = ["rojo"], blue = ["azul"] }
        numerals = { 2 = ["dos"], 7 = ["siete"], 11 = ["once"] }
    """,
    "names.toml": """
        cards.skip = { name = "Salto", words = ["pasa", "reverso"] }
        cards.wild = { name = "Comodín" }
        decks.no-mercy = { name = "Sin Piedad" }
    """,
    "concepts.toml": """
        [concepts]
        who = "quién"
        start = "empieza"
        can = "puedo"
        end = "terminar"
        with = "con"
        on = "sobre"
        [grammar]
        idle = "un, una, el"
    """,
    "rulebook/start.toml": """
        [who-starts]
        title = "¿Quién empieza?"
        answers.left.headline = "Empieza quien está a la izquierda"
        answers.left.reason = "Reparte la carta más alta."
    """,
    "phrasings/who-starts.txt": "quién empieza\nquién sale primero\n",
    "phrasings/time-limit.txt": "mi abuelo tarda muchísimo\ncuánto se puede tardar\n",
    "phrasings/age.txt": "desde qué edad\npara cuántos años es\n",
}
PRELUDE = """
import json
from referee.rulebook.answers import answer
from referee.rulebook.asking.evidence import evidence
from referee.rulebook.asking.ranker import scores
from referee.rulebook.asking.retelling import retell
from referee.rulebook.asking.understanding import understand
from referee.rules.agreement import agree
from referee.rules.refusal import Refusal
from referee.words.typed import read_hand
table = agree()
def points(text, language=None):
    try:
        return read_hand(text, table.deck, language=language).hand.value(table)
    except Refusal as refusal:
        return refusal.code
"""
ENGLISH = """[
    [points(text) for text in ("red 7, two skips", "pasa", "once", "семёрка skip", "reverso")],
    [scores(evidence(retell(q))) for q in ("once I pasa a red card", "первая карта skip")],
    answer("who-starts", table, "en").text,
]"""


@pytest.fixture
def package(tmp_path):
    return Path(shutil.copytree(Path(referee.__file__).parent, tmp_path / "referee"))


def python(package, *arguments):
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=package.parent, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def value(package, expression):
    return json.loads(python(package, "-c", f"{PRELUDE}print(json.dumps({expression}))"))


def add_spanish(package):
    for name, text in SPANISH.items():
        path = package / "languages" / "es" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def test_a_language_in_latin_letters_works_and_leaves_english_as_it_was(package):
    before = value(package, ENGLISH)
    assert before[0] == [47, "unknown-word", "unknown-word", 27, "unknown-word"]
    add_spanish(package)
    assert value(package, ENGLISH) == before
    assert value(
        package,
        """[
            points("siete rojo y un comodín, pasa, roba dos, +4", "es"),
            understand("¿puedo terminar con un comodín?", table, "es").topics[0],
            understand("siete rojo sobre siete azul", table, "es").topics[0],
            understand("quién empieza, sin piedad", table, "es").agreement.deck_id,
            answer("who-starts", table, "es").headline,
            answer("stacking", table, "es").headline,
        ]""",
    ) == [
        147,
        "end-on-action-card",
        "matching",
        "no-mercy",
        "Empieza quien está a la izquierda",
        "Draw cards do not stack",
    ]


def test_its_phrasings_are_fitted_into_its_own_folder(package):
    pytest.importorskip("sklearn", reason="needs the train extra")
    add_spanish(package)
    shutil.copytree(Path(training.__file__).parent, package.parent / "training")
    slow_player = "scores(evidence(retell('mi abuelo tarda', 'es')), 'es')['time-limit']"
    english, unfitted = value(package, f"[{ENGLISH}, {slow_player}]")
    python(package, "-m", "training.ask", "es")
    assert (package / "languages" / "es" / "weights.msgpack.gz").is_file()
    english_now, fitted = value(package, f"[{ENGLISH}, {slow_player}]")
    assert english_now == english
    assert fitted > unfitted


def test_stray_files_in_the_data_folders_are_harmless(package):
    before = value(package, ENGLISH)
    for root in ("languages", "rulebook"):
        for folder in [package / root, *(p for p in (package / root).rglob("*") if p.is_dir())]:
            for name in (".DS_Store", "._en.toml", "._age.txt", "age copy.txt", "turn.toml~"):
                (folder / name).write_bytes(b"\x00\xff\xfe")
    (package / "languages" / "old").mkdir()
    assert value(package, ENGLISH) == before
