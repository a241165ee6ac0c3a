"""Whose turn is it?"""

from collections.abc import Callable
from dataclasses import replace

from referee.rules.cards import Effect, Kind
from referee.rules.decks import Deck
from referee.rules.penalties import has_no_size, is_draw_card
from referee.rules.turn import Turn, TurnRuling, plays_on_after_last_card, rule_on_turn
from referee.web.core.language import N_, _, isolated
from referee.web.rulings import hearing as ask
from referee.web.rulings import leaflet
from referee.web.rulings.cards import card_or_color, read_cards
from referee.web.rulings.dispute import NOBODY, Dispute
from referee.web.rulings.hearing import Decision, Hearing, Question
from referee.web.rulings.ruling_kind import RulingKind, one_of
from referee.web.rulings.text import Finding, Verdict, draws, parts

# What to call the player in a seat.
Namer = Callable[[int], str]

DIRECTIONS = ("clockwise", "counterclockwise")
# What the pad puts in `flex` for a card with two sides. Left out, it means the regular side.
_ASK = "ask"

REASONS = {
    "play-goes-on": N_("This card does not change the order of play."),
    "skip": N_("After a Skip, the next player misses the turn."),
    "skip-two": N_("The next two players miss their turn."),
    "skip-two-of-two": N_(
        "With two players, the two skips fall on one player each. If your leaflet says otherwise,"
        " the leaflet decides."
    ),
    "skip-everyone": N_("Everyone else misses a turn, so the same player goes again."),
    "reverse": N_("A Reverse changes the direction of play."),
    "reverse-skips": N_(
        "With two players a Reverse acts as a Skip. Older classic sheets print this; newer ones"
        " leave it out."
    ),
    "draw": N_("The next player draws and misses the turn. After that the card is spent."),
    "draw-color": N_("The next player draws until the named color shows, and misses the turn."),
    "roulette": N_(
        "The next player names a color, draws until it shows, and misses the turn. Wilds do not"
        " count as the color, and every card turned up goes into the hand."
    ),
    "until-cards": N_("The next player presses the launcher until cards come out."),
    "pressing-costs-the-turn": N_("That costs the turn, as a Hit 2 does."),
    "all-press": N_("Every other player presses the launcher once, from its player's left."),
    "all-press-costs-no-turn": N_("Nobody misses a turn."),
    "reverse-draw": N_("Play turns round first, so the penalty falls on the new next player."),
    "reverse-draw-comes-back": N_("With two players, the penalty falls on whoever played it."),
    "targeted-draw": N_("A chosen player draws, and does not miss a turn."),
    "as-written-on-it": N_("It acts as a wild, unless the rule written on it says otherwise."),
    "victim-plays": N_("Whoever draws for a draw card then takes their turn."),
    "plays-on-for-places": N_(
        "Play goes on until one player is left. A last card still has its effect, and those who"
        " are out are passed over."
    ),
    "victim-may-stack": N_("Instead of drawing, they may stack a draw card and pass the total on."),
    "victim-may-deflect": N_("A Skip or Reverse of the same color turns the penalty away."),
    "no-stacking": N_("Draw cards do not stack: the penalty must be drawn."),
    "flex-skip": N_("The flex side skips everyone else, so the same player goes again."),
    "flex-reverse": N_("The flex side turns play round, then skips the next player."),
    "flex-all-draw-one": N_("On the flex side everyone else draws 1, and nobody misses a turn."),
    "flex-all-draw-two": N_("On the flex side everyone else draws 2, and nobody misses a turn."),
    "flex-chosen-draws-two": N_("On the flex side a chosen player draws 2."),
    "flex-chosen-draws-four": N_("On the flex side a chosen player draws 4."),
}
# By steps clockwise. No card moves the turn further than three.
_NEIGHBORS = {
    1: N_("The player on their left"),
    2: N_("The second player to their left"),
    3: N_("The third player to their left"),
    -1: N_("The player on their right"),
    -2: N_("The second player to their right"),
    -3: N_("The third player to their right"),
}
_ENTRIES = {
    Effect.SKIP: "skip-card",
    Effect.REVERSE: "reverse-card",
    Effect.DRAW: "draw-card-loses-turn",
    Effect.SKIP_TWO: "all-wild-skip-two",
    Effect.SKIP_EVERYONE: "flip-skip-everyone",
    Effect.REVERSE_DRAW: "no-mercy-reverse-draw-4",
    Effect.TARGETED_DRAW: "all-wild-targeted-draw",
    Effect.DRAW_COLOR: "flip-wild-draw-color",
    Effect.ROULETTE: "no-mercy-color-roulette",
    Effect.UNTIL_CARDS: "wild-hit-fire",
    Effect.ALL_PRESS: "wild-all-hit",
}


