from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.agreement import OwnCard, agree
from referee.rules.cards import Color, Side
from referee.rules.decks import all_decks
from referee.rules.refusal import Refusal
from referee.words.typed import read_card, read_color, read_hand

CLASSIC = agree().deck
EVERY_SIDE = [(deck, side) for deck in all_decks().values() for side in deck.sides]


def read(text, deck=CLASSIC, side=Side.LIGHT):
    """Card ids, then loose points after an equals sign."""
    reading = read_hand(text, deck, side)
    return " ".join([*reading.hand.cards, *(f"={points}" for points in reading.points)])


def refusal(text, deck=CLASSIC, side=Side.LIGHT, reader=read_hand):
    with pytest.raises(Refusal) as caught:
        reader(text, deck, side)
    return caught.value.code, caught.value.facts.get("text")


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("4 reverse wild", "4 reverse wild"),
        ("Green 3; YELLOW Block.", "3 skip"),
        ("d2 wd4 rev", "draw-two wild-draw-four reverse"),
        ("2+ 4+ 6", "draw-two wild-draw-four 6"),
        ("pick up two, miss a go", "draw-two skip"),
        ("wild +4", "wild-draw-four"),
        ("wild+4", "wild-draw-four"),
        ("чёрная плюс четыре", "wild-draw-four"),
        ("wild, +4", "wild wild-draw-four"),
        ("wild and draw four", "wild wild-draw-four"),
        ("wild +2", "wild draw-two"),
        ("+2+2+4", "draw-two draw-two wild-draw-four"),
        ("8 +4", "8 wild-draw-four"),
        ("nine plus two", "9 draw-two"),
        ("I have a six and a wild card left", "6 wild"),
        ("у меня осталась тройка и смена цвета", "3 wild"),
        ("девятку, возьми две, плюс двойка", "9 draw-two draw-two"),
        ("пятерка skip восемь", "5 skip 8"),
        ("7-ка r5 turn-around", "7 5 reverse"),
        ("９\u3000＋２\u200b", "9 draw-two"),
        ("3\n4\r\nstop", "3 4 skip"),
        ("1 skip", "1 skip"),
        ("nine one skip", "9 1 skip"),
        ("семь пропуск", "7 skip"),
        ("wild wild +4", "wild wild-draw-four"),
        ("дикая дикая +4", "wild wild-draw-four"),
        ("wild wd4", "wild wild-draw-four"),
        ("наоборот, ход обратно, смените направление", "reverse reverse reverse"),
        ("3 смени цвет", "3 wild"),
        ("5 стрелка", "5 reverse"),
        ("7 карта разворота", "7 reverse"),
        ("возьмите две, взять 4", "draw-two wild-draw-four"),
        ("draw two cards", "draw-two"),
        ("draw +2", "draw-two"),
        ("skip turn around", "skip reverse"),
        ("switch color change", "reverse wild"),
    ],
)
def test_cards_are_read_through_slang_fillers_and_both_languages(text, cards):
    assert read(text) == cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("two skips", "skip skip"),
        ("2 red sixes", "6 6"),
        ("two wild cards", "wild wild"),
        ("two skip cards", "skip skip"),
        ("two draw twos", "draw-two draw-two"),
        ("2 +4s", "wild-draw-four wild-draw-four"),
        ("three 7's", "7 7 7"),
        ("a pair of nines", "9 9"),
        ("one skip and two wilds", "skip wild wild"),
        ("две семёрки", "7 7"),
        ("два пропуска хода", "skip skip"),
        ("пять двоек", "2 2 2 2 2"),
        ("пять семёрок", "7 7 7 7 7"),
        ("два нуля", "0 0"),
        ("одна восьмёрка", "8"),
        ("три диких", "wild wild wild"),
        ("две плюс два", "draw-two draw-two"),
        ("две стрелки", "reverse reverse"),
        ("7 x3", "7 7 7"),
        ("2х реверс", "reverse reverse"),
        ("skip ×2 5", "skip skip 5"),
        ("2 x wild", "wild wild"),
        ("2x+2", "draw-two draw-two"),
        ("+2x2", "draw-two draw-two"),
        ("2x 7 3x skip", "7 7 skip skip skip"),
        ("стоп два раза", "skip skip"),
        ("wild twice", "wild wild"),
        ("two +4 wilds", "wild-draw-four wild-draw-four"),
        ("two draw two cards", "draw-two draw-two"),
        ("две карты пропуска", "skip skip"),
        ("пропуск плюс две семёрки", "skip 7 7"),
    ],
)
def test_counts_multiply_their_card(text, cards):
    assert read(text) == cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("0", "0"),
        ("64", "=64"),
        ("forty seven", "=47"),
        ("сорок семь", "=47"),
        ("сто двадцать одно очко", "=121"),
        ("two hundred and sixty-five", "=200 =65"),
        ("5 points", "=5"),
        ("total 31", "=31"),
        ("4+2+9", "4 2 9"),
        ("50 + 4 + 2", "4 2 =50"),
        ("7 + skip + 2", "7 skip 2"),
        ("twenty plus twenty plus seven", "7 =20 =20"),
        ("3x7", "=21"),
        ("20 +20 +7", "7 =20 =20"),
        ("7 skip total 27", "7 skip"),
        ("wild (50), skip: 20, +2 - 20", "wild skip draw-two"),
        ("два пропуска по 20", "skip skip"),
        ("20+7=27", "7 =20"),
    ],
)
def test_totals_and_sums_are_points(text, cards):
    assert read(text) == cards


