"""The challenge to a Wild Draw Four, and to the wild draw cards of Flip."""

from dataclasses import dataclass

from referee.game.events import RulingRecorded
from referee.rules.agreement import Agreement
from referee.rules.basis import Basis
from referee.rules.cards import Card, Color, Kind
from referee.rules.challenge import (
    Challenge,
    ChallengeRuling,
    can_be_challenged,
    cards_to_challenge,
    check_challenge,
    directions_onto,
    needs_hand,
    rule_on_challenge,
)
from referee.rules.decks import Deck
from referee.rules.penalties import (
    MAX_PENDING,
    has_no_size,
    last_stack_plays_out,
    stack_totals,
)
from referee.rules.reasons import in_force
from referee.rules.scoring import counts_cards
from referee.rules.turn import seat_after
from referee.web.core.language import N_, _, isolated
from referee.web.rulings import hearing as ask
from referee.web.rulings import turn
from referee.web.rulings.cards import CardsGiven, card_or_color, read_cards
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.hearing import AnswerLink, Decision, Hearing, Question
from referee.web.rulings.ruling_kind import RulingKind, RulingTile, one_of, up_to
from referee.web.rulings.text import (
    Finding,
    Verdict,
    box_of,
    card_name,
    cards_drawn,
    color_name,
    draws,
    parts,
)

REASONS = {
    "held-color": N_(
        "The hand had a card of the color that it was played on%(color)s. Only color counts: a"
        " matching number or symbol does not, and nor does a wild."
    ),
    "held-no-color": N_(
        "The hand had no card of the color that it was played on%(color)s. Only color counts: a"
        " matching number or symbol does not, and nor does a wild."
    ),
    "held-color-or-wild": N_(
        "The hand had a wild, or a card of the color that it was played on%(color)s. Here either"
        " makes it a bluff; a matching number or symbol does not."
    ),
    "held-no-color-or-wild": N_(
        "The hand had no wild, and no card of the color that it was played on%(color)s. A"
        " matching number or symbol does not count."
    ),
    "named-color-counts": N_("On top of a wild, it is the color named on that wild that counts."),
    "last-card-is-honest": N_("A last card cannot be a bluff: the hand behind it is empty."),
    "whole-stack": N_("Only the last card of a stack is judged, and the loser takes it all."),
    "card-stands": N_(
        "The card stays on the pile and its color stands. The challenger takes a normal turn."
    ),
    "failed-challenge": N_("A failed challenge costs 2 cards on top of the penalty."),
    "only-the-victim": N_("Only the player who would draw the cards may challenge."),
    "only-before-drawing": N_("A challenge must come before the cards are drawn."),
    "deck-has-no-challenge": N_("No card in this deck can be challenged."),
    "card-has-no-challenge": N_("This card cannot be challenged, whatever its player holds."),
    "challenge-off": N_("Challenges are off, so the card may be played whatever its player holds."),
    "flex-side-has-no-challenge": N_(
        "A challenge is known only for the regular side. If your leaflet allows one for the flex"
        " side, the leaflet decides."
    ),
    "victim-may-stack": turn.REASONS["victim-may-stack"],
    "victim-may-deflect": turn.REASONS["victim-may-deflect"],
    "victim-plays": turn.REASONS["victim-plays"],
    "plays-on-for-places": turn.REASONS["plays-on-for-places"],
    "box-allows-challenge": N_(
        "By the box it could be challenged, and it would be a bluff if its player held the color"
        " that it was played on."
    ),
}
# A verdict never learns which card was held, so it cannot tell whether a wild decided it.
_WILDS_BY_THE_BOX = {
    "held-color-or-wild": N_("A held wild alone would not make it a bluff."),
    "held-no-color": N_("A held wild would make it a bluff."),
}
_NO_CHALLENGER = ("no-challenge", "wrong-player")
_TOTALS_OFFERED = 5


@dataclass(frozen=True)
class Parties:
    accused: str
    challenger: str
    # Who plays if the challenger misses the turn.
    after: str


