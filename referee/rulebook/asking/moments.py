"""Recognizing situations, such as a last card or a game for two, in a question's concepts."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from referee.rulebook.asking.lexicon import DATA

_GAPS = {"~": r"(?:[^ #]+ ){0,2}", "~~": r"(?:[^ #]+ ){0,5}"}
_NAME = r"[\w-]+"


def moments_in(concepts: list[str]) -> list[str]:
    told, found = _Told(concepts), []
    for moment, ways in patterns("moments")["moments"].items():
        if told.shows(ways):
            found.append(moment)
            told.add(moment)
    return found


def shows(ways: Sequence[str], concepts: Sequence[str], moments: Sequence[str] = ()) -> bool:
    """Whether any of these patterns is found in a question."""
    told = _Told(concepts)
    for moment in moments:
        told.add(moment)
    return told.shows(ways)


def names_in(way: str) -> set[str]:
    """The concepts and moments that a pattern speaks of."""
    return {name for test in _tests(way) for name in test.names}


@cache
def patterns(name: str) -> Mapping[str, Any]:
    """One of the files of patterns in data/."""
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


class _Test:
    """One part of a pattern, between two "&"."""

    def __init__(self, text: str) -> None:
        classes = patterns("moments")["classes"]
        self.wanted = not text.startswith("!")
        self.text = re.sub(r"\$(\w+)", lambda name: f"({classes[name[1]]})", text.removeprefix("!"))
        self.names = frozenset(re.findall(_NAME, self.text))

    @cached_property
    def regex(self) -> re.Pattern[str]:
        def spelled(piece: re.Match[str]) -> str:
            return _GAPS.get(piece[0]) or (f"(?:{piece[0]} )" if piece[0] != " " else "")

        return re.compile(f" (?:{re.sub(f'~~?|{_NAME}| ', spelled, self.text)})")


@cache
def _tests(way: str) -> tuple[_Test, ...]:
    return tuple(map(_Test, way.split(" & ")))


class _Told:
    """A question's concepts in order, and then the moments found in it."""

    def __init__(self, concepts: Sequence[str]) -> None:
        self.names = set(concepts)
        self.text = " " + "".join(f"{concept} " for concept in concepts)

    def add(self, moment: str) -> None:
        self.names.add(moment)
        # The mark keeps a gap from reaching across to a moment.
        self.text += f"# {moment} "

    def shows(self, ways: Sequence[str]) -> bool:
        for way in ways:
            for test in _tests(way):
                found = not test.names.isdisjoint(self.names) and test.regex.search(self.text)
                if bool(found) is not test.wanted:
                    break
            else:
                return True
        return False
