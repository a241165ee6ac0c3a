"""Numbers that say what the cards are worth, and must not be added to them: "wild 50 skip 20"."""

from referee.rules.refusal import Refusal
from referee.words.doubts import Doubts
from referee.words.groups import Group
from referee.words.terms import Role, Term
from referee.words.tokens import Form


def without_values(
    groups: list[Group], terms: list[Term], text: str, doubts: Doubts
) -> list[Group]:
    if len(groups) < 2 or all(term.role is not Role.TOTAL for term in terms):
        return _without_values(groups, text, doubts)
    # "7 skip, total 27" must add up.
    kept, total = _without_values(groups[:-1], text, doubts), groups[-1]
    if not _is_points(total) or total.value != sum(found.value for found in kept):
        raise Refusal("unclear-count", text=text[:60])
    return kept


def _without_values(groups: list[Group], text: str, doubts: Doubts) -> list[Group]:
    kept: list[Group] = []
    so_far = 0
    for before, found, after in zip([None, *groups], groups, [*groups[1:], None], strict=False):
        if kept and before and found.after is Role.LINK and _is_number(found):
            span = _span(before, found)
            repeats = found.value in (so_far, before.value, before.term.value)
            if repeats and (_is_points(found) or doubts.ask("values", text, *span)):
                continue
            if _is_points(found) or not found.value or before.count or before is not kept[-1]:
                raise Refusal("unclear-count", text=text[slice(*span)][:60])
            if doubts.ask("counts after", text, *span):
                so_far += before.value * (found.value - 1)
                before.count = found.value
                continue
        elif (card := _valued(found, kept, before, after, so_far)) and doubts.ask(
            "values", text, *_span(card, found)
        ):
            # Nobody gives values and adds up with pluses at once.
            doubts.strain += doubts.answers.get("sum", False)
            continue
        kept.append(found)
        so_far += found.value
    return kept


def _span(*groups: Group) -> tuple[int, int]:
    return min(each.term.start for each in groups), max(each.term.end for each in groups)


def _valued(
    number: Group, kept: list[Group], before: Group | None, after: Group | None, so_far: int
) -> Group | None:
    """The card beside a number that may give its value, or that of the hand up to it."""
    if not _is_points(number):
        return None
    if kept and number.after is None and _is_card(kept[-1]):
        own = before is kept[-1] and number.value in (before.value, before.term.value)
        if own or (len(kept) > 1 and number.value == so_far):
            return kept[-1]
    # The plus of "20 +2" adds or names a card, but the 20 is not its value.
    plus = after and after.term.form in (Form.DRAW, Form.SPOKEN_PLUS)
    if after and after.after is None and _is_card(after) and not plus:
        return after if number.value == after.value else None
    return None


def _is_card(found: Group) -> bool:
    return found.term.named or found.color is not None


def _is_number(found: Group) -> bool:
    return not _is_card(found) and found.count is None


def _is_points(found: Group) -> bool:
    return _is_number(found) and (found.points or found.value > 9)
