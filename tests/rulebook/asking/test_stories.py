"""What a question tells besides its point: the scene, a house rule, a total."""

import pytest

from referee.rulebook.asking.story import read_story
from referee.rulebook.asking.understanding import understand
from referee.rules.agreement import agree

CLASSIC = agree()


def test_the_point_is_the_sentence_that_asks():
    story = read_story("We had a +2 war all night. Can I end on a wild? Thanks a lot.")
    assert story.point.concepts == ["can", "me", "end", "on", "wild"]


def test_a_question_with_no_subject_reaches_back_for_one():
    story = read_story("It was late. He reversed my +4 back at me. Is that a real rule?")
    assert "plus4" in story.point.concepts
    assert "late" not in story.point.concepts


def test_a_thousand_characters_are_read_with_line_breaks_counted_once():
    question = ("It was raining.\r\n" * 61) + "Who deals?".rjust(24)
    assert len(question.replace("\r", "")) == 1000
    assert "who-starts" in understand(question, CLASSIC).topics[:3]


@pytest.mark.parametrize(
    ("question", "assumed"),
    [
        ("We play that +2 stacks. Does the color have to match?", {"stacking": "same"}),
        ("we play +4 on +2, so who takes the six cards", {"stacking": "up"}),
        ("Играем с переводом, можно +4 на +2?", {"stacking": "same"}),
        ("у нас можно кидать +2 на +2, а цвет должен совпадать?", {"stacking": "same"}),
        ("we allow doubles, which color continues?", {"multiples": "identical"}),
        (
            "we play draw until you can play. do I have to play that card?",
            {"draw": "until-playable"},
        ),
        ("we play with jump in, what happens on a skip?", {"jump_in": "yes"}),
        (
            "we play that you can't end on a wild. I only have a wild, do I draw?",
            {"end_on_action": "no"},
        ),
        ("our rule is 4 cards for forgetting uno. when do you draw them?", {"uno_penalty": "4"}),
        ("stacking is on, can I put a +4 on a +2", {"stacking": "same"}),
        ("with stacking allowed can I add a blue +2 to a red one", {"stacking": "same"}),
        ("does the color matter if we play with stacking?", {"stacking": "same"}),
        ("Jump-in is allowed. What happens on a skip?", {"jump_in": "yes"}),
        ("with 7-0, do I have to swap on a 7?", {"seven_zero": "yes"}),
        ("плюсы складываются, а можно +4 на +2?", {"stacking": "same"}),
        ("при игре с переводом цвет должен совпадать?", {"stacking": "same"}),
        ("three +4s went down and I challenged the last", {"stacking": "any"}),
        # A play, or somebody's opinion, is no rule.
        ("+4 on +2, do I draw six?", {}),
        ("my brother says stacking is allowed, can he put a +2 on my +2", {}),
        ("stacking, is it allowed?", {}),
        # The rule itself is what is asked about.
        ("We play that +2 stacks. Is that official?", {}),
        ("we play +2 on +2, is that right?", {}),
        ("can we play +2 on +2", {}),
        ("у нас можно +2 на +2?", {}),
        ("мы играем с переводом. а в обычных правилах так можно?", {}),
        ("у нас один никогда не говорит уно, что ему за это будет?", {}),
        ("у нас спор, можно ли переводить +2", {}),
        ("we play a lot, and he put a +2 on my +2, do I draw four?", {}),
    ],
)
def test_a_house_rule_in_passing_is_taken_up(question, assumed):
    found = understand(question, CLASSIC)
    assert found.assumed == assumed
    assert {key: found.agreement.rules.text(key) for key in found.agreement.house_keys} == assumed


def test_a_stated_rule_that_the_table_already_has_changes_nothing():
    table = agree(texts={"stacking": "any"})
    found = understand("We play that +2 stacks. Can I put a +2 on a +4?", table)
    assert (found.assumed, found.agreement) == ({}, table)


@pytest.mark.parametrize(
    ("question", "deck"),
    [
        ("he put a +4 on the +2 and now it's +6, do I draw them all", "classic"),
        ("three +2s in a row, so +6 for me?", "classic"),
        ("the stack is up to +10, who draws", "classic"),
        ("кинули +2, потом +4, уже +6, мне брать?", "classic"),
        ("he showed no mercy and gave me a +4, do I lose my turn", "classic"),
        ("купили новую колоду, можно выйти с дикой?", "classic"),
        ("у сына все дикие оказались на руке, пересдавать?", "classic"),
        ("как играть в уно все дикие", "all-wild"),
        ("my son always calls purple on a wild, can he", "classic"),
        ("what does the wild +6 do", "no-mercy"),
        ("he played a +4, can I put a +10 on it", "no-mercy"),
        ("purple 7 on teal 7", "flip"),
    ],
)
def test_only_a_named_deck_or_a_card_plainly_meant_changes_the_deck(question, deck):
    assert understand(question, CLASSIC).agreement.deck_id == deck
