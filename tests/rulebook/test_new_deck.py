"""A deck file may lack what every shipped deck has."""

import pytest

from referee.rulebook.answers import answer
from referee.rulebook.commonest import commonest
from referee.rulebook.entries import all_entries
from referee.rules.agreement import agree


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_page_of_the_rulebook_opens_with_no_draw_card(phone, party_deck, language):
    paths = ["/rules", *(f"/rules/{page}" for page in ("all", "cards", *all_entries()))]
    statuses = {
        path: phone.open(f"{path}?deck={party_deck}&lang={language}").status for path in paths
    }
    assert statuses == dict.fromkeys(paths, 200)


def test_a_question_about_draw_cards_is_told_that_there_are_none(phone, party_deck):
    found = phone.json("/ask", q="can draw cards be stacked", deck=party_deck)
    assert found["shown"][0]["headline"] == "This deck has no draw cards"
    assert "stacking" not in [each.topic for each in commonest(agree(party_deck), "en")]


def test_copies_are_not_added_up_unless_all_are_known(party_deck):
    said = answer("deck-contents", agree(party_deck), "en")
    assert said.reason.startswith("Numbers run from 1 to 2")
    assert [note.id for note in said.notes] == ["unknown"]
