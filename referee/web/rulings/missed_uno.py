"""A missed, late or false call of UNO."""

from referee.rules.agreement import Agreement
from referee.rules.cards import Color
from referee.rules.decks import Deck
from referee.rules.missed_uno import Called, Next, UnoRuling, needs_next, rule_on_uno
from referee.rules.reasons import in_force
from referee.web.core.language import N_, _, listed
from referee.web.rulings import hearing as ask
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.hearing import AnswerLink, Decision, Hearing, Question
from referee.web.rulings.ruling_kind import RulingKind, RulingTile, one_of
from referee.web.rulings.text import Finding, Verdict, draws, parts

REASONS = {
    "never-called": N_("UNO must be called as the second-to-last card is played, and it was not."),
    "called-after-caught": N_("A call that comes only after the catch does not count."),
    "early-call-does-not-count": N_(
        "A call made on an earlier turn does not count. It is due with the second-to-last card."
    ),
    "late-call-does-not-count": N_(
        "The call was due with the play, and a late one does not count."
    ),
    "caught-in-time": N_(
        "It was caught before the next player drew or played. Older sheets stop a moment sooner,"
        " once that player takes a card from their hand."
    ),
    "forced-draw-excuses-nothing": N_(
        "Picking up a penalty is not a turn, so it could still be caught."
    ),
    "uno-penalty": N_("Cards for a missed UNO: %(cards)s.%(printings)s"),
    "no-uno-penalty": N_("A missed UNO costs nothing."),
    "caught-too-late": N_("It must be caught before the next player draws or plays."),
    "forced-draw-closes": N_("Once the penalty has been picked up, it is too late to catch."),
    "own-turn-closes": N_("When the same player goes again, it must be caught before they start."),
    "called-in-time": N_("UNO was called as the card was played, which is when it is due."),
    "called-before-caught": N_(
        "The call was due with the play, but it came before anyone caught it."
    ),
    "tie-goes-to-caller": N_("When caller and catcher speak at once, the caller is safe."),
    "already-out": N_("A player who has gone out has won, whatever they forgot to say."),
    "keeps-their-place": N_("A player who has gone out keeps their place, whatever they forgot."),
    "excused": N_("This player is excused from the penalty for a missed UNO."),
    "no-call-was-due": N_("Only a player who is down to one card has to call."),
    "false-call-is-free": N_("A false UNO or a false accusation costs nothing."),
    "false-call-costs": N_("Cards for a false UNO or a false accusation: %(cards)s."),
    "call-after-swap": N_("A player left with one card by a swap of hands must call UNO too."),
    "leaflet-sets-the-time": N_("That is if it was caught in time, which the leaflet decides."),
    "leaflet-decides": N_(
        "This table has no rule for it, and classic's may not be this box's. Look in the leaflet."
    ),
    "deck-has-no-call": N_("Nobody calls UNO in this game."),
}
_ENTRIES = {
    Called.TOGETHER: "uno-simultaneous",
    Called.GONE_OUT: "uno-out",
    Called.FALSE_CALL: "uno-false-call",
    Called.FALSE_ACCUSATION: "uno-false-call",
    Called.LATE: "uno-when-to-call",
    Called.IN_TIME: "uno-when-to-call",
}
# More excused players than this share one answer, so that "Someone else" stays in view.
_EXCUSED_OFFERED = 3


