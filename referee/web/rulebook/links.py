"""Addresses that keep the rules being read, and those that lead on from an answer in Ask."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from flask import request, url_for

from referee.rulebook.answers import Answer
from referee.rulebook.asking.disputes import dispute_told
from referee.rulebook.asking.understanding import Understanding
from referee.rules.agreement import Agreement, agree
from referee.rules.cards import Card
from referee.rules.refusal import Refusal
from referee.web.core.gate import visit_if_any
from referee.web.core.rules_asked import agreement_query
from referee.web.rulings.cards import spelled
from referee.web.rulings.dispute import Dispute, endpoint_of
from referee.web.rulings.queries import hear


def rules_url(endpoint: str, agreement: Agreement, **values: Any) -> str:
    """A link that keeps the rules being read: the table's, or else those in the query."""
    here = visit_if_any()
    values |= here.pin if here else agreement_query(agreement)
    return url_for(endpoint, **values)


def ruling_url(said: Answer) -> str:
    return _referee_url(str(said.ruling), _ruled_by(said))


def _ruled_by(said: Answer) -> Agreement:
    return agree(said.deck.id) if said.other_deck else said.asked


def _referee_url(ruling: str, agreement: Agreement, **answers: Any) -> str:
    """At a table the referee rules only by that table's rules, so any others lead away from it."""
    endpoint, here = endpoint_of(ruling), visit_if_any()
    if here and here.game.agreement != agreement:
        return url_for(endpoint, **{"table": None, **agreement_query(agreement), **answers})
    return rules_url(endpoint, agreement, **answers)


@dataclass(frozen=True)
class AskLinks:
    question: str
    found: Understanding
    table: Agreement
    ignore: tuple[str, ...]

    def pick(self, said: Answer) -> str:
        """A pick stays on this screen, so that it keeps the question and what that states."""
        return self._ask(self.ignore, topic=said.topic, case=said.case or "")

    def keys(self, said: Answer) -> list[str]:
        """The house rules to offer. One that the question stated comes up only if it is alone.

        A choice returns without the stated rules among them, which would spoil one on another.
        """
        unstated = [key for key in said.keys if key not in self.found.assumed]
        return unstated or list(said.keys)

    def by_the_table(self, keys: list[str]) -> str:
        """This answer, with the table having the say on these rules."""
        picks = {key: request.args[key] for key in ("topic", "case") if key in request.args}
        return self._ask((*self.ignore, *keys), **picks)

    def ruling(self, said: Answer) -> str:
        """The referee's screen, with what the story told filled in for a person to check."""
        ruling, told = dispute_told(self.found.story, said)
        dispute = Dispute(ruling, _ruled_by(said), {})
        answers: dict[str, str] = {}
        for key, value in told.items():
            text = spelled(value) if isinstance(value, Card) else value
            # What was misread may not fit the rest, and is better left for the referee to ask.
            with suppress(Refusal):
                hear(replace(dispute, answers=answers | {key: text}))
                answers[key] = text
        assumed = ",".join(self.found.assumed) if not said.other_deck else ""
        checks = {"check": "y", "assumed": assumed or None} if answers or assumed else {}
        return _referee_url(ruling, _ruled_by(said), **answers, **checks)

    def _ask(self, ignore: tuple[str, ...], **values: str) -> str:
        keys = ",".join(dict.fromkeys(ignore)) or None
        return rules_url("rulebook.ask.ask", self.table, q=self.question, ignore=keys, **values)
