"""Who is playing: names, seating, the dealer, and people coming and going."""

from dataclasses import replace

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from referee.game import events
from referee.game.checks import check
from referee.game.counts import has_hands
from referee.game.events import Presence
from referee.game.names import name_key
from referee.game.people import has_earlier_games, last_showings, remembered_handicaps
from referee.game.replay import joiner_id
from referee.game.standings import standings
from referee.game.state import Player
from referee.rules.handicaps import head_start_kind
from referee.rules.refusal import Refusal
from referee.store.phones import Role
from referee.web.core.forms import form_key
from referee.web.core.gate import TABLE, needs, store, visit
from referee.web.core.pages import render_live, saved
from referee.web.core.refusals import explain
from referee.web.scoring.board_state import open_count
from referee.web.table.forms import HandicapForm, LateJoinForm, RenameForm

blueprint = Blueprint("seats", __name__)

_SEAT = f"{TABLE}/seats/<int:player_id>"


@blueprint.route(f"{TABLE}/seats", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    game, form, away = visit().game, LateJoinForm(), None
    if form.validate_on_submit():
        try:
            add_player(form, visit().name)
            return saved(".show")
        except Refusal as refusal:
            form.add_error(explain(refusal), refusal.field)
            away = game.player(refusal.facts.get("player"))
    context = {"game": game, "rows": standings(game), "form": form, "away": away}
    context["is_counting"] = has_hands(open_count())
    return render_live("table/seats.html", "table/_seats.html", **context), form.status


def add_player(form: LateJoinForm, by: str) -> int:
    """Their id. Someone whom the table knows gets their color and handicap back."""
    here, name = visit(), form.name.data
    if (sent := here.log.sent_with(form_key())) and here.game.names.get(joiner_id(sent.id)) == name:
        return joiner_id(sent.id)
    nights = store().summaries.of(here.table)
    last = last_showings(nights, [name]).get(name)
    is_free = last and all(player.color != last.color for player in here.game.players)
    handicap = remembered_handicaps(nights, [name], head_start_kind(here.game.rules)).get(name)
    joined = replace(
        form.joined(), color=last.color if last and is_free else None, handicap=handicap or None
    )
    return joiner_id(store().games.record(here.game_id, joined, by, form_key()).id)


@blueprint.route(_SEAT, methods=["GET", "POST"])
@needs(Role.PLAYER)
def seat(player_id: int) -> ResponseReturnValue:
    here, player = visit(), _player(player_id)
    form = RenameForm(name=player.name)
    if form.validate_on_submit():
        if form.name.data == player.name:
            return saved(".show")
        with form.catching_refusals():
            renamed = events.Renamed(player_id, form.name.data, form.same_person.data != "no")
            check(here.log, renamed)
            if form.same_person.data or not _moves_a_career(player, renamed):
                return _record(renamed)
            return render_template("table/same_person.html", form=form, player=player), 409
    return _seat_page(player, form, HandicapForm(formdata=None, obj=player.handicap))


@blueprint.post(f"{_SEAT}/handicap")
def handicap(player_id: int) -> ResponseReturnValue:
    player, form = _player(player_id), HandicapForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            if (wanted := form.handicap()) == player.handicap:
                return saved(".show")
            return _record(events.HandicapSet(player_id, wanted))
    return _seat_page(player, RenameForm(formdata=None, name=player.name), form)


def _seat_page(player: Player, form: RenameForm, handicap: HandicapForm) -> ResponseReturnValue:
    page = render_template("table/seat.html", player=player, form=form, handicap=handicap)
    return page, max(form.status, handicap.status)


def _moves_a_career(player: Player, renamed: events.Renamed) -> bool:
    here = visit()
    is_respelled = name_key(renamed.name) in (name_key(player.name), name_key(player.first_name))
    games = store().summaries.of(here.table)
    return not is_respelled and has_earlier_games(games, player.name, here.game_id.number)


@blueprint.post(f"{_SEAT}/<any(up, down):way>")
def move(player_id: int, way: str) -> ResponseReturnValue:
    here = visit()
    if here.log.sent_with(form_key()):
        return saved(".show")
    order = list(here.game.names)
    at = order.index(_player(player_id).id)
    # The table is round, so the first seat's neighbor is the last.
    other = (at + (1 if way == "down" else -1)) % len(order)
    order[at], order[other] = order[other], order[at]
    return _record(events.Reseated(tuple(order)))


@blueprint.post(f"{_SEAT}/deal")
def deal(player_id: int) -> ResponseReturnValue:
    return _record(events.DealerPicked(player_id))


@blueprint.post(f"{_SEAT}/<any(seated, 'sitting-out', left):presence>")
def come_or_go(player_id: int, presence: str) -> ResponseReturnValue:
    return _record(events.PresenceChanged(player_id, Presence(presence)))


def _player(player_id: int) -> Player:
    return visit().game.player(player_id) or abort(404)


def _record(event: events.Event) -> ResponseReturnValue:
    visit().record(event, form_key())
    return saved(".show")
