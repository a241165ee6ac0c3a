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
    Way.REPLACE: N_("Replaced: %(what)s"),
    Way.DELETE: N_("Deleted: %(what)s"),
    Way.EARLIER: N_("Put in earlier: %(what)s"),
} | dict.fromkeys((Way.ADD, Way.MOVE, Way.AGAIN), N_("Added: %(what)s"))
_NOT_ON_THE_SHEET = {
    Kind.ROUND: N_("a round"),
    Kind.HAND: N_("what was entered so far"),
    Kind.REMATCH: N_("a new game"),
    Kind.RULING: N_("a ruling"),
}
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
    if at.later:
        words[Way.EARLIER] = _("It is an earlier round of game %(number)s", number=at.sight.game)
        words[Way.ADD] = _("Save it in the earlier game")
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
    if not receipt.entry:
        return _(_NOT_ON_THE_SHEET.get(receipt.kind, N_("a change")))
    log, number = _log(receipt), receipt.sight.game
    line = log.game.find_round(receipt.entry)
    what = describe_round(line, log) if line else describe(log.entries[receipt.entry - 1], log)
    is_here = number == visit().game_id.number
    return what if is_here else _("%(what)s (game %(number)s)", what=what, number=number)


def _log(receipt: Receipt) -> Log:
    return store().games.load(GameId(visit().table, receipt.sight.game))
