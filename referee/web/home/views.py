"""The home page, and the two ways into someone's table: a link and a short code."""

import re
from dataclasses import dataclass

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.game.log import Log
from referee.store.all_tables import EVERY
from referee.store.links import Invitation
from referee.store.long_work import paced
from referee.store.phones import Role
from referee.store.tables import Label
from referee.web.core import language
from referee.web.core.cookies import keep, phone_hash, renew_phone_cookie
from referee.web.core.forms import AppForm, LineField
from referee.web.core.gate import store
from referee.web.core.language import N_, _
from referee.web.core.pages import own_address, saved
from referee.web.core.throttle import WRONG_CODES
from referee.web.home import copies, offline

blueprint = Blueprint("home", __name__)
blueprint.register_blueprint(offline.blueprint)
blueprint.register_blueprint(copies.blueprint)

_LISTED_AT_FIRST = 20
_LINK = re.compile(r"/j/([\w-]+)", re.ASCII)
# How chat apps name themselves when they fetch a link to show its title.
_PREVIEWS = re.compile(r"[Bb]ot\b|facebookexternalhit|^WhatsApp/|Preview|vkShare|^Viber|^Signal")


class CodeForm(AppForm):
    code = LineField(N_("A table's code or link"))


@dataclass(frozen=True)
class OwnTable:
    id: str
    label: Label
    can_score: bool
    games: int
    # The number and the log of its latest game.
    latest: int
    log: Log


@blueprint.get("/")
def show() -> str:
    return _home(CodeForm())


@blueprint.route("/join", methods=["GET", "POST"])
def enter_code() -> ResponseReturnValue:
    form, links = CodeForm(), store().links
    if form.validate_on_submit():
        WRONG_CODES.check(_("Too many wrong codes. Wait five minutes, or scan the QR code."))
        link = _LINK.search(form.code.data)
        if invitation := links.by_token(link[1]) if link else links.by_code(form.code.data):
            return _admit(invitation)
        WRONG_CODES.count()
        if link:
            form.add_error(_("That link is for another server, or no longer works."), "code")
        else:
            form.add_error(
                _("No table has that code. Codes expire, so ask for a fresh one."), "code"
            )
    return _home(form), form.status


@blueprint.get("/j/<token>")
def follow_link(token: str) -> ResponseReturnValue:
    if not (invitation := store().links.by_token(token)):
        message = _("The host may have reset the table's links. Ask for a new one.")
        title = _("This link no longer works")
        return render_template("core/error.html", title=title, message=message, entered=None), 404
    if _PREVIEWS.search(request.user_agent.string) and "join" not in request.args:
        return render_template("home/invitation.html", can_join=True)
    return _admit(invitation)


@blueprint.get("/language/<code>")
def switch_language(code: str) -> ResponseReturnValue:
    if code not in language.LANGUAGES:
        abort(404)
    response = redirect(own_address(request.args.get("next", "")))
    keep(response, language.COOKIE, code)
    return response


@blueprint.get("/health")
def health() -> ResponseReturnValue:
    store().database.rows("select 1 from tables limit 1")
    return {"status": "ok"}


def _home(form: CodeForm) -> str:
    opened, phone = store(), phone_hash()
    own = opened.phones.tables_of(phone, EVERY)
    listed = own if "all" in request.args else own[:_LISTED_AT_FIRST]
    tables = [
        OwnTable(
            table,
            opened.tables.label(table),
            member.phone.role is not Role.WATCHER,
            opened.games.count(table),
            member.game.number,
            opened.games.load(member.game, member.version),
        )
        for table in paced(listed)
        if (member := opened.phones.place(phone, table))
    ]
    if tables:
        renew_phone_cookie()
    return render_template("home/home.html", form=form, tables=tables, has_more=own != listed)


def _admit(invitation: Invitation) -> ResponseReturnValue:
    """Let the phone in, and lead it to an address that holds no token."""
    phones, phone, table = store().phones, renew_phone_cookie(), invitation.table
    is_new = phones.admit(phone, table, invitation.role)
    member = phones.place(phone, table)
    watch = 1 if member and member.phone.role is Role.WATCHER else None
    if is_new:
        return saved("table.phones.join", table=table, invited=1, watch=watch)
    return saved("scoring.board.show", table=table, watch=watch)
