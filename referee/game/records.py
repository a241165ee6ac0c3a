"""Records across a table's games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from math import inf

from referee.game.people import Nights, Person
from referee.game.summary import Haul, Scale, Showing, Summary


@dataclass(frozen=True)
class Career:
    person: Person
    # Finished games only.
    games: int
    # A win shared by two is half a win each. Partners each have their team's whole share.
    wins: Fraction
    shared_wins: int
    longest_streak: int
    streak: int
    rounds: int
    rounds_won: int
    bluffs_caught: int
    caught_bluffing: int
    challenges_lost: int
    unos_missed: int
    rounds_lost: int = 0
    # Finished games in which nobody who stayed placed lower, and someone placed higher.
    last_places: int = 0
    # The mean share of opponents who placed lower, a tie counting half.
    beaten: Fraction = Fraction()


@dataclass(frozen=True)
class BestHaul:
    haul: Haul
    name: str
    game_number: int


@dataclass(frozen=True)
class Rivalry:
    """In how many finished games a person placed above, below and level with an opponent."""

    opponent: str
    ahead: int
    behind: int
    level: int


def careers(nights: Nights, people: Sequence[Person]) -> list[Career]:
    """Most wins first; of equals, whoever needed fewer games."""
    found = [_career(nights, person) for person in people]
    return sorted(found, key=lambda c: (-c.wins, c.games if c.wins else 0, -c.rounds_won))


def best_hauls(people: Sequence[Person]) -> dict[Scale, list[BestHaul]]:
    """On each scale, everyone who has reached the record, with the first time that they did."""
    best: dict[Scale, dict[Person, BestHaul]] = {}
    most: dict[Scale, int] = {}
    for person in people:
        for number, showing in person.showings.items():
            for haul in showing.hauls:
                if haul.points > most.get(haul.scale, 0):
                    most[haul.scale], best[haul.scale] = haul.points, {}
                if haul.points == most[haul.scale]:
                    best[haul.scale].setdefault(person, BestHaul(haul, person.name, number))
    return {
        scale: sorted(best[scale].values(), key=lambda held: held.game_number)
        for scale in sorted(best)
    }


def head_to_head(nights: Nights, people: Sequence[Person], person: Person) -> list[Rivalry]:
    """Against each opponent, the one met most often first. Games as partners do not count."""
    own, rivalries = _finished(nights, person), []
    for other in people:
        places = [
            # Leaving is no way out of a loss: a leaver is below all who stayed.
            (own[number].place or inf, theirs.place or inf)
            for number, theirs in _finished(nights, other).items()
            if number in own
            and own[number].team != theirs.team
            and (own[number].place != theirs.place or theirs.won or nights[number].has_order)
        ]
        if places:
            ahead, behind = sum(a < b for a, b in places), sum(a > b for a, b in places)
            rivalries.append(Rivalry(other.name, ahead, behind, len(places) - ahead - behind))
    return sorted(rivalries, key=lambda r: -(r.ahead + r.behind + r.level))


def _finished(nights: Nights, person: Person) -> dict[int, Showing]:
    return {
        number: showing
        for number, showing in person.showings.items()
        if showing.took_part and nights[number].winning_teams
    }


def _career(nights: Nights, person: Person) -> Career:
    finished, showings = _finished(nights, person), person.showings.values()
    shared_by = Counter(nights[n].winning_teams for n, showing in finished.items() if showing.won)
    runs = [len(list(run)) * won for won, run in groupby(s.won for s in finished.values())]
    return Career(
        person=person,
        games=len(finished),
        wins=sum((Fraction(count, teams) for teams, count in shared_by.items()), Fraction()),
        shared_wins=shared_by.total() - shared_by[1],
        longest_streak=max(runs, default=0),
        streak=runs[-1] if runs else 0,
        rounds=sum(showing.rounds for showing in showings),
        rounds_won=sum(showing.rounds_won for showing in showings),
        bluffs_caught=sum(showing.bluffs_caught for showing in showings),
        caught_bluffing=sum(showing.caught_bluffing for showing in showings),
        challenges_lost=sum(showing.challenges_lost for showing in showings),
        unos_missed=sum(showing.unos_missed for showing in showings),
        rounds_lost=sum(showing.rounds_lost for showing in showings),
        last_places=sum(_came_last(showing, nights[n]) for n, showing in finished.items()),
        beaten=_beaten(nights, finished),
    )


def _beaten(nights: Nights, finished: dict[int, Showing]) -> Fraction:
    # Summed for each size of table, as adding thousands of fractions one by one is slow.
    halves: Counter[int] = Counter()
    games = 0
    for number, own in finished.items():
        others = (s for s in nights[number].showings if s.took_part and s.team != own.team)
        place, places = own.place or inf, [other.place or inf for other in others]
        if places:
            halves[len(places)] += sum((place < other) + (place <= other) for other in places)
            games += 1
    return sum((Fraction(n, 2 * size * games) for size, n in halves.items()), Fraction())


def _came_last(showing: Showing, summary: Summary) -> bool:
    lowest = max((other.place or 0 for other in summary.showings if other.took_part), default=0)
    return showing.place == lowest > 1 and summary.has_order
