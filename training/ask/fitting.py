"""Linear SVMs and naive Bayes, each fitted to one view of the phrasings, as Ask's models."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from referee.rulebook.asking.cases import cued
from referee.rulebook.asking.evidence import in_game_terms, in_letters, in_stems
from referee.rulebook.asking.ranker import Model, Weights, has_own_weights
from referee.rulebook.asking.retelling import Retelling, retell
from referee.rulebook.entries import WHOLE_ENTRY
from training.ask.examples import examples, phrased, rulebook_texts
from training.ask.fingerprint import fingerprint

# Each view, its share of the score, how closely it is fitted, and whether rare signs count more.
VIEWS = (
    (in_game_terms, 0.7, 0.14, False),
    (in_stems, 0.12, 1.0, True),
    (in_letters, 0.18, 1.0, True),
)
# The same for telling one entry's cases apart, which has far fewer phrasings to go by.
CASE_VIEWS = ((in_game_terms, 0.7, 0.3, False), (in_stems, 0.3, 1.0, True))

# The views that a topic's likeness goes by, each with its share.
LIKENESS_VIEWS = ((in_game_terms, 0.025), (in_stems, 0.35))

_USUAL_RARITY = 6
# A phrasing is learned from about three times, in its variants, so a text of the rulebook is too.
_BOOK_WEIGHT = 3
# Fitting any closer takes several times as long, and moves weights by less than they are rounded.
_CLOSE_ENOUGH = 0.05
# Smaller weights change next to no ranking, and would be a good part of the file.
_LEAST_WEIGHT = 0.015

_Row = NDArray[np.float64]
_View = tuple[Callable[[Retelling], dict[str, float]], float, float, bool]


def train(language: str | None = None) -> Weights:
    questions, topics = zip(*examples(language), strict=True)
    retellings = [retell(question, language) for question in questions]
    if has_own_weights(language):
        # Concepts are the same in every language, so the shared weights already know them.
        own = _fit(retellings, topics, [view for view in VIEWS if view[0] is not in_game_terms])
        return Weights(fingerprint(language), replace(own, base=[0.0] * len(own.labels)))
    book = [(retell(text), topic) for text, topic in rulebook_texts()]
    return Weights(
        fingerprint=fingerprint(),
        topics=_fit(retellings, topics, VIEWS),
        cases=_fit_cases(),
        likeness=_fit_likeness([*zip(retellings, topics, strict=True), *book * _BOOK_WEIGHT]),
    )


def _fit_likeness(labelled: list[tuple[Retelling, str]]) -> Model:
    """Naive Bayes, with each topic's counts smoothed by those of all the topics together."""
    retellings, topics = zip(*labelled, strict=True)
    by_sign: dict[str, _Row] = {}
    for view, share in LIKENESS_VIEWS:
        vectorizer = DictVectorizer()
        model = MultinomialNB().fit(vectorizer.fit_transform(map(view, retellings)), topics)
        counts = model.feature_count_
        within, overall = counts / counts.sum(1, keepdims=True), counts.sum(0) / counts.sum()
        columns = share * np.log1p(within / overall).T
        by_sign |= dict(zip(vectorizer.feature_names_, columns, strict=True))
    return _in_bytes(model.classes_, np.zeros(len(model.classes_)), by_sign)


def _fit_cases() -> dict[str, Model]:
    by_topic: dict[str, list[tuple[Retelling, str]]] = {}
    for phrasing, topic, case in phrased():
        retelling = retell(phrasing)
        # An entry's own phrasings often fall under one of its cases, without saying so.
        label = case or next(iter(cued(topic, retelling)), WHOLE_ENTRY)
        by_topic.setdefault(topic, []).append((retelling, label))
    return {
        topic: _fit([each for each, _ in found], [label for _, label in found], CASE_VIEWS)
        for topic, found in by_topic.items()
        if len({label for _, label in found}) > 1
    }


def _fit(retellings: list[Retelling], labels: Sequence[str], views: Sequence[_View]) -> Model:
    # scikit-learn gives two classes a single row, so there it is the second against the first.
    rows = [[-1], [1]] if len(set(labels)) == 2 else 1
    base: Any = 0
    by_sign: dict[str, _Row] = {}
    for view, share, fit, by_rarity in views:
        vectorizer = DictVectorizer()
        table = vectorizer.fit_transform(map(view, retellings))
        scale = TfidfTransformer().fit(table).idf_ / _USUAL_RARITY if by_rarity else 1.0
        table = table.multiply(scale).tocsr()
        table.indices, table.indptr = table.indices.astype("int32"), table.indptr.astype("int32")
        model = LinearSVC(
            C=fit, class_weight="balanced", dual=True, tol=_CLOSE_ENOUGH, random_state=0
        ).fit(table, labels)
        base += share * (model.intercept_[:, None] * rows).ravel()
        columns = (share * scale * model.coef_ * rows).T
        by_sign |= dict(zip(vectorizer.feature_names_, columns, strict=True))
    return _in_bytes(model.classes_, base, by_sign)


def _in_bytes(labels: Sequence[str], base: _Row, by_sign: Mapping[str, _Row]) -> Model:
    """Rounds each weight to a signed byte, and drops the signs that are left with none."""
    signs = sorted(by_sign)
    weights = np.array([by_sign[sign] for sign in signs])
    step = float(np.abs(weights).max()) / 127
    steps = np.rint(weights / step).astype(np.int8)
    steps[np.abs(steps) * step < _LEAST_WEIGHT] = 0
    counts = np.count_nonzero(steps, axis=1)
    return Model(
        labels=[str(label) for label in labels],
        base=[round(float(weight), 3) for weight in base],
        signs=[sign for sign, count in zip(signs, counts, strict=True) if count],
        counts=bytes(counts[counts > 0].tolist()),
        columns=bytes(steps.nonzero()[1].tolist()),
        steps=steps[steps != 0].tobytes(),
        step=step,
    )
