"""Can this go on that?"""

from dataclasses import replace

from referee.rules.cards import Card, Color, Effect, Side
from referee.rules.matching import color_in_play
from referee.rules.penalties import MAX_PENDING, can_deflect, has_no_size, is_draw_card
from referee.rules.play import (
    MAX_CARDS_AT_ONCE,
    Play,
    PlayRuling,
    has_second_color,
    most_at_once,
    pending_totals,
    rule_on_play,
    skips,
)
from referee.rules.reasons import in_force
from referee.web.core.language import N_, _, ngettext
from referee.web.rulings import hearing as ask
from referee.web.rulings import leaflet, play_text
from referee.web.rulings.cards import CardsGiven, card_or_color, read_cards, spelled
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.hearing import AnswerLink, Decision, Hearing, Question
from referee.web.rulings.ruling_kind import RulingKind, one_of, up_to
from referee.web.rulings.text import Finding, color_name

_TOTALS_OFFERED = 9
_COMMON_TOTALS = 2


def hear(dispute: Dispute) -> Hearing:
    read, answers = read_cards(dispute), dispute.answers
    top, card = read.one("top"), read.one("card")
    cards = _disputed(dispute, read)
    if top is None or card is None or dispute.yes("add"):
        sides = [] if cards else ask.sides(dispute, read.side)
        return Hearing(_pad(dispute, read), sides, cards=cards)
    play = _read_play(dispute, read, card, top)
    ruling = _rule(dispute, play)
    owed, flex = _owed(dispute, play, read.side), _second_color(dispute, play)
    skipped, others = _skipped(dispute, play), [_circumstances(dispute, play)]
    said_owed = {"pending", "victim"} & answers.keys()
    if owed and is_draw_card(top.kind) and not said_owed and dispute.can_ask:
        return Hearing(owed, folded=others, cards=cards)
    if skipped and skipped.is_open and dispute.can_ask:
        return Hearing(skipped, folded=others, cards=cards)
    if leaflet.is_unjudged(card.kind, dispute) and (play.pending or play.by_victim):
        return leaflet.by_its_rule(card.kind, dispute, cards)
    if ruling.allowed is None:
        return Hearing(_color(dispute, play, read.side), folded=others, cards=cards)
    if flex and dispute.can_ask and flex.is_open:
        return Hearing(flex, folded=others, cards=cards)
    seat = dispute.seat("player")
    naming = [ask.who(dispute, "player", _("Who played it?"), seat)] if dispute.names else []
    folded = [question for question in (owed, skipped, flex) if question]
    return Hearing(_decision(dispute, play, ruling, seat), others, folded, cards, naming=naming)


def _read_play(dispute: Dispute, read: CardsGiven, card: Card, top: Card) -> Play:
    color, second = read.colors.get("color"), read.colors.get("second_color")
    power = dispute.answers.get("power")
    dispute.refuse_clash(color and top.color not in (None, color), "color", "top")
    dispute.refuse_clash(second and second is card.color, "second_color", "card")
    dispute.refuse_clash(second and power == "none", "power", "second_color")
    dispute.refuse_clash(power and not dispute.agreement.box.second_colors, "power", "deck")
    return Play(
        card,
        top,
        color=color,
        pending=dispute.number("pending", 0, MAX_PENDING) or 0,
        also=read.cards.get("also", ()),
        out_of_turn=dispute.yes("out_of_turn"),
        last=dispute.yes("last"),
        second_color=second,
        power=power != "red",
        just_drawn=dispute.yes("drawn"),
        by_victim=dispute.yes("victim"),
        on_last_card=dispute.yes("on_last"),
    )


def _rule(dispute: Dispute, play: Play) -> PlayRuling:
    ruling = rule_on_play(play, dispute.agreement)
    refused_then = dispute.recorded_finding == "not-allowed" and ruling.allowed is not False
    if refused_then and play.card.kind.effect is Effect.DISCARD_ALL:
        # Release 1.0 did not know that a Discard All takes other cards with it.
        plain = replace(play.card, kind=replace(play.card.kind, effect=Effect.OTHER))
        return rule_on_play(replace(play, card=plain), dispute.agreement)
    return ruling


def _decision(dispute: Dispute, play: Play, ruling: PlayRuling, seat: int | None) -> Decision:
    players: int | None = len(dispute.still_in(seat)) or None
    if dispute.some_may_be_out and "out" not in dispute.answers:
        players = None
    rules, box = in_force(dispute.agreement), dispute.agreement.box
    verdict = play_text.verdict(play, ruling, dispute.name(seat), players, rules, box)
    if leaflet.is_unjudged(play.card.kind, dispute) and ruling.allowed:
        verdict = replace(verdict, then=_("What happens next is for the card's own rule to say."))
    cards = ruling.misplay_cards
    json = {"allowed": ruling.allowed, **({"cards": cards} if cards else {})}
    return Decision(verdict, json, _entry(play), _rule_keys(play, ruling), cards, seat)


