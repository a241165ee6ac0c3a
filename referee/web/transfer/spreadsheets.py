"""Importing a spreadsheet: previews, until the person confirms one."""

from threading import BoundedSemaphore

from flask import current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from referee.rules.refusal import Refusal
from referee.score_files import cells
from referee.web.core.cookies import renew_phone_cookie
from referee.web.core.forms import form_key
from referee.web.core.gate import store, visit_if_any
from referee.web.core.pages import is_partial, saved
from referee.web.core.sizes import take_turn
from referee.web.core.threads import in_thread
from referee.web.core.throttle import allow_new_table
from referee.web.transfer.preview import ChoicesForm, Preview, preview

# The fields that hold a whole spreadsheet: as pasted, and as a preview carries it.
PASTED, CARRIED = "rows", "cells"
_READ_AT_ONCE = 3
# What was said of one sheet of a workbook and holds for the next.
_FOR_ANY_SHEET = ("sheet", "first")


def import_spreadsheet(content: bytes) -> ResponseReturnValue:
    """Raises a refusal if no choice could make games of it."""
    take_turn(current_app.extensions.setdefault("sheets", BoundedSemaphore(_READ_AT_ONCE)))
    here, entered = visit_if_any(), request.form
    pasted, carried = entered.get(PASTED, ""), "" if content else entered.get(CARRIED, "")
    sheets = in_thread(lambda: _sheets(content, pasted, carried))
    if entered.get("shown", "") not in ("", entered.get("sheet")):
        entered = MultiDict({name: entered.get(name, "") for name in _FOR_ANY_SHEET})  # type: ignore[assignment]
    form = ChoicesForm(entered)
    form.validate()
    seen = preview(sheets, form, form.choices(entered), store(), here.table if here else None)
    if seen.reading.refusal and not (carried or seen.reading.has_columns_to_name):
        raise seen.reading.refusal
    if form.confirm.data and seen.reading.is_ready and not form.errors:
        with form.catching_refusals():
            # The second tap of a double one finds nothing left to store.
            if seen.games and form.previewed.data and not seen.is_as_shown(form.previewed.data):
                raise Refusal("preview-changed")
            return _store(seen)
    page = render_template(
        "transfer/preview.html",
        form=form,
        seen=seen,
        carried=carried or in_thread(lambda: cells.packed(sheets)),
    )
    is_refused = form.confirm.data or seen.reading.refusal or form.errors
    return page, 422 if is_refused and not is_partial() else 200


def _sheets(content: bytes, pasted: str, carried: str) -> list[cells.Sheet]:
    if content:
        return cells.sheets_of_file(content)
    return cells.unpacked(carried) if carried else cells.sheets_of_text(pasted)


def _store(seen: Preview) -> ResponseReturnValue:
    if here := visit_if_any():
        if seen.games:
            store().imports.add(here.table, seen.arrival(form_key()), here.name)
        return saved("records.games")
    if not seen.games:
        raise Refusal("sheet-no-games")
    allow_new_table()
    host = renew_phone_cookie()
    table = store().imports.as_table(seen.arrival(form_key() and host + form_key()), host)
    return saved("scoring.board.show", table=table)
