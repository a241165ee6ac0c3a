"""At a table, Ask answers from the scoreboard."""

import pytest

TOTALS = "Ana — 130, Dad — 40, Папа — 0"


@pytest.fixture
def table(phone):
    phone.deal("Dad, Ana, Папа")
    phone.score("2", "130")
    phone.score("1", "40")
    return phone


def said(phone, question, lang="en"):
    answer = phone.json(f"{phone.table}/ask", q=question, lang=lang)["answer"]
    return answer.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Who is winning?", f"In the lead: Ana. {TOTALS}. Whoever goes out scores; first to 500"),
        ("what's the score", f"{TOTALS}. That is after 2 rounds."),
        ("how many does dad need?", "Dad needs 460 more to reach 500."),
        ("how many points do I need", "Short of 500: Ana — 370, Dad — 460, Папа — 500."),
        ("what did we agree?", "You play by the box, with no house rules."),
    ],
)
def test_in_english(table, question, line):
    assert said(table, question).startswith(line)


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("кто выигрывает", "Впереди Ana."),
        ("какой счёт", f"{TOTALS}. Это счёт после 2 раундов."),
        ("сколько папе осталось?", "Папа: до 500 осталось набрать 500."),
        ("о чём мы договорились", "Вы играете без домашних правил."),
    ],
)
def test_in_russian(table, question, line):
    assert said(table, question, "ru").startswith(line)


def test_the_deal_moves_on_with_the_rounds(phone, store):
    phone.deal("Ana, Ben, Cy")
    for _ in range(2):
        game = store.games.load(store.games.latest(phone.table.removeprefix("/t/"))).game
        assert said(phone, "whose deal is it?").startswith(f"{game.names[game.dealer]} deals this")
        assert said(phone, "кто сдаёт", "ru").startswith(
            f"В этом раунде раздаёт {game.names[game.dealer]}"
        )
        phone.score("1", "10")


def test_before_a_round_and_after_the_game(phone):
    phone.deal("Ana, Ben", target="100")
    assert said(phone, "who is winning").startswith("Nobody leads")
    assert said(phone, "what's the score").endswith("No round has been scored yet.")
    phone.score("2", "120")
    for question in ("who is winning", "how many does Ana need"):
        assert said(phone, question).startswith("This game was won by Ben.")
    assert "deals this round" not in said(phone, "whose deal is it")


def test_where_points_are_bad_the_lowest_leads_and_nobody_needs_any(phone):
    phone.deal("Ana, Ben", scoring="lowest")
    phone.score("1", hands={2: "30"})
    assert said(phone, "who is winning").startswith("In the lead: Ana.")
    assert said(phone, "how many does Ben need").startswith("Ben is 470 short of the limit of 500.")


def test_partners_are_one_total_and_a_game_may_have_no_target(phone):
    phone.deal(teams="yes", target="none")
    phone.score("3", "25")
    assert said(phone, "who is ahead").startswith("In the lead: Ana + Cy. Ana + Cy — 25, Ben + Dee")
    assert said(phone, "how many does Ben need").startswith("Nobody has a target")


def test_a_name_stays_text_and_no_rule_is_offered_for_a_score(phone):
    phone.deal("<b>{target}</b>, Ben")
    page = phone.open(f"{phone.table}/ask?q=what+is+the+score")
    assert page.all(".rule-headline") == ["<b>{target}</b> — 0, Ben — 0"]
    assert not page.all(".differently")


def test_with_no_table_the_rule_answers(phone):
    assert phone.json("/ask", q="who is winning")["answer"].startswith("Whoever goes out scores")