def read_challenge(dispute: Dispute) -> tuple[Challenge, CardsGiven]:
    read = read_cards(dispute)
    typed = read.one("card")
    on_side = {kind.id for kind in dispute.agreement.deck.sides[read.side]}
    usual = next((k for k in cards_to_challenge(dispute.agreement) if k.id in on_side), None)
    challenge = Challenge(
        card=typed.kind if typed else usual,
        held=dispute.flag("held"),
        pending=dispute.number("pending", 0, MAX_PENDING) or 0,
        on_wild=dispute.yes("on_wild"),
        last=dispute.yes("last"),
        by_victim=_by_victim(dispute),
        already_drew=dispute.yes("drew"),
        flex_side=dispute.yes("flex"),
    )
    check_challenge(challenge, dispute.agreement)
    return challenge, read


def hear(dispute: Dispute) -> Hearing:
    challenge, read = read_challenge(dispute)
    accused, challenger = dispute.opponents("accused", "challenger")
    shown, held = _card_and_stack(dispute, challenge, read), _held(dispute, challenge)
    folded, title = _circumstances(dispute, challenge), challenge_title(challenge)
    heard = needs_hand(Challenge(challenge.card), dispute.agreement)
    if heard and (seating := _open_seating(dispute)):
        return Hearing(seating, title=title)
    if challenge.held is None and needs_hand(challenge, dispute.agreement):
        shown += _color_beneath(dispute, read)
        return Hearing(held, shown, folded, hand_url=dispute.link(enter="hand"), title=title)
    ruling = rule_on_challenge(challenge, dispute.agreement)
    parties = Parties(
        accused=dispute.name(accused, _("The accused")),
        challenger=dispute.name(challenger, _("The challenger")),
        after=dispute.name(_after(dispute), _("The player after them")),
    )
    naming = []
    if dispute.names and ruling.outcome != "no-challenge":
        # That it was the right player was said of those two, and not of whoever is named next.
        about_them = ["wrong_player"] if dispute.flag("wrong_player") is False else []
        played, taken = _("Who played it?"), challenger if accused is None else None
        naming = [
            ask.who(dispute, "accused", played, accused, "challenger", *about_them, but=taken),
            ask.who(
                dispute,
                "challenger",
                _("Who challenged?"),
                challenger,
                "",
                *about_them,
                but=accused,
            ),
        ][: len(dispute.names) - 1]
    if needs_hand(challenge, dispute.agreement):
        folded.insert(0, held)
    two_sides = challenge.card and len(dispute.agreement.deck.sides) > 1
    decision = Decision(
        _verdict(dispute, challenge, ruling, parties, read.colors.get("color")),
        _as_json(ruling),
        "flip-wild-draw-color" if ruling.until_color and two_sides else "wild4-challenge",
        _rule_keys(challenge, ruling, dispute.agreement),
        ruling.cards,
        accused,
        challenger,
        implied={"card": challenge.card.id} if challenge.card and two_sides else {},
    )
    return Hearing(decision, shown, folded, naming=naming, title=title)


def _directions(dispute: Dispute) -> list[bool] | None:
    """In which the accused's card falls on the challenger. None unless both seats are known."""
    accused, challenger = dispute.opponents("accused", "challenger")
    seats = dispute.still_in(accused, challenger)
    if accused is None or challenger is None:
        return None
    # With no count, only seats with consecutive numbers are sure to be side by side.
    seats = seats or list(range(max(accused, challenger) + 2))
    ways = directions_onto(seats.index(accused), seats.index(challenger), len(seats))
    said = dispute.answers.get("direction")
    return [way for way in ways if said is None or way == (said == "clockwise")]


def _may_have_passed_over(dispute: Dispute) -> bool:
    """Whether players who are out, and were not listed, may sit between any two."""
    return dispute.some_may_be_out and "out" not in dispute.answers


