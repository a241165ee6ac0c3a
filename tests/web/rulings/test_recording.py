"""What leaves a referee screen: the record, the link to send, and never the hand."""

import pytest

from referee.game.events import (
    Amended,
    Presence,
    PresenceChanged,
    Renamed,
    Reseated,
    RulingRecorded,
    Undone,
)
from referee.rules.agreement import OwnCard, agree
from referee.web.rulings.text import ruling_line
from tests.driver import Phone
from tests.web.rulings.tables import excuse, happen

BLUFF = "/referee/draw-four?held=yes&accused=3&challenger=4"


@pytest.fixture
def game_id(host, store):
    return store.games.latest(host.table.removeprefix("/t/"))


def rulings(store, game_id):
    return [ruling.verdict for ruling in store.games.load(game_id).game.rulings]


def hand_page(phone):
    return phone.open(f"{phone.table or ''}/referee/draw-four").follow("Enter the hand")


def test_an_entered_hand_is_judged_and_goes_nowhere(host, store, game_id):
    form = hand_page(host)
    assert form.response.headers["Cache-Control"] == "no-store"
    page = form.press("Judge the hand", color="red", hand=["green reverse", "red 9"])
    assert page.url == f"{host.table}/referee/draw-four?color=red&held=yes"
    recorded = page.press("Record it")
    for trace in (str(page.html), str(recorded.html), repr(store.games.entries(game_id))):
        assert not any(card in trace.lower() for card in ("green reverse", "red 9", "red+9"))


def test_a_hand_with_only_a_matching_number_and_a_wild_is_honest(phone):
    page = hand_page(phone).press("Judge the hand", color="red", hand="blue 7, wild")
    assert page.all(".verdict h1") == ["The challenger draws 6"]


def test_a_hand_in_the_address_is_taken_out_of_it(phone):
    page = phone.open("/referee/draw-four?color=red&hand=red+9")
    assert page.url == "/referee/draw-four?color=red&held=yes"


@pytest.mark.parametrize(
    ("hand", "cause"),
    [(["blue 7, 3", "green 1"], "color of every card"), (["bleeb", "green 1"], "“bleeb”")],
)
def test_a_refused_hand_is_kept_in_its_form(phone, hand, cause):
    page = hand_page(phone).press("Judge the hand", color="red", hand=hand)
    assert page.status == 422
    assert cause in page.errors[0]
    assert page.html.select_one("#hand")["value"] == hand[0]
    assert [box["value"] for box in page.html.select("[checked]")] == ["red", "green 1"]


def test_an_empty_form_is_not_taken_for_an_empty_hand(phone):
    assert hand_page(phone).press("Judge the hand", color="red").errors == ["Name a card."]


def test_a_watcher_gets_rulings_but_cannot_record_them(app, host):
    watcher = Phone(app)
    watcher.join(host, "watcher")
    page = hand_page(watcher).press("Judge the hand", color="red", hand="red 1")
    assert page.all(".verdict h1") == ["The accused draws 4"]
    assert "Record in round" not in page.text
    assert watcher.post(f"{host.table}/referee/draw-four/record?held=yes").status == 403


def test_a_ruling_is_recorded_once_costs_no_points_and_can_be_undone(host, store, game_id):
    verdict = host.open(host.table + BLUFF)
    verdict.press("Record it")
    page = verdict.press("Record it")
    [ruling] = rulings(store, game_id)
    assert (ruling.finding, ruling.cards, ruling.accused, ruling.challenger) == ("bluff", 4, 3, 4)
    assert host.totals() == [0, 0, 0, 0]
    assert page.follow("Back to the game").path == host.table
    assert "It was a bluff: Cy draws 4" in host.open(f"{host.table}/referee").text
    assert page.press("Undo").all(".verdict h1") == ["Cy draws 4"]
    assert rulings(store, game_id) == []


def test_a_ruling_can_be_undone_after_a_later_round_without_touching_it(host, store, game_id):
    page = host.open(host.table + BLUFF).press("Record it")
    host.score(1, "50")
    page.press("Undo")
    assert (rulings(store, game_id), host.totals()) == ([], [50, 0, 0, 0])


def test_a_recorded_ruling_keeps_the_rules_of_its_moment(host, store, game_id):
    address = f"{host.table}/referee/missed-uno?called=never&next=waiting&accused=2"
    recorded = host.open(address).press("Record it")
    store.games.record(game_id, Amended(agree(texts={"uno_penalty": "4"}), this_round=True))
    assert host.open(address).all(".verdict h1") == ["Ben draws 4"]
    assert host.open(recorded.url).all(".verdict h1") == ["Ben draws 2"]


def test_a_verdict_that_has_changed_since_it_was_shown_is_not_recorded(host, store, game_id):
    page = host.open(host.table + BLUFF)
    store.games.record(game_id, Renamed(3, "Cyrus"))
    assert page.press("Record it").status == 422
    assert rulings(store, game_id) == []


