"""The verdict on a disputed play, in words."""

from referee.rules.cards import Effect
from referee.rules.decks import Deck
from referee.rules.house import HouseRules
from referee.rules.penalties import has_no_size
from referee.rules.play import Play, PlayRuling
from referee.rules.turn import Turn, turn_after
from referee.web.core.language import N_, _, ngettext
from referee.web.rulings.draw_four import REASONS as CHALLENGE_REASONS
from referee.web.rulings.text import Verdict, draws, parts
from referee.web.rulings.turn import REASONS as TURN_REASONS
from referee.web.rulings.turn import if_it_comes_round

REASONS = {
    "same-color": N_("The colors match."),
    "same-number": N_("The numbers match, so the color does not matter."),
    "same-symbol": N_("The symbols match, so the color does not matter."),
    "named-color": N_("It is the color that was named on the wild."),
    "wild": N_("A wild goes on any card, even another wild."),
    "all-wild": N_("In this deck any card goes on any other."),
    "own-card": N_(
        "This card is the table's own. It is taken as a wild; your rule for it decides."
    ),
    "second-color": N_(
        "Its second color matches. The Power Card turns red, and the card's main color goes on."
    ),
    "power-card-red": N_("A second color can be used only while the Power Card shows green."),
    "no-match": N_("It matches neither the color nor the number or symbol."),
    "not-named-color": N_("After a wild, only the named color or another wild may be played."),
    "animals-match": N_("In Junior an animal is a match too: if both show the same one, it stays."),
    "tile-matches": N_("It matches a tile that it touches, by color or number."),
    "tile-does-not-match": N_(
        "A tile must match one that it touches, by color or number. Check its other neighbors too."
    ),
    "taken-back": N_(
        "A wrong card is taken back with no penalty. Once the next player has played, it stands."
    ),
    "misplay-costs": N_(
        "A wrong card is taken back, and costs the agreed cards too. Once the next player has"
        " played, it stands."
    ),
    "drawn-card-plays": N_("A card that has just been drawn may be played at once, if it fits."),
    "drawn-card-must-be-played": N_("A card that has just been drawn must be played, if it fits."),
    "drawn-card-waits": N_("A card that has just been drawn waits until the next turn."),
    "only-the-drawn-card": N_("After drawing, only the card that was drawn may be played."),
    "victim-plays": TURN_REASONS["victim-plays"],
    "victim-misses-turn": N_("Whoever draws for a draw card also misses the turn."),
    "begun-to-draw": N_("Whoever has begun to draw takes the whole penalty."),
    "skipped-plays-nothing": N_(
        "A skipped player plays nothing, not even a Skip. The player after them may play one."
    ),
    "discards-its-color": N_("A Discard All takes every card of its color with it, underneath."),
    "discards-only-its-color": N_("A Discard All takes only cards of its own color with it."),
    "last-stack-ends": N_("A last card ends the round: nobody stacks on it."),
    "last-stack-plays-out": N_(
        "Others may stack on a last draw card. If it comes round, whoever went out"
        " draws and the round goes on."
    ),
    "last-card-takes-effect": N_("A last card still takes effect."),
    "plays-on-for-places": TURN_REASONS["plays-on-for-places"],
    "no-stacking": TURN_REASONS["no-stacking"],
    "must-draw": N_("The penalty comes first, and this card does not block it."),
    "must-stack-or-draw": N_("The penalty comes first. Only a draw card can be stacked on it."),
    "stacks-same": N_("A draw card may be answered with the same kind of card."),
    "stacks-up": N_("A draw card may be answered with an equal or bigger one."),
    "stacks-any": N_("A draw card may be answered with any other."),
    "stacks-only-same": N_("Only the same kind of draw card stacks."),
    "stacks-only-up": N_("Only an equal or bigger draw card stacks."),
    "stack-in-any-color": N_("The color need not match in a stack."),
    "no-fixed-size": N_("A card with no fixed number to draw is never part of a stack."),
    "passed-on": N_("A Skip of the same color passes the penalty to the next player."),
    "sent-back": N_("A Reverse of the same color turns play round and sends the penalty back."),
    "deflect-needs-color": N_("A Skip or Reverse turns a penalty away only in the same color."),
    "wild-not-deflected": N_("A Skip or Reverse works only against a colored draw card."),
    "jump-in": N_(
        "An identical card may be played out of turn. It cancels the first card's action, and play"
        " goes on from whoever jumped in."
    ),
    "not-identical": N_("Only an identical card, in color and face, may be played out of turn."),
    "out-of-turn": N_("Nobody plays out of turn, even with an identical card."),
    "one-card-a-turn": N_("Only one card is played in a turn."),
    "only-numbers-together": N_("Only number cards go down together, never action cards or wilds."),
    "together-identical": N_("Identical number cards may go down together."),
    "together-same-number": N_("Equal numbers may go down together. The last one sets the color."),
    "together-only-identical": N_("Cards go down together only if color and number are the same."),
    "together-only-same-number": N_("Cards go down together only if their numbers are the same."),
    "cannot-end-on-action": N_("The last card must be a number. Its holder draws instead."),
    "open-to-challenge": N_(
        "It is honest only if its player holds no card of the color that it goes on. The next"
        " player may challenge it."
    ),
    "open-to-challenge-with-wilds": N_(
        "It is honest only if its player holds no wild and no card of the color that it goes on."
        " The next player may challenge it."
    ),
    "any-time": CHALLENGE_REASONS["challenge-off"],
    "seven-swaps": N_("Whoever plays a 7 must swap hands with a player they choose."),
    "zero-passes": N_("On a 0, every hand is passed on in the direction of play."),
    "reverse-draw": TURN_REASONS["reverse-draw"],
    "all-press": TURN_REASONS["all-press"],
    "targeted-draw": TURN_REASONS["targeted-draw"],
    "goes-out": N_("A player may go out on this card, and need say nothing."),
    "drawn-cards-score": N_("A last card still takes effect, and any cards drawn are scored."),
    "out-before-swap": N_("Its player is out, and no hands are moved. Sources differ on this."),
    "dealt-back-in": N_("The hands are still shuffled, and its player is dealt back in."),
    "last-swap-unclear": N_(
        "The sheet does not make clear whether the swap still happens. Agree on it at the table."
    ),
    "flips-before-scoring": N_("The cards are flipped first, and the new side is scored."),
}
_ONLY_THE_EXTRA_CARDS = (
    "one-card-a-turn",
    "only-the-drawn-card",
    "discards-only-its-color",
    "only-numbers-together",
    "together-only-identical",
    "together-only-same-number",
)


