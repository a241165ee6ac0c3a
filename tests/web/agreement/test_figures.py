"""The simulator's figures on the agreement screens and in the rulebook."""

from dataclasses import replace

import pytest

from referee.rulebook.entries import all_entries
from referee.simulator import study
from referee.simulator.figures import figures_for, shipped
from referee.simulator.round import Round
from referee.web.agreement.figures_text import finding
from tests.driver import Phone

SIX = "Ana, Ben, Cy, Dee, Eli, Flo"


def counts(page):
    """The player counts that a page's figures are for."""
    return {int(caption.split()[2]) for caption in page.all(".figures i")}


@pytest.mark.parametrize(
    ("change", "hit", "line"),
    [
        (12.4, 4, "rounds 12% longer; typical worst hit 4 cards."),
        (-7.6, 6, "rounds 8% shorter; typical worst hit 6 cards, not 4."),
        (2.0, 4, "no clear change in length; typical worst hit 4 cards."),
    ],
)
def test_a_figure_is_one_plain_line(change, hit, line):
    [figure] = figures_for("jump_in", 4)
    assert finding(replace(figure, change=change, typical_hit=hit)) == line


def test_every_simulated_rule_has_a_line_for_each_value_under_its_advice(phone):
    page = phone.open("/new")
    assert len(page.all(".hint + .figures:has(.figure)")) == len(study.KEYS)
    for key in study.KEYS:
        lines = {line.partition(": ")[2] for line in page.all(f"#figures-{key} .figure")}
        assert lines == {finding(figure) for figure in figures_for(key, 4)}
        assert len(page.all(f"#figures-{key} .figure")) == len(figures_for(key, 4))
        assert page.all(f"#figures-{key} i") == ["Simulated for 4 players, against the box"]


def test_usual_numbers_and_the_tables_own_show_and_the_rest_are_folded(phone):
    shown = phone.open("/new?hand_size=12").all("#figures-hand_size > .figure b")
    assert shown == ["Dealing 5 cards:", "Dealing 10 cards:", "Dealing 12 cards:"]


@pytest.mark.parametrize(
    ("names", "count"),
    [("", 4), ("Ana", 4), ("Ana,\nBen,", 2), ("A, B, C", 4), (SIX, 6), ("x," * 30, 10)],
)
def test_the_figures_are_for_the_nearest_count_of_names(phone, names, count):
    page = phone.post("/new", players=names, redraw="again")
    filled = [part["id"] for part in page.html.select(".figures:has(.figure)")]
    assert sorted(filled) == sorted(f"figures-{key}" for key in study.KEYS)
    assert set(page.all(".figures i")) == {f"Simulated for {count} players, against the box"}


def test_a_form_that_comes_back_without_javascript_counts_its_names(phone):
    assert counts(phone.open("/new").press("Family game", players=SIX)) == {6}


def test_at_a_table_the_count_is_the_games(phone):
    phone.start(SIX)
    for path in ("/agreement/amend", "/rules/stacking", "/new"):
        assert counts(phone.open(phone.table + path)) == {6}


def test_the_rulebook_shows_the_figures_of_every_simulated_rule(phone):
    topics = {entry.house_rule: entry.id for entry in all_entries().values()}
    for key in study.KEYS:
        assert finding(figures_for(key, 4)[0]) in phone.open(f"/rules/{topics[key]}").text
    on_one_page = phone.open("/rules/all").all("#jump-in .figure")
    assert on_one_page == phone.open("/rules/jump-in").all(".figure") != []
    assert not phone.open("/rules/matching").all(".figures")


@pytest.mark.slow
@pytest.mark.parametrize("deck", ["modern", "flip", "no-mercy", "minimalista"])
def test_other_decks_show_no_figures(phone, deck):
    phone.start(deck=deck)
    for path in ("/new", "/rules/stacking", "/rules/all"):
        assert "Simulated" not in phone.open(f"{path}?deck={deck}").text
    assert "Simulated" not in phone.open(f"{phone.table}/agreement/amend").text


def test_the_figures_are_in_russian(app):
    page = Phone(app, language="ru").open("/new")
    assert "Симуляция для 4 игроков" in page.text
    assert not any(letter in "aeiou" for letter in " ".join(page.all(".figures")))


def test_a_request_simulates_nothing(phone, monkeypatch):
    monkeypatch.delattr(Round, "play")
    shipped.cache_clear()
    assert counts(phone.open("/new")) == {4}
