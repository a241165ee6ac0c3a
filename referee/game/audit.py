"""Checking a whole log that comes from outside, at a cost that grows only with its length.

Judging each entry against the totals of its moment would take a replay after every correction.
So while a correction or deletion is in force, an entry is held only to what no total decides.
`replay` copes with the rest, as a correction can bring any of it about.
"""

from typing import assert_never

from referee.game import checks
from referee.game import events as e
from referee.game.events import Entry
from referee.game.names import check_name, spelling_key
from referee.game.replay import apply, played_after, start
from referee.game.scenes import Scenes
from referee.game.state import Game
from referee.game.undos import Undos
from referee.rules import scoring
from referee.rules.agreement import Agreement, check_agreement
from referee.rules.handicaps import Handicap, check_handicap
from referee.rules.refusal import Refusal


class Audit:
    def __init__(self, first: Entry) -> None:
        assert isinstance(first.event, e.Started)
        checks.check_start(first.event, spelling_key)
        self.entries = [first]
        self._undos, self._scenes = Undos([first]), Scenes(first)
        # The game less its rulings, or None while its past is rewritten.
        self._game: Game | None = start(first)
        self._around: dict[int, tuple[Game | None, Game | None]] = {}

    def add(self, entry: Entry) -> None:
        event, game = entry.event, self._game
        checks.check_room(self.entries, event)
        checks.check_past_or_dealt(self.entries, event)
        if isinstance(event, e.Undone | e.Redone) and not self._undos.allows(event):
            raise Refusal("out-of-date")
        if game and not (isinstance(event, e.Deleted) or played_after(event)):
            checks.check_against(game, event, spelling_key)
        else:
            self._check_without_totals(entry)
        self.entries.append(entry)
        self._undos.add(entry)
        self._scenes.add(entry)
        if isinstance(event, e.Undone | e.Redone):
            if around := self._around.get(event.event):
                self._game = around[isinstance(event, e.Redone)]
        elif not isinstance(event, e.RulingRecorded):
            rewrites = isinstance(event, e.RoundCorrected | e.Deleted) or played_after(event)
            self._game = None if game is None or rewrites else apply(game, entry)
            self._around[entry.id] = (game, self._game)

    def _check_without_totals(self, entry: Entry) -> None:
        event, scene = entry.event, self._scenes.now
        match event:
            case e.Started():
                raise Refusal("out-of-date")
            case e.RoundScored(result, after):
                if len(scene.rounds) >= checks.MAX_ROUNDS:
                    raise Refusal("too-many-rounds", most=checks.MAX_ROUNDS)
                if after is not None:
                    checks.check_can_follow(self._undos.in_force.get(after))
                then = self._scenes.played_in(entry)
                self._check_result(result, then.agreement, set(then.names))
            case e.RoundCorrected(round_id, result):
                self._check_on_sheet(round_id, e.RoundScored)
                then = self._scenes.played_in(self.entries[round_id - 1])
                self._check_result(result, then.agreement, set(then.names))
            case e.Deleted(entry_id):
                self._check_on_sheet(entry_id, e.RoundScored, e.Adjusted, e.RulingRecorded)
            case e.Adjusted(player):
                self._check_known(player)
                checks.check_points_and_reason(event)
            case e.RulingRecorded():
                self._check_known(event.accused, event.challenger)
                checks.check_ruling_size(event)
            case e.Renamed(player, name):
                self._check_known(player)
                others = (other for at, other in scene.names.items() if at != player)
                check_name(name, others, key=spelling_key)
            case e.Reseated(order):
                if sorted(order) != sorted(scene.names):
                    raise Refusal("out-of-date")
            case e.Joined(name, total, after):
                self._check_known(after)
                check_name(name, scene.names.values(), key=spelling_key)
                checks.check_color(event.color or 0)
                check_handicap(event.handicap or Handicap(), len(scene.names) + 1)
                if len(scene.names) >= checks.MAX_PEOPLE or abs(total) > checks.MAX_CARRIED_POINTS:
                    raise Refusal("out-of-date")
            case e.HandicapSet(player, handicap):
                self._check_known(player)
                check_handicap(handicap, player)
            case e.DealerPicked(player) | e.PresenceChanged(player):
                self._check_known(player)
            case e.Amended():
                check_agreement(event.agreement)
                check_agreement(event.from_next_round)
            case e.PastResult(names):
                checks.check_past_result(event, spelling_key)
                if len(names) < len(scene.names):
                    raise Refusal("out-of-date")
            case e.Finished() | e.DeciderCalled() | e.Discarded() | e.Undone() | e.Redone():
                pass
            case _:
                assert_never(event)

    def _check_known(self, *players: int | None) -> None:
        if set(players) - {None, *self._scenes.now.names}:
            raise Refusal("out-of-date")

    def _check_on_sheet(self, entry_id: int, *kinds: type) -> None:
        entry = self._undos.in_force.get(entry_id)
        if not (entry and isinstance(entry.event, kinds)) or entry_id in self._scenes.now.deleted:
            raise Refusal("round-gone")

    def _check_result(self, result: scoring.Result, agreement: Agreement, known: set[int]) -> None:
        # Who was dealt in depends on the totals, so those whom the result names stand for them.
        scoring.check_result(result, agreement, {p: p for p in result.players & known})
