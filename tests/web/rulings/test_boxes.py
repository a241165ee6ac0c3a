"""The Referee and Ask with a launcher, a themed box, and a box whose rules are not known."""

import random
import re

import pytest

from tests.driver import Phone
from tests.rulebook.truth.test_boxes import DRAWS

STAR = {"own-name-1": "Super Star", "own-rule-1": "Sends a +2 or +4 back."}
QUOTED = "Super Star: Sends a +2 or +4 back."
MISSED = "missed-uno?called=never&next=waiting&accused=1"
HOUSE = [
    *("stacking=any", "deflect=yes", "jump_in=yes", "multiples=identical", "end_on_action=no"),
    *("false_call_penalty=1", "misplay_penalty=2", "victim_plays=yes", "players=Ana,Ben,Cy"),
    *("last_card_stack=plays-out", "forced_draw_closes=yes", "scoring=places"),
]


def ruling(phone, address):
    return phone.open(f"{phone.table}/referee/{address}")


def walk(phone, deck, starts, count):
    """The pages on the way to verdicts, by taps at random."""
    chance = random.Random(deck)
    for start in starts * count:
        page = phone.open(f"/referee/{start}&deck={deck}&" + "&".join(chance.sample(HOUSE, 5)))
        for _ in range(5):
            assert page.status == 200, page.url
            yield page
            if links := page.html.select("main :is(.answers, .aside, .rare) a"):
                page = phone.open(chance.choice(links)["href"])


@pytest.mark.parametrize(
    ("language", "headline"), [("en", "Ana presses 2 times"), ("ru", "Ana жмёт 2 раза")]
)
def test_a_missed_uno_is_pressed_for_and_recorded_so(app, language, headline):
    phone = Phone(app, language)
    phone.deal(deck="attack")
    verdict = ruling(phone, MISSED)
    assert verdict.all("h1") == [headline]
    verdict.submit(verdict.html.select_one("#record button"))
    assert headline in ruling(phone, "").text
    assert phone.json(f"{phone.table}/referee/{MISSED}") == {"cards": 2, "launcher": True}


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("draw-four?", "There is no challenge"),
        ("turn?card=hit 2&player=1&direction=clockwise", "Ben presses 2 times and misses the turn"),
        ("turn?card=hit fire&player=1&direction=clockwise", "Ben presses until cards come out"),
        ("turn?card=all hit&player=1&direction=clockwise", "Ben plays next"),
        ("play?top=red hit 2&card=blue hit 2&pending=2", "the launcher must be pressed"),
        ("play?top=red 5&card=blue trade hands", "Take it back"),
        ("first-card?card=hit fire", "Turn up another card"),
    ],
)
def test_attacks_own_cards(phone, address, said):
    phone.deal(deck="attack")
    assert said in ruling(phone, address).text


@pytest.mark.slow
@pytest.mark.parametrize("language", DRAWS)
def test_no_page_of_a_ruling_has_anyone_draw_from_a_launcher(app, language):
    starts = ["missed-uno?", "draw-four?card=hit-two", "first-card?card=hit-two"]
    for card in ("hit-two", "wild-hit-fire", "wild-all-hit"):
        starts += [f"turn?card={card}", f"play?top=hit-two&card={card}"]
        starts += [f"play?top={card}&card=skip", f"play?top=red 5&card={card}&last=yes"]
    for page in walk(Phone(app, language), "attack", starts, 2):
        assert not re.search(DRAWS[language], page.all("main")[0].replace("Draw Four", "").lower())


@pytest.mark.slow
def test_no_verdict_is_a_printed_rule_of_a_themed_box(phone):
    starts = ["missed-uno?", "draw-four?", "first-card?", "turn?", "play?top=+2", "play?card=skip"]
    tags = {tag for page in walk(phone, "themed", starts, 3) for tag in page.all(".reason .tag")}
    assert "As in classic UNO" in tags
    assert "Printed rule" not in tags


