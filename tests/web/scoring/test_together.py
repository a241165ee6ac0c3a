"""Several phones at one table."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.game.events import RulingRecorded
from tests.driver import Phone


@pytest.fixture
def ben(app, host):
    phone = Phone(app)
    phone.join(host, seat=2)
    return phone


def hand_in(phone, winner, seat, cards, form=None):
    return (form or phone.pad()).press(
        "Save", {f"cards-{seat}": cards}, winner=winner, together="y"
    )


def test_a_joiner_sees_the_agreement_first_and_the_table_sees_who_agreed(app, phone):
    phone.deal(stacking="any")
    guest = Phone(app)
    page = guest.join(phone)
    assert "Any draw card stacks" in page.text
    assert "not yet" in phone.open(f"{phone.table}/agreement").text
    assert page.press("I agree").status == 422
    page.press("I agree", seat="3")
    assert "Cy: ✓ agrees" in phone.open(f"{phone.table}/agreement").text


def test_one_phone_can_agree_for_everyone(app, host):
    Phone(app).join(host)
    assert (
        "Everyone has agreed" in host.open(f"{host.table}/agreement").press("Everyone agrees").text
    )


def test_a_joiner_adds_themselves_at_a_seat(app, host):
    guest = Phone(app)
    guest.join(host).press("I agree", seat="new", name="Eve", after="1")
    guest.score(2, "5")
    assert host.scores()["players"][1] == {"name": "Eve", "total": 5}
    assert "phone: Eve" in host.open(f"{host.table}/history").all("main li")[0]


def test_a_phone_keeps_its_owner_through_a_rename_and_a_new_seating(host, ben):
    host.open(f"{host.table}/seats/2").press("Rename", name="Benji")
    host.open(f"{host.table}/new").press("Agree and deal", players="benji, Cy")
    assert ben.open(f"{ben.table}/join").html.select_one("[name=seat][checked]")["value"] == "1"


def test_the_last_hand_in_saves_the_round(host, ben):
    forms = [ben.pad(), host.pad(), host.pad()]
    assert "Still counting: Cy, Dee" in hand_in(ben, 1, 2, "7", forms[0]).text
    hand_in(host, 1, 3, "skip", forms[1])
    assert host.scores()["rounds"] == 0
    for _ in range(2):
        assert hand_in(host, 1, 4, "wild", forms[2]).path == host.table
    assert (host.scores()["rounds"], host.totals()[0]) == (1, 77)


def test_a_hand_counted_differently_by_two_phones_is_a_choice(host, ben):
    unaware = host.pad()
    hand_in(ben, 1, 2, "7")
    page = hand_in(host, 1, 2, "9", unaware)
    assert page.status == 409
    page.press("Use mine instead")
    host.pad().press("Save", {"cards-3": "0", "cards-4": "0"}, winner=1, together="y")
    assert host.totals()[0] == 9


def test_phones_that_disagree_on_who_went_out_must_choose(host, ben):
    unaware = host.pad()
    hand_in(ben, 1, 2, "7")
    assert hand_in(host, 3, 4, "9", unaware).status == 409


def test_one_pile_does_not_silently_replace_hands_already_in(host, ben):
    hand_in(ben, 1, 2, "7")
    page = host.score(1, "50")
    assert (page.status, host.scores()["rounds"]) == (409, 0)
    page.press("Use mine instead")
    assert host.totals()[0] == 50


def test_copies_are_counted_across_phones(host, ben):
    hand_in(ben, 1, 2, "3x wild")
    assert "the deck has only 4" in hand_in(host, 1, 3, "2x wild").errors[0]


def test_the_second_phone_to_score_a_round_sees_the_first_and_chooses(host, ben):
    form = host.pad()
    ben.score(1, "20")
    page = form.press("Save", winner=1, cards="25")
    assert page.status == 409
    assert "Round 1: Ana +20 Saved by Ben" in page.text
    page.press("Correct round 1 to mine")
    assert (host.scores()["rounds"], host.totals()[0]) == (1, 25)


@pytest.mark.parametrize(
    ("button", "choice", "total"), [("Save", "Correct", 23), ("Delete", "Delete", 0)]
)
def test_the_second_phone_to_correct_a_round_chooses(host, ben, button, choice, total):
    mine = host.score(1, "20").follow("Edit")
    ben.open(ben.table).follow("Edit").press("Save", cards="21")
    page = mine.press(button, **({"cards": "23"} if button == "Save" else {}))
    assert (page.status, host.totals()[0]) == (409, 21)
    page.press(choice)
    assert host.totals()[0] == total


def test_an_unrelated_change_is_no_conflict(host, ben, store):
    correction = host.score(1, "20").follow("Edit")
    form = host.pad()
    game = store.games.latest(host.table.removeprefix("/t/"))
    store.games.record(game, RulingRecorded("missed-uno", (), "missed-uno", 2))
    ben.open(f"{ben.table}/seats/3").press("Rename", name="Cyd")
    assert form.press("Save", winner=2, cards="5").status == 200
    assert correction.press("Save", cards="21").status == 200
    assert host.totals() == [21, 5, 0, 0]


def test_phones_racing_to_save_make_one_round_each_time(host, ben):
    with ThreadPoolExecutor(2) as pool:
        for number in range(1, 16):
            forms = [host.pad(), ben.pad()]
            pages = pool.map(
                lambda form, cards: form.press("Save", winner=1, cards=cards), forms, "12"
            )
            assert sorted(page.status for page in pages) == [200, 409]
            assert host.scores()["rounds"] == number


def test_a_hand_that_a_change_of_seats_puts_out_of_the_round_is_named(host, ben):
    hand_in(ben, 1, 2, "9")
    assert "Hands are being counted" in host.open(f"{host.table}/seats").text
    host.open(f"{host.table}/seats/2").press("Leave")
    assert "Handed in, but not in this round: Ben" in host.open(host.table).text


def test_undo_of_start_over_is_offered_only_while_it_would_bring_a_hand_back(host, ben):
    hand_in(ben, 1, 2, "9")
    assert "started over" in host.open(host.table).press("Start over").text
    hand_in(host, 1, 3, "5")
    assert "started over" in host.open(host.table).text
    hand_in(ben, 1, 2, "8")
    assert "started over" not in host.open(host.table).text


def test_undo_of_start_over_never_mixes_the_counts_of_two_winners(host, ben):
    hand_in(ben, 3, 2, "12")
    before = host.open(host.table).press("Start over")
    assert "started over" not in hand_in(ben, 4, 3, "5").text
    assert before.press("Undo").status == 409


def test_turning_the_count_over_is_told_to_those_who_have_handed_in(app, phone):
    phone.deal(deck="flip")
    ben = Phone(app)
    ben.join(phone, seat=2)
    hand_in(phone, 1, 4, "5")
    ben.pad().press("Save", {"cards-2": "7"}, winner=1, together="y", side="dark")
    assert "Corrected: Ana went out, dark side" in phone.open(phone.table).all("#news")[0]


def test_to_change_a_hand_that_one_has_seen_is_no_clash_and_its_owner_is_told(host, ben):
    hand_in(ben, 1, 2, "7")
    assert hand_in(host, 1, 2, "9").status == 200
    assert "Corrected: Ana went out, Ben 9." in ben.open(ben.table).all("#news")[0]
    assert not ben.open(ben.table).press("OK").all("#news")


def test_start_over_spares_hands_that_were_not_on_the_screen(host, ben):
    hand_in(ben, 1, 2, "7")
    board = host.open(host.table)
    hand_in(ben, 1, 3, "9")
    page = board.press("Start over")
    assert "nothing was taken back" in page.text
    assert len(page.all(".handed li")) == 2


def test_taps_for_places_count_once_and_only_for_their_own_round(phone):
    board = phone.deal(scoring="places")
    for so_far in ("3", "3,4", "3", "3,1"):
        phone.send(phone.command(board, "hand", order=so_far))
    assert phone.open(phone.table).state["count"]["order"] == "3,1"
    for _ in range(2):
        phone.send(phone.command(board, "hand", order="3,1,2"))
    assert (phone.totals(), phone.open(phone.table).state["count"]) == ([2, 1, 3, 0], None)


@pytest.mark.parametrize("order", [1, "Ana"])
def test_taps_for_places_are_refused_in_another_way_of_scoring(host, order):
    assert host.send(host.command(host.open(host.table), "hand", order=order)).errors


def test_a_crowd_that_is_still_counting_takes_one_line(phone):
    phone.deal(", ".join(f"P{n}" for n in range(24)), packs=3)
    assert "Still counting: P2, P3, P4, P5 and 18 more" in hand_in(phone, 1, 2, "7").text
