"""Phones at a table: inviting them, seating them, and the big screen."""

from dataclasses import dataclass, field

import segno
from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from referee.game.standings import podium, standings
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.store.tables import fingerprint
from referee.web.core.gate import TABLE, needs, revisit, settings, store, visit
from referee.web.core.pages import public_url, render_live, saved
from referee.web.core.refusals import explain
from referee.web.scoring.board_state import wins_tonight
from referee.web.table.forms import JoinForm
from referee.web.table.seats import add_player

blueprint = Blueprint("phones", __name__)


@dataclass(frozen=True)
class TableLink:
    """How someone gets a role at a table."""

    role: Role
    table: str = field(default_factory=lambda: visit().table)

    @property
    def link(self) -> str:
        token = store().links.token(self.table, self.role)
        return public_url(url_for("home.follow_link", token=token, lang=None))

    @property
    def code(self) -> str:
        code = store().links.code(self.table, self.role)
        return f"{code[:3]} {code[3:]}"

    @property
    def qr(self) -> Markup:
        # Dark on white in either theme, as many cameras cannot read an inverted code.
        svg = segno.make_qr(self.link, error="m").svg_inline(light="#fff", omitsize=True, border=3)
        return Markup(svg)


@blueprint.route(f"{TABLE}/join", methods=["GET", "POST"])
@needs(Role.WATCHER)
def join() -> ResponseReturnValue:
    is_stale = not visit().is_latest
    if is_stale:
        revisit(newest=True)
    here = visit()
    game, phones = here.game, store().phones
    may_sit = here.can_score or here.phone.chose_to_watch
    if request.method == "POST" and not may_sit:
        abort(403)
    form = JoinForm(seat=str(here.phone.player or ""))
    if is_stale:
        # The same number is someone else's in the new game.
        form.seat.data = ""
        form.add_error(explain(Refusal("dealt-since")), "seat")
    elif form.validate_on_submit():
        with form.catching_refusals():
            phones.update(here.table, here.phone.id, **_seating(form))
            return saved("scoring.board.show")
    page = render_template(
        "table/join.html",
        form=form,
        game=game,
        may_sit=may_sit,
        shown=fingerprint(game.terms[-1].agreement),
        taken={phone.player for phone in phones.at(here.table) if phone.id != here.phone.id},
    )
    return page, form.status


@blueprint.get(f"{TABLE}/invite")
def invite() -> str:
    here = visit()
    return render_live(
        "table/invite.html",
        "table/_invite.html",
        game=here.game,
        way=TableLink(Role.PLAYER if here.can_score else Role.WATCHER),
        watching=TableLink(Role.WATCHER),
        phones=store().phones.at(here.table),
        current=fingerprint(here.game.terms[-1].agreement),
        all_agreed=store().tables.all_agreed(here.table),
        on_network=settings().on_network,
    )


@blueprint.get(f"{TABLE}/keep")
def keep() -> str:
    return render_template("table/keep.html", way=TableLink(visit().phone.role))


@blueprint.get(f"{TABLE}/screen")
def big_screen() -> str:
    here = visit()
    game = here.game
    return render_live(
        "table/screen.html",
        "table/_screen.html",
        game=game,
        stars=wins_tonight(),
        rows=standings(game) if game.in_play else podium(game),
        way=TableLink(Role.PLAYER if here.is_host and "players" in request.args else Role.WATCHER),
    )


def _seating(form: JoinForm) -> dict[str, object]:
    """What the phone's choice changes about it."""
    here, choice = visit(), form.seat.data
    if choice == "watch":
        role = Role.HOST if here.is_host else Role.WATCHER
        return {"role": role, "chose_to_watch": True, "player": None, "name": ""}
    seat = next((player for player in here.game.names if str(player) == choice), None)
    if choice == "new":
        seat = add_player(form, form.name.data)
    if not seat:
        raise Refusal("seat-missing", "seat")
    role = Role.HOST if here.is_host else Role.PLAYER
    return {"role": role, "chose_to_watch": False, "player": seat, "agreed": form.shown.data[:32]}
