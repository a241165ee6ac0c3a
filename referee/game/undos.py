"""Which entries of a log are in force, as it is read from its start."""

from collections.abc import Iterable

from referee.game import events as e
from referee.game.events import Entry


class Undos:
    """A ruling changes no score, so it is in the way of no undo and costs nobody their redo."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.in_force: dict[int, Entry] = {}
        self._undone: list[Entry] = []
        # The ids of what is in force apart from rulings, oldest first.
        self._changes: list[int] = []
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        if isinstance(entry.event, e.Undone):
            self._undone.append(self.in_force.pop(entry.event.event))
            if _is_change(self._undone[-1]):
                self._changes.pop()
            return
        if isinstance(entry.event, e.Redone):
            entry = self._undone.pop()
        elif _is_change(entry):
            self._undone.clear()
        self.in_force[entry.id] = entry
        if _is_change(entry):
            self._changes.append(entry.id)

    @property
    def to_redo(self) -> Entry | None:
        return self._undone[-1] if self._undone else None

    def allows(self, event: e.Undone | e.Redone) -> bool:
        """Only the newest change can be undone, and the start of the game never."""
        if isinstance(event, e.Redone):
            return self.to_redo is not None and self.to_redo.id == event.event
        if not (entry := self.in_force.get(event.event)):
            return False
        # A past game starts with its result.
        earliest = 3 if isinstance(entry.event, e.PastResult) else 2
        return event.event >= max(self._changes[-1], earliest)


def _is_change(entry: Entry) -> bool:
    return not isinstance(entry.event, e.RulingRecorded)
