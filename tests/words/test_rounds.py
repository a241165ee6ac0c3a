from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.agreement import agree
from referee.rules.refusal import Refusal
from referee.words.rounds import read_round
from referee.words.typed import Reading, readings

CLASSIC = agree().deck
TABLE = "Mum, Dad, Ben, Cy, Мама, Папа, Аня"


def hands(text, players=TABLE, deck=CLASSIC):
    """The points of each reading, by name."""
    names = dict(enumerate(players.split(", "), 11))
    read = read_round(text, names, deck)
    return {names.get(player): [each.value for each in read[player]] for player in read}


def refusal(*arguments):
    with pytest.raises(Refusal) as caught:
        hands(*arguments)
    return caught.value.code, caught.value.facts.get("text")


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("mum has two sevens and a plus four, dad a skip", {"Mum": [64], "Dad": [20]}),
        ("у мамы две семёрки, у папы пропуск", {"Мама": [14], "Папа": [20]}),
        ("Ben: 5 5, Cy’s got a wild", {"Ben": [10], "Cy": [50]}),
        ("ok so ben is left with a 9 and cy +2", {"Ben": [9], "Cy": [20]}),
        ("- Ben — 20 + 7\n- Cy = skip", {"Ben": [27], "Cy": [20]}),
        ("Ben. Five. Cy. Seven.", {"Ben": [5], "Cy": [7]}),
        ("У МАМЫ 5 а у папы только плюс четыре", {"Мама": [5], "Папа": [50]}),
        ("two sevens for mum", {"Mum": [14]}),
        ("a 5 and a 6 for mum and a skip for dad", {"Mum": [11], "Dad": [20]}),
        ("mum has a 7, a skip for dad, ben 3", {"Mum": [7], "Dad": [20], "Ben": [3]}),
        ("5 у мамы 7 у папы", {"Мама": [5], "Папа": [7]}),
        ("запиши Ане 20, папе 30", {"Аня": [20], "Папа": [30]}),
        ("mum two wild, dad 7", {"Mum": [100, 52], "Dad": [7]}),
    ],
)
def test_each_hand_goes_to_its_player(text, points):
    assert hands(text) == points


@pytest.mark.parametrize("text", ["7 skip", "+4 wild", "I have a 5", "1. skip 2. wild"])
def test_a_text_that_names_nobody_is_one_hand(text):
    assert read_round(text, {1: "Ben"}, CLASSIC) == {None: readings(text, CLASSIC)}


@pytest.mark.parametrize(
    "text",
    [
        *("ana went out", "Ana has nothing left", "nothing for ana", "ana is out", "Ana: no cards"),
        *("Аня вышла", "вышла Аня", "у Ани ничего не осталось", "у Ани нет карт"),
    ],
)
def test_whoever_went_out_has_an_empty_hand(text):
    read = read_round(f"{text}, ben 5", {1: "Ana", 2: "Аня", 3: "Ben"}, CLASSIC)
    assert list(read.values()) == [(Reading(),), readings("5", CLASSIC)]


def test_out_is_not_taken_for_going_out_where_it_may_be_a_knock_out():
    assert refusal("ben is out", TABLE, agree("no-mercy").deck) == ("unknown-word", "out")


@pytest.mark.parametrize(
    "forms",
    [
        *("Аня, у Ани, Ане", "Павел, у Павла, Павлу", "Любовь, у Любови, Любови"),
        *("Пётр, у Петра, Петру", "Игорь, у Игоря, Игорю", "Андрей, у Андрея, Андрею"),
        *("Мария, у Марии, Марии", "Илья, у Ильи, Илье", "Лев, у Льва, Льву", "Ян, у Яна, Яну"),
        *("Дмитрий, у Дмитрия, Дмитрию", "Отец, у отца, отцу", "Санёк, у Санька, Саньку"),
        *("Младший, у младшего, младшему", "Петрова, у Петровой, Петровой", "Марго, у Марго"),
        *("Тётя Оля, у тети Оли, у Оли", "Анна-Мария, у Анны-Марии, анна мария", "Я, у меня, мне"),
        *("Mary Jane, mary jane's, mary", "Ana 🎉, ana", "🐉, for 🐉", "Me, I have", "J.R., j r"),
    ],
)
def test_a_name_is_found_in_any_form(forms):
    name = forms.split(", ")[0]
    for form in forms.split(", "):
        assert hands(f"{form} 5", f"{name}, Ben") == {name: [5]}, form


