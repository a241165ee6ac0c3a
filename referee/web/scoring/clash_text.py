"""A clash and its ways out in words, and what phones are told afterwards."""

from collections.abc import Sequence

from referee.game.commands import Kind, Outcome, Receipt, Way
from referee.game.situations import Cause
from referee.store.receipts import News
from referee.store.submissions import Held
from referee.web.core.gate import visit
from referee.web.core.language import N_, _, isolated, listed, ngettext
from referee.web.core.refusals import explain
from referee.web.scoring.forms import MIXING_HELPS

_TITLES = {
    Cause.SCORED: N_("Another screen has scored too"),
    Cause.CORRECTED: N_("This round has just been corrected from another screen"),
    Cause.COUNTED: N_("Different cards were already handed in"),
    Cause.WITHDRAWN: N_("This round was saved, then taken back"),
    Cause.SUPERSEDED: N_("A newer game has begun."),
    Cause.NOT_OVER: N_("The game is not over after all"),
    Cause.REFUSED: N_("Not saved yet"),
}
_DONE = {
    Outcome.SAME: N_("Already saved: %(what)s."),
    Outcome.ADDED: N_("Added: %(what)s."),
    Outcome.EARLIER: N_("Put in earlier: %(what)s."),
    Outcome.JOINED: N_("Cards added: %(what)s."),
    Outcome.REPLACED: N_("Replaced: %(what)s."),
    Outcome.DELETED: N_("Deleted: %(what)s."),
    Outcome.DROPPED: N_("Dropped: %(what)s."),
}
_NAMED_IN_FULL = 3


def title(held: Held) -> str:
    if held.clash.cause is Cause.COUNTED and held.at.game.rules.scoring == "places":
        return _("Another screen has a different order")
    return _(_TITLES[held.clash.cause]).rstrip(".")


def reason(held: Held) -> str:
    return explain(held.clash.refusal) if held.clash.refusal else ""


def mixing_helps(held: Held) -> bool:
    return bool(held.clash.refusal and held.clash.refusal.code in MIXING_HELPS)


def way(way: Way, held: Held) -> str:
    kind, line, at = held.command.kind, held.clash.line, held.at
    if kind is Kind.REMATCH:
        labels = {Way.SAME: _("Play in that game"), Way.DROP: _("No new game: go on with this one")}
        return labels.get(way, _("Start a new game anyway"))
    number, following = line and line.number, at.game.round_number
    match way:
        case Way.SAME:
            return _("Same round: keep round %(number)s", number=number)
        case Way.JOIN if held.clash.ways[way].outcome is Outcome.REPLACED:
            return _("Correct round %(number)s to mine", number=number)
        case Way.JOIN if held.command.result and held.command.result.order:
            return _("Mine went out after them")
        case Way.JOIN:
            return _("Add it to round %(number)s", number=number) if line else _("Add mine to them")
        case Way.REPLACE if kind is Kind.DROP:
            return _("Delete it anyway")
        case Way.REPLACE:
            return (
                _("Correct round %(number)s to mine", number=number)
                if line
                else _("Use mine instead")
            )
        case Way.EARLIER if at.newest:
            return _("It is an earlier round of game %(number)s", number=at.sight.game)
        case Way.EARLIER:
            return _("Mine is an earlier round")
        case Way.ADD if at.newest:
            return _("Save it in the earlier game")
        case Way.ADD if kind is Kind.HAND:
            return _("It is for round %(number)s", number=following)
        case Way.ADD:
            return _("Save mine as round %(number)s", number=following)
        case Way.MOVE:
            return _("Add it to the game under way")
        case Way.AGAIN:
            return _("Start a new game with it")
        case Way.DROP:
            return _("Leave it as it is") if kind in (Kind.DROP, Kind.CORRECT) else _("Drop mine")


def told(news: Sequence[News]) -> str:
    """Such as: 3 rounds sent. 1 had already been saved by Ana."""
    own = [each.receipt for each in news if each.is_own]
    parts = []
    if sent := sum(r.kind is Kind.ROUND and r.outcome is not Outcome.DROPPED for r in own):
        parts.append(ngettext("%(num)s round sent.", "%(num)s rounds sent.", sent))
    if twins := [r for r in own if r.outcome is Outcome.SAME and r.kind is Kind.ROUND]:
        savers = listed(dict.fromkeys(r.saved_by or _("another phone") for r in twins))
        facts = {"count": len(twins), "names": savers}
        parts.append(_("%(count)s had already been saved by %(names)s.", **facts))
    groups: dict[tuple[str, Outcome], list[Receipt]] = {}
    for each in news:
        groups.setdefault(("" if each.is_own else each.by, each.receipt.outcome), []).append(
            each.receipt
        )
    parts += (
        line for (by, outcome), group in groups.items() if (line := _line(by, outcome, group))
    )
    for receipt in [r for r in own if r.is_not_as_shown][:_NAMED_IN_FULL]:
        facts = {"number": receipt.number, "points": receipt.points, "shown": receipt.shown}
        parts.append(
            _(
                "Round %(number)s came to %(points)s, not %(shown)s: a card or hand had changed.",
                **facts,
            )
        )
    won = {each.receipt.sight.game: each.receipt.won_by for each in news if each.receipt.won_by}
    for number, names in won.items():
        parts.append(
            _("Game %(number)s now goes to: %(names)s.", number=number, names=listed(names))
        )
    return " ".join(parts)


def _line(by: str, outcome: Outcome, receipts: list[Receipt]) -> str:
    if outcome is Outcome.TOO_LATE:
        return _("The table had moved on, so nothing was taken back.")
    if outcome is Outcome.SAME:
        receipts = [receipt for receipt in receipts if receipt.kind is not Kind.ROUND]
    if outcome is Outcome.SAVED or not receipts:
        return ""
    named = list(dict.fromkeys(map(_what, receipts)))
    what = ", ".join(named[:_NAMED_IN_FULL])
    if (more := len(named) - _NAMED_IN_FULL) > 0:
        what = _("%(names)s and %(count)s more", names=what, count=more)

    done = _(_DONE[outcome], what=what)
    return _("From the phone of %(name)s: %(what)s", name=by, what=done) if by else done


def _what(receipt: Receipt) -> str:
    if not receipt.winner:
        names = {Kind.REMATCH: _("a new game"), Kind.RULING: _("a ruling")}
        return names.get(receipt.kind, _("a change"))
    if receipt.kind is Kind.HAND and not receipt.number:
        return _("what was entered so far")
    name = _("round %(number)s", number=receipt.number) if receipt.number else _("a round")
    if receipt.number and receipt.sight.game != visit().game_id.number:
        name = _("%(round)s of game %(number)s", round=name, number=receipt.sight.game)
    points = "" if receipt.points is None else f", {receipt.points}"
    return f"{name} ({isolated(receipt.winner)}{points})"
