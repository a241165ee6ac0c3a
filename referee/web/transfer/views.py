"""Taking a table away as a file, and bringing one back."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, abort, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.file import FileField
from werkzeug.exceptions import RequestEntityTooLarge
from wtforms import PasswordField, TextAreaField

from referee.rules.refusal import Refusal
from referee.score_files.cells import MAX_ROWS
from referee.store.all_tables import export_tables, import_tables, is_copy
from referee.store.export import export_table
from referee.store.export_file import MAX_FILE_BYTES, MAX_MEGABYTES, is_json
from referee.store.importing import import_table
from referee.store.phones import Role
from referee.store.spreadsheet import SEPARATORS, export_rounds
from referee.web.core.cookies import renew_phone_cookie
from referee.web.core.forms import AppForm, form_key
from referee.web.core.gate import TABLE, anywhere, needs, store, visit, visit_if_any
from referee.web.core.language import N_
from referee.web.core.pages import offer_sentences, saved
from referee.web.core.passphrase import check_passphrase
from referee.web.core.sizes import allow_upload, take_large_turn
from referee.web.core.throttle import allow_new_table
from referee.web.rulings.recording import check_recorded
from referee.web.transfer import text
from referee.web.transfer.spreadsheets import CARRIED, PASTED, import_spreadsheet
from referee.web.transfer.text import explain_file

blueprint = Blueprint("transfer", __name__)
offer_sentences(blueprint, sheets=text)


class ImportForm(AppForm):
    file = FileField(N_("A spreadsheet, or an export"))
    rows = TextAreaField(N_("Or paste rows from a spreadsheet"))
    passphrase = PasswordField()


@blueprint.get(f"{TABLE}/export")
def export() -> str:
    is_too_big = len(export_table(store(), visit().table)) > MAX_FILE_BYTES
    return render_template("transfer/export.html", is_too_big=is_too_big)


@blueprint.get(f"{TABLE}/export.json")
def export_json() -> Response:
    return _download(export_table(store(), visit().table), "application/json", "table", "json")


@blueprint.get(f"{TABLE}/export.zip")
def export_zip() -> Response:
    return _download(export_tables(store(), [visit().table]), "application/zip", "table", "zip")


@blueprint.get(f"{TABLE}/export.csv")
def export_csv() -> Response:
    if not (separator := SEPARATORS.get(request.args.get("separator", "comma"))):
        abort(404)
    return _download(export_rounds(store(), visit().table, separator), "text/csv", "rounds", "csv")


@anywhere(blueprint, "/import", methods=["GET", "POST"])
@needs(Role.PLAYER)
def import_file() -> ResponseReturnValue:
    form = ImportForm()
    if form.validate_on_submit():
        content = form.file.data.read() if form.file.data else b""
        is_export = is_json(content) or is_copy(content)
        is_pasted = bool((form.rows.data or "").strip())
        with form.catching_refusals():
            if not (form.file.data or is_pasted or request.form.get(CARRIED)):
                raise Refusal("file-missing", "file")
            if is_export or not visit_if_any():
                check_passphrase()
        if not form.errors:
            try:
                return _import_export(content) if is_export else import_spreadsheet(content)
            except Refusal as refusal:
                form.add_error(
                    explain_file(refusal), "rows" if is_pasted and not content else "file"
                )
    return _import_page(form)


def _import_export(content: bytes) -> ResponseReturnValue:
    # Counted before the file is read, as a refused file costs as much work as a good one.
    allow_new_table()
    host = renew_phone_cookie()
    if is_copy(content):
        take_large_turn()
        new, had = import_tables(
            store(), content, host, check_recorded, form_key(), allow_new_table
        )
        flash(text.tables_imported(new, had), "copy")
        return saved("home.show")
    table = import_table(store(), content, host, check_recorded, form_key())
    flash(text.table_imported(store().games.count(table)), table)
    return saved("scoring.board.show", table=table)


@blueprint.url_value_preprocessor
def _allow_a_big_file(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if endpoint == "transfer.import_file":
        allow_upload(MAX_FILE_BYTES, (PASTED, CARRIED))


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_big(error: RequestEntityTooLarge) -> ResponseReturnValue:
    # A request that is too big cannot be read at all.
    form = ImportForm(formdata=None)
    form.add_error(explain_file(Refusal("file-too-big", most=MAX_MEGABYTES)), "file")
    return _import_page(form)


def _import_page(form: ImportForm) -> ResponseReturnValue:
    limits = {"most": MAX_MEGABYTES, "most_rows": MAX_ROWS}
    return render_template("transfer/import.html", form=form, **limits), form.status


def _download(content: bytes, mimetype: str, name: str, extension: str) -> Response:
    disposition = f"attachment; filename=uno-{name}-{date.today()}.{extension}"
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})
