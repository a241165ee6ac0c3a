"""Tells when the weights are stale. It needs no scikit-learn, so every test run can ask."""

import hashlib
from importlib.resources import files

from referee.languages import data_files, folders
from referee.rulebook.asking.lexicon import DATA
from training.ask.examples import fitted_together


def fingerprint(language: str | None = None) -> str:
    """Of the files that the fit learns from, and of the one that names its signs.

    Decks are left out, as a new deck's cards share their concepts with the old ones. So are the
    rulebook's texts, as rewording an answer hardly moves the weights.
    """
    paths = [
        DATA / "moments.toml",
        DATA / "cues.toml",
        files("referee.rulebook.asking") / "evidence.py",
    ]
    for code in fitted_together(language):
        folder = folders()[code]
        paths += [folder / name for name in ("words.toml", "concepts.toml", "asides.txt")]
        paths += data_files(folder / "phrasings", ".txt").values()
    # Read as text, since a checkout may change the line ends.
    texts = (f"{path.name}\n{path.read_text('utf-8')}" for path in paths if path.is_file())
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()
