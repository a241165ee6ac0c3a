"""The scoreboard and the winner's screen, and the one-tap actions on a game."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from referee.game import events
from referee.game.checks import can_call_decider, is_full
from referee.game.counts import not_counting
from referee.game.standings import plain_scores, podium, standings
from referee.rules import scoring
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.web.core.forms import asked_number, form_key
from referee.web.core.gate import TABLE, store, visit
from referee.web.core.pages import own_address, render_live, saved, saved_then
from referee.web.scoring.board_state import board_state, editions, wins_tonight
from referee.web.scoring.forms import as_entered, seats_by_id

blueprint = Blueprint("board", __name__)

_ENDINGS: dict[str, events.Event] = {
    "finish": events.Finished(),
    "decider": events.DeciderCalled(),
    "discard": events.Discarded(),
}


@blueprint.get(TABLE)
def show() -> str:
    return render_live("scoring/scoreboard.html", "scoring/_board.html", **board())


def board() -> dict[str, Any]:
    """All that `_board.html` shows."""
    here, opened = visit(), store()
    game, stars = here.game, wins_tonight()
    phones = [phone for phone in opened.phones.at(here.table) if phone.role is not Role.WATCHER]
    kept = opened.receipts.kept(here.game_id)
    count, restored = kept.open_in(game), kept.restored(game)
    return {
        "game": game,
        "rows": standings(game) if game.in_play else podium(game),
        "stars": stars,
        "phones": len(phones),
        "count": count,
        "kept": kept,
        "restored": restored and as_entered(restored, seats_by_id(game)),
        "news": opened.receipts.news(here.table, here.phone) if here.can_score else [],
        "set_aside": not_counting(kept.count, count),
        "uncounted": scoring.uncounted(count, game.teams) if count else [],
        "can_call_decider": can_call_decider(game),
        "is_full": is_full(here.log),
        "editions": editions(game),
        "state": board_state(phones, count, stars),
    }


@blueprint.get(f"{TABLE}/scores.json")
def scores() -> ResponseReturnValue:
    return plain_scores(visit().game)


@blueprint.post(f"{TABLE}/undo/<int:entry>")
def undo(entry: int) -> ResponseReturnValue:
    return _record(events.Undone(entry))


@blueprint.post(f"{TABLE}/redo/<int:entry>")
def redo(entry: int) -> ResponseReturnValue:
    return _record(events.Redone(entry))


@blueprint.post(f"{TABLE}/<any(finish, decider, discard):ending>")
def end(ending: str) -> ResponseReturnValue:
    # A request that was held up on its way must not end a game that has moved on.
    seen = asked_number("version")
    if seen is not None and any(line.revision > seen for line in visit().game.rounds):
        raise Refusal("out-of-date")
    return _record(_ENDINGS[ending])


def _record(event: events.Event) -> ResponseReturnValue:
    here = visit()
    here.record(event, form_key())
    if back := request.values.get("back"):
        return saved_then(own_address(back))
    return saved("scoring.sheet.show" if "sheet" in request.args else ".show", **here.pin)
