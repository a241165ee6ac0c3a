"""Can this go on that?"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.cards import Card, Color, Effect, Kind, Side
from referee.rules.consequences import consequences
from referee.rules.matching import (
    color_in_play,
    match,
    may_end_on,
    may_join,
    may_jump_in,
    may_play_drawn_card,
)
from referee.rules.penalties import (
    can_deflect,
    check_pending,
    deflects,
    has_no_size,
    is_draw_card,
    last_stack_plays_out,
    stack_totals,
    stacks,
)
from referee.rules.reasons import Reason, from_classic, in_force
from referee.rules.refusal import Refusal
from referee.rules.sides import side_in_play

MAX_CARDS_AT_ONCE = 8
# A Discard All can take a whole hand with it, and a bigger hand than this is knocked out.
MAX_CARDS_DISCARDED = 24


@dataclass(frozen=True)
class Play:
    card: Card
    top: Card
    # The color named on a wild `top`.
    color: Color | None = None
    # Penalty cards owed before the play. Any count will do for a penalty of no fixed size.
    pending: int = 0
    # Further cards put down in the same turn, in order.
    also: tuple[Card, ...] = ()
    out_of_turn: bool = False
    # The play empties the hand.
    last: bool = False
    # Flex: the second color of `card`, and whether its player's Power Card shows green.
    second_color: Color | None = None
    power: bool = True
    # Its player has drawn in this same turn: for want of a play, or a part of what is `pending`.
    just_drawn: bool = False
    # Its player has just drawn the penalty for `top`, or is the one whom `top` skipped.
    by_victim: bool = False
    # The penalty that is still owed is for the card on which someone went out.
    on_last_card: bool = False


@dataclass(frozen=True)
class PlayRuling:
    # None when it depends on a color that was not said. `reasons` then say why the play fails
    # if the colors differ, and `if_colors_match` is the ruling if they do not.
    allowed: bool | None
    reasons: tuple[Reason, ...]
    # The cards that the next player faces after an allowed play, or that are still owed after
    # a refused one.
    penalty: int = 0
    if_colors_match: "PlayRuling | None" = None
    # What the box would have ruled, if a house rule changed the outcome.
    box: "PlayRuling | None" = None
    # What a refused play costs, besides taking it back.
    misplay_cards: int = 0


# One test that a play must pass: whether it did, and why.
_Check = tuple[bool, Reason]


def rule_on_play(play: Play, agreement: Agreement) -> PlayRuling:
    if len(play.also) >= (most := most_at_once(play.card.kind)):
        raise Refusal("too-many-at-once", "also", most=most)
    _check_circumstances(play)
    named = [("top", play.top), ("color", play.color), ("card", play.card)]
    named += [("second_color", play.second_color), *(("also", card) for card in play.also)]
    side = side_in_play(agreement.deck, named)
    if play.second_color and not has_second_color(play.card.kind, agreement):
        raise Refusal("no-second-color", "second_color")
    rulings = [_rule(play, owed, side, agreement) for owed in _owed(play, side, agreement)]
    if len({ruling.allowed for ruling in rulings}) > 1:
        raise Refusal("name-the-draw-card", "top")
    return rulings[0]


def most_at_once(first: Kind) -> int:
    return MAX_CARDS_DISCARDED if first.effect is Effect.DISCARD_ALL else MAX_CARDS_AT_ONCE


def has_second_color(kind: Kind, agreement: Agreement) -> bool:
    return agreement.box.second_colors and kind.number is not None


def skips(kind: Kind, players: int | None = None) -> bool:
    """Whether it costs someone a turn without a draw. With no count, whether it can."""
    if kind.effect is Effect.REVERSE:
        return players in (None, 2)
    return kind.effect in (Effect.SKIP, Effect.SKIP_TWO, Effect.SKIP_EVERYONE)


def _check_circumstances(play: Play) -> None:
    if play.by_victim and not (is_draw_card(play.top.kind) or skips(play.top.kind)):
        raise Refusal("nothing-to-draw", "victim", kind=play.top.kind)
    clashes = {
        ("victim", "pending"): play.by_victim and play.pending,
        ("victim", "out_of_turn"): play.by_victim and play.out_of_turn,
        ("on_last", "pending"): play.on_last_card and not play.pending,
        ("drawn", "out_of_turn"): play.just_drawn and play.out_of_turn,
        # Whoever has just drawn holds at least two cards.
        ("drawn", "last"): play.just_drawn and play.last and not play.also,
    }
    for (field, other), clash in clashes.items():
        if clash:
            raise Refusal("contradiction", field, one=field, other=other)


def pending_totals(top: Kind, side: Side, agreement: Agreement) -> list[int]:
    """Every fixed penalty that can still be owed with this card on the pile, smallest first."""
    rules, kinds = in_force(agreement), agreement.deck.sides[side]
    lasts = _deflected(top, side, agreement) or ([top] if top.draw else [])
    return sorted({total for last in lasts for total in stack_totals(last, kinds, rules)})


def _deflected(top: Kind, side: Side, agreement: Agreement) -> list[Kind]:
    """The draw cards that `top` can have turned away."""
    if not (in_force(agreement).deflect and can_deflect(top)):
        return []
    return [kind for kind in agreement.deck.sides[side] if kind.draw and not kind.wild]


def _owed(play: Play, side: Side, agreement: Agreement) -> list[Kind | None]:
    """The draw cards that the penalty can be for: under a deflecting card, it is out of sight."""
    rules, kinds, top = in_force(agreement), agreement.deck.sides[side], play.top.kind
    if play.pending > 0 and (colored := _deflected(top, side, agreement)):
        beneath = [kind for kind in colored if play.pending in stack_totals(kind, kinds, rules)]
        if not beneath:
            raise Refusal("impossible-stack", "pending", kind=top, count=play.pending)
        return [*beneath]
    check_pending(play.pending, top, kinds, rules)
    return [top if play.pending else None]


def _rule(play: Play, owed: Kind | None, side: Side, agreement: Agreement) -> PlayRuling:
    ruling = _rule_in_any_color(play, owed, side, agreement)
    box = _rule_in_any_color(play, owed, side, agreement.by_the_box())
    same = (box.allowed, box.misplay_cards) == (ruling.allowed, ruling.misplay_cards)
    return ruling if same else replace(ruling, box=box)


def _rule_in_any_color(play: Play, owed: Kind | None, side: Side, table: Agreement) -> PlayRuling:
    ruling = _judge(play, owed, table)
    if not ruling.allowed:
        # Colors only ever have to be equal, so if any would do, one color for them all does.
        for color in side.colors:
            hoped = _judge(_painted(play, color), owed, table)
            if hoped.allowed:
                return replace(ruling, allowed=None, if_colors_match=hoped)
    return ruling


def _painted(play: Play, color: Color) -> Play:
    card, *also = (
        each if each.kind.wild or each.color else Card(each.kind, color)
        for each in (play.card, *play.also)
    )
    in_play = color_in_play(play.top, play.color) or color
    return replace(play, card=card, also=tuple(also), color=in_play)


def _judge(play: Play, owed: Kind | None, agreement: Agreement) -> PlayRuling:
    checks = list(_checks(play, owed, agreement))
    kind = play.card.kind
    if faults := [reason for passed, reason in checks if not passed]:
        sized = owed is not None and not has_no_size(owed)
        reasons = (*faults, *_after_refusal(faults, agreement))
        cost = in_force(agreement).misplay_penalty
        return PlayRuling(False, reasons, play.pending * sized, misplay_cards=cost)
    # A jump-in cancels the action of the card beneath, so it takes that card's place in a stack.
    replaces = play.out_of_turn and play.pending and kind.draw
    penalty = play.pending if replaces else play.pending + kind.draw
    further = consequences(kind, play.last, agreement, play.pending)
    reasons = (*(reason for _, reason in checks), *further)
    return PlayRuling(True, reasons, 0 if has_no_size(kind) else penalty)


def _checks(play: Play, owed: Kind | None, agreement: Agreement) -> Iterator[_Check]:
    rules = in_force(agreement)
    color = color_in_play(play.top, play.color)
    skipped = play.by_victim and skips(play.top.kind)
    if play.by_victim and not skipped:
        code = "victim-plays" if rules.victim_plays else "victim-misses-turn"
        reason = from_classic(code, agreement, "victim_plays")
        if play.top.kind.effect is Effect.UNTIL_CARDS and not rules.victim_plays:
            reason = Reason(code, Basis.USUAL)
        yield rules.victim_plays, reason
    if play.on_last_card and (rules.stacking != "off" or rules.deflect or rules.jump_in):
        yield _on_last_card(agreement)
    if play.out_of_turn or skipped:
        jumps = may_jump_in(play.card, Card(play.top.kind, color), rules)
        if skipped and not jumps:
            yield False, Reason("skipped-plays-nothing", Basis.USUAL)
        if rules.jump_in or not skipped:
            code = "jump-in" if jumps else "not-identical" if rules.jump_in else "out-of-turn"
            yield jumps, from_classic(code, agreement, "jump_in")
    elif owed:
        yield from _answer(play.card, Card(owed, color), agreement)
    else:
        yield _match(play, color, agreement)
    if play.just_drawn:
        yield (False, Reason("begun-to-draw", Basis.USUAL)) if owed else _just_drawn(agreement)
    if play.also:
        yield _together(play, agreement)
    if play.last and not may_end_on(play.card.kind, rules):
        yield False, Reason("cannot-end-on-action", agreement.basis("end_on_action"))


def _on_last_card(agreement: Agreement) -> _Check:
    rules = in_force(agreement)
    if last_stack_plays_out(rules):
        return True, Reason("last-stack-plays-out", agreement.basis("last_card_stack"))
    if rules.scoring == "places":
        return True, Reason("plays-on-for-places", Basis.HOUSE)
    return False, Reason("last-stack-ends", agreement.basis("last_card_stack", Basis.USUAL))


def _just_drawn(agreement: Agreement) -> _Check:
    rules = in_force(agreement)
    if not may_play_drawn_card(rules):
        return False, Reason("drawn-card-waits", agreement.basis("drawn_card"))
    if rules.must_play:
        return True, Reason("drawn-card-must-be-played", agreement.basis("must_play"))
    return True, from_classic("drawn-card-plays", agreement, "must_play")


def _together(play: Play, agreement: Agreement) -> _Check:
    rules = in_force(agreement)
    joins = all(may_join(card, play.card, rules) for card in play.also)
    if play.card.kind.effect is Effect.DISCARD_ALL:
        return joins, Reason("discards-its-color" if joins else "discards-only-its-color")
    if joins and play.just_drawn:
        return False, Reason("only-the-drawn-card", Basis.USUAL)
    return joins, from_classic(_multiples_code(play, joins, agreement), agreement, "multiples")


def _match(play: Play, color: Color | None, agreement: Agreement) -> _Check:
    how = match(play.card, play.top.kind, color)
    if agreement.box.tiles:
        fits = how in ("same-color", "same-number")
        return fits, Reason("tile-matches" if fits else "tile-does-not-match")
    if how:
        own = play.card.kind.id not in agreement.box.kinds
        if own:
            return True, Reason("own-card", Basis.HOUSE)
        return True, Reason("all-wild") if agreement.box.all_wild else from_classic(how, agreement)
    if play.second_color and play.second_color is color:
        return play.power, Reason("second-color" if play.power else "power-card-red")
    return False, from_classic("not-named-color" if play.top.kind.wild else "no-match", agreement)


def _answer(card: Card, owed: Card, agreement: Agreement) -> Iterator[_Check]:
    rules, stacking = in_force(agreement), agreement.basis("stacking")
    if stacks(card.kind, owed.kind, rules):
        yield True, Reason(f"stacks-{rules.stacking}", stacking)
        if not match(card, owed.kind, owed.color):
            yield True, Reason("stack-in-any-color", Basis.USUAL)
    elif deflects(card, owed, rules):
        code = "passed-on" if card.kind.effect is Effect.SKIP else "sent-back"
        yield True, Reason(code, agreement.basis("deflect"))
    elif rules.deflect and can_deflect(card.kind):
        code = "wild-not-deflected" if owed.kind.wild else "deflect-needs-color"
        yield False, Reason(code, agreement.basis("deflect"))
    elif rules.stacking == "off":
        if is_draw_card(card.kind):
            yield False, from_classic("no-stacking", agreement, "stacking")
        else:
            yield False, from_classic("must-draw", agreement)
    elif has_no_size(owed.kind) or has_no_size(card.kind):
        printed = Effect.ROULETTE in (owed.kind.effect, card.kind.effect)
        yield False, Reason("no-fixed-size", Basis.PRINTED if printed else Basis.USUAL)
    elif card.kind.draw:
        yield False, Reason(f"stacks-only-{rules.stacking}", stacking)
    else:
        yield False, Reason("must-stack-or-draw", stacking)


def _multiples_code(play: Play, joins: bool, agreement: Agreement) -> str:
    multiples = in_force(agreement).multiples
    if multiples == "off":
        return "one-card-a-turn"
    if any(card.kind.number is None for card in (play.card, *play.also)):
        return "only-numbers-together"
    return f"together-{multiples}" if joins else f"together-only-{multiples}"


def _after_refusal(faults: list[Reason], agreement: Agreement) -> Iterator[Reason]:
    if agreement.box.animals and any(fault.code == "no-match" for fault in faults):
        yield Reason("animals-match")
    costs = in_force(agreement).misplay_penalty
    basis = agreement.basis("misplay_penalty", Basis.USUAL)
    yield Reason("misplay-costs" if costs else "taken-back", basis)
