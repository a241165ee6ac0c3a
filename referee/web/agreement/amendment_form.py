"""The form that changes the rules of a game."""

from collections.abc import Mapping
from dataclasses import replace

from flask import request

from referee.game.amendments import amendment
from referee.game.checks import check_against
from referee.game.events import Amended
from referee.game.state import Game
from referee.rules.handicaps import head_start_kind
from referee.rules.scoring import what_totals_count
from referee.web.agreement import ending, sentence
from referee.web.agreement.forms import AgreementForm
from referee.web.core.forms import NumberField, SegmentsField
from referee.web.core.gate import visit
from referee.web.core.language import N_, _


def _starts() -> dict[str, str]:
    number = visit().game.round_number
    now = {"now": _("This round, %(number)s", number=number)}
    if visit().game.outcome:
        return now
    return {"next": _("Next round, %(number)s", number=number + 1), **now}


class AmendmentForm(AgreementForm):
    when = SegmentsField(
        N_("From when?"),
        default="next",
        choices=_starts,
        description=N_("Earlier rounds keep their rules. A new target applies at once."),
    )
    # The entry that made the agreement which this form started from.
    seen = NumberField()

    def __init__(self, game: Game) -> None:
        self.game, terms = game, game.terms[-1]
        at_once = "now" in request.args or not game.rounds or game.outcome
        # Stopping after some rounds, or never, goes on counting what this game counts.
        counts = {
            f"counts-{way}": terms.agreement.rules.scoring
            for way in (ending.ROUNDS, ending.RUNNING)
            if terms.agreement.rules.scoring != "single"
        }
        when = "now" if at_once else "next"
        super().__init__(terms.agreement, None, None, when=when, seen=str(terms.id), **counts)

    def amended(self) -> Amended | None:
        return amendment(self.game, self.agreement(), now=self.when.data == "now")

    def check(self) -> None:
        if amended := self.amended():
            check_against(self.game, amended)

    def changeable(self, fields: Mapping[str, str]) -> Mapping[str, str]:
        """Once a round is scored, the teams and the kind of score are settled."""
        if not self.game.rounds:
            return fields
        wanted = self.chosen.rules.changed({"scoring": fields.get("scoring", "")})
        carries_on = what_totals_count(wanted) == what_totals_count(self.game.rules)
        settled = ("teams", *(() if carries_on else ending.PLAIN))
        return {name: text for name, text in fields.items() if name not in settled}

    def clauses(self) -> list[sentence.Clause]:
        """Handicaps are changed at a player's seat, and totals on the sheet."""
        game = self.game
        holds = head_start_kind(self.rules) == head_start_kind(game.rules)
        given = {player: abs(points) * holds for player, points in game.head_starts.items()}
        players = [
            replace(player, handicap=replace(player.handicap, head_start=given.get(player.id, 0)))
            for player in game.still_here
        ]
        rules, everything = sentence.clauses(self.draft), sentence.clauses(self.draft, players)
        found = [each if self.removal(each.key) else replace(each, key="") for each in rules]
        found += [replace(each, key="") for each in everything[len(rules) :]]
        for player in () if game.rounds else players:
            if total := game.points[player.id] - game.head_starts.get(player.id, 0):
                found.append(sentence.starting_total(player.name, total, ""))
        return found