def _entry(play: Play) -> str:
    if play.by_victim:
        return "skip-card" if skips(play.top.kind) else "draw-card-loses-turn"
    if play.just_drawn and not play.pending:
        return "play-drawn-card"
    if play.on_last_card:
        return "last-card-draw-penalty"
    if play.out_of_turn:
        return "jump-in"
    if play.pending:
        return "stacking" if is_draw_card(play.card.kind) else "deflect-draw-card"
    if play.also:
        discards = play.card.kind.effect is Effect.DISCARD_ALL
        return "no-mercy-discard-all" if discards else "one-card-per-turn"
    if play.last:
        return "end-on-action-card"
    return "wild4-when-legal" if play.card.kind.challengeable else "matching"


def _rule_keys(play: Play, ruling: PlayRuling) -> tuple[str, ...]:
    kind, stays = play.card.kind, bool(ruling.allowed)
    last_penalty = play.on_last_card or (play.last and stays and ruling.penalty)
    skipped, drawn = play.by_victim and skips(play.top.kind), play.just_drawn and not play.pending
    deciding = {
        "jump_in": play.out_of_turn or skipped,
        "drawn_card": drawn,
        "draw": drawn and not stays,
        "last_card_stack": last_penalty,
        "stacking": last_penalty or (play.pending and is_draw_card(kind)),
        "deflect": play.pending and can_deflect(kind),
        "victim_plays": (play.by_victim and not skipped)
        or has_no_size(kind if stays else play.top.kind),
        "multiples": play.also and kind.effect is not Effect.DISCARD_ALL,
        "end_on_action": play.last and kind.number is None,
        "challenge": stays and kind.challengeable and not play.last,
        "seven_zero": stays and kind.number in (0, 7),
        "misplay_penalty": not stays,
    }
    # A plain match is decided by no house rule. Only playing it in turn could be.
    return tuple(key for key, decides in deciding.items() if decides) or ("jump_in",)


def _disputed(dispute: Dispute, read: CardsGiven) -> list[AnswerLink]:
    also, flex = read.cards.get("also", ()), ("second_color", "power")
    # Only a Discard All can have taken so many with it.
    too_many = ["also", "drawn"] if len(also) >= MAX_CARDS_AT_ONCE else []
    cards = [ask.disputed(dispute, c, "card", *flex, *too_many) for c in read.cards.get("card", ())]
    cards += [ask.disputed(dispute, card, "also", "drawn") for card in also]
    if top := read.one("top"):
        shown = Card(top.kind, color_in_play(top, read.colors.get("color")))
        about_it = ("top", "color", "pending", "victim", "on_last", *flex)
        cards.append(ask.disputed(dispute, shown, *about_it))
    return cards


def _pad(dispute: Dispute, read: CardsGiven) -> Question:
    kinds = dispute.agreement.deck.sides[read.side]
    if "top" not in read.cards:
        title = _("Which card is on the pile?")
        return ask.pad("top", title, kinds, lambda kind: dispute.link(top=kind.id))
    if "card" not in read.cards:
        title = _("Which card goes on it?")
        return ask.pad("card", title, kinds, lambda kind: dispute.link(card=kind.id))
    also, title = read.cards.get("also", ()), _("Which card goes down with it?")
    return ask.pad(
        "also", title, kinds, lambda kind: dispute.link(also=spelled(*also, Card(kind)), add=None)
    )


def _color(dispute: Dispute, play: Play, side: Side) -> Question:
    """One of the colors that were not said, where the ruling depends on them."""
    card, top = play.card, play.top
    if color_in_play(top, play.color) is None and card.color:
        if top.kind.wild:
            title = _("Which color was named?")
            return ask.colors("color", title, top.kind, side, lambda c: dispute.link(color=c.value))
        if not _unsaid_extra(dispute, play):
            title = _("What color is the card on the pile?")
            return ask.colors(
                "top", title, top.kind, side, lambda c: dispute.link(top=spelled(Card(top.kind, c)))
            )
    if card.color is None:
        title = _("What color is the card being played?")
        return ask.colors(
            "card", title, card.kind, side, lambda c: dispute.link(card=spelled(Card(card.kind, c)))
        )
    at = next(at for at, extra in enumerate(play.also) if extra.color is None)
    kind = play.also[at].kind

    def painted(color: Color) -> str:
        return dispute.link(also=spelled(*play.also[:at], Card(kind, color), *play.also[at + 1 :]))

    return ask.colors("also", _("What color is the next card with it?"), kind, side, painted)


def _unsaid_extra(dispute: Dispute, play: Play) -> bool:
    one_color = play.card.kind.effect is Effect.DISCARD_ALL
    one_color |= in_force(dispute.agreement).multiples == "identical"
    return one_color and any(extra.color is None for extra in play.also)


