"""What the ranker weighs: three views of a question, each a set of signs with strengths.

Each view is fitted on its own. The one in the game's terms knows most, but a word that it takes
for the wrong concept leads it astray; the plainer two then pull the other way.
"""

import math
from collections.abc import Iterable
from itertools import combinations, pairwise

from referee.rulebook.asking import lexicon
from referee.rulebook.asking.retelling import Retelling
from referee.rulebook.entries import all_entries

# Concepts that nearly every question has, so that their pairs would only add noise.
_COMMON = frozenset({"me", "them", "can", "card", "in", "with", "what", "game-name", "or", "just"})


def in_game_terms(retelling: Retelling) -> dict[str, float]:
    concepts, stems = retelling.concepts, retelling.stems
    moments, idle = retelling.moments, lexicon.grammar("idle", retelling.language)
    # Pairing "some draw card" with a concept lets a phrasing about +2 speak for +4 too.
    telling = sorted({*concepts} - _COMMON | {*moments} - all_entries().keys())
    sorts = (
        ("moment", 1.0, zip(moments)),
        ("concept", 1.0, zip(concepts)),
        ("next", 0.5, pairwise(concepts)),
        ("near", 0.3, zip(concepts, concepts[2:], strict=False)),
        # Pairs grow with the square of the length; a long story must not shout down its point.
        ("pair", 0.4 * 7 / max(len(telling), 7), combinations(telling, 2)),
        ("word", 0.5, zip(stem for stem in stems if stem not in idle)),
    )
    found = {" ".join((sort, *names)): strength for sort, strength, all_ in sorts for names in all_}
    # More words should make it surer, but far less than in proportion.
    scale = (3 / max(math.hypot(*found.values()), 1)) ** 0.6
    return {name: strength * scale for name, strength in found.items()}


def in_stems(retelling: Retelling) -> dict[str, float]:
    stems = retelling.stems
    return _evenly(f"stem {name}" for name in (*stems, *map(" ".join, pairwise(stems))))


def in_letters(retelling: Retelling) -> dict[str, float]:
    """Runs of four letters, which carry across typos and word forms that nobody listed."""
    words = [f"_{word}_" for word in retelling.words]
    runs = (word[at : at + 4] for word in words for at in range(max(len(word) - 3, 1)))
    return _evenly(f"letters {run}" for run in runs)


def _evenly(names: Iterable[str]) -> dict[str, float]:
    distinct = dict.fromkeys(names)
    return dict.fromkeys(distinct, 1 / math.sqrt(len(distinct) or 1))


def is_wording(sign: str) -> bool:
    """Whether a sign is a matter of spelling, and so means nothing in another language."""
    return sign.startswith(("word ", "stem ", "letters "))


def evidence(retelling: Retelling) -> dict[str, float]:
    return in_game_terms(retelling) | in_stems(retelling) | in_letters(retelling)
