"""What the rulebook may never say with a launcher, a themed box, or a box that it does not know."""

import re

import pytest

from referee.languages import folders
from referee.rulebook.answers import agreed_rule, answer, particulars
from referee.rulebook.commonest import commonest
from referee.rulebook.entries import all_entries
from referee.rulebook.guides import card_guide
from referee.rulebook.wording import wording
from referee.rules.agreement import OwnCard, agree
from referee.rules.basis import Basis
from referee.rules.house import PLAY_KEYS
from tests.rulebook.truth.test_every_sentence import VALUES, facts_quoted, mixed

# Words for taking cards, and the turns of phrase in which they are still true with a launcher.
DRAWS = {
    "en": r"\b(?:dr[ae]w|picks? up|picked up|picking up|costs \d+ cards?)",
    "ru": r"\b(?:бер[её]т|берут|берите|брать|взя[тлв]|возьм|тян[еиу]|добор|добира)",
}
STILL_TRUE = (
    r"nobody draws:|no draw pile|wild draw four|everyone draws a card and the highest"
    r"|карты не тянут|все тянут по карте|возьмите из другой колоды"
)


def answers_at(agreement, language):
    for topic in all_entries():
        for two in (False, True):
            whole = answer(topic, agreement, language, two)
            every = (whole, *particulars(whole, language).values())
            yield from (said for said in every if not said.other_deck)


def texts_at(agreement, language):
    for said in answers_at(agreement, language):
        yield said.text
        yield from (f"{note.headline} {note.text}" for note in (*said.notes, said.box) if note)
    yield from (line.does for line in card_guide(agreement, language)["light"])
    yield from (f"{short.question} {short.answer}" for short in commonest(agreement, language))


def bases_at(agreement):
    return {
        each.basis for said in answers_at(agreement, "en") for each in (said, *said.notes) if each
    }


@pytest.mark.parametrize("language", DRAWS)
@pytest.mark.parametrize("count", [2, pytest.param(30, marks=pytest.mark.slow)])
def test_with_a_launcher_nobody_draws(language, count):
    for texts in ({}, *mixed("launcher", count)):
        said = set(texts_at(agree("attack", texts), language))
        drawn = [t for t in said if re.search(DRAWS[language], re.sub(STILL_TRUE, "", t.lower()))]
        assert drawn == [], texts


@pytest.mark.parametrize("language", folders())
def test_a_launcher_text_stands_in_for_one_that_exists_and_follows_the_same_rules(language):
    def check(ours, usual, path):
        if isinstance(ours, str):
            assert facts_quoted(ours) == facts_quoted(usual), path
            return
        for name, each in ours.items():
            check(each, usual[name], (*path, name))

    words = wording(language)
    for name, texts in words.table("launcher").items():
        check(texts, words.table(name), (name,))


def test_naming_a_box_is_no_house_rule():
    assert Basis.HOUSE not in bases_at(agree("themed", box_name="Mario"))


def test_nothing_is_a_printed_rule_of_a_themed_box():
    for texts in ({}, *mixed("themed", 2)):
        bases = bases_at(agree("themed", texts, own_cards=[OwnCard("Star", 50)]))
        assert Basis.CLASSIC in bases
        assert Basis.PRINTED not in bases


@pytest.mark.parametrize("language", DRAWS)
def test_an_unknown_box_is_given_none_of_classics_facts(language):
    table = agree("other", {"target": "333"}, own_cards=[OwnCard("Link", 33)], box_name="Party")
    assert {n for text in texts_at(table, language) for n in re.findall(r"\d+", text)} == {
        "33",
        "333",
        # The modern deck's name, in the list of those that are covered.
        "112",
    }
    leaflet = wording(language).text("words", "leaflet", "headline")
    assert {said.topic for said in answers_at(table, language) if said.headline != leaflet} == {
        *("scoring-method", "scoring-card-values", "ties", "own-cards"),
        *("house-rules", "our-rules", "choosing-a-deck", "other-decks"),
    }


def test_nor_their_basis():
    for texts in ({}, *mixed("other", 2)):
        table = agree("other", texts)
        assert not bases_at(table) & {Basis.PRINTED, Basis.CLASSIC}
        assert not any(said.box for said in answers_at(table, "en"))


@pytest.mark.parametrize("key", [key for key in agree("other").box.options if key in PLAY_KEYS])
def test_it_gives_each_rule_that_the_table_agreed_on_even_one_that_classic_has_too(key):
    topic = next(entry.id for entry in all_entries().values() if entry.house_rule == key)
    for language in folders():
        tables = [agree("other", {key: text}) for text in VALUES[key]]
        said = [answer(topic, table, language) for table in tables]
        assert [(each.headline, each.basis) for each in said] == [
            (agreed_rule(key, table, language), Basis.HOUSE) for table in tables
        ]
        assert len({each.headline for each in said}) == len(tables)
