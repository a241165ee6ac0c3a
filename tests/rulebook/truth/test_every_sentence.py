"""Every headline, case and note is held against the rules code, at table after table."""

import random
import re
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations
from string import Formatter

import pytest

from referee.rulebook.answers import answer, particular, stand_in
from referee.rulebook.entries import WHOLE_ENTRY, all_entries
from referee.rulebook.facts import Told
from referee.rulebook.wording import wording
from referee.rules.agreement import agree
from referee.rules.decks import all_decks
from referee.rules.house import OPTIONS, PLAY_KEYS
from referee.rules.refusal import Refusal
from tests.rulebook.truth.claims import CLAIMS, NO_RULING
from tests.rulebook.truth.table import Table

# test_boxes.py holds what is said of a box whose rules are not known.
KNOWN_DECKS = [deck.id for deck in all_decks().values() if deck.rules_known]
VALUES = {
    key: tuple(option.choices or map(str, option.usual)) for key, option in OPTIONS.items()
} | {"target": ("none", "300"), "round_limit": ("0", "5"), "uno_penalty": ("0", "1", "2", "4")}


def tables_of(deck, changes, counts=(2, 4)):
    for texts in changes:
        with suppress(Refusal):
            yield from (Table(agree(deck, texts), players) for players in counts)


def mixed(seed, count):
    """Each has about half of the options changed, so that rules meet each other."""
    chance = random.Random(seed)
    for _ in range(count):
        keys = chance.sample(sorted(VALUES.keys() - {"teams"}), len(VALUES) // 2)
        yield {key: chance.choice(VALUES[key]) for key in keys}


def asked_with(table):
    """For the cases that speak of the cards in a question: some cards that it could name."""
    sides = table.agreement.deck.sides.values()
    sized = (combinations([kind.id for kind in side if kind.draw], 2) for side in sides)
    return {
        "mixed": [pair for pairs in sized for pair in pairs],
        "pair": [
            ("5", "5"),
            ("5", "1"),
            ("skip", "1"),
            ("skip", "skip"),
            ("draw-two", "draw-four"),
        ],
        "does": [(kind.id,) for kind in table.kinds if kind.number is None],
        "named": [(kind.id,) for kind in table.kinds[-2:]],
    }


@lru_cache(maxsize=2)
def all_said(table):
    return list(_said_at(table))


def _said_at(table):
    cards = asked_with(table)
    for topic, entry in all_entries().items():
        whole = answer(topic, table.agreement, "en", table.players == 2)
        if whole.other_deck or not stand_in(entry, table.agreement):
            yield whole
        for case in entry.cases:
            for named in cards.get(case.id, [()]):
                if said := particular(whole, case.id, "en", Told(named)):
                    yield said


@cache
def claims_in(text):
    return [
        (pattern, found.groups(), found.start())
        for pattern in CLAIMS
        for found in re.finditer(pattern, text)
    ]


def claims_at(table):
    """Each claim that is made there, with a text that makes it. The box's own version is not."""
    made = {}
    for said in all_said(table):
        deck = said.deck.id if said.other_deck else None
        notes = (f"{note.headline}. {note.text}".removeprefix(". ") for note in said.notes)
        for text in (said.text, *(() if said.topic == "common-mistakes" else notes)):
            made |= {(deck, *claim[:2]): text for claim in claims_in(text)}
    return made


def false_at(table, referee=None):
    at = cache(lambda deck: Table(agree(deck), table.players) if deck else referee or table)
    return [
        f"{text} <{pattern}>"
        for (deck, pattern, groups), text in claims_at(table).items()
        if not CLAIMS[pattern](at(deck), *groups)
    ]


def unclaimed_at(table):
    return {
        said.headline
        for said in all_said(table)
        if not {said.topic, f"{said.topic}/{said.case or WHOLE_ENTRY}"} & {*NO_RULING}
        and not said.deck.tiles
        and not any(start < len(said.headline) for *_, start in claims_in(said.text))
    }


def assert_all_true(tables):
    for table in tables:
        where = (table.agreement.deck_id, table.agreement.house_keys, table.players)
        assert false_at(table) == [], where
        assert unclaimed_at(table) == set(), where


@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_every_sentence_is_true_by_the_box_and_under_a_mix_of_house_rules(deck):
    one, other = mixed(deck, 2)
    assert_all_true([*tables_of(deck, [{}, one], [4]), *tables_of(deck, [other], [2])])


@pytest.mark.slow
@pytest.mark.parametrize("deck", KNOWN_DECKS)
def test_and_under_each_house_rule_alone_and_in_many_mixes_for_two_and_for_four(deck):
    alone = [{key: text} for key, texts in VALUES.items() for text in texts]
    assert_all_true(dict.fromkeys(tables_of(deck, [*alone, *mixed(f"many {deck}", 12)])))


@pytest.mark.parametrize("key", PLAY_KEYS)
def test_a_sentence_that_missed_a_house_rule_would_be_caught(key):
    base = {"stacking": "same"} if key == "last_card_stack" else {}
    before = Table(agree(texts=base), 4)
    changed = (Table(agree(texts=base | {key: text}), 4) for text in VALUES[key])
    after = next(table for table in changed if table != before)
    made = {claim for claim in claims_at(before).keys() - claims_at(after).keys() if not claim[0]}
    held = set()
    for claim in made:
        # A claim about who starts cannot even be put once the card is turned back.
        with suppress(AttributeError):
            held |= {claim} if CLAIMS[claim[1]](after, *claim[2]) else set()
    assert made - held


def test_so_would_one_that_missed_two_players():
    assert false_at(Table(agree(), 4), Table(agree(), 2))


def facts_quoted(texts):
    """Those of the deciding facts that some texts quote."""
    if isinstance(texts, str):
        return {name for _, name, _, _ in Formatter().parse(texts) if name in DECIDING}
    return {name for each in texts.values() for name in facts_quoted(each)}


DECIDING = {*OPTIONS, "stacks", "late_safe", "counts_cards", "bluff_cards", "honest_cards", "stack"}


def test_a_russian_text_follows_the_same_rules_as_its_english():
    for entry in all_entries().values():
        english, russian = (wording(code).table(entry.section, entry.id) for code in ("en", "ru"))
        tables = [
            (english[part], russian[part]) for part in ("answers", "notes") if part in english
        ]
        tables += [(texts, russian["cases"][c]) for c, texts in english.get("cases", {}).items()]
        for ours, theirs in tables:
            for name in ours:
                assert facts_quoted(ours[name]) == facts_quoted(theirs[name]), (entry.id, name)
