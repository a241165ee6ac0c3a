"""Whether a number before a card in the singular may count it: "two wild", «1 пропуск 1 реверс».

It is a card in "2 skip" and "seven skip", as in nearly every hand. It may be a count only where it
is small and something else points that way.
"""

from collections.abc import Hashable
from itertools import pairwise

from referee.words.language import fold, listed
from referee.words.terms import Role, Term, TermReader
from referee.words.tokens import Form

# Few hands hold more of one card.
_FEW = 3


class Counting:
    """How the speaker of one text counts."""

    def __init__(self, terms: list[Term], reader: TermReader) -> None:
        self._text, articles = reader.text, listed("articles", reader.language)
        self._has_numbers = any(kind.number is not None for kind in reader.kinds.values())
        # Someone who says "two wilds" means "one skip" as a count too.
        self._plurals = any(term.plural and term.role is not Role.POINTS for term in terms)
        pairs = map(_may_be_tallied, [None, *terms], terms, terms[1:])
        self._tallies = sum(pairs) > 1
        self._beside_article = {
            term.start
            for pair in pairwise(terms)
            if any(fold(self._text[each.start : each.end]) in articles for each in pair)
            for term in pair
        }

    def is_sure(self, numeral: Term, card: Term) -> bool:
        spoken_one = numeral.number == 1 and numeral.form is Form.NUMERAL
        return (
            spoken_one
            and card.named
            and self._plurals
            and numeral.start not in self._beside_article
        )

    def question(
        self, before: Term | None, numeral: Term, card: Term, colored: bool
    ) -> Hashable | None:
        """The doubt about a number, if any. `colored` is for a color between it and the card."""
        if not self._may_count(before, numeral, card, colored):
            return None
        if numeral.number == 1 or numeral.in_digits:
            return "counts", numeral.in_digits
        return "counts", fold(self._text[numeral.start : card.end])

    def _may_count(self, before: Term | None, numeral: Term, card: Term, colored: bool) -> bool:
        number, listing = numeral.number, _continues_list(before, numeral)
        if not 0 < number <= 9 or numeral.start in self._beside_article:
            return False
        if before and before.role is Role.COLOR:
            return False
        if card.named and not self._has_numbers:
            return True
        if card.looks_plural and 1 < number <= _FEW + 1 and not listing:
            return True
        if not numeral.in_digits and (card.in_digits or (colored and not listing)):
            return number <= _FEW + 1
        if numeral.in_digits and self._tallies and _may_be_tallied(before, numeral, card):
            return True
        if number > _FEW or listing:
            return False
        one_of = number == 1 and self._plurals
        if numeral.in_digits:
            return colored or card.form is Form.NUMERAL or (one_of and card.named)
        return card.named or one_of


def _continues_list(before: Term | None, numeral: Term) -> bool:
    """As the one does in "nine one skip"."""
    return before is not None and before.role is Role.NUMBER and before.form is numeral.form


def _may_be_tallied(before: Term | None, numeral: Term, card: Term) -> bool:
    """Whether it is like a line of "1 skip 2 wild"."""
    if numeral.form is not Form.DIGITS or not 0 < numeral.number <= _FEW or not card.named:
        return False
    if before and before.role in (Role.COLOR, Role.TIMES):
        return False
    return numeral.number == 1 or not _continues_list(before, numeral)
