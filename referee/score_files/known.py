"""Which of a file's games a table has already."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.game.past import PastGame


class Found(NamedTuple):
    # Its first row.
    row: int
    game: PastGame
    # The game that its other rows make, without those with these marks.
    without: Callable[[Container[str]], PastGame] | None = None


@dataclass(frozen=True)
class Known:
    # By game: the marks of the rows that it was read from.
    marks: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # The players of each of those that can take more rounds.
    players: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # The marks of the table's own CSV export.
    own: frozenset[str] = frozenset()


@dataclass
class News:
    new: list[Found] = field(default_factory=list)
    # By the number of the game that they take the place of.
    grown: dict[int, Found] = field(default_factory=dict)
    old: int = 0


def news(games: Iterable[Found], known: Known) -> News:
    numbers = {mark: number for number, marks in known.marks.items() for mark in marks}
    sorted_out = News()
    for found in games:
        marks = found.game.caption.marks
        seen = [numbers[mark] for mark in marks if mark in numbers]
        if len(seen) == len(marks) or not (seen or known.own.isdisjoint(marks)):
            sorted_out.old += 1
        elif not seen:
            sorted_out.new.append(found)
        elif _carries_on(found.game, seen, known):
            sorted_out.grown[seen[0]] = found
        elif found.without:
            sorted_out.new.append(found._replace(game=found.without(numbers)))
        else:
            sorted_out.old += 1
    sorted_out.new.sort(key=lambda found: found.game.caption.day or "")
    return sorted_out


def _carries_on(game: PastGame, seen: list[int], known: Known) -> bool:
    number = seen[0]
    return (
        game.caption.marks[: len(seen)] == tuple(known.marks[number])
        and number in known.players
        and len(known.players[number]) <= len(game.result.names)
    )
