"""Fails if Ask gets worse on the benchmark's questions. Raise a floor when it gets better."""

import pytest

from tests.benchmarks.ask import QUESTIONS, ask_all, counts

# Right topic first and in the top three, at least; sure and wrong, at most. Each is a little
# below what is measured, as any refit moves a question or two either way.
FLOORS = {
    "held-back": (0.70, 0.83, 0.02),
    "tuned-on-reworded": (0.85, 0.95, 0.02),
    "tuned-on-invented": (0.94, 0.985, 0.01),
}


@pytest.mark.parametrize(
    "name",
    ["held-back", "tuned-on-reworded", pytest.param("tuned-on-invented", marks=pytest.mark.slow)],
)
def test_accuracy_has_not_fallen(name):
    shares = {
        what: n / of for what, (n, of) in counts(ask_all(QUESTIONS / f"{name}.jsonl")).items()
    }
    first, top_three, sure_and_wrong = FLOORS[name]
    assert shares["first"] >= first
    assert shares["top three"] >= top_three
    assert shares["sure and wrong"] <= sure_and_wrong
    if name == "tuned-on-invented":
        assert shares["answered"] >= 0.7
        assert shares["out of scope unanswered"] >= 0.85