@pytest.mark.parametrize(
    "text",
    [
        "skips",
        "5 cards",
        "x",
        "skip x0",
        "skip 2x wild 3x",
        "7 skip total 30",
        "skip: 30",
        "две карты 5 7",
        "3 cards wild 5 7",
        "one twenty",
        "(2) skip",
        "seven, two plus",
        "4+4+",
        "пропуск и ещё один",
        "семёрки",
    ],
)
def test_what_could_mean_two_things_is_refused(text):
    assert refusal(text)[0] == "unclear-count"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 Pickle 4", ("unknown-word", "Pickle")),
        ("2.5", ("unknown-word", "2.5")),
        ("1,000", ("unknown-word", "000")),
        ("+6", ("card-not-in-deck", "+6")),
        ("+3", ("card-not-in-deck", "+3")),
        ("4 skip everyone", ("card-not-in-deck", "skip everyone")),
        ("red 75", ("card-not-in-deck", "75")),
        ("pink 3", ("color-not-in-deck", "pink")),
        ("red, 3", ("not-one-card", "red")),
        ("−8", ("negative-points", None)),
        ("9-4", ("negative-points", None)),
        ("9 - 4", ("negative-points", None)),
        ("skip -4", ("negative-points", None)),
        ("+4 wild pickle", ("unknown-word", "pickle")),
        ("минус три", ("negative-points", None)),
        ("9" * 1999, ("round-too-big", None)),
        ("skip x999999", ("hand-too-big", None)),
        ("1 " * 1001, ("text-too-long", None)),
        (" , and ", ("no-cards", None)),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    assert refusal(text) == cause


@pytest.mark.parametrize(
    "text", ["red 7 blue skip wild", "7 red skip blue wild", "к7, синий стоп, дикая"]
)
def test_colors_go_with_their_cards_from_either_side(text):
    assert [card.color for card in read_hand(text, CLASSIC).cards] == [Color.RED, Color.BLUE, None]


def test_the_deck_decides_what_a_name_means():
    flip, mercy = agree("flip").deck, agree("no-mercy").deck
    assert read("wild +2 0", flip) == "wild-draw-two =0"
    assert read("teal +5 skip all", flip, Side.DARK) == "draw-five skip-everyone"
    assert refusal("+5", flip) == ("card-on-other-side", "+5")
    assert read("+4, wild +4, +10", mercy) == "draw-four wild-reverse-draw-four wild-draw-ten"
    assert read("two wilds", mercy) == "=50 =50"
    assert read("9", agree("flex").deck) == "=9"


def test_a_bare_wild_is_refused_once_the_wilds_differ_in_value():
    deck = agree("no-mercy", values={"wild-draw-ten": 100}).deck
    assert refusal("wild", deck) == ("card-not-in-deck", "wild")


def test_a_tables_own_cards_are_read_by_name():
    own = [OwnCard("Red Dragon", 30), OwnCard("Бомба", 70), OwnCard("🐉", 5)]
    deck = agree(own_cards=own).deck
    assert read("red dragon red 2 две бомбы 🐉", deck) == "own-1 2 own-2 own-2 own-3"


@pytest.mark.parametrize(("deck", "side"), EVERY_SIDE, ids=lambda part: getattr(part, "id", part))
def test_every_card_is_read_by_its_id_its_names_and_its_slang(deck, side):
    for kind in deck.sides[side]:
        slang = [word for words in kind.words.values() for word in words]
        for name in (kind.id, *kind.names.values(), *slang):
            assert read_card(name, deck, side).kind == kind, name


def test_one_card_or_one_color_can_be_asked_for():
    assert read_card("зелёная +2", CLASSIC).color is Color.GREEN
    assert read_color("Жёлтый", CLASSIC) is Color.YELLOW
    assert refusal("3 4", reader=read_card) == ("not-one-card", "3 4")
    assert refusal("34", reader=read_card) == ("card-not-in-deck", "34")
    assert refusal("skip", reader=read_color) == ("color-not-in-deck", "skip")


PARTS = (
    "0 1 2 4 20 50 + - x , . ' : ( ) = s one two две семёрки skips skip reverse wild black red plus"
    " draw cards card points pair total and with по"
)


@pytest.mark.slow
@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.text() | st.lists(st.sampled_from([*PARTS.split(), *" " * 15]), max_size=14).map("".join),
    st.sampled_from(EVERY_SIDE),
)
def test_any_text_gives_cards_of_the_deck_or_a_refusal(text, deck_and_side):
    deck, side = deck_and_side
    with suppress(Refusal):
        reading = read_hand(text, deck, side)
        assert reading.cards or reading.points
        assert all(card.kind in deck.sides[side] for card in reading.cards)
