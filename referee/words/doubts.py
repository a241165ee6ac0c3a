"""Reading a text once for each way of settling its doubts.

A reader goes straight through its text, and asks a yes-or-no question wherever the words could
mean two things. It is then run again with the other answers. Answers with which the text makes no
sense are dropped, so a doubt that the rest of the text settles never reaches the player.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from referee.rules.refusal import Refusal

# Keeps the work linear in the text.
_MOST_RUNS = 24
# A run that is refused for its size may still be what was meant, so it settles nothing.
_LIMITS = ("many-readings", "hand-too-big")

Result = TypeVar("Result")


class Doubts:
    """The answers of one run."""

    def __init__(self, answers: dict[Hashable, bool] | None = None) -> None:
        self.answers = dict(answers or {})
        self._first = (0, "")
        # How much had to be taken in an unusual way. Only the least strained runs are likely.
        self.strain = 0

    @property
    def first_words(self) -> str:
        return self._first[1][:60]

    def ask(self, question: Hashable, text: str, start: int, end: int) -> bool:
        """About a stretch of the text. Yes is the likelier answer.

        A speaker is consistent, so a question has one answer in a run, wherever it comes up.
        """
        if not self._first[1] or start < self._first[0]:
            self._first = start, text[start:end]
        return self.answers.setdefault(question, True)


def ways(read: Callable[[Doubts], Result], too_many: str) -> Iterator[tuple[Result, Doubts]]:
    """Each run that makes sense, likeliest first. With none, the likeliest run's refusal."""
    waiting: deque[dict[Hashable, bool]] = deque([{}])
    refusals: list[Refusal] = []
    runs = 1
    while waiting:
        given = waiting.popleft()
        doubts = Doubts(given)
        try:
            yield read(doubts), doubts
        except Refusal as refusal:
            if refusal.code in _LIMITS:
                raise
            refusals.append(refusal)
        met = list(doubts.answers.items())
        runs += len(met) - len(given)
        if runs > _MOST_RUNS:
            raise Refusal(too_many, text=doubts.first_words)
        waiting += (dict([*met[:at], (met[at][0], False)]) for at in range(len(given), len(met)))
    if len(refusals) == runs:
        raise refusals[0]
