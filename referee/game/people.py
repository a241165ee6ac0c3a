"""Who is who across a table's games. A name is a person, until a rename says otherwise."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from referee.game.names import NameKey, name_key, spelling_key
from referee.game.summary import Showing, Summary
from referee.rules.handicaps import Handicap

# A table's games by number, in the order of their dates. The highest number is the current game.
Nights = Mapping[int, Summary]

MAX_REGULARS = 20


@dataclass(eq=False)
class Person:
    # As last spelled.
    name: str
    # By game number, oldest first. Discarded games are left out.
    showings: dict[int, Showing] = field(default_factory=dict)

    def within(self, nights: Nights) -> "Person":
        return Person(self.name, {n: each for n, each in self.showings.items() if n in nights})


def people(nights: Nights) -> list[Person]:
    return list(_by_key(nights, _key_for(nights)).values())


def last_showings(nights: Nights, names: Iterable[str]) -> dict[str, Showing]:
    """How each of these names last sat at the table, for those that it knows."""
    return {name: games[_last(nights, games)] for name, games in _showings(nights, names).items()}


def remembered_handicaps(nights: Nights, names: Iterable[str], kind: str) -> dict[str, Handicap]:
    """Each known name's last handicap, but the head start from their last game of this kind."""
    found = {}
    for name, games in _showings(nights, names).items():
        alike = [number for number in games if kind and nights[number].head_start_kind == kind]
        head_start = games[_last(nights, alike)].handicap.head_start if alike else 0
        found[name] = replace(games[_last(nights, games)].handicap, head_start=head_start)
    return found


def has_earlier_games(nights: Nights, name: str, number: int) -> bool:
    """Whether whoever has this name in one game has played in any before it."""
    return any(
        number in person.showings
        and person.showings[number].name == name
        and next(iter(person.showings)) != number
        for person in people(nights)
    )


def regulars(nights: Nights) -> list[str]:
    """The latest game's players as they sat, then the others, whoever played last first."""
    seated = [showing.name for showing in nights[max(nights)].showings] if nights else []
    taken = set(map(name_key, seated))
    others = [person for person in people(nights) if name_key(person.name) not in taken]
    order = {number: at for at, number in enumerate(nights)}
    others.sort(key=lambda person: (-order[next(reversed(person.showings))], -len(person.showings)))
    return (seated + [person.name for person in others])[: max(MAX_REGULARS, len(seated))]


def _last(nights: Nights, numbers: Iterable[int]) -> int:
    """The last to be dealt, as a past game knows nothing of colors and handicaps."""
    return max(numbers, key=lambda number: (not nights[number].is_past, number))


def _showings(nights: Nights, names: Iterable[str]) -> dict[str, dict[int, Showing]]:
    key = _key_for(nights)
    known = _by_key(nights, key, every_game=True)
    return {name: known[key(name)].showings for name in names if key(name) in known}


def _by_key(nights: Nights, key: NameKey, every_game: bool = False) -> dict[str, Person]:
    known: dict[str, Person] = {}
    order = {number: at for at, number in enumerate(nights)}
    for number, summary in nights.items():
        # The names that a discarded game corrected still carry on to the next one.
        _follow_renames(known, summary, key, order)
        if summary.discarded and not every_game:
            continue
        for showing in summary.showings:
            if not (person := known.get(key(showing.name))):
                person = known[key(showing.name)] = Person(showing.name)
            person.name = showing.name
            person.showings[number] = showing
    return known


def _key_for(nights: Nights) -> NameKey:
    """Two spellings of a name are one person, unless they have sat at one game."""
    loose = cache(name_key)
    seatings = {tuple(showing.name for showing in game.showings) for game in nights.values()}
    two_people = {
        key for names in seatings for key, count in Counter(map(loose, names)).items() if count > 1
    }
    return cache(lambda name: spelling_key(name) if loose(name) in two_people else loose(name))


def _follow_renames(
    known: dict[str, Person], summary: Summary, key: NameKey, order: Mapping[int, int]
) -> None:
    renamed = [showing for showing in summary.showings if showing.name != showing.first_name]
    # Renames to a free name go first, as each frees a name that another player may have taken.
    renamed.sort(key=lambda showing: (key(showing.name) in known, showing.id))
    for showing in renamed:
        old, new = key(showing.first_name), key(showing.name)
        if old == new or old not in known:
            continue
        if new in known:
            still_here = any(key(other.name) == old for other in summary.showings)
            if still_here or not known[old].showings.keys().isdisjoint(known[new].showings):
                # Two who have sat at one game are two people: only the seat changed hands.
                continue
            both = known[old].showings | known[new].showings
            known[old].showings = {
                number: both[number] for number in sorted(both, key=order.__getitem__)
            }
        known[new] = known.pop(old)
        known[new].name = showing.name
