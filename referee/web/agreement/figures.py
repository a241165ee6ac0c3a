"""The simulator's figures beside a house rule, on the agreement screens and in the rulebook."""

from dataclasses import dataclass

from flask import Blueprint

from referee.rules.agreement import Agreement
from referee.rules.house import OPTIONS, HouseRules
from referee.simulator.figures import DECK, Figure, figures_for
from referee.web.agreement import figures_text as wording
from referee.web.agreement.forms import AgreementForm
from referee.web.agreement.new_game_form import NewGameForm
from referee.web.core.gate import visit_if_any

blueprint = Blueprint("figures", __name__)

# Until it is known who is playing.
USUAL_PLAYERS = 4

_Line = tuple[str, str]


@dataclass(frozen=True)
class RuleFigures:
    caption: str
    # Each is the name of a value, and what it does.
    lines: list[_Line]
    folded: list[_Line]


@blueprint.app_template_global()
def findings_in_form(form: AgreementForm, key: str) -> RuleFigures | None:
    players = len(form.names) if isinstance(form, NewGameForm) else _at_table()
    return _findings(key, form.chosen.id, form.rules, players)


@blueprint.app_template_global()
def findings_under(agreement: Agreement, key: str) -> RuleFigures | None:
    return _findings(key, agreement.deck_id, agreement.rules, _at_table())


def _at_table() -> int:
    here = visit_if_any()
    return len(here.game.playing) if here else 0


def _findings(key: str, deck_id: str, rules: HouseRules, players: int) -> RuleFigures | None:
    figures = figures_for(key, players if players > 1 else USUAL_PLAYERS)
    if deck_id != DECK or not figures:
        return None
    # A rule that takes a number shows its usual ones and the table's own, and folds the rest away.
    usual = tuple(map(str, OPTIONS[key].usual))
    folded = [each for each in figures if usual and each.value not in (*usual, rules.text(key))]
    return RuleFigures(
        wording.caption(figures[0].players),
        [_line(each) for each in figures if each not in folded],
        [_line(each) for each in folded],
    )


def _line(figure: Figure) -> _Line:
    return wording.name(figure), wording.finding(figure)
