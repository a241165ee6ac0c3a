"""The challenge to a Wild Draw Four, and to the wild draw cards of Flip."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.cards import Card, Color, Kind
from referee.rules.house import HouseRules
from referee.rules.penalties import (
    check_pending,
    has_no_size,
    is_draw_card,
    last_stack_plays_out,
)
from referee.rules.reasons import Reason, from_classic, in_force
from referee.rules.refusal import Refusal
from referee.rules.sides import side_in_play
from referee.rules.turn import answers_to, has_flex_side, seat_after

FAILED_CHALLENGE_EXTRA = 2

Outcome = Literal["bluff", "honest", "no-challenge", "wrong-player", "too-late"]


@dataclass(frozen=True)
class Challenge:
    # None only with a deck that has no +4 and nothing else to challenge.
    card: Kind | None
    # The accused held a card that forbids the play (`is_bluff`). None until someone has looked.
    held: bool | None = None
    # The whole penalty, this card's share included; 0 stands for this card alone.
    pending: int = 0
    on_wild: bool = False
    last: bool = False
    # The challenger is the player who would draw.
    by_victim: bool = True
    already_drew: bool = False
    flex_side: bool = False


@dataclass(frozen=True)
class ChallengeRuling:
    outcome: Outcome
    # Where no challenge is heard, the "challenger" is whoever the card was played against.
    draws: Literal["accused", "challenger"]
    # With `until_color`, the cards drawn after the named color has shown.
    cards: int
    until_color: bool
    reasons: tuple[Reason, ...]
    # What the box would have ruled, if a house rule changed the outcome.
    box: "ChallengeRuling | None" = None
    # The player that it was played on takes a turn after drawing.
    victim_plays: bool = False

    @property
    def bluff(self) -> bool:
        return self.outcome == "bluff"


def can_be_challenged(kind: Kind, rules: HouseRules) -> bool:
    return kind.challengeable and rules.challenge


def is_bluff(hand: Iterable[Card], color: Color, rules: HouseRules) -> bool:
    """`hand` is what was left after the play, and `color` what was in play before it."""
    return any(rules.wild_blocks if card.kind.wild else card.color is color for card in hand)


def challenge_penalty(pending: int, bluff: bool) -> int:
    """What the loser draws: the accused after a bluff, the challenger otherwise."""
    return pending if bluff else pending + FAILED_CHALLENGE_EXTRA


def judge_hand(hand: tuple[Card, ...], color: Color, card: Kind, agreement: Agreement) -> bool:
    """`is_bluff` for a hand that a person entered. No refusal names one of its cards."""
    named: list[tuple[str, Card | Color]] = [("card", Card(card)), ("color", color)]
    side_in_play(agreement.deck, named + [("hand", held) for held in hand])
    bluff = is_bluff(hand, color, in_force(agreement))
    if not bluff and any(not held.kind.wild and held.color is None for held in hand):
        raise Refusal("hand-needs-colors", "hand")
    return bluff


def cards_to_challenge(agreement: Agreement) -> list[Kind]:
    """What a challenge can be about; in a deck with none, its +4 if it has one."""
    kinds = agreement.box.kinds.values()
    printed = [kind for kind in kinds if kind.challengeable]
    return printed or [kind for kind in kinds if kind.draw == 4][:1]


def directions_onto(accused: int, challenger: int, players: int) -> list[bool]:
    """The directions, True for clockwise, in which the accused's card falls on the challenger."""
    return [way for way in (True, False) if seat_after(accused, way, players) == challenger]


def needs_hand(challenge: Challenge, agreement: Agreement) -> bool:
    """Whether the accused's hand can still change the outcome."""
    return not challenge.last and _dismissal(challenge, agreement) is None


def check_challenge(challenge: Challenge, agreement: Agreement) -> None:
    card = challenge.card
    if challenge.last and challenge.held:
        raise Refusal("last-card-holds-nothing", "held")
    if challenge.flex_side and not (card and has_flex_side(card, agreement)):
        raise Refusal("no-flex-side", "flex")
    if card is None:
        if cards_to_challenge(agreement):
            raise Refusal("answer-needed", "card", text="card")
        return
    side = side_in_play(agreement.deck, [("card", Card(card))])
    if not is_draw_card(card):
        raise Refusal("nothing-to-draw", "card", kind=card)
    if has_no_size(card) and challenge.pending:
        raise Refusal("never-stacks", "pending", kind=card)
    check_pending(challenge.pending, card, agreement.deck.sides[side], in_force(agreement))


