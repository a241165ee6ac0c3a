"""Files written by release 1.0 must open for ever. Add new fixtures; never remake these."""

import shutil

import pytest

from referee.settings import Settings
from referee.store.games import GameId
from referee.web.app import create_app
from tests.driver import Phone
from tests.evenings import FIXTURES, SAMPLE, upload

# For each game: totals in seating order, rounds, winners.
SCORES = [
    ({"Аня": 95, "Борис": 512, "Дёма": 0, "Ева": 93, "Сай": -10}, 4, ["Борис"]),
    ({"Аня": 44, "Борис": 35, "Сай": 105}, 3, ["Борис"]),
    ({"Аня": 321, "Борис": 0, "Сай": 45, "Ева": 321}, 2, ["Аня", "Ева"]),
    ({"Аня": 1, "Борис": 0}, 1, []),
    ({"Аня": 64, "Борис": 27, "Сай": 64, "Ева": 27}, 2, []),
]
# Game, round, finding, cards, accused, challenger.
RULINGS = [
    (1, 2, "bluff", 4, "Сай", "Дёма"),
    (1, 4, "missed-uno", 2, "Аня", None),
    (2, 2, "honest", 2, "Аня", "Борис"),
]


@pytest.fixture(params=["database", "export"])
def opened(request, tmp_path):
    """The store, and a phone at the old table."""
    if request.param == "database":
        shutil.copy(FIXTURES / "referee-1.0.db", tmp_path / "referee.db")
    app = create_app(Settings(data=tmp_path))
    phone, store = Phone(app), app.extensions["store"]
    if request.param == "database":
        phone.open("/j/fixture-host")
        phone.table = f"/t/{store.tables.recent()[0]}"
    else:
        upload(phone, SAMPLE)
    yield store, phone
    store.database.close()


def test_every_score_is_as_it_was(opened):
    _, phone = opened
    for number, (totals, rounds, winners) in enumerate(SCORES, 1):
        assert phone.json(f"{phone.table}/scores.json", game=number) == {
            "players": [{"name": name, "total": total} for name, total in totals.items()],
            "rounds": rounds,
            "winners": winners,
        }


def test_every_ruling_is_as_it_was(opened):
    store, phone = opened
    found = []
    for number in range(1, len(SCORES) + 1):
        game = store.games.load(GameId(phone.table.removeprefix("/t/"), number)).game
        for ruling in game.rulings:
            v = ruling.verdict
            names = game.names.get(v.accused), game.names.get(v.challenger)
            found.append((number, ruling.round_number, v.finding, v.cards, *names))
    assert found == RULINGS
    verdict = phone.open(f"{phone.table}/referee/recorded/3?game=2")
    assert "Борис draws until the color, then 2 more" in verdict.text


def test_records_are_as_they_were_and_play_goes_on(opened):
    _, phone = opened
    wins = phone.open(f"{phone.table}/records").all("#wins b")
    by_name = dict(zip(wins[::2], wins[1::2], strict=True))
    assert by_name == {"Борис": "2", "Ева": "½", "Аня": "½", "Сай": "0", "Дёма": "0"}
    phone.score(2, "skip")
    assert phone.totals() == [64, 47, 64, 47]
