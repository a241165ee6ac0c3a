"""The form for a new game: an agreement, and who plays."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any

from wtforms import PasswordField, TextAreaField

from referee.game.checks import MAX_PEOPLE
from referee.game.events import Started
from referee.game.name_lists import AROUND_A_NAME, BETWEEN_NAMES, and_pattern, read_names
from referee.game.names import name_key, tidy
from referee.game.next_game import handicaps_if_any, with_colors
from referee.game.people import last_showings, regulars
from referee.game.summary import Summary
from referee.rules.agreement import Agreement
from referee.rules.decks import MAX_PLAYERS
from referee.rules.handicaps import Handicap
from referee.rules.refusal import Refusal
from referee.web.agreement.forms import AgreementForm
from referee.web.core.forms import FlagField, LineField, NumberField, whole_number
from referee.web.core.language import N_, in_every_language

_SEATS = range(1, MAX_PLAYERS + 1)
_HANDICAP_FIELDS = ("hand_size", "head_start", "excused")
_AND = N_("and")

_Handicaps = type(
    "_Handicaps",
    (AgreementForm,),
    {f"{name}-{seat}": NumberField() for name in _HANDICAP_FIELDS[:2] for seat in _SEATS}
    | {f"excused-{seat}": FlagField() for seat in _SEATS},
)


class NewGameForm(_Handicaps):  # type: ignore[misc, valid-type]
    players = TextAreaField(N_("Who is playing?"), filters=[lambda text: text or ""])
    # Sent by the page's chips, whose names come one by one as `player`: every handicap is given.
    chips = FlagField()
    # The answer to "Did you mean these players?"
    split = FlagField()
    name = LineField(N_("The table's name"), description=N_("Such as “Friday night”."))
    totals = LineField(
        N_("Totals so far"),
        description=N_("In the same order as the names; with teams, one for each team."),
    )
    passphrase = PasswordField()

    def __init__(
        self,
        last: Agreement | None = None,
        usual: Agreement | None = None,
        earlier: Mapping[int, Summary] | None = None,
        **start: str,
    ) -> None:
        """`earlier` is the table's games so far."""
        super().__init__(last, usual, **start)
        self._earlier = earlier or {}
        self.regulars = regulars(self._earlier)
        # What a refusal can offer: the names that one might be, or enough packs for them all.
        self.offered_names: Sequence[str] = ()
        self.offered_packs = 0

    @cached_property
    def _given_names(self) -> tuple[str, ...]:
        typed = read_names(self.players.data, in_every_language(_AND), self.regulars)
        names = (*filter(None, map(tidy, self.entered.getlist("player"))), *typed)
        return tuple(names[0].split()) if self.split.data and len(names) == 1 else names

    @property
    def is_crowded(self) -> bool:
        return len(self._given_names) > MAX_PEOPLE

    @property
    def names(self) -> tuple[str, ...]:
        """None of a list that is far too long, which stays on the form as text."""
        return () if self.is_crowded else self._given_names

    def started(self) -> Started:
        if self.is_crowded:
            self.players.data = "\n".join(self._given_names)
            self.players.raw_data = None
            raise Refusal(
                "too-many-names", "players", count=len(self._given_names), most=MAX_PLAYERS
            )
        names = self.names
        if len(names) == 1 and " " in names[0]:
            self.offered_names = names[0].split()
            raise Refusal("names-need-commas", "players", text=", ".join(self.offered_names))
        for name in self.entered:
            kind, _, seat = name.partition("-")
            is_given = kind in _HANDICAP_FIELDS and seat and self.entered[name]
            if is_given and seat not in map(str, range(1, len(names) + 1)):
                raise Refusal("no-such-seat", "players", text=seat)
        handicaps = handicaps_if_any(self.handicaps)
        started = Started(names, self.agreement(), _read_totals(self.totals.data), handicaps)
        return with_colors(started, {name: last.color for name, last in self._last.items()})

    @property
    def handicaps(self) -> list[Handicap]:
        """Those given, or else those that the table remembers."""
        found = []
        for seat, name in enumerate(self.names[:MAX_PLAYERS], 1):
            size, start, excused = (self[f"{field}-{seat}"] for field in _HANDICAP_FIELDS)
            is_given = self.chips.data or any(each.raw_data for each in (size, start, excused))
            if is_given or name not in self._last:
                found.append(Handicap(size.data, start.data or 0, excused.data))
            else:
                found.append(self._last[name].handicap)
        return found + [Handicap()] * (len(self.names) - len(found))

    def is_playing(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.names)

    def toggle(self, name: str) -> None:
        """Take a regular out of tonight's game, or give them the next seat."""
        others = [other for other in self._given_names if name_key(other) != name_key(name)]
        self.players.data = ", ".join(others if self.is_playing(name) else [*others, name])
        self.players.raw_data = None
        del self._given_names

    def for_chips(self) -> dict[str, Any]:
        """What players.js starts from."""
        seated = zip(self.names, self.handicaps, strict=True)
        return {
            "seated": [{"name": name, **asdict(handicap)} for name, handicap in seated],
            "regulars": [
                {"name": name, "color": self._last[name].color, **asdict(self._last[name].handicap)}
                for name in self.regulars
                if name in self._last
            ],
            "patterns": [BETWEEN_NAMES, AROUND_A_NAME, and_pattern(in_every_language(_AND))],
        }

    @cached_property
    def _last(self) -> Mapping[str, Any]:
        return last_showings(self._earlier, (*self.names, *self.regulars))


def _read_totals(text: str) -> tuple[int, ...]:
    """Commas part them, or else spaces do, so that "1 000, 45" is never three totals."""
    text = unicodedata.normalize("NFKC", text).strip(" .,;")
    between = r";|,\s|,(?!\d{3}\b)" if re.search(r";|,\s", text) else "," if "," in text else " "
    parts = [part.strip() for part in re.split(between, text) if part.strip()]
    try:
        if any(re.match(r"0\d", part) for part in parts):
            raise ValueError(text)
        return tuple(map(whole_number, parts))
    except ValueError:
        raise Refusal("totals-unreadable", "totals") from None