@pytest.mark.parametrize(
    ("players", "text", "points"),
    [
        ("Саша, Саша К.", "у Саши 7 у Саши К. 5", {"Саша": [7], "Саша К.": [5]}),
        ("Валя, Валентина", "у Вали 5, у Валентины 7", {"Валя": [5], "Валентина": [7]}),
        ("Валентин, Валентина", "у Валентина 5", {"Валентин": [5]}),
        ("Валентин, Валентина", "Валентина: 5", {"Валентина": [5]}),
        ("Кира, Кирилл", "у Киры 5", {"Кира": [5]}),
        ("Player 1, Player 2", "player 1 5 player 2 1", {"Player 1": [5], "Player 2": [1]}),
        ("Ben, Ben 2", "ben 2: 5, ben 6", {"Ben 2": [5], "Ben": [6]}),
        ("Skip, Ana", "ana 5 skip", {"Ana": [25]}),
        ("Skip, Ana", "ana 5, skip has a skip", {"Ana": [5], "Skip": [20]}),
        ("Skip, Ana", "skip 5, ana 6", {"Skip": [5], "Ana": [6]}),
        ("Skip, Ana", "skip, 5", {None: [25]}),
        ("Red, Ana", "ana has a red 5", {"Ana": [5]}),
        ("Big Red, Ana", "ana 3 red 5", {"Ana": [15, 8]}),
        ("7, Ana", "7: 7 7", {"7": [14]}),
    ],
)
def test_a_doubtful_name_is_read_where_one_reading_is_certain(players, text, points):
    assert hands(text, players) == points


@pytest.mark.parametrize(
    ("players", "text", "cause"),
    [
        ("Саша, Саша К.", "у Саши 5", ("unclear-player", "Саши")),
        ("Саша, Саша К.", "у Саши к5", ("unclear-player", "Саши")),
        ("Валя, Валентина", "у Вали 5", ("unclear-player", "Вали")),
        ("Ann Lee, Ann Ray", "ann 5", ("unclear-player", "ann")),
        ("Skip, Ana", "ana 5 skip 6", ("name-or-card", "skip")),
        ("Red, Ana", "red 5", ("name-or-card", "red")),
        ("Skip, Ana", "ana two +4, two 5 skip two 7", ("many-readings", "two +4")),
        ("7, Ana", "ana 5 7 9", ("name-or-card", "7")),
        ("Ben, Ben 2", "ben 2 5", ("name-or-card", "ben 2")),
        (TABLE, "7 skip, ben 5", ("cards-without-name", "7 skip")),
        (TABLE, "5 for ben, 7", ("cards-without-name", "7")),
        (TABLE, "mum has 5, I have 7", ("cards-without-name", "I have 7")),
        (TABLE, "у мамы 5, у меня 7", ("cards-without-name", "у меня 7")),
        (TABLE, "mum 7, 5, skip for dad", ("whose-cards", "7, 5, skip")),
        (TABLE, "Аня 5, у Ани 7", ("player-named-twice", "Аня")),
        (TABLE, "ben 5, 6 cy", ("name-without-cards", "cy")),
        (TABLE, "ben and cy have 5", ("name-without-cards", "ben")),
        (TABLE, "Bob has 7, mum 5", ("unknown-word", "Bob")),
        (TABLE, "mum 5, dad a Pickle", ("unknown-word", "Pickle")),
        (TABLE, "Ben -5", ("negative-points", None)),
        (TABLE, "ben " + "1 " * 1000, ("text-too-long", None)),
    ],
)
def test_a_round_is_never_guessed(players, text, cause):
    assert refusal(text, players) == cause


WORDS = "ben Skip 7 у Ани К . , : - ( for has and I a two wild +4 went out nothing 20 's"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=9).map(" ".join))
def test_any_text_gives_hands_or_a_refusal(text):
    with suppress(Refusal):
        read = hands(text, "Ben, Skip, 7, Аня, Аня К., ?")
        assert all(read.values())
        assert None not in read or len(read) == 1
