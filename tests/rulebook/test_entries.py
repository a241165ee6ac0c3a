"""The data files are whole: every case has its text in every language, and links work."""

import re
from functools import cache
from itertools import cycle, product

import pytest

from referee.languages import folders
from referee.rulebook.answers import answer, is_about, particular
from referee.rulebook.entries import WHOLE_ENTRY, all_entries, card_cases, sections
from referee.rulebook.facts import Told, facts_of, holds
from referee.rulebook.wording import wording
from referee.rules.agreement import Agreement, OwnCard, agree
from referee.rules.cards import Side
from referee.rules.decks import all_decks
from referee.rules.house import OPTIONS

LANGUAGES = tuple(folders())


@cache
def tables(deck_id: str) -> list[Agreement]:
    """The box, the box with each option at each value (or both ends), and changed cards."""
    deck = all_decks()[deck_id]
    changes = [
        {key: str(text)}
        for key, option in OPTIONS.items()
        for text in option.choices or (option.least, option.most)
        if deck.has_points or key != "scoring" or text in ("wins", "single", "places")
    ]
    changes += [
        {"target": "none"},
        {"scoring": "wins", "target": "none"},
        {"scoring": "places", "target": "10", "stacking": "same"},
        {"stacking": "same", "last_card_stack": "plays-out", "victim_plays": "yes"},
        {"draw": "until-playable", "drawn_card": "wait"},
        *([{"scoring": "lowest", "target": "none"}] if deck.has_points else []),
    ]
    changes.append({"seven_zero": "yes", "stacking": "any", "end_on_action": "no", "teams": "yes"})
    own = agree(deck_id, values={"7": 21, "wild": 1}, own_cards=[OwnCard("{Dragon}", 75)])
    return list(dict.fromkeys([own, *(agree(deck_id, texts) for texts in changes)]))


@pytest.mark.slow
@pytest.mark.parametrize("deck_id", all_decks())
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_has_an_answer_at_every_table(deck_id, language):
    assert_every_entry_reads_well(tables(deck_id), language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_entry_has_an_answer_with_every_box(party_deck, language):
    assert_every_entry_reads_well(map(agree, all_decks()), language)


def assert_every_entry_reads_well(agreements, language):
    for table, two in zip(agreements, cycle((False, True))):
        for topic in all_entries():
            said, cases = answer(topic, table, language, two), all_entries()[topic].cases
            told = (particular(said, case.id, language, Told(("5", "skip"))) for case in cases)
            for each in (said, *filter(None, told)):
                assert_reads_well(each)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_so_it_has_with_a_new_deck_that_has_no_draw_card(party_deck, language):
    test_every_entry_has_an_answer_at_every_table(party_deck, language)


def assert_reads_well(said):
    notes = [*said.notes, *filter(None, [said.box])]
    for text in (said.reason, *(note.text for note in notes)):
        assert text.endswith("."), (said.topic, text)
        assert not re.search(r"None(?! of)|True|False|[{}]|  |\(\)", text.replace("{Dragon}", ""))
    assert 10 <= len(said.headline) <= 66, said.headline
    assert not re.search(r"\.$|None", said.headline)
    assert len(re.findall(r"[.?](?: |$)", said.reason)) <= 2, said.reason


@pytest.mark.slow
@pytest.mark.usefixtures("party_deck")
def test_every_case_is_reached_by_some_table():
    every = [
        facts_of(table, two) | {"named": kinds[at:][:1], "pair": kinds[1:2] + kinds[1 + two :][:1]}
        for deck_id in all_decks()
        for table, at in zip(tables(deck_id), cycle((-1, -2, -3)))
        for two, kinds in product((False, True), [table.deck.sides[Side.LIGHT]])
    ]
    for entry in all_entries().values():
        facts = [f for f in every if holds(entry.needs, f) and (entry.tiles or not f["deck"].tiles)]
        given = {next(case for case in entry.answers if holds(case.when, f)) for f in facts}
        assert given == set(entry.answers), entry.id
        for note in entry.notes:
            assert any(holds(note.when, f) for f in facts), (entry.id, note.id)
        for case in (case for case in entry.cases if case.id not in entry.from_game):
            given = {next((a for a in case.answers if holds(a.when, f)), None) for f in facts}
            assert given - {None} == set(case.answers), (entry.id, case.id)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_words_exactly_the_cases_that_exist(language):
    words = wording(language)
    assert words.table("words", "sections").keys() == sections().keys()
    assert words.table("cards", "cases").keys() == {case.id for case in card_cases()}
    for section, entries in sections().items():
        assert words.table(section).keys() == {entry.id for entry in entries}
        for entry in entries:
            for part in ("answers", "notes"):
                cases = {case.id for case in getattr(entry, part)}
                assert words.table(section, entry.id, part).keys() == cases, entry.id
            worded = words.table(section, entry.id, "cases")
            assert {case: texts.keys() for case, texts in worded.items()} == {
                case.id: {"title", *(each.id for each in case.answers)} for case in entry.cases
            }


@pytest.mark.parametrize("language", LANGUAGES)
def test_titles_are_distinct_questions(language):
    titles = [entry.title(language) for entry in all_entries().values()]
    assert len(set(titles)) == len(titles)
    for entry in all_entries().values():
        cases = wording(language).table(entry.section, entry.id, "cases")
        titles += [texts["title"] for texts in cases.values()]
    assert [title for title in titles if not title.endswith("?")] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_answer_is_a_yes_or_no_that_depends_on_how_the_question_was_put(language):
    for entry in all_entries().values():
        worded = wording(language).table(entry.section, entry.id)
        tables = (worded["answers"], *worded.get("cases", {}).values())
        for text in (t for table in tables for key, t in table.items() if key != "title"):
            assert not re.match(r"(Yes|No|Да|Нет|Можно|Нельзя)([,.:!]|$)", text["headline"])


def test_no_case_takes_the_name_of_the_whole_entry():
    assert WHOLE_ENTRY not in {case.id for entry in all_entries().values() for case in entry.cases}


def test_links_lead_to_other_entries_and_real_house_rules():
    entries = all_entries()
    for entry in entries.values():
        links = {*entry.related, *(note.see for note in entry.notes if note.see)}
        assert len(entry.related) >= 2
        assert links <= entries.keys() - {entry.id}, entry.id
        named = {*entry.opens, *entry.any_deck, *entry.from_game}
        named |= {case for note in entry.notes for case in note.under}
        assert named <= {WHOLE_ENTRY, *(case.id for case in entry.cases)}, entry.id
        assert entry.house_rule is None or entry.house_rule in OPTIONS
    assert {case.see for case in card_cases()} <= entries.keys()


def test_an_entry_that_some_decks_lack_has_a_home_deck_that_has_it():
    for entry in all_entries().values():
        assert (entry.home is None) == (entry.needs == "true"), entry.id
        assert is_about(entry, agree(entry.home or "classic"))


def test_no_condition_names_a_deck():
    for entry in all_entries().values():
        cases = (*entry.answers, *entry.notes, *(a for c in entry.cases for a in c.answers))
        assert "deck.id" not in " ".join([entry.needs, *(c.when for c in (*cases, *card_cases()))])
