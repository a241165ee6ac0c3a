"""Where a correction meets what happened later."""

import pytest

from referee.game import checks
from tests.driver import Phone


def seat(host, name):
    return host.open(f"{host.table}/seats").follow(name)


def test_a_late_joiner_stays_when_a_correction_ends_the_game_earlier(host):
    host.score(1, "100")
    host.open(f"{host.table}/seats").press("Add", name="Eve")
    host.score(2, "10")
    board = host.open(f"{host.table}/rounds/2").press("Save", cards="500")
    assert "Left the game" not in host.open(host.table).all("#board")[0]
    assert board.status == 200
    host.open(host.table).press("Play again")
    assert "Eve" in [player["name"] for player in host.scores()["players"]]


def test_someone_who_is_back_for_their_deal_deals(host):
    seat(host, "Ben").press("Sits out for now")
    host.score(1, "10")
    seat(host, "Ben").press("Comes back in")
    assert host.open(host.table).all("#board li:has(.badge) .name") == ["Ben"]


def test_a_new_winner_needs_the_old_winners_hand(host):
    host.score(1, hands={2: "5", 3: "6", 4: "7"})
    page = host.open(f"{host.table}/rounds/2").press("Save", {"cards-2": ""}, winner=2)
    assert page.status == 422
    assert page.html.select("#cards-1-error")
    page.press("Save", {"cards-1": "9"})
    assert host.totals() == [0, 22, 0, 0]


def test_the_history_keeps_the_names_and_numbers_of_its_time(host):
    host.score(1, "10")
    host.score(2, "20")
    host.open(f"{host.table}/seats").press("Add", name="Eve")
    host.score(5, "10").press("Undo").press("Undo")
    host.open(f"{host.table}/rounds/2").press("Delete")
    lines = " | ".join(host.open(f"{host.table}/history").all("li"))
    assert "?" not in lines
    assert "Round 3: Eve +10" in lines
    assert "Round 2: Ben +20" in lines


@pytest.mark.parametrize("sign", ["-", "negative", "PLUS"])
def test_a_sign_that_is_not_understood_adds_nothing(host, sign):
    page = host.post(f"{host.table}/adjust", player=1, points=10, sign=sign, reason="Why")
    assert (page.status, host.totals()[0]) == (422, 0)


@pytest.mark.parametrize("hand", ["1 200", "1. skip 2. wild"])
def test_a_hand_with_stray_numbers_is_not_misread(host, hand):
    assert host.score(1, hand).status == 422 or host.totals()[0] == 70


@pytest.mark.parametrize(("path", "button"), [("", "Finish now"), ("/more", "Discard this game")])
def test_a_full_game_can_still_be_ended(host, monkeypatch, path, button):
    monkeypatch.setattr(checks, "MAX_ENTRIES", 2)
    host.score(1, "10")
    assert host.score(1, "10").status == 422
    page = host.open(f"{host.table}/table{path}").press(button)
    assert page.all("#board h1")[0] in ("Ana wins", "Game discarded")


def test_an_ending_that_was_held_up_does_not_end_a_game_that_moved_on(host):
    host.score(1, "10")
    menu = host.open(f"{host.table}/table")
    host.score(2, "20")
    assert menu.press("Finish now").status == 422
    assert not host.scores()["winners"]


def test_a_discarded_game_comes_back_from_past_games(host):
    host.score(1, "500")
    host.open(f"{host.table}/table/more").press("Discard this game")
    host.open(f"{host.table}/new").press("Agree and deal")
    host.open(f"{host.table}/games").follow("Game 1").press("Bring it back")
    assert "Ana wins" in host.open(f"{host.table}/games").all("#game-1")[0]


def test_past_games_shows_leavers_and_early_finishes_and_no_empty_game(host):
    host.open(f"{host.table}/new").press("Agree and deal")
    host.score(3, "40")
    seat(host, "Cy").press("Leaves the game")
    host.score(1, "10")
    host.open(f"{host.table}/table").press("Finish now")
    [line] = host.open(f"{host.table}/games").all("li")
    assert "Cy (left) 40" in line
    assert "finished early" in line


def test_a_round_remembers_who_was_dealt_in(phone):
    phone.deal(scoring="elimination", target=100)
    phone.score(1, hands={2: "110", 3: "1", 4: "1"})
    for _ in range(2):
        board = phone.score(1, hands={3: "20", 4: "20"})
    assert board.all("#board li:has(.badge) .name") == ["Ana"]
    phone.open(f"{phone.table}/rounds/2").press("Save", {"cards-2": "11"})
    board = phone.open(phone.table)
    assert board.all("#board li:has(.badge) .name") == ["Ana"]
    assert "Ben was not dealt into rounds 2, 3." in board.text
    rows = phone.client.get(f"{phone.table}/export.csv").text.splitlines()
    assert sum(",Ben," in row for row in rows) == 1


def test_whoever_is_out_keeps_their_place_through_leaving_and_a_deleted_round(phone):
    phone.deal(scoring="places")
    board = phone.pad().press("Save", order="4,3,2")
    phone.send(phone.command(board, "hand", order=1))
    seat(phone, "Ana").press("Leaves the game")
    phone.open(f"{phone.table}/rounds/2").press("Delete")
    for so_far in ("1,3", "1,3,2"):
        phone.send(phone.command(phone.open(phone.table), "hand", order=so_far))
    assert phone.totals() == [3, 1, 2, 0]
    assert phone.pad().press("Save", order="1,2,3,4").status == 422


def test_one_undo_takes_back_a_late_joiner_with_a_remembered_handicap(phone):
    phone.deal("Ana, Ben, Mia", {"hand_size-3": "5", "head_start-3": "100"})
    phone.open(f"{phone.table}/new").press("Agree and deal", players="Ana, Ben")
    phone.open(f"{phone.table}/seats").press("Add", name="Mia")
    board = phone.open(phone.table)
    assert (board.all(".last p"), phone.totals()) == (["Mia joins · 5 cards"], [0, 0, 0])
    board.press("Undo")
    assert phone.totals() == [0, 0]


def test_a_head_start_can_be_deleted_from_the_sheet(phone):
    phone.deal("Ana, Mia", {"head_start-2": "200"})
    phone.score(2, "10")
    sheet = phone.open(f"{phone.table}/sheet").press("Delete")
    assert phone.totals() == [0, 10]
    sheet.press("Undo")
    assert phone.totals() == [0, 210]


def test_with_one_player_left_the_board_does_not_ask_who_went_out(phone):
    phone.deal("Ana, Ben, Cy", scoring="elimination", target=50)
    seat(phone, "Cy").press("Sits out for now")
    board = phone.score(1, hands={2: "60"})
    assert not board.html.select("[data-winner]")
    assert board.press("Finish now").all(".won")


def test_a_round_is_one_pile_or_separate_hands(host):
    page = host.score(1, "130").follow("Edit").press("Save", {"cards-2": "60", "cards-3": "80"})
    assert (page.status, "not both" in page.errors[0]) == (422, True)
    page.press("Save", cards="")
    assert host.totals()[0] == 140


def test_a_join_page_left_open_across_a_deal_asks_again(app, host):
    guest = Phone(app)
    page = guest.join(host)
    host.open(f"{host.table}/new").press("Agree and deal", players="Cy, Ana, Ben")
    page = page.press("I agree", seat=2)
    assert (page.status, page.all(".joining bdi")[:3]) == (422, ["Cy", "Ana", "Ben"])
    page = page.press("I agree", seat=3)
    assert not page.errors
    assert page.state["me"] == 3
