"""The standings of a season, by the share of opponents beaten."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from referee.game.records import Career

# However long the season, this many games are enough to be ranked.
_ALWAYS_ENOUGH = 10


@dataclass(frozen=True)
class Season:
    # Best first, each with a place. Equal shares and wins share one.
    ranked: list[tuple[int, Career]]
    # Those with fewer games than `needed`, best first.
    others: list[Career]
    needed: int


def best_first(careers: Sequence[Career]) -> list[Career]:
    played = (career for career in careers if career.games)
    return sorted(played, key=lambda career: (-career.beaten, -career.wins, -career.games))


def season(careers: Sequence[Career]) -> Season:
    played = best_first(careers)
    needed = games_needed(max((career.games for career in played), default=0))
    enough = [career for career in played if career.games >= needed]
    places: dict[object, int] = {}
    ranked = [(places.setdefault((c.beaten, c.wins), at), c) for at, c in enumerate(enough, 1)]
    return Season(ranked, [career for career in played if career.games < needed], needed)


def games_needed(most: int) -> int:
    """A quarter of the most that anyone played, and at least 3, or half in a very short season."""
    return min(max(ceil(most / 4), min(3, ceil(most / 2))), _ALWAYS_ENOUGH)
