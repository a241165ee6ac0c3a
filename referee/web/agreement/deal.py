"""Starting a game: at a new table, at an old one, as a rematch, or on from a full sheet."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from referee.game import next_game as following
from referee.game.events import Started
from referee.game.standings import rematch_seating
from referee.rules.agreement import Agreement
from referee.rules.refusal import Refusal
from referee.store.games import GameId
from referee.store.phones import Role
from referee.web.agreement.boxes import Shelf
from referee.web.agreement.new_game_form import NewGameForm
from referee.web.core.cookies import renew_phone_cookie
from referee.web.core.forms import form_key
from referee.web.core.gate import TABLE, needs, store, visit
from referee.web.core.pages import saved
from referee.web.core.passphrase import check_passphrase
from referee.web.core.throttle import allow_new_table

blueprint = Blueprint("deal", __name__)


@blueprint.route("/new", methods=["GET", "POST"])
def new_table() -> ResponseReturnValue:
    host = renew_phone_cookie()
    form = NewGameForm(usual=_last_played_by(host))

    def open_table(started: Started) -> ResponseReturnValue:
        check_passphrase()
        allow_new_table()
        table = store().tables.open(host, started, form_key(), form.name.data)
        return saved("scoring.board.show", table=table)

    return _submit(form, open_table)


@blueprint.route(f"{TABLE}/new", methods=["GET", "POST"])
@needs(Role.PLAYER)
def next_game() -> ResponseReturnValue:
    here = visit()
    earlier = store().summaries.of(here.table)
    form = NewGameForm(
        here.game.terms[-1].agreement,
        shelf=Shelf.of(earlier, partial(_agreement_in, here.table)),
        earlier=earlier,
        players=", ".join(rematch_seating(here.game)),
    )

    def deal(started: Started) -> ResponseReturnValue:
        store().tables.deal(here.table, started, here.name, form_key(), form.name.data)
        return saved("scoring.board.show")

    return _submit(form, deal)


@blueprint.post(f"{TABLE}/carry-on")
def carry_on() -> ResponseReturnValue:
    here = visit()
    if here.is_latest and not here.game.in_play:
        raise Refusal("game-over")
    # When several phones tap the button, all but the first find that the game has begun.
    if here.is_latest:
        try:
            store().tables.deal(here.table, following.carried_on(here.game), here.name)
        except Refusal:
            return saved(".next_game")
    return saved("scoring.board.show")


def _submit(
    form: NewGameForm, start: Callable[[Started], ResponseReturnValue]
) -> ResponseReturnValue:
    if form.validate_on_submit():
        with form.catching_refusals():
            return start(form.started())
    return render_template("agreement/new.html", form=form), form.status


def _last_played_by(phone: str) -> Agreement | None:
    opened = store()
    for table in opened.phones.tables_of(phone, most=1):
        return opened.games.load(opened.games.latest(table)).game.terms[-1].agreement
    return None


def _agreement_in(table: str, number: int) -> Agreement:
    return store().games.load(GameId(table, number)).game.agreement
