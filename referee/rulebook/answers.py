"""An entry's answer for one deck and one table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from referee.languages import SOURCE
from referee.rulebook.entries import Case, Entry, all_entries
from referee.rulebook.facts import Told, facts_of, holds, told_facts
from referee.rulebook.wording import wording
from referee.rules.agreement import Agreement, agree
from referee.rules.basis import Basis
from referee.rules.decks import DEFAULT_DECK, Deck
from referee.rules.house import OPTIONS, PLAY_KEYS, Option

# What a rule about cards comes to in a game played with tiles.
_TILES = Case("tiles", basis=None)
_NO_DRAW_CARDS = Case("no-draw-cards", basis=None)
_NO_DRAW_PILE = Case("no-draw-pile", basis=None)
_LEAFLET = Case("leaflet", basis=None)
# What a table can change in a tap, beside the answer that it decides.
_CHANGEABLE = (*PLAY_KEYS, "scoring", "packs")
_MOST_KEYS = 2
# A rule is the same whichever draw card is its example, and however its cards are got or scored.
_BESIDE_THE_RULE = ("smaller", "bigger", "hitting", "draw_sizes", "launcher", "counts_cards")


@dataclass(frozen=True)
class Note:
    text: str
    # None for advice, and where the rule is unknown.
    basis: Basis | None
    headline: str = ""
    see: str | None = None
    # The id of its text.
    id: str = field(default="", compare=False)
    # The cases to which it is an exception.
    under: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Answer:
    topic: str
    title: str
    headline: str
    reason: str
    basis: Basis | None
    notes: tuple[Note, ...]
    # What would hold without the table's changes, when that differs.
    box: Note | None
    related: tuple[str, ...]
    ruling: str | None
    house_rule: str | None
    asked: Agreement
    # The deck that it was answered for.
    deck: Deck
    # It is for a table at which just two are dealt in.
    two: bool = False
    # The particular case that it answers; None for the entry as a whole.
    case: str | None = None
    # The house rules that decide it.
    keys: tuple[str, ...] = ()
    # The table's own rule for this entry, which goes ahead of it.
    pinned: str = ""

    @property
    def other_deck(self) -> bool:
        """Whether it is about a card or a game that the deck asked about does not have."""
        return self.deck.id != self.asked.deck_id

    @property
    def from_game(self) -> bool:
        """Whether it is read off the scoreboard."""
        return self.case in all_entries()[self.topic].from_game

    @property
    def text(self) -> str:
        """The answer and its reason as plain text."""
        return f"{self.headline}. {self.reason}"


@lru_cache(maxsize=512)
def answer(topic_id: str, agreement: Agreement, language: str, two: bool = False) -> Answer:
    """Answer a topic. What differs from the untouched box is a house rule, unless we supply it."""
    entry, asked = all_entries()[topic_id], agreement
    agreement = _answered_for(entry, asked)
    main, notes = _say(entry, agreement, language, two)
    box_main, box_notes = _say(entry, _box(agreement.deck_id, agreement.box_name), language, two)
    box, facts = _box_version(main, box_main, agreement), facts_of(agreement, two)
    arises = not (agreement.deck.tiles or stand_in(entry, agreement))
    has_ruling = arises and holds(entry.ruling_when, facts)
    is_left = stand_in(entry, agreement) is _LEAFLET
    keys = (entry.house_rule, *(() if is_left else _deciding_keys(entry.answers, facts)))
    return Answer(
        topic=entry.id,
        title=entry.title(language),
        headline=main.headline,
        reason=main.text,
        basis=Basis.HOUSE if box and main.basis is not Basis.USUAL else main.basis,
        notes=tuple(
            replace(note, basis=Basis.HOUSE)
            if note.basis in (Basis.PRINTED, Basis.CLASSIC) and note not in box_notes
            else note
            for note in notes
        ),
        box=box,
        related=entry.related,
        ruling=entry.ruling if has_ruling else None,
        house_rule=entry.house_rule,
        asked=asked,
        deck=agreement.deck,
        two=two,
        keys=_offered(keys, agreement) if agreement is asked else (),
        pinned=next((rule.text for rule in asked.pinned_rules if rule.topic == entry.id), ""),
    )


@lru_cache(maxsize=512)
def particulars(whole: Answer, language: str) -> Mapping[str, Answer]:
    """The answers to an entry's particular cases that can arise at the table, by case."""
    cases = (case.id for case in all_entries()[whole.topic].cases)
    return {case: said for case in cases if (said := particular(whole, case, language, Told()))}


