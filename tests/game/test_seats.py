import pytest

from referee.game import events as e
from referee.game.events import Presence
from referee.game.names import split_names
from referee.game.standings import fair_start, rematch_seating
from referee.rules.refusal import Refusal
from tests.game.scorer import Scorer


def test_the_deal_moves_left_and_passes_over_whoever_is_away():
    table = Scorer("Ana Ben Cy Dee")
    table.do(e.PresenceChanged(3, Presence.SITTING_OUT))
    dealers = []
    for _ in range(4):
        dealers.append(table.game.dealer)
        table.round(1, 0)
    assert dealers == [1, 2, 4, 1]


def test_reseating_moves_no_points():
    table = Scorer()
    table.round(1, 40)
    table.do(e.Reseated((3, 1, 2)))
    table.do(e.DealerPicked(3))
    assert (table.totals, table.game.left_of(table.game.dealer)) == ([0, 40, 0], 1)


def test_a_late_joiner_is_offered_the_average_and_sits_where_asked():
    table = Scorer()
    table.round(1, 100)
    table.do(e.Joined("Dee", fair_start(table.game), after=1))
    assert list(table.game.names.values()) == ["Ana", "Dee", "Ben", "Cy"]
    assert table.totals == [100, 33, 0, 0]


def test_only_active_seats_count_toward_the_deal():
    table = Scorer("A B C D E F G H I J L M")
    with pytest.raises(Refusal, match="small-draw-pile"):
        table.do(e.Joined("K"))
    table.do(e.PresenceChanged(1, Presence.LEFT))
    table.do(e.Joined("K"))
    with pytest.raises(Refusal, match="small-draw-pile"):
        table.do(e.PresenceChanged(1, Presence.SEATED))


def test_a_leavers_score_stands_even_while_their_team_plays_on():
    table = Scorer("Ana Ben Cy Dee", teams="yes")
    table.round(1, 40)
    table.do(e.PresenceChanged(1, Presence.LEFT))
    table.round(3, 10)
    assert table.totals == [40, 0, 50, 0]
    table.do(e.PresenceChanged(1, Presence.SEATED))
    assert table.totals == [50, 0, 50, 0]


def test_two_opponents_must_stay():
    with pytest.raises(Refusal, match="too-few-staying"):
        Scorer("Ana Ben").do(e.PresenceChanged(1, Presence.LEFT))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("аНЯ", "name-taken"),
        ("ＢＥＮ", "name-taken"),
        ("x" * 41, "name-too-long"),
        ("\u200b", "name-missing"),
        ("", "name-missing"),
        ("Cy, Dee", "name-has-comma"),
    ],
)
def test_a_bad_name_is_refused(name, code):
    with pytest.raises(Refusal, match=code):
        Scorer("Аня Ben").do(e.Joined(name))


def test_names_are_split_on_commas_and_lines_and_keep_their_emoji():
    assert split_names(" Mary  Ann,\r\n👨‍👩‍👧,,李\x00\n") == ("Mary Ann", "👨‍👩‍👧", "李")


def test_partners_stay_partners_in_a_rematch_after_a_reseat():
    table = Scorer("Ana Ben Cy Dee", teams="yes")
    table.do(e.Reseated((2, 1, 3, 4)))
    assert rematch_seating(table.game) == ("Ben", "Ana", "Dee", "Cy")
