from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from flask import render_template

from referee.rulebook.entries import all_entries
from referee.rules.agreement import PinnedRule, agree
from referee.rules.decks import all_decks
from tests.driver import Phone

RULING = "Get a ruling on your case"


def linked_topics(page):
    return {urlsplit(a["href"]).path.rpartition("/")[2] for a in page.html.select(".chapter a")}


@pytest.mark.parametrize("deck", all_decks())
def test_every_entry_can_be_found_by_browsing(phone, deck):
    assert linked_topics(phone.open(f"/rules?deck={deck}")) == all_entries().keys()


def test_a_decks_own_cards_come_first_and_other_decks_last(phone):
    chapters = phone.open("/rules?deck=no-mercy").all(".chapter summary")
    assert chapters[0] == "Special to No Mercy"
    assert "UNO No Mercy" not in chapters
    assert chapters.index("UNO Flip") > chapters.index("Calling UNO")


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_entry_has_a_page(phone, language):
    for topic, entry in all_entries().items():
        page = phone.open(f"/rules/{topic}?lang={language}")
        assert page.status == 200
        assert page.html.title.get_text().startswith(entry.title(language))
        assert len(page.all("h1")) == 1


def test_an_entry_gives_the_answer_then_its_basis_and_related_entries(phone):
    page = phone.open("/rules").follow("Can draw cards be stacked?")
    assert page.path == "/rules/stacking"
    assert page.all("h1") == ["Draw cards do not stack"]
    assert page.all(".rule .tag") == ["Printed rule"]
    assert page.follow("Do I lose my turn").all("h1") == [
        "Whoever draws for a draw card also misses the turn"
    ]


def test_rules_in_the_query_change_the_answer_and_are_kept_by_every_link(phone):
    page = phone.open("/rules/stacking?deck=flip&stacking=any&lang=ru")
    assert page.all("h1") == ["Любой «плюс» можно перевести любым другим"]
    assert page.all(".rule-box") == ["По правилам из коробки: Штрафные карты не складываются."]
    for link in page.html.select("main a"):
        assert {"deck=flip", "stacking=any", "lang=ru"} == {
            *urlsplit(link["href"]).query.split("&")
        }


def test_usual_practice_is_marked_and_not_credited_to_the_box(phone):
    assert phone.open("/rules/misplay").all(".rule .tag") == ["Usual practice"]
    page = phone.open("/rules/uno-false-call?false_call_penalty=2")
    assert page.all(".rule-box") == [
        "Without this house rule: A false UNO call costs nothing. Usual practice"
    ]


def test_at_a_table_the_answer_is_the_tables_whatever_the_query_says(phone):
    phone.deal(uno_penalty="4")
    page = phone.open(f"{phone.table}/rules/uno-penalty?uno_penalty=9")
    assert page.all("h1") == ["A missed UNO costs 4 cards if caught in time, otherwise none"]
    assert page.all(".rule .tag")[0].startswith("This table's house rule, agreed ")
    assert all(link["href"].startswith(phone.table) for link in page.html.select("main a"))


def test_a_tables_own_rules_are_shown_as_text_and_only_where_they_bear(phone):
    phone.deal(own_rules="<b>Losers</b> wash up\nA +2 stacks on a +4 on Fridays")
    assert phone.open(f"{phone.table}/rules/stacking").all(".rule-own li") == [
        "A +2 stacks on a +4 on Fridays"
    ]
    assert not phone.open(f"{phone.table}/rules/matching").all(".rule-own")
    assert "<b>Losers</b> wash up" in phone.open(f"{phone.table}/rules/all").all(".rule-own li")
    assert "<b>Losers</b> wash up" in phone.open(f"{phone.table}/rules/our-rules").text


def test_an_entry_lists_its_particular_cases(phone):
    cases = phone.open("/rules/uno-penalty").all(".rule-cases li")
    assert cases[0].startswith("Does going out count if UNO was never said? Going out stands")


def test_an_entrys_rule_is_changed_from_its_page(host):
    page = host.open(f"{host.table}/rules/play-drawn-card")
    page = page.press(page.all("[value='drawn_card=wait']")[0])
    assert page.all("h1") == ["A card drawn on your turn waits until your next"]


def test_the_referee_tab_can_show_the_tables_short_answers(app):
    with app.test_request_context("/referee"):
        table = agree(texts={"stacking": "same"}, pinned_rules=[PinnedRule("draw-one-only", "3")])
        html = render_template("rulebook/_commonest.html", agreement=table)
    assert [a.get_text(" ", strip=True) for a in BeautifulSoup(html, "html.parser")("a")] == [
        "Stack a +2 on a +2? Yes",
        "Go out on a wild? Yes",
        "Two equal cards at once? No",
        "No play: draw how many? Our own rule",
    ]


