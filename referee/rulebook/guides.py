"""The picture guide to a deck's cards, and whom each deck suits."""

from collections.abc import Mapping
from dataclasses import dataclass

from referee.rulebook.entries import Case, card_cases
from referee.rulebook.facts import facts_of, holds
from referee.rulebook.wording import wording
from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.cards import Kind, Side
from referee.rules.decks import Deck
from referee.words.vocabulary import name_in


@dataclass(frozen=True)
class CardLine:
    # One kind, or all the numbers that do nothing special and score their face value.
    kinds: tuple[Kind, ...]
    name: str
    does: str
    basis: Basis | None
    see: str | None
    # None for the line of numbers.
    points: int | None
    # What the box gives it, if the table has changed that.
    printed_points: int | None


def card_guide(agreement: Agreement, language: str) -> Mapping[Side, tuple[CardLine, ...]]:
    return {
        side: _lines(kinds, agreement, language) for side, kinds in agreement.deck.sides.items()
    }


def entry_on(kind: Kind, agreement: Agreement) -> str | None:
    """The entry that says what a card does."""
    return _case_for(kind, agreement).see


def suits(deck: Deck, language: str) -> str:
    """Empty for a deck that nobody has written advice for."""
    return deck.suits.get(language, "")


def _case_for(kind: Kind, agreement: Agreement) -> Case:
    facts = {**facts_of(agreement), "printed": agreement.box.kinds, "kind": kind}
    return next(case for case in card_cases() if holds(case.when, facts))


def _lines(kinds: tuple[Kind, ...], agreement: Agreement, language: str) -> tuple[CardLine, ...]:
    words, printed = wording(language), agreement.box.kinds
    facts = dict(facts_of(agreement))
    groups: dict[tuple[Case, str], list[Kind]] = {}
    for kind in kinds:
        case = _case_for(kind, agreement)
        groups.setdefault((case, "" if kind.points == kind.number else kind.id), []).append(kind)

    def line(case: Case, kind: Kind, *more: Kind) -> CardLine:
        changed = kind.id in agreement.changed_values
        own = agreement.own_card(kind)
        does = words.text("cards", "cases", case.id, facts=facts | {"kind": kind})
        return CardLine(
            kinds=(kind, *more),
            name=words.text("cards", "numbers") if more else name_in(kind, language),
            does=own.rule if own and own.rule else does,
            basis=Basis.HOUSE if own and own.rule else case.basis,
            see=case.see,
            points=None if more else kind.points,
            printed_points=printed[kind.id].points if changed else None,
        )

    lines = (line(case, *group) for (case, _), group in groups.items())
    return tuple(sorted(lines, key=lambda each: each.points is not None))
