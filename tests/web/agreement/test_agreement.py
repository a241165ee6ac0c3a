import re

import pytest

from referee.rulebook.entries import all_entries
from referee.rules.decks import all_decks
from referee.rules.house import OPTIONS, PLAY_KEYS
from referee.web.agreement.rules_text import RULES
from tests.driver import Phone


def card(phone):
    return phone.open(f"{phone.table}/agreement")


def amend(phone):
    return card(phone).follow("Change the rules")


def rules(store, phone):
    table = phone.table.removeprefix("/t/")
    return store.games.load(store.games.latest(table)).game.rules


def test_every_option_and_value_has_its_words():
    for key, option in OPTIONS.items():
        assert list(RULES[key].choices) == list(option.choices or ())


def test_every_rule_of_play_has_a_rulebook_entry_that_follows_it():
    entries = all_entries().values()
    conditions = " ".join(case.when for entry in entries for case in (*entry.answers, *entry.notes))
    followed = {entry.house_rule for entry in entries} | set(re.findall(r"\w+", conditions))
    assert set(PLAY_KEYS) <= followed


def test_more_rules_lead_with_five_and_ask_nothing_twice(phone):
    page = phone.open("/new")
    assert page.all("#more-rules > div > .question legend")[0] == "Do 7 and 0 move hands?"
    assert len(page.all("#more-rules > div > .question")) == 5
    questions = page.all(".question legend")
    assert len(set(questions)) == len(questions)
    assert all(question.endswith("?") for question in questions)
    assert not {"Yes", "No"} & set(page.all(".question label"))


def test_untouched_controls_post_empty(phone):
    page = phone.open("/new")
    fields = page.fields(page.html.select_one("form"))
    assert {text for name, text in fields.items() if name.partition("-")[0] in OPTIONS} == {""}


@pytest.mark.slow
@pytest.mark.parametrize("deck", all_decks().values(), ids=all_decks())
@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_deck_plays_by_its_own_box_and_shows_only_its_options(app, store, deck, language):
    phone = Phone(app, language)
    phone.start(deck=deck.id)
    assert rules(store, phone) == deck.rules
    form = phone.open(f"{phone.table}/new")
    asked = {name.partition("-")[0] for name in form.fields(form.html.select_one("form"))}
    assert OPTIONS.keys() - asked == deck.ignores
    assert card(phone).status == phone.open(f"{phone.table}/score?winner=1").status == 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "beside", "message"),
    [
        ({"players": "Ana"}, "players", "for 2 to 10 players"),
        ({"players": "Ana Ben Cy"}, "players", "commas"),
        ({"players": "Ana, ana"}, "players", "twice"),
        ({"players": "Ana, " + "B" * 41}, "players", "up to 40 characters"),
        ({"players": "A,B,C,D,E", "deck": "quatro"}, "players", "for 2 to 4 players"),
        ({"players": "A,B,C,D,E,F,G,H", "deck": "junior"}, "players", "20 cards to draw"),
        ({"players": "A,B,C,D,E,F,G,H", "hand_size": "15"}, "hand_size", "too small to deal"),
        ({"players": "A,B,C", "teams": "yes"}, "teams", "not 3"),
        ({"deck": "quatro", "scoring": "lowest"}, "scoring", "no points"),
        ({"target": "10001"}, "target", "from 1 to 10000"),
        ({"deck": "mario"}, "deck", "no deck called"),
        ({"value-skip": "lots"}, "value-skip", "whole number"),
        ({"own-name-1": "Star"}, "own_cards", "how many points"),
        ({"totals": "5, 6, 7"}, "totals", "2 in all"),
        ({"totals": "500, 0"}, "totals", "below the target"),
    ],
)
def test_what_cannot_be_played_is_refused_beside_its_field(phone, store, fields, beside, message):
    fields = {"players": "Ana, Ben"} | fields
    page = phone.open("/new").press("Agree and deal", fields)
    assert page.status == 422
    assert message in page.all(f"#{beside}-error")[0]
    assert page.all("#players") == [fields["players"]]
    assert store.tables.recent() == []


def test_the_new_game_form_sent_twice_opens_one_table(phone, store):
    form = phone.open("/new")
    paths = {form.press("Agree and deal", players="Ana, Ben").path for _ in range(2)}
    assert len(paths) == len(store.tables.recent()) == 1


def test_a_preset_fills_the_form_and_keeps_what_was_typed(phone, store):
    form = phone.open("/new").press("Mattel's three options", players="Ana, Ben", target="200")
    assert store.tables.recent() == []
    phone.table = form.press("Agree and deal").path
    chosen = rules(store, phone)
    assert (chosen.stacking, chosen.jump_in, chosen.seven_zero, chosen.target) == (
        "same",
        True,
        True,
        200,
    )


def test_the_card_leads_with_what_differs_from_the_box(phone):
    phone.start(stacking="up", own_rules="Blank: <sing>\n\n", fields={"value-wild": "40"})
    page = card(phone)
    assert page.all(".departures b") == [
        "Draw cards stack upward: +4 on +2, but not +2 on +4.",
        "“Wild” is worth 40 points.",
        "Blank: <sing>",
    ]
    assert page.text.index("Different from the box") < page.text.index("As in the box")
    assert page.html.select_one(".agreement time")


def test_a_tables_own_values_and_cards_are_scored(phone):
    phone.start(fields={"value-skip": "25", "own-name-1": "Super Star", "own-points-1": "75"})
    phone.score(1, "skip, super star")
    assert phone.totals()[0] == 100


def test_an_amendment_applies_from_the_next_round(host):
    host.score(1, "skip")
    page = amend(host).press("Agree the change", {"value-skip": "30"})
    assert "These apply from round 3" in page.text
    host.score(2, "skip")
    host.score(3, "skip")
    assert host.totals() == [20, 20, 30, 0]


def test_the_deck_is_corrected_mid_game(host):
    host.score(1, "wild")
    form = host.pad().follow("Change the deck")
    form.press("Agree the change", deck="flip")
    host.score(2, "wild")
    assert host.totals() == [50, 40, 0, 0]


def test_two_amendments_at_once_do_not_overwrite_each_other_silently(host, store):
    first, second = amend(host), amend(host)
    first.press("Agree the change", stacking="any")
    page = second.press("The box").press("Agree the change", uno_penalty="4")
    assert page.status == 422
    assert "No stacking → Stack any draw card" in page.all("form .notice")[0]
    page.press("Agree the change")
    assert (rules(store, host).stacking, rules(store, host).uno_penalty) == ("off", 4)


def test_a_returning_phone_continues_or_plays_again_with_the_same_names_and_rules(phone, store):
    phone.start("Ana, Ben", stacking="any", target="50")
    assert phone.open("/").follow("Continue").path == phone.table
    phone.score(1, "50")
    home = phone.open("/")
    home.press("Play again")
    assert home.press("Play again").path == phone.table
    assert store.games.latest(phone.table.removeprefix("/t/")).number == 2
    assert (phone.totals(), rules(store, phone).stacking) == ([0, 0], "any")


def test_the_next_game_starts_from_the_last_rules_and_takes_regulars_in_one_tap(phone, store):
    phone.start(stacking="any", scoring="wins")
    form = phone.open(f"{phone.table}/new").press("Remove Ben")
    assert form.all("#players") == ["Ana, Cy, Dee"]
    form.press("+ Ben").press("Agree and deal", totals="1 0 2 0")
    assert phone.scores()["players"][2:] == [
        {"name": "Dee", "total": 2},
        {"name": "Ben", "total": 0},
    ]
    assert (rules(store, phone).stacking, rules(store, phone).target) == ("any", 3)