def _by_victim(dispute: Dispute) -> bool:
    if dispute.recorded_finding:
        # Release 1.0 heard a challenge from any seat.
        return dispute.recorded_finding != "wrong-player"
    wrong, ways = dispute.flag("wrong_player"), _directions(dispute)
    certain = dispute.players is not None and not _may_have_passed_over(dispute)
    only_victim = len(dispute.still_in()) == 2 or (ways and "direction" in dispute.answers)
    dispute.refuse_clash(wrong and only_victim, "wrong_player", "challenger")
    dispute.refuse_clash(wrong is False and ways == [] and certain, "wrong_player", "challenger")
    return ways != [] if wrong is None else not wrong


def _open_seating(dispute: Dispute) -> Question | None:
    """What must be known before a challenge from across the table is dismissed."""
    if dispute.recorded_finding or "wrong_player" in dispute.answers or _directions(dispute) != []:
        return None
    if dispute.players is None:
        return ask.how_many(dispute)
    if not (dispute.can_ask and _may_have_passed_over(dispute)):
        return None
    labels = {"no": _("Yes, they are out"), "yes": _("No, someone is still in")}
    return ask.pick(dispute, "wrong_player", _("Is everyone between those two out?"), labels)


def _after(dispute: Dispute) -> int | None:
    """Who follows the challenger: two neighbors give away the direction of play."""
    ways, seats = _directions(dispute), dispute.still_in()
    challenger = dispute.opponents("accused", "challenger")[1]
    if challenger is None or not ways or not seats or _may_have_passed_over(dispute):
        return None
    return seats[seat_after(seats.index(challenger), ways[0], len(seats))]


def _rule_keys(
    challenge: Challenge, ruling: ChallengeRuling, agreement: Agreement
) -> tuple[str, ...]:
    if challenge.card is None:
        return ()
    keys = ["challenge"] if challenge.card.challengeable else []
    if needs_hand(challenge, agreement):
        keys.append("wild_blocks")
    if not ruling.bluff:
        keys.append("victim_plays")
    stacked = challenge.pending > challenge.card.draw
    if challenge.card.draw and (stacked or ruling.outcome in _NO_CHALLENGER):
        keys += ["stacking", "last_card_stack"] if challenge.last else ["stacking"]
    return tuple(keys)


def challenge_title(challenge: Challenge) -> str:
    if challenge.card is None or challenge.card.draw == 4:
        return ""
    return _("Challenge: %(card)s", card=card_name(Card(challenge.card)))


def _as_json(ruling: ChallengeRuling) -> dict[str, object]:
    heard = ruling.outcome in ("bluff", "honest")
    return {
        "bluff": ruling.bluff,
        "draws": ruling.draws,
        "cards": ruling.cards,
        "until_color": ruling.until_color,
        **({} if heard else {"dismissed": ruling.outcome}),
    }


def _held(dispute: Dispute, challenge: Challenge) -> Question:
    if in_force(dispute.agreement).wild_blocks:
        title = _("Did they hold the color it was played on, or a wild?")
        hint = _("A matching number or symbol does not count.")
    else:
        title = _("Did they hold the color it was played on?")
        hint = _("A matching number, a symbol or a wild does not count.")
    look = _("Only the challenger looks. The color just named does not matter.")
    if challenge.on_wild:
        look = _("Only the challenger looks, for the color named on the wild beneath.")
    labels = {"yes": _("Yes, they held it"), "no": _("No, they did not")}
    marks = {"yes": ask.YES, "no": ask.NO}
    return ask.pick(dispute, "held", title, labels, hint=f"{look} {hint}", marks=marks)


def _color_beneath(dispute: Dispute, read: CardsGiven) -> list[Question]:
    """Only where it was given, as the verdict then names it."""
    if not (color := read.colors.get("color")):
        return []
    choices = (
        AnswerLink(color_name(each), dispute.link(color=each.value), each is color)
        for each in read.side.colors
    )
    return [Question("color", _("The color that it was played on"), tuple(choices))]


