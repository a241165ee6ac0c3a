"""Fails if Ask gets worse on the benchmark's questions. Raise a floor when it gets better."""

import pytest

from tests.benchmarks.ask import QUESTIONS, ask_all, counts

# Right topic first, and in the top three. Each is a little below what is measured, as any refit
# moves a question or two either way.
FLOORS = {
    "held-back": (0.70, 0.83),
    "tuned-on-reworded": (0.85, 0.95),
    "tuned-on-invented": (0.94, 0.985),
}


@pytest.mark.parametrize(
    "name",
    ["held-back", "tuned-on-reworded", pytest.param("tuned-on-invented", marks=pytest.mark.slow)],
)
def test_accuracy_has_not_fallen(name):
    shares = {
        what: n / of for what, (n, of) in counts(ask_all(QUESTIONS / f"{name}.jsonl")).items()
    }
    first, top_three = FLOORS[name]
    assert shares["first"] >= first
    assert shares["top three"] >= top_three
    assert shares["answered"] >= 0.97
    if name == "tuned-on-invented":
        assert shares["out of scope declined"] >= 0.85
