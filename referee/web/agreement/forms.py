"""The form for an agreement. A control left at the deck's default posts an empty value.

Every button but the main one posts `redraw=<verb>:<what>`. The form carries that out and is drawn
again, by htmx or as a whole page.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from urllib.parse import parse_qsl, urlencode

from flask import request
from werkzeug.datastructures import MultiDict
from wtforms import Field, TextAreaField

from referee.game.names import name_key, tidy
from referee.rulebook.entries import all_entries
from referee.rules.agreement import (
    MAX_BOX_NAME_LENGTH,
    Agreement,
    OwnCard,
    PinnedRule,
    agree,
    check_agreement,
    usual_target,
)
from referee.rules.decks import DEFAULT_DECK, Deck, all_decks
from referee.rules.house import OPTIONS, PLAY_KEYS, PRESETS, HouseRules
from referee.rules.refusal import Refusal
from referee.web.agreement import boxes, ending
from referee.web.agreement.rules_text import WAYS_TO_WIN, offered
from referee.web.agreement.sentence import ENDING, OWN_CARD, OWN_RULE
from referee.web.core.forms import AppForm, LineField, NumberField
from referee.web.core.language import N_, language
from referee.web.core.pages import is_partial
from referee.web.core.refusals import explain
from referee.words.typed import reads_as_cards
from referee.words.vocabulary import deck_called

# Each bounds the work that one request can ask for.
_MAX_TAPS = _LINES_SEARCHED = 100
_OWN_CARD_FIELD = re.compile(r"own-(name|points|rule)-\d+")
_CARD_FIELDS = (
    {f"value-{kind}": NumberField() for deck in all_decks().values() for kind in deck.kinds}
    | {f"own-name-{row}": LineField(N_("Card name")) for row in boxes.ROWS}
    | {f"own-points-{row}": NumberField(N_("Points")) for row in boxes.ROWS}
    | {f"own-rule-{row}": LineField(N_("What it does (optional)")) for row in boxes.ROWS}
    | {boxes.NAME: LineField(N_("The name on the box"))}
)
_BY_THE_BOX = dict.fromkeys((*OPTIONS, *_CARD_FIELDS, "own_rules"), "")

_Fields = type("_Fields", (AppForm,), {key: LineField() for key in OPTIONS} | _CARD_FIELDS)


@dataclass(frozen=True)
class RuleChoice:
    text: str
    # What the control posts: nothing for the deck's default.
    value: str
    label: str
    checked: bool


class AgreementForm(_Fields):  # type: ignore[misc, valid-type]
    deck = LineField()
    own_cards = LineField()
    own_rules = TextAreaField(
        N_("Rules of your own"),
        description=N_(
            "One on each line, as on a blank card. The app shows them and does not judge them."
        ),
    )

    def __init__(
        self,
        last: Agreement | None = None,
        usual: Agreement | None = None,
        shelf: boxes.Shelf | None = None,
        **start: str,
    ) -> None:
        """It opens on `last` and the fields in `start`. `usual` is offered as a preset."""
        self.last, self.usual, self.shelf = last, usual or last, shelf
        self.entered: MultiDict[str, str]
        if request.method == "POST":
            self.entered = request.form.copy()
        else:
            self.entered = MultiDict(start | (as_entered(last) if last else request.args.to_dict()))
        self.taps = [tap for tap in self.entered.poplist("redraw") if tap]
        if len(self.taps) > _MAX_TAPS:
            raise Refusal("out-of-date")
        self.is_redrawn = bool(self.taps) or is_partial()
        self._read_box()
        self._read_entries()
        before = self.entered.to_dict()
        for tap in self.taps:
            verb, _, what = tap.partition(":")
            self._carry_out(verb, what)
        self.undo = self._way_back_to(before)
        self._complete_entries()
        super().__init__(formdata=self.entered)

    def validate_on_submit(self) -> bool:
        return not self.is_redrawn and bool(super().validate_on_submit())

    def agreement(self) -> Agreement:
        # The draft passes over a deck or a value that it cannot read, and this refuses it.
        agree(self.deck.data, self.texts)
        self._check_own_cards()
        check_agreement(self.draft)
        return self.draft

    def check(self) -> None:
        """Refuse what the main button would refuse."""
        self.agreement()

    @cached_property
    def refusal(self) -> Refusal | None:
        try:
            self.check()
        except Refusal as refusal:
            return refusal
        return None

    @property
    def obstacle(self) -> str:
        """Why the main button will not work yet, unless the form has been refused and says so."""
        if self.errors:
            return ""
        unread = (message for field in self for message in field.process_errors)
        return next(unread, "") or (explain(self.refusal) if self.refusal else "")

    @property
    def chosen(self) -> Deck:
        return all_decks().get(tidy(self.entered.get("deck", ""))) or all_decks()[DEFAULT_DECK]

    @property
    def way_to_win(self) -> str:
        return ending.way_to_win(self.entered, self.chosen)

    @property
    def ways_to_win(self) -> list[str]:
        chosen = self.way_to_win
        return [
            way for way in WAYS_TO_WIN if way == chosen or ending.can_be_played(way, self.chosen)
        ]

    @cached_property
    def texts(self) -> dict[str, str]:
        texts = {key: self.entered.get(key, "") for key in OPTIONS}
        texts |= ending.ending_texts(self.entered, self.chosen)
        return {key: tidy(text) for key, text in texts.items()}

    @cached_property
    def rules(self) -> HouseRules:
        """As far as the entries make sense."""
        rules = self.chosen.rules
        for key, text in self.texts.items():
            if key == "target":
                rules = replace(rules, target=usual_target(self.chosen, rules))
            with suppress(Refusal):
                rules = rules.changed({key: text} if text else {})
        return rules

    @cached_property
    def draft(self) -> Agreement:
        """What the screen shows, which `agreement` gives only if it can be played."""
        box = agree(self.chosen.id)
        values = ((kind, self[f"value-{kind}"].data, printed) for kind, printed in box.values)
        return replace(
            box,
            rules=self.rules,
            values=tuple((kind, usual if ours is None else ours) for kind, ours, usual in values),
            own_cards=tuple(self._own_cards()),
            own_rules=tuple(self._own_rules),
            pinned_rules=tuple(rule for rule in self.pinned_rules if rule.text),
            box_name=self[boxes.NAME].data if self.chosen.named_by_table else "",
        ).stating(self.texts)

    def choices(self, key: str) -> list[RuleChoice]:
        values = {text: text for text in OPTIONS[key].texts}
        if key == "packs":
            values[self.rules.text(key)] += f":{self.chosen.id}"
        values[self.draft.by_the_box().text(key)] = ""
        chosen = self.draft.text(key)
        return [
            RuleChoice(text, values[text], label, text == chosen)
            for text, label in offered(key, values, chosen, self.chosen).items()
        ]

    @property
    def own_card_rows(self) -> list[list[Field]]:
        """The name, points and rule of each."""
        return [[self[f"own-{part}-{row}"] for part in boxes.CARD_PARTS] for row in boxes.ROWS]

    @property
    def rows_on_show(self) -> list[list[Field]]:
        """Those that are filled in, and one more while there is room for it."""
        rows = enumerate(self.own_card_rows, 1)
        used = max(
            (at for at, row in rows if any(self.entered.get(f.name) for f in row)), default=0
        )
        return self.own_card_rows[: used + (used < self.chosen.most_own_cards)]

    @property
    def box_fields(self) -> dict[str, str]:
        """What the form must be told again of its box, and of those that it has set aside."""
        shown = boxes.packed(self.entered, self.chosen.id)
        return {boxes.SHOWN: shown} | boxes.kept_aside(self.entered)

    @property
    def remembered(self) -> list[boxes.Remembered]:
        """The table's boxes that are not on the form: the latest, or those being looked for."""
        typed = name_key(self[boxes.NAME].data)
        # A name that has just been typed may be that of a box whose cards are still to be fetched.
        is_whole = bool(self.draft.own_cards) or not self.is_redrawn
        others = [
            box
            for box in (self.shelf.boxes if self.shelf else ())
            if not is_whole or (box.deck_id, name_key(box.name)) != (self.chosen.id, typed)
        ]
        others.sort(key=lambda box: typed not in name_key(box.name))
        return others[: boxes.MOST_REMEMBERED]

    @property
    def suggestions(self) -> dict[str, Deck]:
        """The decks that the typed name may mean in place of the chosen one, by their taps."""
        name, called = self[boxes.NAME].data, self._deck_called()
        named = [deck for deck in all_decks().values() if deck.named_by_table]
        if not name or (not called and self.chosen in named):
            return {}
        decks = [called] if called else named
        if called == self.chosen:
            # The way back, for a name that only sounds like another deck's.
            decks = [d for d in named if d != called and boxes.ASIDE + d.id in self.entered]
        return {f"set:{urlencode({'deck': deck.id, boxes.NAME: name})}": deck for deck in decks}

    @property
    def pinned_rules(self) -> list[PinnedRule]:
        """They are written on a rulebook entry. The form can only reword or empty them."""
        return [
            PinnedRule(topic, tidy(self.entered.get(f"pinned-{topic}", "")))
            for topic in (rule.topic for rule in (self.usual.pinned_rules if self.usual else ()))
        ]

    def pinned_title(self, rule: PinnedRule) -> str:
        entry = all_entries().get(rule.topic)
        return entry.title(language()) if entry else rule.topic

    @cached_property
    def presets(self) -> dict[str, Mapping[str, str]]:
        """The fields that each sets. One that touches the ending sets all of it."""
        presets = {"last": as_entered(self.usual)} if self.usual else {}
        for name, rules in PRESETS.items():
            ends = ending.PLAIN if "scoring" in rules else {}
            presets[name] = dict.fromkeys(PLAY_KEYS, "") | ends | dict(rules)
        # A box that the table has described keeps its description.
        kept = boxes.EMPTY if self.chosen.named_by_table else ()
        plain = {name: "" for name in _BY_THE_BOX if name not in kept}
        presets["box"] = plain | {f"pinned-{rule.topic}": "" for rule in self.pinned_rules}
        return {name: self.changeable(fields) for name, fields in presets.items()}

    @cached_property
    def preset(self) -> str | None:
        """One that would change nothing: the one just tapped, or else the first."""
        shown, usual = as_entered(self.draft), self.chosen.rules.texts()
        fitting = [
            name
            for name, fields in self.presets.items()
            if all(
                shown.get(key, "") in (text, "" if text == usual.get(key) else text)
                for key, text in fields.items()
                if key not in self.chosen.ignores
            )
        ]
        return min(fitting, key=lambda name: f"preset:{name}" not in self.taps, default=None)

    def changeable(self, fields: Mapping[str, str]) -> Mapping[str, str]:
        """Those of these changes that one tap may make."""
        return fields

    def removal(self, key: str) -> Mapping[str, str]:
        """The changes that take one clause out of the sentence."""
        kind, _, text = key.partition(":")
        fields = {key: ""}
        if kind == ENDING:
            fields = ending.PLAIN
        elif kind == OWN_RULE:
            lines = self.entered.get("own_rules", "").splitlines()
            kept = [line for line in lines[:_LINES_SEARCHED] if tidy(line) != text]
            fields = {"own_rules": "\n".join(kept + lines[_LINES_SEARCHED:])}
        elif kind == OWN_CARD:
            rows = (n for n in boxes.ROWS if tidy(self.entered.get(f"own-name-{n}", "")) == text)
            fields = {f"own-{part}-{row}": "" for row in rows for part in boxes.CARD_PARTS}
        return self.changeable(fields)

    def has_errors_in(self, *prefixes: str) -> bool:
        return any(name and name.startswith(prefixes) for name in self.errors)

    def _deck_called(self) -> Deck | None:
        return deck_called(self.entered.get(boxes.NAME, "")[:MAX_BOX_NAME_LENGTH], language())

    def _read_box(self) -> None:
        shown = self.entered.get(boxes.SHOWN, "")
        was, called = boxes.unpacked(shown), self._deck_called()
        name = self.entered.get(boxes.NAME, "")
        is_typed = name != was.get(boxes.NAME, "") and was.get("deck") == self.chosen.id
        if is_typed and (not self.chosen.named_by_table or called not in (None, self.chosen)):
            self._look_for(name[:MAX_BOX_NAME_LENGTH], called)
        boxes.change_deck(self.entered, shown, self.chosen.id, self.is_redrawn)

    def _look_for(self, name: str, called: Deck | None) -> None:
        """What the name leads to is shown before anything is dealt with it."""
        deck_id = called.id if called else ""
        if box := self.shelf and self.shelf.find(name, deck_id):
            taps = [f"box:{box.game}"]
            # A name that may be half typed is not finished under the person's fingers.
            if is_partial() and name_key(box.name).startswith(f"{name_key(name)} "):
                taps.append(f"set:{urlencode({boxes.NAME: name})}")
            self.taps[:0] = taps
            self.entered["deck"], self.is_redrawn = box.deck_id, True
        elif deck_id not in ("", self.chosen.id):
            self.entered["deck"], self.is_redrawn = deck_id, True

    def _take_down(self, game: str) -> None:
        """A remembered box, with its values. Where only the table knows its rules, with those."""
        if self.shelf and game in (str(box.game) for box in self.shelf.boxes):
            agreement = self.shelf.agreement_in(int(game))
            fields = as_entered(agreement)
            if agreement.box.rules_known:
                fields = {name: fields[name] for name in ("deck", *_CARD_FIELDS)}
            self._enter(self.changeable(fields))

    def _read_entries(self) -> None:
        self._read_packs_and_ending()

    def _read_packs_and_ending(self) -> None:
        # Packs that the form came with name their deck, and are not mixed into another.
        packs, _, deck_id = self.entered.get("packs", "").partition(":")
        self.entered["packs"] = packs if deck_id in ("", self.chosen.id) else ""
        ending.show_as_a_way(self.entered, self.chosen)

    def _carry_out(self, verb: str, what: str) -> None:
        if verb == "preset":
            self._enter(self.presets.get(what, {}))
        elif verb == "drop":
            self._enter(self.removal(what))
        elif verb == "box":
            self._take_down(what)
        elif verb == "set":
            self._enter(dict(parse_qsl(what, keep_blank_values=True)))

    def _enter(self, fields: Mapping[str, str]) -> None:
        shown = boxes.packed(self.entered, self.chosen.id)
        self.entered["deck"] = fields.get("deck", self.entered.get("deck", ""))
        boxes.change_deck(self.entered, shown, self.chosen.id, redrawn=True)
        for name, text in fields.items():
            self.entered[name] = text
        self._read_packs_and_ending()

    def _way_back_to(self, before: Mapping[str, str]) -> str:
        """The tap that undoes a preset or a removal, which can take away what was typed."""
        if not any(tap.startswith(("preset:", "drop:", "box:")) for tap in self.taps):
            return ""
        was = {k: before.get(k, "") for k, now in self.entered.items() if now != before.get(k, "")}
        was = {name: text for name, text in was.items() if not name.startswith(boxes.ASIDE)}
        return f"set:{urlencode(was)}" if was else ""

    def _complete_entries(self) -> None:
        """A deck with no points gets its own way to win, in place of one that needs them."""
        if self.is_redrawn:
            for name in ("scoring", f"counts-{self.way_to_win}"):
                if not ending.can_be_played(self.entered.get(name, ""), self.chosen):
                    self.entered[name] = ""

    @property
    def _own_rules(self) -> list[str]:
        return list(filter(None, map(tidy, self.entered.get("own_rules", "").splitlines())))

    def _own_cards(self) -> Iterator[OwnCard]:
        """Without one that still lacks its points."""
        usual = self.chosen.own_card_points or None
        for name, points, rule in self.own_card_rows:
            worth = usual if points.data is None and name.data else points.data
            if worth is not None:
                yield OwnCard(name.data, worth, rule.data)

    def _check_own_cards(self) -> None:
        sent = (name for name, text in self.entered.items() if text.strip())
        room = {
            field.name for row in self.own_card_rows[: self.chosen.most_own_cards] for field in row
        }
        if any(_OWN_CARD_FIELD.fullmatch(name) and name not in room for name in sent):
            raise Refusal("too-many-own-cards", "own_cards", most=self.chosen.most_own_cards)
        rows = [[field.data for field in row] for row in self.own_card_rows]
        if any(rule and not name for name, _, rule in rows):
            raise Refusal("own-card-needs-name", "own_cards")
        if not self.chosen.own_card_points and any(name and n is None for name, n, _ in rows):
            raise Refusal("own-card-needs-points", "own_cards")
        # One that a game already has stays, or its rules could never be changed again.
        had = {card.name for card in self.last.own_cards} if self.last else set()
        for name, *_ in rows:
            if name and name not in had and reads_as_cards(name, self.chosen, language()):
                raise Refusal("card-name-taken", "own_cards", text=name)


def as_entered(agreement: Agreement) -> dict[str, str]:
    box, rules = agreement.box, agreement.rules
    entered = _BY_THE_BOX | {key: rules.text(key) for key in agreement.house_keys}
    entered["target"] = "" if rules.target == usual_target(box, rules) else rules.text("target")
    entered |= {"deck": box.id, "own_rules": "\n".join(agreement.own_rules)}
    entered |= {f"value-{kind}": str(points) for kind, points in agreement.changed_values.items()}
    entered |= {f"pinned-{rule.topic}": rule.text for rule in agreement.pinned_rules}
    return entered | boxes.as_fields(agreement)
