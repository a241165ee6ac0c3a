"""What a story only mentions neither takes over the answer nor is handed to the referee."""

import pytest


def asked(phone, question, lang="en", **rules):
    return phone.json("/ask", q=question, lang=lang, **rules)


@pytest.mark.parametrize(
    ("question", "lang", "deck"),
    [
        ("we're not playing no mercy, can I stack a +2", "en", "classic"),
        ("it isn't flip, what is a wild worth", "en", "classic"),
        ("not no mercy, do 25 cards knock me out", "en", "classic"),
        ("do I keep drawing like in no mercy", "en", "classic"),
        ("in classic you draw one card, what about here", "en", "no-mercy"),
        ("are all wilds worth 50", "en", "modern"),
        ("мы играем не во флип, сколько стоит дикая", "ru", "classic"),
        ("штрафы не складываются, как в классике?", "ru", "no-mercy"),
    ],
)
def test_a_deck_that_is_denied_or_compared_with_does_not_answer(phone, question, lang, deck):
    assert asked(phone, question, lang, deck=deck)["deck"] == deck


@pytest.mark.parametrize(
    "question", ["can you stack or not in no mercy", "what is scoring like in no mercy"]
)
def test_one_that_is_asked_about_does(phone, question):
    assert asked(phone, question)["deck"] == "no-mercy"


@pytest.mark.parametrize(
    ("question", "ours"),
    [
        ("can you stack in no mercy", "With your deck, Classic: Draw cards do not stack."),
        ("what does color roulette do", "This does not apply to your deck, Classic."),
    ],
)
def test_another_decks_answer_comes_with_the_tables_own(phone, question, ours):
    assert ours in phone.open(f"/ask?q={question}").all(".rule-box")
    found = asked(phone, question)
    assert found["answer"].endswith(ours)
    assert found["shown"][0]["text"].endswith(ours)


@pytest.mark.parametrize(
    ("question", "lang"),
    [
        ("stacking is off, can I put a +2 on a +2", "en"),
        ("we switched off stacking, can I put a +2 on a +2", "en"),
        ("перевод мы отключили, можно ли положить +2 на +2?", "ru"),
    ],
)
def test_a_rule_that_is_turned_off_is_not_taken_up(phone, question, lang):
    assert asked(phone, question, lang)["assumed"] == {}
    assert asked(phone, question, lang, stacking="any")["assumed"] == {"stacking": "off"}


@pytest.mark.parametrize(
    ("question", "lang"),
    [
        ("Tom says you cannot stack on a last card. Who draws?", "en"),
        ("Я перевёл на Лёшу. Лёша говорит на последнюю не переводят", "ru"),
        ("оспорил дикую +4 и не угадал, мне дают шесть", "ru"),
    ],
)
def test_a_claim_in_the_quarrel_or_a_stray_not_is_no_house_rule(phone, question, lang):
    assert asked(phone, question, lang, stacking="same")["assumed"] == {}


def test_a_game_for_two_that_is_denied_is_not_answered_for(phone):
    found = asked(phone, "играем не вдвоём, кто ходит после разворота", "ru")
    assert "two-player-rules" not in found["topics"]


@pytest.mark.parametrize(
    ("question", "lang", "case"),
    [
        ("what score do we play to", "en", None),
        ("очки по какой стороне", "ru", "side"),
        ("сколько нужно папе", "ru", "needs"),
        ("сколько папе нужно", "ru", "needs"),
    ],
)
def test_the_scoreboard_answers_only_for_what_it_shows(phone, question, lang, case):
    phone.deal("Ana, Папа", {"deck": "flip"})
    first = phone.json(f"{phone.table}/ask", q=question, lang=lang)["shown"][0]
    assert (first["topic"], first["case"]) == ("scoring-method", case)


@pytest.mark.parametrize(
    ("question", "never"),
    [
        ("dad forgot to say uno, what is the penalty", True),
        ("I did not forget uno, what is the penalty", False),
        ("I said uno but mom says I did not, what is the penalty", False),
        ("how long do we have to catch uno", False),
    ],
)
def test_the_referee_is_told_of_a_missed_call_only_if_the_story_has_one(phone, question, never):
    link = phone.open(f"/ask?q={question}&topic=uno-penalty").html.select_one(".rule > .button")
    assert ("called=never" in link["href"]) is never
