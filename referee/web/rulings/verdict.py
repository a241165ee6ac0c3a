"""The verdict's page."""

import hashlib
from typing import Any

from flask import render_template, url_for

from referee.rules.agreement import Agreement
from referee.web.core.pages import public_url
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.hearing import Decision, Hearing
from referee.web.rulings.queries import public_query


def render_verdict(
    dispute: Dispute, hearing: Hearing, decision: Decision, table: Agreement, **context: Any
) -> str:
    """`table` has the table's rules in its own words, which no query carries."""
    query: dict[str, Any] = public_query(dispute, decision)
    disputed = (table.own_card(each.card.kind) for each in hearing.cards if each.card)
    pinned = [f"{card.name}: {card.rule}" for card in dict.fromkeys(disputed) if card and card.rule]
    pinned += [rule.text for rule in table.pinned_rules if rule.topic == decision.entry]
    return render_template(
        "rulings/verdict.html",
        dispute=dispute,
        hearing=hearing,
        decision=decision,
        pinned=pinned,
        own_rules=table.own_rules,
        version=version_of(dispute, decision),
        link_to_send=public_url(url_for(dispute.endpoint, table=None, **query)),
        **context,
    )


def version_of(dispute: Dispute, decision: Decision) -> str:
    """Differs whenever the verdict may, and is the same in every language."""
    agreement, verdict = dispute.agreement, decision.verdict
    named = decision.accused is not None or decision.challenger is not None
    facts = (
        agreement.deck_id,
        [agreement.rules.text(key) for key in (*decision.rule_keys, "scoring")],
        [rule.text for rule in agreement.pinned_rules if rule.topic == decision.entry],
        (verdict.finding, decision.json, decision.implied),
        dispute.names if named else dispute.players,
    )
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
