import subprocess
import sys

import pytest

from referee.score_files.cells import MAX_ROWS
from referee.store.database import CannotWrite
from tests import spreadsheets as files
from tests.driver import Phone
from tests.evenings import SAMPLE, upload
from tests.spreadsheets import bring, confirm, preview, redraw, standings

GROWN = files.POINTS + "2024-05-19,0,0,200,\n2024-05-26,0,9,0,\n"


def download(phone, name):
    return phone.client.get(f"{phone.table}/{name}").data


def undo(phone):
    return phone.open(f"{phone.table}/games").press("Undo")


def test_a_preview_shows_what_was_understood_and_stores_nothing(phone, store):
    page = preview(phone, files.POINTS.encode())
    assert page.all("#players tbody tr") == ["Ana 2 1 138", "Ben 2 1 122", "Cy 2 0 61"]
    assert page.all("#games li")[0] == (
        "May 18, 2024 · row 2 · 3 rounds Ana wins Ana 130 · Cy 61 · Ben 45 ended on a wild"
    )
    assert store.database.rows("select id from tables") == []


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("is_new", [True, False])
@pytest.mark.parametrize(
    ("content", "right"),
    [
        (files.POINTS, {"Ana": (2, 1), "Ben": (2, 1), "Cy": (2, 0)}),
        (files.RUNNING.encode("cp1251"), {"Оля": (1, 0), "Пётр": (1, 0), "Ян": (1, 1)}),
        (files.RUNNING_WINS, {"k": (2, 1), "m": (2, 1)}),
        (files.TOTALS, {"Ana": (2, 1), "Ben": (2, 0), "Cy": (1, 1)}),
        (files.WINNERS, {"Ana": (1, 0), "Ben": (2, 1), "Cy": (2, 1)}),
    ],
    ids=range(5),
)
def test_each_layout_comes_in_and_every_page_opens(app, content, right, is_new, language):
    phone = Phone(app, language)
    bring(phone, content, "" if is_new else phone.deal().path)
    assert standings(phone) == right
    pages = ("", "/sheet", "/history", "/games/about", "/screen", "/seats", "/referee", "/table")
    for page in (*pages, "/games", "/records", "/records/screen", "/agreement", "/score", "/new"):
        assert phone.open(f"{phone.table}{page}?game={1 if is_new else -1}").status == 200
    assert phone.open("/").status == 200


def test_a_table_made_from_a_spreadsheet_stands_at_its_last_game_and_plays_on(phone):
    bring(phone, files.POINTS)
    assert (phone.totals(), phone.scores()["winners"]) == ([8, 77, 0], ["Ben"])
    assert phone.post(f"{phone.table}/adjust", player=1, points=5, reason="Why").status == 422
    assert phone.post(f"{phone.table}/undo/2").status == 422
    phone.open(f"{phone.table}/new").press("Agree and deal", scoring="", target=100)
    phone.score(3, "100")
    assert standings(phone)["Cy"] == (3, 1)


def test_the_choices_change_the_preview_and_what_is_stored(host):
    page = redraw(preview(host, files.RUNNING_WINS, host.table), {"name:k": "ana"}, breaks="none")
    page = redraw(page, wins="low")
    assert page.all("#players tbody tr") == ["Ana 1 0 3", "m 1 1 2"]
    confirm(page)
    assert standings(host) == {"Ana": (1, 0), "m": (1, 1)}


def test_an_ambiguous_date_must_be_settled(phone, store):
    page = confirm(preview(phone, "Date,Ana,Ben\n03/04/2025,505,3"))
    assert (page.status, page.all("#day-or-month label")) == (422, ["3 April", "4 March"])
    assert store.tables.recent() == []
    phone.table = confirm(page, first="month").path
    assert standings(phone, to="2025-03-04") == {"Ana": (1, 1), "Ben": (1, 0)}


def test_an_unreadable_cell_is_named_and_can_be_mended_on_the_spot(phone):
    page = confirm(preview(phone, files.POINTS.replace("77", "7?")))
    assert (page.status, page.errors) == (
        422,
        ["Row 6, column C (Ben). “7?” is not a whole number."],
    )
    phone.table = confirm(redraw(page, {"cell:7?": "77"})).path
    assert phone.totals() == [8, 77, 0]


