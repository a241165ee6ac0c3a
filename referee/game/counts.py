"""The one count that a table's phones make together, in which no hand that was sent is lost.

A count is a result that still lacks hands. It may also hold hands that do not count as things
stand, such as the winner's, in case the table changes its mind.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from referee.game.state import Game
from referee.rules import scoring
from referee.rules.cards import Side
from referee.rules.decks import Deck
from referee.rules.hands import Hand
from referee.rules.scoring import Result


@dataclass(frozen=True)
class Kept:
    """A game's count, and the one that was last started over."""

    count: Result | None = None
    cleared: Result | None = None
    # The name of the seat whose phone started over, if it had one.
    cleared_by: str = ""

    def open_in(self, game: Game) -> Result | None:
        return as_it_counts(self.count, game) if self.count and game.in_play else None

    def restored(self, game: Game) -> Result | None:
        """What Undo of Start over hands in, if any hand would come back. Newer ones go on top."""
        if not (self.cleared and game.in_play):
            return None
        since = self.count if self.count and has_hands(self.count) else self.cleared
        if since.winner != self.cleared.winner:
            return None
        both = as_it_counts(handed_in(self.cleared, since, game.agreement.deck), game)
        return both if not_counting(both, self.count) else None


def has_hands(count: Result | None) -> bool:
    return count is not None and bool(count.hands or count.knocked_out)


def is_begun(count: Result) -> bool:
    """Whether it says more than who went out."""
    return has_hands(count) or bool(count.pile or count.order)


def as_it_counts(count: Result, game: Game) -> Result | None:
    """Less what a change of winner, seats or rules has put out of the round."""
    deck, teams = game.agreement.deck, game.teams_with(count.order)
    if game.rules.scoring == "places":
        order = tuple(player for player in dict.fromkeys(count.order) if player in teams)
        return Result(order[0], order=order) if order else None
    if count.winner not in teams or not scoring.counts_cards(game.rules):
        return None
    side = count.side if count.side in deck.sides else Side.LIGHT
    cards, opponents = {k.id for k in deck.sides[side]}, scoring.opponents(count.winner, teams)
    hands = ((p, hand) for p, hand in count.hands if p in opponents and cards >= set(hand.cards))
    knocked_out = (p for p in count.knocked_out if p in opponents and deck.knockout_at)
    return replace(count, side=side, order=(), hands=tuple(hands), knocked_out=tuple(knocked_out))


def handed_in(count: Result | None, mine: Result, deck: Deck) -> Result:
    """A count with more hands, in place of any for the same players."""
    if not count:
        return mine
    count = turned_over(count, mine.side, deck)
    # Whoever now went out keeps the hand that was sent for them, in case that was a slip.
    hands = {p: hand for p, hand in count.hands if p == mine.winner or p not in mine.players}
    knocked_out = (set(count.knocked_out) - mine.players) | set(mine.knocked_out)
    return replace(
        mine,
        pile=mine.pile or count.pile,
        hands=tuple(sorted((hands | dict(mine.hands)).items())),
        knocked_out=tuple(sorted(knocked_out)),
        mixed_decks=count.mixed_decks or mine.mixed_decks,
    )


def differs_unseen(count: Result, mine: Result, saw: Sequence[Result], deck: Deck) -> bool:
    """To change what one has seen is no clash. To differ from what one has not seen is."""
    if count.winner not in {known.winner for known in (mine, *saw)}:
        return True
    return (count.side != mine.side and not saw) or bool(changed_by(count, [mine, *saw], deck))


def changed_by(count: Result, sent: Sequence[Result], deck: Deck) -> set[int]:
    """Those in the first of these whose hands the count holds otherwise than in any of them."""
    known = [turned_over(each, count.side, deck) for each in sent]
    return {
        player
        for player in sent[0].players - {sent[0].winner}
        if _held(count, player) not in [None, *(_held(each, player) for each in known)]
    }


def includes(whole: Result, part: Result) -> bool:
    return (
        (whole.winner, whole.side) == (part.winner, part.side)
        and set(part.hands) <= set(whole.hands)
        and set(part.knocked_out) == set(whole.knocked_out) & part.players
        and part.pile in (None, whole.pile)
        and whole.order[: len(part.order)] == part.order
    )


def _held(result: Result, player: int) -> Hand | str | None:
    return "knocked out" if player in result.knocked_out else dict(result.hands).get(player)


def not_counting(kept: Result | None, count: Result | None) -> list[int]:
    """Those whose hands were handed in, and are not in the round as things stand."""
    sent = [*dict(kept.hands), *kept.knocked_out] if kept else []
    return [p for p in sent if not count or p not in (*dict(count.hands), *count.knocked_out)]


def turned_over(result: Result, side: Side, deck: Deck) -> Result:
    """Each card becomes its twin, which has the same place on the other side's pad."""
    if side == result.side or not {side, result.side} <= deck.sides.keys():
        return replace(result, side=side)
    pairs = zip(deck.sides[result.side], deck.sides[side], strict=True)
    twins = {kind.id: twin.id for kind, twin in pairs}

    def turned(hand: Hand) -> Hand:
        return Hand(tuple(twins.get(card, card) for card in hand.cards), hand.points).sorted()

    hands = tuple((player, turned(hand)) for player, hand in result.hands)
    return replace(result, side=side, hands=hands, pile=result.pile and turned(result.pile))
