"""The score sheet, the history of changes, and manual adjustments."""

from dataclasses import replace

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.game.events import Adjusted, Deleted, HandicapSet, Presence
from referee.game.sheet import running_totals
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.web.core.forms import (
    AppForm,
    ChoiceField,
    LineField,
    NumberField,
    Required,
    SegmentsField,
    form_key,
)
from referee.web.core.gate import TABLE, needs, store, visit
from referee.web.core.language import N_, _
from referee.web.core.pages import render_live, saved

blueprint = Blueprint("sheet", __name__)


def _players() -> dict[str, str]:
    return {str(p.id): p.name for p in visit().game.players if p.presence is not Presence.LEFT}


class AdjustmentForm(AppForm):
    player = ChoiceField(N_("Whose score?"), [Required(N_("Choose a player."))], choices=_players)
    # Phones' number keypads have no minus key.
    sign = SegmentsField(
        N_("Plus or minus"),
        default="plus",
        choices=lambda: {"plus": _("+ Add"), "minus": _("− Take away")},
    )
    points = NumberField(N_("Points"), [Required(N_("Enter a whole number."))])
    reason = LineField(N_("Reason"), description=N_("It is shown on the score sheet."))
    # The entry of an adjustment that this one takes the place of.
    replaces = NumberField()

    def adjusted(self) -> Adjusted:
        points = self.points.data or 0
        points = -abs(points) if self.sign.data == "minus" else points
        return Adjusted(int(self.player.data), points, self.reason.data)


@blueprint.get(f"{TABLE}/sheet")
def show() -> str:
    game = visit().game
    return render_live(
        "scoring/sheet.html", "scoring/_sheet.html", game=game, lines=running_totals(game)
    )


@blueprint.get(f"{TABLE}/history")
def history() -> str:
    return render_live("scoring/history.html", "scoring/_history.html", log=visit().log)


@blueprint.route(f"{TABLE}/adjust", methods=["GET", "POST"])
@needs(Role.PLAYER)
def adjust() -> ResponseReturnValue:
    here, form = visit(), AdjustmentForm()
    if form.validate_on_submit():
        sent = here.log.sent_with(form_key())
        # Back, edit and save may mean a correction or a second adjustment, so the table is asked.
        if sent and sent.event != form.adjusted() and sent.id in {n.id for n in here.game.sheet}:
            return render_template("scoring/adjust.html", form=form, sent=sent), 409
        with form.catching_refusals():
            with store().database.writing():
                if form.replaces.data and not sent:
                    here.record(Deleted(form.replaces.data))
                here.record(form.adjusted(), form_key())
            return saved(".show", **here.pin)
    return render_template("scoring/adjust.html", form=form), form.status


@blueprint.post(f"{TABLE}/entries/<int:entry>/delete")
def delete(entry: int) -> ResponseReturnValue:
    """For adjustments and rulings."""
    here = visit()
    here.record(Deleted(entry), form_key())
    return saved(".show", **here.pin)


@blueprint.post(f"{TABLE}/head-starts/<int:player_id>/delete")
def delete_head_start(player_id: int) -> ResponseReturnValue:
    here = visit()
    if not (player := here.game.player(player_id)):
        raise Refusal("round-gone")
    here.record(HandicapSet(player_id, replace(player.handicap, head_start=0), True), form_key())
    return saved(".show", **here.pin)