def test_a_themed_card_goes_by_its_own_rule_which_is_quoted(phone):
    phone.deal(deck="themed", box="Super Mario", fields=STAR)
    assert ruling(phone, MISSED).all("h1") == ["Ana draws 2"]
    for address, headline in {
        "play?top=red 5&card=super star": "The card stays",
        "play?top=wild-draw-four&pending=4&card=super star": "The card's own rule decides",
        "turn?card=super star": "The card's own rule decides",
    }.items():
        verdict = ruling(phone, address)
        assert (verdict.all("h1"), verdict.all(".pinned-rule [dir]")) == ([headline], [QUOTED])
    assert phone.open(verdict.html.select_one("#link")["value"]).all("h1") == [headline]
    verdict.press("Record it")
    assert QUOTED in ruling(phone, "").follow("does not judge this card").text


def test_a_card_with_no_rule_written_down_is_left_to_the_leaflet(phone):
    phone.deal(deck="themed", fields={"own-name-1": "Olaf"})
    left = "The leaflet in your box says what “Olaf” does."
    assert left in ruling(phone, "turn?card=olaf").text
    assert left in phone.open(f"{phone.table}/ask?q=can I end on Olaf").text


@pytest.mark.parametrize(
    "question",
    ["what does super star do", "can I put a Super Star on a +4?", "что делает Super Star"],
)
@pytest.mark.parametrize("deck", ["themed", "other", "attack"])
def test_ask_leads_with_the_cards_rule(phone, deck, question):
    phone.deal(deck=deck, fields=STAR | {"own-points-1": "50"})
    first = phone.json(f"{phone.table}/ask", q=question)["shown"][0]
    assert (first["headline"], first["basis"]) == (QUOTED, "house")


@pytest.mark.parametrize(
    ("question", "deck", "topic"),
    [
        ("Mario", "themed", "own-cards"),
        ("что делает звезда в марио", "themed", "own-cards"),
        ("can I stack in mario uno", "themed", "stacking"),
        ("Extreme", "attack", "launcher"),
        ("экстрим", "attack", "launcher"),
        ("what does hit 2 do", "attack", "draw-card-loses-turn"),
        ("how many cards are dealt in uno party", "other", "other-decks"),
        ("Mario played a +2 at the party, can I stack", "classic", "stacking"),
        ("he attacked me with a +4, can I challenge", "classic", "wild4-challenge"),
        ("in extreme cases can I pass", "classic", "voluntary-draw"),
    ],
)
def test_ask_finds_a_box_by_its_name_and_not_by_an_everyday_word(phone, question, deck, topic):
    found = phone.json("/ask", q=question)
    assert (found["deck"], found["topics"][0]) == (deck, topic)


def test_the_tables_name_for_its_box_is_no_other_deck(phone):
    phone.deal(deck="other", box="Flip Express", uno_penalty="3")
    found = phone.json(f"{phone.table}/ask", q="what is the uno penalty in flip express")
    assert (found["deck"], found["shown"][0]["headline"]) == ("other", "A missed UNO costs 3 cards")


@pytest.mark.parametrize(
    "address",
    [
        MISSED,
        "draw-four?held=yes",
        "draw-four?enter=hand",
        "play?top=7&card=7",
        "turn",
        "first-card",
    ],
)
def test_with_another_box_the_leaflet_decides(phone, address):
    phone.deal(deck="other", box="Party")
    verdict = ruling(phone, address)
    assert (verdict.all("h1"), verdict.all(".reason .tag")) == (["The leaflet decides"], [])
    assert phone.json(f"{phone.table}/referee/{address}") == {"decided_by": "leaflet"}
    assert verdict.press("Record it").status == 200


def test_until_the_table_agrees_on_a_rule_even_the_classic_one(phone):
    phone.deal(deck="other", box="Party", own_rules="No talking", stacking="off")
    verdict = ruling(phone, MISSED)
    verdict = verdict.submit(verdict.html.select_one("[value='uno_penalty=2']"))
    assert verdict.all("h1") == ["Ana draws 2"]
    assert verdict.all(".reason .tag") == ["This table's house rule"]
    assert phone.open(verdict.html.select_one("#link")["value"]).all("h1") == ["Ana draws 2"]
    taken_back = verdict.submit(verdict.html.select_one("[value='uno_penalty=']"))
    assert taken_back.all("h1") == ["The leaflet decides"]
    play = ruling(phone, "play")
    assert play.all(".reason p:first-child, .own-rules[open] li") == [
        "Draw cards do not stack.",
        "No talking",
    ]
