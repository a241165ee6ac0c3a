from itertools import product

import pytest

from referee.rules.decks import all_decks
from referee.rules.missed_uno import Called, Next, needs_next, rule_on_uno
from referee.rules.refusal import Refusal
from tests.rules.positions import said, table

COLUMNS = ("waiting", "forced-draw", "started", "own-turn")
# P is the penalty for a missed call, F that for a false one, and a dash is no cards.
NEVER_PUNISHED = {"in-time": "----", "together": "----", "gone-out": "----"}
FALSE = {"false-call": "FFFF", "false-accusation": "----"}
GRIDS = {
    "": {"never": "PP--", "earlier-turn": "PP--", "late": "----"},
    "late_call=penalty": {"never": "PP--", "earlier-turn": "PP--", "late": "PP--"},
    "forced_draw_closes=yes": {"never": "P---", "earlier-turn": "P---", "late": "----"},
    "late_call=penalty forced_draw_closes=yes": {
        "never": "P---",
        "earlier-turn": "P---",
        "late": "P---",
    },
}


def rule(rules, called, next_player=None, **more):
    return rule_on_uno(Called(called), next_player and Next(next_player), table(rules), **more)


@pytest.mark.parametrize("rules", GRIDS)
def test_every_cell_of_the_table_at_every_penalty(rules):
    grid = GRIDS[rules] | NEVER_PUNISHED | FALSE | {"after-catch": GRIDS[rules]["never"]}
    assert set(grid) == set(Called)
    for missed, false in product(range(11), (0, 1, 10)):
        cards = {"P": missed, "F": false, "-": 0}
        agreed = f"{rules} uno_penalty={missed} false_call_penalty={false}"
        for called, row in grid.items():
            for column, cell in zip(COLUMNS, row, strict=True):
                ruling = rule(agreed, called, column)
                assert ruling.cards == cards[cell], (agreed, called, column)
                wrongly_accused = called in ("in-time", "false-accusation")
                assert ruling.accuser_cards == (false if wrongly_accused else 0)


@pytest.mark.parametrize("deck", all_decks())
def test_a_missed_call_costs_two_in_every_deck_of_cards(deck):
    assert rule(deck, "never", "waiting").cards == (0 if deck in ("quatro", "other") else 2)


@pytest.mark.parametrize(
    ("rules", "called", "next_player", "reasons"),
    [
        ("", "never", "waiting", "never-called caught-in-time uno-penalty"),
        ("uno_penalty=4", "never", "waiting", "never-called caught-in-time uno-penalty(H)"),
        ("", "never", "forced-draw", "never-called forced-draw-excuses-nothing(U) uno-penalty"),
        ("", "earlier-turn", "waiting", "early-call-does-not-count(U) caught-in-time uno-penalty"),
        ("", "never", "started", "caught-too-late"),
        ("", "never", "own-turn", "own-turn-closes(U)"),
        ("forced_draw_closes=yes", "never", "forced-draw", "forced-draw-closes(H)"),
        ("uno_penalty=0", "never", None, "no-uno-penalty(H)"),
        ("", "late", None, "called-before-caught"),
        ("", "in-time", None, "called-in-time false-call-is-free(U)"),
        ("", "together", None, "tie-goes-to-caller(U)"),
        ("", "gone-out", None, "already-out"),
        ("false_call_penalty=1", "false-call", None, "false-call-costs(H)"),
        ("quatro", "never", None, "deck-has-no-call"),
    ],
)
def test_each_part_of_the_verdict_has_its_basis(rules, called, next_player, reasons):
    assert said(rule(rules, called, next_player).reasons) == reasons


def test_one_card_left_by_a_swap_needs_a_call_too():
    ruling = rule("modern", "never", "waiting", swapped=True)
    assert ruling.cards == 2
    assert said(ruling.reasons).endswith("call-after-swap(U)")


def test_the_box_is_quoted_only_when_a_house_rule_changed_the_outcome():
    assert rule("uno_penalty=4", "never", "waiting").box.cards == 2
    assert rule("late_call=penalty", "late", "waiting").box.cards == 0
    assert rule("uno_penalty=4", "never", "started").box is None


def test_the_next_player_is_asked_about_only_when_that_can_change_the_outcome():
    asked = {called for called in Called if needs_next(called, table())}
    assert asked == {"never", "after-catch", "earlier-turn"}
    assert needs_next(Called.LATE, table("late_call=penalty"))
    with pytest.raises(Refusal, match="answer-needed"):
        rule("", "never")


def test_an_excused_player_pays_for_a_false_call_but_not_for_a_missed_one():
    spared = rule("", "never", "waiting", excused=True)
    assert (spared.cards, said(spared.reasons), spared.box.cards) == (0, "excused(H)", 2)
    assert rule("false_call_penalty=1", "false-call", excused=True).cards == 1
