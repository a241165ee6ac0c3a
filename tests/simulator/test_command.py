"""`referee simulate`."""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from referee.cli import commands
from referee.simulator import round as round_module


def simulate(arguments):
    return CliRunner().invoke(commands, ["simulate", *arguments.split()])


def found(arguments):
    result = simulate(f"{arguments} --json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_json_has_the_length_of_a_round_and_the_biggest_penalty():
    box = found("--players 4 --rounds 200 --seed 3")
    stacked = found("--players 4 --rounds 200 --seed 3 --rule stacking=any --rule hand_size=12")
    assert box["biggest_penalty"] == 6 < stacked["biggest_penalty"]
    assert 7 < box["mean_turns"] < stacked["mean_turns"]
    assert stacked["rules"] == {"stacking": "any", "hand_size": "12"}


def test_a_crowd_plays_for_places_with_no_target_or_for_a_number_of_rounds():
    crowd = "--players 24 --rounds 4 --rule packs=3 --rule scoring=places"
    assert found(crowd).items() >= {"games": 0, "stuck": 0}.items()
    assert found(f"{crowd} --rule round_limit=2")["games"] == 2


def test_the_plain_report_gives_the_same_figures():
    turns = found("--rounds 50")["mean_turns"]
    assert f"Turns in a round {turns} ±" in " ".join(simulate("--rounds 50").stdout.split())


def test_one_round_has_no_interval():
    assert found("--rounds 1")["turns_margin"] is None
    assert "±" not in simulate("--rounds 1").stdout


def test_stuck_rounds_are_reported(monkeypatch):
    monkeypatch.setattr(round_module, "MAX_TURNS", 3)
    assert found("--rounds 2").items() >= {"stuck": 2, "mean_turns": None}.items()
    assert "no round ended" in simulate("--rounds 2").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--players 25", "2 to 10 players"),
        ("--rounds 0", "--rounds"),
        ("--rule stacking", "key=value"),
        ("--rule stack=same", "'stack' is not one of stacking"),
        ("--rule stacking=yes", "stacking must be one of off, same, up, any"),
        ("--rule hand_size=two", "hand_size must be a whole number from 3 to 15"),
        ("--rule stacking=up --rule stacking=any", "two values"),
        ("--players 10 --rule hand_size=15", "cannot be dealt from 108 cards"),
        ("--players 5 --rule teams=yes", "two teams"),
        ("--players 13", "Add --rule packs=2."),
        ("--rule teams=yes --rule scoring=places", "cannot be played with teams"),
    ],
)
def test_bad_input_gets_a_clear_message(arguments, message):
    result = simulate(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_json():
    screen, terminal = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "referee", "simulate", "--rounds", "10", "--json"]
    printed = subprocess.check_output(command, stderr=terminal)
    os.close(terminal)
    shown = os.read(screen, 65536)
    os.close(screen)
    assert b"Simulating" in shown
    assert json.loads(printed) == found("--rounds 10")
