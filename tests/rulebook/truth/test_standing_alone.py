"""A headline is safe with nothing around it, for the victim of a card as for its player."""

import re

import pytest

from referee.rulebook.answers import answer, particulars
from referee.rulebook.entries import all_entries
from referee.rules.agreement import agree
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


def everything_said(deck, language):
    for topic in all_entries():
        for two in (False, True):
            whole = answer(topic, agree(deck), language, two)
            yield from (whole, *particulars(whole, language).values())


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
