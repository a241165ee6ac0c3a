"""Where the referee gives no verdict: for a box whose rules it does not know, or a box's own card.

It then shows what the table has agreed on the subject, and leaves the rest to the leaflet.
"""

from referee.rulebook.answers import agreed_rule
from referee.rulebook.entries import all_entries
from referee.rules.basis import Basis
from referee.rules.cards import Kind
from referee.web.core.language import _, language
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.hearing import AnswerLink, Decision, Hearing
from referee.web.rulings.text import ReasonText, Verdict, card_decides


def hear(dispute: Dispute) -> Hearing:
    agreement = dispute.agreement
    entries = [entry for entry in all_entries().values() if entry.ruling == dispute.topic]
    keys = tuple(key for key in agreement.box.options if any(e.house_rule == key for e in entries))
    agreed = [
        f"{agreed_rule(key, agreement, language())}." for key in keys if key in agreement.house_keys
    ]
    # The page shows the rule that is pinned to the first entry by itself.
    others = {entry.id for entry in entries[1:]}
    agreed += [rule.text for rule in agreement.pinned_rules if rule.topic in others]
    agreed += [f"{card.name}: {card.rule}" for card in agreement.own_cards if card.rule]
    then = _("Except for what this table has agreed:") if agreed else ""
    parts = tuple(ReasonText(text, Basis.HOUSE) for text in agreed)
    verdict = Verdict("leaflet", _("The leaflet decides"), then, parts)
    return Hearing(Decision(verdict, {"decided_by": "leaflet"}, entries[0].id, keys))


def is_unjudged(kind: Kind, dispute: Dispute) -> bool:
    """A card that a box has and its deck's file lacks may do anything."""
    agreement = dispute.agreement
    return agreement.box.has_unlisted_cards and agreement.own_card(kind) is not None


def by_its_rule(kind: Kind, dispute: Dispute, cards: list[AnswerLink]) -> Hearing:
    """The page quotes the rule of any card in dispute that has one."""
    then = card_decides(kind, dispute.agreement)
    verdict = Verdict("own-card", _("The card's own rule decides"), then, ())
    return Hearing(Decision(verdict, {"decided_by": "card"}, "own-cards"), cards=cards)
