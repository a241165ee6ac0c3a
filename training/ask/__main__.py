"""Fit Ask's weights to the phrasings, and write them into the package."""

import argparse
import gzip
from pathlib import Path

import msgspec

from referee.languages import folders
from referee.rulebook.asking.ranker import weights_file
from training.ask.fitting import train


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "language", nargs="?", choices=folders(), help="one that has weights of its own"
    )
    language = parser.parse_args().language
    packed = gzip.compress(msgspec.msgpack.encode(train(language)), mtime=0)
    Path(str(weights_file(language))).write_bytes(packed)


if __name__ == "__main__":
    main()