def hear(dispute: Dispute) -> Hearing:
    read = read_cards(dispute)
    if (card := read.one("card")) is None:
        kinds, title = dispute.agreement.deck.sides[read.side], _("Which card was just played?")
        pad = ask.pad(
            "card", title, kinds, lambda k: dispute.link(card=k.id, flex=_ASK if k.flex else None)
        )
        return Hearing(pad, ask.sides(dispute, read.side))
    kind, cards = card.kind, [ask.disputed(dispute, card, "card", "flex", "last")]
    if leaflet.is_unjudged(kind, dispute):
        return leaflet.by_its_rule(kind, dispute, cards)
    if dispute.answers.get("flex") == _ASK:
        return Hearing(_which_side(dispute), cards=cards)
    player = dispute.seat("player")
    if dispute.names:
        seating = ask.who(dispute, "player", _("Who played it?"), player)
    else:
        seating = ask.how_many(dispute, "last")
    if seating.key not in dispute.answers:
        return Hearing(seating, cards=cards)

    seats = dispute.still_in(player or 0)
    out = []
    if dispute.some_may_be_out and (player is not None or "out" in dispute.answers):
        out.append(ask.who_is_out(dispute, player or 0, "last"))
    direction = _direction(dispute, player, seats, answers_out=bool(out))
    direction_matters = _matters(dispute, kind, "direction", *DIRECTIONS)
    # Few knock-outs go unnoticed, but under places someone is out for most of the round.
    out_is_open = out and dispute.plays_for_places and "out" not in dispute.answers
    if dispute.can_ask and (out_is_open or (direction_matters and direction.is_open)):
        return Hearing(direction, out, [seating], cards)
    folded = [seating, direction] if direction_matters else [seating]
    may_be_last = plays_on_after_last_card(len(seats), dispute.agreement)
    if may_be_last and _matters(dispute, kind, "last", "yes", "no"):
        labels = {"no": _("No"), "yes": _("Yes")}
        last = ask.pick(dispute, "last", _("Was it their last card?"), labels)
        if dispute.can_ask and last.is_open:
            return Hearing(last, folded=folded, cards=cards)
        folded.append(last)
    says_direction = direction_matters and not direction.is_open
    decision = _decision(dispute, kind, says_direction, bool(out))
    return Hearing(decision, [_which_side(dispute, "no")] * bool(kind.flex) + out, folded, cards)


def _rule(dispute: Dispute, kind: Kind) -> TurnRuling:
    """Its seats count among those who are still in."""
    player = dispute.seat("player") or 0
    seats = dispute.still_in(player)
    return rule_on_turn(
        kind,
        seats.index(player),
        dispute.answers.get("direction") != "counterclockwise",
        len(seats),
        dispute.agreement,
        dispute.yes("flex"),
        dispute.yes("last"),
    )


def _matters(dispute: Dispute, kind: Kind, key: str, *texts: str) -> bool:
    """Whether anyone who is named in the verdict depends on this answer."""
    rulings = (_rule(replace(dispute, answers={**dispute.answers, key: t}), kind) for t in texts)
    return len({(r.turn.seat, r.turn.victim, frozenset(r.turn.skipped)) for r in rulings}) > 1


