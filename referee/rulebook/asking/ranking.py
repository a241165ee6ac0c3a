"""The topics in the order in which a question may be about them."""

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

OTHER_EDITIONS = "other-decks"

_TABLE_DECK_SHARE = 0.4
_OTHER_DECK_HANDICAP = 0.1
_UNKNOWN_WORDS_WEIGHT = 1.0


@dataclass(frozen=True)
class Ranking:
    # Best first.
    topics: tuple[str, ...]
    # It is more like what is asked about other things than like any of them.
    none_fits: bool


def rank(story: Story, without_rules: Story, agreement: Agreement) -> Ranking:
    """A house rule stated in passing counts as scene-setting.

    An entry on another deck is left out, unless something in the question points to it.
    """
    tellings = story.tellings
    if without_rules is not story:
        tellings = ((story.whole, 1 - ASKING_SHARE), (without_rules.point, ASKING_SHARE))
    plain, blended = (dict.fromkeys([*all_entries(), OUT_OF_SCOPE], 0.0) for _ in range(2))
    for retelling, share in tellings:
        alike = likeness(evidence(retelling), retelling.language)
        for topic, score in _scores(retelling, agreement).items():
            plain[topic] += share * score
            blended[topic] += share * (score + alike[topic])
    unasked = {*_of_other_decks(agreement), OTHER_EDITIONS} - {*story.whole.moments}
    unasked |= _set_aside(story.whole, agreement)
    topics = sorted(all_entries().keys() - unasked, key=lambda topic: (-blended[topic], topic))
    return Ranking(tuple(topics), max(plain, key=plain.__getitem__) == OUT_OF_SCOPE)


def _set_aside(retelling: Retelling, agreement: Agreement) -> set[str]:
    """The entries on what the question says is not being played."""
    aside, entries = retelling.set_aside, all_entries()
    topics = {t for t in _of_other_decks(agreement) if f"{entries[t].home}-deck" in aside}
    return topics | ({"two-player-rules"} if "two-players" in aside else set())


@lru_cache(maxsize=256)
def _of_other_decks(agreement: Agreement) -> list[str]:
    return [topic for topic, entry in all_entries().items() if not is_about(entry, agreement)]


def _scores(retelling: Retelling, agreement: Agreement) -> dict[str, float]:
    found = scores(evidence(retelling), retelling.language)
    deck_concept = f"{agreement.deck_id}-deck"
    has_own_entries = agreement.deck_id != DEFAULT_DECK and not agreement.box.named_by_table
    if has_own_entries and deck_concept not in retelling.concepts:
        # People do not name the deck that lies before them, but may not be asking about it either.
        with_deck = replace(retelling, parts=(*retelling.parts, Part(deck_concept, "")))
        for topic, score in scores(evidence(with_deck), retelling.language).items():
            found[topic] += _TABLE_DECK_SHARE * (score - found[topic])
    for topic in _of_other_decks(agreement):
        found[topic] -= _OTHER_DECK_HANDICAP
    found[OUT_OF_SCOPE] += _UNKNOWN_WORDS_WEIGHT * retelling.unknown_words / len(retelling.stems)
    return found