def test_anyone_can_open_the_link_and_it_gives_nothing_of_the_table_away(app, phone):
    phone.deal(deck="flip", stacking="up", own_rules="Losers wash up")
    page = phone.open(f"{phone.table}{BLUFF}&pending=3")
    link = page.html.select_one("#link")["value"]
    assert phone.table.removeprefix("/t/") not in link
    opened = Phone(app).open(link)
    assert opened.all(".verdict h1") == ["Cy draws 3"]
    assert opened.all(".reason") == page.all(".reason")
    assert "rules of its own" in opened.text
    assert "wash" not in link


def test_the_link_holds_no_names_unless_someone_was_named(host):
    page = host.open(f"{host.table}/referee/draw-four?held=yes")
    assert "Ana" not in page.html.select_one("#link")["value"]


def test_the_link_carries_a_card_of_the_tables_own(app, host, store, game_id):
    store.games.record(game_id, Amended(agree(own_cards=[OwnCard("Dance", 30)]), this_round=True))
    page = host.open(f"{host.table}/referee/play?top=7").follow("Dance")
    assert Phone(app).open(page.html.select_one("#link")["value"]).all(".reason") == page.all(
        ".reason"
    )


@pytest.mark.parametrize(
    ("address", "line"),
    [
        ("draw-four?held=no&accused=1&challenger=2", "The play was honest: Ben draws 6"),
        ("draw-four?held=yes", "It was a bluff: 4 cards to draw"),
        ("draw-four?wrong_player=yes&challenger=3", "The wrong player challenged: Cy"),
        ("missed-uno?called=never&next=waiting&accused=4", "without a call of UNO: Dee draws 2"),
        ("missed-uno?called=late", "No penalty for UNO"),
        ("play?top=red+7&card=blue+1&player=2", "The play is not allowed: Ben"),
        ("first-card?card=skip&dealer=1", "The first card stays: Cy starts"),
        ("turn?card=skip&player=2&direction=clockwise", "Whose turn it is: Dee"),
    ],
)
def test_each_ruling_has_a_line_on_the_score_sheet(host, address, line):
    assert host.open(f"{host.table}/referee/{address}").press("Record it").status == 200
    assert line in host.open(f"{host.table}/sheet").text


def test_an_imported_ruling_that_is_not_understood_still_has_a_line():
    assert ruling_line(RulingRecorded("duel", (), "draw"), {}) == "A ruling"


def test_a_verdict_can_be_recorded_after_an_amendment(host, store, game_id):
    store.games.record(game_id, Amended(agree(texts={"uno_penalty": "4"}), this_round=True))
    assert "Recorded in round 1" in host.open(host.table + BLUFF).press("Record").text


def test_a_verdict_can_be_recorded_after_a_change_of_language(host):
    page = host.open(host.table + BLUFF)
    host.open("/language/ru")
    assert page.press("Record it").all(".verdict h1") == ["Cy берёт 4 карты"]


@pytest.mark.parametrize(
    ("key", "text", "status"), [("victim_plays", "yes", 422), ("jump_in", "yes", 200)]
)
def test_only_a_rule_that_decides_it_makes_a_verdict_out_of_date(host, store, key, text, status):
    page = host.open(f"{host.table}/referee/draw-four?held=no")
    happen(host, store, Amended(agree(texts={key: text}), this_round=True))
    assert page.press("Record").status == status


@pytest.mark.parametrize(
    "address",
    [
        "draw-four?held=no&accused=1&challenger=2",
        "draw-four?held=no&accused=2&challenger=4",
        "missed-uno?called=never&next=waiting&accused=2",
        "play?top=red+7&card=blue+1&player=2",
        "first-card?card=7",
        "turn?card=draw-two&player=4&direction=clockwise",
    ],
)
def test_a_record_reads_the_same_whatever_happens_later(host, store, address):
    excuse(host, store, 2)
    happen(host, store, Amended(agree(own_rules=["No phones"]), this_round=True))
    recorded = host.open(f"{host.table}/referee/{address}").press("Record")
    [line] = host.open(f"{host.table}/referee").all("a[href*=recorded]")
    later = {"uno_penalty": "4", "victim_plays": "yes", "misplay_penalty": "3"}
    happen(host, store, Undone(3), Undone(2), Renamed(2, "Tom"), Reseated((4, 2, 1, 3)))
    happen(host, store, Amended(agree("flip", later), this_round=True))
    host.open("/referee").press("Rule by these", deck="junior", uno_penalty="9")
    assert host.open(recorded.url).all("main") == recorded.all("main")
    assert host.open(f"{host.table}/referee").all("a[href*=recorded]") == [line]


def test_undoing_a_ruling_after_a_reseating_names_nobody_else(host, store):
    recorded = host.open(host.table + BLUFF).press("Record")
    happen(host, store, Reseated((3, 4, 1, 2)))
    assert recorded.press("Undo").all(".verdict h1") == ["The accused draws 4"]


def test_after_the_game_its_last_round_is_argued_among_those_who_played_it(host, store):
    happen(host, store, PresenceChanged(2, Presence.SITTING_OUT))
    host.score(1, "500")
    page = host.open(f"{host.table}/referee/first-card?card=7")
    assert page.all(".verdict h1") == ["The dealer's left starts"]
    page.follow("Ana").press("Record it")
    assert "The first card stays: Cy starts" in host.open(f"{host.table}/referee").text
