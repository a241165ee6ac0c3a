"""Whose turn is it? Seats count clockwise from 0."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.cards import Card, Effect, FlexSide, Kind
from referee.rules.penalties import WITH_NO_SIZE, has_no_size
from referee.rules.reasons import Reason, from_classic, in_force
from referee.rules.refusal import Refusal
from referee.rules.sides import side_in_play


@dataclass(frozen=True)
class Turn:
    # Who plays next, once any penalty has been drawn.
    seat: int
    clockwise: bool
    # Who faces the card's penalty. Where they may answer it, the move is theirs first.
    victim: int | None = None
    # Who misses a turn without drawing.
    skipped: tuple[int, ...] = ()


@dataclass(frozen=True)
class TurnRuling:
    turn: Turn
    reasons: tuple[Reason, ...]
    # What the box would have ruled, if a house rule lets the victim answer or forbids it.
    box_reason: Reason | None = None
    # Who would play by the box, if a house rule makes that someone else.
    box_turn: Turn | None = None


def seat_after(seat: int, clockwise: bool, players: int, steps: int = 1) -> int:
    return (seat + (steps if clockwise else -steps)) % players


def turn_after(
    effect: Effect, seat: int, clockwise: bool, players: int, victim_plays: bool = False
) -> Turn:
    """The turn after the player at `seat`, one of `players` still in, plays a card."""
    if effect in (Effect.REVERSE, Effect.REVERSE_DRAW):
        clockwise = not clockwise
    if effect in (Effect.DRAW, Effect.REVERSE_DRAW, *WITH_NO_SIZE):
        comes_back = effect is Effect.REVERSE_DRAW and players == 2
        victim = seat if comes_back else seat_after(seat, clockwise, players)
        return Turn(
            seat_after(victim, clockwise, players, int(not victim_plays)), clockwise, victim
        )
    skips = {
        Effect.SKIP: 1,
        Effect.SKIP_TWO: 2,
        Effect.SKIP_EVERYONE: players - 1,
        Effect.REVERSE: 1 if players == 2 else 0,
    }
    return _skipping(skips.get(effect, 0), seat, clockwise, players)


def has_flex_side(kind: Kind, agreement: Agreement) -> bool:
    return kind.id in agreement.box.kinds and agreement.box.kinds[kind.id].flex is not None


def plays_on_after_last_card(players: int, agreement: Agreement) -> bool:
    """`players` are those who were still in when it was played."""
    return agreement.rules.scoring == "places" and players > 2


def rule_on_turn(
    kind: Kind,
    seat: int,
    clockwise: bool,
    players: int,
    agreement: Agreement,
    flex_side: bool = False,
    last: bool = False,
) -> TurnRuling:
    """`clockwise` is the direction before the card was played. With `last`, its player went out."""
    check_seat(seat, players, agreement, "player")
    side_in_play(agreement.deck, [("card", Card(kind))])
    if last and not plays_on_after_last_card(players, agreement):
        raise Refusal("round-is-over", "last")
    if flex_side:
        ruling = _flex_side(kind, seat, clockwise, players, agreement)
    else:
        ruling = _regular_side(kind, seat, clockwise, players, agreement)
    if not last:
        return ruling
    turn = ruling.turn
    if turn.seat == seat:
        turn = replace(turn, seat=seat_after(seat, turn.clockwise, players))
    reasons = (*ruling.reasons, Reason("plays-on-for-places", Basis.HOUSE))
    return replace(ruling, turn=turn, reasons=reasons)


def _flex_side(
    kind: Kind, seat: int, clockwise: bool, players: int, agreement: Agreement
) -> TurnRuling:
    if not has_flex_side(kind, agreement):
        raise Refusal("no-flex-side", "flex")
    reverses = kind.flex is FlexSide.REVERSE
    skips = players - 1 if kind.flex is FlexSide.SKIP else int(reverses)
    turn = _skipping(skips, seat, clockwise != reverses, players)
    return TurnRuling(turn, (Reason(f"flex-{kind.flex}"),))


def _regular_side(
    kind: Kind, seat: int, clockwise: bool, players: int, agreement: Agreement
) -> TurnRuling:
    box = agreement.by_the_box()
    turn, box_turn = (
        turn_after(kind.effect, seat, clockwise, players, in_force(each).victim_plays)
        for each in (agreement, box)
    )
    answers, printed = tuple(answers_to(kind, agreement)), tuple(answers_to(kind, box))
    box_reason = None
    if bool(answers) != bool(printed):
        box_reason = (*printed, from_classic("no-stacking", box))[0]
    reasons = (*_effect(kind, players, agreement), *answers)
    return TurnRuling(turn, reasons, box_reason, None if box_turn == turn else box_turn)


def check_seat(seat: int, players: int, agreement: Agreement, field: str) -> None:
    agreement.deck.check_player_count(players)
    if not 0 <= seat < players:
        raise Refusal("out-of-range", field, least=1, most=players)


def _skipping(count: int, seat: int, clockwise: bool, players: int) -> Turn:
    *skipped, then = (seat_after(seat, clockwise, players, steps + 1) for steps in range(count + 1))
    return Turn(then, clockwise, skipped=tuple(skipped))


def _effect(kind: Kind, players: int, agreement: Agreement) -> Iterator[Reason]:
    effect = kind.effect
    victim_plays = Reason("victim-plays", agreement.basis("victim_plays"))
    if effect is Effect.REVERSE_DRAW:
        yield Reason("reverse-draw-comes-back" if players == 2 else "reverse-draw")
        if in_force(agreement).victim_plays:
            yield victim_plays
    elif effect is Effect.UNTIL_CARDS:
        yield Reason(effect.value)
        missed = Reason("pressing-costs-the-turn", Basis.USUAL)
        yield victim_plays if in_force(agreement).victim_plays else missed
    elif effect is Effect.ALL_PRESS:
        yield from (Reason(effect.value), Reason("all-press-costs-no-turn", Basis.USUAL))
    elif effect is Effect.DRAW or has_no_size(kind):
        if in_force(agreement).victim_plays:
            yield victim_plays
        else:
            yield from_classic("draw", agreement) if kind.draw else Reason(effect.value)
    elif effect is Effect.REVERSE:
        yield from_classic("reverse-skips" if players == 2 else "reverse", agreement)
    elif effect is Effect.SKIP:
        yield from_classic("skip", agreement)
    elif effect is Effect.SKIP_TWO and players == 2:
        yield Reason("skip-two-of-two", Basis.USUAL)
    elif effect in (Effect.SKIP_TWO, Effect.SKIP_EVERYONE, Effect.TARGETED_DRAW):
        yield Reason(effect.value)
    elif kind.blank or kind.id not in agreement.box.kinds:
        yield Reason("as-written-on-it", Basis.HOUSE)
    else:
        yield from_classic("play-goes-on", agreement)


def answers_to(kind: Kind, agreement: Agreement) -> Iterator[Reason]:
    """What the victim of a draw card may do instead of drawing."""
    rules = in_force(agreement)
    if kind.draw and rules.stacking != "off":
        yield Reason("victim-may-stack", agreement.basis("stacking"))
    if kind.draw and rules.deflect and not kind.wild:
        yield Reason("victim-may-deflect", agreement.basis("deflect"))
