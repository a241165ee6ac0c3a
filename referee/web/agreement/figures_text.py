"""The simulator's figures in plain words."""

from referee.simulator.figures import BOX, Figure, figures_for
from referee.web.agreement import rules_text
from referee.web.core.language import _, ngettext


def caption(players: int) -> str:
    return ngettext(
        "Simulated for %(num)s player, against the box",
        "Simulated for %(num)s players, against the box",
        players,
    )


def name(figure: Figure) -> str:
    if figure.key == "hand_size":
        return ngettext("Dealing %(num)s card", "Dealing %(num)s cards", int(figure.value))
    if figure.key == "uno_penalty":
        return ngettext("Penalty of %(num)s card", "Penalty of %(num)s cards", int(figure.value))
    if figure.key == "last_card_stack":
        return _("Stacking the same card, even on a last card")
    if rules_text.RULES[figure.key].choices:
        return rules_text.label(figure.key, figure.value)
    return f"{rules_text.name(figure.key)} ({figure.value})"


def finding(figure: Figure) -> str:
    [box] = figures_for(BOX, figure.players)
    hit = ngettext(
        "typical worst hit %(num)s card",
        "typical worst hit %(num)s cards",
        figure.typical_hit,
    )
    if figure.typical_hit != box.typical_hit:
        hit = _("%(hit)s, not %(box)s", hit=hit, box=box.typical_hit)
    return f"{_length(figure.clear_change)}; {hit}."


def _length(change: int) -> str:
    if change > 0:
        return _("rounds %(percent)s%% longer", percent=change)
    if change < 0:
        return _("rounds %(percent)s%% shorter", percent=-change)
    return _("no clear change in length")
