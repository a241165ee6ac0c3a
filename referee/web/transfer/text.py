"""Why a file cannot be imported."""

from referee.rules.refusal import Refusal
from referee.web.core.language import N_, _
from referee.web.core.refusals import explain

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
    if refusal.code not in _MESSAGES:
        return explain(refusal)
    facts["text"] = facts.get("text", "")[:_QUOTED_LENGTH]
    return _(_MESSAGES[refusal.code], **facts)
