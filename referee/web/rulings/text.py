"""What all verdicts share in words, and a recorded ruling in one line.

A name always starts its sentence, so "The challenger" and "ana" both read well, in any language.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from referee.game.events import RulingRecorded
from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.cards import Card, Color, Kind
from referee.rules.decks import DEFAULT_DECK, Deck, all_decks
from referee.rules.reasons import Reason
from referee.web.core.language import N_, _, isolated, language, ngettext
from referee.web.rulings import launcher_text

_BASES = {
    Basis.PRINTED: N_("Printed rule"),
    Basis.HOUSE: N_("This table's house rule"),
    Basis.USUAL: N_("The box is silent: usual practice"),
    Basis.CLASSIC: N_("As in classic UNO"),
}
_COLORS = {
    Color.RED: N_("red"),
    Color.YELLOW: N_("yellow"),
    Color.GREEN: N_("green"),
    Color.BLUE: N_("blue"),
    Color.PINK: N_("pink"),
    Color.TEAL: N_("teal"),
    Color.ORANGE: N_("orange"),
    Color.PURPLE: N_("purple"),
}
# Among a record's answers: the name in its line, as it was when the ruling was given.
RECORDED_NAME = "recorded_name"


@dataclass(frozen=True)
class ReasonText:
    text: str
    basis: Basis | None


@dataclass(frozen=True)
class Verdict:
    finding: str
    # Who does what, and then how play goes on.
    headline: str
    then: str
    parts: tuple[ReasonText, ...]
    tone: Literal["penalty", "clear", "neutral"] = "neutral"
    # What the box would have ruled, if a house rule changed the outcome.
    box: str = ""
    # What it takes for granted because its address did not say.
    premise: str = ""


def parts(
    reasons: Iterable[Reason], texts: Mapping[str, str], box: Deck, **facts: Any
) -> tuple[ReasonText, ...]:
    texts = {**texts, **launcher_text.REASONS} if box.launcher else texts
    return tuple(ReasonText(_(texts[reason.code], **facts), reason.basis) for reason in reasons)


def basis_name(basis: Basis) -> str:
    return _(_BASES[basis])


def color_name(color: Color) -> str:
    return _(_COLORS[color])


def card_name(card: Card) -> str:
    name = card.kind.name(language())
    if card.color is None:
        return name
    return _("%(color)s %(card)s", color=color_name(card.color), card=name)


def card_decides(kind: Kind, agreement: Agreement) -> str:
    """Of one of the table's own cards."""
    name, own = kind.name(language()), agreement.own_card(kind)
    if agreement.box.has_unlisted_cards and not (own and own.rule):
        return _("The leaflet in your box says what “%(card)s” does.", card=name)
    return _("“%(card)s” is this table's own card, so your rule for it decides.", card=name)


def draws(name: str, cards: int, box: Deck, until_color: bool = False) -> str:
    """With `until_color`, the penalty has no fixed size."""
    if box.launcher and until_color:
        return _("%(name)s presses until cards come out", name=name)
    if box.launcher:
        return ngettext(
            "%(name)s presses %(num)s time", "%(name)s presses %(num)s times", cards, name=name
        )
    if until_color and cards:
        return _("%(name)s draws until the color, then %(num)s more", name=name, num=cards)
    if until_color:
        return _("%(name)s draws until the color", name=name)
    return ngettext("%(name)s draws %(num)s", "%(name)s draws %(num)s", cards, name=name)


def box_of(ruling: RulingRecorded) -> Deck:
    return all_decks().get(dict(ruling.answers).get("deck", "")) or all_decks()[DEFAULT_DECK]


def cards_drawn(ruling: RulingRecorded, name: str) -> str:
    """The usual end of a recorded ruling's line. `name` is empty if nobody was named."""
    if not ruling.cards:
        return isolated(name)
    if name:
        return draws(name, ruling.cards, box_of(ruling))
    if box_of(ruling).launcher:
        return ngettext("%(num)s press", "%(num)s presses", ruling.cards)
    return ngettext("%(num)s card to draw", "%(num)s cards to draw", ruling.cards)


@dataclass(frozen=True)
class Finding:
    """One way in which a ruling can come out."""

    name: str
    # Whom its line names, and what it says of them.
    about: Literal["accused", "challenger"] = "accused"
    deed: Callable[[RulingRecorded, str], str] = cards_drawn


# By code. The registry adds each ruling's own to those that any ruling can come to.
FINDINGS = {
    "leaflet": Finding(N_("The referee does not know this box's rules")),
    "own-card": Finding(N_("The referee does not judge this card")),
}


def name_in_line(ruling: RulingRecorded, names: Mapping[int, str]) -> str:
    about = getattr(ruling, FINDINGS[ruling.finding].about)
    return dict(ruling.answers).get(RECORDED_NAME) or names.get(about, "")


def ruling_line(ruling: RulingRecorded, names: Mapping[int, str]) -> str:
    """For the history and the big screen. An imported ruling may hold anything at all."""
    if not (finding := FINDINGS.get(ruling.finding)):
        return _("A ruling")
    deed = finding.deed(ruling, name_in_line(ruling, names))
    return f"{_(finding.name)}: {deed}" if deed else _(finding.name)
