"""The Table tab, and what only the host may do."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from referee.store.phones import Role
from referee.web.core.forms import AppForm, LineField
from referee.web.core.gate import TABLE, needs, store, visit
from referee.web.core.language import N_
from referee.web.core.pages import render_live, saved
from referee.web.table import own_tables, phones, seats, stream

blueprint = Blueprint("table", __name__)
for screen in (seats, phones, stream, own_tables):
    blueprint.register_blueprint(screen.blueprint)

_PHONE = f"{TABLE}/host/phones/<int(max=9999999999):phone_id>"


class TableNameForm(AppForm):
    name = LineField(N_("The table's name"), description=N_("Such as “Friday night”."))


@blueprint.get(f"{TABLE}/table")
def menu() -> str:
    label = store().tables.label(visit().table)
    return render_live("table/menu.html", "table/_menu.html", game=visit().game, label=label)


@blueprint.route(f"{TABLE}/table/more", methods=["GET", "POST"])
def more() -> ResponseReturnValue:
    here = visit()
    form = TableNameForm(name=store().tables.label(here.table).name)
    if form.validate_on_submit():
        with form.catching_refusals():
            store().tables.rename(here.table, form.name.data)
            return saved(".menu")
    return render_template("table/more.html", game=here.game, form=form), form.status


@blueprint.get(f"{TABLE}/host")
@needs(Role.HOST)
def host() -> str:
    phones = store().phones.at(visit().table)
    context = {"game": visit().game, "phones": phones, "was_reset": "reset" in request.args}
    return render_live("table/host.html", "table/_phones.html", **context)


@blueprint.post(f"{TABLE}/host/reset-links")
@needs(Role.HOST)
def reset_links() -> ResponseReturnValue:
    store().links.reset(visit().table)
    return saved(".host", reset=1)


@blueprint.post(f"{_PHONE}/remove")
@needs(Role.HOST)
def remove_phone(phone_id: int) -> ResponseReturnValue:
    here = visit()
    store().phones.remove(here.table, phone_id)
    return saved("home.show" if phone_id == here.phone.id else ".host")


@blueprint.post(f"{_PHONE}/make-host")
@needs(Role.HOST)
def make_host(phone_id: int) -> ResponseReturnValue:
    store().phones.set_role(visit().table, phone_id, Role.HOST)
    return saved(".host")


@blueprint.post(f"{_PHONE}/make-player")
@needs(Role.HOST)
def make_player(phone_id: int) -> ResponseReturnValue:
    here = visit()
    store().phones.set_role(here.table, phone_id, Role.PLAYER)
    return saved(".menu" if phone_id == here.phone.id else ".host")


@blueprint.route(f"{TABLE}/host/delete", methods=["GET", "POST"])
@needs(Role.HOST)
def delete() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("table/delete.html")
    store().tables.delete(visit().table)
    return saved("home.show")
