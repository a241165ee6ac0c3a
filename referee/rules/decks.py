"""The decks, each read from a file in data/decks."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from referee import languages
from referee.rules.basis import Basis
from referee.rules.cards import Effect, FlexSide, Kind, Side
from referee.rules.house import OPTIONS, Affects, HouseRules, keys_affecting
from referee.rules.refusal import Refusal

DEFAULT_DECK = "classic"
# With any number of packs.
MAX_PLAYERS = 24
# With tiles there is no draw pile, discard pile or UNO call, so no other option can apply.
_FOR_TILES = ("hand_size", *keys_affecting(Affects.GOAL))


@dataclass(frozen=True)
class Deck:
    id: str
    names: Mapping[str, str] = field(compare=False, repr=False)
    # Other things that people call this deck, by language.
    words: Mapping[str, tuple[str, ...]] = field(compare=False, repr=False)
    # One line on how to recognize the box, by language.
    summaries: Mapping[str, str] = field(compare=False, repr=False)
    # The kinds on each side, in the order of the pad.
    sides: Mapping[Side, tuple[Kind, ...]] = field(hash=False, repr=False)
    size: int
    min_players: int
    # As the box recommends. `most_players` is the limit.
    max_players: int
    # What the box says.
    rules: HouseRules
    # Options that mean nothing with this deck.
    ignores: frozenset[str] = frozenset()
    has_points: bool = True
    # Played with tiles in a frame: there is no discard pile, first card or UNO call.
    tiles: bool = False
    # A hand of this many cards is out of the round, which earns the winner the bonus.
    knockout_at: int = 0
    knockout_bonus: int = 0
    common: bool = False
    order: int = 100
    # Its own instruction sheet was read, and not just descriptions of it.
    sheet_read: bool = False
    # The photo reader knows its faces, and has been measured on them.
    photo: bool = False
    # A number card can also match by a second color, or by the animal on it.
    second_colors: bool = False
    animals: bool = False
    # What an older printing of its sheet charged for a missed UNO; 0 if none is known to differ.
    older_uno_penalty: int = 0
    # It has no draw pile. Wherever a rule counts cards to draw, they are presses of its launcher.
    launcher: bool = False
    # What it costs to suggest a card to another player.
    hint_penalty: int = 0
    # It stands for many boxes, so a table says which is theirs.
    named_by_table: bool = False
    # Some of its boxes hold cards that this file does not list, and the app cannot rule on.
    has_unlisted_cards: bool = False
    # How many cards a table may add, and what one is worth unless they say; 0 if they must.
    most_own_cards: int = 5
    own_card_points: int = 0
    # If not, nor is its size, and the leaflet decides all that a table has not agreed on.
    rules_known: bool = True
    # Names of it that also mean other things, such as "party", by language.
    everyday_words: Mapping[str, tuple[str, ...]] = field(
        default_factory=dict, compare=False, repr=False
    )
    # Whom it suits, by language.
    suits: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    # By reason code: classic's rules that stand on another basis here than `classic_basis`.
    bases: Mapping[str, Basis] = field(default_factory=dict, compare=False, repr=False)

    def name(self, language: str) -> str:
        return self.names.get(language) or self.names["en"]

    def summary(self, language: str) -> str:
        return self.summaries.get(language) or self.summaries["en"]

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        """Every kind on any side, by id."""
        return {kind.id: kind for kinds in self.sides.values() for kind in kinds}

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(key for key in OPTIONS if key not in self.ignores)

    @property
    def most_players(self) -> int:
        """A frame of tiles has no room for more than its box names. Cards only need a draw pile."""
        return self.max_players if self.tiles else MAX_PLAYERS

    @property
    def all_wild(self) -> bool:
        return bool(self.kinds) and all(kind.wild for kind in self.kinds.values())

    @property
    def swaps_hands(self) -> bool:
        return any(kind.effect in (Effect.SWAP, Effect.SHUFFLE) for kind in self.kinds.values())

    @property
    def classic_basis(self) -> Basis:
        """The basis, with this deck, of a rule that the classic sheet prints."""
        return Basis.PRINTED if self.sheet_read else Basis.CLASSIC

    def in_packs(self, packs: int) -> "Deck":
        """This many of the deck, shuffled together."""
        sides = {
            side: tuple(replace(k, copies=k.copies and k.copies * packs) for k in kinds)
            for side, kinds in self.sides.items()
        }
        most = min(self.max_players * packs, MAX_PLAYERS)
        return replace(self, sides=sides, size=self.size * packs, max_players=most)

    def check_player_count(self, count: int) -> None:
        least, most = self.min_players, self.max_players
        if not least <= count <= self.most_players:
            code = "player-count" if self.rules_known else "table-size"
            raise Refusal(code, "players", least=least, most=most, count=count)

    def side_points(self, side: Side = Side.LIGHT) -> int | None:
        """What the whole deck is worth on one side; None unless every count is printed."""
        kinds = [kind for kind in self.sides[side] if not kind.instead_of]
        if self.named_by_table or any(kind.copies is None for kind in kinds):
            return None
        return sum(kind.points * (kind.copies or 0) for kind in kinds)


@cache
def all_decks() -> Mapping[str, Deck]:
    """Every deck by id, the common ones first."""
    data = files("referee.rules") / "data"
    shared = tomllib.loads((data / "cards.toml").read_text("utf-8"))
    sources = {
        path.name.removesuffix(".toml"): tomllib.loads(path.read_text("utf-8"))
        for path in (data / "decks").iterdir()
        if path.name.endswith(".toml")
    }
    decks = [read_deck(deck_id, source, shared) for deck_id, source in sources.items()]
    decks.sort(key=lambda deck: (not deck.common, deck.order, deck.id))
    return {deck.id: deck for deck in decks}


def most_own_cards() -> int:
    """With any deck."""
    return max(deck.most_own_cards for deck in all_decks().values())


def find_deck(deck_id: str) -> Deck:
    try:
        return all_decks()[deck_id.strip() or DEFAULT_DECK]
    except KeyError:
        raise Refusal("unknown-deck", "deck", text=deck_id) from None


def read_deck(deck_id: str, source: Mapping[str, Any], shared: Mapping[str, Any]) -> Deck:
    """Build a deck from its file, whose cards fill in or override the shared descriptions."""
    source = _translated(source, "decks", deck_id)
    sides = {
        side: tuple(
            _read_kind(kind_id, _translated(shared.get(kind_id, {}) | own, "cards", kind_id))
            for kind_id, own in source[table].items()
        )
        for side, table in ((Side.LIGHT, "cards"), (Side.DARK, "dark-cards"))
        if table in source
    }
    # A deck file's numbers and flags are the fields of the same names.
    plain = [each.name for each in fields(Deck) if each.type in (int, bool)]
    unplayable = OPTIONS.keys() - _FOR_TILES if source.get("tiles") else ()
    return Deck(
        id=deck_id,
        names=source["name"],
        words=_words(source),
        everyday_words=_words(source, "everyday_words"),
        summaries=source["summary"],
        suits=source.get("suits", {}),
        sides=sides,
        min_players=source["players"][0],
        max_players=source["players"][1],
        rules=HouseRules().changed({key: str(text) for key, text in source["rules"].items()}),
        ignores=frozenset((*source.get("ignores", ()), *unplayable)),
        bases={code: Basis(text) for code, text in source.get("basis", {}).items()},
        **{key: source[key] for key in plain if key in source},
    )


def _translated(source: Mapping[str, Any], table: str, thing_id: str) -> dict[str, Any]:
    """With the names that a language's own folder gives, so that no deck file need know it."""
    merged = dict(source)
    for code in languages.folders():
        for key, given in languages.names_of(code, table, thing_id).items():
            merged[key] = {**merged.get(key, {}), code: given}
    return merged


def _read_kind(kind_id: str, source: dict[str, Any]) -> Kind:
    if kind_id.isdecimal():
        number = int(kind_id)
        source = {
            "face": kind_id,
            "name": {"en": kind_id},
            "points": number,
            "number": number,
        } | source
    rest = {key: value for key, value in source.items() if key not in ("name", "words", "effect")}
    rest.setdefault("adds_cards", bool(source.get("draw")))
    if "flex" in rest:
        rest["flex"] = FlexSide(rest["flex"])
    effect = Effect(source.get("effect", "none"))
    return Kind(id=kind_id, names=source["name"], words=_words(source), effect=effect, **rest)


def _words(source: Mapping[str, Any], key: str = "words") -> dict[str, tuple[str, ...]]:
    return {language: tuple(words) for language, words in source.get(key, {}).items()}
