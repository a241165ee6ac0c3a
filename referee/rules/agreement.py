"""What a table plays by: a deck, house rules, card values and anything of its own."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Any

from referee.rules.basis import Basis
from referee.rules.cards import Effect, Kind
from referee.rules.decks import DEFAULT_DECK, Deck, find_deck
from referee.rules.house import OPTIONS, PLAY_KEYS, ROUNDS_TO_WIN, WITHOUT_POINTS, HouseRules
from referee.rules.refusal import Refusal

MAX_CARD_POINTS = 1000
MAX_OWN_RULES = 10
MAX_OWN_RULE_LENGTH = 300
MAX_CARD_NAME_LENGTH = 30
MAX_BOX_NAME_LENGTH = 40
# What a deal must leave to draw when there are more players than the box names.
FAIR_DRAW_PILE = 20
# The numbers of players that make two teams with one pack.
TEAM_SIZES = (4, 6, 8, 10)


@dataclass(frozen=True)
class OwnCard:
    name: str
    points: int
    # What it does, in the table's words. The app quotes it, and does not judge it.
    rule: str = ""


@dataclass(frozen=True)
class PinnedRule:
    """A rule in the table's own words, which goes ahead of one rulebook entry."""

    topic: str
    text: str


@dataclass(frozen=True)
class Agreement:
    """Stored whole with a game, so that a later change to a deck file never changes a score."""

    deck_id: str
    rules: HouseRules
    values: tuple[tuple[str, int], ...]
    knockout_bonus: int = 0
    own_cards: tuple[OwnCard, ...] = ()
    own_rules: tuple[str, ...] = ()
    pinned_rules: tuple[PinnedRule, ...] = ()
    # What the table calls its box, where the deck stands for many.
    box_name: str = ""
    # Where the box's rules are not known: the options that the table has agreed on.
    stated: tuple[str, ...] = ()

    @property
    def box(self) -> Deck:
        """The deck as printed."""
        return find_deck(self.deck_id)

    @cached_property
    def points(self) -> Mapping[str, int]:
        """The value of every card at this table, by id."""
        return dict(self.values) | {kind.id: kind.points for kind in self._own_kinds}

    @cached_property
    def deck(self) -> Deck:
        """The deck as this table plays it: its name, packs and values, and its own cards."""
        box = self.box.in_packs(self.packs)
        sides = {
            side: tuple(replace(k, points=self.points.get(k.id, k.points)) for k in kinds)
            + self._own_kinds
            for side, kinds in box.sides.items()
        }
        names = {"en": self.box_name} if self.box_name else box.names
        return replace(box, names=names, sides=sides, knockout_bonus=self.knockout_bonus)

    def own_card(self, kind: Kind) -> OwnCard | None:
        """None for a card of the deck's file."""
        ids = (own.id for own in self._own_kinds)
        return dict(zip(ids, self.own_cards, strict=True)).get(kind.id)

    @property
    def packs(self) -> int:
        return 1 if "packs" in self.box.ignores else self.rules.packs

    @cached_property
    def _own_kinds(self) -> tuple[Kind, ...]:
        faces = _faces([card.name for card in self.own_cards])
        return tuple(
            Kind(
                id=f"own-{position}",
                face=faces[position - 1],
                names={"en": card.name},
                points=card.points,
                wild=self.box.rules_known,
                effect=Effect.OTHER,
            )
            for position, card in enumerate(self.own_cards, 1)
        )

    @cached_property
    def house_keys(self) -> tuple[str, ...]:
        """The options on which this table departs from its box."""
        agreed = {*self.rules.differences(self.box.rules), *self.stated}
        return tuple(key for key in self.box.options if key in agreed)

    def leaves_to_leaflet(self, key: str) -> bool:
        """Whether neither the app nor the table knows this option's value."""
        return not self.box.rules_known and key in PLAY_KEYS and key not in self.house_keys

    def text(self, key: str) -> str:
        """An option's value as forms spell it; empty if it is left to the leaflet."""
        return "" if self.leaves_to_leaflet(key) else self.rules.text(key)

    def stating(self, texts: Mapping[str, str]) -> "Agreement":
        """With these options counted as agreed on, and those that are empty as not."""
        if self.box.rules_known:
            return self
        said = dict.fromkeys(self.stated, "kept") | dict(texts)
        keys = (key for key in self.box.options if key in PLAY_KEYS and said.get(key, "").strip())
        return replace(self, stated=tuple(keys))

    @property
    def play_keys(self) -> tuple[str, ...]:
        """Those of them that change how cards are played, and not the goal or the packs."""
        return tuple(key for key in self.house_keys if key in PLAY_KEYS)

    @property
    def changed_values(self) -> dict[str, int]:
        printed = self.box.kinds
        return {
            kind_id: points
            for kind_id, points in self.values
            if kind_id in printed and printed[kind_id].points != points
        }

    @property
    def added_cards(self) -> tuple[OwnCard, ...]:
        """The table's own cards, unless they only describe its box."""
        return () if self.box.named_by_table else self.own_cards

    @property
    def departures(self) -> int:
        """How many things a newcomer who knows the box must be told."""
        own = len(self.added_cards) + len(self.own_rules) + len(self.pinned_rules)
        return len(self.play_keys) + len(self.changed_values) + own

    def basis(self, key: str, otherwise: Basis = Basis.PRINTED) -> Basis:
        """The basis of an answer that one option decided."""
        return Basis.HOUSE if key in self.house_keys else otherwise

    def by_the_box(self) -> "Agreement":
        return replace(self, rules=self.box.rules, stated=())

    def with_end_of(self, other: "Agreement") -> "Agreement":
        """With the other's target and limit on rounds, which belong to a game and not a round."""
        rules = replace(self.rules, target=other.rules.target, round_limit=other.rules.round_limit)
        return replace(self, rules=rules)

    def with_changes(self, before: "Agreement", after: "Agreement") -> "Agreement":
        """With whatever was changed between those two, and nothing else of theirs."""
        keys = after.rules.differences(before.rules)
        changes: dict[str, Any] = {
            part: getattr(after, part)
            for part in ("own_cards", "own_rules", "pinned_rules", "box_name")
            if getattr(after, part) != getattr(before, part)
        }
        changes["rules"] = replace(self.rules, **{key: getattr(after.rules, key) for key in keys})
        if after.deck_id != before.deck_id:
            its = ("deck_id", "values", "knockout_bonus", "box_name", "stated")
            return replace(self, **changes | {part: getattr(after, part) for part in its})
        revalued = dict(set(after.values) - set(before.values))
        changes["values"] = tuple((kind, revalued.get(kind, n)) for kind, n in self.values)
        if self.deck_id != after.deck_id and self.box.named_by_table | after.box.named_by_table:
            # They describe another box than this one.
            changes |= {"box_name": self.box_name, "own_cards": self.own_cards}
        restated = {*after.stated} ^ {*before.stated}
        return replace(self, **changes).stating({k: k * (k in after.stated) for k in restated})

    def check_players(self, count: int, hand_sizes: Sequence[int | None] = ()) -> None:
        """Refuse a number of players that cannot be dealt in. Some may have a hand of their own.

        The refusal's `packs` fact is how many packs would do, if any number would.
        """
        try:
            self._check_deal(count, hand_sizes)
        except Refusal as refusal:
            for packs in range(self.packs + 1, OPTIONS["packs"].most + 1):
                with suppress(Refusal):
                    more = replace(self, rules=replace(self.rules, packs=packs))
                    more._check_deal(count, hand_sizes)
                    refusal.facts.setdefault("packs", packs)
            raise

    def packs_advised(self, count: int) -> int:
        """As many as seat everyone by the box's own range, or else the most that can be mixed."""
        if "packs" in self.box.ignores:
            return 1
        return min(ceil(count / self.box.max_players), OPTIONS["packs"].most)

    def _check_deal(self, count: int, hand_sizes: Sequence[int | None]) -> None:
        deck, usual = self.deck, self.rules.hand_size
        deck.check_player_count(count)
        if not deck.rules_known:
            return
        dealt = count * usual + sum(size - usual for size in hand_sizes if size)
        left = deck.size - dealt - (0 if deck.tiles else 1)
        if count > deck.max_players and left < FAIR_DRAW_PILE:
            raise Refusal("small-draw-pile", "players", count=count, least=FAIR_DRAW_PILE)
        if left < 0:
            raise Refusal(
                "deal-too-big", "hand_size", count=count, hand=usual, dealt=dealt, size=deck.size
            )

    def check_teams(self, count: int) -> None:
        if self.rules.teams and (count % 2 or count < min(TEAM_SIZES)):
            raise Refusal("uneven-teams", "teams", count=count)


