from dataclasses import replace

import pytest

from referee.rulebook.guides import card_guide, suits
from referee.rules.agreement import OwnCard, agree
from referee.rules.basis import Basis
from referee.rules.cards import Side
from referee.rules.decks import all_decks, find_deck


def lines(table, side=Side.LIGHT):
    return {line.name: line for line in card_guide(table, "en")[side]}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("deck", all_decks().values(), ids=all_decks())
def test_every_card_of_every_deck_is_shown_once_and_explained(deck, language):
    for side, guide in card_guide(agree(deck.id), language).items():
        shown = [kind.id for line in guide for kind in line.kinds]
        assert sorted(shown) == sorted(kind.id for kind in deck.sides[side])
        assert all(line.does.endswith(".") for line in guide)


def test_plain_numbers_share_the_first_line():
    guide = lines(agree())
    assert list(guide) == ["Numbers", "Skip", "Reverse", "Draw Two", "Wild", "Wild Draw Four"]
    assert [line.points for line in guide.values()] == [None, 20, 20, 20, 50, 50]


def test_each_side_of_flip_has_its_own_cards():
    assert "Draw Five" not in lines(agree("flip"))
    five = lines(agree("flip"), Side.DARK)["Draw Five"]
    assert five.does == "The next player draws 5 and misses the turn."


def test_seven_and_zero_get_lines_when_they_move_hands():
    assert lines(agree("no-mercy"))["7"].basis is Basis.PRINTED
    assert lines(agree(texts={"seven_zero": "yes"}))["0"].basis is Basis.HOUSE


def test_changed_values_and_own_cards_are_shown():
    guide = lines(agree(values={"5": 50}, own_cards=[OwnCard("Dragon", 75)]))
    assert (guide["5"].points, guide["5"].printed_points) == (50, 5)
    assert (guide["Dragon"].points, guide["Dragon"].basis) == (75, Basis.HOUSE)


def test_a_new_deck_needs_no_advice():
    junior = find_deck("junior")
    assert "small children" in suits(junior, "en")
    assert suits(replace(junior, suits={}), "ru") == ""
