"""Kinds of question whose first answer once read the wrong way round, or missed the point."""

import pytest

from referee.rulebook.asking.replies import replies
from referee.rulebook.asking.retelling import retell
from referee.rulebook.asking.stacks import stack_told
from referee.rulebook.asking.understanding import understand
from referee.rules.agreement import agree

CLASSIC, STACKING = agree(), agree(texts={"stacking": "up"})


def headline(question, table=CLASSIC):
    return replies(understand(question, table), "en")[0].headline


@pytest.mark.parametrize(
    "question",
    [
        "I challenged his +4 and he had a matching number but not the color. Was it a bluff?",
        "is it a bluff if I had the same number but a different colour when I played +4",
        "Ben challenged my +4. I had no red but I had a 5 like the top card. Who draws?",
        "I challenged a +4, he had a skip that matched the symbol but no blue. do I win?",
        "у него не было цвета, но была подходящая цифра, он сыграл +4. я выиграл проверку?",
        "считается ли блефом +4, если совпадала только цифра",
    ],
)
def test_a_matching_number_is_no_bluff(question):
    assert headline(question) in (
        "Only the color that the +4 went on proves a bluff",
        "A matching number or symbol does not make a wild +4 a bluff",
    )


@pytest.mark.parametrize(
    ("question", "headline_starts"),
    [
        (
            "anna played +4 on red, i drew 4 cards, then saw she had red. can i challenge",
            "Once you have drawn, it is too late",
        ),
        (
            "she played +4 on red and says she doesnt have red. can i call her bluff",
            "Only whoever a wild +4 hits may challenge",
        ),
        (
            "he played +4, new color is green, he has green, i challenged",
            "A challenge is about the color the +4 went on",
        ),
        (
            "he played +4 on red, i challenged, he had nothing but red",
            "Only the color that the +4 went on proves a bluff",
        ),
        (
            "ben played +4 on red against carl, he has red, can i challenge for carl",
            "Only the player who would draw may challenge",
        ),
        ("он положил красную 7 а потом он положил синюю 7", "One card a turn"),
    ],
)
def test_a_story_gets_the_rule_that_decides_it(question, headline_starts):
    assert headline(question).startswith(headline_starts)


@pytest.mark.parametrize(
    "question",
    [
        "Ann didn't say uno and Ben already started his turn. Does she draw?",
        "I noticed she didn't call uno after the next player drew a card. does she take 2?",
        "can I catch a missed uno after the next player has started",
        "is it too late to catch uno if the next player has already gone",
        "dad forgot uno, mom had already taken her turn when I noticed",
        "Аня не сказала уно, а Боря уже взял карту. штраф есть?",
        "забыл сказать уно, следующий игрок начал ход, и тут заметили. брать 2?",
        "не поздно ли ловить на уно, если следующий игрок начал ходить",
    ],
)
def test_a_catch_after_the_next_player_began_is_too_late(question):
    assert headline(question) == "Once the next player has moved, it is too late to catch UNO"


@pytest.mark.parametrize(
    "question",
    [
        "the next player hasn't played yet, can I still catch the missed uno",
        "следующий ещё не ходил, можно поймать на уно?",
    ],
)
def test_a_catch_before_that_is_not(question):
    assert headline(question) == "Until the next player moves, a missed UNO can be caught"


@pytest.mark.parametrize(
    ("question", "stack"),
    [
        ("+4 on +4 and I challenge and lose, how many do I draw", 8),
        ("what does a failed challenge cost on a stacked +4", 8),
        ("he put a +4 on a +2, I challenged and he was honest, what do I take", 6),
        ("three +4s stacked and I challenge the last one and lose, how many", 12),
        ("the stack is at 14 and my challenge failed", 14),
        ("+4 на +4, я оспорил и ошибся, сколько брать", 8),
        ("две +4 подряд, проверил вторую, блефа не было. сколько карт беру?", 8),
    ],
)
def test_a_failed_challenge_costs_the_whole_stack_and_two(question, stack):
    cost = f"On a stack of {stack}, a bluffer draws {stack} and a wrong challenger {stack + 2}"
    assert headline(question, STACKING) == cost
    assert understand(question, CLASSIC).assumed.keys() == {"stacking"}


@pytest.mark.parametrize(
    ("question", "cards"),
    [
        ("+4 on +2 on +2, and I challenged that +4", 8),
        ("it's up to +12 now", 12),
        ("I challenged his +4", 0),
        ("I had a +4 and he had a +4", 0),
        ("a stack of 4000", 0),
    ],
)
def test_a_stack_is_added_up_only_where_one_is_told(question, cards):
    assert stack_told(retell(question)) == cards


@pytest.mark.parametrize(
    "question",
    [
        "можно ли положить дикую на дикую",
        "нельзя класть дикую на дикую?",
        "можно ли одну дикую карту положить на другую",
        "можно ли карту смены цвета положить на такую же",
        "можно положить дикую на дикую если есть нужный цвет",
        "можно ли универсальную карту на универсальную",
    ],
)
def test_a_wild_goes_on_a_wild(question):
    assert headline(question).startswith("When no penalty is owed, a wild may go on")
