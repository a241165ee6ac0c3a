"""Which of a file's games a table has already."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.game.names import name_key
from referee.game.past import PastGame
from referee.game.people import Nights, Person


class Found(NamedTuple):
    # Its first row.
    row: int
    game: PastGame
    # The game that its other rows make, without those with these marks.
    without: Callable[[Container[str]], PastGame] | None = None


class Outcome(NamedTuple):
    """What tells one game from another, wherever it came from."""

    day: str
    # Name keys, in order.
    people: tuple[str, ...]
    has_totals: bool
    # For each of them a total, or else a place.
    figures: tuple[int, ...]

    @classmethod
    def of(cls, day: str, has_totals: bool, figures: Iterable[tuple[str, int]]) -> "Outcome":
        pairs = sorted((name_key(name), figure) for name, figure in figures)
        return cls(day, tuple(key for key, _ in pairs), has_totals, tuple(n for _, n in pairs))


def outcomes(nights: Nights, everyone: Iterable[Person]) -> dict[int, Outcome]:
    """Of a table's games, with people under the names that they have now."""
    figures: dict[int, list[tuple[str, int]]] = {}
    for person in everyone:
        for number, showing in person.showings.items():
            if showing.took_part and not nights[number].empty:
                figure = showing.total if nights[number].has_totals else showing.place or 0
                figures.setdefault(number, []).append((person.name, figure))
    return {n: Outcome.of(nights[n].day, nights[n].has_totals, own) for n, own in figures.items()}


@dataclass(frozen=True)
class Known:
    # By game: the marks of the rows that it was read from.
    marks: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # The players of each of those that can take more rounds.
    players: Mapping[int, Sequence[str]] = field(default_factory=dict)
    # The marks of the table's own CSV export.
    own: frozenset[str] = frozenset()
    outcomes: Mapping[int, Outcome] = field(default_factory=dict)


@dataclass
class News:
    new: list[Found] = field(default_factory=list)
    # By the number of the game that they take the place of.
    grown: dict[int, Found] = field(default_factory=dict)
    old: int = 0
    # The rows of new games whose date and people are those of a game that ended otherwise.
    doubtful: list[int] = field(default_factory=list)


def news(games: Iterable[Found], known: Known) -> News:
    """Rows are known by their marks, and failing that, games by their outcomes."""
    numbers = {mark: number for number, marks in known.marks.items() for mark in marks}
    sorted_out, unknown, accounted_for = News(), [], set()
    for found in games:
        marks = found.game.caption.marks
        seen = [numbers[mark] for mark in marks if mark in numbers]
        if len(seen) == len(marks):
            sorted_out.old += 1
            accounted_for.update(seen)
        elif seen and _carries_on(found.game, seen, known):
            sorted_out.grown[seen[0]] = found
            accounted_for.add(seen[0])
        else:
            unknown.append((found, bool(seen)))
    # Each of the table's games stands for one of the file's, as an evening can repeat a result.
    spare = Counter(each for number, each in known.outcomes.items() if number not in accounted_for)
    for found, is_partly_seen in unknown:
        outcome = _outcome(found.game)
        # A winner's name with no date says too little to know a game by.
        if spare[outcome] and (outcome.day or outcome.has_totals):
            spare[outcome] -= 1
            sorted_out.old += 1
        elif not is_partly_seen and known.own.isdisjoint(found.game.caption.marks):
            sorted_out.new.append(found)
        elif is_partly_seen and found.without:
            sorted_out.new.append(found._replace(game=found.without(numbers)))
        else:
            sorted_out.old += 1
    meetings = {(each.day, each.people) for each in +spare if each.day}
    sorted_out.doubtful = [f.row for f in sorted_out.new if _outcome(f.game)[:2] in meetings]
    sorted_out.new.sort(key=lambda found: found.game.caption.day or "")
    return sorted_out


def _outcome(game: PastGame) -> Outcome:
    result = game.result
    figures = result.totals or result.places or (0,) * len(result.names)
    named = zip(result.names, figures, strict=True)
    return Outcome.of(game.caption.day or "", bool(result.totals), named)


def _carries_on(game: PastGame, seen: list[int], known: Known) -> bool:
    number = seen[0]
    return (
        game.caption.marks[: len(seen)] == tuple(known.marks[number])
        and number in known.players
        and len(known.players[number]) <= len(game.result.names)
    )
