"""A headline is safe with nothing around it, for the victim of a card as for its player."""

import re

import pytest

from referee.rulebook.answers import answer, particulars
from referee.rulebook.entries import all_entries
from referee.rules.agreement import agree
from referee.rules.basis import Basis
from tests.rulebook.truth.test_every_sentence import KNOWN_DECKS

# Words that are true of the card's player, and that its victim would read as their own.
ONE_SIDED = {
    "en": r"[Yy]ou go again|\. You name the color|a player you pick|your pick|You draw the",
    "ru": r"вы ходите снова|снова ваш ход|заказываете вы|решаете вы|: вы заказываете",
}
# A headline that has the first must have the second.
NEEDS = {
    "en": {
        r"wrong challenger|challenger who was": r"bluffer|right.*wrong",
        r"bluffer draws": r"challenger",
        r"missed UNO costs \d": r"if caught in time, otherwise none",
        r"draw just one card|draw until you can|keep drawing": r"no penalty owed",
        r"(?:colored (?:draw card|\+4)|Hit 2) must match": r"nothing is owed",
        r"on another wild|goes on any card": r"no penalty is owed",
        r" matches .* in any color": r"your own turn",
    },
    "ru": {
        r"напрасную проверку": r"блеф",
        r"[Зз]абытое «UNO».*\d": r"поймали вовремя.*иначе ничего",
        r"только одну карту|берут одну карту|тяните(?:, пока| до первой)": r"штраф не висит",
        r"[Цц]ветн\w+ (?:штрафн\w+|\+4) (?:должна|кладут)": r"штраф не висит",
    },
}
# A question is printed over any story, so it must not say who was at fault.
PRESUMES = {
    "en": r"^What if .*(?:fail|wrong|mistake|rigged|too many|not fit|out of turn|catches|went out)",
    "ru": r"^Что(?: будет| делать)?, если .*(?:блеф|напрасно|ошиб|подтасов|не подходит|не в сво)",
}
# What is true of one draw card, and not of a stack or of Wild Draw Color.
ONE_CARD = {
    "en": (r"what it shows|cards as it shows|(?:they|challenger|it) draws? \d", r"single"),
    "ru": (r"сколько на|(?:блефовавший|оспоривший) берёт \d|за блеф .*берут \d", r"одну|одной"),
}


def everything_said(deck, language, rules=None):
    for topic in all_entries():
        for two in (False, True):
            whole = answer(topic, agree(deck, rules or {}), language, two)
            yield from (whole, *particulars(whole, language).values())


def sentences(said):
    texts = (said.headline, said.reason, *(note.text for note in said.notes))
    return [sentence for text in texts for sentence in text.split(". ")]


@pytest.mark.parametrize("language", NEEDS)
@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_no_answer_takes_a_side_or_leaves_out_its_condition(deck, language):
    for said in everything_said(deck, language):
        assert not re.search(ONE_SIDED[language], said.text), said.text
        for claim, condition in NEEDS[language].items():
            if re.search(claim, said.headline):
                assert re.search(condition, said.headline), said.headline


@pytest.mark.parametrize(("language", "words"), [("en", "house rule"), ("ru", "домашнее")])
def test_a_printed_rule_that_is_turned_off_is_not_called_a_house_rule(language, words):
    table = agree("no-mercy", {"stacking": "off", "draw": "one", "seven_zero": "no"})
    for topic in ("stacking", "draw-one-only", "seven-zero"):
        whole = answer(topic, table, language)
        for said in (whole, *particulars(whole, language).values()):
            assert words not in said.text


@pytest.mark.parametrize("language", PRESUMES)
def test_no_question_presumes_its_outcome(language):
    titles = {said.title for said in everything_said("classic", language)}
    assert [title for title in titles if re.search(PRESUMES[language], title)] == []


@pytest.mark.parametrize("language", ONE_CARD)
@pytest.mark.parametrize("deck", ["classic", "flip", "flex"])
def test_where_cards_stack_a_sentence_on_one_cards_penalty_says_so(deck, language):
    claim, limit = ONE_CARD[language]
    answers = everything_said(deck, language, {"stacking": "any"})
    texts = {text for said in answers if said.case != "stack" for text in sentences(said)}
    claimed = [text for text in texts if re.search(claim, text)]
    assert claimed
    assert [text for text in claimed if not re.search(limit, text)] == []


def test_in_flex_what_a_challenge_costs_comes_with_the_side_that_is_challenged():
    whole = answer("wild4-challenge", agree("flex", {"stacking": "any"}), "en")
    texts = [" ".join(sentences(said)) for said in (whole, *particulars(whole, "en").values())]
    costs = [text for text in texts if re.search("wrong challenger|challenger draws", text)]
    assert costs
    assert [text for text in costs if "regular side" not in text] == []


@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_what_classic_does_not_have_is_never_as_in_classic(deck):
    classic = agree().deck.kinds
    own = [k.name("en") for k in agree(deck).deck.kinds.values() if k.id not in classic]
    foreign = "|".join(["(?:on|that color) or another wild", *own])
    for said in everything_said(deck, "en"):
        texts = [(said.basis, said.text), *((note.basis, note.text) for note in said.notes)]
        for basis, text in texts:
            # A Hit 2 stands where classic has its +2.
            if basis is Basis.CLASSIC and "Hit 2" not in text:
                assert not re.search(foreign, text), text


@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_a_basis_is_the_same_in_every_language(deck):
    english, russian = ([said.basis for said in everything_said(deck, code)] for code in NEEDS)
    assert english == russian
