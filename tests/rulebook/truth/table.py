"""A table at which a sentence's claim is put to the rules code, in few words."""

from dataclasses import dataclass
from functools import cached_property

from referee.rules.agreement import Agreement
from referee.rules.cards import Card, Color, Effect, Side
from referee.rules.challenge import Challenge, cards_to_challenge, is_bluff, rule_on_challenge
from referee.rules.first_card import rule_on_first_card
from referee.rules.hands import Hand
from referee.rules.missed_uno import Called, Next, rule_on_uno
from referee.rules.play import Play, rule_on_play
from referee.rules.reasons import in_force
from referee.rules.scoring import Result, is_over, leaders, round_points
from referee.rules.turn import rule_on_turn


@dataclass(frozen=True)
class Table:
    agreement: Agreement
    players: int

    @cached_property
    def rules(self):
        return in_force(self.agreement)

    @cached_property
    def kinds(self):
        return list(self.agreement.deck.kinds.values())

    def kind(self, name):
        """By id, face or name. All Wild's Skip is its "wild-skip"."""
        known = [k for k in self.kinds if name in (k.id, k.face, k.name("en"))]
        return (known or [k for k in self.kinds if k.id == f"wild-{name}"])[0]

    def having(self, effect):
        return [kind for kind in self.kinds if kind.effect is Effect(effect)]

    def card(self, name, hue=0, beside=None):
        """In the `hue`-th color of its side, or of the side that the card `beside` it is on."""
        kind = self.kind(name) if isinstance(name, str) else name
        return Card(kind, None if kind.wild else self._side(kind, beside).colors[hue])

    def _side(self, *kinds):
        sides = self.agreement.deck.sides
        return next((s for s in sides if all(k in sides[s] for k in kinds if k)), None)

    def play(self, card, top, hue=0, owed=False, also=(), **more):
        """`card` is in the color of `top`, unless `hue` says otherwise. So are those of `also`."""
        card, top = (self.kind(each) if isinstance(each, str) else each for each in (card, top))
        side = self._side(card, top)
        if side is None:
            # Cards of Flip's two sides never meet, so there is nothing to rule on.
            return None
        named = side.colors[0] if top.wild else None
        more |= {"also": tuple(self.card(name, other, top) for name, other in also)}
        pending = (top.draw or 1) if owed else 0
        play = Play(self.card(card, hue, top), self.card(top, 0, card), named, pending, **more)
        return rule_on_play(play, self.agreement)

    def may(self, card, top, hue=0, **more):
        ruling = self.play(card, top, hue, **more)
        return bool(ruling and ruling.allowed)

    def why(self, card, top, **more):
        return {reason.code for reason in self.play(card, top, **more).reasons}

    @cached_property
    def plain(self):
        """A card that does nothing, to be played on."""
        return next(k for k in self.kinds if k.effect is Effect.NONE and k.number not in (0, 7))

    @cached_property
    def draw_cards(self):
        return [kind for kind in self.kinds if kind.draw]

    @cached_property
    def small(self):
        return min(self.draw_cards, key=lambda kind: kind.draw)

    def stacks(self, card, top):
        return self.may(card, top, hue=1, owed=True)

    def stack_as(self, promise):
        """Whether every draw card stacks on every other just when `promise` says so."""
        pairs = [(a, b) for a in self.draw_cards for b in self.draw_cards if self._side(a, b)]
        return all(self.stacks(card, top) == promise(card, top) for card, top in pairs)

    def stacks_by_face(self, card, top):
        return self.stacks(self.kind(card), self.kind(top))

    def turn(self, name, players=None, flex=False):
        kind = self.kind(name) if isinstance(name, str) else name
        return rule_on_turn(kind, 0, True, players or self.players, self.agreement, flex).turn

    def goes_again(self, *names, players=None):
        return all(self.turn(name, players).seat == 0 for name in names)

    def victim_plays(self, kind=None):
        turn = self.turn(kind or next(iter(self.having("draw"))))
        return turn.seat == turn.victim

    def uno(self, called, next_player="waiting", **more):
        return rule_on_uno(Called(called), Next(next_player), self.agreement, **more)

    def cost(self, called, next_player="waiting", **more):
        return self.uno(called, next_player, **more).cards

    @cached_property
    def judged(self):
        return next(iter(cards_to_challenge(self.agreement)), None)

    def challenge(self, held, card=None, **more):
        return rule_on_challenge(Challenge(card or self.judged, held, **more), self.agreement)

    def draws(self, bluffer, challenger, **more):
        bluff, honest = (self.challenge(held, **more) for held in (True, False))
        found = [(each.draws, each.cards) for each in (bluff, honest)]
        return found == [("accused", int(bluffer)), ("challenger", int(challenger))]

    def is_bluff(self, held):
        """With red in play, and a hand of one "red", "blue" or "wild" card."""
        card = Card(self.judged) if held == "wild" else Card(self.plain, Color(held))
        return is_bluff([card], Color.RED, self.rules)

    def bluff_is(self, wild):
        return [self.is_bluff(each) for each in ("red", "blue", "wild")] == [
            True,
            False,
            bool(wild),
        ]

    def opening(self, name):
        kind = self.kind(name) if isinstance(name, str) else name
        return rule_on_first_card(kind, 0, self.players, self.agreement)

    def openings(self, which):
        light = self.agreement.deck.sides[Side.LIGHT]
        return [self.opening(kind) for kind in light if which(kind)]

    def goes_out(self, kind):
        ruling = self.play(kind, kind if kind.wild else self.kind(kind.id), last=True)
        return ruling.allowed and "dealt-back-in" not in {each.code for each in ruling.reasons}

    def answers_last_card(self):
        return self.may(self.small, self.small, owed=True, on_last_card=True)

    def gains(self):
        """What each of three gets when the first goes out, and the others hold 10 and 20."""
        hands = ((2, Hand(points=10)), (3, Hand(points=20)))
        order = (1, 2, 3) if self.rules.scoring == "places" else ()
        gained = round_points(
            Result(1, None, hands, order=order), self.agreement, {1: 1, 2: 2, 3: 3}
        )
        return [gained.get(player, 0) for player in (1, 2, 3)]

    def ends_at(self, target):
        target = int(target.replace(",", ""))
        over = [is_over({1: total, 2: 0}, self.rules, 0) for total in (target - 1, target, 99_999)]
        return over == [False, True, True]

    def lowest_leads(self):
        return leaders({1: 10, 2: 20}, self.rules) == (1,)

    def worth(self, kind):
        return Hand((kind.id,)).value(self.agreement)
