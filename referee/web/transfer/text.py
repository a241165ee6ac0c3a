"""Why a file cannot be imported, and what was understood of a spreadsheet."""

from datetime import date

from babel.dates import format_date

from referee.rules.refusal import Refusal
from referee.score_files.choices import Breaks, Layout
from referee.score_files.columns import Column
from referee.score_files.dates import Written
from referee.score_files.headings import Role
from referee.score_files.notebook import Fault, Remark
from referee.web.core.language import N_, _, language, ngettext
from referee.web.core.refusals import add_messages, explain

add_messages(
    {
        "file-missing": N_("Choose a file."),
        "sheet-too-big": N_(
            "That is too much for one import. The limits are %(rows)s rows, %(columns)s columns"
            " and %(most)s MB. Split it into parts."
        ),
        "sheet-many-games": N_("One import can hold up to %(most)s games. Split it into parts."),
        "sheet-many-names": N_("One import can hold up to %(most)s names."),
        "sheet-unreadable": N_(
            "This is not text or a workbook that can be read. Save it as CSV or XLSX."
        ),
        "sheet-empty": N_("There is nothing in it."),
        "sheet-no-header": N_(
            "No scores were found. They need a row of headings above them, such as the players'"
            " names."
        ),
        "sheet-no-games": N_(
            "No games were found. They need a column for each player, or one for the winner."
        ),
        "sheet-sideways": N_(
            "This sheet is sideways: its players run down the side. They need a column each. Copy"
            " it, paste it with Transpose, and import that."
        ),
        "sheet-same-person": N_("In row %(row)s, “%(text)s” is two players at once."),
        "sheet-starts": N_("Row numbers with commas, such as 8, 15."),
        "preview-changed": N_(
            "Nothing is imported yet, as the games have changed. Check them, then import."
        ),
        "imported-meanwhile": N_("Another import has just come in. Look again, then retry."),
    }
)
LAYOUTS = {
    Layout.POINTS: N_("A round: its points"),
    Layout.RUNNING: N_("A round: totals so far"),
    Layout.TOTALS: N_("A game: final totals"),
    Layout.WINNERS: N_("A game: who won"),
}
WAYS_TO_WIN = {"high": N_("Highest wins"), "low": N_("Lowest wins")}
BREAKS = {
    Breaks.MARKED: N_("Where the file shows it"),
    Breaks.DATE: N_("At each new date"),
    Breaks.EMPTY_ROW: N_("After an empty row"),
    Breaks.TARGET: N_("When a total is reached"),
    Breaks.NONE: N_("Never: it is one game"),
}
ROLES = {
    Role.PLAYER: N_("A player's points"),
    Role.DATE: N_("Date"),
    Role.GAME: N_("Game number"),
    Role.ROUND: N_("Round number"),
    Role.WINNER: N_("Winner"),
    Role.PLAYERS: N_("Who played"),
    Role.PLACE: N_("Who took a place"),
    Role.POINTS: N_("The winner's points"),
    Role.NOTE: N_("Note"),
    Role.UNUSED: N_("Not used"),
}
_FAULTS = {
    "number": N_("“%(text)s” is not a whole number."),
    "date": N_("“%(text)s” is not a date, or is still to come."),
    "winner": N_("“%(text)s” is not one of that game's players."),
}
_REMARKS = {
    "left-out": N_("Row %(row)s is left out: “%(text)s”."),
    "no-value": N_("Row %(row)s, column %(column)s: “%(text)s” counts as empty."),
    "falls": N_("Row %(row)s: the total goes down for %(text)s."),
    "long-game": N_("The game from row %(row)s has too many rounds, so only its totals are kept."),
}
_PLACES_NAMED = 5

_MESSAGES = {
    "file-too-big": N_("The file is too big: the limit is %(most)s MB."),
    "file-foreign": N_(
        "This is not a table exported from UNO Referee. Choose the .json file from Export."
    ),
    "file-not-whole": N_(
        "This is not a whole table exported from UNO Referee. If it was cut off or damaged,"
        " download or copy it again. The fault: “%(text)s”."
    ),
    "file-encoding": N_("This is not text that can be read. If it is an export, save it as UTF-8."),
    "file-unreadable": N_("It cannot be read: “%(text)s”."),
    "file-game": N_("Game %(game)s cannot be read: “%(text)s”."),
    "file-newer": N_(
        "The file is from a newer UNO Referee: its format is version %(version)s, and this one"
        " reads up to %(most)s. Upgrade to import it."
    ),
    "file-bad-value": N_("“%(text)s” in the file is missing, unknown or has a wrong value."),
    # A form is told to look again and retry, which makes no sense for a file.
    "out-of-date": N_("This cannot follow the entries before it."),
}
_QUOTED_LENGTH = 120


def explain_file(refusal: Refusal) -> str:
    facts = dict(refusal.facts)
    if refusal.code == "file-table":
        facts["cause"] = explain_file(facts["cause"])
        return _("Table %(table)s: %(cause)s", **facts)
    if refusal.code == "file-entry":
        facts["cause"] = explain_file(facts["cause"])
        return _("Game %(game)s, entry %(entry)s: %(cause)s", **facts)
    if refusal.code == "sheet-row":
        return _("Row %(row)s: %(cause)s", row=facts["row"], cause=explain(facts["cause"]))
    if refusal.code not in _MESSAGES:
        return explain(refusal)
    facts["text"] = facts.get("text", "")[:_QUOTED_LENGTH]
    return _(_MESSAGES[refusal.code], **facts)


def column_name(column: Column) -> str:
    return f"{column.letter} ({column.heading[:40]})" if column.heading else column.letter


def fault_line(text: str, fault: Fault) -> str:
    places = [
        _("Row %(row)s, column %(column)s", row=row, column=column_name(column))
        for row, column in fault.places[:_PLACES_NAMED]
    ]
    if more := len(fault.places[_PLACES_NAMED:]):
        places.append(_("and %(count)s more", count=more))
    cause = _(_FAULTS[fault.wanted], text=text[:_QUOTED_LENGTH]) if text else _("It is empty.")
    return f"{'; '.join(places)}. {cause}"


def remark_line(remark: Remark) -> str:
    column = column_name(remark.column) if remark.column else ""
    return _(_REMARKS[remark.kind], row=remark.row, column=column, text=remark.text[:60])


def as_written(written: Written) -> str:
    return f"{written.first:02}{written.between}{written.second:02}"


def day_and_month(written: Written, day_first: bool) -> str:
    return format_date(written.on(day_first, 2000) or date.min, "d MMMM", language())


def tables_imported(new: int, had: int) -> str:
    said = _("Tables imported: %(count)s.", count=new)
    return said + " " + _("Already here: %(count)s.", count=had) if had else said


def table_imported(games: int) -> str:
    return ngettext(
        "Imported as a new table, with %(num)s game.",
        "Imported as a new table, with %(num)s games.",
        games,
    )
