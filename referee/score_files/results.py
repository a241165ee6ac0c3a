"""Games from a row for each."""

from collections.abc import Sequence

from referee.game.events import PastResult
from referee.game.past import by_totals, by_winners, places_by
from referee.score_files.columns import Column
from referee.score_files.headings import DRAW
from referee.score_files.lines import Line
from referee.score_files.notebook import Notebook, Place, key_of
from referee.score_files.rounds import by_person


def from_totals(
    line: Line, lowest_wins: bool, are_places: bool, column: Column | None, notebook: Notebook
) -> PastResult | None:
    """A winner that the row names comes first, whatever the totals. None after a fault."""
    values = by_person(line, notebook)
    names, totals = list(values), list(values.values())
    result = by_totals(names, totals, lowest_wins)
    places = result.places
    if column and line.winners:
        if not (won := _winners(line, names, column, notebook)):
            return None
        ranks = [place * (name not in won) for name, place in zip(names, places, strict=True)]
        places = places_by(ranks, lowest_wins=True)
    return PastResult(result.names, places, () if are_places else result.totals)


def from_names(
    line: Line, others: Sequence[str], column: Column | None, notebook: Notebook
) -> PastResult | None:
    """`others` played too, though the row does not list them as players."""
    keys = (*line.players, *line.values, *others, *line.order)
    names = list(dict.fromkeys(map(notebook.person, keys)))
    won = []
    if column and not (won := _winners(line, names, column, notebook)):
        return None
    if not line.order:
        return by_winners(names, [names.index(name) + 1 for name in won])
    order = [name for name in map(notebook.person, line.order) if name not in won]
    ranks = [0 if name in won else [*order, name].index(name) + 1 for name in names]
    return PastResult(tuple(names), places_by(ranks, lowest_wins=True))


def _winners(line: Line, names: list[str], column: Column, notebook: Notebook) -> list[str]:
    def among_the_players(text: str) -> list[str] | None:
        if key_of(text) in DRAW:
            return names
        said = list(map(notebook.person, notebook.names_in(text)))
        return said if said and set(said) <= set(names) else None

    at = Place(line.row, column)
    return notebook.read("winner", at, line.winner_text, among_the_players) or []
