"""The pad's pages, with the plain forms that stand in for it when scripts are off."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from referee.game.commands import Kind
from referee.game.state import Round
from referee.rules.cards import Side
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.web.core.forms import asked_number
from referee.web.core.gate import TABLE, needs, visit
from referee.web.core.refusals import explain
from referee.web.scoring.board_state import as_correction, open_count
from referee.web.scoring.forms import ScoreForm, as_entered, read_typed, seats_by_id
from referee.web.scoring.scoreboard import board
from referee.web.scoring.submit import submit_form

blueprint = Blueprint("pad", __name__)


@blueprint.route(f"{TABLE}/score", methods=["GET", "POST"])
@needs(Role.PLAYER)
def score() -> ResponseReturnValue:
    here, count = visit(), open_count()
    game = here.game
    teams = game.teams_with(count.order if count else ())
    if request.method == "POST":
        form = ScoreForm(game, game.agreement, teams, request.form)
        is_part = form.together.data and (
            form.rest.data
            or not (form.entered.get("cards", "").strip() or form.entered.get("taps"))
        )
        return _save(form, Kind.HAND if is_part else Kind.ROUND, None)
    if not game.in_play:
        return redirect(url_for("scoring.board.show", **here.pin), 303)
    seats = {player: seat for seat, player in enumerate(game.names, 1)}
    tapped = [] if (seat := asked_number("winner")) is None else [seat]
    if game.rules.scoring == "places":
        order = dict.fromkeys(
            [seats[player] for player in count.order] + tapped if count else tapped
        )
        start = {"order": ",".join(map(str, order))}
    else:
        start = {"winner": "".join(map(str, tapped))}
        start |= {"side": count.side, "together": "y"} if count else {}
    form = ScoreForm(game, game.agreement, teams, start)
    return render_template("scoring/scoreboard.html", form=form, **board())


@blueprint.route(f"{TABLE}/rounds/<int:round_id>", methods=["GET", "POST"])
@needs(Role.PLAYER)
def correct(round_id: int) -> ResponseReturnValue:
    game = visit().game
    if not (line := game.find_round(round_id)):
        raise Refusal("round-gone")
    if request.method == "POST":
        form = ScoreForm(game, line.agreement, line.teams, request.form)
        return _save(form, Kind.CORRECT, line, round=str(round_id))
    start = as_entered(line.result, {player: seat for seat, player in enumerate(game.names, 1)})
    form = ScoreForm(game, line.agreement, line.teams, start).spelled_out()
    context = {"form": form, "line": line, "correction": as_correction(line), **board()}
    return render_template("scoring/scoreboard.html", **context)


@blueprint.post(f"{TABLE}/rounds/<int:round_id>/delete")
def delete(round_id: int) -> ResponseReturnValue:
    if round_id not in range(2, visit().log.version + 1):
        raise Refusal("round-gone")
    return submit_form(Kind.DROP, round=str(round_id))


# A long hand does not fit in an address, so the pad posts it. Nothing is stored.
@blueprint.route(f"{TABLE}/score/read", methods=["GET", "POST"])
def read() -> ResponseReturnValue:
    """The likely readings of typed words, as taps: by seat, or under "" if nobody is named."""
    game, side = visit().game, request.values.get("side") or Side.LIGHT
    line = game.find_round(asked_number("round") or 0)
    later = game.waiting if asked_number("edition") else None
    agreement = line.agreement if line else later or game.agreement
    names = {seat: game.names[player] for player, seat in seats_by_id(game).items()}
    try:
        if side not in agreement.deck.sides:
            raise Refusal("no-such-side")
        said = read_typed(request.values.get("text", ""), names, agreement, Side(side))
    except Refusal as refusal:
        return {"error": explain(refusal)}
    hands: dict[str, Any] = {
        str(seat or ""): [[*each.hand.cards, *(f"={n}" for n in each.points)] for each in likely]
        for seat, likely in said.items()
    }
    return {"hands": hands}


def _save(form: ScoreForm, kind: Kind, line: Round | None, **more: str) -> ResponseReturnValue:
    if form.result() and not form.check.data:
        try:
            return submit_form(kind, **more)
        except Refusal as refusal:
            form.refuse(refusal)
    context = {"form": form, "line": line, "game": visit().game, "count": open_count()}
    return render_template("scoring/score.html", **context), form.status