def rule_on_challenge(challenge: Challenge, agreement: Agreement) -> ChallengeRuling:
    check_challenge(challenge, agreement)
    if challenge.held is None and needs_hand(challenge, agreement):
        raise Refusal("answer-needed", "held", text="held")
    ruling = _judge(challenge, agreement)
    printed = agreement.by_the_box()
    if printed.rules.stacking == "off":
        challenge = replace(challenge, pending=0)
    if challenge.held is None and needs_hand(challenge, printed):
        # Nobody looked at the hand, so all that can be said is that the box would have.
        return replace(ruling, reasons=(*ruling.reasons, Reason("box-allows-challenge")))
    box = _judge(challenge, printed)
    same = replace(box, reasons=()) == replace(ruling, reasons=())
    return ruling if same else replace(ruling, box=box)


def _dismissal(challenge: Challenge, agreement: Agreement) -> tuple[Outcome, Reason] | None:
    """Why the challenge is not heard at all."""
    card = challenge.card
    if not any(kind.challengeable for kind in agreement.box.kinds.values()):
        return "no-challenge", Reason("deck-has-no-challenge")
    if card is None or not card.challengeable:
        return "no-challenge", from_classic("card-has-no-challenge", agreement)
    if not can_be_challenged(card, in_force(agreement)):
        return "no-challenge", Reason("challenge-off", agreement.basis("challenge"))
    if challenge.flex_side:
        return "no-challenge", Reason("flex-side-has-no-challenge", Basis.USUAL)
    if not challenge.by_victim:
        return "wrong-player", Reason("only-the-victim", Basis.USUAL)
    if challenge.already_drew:
        return "too-late", Reason("only-before-drawing", Basis.USUAL)
    return None


def _judge(challenge: Challenge, agreement: Agreement) -> ChallengeRuling:
    card = challenge.card
    until_color = card is not None and has_no_size(card)
    pending = challenge.pending or (card.draw if card else 0)
    rules, dismissal = in_force(agreement), _dismissal(challenge, agreement)
    bluff = bool(challenge.held) and not dismissal
    goes_on = not challenge.last or rules.scoring == "places"
    plays = rules.victim_plays and goes_on and not (bluff or challenge.flex_side or card is None)
    then = [Reason("victim-plays", agreement.basis("victim_plays"))] if plays else []
    if challenge.last and goes_on:
        then.append(Reason("plays-on-for-places", Basis.HOUSE))
    if dismissal:
        outcome, reason = dismissal
        settled = challenge.already_drew or challenge.flex_side
        if card and not settled and (goes_on or last_stack_plays_out(rules)):
            then += answers_to(card, agreement)
        reasons = (reason, *then)
        return ChallengeRuling(outcome, "challenger", pending, until_color, reasons, None, plays)
    return ChallengeRuling(
        outcome="bluff" if bluff else "honest",
        draws="accused" if bluff else "challenger",
        cards=challenge_penalty(pending, bluff),
        until_color=until_color,
        reasons=(*_reasons(challenge, agreement), *then),
        victim_plays=plays,
    )


def _reasons(challenge: Challenge, agreement: Agreement) -> Iterator[Reason]:
    if challenge.last:
        yield Reason("last-card-is-honest", Basis.USUAL)
    else:
        code = "held-color" if challenge.held else "held-no-color"
        if in_force(agreement).wild_blocks:
            yield Reason(f"{code}-or-wild", agreement.basis("wild_blocks"))
        else:
            yield from_classic(code, agreement, "wild_blocks")
        if challenge.on_wild:
            yield Reason("named-color-counts", Basis.USUAL)
    if challenge.card and challenge.pending > challenge.card.draw:
        yield Reason("whole-stack", Basis.USUAL)
    if challenge.held:
        yield Reason("card-stands", Basis.USUAL)
    else:
        yield from_classic("failed-challenge", agreement)