def agree(
    deck_id: str = DEFAULT_DECK,
    texts: Mapping[str, str] | None = None,
    values: Mapping[str, int] | None = None,
    own_cards: Iterable[OwnCard] = (),
    own_rules: Iterable[str] = (),
    pinned_rules: Iterable[PinnedRule] = (),
    box_name: str = "",
) -> Agreement:
    """Make an agreement. An option that is missing or empty takes the deck's default."""
    box, texts, values = find_deck(deck_id), texts or {}, values or {}
    rules = box.rules.changed(texts)
    if not texts.get("target", "").strip():
        rules = replace(rules, target=usual_target(box, rules))
    agreement = Agreement(
        deck_id=box.id,
        rules=rules,
        values=tuple((k.id, values.get(k.id, k.points)) for k in box.kinds.values()),
        knockout_bonus=box.knockout_bonus,
        own_cards=tuple(own_cards),
        own_rules=tuple(own_rules),
        pinned_rules=tuple(pinned_rules),
        box_name=box_name,
    ).stating(texts)
    check_agreement(agreement)
    return agreement


def usual_target(box: Deck, rules: HouseRules) -> int | None:
    """The target of a table that has not named one."""
    return {"wins": ROUNDS_TO_WIN, "places": None}.get(rules.scoring, box.rules.target)