def test_a_workbook_opens_at_its_scores_and_offers_its_other_sheets(phone):
    content = files.workbook(
        Rules=[["No stacking"]], Old=[["Ana", "Ben"], [505, 3]], New=[["Cy", "Dee"], [1, 500]]
    )
    page = preview(phone, content)
    assert page.all("#games b") == ["Ana wins"]
    assert redraw(page, {"role:0": "note"}, sheet=2).all("#games b") == ["Dee wins"]


@pytest.mark.parametrize("is_new", [True, False])
def test_the_same_rows_add_nothing_and_a_grown_file_only_what_is_new(phone, is_new):
    bring(phone, files.POINTS, "" if is_new else phone.deal().path, **{"name:cy": "Cyrus"})
    before = download(phone, "export.json"), standings(phone)
    again = files.POINTS.replace(",", ";").upper()
    assert "left out: 2." in preview(phone, again, phone.table).text
    bring(phone, again, phone.table, breaks="none")
    assert download(phone, "export.json") == before[0]
    for _ in range(2):
        bring(phone, GROWN, phone.table)
        assert standings(phone) == {"Ana": (3, 1), "Ben": (3, 1), "Cyrus": (3, 1)}
    undo(phone)
    assert standings(phone) == before[1]
    bring(phone, GROWN, phone.table)
    assert standings(phone)["Cyrus"] == (3, 1)


def test_equal_rows_are_separate_games_and_can_be_added_again_on_request(host):
    rows = "Players;Winner\n" + "Ana, Ben;Ana\n" * 2
    bring(host, rows, host.table)
    bring(host, rows + "Ana, Ben;Ana\n", host.table)
    assert standings(host)["Ana"] == (3, 3)
    bring(host, rows, host.table, again="y")
    assert standings(host)["Ana"] == (5, 5)


def test_a_double_tap_imports_once(host, store):
    for at in (host.table, ""):
        page = preview(host, files.TOTALS, at)
        assert confirm(page, again="y").path == confirm(page, again="y").path
    assert (len(store.tables.recent()), standings(host)["Ana"]) == (2, (2, 1))


def test_our_own_csv_gives_the_same_results_and_adds_nothing_where_it_came_from(app, phone):
    upload(phone, SAMPLE)
    for result in ({"winner": 2}, {"order": "3,1,2"}, {"totals": "5,5,90", "wins": "low"}):
        phone.post(
            f"{phone.table}/games/add", result, date="2020-01-01", players="=Я, Ю, Э", note="-"
        )
    bring(phone, files.RUNNING, phone.table)
    exported, before = download(phone, "export.csv?separator=semicolon"), standings(phone)
    bring(other := Phone(app), exported)
    records = [each.json(f"{each.table}/records")["players"] for each in (phone, other)]
    assert sorted(map(str, records[0])) == sorted(map(str, records[1]))
    phone.post(f"{phone.table}/seats/1", name="Someone else", same_person="no")
    for each in (phone, other):
        bring(each, exported, each.table)
        assert standings(each) == before


@pytest.mark.parametrize("deck", ["themed", "other"])
def test_our_own_csv_keeps_the_name_of_a_box(app, phone, deck):
    phone.deal(deck=deck, box="Дача: old")
    phone.score(1, "500")
    bring(other := Phone(app), download(phone, "export.csv"))
    assert "Дача: old" in other.open(f"{other.table}/records").all("#hauls")[0]


def test_one_undo_takes_it_all_back_and_leaves_the_rest(host, store):
    host.score(1, "500")
    before = download(host, "export.json")
    bring(host, files.TOTALS, host.table)
    host.open(f"{host.table}/sheet?game=-1")
    undo(host)
    assert download(host, "export.json") == before
    assert host.open(f"{host.table}/sheet?game=-1").status == 404
    bring(host, files.WINNERS, host.table)
    assert "Cy wins" in host.open(f"{host.table}/sheet?game=-1").text


