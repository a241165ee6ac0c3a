"""The form for a new game: an agreement, and who plays.

The screen's fields for one player go by name (see `own_field`). They are read into the documented
ones, which go by seat.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from wtforms import PasswordField, TextAreaField

from referee.game.checks import MAX_PEOPLE, check_start
from referee.game.events import Started
from referee.game.name_lists import read_names
from referee.game.names import name_key
from referee.game.next_game import colors_for, dealt_to
from referee.game.people import Nights, last_showings, regulars, remembered_handicaps
from referee.game.state import Player
from referee.rules.agreement import Agreement
from referee.rules.decks import MAX_PLAYERS
from referee.rules.handicaps import Handicap, head_start_kind
from referee.rules.refusal import Refusal
from referee.web.agreement import sentence
from referee.web.agreement.boxes import Shelf
from referee.web.agreement.forms import AgreementForm
from referee.web.agreement.sentence import own_field
from referee.web.core.forms import FlagField, LineField, NumberField, whole_number
from referee.web.core.language import N_, in_every_language
from referee.web.core.pages import is_partial

_SEATS = range(1, MAX_PEOPLE + 1)
_NUMBERS = ("hand_size", "head_start", "total")
_HANDICAP = ("hand_size", "head_start", "excused")
_MOVES = {"earlier": -1, "later": 1}
_AND = N_("and")

_Seats = type(
    "_Seats",
    (AgreementForm,),
    {f"{name}-{seat}": NumberField() for name in _NUMBERS for seat in _SEATS}
    | {f"excused-{seat}": FlagField() for seat in _SEATS},
)


class NewGameForm(_Seats):  # type: ignore[misc, valid-type]
    players = TextAreaField()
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
        shelf: Shelf | None = None,
        earlier: Nights | None = None,
        **start: str,
    ) -> None:
        """`earlier` is the table's games so far."""
        self._earlier = earlier or {}
        self.regulars = regulars(self._earlier)
        super().__init__(last, usual, shelf, **start)

    @property
    def is_crowded(self) -> bool:
        return len(self._chips) + len(self._typing) > MAX_PEOPLE

    @property
    def names(self) -> tuple[str, ...]:
        """None of a list that is far too long, which stays on the form as text."""
        return () if self.is_crowded else (*self._chips, *self._typing)

    @cached_property
    def seated(self) -> list[Player]:
        last = last_showings(self._earlier, self.names)
        colors = colors_for(self.names, {name: showing.color for name, showing in last.items()})
        players = []
        for seat, name in enumerate(self.names, 1):
            size, start, excused = (self[f"{field}-{seat}"].data for field in _HANDICAP)
            handicap = Handicap(size, start or 0, excused)
            players.append(Player(seat, name, name, seat, color=colors[name], handicap=handicap))
        return players

    @property
    def chips(self) -> list[Player]:
        """Those who are not still being typed."""
        return self.seated[: len(self._chips)]

    @property
    def absent(self) -> dict[str, Handicap]:
        """The regulars who are not playing, with what each would bring along."""
        playing = set(map(name_key, self.names))
        away = (name for name in self.regulars if name_key(name) not in playing)
        return {name: self._remembered.get(name_key(name), Handicap()) for name in away}

    @property
    def opened(self) -> Player | None:
        """Whose handicap is on show."""
        faulty = (p for p in self.chips if any(self[f"{f}-{p.id}"].errors for f in _HANDICAP))
        asked = (p for p in self.chips if p.name == self.entered.get("opened"))
        return next(faulty, None) or next(asked, None)

    @property
    def columns(self) -> list[str]:
        """Who has a total: each player, or with teams the partners."""
        if self.rules.teams and self.names[3:]:
            return [" + ".join(self.names[first::2]) for first in (0, 1)]
        return list(self.names)

    @property
    def packs_to_offer(self) -> int:
        """More than are mixed now, if the deal needs them or the box recommends it."""
        needed = self.refusal.facts.get("packs", 0) if self.refusal else 0
        packs = needed or self.draft.packs_advised(len(self.names))
        return packs if packs > self.draft.packs and len(self.names) <= MAX_PLAYERS else 0

    @property
    def obstacle(self) -> str:
        """Too few names is none: they are still being typed."""
        return super().obstacle if self.names[1:] or self.is_crowded else ""

    def check(self) -> None:
        check_start(self.started())

    def started(self) -> Started:
        if self.is_crowded:
            count = len(self._chips) + len(self._typing)
            raise Refusal("too-many-names", "players", count=count, most=MAX_PLAYERS)
        names = self.names
        if len(names) == 1 and " " in names[0]:
            raise Refusal("names-need-commas", "players", text=", ".join(names[0].split()))
        for name, text in self.entered.items():
            kind, _, seat = name.partition("-")
            if kind in _HANDICAP and seat and text and seat not in map(str, _SEATS[: len(names)]):
                raise Refusal("no-such-seat", "players", text=seat)
        if self._has_stray_head_start and not self.is_redrawn:
            raise Refusal("head-start-for-another-game", "players")
        return replace(dealt_to(self.seated, self.agreement()), totals=self._totals())

    def clauses(self) -> list[sentence.Clause]:
        found = sentence.clauses(self.draft, self.seated)
        for seat, name in enumerate(self.columns, 1):
            if total := self[f"total-{seat}"].data:
                field = own_field("total", self.names[seat - 1])
                found.append(sentence.starting_total(name, total, field))
        return found

    def kept_fields(self) -> dict[str, str]:
        """The handicaps that have no control on show, and head starts for other kinds of game."""
        playing = set(map(name_key, self.names))
        kept = {
            field: text
            for field, text in self.entered.items()
            if field.startswith("head_start:") and field.split(":", 2)[-1] in playing
        }
        for player in self.seated:
            for part in _HANDICAP:
                field = own_field(part, player.name, self.rules)
                kept[field] = self.entered.get(f"{part}-{player.id}", "")
                if player is self.opened:
                    del kept[field]
        opened = self.opened.name if self.opened else ""
        return kept | {"opened": opened, "drawn_for": head_start_kind(self.rules)}

    def _read_entries(self) -> None:
        super()._read_entries()
        typed = self._read_names(self.entered.get("players", ""))
        # With scripts, the chips hold the names, and the field only those being added.
        chips = self.entered.getlist("player") if self.entered.get("chips") else []
        self._chips = self._read_names("\n".join(chips)) + ([] if is_partial() else typed)
        self._typing = typed if is_partial() else []
        if self.entered.get("split") and len(self._chips) == 1:
            self._chips = self._chips[0].split()

    def _read_names(self, text: str) -> list[str]:
        return list(read_names(text, in_every_language(_AND), self.regulars))

    def _carry_out(self, verb: str, what: str) -> None:
        chips = self._chips
        if verb == "add" and name_key(what) not in map(name_key, self.names):
            chips.append(what)
        elif verb == "remove" and what in chips:
            del chips[-1 - chips[::-1].index(what)]
        elif verb in _MOVES and what in chips:
            seat = (chips.index(what) + _MOVES[verb]) % len(chips)
            chips.remove(what)
            chips.insert(seat, what)
        elif verb == "open":
            self.entered["opened"] = what
        else:
            super()._carry_out(verb, what)

    def _complete_entries(self) -> None:
        super()._complete_entries()
        if self.is_crowded:
            self.entered["players"] = "\n".join((*self._chips, *self._typing))
        elif not is_partial() and (self.taps or self.entered.get("chips")):
            self.entered["players"] = ", ".join(self.names)
        self._has_stray_head_start = False
        for seat, name in enumerate(self.names, 1):
            self.entered.setdefault(f"total-{seat}", self.entered.get(own_field("total", name), ""))
            if not any(f"{part}-{seat}" in self.entered for part in _HANDICAP):
                for part, text in self._handicap_texts(name).items():
                    self.entered[f"{part}-{seat}"] = text
        with suppress(Refusal):
            self._spread_totals(read_totals(self.entered.get("totals", "")))

    def _handicap_texts(self, name: str) -> dict[str, str]:
        """What was entered for this player, or else what the table remembers."""
        usual = self._remembered.get(name_key(name), Handicap())
        texts = {"hand_size": str(usual.hand_size or ""), "excused": "y" * usual.excused}
        # A checkbox that is not ticked sends nothing, so the select beside it tells.
        if own_field("hand_size", name) in self.entered:
            texts = {part: self.entered.get(own_field(part, name), "") for part in texts}
        kind = head_start_kind(self.rules)
        drawn_for = self.entered.get("drawn_for", kind)
        if self.is_redrawn or drawn_for == kind:
            field = own_field("head_start", name, self.rules)
            return texts | {"head_start": self.entered.get(field, str(usual.head_start or ""))}
        # The way to win changed with no redrawing, so no head start for it has been on the screen.
        stray = self.entered.get(f"head_start:{drawn_for}:{name_key(name)}", "").strip()
        was = remembered_handicaps(self._earlier, [name], drawn_for).get(name, Handicap())
        self._has_stray_head_start |= stray not in ("", "0", str(was.head_start))
        return texts

    @cached_property
    def _remembered(self) -> Mapping[str, Handicap]:
        """Only the regulars', as theirs are on the screen before they are added."""
        known = remembered_handicaps(self._earlier, self.regulars, head_start_kind(self.rules))
        return {name_key(name): handicap for name, handicap in known.items()}

    def _spread_totals(self, totals: Sequence[int]) -> None:
        """The documented list goes to the fields beside the names, if there is one for each."""
        if totals and len(totals) == len(self.columns):
            del self.entered["totals"]
            for seat in _SEATS:
                self.entered[f"total-{seat}"] = "".join(map(str, totals[seat - 1 : seat]))

    def _totals(self) -> tuple[int, ...]:
        if self.totals.data:
            return read_totals(self.totals.data)
        totals = [self[f"total-{player.id}"].data or 0 for player in self.seated]
        # Totals for more than two are kept, to be refused, if teams were chosen after them.
        count = len(totals) if any(totals[2:]) else len(self.columns)
        return tuple(totals[:count]) if any(totals) else ()


def read_totals(text: str) -> tuple[int, ...]:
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
