"""A missed, late or false call of UNO."""

from dataclasses import dataclass, replace
from enum import StrEnum

from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.house import HouseRules
from referee.rules.reasons import Reason, from_classic, in_force
from referee.rules.refusal import Refusal


class Called(StrEnum):
    NEVER = "never"
    # After a pause, but before anyone caught it.
    LATE = "late"
    # Only once someone had caught it, which is no better than never.
    AFTER_CATCH = "after-catch"
    IN_TIME = "in-time"
    EARLIER_TURN = "earlier-turn"
    # Caller and catcher spoke at the same moment.
    TOGETHER = "together"
    GONE_OUT = "gone-out"
    # Called with more than one card left.
    FALSE_CALL = "false-call"
    # Accused while holding more than one card.
    FALSE_ACCUSATION = "false-accusation"


class Next(StrEnum):
    """How far play had gone when the player was caught."""

    WAITING = "waiting"
    # The victim of their draw card has picked up, and the player after has not started.
    FORCED_DRAW = "forced-draw"
    STARTED = "started"
    # The offender was next to play, as happens with two players, and has started that turn.
    OWN_TURN = "own-turn"


@dataclass(frozen=True)
class UnoRuling:
    # For the player who called or should have.
    cards: int
    reasons: tuple[Reason, ...]
    accuser_cards: int = 0
    # What the box would have ruled, if a house rule changed the outcome.
    box: "UnoRuling | None" = None

    @property
    def is_left_to_leaflet(self) -> bool:
        return self.reasons[0].basis is None


def call_was_missed(called: Called, rules: HouseRules) -> bool:
    if called is Called.LATE:
        return rules.late_call == "penalty"
    return called in (Called.NEVER, Called.AFTER_CATCH, Called.EARLIER_TURN)


def can_still_catch(next_player: Next, rules: HouseRules) -> bool:
    if next_player is Next.FORCED_DRAW:
        return not rules.forced_draw_closes
    return next_player is Next.WAITING


def uno_penalty(called: Called, next_player: Next, rules: HouseRules) -> int:
    """The cards for a player who is down to one and has been caught."""
    caught = call_was_missed(called, rules) and can_still_catch(next_player, rules)
    return rules.uno_penalty if caught else 0


def needs_next(called: Called, agreement: Agreement) -> bool:
    """Whether it matters how far play had gone."""
    has_a_window = agreement.box.rules_known and not agreement.box.tiles
    return has_a_window and uno_penalty(called, Next.WAITING, in_force(agreement)) > 0


def rule_on_uno(
    called: Called,
    next_player: Next | None,
    agreement: Agreement,
    swapped: bool = False,
    excused: bool = False,
) -> UnoRuling:
    """`swapped` says that the one card came from a swap of hands and not from a play.

    An `excused` player pays nothing for a missed call. A false one costs them as it does anyone.
    """
    if agreement.box.tiles:
        return UnoRuling(0, (Reason("deck-has-no-call"),))
    if not agreement.box.rules_known:
        return _as_agreed(called, agreement, excused)
    if next_player is None and needs_next(called, agreement) and not excused:
        raise Refusal("answer-needed", "next", text="next")
    ruling = _judge(called, next_player or Next.WAITING, agreement)
    if excused and uno_penalty(called, next_player or Next.WAITING, in_force(agreement)):
        ruling = UnoRuling(0, (Reason("excused", Basis.HOUSE),))
    if swapped:
        ruling = replace(ruling, reasons=(*ruling.reasons, Reason("call-after-swap", Basis.USUAL)))
    if next_player is None and needs_next(called, agreement.by_the_box()):
        # Nobody said how far play had gone, so what the box would have ruled is not known.
        return ruling
    box = _judge(called, next_player or Next.WAITING, agreement.by_the_box())
    same = (box.cards, box.accuser_cards) == (ruling.cards, ruling.accuser_cards)
    return ruling if same else replace(ruling, box=box)


def _as_agreed(called: Called, agreement: Agreement, excused: bool) -> UnoRuling:
    """With a box whose rules are not known, only the table's own penalties are."""
    rules, missed = agreement.rules, called in (Called.NEVER, Called.AFTER_CATCH)
    if missed and excused:
        return UnoRuling(0, (Reason("excused", Basis.HOUSE),))
    if missed and not agreement.leaves_to_leaflet("uno_penalty"):
        if not rules.uno_penalty:
            return UnoRuling(0, (Reason("no-uno-penalty", Basis.HOUSE),))
        reasons = (Reason("uno-penalty", Basis.HOUSE), Reason("leaflet-sets-the-time", None))
        return UnoRuling(rules.uno_penalty, reasons)
    false = called in (Called.FALSE_CALL, Called.FALSE_ACCUSATION)
    if false and not agreement.leaves_to_leaflet("false_call_penalty"):
        cost, by_caller = rules.false_call_penalty, called is Called.FALSE_CALL
        reason = Reason("false-call-costs" if cost else "false-call-is-free", Basis.HOUSE)
        return UnoRuling(cost * by_caller, (reason,), cost * (not by_caller))
    return UnoRuling(0, (Reason("leaflet-decides", None),))


def _judge(called: Called, next_player: Next, agreement: Agreement) -> UnoRuling:
    rules = in_force(agreement)
    if call_was_missed(called, rules):
        return _missed(called, next_player, agreement)
    cost = rules.false_call_penalty
    false = Reason(
        "false-call-costs" if cost else "false-call-is-free",
        agreement.basis("false_call_penalty", Basis.USUAL),
    )
    match called:
        case Called.FALSE_CALL:
            return UnoRuling(cost, (false,))
        case Called.FALSE_ACCUSATION:
            return UnoRuling(0, (from_classic("no-call-was-due", agreement), false), cost)
        case Called.IN_TIME:
            return UnoRuling(0, (from_classic("called-in-time", agreement), false), cost)
        case Called.TOGETHER:
            return UnoRuling(0, (Reason("tie-goes-to-caller", Basis.USUAL),))
        case Called.GONE_OUT:
            if rules.scoring == "places":
                return UnoRuling(0, (Reason("keeps-their-place", Basis.HOUSE),))
            return UnoRuling(0, (from_classic("already-out", agreement),))
    return UnoRuling(0, (from_classic("called-before-caught", agreement),))


def _missed(called: Called, next_player: Next, agreement: Agreement) -> UnoRuling:
    rules = in_force(agreement)
    if not rules.uno_penalty:
        return UnoRuling(0, (Reason("no-uno-penalty", agreement.basis("uno_penalty")),))
    forced = agreement.basis("forced_draw_closes", Basis.USUAL)
    if not can_still_catch(next_player, rules):
        closed = {
            Next.STARTED: from_classic("caught-too-late", agreement),
            Next.FORCED_DRAW: Reason("forced-draw-closes", forced),
            Next.OWN_TURN: Reason("own-turn-closes", Basis.USUAL),
        }
        return UnoRuling(0, (closed[next_player],))
    fault = {
        Called.NEVER: from_classic("never-called", agreement),
        Called.AFTER_CATCH: from_classic("called-after-caught", agreement),
        Called.EARLIER_TURN: Reason("early-call-does-not-count", Basis.USUAL),
        Called.LATE: Reason("late-call-does-not-count", agreement.basis("late_call")),
    }
    window = Reason("forced-draw-excuses-nothing", forced)
    if next_player is Next.WAITING:
        window = from_classic("caught-in-time", agreement)
    size = from_classic("uno-penalty", agreement, "uno_penalty")
    return UnoRuling(uno_penalty(called, next_player, rules), (fault[called], window, size))
