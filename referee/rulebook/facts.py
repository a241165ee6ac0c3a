"""What an entry's conditions may test and its texts may quote, all taken from the rules code."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, StrictUndefined

from referee.rulebook.score import Score
from referee.rules.agreement import TEAM_SIZES, Agreement
from referee.rules.cards import Effect, Kind, Side
from referee.rules.challenge import challenge_penalty
from referee.rules.decks import DEFAULT_DECK, Deck, all_decks, find_deck
from referee.rules.house import HouseRules
from referee.rules.missed_uno import Called, call_was_missed
from referee.rules.reasons import in_force
from referee.rules.refusal import Refusal
from referee.rules.scoring import counts_cards

_EXPRESSIONS = Environment(undefined=StrictUndefined)


@dataclass(frozen=True)
class Told:
    """What a question, or the game that it is asked in, adds to the rules."""

    # The ids of the cards that it names, and the size of a stack that it tells of.
    cards: tuple[str, ...] = ()
    stack: int = 0
    score: Score | None = None


def holds(condition: str, facts: Mapping[str, Any]) -> bool:
    """Test a condition, which is a Jinja expression over the facts."""
    return bool(_compile(condition)(facts))


@cache
def _compile(condition: str) -> Callable[..., Any]:
    return _EXPRESSIONS.compile_expression(condition, undefined_to_none=False)


@lru_cache(maxsize=256)
def facts_of(agreement: Agreement, two: bool = False) -> Mapping[str, Any]:
    """Every house rule by its key, and the facts below. With `two`, just two are dealt in."""
    box, rules = agreement.box, in_force(agreement)
    return {
        **asdict(rules),
        "box": box.rules,
        "deck": agreement.deck,
        "decks": tuple(deck for deck in all_decks().values() if not deck.named_by_table),
        "launcher": box.launcher,
        "card": agreement.deck.kinds,
        "has": lambda *kind_ids: any(kind_id in box.kinds for kind_id in kind_ids),
        "classic_play": _plays_like_classic(box),
        "all_wild": box.all_wild,
        "for_children": box.animals,
        # The sheets of the decks with knock-outs or Power Cards have no draw for the deal.
        "dealer_is_chosen": bool(box.knockout_at) or "wild-all-flip" in box.kinds,
        "two": two,
        "late_safe": not call_was_missed(Called.LATE, rules),
        "stacks": rules.stacking != "off",
        # What is a house rule with most decks is printed for some.
        "box_stacks": box.rules.stacking != "off",
        "box_draws_on": box.rules.draw != "one",
        # These come from `told_facts`.
        "named": (),
        "pair": (),
        "score": None,
        "swaps_hands": box.swaps_hands,
        "counts_cards": counts_cards(rules),
        "departures": agreement.departures,
        "team_sizes": tuple(range(min(TEAM_SIZES), agreement.deck.max_players + 1, 2)),
        "most_dealt_in": _most_dealt_in(agreement),
        **_penalties(box, rules),
        **_contents(box.in_packs(agreement.packs)),
        **_values(agreement),
    }


def told_facts(told: Told, agreement: Agreement, two: bool) -> dict[str, Any]:
    """The same, with the cards that were asked about in place of the examples."""
    kinds = agreement.deck.kinds
    cards = tuple(kinds[kind_id] for kind_id in told.cards if kind_id in kinds)
    named = tuple(dict.fromkeys(kind for kind in cards if kind.number is None))
    facts = {**facts_of(agreement, two), "named": named, "score": told.score}
    by_size = {kind.draw: kind for kind in named if kind.draw}
    if len(by_size) == 2:
        facts |= {"smaller": by_size[min(by_size)], "bigger": by_size[max(by_size)]}
    if hitting := [kind for kind in named if kind.effect is Effect.DRAW]:
        facts["hitting"] = hitting[0]
    # Whether one draw card goes on another is a matter of stacking, not of matching.
    if len(cards) == 2 and not any(k.wild for k in cards) and not all(k.draw for k in cards):
        facts["pair"] = cards
    return facts | (_stack_facts(told.stack) if told.stack else {})


def _stack_facts(cards: int) -> dict[str, int]:
    """A stack of so many cards, and what it costs to challenge it in vain."""
    return {"stack": cards, "stack_honest": challenge_penalty(cards, bluff=False)}


def _plays_like_classic(box: Deck) -> bool:
    """Whether it is the classic deck, perhaps with extra cards, so that its sheets apply."""
    classic = find_deck(DEFAULT_DECK)
    return box.rules == classic.rules and classic.kinds.keys() <= box.kinds.keys()


def _most_dealt_in(agreement: Agreement) -> int:
    for count in range(agreement.deck.max_players, agreement.box.min_players, -1):
        try:
            agreement.check_players(count)
        except Refusal:
            continue
        return count
    return agreement.box.min_players


def _penalties(box: Deck, rules: HouseRules) -> dict[str, Any]:
    draw_cards = sorted(
        (k for k in box.kinds.values() if k.draw and k.effect is not Effect.TARGETED_DRAW),
        key=lambda kind: kind.draw,
    )
    smaller = next(iter(draw_cards), None)
    judged = next((kind for kind in draw_cards if kind.challengeable), None)
    return {
        "draw_sizes": tuple(dict.fromkeys(f"+{kind.draw}" for kind in draw_cards)),
        "wild_draws": tuple(kind for kind in draw_cards if kind.wild),
        # Two sizes of draw card, for examples.
        "smaller": smaller,
        "bigger": next((kind for kind in draw_cards if kind.draw > draw_cards[0].draw), None),
        # The one whose effect is told, unless a question names another.
        "hitting": judged or smaller,
        # The card that a challenge is usually about.
        "judged": judged,
        # A deck file need not turn the option off to have nothing that can be challenged.
        "challenge": rules.challenge and judged is not None,
        "bluff_cards": judged and challenge_penalty(judged.draw, bluff=True),
        "honest_cards": judged and challenge_penalty(judged.draw, bluff=False),
        "challenge_extra": challenge_penalty(0, bluff=False),
        # An example, unless a question tells of another.
        **_stack_facts(2 * judged.draw if judged else 0),
    }


def _contents(box: Deck) -> dict[str, Any]:
    side = [kind for kind in box.sides[Side.LIGHT] if not kind.instead_of]
    numbers = {kind.number: kind.copies for kind in side if kind.number is not None}
    counted = side if all(kind.copies for kind in side) else []
    specials = tuple(kind for kind in box.kinds.values() if kind.number is None)
    return {
        "specials": specials,
        "wilds": tuple(kind for kind in specials if kind.wild),
        "counted": tuple(kind for kind in specials if not kind.instead_of),
        "lowest_number": min(numbers, default=None),
        "highest_number": max(numbers, default=None),
        "zeros": numbers.get(0),
        "each_number": numbers.get(1),
        # Copies on one side; 0 unless the box prints the count of every card.
        "number_count": _copies(kind for kind in counted if kind.number is not None),
        "action_count": _copies(kind for kind in counted if kind.number is None and not kind.wild),
        "wild_count": _copies(kind for kind in counted if kind.wild),
    }


def _copies(kinds: Iterable[Kind]) -> int:
    return sum(kind.copies or 0 for kind in kinds)


def _values(agreement: Agreement) -> dict[str, Any]:
    valued = tuple(kind for kind in agreement.deck.kinds.values() if kind.points != kind.number)
    actions = {kind.points for kind in valued if not kind.wild}
    wilds = {kind.points for kind in valued if kind.wild}
    return {
        # The cards that are not simply worth their face value.
        "valued": valued,
        "least_points": min(actions | wilds, default=0),
        "most_points": max(actions | wilds, default=0),
        # The one value that all such cards share, if there is one.
        "action_points": min(actions) if len(actions) == 1 else None,
        "wild_points": min(wilds) if len(wilds) == 1 else None,
        "changed_cards": tuple(agreement.box.kinds[kind] for kind in agreement.changed_values),
        "deck_points": None if agreement.own_cards else agreement.deck.side_points(),
        "own_cards": agreement.own_cards,
    }
