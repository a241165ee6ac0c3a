"""What else a table should hear about a card that may be played."""

from collections.abc import Iterator

from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.cards import Effect, Kind
from referee.rules.challenge import can_be_challenged
from referee.rules.house import HouseRules
from referee.rules.penalties import last_stack_plays_out
from referee.rules.reasons import Reason, from_classic, in_force
from referee.rules.scoring import counts_cards


def moves_hands(kind: Kind, rules: HouseRules) -> bool:
    """A 7 swaps two hands, and a 0 passes them all on."""
    return rules.seven_zero and kind.number in (0, 7)


def consequences(
    kind: Kind, last: bool, agreement: Agreement, pending: int = 0
) -> Iterator[Reason]:
    """`pending` is the penalty that the card answers."""
    rules = in_force(agreement)
    if last:
        if not agreement.box.tiles:
            yield _going_out(kind, pending, agreement)
            yield from _after_going_out(kind.draw + pending > 0, agreement)
    elif can_be_challenged(kind, rules) and rules.wild_blocks:
        yield Reason("open-to-challenge-with-wilds", agreement.basis("wild_blocks"))
    elif can_be_challenged(kind, rules):
        yield from_classic("open-to-challenge", agreement, "wild_blocks")
    elif kind.challengeable:
        yield Reason("any-time", agreement.basis("challenge"))
    elif kind.effect in (Effect.REVERSE_DRAW, Effect.TARGETED_DRAW, Effect.ALL_PRESS):
        yield Reason(kind.effect.value)
    elif moves_hands(kind, rules):
        code = "seven-swaps" if kind.number else "zero-passes"
        yield Reason(code, agreement.basis("seven_zero"))


def _going_out(kind: Kind, pending: int, agreement: Agreement) -> Reason:
    rules = in_force(agreement)
    if kind.effect is Effect.SHUFFLE:
        return Reason("dealt-back-in", Basis.USUAL)
    if kind.effect is Effect.SWAP and kind.compulsory:
        return Reason("last-swap-unclear", Basis.USUAL if kind.wild else None)
    if kind.effect is Effect.SWAP or moves_hands(kind, rules):
        return Reason("out-before-swap", Basis.USUAL)
    if kind.effect is Effect.FLIP and counts_cards(rules):
        return Reason("flips-before-scoring", Basis.USUAL)
    if kind.adds_cards or pending:
        code = "drawn-cards-score" if counts_cards(rules) else "last-card-takes-effect"
        return from_classic(code, agreement)
    return from_classic("goes-out", agreement)


def _after_going_out(leaves_penalty: bool, agreement: Agreement) -> Iterator[Reason]:
    rules = in_force(agreement)
    if leaves_penalty and last_stack_plays_out(rules):
        yield Reason("last-stack-plays-out", agreement.basis("last_card_stack"))
    elif leaves_penalty and rules.stacking != "off" and rules.scoring != "places":
        yield Reason("last-stack-ends", agreement.basis("last_card_stack", Basis.USUAL))
    if rules.scoring == "places":
        yield Reason("plays-on-for-places", Basis.HOUSE)