# Where nobody has said how many play. Any number from four up gives the same words.
_SOME_PLAYERS = 4


def verdict(
    play: Play, ruling: PlayRuling, player: str, players: int | None, rules: HouseRules, deck: Deck
) -> Verdict:
    """`player` may be empty. `players` are those still in the round, if that is known."""
    box, why = _by_the_box(ruling, deck), parts(ruling.reasons, REASONS, deck)
    if ruling.allowed:
        stays = _("The cards stay") if play.also else _("The card stays")
        headline = _("%(name)s may play that", name=player) if player else stays
        then = _after_play(play, ruling, players, rules, deck)
        flexes = play.card.kind.flex and not play.pending
        premise = _("This is for the card's regular side.") if flexes else ""
        return Verdict("allowed", headline, then, why, "clear", box, premise)
    fault = ruling.reasons[0].code
    if fault in _ONLY_THE_EXTRA_CARDS:
        unnamed = _("Take back the extra cards")
        headline = _("%(name)s takes back the extra cards", name=player) if player else unnamed
        then = _("The first card stays, as if it had been played alone.")
        if fault == "discards-only-its-color":
            then = _("The first card stays, and so does every card of its color.")
    else:
        headline = _("%(name)s takes it back", name=player) if player else _("Take it back")
        then = _after_refusal(play, ruling, rules, deck)
    if ruling.misplay_cards:
        headline = _at_a_price(headline, ruling.misplay_cards, bool(player), deck)
    return Verdict("not-allowed", headline, then, why, "penalty", box)


def _at_a_price(deed: str, cost: int, named: bool, deck: Deck) -> str:
    if deck.launcher:
        return ngettext(
            "%(deed)s, and it costs %(num)s press",
            "%(deed)s, and it costs %(num)s presses",
            cost,
            deed=deed,
        )
    if named:
        return ngettext("%(deed)s and draws %(num)s", "%(deed)s and draws %(num)s", cost, deed=deed)
    return ngettext("%(deed)s and draw %(num)s", "%(deed)s and draw %(num)s", cost, deed=deed)


def _outcome(ruling: PlayRuling) -> str:
    if ruling.allowed is None:
        return _("It depends on the color")
    return _("The play is allowed") if ruling.allowed else _("The play is not allowed")


def _by_the_box(ruling: PlayRuling, deck: Deck) -> str:
    """Empty unless a house rule changed the outcome."""
    if ruling.box is None:
        return ""
    if ruling.box.allowed == ruling.allowed:
        # Only the price of the misplay differs, and that is the last thing said.
        return parts(ruling.box.reasons[-1:], REASONS, deck)[0].text
    return f"{_outcome(ruling.box)}. {parts(ruling.box.reasons[:1], REASONS, deck)[0].text}"


