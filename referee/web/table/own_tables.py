"""Every table's host link, for whoever runs the server.

A browser keeps its cookies by address, so when the laptop's changes, no phone is known any more.
"""

import hmac
import secrets

from flask import Blueprint, Flask, abort, current_app, render_template, request

from referee.network import is_loopback
from referee.store.phones import Role
from referee.web.core.gate import store
from referee.web.table.phones import TableLink

blueprint = Blueprint("own", __name__)
_TABLES_SHOWN = 20


def address(app: Flask) -> str:
    """It lasts until the server stops."""
    return "/own/" + str(app.extensions.setdefault("own tables", secrets.token_urlsafe(9)))


@blueprint.get("/own/<token>")
def show(token: str) -> str:
    # A guest can read the token off the laptop's screen. Behind a proxy, anyone may look local.
    is_right = hmac.compare_digest(request.path.encode(), address(current_app).encode())
    if not (is_right and is_loopback(request.remote_addr or "")):
        abort(404)
    opened = store()
    tables = [
        (
            opened.tables.label(table),
            opened.games.load(opened.games.latest(table)),
            TableLink(Role.HOST, table),
        )
        for table in opened.tables.recent()[:_TABLES_SHOWN]
    ]
    return render_template("table/own.html", tables=tables)
