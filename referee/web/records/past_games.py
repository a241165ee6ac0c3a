"""A table's past games: the list, adding one, and a game's date and note."""

import time
from dataclasses import replace
from hashlib import sha256

from flask import Blueprint, g, render_template
from flask.typing import ResponseReturnValue

from referee.game.past import Caption, check_note
from referee.game.standings import rematch_seating
from referee.rules.scoring import lowest_wins
from referee.store.days import day_of, last_day, read_past_day
from referee.store.imports import Arrival, Import
from referee.store.phones import Role
from referee.web.core.forms import asked_number, form_key
from referee.web.core.gate import TABLE, needs, store, visit
from referee.web.core.pages import render_live, saved
from referee.web.records.forms import CaptionForm, PastGameForm

blueprint = Blueprint("past", __name__)

GAMES_ON_A_PAGE = 30
# For this long, what was last added stands above the list with its Undo.
_FRESH_SECONDS = 60 * 60


def games() -> str:
    here, before = visit(), asked_number("before")
    every = store().summaries.of(here.table)
    numbers = list(every)
    earlier = numbers[: numbers.index(before)] if before and before in every else numbers
    newest_first = [(n, every[n]) for n in earlier[::-1] if n == here.latest or not every[n].empty]
    counted = [at for at, (_, game) in enumerate(newest_first) if not game.discarded]
    has_older = len(counted) > GAMES_ON_A_PAGE
    page = newest_first[: counted[GAMES_ON_A_PAGE - 1] + 1] if has_older else newest_first
    fresh = fresh_import()
    return render_live(
        "records/games.html",
        "records/_games.html",
        games=[game for game in page if not game[1].discarded],
        discarded=[game for game in page if game[1].discarded],
        carried_on={number - 1 for number, summary in every.items() if summary.carried_on},
        has_older=has_older,
        before=before,
        imports=[each for each in store().imports.at(here.table) if each.is_file and each != fresh],
    )


@blueprint.app_template_global()
def fresh_import() -> Import | None:
    newest = next(iter(store().imports.at(visit().table)), None)
    return newest if newest and time.time() - newest.at < _FRESH_SECONDS else None


@blueprint.app_template_global()
def game_caption() -> Caption:
    return store().games.caption(visit().game_id)


@blueprint.route(f"{TABLE}/games/add", methods=["GET", "POST"])
@needs(Role.PLAYER)
def add() -> ResponseReturnValue:
    here = visit()
    is_low = lowest_wins(here.game.rules)
    form = PastGameForm(players=", ".join(rematch_seating(here.game)))
    if form.validate_on_submit():
        with form.catching_refusals():
            game = form.past_game(store().summaries.regulars(here.table), is_low)
            receipt = form_key() and sha256(f"{form_key()}{game}".encode()).hexdigest()
            store().imports.add(here.table, Arrival([game], receipt=receipt), here.name)
            return saved("records.games")
    form.wins.data = form.wins.data or ("low" if is_low else "high")
    return render_template("records/add.html", form=form, last_day=last_day()), form.status


@blueprint.route(f"{TABLE}/games/about", methods=["GET", "POST"])
@needs(Role.PLAYER)
def about() -> ResponseReturnValue:
    here, caption = visit(), game_caption()
    by_clock = day_of(here.log.entries[0].at)
    form = CaptionForm(date=by_clock if caption.day is None else caption.day, note=caption.note)
    if form.validate_on_submit():
        with form.catching_refusals():
            check_note(form.note.data)
            day = form.date.data and read_past_day(form.date.data, "date")
            if not here.game.past and day in ("", by_clock):
                day = None
            store().games.set_caption(here.game_id, replace(caption, day=day, note=form.note.data))
            return saved("scoring.sheet.show", **here.pin)
    return render_template("records/about.html", form=form, last_day=last_day()), form.status


@blueprint.post(f"{TABLE}/imports/<int(max=9999999999):made>/undo")
def take_back(made: int) -> ResponseReturnValue:
    here = visit()
    if store().imports.take_back(here.table, made, here.name, here.is_host):
        return saved("records.games")
    # Told at once that its table has gone, this very screen would reload before it could leave.
    # Any other finds out at its stream's next beat.
    del g.visit
    return saved("transfer.import_file")
