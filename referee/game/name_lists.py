"""A list of names as people type or paste it: "Ana, Ben and Cy.", or "1. Ana" on each line."""

import re
from collections.abc import Collection, Iterable

from referee.game.names import name_key, tidy

BETWEEN_NAMES = r"[,;，、\t\n\r]|\s(?=\d{1,2}[.)]\s*[^\s\d])"
# A bullet or a number in front. A full stop behind, unless it ends an initial.
AROUND_A_NAME = r"^(?:[-–—*•·]\s+|[-–—•]|\d{1,2}[.)]\s*)(?=[^\s\d])|(?<=[^\s.][^\s.])\.$"


def and_pattern(words: Iterable[str]) -> str:
    """`words` are "and" in each language."""
    return rf"(?:^|\s)(?:{'|'.join([*words, '&', '[+]'])})\s"


def read_names(text: str, and_words: Iterable[str], known: Collection[str] = ()) -> tuple[str, ...]:
    """A name that the table already knows, such as "Mum and Dad", is taken as it stands."""
    whole, joint = set(map(name_key, known)), re.compile(and_pattern(and_words), re.IGNORECASE)
    names: list[str] = []
    for part in map(tidy, re.split(BETWEEN_NAMES, text)):
        if name_key(part) in whole:
            names.append(part)
        else:
            names += map(tidy, joint.split(re.sub(AROUND_A_NAME, "", part)))
    return tuple(filter(name_key, names))
