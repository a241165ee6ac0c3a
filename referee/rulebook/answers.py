"""An entry's answer for one deck and one table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from referee.languages import SOURCE
from referee.rulebook.entries import Case, Entry, all_entries
from referee.rulebook.facts import facts_of, holds, stack_facts
from referee.rulebook.wording import wording
from referee.rules.agreement import Agreement, agree
from referee.rules.basis import Basis
from referee.rules.decks import DEFAULT_DECK, Deck
from referee.rules.house import OPTIONS, PLAY_KEYS, Option

# What a rule about cards comes to in a game played with tiles.
_TILES = Case("tiles", basis=None)
_NO_DRAW_CARDS = Case("no-draw-cards", basis=None)
# What a table can change in a tap, beside the answer that it decides.
_CHANGEABLE = (*PLAY_KEYS, "scoring", "packs")
_MOST_KEYS = 2


@dataclass(frozen=True)
class Note:
    text: str
    # None for advice, and where the rule is unknown.
    basis: Basis | None
    headline: str = ""
    see: str | None = None
    # The id of its text.
    id: str = field(default="", compare=False)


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
    def text(self) -> str:
        """The answer and its reason as plain text."""
        return f"{self.headline}. {self.reason}"


@lru_cache(maxsize=512)
def answer(topic_id: str, agreement: Agreement, language: str) -> Answer:
    """Answer a topic. Whatever differs from the untouched box has a house rule as its basis."""
    entry, asked = all_entries()[topic_id], agreement
    agreement = _answered_for(entry, asked)
    main, notes = _say(entry, agreement, language)
    box_main, box_notes = _say(entry, agree(agreement.deck_id), language)
    box, facts = _box_version(main, box_main), facts_of(agreement)
    arises = not (agreement.deck.tiles or stand_in(entry, agreement))
    has_ruling = arises and holds(entry.ruling_when, facts)
    keys = (entry.house_rule, *_deciding_keys(entry.answers, facts))
    return Answer(
        topic=entry.id,
        title=entry.title(language),
        headline=main.headline,
        reason=main.text,
        basis=Basis.HOUSE if box else main.basis,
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
        keys=_offered(keys, agreement) if agreement is asked else (),
        pinned=next((rule.text for rule in asked.pinned_rules if rule.topic == entry.id), ""),
    )


@lru_cache(maxsize=512)
def particulars(
    whole: Answer, language: str, named: tuple[str, ...] = (), stack: int = 0
) -> Mapping[str, Answer]:
    """The answers to an entry's particular cases that can arise at the table, by case.

    `named` holds the ids of the cards that were asked about, and `stack` the size of a stack.
    """
    entry = all_entries()[whole.topic]
    agreement = _answered_for(entry, whole.asked)
    if stand_in(entry, agreement):
        return {}
    facts, box_facts = (
        _naming(named, each) | (stack_facts(stack) if stack else {})
        for each in (agreement, agree(agreement.deck_id))
    )
    found = {}
    for case in entry.cases:
        path = (entry.section, entry.id, "cases", case.id)
        if (here := _first(entry, case.answers, path, facts, language)) is None:
            continue
        by_the_box = _first(entry, case.answers, path, box_facts, language)
        box = _box_version(here, by_the_box) if by_the_box else None if named else whole.box
        agreed = (box or not by_the_box) and here.basis in (Basis.PRINTED, Basis.CLASSIC)
        keys = (*_deciding_keys(case.answers, facts), *whole.keys[:1])
        found[case.id] = replace(
            whole,
            title=wording(language).text(*path, "title"),
            headline=here.headline,
            reason=here.text,
            basis=Basis.HOUSE if agreed else here.basis,
            notes=(),
            box=box,
            case=case.id,
            keys=_offered(keys, agreement) if agreement is whole.asked else (),
        )
    return found


def is_about(entry: Entry, agreement: Agreement) -> bool:
    """False for an entry about a card or a game that this deck does not have."""
    return holds(entry.needs, facts_of(agreement))


def stand_in(entry: Entry, agreement: Agreement) -> Case | None:
    """What is said in place of an entry whose question cannot arise with this deck."""
    if agreement.deck.tiles:
        return None if entry.tiles else _TILES
    return _NO_DRAW_CARDS if entry.draw_cards and not facts_of(agreement)["smaller"] else None


def _answered_for(entry: Entry, asked: Agreement) -> Agreement:
    return agree(entry.home) if entry.home and not is_about(entry, asked) else asked


def _naming(kind_ids: Sequence[str], agreement: Agreement) -> dict[str, Any]:
    kinds = agreement.deck.kinds
    return {**facts_of(agreement), "named": tuple(kinds[k] for k in kind_ids if k in kinds)}


def _say(entry: Entry, agreement: Agreement, language: str) -> tuple[Note, list[Note]]:
    facts, path = facts_of(agreement), (entry.section, entry.id)
    if instead := stand_in(entry, agreement):
        return _write(instead, ("words",), facts, language), []
    main = _first(entry, entry.answers, (*path, "answers"), facts, language)
    assert main, f"no answer of {entry.id} holds"
    notes = (case for case in entry.notes if holds(case.when, facts))
    return main, [
        _sourced(_write(case, (*path, "notes"), facts, language), entry, (case,), facts, language)
        for case in notes
    ]


def _first(
    entry: Entry,
    cases: tuple[Case, ...],
    path: tuple[str, ...],
    facts: Mapping[str, Any],
    language: str,
) -> Note | None:
    if (case := _holding(cases, facts)) is None:
        return None
    return _sourced(_write(case, path, facts, language), entry, cases, facts, language, path)


def _holding(cases: tuple[Case, ...], facts: Mapping[str, Any]) -> Case | None:
    return next((case for case in cases if holds(case.when, facts)), None)


def _write(case: Case, path: tuple[str, ...], facts: Mapping[str, Any], language: str) -> Note:
    words = wording(language)
    if isinstance(wording(SOURCE).table(*path)[case.id], str):
        return Note(words.text(*path, case.id, facts=facts), case.basis, see=case.see, id=case.id)
    headline, reason = (
        words.text(*path, case.id, part, facts=facts) for part in ("headline", "reason")
    )
    return Note(reason, case.basis, headline, case.see, case.id)


def _sourced(
    note: Note,
    entry: Entry,
    cases: tuple[Case, ...],
    facts: Mapping[str, Any],
    language: str,
    path: tuple[str, ...] = (),
) -> Note:
    """For a deck whose sheet was not read, what classic says too is only assumed from classic.

    With a `path`, classic must give the same headline: "Deal 5 cards each" is Junior's own rule.
    """
    if note.basis is not Basis.PRINTED or entry.home or facts["deck"].sheet_read:
        return note
    classic = _naming([kind.id for kind in facts["named"]], agree(DEFAULT_DECK))
    case = _holding(cases, classic)
    if case and (not path or _write(case, path, classic, language).headline == note.headline):
        return replace(note, basis=facts["deck"].classic_basis)
    return note


def _box_version(here: Note, by_the_box: Note) -> Note | None:
    if here.headline != by_the_box.headline:
        return Note(f"{by_the_box.headline}.", by_the_box.basis)
    if here.text != by_the_box.text:
        return Note(by_the_box.text, by_the_box.basis)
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