def _card_and_stack(dispute: Dispute, challenge: Challenge, read: CardsGiven) -> list[Question]:
    questions, kinds = [], cards_to_challenge(dispute.agreement)
    if len(kinds) > 1:
        choices = tuple(_card_choice(dispute, kind, challenge.card) for kind in kinds)
        questions.append(Question("card", _("Which card was it?"), choices))
    if challenge.card and challenge.card.draw:
        on_side = dispute.agreement.deck.sides[read.side]
        totals = stack_totals(challenge.card, on_side, in_force(dispute.agreement))
        if len(totals) > 1:
            offered = ask.within_reach(totals, challenge.pending, _TOTALS_OFFERED)
            labels = {str(total): str(total) for total in offered}
            title = _("Cards to draw in all, if it was stacked")
            if dispute.agreement.box.launcher:
                title = _("Presses in all, if it was stacked")
            questions.append(ask.pick(dispute, "pending", title, labels, str(totals[0])))
    return questions


def _card_choice(dispute: Dispute, kind: Kind, current: Kind | None) -> AnswerLink:
    url = dispute.link(card=kind.id, side=None, color=None, pending=None)
    return AnswerLink(card_name(Card(kind)), url, current is not None and kind.id == current.id)


def _circumstances(dispute: Dispute, challenge: Challenge) -> list[Question]:
    if not (challenge.card and needs_hand(Challenge(challenge.card), dispute.agreement)):
        return []
    toggles = [
        ask.toggle(dispute, "on_wild", _("It went on a wild")),
        ask.toggle(dispute, "last", _("It was their last card"), "held"),
        ask.toggle(dispute, "drew", _("The cards were already drawn")),
    ]
    if len(dispute.still_in()) != 2:
        someone = _("Someone else challenged")
        toggles.insert(2, ask.toggle(dispute, "wrong_player", someone, "direction"))
    if challenge.card.flex:
        toggles.append(ask.toggle(dispute, "flex", _("The flex side was used")))
    return [ask.circumstances(toggles)]


def _verdict(
    dispute: Dispute,
    challenge: Challenge,
    ruling: ChallengeRuling,
    who: Parties,
    color: Color | None,
) -> Verdict:
    shown, box = f" ({color_name(color)})" if color else "", []
    deck = dispute.agreement.box
    if ruling.box:
        box.append(f"{_headline(challenge, ruling.box, who, deck)}.")
        if ruling.victim_plays and not ruling.box.bluff:
            box.append(_("They miss the turn, and the player after them is next."))
    deciding = ruling.reasons[0]
    if deciding.basis is Basis.HOUSE and deciding.code in _WILDS_BY_THE_BOX:
        box.append(_(_WILDS_BY_THE_BOX[deciding.code]))
    return Verdict(
        finding=ruling.outcome,
        headline=_headline(challenge, ruling, who, deck),
        then=_then(dispute, challenge, ruling, who),
        parts=parts(ruling.reasons, REASONS, deck, color=shown),
        tone="penalty" if ruling.bluff else "clear" if ruling.outcome == "honest" else "neutral",
        box=" ".join(box),
    )


def _headline(challenge: Challenge, ruling: ChallengeRuling, who: Parties, box: Deck) -> str:
    if challenge.card is None:
        return _("Play goes on")
    name = who.accused if ruling.bluff else who.challenger
    if challenge.flex_side:
        name = _("The chosen player")
    elif ruling.outcome in _NO_CHALLENGER:
        name = _("The player it was played on")
    if challenge.already_drew and box.launcher:
        return _("%(name)s keeps what came out", name=name)
    if challenge.already_drew:
        return _("%(name)s keeps the cards drawn", name=name)
    return draws(name, ruling.cards, box, ruling.until_color)


