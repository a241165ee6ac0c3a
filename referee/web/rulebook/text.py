"""Ask's words, where they are not the rulebook's own."""

from collections.abc import Mapping

from referee.rulebook.answers import Answer
from referee.rulebook.asking.understanding import OWN_CARDS
from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.decks import Deck
from referee.rules.refusal import Refusal
from referee.web.agreement import rules_text
from referee.web.agreement import text as agreement_text
from referee.web.core.language import N_, _, language, listed

OUR_RULES = "our-rules"
_HELP = {
    "no-question": N_("Ask in your own words, in English or Russian."),
    "question-too-long": N_(
        "That is a long story. Ask just the question, in up to %(most)s characters."
    ),
    "no-words": N_("Use words or cards, such as “can I put a +2 on a +4?”"),
}


def help_line(refusal: Refusal) -> str:
    return _(_HELP[refusal.code], **refusal.facts)


def nothing_fits() -> str:
    return _("No rule of UNO fits that question. Put it another way, or take it to the Referee.")


def premise(said: Answer, table: Agreement, assumed: Mapping[str, str]) -> str:
    """What an answer that is not for this table's deck and rules depends on. It goes first."""
    deck = said.deck.name(language())
    if said.deck.id != table.deck_id and said.deck.named_by_table and not assumed:
        return f"{deck}:"
    if said.other_deck or not assumed:
        return _("With the %(deck)s deck:", deck=deck) if said.deck.id != table.deck_id else ""
    rules = listed(
        _("“%(rule)s”", rule=_rule_name(key, text, said.deck)) for key, text in assumed.items()
    )
    if said.deck.id != table.deck_id:
        return _("With the %(deck)s deck, if you play %(rules)s:", deck=deck, rules=rules)
    return _("This table has not agreed on %(rules)s. If it had:", rules=rules)


def difference(other: Answer, said: Answer) -> str:
    """As little of another answer as tells it from the one that was said."""
    if other.headline != said.headline:
        return f"{other.headline}."
    return other.reason if other.reason != said.reason else ""


def with_our_deck(ours: Answer, said: Answer) -> str:
    box = ours.asked.deck
    deck = box.name(language())
    if ours.other_deck and box.has_unlisted_cards:
        return _("With your box, its own leaflet decides.")
    if ours.other_deck:
        return _("This does not apply to your deck, %(deck)s.", deck=deck)
    if rule := ours.pinned or difference(ours, said):
        return _("With your deck, %(deck)s: %(rule)s", deck=deck, rule=rule)
    return _("It is the same with your deck, %(deck)s.", deck=deck)


def _rule_name(key: str, text: str, box: Deck) -> str:
    label = rules_text.label(key, text, box)
    return f"{rules_text.name(key, box)}: {label}" if text.isdecimal() else label


def agreed(said: Answer) -> list[str]:
    """The entries on the table's rules and on its cards go on to list them."""
    if said.topic == OWN_CARDS:
        cards = said.asked.own_cards
        return [agreement_text.own_card(card, card.rule not in said.pinned) for card in cards]
    if said.topic != OUR_RULES:
        return []
    lines = [clause.text for clause in agreement_text.departures(said.asked)]
    return [*agreement_text.box_cards(said.asked), *lines, agreement_text.how_to_win(said.asked)]


def box_label(said: Answer) -> str:
    printed = said.box and said.box.basis in (Basis.PRINTED, Basis.CLASSIC)
    return _("By the box:") if printed else _("Without this house rule:")


def reason(said: Answer) -> str:
    """All that is said under an answer's headline, as plain text."""
    notes = (f"{note.headline}." if note.headline else note.text for note in said.notes)
    sentences = [said.reason, *agreed(said), *notes]
    if said.basis is Basis.USUAL:
        sentences.append(_("Your table may agree otherwise."))
    if said.box and not agreed(said):
        sentences += [box_label(said), said.box.text]
    return " ".join(sentences)
