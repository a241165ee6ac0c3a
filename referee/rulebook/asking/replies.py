"""The answers to show for a question: for each of its topics, the case that was asked."""

from dataclasses import replace
from functools import lru_cache

from referee.game.state import Game
from referee.rulebook.answers import Answer, Note, answer, particular
from referee.rulebook.asking.cases import likely_cases
from referee.rulebook.asking.plays import cards_named
from referee.rulebook.asking.retelling import Retelling, retell
from referee.rulebook.asking.stacks import stack_told
from referee.rulebook.asking.story import Story, subject
from referee.rulebook.asking.understanding import Understanding, understand
from referee.rulebook.entries import WHOLE_ENTRY, all_entries
from referee.rulebook.facts import Told
from referee.rulebook.handicaps import for_player
from referee.rulebook.score import score_of
from referee.rules.agreement import Agreement, agree
from referee.rules.refusal import Refusal
from referee.words.language import stem

MOST_OFFERED = 3


def load(language: str) -> None:
    """Reads all that a first question would wait for: the words, the weights and the texts."""
    replies(understand("can I play a red skip on a +2?", agree(), language), language)


def replies(found: Understanding, language: str, game: Game | None = None) -> list[Answer]:
    """The best answer, and then others that say something else."""
    by_headline: dict[str, Answer] = {}
    for topic in found.topics[: MOST_OFFERED + 1]:
        if len(by_headline) < MOST_OFFERED:
            said = reply(topic, found, language, game)
            by_headline.setdefault(said.headline, said)
    return list(by_headline.values())


def reply(topic: str, found: Understanding, language: str, game: Game | None) -> Answer:
    """Of the entry's notes it keeps those that must be said, and one that was asked about."""
    story, leads = found.story, topic == found.topics[0]
    whole = answer(topic, found.agreement, language, is_for_two(game))
    if leads and (rules := _rules_of_cards(found)):
        whole = replace(whole, pinned=" ".join([*rules, whole.pinned]).strip())
    if leads and (helped := found.handicap):
        return for_player(whole, helped.name, helped.handicap, helped.fields, language)
    player = next((part.player for part in story.whole.parts if part.player), None)
    named = [each.card.kind for each in cards_named(story.point, whole.deck)]
    told = Told(
        tuple(kind.id for kind in ([found.card] if found.card else named)),
        stack_told(story.whole),
        score_of(game, player) if game and not game.discarded else None,
    )
    for case in [found.case] if leads and found.case else likely_cases(topic, story):
        if case != WHOLE_ENTRY and (said := particular(whole, case, language, told)):
            return said
    asked = _note_asked(whole, story) if leads else None
    kept = (n for n in whole.notes if n.headline or n is asked or WHOLE_ENTRY in n.under)
    return replace(whole, notes=tuple(kept))


def _rules_of_cards(found: Understanding) -> list[str]:
    """What the table wrote down for those of its own cards that were asked about."""
    cards = (found.agreement.own_card(kind) for kind in found.own_cards)
    return [f"{card.name}: {card.rule}" for card in cards if card and card.rule]


def is_for_two(game: Game | None) -> bool:
    return game is not None and len(game.playing) == 2


def _note_asked(whole: Answer, story: Story) -> Note | None:
    """The note that has the most of what the question speaks of, and the answer does not.

    One that is also a case has had its chance to lead.
    """
    language, cases = story.point.language, {case.id for case in all_entries()[whole.topic].cases}
    left = _telling(story.point) - _telling_in(whole.text, language)
    notes = (note for note in whole.notes if left and note.id not in cases)
    shared = {note: len(left & _telling_in(note.text, language)) for note in notes}
    return max((note for note in shared if shared[note]), key=shared.__getitem__, default=None)


@lru_cache(maxsize=512)
def _telling_in(text: str, language: str | None) -> frozenset[str]:
    return _telling(retell(text, language))


def _telling(retelling: Retelling) -> frozenset[str]:
    """The concepts that say what it is about, and their words, which may say more."""
    about = subject(retelling)
    parts = [part for part in retelling.parts if part.concept in about and not part.deck_id]
    words = (stem(part.text, retelling.language) for part in parts if not part.kind)
    return frozenset([*(part.concept for part in parts), *words])


def own_rules_about(topic: str, agreement: Agreement, language: str) -> list[str]:
    """The table's rules in free text that seem to be about this entry, though not pinned to it."""
    return [rule for rule in agreement.own_rules if _topic_of(rule, agreement, language) == topic]


@lru_cache(maxsize=512)
def _topic_of(rule: str, agreement: Agreement, language: str) -> str | None:
    try:
        return next(iter(understand(rule, agreement, language).topics), None)
    except Refusal:
        return None
