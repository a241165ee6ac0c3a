from datetime import date, timedelta

import pytest

from tests.driver import Phone
from tests.evenings import upload
from tests.spreadsheets import standings

TODAY = date.today().isoformat()


def add(phone, day="2025-03-01", players="Ana, Ben, Cy", **result):
    page = phone.open(f"{phone.table}/games").follow("Add a past game")
    return page.press("Add the game", date=day, players=players, **result)


def beaten(phone, **query):
    players = phone.json(f"{phone.table}/records", **query)["players"]
    return [(each["name"], each["beaten"]) for each in players]


@pytest.mark.parametrize(
    ("result", "shown", "shares"),
    [
        ({"totals": "120, 1 530, 0"}, "Ben wins Ben 1530 · Ana 120 · Cy 0", [1, 0.5, 0]),
        ({"totals": "9,3,9", "wins": "low"}, "Ben wins Ben 3 · Ana 9 · Cy 9", [1, 0.25, 0.25]),
        ({"totals": "9,9,3"}, "Ana and Ben share the win Ana 9 · Ben 9 · Cy 3", [0.75, 0.75, 0]),
        ({"order": "3,1,2"}, "Cy wins Cy · Ana · Ben", [1, 0.5, 0]),
        ({"order": "cy and ben"}, "Cy wins Cy · Ben · Ana", [1, 0.5, 0]),
        ({"winner": "2", "note": "<b>Rain"}, "Ben wins Ben · Ana · Cy <b>Rain", [1, 0.25, 0.25]),
    ],
)
def test_a_past_game_counts_and_invents_no_rounds(host, result, shown, shares):
    assert add(host, **result).all(".past-games li")[1] == f"Mar 1, 2025 {shown}"
    assert [share for _, share in beaten(host)] == shares
    assert not host.open(f"{host.table}/records").all("#hauls, #rounds")
    assert host.scores() | {"players": []} == {"players": [], "rounds": 0, "winners": []}


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "totals"),
        ({"totals": "1,2"}, "totals"),
        ({"totals": "1,2,x"}, "totals"),
        ({"totals": "1,2,3", "winner": "1"}, "winner"),
        ({"order": "1,1,2"}, "order"),
        ({"order": "2"}, "order"),
        ({"winner": "4"}, "winner"),
        ({"winner": "1", "players": "Ana"}, "players"),
        ({"winner": "1", "players": "Ana, ana"}, "players"),
        ({"winner": "1", "day": ""}, "date"),
        ({"winner": "1", "day": "2025-02-30"}, "date"),
        ({"winner": "1", "day": "2999-01-01"}, "date"),
        ({"winner": "1", "note": "a" * 201}, "note"),
    ],
)
def test_a_fault_is_named_beside_its_field(host, fields, field):
    page = add(host, **fields)
    assert (page.status, len(page.all(f"#{field}-error")), standings(host)) == (422, 1, {})


def test_a_double_tap_adds_one_game_and_undo_takes_it_back(host):
    form = host.open(f"{host.table}/games/add")
    for _ in range(2):
        page = form.press("Add the game", date=TODAY, winner="Dee")
    assert standings(host)["Dee"] == (1, 1)
    page.press("Undo")
    assert standings(host) == {}


def test_runs_and_the_list_go_by_dates_which_can_be_changed(host):
    for day, winner in (("2025-03-01", 1), ("2025-03-15", 1), ("2025-03-08", 2)):
        page = add(host, day, "Ana, Ben", winner=winner)
    assert page.all(".past-games b")[1:] == ["Ana wins", "Ben wins", "Ana wins"]
    assert not host.open(f"{host.table}/records").all("#rounds")
    sheet = page.follow("Mar 8, 2025").follow("Date and note").press("Save", date="2025-02-01")
    assert "Feb 1, 2025" in sheet.text
    assert host.open(f"{host.table}/records").all("#rounds tbody tr") == ["Ana 2 2", "Ben 1 0"]


def test_head_to_head_invents_no_tie_between_losers(host):
    add(host, winner=1)
    assert host.open(f"{host.table}/records?of=Ben").all(".rivals li") == ["Ben 0 : 1 Ana"]


def test_tonight_and_its_stars_go_by_dates(host):
    add(host, (date.today() - timedelta(days=1)).isoformat(), winner=2)
    add(host, TODAY, winner=1)
    host.score(1, "500")
    host.open(host.table).press("Play again")
    host.score(1, "500")
    assert standings(host, when="tonight")["Ana"] == (3, 3)
    assert host.open(host.table).all(".crown") == ["★★★"]
    host.post(f"{host.table}/games/about?game=1", date="2020-01-01", note="On the train")
    assert standings(host, when="tonight")["Ana"] == (2, 2)
    assert host.open(host.table).all(".crown") == ["★★"]
    assert "On the train" in host.open(f"{host.table}/sheet?game=1").text


def test_a_past_game_leaves_remembered_handicaps_alone(phone):
    phone.deal("Ana, Mia", {"hand_size-2": 5})
    add(phone, TODAY, "Mia, Ana", winner=1)
    assert "Mia: 5 cards" in phone.open(f"{phone.table}/new").text


@pytest.fixture
def club(host):
    """Ana comes most and wins most, Ben does better at bigger tables, and Eve came once."""
    for day in range(1, 7):
        add(host, f"2025-03-0{day}", "Ana, Cy", winner=1 + (day > 4))
    for day in range(1, 4):
        add(
            host,
            f"2025-04-0{day}",
            "Ben, Cy, Dee, Ana, Fay",
            order="3,1,2,4" if day > 1 else "1,2,3,4",
        )
    add(host, "2025-05-01", "Eve, Fay", winner=1)
    return host


def test_standings_go_by_opponents_beaten_and_list_rare_guests_apart(club):
    page = club.open(f"{club.table}/records")
    assert page.all("#wins tbody tr") == [
        "1 Dee 3 2 83%",
        "2 Ben 3 1 83%",
        "3 Ana 9 4 53%",
        "4 Cy 9 2 42%",
        "5 Fay 4 0 0%",
        "Fewer than 3 games",
        "Eve 1 1 100%",
    ]
    assert page.follow("Big screen").all("#wins tbody tr") == page.all("#wins tbody tr")
    assert page.html.select_one("[data-share]")["data-share"].splitlines()[:3] == [
        "UNO: All time · 10 games",
        "Share of opponents beaten",
        "1. Dee: 83%, won 2 of 3",
    ]


def test_any_range_of_dates_with_both_ends_included(club):
    assert beaten(club, **{"from": "2025-03-04", "to": "2025-03-05"}) == [("Ana", 0.5), ("Cy", 0.5)]
    page = club.open(f"{club.table}/records").press("Show these dates", {"from": "2025-05-01"})
    assert page.all("#wins th b") == ["Eve", "Fay"]
    for query in ("from=soon", "from=2025-02-01&to=2025-01-01"):
        assert club.open(f"{club.table}/records?{query}").status == 422


def test_records_open_on_the_season_and_an_export_keeps_it_all(app, club):
    form = club.open(f"{club.table}/records").follow("Set when the season starts")
    page = form.press("Save", start="2025-04-02")
    assert "Since Apr 2, 2025 · 3 games" in page.text
    assert "10 games" in page.follow("All time").text
    club.post(f"{club.table}/games/about", date="2024-01-01", note="Moved")
    exported = club.client.get(f"{club.table}/export.json").data
    upload(other := Phone(app), exported)
    assert other.client.get(f"{other.table}/export.json").data == exported
    assert beaten(other) == beaten(club)
