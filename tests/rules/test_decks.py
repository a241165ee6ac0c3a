import pytest

from referee.rules.cards import Side
from referee.rules.decks import all_decks, find_deck, read_deck
from referee.rules.house import OPTIONS
from referee.rules.refusal import Refusal
from referee.web.core.language import LANGUAGES
from referee.web.rulings import first_card, missed_uno, play_text, turn


@pytest.mark.parametrize(
    ("deck_id", "side", "cards", "points"),
    [
        ("classic", Side.LIGHT, 108, 1240),
        ("minimalista", Side.LIGHT, 108, 1240),
        ("modern", Side.LIGHT, 112, 1400),
        ("flip", Side.LIGHT, 112, 1280),
        ("flip", Side.DARK, 112, 1480),
        ("attack", Side.LIGHT, 112, 1480),
        ("minecraft", Side.LIGHT, 112, 1440),
        ("harry-potter", Side.LIGHT, 112, 1440),
    ],
)
def test_the_cards_add_up_to_the_printed_totals(deck_id, side, cards, points):
    deck = find_deck(deck_id)
    assert sum(kind.copies for kind in deck.sides[side] if not kind.instead_of) == cards
    assert (deck.size, deck.side_points(side)) == (cards, points)


@pytest.mark.parametrize("deck_id", ["all-wild", "flex", "no-mercy", "themed", "other"])
def test_a_deck_without_printed_counts_has_no_total(deck_id):
    assert find_deck(deck_id).side_points() is None


def test_decks_have_their_printed_limits():
    limits = {
        deck.id: (deck.min_players, deck.max_players, deck.rules.hand_size, deck.rules.target)
        for deck in all_decks().values()
    }
    usual = ["classic", "minimalista", "modern", "flip", "all-wild", "minecraft", "harry-potter"]
    usual += ["attack", "themed"]
    printed = dict.fromkeys(usual, (2, 10, 7, 500)) | {
        "flex": (2, 8, 7, 500),
        "no-mercy": (2, 6, 7, 1000),
        "junior": (2, 4, 5, 3),
        "quatro": (2, 4, 3, 3),
    }
    assert {deck_id: limits[deck_id] for deck_id in printed} == printed


@pytest.mark.parametrize("deck", all_decks().values(), ids=all_decks())
def test_a_deck_file_is_complete_in_every_language(deck):
    assert set(deck.names) == set(deck.summaries) == set(LANGUAGES)
    assert all(set(k.names) == set(LANGUAGES) for k in deck.kinds.values() if k.number is None)
    assert deck.ignores <= set(OPTIONS)
    assert len({len(kinds) for kinds in deck.sides.values()}) == 1


def test_the_common_decks_come_first():
    assert list(all_decks())[:4] == ["classic", "modern", "flip", "no-mercy"]


def test_a_new_deck_needs_only_data():
    source = {
        "name": {"en": "Party"},
        "summary": {"en": "Big."},
        "size": 224,
        "players": [6, 10],
        "rules": {"jump_in": "yes"},
        "cards": {"5": {}, "link": {"face": "L", "name": {"en": "Link"}, "points": 50}},
    }
    deck = read_deck("party", source, shared={})
    assert [(kind.id, kind.points) for kind in deck.kinds.values()] == [("5", 5), ("link", 50)]
    assert deck.rules.jump_in


def test_tiles_keep_only_the_hand_and_the_goal():
    kept = ("hand_size", "scoring", "target", "teams", "round_limit")
    assert find_deck("quatro").options == kept


def test_an_unknown_deck_is_refused():
    with pytest.raises(Refusal, match="unknown-deck"):
        find_deck("mario")


def test_a_deck_gives_another_basis_only_to_reasons_that_exist():
    known = {*play_text.REASONS, *turn.REASONS, *first_card.REASONS, *missed_uno.REASONS}
    assert {code for deck in all_decks().values() for code in deck.bases} <= known