def particular(whole: Answer, case_id: str, language: str, told: Told) -> Answer | None:
    """None if the case cannot arise at the table."""
    entry = all_entries()[whole.topic]
    agreement = whole.asked if case_id in entry.any_deck else _answered_for(entry, whole.asked)
    if stand_in(entry, agreement) and case_id not in entry.from_game:
        return None
    answers = next(case.answers for case in entry.cases if case.id == case_id)
    path = (entry.section, entry.id, "cases", case_id)
    facts = told_facts(told, agreement, whole.two) | {"in_general": whole.headline}
    if (here := _first(entry, answers, path, facts, language)) is None:
        return None
    said = replace(
        whole,
        title=wording(language).text(*path, "title"),
        headline=here.headline,
        reason=here.text,
        basis=here.basis,
        notes=tuple(note for note in whole.notes if case_id in note.under),
        deck=agreement.deck,
        case=case_id,
    )
    if said.from_game:
        return replace(said, box=None, keys=(), pinned="", ruling=None)
    box_facts = told_facts(told, _box(agreement.deck_id), whole.two)
    by_the_box = _first(entry, answers, path, box_facts, language)
    box = None if told.cards else whole.box
    if by_the_box:
        box = _box_version(here, by_the_box, agreement)
    agreed = (box or not by_the_box) and here.basis in (Basis.PRINTED, Basis.CLASSIC)
    keys = (*_deciding_keys(answers, facts), *whole.keys[:1])
    return replace(
        said,
        basis=Basis.HOUSE if agreed else here.basis,
        box=box,
        keys=_offered(keys, agreement) if agreement is whole.asked else (),
    )


def is_about(entry: Entry, agreement: Agreement) -> bool:
    """False for an entry about a card or a game that this deck does not have."""
    return holds(entry.needs, facts_of(agreement))


def stand_in(entry: Entry, agreement: Agreement) -> Case | None:
    """What is said in place of an entry whose question cannot arise with this deck."""
    if agreement.deck.tiles:
        return None if entry.tiles else _TILES
    if not agreement.box.rules_known:
        return None if holds(entry.any_box, facts_of(agreement)) else _LEAFLET
    if agreement.box.launcher and entry.draw_pile:
        return _NO_DRAW_PILE
    return _NO_DRAW_CARDS if entry.draw_cards and not facts_of(agreement)["smaller"] else None


def agreed_rule(key: str, agreement: Agreement, language: str) -> str:
    """What a table has agreed on one option, in words that assume nothing else of its box."""
    words, text = wording(language), agreement.rules.text(key)
    value = text if text in wording(SOURCE).table("agreed", key) else "number"
    return words.text("agreed", key, value, facts=facts_of(agreement))


@lru_cache(maxsize=64)
def _box(deck_id: str, name: str = "") -> Agreement:
    return agree(deck_id, box_name=name)


def _answered_for(entry: Entry, asked: Agreement) -> Agreement:
    return _box(entry.home) if entry.home and not is_about(entry, asked) else asked


def _say(entry: Entry, agreement: Agreement, language: str, two: bool) -> tuple[Note, list[Note]]:
    facts, path = facts_of(agreement, two), (entry.section, entry.id)
    instead, key = stand_in(entry, agreement), entry.house_rule
    if instead is _LEAFLET and key and key in agreement.house_keys:
        reason = wording(language).text("agreed", "reason")
        return Note(reason, Basis.HOUSE, agreed_rule(key, agreement, language)), []
    if instead:
        return _write(instead, ("words",), facts, language), []
    main = _first(entry, entry.answers, (*path, "answers"), facts, language)
    assert main, f"no answer of {entry.id} holds"
    notes = (_first(entry, (case,), (*path, "notes"), facts, language) for case in entry.notes)
    return main, [note for note in notes if note]


