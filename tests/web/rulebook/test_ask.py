from urllib.parse import urlencode

import pytest

from referee.rulebook.answers import answer
from referee.rules.agreement import agree

UPWARD = "A +4 stacks on a +2, but not a +2 on a +4"
NEITHER = "A +2 cannot be stacked on a +4, nor a +4 on a +2"


def ask(phone, question, root="", **more):
    return phone.open(f"{root}/ask?{urlencode({'q': question, **more})}")


def test_the_empty_box_offers_the_commonest_disputes(phone):
    page = phone.open("/ask")
    assert len(page.all("#results a")) == 6
    assert page.follow(page.all("#results a")[0]).path == "/rules/stacking"


def test_asking_works_without_javascript_and_keeps_the_rules_in_the_address(phone):
    page = phone.open("/ask?uno_penalty=4").press("Get the answer", q="forgot to say uno")
    expected = answer("uno-penalty", agree(texts={"uno_penalty": "4"}), "en")
    assert page.all(".rule-question") == [expected.title]
    assert page.all(".rule-headline") == [expected.headline]
    assert page.html.select_one("[name=q]").text == "forgot to say uno"


def test_json_gives_the_status_the_topics_and_the_answer(phone):
    found = phone.json("/ask", q="who goes first", lang="ru")
    assert (found["status"], found["topics"][0]) == ("answered", "who-starts")
    assert found["answer"] == answer("who-starts", agree(), "ru").text


def test_a_russian_question_is_answered_in_the_language_of_the_screen(phone):
    assert (
        phone.json("/ask", q="кто начинает")["answer"] == answer("who-starts", agree(), "en").text
    )


def test_a_play_gets_the_tables_rule_with_the_box_beside_it_and_then_a_ruling(phone):
    phone.deal(stacking="up")
    page = ask(phone, "he played +2, can i answer with +4", phone.table)
    assert page.all(".rule-question") == ["Do draw cards of different sizes stack?"]
    assert page.all(".rule-headline") == [UPWARD]
    assert page.all(".rule-box") == [f"By the box: {NEITHER}."]
    page = page.follow("Get a ruling")
    assert [card["aria-label"] for card in page.html.select("a.disputed")] == [
        "Change the card: Wild Draw Four",
        "Change the card: Draw Two",
    ]
    assert not page.all(".verdict")
    assert "6 cards" in page.follow("Yes, 2 cards").all(".verdict")[0]


def test_the_answer_does_not_depend_on_which_card_was_read_first(phone):
    one, other = (phone.json("/ask", q=q, stacking="up") for q in ("+2 on +4", "+4 on +2"))
    assert one["answer"] == other["answer"]


def test_can_i_and_is_it_forbidden_get_one_answer_that_is_right_for_both(phone):
    can, forbidden = (
        phone.json("/ask", q=f"{opening} put a red 7 on a blue 8")["answer"]
        for opening in ("can I", "is it forbidden to")
    )
    assert can == forbidden
    assert can.startswith("7 and 8 match only if they share a color.")


def test_a_deck_in_the_question_wins_and_every_answer_says_so(host):
    question, premise = "how many can play no mercy", "With the No Mercy deck:"
    page, found = ask(host, question, host.table), host.json(f"{host.table}/ask", q=question)
    assert page.all(".rule-premise") == [premise]
    assert all(line.startswith(premise) for line in page.all(".ask-others a"))
    assert found["deck"] == "no-mercy"
    assert all(
        said.startswith(premise) for said in (found["answer"], found["shown"][0]["headline"])
    )


def test_even_a_vague_question_has_one_answer_and_a_pick_keeps_the_question(phone):
    page, found = ask(phone, "what about the color"), phone.json("/ask", q="what about the color")
    headlines = [*page.all(".rule-headline"), *page.all(".ask-others b")]
    assert (found["status"], len(set(headlines))) == ("answered", 3)
    assert headlines == [each["headline"] for each in found["shown"]]
    picked = page.follow(headlines[1])
    assert picked.all(".rule-headline") == [headlines[1]]
    assert picked.html.select_one("[name=q]").text == "what about the color"


def test_an_answer_is_said_once(phone):
    page = ask(phone, "dad didnt say uno and won")
    assert len(page.html.select("article.rule > *")) == 5
    assert page.text.count("Going out stands") == 1


def test_when_nothing_fits_it_offers_the_referee(host):
    page = ask(host, "how do I castle in chess", host.table)
    assert page.follow("Open the Referee").path == f"{host.table}/referee"


