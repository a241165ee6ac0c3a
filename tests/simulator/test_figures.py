"""The shipped figures, and the statistics behind them."""

from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from referee.rules.scoring import Result
from referee.simulator import figures, study
from referee.simulator.__main__ import regenerate
from referee.simulator.figures import nearest_count, shipped
from referee.simulator.games import Played
from referee.simulator.tally import Tally
from referee.web.agreement import figures_text


def tally(turns, hits=None):
    pairs = zip(turns, hits or turns, strict=True)
    return Tally(Played(1, Result(1), count, hit, hit, {}, False) for count, hit in pairs)


def test_the_file_has_every_value_of_every_rule_for_each_player_count():
    assert [(each.key, each.value, each.players) for each in shipped()] == study.cases()


def test_every_interval_is_within_three_points():
    assert all(0 < each.margin <= 3 for each in shipped() if each.key != figures.BOX)


@pytest.mark.slow
def test_a_shipped_figure_is_what_the_simulator_gives_today():
    # If this fails, the rules or the players have changed: run `make figures`.
    assert study.measure("stacking", "any", 2) in shipped()


def test_one_command_rewrites_the_data_file(tmp_path, monkeypatch):
    measured = dict(zip(study.cases(), shipped(), strict=True))
    monkeypatch.setattr(study, "measure", lambda *case: measured[case])
    (data := tmp_path / "figures.csv").touch()
    assert CliRunner().invoke(regenerate, ["--data", data]).exit_code == 0
    assert data.read_text() == (Path(figures.__file__).parent / figures.FILE).read_text()


def test_every_figure_has_a_name_of_its_own(app):
    with app.test_request_context():
        names = {(each.key, each.value): figures_text.name(each) for each in shipped()[4:]}
    assert len(set(names.values())) == len(names)
    assert names["drawn_card", "wait"] == "A drawn card waits a turn"


def test_the_mean_and_its_margin_are_the_textbook_ones():
    run = tally([10, 20, 30, 40])
    assert (run.mean_turns, run.turns_margin) == (25, pytest.approx(12.652, abs=0.001))


def test_a_change_carries_the_uncertainty_of_both_runs():
    change, margin = tally([20, 40, 60, 80]).against(tally([10, 20, 30, 40]))
    assert (change, margin) == (100, pytest.approx(143.14, abs=0.01))


def test_the_typical_hit_is_the_median_and_not_the_mean():
    run = tally([9] * 20, hits=[2] * 9 + [4] * 9 + [12, 40])
    assert (run.worst_hit(50), run.worst_hit(95), run.biggest_penalty) == (4, 12, 40)


@pytest.mark.parametrize(("change", "shown"), [(3.0, 0), (-2.9, 0), (3.1, 3), (-11.6, -12)])
def test_a_change_within_the_margin_is_not_a_clear_one(change, shown):
    assert replace(shipped()[-1], change=change).clear_change == shown


def test_each_table_size_has_a_nearest_count():
    assert [nearest_count(players) for players in range(2, 11)] == [2, 4, 4, 6, 6, 6, 10, 10, 10]