def _after_play(
    play: Play, ruling: PlayRuling, players: int | None, rules: HouseRules, deck: Deck
) -> str:
    kind, codes = play.card.kind, {reason.code for reason in ruling.reasons}
    then = _next_move(play, ruling, players or _SOME_PLAYERS, rules, deck)
    if play.last and not codes & {"dealt-back-in", "last-swap-unclear"}:
        if ruling.penalty and "last-stack-plays-out" in codes:
            return f"{then} {if_it_comes_round(deck)}"
        if rules.scoring == "places" and players != 2:
            goes_on = _("Play goes on if two or more are left.")
            return f"{goes_on} {then}"
        return _round_ends(play, ruling, deck)
    between_two = _next_move(play, ruling, 2, rules, deck)
    if players is None and kind.effect is not Effect.SKIP and between_two != then:
        return _("%(then)s With only two players in: %(other)s", then=then, other=between_two)
    return then


def _round_ends(play: Play, ruling: PlayRuling, deck: Deck) -> str:
    if deck.launcher and (ruling.penalty or play.card.kind.adds_cards):
        return _("The round is over once the launcher has been pressed for it.")
    if ruling.penalty:
        return ngettext(
            "The round is over once %(num)s card has been drawn for it.",
            "The round is over once %(num)s cards have been drawn for it.",
            ruling.penalty,
        )
    if has_no_size(play.card.kind):
        return _("The round is over once the next player has drawn until the color.")
    if play.card.kind.adds_cards:
        return _("The round is over once any cards have been drawn for it.")
    return _("The round is over.")


def _next_move(play: Play, ruling: PlayRuling, players: int, rules: HouseRules, deck: Deck) -> str:
    kind = play.card.kind
    turn = turn_after(kind.effect, 0, True, players)
    if deck.launcher and has_no_size(kind):
        return draws(_("The next player"), 0, deck, until_color=True) + "."
    if deck.launcher and ruling.penalty:
        return ngettext(
            "%(name)s now faces %(num)s press.",
            "%(name)s now faces %(num)s presses.",
            ruling.penalty,
            name=_victim(kind.effect, turn),
        )
    if has_no_size(kind):
        if rules.victim_plays:
            return _("The next player draws until the color, and then plays.")
        return _("The next player draws until the color, and misses the turn.")
    if ruling.penalty:
        return ngettext(
            "%(name)s now faces %(num)s card.",
            "%(name)s now faces %(num)s cards.",
            ruling.penalty,
            name=_victim(kind.effect, turn),
        )
    if turn.seat == 0:
        has_left = play.last and rules.scoring == "places"
        return _("The next player is up.") if has_left else _("The same player goes again.")
    if not turn.clockwise:
        return _("Play turns round, so the previous player is next.")
    if len(turn.skipped) > 1 and players > 2:
        return _("The next two players miss their turn.")
    if len(turn.skipped) == 1:
        return _("The next player misses the turn.")
    return _("The next player is up.")


def _victim(effect: Effect, turn: Turn) -> str:
    if effect is Effect.TARGETED_DRAW:
        return _("The chosen player")
    if turn.victim == 0:
        return _("Whoever played it")
    return _("The next player") if turn.clockwise else _("The previous player")


def _after_refusal(play: Play, ruling: PlayRuling, rules: HouseRules, deck: Deck) -> str:
    codes = {reason.code for reason in ruling.reasons}
    if "skipped-plays-nothing" in codes:
        return _("They miss this turn.")
    if deck.launcher and play.pending and not play.out_of_turn:
        if not ruling.penalty:
            return _("They still press until cards come out.")
        return _("Presses that they owe in all: %(count)s.", count=ruling.penalty)
    if "begun-to-draw" in codes and ruling.penalty:
        return _("They draw the rest, to make %(num)s in all.", num=ruling.penalty)
    if (play.just_drawn and not play.pending) or "victim-misses-turn" in codes:
        keeps_drawing = rules.draw == "until-playable" and codes & {"no-match", "not-named-color"}
        if keeps_drawing and "victim-misses-turn" not in codes:
            return _("They go on drawing until a card fits.")
        return _("Their turn is over, and the next player is up.")
    if play.out_of_turn:
        return _("The turn stays where it was.")
    if ruling.penalty:
        return ngettext(
            "They still have %(num)s card to draw.",
            "They still have %(num)s cards to draw.",
            ruling.penalty,
        )
    if play.pending and rules.victim_plays:
        return _("They still draw until the color, and then play.")
    if play.pending:
        return _("They still draw until the color, and miss the turn.")
    return _("It is still their turn.")
