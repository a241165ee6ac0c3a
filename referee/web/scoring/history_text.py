"""Each entry of a game's log in one line, as things stood when it was made."""

from typing import assert_never

from referee.game import events as e
from referee.game.events import Entry, Presence
from referee.game.log import Log
from referee.game.scenes import Scene
from referee.game.state import Round
from referee.rules.scoring import has_an_end
from referee.web.agreement import text as agreement
from referee.web.core.language import N_, _, isolated, listed
from referee.web.rulings.text import ruling_line
from referee.web.scoring.text import handicap_notes, result_line

_PRESENCE = {
    Presence.SEATED: N_("%(name)s is back in"),
    Presence.SITTING_OUT: N_("%(name)s sits out"),
    Presence.LEFT: N_("%(name)s leaves"),
}


def describe(entry: Entry, log: Log) -> str:
    scene = log.scene_before(entry.id)
    # Whoever is still in the game goes by their present name, as on the sheet.
    names = {**scene.names, **log.game.names}

    def other(entry_id: int) -> str:
        return describe(log.entries[entry_id - 1], log)

    match entry.event:
        case e.Started(seated, agreed):
            rules = agreement.headline(agreed)
            return _("Game starts: %(names)s. %(rules)s", names=listed(seated), rules=rules)
        case e.RoundScored(result):
            line = result_line(result, log.played_under(entry.id), names, log.game)
            number = log.scene_after(entry.id).round_number(entry.id)
            return _("Round %(number)s: %(result)s", number=number, result=line)
        case e.RoundCorrected(round_id, result):
            line = result_line(result, log.played_under(round_id), names, log.game)
            number = scene.round_number(round_id)
            return _("Round %(number)s corrected: %(result)s", number=number, result=line)
        case e.Adjusted(player, points, reason):
            return f"{isolated(names[player])} {signed(points)}: {isolated(reason)}"
        case e.RulingRecorded() as ruling:
            return ruling_line(ruling, names)
        case e.Deleted(entry_id) if was := log.result_before(entry_id, entry.id):
            line = result_line(was, log.played_under(entry_id), names, log.game)
            what = _(
                "Round %(number)s: %(result)s", number=scene.round_number(entry_id), result=line
            )
            return _("Deleted: %(what)s", what=what)
        case e.Deleted(entry_id):
            return _("Deleted: %(what)s", what=other(entry_id))
        case e.Renamed(player, new, same_person):
            if same_person:
                return _("Renamed: %(old)s → %(new)s", old=scene.names[player], new=new)
            return _("%(new)s takes the seat of %(old)s", old=scene.names[player], new=new)
        case e.Reseated(order):
            seating = ", ".join(isolated(names[player]) for player in order)
            return _("New seating: %(names)s", names=seating)
        case e.DealerPicked(player):
            return _("%(name)s deals", name=names[player])
        case e.Joined(joiner, total):
            line = _("%(name)s joins", name=joiner)
            if total:
                line = _("%(name)s joins, starting on %(total)s", name=joiner, total=total)
            given = entry.event.handicap
            return " · ".join([line, *(handicap_notes(given, head_start=False) if given else ())])
        case e.HandicapSet(player, ends_head_start=True):
            return _("%(name)s: the head start is taken away", name=names[player])
        case e.HandicapSet(player, handicap):
            later = _("head start %(points)s from the next game", points=handicap.head_start)
            parts = handicap_notes(handicap, head_start=False) + [later] * bool(handicap.head_start)
            notes = ", ".join(parts) or _("no handicap")
            return f"{isolated(names[player])}: {notes}"
        case e.PresenceChanged(player, presence):
            return _(_PRESENCE[presence], name=names[player])
        case e.Amended() as amended:
            return _amendment(amended, scene)
        case e.Finished():
            return (
                _("Game finished early")
                if has_an_end(scene.agreement.rules)
                else _("Game finished")
            )
        case e.DeciderCalled():
            return _("A deciding round is called")
        case e.Discarded():
            return _("Game discarded")
        case e.PastResult():
            return _("Added as a past game") if entry.id == 2 else _("More rounds are imported")
        case e.Undone(entry_id):
            return _("Undone: %(what)s", what=other(entry_id))
        case e.Redone(entry_id):
            return _("Redone: %(what)s", what=other(entry_id))
        case _:
            assert_never(entry.event)


def describe_round(line: Round, log: Log) -> str:
    """A round as the sheet has it now."""
    result = result_line(line.result, line.agreement, log.game.names, log.game)
    return _("Round %(number)s: %(result)s", number=line.number, result=result)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−")


def _amendment(amended: e.Amended, scene: Scene) -> str:
    at_once = agreement.changes(scene.agreement, amended.in_force_after(scene.agreement))
    later = agreement.changes(scene.from_next_round, amended.from_next_round)
    parts = [_("Rules changed. %(changes)s", changes=" ".join(at_once))] if at_once else []
    if amended.ends_head_starts:
        parts.append(_("Head starts no longer count."))
    if later := [change for change in later if change not in at_once]:
        number, changes = len(scene.rounds) + 2, " ".join(later)
        parts.append(_("From round %(number)s: %(changes)s", number=number, changes=changes))
    return " ".join(parts) or _("Rules changed. %(changes)s", changes="").strip()
