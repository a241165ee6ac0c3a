import time
from fractions import Fraction

import pytest

from referee.game import events as e
from referee.web.records.past_games import GAMES_ON_A_PAGE
from referee.web.records.text import wins
from referee.web.records.views import MOST_PEOPLE_SHOWN
from tests.driver import Phone
from tests.evenings import SAMPLE, add_games, out, play, upload


@pytest.fixture
def family(phone):
    upload(phone, SAMPLE)
    return phone


def result(page):
    return page.html.select_one(".result pre").get_text().splitlines()


def test_past_games_come_newest_first_without_the_discarded_one(family):
    page = family.open(f"{family.table}/table").follow("Past games")
    assert page.all("[data-live] > .past-games b") == [
        "Being played now",
        "Аня and Ева share the win",
        "Борис wins",
        "Борис wins",
    ]
    assert "Борис 35 · Аня 44 · Сай 105 Flip · 3 rounds · 1 ruling" in page.text
    assert page.html.select_one("#game-1 time")["datetime"] == "2025-03-01T21:39:00Z"


def test_a_past_game_leads_to_its_sheet_rulings_and_rules(family):
    sheet = family.open(f"{family.table}/games").follow("Game 1")
    assert sheet.all("tfoot td") == ["95", "512", "0", "93", "-10"]
    assert "It was a bluff: Сай draws 4" in sheet.text
    assert "Победитель моет посуду" in sheet.follow("House rules").text


def test_past_games_come_a_page_at_a_time(host, store):
    host.score(1, "10")
    later = play("Ana, Ben", out(1, 500), at=int(time.time()) + 1)
    add_games(store, host.table, *[later] * GAMES_ON_A_PAGE)
    newest = host.open(f"{host.table}/games")
    assert len(newest.all("[data-live] > .past-games li")) == GAMES_ON_A_PAGE
    oldest = newest.follow("Older games")
    assert oldest.all("[data-live] > .past-games b") == ["Unfinished"]
    assert "Older games" not in oldest.text


def test_records_show_each_kind(family):
    page = family.open(f"{family.table}/table").follow("Records")
    assert page.all("#hauls b") == ["Борис", "370", "Сай", "60", "Сай", "64", "Ева", "321"]
    assert page.all("#rounds tbody tr")[0] == "Борис 5 10 2 0"
    assert page.all("#disputes tbody tr") == [
        "Борис 0 0 1 0",
        "Аня 0 0 0 1",
        "Сай 0 1 0 0",
        "Дёма 1 0 0 0",
    ]


def test_head_to_head_is_one_tap_for_any_player(family):
    page = family.open(f"{family.table}/records")
    chip = next(a for a in page.html.select(".row .chip") if a.get_text() == "Аня")
    assert family.open(chip["href"]).all(".rivals li") == [
        "Аня 1 : 2 Борис",
        "Аня 3 : 0 Сай",
        "Аня 1 : 0 Ева 1 tie",
        "Аня 1 : 0 Дёма",
    ]


def test_records_follow_an_undo(host):
    host.score(2, "500")
    assert host.open(f"{host.table}/records").all("#wins .first b") == ["Ben", "1"]
    host.open(host.table).press("Undo")
    assert "Records begin with the first round" in host.open(f"{host.table}/records").text


def test_a_table_of_very_many_people_says_how_many_are_not_listed(host, store):
    games = (play(f"A{n}, B{n}", out(1, 500)) for n in range(MOST_PEOPLE_SHOWN))
    add_games(store, host.table, *games)
    assert "with fewer wins: 50." in host.open(f"{host.table}/records").text


@pytest.mark.parametrize(
    ("count", "text"),
    [(Fraction(3), "3"), (Fraction(1, 2), "½"), (Fraction(7, 3), "2⅓"), (Fraction(11, 6), "1.83")],
)
def test_shares_of_wins_read_as_fractions(app, count, text):
    with app.test_request_context():
        app.preprocess_request()
        assert wins(count) == text


def test_the_winners_screen_and_the_sheet_have_the_chart_and_the_result(host):
    host.score(1, "120")
    assert result(host.open(f"{host.table}/sheet"))[0] == "UNO: Standings after round 1"
    host.score(2, "510")
    board = host.open(host.table)
    sheet = board.follow("Sheet and chart")
    assert len(sheet.html.select(".race polyline")) == 4
    assert board.html.select_one("[data-share]")["data-share"].splitlines() == result(sheet)
    assert result(sheet) == [
        "UNO: Ben wins. After 2 rounds",
        "1. Ben: 510",
        "2. Ana: 120",
        "3. Cy: 0",
        "3. Dee: 0",
        "Classic, box rules · to 500",
    ]


def test_the_result_names_partners_together_and_leavers_last(family):
    assert result(family.open(f"{family.table}/sheet"))[1] == "1. Аня + Сай: 64"
    assert result(family.open(f"{family.table}/sheet?game=1"))[-2] == "Дёма (left): 0"


def test_ten_lines_differ_without_color(host, store):
    add_games(store, host.table, play("A, B, C, D, E, F, G, H, I, J", out(1, 500)))
    marks = host.open(f"{host.table}/sheet").html.select(".race .mark")
    looks = {(mark["d"].rpartition("m")[2], "hollow" in mark["class"]) for mark in marks}
    assert len(looks) == 10


@pytest.mark.parametrize("path", ["", "/sheet", "/games", "/records"])
def test_a_name_stays_text(host, store, path):
    add_games(store, host.table, play('<u id="x">, Ben', out(1, 500), e.Renamed(2, '"><u>')))
    page = host.open(host.table + path)
    assert '<u id="x">' in page.text
    assert not page.html.select("u")


@pytest.mark.parametrize("path", ["games", "records", "export", "export.json", "export.csv"])
def test_a_stranger_sees_none_of_it(app, host, path):
    assert host.open(f"{host.table}/{path}").status == 200
    assert Phone(app).open(f"{host.table}/{path}").status == 404


def test_records_are_for_tonight_this_year_or_all_time_and_hide_what_is_empty(host, store):
    hours_ago = [int(time.time()) - 3600 * hours for hours in (24 * 800, 3, 1)]
    add_games(store, host.table, *(play("Ana, Ben", out(1, 500), at=at) for at in hours_ago))
    page = host.open(f"{host.table}/records")
    assert page.all("#wins .figure") == ["3", "0"]
    assert page.follow("Tonight").all("#wins .figure") == ["2", "0"]
    assert page.follow("This year").all("#wins .figure")[:1] != ["3"]
    assert "Disputes" not in page.text
    assert host.open(host.table).all(".crown") == ["★★"]
    assert host.open(f"{host.table}/records?when=never").status == 422
