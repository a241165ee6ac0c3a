import pytest

from referee.languages import read_table
from referee.rulebook.asking import lexicon
from referee.rulebook.asking.cases import likely_cases
from referee.rulebook.asking.moments import names_in, patterns
from referee.rulebook.asking.replies import replies
from referee.rulebook.asking.retelling import card_concept
from referee.rulebook.asking.story import read_story
from referee.rulebook.asking.understanding import understand
from referee.rulebook.entries import all_entries
from referee.rules.agreement import OwnCard, agree
from referee.rules.decks import all_decks
from referee.rules.house import OPTIONS

CASES = {(entry.id, case.id) for entry in all_entries().values() for case in entry.cases}
TABLE = agree(own_cards=[OwnCard("Mario Star", 75), OwnCard("Дракон", 60)])


def lead(question, table=TABLE):
    return replies(understand(question, table), "en")[0]


@pytest.mark.parametrize(
    ("question", "headline"),
    [
        ("can I challenge a +2", "Only a Wild Draw Four can be challenged"),
        ("dad didnt say uno and won", "Going out stands, even if UNO was never called"),
        ("can I change the color after I said it", "The first color named stands"),
        ("what are our house rules", "This table has agreed on 2 changes to the box"),
        ("can I trade cards", "Nobody trades or gives cards, unless a card or rule moves hands"),
        (
            "how many cards come in the My First UNO deck",
            "For an edition that is not covered here, its leaflet decides",
        ),
        ("how many points is mario star", "Mario Star: 75 points"),
        ("сколько очков за дракона", "Дракон: 60 points"),
        ("how many skips are in the deck", "In the deck — Skip: 8"),
        ("what is progressive uno", "Stacking is printed only as an optional variant"),
        ("how many points is swap hands", "Wild Swap Hands: 40 points"),
        (
            "you can only draw when you can't play, right?",
            "You may draw by choice, even with a card that fits",
        ),
        (
            "тяни дальше, пока не подойдёт?",
            "With no penalty owed, draw just one card, not until you can play",
        ),
    ],
)
def test_the_case_that_was_asked_leads(question, headline):
    assert lead(question).headline == headline


def test_only_the_table_knows_what_its_own_card_does():
    names = [kind.name("en") for kind in understand("can I end on mario star", TABLE).own_cards]
    assert names == ["Mario Star"]
    assert not understand("how many points is mario star", TABLE).own_cards


def test_classics_facts_are_never_given_as_an_unknown_editions():
    assert lead("how many cards are dealt in uno zorblax").topic == "other-decks"


@pytest.mark.parametrize(
    ("question", "deck", "topic", "case"),
    [
        ("is plus 5 stackable in flip", "classic", "stacking", None),
        ("how many points is a skip in no mercy", "classic", "scoring-card-values", "named"),
        ("The first card is a Flip card", "flip", "first-card-action", "flip"),
        ("can i stack", "classic", "stacking", None),
        ("кто выигрывает", "classic", "scoring-method", None),
        ("red 7 on blue 8", "classic", "matching", "pair"),
        ("i took one card for the +2, can i still stack", "classic", "stacking", "begun"),
    ],
)
def test_what_was_asked_leads_however_short_and_whatever_deck_is_named(question, deck, topic, case):
    said = lead(question, agree(deck))
    assert (said.topic, said.case) == (topic, case)


@pytest.mark.parametrize(
    "question",
    ["Can I go out on a 7?", "Активные карты в Уно", "what about the color", "can I win on a 0"],
)
def test_no_other_edition_comes_up_unless_something_points_to_it(question):
    shown = replies(understand(question, agree()), "en")
    assert [said.topic for said in shown if said.other_deck or said.topic == "other-decks"] == []


def test_a_note_comes_along_only_if_it_was_asked_about_or_is_an_exception():
    flex, junior = agree("flex"), agree("junior")
    assert [note.id for note in lead("what does skip do", flex).notes] == ["flex"]
    assert lead("what does skip do").notes == ()
    assert [note.id for note in lead("what are the levels in junior", junior).notes] == ["levels"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_case_has_phrasings_and_a_cue(language):
    assert {(t, c) for _, t, c in lexicon.written_phrasings(language) if c} == CASES
    assert {(topic, case) for topic, cues in patterns("cues").items() for case in cues} == CASES


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_cases_own_phrasings_nearly_always_lead_to_it(language):
    phrased = [each for each in lexicon.written_phrasings(language) if each[2]]
    missed = [text for text, t, case in phrased if likely_cases(t, read_story(text))[:1] != (case,)]
    assert len(missed) <= len(phrased) * 0.1, missed


def test_patterns_speak_only_of_concepts_and_moments_that_exist():
    moments = patterns("moments")["moments"]
    keys = [key for code in ("en", "ru") for key in read_table(code, "concepts.toml")["concepts"]]
    known = {
        *" ".join(keys).split(),
        *moments,
        *(card_concept(kind) for deck in all_decks().values() for kind in deck.kinds.values()),
        *(f"{deck_id}-deck" for deck_id in all_decks()),
        *("n0", "n1", "n2", "n4", "n6", "n7", "n25", "digit", "dozens", "hundreds", "hue", "total"),
    }
    tables = [moments, *patterns("cues").values(), *patterns("assumptions").values()]
    used = {name for t in tables for ways in t.values() for way in ways for name in names_in(way)}
    assert used <= known


def test_only_real_values_of_real_options_are_assumed():
    for key, readings in patterns("assumptions").items():
        assert set(" ".join(readings).split()) <= set(OPTIONS[key].texts)