def _decision(dispute: Dispute, kind: Kind, says_direction: bool, asks_out: bool) -> Decision:
    ruling, seats = _rule(dispute, kind), dispute.still_in()
    by_seat = bool(dispute.names or {"player", "out"} & dispute.answers.keys())

    def name(at: int) -> str:
        return dispute.name(seats[at]) if by_seat else _seat_from_player(at, len(seats))

    turn, deck = ruling.turn, dispute.agreement.box
    then = missed_turns(turn, name, kind.draw, deck, has_no_size(kind))
    box = (
        [_("%(name)s plays next", name=name(ruling.box_turn.seat)) + "."] if ruling.box_turn else []
    )
    if ruling.box_reason:
        box.append(parts([ruling.box_reason], REASONS, deck)[0].text)
    premise = ""
    if kind.flex and "flex" not in dispute.answers:
        premise = _("This is for the card's regular side.")
    elif asks_out and "out" not in dispute.answers:
        premise = _("This holds if nobody is out of the round.")
    verdict = Verdict(
        finding="next",
        headline=_("%(name)s plays next", name=name(turn.seat)),
        then=" ".join([*then, direction_of(turn)] if says_direction else then),
        parts=parts(ruling.reasons, REASONS, deck),
        box=" ".join(box),
        premise=premise,
    )
    json = {
        "next": seats[turn.seat] + 1,
        "clockwise": turn.clockwise,
        "draws": None if turn.victim is None else seats[turn.victim] + 1,
    }
    entry, keys = _ENTRIES.get(kind.effect, "who-starts"), _rule_keys(kind)
    if dispute.yes("flex"):
        entry, keys = "flex-action-cards", ()
    elif len(seats) == 2 and kind.effect in (Effect.SKIP, Effect.REVERSE, Effect.DRAW):
        entry = "two-player-rules"
    return Decision(verdict, json, entry, keys, accused=seats[turn.seat] if by_seat else None)


def _rule_keys(kind: Kind) -> tuple[str, ...]:
    if not is_draw_card(kind):
        # Nothing else lets a player move ahead of their turn.
        return ("jump_in",)
    answers = ("stacking",) if kind.wild else ("stacking", "deflect")
    return ("victim_plays", *answers) if kind.draw else ("victim_plays",)


def _which_side(dispute: Dispute, usual: str | None = None) -> Question:
    labels = {"no": _("The regular side"), "yes": _("The flex side")}
    return ask.pick(dispute, "flex", _("Which side of the card was used?"), labels, usual)


def _direction(
    dispute: Dispute, player: int | None, seats: list[int], answers_out: bool
) -> Question:
    """With `answers_out`, who is out is asked on the same screen and settled by the same tap."""
    labels = {"clockwise": _("Clockwise"), "counterclockwise": _("Counterclockwise")}
    hints = {
        "clockwise": _("To the left, as a round starts"),
        "counterclockwise": _("To the right"),
    }
    if player is not None:
        at = seats.index(player)
        for direction, step in zip(labels, (1, -1), strict=True):
            order = (seats[(at + step * steps) % len(seats)] for steps in (-1, 0, 1))
            hints[direction] = " → ".join(isolated(dispute.name(seat)) for seat in order)
    title = _("Which way was play going before that card?")
    also = {"out": dispute.answers.get("out", NOBODY)} if answers_out else {}
    return ask.pick(dispute, "direction", title, labels, hints=hints, also=also)


def _seat_from_player(steps: int, players: int) -> str:
    """An unnamed seat, some steps clockwise from whoever played the card."""
    if steps == 0:
        return _("Whoever played it")
    if players == 2:
        return _("The other player")
    return _(_NEIGHBORS[steps if steps <= players / 2 else steps - players])


def missed_turns(
    turn: Turn, name: Namer, cards: int, box: Deck, until_color: bool = False
) -> list[str]:
    if turn.victim is not None:
        drawn = draws(name(turn.victim), cards, box, until_color)
        if turn.victim == turn.seat:
            return [_("%(draws)s, and then plays.", draws=drawn)]
        return [_("%(draws)s and misses the turn.", draws=drawn)]
    if len(turn.skipped) > 2:
        return [_("Everyone else misses a turn.")]
    # By seat, so that where direction changes no name it changes no word either.
    return [_("%(name)s misses the turn.", name=name(seat)) for seat in sorted(turn.skipped)]


def if_it_comes_round(box: Deck) -> str:
    if box.launcher:
        return _("If the stack comes back round, whoever went out presses for it.")
    return _("If the stack comes back round, whoever went out draws it and plays on.")


def direction_of(turn: Turn) -> str:
    return _("Play runs clockwise.") if turn.clockwise else _("Play runs counterclockwise.")


RULING = RulingKind(
    topic="turn",
    title=N_("Whose turn is it?"),
    short_title=N_("Whose turn?"),
    keys={
        "side": card_or_color,
        "card": card_or_color,
        "player": Dispute.seat,
        "direction": one_of(*DIRECTIONS),
        "flex": one_of("yes", "no", _ASK),
        "out": Dispute.seats,
        "last": Dispute.flag,
    },
    hear=hear,
    findings={"next": Finding(N_("Whose turn it is"))},
    refusals={"round-is-over": N_("That last card ends the round, so nobody plays next.")},
)