def test_undo_of_a_new_table_takes_the_table_unless_it_holds_more(phone, store):
    bring(phone, files.TOTALS)
    assert (undo(phone).path, store.tables.recent()) == ("/import", [])
    bring(phone, files.TOTALS)
    board = phone.open(phone.table)
    phone.post(f"{phone.table}/games/add", date="2020-01-01", players="Xi, Yu", winner=1)
    page = phone.open(f"{phone.table}/games")
    page.submit(page.html.select_one("#imports button"))
    assert standings(phone) == {"Xi": (1, 1), "Yu": (1, 0)}
    assert phone.send(phone.command(board, "rematch")).ways
    phone.score(1, "20")
    assert phone.totals() == [20, 0, 0]


def test_the_game_in_play_its_count_seats_and_waiting_rounds_are_not_disturbed(app, host):
    guest = Phone(app)
    guest.join(host, seat=2)
    offline = guest.open(guest.table)
    waiting = guest.command(offline, "hand", winner=1, taps_2="=7")
    host.send(host.command(host.open(host.table), "hand", winner=1, taps_3="=10", taps_4="=20"))
    before = guest.open(guest.table).state
    bring(host, files.POINTS, host.table)
    host.post(f"{host.table}/games/add", date="2020-01-01", players="Dee, Ben", winner=1)
    host.post(f"{host.table}/games/about", date="2019-01-01", note="Moved")
    after = guest.open(guest.table).state
    assert after | {"stamp": "", "token": ""} == before | {"stamp": "", "token": ""}
    assert not guest.send(waiting).waiting
    assert host.totals() == [37, 0, 0, 0]


def test_an_import_that_is_cut_short_is_never_seen(host, store, monkeypatch):
    def fail(*arguments, **changes):
        raise failure

    monkeypatch.setattr(store.imports, "_update", fail)
    failure = CannotWrite("full")
    assert confirm(preview(host, files.TOTALS, host.table)).status == 507
    failure = KeyboardInterrupt
    with pytest.raises(KeyboardInterrupt):
        bring(host, files.TOTALS, host.table)
    assert standings(host) == {}
    assert len(host.json(f"{host.table}/export.json")["games"]) == 1
    store.tables.sweep()
    assert store.database.rows("select number from games") == [(1,)]


def test_pasted_rows_go_far_past_the_size_of_other_forms_up_to_the_limit(phone):
    rows = "".join(f"{n * 7919 % 9973}\t0\t{hash((n,))}\n" for n in range(8000))
    page = preview(phone, "Ana\tBen\tNote\n" + rows)
    assert len(page.html.select_one("[name=cells]")["value"]) > 64 * 1024
    assert confirm(page).path.startswith("/t/")
    page = preview(phone, "Ana,Ben\n" + "1,0\n" * (MAX_ROWS + 1))
    assert (page.status, "100000 rows" in page.errors[0]) == (422, True)


@pytest.mark.parametrize(
    "fields",
    [{"cells": "AAAA"}, {"cells": "я"}, {"layout": "x"}, {"starts": "a"}, {"name:ana": "a, b"}],
)
def test_a_spoiled_form_stores_nothing(phone, store, fields):
    page = confirm(preview(phone, files.POINTS), fields)
    assert (page.status, bool(page.errors), store.tables.recent()) == (422, True, [])


def test_a_watcher_can_neither_import_nor_undo(app, host):
    bring(host, files.TOTALS, host.table)
    (watcher := Phone(app)).join(host, "watcher")
    for address in ("import", "imports/1/undo", "games/add", "games/about", "season"):
        assert watcher.post(f"{host.table}/{address}").status == 403
    stranger = Phone(app)
    stranger.post(f"{stranger.deal().path}/imports/1/undo")
    assert standings(host)["Ana"] == (2, 1)


def test_the_libraries_for_files_are_not_loaded_at_the_start():
    code = "import sys, referee.web.app; assert not {'openpyxl', 'chardet'} & set(sys.modules)"
    assert not subprocess.run([sys.executable, "-c", code], check=False).returncode


