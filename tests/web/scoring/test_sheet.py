import pytest

from referee.rules.decks import all_decks
from tests.driver import Phone


def sheet(host, query=""):
    return host.open(f"{host.table}/sheet{query}")


def test_an_earlier_round_is_corrected_from_the_sheet_and_the_history_shows_it(host):
    host.score(1, "7 skip")
    host.score(2, "30")
    form = sheet(host).follow("Edit round 1")
    assert form.html.select_one("#cards")["value"] == "7, Skip"
    assert "Corrected" in form.press("Save", winner=3, cards="7, Skip, 5").text
    assert host.totals() == [0, 30, 32, 0]
    history = host.open(f"{host.table}/history").text
    assert "Round 1 corrected: Cy +32" in history
    assert "Round 1: Ana +27" in history


def test_a_deleted_round_can_be_brought_back(host):
    host.score(1, "27")
    host.score(2, "30")
    page = sheet(host).follow("Edit round 1").press("Delete")
    assert (host.totals(), page.all("tbody th")) == ([0, 30, 0, 0], ["1"])
    page.press("Undo")
    assert host.totals() == [27, 30, 0, 0]


def test_a_double_tap_on_undo_takes_back_one_round(host):
    host.score(1, "27")
    board = host.score(2, "30")
    board.press("Undo")
    undone = board.press("Undo")
    assert host.totals() == [27, 0, 0, 0]
    undone.press("Redo")
    assert host.totals() == [27, 30, 0, 0]


def test_rounds_after_a_corrected_end_are_marked_as_not_counted(host):
    host.score(1, "27")
    host.score(2, "30")
    page = sheet(host).follow("Edit round 1").press("Save", cards="507")
    assert "Not counted" in page.text
    assert (host.scores()["rounds"], host.scores()["winners"]) == (1, ["Ana"])


def test_a_game_reopened_after_the_rematch_began_is_unfinished(host):
    host.score(1, "500").press("Play again")
    page = sheet(host, "?game=1").follow("Edit round 1").press("Save", cards="50")
    assert "Unfinished" in page.text
    assert host.totals() == [0, 0, 0, 0]
    assert "Ana wins" in page.press("Finish now").text


def test_an_adjustment_needs_a_reason_and_is_made_once(host):
    form = sheet(host).follow("Adjust a score")
    assert "Give a reason" in form.press("Save", player=2, points="15").errors[0]
    for _ in range(2):
        page = form.press("Save", player=2, points="15", sign="minus", reason="<i>peeked</i>")
    assert host.totals() == [0, -15, 0, 0]
    assert "<i>peeked</i>" in page.text
    page.press("Delete")
    assert host.totals() == [0, 0, 0, 0]


def test_finishing_on_a_tie_offers_a_deciding_round(host):
    host.score(1, "40")
    host.score(2, "40")
    won = host.open(f"{host.table}/table").press("Finish now")
    assert won.all("h1") == ["Ana and Ben share the win"]
    assert won.press("Play a deciding round").all("h1") == ["Deciding round"]
    assert host.score(2, "0").all("h1") == ["Ben wins"]


def test_a_discarded_game_can_be_brought_back(host):
    host.score(1, "40")
    page = host.open(f"{host.table}/table/more").press("Discard this game")
    assert page.all("h1") == ["Game discarded"]
    assert page.press("Undo").all("h1") == ["Round 2"]


@pytest.mark.parametrize(("choice", "total"), [("Replace it", 50), ("Keep both", 55)])
def test_an_adjustment_sent_again_with_changes_offers_a_choice(host, choice, total):
    form = sheet(host).follow("Adjust a score")
    form.press("Save", points="5", reason="slip")
    page = form.press("Save", points="50", reason="slip")
    assert (page.status, host.totals()[0]) == (409, 5)
    page.press(choice)
    page.press(choice)
    assert host.totals()[0] == total


def test_a_game_left_for_a_new_one_can_be_played_on(host):
    host.score(1, "490")
    form = host.open(f"{host.table}/new")
    assert "A game is under way" in form.text
    form.press("Agree and deal")
    board = sheet(host, "?game=1").follow("Play on")
    assert board.follow("Ana").press("Save", cards="10").all("h1") == ["Ana wins"]
    assert host.totals() == [0, 0, 0, 0]


def test_a_game_that_is_played_on_is_refereed_by_its_own_rules(host):
    host.score(1, "490")
    host.post(f"{host.table}/new", players="Ana, Ben", deck="flip")
    referee = sheet(host, "?game=1").follow("Play on").follow("Referee")
    assert "Classic" in referee.text
    assert "Flip" not in referee.text
    board = referee.follow("Score")
    assert board.all(".total")[0] == "490"
    assert "Flip" in board.follow("Go to it").follow("Referee").text
    board.follow("Ana").press("Save", cards="10")
    assert "Flip" in sheet(host, "?game=1").follow("Referee").text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "deck", [d for d in all_decks().values() if d.has_points], ids=lambda d: d.id
)
def test_a_saved_round_opens_as_text_that_reads_back_the_same(app, deck, language):
    phone = Phone(app, language)
    phone.deal(deck=deck.id, fields={"own-name-1": "Star 2", "own-points-1": "7"})
    for side, kinds in deck.sides.items():
        taps = ",".join([*(kind.id for kind in kinds), "own-1", "=5"])
        board = phone.score(1, side=side.value, taps=taps, mixed="y", rest="y", **{"taps-2": "=0"})
        before = phone.json(f"{phone.table}/export.json")
        form = phone.open(board.html.select_one(".last a")["href"])
        assert form.press(form.all("#save")[0]).path == phone.table
        assert phone.json(f"{phone.table}/export.json") == before
