"""The main answers stand on the same basis as the referee's rulings. truth/ holds all the rest."""

import re

import pytest

from referee.rulebook.answers import answer
from referee.rules.agreement import agree
from referee.rules.cards import Card, Color, Side
from referee.rules.challenge import Challenge, cards_to_challenge, is_bluff, rule_on_challenge
from referee.rules.decks import all_decks
from referee.rules.first_card import rule_on_first_card
from referee.rules.hands import Hand
from referee.rules.house import OPTIONS
from referee.rules.missed_uno import Called, Next, rule_on_uno
from referee.rules.play import Play, rule_on_play
from referee.rules.turn import rule_on_turn

CARD_DECKS = [deck.id for deck in all_decks().values() if deck.kinds and not deck.tiles]
COLORED_DECKS = [deck for deck in CARD_DECKS if deck != "all-wild"]


def tables(key, decks=CARD_DECKS):
    option = OPTIONS[key]
    texts = option.choices or range(option.least, option.most + 1)
    return pytest.mark.parametrize(
        "table",
        [pytest.param(agree(d, {key: str(t)}), id=f"{d}-{t}") for d in decks for t in texts],
    )


def card(table, kind_id, color=Color.RED):
    kind = table.deck.kinds[kind_id]
    return Card(kind, None if kind.wild else color)


def draw_cards(table):
    return [card(table, kind.id) for kind in table.deck.sides[Side.LIGHT] if kind.draw]


def numbers(text):
    return [int(number) for number in re.findall(r"(?<![+\d])\d+", text)]


def assert_same_verdict(topic, table, allowing, play):
    """`allowing` is in the headline exactly when the play is allowed, and on the same basis."""
    said, ruling = answer(topic, table, "en"), rule_on_play(play, table)
    assert bool(re.search(allowing, said.headline)) is ruling.allowed
    assert said.basis in {reason.basis for reason in ruling.reasons}
    assert (said.box is None) is (ruling.box is None)


@tables("stacking")
def test_stacking(table):
    promise = {
        "Draw cards do not stack": lambda played, top: False,
        "Only the same draw card stacks": lambda played, top: played == top,
        "An equal or bigger draw card stacks": lambda played, top: played.draw >= top.draw,
        "Any plus card stacks on any other": lambda played, top: True,
        "Hit 2s do not stack": lambda played, top: False,
        "A Hit 2 stacks on a Hit 2": lambda played, top: True,
    }
    said = answer("stacking", table, "en")
    for top in draw_cards(table):
        for played in draw_cards(table):
            ruling = rule_on_play(Play(played, top, Color.RED, pending=top.kind.draw), table)
            assert ruling.allowed is promise[said.headline](played.kind, top.kind)
            assert ruling.reasons[0].basis is said.basis


@tables("deflect", COLORED_DECKS)
def test_deflecting(table):
    top = draw_cards(table)[0]
    play = Play(card(table, "skip"), top, pending=top.kind.draw)
    assert_same_verdict("deflect-draw-card", table, "deflects", play)


@tables("multiples", COLORED_DECKS)
def test_several_cards_at_once(table):
    said, five = answer("one-card-per-turn", table, "en"), card(table, "5")
    twins = rule_on_play(Play(five, five, also=(five,)), table)
    mixed = rule_on_play(Play(five, five, also=(card(table, "5", Color.BLUE),)), table)
    assert twins.allowed is ("in one turn" in said.headline)
    assert mixed.allowed is ("of one number" in said.headline)


@tables("jump_in", COLORED_DECKS)
def test_jumping_in(table):
    five = card(table, "5")
    assert_same_verdict("jump-in", table, "may jump in", Play(five, five, out_of_turn=True))


@tables("end_on_action", [deck for deck in COLORED_DECKS if deck not in ("modern", "attack")])
def test_going_out_on_an_action_card(table):
    play = Play(card(table, "skip"), card(table, "5"), last=True)
    assert_same_verdict("end-on-action-card", table, "any card", play)


@tables("challenge")
def test_the_challenge(table):
    said, kind = answer("wild4-challenge", table, "en"), next(iter(cards_to_challenge(table)), None)
    bluff, honest = (rule_on_challenge(Challenge(kind, held), table) for held in (True, False))
    assert ("no challenge" in said.headline) is (bluff.outcome == "no-challenge")
    assert numbers(said.headline) == ([bluff.cards, honest.cards] if bluff.bluff else [])


@tables("wild_blocks", ["classic", "flip", "flex"])
def test_whether_a_held_wild_is_a_bluff(table):
    held = [Card(cards_to_challenge(table)[0])]
    said = answer("wild4-when-legal", table, "en")
    assert ("a wild or" in said.headline) is is_bluff(held, Color.RED, table.rules)


@pytest.mark.parametrize(
    ("key", "topic", "called"),
    [
        ("uno_penalty", "uno-penalty", Called.NEVER),
        ("false_call_penalty", "uno-false-call", Called.FALSE_CALL),
    ],
)
@pytest.mark.parametrize("deck", CARD_DECKS)
def test_the_price_of_a_missed_or_false_call(deck, key, topic, called):
    for cards in range(11):
        table = agree(deck, {key: str(cards)})
        said, ruling = answer(topic, table, "en"), rule_on_uno(called, Next.WAITING, table)
        assert sum(numbers(said.headline)) == ruling.cards
        assert said.basis is ruling.reasons[-1].basis


@tables("forced_draw_closes")
def test_catching_after_a_forced_draw(table):
    note = answer("uno-catch-window", table, "en").notes[0]
    ruling = rule_on_uno(Called.NEVER, Next.FORCED_DRAW, table)
    assert ("too late" in note.text) is (ruling.cards == 0)
    assert note.basis in {reason.basis for reason in ruling.reasons}


@tables("late_call")
def test_a_late_call(table):
    note = answer("uno-when-to-call", table, "en").notes[0]
    assert ("still saves" in note.text) is (
        rule_on_uno(Called.LATE, Next.WAITING, table).cards == 0
    )


@tables("first_card")
def test_the_first_card(table):
    said = answer("first-card-action", table, "en")
    opening = rule_on_first_card(draw_cards(table)[0].kind, 0, 4, table)
    assert ("ignored" in said.headline) is (opening.turn is None)
    assert numbers(said.reason) == ([opening.cards] if opening.cards else [])
    assert said.basis is opening.reason.basis


@pytest.mark.parametrize("deck", CARD_DECKS)
def test_a_reverse_between_two_players(deck):
    table = agree(deck)
    reverse = table.deck.kinds.get("reverse") or table.deck.kinds["wild-reverse"]
    said, ruling = answer("two-player-rules", table, "en"), rule_on_turn(reverse, 0, True, 2, table)
    assert ("goes again" in said.headline) is (ruling.turn.seat == 0)
    assert said.basis is ruling.reasons[0].basis


@pytest.mark.parametrize(
    "deck", [deck.id for deck in all_decks().values() if deck.has_points and deck.kinds]
)
def test_card_values_are_what_the_scorekeeper_counts(deck):
    table = agree(deck, values={"reverse": 33})
    quoted = {
        name: numbers(points)[0]
        for group in answer("scoring-card-values", table, "en").reason.split("; ")
        for names, points in [group.split(": ")]
        for name in re.split(r", and |, | and ", names)
    }
    kinds = [kind for kind in table.deck.kinds.values() if kind.number is None]
    assert quoted == {kind.name("en"): Hand((kind.id,)).value(table) for kind in kinds}
