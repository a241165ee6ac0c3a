from itertools import pairwise

import pytest

from referee.game import events as e
from referee.game.race import LEFT, RIGHT, ROW_HEIGHT, TOP, race
from tests.evenings import out, play

TEN = "A, B, C, D, E, F, G, H, I, J"


def lines(log):
    return {line.name: line for line in race(log.game).lines}


def test_there_is_no_chart_before_a_round_or_for_a_single_one():
    assert race(play("Ana, Ben").game) is None
    assert race(play("Ana, Ben", out(1), scoring="single").game) is None


def test_a_line_climbs_from_nothing_towards_the_target():
    chart = race(play("Ana, Ben", out(1, 250), out(1, 250)).game)
    middle = ((LEFT + RIGHT) / 2, (TOP + chart.bottom) / 2)
    assert chart.lines[0].points == ((LEFT, chart.bottom), middle, (RIGHT, chart.target_y))
    assert [total for total, _ in chart.totals] == [0, 100, 200, 300, 400, 500]
    assert [number for number, _ in chart.rounds] == [1, 2]


def test_lines_end_on_the_scoreboards_totals_and_stay_in_the_plot():
    log = play("Ana, Ben, Cy", out(1, 700), e.Adjusted(2, -40, "peeked"), totals=(100, 0, 30))
    chart = race(log.game)
    assert [(line.name, line.total) for line in chart.lines] == [
        ("Ana", 800),
        ("Cy", 30),
        ("Ben", -40),
    ]
    assert all(TOP <= y <= chart.bottom for line in chart.lines for _, y in line.points)


@pytest.mark.parametrize("rounds", [[out(1, 5)], [out(n, 499) for n in range(1, 11)]])
def test_ten_labels_never_overlap_even_when_totals_are_level(rounds):
    chart = race(play(TEN, *rounds).game)
    heights = [line.label_y for line in chart.lines]
    assert all(lower - upper > 17 for upper, lower in pairwise(heights))
    assert heights[0] >= TOP
    assert heights[-1] <= chart.bottom


def test_a_line_runs_only_while_its_player_is_in_the_game():
    log = play(
        "Ana, Ben, Cy",
        out(3, 10),
        e.PresenceChanged(3, e.Presence.LEFT),
        e.Joined("Dee", 50),
        out(1, 10),
    )
    spans = {name: (line.points[0][0], line.points[-1][0]) for name, line in lines(log).items()}
    middle = (LEFT + RIGHT) / 2
    assert (spans["Ana"], spans["Cy"], spans["Dee"]) == (
        (LEFT, RIGHT),
        (LEFT, middle),
        (middle, RIGHT),
    )


def test_partners_share_a_line():
    assert list(lines(play("A, B, C, D", out(4, 10), teams="yes"))) == ["B + D", "A + C"]


def test_a_line_keeps_its_style_when_seats_change():
    drawn = lines(play("Ana, Ben", out(2, 10), e.Reseated((2, 1))))
    assert (drawn["Ana"].style, drawn["Ben"].style) == (0, 1)


def test_a_very_long_game_is_drawn_with_few_points():
    line = lines(play("Ana, Ben", *[out(1, 1)] * 400))["Ana"]
    assert len(line.points) <= 101
    assert (line.points[0][0], line.points[-1][0]) == (LEFT, RIGHT)


@pytest.mark.parametrize("teams", ["no", "yes"])
def test_long_names_stand_whole_in_rows_that_never_overlap(teams):
    names = [f"Александра-Виктория Константинопольска{letter}" for letter in "абвг"]
    chart = race(play(", ".join(names), out(1, 120), teams=teams).game)
    for line in chart.lines:
        assert " ".join(row for row, _ in line.label).strip() == line.name.replace(" +", "")
    rows = [line.label_y + n * ROW_HEIGHT for line in chart.lines for n in range(len(line.label))]
    assert all(lower - upper > ROW_HEIGHT - 1 for upper, lower in pairwise(rows))
    assert TOP <= rows[0] < rows[-1] <= chart.bottom
