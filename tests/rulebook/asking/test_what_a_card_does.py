"""Every card of every deck is explained when it is asked about by name."""

import pytest

from referee.rulebook.asking.replies import replies
from referee.rulebook.asking.understanding import understand
from referee.rulebook.guides import entry_on
from referee.rules.agreement import agree
from referee.rules.cards import Effect
from referee.words.vocabulary import name_in
from tests.rulebook.truth.test_every_sentence import KNOWN_DECKS

ASKING = {"en": "what does {} do", "ru": "что делает карта {}"}


def lead(question, deck, language="en", **rules):
    return replies(understand(question, agree(deck, rules), language), language)[0]


@pytest.mark.parametrize("language", ASKING)
@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_a_card_is_answered_for_this_deck(deck, language):
    table = agree(deck)
    for kind in (kind for kind in table.deck.kinds.values() if kind.number is None):
        said = lead(ASKING[language].format(name_in(kind, language)), deck, language)
        assert said.deck.id == deck, kind.id
        if kind.effect is not Effect.DRAW:
            assert said.topic == entry_on(kind, table)
        elif not table.box.launcher:
            assert kind.face in said.headline


@pytest.mark.parametrize(
    ("question", "deck", "headline"),
    [
        ("что делает карта +5", "flip", "A +5 hits the next player with 5 cards"),
        ("what does draw one do", "flip", "A +1 hits the next player with 1 card"),
        ("what does +6 do", "no-mercy", "A wild +6 names a color and hits the next player with 6"),
        ("what does wild skip do", "all-wild", "A Skip makes the next player miss"),
        ("what does swap do", "quatro", "Swap exchanges two columns"),
        ("what does hit 1 do", "attack", "For Hit 1 and other cards of later printings"),
        ("star on a +4, who draws", "themed", "Super Mario’s Star sends a +2 or +4 back"),
        ("what are the blank cards for", "classic", "A blank with a color is a spare"),
        ("зачем нужны пустые карты", "modern", "A blank wild is a Wild with your own rule"),
        ("how many points is the whole deck worth", "classic", "The whole deck is worth 1,240"),
    ],
)
def test_it_gets_its_own_rule_and_not_another_cards(question, deck, headline):
    assert lead(question, deck).headline.startswith(headline)


def test_how_to_score_gives_the_values_too():
    assert "Wild Draw Four: 50 points" in lead("how do you score", "classic").notes[0].text


def test_how_to_challenge_says_who_may():
    assert "who" in [note.id for note in lead("how does challenging work", "classic").notes]
