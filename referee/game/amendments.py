"""Turning a change of rules into an event, so that each change starts when it was agreed to."""

from referee.game.events import Amended
from referee.game.state import Game
from referee.rules.agreement import Agreement
from referee.rules.handicaps import head_start_kind


def amendment(game: Game, wanted: Agreement, now: bool) -> Amended | None:
    """`wanted` is the latest terms with the table's changes. None if nothing would change.

    To ask for the latest terms themselves `now` is to start whatever is waiting.
    """
    latest = game.terms[-1].agreement
    if wanted == latest:
        return Amended(latest, this_round=True) if now and game.waiting else None
    if not now and wanted != latest.with_end_of(wanted):
        return Amended(wanted)
    return _at_once(game, game.agreement.with_changes(latest, wanted), wanted)


def change_on_the_spot(game: Game, wanted: Agreement) -> Amended | None:
    """`wanted` is the agreement in force with the table's changes. What waits goes on waiting."""
    if wanted == game.agreement:
        return None
    return _at_once(game, wanted, game.terms[-1].agreement.with_changes(game.agreement, wanted))


def _at_once(game: Game, in_force: Agreement, from_next_round: Agreement) -> Amended:
    has_any = bool(game.head_starts) or any(p.handicap.head_start for p in game.players)
    ends = has_any and head_start_kind(in_force.rules) != head_start_kind(game.rules)
    return Amended(in_force, True, None if from_next_round == in_force else from_next_round, ends)