@pytest.mark.parametrize(
    ("players", "rules", "question", "headline"),
    [
        ("Ana, Ben", {}, "i played reverse do i go again", "With two players a Reverse is a Skip"),
        ("A, B, C", {}, "i played reverse do i go again", "With three or more, a Reverse sends"),
        (
            "A, B",
            {"deck": "flex"},
            "when is a +4 a bluff",
            "A wild +4 is a bluff if you hold a wild",
        ),
        (
            "A, B",
            {"late_call": "penalty"},
            "i said uno late but before he caught me",
            "A late UNO does",
        ),
    ],
)
def test_the_headline_follows_the_table(phone, players, rules, question, headline):
    phone.deal(players, **rules)
    assert ask(phone, question, phone.table).all(".rule-headline")[0].startswith(headline)


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("", "in your own words"),
        ("uno " * 500, "up to 1000 characters"),
        ("?? +++ 🃏", "Use words or cards"),
        ("how do I castle in chess", "No rule of UNO fits"),
    ],
)
def test_what_cannot_be_answered_gets_a_helpful_line(phone, question, line):
    page, found = ask(phone, question), phone.json("/ask", q=question)
    assert page.status == 200
    assert line in page.text
    assert (found["status"], found["topics"]) == ("declined", [])
    assert line in found["answer"]


def test_htmx_gets_only_the_results(phone):
    page = phone.open("/ask?q=who+deals", headers={"HX-Request": "true"})
    assert page.all(".rule-headline")
    assert not page.html.select("[name=q]")


def test_a_question_stays_text(phone):
    question = '"><b id="bold">what about the color</b>'
    page = ask(phone, question)
    assert not page.html.select("#bold")
    assert page.html.select_one("[name=q]").text == question


def test_a_stranger_cannot_ask_at_a_table(host, phone):
    assert ask(phone, "who deals", host.table).status == 404


LAST_CARD = "we play +2 on +2. my brother went out on a +2, can I put mine on it or do I pick up"


def choose(page, rule):
    return page.press(page.all(f".differently [value='{rule}']")[0])


def test_json_lists_what_is_shown_and_what_was_assumed(phone):
    found = phone.json("/ask", q=LAST_CARD)
    assert found["assumed"] == {"stacking": "same"}
    assert [each["topic"] for each in found["shown"]] == found["topics"]
    first = found["shown"][0]
    assert (first["headline"], first["basis"]) == (
        "This table has not agreed on “Stack the same card”. If it had:"
        " Nobody can stack on a last draw card: the round is over",
        "usual",
    )
    assert "may agree otherwise" in first["text"]


def test_under_a_sure_answer_the_runners_up_show_their_headlines(phone):
    shown = phone.json("/ask", q="who goes first")["shown"]
    assert ask(phone, "who goes first").all(".ask-others b") == [s["headline"] for s in shown[1:]]


def test_a_rule_in_the_question_is_named_and_can_be_set_aside(phone):
    page = ask(phone, "we play that +2 stacks. can I put a +2 on a +2?")
    assert page.all(".rule-premise, .rule-headline") == [
        "This table has not agreed on “Stack the same card”. If it had:",
        "Only the same draw card stacks",
    ]
    assert "house rule" not in " ".join(page.all(".rule-tags"))
    assert "+2 stacks on +2" in page.follow("Get a ruling").all(".as-read")[0]
    assert page.all(".rule-box") == ["Without that rule: Draw cards do not stack."]
    page = page.follow("Draw cards do not stack.")
    assert page.all(".rule-premise, .rule-headline") == ["Draw cards do not stack"]


def test_another_headline_that_holds_without_the_stated_rule_does_not_name_it(phone):
    question = "we play that +2 stacks. do I lose my turn after a +2?"
    shown = phone.json("/ask", q=question, topic="stacking")["shown"]
    others = {each["topic"]: each["headline"] for each in shown[1:]}
    assert others["draw-card-loses-turn"] == "Whoever draws for a draw card also misses the turn"


def test_that_nobody_challenged_is_no_house_rule(phone):
    assert phone.json("/ask", q="никто не оспаривал, а он блефовал. кто берёт")["assumed"] == {}