def test_an_entry_about_a_simulated_rule_shows_figures_for_the_classic_deck_only(phone):
    assert "Simulated for 4 players" in phone.open("/rules/draw-one-only").text
    assert not phone.open("/rules/draw-one-only?deck=flip").all(".figures")
    assert not phone.open("/rules/matching").all(".figures")


def test_a_stranger_cannot_read_a_tables_rules(app, host):
    assert Phone(app).open(f"{host.table}/rules").status == 404


def test_every_ruling_button_opens_the_referee(phone):
    for topic, entry in all_entries().items():
        if entry.ruling:
            page = phone.open(f"/rules/{topic}").follow(RULING)
            assert (page.status, page.path) == (200, f"/referee/{entry.ruling}")


def test_an_entry_about_another_deck_says_so_and_is_ruled_on_for_that_deck(host):
    page = host.open(f"{host.table}/rules/flip-wild-draw-color")
    assert page.all(".rule-premise") == ["With the Flip deck:"]
    assert page.follow(RULING).url == "/referee/draw-four?deck=flip"


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("deck", all_decks())
def test_the_guides_open_for_every_deck(phone, deck, language):
    for guide in ("how-to-play", "common-mistakes", "choosing-a-deck", "cards"):
        assert phone.open(f"/rules/{guide}?deck={deck}&lang={language}").status == 200


def test_learning_to_play_follows_the_table(phone):
    steps = phone.open("/rules/how-to-play?hand_size=5").all(".steps li")
    assert "Deal 5 cards each" in steps[0]
    assert [step.endswith("house rule") for step in steps] == [True] + [False] * 5


def test_the_card_guide_shows_each_card_with_its_points(phone):
    page = phone.open("/rules/cards?deck=flip")
    assert page.all("main > h2") == ["Light side", "Dark side"]
    assert any(line.startswith("+5 Draw Five 20 points") for line in page.all(".card-guide li"))
    assert not phone.open("/rules/cards?deck=junior").all(".worth")


def test_another_decks_cards_can_be_seen_without_leaving_the_table(host):
    page = host.open(f"{host.table}/rules/choosing-a-deck").follow("No Mercy")
    assert page.path == f"{host.table}/rules/cards/no-mercy"
    assert "Wild Draw Ten" in page.text


def test_one_page_holds_every_answer_under_its_id(phone):
    phone.deal(stacking="same")
    page = phone.open(f"{phone.table}/rules/all")
    anchors = [article["id"] for article in page.html.select("article")]
    assert sorted(anchors) == sorted(all_entries())
    assert page.all("#stacking .rule-headline") == ["Only the same draw card stacks"]
    # Offline, no other page can be opened.
    links = page.html.select("article a, .chapter a")
    assert {link["href"] for link in links} == {f"#{topic}" for topic in anchors}


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("/rules/no-such-rule", 404),
        ("/rules/cards/no-such-deck", 404),
        ("/rules?deck=poker", 422),
        ("/rules/stacking?stacking=maybe", 422),
        ("/rules/all?deck=junior&scoring=winner", 422),
    ],
)
def test_a_bad_address_gets_a_message(phone, url, status):
    page = phone.open(url)
    assert page.status == status
    assert page.all("h1") == ["That cannot be done"]


@pytest.mark.slow
def test_every_rule_that_an_entry_offers_can_be_changed_there_and_changes_it(host):
    unchanged, tried = [], set()
    for topic in all_entries():
        page = host.open(f"{host.table}/rules/{topic}")
        for form in page.html.select(".differently form:has(.segments)"):
            others = [b["value"] for b in form.select("[aria-pressed=false]")]
            key = others[0].partition("=")[0]
            tried.add((topic, key))
            answers = set()
            for rule in others:
                after = host.post(form["action"], page.fields(form), rule=rule)
                assert (after.status, after.path) == (200, page.path), rule
                answers.add(tuple(after.all(".rule-headline, .rule-reason, .rule-notes")))
                after.press("Undo")
            if answers == {tuple(page.all(".rule-headline, .rule-reason, .rule-notes"))}:
                unchanged.append((topic, key))
    assert len(tried) > 20
    assert not unchanged


def test_a_players_handicap_is_shown_where_it_changes_the_answer(phone):
    phone.deal(fields={"hand_size-2": "5", "excused-2": "y"})
    for topic in ("deal-size", "uno-penalty"):
        (line,) = phone.open(f"{phone.table}/rules/{topic}").all(".rule-own li")
        assert line.startswith("Ben")
        assert line.endswith("5 cards, no UNO penalty")
    assert not phone.open(f"{phone.table}/rules/stacking").all(".rule-own")
