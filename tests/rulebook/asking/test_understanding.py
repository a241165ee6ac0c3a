from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rulebook.asking import lexicon
from referee.rulebook.asking.disputes import dispute_told
from referee.rulebook.asking.lexicon import OUT_OF_SCOPE
from referee.rulebook.asking.ranker import weights
from referee.rulebook.asking.replies import replies
from referee.rulebook.asking.retelling import retell
from referee.rulebook.asking.understanding import understand
from referee.rulebook.entries import all_entries
from referee.rules.agreement import agree
from referee.rules.decks import all_decks
from referee.rules.handicaps import Handicap
from referee.rules.refusal import Refusal
from referee.words.language import language_of
from training.ask.fingerprint import fingerprint

CLASSIC = agree()


def test_the_weights_were_fitted_to_todays_phrasings():
    assert weights().fingerprint == fingerprint(), "run python -m training.ask"


def test_every_entry_has_phrasings_in_both_languages():
    assert lexicon.phrasings().keys() == {*all_entries(), OUT_OF_SCOPE}
    for topic, phrasings in lexicon.phrasings().items():
        languages = [language_of(max(phrasing.lower())) for phrasing in phrasings]
        assert min(languages.count("en"), languages.count("ru")) >= 8, topic


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_entry_is_offered_for_its_own_title(language):
    missed = [
        entry.title(language)
        for topic, entry in all_entries().items()
        if topic not in understand(entry.title(language), agree(entry.home or "")).topics[:3]
    ]
    assert not missed


@pytest.mark.parametrize(
    ("question", "concepts"),
    [
        ("she threw a pick up two", "them play plus2"),
        ("она кинула возьми две", "them play plus2"),
        ("must I draw 2", "must me draw n2"),
        ("block it with a block", "block with skip-card"),
        ("chalenge the revrese", "challenge reverse-card"),
        ("аспорить реврес", "challenge reverse-card"),
    ],
)
def test_slang_inflection_and_typos_come_to_the_same_concepts(question, concepts):
    assert retell(question).concepts == concepts.split()


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("мне кинули +2, могу перевести?", "stacking"),
        ("wat if i forgt to say uno", "uno-penalty"),
        ("CAN I WIN ON A WILD???", "end-on-action-card"),
        ("первая карта skip", "first-card-action"),
        ("he put down three 8s together like in rummy", "one-card-per-turn"),
        ("how does uno attack work", "launcher"),
    ],
)
def test_a_clear_question_is_answered(question, topic):
    assert understand(question, CLASSIC).topics[0] == topic


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("the starting card is shuffle hands", "first-card-action"),
        ("may I finish with the flip card", "end-on-action-card"),
        ("swap hands is the only card I have left", "swap-or-shuffle-last-card"),
        ("just me and my aunt, who goes after she takes my +4", "two-player-rules"),
        ("у меня единственная карта, обмен руками", "swap-or-shuffle-last-card"),
    ],
)
def test_the_situation_comes_before_the_card_that_is_named(question, topic):
    assert understand(question, CLASSIC).topics[0] == topic


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("my partner forgot to say uno, how many cards", "uno-penalty"),
        ("how many people can play at a party", "player-count"),
        ("can we leave the reverses out", "house-rules"),
        ("can a power card be the card you start on", "first-card-action"),
        ("what is the penalty for going out of turn", "misplay"),
        ("do we both win if my partner goes out", "partners"),
    ],
)
def test_a_word_in_passing_does_not_choose_the_topic(question, topic):
    assert understand(question, CLASSIC).topics[0] == topic


@pytest.mark.parametrize(
    "question",
    [
        "can I skip my turn in chess",
        "arduino uno pinout",
        "сколько карт сдают в покере",
        "zzzz qqq",
    ],
)
def test_other_games_and_other_unos_are_declined(question):
    assert understand(question, CLASSIC).topics == ()


@pytest.mark.parametrize(
    ("question", "deck"),
    [
        ("how many points is a wild in flip", "flip"),
        ("сколько игроков в без пощады", "no-mercy"),
        ("can I stack a +6", "no-mercy"),
        ("what if we flip a skip at the start", "minecraft"),
        ("how many cards in classic uno", "classic"),
    ],
)
def test_a_deck_in_the_question_wins_over_the_tables(question, deck):
    assert understand(question, agree("minecraft")).agreement.deck_id == deck


def test_naming_the_tables_own_deck_keeps_its_house_rules():
    table = agree("flip", {"stacking": "any"})
    assert understand("can you stack in flip", table).agreement is table


@pytest.mark.parametrize(
    ("question", "code"),
    [
        (" \n", "no-question"),
        ("how do I", "no-question"),
        ("why " * 251, "question-too-long"),
        ("?!… 🃏", "no-words"),
    ],
)
def test_what_is_no_question_is_refused(question, code):
    with pytest.raises(Refusal) as caught:
        understand(question, CLASSIC)
    assert caught.value.code == code


WORDS = (
    "red teal 7 0 77 +2 +4 +5 +12 wild skip flip on на with me мне play said answer draw , or"
    " had bluff challenge stack Ben forgot uno caught"
)


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.text() | st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join),
    st.sampled_from([*all_decks()]),
)
def test_any_text_is_understood_or_refused(question, deck):
    with suppress(Refusal):
        found = understand(question, agree(deck), players={"Ben": Handicap(5, 10, excused=True)})
        assert set(found.topics) <= all_entries().keys()
        for said in replies(found, "en") if found.topics else ():
            assert not said.ruling or dispute_told(found.story, said)[0]
