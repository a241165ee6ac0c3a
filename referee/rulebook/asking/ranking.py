"""The topics in the order in which a question may be about them, and how likely each is."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from referee.rulebook.answers import is_about
from referee.rulebook.asking.evidence import evidence
from referee.rulebook.asking.lexicon import OUT_OF_SCOPE
from referee.rulebook.asking.ranker import likeness, scores
from referee.rulebook.asking.retelling import Part, Retelling
from referee.rulebook.asking.story import ASKING_SHARE, Story
from referee.rulebook.entries import all_entries
from referee.rules.agreement import Agreement
from referee.rules.decks import DEFAULT_DECK

# Set on questions held out of the fit, so that few answers are sure and wrong.
_SHARPNESS = 8.0
# A rival that stands for "none of these", so that the best of a poor field is not sure.
_NO_TOPIC_SCORE = -0.7
_TABLE_DECK_SHARE = 0.4
_OTHER_DECK_HANDICAP = 0.1
# The same, where nothing in the question points to that deck's card.
_UNNAMED_DECK_HANDICAP = 0.3
_UNKNOWN_WORDS_WEIGHT = 1.0


@dataclass(frozen=True)
class Ranking:
    # Best first, without OUT_OF_SCOPE.
    topics: tuple[str, ...]
    # By the scores alone. So where likeness puts another topic first, that one is not sure.
    chances: Mapping[str, float]
    # How far the first topic is ahead of the next.
    lead: float


def rank(story: Story, without_rules: Story, agreement: Agreement) -> Ranking:
    """A house rule stated in passing counts as scene-setting."""
    tellings = story.tellings
    if without_rules is not story:
        tellings = ((story.whole, 1 - ASKING_SHARE), (without_rules.point, ASKING_SHARE))
    plain, blended = (dict.fromkeys([*all_entries(), OUT_OF_SCOPE], 0.0) for _ in range(2))
    for retelling, share in tellings:
        alike = likeness(evidence(retelling), retelling.language)
        for topic, score in _scores(retelling, agreement).items():
            plain[topic] += share * score
            blended[topic] += share * (score + alike[topic])
    del blended[OUT_OF_SCOPE]
    topics = tuple(sorted(blended, key=lambda topic: (-blended[topic], topic)))
    return Ranking(topics, _chances(plain), blended[topics[0]] - blended[topics[1]])


@lru_cache(maxsize=256)
def of_other_decks(agreement: Agreement) -> list[str]:
    return [topic for topic, entry in all_entries().items() if not is_about(entry, agreement)]


def special_cards(retelling: Retelling) -> list[str]:
    """Entries about one deck's own card that the question points to. Few name one in passing."""
    entries = all_entries()
    return [topic for topic in retelling.moments if topic in entries and entries[topic].home]


def _chances(found: Mapping[str, float]) -> dict[str, float]:
    odds = {topic: math.exp(_SHARPNESS * score) for topic, score in found.items()}
    total = sum(odds.values()) + math.exp(_SHARPNESS * _NO_TOPIC_SCORE)
    return {topic: odd / total for topic, odd in odds.items()}


def _scores(retelling: Retelling, agreement: Agreement) -> dict[str, float]:
    found = scores(evidence(retelling), retelling.language)
    deck_concept = f"{agreement.deck_id}-deck"
    if agreement.deck_id != DEFAULT_DECK and deck_concept not in retelling.concepts:
        # People do not name the deck that lies before them, but may not be asking about it either.
        with_deck = replace(retelling, parts=(*retelling.parts, Part(deck_concept, "")))
        for topic, score in scores(evidence(with_deck), retelling.language).items():
            found[topic] += _TABLE_DECK_SHARE * (score - found[topic])
    for topic in of_other_decks(agreement):
        found[topic] -= (
            _OTHER_DECK_HANDICAP if topic in retelling.moments else _UNNAMED_DECK_HANDICAP
        )
    found[OUT_OF_SCOPE] += _UNKNOWN_WORDS_WEIGHT * retelling.unknown_words / len(retelling.stems)
    return found
