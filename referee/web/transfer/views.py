"""Taking a table away as a file, and bringing one back."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug.exceptions import RequestEntityTooLarge
from wtforms import PasswordField

from referee.rules.refusal import Refusal
from referee.store.all_tables import import_tables
from referee.store.export import export_table
from referee.store.export_file import MAX_FILE_BYTES, MAX_MEGABYTES
from referee.store.spreadsheet import SEPARATORS, export_rounds
from referee.web.core.cookies import renew_phone_cookie
from referee.web.core.forms import AppForm, Required, form_key
from referee.web.core.gate import TABLE, store, visit
from referee.web.core.language import N_
from referee.web.core.pages import saved
from referee.web.core.passphrase import check_passphrase
from referee.web.core.sizes import allow_upload
from referee.web.core.throttle import allow_new_table
from referee.web.rulings.recording import check_recorded
from referee.web.transfer.text import explain_file

blueprint = Blueprint("transfer", __name__)


class ImportForm(AppForm):
    file = FileField(N_("Exported file"), [Required(N_("Choose a file."))])
    passphrase = PasswordField()


@blueprint.get(f"{TABLE}/export")
def export() -> str:
    is_too_big = len(export_table(store(), visit().table)) > MAX_FILE_BYTES
    return render_template("transfer/export.html", is_too_big=is_too_big, most=MAX_MEGABYTES)


@blueprint.get(f"{TABLE}/export.json")
def export_json() -> Response:
    return _download(export_table(store(), visit().table), "application/json", "table", "json")


@blueprint.get(f"{TABLE}/export.csv")
def export_csv() -> Response:
    if not (separator := SEPARATORS.get(request.args.get("separator", "comma"))):
        abort(404)
    return _download(export_rounds(store(), visit().table, separator), "text/csv", "rounds", "csv")


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> ResponseReturnValue:
    form = ImportForm()
    if form.validate_on_submit():
        with form.catching_refusals():
            check_passphrase()
    if request.method == "POST" and not form.errors:
        try:
            # Counted before the file is read, as a refused file costs as much work as a good one.
            allow_new_table()
            content, host = form.file.data.read(), renew_phone_cookie()
            table = import_tables(
                store(), content, host, check_recorded, form_key(), allow_new_table
            )
        except Refusal as refusal:
            form.add_error(explain_file(refusal), "file")
        else:
            flash(table, "imported")
            return saved("scoring.board.show", table=table)
    return _import_page(form)


@blueprint.url_value_preprocessor
def _allow_a_big_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if endpoint == "transfer.import_file":
        allow_upload(MAX_FILE_BYTES)


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_big(error: RequestEntityTooLarge) -> ResponseReturnValue:
    # A request that is too big cannot be read at all.
    form = ImportForm(formdata=None)
    form.add_error(explain_file(Refusal("file-too-big", most=MAX_MEGABYTES)), "file")
    return _import_page(form)


def _import_page(form: ImportForm) -> ResponseReturnValue:
    return render_template("transfer/import.html", form=form, most=MAX_MEGABYTES), form.status


def _download(content: bytes, mimetype: str, name: str, extension: str) -> Response:
    disposition = f"attachment; filename=uno-{name}-{date.today()}.{extension}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})