def _first(
    entry: Entry,
    cases: tuple[Case, ...],
    path: tuple[str, ...],
    facts: Mapping[str, Any],
    language: str,
) -> Note | None:
    if (case := _holding(cases, facts)) is None:
        return None
    return _sourced(_write(case, path, facts, language), entry, cases, path, facts)


def _holding(cases: tuple[Case, ...], facts: Mapping[str, Any]) -> Case | None:
    return next((case for case in cases if holds(case.when, facts)), None)


def _write(case: Case, path: tuple[str, ...], facts: Mapping[str, Any], language: str) -> Note:
    words, basis = wording(language), facts["deck"].bases.get(case.code, case.basis)
    if isinstance(wording(SOURCE).table(*path)[case.id], str):
        text = words.text(*path, case.id, facts=facts)
        return Note(text, basis, see=case.see, id=case.id, under=case.under)
    headline, reason = (
        words.text(*path, case.id, part, facts=facts) for part in ("headline", "reason")
    )
    return Note(reason, basis, headline, case.see, case.id)


def _sourced(
    note: Note,
    entry: Entry,
    cases: tuple[Case, ...],
    path: tuple[str, ...],
    facts: Mapping[str, Any],
) -> Note:
    """For a deck whose sheet was not read, what classic says too is only assumed from classic.

    "Deal 5 cards each" is Junior's own rule, and a reason with "or another wild" in it is Flex's.
    """
    deck, ours = facts["deck"], _holding(cases, facts)
    if note.basis is Basis.PRINTED and not deck.rules_known:
        return replace(note, basis=Basis.HOUSE)
    if note.basis is not Basis.PRINTED or not ours:
        return note
    if (
        (entry.home and path[-1] not in entry.any_deck)
        or deck.sheet_read
        or ours.code in deck.bases
    ):
        return note
    told = Told(tuple(kind.id for kind in facts["pair"] or facts["named"]))
    classic = told_facts(told, _box(DEFAULT_DECK), facts["two"])
    if (case := _holding(cases, classic)) is None:
        return note
    here, there = _gist(ours, path, facts), _gist(case, path, classic)
    is_same = here.headline == there.headline and (case != ours or here.text == there.text)
    return replace(note, basis=deck.classic_basis) if is_same else note


def _gist(case: Case, path: tuple[str, ...], facts: Mapping[str, Any]) -> Note:
    classic = facts_of(_box(DEFAULT_DECK))
    return _write(case, path, {**facts, **{key: classic[key] for key in _BESIDE_THE_RULE}}, SOURCE)


def _box_version(here: Note, by_the_box: Note, agreement: Agreement) -> Note | None:
    if not agreement.box.rules_known:
        return None
    if here.headline != by_the_box.headline:
        return Note(f"{by_the_box.headline}.", by_the_box.basis)
    if here.text != by_the_box.text:
        sentences = re.split(r"(?<=\.) ", by_the_box.text)
        other = " ".join(each for each in sentences if each not in here.text)
        return Note(other or by_the_box.text, by_the_box.basis)
    return None


def _deciding_keys(cases: tuple[Case, ...], facts: Mapping[str, Any]) -> list[str]:
    """The options that would give another answer. Those that would leave it without one go last."""
    now = _holding(cases, facts)
    tested = dict.fromkeys(re.findall(r"(?<![.\w])\w+", " ".join(case.when for case in cases)))
    others = {
        key: {_holding(cases, {**facts, key: option.read(text)}) for text in _on_offer(option)}
        - {now}
        for key in tested
        if key in _CHANGEABLE and (option := OPTIONS[key])
    }
    # The option that is tested last tells the answers apart most finely.
    keys = [key for key in reversed(others) if others[key]]
    return sorted(keys, key=lambda key: (key == "scoring", others[key] == {None}))


def _on_offer(option: Option) -> tuple[str, ...]:
    return tuple(option.choices or map(str, option.usual))


def _offered(keys: Sequence[str | None], agreement: Agreement) -> tuple[str, ...]:
    offered = dict.fromkeys(key for key in keys if key and key in agreement.box.options)
    return tuple(offered)[:_MOST_KEYS]
