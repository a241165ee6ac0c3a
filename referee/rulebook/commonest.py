"""A table's answers to the commonest disputes, in a word or two each."""

from dataclasses import dataclass

from referee.languages import SOURCE
from referee.rulebook.answers import stand_in
from referee.rulebook.entries import all_entries, commonest_topics
from referee.rulebook.facts import facts_of, holds
from referee.rulebook.wording import wording
from referee.rules.agreement import Agreement


@dataclass(frozen=True)
class ShortAnswer:
    topic: str
    question: str
    answer: str


def commonest(agreement: Agreement, language: str) -> list[ShortAnswer]:
    """A dispute that cannot arise with this deck has no short answer, and is left out."""
    words, facts = wording(language), facts_of(agreement)
    pinned = {rule.topic for rule in agreement.pinned_rules}
    found = []
    for topic in () if agreement.deck.tiles else commonest_topics():
        entry = all_entries()[topic]
        case = next(case for case in entry.answers if holds(case.when, facts))
        if case.id in wording(SOURCE).table("commonest", topic) and not stand_in(entry, agreement):
            said = ("pinned",) if topic in pinned else (topic, case.id)
            question = words.text("commonest", topic, "question", facts=facts)
            found.append(ShortAnswer(topic, question, words.text("commonest", *said, facts=facts)))
    return found