def hear(dispute: Dispute) -> Hearing:
    agreement, answers = dispute.agreement, dispute.answers
    player, accuser = dispute.opponents("accused", "challenger")
    excused = _is_excused(dispute, player)
    if "called" not in answers and not agreement.box.tiles:
        return Hearing(_called(dispute))
    called = Called(answers.get("called", Called.NEVER))
    folded = [] if agreement.box.tiles else [_called(dispute)]
    if needs_next(called, agreement):
        if "next" not in answers and not excused:
            return Hearing(_next(dispute), folded=folded)
        folded += [_next(dispute), *_swap(dispute)]
    next_player = Next(answers["next"]) if "next" in answers else None
    ruling, if_excused = (
        rule_on_uno(called, next_player, agreement, dispute.yes("swapped"), each)
        for each in (bool(excused), True)
    )
    # Nobody catches themselves. Once both are named, the two can still change places.
    taken, title = accuser if player is None else None, _("Who is it about?")
    about = ask.who(dispute, "accused", title, player, "challenger", "excused", but=taken)
    if excused is None and ruling != if_excused:
        return Hearing(_who_is_it_about(dispute), folded=[*folded, about])
    naming = [about] if dispute.names else []
    if len(dispute.names) > 2:
        # If only one player fits what was said, it is about them.
        fits = [at for at in dispute.still_in() if (at in (dispute.excused or ())) == excused]
        caught = fits[0] if player is None and len(fits) == 1 else player
        accusing = ask.who(dispute, "challenger", _("Who spoke up?"), accuser, but=caught)
        naming.insert(0 if ruling.accuser_cards else 1, accusing)
    json: dict[str, object] = {"cards": ruling.cards}
    if ruling.is_left_to_leaflet:
        json = {"decided_by": "leaflet"}
    if ruling.accuser_cards:
        json["accuser_cards"] = ruling.accuser_cards
    names = dispute.name(player, _("The player")), dispute.name(accuser, _("The accuser"))
    of_the_penalty = ("excused", "no-uno-penalty", "leaflet-decides")
    penalized = ruling.cards or ruling.reasons[0].code in of_the_penalty
    decision = Decision(
        _verdict(called, ruling, *names, agreement),
        json,
        _ENTRIES.get(called, "uno-penalty" if penalized else "uno-catch-window"),
        _rule_keys(called, next_player),
        ruling.cards or ruling.accuser_cards,
        player,
        accuser,
        implied={"excused": "yes"} if excused else {},
    )
    return Hearing(decision, folded=folded, naming=naming)


def _is_excused(dispute: Dispute, player: int | None) -> bool | None:
    """None where that depends on who it is about, and nobody has said."""
    said = dispute.flag("excused")
    if dispute.excused is None:
        return bool(said)
    accuser = dispute.seat("challenger")
    seats = [player] if player is not None else set(dispute.still_in()) - {accuser}
    possible = {seat in dispute.excused for seat in seats}
    dispute.refuse_clash(said is not None and said not in possible, "excused", "accused")
    return possible.pop() if len(possible) == 1 else said


def _rule_keys(called: Called, next_player: Next | None) -> tuple[str, ...]:
    if called in (Called.FALSE_CALL, Called.FALSE_ACCUSATION, Called.IN_TIME):
        return ("false_call_penalty",)
    late = ("late_call",) if called is Called.LATE else ()
    forced = ("forced_draw_closes",) if next_player is Next.FORCED_DRAW else ()
    return (*late, *forced, "uno_penalty")


def _called(dispute: Dispute) -> Question:
    labels = {
        "never": _("No"),
        "late": _("Late"),
        "together": _("At the same moment"),
        "after-catch": _("After being caught"),
        "in-time": _("Yes, as they played the card"),
        "earlier-turn": _("Only on an earlier turn"),
        "false-call": _("They said it with more cards left"),
        "false-accusation": _("They were accused with more cards left"),
        "gone-out": _("They have already gone out"),
    }
    hints = {
        "never": _("They never said it"),
        "late": _("But before anyone caught it"),
        "together": _("Just as they were caught"),
    }
    marks = {
        "never": ask.NO,
        "late": (Color.YELLOW, "…"),
        "together": (Color.BLUE, "="),
        "after-catch": (Color.RED, "!"),
    }
    rare = labels.keys() - marks.keys()
    title = _("Did they say UNO?")
    return ask.pick(dispute, "called", title, labels, hints=hints, marks=marks, rare=rare)


def _next(dispute: Dispute) -> Question:
    labels = {
        "waiting": _("Not yet"),
        "started": _("Yes"),
        "forced-draw": _("Only picked up a penalty"),
        "own-turn": _("The same player has started again"),
    }
    hints = {
        "forced-draw": _("The card was a draw card, and the player after has not started"),
        "own-turn": _("As after a Skip with two players"),
    }
    if in_force(dispute.agreement).victim_plays:
        hints["forced-draw"] = _("The card was a draw card, and they have not taken their turn")
    title = _("Has the next player drawn or played a card?")
    if dispute.agreement.box.launcher:
        title = _("Has the next player pressed the launcher or played a card?")
        labels["forced-draw"] = _("Only pressed for a penalty")
        hints["forced-draw"] = _("As for a Hit 2, and nobody has started a turn")
    marks = {
        "waiting": ask.NO,
        "started": ask.YES,
        "forced-draw": (Color.YELLOW, "+"),
        "own-turn": (Color.BLUE, "↺"),
    }
    return ask.pick(
        dispute,
        "next",
        title,
        labels,
        hints=hints,
        hint=_("Go by the moment when it was caught."),
        marks=marks,
        rare=() if dispute.players == 2 else ("own-turn",),
    )


