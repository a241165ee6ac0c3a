"""A copy of all of a phone's tables, for when nothing else keeps one."""

import time
from datetime import date

from flask import Blueprint, Response, abort, render_template

from referee.store.all_tables import EVERY, export_tables
from referee.web.core.cookies import keep, kept, phone_hash
from referee.web.core.gate import store

blueprint = Blueprint("copies", __name__)
_COOKIE = "referee_copied"


@blueprint.get("/tables.zip")
def save_all() -> Response:
    if not (tables := store().phones.tables_of(phone_hash(), EVERY)):
        abort(404)
    # Oldest first, so that Home lists them in the same order after an import.
    response = Response(export_tables(store(), tables[::-1]), mimetype="application/zip")
    response.headers["Content-Disposition"] = f"attachment; filename=uno-tables-{date.today()}.zip"
    keep(response, _COOKIE, str(int(time.time())))
    return response


@blueprint.get("/last-copy")
def last() -> str:
    return render_template("home/_last_copy.html")


@blueprint.app_template_global()
def last_copied() -> int:
    return int(kept(_COOKIE) or 0)
