import pytest

from referee.rules.agreement import OwnCard, agree
from referee.rules.basis import Basis
from referee.rules.cards import Side
from referee.rules.hands import Hand, check_hand, check_leftovers
from referee.rules.refusal import Refusal


def test_an_empty_option_means_the_decks_default():
    rules = agree("no-mercy", {"stacking": "", "target": " "}).rules
    assert (rules.stacking, rules.target, rules.challenge) == ("up", 1000, False)


def test_counting_wins_aims_at_three_unless_told():
    assert agree("classic", {"scoring": "wins"}).rules.target == 3
    assert agree("classic", {"scoring": "wins", "target": "5"}).rules.target == 5


def test_only_a_departure_from_this_box_is_a_house_rule():
    assert agree("classic", {"stacking": "up"}).basis("stacking") is Basis.HOUSE
    assert agree("no-mercy", {"stacking": "up"}).basis("stacking") is Basis.PRINTED


def test_an_option_without_effect_is_accepted_and_not_announced():
    assert agree("quatro", {"stacking": "any"}).house_keys == ()


@pytest.mark.parametrize(
    ("deck", "texts", "players", "code"),
    [
        ("classic", {}, 1, "player-count"),
        ("no-mercy", {"hand_size": "3"}, 25, "player-count"),
        ("quatro", {}, 5, "player-count"),
        ("classic", {}, 13, "small-draw-pile"),
        ("junior", {}, 8, "small-draw-pile"),
        ("flex", {}, 12, "small-draw-pile"),
        ("classic", {"hand_size": "11"}, 10, "deal-too-big"),
        ("classic", {"hand_size": "12"}, 9, "deal-too-big"),
        ("classic", {"teams": "yes"}, 5, "uneven-teams"),
        ("classic", {"teams": "yes"}, 2, "uneven-teams"),
        ("junior", {"scoring": "lowest"}, 2, "deck-has-no-points"),
        ("classic", {"target": "0"}, 2, "out-of-range"),
        ("classic", {"target": "9" * 5000}, 2, "out-of-range"),
        ("classic", {"stacking": "maybe"}, 2, "unknown-choice"),
    ],
)
def test_what_cannot_be_played_is_refused(deck, texts, players, code):
    def deal():
        agreement = agree(deck, texts)
        agreement.check_players(players)
        agreement.check_teams(players)

    with pytest.raises(Refusal, match=code):
        deal()


@pytest.mark.parametrize(
    ("deck", "texts", "players"),
    [
        ("no-mercy", {}, 8),
        ("no-mercy", {}, 21),
        ("classic", {}, 12),
        ("junior", {}, 7),
        ("classic", {"hand_size": "3"}, 24),
        # The box's own range needs no fair draw pile.
        ("classic", {"hand_size": "10"}, 10),
    ],
)
def test_a_crowd_is_dealt_in_while_a_fair_draw_pile_is_left(deck, texts, players):
    assert agree(deck, texts).check_players(players) is None


def test_a_hand_of_ones_own_counts_against_the_draw_pile():
    with pytest.raises(Refusal, match="small-draw-pile") as refused:
        agree().check_players(12, [11])
    assert refused.value.facts["packs"] == 2


def test_a_table_sets_its_own_values_and_cards():
    agreement = agree("classic", values={"skip": 25}, own_cards=[OwnCard("Star", 75)])
    assert Hand(("skip", "own-1", "7"), points=3).value(agreement) == 110
    assert agreement.changed_values == {"skip": 25}


@pytest.mark.parametrize(
    ("deck", "hand", "code"),
    [
        ("classic", Hand(("wild",) * 5), "too-many-copies"),
        ("modern", Hand(("swap-hands", "shuffle-hands")), "too-many-copies"),
        ("classic", Hand(points=1241), "beyond-deck"),
    ],
)
def test_more_than_one_deck_holds_needs_mixed_decks(deck, hand, code):
    with pytest.raises(Refusal, match=code):
        check_leftovers([hand], agree(deck), Side.LIGHT, mixed=False)
    check_leftovers([hand], agree(deck), Side.LIGHT, mixed=True)


def test_a_dark_card_is_not_on_the_light_side():
    with pytest.raises(Refusal, match="card-not-in-deck"):
        check_hand(Hand(("draw-five",)), agree("flip"), Side.LIGHT)