def _who_is_it_about(dispute: Dispute) -> Question:
    seats = [seat for seat in sorted(dispute.excused or ()) if seat != dispute.seat("challenger")]
    hint = _("Excused from the penalty")
    excused = [
        AnswerLink(dispute.name(seat), dispute.link(accused=seat + 1), hint=hint) for seat in seats
    ]
    if len(excused) > _EXCUSED_OFFERED:
        names = listed(each.label for each in excused)
        excused = [AnswerLink(_("Someone who is excused"), dispute.link(excused="yes"), hint=names)]
    other = AnswerLink(_("Someone else"), dispute.link(excused="no"))
    return Question("accused", _("Who is it about?"), (*excused, other))


def _swap(dispute: Dispute) -> list[Question]:
    agreement = dispute.agreement
    if not (agreement.box.swaps_hands or in_force(agreement).seven_zero):
        return []
    swapped = ask.toggle(dispute, "swapped", _("A swap left them with one card"))
    return [ask.circumstances([swapped])]


def _verdict(
    called: Called, ruling: UnoRuling, player: str, accuser: str, agreement: Agreement
) -> Verdict:
    box = agreement.box
    if ruling.is_left_to_leaflet:
        return Verdict("leaflet", _("The leaflet decides"), "", parts(ruling.reasons, REASONS, box))
    cards, older = ruling.cards or ruling.accuser_cards, agreement.box.older_uno_penalty
    printings = ""
    if older and ruling.box is None:
        printings = " " + _("The 2001 classic sheet says %(cards)s.", cards=older)
    then = _("Play goes on where it was. Nobody misses a turn.")
    if not box.rules_known:
        then = ""
    if called is Called.GONE_OUT:
        for_places = agreement.rules.scoring == "places"
        then = _("Play goes on if two or more are left.") if for_places else _("The round is over.")
    return Verdict(
        finding=_finding(called, ruling),
        headline=_headline(called, ruling, player, accuser, box),
        then=then,
        parts=parts(ruling.reasons, REASONS, box, cards=cards, printings=printings),
        tone="penalty" if cards else "clear",
        box=f"{_headline(called, ruling.box, player, accuser, box)}." if ruling.box else "",
    )


def _finding(called: Called, ruling: UnoRuling) -> str:
    if called is Called.FALSE_CALL:
        return "false-call"
    if called is Called.FALSE_ACCUSATION or ruling.accuser_cards:
        return "false-accusation"
    return "missed-uno" if ruling.cards else "safe"


def _headline(called: Called, ruling: UnoRuling, player: str, accuser: str, box: Deck) -> str:
    if ruling.accuser_cards:
        return draws(accuser, ruling.accuser_cards, box)
    if ruling.cards:
        return draws(player, ruling.cards, box)
    if called is Called.FALSE_ACCUSATION:
        return _("Nobody presses") if box.launcher else _("Nobody draws")
    if box.launcher:
        return _("%(name)s does not press", name=player)
    return _("%(name)s draws nothing", name=player)


def _tiles(agreement: Agreement) -> list[RulingTile]:
    return [RulingTile(_("Missed UNO"), _("Is there a penalty?"), "1!")]


RULING = RulingKind(
    topic="missed-uno",
    title=N_("Missed UNO"),
    keys={
        "called": one_of(*Called),
        "next": one_of(*Next),
        "swapped": Dispute.flag,
        "excused": Dispute.flag,
        "accused": Dispute.seat,
        "challenger": Dispute.seat,
    },
    hear=hear,
    findings={
        "missed-uno": Finding(N_("Caught without a call of UNO")),
        "safe": Finding(N_("No penalty for UNO")),
        "false-call": Finding(N_("A false call of UNO")),
        "false-accusation": Finding(N_("A false accusation"), about="challenger"),
    },
    tiles=_tiles,
    any_box=True,
)
