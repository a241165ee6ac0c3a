"""Questions that name someone at the table."""

import pytest

from referee.rulebook.asking.players import names_in

EXCUSED = "Ben draws nothing for a missed UNO"


@pytest.fixture
def table(phone):
    """Ben is excused and has a small hand, Маша is excused, and Will has a head start."""
    handicaps = {"excused-2": "y", "hand_size-2": "5", "excused-3": "y", "head_start-4": "100"}
    phone.deal("Ana, Ben, Маша, Will", handicaps)
    return phone


def first(phone, question, **more):
    return phone.json(f"{phone.table}/ask", q=question, **more)["shown"][0]


@pytest.mark.parametrize(
    ("question", "headline"),
    [
        ("Ben forgot to say uno, does he draw?", EXCUSED),
        ("ben didn't call uno and Ana caught him", EXCUSED),
        ("Ana caught Ben not saying uno", EXCUSED),
        ("Ben has one card and he forgot uno", EXCUSED),
        ("does Ben have to say uno", EXCUSED),
        ("what is Ben's penalty for a missed uno", EXCUSED),
        ("how many cards does Ben get", "Ben is dealt 5 cards"),
        ("why does Ben start with only 5 cards", "Ben is dealt 5 cards"),
        ("why does Will start with 100 points", "Will has a head start of 100"),
        ("does Will have a handicap", "Will has a head start of 100"),
    ],
)
def test_a_named_players_handicap_is_the_answer(table, question, headline):
    shown = first(table, question)
    assert (shown["headline"], shown["basis"]) == (headline, "house")


@pytest.mark.parametrize(
    "question",
    [
        "Маша забыла сказать уно, сколько ей брать",
        "сколько карт брать Маше, если не сказала уно",
        "поймали Машу на уно, какой штраф",
    ],
)
def test_a_russian_name_is_known_in_any_case(table, question):
    assert first(table, question, lang="ru")["headline"] == "Маша за забытое «UNO» карт не берёт"


@pytest.mark.parametrize(
    "question",
    [
        "Ana forgot to say uno, how many does she draw",
        "Ana forgot uno and Ben caught her, what is the penalty",
        "I forgot to say uno and Ben noticed, what is the penalty",
        "Ben caught me not saying uno, what is the penalty",
        "Ben says I forgot uno, what is the penalty",
    ],
)
def test_nobody_else_is_excused(table, question):
    assert (
        first(table, question)["headline"]
        == "A missed UNO costs 2 cards if caught in time, otherwise none"
    )


def test_a_handicap_has_no_say_in_other_questions(table):
    assert first(table, "how many cards does Ben draw for a +2")["topic"] == "draw-card-loses-turn"


def test_the_rule_for_everyone_else_is_a_tap_away(table):
    page = table.open(f"{table.table}/ask?q=Ben+forgot+uno")
    assert page.all(".rule-headline") == [EXCUSED]
    assert "costs 2 cards" in page.follow("Read the whole rule").all("h1")[0]


def test_names_do_not_hide_the_cards_of_a_play(table):
    assert (
        first(table, "can Ana put a red 7 on a blue 7")["headline"]
        == "On your own turn, 7 matches 7 in any color"
    )


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("Will forgot uno", ["Will"]),
        ("Will I draw?", []),
        ("what will happen", []),
        ("a Red 7", []),
        ("Ане и Ивану", ["Аня", "Иван"]),
        # Two players are called that.
        ("Sam forgot", []),
    ],
)
def test_an_ordinary_word_is_not_taken_for_a_name(question, named):
    players = ["Will", "Red", "Аня", "Иван", "Sam B", "Sam K", "🙂"]
    assert list(names_in(question, players, None).values()) == named
