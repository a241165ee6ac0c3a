"""A clash and its ways out in words, and what phones are told afterwards."""

from collections import defaultdict
from collections.abc import Sequence

from referee.game.commands import Kind, Receipt, Way
from referee.game.log import Log
from referee.game.situations import Cause, Clash
from referee.store.games import GameId
from referee.store.receipts import News
from referee.web.core.gate import store, visit
from referee.web.core.language import N_, _, listed, ngettext
from referee.web.core.refusals import explain
from referee.web.scoring.forms import MIXING_HELPS
from referee.web.scoring.history_text import describe, describe_round
from referee.web.scoring.text import in_short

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
    Way.SAME: N_("Already saved: %(what)s"),
    Way.DROP: N_("Dropped: %(what)s"),
    Way.JOIN: N_("Cards added: %(what)s"),
    Way.REPLACE: N_("Corrected: %(what)s"),
    # The log's own line says so.
    Way.DELETE: "%(what)s",
    Way.AGAIN: N_("Started a new game: %(what)s"),
    Way.ADD: N_("Added: %(what)s"),
    Way.MOVE: N_("Added: %(what)s"),
    Way.EARLIER: N_("Put in earlier: %(what)s"),
}
_WITH_NO_RESULT = {Kind.REMATCH: N_("a rematch"), Kind.RULING: N_("a ruling")}
_NAMED_IN_FULL = 3


def title(clash: Clash) -> str:
    if clash.cause is Cause.COUNTED and clash.at.game.rules.scoring == "places":
        return _("Another screen has a different order")
    return _(_TITLES[clash.cause]).rstrip(".")


def reason(clash: Clash) -> str:
    return explain(clash.refusal) if clash.refusal else ""


def mixing_helps(clash: Clash) -> bool:
    return bool(clash.refusal and clash.refusal.code in MIXING_HELPS)


def labels(clash: Clash) -> dict[Way, str]:
    at, line, kind = clash.at, clash.line, clash.at.sent.kind
    if kind is Kind.REMATCH:
        return {
            Way.SAME: _("Play in that game"),
            Way.AGAIN: _("Start a new game anyway"),
            Way.DROP: _("No new game: go on with this one"),
        }
    words = {
        Way.JOIN: _("Mine went out after them")
        if at.count and at.count.order
        else _("Add mine to them"),
        Way.REPLACE: _("Use mine instead"),
        Way.DELETE: _("Delete it anyway"),
        Way.EARLIER: _("Mine is an earlier round"),
        Way.ADD: _("Save mine as round %(number)s", number=at.game.round_number),
        Way.MOVE: _("Add it to the game under way"),
        Way.AGAIN: _("Start a new game with it"),
        Way.DROP: _("Leave it as it is") if at.own and kind is not Kind.HAND else _("Drop mine"),
    }
    if line:
        words[Way.SAME] = _("Same round: keep round %(number)s", number=line.number)
        words[Way.JOIN] = _("Add it to round %(number)s", number=line.number)
        words[Way.REPLACE] = _("Correct round %(number)s to mine", number=line.number)
    if kind is Kind.HAND:
        words[Way.ADD] = _("It is for round %(number)s", number=at.game.round_number)
    if kind is Kind.CORRECT:
        words[Way.EARLIER] = _("Put it back, as I corrected it")
    if at.later:
        words[Way.EARLIER] = _("It is an earlier round of game %(number)s", number=at.sight.game)
        words[Way.ADD] = _("Save it in the earlier game")
        words[Way.AGAIN] = _("Start another game with it, by the old rules")
    return words


def told(news: Sequence[News]) -> str:
    """Such as: 3 rounds sent. 1 had already been saved by Ana."""
    own = [each.receipt for each in news if each.is_own]
    sent = [receipt for receipt in own if receipt.kind is Kind.ROUND and receipt.entry]
    parts = [ngettext("%(num)s round sent.", "%(num)s rounds sent.", len(sent))] if sent else []
    if twins := [receipt for receipt in sent if receipt.way is Way.SAME]:
        savers = (_log(twin).entries[twin.entry - 1].by for twin in twins if twin.entry)
        names = listed(dict.fromkeys(name or _("another phone") for name in savers))
        parts += [
            _("%(count)s had already been saved by %(names)s.", count=len(twins), names=names)
        ]
    done = defaultdict(list)
    for receipt, is_own, by in news:
        if receipt.way in _DONE and receipt not in twins:
            done["" if is_own else by, _DONE[receipt.way]].append(receipt)
    for (by, sentence), receipts in done.items():
        line = _(sentence, what=_some_of(receipts)) + "."
        parts += [_("From the phone of %(name)s: %(what)s", name=by, what=line) if by else line]
    if any(receipt.way is Way.TOO_LATE for receipt in own):
        parts += [_("The table had moved on, so nothing was taken back.")]
    for receipt in [each for each in own if each.shown is not None][:_NAMED_IN_FULL]:
        facts = {"what": _what(receipt), "shown": receipt.shown}
        parts += [_("%(what)s, not the %(shown)s shown: a card or hand had changed.", **facts)]
    for number, log in {r.sight.game: _log(r) for r, _own, _by in news if r.overturns}.items():
        if names := listed(player.name for player in log.game.winners):
            parts += [_("Game %(number)s now goes to: %(names)s.", number=number, names=names)]
    return " ".join(parts)


def _some_of(receipts: list[Receipt]) -> str:
    named = "; ".join(dict.fromkeys(map(_what, receipts[:_NAMED_IN_FULL])))
    more = len(receipts[_NAMED_IN_FULL:])
    return _("%(names)s and %(count)s more", names=named, count=more) if more else named


def _what(receipt: Receipt) -> str:
    log, number = _log(receipt), receipt.sight.game
    if receipt.way is Way.DELETE and receipt.entry:
        what = describe(log.entries[max((receipt.sight.version, *receipt.sight.entries)) - 1], log)
    elif line := log.game.find_round(receipt.entry or 0):
        what = describe_round(line, log)
    elif receipt.entry:
        what = describe(log.entries[receipt.entry - 1], log)
    elif receipt.result:
        what = in_short(receipt.result, log.game)
    else:
        what = _(_WITH_NO_RESULT.get(receipt.kind, N_("a change")))
    is_here = number == visit().game_id.number
    return what if is_here else _("%(what)s (game %(number)s)", what=what, number=number)


def _log(receipt: Receipt) -> Log:
    return store().games.load(GameId(visit().table, receipt.sight.game))
