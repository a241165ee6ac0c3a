"""House rules: every option, the values that it takes, and the ready-made sets."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Flag, auto
from typing import Any, Literal, TypeVar, get_args

from referee.rules.refusal import Refusal

Scoring = Literal["winner", "lowest", "elimination", "single", "wins", "places"]

ROUNDS_TO_WIN = 3
# The ways of scoring in which no card is counted.
WITHOUT_POINTS = ("wins", "single", "places")
# How `target` is spelled when there is none.
NONE = "none"

_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[ ,.']\d{3})+")

Value = TypeVar("Value")


class Affects(Flag):
    """What an option can change."""

    RULINGS = auto()
    # How a round runs, so the simulator has figures for it.
    LENGTH = auto()
    # How the game is scored and won. These make its goal, and are no house rules.
    GOAL = auto()
    # How many cards are in the game. Like the deck itself, that is no house rule.
    DECK = auto()


@dataclass(frozen=True)
class Option:
    """One house rule: either named choices or a range of whole numbers."""

    key: str
    choices: Mapping[str, Any] | None = None
    least: int = 0
    most: int = 0
    affects: Affects = Affects.RULINGS
    # The numbers that most tables choose, which are offered first.
    usual: tuple[int, ...] = ()
    # It also takes "none".
    optional: bool = False

    @property
    def texts(self) -> tuple[str, ...]:
        """Every choice or number, spelled."""
        return tuple(self.choices or map(str, range(self.least, self.most + 1)))

    def read(self, text: str) -> Any:
        if self.choices is not None:
            if text not in self.choices:
                raise Refusal("unknown-choice", self.key, text=text, choices=tuple(self.choices))
            return self.choices[text]
        if self.optional and text == NONE:
            return None
        digits = plain_digits(text)
        if not (digits.isdecimal() and len(digits) < 10 and self.least <= int(digits) <= self.most):
            raise Refusal("out-of-range", self.key, least=self.least, most=self.most)
        return int(digits)

    def spell(self, value: Any) -> str:
        if self.choices is None:
            return NONE if value is None else str(value)
        return next(text for text, choice in self.choices.items() if choice == value)


def plain_digits(text: str) -> str:
    """One typed number without its full-width forms or the marks between its thousands."""
    text = unicodedata.normalize("NFKC", text).strip()
    return re.sub(r"\D", "", text) if _IN_THOUSANDS.fullmatch(text) else text


def _rule(default: Value, affects: Affects, **option: Any) -> Value:
    return field(default=default, metadata={"affects": affects, **option})


_RULINGS, _LENGTH, _GOAL = Affects.RULINGS, Affects.LENGTH, Affects.GOAL


@dataclass(frozen=True)
class HouseRules:
    """Each field declares an option: its key, its values, the classic box's, and what it affects.

    Games store these fields, so a new one goes last and none is renamed.
    """

    stacking: Literal["off", "same", "up", "any"] = _rule("off", _RULINGS | _LENGTH)
    uno_penalty: int = _rule(2, _RULINGS | _LENGTH, most=10, usual=(1, 2, 4))
    multiples: Literal["off", "identical", "same-number"] = _rule("off", _RULINGS | _LENGTH)
    draw: Literal["one", "until-playable"] = _rule("one", _RULINGS | _LENGTH)
    must_play: bool = _rule(False, _RULINGS | _LENGTH)
    challenge: bool = _rule(True, _RULINGS | _LENGTH, choices={"on": True, "off": False})
    wild_blocks: bool = _rule(False, _RULINGS)
    deflect: bool = _rule(False, _RULINGS | _LENGTH)
    jump_in: bool = _rule(False, _RULINGS | _LENGTH)
    seven_zero: bool = _rule(False, _RULINGS | _LENGTH)
    end_on_action: bool = _rule(True, _RULINGS | _LENGTH)
    first_card: Literal["applies", "turn-another"] = _rule("applies", _RULINGS)
    late_call: Literal["safe", "penalty"] = _rule("safe", _RULINGS)
    forced_draw_closes: bool = _rule(False, _RULINGS)
    false_call_penalty: int = _rule(0, _RULINGS, most=10, usual=(0, 1, 2))
    hand_size: int = _rule(7, _LENGTH, least=3, most=15, usual=(5, 7, 10))
    scoring: Scoring = _rule("winner", _GOAL)
    target: int | None = _rule(500, _GOAL, least=1, most=10_000, optional=True)
    teams: bool = _rule(False, _GOAL)
    drawn_card: Literal["play", "wait"] = _rule("play", _RULINGS | _LENGTH)
    victim_plays: bool = _rule(False, _RULINGS | _LENGTH)
    last_card_stack: Literal["ends", "plays-out"] = _rule("ends", _RULINGS | _LENGTH)
    misplay_penalty: int = _rule(0, _RULINGS | _LENGTH, most=10, usual=(0, 1, 2))
    round_limit: int = _rule(0, _GOAL, most=100)
    packs: int = _rule(1, Affects.DECK, least=1, most=3, usual=(1, 2, 3))

    def text(self, key: str) -> str:
        """An option's value as forms, links and files spell it."""
        return OPTIONS[key].spell(getattr(self, key))

    def texts(self) -> dict[str, str]:
        return {key: self.text(key) for key in OPTIONS}

    def changed(self, texts: Mapping[str, str]) -> "HouseRules":
        """These rules with some options set. Empty values and other keys are passed over."""
        values = {
            key: option.read(texts[key].strip())
            for key, option in OPTIONS.items()
            if texts.get(key, "").strip()
        }
        return replace(self, **values)

    def differences(self, other: "HouseRules") -> tuple[str, ...]:
        return tuple(key for key in OPTIONS if getattr(self, key) != getattr(other, key))


def _choices(values: Any, default: Any) -> Mapping[str, Any] | None:
    """The named choices that a field's type allows, the box's first. A number has none."""
    if values is bool:
        return {"yes" if value else "no": value for value in (default, not default)}
    return {text: text for text in get_args(values)} if isinstance(default, str) else None


OPTIONS: Mapping[str, Option] = {
    rule.name: Option(rule.name, **{"choices": _choices(rule.type, rule.default), **rule.metadata})
    for rule in fields(HouseRules)
}


def keys_affecting(what: Affects) -> tuple[str, ...]:
    return tuple(key for key, option in OPTIONS.items() if option.affects & what)


ALWAYS_ASKED = ("stacking", "uno_penalty", "multiples")
OFTEN_ASKED = ("seven_zero", "jump_in", "draw", "challenge", "hand_size")
# The options on how cards are played, which are what a table means by its house rules.
PLAY_KEYS = keys_affecting(Affects.RULINGS | Affects.LENGTH)

PRESETS: Mapping[str, Mapping[str, str]] = {
    "box": {},
    "kids": {
        "challenge": "off",
        "uno_penalty": "1",
        "first_card": "turn-another",
        "hand_size": "5",
        "scoring": "wins",
    },
    "party": {
        "stacking": "same",
        "multiples": "same-number",
        "jump_in": "yes",
        "seven_zero": "yes",
    },
    "family": {"stacking": "same", "multiples": "same-number", "challenge": "off"},
    "printed": {"stacking": "same", "jump_in": "yes", "seven_zero": "yes"},
}
