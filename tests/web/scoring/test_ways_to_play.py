"""For places, with no target, in a crowd, and with children."""

import pytest

from referee.game import checks
from tests.driver import Phone
from tests.evenings import upload


def test_places_score_one_for_everyone_who_went_out_later(phone):
    phone.start(scoring="places")
    phone.pad().press("Save", order="2,4,1")
    phone.pad().press("Save", order="1,2,4,3")
    assert phone.totals() == [4, 5, 0, 3]
    assert "Cy 2" in phone.open(f"{phone.table}/records").all("#last")[0]
    phone.open(f"{phone.table}/rounds/2").press("Save", order="3,4,1")
    assert phone.totals() == [4, 2, 3, 3]


@pytest.mark.parametrize("order", ["", "1", "1,2", "1,1,2", "1,2,9", "one"])
def test_an_order_that_is_not_whole_is_refused(phone, order):
    phone.start(scoring="places")
    assert phone.pad().press("Save", order=order).status == 422
    assert phone.scores()["rounds"] == 0


def test_places_are_not_for_teams(phone):
    assert "Teams cannot" in phone.start(scoring="places", teams="yes").errors[0]


def test_a_round_limit_ends_the_game_and_a_tie_is_shared(phone):
    phone.start(round_limit=2, target="none")
    assert phone.score(1, "30").all("#board h1") == ["Round 2 of 2"]
    phone.score(2, "30")
    assert phone.scores()["winners"] == ["Ana", "Ben"]


def test_a_running_score_comes_from_paper_and_carries_on_from_a_full_sheet(phone, monkeypatch):
    monkeypatch.setattr(checks, "MAX_ROUNDS", 2)
    phone.start("Ana, Ben, Cy", scoring="running", totals="12400, 9000, 0")
    phone.score(2, "30")
    phone.score(2, "30").press("Carry on in a new game")
    phone.score(1, "10")
    players = phone.scores()["players"]
    assert {each["name"]: each["total"] for each in players} == {
        "Ana": 12400,
        "Ben": 9060,
        "Cy": 10,
    }
    assert "Carried on in the next game" in phone.open(f"{phone.table}/games").text


def test_a_crowd_is_offered_more_decks_and_copies_follow_them(phone):
    crowd = ", ".join(f"P{n}" for n in range(14))
    phone.table = phone.start(crowd).press("Mix 2 decks").press("Agree and deal").path
    assert phone.score(1, "wild x9").status == 422
    assert phone.score(1, "wild x8").status == 200
    assert phone.start(", ".join(f"P{n}" for n in range(25)), packs=3).status == 422


def test_a_handicap_is_on_the_board_in_the_ruling_and_in_the_next_game(phone):
    given = {"hand_size-2": "5", "excused-2": "y", "head_start-2": "100"}
    board = phone.start("Ana, Mia", given, target=200)
    assert "5 cards · no UNO penalty" in board.all("#seat-2")[0]
    asked = {"called": "never", "next": "waiting"}
    ruling = f"{phone.table}/referee/missed-uno"
    assert [phone.json(ruling, accused=n, **asked)["cards"] for n in (1, 2)] == [2, 0]
    phone.score(2, "100").press("Play again")
    assert phone.totals() == [0, 100]
    phone.open(f"{phone.table}/new").press("Agree and deal", players="Ana, Ben")
    board = phone.open(f"{phone.table}/new").press("Agree and deal", players="Mia, Ben")
    assert "5 cards" in board.all("#seat-1")[0]
    assert board.html.select("#seat-1 .color-1")


def test_with_kids_is_gentle_and_short(phone):
    phone.table = phone.open("/new").press("With kids").press("Agree and deal", players="A, B").path
    asked = {"called": "never", "next": "waiting"}
    assert phone.json(f"{phone.table}/referee/missed-uno", **asked)["cards"] < 2
    for _ in range(3):
        phone.score(1)
    assert phone.scores()["winners"] == ["A"]


def test_all_of_it_goes_out_and_comes_back(app, phone):
    phone.start("Ana, Ben, Cy", {"hand_size-2": "5"}, scoring="places", packs=2, name="Friday")
    phone.pad().press("Save", order="2,1")
    exported, other = phone.client.get(f"{phone.table}/export.json"), Phone(app)
    upload(other, exported.data)
    assert exported.json["version"] == 3
    assert other.client.get(f"{other.table}/export.json").data == exported.data
