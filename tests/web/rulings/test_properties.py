"""What holds for every ruling, over seeded walks through the answers that the pages offer."""

import random
import re
from dataclasses import replace
from itertools import combinations, islice
from urllib.parse import parse_qsl, urlsplit

import pytest

from referee.rules.agreement import agree
from referee.rules.decks import all_decks
from referee.rules.house import OPTIONS, Affects, keys_affecting
from referee.rules.refusal import Refusal
from referee.web.rulings.dispute import Dispute
from referee.web.rulings.hearing import Decision
from referee.web.rulings.queries import hear, open_dispute, public_query
from referee.web.rulings.registry import RULINGS

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eve", "Fay")
HOUSE = {
    "stacking": "any",
    "deflect": "yes",
    "jump_in": "yes",
    "multiples": "identical",
    "end_on_action": "no",
    "late_call": "penalty",
    "false_call_penalty": "1",
    "drawn_card": "wait",
    "victim_plays": "yes",
    "last_card_stack": "plays-out",
    "misplay_penalty": "2",
}


@pytest.fixture(autouse=True)
def in_a_request(app):
    with app.test_request_context():
        yield


def dispute_at(topic, rules, answers, excused=None):
    return replace(open_dispute(topic, answers, rules), excused=excused)


class Unlinked(Dispute):
    """Making links is most of a hearing's work, and only a walk follows them."""

    def link(self, **changes):
        return ""


def step_of(dispute, **changes):
    """None if it is refused."""
    try:
        return hear(Unlinked(**vars(dispute) | changes)).step
    except Refusal:
        return None


def walks(topic, count):
    """The verdicts on the way, each with its rules and dispute. No tap may be refused."""
    chance = random.Random(topic)
    for _ in range(count):
        deck = chance.choice(
            [deck for deck in all_decks().values() if deck.kinds and not deck.tiles]
        )
        rules = dict(chance.sample(sorted(HOUSE.items()), chance.randrange(6)), deck=deck.id)
        if chance.random() < 0.4:
            rules["scoring"] = "places"
        names = NAMES[: chance.randint(2, min(deck.max_players, len(NAMES)))]
        excused = frozenset(chance.sample(range(len(names)), chance.randrange(3)))
        answers = {"players": ",".join(names)}
        for _ in range(8):
            dispute = dispute_at(topic, rules, answers, excused)
            hearing = hear(dispute)
            offered = [*hearing.shown, *hearing.naming]
            if isinstance(hearing.step, Decision):
                yield rules, dispute, hearing.step
                offered += [*hearing.naming, *hearing.folded]
            else:
                offered += [hearing.step] * 3
            links = chance.choice(offered).choices if offered else ()
            # Numbers are most of a pad, and are all alike.
            links = [x for x in links if not (x.card and x.card.kind.number in range(1, 7))]
            links = [*links, *hearing.cards] if chance.random() < 0.3 or not links else links
            if links:
                answers = dict(parse_qsl(urlsplit(chance.choice(links).url).query))


def unasked(dispute):
    """Every way to give one more answer about the seating that could be true at this table."""
    seats = [str(seat + 1) for seat in range(dispute.players)]
    more = {"accused": seats, "challenger": seats, "player": seats, "dealer": seats}
    more["excused"] = ["yes", "no"]
    if dispute.topic == "turn":
        more |= {"direction": ["clockwise", "counterclockwise"], "flex": ["yes"], "last": ["yes"]}
    if dispute.some_may_be_out:
        more["out"] = [",".join(out) for size in (1, 2) for out in combinations(seats, size)]
    for key in (more.keys() & RULINGS[dispute.topic].keys.keys()) - dispute.answers.keys():
        for text in more[key]:
            yield key, step_of(dispute, answers={**dispute.answers, key: text})


def named_sentences(verdict):
    sentences = [verdict.headline, *re.split(r"(?<=\.) ", verdict.then)]
    return {sentence for sentence in sentences if any(name in sentence for name in NAMES)}


@pytest.mark.slow
@pytest.mark.parametrize("topic", RULINGS)
def test_no_name_in_a_verdict_depends_on_an_answer_that_was_not_asked(topic):
    compared = 0
    for _, dispute, decision in walks(topic, 30):
        for key, step in unasked(dispute):
            # Naming the other party to a challenge can show that it was the wrong player. Until
            # then that is a circumstance on offer, and the name is the one that was given.
            dismissed = key in ("accused", "challenger") and topic == "draw-four"
            if isinstance(step, Decision) and not (dismissed and "dismissed" in step.json):
                compared += bool(named_sentences(decision.verdict))
                assert named_sentences(decision.verdict) <= named_sentences(step.verdict), (
                    dispute.answers,
                    key,
                )
                assert step.cards == decision.cards, (dispute.answers, key)
    assert compared or topic == "first-card"


@pytest.mark.slow
@pytest.mark.parametrize("topic", RULINGS)
def test_a_count_of_players_and_the_link_to_send_give_the_same_ruling_as_the_names(topic):
    for _, dispute, decision in walks(topic, 10):
        query = public_query(dispute, decision)
        assert hear(open_dispute(topic, query, query)).step.verdict == decision.verdict, query
        counted = query | {"players": str(dispute.players)}
        assert hear(open_dispute(topic, counted, counted)).step.json == decision.json, query


@pytest.mark.slow
@pytest.mark.parametrize("topic", RULINGS)
def test_a_rule_that_would_change_a_verdict_is_offered_under_it(topic):
    for rules, dispute, decision in islice(walks(topic, 40), 0, 90, 3):
        for key, option in OPTIONS.items():
            if not option.affects & (Affects.RULINGS | Affects.LENGTH):
                continue
            for text in option.choices or map(str, option.usual):
                if text == dispute.agreement.rules.text(key):
                    continue
                step = step_of(dispute, agreement=agree(rules["deck"], rules | {key: text}))
                if not isinstance(step, Decision) or step.verdict == decision.verdict:
                    continue
                assert key in keys_affecting(Affects.RULINGS)
                assert key not in dispute.agreement.box.ignores
                if step.verdict.headline != decision.verdict.headline:
                    assert key in decision.rule_keys, (rules, dispute.answers, key)


@pytest.mark.parametrize(
    ("topic", "key"),
    [(topic, key) for topic in RULINGS for key in (*RULINGS[topic].keys, "players")],
)
def test_a_value_that_is_not_understood_is_refused_before_any_question(phone, topic, key):
    address = f"/referee/{topic}?" + "&".join(
        f"{each}={text}" for each, text in ({"players": "4"} | {key: "banana"}).items()
    )
    assert phone.client.get(address).status_code == 422
    assert phone.json(address)["code"] != "answer-needed"


def test_every_finding_belongs_to_one_ruling():
    codes = [code for kind in RULINGS.values() for code in kind.findings]
    assert len(codes) == len(set(codes))