@pytest.mark.parametrize("at_table", [True, False])
def test_a_choice_wins_over_what_the_question_stated(phone, at_table):
    if at_table:
        phone.deal()
    page = ask(
        phone, "we play that +2 stacks. can I put a +4 on a +2?", (at_table and phone.table) or ""
    )
    assert page.all(".rule-headline") == ["+2 and +4 do not mix in a stack"]
    page = choose(page, "stacking=up")
    assert page.all(".rule-headline") == [UPWARD]
    page = choose(page, "stacking=off")
    assert page.all(".rule-premise, .rule-headline") == [NEITHER]


def test_choosing_another_rule_keeps_what_the_question_stated(host):
    page = ask(host, LAST_CARD, host.table, topic="last-card-draw-penalty", case="stacking")
    page = choose(page, "last_card_stack=plays-out")
    assert page.all(".rule-headline") == ["A stack on a last card is played out"]
    assert page.press("Undo").all(".rule-headline")[0].startswith("Nobody can stack")


def test_a_pinned_rule_comes_first_on_its_entry_and_nowhere_else(host):
    rule = "<i>The youngest</i> starts"
    page = ask(host, "who goes first", host.table).press("Keep it", own_rule=rule)
    assert page.all(".rule-pinned b") == [rule]
    assert page.text.index(rule) < page.text.index(page.all(".rule-headline")[0])
    found = host.json(f"{host.table}/ask", q="who goes first")
    assert (found["shown"][0]["headline"], found["shown"][0]["basis"]) == (rule, "house")
    assert rule in found["answer"]
    assert rule not in ask(host, "can I end on a wild", host.table).text


def test_our_house_rules_are_this_tables(phone):
    phone.deal(uno_penalty="4")
    page = ask(phone, "what are our house rules", phone.table)
    assert "4 cards" in page.all(".rule-agreed li")[0]
    assert "4 cards" in phone.json(f"{phone.table}/ask", q="what are our house rules")["answer"]


@pytest.mark.parametrize(
    ("question", "rules", "shown", "tap", "verdict"),
    [
        (
            "he played +4 on red, i challenged, he had nothing but red",
            {},
            "red",
            "Yes, they held it",
            "The accused draws 4",
        ),
        (
            "the stack was 8 and I challenged the last +4",
            {"stacking": "any"},
            "8",
            "No, they did not",
            "The challenger draws 10",
        ),
        ("the stack was 8 and I challenged", {}, "8", "No, they", "The challenger draws 10"),
        (
            "I challenged his wild draw color",
            {"deck": "flip"},
            "Wild Draw Color",
            "Yes, they held it",
            "The accused draws until the color",
        ),
        (
            "i already drew for his +4, can i challenge",
            {},
            "The cards were already drawn",
            "Yes, give the verdict",
            "The challenger keeps the cards drawn",
        ),
    ],
)
def test_a_story_is_one_tap_from_its_verdict_with_what_was_read_in_view(
    phone, question, rules, shown, tap, verdict
):
    phone.deal(**rules)
    page = ask(phone, question, phone.table).follow("Get a ruling")
    assert shown in page.all(".as-read [aria-current]")
    assert not page.all(".verdict")
    assert page.follow(tap).all(".verdict h1") == [verdict]


def test_a_play_told_in_full_is_still_checked_first(phone):
    page = ask(phone, "red 7 on blue 7").follow("Get a ruling")
    assert page.all("h1") == ["Is this what happened?"]
    assert page.follow("Yes, give the verdict").all(".verdict h1") == ["The card stays"]


@pytest.mark.parametrize("deck", ["classic", "flip", "no-mercy", "all-wild", "junior"])
def test_what_was_misread_never_makes_the_ruling_refuse(phone, deck):
    stories = (
        "purple 7 on red 7",
        "I challenged a stack of 7 on his last +4",
        "can my last card be a +2 on a +2",
        "i drew a card and want to stack a +2",
        "can I answer a skip with a skip",
        "the first card is a +5",
    )
    for story in stories:
        for button in ask(phone, story, deck=deck).html.select(".rule > .button"):
            assert phone.open(button["href"]).status == 200, story


@pytest.mark.parametrize(
    "more",
    [{"ignore": "gravity"}, {"topic": "x"}, {"topic": "age", "case": "x"}],
)
def test_a_value_that_is_not_understood_is_refused(phone, more):
    assert ask(phone, "who deals", **more).status == 422


@pytest.mark.parametrize("question", ["can a wild go on a +4", "можно ли на +4 положить дикую"])
def test_a_wild_on_a_draw_card_is_answered_for_its_victim_and_the_player_after(phone, question):
    headlines = ask(phone, question).all(".rule-headline")
    assert headlines == ["When no penalty is owed, a wild may go on another wild"]
