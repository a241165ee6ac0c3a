"""Scoring every topic for a question, with the linear models that `training.ask` fitted."""

import gzip
from array import array
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from importlib.resources.abc import Traversable
from itertools import accumulate

import msgspec

from referee.languages import folders
from referee.rulebook.asking.evidence import is_wording
from referee.rulebook.asking.lexicon import DATA
from referee.words.language import read_in

_FILE = "weights.msgpack.gz"


class Model(msgspec.Struct, frozen=True, dict=True):
    """A sparse matrix of weights, with a row for each sign and a column for each label."""

    labels: list[str]
    base: list[float]
    # In alphabetical order, and how many weights each has.
    signs: list[str]
    counts: bytes
    # Row after row, each weight's column, and its size as a signed number of steps.
    columns: bytes
    steps: bytes
    step: float

    @cached_property
    def _starts(self) -> Sequence[int]:
        return array("I", accumulate(self.counts, initial=0))

    def scores(self, evidence: Mapping[str, float]) -> dict[str, float]:
        totals, steps = list(self.base), memoryview(self.steps).cast("b")
        for sign, strength in evidence.items():
            at = bisect_left(self.signs, sign)
            if self.signs[at : at + 1] == [sign]:
                row, scale = slice(self._starts[at], self._starts[at + 1]), strength * self.step
                for column, weight in zip(self.columns[row], steps[row], strict=True):
                    totals[column] += scale * weight
        return dict(zip(self.labels, totals, strict=True))


class Weights(msgspec.Struct, frozen=True):
    # Of the files that they were fitted to.
    fingerprint: str
    topics: Model
    likeness: Model | None = None
    # For each topic that has cases, a model whose labels are those cases and WHOLE_ENTRY.
    cases: dict[str, Model] = {}


def has_own_weights(language: str | None) -> bool:
    """English and those that it mixes with share their weights. Any other adds its own to them."""
    return language in folders() and language not in read_in()


def weights_file(language: str | None = None) -> Traversable:
    return (folders()[language] if language and has_own_weights(language) else DATA) / _FILE


@cache
def weights(language: str | None = None) -> Weights:
    packed = gzip.decompress(weights_file(language).read_bytes())
    return msgspec.msgpack.decode(packed, type=Weights)


def scores(evidence: Mapping[str, float], language: str | None = None) -> dict[str, float]:
    """About 1 for the topic of a clear question, and about -1 for the others."""
    found = weights().topics.scores(_shared(evidence, language))
    if has_own_weights(language) and weights_file(language).is_file():
        for topic, score in weights(language).topics.scores(evidence).items():
            found[topic] += score
    return found


def likeness(evidence: Mapping[str, float], language: str | None = None) -> dict[str, float]:
    """How much more usual a question's signs are in each topic than in the rest; 0 at least.

    The scores rest on the few signs that tell topics apart, which a story may lack or have by
    chance. Here every sign counts a little, so the more is told, the more this has to say.
    """
    model = weights().likeness
    return model.scores(_shared(evidence, language)) if model else {}


def case_scores(
    topic: str, evidence: Mapping[str, float], language: str | None = None
) -> dict[str, float]:
    """The same for one topic's cases, and for the entry as a whole."""
    model = weights().cases.get(topic)
    return model.scores(_shared(evidence, language)) if model else {}


def _shared(evidence: Mapping[str, float], language: str | None) -> Mapping[str, float]:
    """What the shared weights may see. Spanish "red" is a net, so they get no Spanish spellings."""
    if not has_own_weights(language):
        return evidence
    return {sign: strength for sign, strength in evidence.items() if not is_wording(sign)}
