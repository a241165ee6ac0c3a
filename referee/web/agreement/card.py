"""The agreement as a card, who has accepted it, and amending it."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.game.events import Amended
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.store.tables import fingerprint
from referee.web.agreement.amendment_form import AmendmentForm
from referee.web.core.forms import asked_number
from referee.web.core.gate import TABLE, needs, store, visit
from referee.web.core.pages import render_live, saved

blueprint = Blueprint("card", __name__)


@blueprint.get(f"{TABLE}/agreement")
def show() -> str:
    here = visit()
    current = fingerprint(here.game.terms[-1].agreement)
    return render_live(
        "agreement/card.html",
        "agreement/_agreed.html",
        current=current,
        all_agreed=store().tables.all_agreed(here.table) == current,
        phones=[phone for phone in store().phones.at(here.table) if phone.role is not Role.WATCHER],
    )


@blueprint.post(f"{TABLE}/agreement/accept")
def accept() -> ResponseReturnValue:
    here, shown = visit(), request.args.get("shown", "")[:32]
    if "everyone" in request.args:
        store().tables.agree_for_all(here.table, shown)
    else:
        store().phones.update(here.table, here.phone.id, agreed=shown)
    return saved(".show")


@blueprint.route(f"{TABLE}/agreement/amend", methods=["GET", "POST"])
@needs(Role.PLAYER)
def amend() -> ResponseReturnValue:
    here = visit()
    form = AmendmentForm(here.game)
    if form.validate_on_submit():
        with form.catching_refusals():
            if amended := form.amended():
                _record(amended, form.seen.data)
            return saved(".show", **here.pin)
    return render_template("agreement/amend.html", form=form), form.status


@blueprint.post(f"{TABLE}/agreement/waiting/<any(start, drop):what>")
def settle_waiting(what: str) -> ResponseReturnValue:
    """Start the changes that wait for the next round at once, or call them off."""
    here = visit()
    if waiting := here.game.waiting:
        in_force = waiting if what == "start" else here.game.agreement
        _record(Amended(in_force, this_round=True), asked_number("seen"))
    return saved(".show", **here.pin)


def _record(amended: Amended, seen: int | None) -> None:
    if seen not in (None, visit().game.terms[-1].id):
        raise Refusal("amended-meanwhile")
    visit().record(amended)
