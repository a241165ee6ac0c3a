"""How a game stood when each entry was made, in all that no correction can change."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from referee.game import events as e
from referee.game.events import Entry
from referee.game.replay import joiner_id, place_in_play, played_after
from referee.rules.agreement import Agreement


@dataclass(frozen=True)
class Scene:
    names: Mapping[int, str]
    # For the round being played, and for those after it.
    agreement: Agreement
    from_next_round: Agreement
    # The ids of the rounds on the sheet, in order.
    rounds: tuple[int, ...] = ()
    deleted: frozenset[int] = frozenset()

    def round_number(self, round_id: int) -> int:
        """A round that is not on the sheet is the one being played."""
        return 1 + (self.rounds.index(round_id) if round_id in self.rounds else len(self.rounds))


class Scenes:
    """Takes a log's entries one by one. Each costs the same, however much was corrected."""

    def __init__(self, first: Entry) -> None:
        started = first.event
        assert isinstance(started, e.Started)
        self.now = Scene(dict(enumerate(started.names, 1)), started.agreement, started.agreement)
        self.before = {first.id: self.now}
        self.after = {first.id: self.now}
        self._places: dict[int, tuple[int, int]] = {}

    def add(self, entry: Entry) -> None:
        self.before[entry.id] = self.now
        self._places[entry.id] = place_in_play(entry)
        self.now = self.after[entry.id] = self._next(self.now, entry)

    def played_in(self, entry: Entry) -> Scene:
        after = played_after(entry.event)
        return self.after[after] if after else self.before.get(entry.id, self.now)

    def _next(self, scene: Scene, entry: Entry) -> Scene:
        match entry.event:
            case e.RoundScored(after=int()):
                rounds = tuple(sorted((*scene.rounds, entry.id), key=self._places.__getitem__))
                return replace(scene, rounds=rounds)
            case e.RoundScored():
                rounds = (*scene.rounds, entry.id)
                return replace(scene, rounds=rounds, agreement=scene.from_next_round)
            case e.Deleted(gone):
                rounds = tuple(each for each in scene.rounds if each != gone)
                return replace(scene, rounds=rounds, deleted=scene.deleted | {gone})
            case e.Renamed(player, name):
                return replace(scene, names={**scene.names, player: name})
            case e.Joined(name):
                return replace(scene, names={**scene.names, joiner_id(entry.id): name})
            case e.PastResult(names):
                return replace(scene, names=dict(enumerate(names, 1)))
            case e.Amended() as amended:
                in_force = amended.in_force_after(scene.agreement)
                return replace(scene, agreement=in_force, from_next_round=amended.from_next_round)
            # An entry that left the scene as it was, such as a ruling, may be older than it.
            case e.Undone(other):
                return scene if self._left_alone(other) else self.before[other]
            case e.Redone(other):
                return scene if self._left_alone(other) else self.after[other]
            case (
                e.Started()
                | e.RoundCorrected()
                | e.Adjusted()
                | e.RulingRecorded()
                | e.Reseated()
                | e.DealerPicked()
                | e.HandicapSet()
                | e.PresenceChanged()
                | e.Finished()
                | e.DeciderCalled()
                | e.Discarded()
            ):
                return scene
            case _:
                assert_never(entry.event)

    def _left_alone(self, entry_id: int) -> bool:
        return self.before[entry_id] is self.after[entry_id]