def _then(dispute: Dispute, challenge: Challenge, ruling: ChallengeRuling, who: Parties) -> str:
    if challenge.card is None:
        return _("Nobody shows a hand.")
    if ruling.bluff:
        return _("%(name)s draws nothing and plays now.", name=who.challenger)
    if not challenge.last:
        return _turn_after(challenge, ruling, who)
    rules = in_force(dispute.agreement)
    if last_stack_plays_out(rules) and any(r.code == "victim-may-stack" for r in ruling.reasons):
        return turn.if_it_comes_round(dispute.agreement.box)
    if dispute.plays_for_places and len(dispute.still_in()) != 2:
        goes_on = _("Play goes on if two or more are left.")
        return f"{goes_on} {_turn_after(challenge, ruling, who)}"
    if not counts_cards(rules):
        return _("The round is over.")
    if ruling.until_color and not dispute.agreement.box.launcher:
        return _("The round is over once they have drawn to the color, and those cards are scored.")
    return _("The round is over, and those cards are scored.")


def _turn_after(challenge: Challenge, ruling: ChallengeRuling, who: Parties) -> str:
    if challenge.flex_side:
        return _("Nobody misses a turn.")
    may_still_challenge = ruling.outcome == "wrong-player" and not challenge.already_drew
    if ruling.victim_plays:
        if may_still_challenge:
            return _("Then they take their turn. They can still challenge it themselves.")
        return _("Then they take their turn.")
    if may_still_challenge:
        return _("They miss the turn too, unless they challenge it themselves and win.")
    if ruling.outcome in _NO_CHALLENGER:
        return _("They miss the turn, and the player after them is next.")
    missed = _("%(name)s misses the turn.", name=who.challenger)
    return missed + " " + _("%(name)s plays next.", name=who.after)


def _drawn(ruling: RulingRecorded, name: str) -> str:
    card = box_of(ruling).kinds.get(dict(ruling.answers).get("card", ""))
    if not (card and has_no_size(card)):
        return cards_drawn(ruling, name)
    unnamed = _("The accused") if ruling.finding == "bluff" else _("The challenger")
    return draws(name or unnamed, ruling.cards, box_of(ruling), until_color=True)


def _just_named(ruling: RulingRecorded, name: str) -> str:
    """For a challenge that is not heard, and so adds nothing to what the card cost."""
    return isolated(name)


def _tiles(agreement: Agreement) -> list[RulingTile]:
    kinds = cards_to_challenge(agreement)
    heard = any(can_be_challenged(kind, in_force(agreement)) for kind in kinds)
    hint = _("Was it a bluff?") if heard else _("Not under these rules")
    if len(kinds) < 2:
        return [RulingTile(_("Draw Four challenge"), hint, kinds[0] if kinds else "?")]
    return [RulingTile(card_name(Card(kind)), hint, kind, {"card": kind.id}) for kind in kinds]


RULING = RulingKind(
    topic="draw-four",
    title=N_("Draw Four challenge"),
    keys={
        "card": card_or_color,
        "side": card_or_color,
        "color": card_or_color,
        "held": Dispute.flag,
        "pending": up_to(MAX_PENDING),
        "on_wild": Dispute.flag,
        "last": Dispute.flag,
        "wrong_player": Dispute.flag,
        "drew": Dispute.flag,
        "flex": Dispute.flag,
        "accused": Dispute.seat,
        "challenger": Dispute.seat,
        "direction": one_of(*turn.DIRECTIONS),
        "out": Dispute.seats,
    },
    hear=hear,
    findings={
        "bluff": Finding(N_("It was a bluff"), "accused", _drawn),
        "honest": Finding(N_("The play was honest"), "challenger", _drawn),
        "no-challenge": Finding(N_("There is no challenge"), deed=lambda ruling, name: ""),
        "wrong-player": Finding(N_("The wrong player challenged"), "challenger", _just_named),
        "too-late": Finding(N_("Too late to challenge"), "challenger", _just_named),
    },
    refusals={
        "never-stacks": N_("“%(kind)s” has no fixed size, so it is never part of a stack."),
        "color-needed": N_("Say which color was in play before the card was played."),
        "hand-needs-colors": N_("Give the color of every card that is not wild, such as “blue 7”."),
        "last-card-holds-nothing": N_("After a last card the hand is empty, so it held no color."),
    },
    tiles=_tiles,
    suits=lambda agreement: agreement.box.rules_known,
)
