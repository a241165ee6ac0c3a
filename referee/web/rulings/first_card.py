"""The first card turned up."""

from dataclasses import replace

from referee.game.events import RulingRecorded
from referee.rules.cards import Kind, Side
from referee.rules.decks import Deck
from referee.rules.first_card import Opening, rule_on_first_card
from referee.rules.refusal import Refusal
from referee.web.core.language import N_, _
from referee.web.rulings import hearing as ask
from referee.web.rulings.cards import card_or_color, read_cards
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.hearing import Decision, Hearing
from referee.web.rulings.ruling_kind import RulingKind
from referee.web.rulings.text import Finding, Verdict, parts
from referee.web.rulings.turn import Namer, direction_of, missed_turns

# Where nobody has said how many play. Any number from three up gives the same words.
_SOME_PLAYERS = 4

REASONS = {
    "opening-number": N_("On a number, the player on the dealer's left starts."),
    "opening-has-no-effect": N_("As the first card it has no effect."),
    "opening-ignored": N_("An action card or wild is ignored. Turn up cards until a number shows."),
    "opening-goes-back": N_("A wild draw card cannot open a round. It goes back into the deck."),
    "opening-wild": N_("On a Wild, the player on the dealer's left names the color and starts."),
    "opening-as-wild": N_(
        "It counts as a plain Wild. If your leaflet says otherwise, the leaflet decides."
    ),
    "opening-reverse": N_(
        "On a Reverse, the dealer starts and play runs the other way. Printings differ: on the"
        " 2001 sheet, the player on the dealer's right starts."
    ),
    "opening-flip": N_(
        "A Flip turns everything to the dark side before play starts. Printings differ: the 2018"
        " sheet does not say."
    ),
    "opening-skip": N_("On a Skip, the player on the dealer's left misses the turn."),
    "opening-skip-everyone": N_("Everyone but the dealer misses a turn."),
    "opening-draw": N_("The player on the dealer's left draws and misses the turn."),
    "opening-draw-then-plays": N_("The player on the dealer's left draws, and then starts."),
}


def hear(dispute: Dispute) -> Hearing:
    if dispute.agreement.box.tiles:
        raise Refusal("deck-has-no-first-card")
    read = read_cards(dispute)
    if read.side is Side.DARK and not dispute.recorded_finding:
        raise Refusal("play-starts-light", "side" if "side" in dispute.answers else "card")
    if (card := read.one("card")) is None:
        kinds, title = dispute.agreement.deck.sides[Side.LIGHT], _("Which card was turned up?")
        return Hearing(ask.pad("card", title, kinds, lambda kind: dispute.link(card=kind.id)))
    cards = [ask.disputed(dispute, card, "card")]
    dealer = dispute.seat("dealer") if "dealer" in dispute.answers else dispute.dealer
    if dealer is not None and dispute.players is None:
        return Hearing(ask.how_many(dispute), cards=cards)
    players = dispute.players or _SOME_PLAYERS
    opening = rule_on_first_card(card.kind, dealer or 0, players, dispute.agreement)

    def name(seat: int) -> str:
        return _seat_from_dealer(seat, players) if dealer is None else dispute.name(seat)

    turn, verdict, shown = opening.turn, _verdict(opening, name, dispute.agreement.box), []
    if turn and (dispute.names or dealer is not None):
        shown.append(ask.who(dispute, "dealer", _("Who dealt?"), dealer))
    elif turn and (turn.skipped or turn.victim not in (None, turn.seat)):
        labels = {"2": _("Two"), str(max(players, 3)): _("More than two")}
        shown.append(ask.pick(dispute, "players", _("How many are playing?"), labels))
        if dispute.players is None and turn.seat:
            two = _("With two players, the dealer starts.")
            verdict = replace(verdict, then=f"{verdict.then} {two}")
    json = {
        "turn_another": turn is None,
        "starts": turn and turn.seat + 1,
        "clockwise": turn is None or turn.clockwise,
        "cards": opening.cards,
    }
    decision = Decision(
        verdict,
        json,
        "first-card-action",
        _rule_keys(card.kind),
        accused=turn.seat if turn and dealer is not None else None,
        implied={} if dealer is None else {"dealer": str(dealer + 1)},
    )
    return Hearing(decision, shown, cards=cards)


def _rule_keys(kind: Kind) -> tuple[str, ...]:
    return ("first_card", "victim_plays") if kind.draw and not kind.wild else ("first_card",)


def _verdict(opening: Opening, name: Namer, deck: Deck) -> Verdict:
    box = ". ".join(_told(opening.box, name, deck)) if opening.box else ""
    finding = "starts" if opening.turn else "turn-another"
    why = parts([opening.reason], REASONS, deck)
    return Verdict(finding, *_told(opening, name, deck), why, box=box)


def _told(opening: Opening, name: Namer, box: Deck) -> tuple[str, str]:
    if (turn := opening.turn) is None:
        return _("Turn up another card"), _("That one decides who starts.")
    then = missed_turns(turn, name, opening.cards, box)
    if opening.names_color:
        then.append(_("%(name)s names the color first.", name=name(turn.seat)))
    if opening.flips:
        then.append(_("Turn everything to the dark side first."))
    return _("%(name)s starts", name=name(turn.seat)), " ".join([*then, direction_of(turn)])


def _seat_from_dealer(steps: int, players: int) -> str:
    """An unnamed seat, up to two steps clockwise from the dealer."""
    if steps == 0:
        return _("The dealer")
    if players == 2:
        return _("The other player")
    return _("The dealer's left") if steps == 1 else _("The second player to the dealer's left")


def _starts(ruling: RulingRecorded, name: str) -> str:
    return _("%(name)s starts", name=name) if name else ""


RULING = RulingKind(
    topic="first-card",
    title=N_("The first card turned up"),
    short_title=N_("The first card"),
    keys={"side": card_or_color, "card": card_or_color, "dealer": Dispute.seat},
    hear=hear,
    findings={
        "starts": Finding(N_("The first card stays"), deed=_starts),
        "turn-another": Finding(N_("The first card does not count")),
    },
    refusals={
        "deck-has-no-first-card": N_("This game is played with tiles, so no card is turned up."),
        "play-starts-light": N_(
            "Every round starts on the light side, so this card cannot be first."
        ),
    },
    suits=lambda agreement: not agreement.box.tiles,
)