def check_agreement(agreement: Agreement) -> None:
    """Refuse what cannot be played with any number of players, or is over a limit."""
    # Reading the options back holds an agreement from a file to the same ranges as a form.
    agreement.rules.changed(agreement.rules.texts())
    if not agreement.box.has_points and agreement.rules.scoring not in WITHOUT_POINTS:
        raise Refusal("deck-has-no-points", "scoring")
    if agreement.rules.scoring == "places" and agreement.rules.teams:
        raise Refusal("places-in-teams", "teams")
    for kind_id, points in agreement.values:
        if not 0 <= points <= MAX_CARD_POINTS:
            raise Refusal("out-of-range", f"value-{kind_id}", least=0, most=MAX_CARD_POINTS)
    if not 0 <= agreement.knockout_bonus <= MAX_CARD_POINTS:
        raise Refusal("out-of-range", least=0, most=MAX_CARD_POINTS)
    _check_box(agreement)
    _check_own_cards(agreement)
    own_rules = (*agreement.own_rules, *(rule.text for rule in agreement.pinned_rules))
    if len(own_rules) > MAX_OWN_RULES:
        raise Refusal("too-many-own-rules", "own_rules", most=MAX_OWN_RULES)
    if any(len(rule) > MAX_OWN_RULE_LENGTH for rule in own_rules):
        raise Refusal("text-too-long", "own_rules", most=MAX_OWN_RULE_LENGTH)


def _check_box(agreement: Agreement) -> None:
    if len(agreement.box_name) > MAX_BOX_NAME_LENGTH:
        raise Refusal("text-too-long", "box", most=MAX_BOX_NAME_LENGTH)
    box = agreement.box
    named_in_vain = agreement.box_name and not box.named_by_table
    can_state = () if box.rules_known else {*box.options} & {*PLAY_KEYS}
    if named_in_vain or any(key not in can_state for key in agreement.stated):
        raise Refusal("box-is-known", "deck")


def _check_own_cards(agreement: Agreement) -> None:
    if len(agreement.own_cards) > (most := agreement.box.most_own_cards):
        raise Refusal("too-many-own-cards", "own_cards", most=most)
    taken = {
        name.casefold() for kind in agreement.box.kinds.values() for name in kind.names.values()
    }
    for card in agreement.own_cards:
        if not card.name.strip():
            raise Refusal("own-card-needs-name", "own_cards")
        if len(card.name) > MAX_CARD_NAME_LENGTH:
            raise Refusal("text-too-long", "own_cards", most=MAX_CARD_NAME_LENGTH)
        if len(card.rule) > MAX_OWN_RULE_LENGTH:
            raise Refusal("text-too-long", "own_cards", most=MAX_OWN_RULE_LENGTH)
        if card.name.casefold() in taken:
            raise Refusal("card-name-taken", "own_cards", text=card.name)
        if not 0 <= card.points <= MAX_CARD_POINTS:
            raise Refusal("out-of-range", "own_cards", least=0, most=MAX_CARD_POINTS)
        taken.add(card.name.casefold())


def _faces(names: Sequence[str]) -> list[str]:
    """Two characters for each of a table's own cards, and no two cards alike."""
    starts = [name[:2].strip() for name in names]
    initials = ["".join(word[0] for word in name.split()[:2]) for name in names]
    numbered = [f"{name[:1]}{position}" for position, name in enumerate(names, 1)]
    return next(
        faces
        for faces in (starts, initials, numbered)
        if len({face.casefold() for face in faces}) == len(names)
    )
