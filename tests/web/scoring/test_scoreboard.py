"""Each phone sees its own scoreboard."""

from tests.driver import Phone


def joined(app, host, role="player", language="en"):
    phone = Phone(app, language)
    phone.join(host, role)
    return phone


def test_each_phone_gets_its_own_token_and_no_other(app, host):
    first, second = joined(app, host), joined(app, host)
    host.score(1, "30")
    token = first.open(host.table).html.select_one("[name=csrf_token]")["value"]
    board = second.open(host.table)
    assert token not in board.response.text
    board.press("Undo")
    assert host.totals() == [0, 0, 0, 0]


def test_a_watcher_and_a_russian_phone_each_get_their_own_board(app, host):
    watcher, russian = joined(app, host, "watcher"), joined(app, host, language="ru")
    host.score(1, "30")
    assert "Undo" in joined(app, host).open(host.table).text
    assert "Undo" not in watcher.open(host.table).text
    assert russian.open(host.table).all("h1") == ["Раунд 2"]


def test_the_board_follows_what_changes_outside_the_log(app, host):
    assert "Invite" in host.open(host.table).text
    joined(app, host)
    assert "2 phones" in host.open(host.table).text
    host.score(1, hands={2: "7"}, together="y")
    assert "Still counting" in host.open(host.table).text
    host.post(f"{host.table}/count/cancel")
    assert "Still counting" not in host.open(host.table).text
