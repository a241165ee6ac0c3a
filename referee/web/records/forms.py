"""The forms for a past game, for a game's date and note, and for the season."""

from typing import Any

from wtforms import TextAreaField

from referee.game import past
from referee.game.events import PastResult
from referee.game.name_lists import read_names
from referee.game.names import name_key
from referee.game.past import Caption, PastGame
from referee.rules.decks import MAX_PLAYERS
from referee.rules.refusal import Refusal
from referee.store.days import read_past_day
from referee.web.agreement.new_game_form import read_totals
from referee.web.core.forms import AppForm, LineField, Required, SegmentsField
from referee.web.core.language import N_, _, in_every_language


class DayField(LineField):
    def __call__(self, **attributes: Any) -> Any:
        return super().__call__(type="date", **attributes)


class NamesField(TextAreaField):  # type: ignore[misc]
    """Tall enough to show every name."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, filters=[lambda text: (text or "").strip()], **options)

    def __call__(self, **attributes: Any) -> Any:
        return super().__call__(rows=min(len(self.data) // 24 + 1, 8), **attributes)


def ways_to_win() -> dict[str, str]:
    return {"high": _("Highest wins"), "low": _("Lowest wins")}


class SeasonForm(AppForm):
    start = DayField(N_("Our season starts on"))


class CaptionForm(AppForm):
    date = DayField(N_("Date"))
    note = LineField(N_("Note"))


class PastGameForm(CaptionForm):
    date = DayField(N_("Date"), [Required(N_("Choose a date."))])
    players = NamesField(N_("Who played?"))
    totals = LineField(N_("Their totals, in that order"))
    wins = SegmentsField(N_("Which total wins?"), choices=ways_to_win)
    order = NamesField(N_("Or their order"))
    winner = LineField(N_("Or the winner"))

    def past_game(self, regulars: list[str], lowest_wins: bool) -> PastGame:
        """`lowest_wins` is the table's way, for a form that does not say."""
        day = read_past_day(self.date.data, "date")
        past.check_note(self.note.data)
        lowest_wins = self.wins.data == "low" if self.wins.data else lowest_wins
        result = self._result(self._names(regulars), lowest_wins)
        scoring_is_low = lowest_wins and bool(result.totals)
        return PastGame(
            result, Caption(day, self.note.data), "lowest" if scoring_is_low else "winner"
        )

    def _names(self, regulars: list[str]) -> list[str]:
        known = {name_key(name): name for name in regulars}
        names = _names_in(self.players.data, regulars)
        if len(names) == 1 and " " in names[0]:
            raise Refusal("names-need-commas", "players", text=", ".join(names[0].split()))
        if not 2 <= len(names) <= MAX_PLAYERS:
            raise Refusal("past-players", "players", most=MAX_PLAYERS)
        return [known.get(name_key(name), name) for name in names]

    def _result(self, names: list[str], lowest_wins: bool) -> PastResult:
        given = [field for field in (self.totals, self.order, self.winner) if field.data]
        if len(given) != 1:
            raise Refusal("past-result", given[-1].name if given else "totals")
        if self.totals.data:
            return past.by_totals(names, read_totals(self.totals.data), lowest_wins)
        seats = _seats(given[0].data, names, given[0].name)
        return past.by_order(names, seats) if self.order.data else past.by_winners(names, seats)


def _names_in(text: str, known: list[str]) -> tuple[str, ...]:
    return read_names(text, in_every_language(N_("and")), known)


def _seats(text: str, names: list[str], field: str) -> list[int]:
    """From seats or names."""
    seats = {name_key(name): seat for seat, name in enumerate(names, 1)}
    seats |= {str(seat): seat for seat in range(1, len(names) + 1)}
    found = []
    for part in _names_in(text, names) or [text]:
        said = [part] if name_key(part) in seats else part.split()
        if not all(name_key(each) in seats for each in said):
            raise Refusal("unknown-choice", field, text=part, choices=names)
        found += [seats[name_key(each)] for each in said]
    return found