@pytest.mark.parametrize(
    ("language", "said"), [("en", "Check these rows: 3."), ("ru", "Проверьте строки: 3.")]
)
def test_a_game_is_known_under_another_heading_and_a_corrected_one_is_flagged(app, language, said):
    phone, rows = Phone(app, language), "2025-02-14,505,260\n2025-02-21,120,533\n"
    bring(phone, "Date,Ana,Benjamin\n" + rows, layout="totals", **{"name:benjamin": "Ben"})
    edited = "Date,Ana,Ben\n" + rows.replace("533", "534") + "2025-02-28,510,7\n"
    page = redraw(preview(phone, edited, phone.table), layout="totals")
    assert page.all("#games li > span:last-of-type") == ["Ben 534 · Ana 120", "Ana 510 · Ben 7"]
    assert (": 1." in page.all("#known")[0], said in page.all("#doubtful")[0]) == (True, True)


def test_a_game_added_by_hand_stands_for_one_game_of_a_file(host):
    add = f"{host.table}/games/add"
    host.post(add, date="2025-02-14", players="ben, ana", totals="260, 505", wins="high")
    assert "left out: 1." in preview(host, files.TOTALS, host.table).text
    host.post(add, date="2025-04-18", players="Xi, Yu", winner=1)
    page = preview(host, "Date;Players;Winner\n" + "2025-04-18;Xi, Yu;Xi\n" * 2, host.table)
    assert not page.all("#doubtful")
    confirm(page)
    assert standings(host)["Xi"] == (2, 2)


@pytest.mark.parametrize(
    ("language", "said"), [("en", "Nothing is imported yet"), ("ru", "Пока ничего")]
)
@pytest.mark.parametrize("change", [{"cell:5o5": "505"}, {"skip": "y", "name:ana": "Anna"}])
def test_games_that_the_preview_did_not_show_are_shown_first(app, store, language, said, change):
    phone = Phone(app, language)
    page = confirm(preview(phone, files.TOTALS + "28.02.2025;5o5;1;2\n"), change)
    assert (page.status, said in page.errors[0], store.tables.recent()) == (422, True, [])
    shown = len(page.all("#games li"))
    phone.table = confirm(page).path
    assert standings(phone)["Ben"][0] == shown == (2 if "skip" in change else 3)


def test_a_preview_that_is_confirmed_twice_as_it_stands_leads_on_both_times(host):
    page = preview(host, files.TOTALS, host.table)
    assert [confirm(page).path for _ in range(2)] == [f"{host.table}/games"] * 2


@pytest.mark.parametrize(("language", "said"), [("en", "sideways"), ("ru", "по строкам")])
@pytest.mark.parametrize(
    "header",
    [
        *("Player,R1,R2,R3,R4", "Our trip\n,Round 1,Round 2,Round 3,Total", "Имя,1,2,3,4"),
        *("Игрок,пн,вт,ср,чт", "Name,2025-01-13,2025-01-14,2025-01-15,2025-01-16"),
    ],
)
def test_a_sheet_with_players_down_the_side_is_called_sideways(app, header, language, said):
    page = preview(Phone(app, language), f"{header}\nAna,50,0,0,200\nBen,0,80,0,0")
    assert (page.status, said in page.errors[0], page.all("#players")) == (422, True, [])


@pytest.mark.parametrize(
    "rows",
    ["Player,Ana,Ben\nR1,50,0\nR2,0,80", "Winner,Ana,Ben\nAna,50,0\nBen,0,80", "R2,D2\n5,0\n0,8"],
)
def test_a_sheet_that_only_looks_sideways_is_read(phone, rows):
    assert len(preview(phone, rows).all("#players tbody tr")) == 2


def test_undo_of_a_new_table_does_not_make_its_own_screen_reload(app, phone):
    bring(phone, files.TOTALS)
    with app.extensions["changes"].listening(phone.table.rpartition("/")[2], "") as told:
        assert (undo(phone).path, told.is_set()) == ("/import", False)


@pytest.mark.parametrize(("language", "day"), [("en", "Feb 14, 2025"), ("ru", "14 февр. 2025")])
def test_a_past_games_shared_text_has_its_date(app, language, day):
    bring(phone := Phone(app, language), files.TOTALS)
    assert day in phone.open(f"{phone.table}/sheet?game=1").all(".result pre")[0]
