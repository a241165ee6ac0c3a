"""A game's append-only log, with undo and redo."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from referee.game import events as e
from referee.game.events import Entry
from referee.game.replay import apply, place_in_play, played_after, replay, start
from referee.game.scenes import Scene, Scenes
from referee.game.state import Game
from referee.game.undos import Undos
from referee.rules.agreement import Agreement
from referee.rules.scoring import Result

REWRITES_THE_PAST = (e.RoundCorrected, e.Deleted, e.Undone, e.Redone)


@dataclass(frozen=True)
class Log:
    entries: tuple[Entry, ...]
    game: Game

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Log":
        entries = tuple(entries)
        return cls(entries, replay(_in_force(Undos(entries))))

    @classmethod
    def begin(cls, entry: Entry) -> "Log":
        return cls((entry,), start(entry))

    def extended(self, entry: Entry) -> "Log":
        if isinstance(entry.event, REWRITES_THE_PAST) or played_after(entry.event):
            return Log.of((*self.entries, entry))
        return Log((*self.entries, entry), apply(self.game, entry))

    @property
    def version(self) -> int:
        return len(self.entries)

    def entry(self, entry_id: int) -> Entry | None:
        return self.entries[entry_id - 1] if 1 <= entry_id <= self.version else None

    def sent_with(self, key: str) -> Entry | None:
        return next((entry for entry in reversed(self.entries) if key and entry.key == key), None)

    def played_under(self, round_id: int) -> Agreement:
        """The agreement in force at a round or any other entry, even one that is gone."""
        return self._scenes.played_in(self.entries[round_id - 1]).agreement

    def game_after(self, entry_id: int) -> Game:
        """The game that a round played after this entry belongs in, with today's corrections."""
        return replay(
            [
                entry
                for entry in self.in_force
                if place_in_play(entry)[0] <= entry_id or isinstance(entry.event, REWRITES_THE_PAST)
            ]
        )

    def result_before(self, round_id: int, entry_id: int) -> Result | None:
        """A round as it had last been corrected. Any other entry has no result."""
        entries = [self.entries[round_id - 1], *self._corrections.get(round_id, ())]
        last = [entry.event for entry in entries if entry.id < entry_id][-1]
        return last.result if isinstance(last, e.RoundScored | e.RoundCorrected) else None

    @cached_property
    def _corrections(self) -> dict[int, list[Entry]]:
        by_round: dict[int, list[Entry]] = {}
        for entry in self.in_force:
            if isinstance(entry.event, e.RoundCorrected):
                by_round.setdefault(entry.event.round, []).append(entry)
        return by_round

    def scene_before(self, entry_id: int) -> Scene:
        return self._scenes.before[entry_id]

    def scene_after(self, entry_id: int) -> Scene:
        return self._scenes.after[entry_id]

    @cached_property
    def _scenes(self) -> Scenes:
        scenes = Scenes(self.entries[0])
        for entry in self.entries[1:]:
            scenes.add(entry)
        return scenes

    @cached_property
    def undos(self) -> Undos:
        return Undos(self.entries)

    @cached_property
    def in_force(self) -> list[Entry]:
        """The entries that have not been undone, oldest first."""
        return _in_force(self.undos)

    @property
    def to_undo(self) -> Entry | None:
        """A past result is taken back with its whole import."""
        last = self.in_force[-1]
        return None if isinstance(last.event, e.Started | e.PastResult) else last

    @property
    def to_redo(self) -> Entry | None:
        return self.undos.to_redo


def _in_force(undos: Undos) -> list[Entry]:
    return [undos.in_force[entry_id] for entry_id in sorted(undos.in_force)]
