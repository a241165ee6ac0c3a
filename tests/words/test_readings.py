import random
from itertools import permutations

import pytest

from referee.rules.agreement import OwnCard, agree
from referee.rules.cards import Color, Side
from referee.rules.decks import all_decks
from referee.rules.refusal import Refusal
from referee.words import typed
from referee.words.typed import read_card, read_hand, readings

CLASSIC = agree().deck
EVERY_SIDE = [(deck, side) for deck in all_decks().values() for side in deck.sides if deck.kinds]
every_side = pytest.mark.parametrize(
    ("deck", "side"), EVERY_SIDE, ids=lambda part: getattr(part, "id", part)
)


def values(text, deck="classic"):
    deck_id, _, side = deck.partition(" ")
    return [read.value for read in readings(text, agree(deck_id).deck, Side(side or "light"))]


def refusal(read, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        read(*arguments, **options)
    return caught.value


@pytest.mark.parametrize(
    ("deck", "text", "likely"),
    [
        ("classic", "plus four color change", [50, 100]),
        ("classic", "7 джокер +4", [57, 107]),
        ("classic", "чёрная дикая", [50, 100]),
        ("classic", "black wild +4", [50, 100]),
        ("classic", "four draw wild", [50, 100]),
        ("classic", "чёрная четвёрка", [50, 54]),
        ("classic", "wild with +4", [50, 100]),
        ("classic", "+4 (wild)", [50, 100]),
        ("classic", "возьми четыре и выбери цвет", [50, 100]),
        ("classic", "+4 wild x2", [100, 150]),
        ("classic", "two wilds +4", [150, 100]),
        ("modern", "blank wild", [40, 90]),
        ("minecraft", "wild creeper", [50, 100]),
        ("flip", "wild 2", [50, 42]),
        ("flip dark", "смена цвета тяни до цвета", [60, 100]),
        ("no-mercy", "+10 wild", [50, 100]),
        ("no-mercy", "смена направления +4", [50, 40]),
        ("no-mercy", "разворот +4 синий", [40, 50]),
        ("all-wild", "reverse wild", [50, 70]),
        ("all-wild", "targeted 2", [50, 52]),
        ("flex", "+2 wild", [50, 70]),
    ],
)
def test_words_that_may_be_one_card_or_two(deck, text, likely):
    assert values(text, deck) == likely


@pytest.mark.parametrize(
    ("deck", "text", "likely"),
    [
        ("classic", "one skip", [20, 21]),
        ("classic", "два пропуск", [40, 22]),
        ("classic", "три плюс два", [60, 23]),
        ("classic", "four +2", [80, 24]),
        ("classic", "two 9", [18, 11]),
        ("classic", "three blue five", [15, 8]),
        ("classic", "3 arrows", [60, 23]),
        ("classic", "skip (2)", [40, 22]),
        ("classic", "стоп - 3", [60, 23]),
        ("classic", "1 skip, 2 wild", [120, 73]),
        ("classic", "one skip one wild one reverse one +2 one +4", [160, 165]),
        ("classic", "two fives one seven", [17, 18]),
        ("classic", "two skip three wild", [190, 172, 93, 75]),
        ("all-wild", "3 wild", [60, 23]),
    ],
)
def test_a_number_that_may_count_a_card(deck, text, likely):
    assert values(text, deck) == likely


@pytest.mark.parametrize(
    ("deck", "text", "likely"),
    [
        ("classic", "дикая 50 очков", [50, 100]),
        ("classic", "skip 20 +2 20 +4 50 reverse 20 wild 50", [160, 320]),
        ("classic", "50 wild 20 skip", [70, 140]),
        ("classic", "two skips 40", [40, 80]),
        ("classic", "7 skip wild 77", [77, 154]),
        ("flip", "wild 40", [40, 80]),
        ("classic", "50 +2", [52, 70]),
        ("classic", "20 + 7 +4", [31, 77]),
        ("classic", "twenty plus two", [22, 40]),
        ("classic", "three plus seven plus four", [14, 60]),
        ("classic", "skip + 2", [22, 40]),
        ("flip dark", "30 +5", [35, 50]),
    ],
)
def test_a_number_that_may_be_a_value_or_part_of_a_sum(deck, text, likely):
    assert values(text, deck) == likely


@pytest.mark.parametrize(
    ("deck", "text", "value"),
    [
        *[
            ("classic", text, 22)
            for text in ("2 skip", "two, skip", "red two skip", "a two a skip")
        ],
        *[("classic", text, 100) for text in ("+4, wild", "a wild a +4", "смена цвета и +4")],
        *[("classic", text, 9) for text in ("two seven", "red 2 blue 7", "two red seven blue")],
        ("classic", "2 +4", 52),
        ("classic", "4 wild", 54),
        ("classic", "wild +4 4", 54),
        ("classic", "8 стрелочки", 28),
        ("flex", "5 и все тянут", 55),
        ("classic", "wild, 4", 54),
        ("classic", "wild 4 red", 54),
        ("classic", "+4 wild +4", 100),
        ("classic", "six reverse plus two", 46),
        ("classic", "9 3 skip 2 wild", 84),
        ("classic", "Skip, 20 points", 40),
        ("classic", "skip 30", 50),
        ("classic", "20, +4", 70),
        ("flip dark", "block all", 30),
        ("flip dark", "пропуск хода всем", 30),
        ("no-mercy", "reverse +4", 50),
        ("no-mercy", "reverse +4 red 7", 57),
        ("no-mercy", "red +4 reverse", 40),
        ("no-mercy", "reverse and draw four", 40),
        ("no-mercy", "+10 +4", 70),
        ("no-mercy", "discard all skip", 40),
        ("all-wild", "wild wild skip", 70),
    ],
)
def test_what_the_rest_of_the_text_settles_has_one_reading(deck, text, value):
    assert values(text, deck) == [value]


def test_readings_are_told_apart_by_the_tables_own_values():
    deck = agree(values={"wild": 0}).deck
    assert [read.value for read in readings("+4 wild", deck)] == [50]
    deck = agree(values={"skip": 25}).deck
    assert [read.value for read in readings("skip 25", deck)] == [25, 50]


def test_a_tables_own_card_is_read_in_any_order_and_only_at_that_table():
    ours, theirs = (agree(own_cards=[OwnCard(name, 30)]).deck for name in ("Big Cat", "Bad Cow"))
    assert read_hand("cat big", ours).hand.cards == ("own-1",)
    assert refusal(readings, "cat big", theirs).code == "unknown-word"


def test_a_hand_with_two_readings_is_refused_with_both():
    refused = refusal(read_hand, "7 plus four wild", CLASSIC)
    assert refused.code == "two-readings"
    assert [read.hand.cards for read in refused.facts["readings"]] == [
        ("7", "wild-draw-four"),
        ("7", "wild-draw-four", "wild"),
    ]


def test_too_many_readings_are_refused_with_the_first_doubtful_words():
    refused = refusal(readings, "7, two skip, +4 wild, three reverse", CLASSIC)
    assert (refused.code, refused.facts) == ("many-readings", {"text": "two skip"})


def test_a_text_full_of_doubts_is_read_a_bounded_number_of_times(monkeypatch):
    runs, read = [], typed._read
    monkeypatch.setattr(typed, "_read", lambda *given: runs.append(1) or read(*given))
    text = ", ".join(f"{count} {card}" for count in ("two", "three") for card in range(10))
    assert refusal(readings, text, CLASSIC).code == "many-readings"
    assert len(runs) < 25


def test_a_ruling_goes_by_the_cards_whatever_they_are_worth():
    deck = agree(values={"wild": 0}).deck
    assert refusal(read_hand, "+4 wild", deck, for_ruling=True).code == "two-readings"
    assert read_hand("skip 20", CLASSIC, for_ruling=True).hand.cards == ("skip",)


@pytest.mark.parametrize(
    ("deck", "text", "kind"),
    [
        ("classic", "+4 wild", "wild-draw-four"),
        ("classic", "wild 4", "wild-draw-four"),
        ("classic", "one skip", "skip"),
        ("no-mercy", "red reverse +4", "wild-reverse-draw-four"),
    ],
)
def test_what_is_asked_for_as_one_card_is_one_card_if_it_can_be(deck, text, kind):
    assert read_card(text, agree(deck).deck).kind.id == kind


@every_side
def test_every_printed_name_is_read_in_any_order(deck, side):
    for kind in deck.sides[side]:
        for name in kind.names.values():
            # The number of "Draw Two" stays with its verb, and a preposition with its noun.
            words = name.replace("Draw ", "Draw_").replace("для ", "для_").replace("до ", "до_")
            for order in permutations(words.split()):
                text = " ".join(order).replace("_", " ")
                if not text[0].isdecimal():
                    assert read_card(text, deck, side).kind == kind, text


@every_side
def test_cards_between_commas_are_never_in_doubt(deck, side):
    chance = random.Random(1)
    for _ in range(20):
        kinds = chance.choices(deck.sides[side], k=6)
        said = [
            f"{'' if kind.wild else chance.choice(['', *side.colors])} "
            + chance.choice(
                [*kind.names.values(), *kind.words.get(chance.choice(["en", "ru"]), ())]
            )
            for kind in kinds
        ]
        (read,) = readings(", ".join(said), deck, side)
        assert [card.kind for card in read.cards] == kinds, said


def test_a_reworded_card_keeps_its_color():
    assert read_card("красный ход обратно", CLASSIC).color is Color.RED
