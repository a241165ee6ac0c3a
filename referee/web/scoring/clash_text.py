"""A clash and its ways out in words, and what phones are told afterwards."""

from collections.abc import Sequence

from referee.game.commands import Kind, Outcome, Receipt, Way
from referee.game.submissions import Cause
from referee.store.receipts import News
from referee.store.submissions import Held
from referee.web.core.language import N_, _, listed, ngettext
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
    Outcome.ADDED: N_("Added: %(what)s."),
    Outcome.EARLIER: N_("Put in as an earlier round: %(what)s."),
    Outcome.JOINED: N_("Cards were added: %(what)s."),
    Outcome.REPLACED: N_("Replaced, and now: %(what)s."),
    Outcome.DELETED: N_("Deleted: %(what)s."),
    Outcome.DROPPED: N_("Dropped: %(what)s."),
}
_LINES_SHOWN = 3


def title(held: Held) -> str:
    return _(_TITLES[held.clash.cause]).rstrip(".")


def reason(held: Held) -> str:
    return explain(held.clash.refusal) if held.clash.refusal else ""


def mixing_helps(held: Held) -> bool:
    return bool(held.clash.refusal and held.clash.refusal.code in MIXING_HELPS)


def way(way: Way, held: Held) -> str:
    kind, line, at = held.command.kind, held.clash.line, held.at
    if kind is Kind.REMATCH:
        labels = {Way.SAME: _("Play in that game"), Way.DROP: _("Do not deal again")}
        return labels.get(way, _("Start a new game anyway"))
    number, following = line and line.number, at.game.round_number
    match way:
        case Way.SAME:
            return _("Same round: keep round %(number)s", number=number)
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
    lines = [line for each in news if (line := _line(each))]
    if (hidden := len(lines) - _LINES_SHOWN) > 1:
        lines[:hidden] = [_("Earlier changes: %(count)s, listed in History.", count=hidden)]
    return " ".join(parts + lines)


def _line(news: News) -> str:
    receipt, what = news.receipt, _what(news.receipt)
    if receipt.outcome is Outcome.TOO_LATE:
        return _("The table had moved on, so nothing was taken back.")
    if receipt.outcome is Outcome.SAME:
        return "" if receipt.kind is Kind.ROUND else _("Already saved: %(what)s", what=what) + "."
    done = _(_DONE[receipt.outcome], what=what) if receipt.outcome in _DONE else ""
    if not news.is_own:
        return (
            _("From the phone of %(name)s: %(what)s", name=news.by, what=done) if news.by else done
        )
    if receipt.is_not_as_shown:
        facts = {"number": receipt.number, "points": receipt.points, "shown": receipt.shown}
        return _(
            "Round %(number)s came to %(points)s, not %(shown)s: a value or a hand had changed.",
            **facts,
        )
    return done


def _what(receipt: Receipt) -> str:
    if not receipt.winner:
        return {Kind.REMATCH: _("a new game"), Kind.RULING: _("a ruling")}.get(
            receipt.kind, _("a change")
        )
    if receipt.kind is Kind.HAND and not receipt.number:
        return _("cards handed in")
    parts = [_("round %(number)s", number=receipt.number)] if receipt.number else []
    parts.append(_("%(name)s went out", name=receipt.winner))
    if receipt.points is not None:
        parts.append(ngettext("%(num)s point", "%(num)s points", receipt.points))
    return ", ".join(parts)
