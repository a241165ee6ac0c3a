"""The answers to show for a question: for each topic, the case that was asked and what is near."""

from dataclasses import dataclass
from functools import lru_cache

from referee.rulebook.answers import Answer, Note, answer, particulars
from referee.rulebook.asking.cases import WHOLE_ENTRY
from referee.rulebook.asking.understanding import Understanding, understand
from referee.rulebook.handicaps import for_player
from referee.rules.agreement import Agreement, agree
from referee.rules.refusal import Refusal

_MOST_BESIDE = 2


@dataclass(frozen=True)
class Reply:
    lead: Answer
    # The entry as a whole, which may be the lead.
    whole: Answer
    # The same entry's next likeliest answers. The whole entry is one, unless it leads.
    beside: tuple[Answer, ...]

    @property
    def notes(self) -> list[Note]:
        """Those of the entry's notes that go with the lead: a guide's steps, or the first few.

        Where printings differ, that is always said: the asker may be holding the other leaflet.
        """
        room = 0 if self.beside or self.lead.case else _MOST_BESIDE
        return [
            note
            for at, note in enumerate(self.whole.notes)
            if note.id == "printings" or (not self.lead.case and (note.headline or at < room))
        ]


def load(language: str) -> None:
    """Reads all that a first question would wait for: the words, the weights and the texts."""
    replies(understand("can I play a red skip on a +2?", agree(), language), language)


def replies(found: Understanding, language: str) -> list[Reply]:
    return [_reply(topic, found, language) for topic in found.topics]


def _reply(topic: str, found: Understanding, language: str) -> Reply:
    whole = answer(topic, found.agreement, language)
    if (helped := found.handicap) and topic == helped.topic:
        lead = for_player(whole, helped.name, helped.handicap, helped.fields, language)
        return Reply(lead, whole, (whole,))
    answers = {WHOLE_ENTRY: whole, **particulars(whole, language, found.named, found.stack)}
    lead, *others = (answers[c] for c in (*found.cases.get(topic, ()), WHOLE_ENTRY) if c in answers)
    cases = [each for each in others if each.case and each.headline != lead.headline]
    general = [whole] if whole.headline != lead.headline else []
    return Reply(lead, whole, (*cases[: _MOST_BESIDE - len(general)], *general))


def own_rules_about(topic: str, agreement: Agreement, language: str) -> list[str]:
    """The table's rules in free text that seem to be about this entry, though not pinned to it."""
    return [rule for rule in agreement.own_rules if _topic_of(rule, agreement, language) == topic]


@lru_cache(maxsize=512)
def _topic_of(rule: str, agreement: Agreement, language: str) -> str | None:
    try:
        return next(iter(understand(rule, agreement, language).topics), None)
    except Refusal:
        return None