def _owed(dispute: Dispute, play: Play, side: Side) -> Question | None:
    top, pressed = play.top.kind, dispute.agreement.box.launcher
    totals = pending_totals(top, side, dispute.agreement)
    labels = {
        total: ngettext("Yes, %(num)s press", "Yes, %(num)s presses", total)
        if pressed
        else ngettext("Yes, %(num)s card", "Yes, %(num)s cards", total)
        for total in ask.within_reach(totals, play.pending, _TOTALS_OFFERED)
    }
    if has_no_size(top):
        labels = {1: _("Yes") if pressed else _("Yes, it is still to be drawn")}
    if not labels:
        return None
    owed = [
        AnswerLink(
            label,
            dispute.link(pending=total, victim=None),
            total == play.pending,
            rare=at >= _COMMON_TOTALS,
        )
        for at, (total, label) in enumerate(labels.items())
    ]
    title = _("Is a penalty still to be drawn?")
    by_another, by_this = _("Another player has drawn it"), _("This player has just drawn it")
    if pressed:
        title = _("Is a penalty still to be pressed for?")
        by_another, by_this = _("Another player has pressed"), _("This player has just pressed")
    nothing = AnswerLink(
        _("No") if pressed else _("No, nothing is owed"),
        dispute.link(pending=0, victim=None, on_last=None),
        "pending" in dispute.answers and not (play.pending or play.by_victim),
        by_another if is_draw_card(top) else "",
    )
    served = AnswerLink(
        by_this,
        dispute.link(pending=0, victim="yes", on_last=None, out_of_turn=None),
        play.by_victim,
    )
    choices = (*owed, nothing, served) if is_draw_card(top) else (nothing, *owed)
    return Question("pending", title, choices)


def _skipped(dispute: Dispute, play: Play) -> Question | None:
    """It is open only for an action card, which is how a skipped player tries to answer."""
    players = None if dispute.some_may_be_out else dispute.players
    if play.pending or play.out_of_turn or not skips(play.top.kind, players):
        return None
    labels = {"yes": _("Yes, they were skipped"), "no": _("No, it is their turn")}
    is_answer = play.card.kind.number is None and not play.just_drawn
    if play.top.kind.effect is Effect.REVERSE:
        # It skips only between two, so at a bigger table this is never the likely quarrel.
        is_answer &= players == 2
    title, marks = _("Is this the player who was skipped?"), {"yes": ask.YES, "no": ask.NO}
    return ask.pick(dispute, "victim", title, labels, None if is_answer else "no", marks=marks)


def _second_color(dispute: Dispute, play: Play) -> Question | None:
    """Flex's question, if a second color would turn a refusal into a play."""
    color = color_in_play(play.top, play.color)
    if color is None or not has_second_color(play.card.kind, dispute.agreement):
        return None
    plain, flexed = (replace(play, second_color=c, power=True) for c in (None, color))
    if len({rule_on_play(each, dispute.agreement).allowed for each in (plain, flexed)}) == 1:
        return None
    labels = {
        "none": _("No"),
        "green": _("Yes, and their Power Card is green"),
        "red": _("Yes, but their Power Card is red"),
    }
    choices = (
        AnswerLink(
            label,
            dispute.link(power=power, second_color=None if power == "none" else color.value),
            dispute.answers.get("power") == power and (power != "green" or bool(play.second_color)),
        )
        for power, label in labels.items()
    )
    title = _("Is the card's second color %(color)s?", color=color_name(color))
    return Question("power", title, tuple(choices))


def _circumstances(dispute: Dispute, play: Play) -> Question:
    toggles = [ask.toggle(dispute, "out_of_turn", _("Out of turn"), "drawn", "victim")]
    if not dispute.agreement.box.tiles:
        toggles.append(ask.toggle(dispute, "last", _("Last card"), "drawn"))
        drawn = _("They have begun to draw") if play.pending else _("Just drawn")
        if dispute.agreement.box.launcher:
            drawn = _("They have begun to press") if play.pending else _("Just shot out")
        toggles.append(ask.toggle(dispute, "drawn", drawn, "out_of_turn", "last"))
        if play.pending:
            toggles.append(ask.toggle(dispute, "on_last", _("On someone's last card")))
    if len(play.also) + 1 < most_at_once(play.card.kind):
        toggles.append(AnswerLink(_("With another card"), dispute.link(add="yes")))
    return ask.circumstances(toggles)


RULING = RulingKind(
    topic="play",
    title=N_("Can this go on that?"),
    keys={
        "side": card_or_color,
        "top": card_or_color,
        "card": card_or_color,
        "color": card_or_color,
        "pending": up_to(MAX_PENDING),
        "also": card_or_color,
        "add": Dispute.flag,
        "out_of_turn": Dispute.flag,
        "last": Dispute.flag,
        "drawn": Dispute.flag,
        "victim": Dispute.flag,
        "on_last": Dispute.flag,
        "second_color": card_or_color,
        "power": one_of("green", "red", "none"),
        "player": Dispute.seat,
        "out": Dispute.seats,
    },
    hear=hear,
    findings={
        "allowed": Finding(N_("The play is allowed")),
        "not-allowed": Finding(N_("The play is not allowed")),
    },
    refusals={
        "name-the-draw-card": N_(
            "It depends on which draw card was turned away. Pick that card as the one on the pile."
        ),
        "too-many-at-once": N_("The most cards that can be judged at once: %(most)s."),
        "no-second-color": N_("Only the number cards of Flex have a second color."),
    },
)
