"""Cards owed after a draw card: what answers them, and which totals can exist."""

from collections.abc import Iterable

from referee.rules.cards import Card, Effect, Kind
from referee.rules.house import HouseRules
from referee.rules.refusal import Refusal

MAX_PENDING = 200
WITH_NO_SIZE = (Effect.DRAW_COLOR, Effect.ROULETTE, Effect.UNTIL_CARDS)


def has_no_size(kind: Kind) -> bool:
    """Its penalty has no fixed size, so it never stacks."""
    return kind.effect in WITH_NO_SIZE


def is_draw_card(kind: Kind) -> bool:
    return kind.draw > 0 or has_no_size(kind)


def stacks(kind: Kind, owed: Kind, rules: HouseRules) -> bool:
    """Whether `kind` may be added to a penalty whose last draw card is `owed`, in any color."""
    if not (kind.draw and owed.draw):
        return False
    if rules.stacking == "same":
        return kind.id == owed.id
    if rules.stacking == "up":
        return kind.draw >= owed.draw
    return rules.stacking == "any"


def last_stack_plays_out(rules: HouseRules) -> bool:
    """Whether a last draw card can be answered, and may come round to its player."""
    return rules.last_card_stack == "plays-out" and rules.stacking != "off"


def can_deflect(kind: Kind) -> bool:
    return not kind.wild and kind.effect in (Effect.SKIP, Effect.REVERSE)


def deflects(card: Card, owed: Card, rules: HouseRules) -> bool:
    """Whether `card` passes on (Skip) or sends back (Reverse) the penalty of `owed`."""
    return (
        rules.deflect
        and can_deflect(card.kind)
        and not owed.kind.wild
        and card.color is not None
        and card.color is owed.color
    )


def stack_totals(last: Kind, kinds: Iterable[Kind], rules: HouseRules) -> list[int]:
    """Every penalty that a stack ending in `last` can come to, smallest first.

    Copies are not counted, because tables shuffle decks together.
    """
    sizes = {kind.draw for kind in kinds if stacks(last, kind, rules)}
    totals = {last.draw}
    for total in range(last.draw, MAX_PENDING + 1):
        if total in totals:
            totals.update(total + size for size in sizes if total + size <= MAX_PENDING)
    return sorted(totals)


def check_pending(pending: int, last: Kind, kinds: Iterable[Kind], rules: HouseRules) -> None:
    """Refuse a penalty that cannot have built up. Any count says that an unsized one is owed."""
    if not 0 <= pending <= MAX_PENDING:
        raise Refusal("out-of-range", "pending", least=0, most=MAX_PENDING)
    if not pending or has_no_size(last):
        return
    if not last.draw:
        raise Refusal("nothing-to-draw", "pending", kind=last)
    if pending not in stack_totals(last, kinds, rules):
        unstacked = rules.stacking == "off" and pending > last.draw
        code = "stacking-is-off" if unstacked else "impossible-stack"
        raise Refusal(code, "pending", kind=last, count=pending)
